"""Hearing and speaking. Constructing `Ears` or `Voice` needs the voice extra."""

from agentos_perception.speech.ears import Ears, Heard
from agentos_perception.speech.listener import Listener
from agentos_perception.speech.replies import spoken_reply
from agentos_perception.speech.voice import Voice

__all__ = ["Ears", "Heard", "Listener", "Voice", "spoken_reply"]
