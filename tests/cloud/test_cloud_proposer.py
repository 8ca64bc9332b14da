from agentos_learning.evolution import evolve
from agentos_memory.lifelong import LifelongMemory

NO_TIME = dict.fromkeys(["weekday", "days_ago", "from_hour", "to_hour"])


def asked_for_the_hoover(memory):
    """It always lies with the mop, so the corrections alone cannot tell which is meant."""
    memory.add([{"id": "n", "text": "I put my insulin in the fridge.", "speaker": "Priya"}])
    for day, place in enumerate(("desk", "shelf", "counter", "bench"), 2):
        seen = [{"name": name, "at": place} for name in ("vacuum cleaner", "mop")]
        memory.add([{"id": place, "time": f"2026-03-0{day}T09:00", "detections": seen}])
        memory.ask("where is the hoover?")
        memory.learning.reply(f"no, it is on the {place}")


def test_the_cloud_proposes_and_the_gate_decides(mock):
    meanings = [("hoover", "vacuum cleaner"), ("hoover", "os.system('ls')"), ("gizmo", "mop")]
    mock.replies["proposer"] = {
        "meanings": [{"phrase": phrase, "name": name, **NO_TIME} for phrase, name in meanings]
    }
    with LifelongMemory() as memory:
        asked_for_the_hoover(memory)
        assert evolve(memory).promoted == [] == mock.bodies
        (asset,) = evolve(memory, **mock.settings()).tried
        assert (asset.provenance.proposer, asset.validation.passed) == ("cloud", True)
        assert "vacuum cleaner" in memory.ask("where is the hoover?").answer
    assert not any(word in mock.contexts[0].lower() for word in ("priya", "insulin", "where"))


def test_a_round_goes_on_without_a_cloud_that_talks_nonsense(mock):
    with LifelongMemory() as memory:
        asked_for_the_hoover(memory)
        report = evolve(memory, **mock.settings())
    assert (mock.roles[0], report.causes, report.promoted) == ("proposer", {"entity": 4}, [])
