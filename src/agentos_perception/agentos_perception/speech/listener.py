"""An open microphone: which of the sounds in a stream are meant for the robot."""

from collections.abc import Iterator, Sequence
from functools import reduce

from agentos_core.language import Name
from agentos_perception.speech.ears import Ears, Heard
from agentos_perception.speech.echo import Echo, without_voice
from agentos_perception.speech.endpointing import Clip, Endpointer
from agentos_perception.speech.phrases import after_wake_word, breaks_off, without_echo
from agentos_perception.speech.sound import RATE, Samples

ATTENTION_S = 5
"""After the wake word alone, the order may start this much later."""


class Listener:
    """One thread feeds it. Any thread may set `names`."""

    def __init__(self, ears: Ears, names: Sequence[Name] = ()) -> None:
        self._ears, self.names = ears, names
        self._endpointer = Endpointer()
        self._latest: tuple[Samples | None, str] = (None, "")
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
                continue
            text = self._words(clip)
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

    def _words(self, clip: Clip) -> str:
        if clip.samples is not self._latest[0]:
            samples = reduce(without_voice, clip.echoes, clip.samples)
            self._latest = clip.samples, self._ears.words(samples, self.names, wary=True)
        text = self._latest[1]
        if clip.moment == "end":
            self._latest = (None, "")
        return text

    def _unfinished(self, text: str) -> bool:
        wake = self._ears.wake
        return breaks_off(text) or bool(wake and after_wake_word(text, wake) == "")

    def _sentence(self, text: str, clip: Clip) -> Heard | None:
        if not self._ears.wake:
            return Heard(text)
        order = after_wake_word(text, self._ears.wake)
        attending = self._clock - len(clip.samples) / RATE < self._attends_until
        self._attends_until = self._clock + ATTENTION_S if order == "" else -1.0
        if order is None:
            return Heard(text, addressed=attending)
        return Heard(order) if order else None
