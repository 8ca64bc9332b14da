"""`python -m agentos_models` gets the models ready ahead of their first use."""

import sys

from agentos_core.errors import UnavailableError
from agentos_models.store import prepare, to_stderr

if __name__ == "__main__":
    try:
        prepare(to_stderr)
    except UnavailableError as error:
        sys.exit(str(error))
