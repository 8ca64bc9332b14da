"""What changes while a task is under way: the world, or the user's mind.

Each change comes before a robot at top speed could have done the part that it bears on, so the
right outcome never depends on how quick the agent is.
"""

from dataclasses import replace

from agentos_eval.world.tasks.draft import Draft
from agentos_eval.world.tasks.parts import Part, bring, give, go, tell
from agentos_eval.world.tasks.subjects import Subject, known_item, known_person, named
from agentos_eval.world.tasks.wording import Phrase, phrasebook

_BESIDE_A_DOOR = 0.2


def item_that_moves(draft: Draft) -> Subject:
    item = known_item(draft)
    old = draft.spot(item.name)
    new = draft.nearby(spot for spot in draft.free_shelves() if spot.room != old.room)
    time = draft.before_reaching(old)
    draft.events.append({"time": time, "thing": item.name, "at": new.fields["at"]})
    draft.reserve(new)
    draft.searches += 1
    return replace(item, spot=new)


def person_who_moves(draft: Draft) -> Subject:
    person = known_person(draft)
    old = draft.spot(person.name)
    free = draft.grounds.within_a_walk(old, draft.free_stands())
    new = draft.nearby(spot for spot in free if spot.room != old.room)
    time = draft.before_reaching(old)
    draft.events.append({"time": time, "thing": person.name, "at": new.fields["at"]})
    draft.reserve(new)
    draft.searches += 1
    return replace(person, spot=None)


def item_behind_a_door_that_shuts(draft: Draft) -> Subject:
    scene = draft.grounds.scene
    name = draft.unused_nearby(d for d in draft.grounds.doors if scene.things[d].state == "open")
    door, item = scene.things[name], draft.unused(draft.grounds.items)
    beyond = [
        room.name
        for room in scene.site.rooms.values()
        if room.floor == door.floor
        and room.polygon.distance(door.footprint) < _BESIDE_A_DOOR
        and door.side(room.middle) != door.side(draft.start.point)
    ]
    draft.settle(item, draft.one_of(s for s in draft.free_shelves() if s.room in beyond))
    time = draft.before_reaching(draft.spot(name))
    draft.events.append({"time": time, "thing": name, "state": "closed"})
    return named(draft, item)


def appliance_that_changes(draft: Draft) -> tuple[Subject, str]:
    """With the status that it comes to have. The scene file has the one that it starts with."""
    name = draft.unused(draft.grounds.appliances)
    old = draft.believed[name]["status"] = draft.truth.pop(name)["status"]
    new, time = phrasebook().opposite(old), draft.before_seeing(draft.spot(name))
    draft.events.append({"time": time, "thing": name, "status": new})
    return named(draft, name), new


def another_item(draft: Draft) -> list[Part]:
    old, new = known_item(draft), known_item(draft)
    time = draft.before_reaching(draft.spot(old.name))
    phrase = Phrase("swap_item", {"old": old.words, "new": new.words})
    return _instead(bring(draft, old), bring(draft, new), phrase, time)


def another_recipient(draft: Draft) -> list[Part]:
    item, person = known_item(draft), known_person(draft)
    time = draft.before_reaching(draft.spot(item.name))
    old, new = bring(draft, item), give(draft, item, person)
    return _instead(old, new, replace(new.phrase, key="swap_recipient"), time)


def another_listener(draft: Draft) -> list[Part]:
    old, new, message = (
        known_person(draft),
        known_person(draft),
        draft.unused(phrasebook().messages),
    )
    time = draft.before_reaching(draft.spot(old.name))
    phrase = Phrase("swap_listener", {"old": old.words, "new": new.words, "message": message.text})
    return _instead(tell(draft, old, message), tell(draft, new, message), phrase, time)


def called_off(draft: Draft) -> list[Part]:
    fetches = draft.chance.random() < 0.5
    subject = known_item(draft) if fetches else known_person(draft)
    time = draft.before_reaching(draft.spot(subject.name))
    part = bring(draft, subject) if fetches else tell(draft, subject)
    phrase = replace(part.phrase, key="cancel_item" if fetches else "cancel_message")
    return _instead(part, Part(phrase), phrase, time)


def afterthought(draft: Draft) -> Part:
    time = draft.before_finishing()
    part = go(draft) if draft.chance.random() < 0.5 else tell(draft, known_person(draft))
    phrase = Phrase("add", {"then": part.phrase.plain(draft.chance)})
    return replace(part, phrase=phrase, heard_at=time)


def _instead(old: Part, new: Part, phrase: Phrase, time: float) -> list[Part]:
    """The user does not say when the new part is to be done, so any time will do."""
    withdrawn = replace(old.undone(), stages=())
    return [withdrawn, replace(new, phrase=phrase, heard_at=time, in_turn=False)]
