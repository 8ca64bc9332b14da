"""Link some words to one of the scene's names, or say which ones they might mean."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import lru_cache

from agentos_core.goal import ROOM
from agentos_core.language import Name
from agentos_models.embedder import Embedder
from agentos_planner.language.catalogue import Catalogue, terms
from agentos_planner.language.matching import Fit, Grade, Likeness, Matcher
from agentos_planner.language.words import (
    FAMILIES,
    FURNITURE_WRAPPERS,
    RELATED,
    ROOM_WRAPPERS,
    SYNONYMS,
    VAGUE,
    Term,
    term,
)

SAME_MEANING = 0.72  # cosine from which a word outside the thesaurus links
CLEAR_LEAD = 0.08  # over the runner-up
WORTH_SUGGESTING = 0.55
WORTH_GUESSING = 0.35
# What each sign adds to a name's cosine, when no name fits the words outright.
_SAME_NOUN, _RELATED_NOUN, _SHARED_WORD, _LIKELY_KIND = 0.15, 0.35, 0.1, 0.25
_PHRASES_REMEMBERED = 256


@dataclass(frozen=True)
class Link:
    """`choices` come best first. `sure` means that they are what was meant."""

    choices: tuple[Name, ...]
    sure: bool = False
    ambiguous: bool = False
    """The phrase fits each choice. Otherwise, unless `sure`, it fits none."""
    resembling: bool = True
    """The choices resemble the phrase. Otherwise they are merely all that there is."""
    guessable: bool = True
    """The first choice is close enough to show in the goal while the question is open."""
    evidence: Mapping[str, float] = field(default_factory=dict)
    """For the router, which may take the first choice unasked. Empty if nothing allows that."""


class Linker:
    """For one list of names."""

    def __init__(self, names: Sequence[Name], embedder: Embedder) -> None:
        self.catalogue = Catalogue(names, embedder)
        self._matcher = Matcher(embedder.knows)
        self._all_fits = lru_cache(_PHRASES_REMEMBERED)(self._compute_fits)

    def link(
        self, phrase: str, names: Sequence[Name], likely_kind: str = "", *, break_ties: bool = True
    ) -> Link:
        """Words decide where they can, and embeddings elsewhere.

        Names of `likely_kind` are offered when nothing resembles the phrase, and may win ties.
        """
        said, fits = term(phrase), self._fits(phrase, names)
        best = max(fits.values(), default=Fit(Grade.CLASHES))
        clash = any(fit.grade is Grade.CLASHES for fit in fits.values())
        if best.grade is Grade.CLASHES or (best.grade is Grade.PLAUSIBLE and clash):
            return self._guess(phrase, names, fits, likely_kind)
        tied = [name for name, fit in fits.items() if fit == best]
        tied = [name for name in tied if break_ties and name.kind == likely_kind] or tied
        if best.grade is Grade.EXACT:  # a thing's own name beats another's alias
            tied = [name for name in tied if term(name.name).spelling == said.spelling] or tied
        if len(tied) > 1:
            scores = self.catalogue.similarities(phrase)
            ranked = sorted(tied, key=lambda name: (-round(scores[name.name], 4), name.name))
            return Link(tuple(ranked), ambiguous=True)
        # Looks describe furniture, but they may be what tells items and doors apart.
        if best.grade is Grade.PLAUSIBLE and (
            tied[0].kind != "surface" or best.noun is Likeness.SYNONYM
        ):
            return self._guess(phrase, names, fits, likely_kind)
        # Half of an alias is a guess: "the table" need not be the "bedside table".
        sure = best.names_it_fully or self._fit(said, replace(tied[0], aliases=())) == best
        return Link((tied[0],), sure=sure)

    def fitting(self, phrase: str, names: Sequence[Name], least: Grade) -> list[Name]:
        """Every name that the words fit at least so well."""
        return [name for name, fit in self._fits(phrase, names).items() if fit.grade >= least]

    def bearing(self, phrase: str, names: Sequence[Name]) -> list[Name]:
        """The names that have every word of the phrase, in any place or as a tag."""
        said = term(phrase)
        return [
            name
            for name in names
            if self._has_words(said, name) or any(term(t).words == said.words for t in name.tags)
        ]

    def _fits(self, phrase: str, names: Sequence[Name]) -> dict[Name, Fit]:
        allowed = {name.name for name in names}
        return {name: fit for name, fit in self._all_fits(phrase).items() if name.name in allowed}

    def _compute_fits(self, phrase: str) -> dict[Name, Fit]:
        said = term(phrase)
        shortlist = self.catalogue.sharing_a_word(said)
        return {name: fit for name in shortlist if (fit := self._fit(said, name))}

    def _fit(self, said: Term, name: Name) -> Fit | None:
        forms = terms(name)
        fits = [fit for form in forms if (fit := self._matcher.fit(said, form))]
        if name.kind == "person":  # Sam is sam_jones, but Dara is not Dana
            fits = [fit for fit in fits if fit.noun is not Likeness.MISSPELLED]
            if len(said.words) == 1 and not said.labels and said.words == forms[0].words[:1]:
                fits.append(Fit(Grade.COVERED, names_it_fully=False))
        best = max(fits, default=None)
        if best and _far_fetched(said, name, best):
            return best._replace(grade=Grade.CLASHES)
        return best

    def _has_words(self, said: Term, name: Name) -> bool:
        return bool(said.words or said.labels) and any(
            said.labels in ((), form.labels)
            and all(any(self._matcher.likeness(a, b) for b in form.words) for a in said.words)
            for form in terms(name)
        )

    def _names_another(self, said: Term, name: Name) -> bool:
        """The "office door" is the office's, and a "mug lid" is no mug."""
        own = term(name.name).words
        before_noun = list(self.catalogue.mentions(said.words[:-1]))
        kinds = {self.catalogue.by_name[other].kind for names in before_noun for other in names}
        return bool(kinds & {ROOM, "person"}) or (
            own[-1:] != said.words[-1:] and own[-1] in said.words
        )

    def _guess(
        self, phrase: str, names: Sequence[Name], fits: Mapping[Name, Fit], likely_kind: str
    ) -> Link:
        said, cosines = term(phrase), self.catalogue.similarities(phrase)
        sharing = {name.name for name in self.catalogue.sharing_a_word(said)}
        nouns = {name.name for name in fits}
        related = {name.name for noun in _related_nouns(said) for name in self._all_fits(noun)}
        scores = {
            name.name: cosines[name.name]
            + _SAME_NOUN * (name.name in nouns)
            + _RELATED_NOUN * (name.name in related)
            + _SHARED_WORD * (name.name in sharing)
            for name in names
        }
        ranked = sorted(
            names, key=lambda n: -scores[n.name] - _LIKELY_KIND * (n.kind == likely_kind)
        )
        near = [n for n in ranked if scores[n.name] >= WORTH_SUGGESTING or n.name in nouns]
        if not near or near[0] != ranked[0]:
            likely = [name for name in ranked if name.kind == likely_kind or name in near] or ranked
            guessable = any(scores[name.name] >= WORTH_GUESSING for name in likely)
            return Link(tuple(likely), resembling=False, guessable=guessable)
        best = near[0]
        cosine = cosines[best.name]
        lead = cosine - max((cosines[name.name] for name in ranked[1:]), default=0.0)
        apart = best.name not in nouns and _listed_apart(said, best)
        if apart or not _could_be(said, best) or self._names_another(said, best):
            return Link(tuple(near))
        if cosine >= SAME_MEANING and lead >= CLEAR_LEAD and _embeddings_can_judge(said, best):
            return Link((best,), sure=True)
        if (best.kind == "item") != (likely_kind == "item"):
            return Link(tuple(near))
        fit = fits.get(best)
        evidence = {
            "cosine": cosine,
            "lead": lead,
            "same_noun": float(fit is not None),
            "plausible": float(fit is not None and fit.grade is Grade.PLAUSIBLE),
            "related": float(best.name in related),
            "rival_nouns": float(len(nouns - {best.name}) > 0),
        }
        return Link(tuple(near), evidence=evidence)


