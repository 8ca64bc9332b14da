"""A workshop whose people have their own words, and correct the memory's answers."""

from datetime import datetime, timedelta

from agentos_core.assets.asset import Asset, Provenance, Validation
from agentos_learning.evolution.bench.splits import install

# A Monday.
START = datetime.fromisoformat("2026-03-02T00:00+01:00")
PLACES = ("desk", "shelf", "counter", "bench", "piano", "sofa", "dresser", "trolley")


def moment(day, hour=9.0):
    return START + timedelta(day, hours=hour)


def sighting(day, name, place, hour=9.0, confidence=1.0):
    seen = [{"name": name, "at": place, "confidence": confidence}]
    return {"id": f"{name} {day} {hour}", "time": moment(day, hour), "detections": seen}


def ask_and_correct(memory, question, right, day, hour=20):
    memory.ask(question, now=moment(day, hour))
    memory.correct(f"no, it was {right}")


def teach_slang(memory, days=range(4), word="gizmo"):
    """The stapler moves each day, and is asked for by another name."""
    for day in days:
        memory.add([sighting(day, "stapler", PLACES[day]), sighting(day, "mug", "windowsill")])
        memory.ask(f"where is the {word}?", now=moment(day, 20))
        memory.learning.reply(f"no, it is on the {PLACES[day]}")


def promote(memory, *drafts):
    """Without the gate."""
    found = {"provenance": Provenance(split=1, proposer="user")}
    found |= {"validation": Validation(passed=True, reason="")}
    install(memory, [Asset(**dict(draft), **found) for draft in drafts])


def said(assets):
    return [str(asset) for asset in assets]


def refusals(report):
    return {str(a): a.validation.reason for a in report.tried if not a.validation.passed}


def in_use(memory, split=None):
    with memory.learning.reading() as ledger:
        return ledger.in_use(split)


def roll_back(memory, version=None):
    with memory.learning.changing() as ledger:
        ledger.roll_back(version)
