"""Packages that come only with an extra."""

from importlib.util import find_spec

from agentos_core.errors import UnavailableError

_MODULES = {
    "bench": ("fastembed", "matplotlib", "mem0"),
    "camera": ("skimage",),
    "train": ("matplotlib", "peft", "torch", "transformers"),
    "voice": ("piper", "sounddevice"),
}


def lacking(extra: str) -> str:
    """What to install, or nothing if the extra is there."""
    if all(map(find_spec, _MODULES[extra])):
        return ""
    return f"this needs the {extra} extra. In a checkout of AgentOS: pip install '.[{extra}]'"


def require_usd() -> None:
    if not find_spec("pxr"):
        raise UnavailableError("this needs the package usd-core, which has no build for ARM")


def require_extra(extra: str) -> None:
    if remedy := lacking(extra):
        raise UnavailableError(remedy)
