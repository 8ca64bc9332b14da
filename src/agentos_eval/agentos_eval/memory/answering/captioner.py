"""The captioner: from footage to keyframe records. It never sees a question."""

from collections.abc import Iterator, Sequence
from datetime import timedelta
from pathlib import Path

from agentos_core.recall import MAX_TEXT_CHARS, Record
from agentos_eval.memory.answering.client import Client, NoReplyError
from agentos_eval.memory.answering.frames import frames
from agentos_eval.memory.sets.episodes import Footage
from agentos_planner.cloud.endpoint import NonsenseError, Question, Reply

_FRAMES_A_REQUEST = 8

_INSTRUCTIONS = """\
The pictures are frames of one video, in order. Write one caption for each, of at most 80 words, \
for someone who must later answer questions without the video. Say what kind of place it is; which \
things are in view, with their colours, numbers, states and positions; what people and animals \
are doing; and what has changed since the frame before. Each caption must make sense by itself. \
Describe only what can be seen. Reply in JSON."""


class Captions(Reply):
    captions: list[str]


def keyframes(footage: Footage, client: Client, folder: Path) -> Iterator[Record]:
    """Their images are written to `folder`. Frames whose request failed are left out."""
    found, video = frames(footage), footage.path.stem
    for first in range(0, len(found), _FRAMES_A_REQUEST):
        offsets, images = zip(*found[first : first + _FRAMES_A_REQUEST], strict=True)
        try:
            captions = client.ask(_question(images))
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
                caption=caption[:MAX_TEXT_CHARS],
                video=video,
                kind="keyframe",
            )


def _question(images: Sequence[bytes]) -> Question[Captions, list[str]]:
    def interpret(reply: Captions) -> list[str]:
        if len(reply.captions) != len(images):
            raise NonsenseError(f"{len(reply.captions)} captions for {len(images)} frames")
        return reply.captions

    context = f"Frames: {len(images)}"
    return Question("captioner", _INSTRUCTIONS, context, Captions, interpret, images=images)
