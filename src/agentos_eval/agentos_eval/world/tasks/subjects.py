"""The things and people that a task is about, each placed to be as hard to find as meant."""

import math
from dataclasses import dataclass, replace
from datetime import datetime, timedelta, timezone

from agentos_core.goal import described
from agentos_core.recall import Detection, Record
from agentos_eval.world.tasks.draft import Draft
from agentos_eval.world.tasks.grounds import Spot
from agentos_eval.world.tasks.wording import phrasebook, with_article
from agentos_planner.language.appearance import fits

_FIRST_MEMORY = datetime(2025, 3, 3, 9, tzinfo=timezone.utc)
_ITEM_MASS = 0.3
_SHORTEST_LEG = 4.0


@dataclass(frozen=True)
class Subject:
    """`name` is its true name, or for one that does not exist its description."""

    name: str
    words: str
    spot: Spot | None = None
    """None if it has no one place."""
    pronoun: str = "it"
    description: str = ""
    lookalikes: tuple[str, ...] = ()
    exists: bool = True
    plural: bool = False

    @property
    def meant(self) -> str:
        """What stands for it in a goal."""
        return described(self.description) if self.description else self.name


def named(draft: Draft, name: str) -> Subject:
    room = draft.grounds.scene.site.rooms.get(name)
    fields = {"aliases": room.aliases} if room else draft.believed[name]
    own, aliases = name.replace("_", " "), list(fields.get("aliases", ()))
    # An alias such as "nurses' station" only spells the name properly.
    own = next((alias for alias in aliases if alias.replace("'", "") == own), own)
    words = draft.chance.choice([own, own, *aliases])
    if fields.get("kind") == "person":
        return Subject(name, own.title(), draft.spot(name), "them")
    plural = words.endswith("s") and not words.endswith(("ss", "is", "as", "us"))
    pronoun = "them" if plural else "it"
    return Subject(name, f"the {words}", draft.spot(name), pronoun, plural=plural)


def known_item(draft: Draft) -> Subject:
    return named(draft, draft.unused_nearby(draft.grounds.items))


def known_person(draft: Draft) -> Subject:
    return named(draft, draft.unused_nearby(draft.grounds.people))


def moved_item(draft: Draft) -> Subject:
    """The scene file has it somewhere else."""
    return _elsewhere(draft, draft.unused_nearby(draft.grounds.items), draft.free_shelves())


def moved_person(draft: Draft) -> Subject:
    return _elsewhere(draft, draft.unused_nearby(draft.grounds.people), draft.free_stands())


def lost_item(draft: Draft) -> Subject:
    return _unplaced(draft, moved_item(draft))


def lost_person(draft: Draft) -> Subject:
    return _unplaced(draft, moved_person(draft))


def remembered_item(draft: Draft, *, as_usual: bool = True) -> Subject:
    """Lost, but seen on five days of the past: mostly in one place, and perhaps last in another."""
    item = lost_item(draft)
    true = draft.spot(item.name)
    other = draft.one_of(spot for spot in draft.grounds.shelves if spot.room != true.room)
    usual, odd = (true, other) if as_usual else (other, true)
    days = [usual] * 4 + [odd]
    draft.chance.shuffle(days)
    for day, spot in enumerate(days):
        where = f"{'on' if spot.surface else 'in'} the {spot.name}"
        record = Record(
            id=f"{item.name}-{day + 1}",
            time=(_FIRST_MEMORY + timedelta(days=day)).isoformat(),
            text=f"Saw the {item.name} {where}.".replace("_", " "),
            kind="observation",
            place=spot.room,
            detections=(Detection(name=item.name, kind="item", at=spot.name, room=spot.room),),
        )
        draft.memories.append(record)
    return item


def locked_item(draft: Draft) -> Subject:
    name = draft.unused(draft.grounds.items)
    draft.settle(name, draft.one_of(draft.grounds.locked_surfaces))
    draft.searches += 1  # Fetching the key takes as long.
    return named(draft, name)


