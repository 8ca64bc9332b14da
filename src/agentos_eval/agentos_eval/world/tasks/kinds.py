"""The kinds of task at each level, as the parts that they are made of."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass

from agentos_eval.world.tasks import twists
from agentos_eval.world.tasks.draft import Draft
from agentos_eval.world.tasks.parts import (
    Part,
    ask_then_bring,
    ask_then_tell,
    branch,
    bring,
    bring_if_found,
    check,
    give,
    go,
    locate,
    put,
    secure,
    seek,
    survey,
    tell,
    work_door,
)
from agentos_eval.world.tasks.subjects import (
    Subject,
    appliance,
    described_item,
    described_person,
    door,
    known_item,
    known_person,
    locked_item,
    lost_item,
    lost_person,
    moved_item,
    moved_person,
    remembered_item,
    walking_person,
)

Recipe = Callable[[Draft], list[Part]]


@dataclass(frozen=True)
class Level:
    kinds: Mapping[str, Recipe]
    nearness: float
    passers_by: int = 0
    any_order: float = 0.0
    """The share of its tasks of two parts in which the user leaves the order open."""
    slips: float = 0.0
    """The share of its tasks in which the first pick or the first place fails."""


def _errand(d: Draft) -> Part:
    """A part that needs no search."""
    makers: list[Callable[[], Part]] = [
        lambda: tell(d, known_person(d)),
        lambda: bring(d, known_item(d)),
        lambda: put(d, known_item(d)),
        lambda: give(d, known_item(d), known_person(d)),
        *[lambda: check(d, *appliance(d))] * bool(d.grounds.appliances),
    ]
    return d.chance.choice(makers)()


def _search(d: Draft) -> Part:
    makers: list[Callable[[], Part]] = [
        lambda: tell(d, described_person(d)),
        lambda: tell(d, walking_person(d)),
        lambda: bring(d, remembered_item(d)),
        lambda: bring(d, described_item(d)),
        lambda: seek(d, described_item(d)),
    ]
    return d.chance.choice(makers)()


def _perhaps(d: Draft) -> list[Part]:
    return [_errand(d)] if d.chance.random() < 0.3 else []


def _fixture(d: Draft) -> tuple[Subject, str]:
    """A door is tested only in a task of one part, since an earlier part might open it."""
    return d.chance.choice([appliance, door])(d)


def _absent(d: Draft) -> Subject:
    return described_item(d, exists=False)


_ONE_ABILITY: Mapping[str, Recipe] = {
    "go": lambda d: [go(d)],
    "fetch": lambda d: [bring(d, known_item(d))],
    "message": lambda d: [tell(d, known_person(d))],
    "check_status": lambda d: [check(d, *appliance(d))],
    "put": lambda d: [put(d, known_item(d))],
    "check_door": lambda d: [check(d, *door(d))],
    "work_door": lambda d: [work_door(d)],
}
_ONE_SEARCH_OR_CONDITION: Mapping[str, Recipe] = {
    "fetch_unknown": lambda d: [bring(d, lost_item(d))],
    "if_else": lambda d: [branch(d, *_fixture(d))],
    "message_described": lambda d: [tell(d, described_person(d))],
    "fetch_remembered": lambda d: [bring(d, remembered_item(d))],
    "secure_door": lambda d: [secure(d)],
    "locate": lambda d: [locate(d, d.chance.choice([lost_item, lost_person, described_person])(d))],
    "fetch_asked": lambda d: [ask_then_bring(d, "right")],
    "if_only": lambda d: [branch(d, *_fixture(d), with_else=False)],
    "fetch_described": lambda d: [bring(d, described_item(d))],
    "survey": lambda d: [survey(d)],
}
_SEVERAL_PARTS: Mapping[str, Recipe] = {
    "wrong_answer": lambda d: [ask_then_bring(d, "wrong"), _errand(d)],
    "stale_item": lambda d: [bring(d, moved_item(d)), tell(d, known_person(d)), *_perhaps(d)],
    "walker": lambda d: [tell(d, walking_person(d)), _errand(d), *_perhaps(d)],
    "give_described": lambda d: [give(d, known_item(d), described_person(d)), _errand(d)],
    "ask_for_person": lambda d: [ask_then_tell(d, d.one_of(["right", "wrong"])), _errand(d)],
    "stale_memory": lambda d: [
        tell(d, known_person(d)),
        put(d, remembered_item(d, as_usual=False)),
    ],
    "search_then_branch": lambda d: [_search(d), branch(d, *appliance(d))],
    "no_answer": lambda d: [tell(d, known_person(d)), ask_then_bring(d, "none")],
    "stale_person": lambda d: [_errand(d), tell(d, moved_person(d)), *_perhaps(d)],
    "locked_away": lambda d: [bring(d, locked_item(d)), tell(d, lost_person(d))],
    "fetch_if_found": lambda d: [tell(d, known_person(d)), bring_if_found(d, described_item(d))],
}
_SURPRISES: Mapping[str, Recipe] = {
    "item_moves": lambda d: [
        _errand(d),
        bring(d, twists.item_that_moves(d)),
        tell(d, known_person(d)),
        *_perhaps(d),
    ],
    "changed_item": lambda d: [_errand(d), _search(d), *twists.another_item(d)],
    "absent_person_moves": lambda d: [
        _errand(d),
        tell(d, twists.person_who_moves(d)),
        seek(d, _absent(d)),
    ],
    "status_changes": lambda d: [
        _errand(d),
        _search(d),
        branch(d, *twists.appliance_that_changes(d)),
    ],
    "changed_listener": lambda d: [_search(d), _errand(d), *twists.another_listener(d)],
    "absent_changed_item": lambda d: [seek(d, _absent(d)), _errand(d), *twists.another_item(d)],
    "door_shuts": lambda d: [
        tell(d, known_person(d)),
        bring(d, twists.item_behind_a_door_that_shuts(d)),
        _search(d),
    ],
    "called_off": lambda d: [_errand(d), _search(d), *_perhaps(d), *twists.called_off(d)],
    "absent_door_shuts": lambda d: [
        tell(d, known_person(d)),
        put(d, twists.item_behind_a_door_that_shuts(d)),
        bring_if_found(d, _absent(d)),
    ],
    "person_moves": lambda d: [
        _errand(d),
        give(d, known_item(d), twists.person_who_moves(d)),
        _errand(d),
    ],
    "changed_recipient": lambda d: [_search(d), _errand(d), *twists.another_recipient(d)],
    "absent_afterthought": lambda d: [
        _errand(d),
        seek(d, _absent(d)),
        *_perhaps(d),
        twists.afterthought(d),
    ],
}

KINDS: Mapping[int, Level] = {
    1: Level(_ONE_ABILITY, nearness=0.35),
    2: Level(_ONE_SEARCH_OR_CONDITION, nearness=1.0),
    3: Level(_SEVERAL_PARTS, nearness=0.7, passers_by=1, any_order=0.25, slips=0.5),
    4: Level(_SURPRISES, nearness=0.6, passers_by=2, slips=0.5),
}
