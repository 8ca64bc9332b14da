"""A bag's files: one MCAP, which is plain while it grows and packed at the end, and its summary."""

import io
import shutil
import struct
from collections import Counter
from collections.abc import Iterator
from functools import cache
from pathlib import Path
from typing import Any

import yaml
from mcap.data_stream import RecordBuilder
from mcap.exceptions import EndOfFile, InvalidMagic
from mcap.records import Channel, Message, Metadata, Schema
from mcap.stream_reader import StreamReader
from mcap.writer import Writer

from agentos_core.bag import messages
from agentos_core.bag.topics import BAG_VERSION, TOPICS
from agentos_core.errors import InputError

STORAGE, SUMMARY = "trace_0.mcap", "metadata.yaml"
MAX_RECORD_BYTES = 200_000_000
_VERSION_KEY = "agentos_bag_version"
_ROSBAG2_VERSION = 8  # Iron's, which every later release reads
_CHANNELS = {name: number for number, name in enumerate(TOPICS, 1)}


@cache
def preamble() -> bytes:
    """All that comes before the messages."""
    output = io.BytesIO()
    writer = Writer(output, use_chunking=False)
    writer.start("ros2")
    for topic in TOPICS.values():
        text = messages.definition(topic.message).encode()
        schema = writer.register_schema(topic.message, "ros2msg", text)
        notes = {"offered_qos_profiles": "", "topic_type_hash": messages.type_hash(topic.message)}
        writer.register_channel(topic.name, "cdr", schema, notes)
    writer.add_metadata("agentos", {_VERSION_KEY: str(BAG_VERSION)})
    return output.getvalue()


def framed(topic: str, data: bytes, stamp: int) -> bytes:
    record = RecordBuilder()
    Message(_CHANNELS[topic], stamp, data, stamp, 0).write(record)
    return bytes(record.end())  # type: ignore[no-untyped-call]


def stored(file: Path) -> Iterator[tuple[Schema, Channel, Message]]:
    """In the order of writing. A file that was cut short ends at its last whole message."""
    schemas, channels, version = {}, {}, ""
    for record in _records(file):
        if isinstance(record, Schema):
            schemas[record.id] = record
        elif isinstance(record, Channel):
            channels[record.id] = record
        elif isinstance(record, Metadata):
            version = record.metadata.get(_VERSION_KEY, version)
        elif isinstance(record, Message):
            if not version:
                raise InputError(f"{file}: not a bag that AgentOS recorded")
            if version != str(BAG_VERSION):
                raise InputError(f"{file}: this release reads version {BAG_VERSION}, not {version}")
            channel = channels[record.channel_id]
            yield schemas[channel.schema_id], channel, record


def pack(folder: Path) -> None:
    """Compress and index the messages, and write the summary that rosbag2 looks for."""
    file, partial = folder / STORAGE, folder / f"{STORAGE}.partial"
    counts: Counter[str] = Counter()
    used: dict[str, tuple[int, Schema, Channel]] = {}
    first = last = -1
    with partial.open("wb") as output:
        writer = Writer(output)
        writer.start("ros2")
        writer.add_metadata("agentos", {_VERSION_KEY: str(BAG_VERSION)})
        for schema, channel, message in stored(file):
            if channel.topic not in used:
                kind = writer.register_schema(schema.name, schema.encoding, schema.data)
                number = writer.register_channel(channel.topic, "cdr", kind, channel.metadata)
                used[channel.topic] = number, schema, channel
            # A writer that cannot see the robot's clock leaves the stamp at 0.
            last = max(last, message.log_time)
            first = last if first < 0 else first
            writer.add_message(used[channel.topic][0], last, message.data, last)
            counts[channel.topic] += 1
        topics = [_topic(schema, channel, counts) for _, schema, channel in used.values()]
        summary = _summary(topics, max(first, 0), last - first)
        writer.add_metadata("rosbag2", {"serialized_metadata": yaml.safe_dump(summary)})
        writer.finish()  # type: ignore[no-untyped-call]
    shutil.copymode(file, partial)
    partial.replace(file)
    (folder / SUMMARY).write_text(yaml.safe_dump({"rosbag2_bagfile_information": summary}))


class _Whole(io.BufferedReader):
    """The library would take a short read for a short message."""

    def read(self, size: int | None = -1, /) -> bytes:
        data = super().read(size)
        return data if len(data) == size else b""


def _records(file: Path) -> Iterator[object]:
    try:
        with _Whole(io.FileIO(file)) as source:
            reader = StreamReader(source, validate_crcs=True, record_size_limit=MAX_RECORD_BYTES)
            yield from reader.records
    except (EndOfFile, struct.error):
        return
    except OSError as error:
        raise InputError(f"{file}: {error.strerror}") from None
    except InvalidMagic:
        raise InputError(f"{file}: not an MCAP file") from None


def _topic(schema: Schema, channel: Channel, counts: Counter[str]) -> dict[str, Any]:
    described = {
        "name": channel.topic,
        "type": schema.name,
        "serialization_format": "cdr",
        "offered_qos_profiles": "",
        "type_description_hash": channel.metadata["topic_type_hash"],
    }
    return {"topic_metadata": described, "message_count": counts[channel.topic]}


def _summary(topics: list[dict[str, Any]], start: int, duration: int) -> dict[str, Any]:
    def extent() -> dict[str, Any]:
        return {
            "starting_time": {"nanoseconds_since_epoch": start},
            "duration": {"nanoseconds": duration},
            "message_count": sum(topic["message_count"] for topic in topics),
        }

    return extent() | {
        "version": _ROSBAG2_VERSION,
        "storage_identifier": "mcap",
        "topics_with_message_count": topics,
        "compression_format": "",
        "compression_mode": "",
        "relative_file_paths": [STORAGE],
        "files": [{"path": STORAGE} | extent()],
        "custom_data": {_VERSION_KEY: str(BAG_VERSION)},
        "ros_distro": "jazzy",
    }
