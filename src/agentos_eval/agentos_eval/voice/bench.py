"""From the end of speech to the goal, through the listener that the microphone feeds."""

import random
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import cycle, islice, product
from time import perf_counter

import numpy as np

from agentos_core.paths import find_scene
from agentos_core.scene import Scene
from agentos_core.scene_file import load_scene
from agentos_eval.decide import default_scene
from agentos_eval.errands import errands
from agentos_eval.report import Findings, Table, share, with_interval
from agentos_eval.voice.noises import NOISES
from agentos_eval.voice.studio import CHATTER, Studio, Take
from agentos_perception.speech import Ears, Heard, Listener
from agentos_perception.speech.sound import RATE
from agentos_perception.speech.voice import VOICES
from agentos_planner.language import Interpreter

TARGET_S = 1.5
_BLOCK = 640
_SNRS_DB = (20, 15, 10)
_BACKGROUNDS = ("fan", "hiss", "hum", "music", "clatter", "babble")
_CALLS = ("Robot, {}", "Hey robot, {}")
_STOPS = (
    "Stop!", "Robot, stop.", "Stop, stop, stop!", "Please stop moving.", "Halt!",
    "No, no, stop right there!", "Wait!", "Stop it now.", "Watch out, stop!", "Emergency stop!",
)  # fmt: skip
_NOISE_S = 15


@dataclass(frozen=True)
class Sizes:
    orders: int
    stops: int
    noises: int
    chats: int


@dataclass(frozen=True)
class Trial:
    sentence: str
    conditions: tuple[str, str, int]
    heard: str
    right: bool
    wrong_act: bool = False
    seconds: float = np.inf


