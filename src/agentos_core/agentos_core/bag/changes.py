"""Beliefs and true scenes are recorded with only the things and facts that are new."""

from dataclasses import replace

from agentos_core.namings import is_naming
from agentos_core.scene import Belief


def changes(before: Belief | None, after: Belief) -> Belief:
    if before is None:
        return after
    old = {thing.name: thing for thing in before.things}
    things = (t for t in after.things if old.get(t.name) is not t and old.get(t.name) != t)
    same = after.facts is before.facts
    facts = (f for f in after.facts if is_naming(f) or not (same or f in before.facts))
    return replace(after, things=tuple(things), facts=tuple(facts))


def applied(before: Belief | None, change: Belief) -> Belief:
    """Its facts are the new ones alone, and the names of places."""
    if before is None:
        return change
    if not change.things:
        return replace(change, things=before.things)
    things = {thing.name: thing for thing in (*before.things, *change.things)}
    return replace(change, things=tuple(things.values()))
