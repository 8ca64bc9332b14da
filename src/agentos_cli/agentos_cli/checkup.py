"""The command that says why a robot does not work."""

from typing import Annotated

from typer import Exit, Option

from agentos_cli import options

_COLOURS = {"ok": "green", "warn": "yellow", "fail": "red", "skipped": "dim"}


def doctor(
    robot: options.Robot = None,
    interface: Annotated[
        str | None, Option(help="Listen for a Go2 on this network interface, such as eth0.")
    ] = None,
    as_json: options.Json = False,
) -> None:
    """Check this machine and a running robot, and say how to fix each fault. It only listens."""
    from agentos.doctor.examine import examine
    from agentos_cli.display import line, output, print_json

    checks = examine(robot, interface)
    ok = all(check.status != "fail" for check in checks)
    if as_json:
        print_json({"ok": ok, "checks": [check._asdict() for check in checks]})
    else:
        for name, status, detail, fix in checks:
            remedy = f"\n{'':<10}fix: {fix}" if fix else ""
            output.print(line(status, f"{name:<10}{detail}{remedy}", _COLOURS[status]))
    raise Exit(0 if ok else 1)