def described_item(draft: Draft, *, exists: bool = True) -> Subject:
    """There is also one of another colour, and something else of the same colour."""
    book, things = phrasebook(), draft.grounds.scene.belief.things
    new = [noun for noun in book.objects if not any(fits(noun, thing) for thing in things)]
    noun, other_noun = draft.unused(new), draft.unused(new)
    colour, other_colour = draft.chance.sample(book.colours, 2)
    description = f"{colour} {noun}"

    def add(looks: str, spot: Spot) -> str:
        return draft.add("object", {"kind": "item", "mass": _ITEM_MASS, "looks": [looks]}, spot)

    spot = _hiding_place(draft, draft.free_shelves()) if exists else None
    name = add(description, spot) if spot else described(description)
    others = (f"{other_colour} {noun}", f"{colour} {other_noun}")
    lookalikes = tuple(add(looks, draft.nearby(draft.free_shelves())) for looks in others)
    draft.searches += 1 + (not exists)
    return Subject(name, f"the {description}", spot, "it", description, lookalikes, exists)


def described_person(draft: Draft) -> Subject:
    """Someone alike wears the colour and the garment too, but not as one piece."""
    book, chance = phrasebook(), draft.chance
    pronoun = chance.choice(list(book.figures))
    figure = chance.choice(book.figures[pronoun])
    garment, other_garment = draft.unused(book.garments), chance.choice(book.garments)
    colour, other_colour = chance.sample(book.colours, 2)
    spot = _hiding_place(draft, draft.free_stands())
    name = _visitor(draft, [figure, f"{colour} {garment}"], spot)
    nearly = [figure, f"{other_colour} {garment}"]
    nearly += [f"{colour} {other_garment}"] * (other_garment != garment)
    lookalike = _visitor(draft, nearly, draft.nearby(draft.free_stands()))
    who = chance.choice([figure, figure.split()[-1], "person"])
    clothes = chance.choice([with_article(f"{colour} {garment}"), f"the {colour} {garment}"])
    description = f"{who} {chance.choice(book.wearing)} {clothes}"
    pronoun = "them" if who == "person" else pronoun
    draft.searches += 1
    return Subject(name, f"the {description}", spot, pronoun, description, (lookalike,))


def walking_person(draft: Draft) -> Subject:
    """The scene file has them where their round begins."""
    person = known_person(draft)
    _send_round(draft, person.name)
    draft.searches += 1
    return replace(person, spot=None)


def add_passer_by(draft: Draft) -> None:
    figure = draft.one_of(figure for group in phrasebook().figures.values() for figure in group)
    looks = [figure, f"{draft.chance.choice(phrasebook().colours)} coat"]
    _send_round(draft, _visitor(draft, looks, draft.one_of(draft.free_stands())))


def appliance(draft: Draft) -> tuple[Subject, str]:
    """With its true status, of which the scene file says nothing."""
    name = _unused_and_unseen(draft, draft.grounds.appliances)
    return named(draft, name), draft.truth[name]["status"]


def door(draft: Draft) -> tuple[Subject, str]:
    """With its true state, which is as likely as not the one in the scene file."""
    name = _unused_and_unseen(draft, draft.grounds.doors)
    believed = str(draft.grounds.scene.things[name].state)
    if (state := draft.either(believed)) != believed:
        draft.truth[name] = {"state": state}
    return named(draft, name), state


def _unused_and_unseen(draft: Draft, names: list[str]) -> str:
    return draft.unused_nearby(name for name in names if draft.unseen(draft.spot(name)))


def _hiding_place(draft: Draft, spots: list[Spot]) -> Spot:
    return draft.nearby(filter(draft.unseen, spots))


def _elsewhere(draft: Draft, name: str, spots: list[Spot]) -> Subject:
    believed = draft.spot(name)
    draft.hide(name, _hiding_place(draft, [spot for spot in spots if spot.room != believed.room]))
    draft.searches += 1
    return named(draft, name)


def _unplaced(draft: Draft, subject: Subject) -> Subject:
    del draft.believed[subject.name]["at"], draft.believed[subject.name]["floor"]
    return subject


def _visitor(draft: Draft, looks: list[str], spot: Spot) -> str:
    return draft.add("visitor", {"kind": "person", "looks": looks}, spot)


def _send_round(draft: Draft, name: str) -> None:
    stops = [draft.spot(name)]
    free = draft.grounds.within_a_walk(stops[0], draft.free_stands())
    for _ in range(draft.chance.randint(1, 2)):
        far = (s for s in free if all(math.dist(s.point, o.point) > _SHORTEST_LEG for o in stops))
        stops.append(draft.one_of(far))
    draft.truth.setdefault(name, {}).update(
        walks=[list(stop.point) for stop in stops],
        pause=draft.chance.randint(15, 40),
        pace=draft.chance.randint(5, 9) / 10,
    )