def _related_nouns(said: Term) -> set[str]:
    endings = ("".join(said.words[start:]) for start in range(len(said.words)))
    return next((RELATED[ending] for ending in endings if ending in RELATED), set())


def _far_fetched(said: Term, name: Name, fit: Fit) -> bool:
    if not fit.unshortened and said.words[-1] in ROOM_WRAPPERS and name.kind != ROOM:
        return True  # the "laundry room" is not the laundry
    if not fit.unshortened and said.words[-1] in FURNITURE_WRAPPERS and name.kind != "surface":
        return True
    # An alias does not undo the name: red_box, or "parcel", is no "green parcel".
    return fit.grade < Grade.COVERED and _contradicts(said, term(name.name))


def _contradicts(said: Term, name: Term) -> bool:
    return any(
        FAMILIES[a] == FAMILIES[b] and b not in SYNONYMS[a]
        for a in set(said.words) & set(FAMILIES) - set(name.words)
        for b in set(name.words) & set(FAMILIES) - set(said.words)
    )


def _could_be(said: Term, name: Name) -> bool:
    """No likeness makes up for another label, another quality, or the wrong person or door."""
    own, qualities = term(name.name), set(said.words) & FAMILIES.keys()
    return (
        name.kind not in ("person", "door", "button")
        and bool(said.words and own.words)
        and VAGUE.isdisjoint(said.words)
        and said.labels == own.labels
        and not (qualities - set(own.words) and set(own.words) & FAMILIES.keys() - qualities)
    )


def _embeddings_can_judge(said: Term, name: Name) -> bool:
    """Embeddings are flattered by a shared word."""
    return all(form.words and set(said.words).isdisjoint(form.words) for form in terms(name))


def _listed_apart(said: Term, name: Name) -> bool:
    """Two nouns of the thesaurus that do not fit each other name different things."""
    nouns = {form.words[-1] for form in terms(name) if form.words}
    return said.words[-1] in SYNONYMS and not nouns.isdisjoint(SYNONYMS)
