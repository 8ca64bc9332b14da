"""Questions about several things at once: a place's contents, changes, tasks and preferences."""

from datetime import datetime

from agentos_core.goal import ROBOT, USER
from agentos_memory.english.words import key
from agentos_memory.graph.facts import LOCATION, USUAL, Fact
from agentos_memory.recall.enquiry import Answer, Enquiry
from agentos_memory.recall.telling import (
    MOST_LISTED,
    basis,
    be,
    began,
    holds,
    listed,
    name,
    sentence,
    subject_of,
)
from agentos_memory.recall.whereabouts import rival

_MOST_READ = 5000
_MOST_CHANGES_TOLD = 50
_MOST_STEPS = 4
_DAY_S = 86400


def contents(enquiry: Enquiry) -> Answer | None:
    query = "SELECT DISTINCT subject FROM facts JOIN edges ON tail = node WHERE head = ? "
    query += "AND type = 'located_at' LIMIT ?"
    store, places = enquiry.graph.store, enquiry.named(enquiry.question.place)
    ever = {subject for place in places for subject in store.column(query, place.id, _MOST_READ)}
    there = []
    for subject in enquiry.graph.get(ever).values():
        if enquiry.question.verb and subject.kind != "person":
            continue  # "who is in the lab"
        facts = enquiry.history(subject, LOCATION, _MOST_READ if enquiry.period else 1)
        facts = enquiry.during(facts) or facts[:1]
        there += [(subject, fact) for fact in facts if enquiry.lies_there(fact)][:1]
    if not there:
        return None
    there.sort(key=lambda pair: (pair[0].type == "place", -pair[1].until))
    told = [f"{be(subject_of(s), past=bool(enquiry.period))} {holds(fact)}" for s, fact in there]
    return Answer(sentence(listed(told)), facts=tuple(fact for _, fact in there))


def changes(enquiry: Enquiry) -> Answer | None:
    """Without a period, each thing's latest change, the newest first."""
    timelines, place = enquiry.timelines, enquiry.question.place
    condition = "since >= ? AND since < ? ORDER BY since DESC, node DESC LIMIT ?"
    lines: dict[tuple[int, str], list[Fact]] = {}
    for fact in timelines.where(condition, enquiry.start, enquiry.end, _MOST_READ):
        if fact.slot == LOCATION or not enquiry.question.verb:  # "what has moved"
            lines.setdefault((fact.subject, fact.slot), []).append(fact)
    about = {node.id for node in enquiry.named(place)} if place else set()
    nodes, told, facts = enquiry.graph.get({subject for subject, _ in lines}), [], []
    for (subject, slot), line in lines.items():
        line += filter(None, [timelines.before(line[-1])])
        steps = _steps(line)[None if enquiry.period else -2 :]
        # The scarf that became "Anna's scarf" as she collected it has no earlier step.
        least = 1 if subject in about and line[0].actor else 2
        if len(steps) < least or not (subject in about or any(map(enquiry.lies_there, steps))):
            continue
        steps = [steps[0], *steps[1:][-_MOST_STEPS:]]
        who = subject_of(nodes[subject])
        who = name(f"{nodes[subject].label}'s {slot}") if slot.startswith(USUAL) else who
        later = "".join(f", then {holds(fact)} {began(fact)}" for fact in steps[1:])
        told.append(sentence(f"{be(who, past=True)} {holds(steps[0])}{later}"))
        facts += steps[:0:-1] or steps
    if not told:
        return None
    most = _MOST_CHANGES_TOLD if enquiry.period else MOST_LISTED
    return Answer(listed(told, "\n", most), facts=tuple(facts), from_the_start=True)


def tasks(enquiry: Enquiry) -> Answer | None:
    """Without a period, those of the last day on which there were any."""
    store, own = enquiry.graph.store, "kind = 'task' AND type = 'evidence'"
    latest = store.one(f"SELECT max(time) FROM nodes WHERE {own}") or 0.0
    start = enquiry.start if enquiry.period else latest - _DAY_S
    condition = f"{own} AND time >= ? AND time < ? ORDER BY time DESC, id DESC LIMIT ?"
    done = enquiry.graph.where(condition, start, enquiry.end, _MOST_READ)
    if not done:
        return None
    times = [datetime.fromisoformat(task.info["time"]) for task in done]
    one_day = enquiry.period and times[0].date() == times[-1].date()
    form = "%H:%M" if one_day else "%d %b %Y %H:%M"
    told = [f"{time:{form}}: {task.label}" for time, task in zip(times, done, strict=True)]
    earlier = [f"{more} earlier tasks, then"] if (more := len(told[_MOST_CHANGES_TOLD:])) else []
    return Answer("\n".join([*earlier, *told[:_MOST_CHANGES_TOLD][::-1]]), evidence=tuple(done))


def usual(enquiry: Enquiry) -> Answer | None:
    question = enquiry.question
    owner = USER if question.subject in ("my", "i") else question.subject.removesuffix("'s")
    condition = "subject = ? AND slot >= ? AND slot < ? AND since < ? ORDER BY since, node"
    person, kind = enquiry.graph.named(owner), key(question.place)
    stated = enquiry.timelines.where(condition, person, USUAL, f"{USUAL}!", enquiry.end)
    if kind:
        stated = [f for f in stated if kind in (_kind(f), *key(f.value).split())]
    elif stated and any(not _kind(fact) for fact in stated):
        stated = [fact for fact in stated if not _kind(fact)]
    if question.verb:  # "before"
        stated = [fact for fact in stated if fact.differs_from(stated[-1]) and not fact.gone]
    facts = stated[-1:] if kind else list({fact.slot: fact for fact in stated}.values())
    facts = [fact for fact in facts if not fact.gone]
    if not facts:
        return None
    owners = [name(f"{fact.name}'s {fact.slot}") for fact in facts]
    verb = "was" if question.verb or enquiry.period else "is"
    told = [f"{who} {verb} {holds(f)} ({basis(f)})" for who, f in zip(owners, facts, strict=True)]
    return Answer(sentence(listed(told)), facts[0].value * (len(facts) == 1), tuple(facts))


def _kind(preference: Fact) -> str:
    return key(preference.slot.removeprefix(USUAL))


def _steps(line: list[Fact]) -> list[Fact]:
    """Earliest first: its distinct states, without disputed ones and those on the way."""
    disputed = [pair for i, f in enumerate(line) if (pair := (f, rival(line[i : i + 4])))[1]]
    line = [f for f in line if not (f.speaker and any(f in pair for pair in disputed))]
    rests = line[:1] + [f for f in line[1:] if f.value and not f.gone and key(f.value) != ROBOT]
    steps: list[Fact] = []
    for fact in reversed(rests):
        if not steps or fact.differs_from(steps[-1]):
            steps.append(fact)
    return steps
