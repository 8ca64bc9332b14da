"""Many tests put the same plan to the gate in the same world. Its physics is run once a process."""

import hashlib
import pickle
import time
from concurrent.futures import Future
from dataclasses import fields, is_dataclass, replace
from types import SimpleNamespace

from agentos_simgate.pool import Pool

_submit, _outcomes = Pool.submit, {}


class _ByValue(pickle.Pickler):
    """Leaves out cached properties, which differ between equal values."""

    def reducer_override(self, value):
        if is_dataclass(value) and not isinstance(value, type):
            return type(value), tuple(getattr(value, field.name) for field in fields(value))
        return NotImplemented


def fingerprint(job, site):
    """Of all that a rollout is given, but for its deadline and the scene file's path."""
    digest = hashlib.sha256()
    pickler = _ByValue(SimpleNamespace(write=digest.update))
    pickler.fast = True  # Or it would matter which equal parts are one object.
    pickler.dump((replace(job, deadline=0.0), replace(site, source=None)))
    return digest.digest()


def submit_once(pool, job, site, cancelled):
    """In place of `Pool.submit`. A rollout that may have been cut short is not kept."""
    key = fingerprint(job, site)
    if key in _outcomes and time.monotonic() < job.deadline:
        known = Future()
        known.set_result(_outcomes[key])
        return known

    def keep(rollout):
        undisturbed = not cancelled.is_set() and time.monotonic() < job.deadline
        if not rollout.exception() and (undisturbed or not rollout.result().problem):
            _outcomes[key] = rollout.result()

    rollout = _submit(pool, job, site, cancelled)
    rollout.add_done_callback(keep)
    return rollout
