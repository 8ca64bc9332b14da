"""Answers from the timelines. Each names the facts that it rests on."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from datetime import datetime, timedelta

from agentos_core.goal import ROBOT, USER
from agentos_memory.english.periods import Period
from agentos_memory.english.words import key
from agentos_memory.graph.facts import LOCATION, STATE, USUAL, Fact, Timelines, moment
from agentos_memory.graph.nodes import Graph, Node
from agentos_memory.graph.stems import stem
from agentos_memory.recall import telling
from agentos_memory.recall.questions import Question, state_of
from agentos_memory.recall.telling import be, began, holds, listed, name, sentence

CONFLICT_S = 600.0
_HISTORY_READ = 2000
_MOST_CHANGES_READ = 5000


@dataclass(frozen=True)
class Answer:
    text: str
    value: str = ""
    facts: tuple[Fact, ...] = ()
    evidence: tuple[Node, ...] = ()
    conflict: bool = False
    from_the_start: bool = False
    """It rests on the record that first showed each fact, and not on the latest."""


class Answerer:
    def __init__(self, graph: Graph, question: Question, now: datetime) -> None:
        self._graph, self._timelines = graph, Timelines(graph)
        self._question, self._period, self._now = question, question.period, now

    def answer(self) -> Answer | None:
        question = self._question
        about_all = {"contents": self._contents, "changes": self._changes, "tasks": self._tasks}
        if question.ask in about_all:
            return about_all[question.ask]()
        if question.ask == "usual":
            return self._usual()
        about_one: Callable[[Node], Answer | None] = getattr(self, f"_{question.ask}")
        subjects = self._subjects(question.subject)
        answers = [found for subject in subjects[:50] if (found := about_one(subject))]
        answers.sort(key=lambda each: -max(fact.until for fact in each.facts))
        if len(answers) < 2:
            return next(iter(answers), None)
        return Answer(
            listed([each.text for each in answers], " "),
            facts=tuple(fact for each in answers for fact in each.facts),
            conflict=any(each.conflict for each in answers),
            from_the_start=answers[0].from_the_start,
        )

    def _subjects(self, words: str) -> list[Node]:
        """What has the name; failing that, each kind of it. A red mug is never a blue one."""
        graph = self._graph
        own, _, bare = words.partition(" ")
        for wanted in (f"{USER}'s {bare}", bare) if own in ("my", "our") else (words,):
            wanted = USER if wanted == "i" else wanted
            found = [*graph.get([graph.named(wanted) or 0]).values()]
            newest = max((self._last_heard(node) for node in found), default=-1e18)
            if found := found + [n for n in graph.kinds_of(wanted) if self._last_heard(n) > newest]:
                return found
        return []

    def _last_heard(self, node: Node) -> float:
        latest = self._timelines.latest(node.id, LOCATION) + self._timelines.latest(node.id, STATE)
        return max((fact.until for fact in latest), default=-1e18)

    def _history(self, subject: Node, slot: str) -> list[Fact]:
        """Latest first, up to the end of the period."""
        end = self._period.end.timestamp() - 1e-3 if self._period else 1e18
        return self._timelines.latest(subject.id, slot, _HISTORY_READ, end)

    def _in_period(self, facts: list[Fact]) -> list[Fact]:
        start = self._period.start.timestamp() if self._period else -1e18
        return [fact for fact in facts if fact.until >= start]

    def _where(self, subject: Node, slot: str = LOCATION) -> Answer | None:
        history = self._history(subject, slot) if self._period else []
        history = history or ([] if self._period else self._timelines.latest(subject.id, slot, 3))
        if actor := self._question.actor:
            history = self._deeds_of(actor, subject) or history
        if not history:
            return None
        latest, who = history[0], _subject(subject)
        if self._period:
            return self._where_then(who, history, self._period)
        if len(history) > 1 and _conflict(history[1], latest):
            both = [f"{holds(fact)} ({telling.basis(fact)})" for fact in history[:2]]
            text = f"the evidence conflicts: {be(who)} {' or '.join(both)}"
            return Answer(sentence(text), facts=tuple(history[:2]), conflict=True)
        past = self._timelines.latest(subject.id, slot)[0].node != latest.node
        text = f"{be(who, past=past)} {holds(latest)} ({telling.basis(latest)})"
        seen = next((fact for fact in history if fact.value and not fact.gone), None)
        if not latest.value and seen:
            text += f"; before that it was {holds(seen)}"
            return Answer(sentence(text), facts=(latest, seen))
        return Answer(sentence(text), _gist(latest), (latest,))

    def _deeds_of(self, actor: str, subject: Node) -> list[Fact]:
        """ "Where did Anna leave it" and "where did you see it" may not be where it is now."""
        history = self._history(subject, LOCATION)
        own = [f for f in history if _is(actor, f.actor) or (actor == ROBOT and not f.speaker)]
        return [fact for fact in own if not fact.gone][: None if self._period else 1]

    def _where_then(self, who: str, history: list[Fact], period: Period) -> Answer:
        during = self._in_period(history)[::-1]
        if not during:
            last = history[0]
            text = f"I have nothing from {period}. Before that, {be(who, past=True)} {holds(last)}"
            return Answer(sentence(f"{text} ({telling.basis(last)})"), _gist(last), (last,))
        stays = [f for f in during[:-1] if key(f.value) != ROBOT] + during[-1:]
        stays = [f for i, f in enumerate(stays) if not i or holds(f) != holds(stays[i - 1])]
        steps = [holds(stays[0]), *(f"then {holds(f)} {began(f)}" for f in stays[1:])]
        conflict = len(history) > 1 and len(during) > 1 and _conflict(history[1], history[0])
        text = f"{period}: {be(who, past=True)} {listed(steps, ', ')}"
        text += "; the last two conflict" * conflict
        starts_then = stays[-1].since >= period.start.timestamp()
        return Answer(
            sentence(text), _gist(stays[-1]), tuple(stays[::-1]), (), conflict, starts_then
        )

    def _where_before(self, subject: Node) -> Answer | None:
        stays = [f for f in self._history(subject, LOCATION) if f.value and not f.gone]
        for fact in stays[1:]:
            if not fact.agrees_with(stays[0]) and key(fact.value) != ROBOT:
                text = f"before that, {be(_subject(subject), past=True)} {holds(fact)}"
                return Answer(sentence(f"{text} ({telling.basis(fact)})"), fact.value, (fact,))
        return None

    def _is_at(self, subject: Node) -> Answer | None:
        return self._yes_or_no(self._where(subject), self._lies_at)

    def _state(self, subject: Node) -> Answer | None:
        wanted = state_of(self._question.place)
        implied = {"closed": "locked", "unlocked": "open"}.get(wanted)
        found = self._where(subject, STATE)
        # A shut door may be locked or not, and "clean" says nothing about "empty".
        if not found or not {wanted, found.value} <= _alternatives(wanted):
            return found
        return self._yes_or_no(found, lambda fact: fact.value in (wanted, implied))

    def _yes_or_no(self, found: Answer | None, test: Callable[[Fact], bool]) -> Answer | None:
        if not found or found.conflict or not self._in_period(list(found.facts)):
            return found
        is_so = any(map(test, found.facts if self._period else found.facts[:1]))
        return replace(found, text=f"{'Yes' if is_so else 'No'}. {found.text}")

    def _lies_at(self, fact: Fact) -> bool:
        place = USER if self._question.place == "me" else self._question.place
        known = self._graph.named(place)
        around = self._graph.heads(fact.node, "located_at")
        return not place or fact.is_at(place) or known in around

    def _who_has(self, subject: Node) -> Answer | None:
        found = self._where(subject)
        if found and not any(fact.preposition == "with" for fact in found.facts):
            return replace(found, text=f"Nobody that I know of. {found.text}", value="")
        return found

    def _deeds(self, subject: Node) -> list[Fact]:
        """The facts that the question's verb, place and actor fit, latest first."""
        question = self._question
        history = self._history(subject, STATE if question.state else LOCATION)
        start = self._period.start.timestamp() if self._period else -1e18
        deeds = []
        for fact, before in zip(history, [*history[1:], None], strict=False):
            if not fact.actor and before and before.preposition == "with" and not before.gone:
                fact = replace(fact, actor=before.value * (not fact.agrees_with(before)))
            repeats = before is not None and not fact.actor and holds(fact) == holds(before)
            fits = fact.value == question.state if question.state else self._lies_at(fact)
            by_actor = not question.actor or _is(question.actor, fact.actor)
            if fits and by_actor and not repeats and fact.since >= start:
                deeds.append(fact)
        # "Who brought it" is not asking who moved it since.
        alike = [fact for fact in deeds if fact.verb and _same_verb(fact.verb, question.verb)]
        return alike if alike and not _same_verb("move", question.verb) else deeds

    def _who(self, subject: Node) -> Answer | None:
        """Whoever moved it earlier did not make the latest move."""
        deed = next(iter(self._deeds(subject)), None)
        if not (deed and deed.actor):
            return None
        actor = name(deed.actor, person=True, subject=True)
        text = f"{actor} did, {began(deed)}"
        text += f"; after that {be(_subject(subject), past=True)} {holds(deed)}" * bool(deed.value)
        return Answer(sentence(text), deed.actor, (deed,), from_the_start=True)

    def _when(self, subject: Node) -> Answer | None:
        deed = next(iter(self._deeds(subject)), None)
        if not deed:
            return None
        state = f"{be(_subject(subject), past=True)} {holds(deed)}"
        if deed.actor:
            text = f"{began(deed)}, by {name(deed.actor, person=True)}"
            text += f"; after that {state}" * bool(deed.value)
        elif self._question.verb and not (deed.verb or deed.slot == STATE or self._moved(deed)):
            return None
        else:
            text = f"{state} {'from' if deed.period else 'when first noted'} {began(deed)}"
        value = deed.period or moment(deed.since, deed.zone).isoformat()
        return Answer(sentence(text), value, (deed,), from_the_start=True)

    def _moved(self, fact: Fact) -> bool:
        return self._timelines.before(fact) is not None

    def _when_seen(self, subject: Node) -> Answer | None:
        facts = self._history(subject, LOCATION) + self._history(subject, STATE)
        facts = [f for f in self._in_period(facts) if not f.gone and self._lies_at(f)]
        if not facts:
            return None
        last = max(facts, key=lambda fact: (not fact.speaker, fact.until))
        text = f"{be(_subject(subject), past=True)} {holds(last)}, {telling.basis(last)}"
        return Answer(sentence(text), moment(last.until, last.zone).isoformat(), (last,))

    def _usual(self) -> Answer | None:
        question = self._question
        owner = USER if question.subject in ("my", "i") else question.subject.removesuffix("'s")
        person, kind = self._graph.named(owner), key(question.place)
        condition = "subject = ? AND slot >= ? AND slot < ? ORDER BY since, node"
        stated = self._timelines.where(condition, person, USUAL, f"{USUAL}!")
        slots = {key(fact.slot.removeprefix(USUAL)): fact for fact in stated}
        fitting = [f for slot, f in slots.items() if kind and kind in (slot, *key(f.value).split())]
        facts = fitting[-1:] if kind else [slots[""]] if "" in slots else list(slots.values())
        if not facts:
            return None
        whose = name(f"{facts[0].name}'s {USUAL}").removesuffix(USUAL)
        told = [f"{whose}{f.slot} is {holds(f)} ({telling.basis(f)})" for f in facts]
        return Answer(sentence(listed(told)), facts[0].value * (len(facts) == 1), tuple(facts))

    def _contents(self) -> Answer | None:
        places = self._subjects(self._question.place)
        query = "SELECT DISTINCT subject FROM facts JOIN edges ON tail = node WHERE head = ? "
        query += "AND type = 'located_at' LIMIT 2000"
        store, there = self._graph.store, []
        ever = {subject for place in places for subject in store.column(query, place.id)}
        for subject in self._graph.get(ever).values():
            if subject.type == "place" or (self._question.verb and subject.kind != "person"):
                continue
            facts = self._history(subject, LOCATION) if self._period else []
            facts = self._in_period(facts) or facts[:1]
            facts = facts if self._period else self._timelines.latest(subject.id, LOCATION)
            there += [(_subject(subject), fact) for fact in facts if self._lies_at(fact)][:1]
        if not there:
            return None
        text = listed([f"{be(who, past=bool(self._period))} {holds(fact)}" for who, fact in there])
        return Answer(sentence(text), facts=tuple(fact for _, fact in there))

    def _changes(self) -> Answer | None:
        """Each thing as it was before the period, against how it was at its end."""
        place, period = self._question.place, self._period
        latest = self._graph.store.one("SELECT max(since) FROM facts") or 0.0
        start, end = (latest - 86400, 1e18) if not period else _bounds(period)
        condition = "since >= ? AND since < ? ORDER BY since DESC, node DESC LIMIT ?"
        lines: dict[tuple[int, str], list[Fact]] = {}
        for fact in self._timelines.where(condition, start, end, _MOST_CHANGES_READ):
            lines.setdefault((fact.subject, fact.slot), []).append(fact)
        about = {node.id for node in self._subjects(place)} if place else set()
        nodes, told, facts = self._graph.get({subject for subject, _ in lines}), [], []
        for (subject, slot), line in lines.items():
            line += filter(None, [self._timelines.before(line[-1])])
            now, differing = line[0], [f for f in line[1:] if not _unchanged(f, line[0])]
            if not differing or not (subject in about or any(map(self._lies_at, line))):
                continue
            who = _subject(nodes[subject]) + f"'s {slot}" * slot.startswith(USUAL)
            told.append(
                f"{be(who, past=True)} {holds(differing[-1])}, then {holds(now)} {began(now)}"
            )
            facts += [now, differing[-1]]
        if not told:
            return None
        return Answer(sentence(listed(told)), facts=tuple(facts), from_the_start=True)

    def _tasks(self) -> Answer | None:
        day = Period(self._now - timedelta(days=1), self._now + timedelta(seconds=1), "")
        condition = "kind = 'task' AND type = 'evidence' AND time >= ? AND time < ? ORDER BY time"
        tasks = self._graph.where(condition, *_bounds(self._period or day))
        if not tasks:
            return None
        times = [datetime.fromisoformat(task.info["time"]) for task in tasks]
        form = "%H:%M" if times[0].date() == times[-1].date() else "%d %b %H:%M"
        told = [f"{time:{form}}: {task.label}" for time, task in zip(times, tasks, strict=True)]
        earlier = len(told) - telling.MOST_LISTED
        lead = [f"{earlier} earlier tasks, then"] if earlier > 0 else []
        text = "\n".join([*lead, *told[-telling.MOST_LISTED :]])
        return Answer(text, evidence=tuple(tasks[::-1]))


