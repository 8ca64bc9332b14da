"""An open microphone: which of the sounds in a stream are meant for the robot."""

import math
from collections.abc import Iterator, Sequence
from functools import reduce

from agentos_core.language import Name
from agentos_perception.speech.ears import Ears, Heard
from agentos_perception.speech.echo import Echo, without_voice
from agentos_perception.speech.endpointing import Clip, Endpointer
from agentos_perception.speech.phrases import (
    after_wake_word,
    breaks_off,
    is_sequel,
    without_echo,
    words_of,
)
from agentos_perception.speech.sound import RATE, Samples

ATTENTION_S = 5
"""After the wake word alone, the order may start this much later."""
_SEQUEL_S = 1.5


class Listener:
    """One thread feeds it. Any thread may set `names`."""

    def __init__(self, ears: Ears, names: Sequence[Name] = ()) -> None:
        self._ears, self.names = ears, names
        self._endpointer = Endpointer(self._adds_words)
        self._latest: tuple[Samples | None, str] = (None, "")
        self._at_last_pause: list[str] = []
        self._ordered_at = -math.inf
        self._clock, self._attends_until = 0.0, -1.0

    @property
    def hearing(self) -> bool:
        """Whether someone may be speaking now."""
        return self._endpointer.active

    def feed(self, samples: Samples, echo: Echo | None = None) -> Iterator[Heard]:
        """`echo` is what the robot was saying during these samples. Then only a stop is heard.

        A stop is looked for at each pause and every second, without waiting for the end.
        """
        self._clock += len(samples) / RATE
        clips = self._endpointer.feed(samples, echo)
        for clip in clips:
            # A computer that has fallen behind catches up: a later clip covers this one.
            if clip.moment != "end" and clip is not clips[-1]:
                self._at_last_pause = [] if clip.moment == "pause" else self._at_last_pause
                continue
            text = self._words(clip.samples, clip.echoes)
            if clip.moment != "ongoing":
                self._compare_pauses(text, clip)
            own = " ".join(each.text for each in clip.echoes)
            said = without_echo(text, own) if own else text
            finished = clip.moment == "end" and not own
            if self._ears.calls_stop(said, self.names, finished=finished):
                self._attends_until = -1.0
                if clip.moment != "end":
                    self._endpointer.discard()
                yield Heard(text, stop=True)
            elif finished and clip.whole and text and (heard := self._sentence(text, clip)):
                yield heard
            elif clip.moment == "pause" and self._unfinished(text):
                self._endpointer.wait_longer()

    def _words(self, samples: Samples, echoes: Sequence[Echo] = ()) -> str:
        if samples is not self._latest[0]:
            clean = reduce(without_voice, echoes, samples)
            self._latest = samples, self._ears.words(clean, self.names, wary=True)
        return self._latest[1]

    def _adds_words(self, shorter: Samples, longer: Samples) -> bool:
        return len(words_of(self._words(shorter))) < len(words_of(self._words(longer)))

    def _compare_pauses(self, text: str, clip: Clip) -> None:
        words = words_of(text)
        if clip.moment == "end":
            self._latest, words = (None, ""), []
        elif words and words == self._at_last_pause:
            self._endpointer.ignore_latest()
        self._at_last_pause = words

    def _unfinished(self, text: str) -> bool:
        wake = self._ears.wake
        return breaks_off(text) or bool(wake and after_wake_word(text, wake) == "")

    def _sentence(self, text: str, clip: Clip) -> Heard | None:
        if not self._ears.wake:
            return Heard(text)
        order = after_wake_word(text, self._ears.wake)
        began = self._clock - len(clip.samples) / RATE
        goes_on = began < self._ordered_at + _SEQUEL_S and is_sequel(text)
        attending = began < self._attends_until or goes_on
        self._ordered_at = self._clock if order or attending else self._ordered_at
        self._attends_until = self._clock + ATTENTION_S if order == "" else -1.0
        if order is None:
            return Heard(text, addressed=attending)
        return Heard(order) if order else None
