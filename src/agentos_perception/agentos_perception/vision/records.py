"""A frame as a record for the memory, marked as private if it has people."""

import re
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from agentos_core.files import validate
from agentos_core.recall import Detection, Record
from agentos_perception.vision.boxes import PERSON, Box

_OF_PEOPLE = re.compile(
    r"\b(?:\w*(?:wo)?m[ae]n(?<!specimen)(?<!abdomen)(?<!ramen)(?<!ottoman)(?<!german)(?<!roman)"
    r"|persons?|people|some(?:one|body)|he|she|him|his|her|lad(?:y|ies)|child(?:ren)?|bab(?:y|ies)"
    r"|famil(?:y|ies)|(?:human|adult|guy|boy|girl|kid|toddler|infant|teen|teenager|male|female"
    r"|mother|father|couple(?! of)|crowd|individual(?! \w+s\b)|worker|player|student|customer"
    r"|pedestrian|passenger|rider|cyclist|driver|chef|doctor|nurse|patient|soldier|officer"
    r"|astronaut|photographer|face|hand|finger|selfie|portrait)s?|wearing|dressed|smiling)\b",
    re.IGNORECASE,
)


def shows_people(boxes: Sequence[Box], caption: str = "") -> bool:
    """Either sign is enough, and so is a doubtful one."""
    return any(box.label == PERSON for box in boxes) or bool(_OF_PEOPLE.search(caption))


def frame_record(
    id: str, image_path: Path | str, boxes: Sequence[Box], caption: str, **fields: Any
) -> Record:
    """`fields` are a record's own. Any `detections` among them take the place of the labels."""
    surest = {box.label: box for box in sorted(boxes, key=lambda box: box.score) if box.is_sure}
    labelled = [
        Detection(name=label, kind=PERSON * (label == PERSON), confidence=round(box.score, 2))
        for label, box in reversed(surest.items())
    ]
    seen = list(fields.pop("detections", labelled))
    if shows_people(boxes, caption) and not any(each.kind == PERSON for each in seen):
        # Without any confidence it gives no fact, and still makes the frame private.
        seen.append(Detection(name=PERSON, kind=PERSON, confidence=0))
    given = {"id": id, "image": str(image_path), "caption": caption, "detections": seen}
    return validate(Record, {"kind": "keyframe", **given, **fields}, id)
