"""Reading a bag back into the core's values."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from agentos_core.bag import messages, storage
from agentos_core.bag.site import scene_from
from agentos_core.bag.topics import MAP, SITE, TOPICS, Topic, Value
from agentos_core.errors import InputError
from agentos_core.scene import Scene

Entry = tuple[Topic[Any], Any]


@dataclass(frozen=True)
class Trace:
    """`scene` is as its file had the robot believe it. `entries` are in the order of events."""

    scene: Scene
    entries: Sequence[Entry]

    def of(self, topic: Topic[Value]) -> list[Value]:
        return [value for each, value in self.entries if each is topic]


def read_bag(path: Path, topics: Collection[Topic[Any]] = ()) -> Trace:
    """A bag's folder or its MCAP file, finished or not. By default, every topic."""
    file = path / storage.STORAGE if path.is_dir() else path
    if not file.is_file():
        raise InputError(f"{path}: not a bag; give a folder that `--bag` recorded")
    chosen: list[Topic[Any]] = [SITE, MAP, *(topics or TOPICS.values())]
    wanted = {topic.name: topic for topic in chosen}
    entries: list[Entry] = []
    try:
        for schema, channel, message in storage.stored(file):
            if topic := wanted.get(channel.topic):
                decode = messages.decoder(topic.message, schema.data.decode(), topic.hint)
                entries.append((topic, decode(message.data)))
        settings, maps = ([v for t, v in entries if t is each] for each in (SITE, MAP))
        if not settings:
            raise InputError(f"{file}: it ends before its scene")
        return Trace(scene_from(settings[0], maps), entries)
    except InputError:
        raise
    except Exception as error:  # MCAP, zstd, CDR and the schemas have no narrower common class
        cause = next(iter(str(error).splitlines()), type(error).__name__)
        raise InputError(f"{file}: damaged after {len(entries)} messages: {cause}") from None
