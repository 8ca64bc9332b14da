"""Learned assets in the terminal."""

from collections.abc import Sequence
from datetime import datetime
from typing import TYPE_CHECKING, Any

from agentos_cli.display import line, output, print_json
from agentos_core.assets.asset import Asset, Validation
from agentos_memory.learned.ledger import Difference, Version

if TYPE_CHECKING:
    from agentos_learning.evolution import Report

_NO_FEEDBACK = "there is no feedback yet: correct some answers, or run tasks with --remember"


def show_report(report: "Report", as_json: bool, *, dry_run: bool) -> None:
    promoted, refused = report.promoted, [a for a in report.tried if not a.validation.passed]
    if as_json:
        counts = {"split": report.split, "cases": report.cases, "causes": dict(report.causes)}
        retired = [{**_record(asset), "reason": reason} for asset, reason in report.retired]
        tried = {"promoted": _records(promoted), "refused": _records(refused)}
        print_json({**counts, **tried, "retired": retired})
        return
    causes = ", ".join(f"{layer} {count}" for layer, count in report.causes.most_common())
    cases = f"{report.cases}, up to split {report.split}; failures by cause: {causes or 'none'}"
    output.print(line("cases", cases if report.cases else _NO_FEEDBACK))
    guesses = [a for a in refused if a.provenance.proposer == "rules" and a.validation.gain < 0]
    for asset in (each for each in refused if each not in guesses):
        _show("refused", asset, "yellow", asset.validation.reason)
    if guesses:
        output.print(line("refused", f"guesses that made things worse: {len(guesses)}", "yellow"))
    for asset, reason in report.retired:
        _show("fails" if dry_run else "retired", asset, "red", reason)
    for asset in promoted:
        _show("passes" if dry_run else "promoted", asset, "green", _gain(asset.validation))
    if dry_run or not (promoted or report.retired):
        output.print(line("", "Nothing has changed."))


def show_list(assets: Sequence[Asset], versions: Sequence[Version], as_json: bool) -> None:
    if as_json:
        records = [{**_record(asset), "status": _status(asset, versions[-1])} for asset in assets]
        history = [version._asdict() for version in versions]
        print_json({"version": versions[-1].number, "assets": records, "versions": history})
        return
    for version in versions:
        when = f"{datetime.fromtimestamp(version.time):, %Y-%m-%d %H:%M}" if version.time else ""
        ids = ", ".join(f"#{id}" for id in version.assets) or "no assets"
        output.print(line("version", f"{version.number}{when}, {version.note}: {ids}"))
    for asset in assets:
        status = _status(asset, versions[-1])
        _show(status, asset, "green" if status == "in use" else "yellow", asset.validation.reason)


def show_asset(asset: Asset, current: Version, as_json: bool) -> None:
    if as_json:
        print_json(_record(asset))
        return
    _show(_status(asset, current), asset, "cyan", asset.validation.reason)
    output.print_json(data=_record(asset))


def show_difference(difference: Difference, as_json: bool) -> None:
    old, new, added, removed = difference
    if as_json:
        print_json({"from": old, "to": new, "added": _records(added), "removed": _records(removed)})
        return
    output.print(line("version", f"{old} to {new}{'' if added or removed else ': no difference'}"))
    for asset in removed:
        _show("removed", asset, "red")
    for asset in added:
        _show("added", asset, "green")


def _show(label: str, asset: Asset, colour: str, detail: str = "") -> None:
    number = f"#{asset.id} " if asset.id else ""
    output.print(line(label, f"{number}{asset.layer}: {asset}\n{detail}".strip(), colour))


def _status(asset: Asset, current: Version) -> str:
    if asset.id in current.assets:
        return "in use"
    return "retired" if asset.validation.passed else "refused"


def _gain(found: Validation) -> str:
    return f"{found.gain:+g} points on the {found.target} cases it changes, of {found.judged}"


def _record(asset: Asset) -> dict[str, Any]:
    record = asset.model_dump(mode="json", exclude_none=True)
    return record | {"trigger": asset.trigger.model_dump(exclude_defaults=True)}


def _records(assets: Sequence[Asset]) -> list[dict[str, Any]]:
    return list(map(_record, assets))
