"""The words that say how a sentence joins the order before it."""

import re

from agentos_core.language import Joining
from agentos_planner.language import sketch
from agentos_planner.language.sketch import Sketch
from agentos_planner.language.words import CUES

_LEAD_IN = re.compile(r"^((ok|okay|oh|um|uh|so|right|hey|robot|please|thanks) )+")
_NO_CUE = re.compile(r"\binstead of\b|\btoo +(?!please|thanks|if|when|while)(?=\w)", re.IGNORECASE)


def cues(text: str, found: Sketch) -> set[str]:
    """Only words outside the phrases count: "the first floor" asks for nothing first."""
    words = _LEAD_IN.sub("", sketch.uncopied(_NO_CUE.sub(" ", text), found))
    heard = {cue for cue, said in CUES.items() if any(f" {e} " in f" ^ {words} " for e in said)}
    # Between two stages, these words order the sentence's own clauses.
    return heard - {"before"} if len(found) > 1 else heard


def joining(heard: set[str]) -> Joining:
    """With no word to say otherwise, the latest order stands alone."""
    order: tuple[Joining, ...] = ("instead", "after", "before", "also")
    return next((cue for cue in order if cue in heard), "instead")
