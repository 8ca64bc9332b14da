"""The verb of a clause, with the auxiliaries and negation before it."""

from dataclasses import dataclass, replace

from agentos_memory.english import vocabulary as known
from agentos_memory.english.phrases import Phrase
from agentos_memory.english.reader import AUXILIARIES, ROBOT, Reader

BE = ("am", "is", "are", "was", "were", "been", "can be found")
_LASTING = frozenset({"keep", "store", "have", "hold", *known.SEEING})
_SOMETIMES = frozenset({"usually", "normally", "generally", "typically"})


@dataclass(frozen=True)
class Head:
    """A clause up to its verb. The verb is "be" also for "sits", and empty in a terse line."""

    subjects: list[Phrase]
    verb: str
    is_past: bool = False
    is_negated: bool = False
    is_passive: bool = False

    @property
    def actor(self) -> str:
        """Seeing or having a thing does nothing to it."""
        if self.verb in ("be", "", "have", "hold") or self.verb in known.SEEING:
            return ""
        return " and ".join(each.name for each in self.subjects if each.name)


def read_head(reader: Reader, subjects: list[Phrase]) -> Head | None:
    """None if there is no verb, or if its form states no fact, as in "will put" or "puts"."""
    if (reader.peek(-1), reader.peek(), reader.peek(1)) == ("you", "will", "find"):
        reader.at += 2
        return Head(subjects, "find")
    is_addressed = reader.mentions.speaker and reader.peek(-1) in (ROBOT, "you")
    if is_addressed and reader.peek() in known.UNCHANGING:  # "robot put it down"
        return None
    leading = reader.skip_adverbs()
    while word := reader.take(AUXILIARIES) or reader.take(known.NEGATIONS):
        leading += [word, *reader.skip_adverbs()]
    helpers = [word for word in leading if word in AUXILIARIES]
    negations = sum(word in known.NEGATIONS for word in leading)
    if negations > 1 or not {"never", "will", "would", "be"}.isdisjoint(leading):
        return None
    is_past = not {"was", "were", "did", "had", "could"}.isdisjoint(helpers)
    head = Head(subjects, "be", is_past, is_negated=bool(negations))
    if not negations and (done := _achieved(reader)):
        return replace(head, verb=done, is_past=True)
    if reader.peek() == "got" and reader.peek(1) in known.VERBS and reader.peek(1).endswith("ed"):
        helpers, reader.at = ["was"], reader.at + 1
    verb = known.VERBS.get(reader.peek())
    helper = helpers[-1] if helpers else ""
    if helper in ("can", "could") and not (verb and verb.base in known.SEEING):
        return None
    if helper in BE and (not verb or _is_adjective(reader, verb)):
        reader.at -= reader.peek(-1) == "here"
        return head if _SOMETIMES.isdisjoint(leading) else None
    if helper in ("has", "have", "had"):
        if reader.peek() in ("disappeared", "vanished"):
            return head
        if reader.take(["got"]) or not (verb and _is_done(verb)):
            return replace(head, verb="have")
    is_last = reader.peek(1) in ("", *known.JOINTS)
    if not verb or (not helper and is_last and reader.peek() in known.STATES):
        return None
    reader.at += 1
    return _with_verb(reader, head, verb, helper)


def _achieved(reader: Reader) -> str:
    """The deed in "managed to move", "had to move" and "ended up moving", which did happen."""
    start = reader.at
    is_meant = reader.take(("managed", "remembered")) or reader.peek(-1) == "had"
    if reader.take(["to"] if is_meant else ["ended up"]):
        stem = reader.peek() if is_meant else reader.peek().removesuffix("ing")
        if verb := next(
            (each for each in (stem, f"{stem}e", stem[:-1]) if each in known.PLACING), ""
        ):
            reader.at += 1
            return verb
    reader.at = start
    return ""


def _with_verb(reader: Reader, head: Head, verb: known.Verb, helper: str) -> Head | None:
    subjects = head.subjects
    if verb.base in known.RESTING and reader.peek() in (*known.PREPOSITIONS, *known.ADVERBS):
        # "Anna sits in room 4" tells where she works, not where she is.
        is_custom = verb.form in ("base", "third") and any(each.is_person for each in subjects)
        is_past = head.is_past or verb.form == "past"
        return replace(head, is_past=is_past) if subjects and not is_custom else None
    head = replace(head, verb=verb.base)
    if verb.form == "ing":
        return head
    if helper in BE:
        return replace(head, is_passive=True) if _is_done(verb) else None
    if _is_done(verb) or helper == "did":
        return replace(head, is_past=True)
    is_pronoun = bool(subjects) and subjects[0].words == ("person",)
    return (
        head if verb.base in _LASTING and (verb.form == "third" or is_pronoun or helper) else None
    )


def _is_done(verb: known.Verb) -> bool:
    return verb.form == "past" or (verb.form == "base" and verb.base in known.UNCHANGING)


def _is_adjective(reader: Reader, verb: known.Verb) -> bool:
    """Unlike in "is locked in the safe" and "was locked by Anna", which name a deed."""
    is_deed = _is_done(verb) and reader.peek(1) in ("by", "in", "off", "down")
    return reader.peek() in known.ABSENT or (reader.peek() in known.STATES and not is_deed)