def _bounds(period: Period) -> tuple[float, float]:
    return period.start.timestamp(), period.end.timestamp()


def _subject(node: Node) -> str:
    return name(node.label, person=node.kind == "person", subject=True)


def _gist(fact: Fact) -> str:
    return "" if fact.gone else fact.value


def _is(asked: str, actor: str) -> bool:
    return bool(actor) and key(actor) in (key(asked), USER if asked in ("i", "we") else None)


def _same_verb(one: str, other: str) -> bool:
    return stem(one.partition(" ")[0]) == stem(other.partition(" ")[0])


def _unchanged(earlier: Fact, later: Fact) -> bool:
    return earlier.value == later.value if later.slot == STATE else earlier.agrees_with(later)


def _alternatives(state: str) -> set[str]:
    groups = (
        "open closed locked", "open locked unlocked", "on off", "empty full", "wet dry",
        "dirty clean", "broken working", "blocked clear",
    )  # fmt: skip
    found = {each for group in groups if state in group.split() for each in group.split()}
    return found - {"locked": {"closed"}, "closed": {"unlocked"}}.get(state, set())


def _conflict(earlier: Fact, later: Fact) -> bool:
    """Two accounts of nearly the same moment. The robot's own later look settles the matter."""
    gap = later.since - earlier.until
    if later.is_news or gap > CONFLICT_S or later.agrees_with(earlier):
        return False
    if not later.speaker:
        return gap == 0
    return key(later.speaker) != key(earlier.speaker)