def bench_voice(*, seed: int, quick: bool, progress: Callable[[str], None]) -> Findings:
    sizes = Sizes(4, 2, 2, 1) if quick else Sizes(50, 20, 14, len(CHATTER))
    chance, voices = random.Random(seed), list(VOICES)[: 2 if quick else None]
    paths = dict.fromkeys([default_scene(), find_scene("flat"), find_scene("works")])
    scenes, rig = [load_scene(path) for path in paths], _Rig(Studio(voices, seed))
    every = list(product(voices, _BACKGROUNDS, _SNRS_DB))
    conditions = cycle(chance.sample(every, len(every)))
    lists = [[(s, e) for e in errands(s, sizes.orders, seed)] for s in scenes]
    # Scenes take turns in sixes, so that each gets every kind of errand.
    chosen = [lists[index // 6 % len(lists)][index] for index in range(sizes.orders)]
    orders = []
    for number, (scene, (sentence, goal)) in enumerate(chosen, 1):
        called = chance.choice(_CALLS).format(sentence[0].lower() + sentence[1:])
        orders.append(trial := rig.order(called, str(goal), scene, next(conditions)))
        verdict = f"{trial.seconds:.2f} s" if trial.right else "MISSED"
        progress(f"{number}/{sizes.orders} {verdict}: {trial.heard}")
    progress("stops, noise and bystanders")
    stops = [rig.stop(s, scenes[0], next(conditions)) for s in islice(cycle(_STOPS), sizes.stops)]
    interruptions = [
        rig.stop(each, scenes[0], next(conditions), over_reply=True)
        for each in _STOPS[: sizes.stops // 2]
    ]
    kinds = islice(cycle(["silence", *reversed(NOISES)]), sizes.noises)
    noise = [
        h for k in kinds for h, _ in rig.hear(rig.studio.without_speech(k, _NOISE_S), scenes[0])
    ]
    chats = (rig.studio.take(each, *next(conditions)) for each in CHATTER[: sizes.chats])
    chat = [heard for take in chats for heard, _ in rig.hear(take, scenes[0])]
    metrics = {
        "utterances": len(orders),
        "right_goal": share([each.right for each in orders]),
        "right_goal_in_time": share([each.right and each.seconds <= TARGET_S for each in orders]),
        "wrong_act": share([each.wrong_act for each in orders]),
        **_delays("latency_s", orders),
        "stops": len(stops),
        "stops_heard": share([each.right for each in stops]),
        **_delays("stop_s", stops),
        "stops_over_reply_heard": share([each.right for each in interruptions]),
        **_delays("stop_over_reply_s", interruptions),
        "noise_s": sizes.noises * _NOISE_S,
        # Any words at all count here, as they would start a task if no wake word were needed.
        "noise_false_starts": sum(not heard.stop for heard in noise),
        "noise_false_stops": sum(heard.stop for heard in noise),
        "bystander_sentences": sizes.chats,
        "bystander_false_starts": sum(heard.addressed and not heard.stop for heard in chat),
        "bystander_false_stops": sum(heard.stop for heard in chat),
    }
    return Findings(metrics, _tables(orders, [*stops, *interruptions]))


class _Rig:
    def __init__(self, studio: Studio) -> None:
        self.studio, self._ears, self._interpreter = studio, Ears(), Interpreter()

    def hear(self, take: Take, scene: Scene) -> list[tuple[Heard, float]]:
        """Each with its seconds after the end of speech.

        The clock skips the waits for sound, and runs during all work. Sound that came in
        meanwhile is fed at once, as the microphone's is.
        """
        listener, found = Listener(self._ears, scene.names), []
        clock, fed = 0.0, 0
        while fed < len(take.samples):
            arrived = max(fed + _BLOCK, int(clock * RATE) // _BLOCK * _BLOCK)
            offset = max(clock, arrived / RATE) - perf_counter()
            for heard in listener.feed(take.samples[fed:arrived], take.echo):
                found.append((heard, offset + perf_counter() - take.speech_ends))
            clock, fed = offset + perf_counter(), arrived
        return found

    def order(self, text: str, goal: str, scene: Scene, conditions: tuple[str, str, int]) -> Trial:
        """Right only if the robot would act on that goal, with no question and nothing else."""
        found = self.hear(self.studio.take(text, *conditions), scene)
        taken = [(heard, seconds) for heard, seconds in found if heard.addressed]
        if not taken or any(heard.stop for heard, _ in taken):
            return Trial(text, conditions, " | ".join(heard.text for heard, _ in found), False)
        began = perf_counter()
        readings = [self._interpreter.understand(h.text, scene.situation) for h, _ in taken]
        seconds = taken[-1][1] + perf_counter() - began
        goals = [str(reading.goal) for reading in readings if reading.decision == "act"]
        heard = " | ".join(heard.text for heard, _ in taken)
        return Trial(text, conditions, heard, goals == [goal], bool({*goals} - {goal}), seconds)

    def stop(
        self, text: str, scene: Scene, conditions: tuple[str, str, int], over_reply: bool = False
    ) -> Trial:
        take = self.studio.take(text, *conditions)
        found = self.hear(self.studio.over_reply(take) if over_reply else take, scene)
        begins = take.speech_starts - take.speech_ends
        seconds = min((s for heard, s in found if heard.stop and s > begins), default=np.inf)
        text += " (over a reply)" * over_reply
        heard = " | ".join(heard.text for heard, _ in found)
        return Trial(text, conditions, heard, seconds < np.inf, seconds=seconds)


def _delays(name: str, trials: Sequence[Trial]) -> dict[str, float]:
    seconds = [each.seconds for each in trials if each.seconds < np.inf]
    return {f"{name}_p{p}": float(np.percentile(seconds, p)) for p in (50, 95) if seconds}


def _tables(orders: Sequence[Trial], stops: Sequence[Trial]) -> list[Table]:
    rows = []
    for index, label in enumerate(("voice {}", "{}", "SNR {} dB")):
        for value in sorted({each.conditions[index] for each in orders}):
            right = [each.right for each in orders if each.conditions[index] == value]
            rows.append([label.format(value), str(len(right)), with_interval(right)])
    missed = [
        [each.sentence, "{}, {}, {} dB".format(*each.conditions), each.heard]
        for each in (*orders, *stops)
        if not each.right
    ]
    return [
        Table("The right goal", ["condition", "orders", "share [95% interval]"], rows),
        Table("Missed", ["said", "conditions", "heard"], missed),
    ]
