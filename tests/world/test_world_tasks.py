"""The benchmark's scenes, the tasks that are drawn in them, and the validator."""

import copy
import itertools
import math
import pickle
import random
import re
from collections import Counter
from functools import cache
from pathlib import Path

import pytest
import yaml

import agentos_learning.language
from agentos_core.errors import InputError
from agentos_core.paths import find_scene
from agentos_core.recall import Record
from agentos_eval.world import generate
from agentos_eval.world.episode import LEVELS, Criterion, Episode, Interruption
from agentos_eval.world.scenes.files import NAMES, scene_file
from agentos_eval.world.tasks.grounds import Grounds
from agentos_eval.world.tasks.kinds import KINDS
from agentos_eval.world.tasks.wording import CHOICE, MOST_WORDS, phrasebook
from agentos_eval.world.validation import problems

TRAINING = Path(agentos_learning.language.__file__).parent / "phrasebook"
SEED, DRAWS = 5, 120


@cache
def one_of_each_kind() -> dict[str, Episode]:
    """Each in the next scene; an item is locked away only where there is a key."""
    scenes, made = itertools.cycle(NAMES), {}
    for level in LEVELS:
        for turn, kind in enumerate(KINDS[level].kinds):
            scene = "library" if kind == "locked_away" else next(scenes)
            made[kind] = generate.episode(generate.Slot(SEED, scene, turn, level, turn - SEED))
    return made


def test_the_scenes_differ_and_every_place_in_them_can_be_reached():
    all_grounds = [Grounds(scene_file(name)) for name in NAMES]
    scenes = [grounds.scene for grounds in all_grounds]
    assert len({scene.floor.walls.tobytes() for scene in scenes}) == 16
    assert any(len(scene.site.floors) == 2 for scene in scenes)
    for grounds, scene in zip(all_grounds, scenes, strict=True):
        assert 5 <= len(scene.site.rooms) <= 9
        rooms = {name for name, room in scene.site.rooms.items() if not room.keepout}
        locked = {spot.room for spot in grounds.locked_surfaces}
        assert rooms - set(grounds.rooms) == locked and len(locked) == len(grounds.keys)
        surfaces = [name for name, kind in scene.kinds.items() if kind == "surface"]
        assert len(grounds.surfaces) + len(grounds.locked_surfaces) == len(surfaces)
        spellings = [
            word.lower().replace("'", "")
            for name in scene.names
            for word in {w.replace("'", "") for w in (name.name.replace("_", " "), *name.aliases)}
        ]
        assert len(set(spellings)) == len(spellings), scene.site.source


def test_slots_are_even_in_level_and_the_quick_ones_are_among_them():
    full, quick = generate.slots(3), generate.slots(3, quick=True)
    assert Counter(slot.level for slot in full) == dict.fromkeys(LEVELS, 100)
    assert len({slot.id for slot in full}) == 400 and set(quick) < set(full)
    assert len({(slot.scene, slot.level) for slot in quick}) == len(quick) == 2 * len(NAMES)


def test_the_arm_slips_only_in_the_harder_tasks():
    tasks = one_of_each_kind().values()
    assert {task.level for task in tasks if "faults" in task.world["truth"]} == {3, 4}


def test_a_slot_gives_one_task_and_another_seed_gives_another():
    slot = generate.slots(3)[1]
    task = generate.episode(slot)
    assert generate.episode(pickle.loads(pickle.dumps(slot))) == task
    assert Episode.model_validate_json(task.model_dump_json()) == task
    other = generate.episode(generate.slots(4)[1])
    assert other.instruction != task.instruction and other.world != task.world


def test_every_kind_can_be_drawn_and_is_what_its_level_says():
    for kind, task in one_of_each_kind().items():
        truth = task.world["truth"]
        assert task.kind == kind
        assert len(task.instruction.split()) <= MOST_WORDS
        assert not re.search(r"[{}()|_]|  ", task.instruction), task.instruction
        assert any("walks" in thing for thing in truth["things"].values()) == (task.level >= 3)
        assert bool(task.interruptions or truth.get("events")) == (task.level == 4)
        assert any(each.fact == "absent" for each in task.criteria) == kind.startswith("absent")


