"""A rollout worker: python -m agentos_simgate.worker FD. It ends when its parent does."""

import signal
import sys
from contextlib import suppress
from multiprocessing.connection import Connection
from typing import Any


def main() -> None:
    # Ctrl-C reaches the whole process group, and is the parent's to handle.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    import scipy.ndimage
    import scipy.spatial  # noqa: F401

    from agentos_simgate.rollout import roll_out
    from agentos_skills.catalogue import skills

    skills()
    pipe = Connection(int(sys.argv[1]))
    site: Any = None
    with suppress(EOFError, ConnectionError):
        pipe.send(None)
        while True:
            # None cancels a job; here it is one that has already ended.
            if message := pipe.recv():
                job, site = message[0], message[1] or site
                pipe.send(roll_out(job, site, pipe.poll))


if __name__ == "__main__":
    main()
