"""What a single word can be: a verb in some form, a preposition, a noun of some kind."""

from typing import Literal, NamedTuple

from agentos_memory.english.words import STOP_WORDS, in_order, listed, read_as


class Verb(NamedTuple):
    base: str
    form: Literal["base", "third", "past", "ing"]


PREPOSITIONS = read_as("prepositions")
SOURCES, DIRECTIONS = listed("sources"), listed("directions")
ADVERBS, JOINTS = listed("adverbs"), listed("joints") | {",", ";", ":"}
PLACING, SEEING, HOLDING = listed("placing"), listed("seeing"), listed("holding")
GIVING, LOSING, GOING = listed("giving"), listed("losing"), listed("going")
RESTING, SWITCHING = listed("resting"), listed("switching")
STATES, ABSENT = read_as("states"), listed("absent")
CHANGING = dict(pair.split(" = ") for pair in in_order("changing"))
ROOMS = listed("rooms")
PLACES = ROOMS | listed("furniture")
CONCRETE = PLACES | listed("things")
PEOPLE, TITLES, QUALITIES = listed("people"), listed("titles"), listed("qualities")
NEGATIONS = frozenset({"not", "no longer", "never"})
FUNCTION_WORDS = STOP_WORDS.union(
    PREPOSITIONS, SOURCES, ADVERBS, JOINTS, NEGATIONS, listed("set_phrases"), DIRECTIONS - ROOMS
)
# Their past is spelled like an order.
UNCHANGING = frozenset(verb for verb in in_order("irregular_verbs") if "=" not in verb)


def _verb_forms() -> dict[str, Verb]:
    irregular = read_as("irregular_verbs")
    bases = PLACING.union(
        SEEING, HOLDING, GIVING, LOSING, GOING, RESTING, SWITCHING, CHANGING, listed("other_verbs")
    )
    forms = {past: Verb(base, "past") for past, base in irregular.items()}
    for base in sorted(bases):
        stem = base[:-1] + "i" if base.endswith(("ry", "fy", "ty", "dy")) else base
        third = stem + ("es" if stem.endswith(("i", "o", "sh", "ch", "ss", "x")) else "s")
        forms |= {base: Verb(base, "base"), third: Verb(base, "third")}
        if base not in irregular:
            for past in (stem.removesuffix("e") + "ed", base + base[-1] + "ed"):
                forms[past] = Verb(base, "past")
    for word, base in read_as("in_progress").items():
        forms.setdefault(word, Verb(base, "ing"))
    return forms | {"has": Verb("have", "third")}


VERBS = _verb_forms()
