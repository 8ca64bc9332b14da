"""Where a thing is said to be, or has been."""

import re
from collections import Counter
from contextlib import suppress

from agentos_core.errors import AgentOSError
from agentos_core.goal import description_in
from agentos_core.protocols import Recall
from agentos_core.scene import Scene
from agentos_planner.language.words import term

_RECORDS_READ = 20
_CLAUSE = re.compile(r"[.;!?\n]|\bbut\b|, (?=(?:try|look|check|it)\b)")
_DENIAL = re.compile(r"(?:\b(?:not|never|gone|missing|no longer)|n['\u2019]t)\b")


def answers(about: str, scene: Scene) -> dict[str, str]:
    """What each person said when last asked about it."""
    found, asked = {}, {}
    for fact in sorted(scene.belief.facts, key=lambda f: (f.time, f.condition.predicate)):
        person, *rest = fact.condition.args
        if fact.condition.predicate == "asked":
            asked[person] = rest[0]
        elif fact.condition.predicate == "said" and asked.get(person) == about:
            found[person] = rest[0]
    return found


def remembered(sought: str, scene: Scene, recall: Recall) -> Counter[str]:
    """How often the records that mention it mention each place."""
    thing = scene.things.get(sought)
    spellings = [thing.name, *thing.aliases] if thing else [description_in(sought)]
    nouns = {word for spelling in spellings for word in term(spelling).words[-1:]}
    places = Counter[str]()
    with suppress(AgentOSError):
        query = f"where is the {spellings[0].replace('_', ' ')}"
        for record in recall.search(query, _RECORDS_READ).evidence:
            for clause in _CLAUSE.split(f"{record.text}. {record.caption}"):
                if record.kind != "task" and nouns.intersection(term(clause).words):
                    places.update(places_in(f"{clause} {record.place}", sought, scene))
    return places


def places_in(text: str, sought: str, scene: Scene) -> list[str]:
    """The rooms and things that a text names, but for those that it denies."""
    clauses = (_plain(each) for each in _CLAUSE.split(text.lower()) if not _DENIAL.search(each))
    rest, found = " ".join(clauses), []
    names = [name for name in scene.names if name.name != sought and name.kind != "item"]
    spellings = [(_plain(each), name.name) for name in names for each in (name.name, *name.aliases)]
    # The longest first, so that "kitchen table" is not also the kitchen.
    for spelling, name in sorted(spellings, key=lambda pair: -len(pair[0])):
        if spelling in rest:
            rest = rest.replace(spelling, " ")
            found.append(name)
    return list(dict.fromkeys(found))


def _plain(text: str) -> str:
    return " " + " ".join(re.findall(r"[^\W_]+", text.lower())) + " "
