"""How well the words of a phrase fit the words of a name."""

from collections.abc import Callable, Iterator
from enum import IntEnum
from typing import NamedTuple

from agentos_planner.language.words import FAMILIES, SYNONYMS, VAGUE, WRAPPERS, Term, one_slip_apart

Words = tuple[str, ...]
SHORTEST_MISSPELLED = 4
_LOOKS = ("colour", "size", "material", "shape")


class Grade(IntEnum):
    CLASHES = 1  # the same noun, described otherwise: "green box" for red_box
    PLAUSIBLE = 2  # each says something that the other does not: "white table" for coffee_table
    SAYS_MORE = 3  # "green mug" for mug
    COVERED = 4  # "box" for red_box, "cup" for mug
    EXACT = 5


class Likeness(IntEnum):
    NONE = 0
    SYNONYM = 1
    MISSPELLED = 2
    SAME = 3


class Fit(NamedTuple):
    """Compares by its fields in order, so that the better fit is the greater."""

    grade: Grade
    modifiers_shared: int = 0
    unshortened: bool = True
    noun: Likeness = Likeness.SAME
    names_it_fully: bool = True


class Matcher:
    def __init__(self, is_word: Callable[[str], bool]) -> None:
        """`is_word` knows real words, so that "boot" is never a slip for "book"."""
        self._is_word = is_word

    def fit(self, said: Term, name: Term) -> Fit | None:
        """None when the two have no noun in common."""
        if said.spelling == name.spelling and (
            said.labels == name.labels or not said.labels or not name.labels
        ):
            return Fit(Grade.EXACT)
        if name.spelling in SYNONYMS.get(said.spelling, ()):
            return Fit(Grade.COVERED, len(said.words) - 1, noun=Likeness.SYNONYM)
        if len(said.words) == 1 and not (said.labels or name.labels or said.words[0] in SYNONYMS):
            # As typed, since a slip can spoil the plural: "glases".
            slip = self.likeness(said.spelling, name.spelling) is Likeness.MISSPELLED
            if slip and said.words != name.words:
                return Fit(Grade.COVERED, noun=Likeness.MISSPELLED)
        best = max(self._fits(said.words, name.words), default=None)
        if best is None:
            return None
        if (said.labels and said.labels != name.labels) or set(said.words) & VAGUE - set(
            name.words
        ):
            return best._replace(grade=Grade.CLASHES)
        return best._replace(
            modifiers_shared=best.modifiers_shared + len(said.labels),
            names_it_fully=best.names_it_fully and said.labels == name.labels,
        )

    def likeness(self, said: str, named: str) -> Likeness:
        if said == named:
            return Likeness.SAME
        if named in SYNONYMS.get(said, ()):
            return Likeness.SYNONYM
        slipped = (
            len(named) >= SHORTEST_MISSPELLED
            and said[0] == named[0]
            and one_slip_apart(said, named)
        )
        if (slipped or _swapped(said, named)) and said not in SYNONYMS and not self._is_word(said):
            return Likeness.MISSPELLED
        return Likeness.NONE

    def _fits(self, said: Words, named: Words) -> Iterator[Fit]:
        if said and sorted(said) == sorted(named) and set(said) & set(FAMILIES):
            yield Fit(Grade.COVERED, len(said) - 1)  # "red box" for box_red
        yield from self._noun_fits(said, named)
        shorter = [(each, named) for each in _unwrapped(said)]
        for short in shorter + [(said, each) for each in _unwrapped(named)]:
            yield from (fit._replace(unshortened=False) for fit in self._noun_fits(*short))

    def _noun_fits(self, said: Words, named: Words) -> Iterator[Fit]:
        """A fit for each way that both end in the same noun, which may be several words long."""
        for i in range(len(said)):
            for j in range(len(named)):
                if noun := self.likeness("".join(said[i:]), "".join(named[j:])):
                    extra = [a for a in said[:i] if not any(self.likeness(a, b) for b in named[:j])]
                    unsaid = [
                        b for b in named[:j] if not any(self.likeness(a, b) for a in said[:i])
                    ]
                    shared = len(said) - len(extra) - 1
                    yield Fit(_grade(extra, unsaid, noun), shared, True, noun, not unsaid)


def _grade(extra: list[str], unsaid: list[str], noun: Likeness) -> Grade:
    """`extra` are the phrase's modifiers that the name lacks, and `unsaid` the reverse."""
    only_looks = all(FAMILIES.get(word) in _LOOKS for word in extra)
    if noun is Likeness.SYNONYM and not all(word in FAMILIES for word in extra + unsaid):
        # A parcel may be a "box", but is no "fuse box".
        return Grade.PLAUSIBLE if only_looks else Grade.CLASHES
    if not extra:
        return Grade.COVERED
    if not unsaid:
        return Grade.SAYS_MORE
    return Grade.PLAUSIBLE if only_looks and FAMILIES.keys().isdisjoint(unsaid) else Grade.CLASHES


def _unwrapped(words: Words) -> Iterator[Words]:
    while len(words) > 1 and words[-1] in WRAPPERS:
        words = words[:-1]
        yield words


def _swapped(said: str, named: str) -> bool:
    return one_slip_apart(said, named) and sorted(said) == sorted(named)
