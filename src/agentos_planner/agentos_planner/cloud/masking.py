"""Placeholders for what is personal, in all that one request says.

Each word of a name has its own: sam_jones is name1_name2, and "Sam's desk" is "name1's desk". So
the model sees which names go together, or could be confused, and each can be restored.
"""

import json
import re
import unicodedata
from collections.abc import Iterable
from difflib import get_close_matches

from agentos_core.fleet import NEVER_SHARE
from agentos_core.goal import ROBOT, USER, Condition, Goal, Stage, description_in
from agentos_core.language import Name, Situation
from agentos_models.embedder import shared_embedder
from agentos_models.privacy.lexicon import WORD
from agentos_planner.cloud.clearance import Clearance, Refusal, Screening, is_grammar
from agentos_planner.cloud.portraits import portrait, portraits_in

_PLACEHOLDER = re.compile(r"(name|message|private|looks)\d+s?")
_STAND_IN = re.compile(r"(?<![^\W_])(?:name|message|private|looks)\d+", re.IGNORECASE)
_COORDINATES = re.compile(r"\(-?\d+\.\d+, -?\d+\.\d+\)")
# Contact data in a form that the gate lets by, such as a number in unusual groups.
_CONTACTS = (r"\b\w+(?: dot \w+)* at \w+(?: dot \w+)+", r"\+?\d(?:[ ()./-]{0,2}\d){4,}")
_ADDRESSING = re.compile(r"\b(?:tell|ask|remind)$", re.IGNORECASE)
_HAVING = re.compile(
    r"(?:(?<!let)['\u2019]s| (?:wants|needs|asked|said|says|likes))\b", re.IGNORECASE
)
_NAME_LIKENESS, _TYPO_LIKENESS = 0.75, 0.8


def split(text: str) -> list[str]:
    return WORD.findall(text.lower())


def messages_in(goal: Goal | None) -> list[str]:
    return [c.args[1] for c in goal.conditions if c.predicate == "told"] if goal else []


