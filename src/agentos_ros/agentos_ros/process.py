"""The life of a node's process: parameters, start-up, signals and shutdown."""

import faulthandler
import gc
import os
import signal
import sys
import threading
from collections.abc import Callable
from typing import Any

from rcl_interfaces.msg import ParameterDescriptor

from agentos_core.errors import AgentOSError, InputError, UnavailableError
from agentos_core.files import validate
from agentos_core.nodes import AGENT
from agentos_core.settings import Settings
from agentos_ros.link import Link
from agentos_ros.pulse import beat

SUPERVISOR_VARIABLE = "AGENTOS_SUPERVISOR_PID"
_CHECK_PERIOD_S, _CLOSE_LIMIT_S = 0.25, 4.5


def run_node(name: str, set_up: Callable[[Link, Settings], None]) -> None:
    """Run until a signal comes, or the process that started the graph has gone."""
    ending = threading.Event()
    for number in (signal.SIGINT, signal.SIGTERM, signal.SIGHUP):
        signal.signal(number, lambda *_: ending.set())
    supervisor = int(os.environ.get(SUPERVISOR_VARIABLE, 0))
    link, code = Link(name, sys.argv), 0
    try:
        settings = _settings(link)
        link.hardware = settings.hardware
        set_up(link, settings)
        gc.freeze()  # A full collection of all that was loaded would pause the node too long.
        link.await_connections(ending.is_set)
        if settings.hardware != "none" and name in AGENT:
            beat(link)
        link.announce()
        link.start()
        while not ending.wait(_CHECK_PERIOD_S) and supervisor in (0, os.getppid()):
            if link.failure:
                raise UnavailableError(link.failure)
            if not link.running:
                code = 1
                break
    except AgentOSError as error:
        print(error, file=sys.stderr)
        code = 2 if isinstance(error, InputError) else 1
    # Fast DDS can deadlock while all its peers leave at once.
    faulthandler.dump_traceback_later(_CLOSE_LIMIT_S, exit=True)
    link.close()
    # Worker threads may be inside native code, which must not see the interpreter torn down.
    sys.stdout.flush()
    sys.stderr.flush()
    os._exit(code)


def _settings(link: Link) -> Settings:
    values: dict[str, Any] = {}
    for name, field in Settings.model_fields.items():
        descriptor = ParameterDescriptor(
            description=field.description, read_only=True, dynamic_typing=True
        )
        default = None if field.is_required() else field.default
        values[name] = link.node.declare_parameter(name, default, descriptor).value
    return validate(Settings, values, "parameters")
