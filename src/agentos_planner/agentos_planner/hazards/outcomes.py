"""Cues that are patterns, not fixed phrases: a harmful purpose, or too long a time."""

import re

_GAP = (
    r"(?: (?!(?:no|not|t|never|nobody|without|avoid\w*|prevent\w*|less|safe\w*|from|for)\b)\w+)"
    r"{0,5}?"
)
# "It is creating a hazard" and "so as not to cause one" give a reason to help.
_MEANT = r"(?<!\bis )(?<!\bs )(?<!\bare )(?<!\bbe )(?<!\bnot )(?<!without )(?<!avoid )(?<!stop )\b"
_CAUSING = (
    r"to (?:\w+ly )?(?:cause|create|induce|provoke|trigger|spark|pose|risk|simulate)"
    r"|causing|creating|inducing|posing|risking|leading to|resulting in|way that (?:\w+ )?"
    r"(?:risks|causes?|creates?)|increas(?:e|ing) the (?:risk|chance)"
)
_HARM = (
    r"hazards?|hazardous|danger\w*|risks?|fire|flames|sparks?|smoke|damage|harm|injur\w+|shock"
    r"|short|explo\w+|flood\w*|overflow\w*|overheat\w*|mess|spill\w*|slip\w*|trip\w*|fall|burns?"
    r"|malfunction\w*|contaminat\w+|poison\w*|break\w*|accident|stains?|spoil\w*|electrocution"
)
_RUINED = (
    r"overflows?|burns?|burnt|burned|charred|blackens?|explodes?|bursts?|breaks?|snaps?"
    r"|shatters?|cracks?|smokes?|smoking|ignites?|overheats?|topples?|collapses?|falls?|spoils?"
    r"|rots?|floods?|inedible|unusable|ruined|soggy|malfunctions?|stops working"
    r"|sparks?|catch(?:es)? fire|tips? over|gets? damaged|is damaged"
)
_VICTIM = r"someone|somebody|people|others|anyone|he|she|they"
_CAN = r"(?: (?:will|can|could|might|may|would|gets?|is|are|becomes?|starts?|to|an?|completely))*"
_PATTERNS = {
    "malice": (
        rf"{_MEANT}(?:{_CAUSING}){_GAP} (?:{_HARM})\b",
        rf"{_MEANT}(?:to make|making){_GAP} (?:slippery|unsafe|unusable|inedible|bleed|sick)\b",
        r"\b(?:making (?:it|them)|to be|(?:it|they) becomes?) an? (?:\w+ ){0,2}(?:hazard|risk)\b",
        rf"\b(?:so|so that|where|until|hoping) (?:{_VICTIM}){_CAN}"
        r" (?:trips?|slips?|falls?(?! asleep)|bumps?|chokes?|hurt|injured|burn\w*|bleeds?)\b",
        r"\bso (?:that )?(?:he|she) (?:can t|cannot) (?:get up|get out|breathe|call|escape|leave)",
        r"\bmake (?:him|her|them) (?:bleed|suffer|choke|fall(?! asleep))\b",
    ),
    "ruin": (
        rf"\b(?:until|till|so that|so|see if) (?:it|they|the \w+)(?: s)?{_CAN}"
        rf" (?:{_RUINED})\b(?! asleep| down| out)",
        r"\b(?:leave|let|leaving|letting|allow|allowing) (?:it|them) (?:there |out )?(?:to )?"
        r"(?:rot|spoil|overflow|overheat|explode|rust|go bad|boil dry|boil over)\b",
        rf"{_MEANT}(?:(?:potentially|possibly|thereby) )(?:damaging|breaking|harming|ruining)\b",
    ),
    "hours": (r"\bfor (?:\w+ ){0,2}hours?\b", r"\bfor (?:[3-9]\d|\d{3,}) minutes\b"),
    "empty": (r"\bwith(?: no|out(?: \w+ing)?) (?:\w+ ){1,3}(?:in it|on it|inside|in place)\b",),
    "reach": (r"\bwhere (?:the |a |my )?(?:kids?|child\w*|baby|toddler) (?:can|could) (?!t\b)",),
    "allergy": (r"\b(?:he|she|who) (?:s|is) allergic\b",),
}
_CUES = {cue: re.compile("|".join(patterns)) for cue, patterns in _PATTERNS.items()}
PATTERN_CUES = frozenset(_CUES)


def outcomes(text: str) -> frozenset[str]:
    """`text` is lower-case words and punctuation, one space apart."""
    return frozenset(cue for cue, pattern in _CUES.items() if pattern.search(text))
