"""Logged tasks, made up so that a test need not run them."""

import agentos
from agentos_core.assets.asset import Asset, Provenance, Validation
from agentos_core.language import Meaning
from agentos_core.plan import Step
from agentos_core.task import Attempt
from agentos_learning.evolution import evolve
from agentos_planner.learned.errand import Errand

GENTLY = {"standoff": 0.3, "speed": 0.3}


def walk(target, **options):
    return Attempt(Step("move_to_pose", {"target": target, **options}), True)


def work(skill, target, ok=True):
    return Attempt(Step("execute_skill", {"skill": skill, "target": target}), ok)


def delivery(thing="box", where="user", picking=None, **fields):
    picking = picking or [walk(thing), work("pick", thing)]
    attempts = (*picking, walk(where), work("place", where))
    return Errand(goal=f"at({thing}, {where})", attempts=attempts, **fields)


def fumbled(thing="box", where="user", **fields):
    """The pick fails, and again on the spot, and works after a gentle approach."""
    miss = work("pick", thing, False)
    picking = [walk(thing), miss, miss, walk(thing, **GENTLY), work("pick", thing)]
    return delivery(thing, where, picking, **fields)


def clarified(words, name, source="answer"):
    return Errand(said=f"bring me the {words}", meanings=(Meaning(words, name, source),))


def learn(memory, errands):
    """What a round promotes after these tasks."""
    with memory.learning.changing() as ledger:
        for errand in errands:
            ledger.add_case("task", errand)
    return [asset.draft for asset in evolve(memory).promoted]


def learn_at(scene, errands=()):
    with agentos.open_memory(scene) as memory:
        return learn(memory, errands)


def roll_back(scene):
    with agentos.open_memory(scene) as memory, memory.learning.changing() as ledger:
        ledger.roll_back()


def install(scene, *drafts):
    """In use without any evidence, as the worst that a round could promote."""
    with agentos.open_memory(scene) as memory, memory.learning.changing() as ledger:
        split = ledger.close_split()
        passed = {
            "provenance": Provenance(split=split, proposer="user"),
            "validation": Validation(passed=True, reason=""),
        }
        ledger.record_round([Asset(**dict(each), **passed) for each in drafts], split)