class Mask:
    """`speech` is what people said, and `notes` what the robot wrote, among what will be masked.

    They are read first, since a word that is a name in one place must be hidden in all of them.
    `looks` describe people. Each is hidden whole, as is any description found in the others.
    Masks that share their `stand_ins` give a word the same placeholder.
    """

    def __init__(
        self,
        situation: Situation,
        speech: Iterable[str] = (),
        messages: Iterable[str] = (),
        notes: Iterable[str] = (),
        looks: Iterable[str] = (),
        stand_ins: dict[str, str] | None = None,
    ) -> None:
        speech, notes = list(speech), list(notes)
        self.screening = Screening()
        self._stand_ins = {} if stand_ins is None else stand_ins
        self._corrections: dict[str, str] = {}
        self._misspellings: dict[str, str] = {}
        names = situation.names
        self._scene_words = {word for name in names for word in _words_of(name)}
        self.secluded = self._secluded(situation)
        """The rooms and things that a request may neither name nor describe."""
        self._people = _telling_words(name for name in names if name.kind == "person")
        self._private = self._people + _telling_words(n for n in names if n.name in self.secluded)
        self._private += _telling_words(_nicknamed(situation, self.secluded))
        for word in self._private:
            self._hide(word)
        texts = dict.fromkeys(text for text in messages if text.strip())
        self.messages = {f"message{number}": text for number, text in enumerate(texts, 1)}
        self._spellings = {
            spelling.lower(): placeholder
            for placeholder, text in self.messages.items()
            for spelling in (text.strip(), json.dumps(text, ensure_ascii=False)[1:-1])
        }
        things = {w for name in names if name.kind != "person" for w in _words_of(name)}
        found = (phrase for text in (*speech, *notes) for phrase in portraits_in(text, things))
        # Someone's own name or alias is masked word by word, so that the model can link it.
        for phrase in (*looks, *(p for p in found if not set(split(p)) <= set(self._people))):
            if phrase := phrase.lower().strip():
                self._spellings.setdefault(phrase, self._hide(phrase, "looks"))
        private = "|".join((*_wholes(self._spellings), *_CONTACTS))
        self._pieces = re.compile(f"(?P<private>{private})|(?P<word>{WORD.pattern})", re.IGNORECASE)
        for text in (*speech, *map(self._free_text, notes)):
            self.screening.require_harmless(text)
            self._notice(text)

    def clear(self, context: str) -> Clearance | Refusal:
        return self.screening.clear(context, self._stand_ins, _PLACEHOLDER)

    def text(self, text: str) -> str:
        return self._pieces.sub(self._piece, _COORDINATES.sub("(a point)", text))

    def name(self, name: str) -> str:
        """A name of the scene. No two get the same mask."""
        return WORD.sub(lambda match: self._word(match[0]), name)

    def aliases(self, name: Name) -> list[str]:
        """With the misspellings that were heard, so that the model can link them."""
        own = _words_of(name)
        heard = [word for word, meant in self._misspellings.items() if meant in own]
        return [self.text(alias) for alias in (*name.aliases, *heard)]

    def meant(self, word: str) -> str:
        """The word of the scene that this one seems to misspell, or else itself."""
        return self._misspellings.get(word) or self._corrections.get(word, word)

    def condition(self, condition: Condition) -> str:
        args = (self._argument(condition, index) for index in range(len(condition.args)))
        return f"{condition.predicate}({', '.join(args)})"

    def goal(self, goal: Goal) -> str:
        return " then ".join(map(self._stage, goal.stages))

    def restored(self, masked: str) -> str | None:
        """With what each placeholder stands for. None if it has one that was never given."""
        hidden = {stand_in: text for text, stand_in in self._stand_ins.items()} | self.messages
        if not hidden.keys() >= {each.lower() for each in _STAND_IN.findall(masked)}:
            return None
        return _STAND_IN.sub(lambda match: hidden[match[0].lower()], masked)

    def quotation(self, masked: str, source: str) -> str | None:
        """The stretch of `source` that was masked as this, if there is one."""
        wanted = split(masked)
        if len(wanted) == 1 and wanted[0] in self.messages:
            message = self.messages[wanted[0]]
            return message if message.strip().lower() in source.lower() else None
        pieces = list(self._pieces.finditer(source))
        sent = [self._piece(piece).lower() for piece in pieces]
        for start in range(len(sent) if wanted else 0):
            if sent[start : start + len(wanted)] == wanted:
                return source[pieces[start].start() : pieces[start + len(wanted) - 1].end()]
        return None

    def _stage(self, stage: Stage) -> str:
        word = "if" if stage.wanted else "unless"
        guard = f" {word} {self.condition(stage.test)}" if stage.test else ""
        return " and ".join(map(self.condition, stage.conditions)) + guard

    def _argument(self, condition: Condition, index: int) -> str:
        argument = condition.args[index]
        if words := portrait(condition, index):
            return f'"{self._hide(words, "looks")}"'
        if index and condition.predicate in ("told", "is"):
            return self.text(argument)
        words = description_in(argument)
        return f'"{self.text(words)}"' if words else self.name(argument)

    def _secluded(self, situation: Situation) -> set[str]:
        """With what is named like insulin, or no request that listed it could be cleared."""
        marked = {name.name for name in situation.names if NEVER_SHARE in name.tags}
        inside = {name for name, spot in situation.spots.items() if marked & set(spot.within)}
        telling = {
            name.name
            for name in situation.names
            if any(map(self.screening.sensitive, (name.name, *name.aliases, *name.tags)))
        }
        return (marked | inside | telling) - {ROBOT}

    def _free_text(self, note: str) -> str:
        """Without what is hidden whole, and so gives no cause to withhold the note."""
        spaced = (name.replace("_", " ") for name in self.secluded)
        wholes = _wholes((*self._spellings, *self.secluded, *spaced))
        return re.sub("|".join((*wholes, _COORDINATES.pattern)), "it", note, flags=re.IGNORECASE)

    def _piece(self, match: re.Match[str]) -> str:
        if match.lastgroup == "word":
            return self._word(self._corrections.get(match[0].lower(), match[0]))
        return self._spellings.get(match[0].lower()) or self._hide(match[0].lower(), "private")

    def _word(self, written: str) -> str:
        word = written.lower()
        if word in self._stand_ins:
            return self._stand_ins[word]
        if word.endswith("s") and word[:-1] in self._private:
            return self._stand_ins[word[:-1]] + "s"
        return self._hide(word) if self._looks_personal(word) else written

    def _hide(self, word: str, kind: str = "name") -> str:
        return self._stand_ins.setdefault(word, f"{kind}{len(self._stand_ins) + 1}")

    def _looks_personal(self, word: str) -> bool:
        letters = _plain(word)
        if _PLACEHOLDER.fullmatch(word) or (letters and letters in map(_plain, self._private)):
            return True
        glued = any(len(part) > 2 and part in letters for part in self._private)
        return (glued and _rare(letters)) or self.screening.personal_alone(word)

    def _notice(self, text: str) -> None:
        """Find the names that only their sentence gives away, and the typos."""
        personal = self.screening.personal_words(text)
        for match in self._pieces.finditer(text):
            word = match[0].lower()
            forms = {word, word.removesuffix("s")}
            if match.lastgroup != "word" or not forms.isdisjoint(self._private):
                continue
            if not forms.isdisjoint(self._scene_words):
                if word in personal and _marked(match):
                    self._hide(word)
            elif meant := self._typo_of(match[0]):
                # The scene's word is sent in place of its typo, which might have been a name.
                self._corrections[word] = meant
            elif word in personal or _marked(match) or self._looks_personal(word):
                self._hide(word)
                for person in get_close_matches(_plain(word), self._people, 1, _NAME_LIKENESS):
                    self._misspellings[word] = person

    def _typo_of(self, written: str) -> str:
        if not (written.islower() and _rare(written)):
            return ""
        return "".join(get_close_matches(written, sorted(self._scene_words), 1, _TYPO_LIKENESS))


