"""From sound to what was said, or to nothing."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache, partial
from itertools import product

from agentos_core.errors import InputError
from agentos_core.extras import require_extra
from agentos_core.language import Name
from agentos_perception.speech.endpointing import sounds_in
from agentos_perception.speech.hints import Hinted, Hints, is_echo
from agentos_perception.speech.phrases import WAKE_WORD, after_wake_word, calls_stop, words_of
from agentos_perception.speech.sound import Samples, decode
from agentos_perception.speech.whisper import Encoded, Transcript, Whisper

_LEAST_LIKELIHOOD, _MOST_DOUBT = -1.0, 0.3
_LEAST_FOR_A_CALL = -4.0
_SCENES_REMEMBERED = 2
_LONGEST_WAKE_WORD = 30
_DESCRIPTION = re.compile(r"\[.*?(?:\]|$)|\(.*?(?:\)|$)|\*.*?\*|\u266a.*|>>")
"""Whisper writes other sounds as subtitles do: [Music], (beeping)."""
_STOCK_PHRASES = re.compile(
    r"you|bye|the|so|(?:beep ?)+|.*\b(?:for watching|subscribe|subtitles by)\b.*"
)


@dataclass(frozen=True)
class Heard:
    """`text` is empty for silence or noise, and comes without the wake word.

    With `stop`, stop the robot and do nothing else with the text.
    """

    text: str = ""
    stop: bool = False
    addressed: bool = True
    """False for what an open microphone picked up without the wake word."""


class Ears:
    """Thread-safe. It keeps no sound."""

    def __init__(self, wake: str = WAKE_WORD) -> None:
        require_extra("voice")
        if len(wake) > _LONGEST_WAKE_WORD or (wake and not words_of(wake)):
            raise InputError(f"a wake word has 1 to {_LONGEST_WAKE_WORD} letters")
        self.wake, self._whisper = wake, Whisper()
        self._hints = lru_cache(_SCENES_REMEMBERED)(
            partial(Hints, wake=wake, tokens=self._whisper.tokens)
        )

    def hear(self, audio: bytes | Samples, names: Sequence[Name] = ()) -> Heard:
        """A whole recording, in any format that ffmpeg reads. It needs no wake word."""
        text = self.transcribe(audio, names)
        if self.calls_stop(text, names):
            return Heard(text, stop=True)
        # Nothing before the wake word may be lost here, as it could be "don't".
        order = after_wake_word(text, self.wake) if self.wake else None
        whole = order and len(words_of(text)) - len(words_of(order)) <= len(self.wake.split()) + 1
        return Heard(order if order and whole else text)

    def transcribe(self, audio: bytes | Samples, names: Sequence[Name] = ()) -> str:
        sounds = sounds_in(decode(audio) if isinstance(audio, bytes) else audio)
        return " ".join(filter(None, (self.words(each, names) for each in sounds)))

    def words(self, samples: Samples, names: Sequence[Name] = (), *, wary: bool = False) -> str:
        """Of one sound, which is no longer than Whisper's window.

        With `wary`, a wake word is left out unless Whisper would also hear it with no hints.
        They turn "Robert" into "robot".
        """
        sound = self._whisper.encode(samples)
        text = self._read(sound, names)

        def checked(call: re.Match[str]) -> str:
            before = text[: call.start()].strip()
            # Unhinted, "hey" gets a comma, or is written "a".
            leads = [before, f"{before},", "A"] if before else [""]
            ways = product(leads, (self.wake.capitalize(), self.wake.lower()))
            heard = any(self._whisper.likelihood(sound, *way) > _LEAST_FOR_A_CALL for way in ways)
            return call[0] if heard else ""

        if not (wary and self.wake):
            return text
        wake = r"\W*".join(map(re.escape, words_of(self.wake)))
        return re.sub(rf"\b{wake}\b[,.!]? ?", checked, text, flags=re.IGNORECASE)

    def calls_stop(self, text: str, names: Sequence[Name], *, finished: bool = True) -> bool:
        order = after_wake_word(text, self.wake) if self.wake else None
        spellings = self._hints(tuple(names)).spellings
        return any(calls_stop(said, spellings, finished=finished) for said in (text, order or ""))

    def _read(self, sound: Encoded, names: Sequence[Name]) -> str:
        def hear(hinted: Hinted) -> str:
            transcript = self._whisper.decode(sound, hinted.prompt, hinted.choose)
            return _believed(transcript, hinted.prompt)

        hints = self._hints(tuple(names))
        text = hear(hints.first)
        if hints.complete or not text or self.calls_stop(text, names):
            return text
        again = hear(hints.near(text))
        return again if again and hints.keeps_names(text, again) else text


def _believed(transcript: Transcript, prompt: str) -> str:
    """A doubtful "stop" is believed, and no other doubtful words are."""
    text = " ".join(_DESCRIPTION.sub(" ", transcript.text).split())
    words = " ".join(words_of(text))
    if not words or _STOCK_PHRASES.fullmatch(words):
        return ""
    if is_echo(text, prompt):
        return ""
    sure = transcript.finished and transcript.likelihood > _LEAST_LIKELIHOOD
    return text if (sure and transcript.no_speech < _MOST_DOUBT) or calls_stop(text) else ""
