"""The talk around a statement: what leads into it, what puts it in doubt, and where it begins."""

from agentos_memory.english import vocabulary as known
from agentos_memory.english.heads import Head
from agentos_memory.english.phrases import person
from agentos_memory.english.reader import AUXILIARIES, ROBOT, Reader
from agentos_memory.english.tokens import Sentence
from agentos_memory.english.words import listed

_SUPPOSING, _DOUBTS = listed("supposing"), listed("doubts")
_REPORTING, _AWAITING, _WANTING = listed("reporting"), listed("awaiting"), listed("wanting")
EMBEDDERS = _REPORTING | _AWAITING | _WANTING
_LEAD_INS, _SEEKING, _BINDING = listed("lead_ins"), listed("seeking"), listed("binding")
_KNOWING = listed("knowing")
_OPENERS = _LEAD_INS | known.JOINTS | known.ADVERBS
_ASKING = AUXILIARIES | {"where", "what", "who", "why", "how", "which"}
_CLOSED = _REPORTING | _AWAITING | known.NEGATIONS | (_ASKING - AUXILIARIES)
_DETERMINERS = ("the", "a", "an", "my", "your", "his", "her", "our", "some", "this", "that")
_SUBJECTS = ("i", "we", "he", "she", "it", "they", "someone", "somebody")
_STARTERS = frozenset({"there", *_DETERMINERS})
_FINITE = ("am", "is", "are", "was", "were", "has", "have")
_BREAKS = frozenset({",", ";", ":", "but", "so", "because"})
_LONGEST_TAG = 3


def free_main_clauses(sentence: Sentence) -> None:
    """Reads "if you need it" and "when I came" as "while": the rest holds without them."""
    words = sentence.words
    for i, word in enumerate(words[:-2]):
        if word in ("if", "in case") and words[i + 1] in ("you", "anyone", "anybody", "someone"):
            if not _SEEKING.isdisjoint(words[i + 2 : i + 5]):
                words[i] = "while"
        elif word == "when" and _is_past(words[i + 2]) and words[i - 1] != "remember":
            words[i] = "while"


def stated(sentence: Sentence) -> list[bool]:
    """For each word, whether it is outside every question and doubt. A doubt ends at "but"."""
    words = sentence.words
    end = 0 if sentence.is_question else len(words)
    if sentence.is_question:  # "it is here, can you come?"
        asking = ("can", "could", "would", "will", "please")
        starts = (i for i, word in enumerate(words[:-2]) if word in known.JOINTS)
        end = next((i for i in starts if words[i + 1] in asking), 0)
    if not _SUPPOSING.isdisjoint(words[:end]):
        end = 0
    marks: list[bool] = []
    part, clause, is_sure = 0, 0, True
    for i, word in enumerate(words[:end]):
        if word == "but" or (word == "," and not is_sure and _is_aside(words[clause:i])):
            part, is_sure = i, True
        if word in known.JOINTS:
            clause = i
        elif word in _DOUBTS and is_sure:
            is_tag = word == "or" or i >= end - _LONGEST_TAG  # "..., I think"
            first, is_sure = part if is_tag else clause, False
            marks[first:] = [False] * (i - first)
        marks.append(is_sure)
    return marks + [False] * (len(words) - end)


def _is_aside(clause: list[str]) -> bool:
    """As "I nearly forgot" and "guess what", whose doubt is spent on the one word after it."""
    return len(clause) > 1 and clause[-2] in _DOUBTS


def skip_openers(reader: Reader) -> None:
    while reader.peek() in _OPENERS or (reader.peek() == "no" and reader.peek(1) == ","):
        if reader.peek() in known.ADVERBS and reader.peek(1) in known.CONCRETE:
            return  # "Back door locked"
        if reader.take(_LEAD_INS):
            reader.take(["that"])
        else:
            reader.at += 1


