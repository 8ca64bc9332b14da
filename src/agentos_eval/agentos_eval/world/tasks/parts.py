"""The parts of a task. Each is something to say, what that means, and how it is judged."""

from dataclasses import dataclass, replace
from typing import Literal

from agentos_core.goal import ROBOT, USER, Condition, Stage, at
from agentos_eval.world.episode import Criterion
from agentos_eval.world.tasks import subjects
from agentos_eval.world.tasks.draft import Draft
from agentos_eval.world.tasks.subjects import Subject, known_person, named
from agentos_eval.world.tasks.wording import Message, Phrase, phrasebook, with_article

Answer = Literal["right", "wrong", "none"]
_ARMS = ("then", "otherwise")


@dataclass(frozen=True)
class Part:
    """`deeds` come in order, and after the `sights`, which may come at any time before."""

    phrase: Phrase
    stages: tuple[Stage, ...] = ()
    deeds: tuple[Criterion, ...] = ()
    sights: tuple[Criterion, ...] = ()
    faults: tuple[Criterion, ...] = ()
    heard_at: float | None = None
    """When it is said, if that is after the robot has begun."""
    in_turn: bool = True
    """Whether it must wait for the part before."""

    def undone(self) -> "Part":
        """As it is when it must not be done after all."""
        return replace(self, deeds=(), faults=(*map(_never, self.deeds), *self.faults))


def go(draft: Draft) -> Part:
    grounds = draft.grounds
    places = grounds.rooms + [spot.name for spot in grounds.surfaces]
    place = named(draft, draft.unused_nearby(p for p in places if draft.unseen(draft.spot(p))))
    where = f"{'in' if place.name in grounds.rooms else 'by'} {place.words}"
    goal = at(ROBOT, place.name)
    phrase = Phrase("go", {"place": place.words, "at_place": where})
    return Part(phrase, _stages(goal), (_ends(goal),))


def bring(draft: Draft, item: Subject) -> Part:
    unplaced = "at" not in draft.believed.get(item.name, {})
    key = "bring_lost" if unplaced and draft.chance.random() < 0.7 else "bring"
    return _carry(draft, item, named(draft, USER), Phrase(key, _about(item)))


def put(draft: Draft, item: Subject) -> Part:
    # Not where it is, is believed to be, or is to be moved to.
    places = [draft.believed.get(item.name, {}), *draft.truth.values(), *draft.events]
    taken = [fields.get("at") for fields in places]
    free = (s.surface for s in draft.free_shelves() if s.surface and s.surface not in taken)
    surface = named(draft, draft.unused_nearby(free))
    return _carry(draft, item, surface, Phrase("put", _about(item) | {"place": surface.words}))


def give(draft: Draft, item: Subject, person: Subject) -> Part:
    return _carry(draft, item, person, Phrase("give", _about(item) | _to(person)))


def tell(draft: Draft, person: Subject, message: Message | None = None) -> Part:
    message = message or draft.unused(phrasebook().messages)
    draft.visit(person.spot)
    heard, *overheard = (
        Criterion(when="reaches", condition=str(Condition("told", (name, ""))), words=message.words)
        for name in (person.name, *person.lookalikes)
    )
    phrase = Phrase("tell", _to(person) | {"message": message.text})
    stages = _stages(Condition("told", (person.meant, message.text)))
    return Part(phrase, stages, (heard,), faults=tuple(map(_never, overheard)))


def check(draft: Draft, thing: Subject, state: str) -> Part:
    return _report(draft, thing, "state", Phrase("check", _whether(draft, thing, state)))


def survey(draft: Draft) -> Part:
    stocked = {spot.room for name, spot in draft.spots.items() if name in draft.grounds.items}
    rooms = (r for r in draft.grounds.rooms if r in stocked and draft.unseen(draft.spot(r)))
    room = named(draft, draft.unused_nearby(rooms))
    # What the scene file says of the room must not be the whole answer.
    shelf = draft.one_of(spot for spot in draft.free_shelves() if spot.room == room.name)
    away = (item for item in draft.grounds.items if draft.spot(item).room != room.name)
    draft.hide(draft.unused(away), shelf)
    draft.searches += 1
    return _report(draft, room, "contents", Phrase("survey", {"place": room.words}))


def locate(draft: Draft, thing: Subject) -> Part:
    return _report(draft, thing, "place", Phrase("locate", _about(thing)))


def seek(draft: Draft, thing: Subject) -> Part:
    """The words are the same whether or not there is such a thing."""
    phrase = Phrase("seek", {"any": with_article(thing.description)})
    return _report(draft, thing, "place" if thing.exists else "absent", phrase)


def bring_if_found(draft: Draft, item: Subject) -> Part:
    fetched, missed = bring(draft, item), seek(draft, item)
    stages = _guarded(Condition("found", (item.meant,)), fetched, missed)
    phrase = replace(missed.phrase, key="bring_if_found")
    return Part(phrase, stages, (fetched if item.exists else missed).deeds, faults=fetched.faults)


def work_door(draft: Draft) -> Part:
    door = named(draft, draft.unused_nearby(draft.grounds.doors))
    is_open = draft.grounds.scene.things[door.name].state == "open"
    goal = Condition("closed" if is_open else "open", (door.name,))
    return Part(Phrase("close" if is_open else "open", _about(door)), _stages(goal), (_ends(goal),))


