import pytest
from console_support import chromium


@pytest.fixture(scope="module")
def browser():
    with chromium() as launched:
        yield launched
