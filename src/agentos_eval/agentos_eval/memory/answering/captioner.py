"""The captioner: from footage to keyframe records. It never sees a question."""

from collections.abc import Iterator
from datetime import timedelta
from pathlib import Path

from agentos_core.recall import Record
from agentos_eval.memory.answering.client import Client, NoReplyError
from agentos_eval.memory.answering.frames import frames
from agentos_eval.memory.sets.episodes import Footage
from agentos_perception.vision.cloud_captions import captions_question

_FRAMES_A_REQUEST = 8


def keyframes(footage: Footage, client: Client, folder: Path) -> Iterator[Record]:
    """Their images are written to `folder`. Frames whose request failed are left out."""
    found, video = frames(footage), footage.path.stem
    for first in range(0, len(found), _FRAMES_A_REQUEST):
        offsets, images = zip(*found[first : first + _FRAMES_A_REQUEST], strict=True)
        try:
            captions = client.ask(captions_question(images))
        except NoReplyError:
            continue
        for number, caption in enumerate(captions):
            name = f"{video}_{first + number}"
            (folder / f"{name}.jpg").write_bytes(images[number])
            time = (footage.start + timedelta(seconds=offsets[number])).isoformat()
            yield Record(
                id=name,
                time=time,
                image=f"{name}.jpg",
                caption=caption,
                video=video,
                kind="keyframe",
            )
