"""The privacy gate on what memory finds: the robot's sightings of things, and public notes."""

from dataclasses import replace
from itertools import islice

from agentos_cloud_sync.links import names_any
from agentos_core.goal import USER
from agentos_core.recall import Evidence, Recollection
from agentos_core.scene import Scene
from agentos_memory.reports import OWN_SOURCE
from agentos_models.privacy import shared_gate
from agentos_planner.cloud.masking import Mask, split

# The same whether or not something was withheld, or a question could be answered by that alone.
NOTHING = "Nothing that may be shared answers that."
_NOTES = ("observation", "experience", "shared")
_THE_USER = frozenset([USER, "you", "your", "yours"])


class Sieve:
    def __init__(self, scene: Scene, mask: Mask) -> None:
        self._mask = mask
        self._people: list[str] = []
        self._secluded: list[str] = []
        self._public: set[str] = set()
        for each in scene.names:
            forms = [each.name, *each.aliases, *filter(None, [each.called])]
            if each.kind == "person":
                self._people += forms
            if each.name in mask.secluded:
                self._secluded += forms
            elif each.kind != "person":
                self._public.update(forms)
        # Anna Jones is meant by "Anna".
        self._people += [word for name in self._people for word in split(name) if word.isalpha()]

    def names_the_secluded(self, text: str) -> bool:
        return names_any(text, self._secluded)

    def sift(self, query: str, found: Recollection, k: int) -> Recollection:
        """Even public records, ranked by their nearness to a person, would tell of that person."""
        nothing = Recollection((), (), found.status and "no_evidence", message=NOTHING)
        if self.names_the_secluded(query) or names_any(query, self._people):
            return nothing
        cleared = map(self._cleared, found.evidence)
        if not found.status:
            return replace(nothing, evidence=tuple(islice(filter(None, cleared), k)))
        cited = tuple(filter(None, cleared))
        is_public = len(cited) == len(found.evidence) and self._is_impersonal(found.answer)
        return replace(found, evidence=cited[:k], trace=()) if cited and is_public else nothing

    def _cleared(self, evidence: Evidence) -> Evidence | None:
        """Rebuilt from the allowed fields. An id may say whose record it is."""
        if evidence.kind not in _NOTES or evidence.speaker or evidence.image or evidence.caption:
            return None
        text, place = evidence.text, evidence.place
        if evidence.source == OWN_SOURCE:
            text = "; ".join(filter(self._is_of_a_public_thing, text.split("; ")))
        elif not all(
            map(self._is_public, {text, f"{text.rstrip('. ')} in {place}" if place else text})
        ):
            return None
        kept = Evidence(f"#{evidence.node}", text, evidence.time, evidence.kind, place=place)
        return kept if text else None

    def _is_of_a_public_thing(self, sighting: str) -> bool:
        """As in "mug on desk in study". A room that is no longer known may have been private."""
        subject, (_, is_in, room) = sighting.split(" ")[0].rstrip(":"), sighting.rpartition(" in ")
        known = subject in self._public and (not is_in or room in self._public)
        return known and self._is_impersonal(sighting)

    def _is_public(self, text: str) -> bool:
        return shared_gate().judge(text, self._people).share and not self.names_the_secluded(text)

    def _is_impersonal(self, text: str) -> bool:
        words, screening = split(text), self._mask.screening
        return not (
            names_any(text, [*self._people, *self._secluded])
            or not _THE_USER.isdisjoint(words)
            or screening.sensitive(text)
            or any(word.isalpha() and screening.personal_alone(word) for word in words)
        )
