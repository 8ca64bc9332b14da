"""One site's own ways: its slang, its words for times, and the faults of its detector."""

import random
import re
from collections.abc import Mapping
from dataclasses import replace

from agentos_core.recall import Detection, Recollection
from agentos_eval.memory.month import home
from agentos_eval.memory.month.life import Delivery, detection

USED = 0.4
"""How often a local word is chosen, where there is one. The detector mislabels as often."""
GHOSTS = 0.05
"""The share of frames that show a thing which is not there."""
_SLANG_THINGS, _SLANG_SURFACES = 6, 2
# Confidences: least, most and usual. Some of what is really there is no surer than a ghost.
_SURE, _GHOSTLY = (0.5, 1.0, 0.9), (0.3, 0.7, 0.4)
_FOR_THINGS = home.listed(
    "gizmo, doodad, whatsit, thingamajig, old faithful, beast, clanger, zapper, dingus, bobbin, "
    "widget, big bertha, gubbins, precious, doohickey, relic"
)
_FOR_SURFACES = home.listed("perch, altar, landing pad, dumping ground, mission control, roost")
_NICKNAMES = home.listed("Skipper, Doc, Chief, Sparky, Tex, Ace")
_WRONG_LABELS = home.listed("canister, pouch, baton, carton, cylinder")
_FOR_WEEKDAYS = home.listed("market day, bin day, laundry day, delivery day, soup day, choir day")
_FOR_YESTERDAY = home.listed("one sleep back, yestreen, last rota")
_WEEKDAYS = home.listed("Monday, Tuesday, Wednesday, Thursday, Friday, Saturday, Sunday")


class Customs:
    def __init__(self, seed: int) -> None:
        chance = random.Random(f"customs {seed}")

        def paired(usual: tuple[str, ...], own: tuple[str, ...], count: int) -> dict[str, str]:
            return dict(zip(chance.sample(usual, count), chance.sample(own, count), strict=True))

        single = tuple(thing for thing in home.THINGS if thing not in home.PLURALS)
        self.names = {
            **paired(single, _FOR_THINGS, _SLANG_THINGS),
            **paired(home.SURFACES, _FOR_SURFACES, _SLANG_SURFACES),
            **paired(home.PEOPLE, _NICKNAMES, 1),
        }
        self.labels = paired(single, _WRONG_LABELS, 1)
        self.times = paired(_WEEKDAYS, _FOR_WEEKDAYS, 2) | paired(("yesterday",), _FOR_YESTERDAY, 1)

    def delivered(self, delivery: Delivery, chance: random.Random) -> Delivery:
        """As people here say it, or as the detector here sees it. What it truly shows is kept."""
        record = delivery.record
        text = _reworded(record.text, self.names, chance) if record.speaker else record.text
        seen = [self._detected(each, chance) for each in record.detections]
        if seen and seen[0].at and chance.random() < GHOSTS:
            ghost = detection(chance.choice(home.THINGS), seen[0].at.replace("_", " "))
            if ghost.name not in {each.name for each in record.detections}:
                seen.append(ghost.model_copy(update={"confidence": _drawn(_GHOSTLY, chance)}))
        changes = {"text": text, "detections": tuple(seen)}
        return replace(delivery, record=record.model_copy(update=changes))

    def asked(self, question: str, chance: random.Random) -> str:
        return _reworded(question, self.names | self.times, chance)

    def understood(self, reply: Recollection) -> Recollection:
        """People here know their own words, so an answer in them is as good as any."""
        answer, value = reply.answer, reply.value
        for usual, own in (*self.names.items(), *self.labels.items()):
            said = re.compile(rf"\b{own.replace(' ', '[ _]')}\b", re.IGNORECASE)
            answer, value = said.sub(usual, answer), said.sub(usual, value)
        return replace(reply, answer=answer, value=value)

    def _detected(self, seen: Detection, chance: random.Random) -> Detection:
        wrong = self.labels.get(seen.name.replace("_", " "))
        name = wrong if wrong and chance.random() < USED else seen.name
        return seen.model_copy(update={"name": name, "confidence": _drawn(_SURE, chance)})


def _reworded(text: str, words: Mapping[str, str], chance: random.Random) -> str:
    for usual, own in words.items():
        if chance.random() < USED:
            text = re.sub(rf"\b{usual}\b", own, text, flags=re.IGNORECASE)
    return text


def _drawn(triangle: tuple[float, float, float], chance: random.Random) -> float:
    return round(chance.triangular(*triangle), 2)
