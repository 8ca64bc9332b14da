"""The camera's models on real photographs, through to the memory's answers; and their speed."""

import time
from collections.abc import Callable, Sequence
from functools import partial

import numpy as np
from PIL import Image

from agentos_eval.camera.depth import position_errors
from agentos_eval.camera.identities import likenesses
from agentos_eval.camera.photographs import NEVER_SEEN, PHOTOGRAPHS, Photograph, another_view
from agentos_eval.report import Findings, Table, share
from agentos_memory.lifelong import LifelongMemory
from agentos_perception.vision import SAME_LOOK, Appearance, Box, Detector, Pixels, shows_people
from agentos_perception.vision.album import Album
from agentos_perception.vision.describing import Describer

_QUICK_PHOTOGRAPHS = 4
_SAME_PLACE = 0.5
_CAMERA_SIZE = (640, 480)


def bench_camera(*, seed: int, quick: bool, progress: Callable[[str], None]) -> Findings:
    photographs = PHOTOGRAPHS[: _QUICK_PHOTOGRAPHS if quick else None]
    describer, appearance = Describer(), Appearance()
    progress("putting the photographs into a memory, and asking after their things")
    recalled = _recall(describer, photographs)
    progress("detecting things in other views")
    detected = _detection(describer.detector, photographs, seed, 1 if quick else 10)
    progress("looking for people in other views")
    private = _privacy(describer, photographs, seed, 0 if quick else 3)
    progress("matching looks")
    alike = likenesses(appearance, seed, 2 if quick else 30)
    progress("placing things from simulated depth")
    errors = np.array(position_errors(seed, quick))
    placed = errors[~np.isnan(errors)]
    metrics = {
        **recalled.metrics,
        **detected,
        **private,
        "identity_kept": share(list((alike.own >= SAME_LOOK) & (alike.own > alike.rival))),
        "identity_confused": share(list(alike.rival >= SAME_LOOK)),
        "recoloured_twin_confused": share(list(alike.recoloured >= SAME_LOOK)),
        "position_error_median_m": float(np.median(placed)),
        "position_error_worst_m": placed.max(),
        "position_within_0.2_m": share(list(placed <= 0.2)),
        "position_declined": share(list(np.isnan(errors))),
        **_speeds(describer, appearance, 1 if quick else 5),
    }
    return Findings({name: float(value) for name, value in metrics.items()}, recalled.tables)


def _recall(describer: Describer, photographs: Sequence[Photograph]) -> Findings:
    records, rows = {}, []
    captioned, main, others = list[bool](), list[bool](), list[bool]()
    with LifelongMemory() as memory:
        frames = Album([each.path for each in photographs]).frames()
        describer.remember(
            frames, memory, progress=lambda record: records.update({record.id: record})
        )

        def cited(name: str) -> str:
            found = memory.ask(f"where did you see the {name}?")
            return found.evidence[0].image if found.answer else ""

        for each in photographs:
            record, right = records[each.file], [cited(name) == each.file for name in each.subjects]
            names = (each.subjects[0], *each.synonyms)
            captioned.append(any(name in record.caption.lower() for name in names))
            main.append(right[0])
            others += right[1:]
            labels = ", ".join(seen.name for seen in record.detections if seen.confidence)
            missed = ", ".join(n for n, ok in zip(each.subjects, right, strict=True) if not ok)
            rows.append((each.file, labels, record.caption, missed))
        unknown = [not cited(name) for name in NEVER_SEEN]
    metrics = {
        "caption_names_subject": share(captioned),
        "right_frame_for_subject": share(main),
        "right_frame_for_detail": share(others),
        "unknown_when_never_seen": share(unknown),
    }
    return Findings(
        metrics, [Table("Photographs", ("file", "detected", "caption", "not recalled"), rows)]
    )


def _detection(
    detector: Detector, photographs: Sequence[Photograph], seed: int, views: int
) -> dict[str, float]:
    """A thing is found by a box of its label that overlaps its own by half."""
    random, found, true = np.random.default_rng(seed), list[bool](), list[bool]()
    for photograph in list(photographs) * views:
        rgb, things = another_view(photograph, random)
        boxes = [box for box in detector.detect(rgb) if box.is_sure]
        found += [_is_among(thing, boxes) for thing in things if thing.label in detector.labels]
        true += [_is_among(box, things) or box.label in photograph.background for box in boxes]
    return {"detection_recall": share(found), "detection_precision": share(true)}


def _is_among(box: Box, others: Sequence[Box]) -> bool:
    return any(each.label == box.label and each.overlap(box) >= _SAME_PLACE for each in others)


def _privacy(
    describer: Describer, photographs: Sequence[Photograph], seed: int, views: int
) -> dict[str, float]:
    """Of each photograph with people, also a view that has only a part of them."""
    random, private = np.random.default_rng(seed), {True: list[bool](), False: list[bool]()}
    for photograph in photographs:
        pictures = [
            another_view(photograph, random)[0] for _ in range(1 + views * photograph.has_people)
        ]
        if photograph.has_people:
            pictures += [_part_of_person(photograph, random) for _ in range(1 + 2 * views)]
        private[photograph.has_people] += [shows_people(*describer.look(rgb)) for rgb in pictures]
    return {
        "people_kept_private": share(private[True]),
        "needlessly_private": share(private[False]),
    }


def _part_of_person(photograph: Photograph, random: np.random.Generator) -> Pixels:
    """A square of half the picture's side, whose middle is near the middle of the person."""
    rgb, person = photograph.rgb, next(t for t in photograph.things if t.label == "person")
    half, (down, across) = min(rgb.shape[:2]) // 4, random.uniform(0.25, 0.75, 2)
    row = round(person.top + down * (person.bottom - person.top))
    column = round(person.left + across * (person.right - person.left))
    return rgb[max(row - half, 0) : row + half, max(column - half, 0) : column + half]


def _speeds(describer: Describer, appearance: Appearance, rounds: int) -> dict[str, float]:
    """By CPU time, on one thread, with frames of a camera's size."""
    frames = [_as_from_camera(each.rgb) for each in PHOTOGRAPHS[:rounds]]
    one_thing = [Box("", 1, 100, 100, 300, 300)]
    models: dict[str, Callable[[Pixels], object]] = {
        "detector_fps": describer.detector.detect,
        "appearance_crops_per_s": partial(appearance.embed, boxes=one_thing),
        "captioner_fps": describer.captioner.caption,
    }
    speeds = {}
    for name, run in models.items():
        began = time.process_time()
        for frame in frames:
            run(frame)
        speeds[name] = len(frames) / (time.process_time() - began)
    return speeds


def _as_from_camera(rgb: Pixels) -> Pixels:
    return np.asarray(Image.fromarray(rgb).resize(_CAMERA_SIZE))