def test_lookalikes_other_branches_and_withdrawn_orders_are_forbidden():
    kinds = "fetch_described", "message_described", "if_else", "changed_item", "called_off"
    for kind in kinds:
        assert any(each.when == "never" for each in one_of_each_kind()[kind].criteria), kind


def test_a_status_changes_before_any_robot_could_see_it():
    world = one_of_each_kind()["status_changes"].world
    (event,) = world["truth"]["events"]
    profile = yaml.safe_load(Path(world["robot"]["profile"]).read_text())
    metres = math.dist(world["robot"]["at"], world["things"][event["thing"]]["at"])
    assert event["time"] * profile["max_speed"] < metres - profile["sensor_range"]


def test_tasks_are_drawn_in_a_users_own_scene():
    tasks = generate.episodes(SEED, quick=True, scenes=[find_scene("flat")])
    assert [(task.scene, task.level) for task in tasks] == [("flat", 1), ("flat", 3)]
    assert Path(tasks[0].world["map"]).is_absolute()


def test_a_scene_that_cannot_hold_tasks_is_refused(tmp_path):
    bare = tmp_path / "bare.yaml"
    bare.write_text(f"map: {scene_file('park').with_name('ground.yaml')}\nrobot: {{at: [10, 2]}}")
    with pytest.raises(InputError, match=r"bare\.yaml: tasks need two rooms"):
        generate.episodes(SEED, scenes=[bare])
    with pytest.raises(InputError, match="same name"):
        generate.slots(SEED, scenes=[bare, bare])
    with pytest.raises(InputError, match="no such scene file"):
        generate.slots(SEED, scenes=[tmp_path / "missing.yaml"])


def written(*criteria: dict, truth: dict | None = None, **fields) -> Episode:
    """A task as a user might write it: fetch the umbrella, which lies in the garage."""
    path = scene_file("suburb")
    world = yaml.safe_load(path.read_text())
    world["floors"] = {"ground": str(path.with_name("ground.yaml"))}
    umbrella = {"kind": "item", "at": "workbench", "looks": ["blue umbrella"]}
    world["truth"] = {"things": {"object_1": umbrella}}
    for key, value in copy.deepcopy(truth or {}).items():
        world["truth"][key] = world["truth"]["things"] | value if key == "things" else value
    usual = {"id": "own", "scene": "suburb", "level": 2, "kind": "own", "world": world}
    usual |= {"instruction": "Fetch the blue umbrella.", "meant": 'at("blue umbrella", user)'}
    marks = [Criterion(**each) for each in criteria or [FETCHED]]
    return Episode(**(usual | {"criteria": marks} | fields))


FETCHED = {"when": "ends", "condition": "at(object_1, user)"}
TOLD = {"when": "reaches", "condition": 'told(lily, "")', "words": ["lunch"]}
STOVE = {"when": "reaches", "condition": "reported(user, stove)", "fact": "state"}
ABSENT = {"when": "reaches", "condition": 'reported(user, "umbrella")', "fact": "absent"}
TWIN = {"object_2": {"kind": "item", "at": "worktop", "looks": ["big blue umbrella"]}}
LOCKED_IN = [
    {"time": 5, "thing": "pool_gate", "state": "locked"},
    {"time": 5, "thing": "object_1", "at": "sun_lounger"},
]


def test_a_users_task_is_valid_with_or_without_its_goal():
    assert problems(written()) == []
    assert problems(written(FETCHED, TOLD | {"after": [0]}, meant="")) == []
    assert problems(written(STOVE, meant="", truth={"things": {"stove": {"status": "on"}}})) == []