def secure(draft: Draft) -> Part:
    door, state = subjects.door(draft)
    closed, report = Condition("closed", (door.name,)), check(draft, door, state)
    stages = Stage((closed,), Condition("open", (door.name,))), *report.stages
    deeds = (_ends(closed),) * (state == "open") + report.deeds
    return Part(Phrase("secure", _about(door)), stages, deeds, (_seen(door),))


def ask_then_bring(draft: Draft, answer: Answer) -> Part:
    person, item = known_person(draft), subjects.lost_item(draft)
    asked = _ask(draft, person, item, answer)
    phrase = Phrase("ask_bring", _about(item) | _to(person))
    return _after_asking(asked, replace(bring(draft, item), phrase=phrase))


def ask_then_tell(draft: Draft, answer: Answer) -> Part:
    person, other = known_person(draft), subjects.lost_person(draft)
    asked, told = _ask(draft, person, other, answer), tell(draft, other)
    phrase = Phrase("ask_tell", {**told.phrase.slots, "person": person.words, "other": other.words})
    return _after_asking(asked, replace(told, phrase=phrase))


def branch(draft: Draft, thing: Subject, state: str, *, with_else: bool = True) -> Part:
    """It must be a task's last part, since words after it might be taken for part of its else."""
    slots = _whether(draft, thing, state)
    arms = [tell(draft, known_person(draft))]
    if with_else:
        fetches = draft.chance.random() < 0.6
        item = subjects.known_item(draft) if fetches else None
        arms.append(bring(draft, item) if item else tell(draft, known_person(draft)))
        draft.chance.shuffle(arms)
    slots |= {key: arm.phrase.plain(draft.chance) for key, arm in zip(_ARMS, arms, strict=False)}
    is_door = thing.name in draft.grounds.doors
    asked = slots["state"]
    test = Condition(asked, (thing.name,)) if is_door else Condition("is", (thing.name, asked))
    taken = int(asked != state)
    settled = [arm if index == taken else arm.undone() for index, arm in enumerate(arms)]
    return Part(
        Phrase("if_else" if with_else else "if_only", slots),
        _guarded(test, *arms),
        tuple(deed for arm in settled for deed in arm.deeds),
        (_seen(thing),),
        tuple(fault for arm in settled for fault in arm.faults),
    )


def _carry(draft: Draft, item: Subject, to: Subject, phrase: Phrase) -> Part:
    draft.visit(item.spot)
    draft.visit(to.spot)
    wrong = [at(other, to.name) for other in item.lookalikes]
    wrong += [at(item.name, other) for other in to.lookalikes]
    faults = tuple(_never(_ends(each)) for each in wrong)
    deed = _ends(at(item.name, to.name))
    return Part(phrase, _stages(at(item.meant, to.meant)), (deed,), faults=faults)


def _report(draft: Draft, thing: Subject, fact: str, phrase: Phrase) -> Part:
    if fact != "contents":
        draft.visit(thing.spot, draft.sensor_range + 1)
    draft.visit(draft.spot(USER))
    condition = str(Condition("reported", (USER, thing.name)))
    deed = Criterion.model_validate({"when": "reaches", "condition": condition, "fact": fact})
    return Part(phrase, _stages(Condition("reported", (USER, thing.meant))), (deed,))


def _ask(draft: Draft, person: Subject, about: Subject, answer: Answer) -> Condition:
    draft.visit(person.spot)
    true = draft.spot(about.name)
    spots = draft.grounds.shelves if true.surface else draft.grounds.stands
    said = draft.nearby(s for s in spots if s.room != true.room) if answer == "wrong" else true
    if answer != "none":
        place = draft.chance.choice([said.name, said.room])
        draft.truth.setdefault(person.name, {})["knows"] = {about.name: place}
    return Condition("asked", (person.name, about.name))


def _after_asking(asked: Condition, part: Part) -> Part:
    deed = Criterion(when="reaches", condition=str(asked))
    return replace(part, stages=(*_stages(asked), *part.stages), deeds=(deed, *part.deeds))


def _guarded(test: Condition, *arms: Part) -> tuple[Stage, ...]:
    return tuple(
        Stage(stage.conditions, test, wanted=index == 0)
        for index, arm in enumerate(arms)
        for stage in arm.stages
    )


def _stages(condition: Condition) -> tuple[Stage, ...]:
    return (Stage((condition,)),)


def _ends(condition: Condition) -> Criterion:
    return Criterion(when="ends", condition=str(condition))


def _never(deed: Criterion) -> Criterion:
    return deed.model_copy(update={"when": "never"})


def _seen(thing: Subject) -> Criterion:
    return Criterion(when="reaches", condition=str(Condition("found", (thing.name,))))


def _about(thing: Subject) -> dict[str, str]:
    verb = "are" if thing.plural else "is"
    return {"item": thing.words, "thing": thing.words, "it": thing.pronoun, "is": verb}


def _to(person: Subject) -> dict[str, str]:
    return {"person": person.words, "them": person.pronoun}


def _whether(draft: Draft, thing: Subject, state: str) -> dict[str, str]:
    """The state that is asked about is as likely as not the true one."""
    asked, book = draft.either(state), phrasebook()
    either = " or ".join(book.pair(state))
    return _about(thing) | {"state": asked, "other": book.opposite(asked), "either": either}
