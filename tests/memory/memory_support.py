"""A week in a home, as records."""

from datetime import datetime

from PIL import Image

from agentos_memory.lifelong import LifelongMemory

# The second of March 2026 is a Monday.
NOW = datetime.fromisoformat("2026-03-06T18:00+01:00")


def at(day, clock="09:00"):
    return f"2026-03-{day:02}T{clock}+01:00"


def seen(id, day, text, clock="09:00", **more):
    return {"id": id, "time": at(day, clock), "text": text, **more}


def frame(id, time, **places):
    return {"id": id, "time": time, "detections": [{"name": n, "at": p} for n, p in places.items()]}


WEEK = [
    seen("mon", 2, "The red mug is on the desk.", place="study"),
    seen("door", 2, "The cellar door is locked.", "10:00"),
    seen("dog", 3, "I adopted a Maltese dog yesterday.", speaker="Anna", session="tea"),
    seen("name?", 3, "How lovely! What is it called?", "09:01", speaker="Ben", session="tea"),
    seen("name", 3, "Biscuit.", "09:02", speaker="Anna", session="tea"),
    seen("wed", 4, "I put the red mug on the shelf.", speaker="Ben"),
    seen("parcel", 4, "Carla brought the parcel to the hall.", "11:30"),
    seen("usual", 5, "My usual is green tea.", speaker="Anna"),
    seen("keys1", 5, "The keys are on the hook.", "12:00", speaker="Anna"),
    seen("keys2", 5, "The keys are in the drawer.", "12:02", speaker="Ben"),
    seen("task", 6, "Took the book to Anna: done.", kind="task"),
    seen("photo", 6, "", "10:00", caption="a blue vase on a windowsill", image="vase.png"),
]


def fill(memory, folder):
    Image.new("RGB", (900, 600), "navy").save(folder / "vase.png")
    memory.add(WEEK, "week.jsonl", folder)
    return memory


def week(folder):
    return fill(LifelongMemory(folder / "week.sqlite"), folder)


def cited(found):
    return [evidence.id for evidence in found.evidence]


def graph_of(memory, kind="node"):
    return [line for line in memory.export(graph=True) if line["is"] == kind]


def stored_bytes(memory):
    return b"".join(path.read_bytes() for path in memory.path.parent.glob(f"{memory.path.name}*"))
