"""Connecting to a Dask cluster."""

import re
from typing import Any

from agentos_core.errors import InputError, UnavailableError

_CONNECT_S = 20


def dask_client(address: str) -> Any:
    try:
        import distributed
    except ImportError:
        raise UnavailableError("--dask needs the extra: pip install 'agentos[dask]'") from None
    if not re.fullmatch(r"(?:(?:tcp|tls)://)?[^/\s]+:\d{1,5}", address):
        raise InputError(f"--dask: give an address such as tcp://HOST:8786, not {address!r}")
    try:
        return distributed.Client(address, timeout=_CONNECT_S, set_as_default=False)
    except (OSError, RuntimeError, ValueError) as error:
        raise UnavailableError(f"--dask: no scheduler answers at {address}: {error}") from None
