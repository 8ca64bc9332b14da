"""A rollout worker, which the pool starts. It ends when its parent does."""

from typing import Any

from agentos_core.children import to_parent


def main() -> None:
    with to_parent() as pipe:
        import scipy.ndimage
        import scipy.spatial  # noqa: F401

        from agentos_simgate.rollout import roll_out
        from agentos_skills.catalogue import skills

        skills()
        site: Any = None
        pipe.send(None)
        while True:
            # None cancels a job; here it is one that has already ended.
            if message := pipe.recv():
                job, site = message[0], message[1] or site
                pipe.send(roll_out(job, site, pipe.poll))


if __name__ == "__main__":
    main()