@pytest.mark.parametrize(
    ("criteria", "fields", "complaint"),
    [
        ([FETCHED | {"condition": "at(object_2, user)"}], {}, "criteria.0: .*unknown thing"),
        ([FETCHED | {"after": [0]}], {}, "earlier criteria"),
        ([FETCHED | {"fact": "state"}], {}, "does not suit"),
        ([], {"meant": "at(object_1, user)"}, "meant: .*unknown thing 'object_1'"),
        ([], {"truth": {"events": [{"time": 1, "thing": "cat", "at": "pool"}]}}, "^world: truth"),
        ([], {"truth": {"things": TWIN}}, "must fit one thing, and fits object_1, object_2"),
        ([ABSENT], {"meant": ""}, "must fit nothing"),
        ([FETCHED | {"condition": "closed(pool_gate)"}], {}, "holds at the start"),
        ([FETCHED | {"when": "never"}], {}, "doing nothing meets"),
        ([], {"truth": {"events": LOCKED_IN}}, "cannot be done: .*pool_gate"),
        ([FETCHED, TOLD], {}, "criteria.1: what is meant fails"),
        (
            [FETCHED, TOLD | {"after": [0]}],
            {"meant": 'told(lily, "lunch") then at("blue umbrella", user)'},
            "criteria.1: what is meant fails",
        ),
        ([], {"time_limit_s": 20}, "past the limit"),
        ([], {"interruptions": [Interruption(time=800, text="Hurry.")]}, "too late"),
        ([], {"instruction": "Fetch object 1."}, "name object_1, which only the truth has"),
        ([], {"instruction": "Fetch the blue umbrella from the garage."}, "name garage, where"),
        ([STOVE], {"meant": ""}, "gives away that stove is off"),
        ([STOVE | {"condition": "reported(user, lily)", "fact": "place"}], {}, "where lily is"),
        ([], {"memories": [Record(id="m", text="On the bench.", time="2199-01-01")]}, "past"),
    ],
)
def test_the_validator_finds_each_fault(criteria, fields, complaint):
    found = problems(written(*criteria, **fields))
    assert any(re.search(complaint, problem) for problem in found), found


def expansions(template: str, rules: dict[str, list[str]], chance: random.Random) -> set[str]:
    """The texts that a template stands for: a sample large enough to hold all of a short one's."""

    def draw(text: str) -> str:
        while (chosen := CHOICE.sub(lambda m: chance.choice(m[1].split("|")), text)) != text:
            text = chosen
        return re.sub(r"<(\w+)>", lambda m: draw(chance.choice(rules.get(m[1], [""]))), text)

    return {draw(template) for _ in range(DRAWS if re.search("[(<]", template) else 1)}


def normalised(text: str) -> str:
    """Without case, punctuation, articles and labels, and with every slot alike."""
    text = re.sub(r"\{[^}]*\}", " _ ", re.sub(r"\[[^\]]*\]|=>.*", "", text))
    words = re.findall(r"[a-z0-9_]+", text.lower().replace("'", ""))
    return " ".join(word for word in words if word not in ("the", "a", "an", "my"))


def strings_in(node: object) -> list[str]:
    if isinstance(node, dict | list):
        children = node.values() if isinstance(node, dict) else node
        return [text for child in children for text in strings_in(child)]
    return [node] if isinstance(node, str) else []


def rules_in(node: object, rules: dict[str, list[str]]) -> dict[str, list[str]]:
    for key, child in node.items() if isinstance(node, dict) else ():
        rules.setdefault(str(key), []).extend(strings_in(child) or [""])
        rules_in(child, rules)
    return rules


def test_no_wording_is_in_the_training_data():
    """Only collisions are printed, so that whoever writes the wording never sees the rest."""
    chance, rules = random.Random(0), {}
    books = [yaml.load(path.read_text(), yaml.CBaseLoader) for path in TRAINING.glob("*.yaml")]
    for book in books:
        rules_in(book, rules)
    lines = [line for path in TRAINING.glob("*.txt") for line in path.read_text().splitlines()]
    written = [line.partition("=>")[0] for line in lines] + strings_in(books)
    texts = [text for each in written for text in expansions(each, rules, chance)]
    trained = set(map(normalised, texts))
    templates = itertools.chain.from_iterable(phrasebook().phrasings.values())
    ours = {
        text for each in templates if "{clause" not in each for text in expansions(each, {}, chance)
    }
    ours |= {task.instruction for task in one_of_each_kind().values()}
    sizes = len(trained), len(ours)
    assert sizes[0] > 10_000 and sizes[1] > 300
    collisions = sorted(text for text in ours if normalised(text) in trained)
    assert not collisions, "\n".join(collisions)
