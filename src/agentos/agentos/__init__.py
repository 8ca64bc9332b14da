"""The AgentOS Python API. Names are imported on first use, so that the command starts quickly."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from agentos.agent import Agent
    from agentos.checking import check, tools
    from agentos.harness import Harness
    from agentos.memories import open_memory
    from agentos.starting import connect, simulate
    from agentos.understanding import understand
    from agentos_core.audit_check import verify_audit
    from agentos_core.errors import AgentOSError, InputError, UnavailableError
    from agentos_core.task import Event, Result

_HOMES = {
    "Agent": "agentos.agent",
    "check": "agentos.checking",
    "tools": "agentos.checking",
    "Harness": "agentos.harness",
    "open_memory": "agentos.memories",
    "understand": "agentos.understanding",
    "verify_audit": "agentos_core.audit_check",
    "connect": "agentos.starting",
    "simulate": "agentos.starting",
    "AgentOSError": "agentos_core.errors",
    "InputError": "agentos_core.errors",
    "UnavailableError": "agentos_core.errors",
    "Event": "agentos_core.task",
    "Result": "agentos_core.task",
}
__all__ = [
    "Agent",
    "AgentOSError",
    "Event",
    "Harness",
    "InputError",
    "Result",
    "UnavailableError",
    "check",
    "connect",
    "open_memory",
    "simulate",
    "tools",
    "understand",
    "verify_audit",
]


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module 'agentos' has no attribute '{name}'")
    return getattr(import_module(_HOMES[name]), name)