def _words_of(name: Name) -> list[str]:
    return split(" ".join((name.name, *name.aliases)))


def _nicknamed(situation: Situation, secluded: set[str]) -> list[Name]:
    """The people and secluded things, under the words that have been learned for them."""
    kinds = {n.name: n.kind for n in situation.names if n.kind == "person" or n.name in secluded}
    known = sorted(each for each in situation.nicknames if each[1] in kinds)
    return [Name(name, kinds[name], (words,)) for words, name in known]


def _telling_words(names: Iterable[Name]) -> list[str]:
    """A word of grammar tells nothing, unless someone is called by it, as Don is."""
    words = (
        word
        for name in names
        for word in _words_of(name)
        if word not in (ROBOT, USER, name.kind)
        and (word == name.name or not word.isdigit())
        and (not is_grammar(word) or (word != "the" and word == split(name.name)[0]))
    )
    return list(dict.fromkeys(words))


def _marked(word: re.Match[str]) -> bool:
    """Whether it stands where an order has a person. The gate can take Ward for a word."""
    before = word.string[: word.start()].rstrip()
    capital = word[0].istitle() and before[-1:] not in ("", ".", "!", "?")
    placed = _ADDRESSING.search(before) or _HAVING.match(word.string, word.end())
    return bool(capital or placed) and not is_grammar(word[0].lower())


def _rare(word: str) -> bool:
    knows = shared_embedder().knows
    return not (knows(word) or knows(word.removesuffix("s")) or is_grammar(word))


def _plain(word: str) -> str:
    """Without accents and digits."""
    return "".join(filter(str.isalpha, unicodedata.normalize("NFKD", word)))


def _wholes(texts: Iterable[str]) -> list[str]:
    return [rf"(?<!\w){re.escape(text)}(?!\w)" for text in sorted(texts, key=len, reverse=True)]
