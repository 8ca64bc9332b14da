"""Link a phrase to one of the scene's names, or say which ones it might mean."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from agentos_core.goal import ROOM
from agentos_core.language import Name
from agentos_models.embedder import Embedder
from agentos_planner.language.matching import Fit, Grade, Likeness, Matcher
from agentos_planner.language.words import (
    FAMILIES,
    ROOM_WRAPPERS,
    SYNONYMS,
    VAGUE,
    Term,
    gist,
    term,
)

SAME_MEANING = 0.72  # cosine from which a word outside the thesaurus links
CLEAR_LEAD = 0.08  # over the runner-up
WORTH_SUGGESTING = 0.55
WORTH_GUESSING = 0.35


@dataclass(frozen=True)
class Link:
    """`choices` come best first. `sure` means that the first is the one."""

    choices: tuple[Name, ...]
    sure: bool = False
    ambiguous: bool = False
    """The phrase fits each choice. Otherwise, unless `sure`, it fits none."""
    resembling: bool = True
    """The choices resemble the phrase. Otherwise they are merely all that there is."""
    guessable: bool = True
    """The first choice is close enough to show in the goal while the question is open."""


class Linker:
    def __init__(self, embedder: Embedder) -> None:
        self._embedder = embedder
        self._matcher = Matcher(embedder.knows)

    def link(
        self, phrase: str, names: Sequence[Name], likely_kind: str = "", *, break_ties: bool = True
    ) -> Link:
        """Words decide where they can, and embeddings elsewhere.

        Names of `likely_kind` are offered when nothing resembles the phrase, and may win ties.
        """
        said = term(phrase)
        fits = {name: fit for name in names if (fit := self._fit(said, name))}
        if not fits:
            return self._link_by_meaning(phrase, names, likely_kind)
        best = max(fits.values())
        clash = any(fit.grade is Grade.CLASHES for fit in fits.values())
        if best.grade is Grade.CLASHES or (best.grade is Grade.PLAUSIBLE and clash):
            return Link(self._nearest_first(phrase, list(fits)))
        tied = [name for name, fit in fits.items() if fit == best]
        tied = [name for name in tied if break_ties and name.kind == likely_kind] or tied
        if best.grade is Grade.EXACT:  # a thing's own name beats another's alias
            tied = [name for name in tied if term(name.name).spelling == said.spelling] or tied
        if len(tied) > 1:
            return Link(self._nearest_first(phrase, tied), ambiguous=True)
        # Half of an alias is a guess: "the table" need not be the "bedside table".
        sure = best.names_it_fully or self._fit(said, replace(tied[0], aliases=())) == best
        return Link((tied[0],), sure=sure)

    def choose(self, answer: str, choices: Sequence[Name], names: Sequence[Name]) -> Name | None:
        """The name that an answer picks: a choice by any of its words, or another name in full."""
        answer = gist(answer)
        said = term(answer)
        for reading in (said, term(answer.removesuffix(" please").removesuffix(" one"))):
            picked = [name for name in choices if self._mentions(reading, name)]
            if len(picked) == 1:
                return picked[0]
        link = self.link(answer, names)
        fit = self._fit(said, link.choices[0]) if link.sure else None
        # Words left over could change everything, as in "anything but the mug".
        return link.choices[0] if fit and fit.grade >= Grade.COVERED else None

    def _fit(self, said: Term, name: Name) -> Fit | None:
        forms = _terms(name)
        fits = [fit for form in forms if (fit := self._matcher.fit(said, form))]
        if name.kind == "person":  # Sam is sam_jones, but Dara is not Dana
            fits = [fit for fit in fits if fit.noun is not Likeness.MISSPELLED]
            if len(said.words) == 1 and not said.labels and said.words == forms[0].words[:1]:
                fits.append(Fit(Grade.COVERED, names_it_fully=False))
        best = max(fits, default=None)
        if best and _far_fetched(said, name, best):
            return best._replace(grade=Grade.CLASHES)
        return best

    def _mentions(self, said: Term, name: Name) -> bool:
        return bool(said.words or said.labels) and any(
            said.labels in ((), form.labels)
            and all(any(self._matcher.likeness(a, b) for b in form.words) for a in said.words)
            for form in _terms(name)
        )

    def _link_by_meaning(self, phrase: str, names: Sequence[Name], likely_kind: str) -> Link:
        said, scores = term(phrase), self._similarities(phrase, names)
        ranked = sorted(names, key=lambda name: -scores[name])
        near = [
            name
            for name in ranked
            if scores[name] >= WORTH_SUGGESTING or self._mentions(said, name)
        ]
        if not near:
            likely = [name for name in ranked if name.kind == likely_kind] or ranked
            guessable = any(scores[name] >= WORTH_GUESSING for name in likely)
            return Link(tuple(likely), resembling=False, guessable=guessable)
        best = near[0]
        rival = max((scores[name] for name in names if name != best), default=0.0)
        clear = scores[best] >= max(SAME_MEANING, rival + CLEAR_LEAD)
        return Link(tuple(near), sure=clear and _embeddings_can_judge(said, best))

    def _nearest_first(self, phrase: str, names: Sequence[Name]) -> tuple[Name, ...]:
        scores = self._similarities(phrase, names)
        return tuple(sorted(names, key=lambda name: (-scores[name], name.name)))

    def _similarities(self, phrase: str, names: Sequence[Name]) -> dict[Name, float]:
        vector = self._embedder.embed([phrase])[0]
        return {name: float((self._embedder.embed(_forms(name)) @ vector).max()) for name in names}


def _forms(name: Name) -> list[str]:
    return [form.replace("_", " ") for form in (name.name, *name.aliases)]


def _terms(name: Name) -> list[Term]:
    return [term(form) for form in (name.name, *name.aliases)]


def _far_fetched(said: Term, name: Name, fit: Fit) -> bool:
    if not fit.unshortened and said.words[-1] in ROOM_WRAPPERS and name.kind != ROOM:
        return True  # the "laundry room" is not the laundry
    if fit.grade is Grade.PLAUSIBLE and name.kind != "surface":
        return True  # looks describe furniture, but they tell items and doors apart
    # An alias does not undo the name: red_box, or "parcel", is no "green parcel".
    return fit.grade < Grade.COVERED and _contradicts(said, term(name.name))


def _contradicts(said: Term, name: Term) -> bool:
    return any(
        FAMILIES[a] == FAMILIES[b] and b not in SYNONYMS[a]
        for a in set(said.words) & set(FAMILIES) - set(name.words)
        for b in set(name.words) & set(FAMILIES) - set(said.words)
    )


def _embeddings_can_judge(said: Term, name: Name) -> bool:
    """Embeddings are blind to labels, opposites and who is who, and flattered by a shared word."""
    if name.kind == "person" or not said.words or VAGUE.intersection(said.words):
        return False
    return all(
        form.words
        and said.labels == form.labels
        and set(said.words).isdisjoint(form.words)
        and not _contradicts(said, form)
        and not (said.words[-1] in SYNONYMS and form.words[-1] in SYNONYMS)
        for form in _terms(name)
    )
