"""One finding."""

from typing import Literal, NamedTuple

Status = Literal["ok", "warn", "fail", "skipped"]


class Check(NamedTuple):
    name: str
    status: Status
    detail: str
    fix: str = ""


def skipped(why: str, *names: str) -> list[Check]:
    return [Check(name, "skipped", why) for name in names]
