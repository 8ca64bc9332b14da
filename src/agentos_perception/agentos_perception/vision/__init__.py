"""What is in a picture: its things, their looks, a caption, and whether it has people."""

from agentos_perception.vision.appearance import SAME_LOOK, Appearance
from agentos_perception.vision.boxes import Box, Pixels
from agentos_perception.vision.captioning import Captioner, captioner, kept_on_board
from agentos_perception.vision.detector import Detector
from agentos_perception.vision.keyframes import Keyframes
from agentos_perception.vision.records import frame_record, shows_people

__all__ = [
    "SAME_LOOK",
    "Appearance",
    "Box",
    "Captioner",
    "Detector",
    "Keyframes",
    "Pixels",
    "captioner",
    "frame_record",
    "kept_on_board",
    "shows_people",
]
