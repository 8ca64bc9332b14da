"""Looking at frames, and putting them into a memory with what they show."""

import hashlib
from collections import Counter
from collections.abc import Callable, Iterable
from functools import cached_property
from pathlib import Path

from agentos_core.recall import Record
from agentos_memory.graph import images
from agentos_memory.graph.content import kind_of
from agentos_memory.graph.stems import terms
from agentos_memory.lifelong import LifelongMemory
from agentos_perception.vision.album import Frame
from agentos_perception.vision.boxes import PERSON, Box, Pixels
from agentos_perception.vision.captioning import Captioner, captioner
from agentos_perception.vision.detector import Detector
from agentos_perception.vision.records import frame_record


def undescribed(record: Record, folder: Path) -> Path | None:
    """The record's picture, if that is a file and the record does not say what it shows."""
    is_bare = record.image and not (record.caption or record.detections)
    return images.locate(record.image, folder) if is_bare else None


class Describer:
    """It loads the models when it first has a use for them."""

    def __init__(self, make_captioner: Callable[[], Captioner] = captioner) -> None:
        self._make_captioner = make_captioner

    def look(self, rgb: Pixels) -> tuple[list[Box], str]:
        """The detector can be sure of an oven among coins, so the captioner is asked about each
        thing that it left unsaid. A person is never struck out."""
        boxes = self.detector.detect(rgb)
        caption = self.captioner.caption(rgb, boxes)
        labels = {box.label for box in boxes} - {PERSON}
        unsaid = (label for label in labels if not terms(label).keys() <= terms(caption).keys())
        denied = {label for label in unsaid if self.captioner.denies(rgb, label)}
        return [box for box in boxes if box.label not in denied], caption

    def remember(
        self,
        frames: Iterable[Frame],
        memory: LifelongMemory,
        place: str = "",
        progress: Callable[[Record], None] = lambda _: None,
    ) -> Counter[str]:
        """Each is on disk before the next is begun. One that is there already is not looked at."""
        counts, known = Counter[str](), images.kept(memory.graph)
        for frame in frames:
            if (mark := (frame.id, place, hash(frame.jpeg))) in known:
                counts.update(records=1, merged=1)
                continue
            known.add(mark)
            # Two cameras may give one name. The memory keeps only what follows the slash.
            image = f"{hashlib.sha256(frame.jpeg).hexdigest()}/{frame.id}"
            kind = "keyframe" if frame.video else "image"
            fields = {"time": frame.time, "place": place, "video": frame.video, "kind": kind}
            boxes, caption = self.look(frame.rgb)
            record = frame_record(frame.id, image, boxes, caption, **fields)
            counts += memory.write([record], frame.id, {image: frame.jpeg})
            progress(record)
        memory.encode()
        return counts

    def completed(self, record: Record, folder: Path) -> Record:
        """With what its picture shows, if it has one and does not say."""
        if not (file := undescribed(record, folder)):
            return record
        seen = self.look(Frame(record.id, images.as_jpeg(file), record.time).rgb)
        fields = record.model_dump(exclude={"id", "image", "caption", "detections"})
        fields["kind"] = kind_of(record)
        return frame_record(record.id, record.image, *seen, **fields)

    @cached_property
    def detector(self) -> Detector:
        return Detector()

    @cached_property
    def captioner(self) -> Captioner:
        return self._make_captioner()
