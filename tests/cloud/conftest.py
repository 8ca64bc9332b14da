import pytest
from cloud_support import serving


@pytest.fixture
def mock():
    with serving() as server:
        yield server