def starts_clause(reader: Reader) -> bool:
    """Whether a subject and its verb follow, though no mark or joint announces them."""
    start, word, before = reader.at, reader.peek(), reader.peek(-1)
    if before in _BINDING or (before == "that" and reader.peek(-2) not in _KNOWING):
        return False
    is_actor = bool(reader.take(_SUBJECTS))
    if not is_actor and not reader.take(["there"]):
        is_noun = word in _DETERMINERS or reader.sentence.written[start].istitle()
        is_object = before in known.PREPOSITIONS or before in known.SOURCES or before[-3:] == "ing"
        if not is_noun or is_object or before in _DETERMINERS[:-1]:
            return False
        is_actor = (subject := reader.phrase()) is not None and subject.is_person
    has_subject = reader.at > start
    reader.skip_adverbs()
    verb, reader.at = reader.peek(), start
    is_deed = _is_past(verb) or verb in known.UNCHANGING
    return has_subject and (verb in _FINITE or (is_actor and is_deed))


def pass_clause(reader: Reader, *, is_first: bool) -> Head | None:
    """Moves past words that state nothing, noting what later pronouns and verbs refer to."""
    start, mentions = reader.at, reader.mentions
    is_closed, is_bound = reader.peek() in _ASKING, False
    is_own = _is_past(reader.peek()) or (reader.peek(), reader.peek(1)) == ("could", "not")
    subject = reader.phrase()
    is_named = subject is not None and (subject.is_person or bool(subject.determiner))
    if subject and is_named:
        mentions.note([subject])
        if is_first and reader.peek() == "," and subject.is_person and not subject.determiner:
            mentions.addressee = "" if subject.is_abstract else subject.name
    reader.skip_adverbs()
    is_past = _is_past(reader.peek()) or (reader.take(("has", "have")) and _is_past(reader.peek()))
    is_agent = is_past and reader.peek(1) in _DETERMINERS and reader.peek() not in AUXILIARIES
    has_thing = subject is not None and is_named and not (subject.is_person or is_agent)
    reader.at = max(reader.at, start + (not reader.at_joint))
    words, seen = reader.sentence.words, start
    while (at := reader.at) < len(words) and (word := words[at]) not in known.JOINTS:
        before, passed, seen = words[at - 1], words[seen:at], at
        is_closed |= not _CLOSED.isdisjoint(passed)
        is_bound |= not _WANTING.isdisjoint(passed) or before == "that"
        is_name = reader.sentence.written[at].istitle()
        may_start = word in _SUBJECTS or (not is_bound and (is_name or word in _STARTERS))
        if not is_closed and (may_start or before == "that") and starts_clause(reader):
            return None
        is_object = (
            (word in _DETERMINERS and (before == "with" or before not in known.PREPOSITIONS))
            or (before in known.VERBS and word not in known.FUNCTION_WORDS and not _is_past(word))
            or (before == "to" and reader.peek(-2) in ("switched", "changed", "over"))
        )
        if (is_name or (is_object and not has_thing)) and (phrase := reader.phrase()):
            mentions.note([phrase])
            has_thing |= not phrase.is_person
        reader.at = max(reader.at, at + 1)
    if is_own and is_first:  # "Finished early and left it in the hall"
        return Head([person(mentions.speaker or ROBOT)], "do", is_past=True)
    return Head([subject], "do", is_past=True) if subject and is_named and is_past else None


def resumed_by(passed: list[str], following: str) -> frozenset[str] | None:
    """The joints after which facts are stated again, or None if these words suspend nothing."""
    if EMBEDDERS.isdisjoint(passed):
        return _BREAKS if passed and passed[0] in _ASKING else None
    if not _AWAITING.isdisjoint(passed) or (following == ":" and "you" not in passed):
        return frozenset()
    report = next((passed[i:] for i, word in enumerate(passed) if word in _REPORTING), [])
    has_clause = any(word in _FINITE or _is_past(word) for word in report[1:])
    return frozenset({"but"}) if has_clause or passed[-1] in ("said", "says") else _BREAKS


def _is_past(word: str) -> bool:
    verb = known.VERBS.get(word)
    return verb.form == "past" if verb else word in ("was", "were", "been") or word.endswith("ed")
