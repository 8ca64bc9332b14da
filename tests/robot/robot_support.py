"""The stand-in Go2, for the tests."""

import pytest

from agentos_core.errors import UnavailableError
from agentos_robot.go2.sdk import require_sdk

try:
    require_sdk("lo")
    _missing = ""
except UnavailableError as error:
    _missing = str(error)
needs_sdk = pytest.mark.skipif(bool(_missing), reason=_missing)
