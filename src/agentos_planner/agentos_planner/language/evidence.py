"""What the router knows about a reading when it judges it."""

import math

from agentos_core.language import Situation
from agentos_planner.language import sketch
from agentos_planner.language.grounding import Grounding
from agentos_planner.language.linker import Linker

CLOUD_AGREES, CLOUD_ALONE, FEW_SHOT = "cloud_agrees", "cloud_alone", "few_shot"
LINK_FEATURES = (
    "cosine",
    "lead",
    "same_noun",
    "plausible",
    "related",
    "rival_nouns",
)
TRAINED = (
    "bias",
    "sketch",
    "share",
    "length",
    "clauses",
    "left_out",
    "holds",
    "guesses",
    *LINK_FEATURES,
)
_MOST_CERTAIN = 0.998


def features(
    best: Grounding, votes: float, share: float, text: str, linker: Linker, situation: Situation
) -> dict[str, float]:
    """`votes` and `share` are those of the sketches that give this reading."""
    guesses = [question.referent.link.evidence for question in best.questions]
    conditions = best.reading.goal.stages[0].conditions if best.reading.goal else ()
    spots = situation.spots
    holds = [c for c in conditions if c.args[0] in spots and c.args[-1] in spots[c.args[0]].within]
    return {
        "bias": 1.0,
        "sketch": _log_odds(votes),
        "share": _log_odds(share),
        "length": len(sketch.pieces(text)) / 20,
        "clauses": len(sketch.clauses(best.sketch)) - 1,
        "left_out": min(2, _left_out(best, text, linker)),
        "holds": float(bool(holds)),
        "guesses": len(guesses),
        **min(guesses, key=lambda evidence: evidence.get("cosine", 0.0), default={}),
    }


def _log_odds(probability: float) -> float:
    bounded = min(max(probability, 1 - _MOST_CERTAIN), _MOST_CERTAIN)
    return math.log(bounded / (1 - bounded))


def _left_out(best: Grounding, text: str, linker: Linker) -> int:
    """Things of the scene that the sentence names and the sketch does not: a clause may be lost."""
    rest = sketch.uncopied(text, best.sketch)
    stages = best.reading.goal.stages if best.reading.goal else ()
    used = {name for stage in stages for name in stage.names}
    return sum(used.isdisjoint(names) for names in linker.catalogue.mentions(rest.split()))
