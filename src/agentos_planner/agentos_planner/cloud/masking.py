"""Placeholders for what is personal, in all that one request says.

Each word of a name has its own: sam_jones is name1_name2, and "Sam's desk" is "name1's desk". So
the model sees which names go together, or could be confused, and each can be restored.
"""

import json
import re
import unicodedata
from collections.abc import Iterable, Sequence
from difflib import get_close_matches
from functools import cache

from agentos_core.goal import Condition, Goal
from agentos_core.language import Name
from agentos_planner.cloud.probe import NameProbe, words

_WORD = re.compile(r"[^\W_]+")
_PLACEHOLDER = re.compile(r"(name|message|private)\d+s?")
_COORDINATES = re.compile(r"\(-?\d+\.\d+, -?\d+\.\d+\)")
_NAME_SCORE, _CUED_NAME_SCORE = 0.1, -0.2
_NAME_LIKENESS, _TYPO_LIKENESS, _SURE_TYPO_LIKENESS = 0.75, 0.8, 0.9


def split(text: str) -> list[str]:
    return _WORD.findall(text.lower())


def messages_in(goal: Goal | None) -> list[str]:
    return [c.args[1] for c in goal.conditions if c.predicate == "told"] if goal else []


class Mask:
    """`speech` is everything that people said, among what will be masked.

    It is read first, since a word that is a name in one place must be hidden in all of them.
    """

    def __init__(
        self,
        names: Sequence[Name],
        probe: NameProbe,
        speech: Iterable[str] = (),
        messages: Iterable[str] = (),
    ) -> None:
        self._probe = probe
        self._stand_ins: dict[str, str] = {}
        self._corrections: dict[str, str] = {}
        self._misspellings: dict[str, str] = {}
        self._scene_words = {word for name in names for word in _words_of(name)}
        personal = (w for name in names if name.kind == "person" for w in _words_of(name))
        self._people = [w for w in dict.fromkeys(personal) if _could_be_name(w)]
        for word in self._people:
            self._hide(word)
        texts = dict.fromkeys(text for text in messages if text.strip())
        self.messages = {f"message{number}": text for number, text in enumerate(texts, 1)}
        self._spellings = {
            spelling.lower(): placeholder
            for placeholder, text in self.messages.items()
            for spelling in (text.strip(), json.dumps(text, ensure_ascii=False)[1:-1])
        }
        self._pieces = _pieces_pattern(self._spellings)
        for text in speech:
            self._notice(text)

    def text(self, text: str) -> str:
        return self._pieces.sub(self._piece, _COORDINATES.sub("(a point)", text))

    def name(self, name: str) -> str:
        """A name of the scene. No two get the same mask."""
        return _WORD.sub(lambda match: self._word(match[0]), name)

    def aliases(self, name: Name) -> list[str]:
        """With the misspellings that were heard, so that the model can link them."""
        own = _words_of(name)
        heard = [word for word, meant in self._misspellings.items() if meant in own]
        return [self.text(alias) for alias in (*name.aliases, *heard)]

    def meant(self, word: str) -> str:
        """The word of the scene that this one seems to misspell, or else itself."""
        return self._misspellings.get(word) or self._corrections.get(word, word)

    def condition(self, condition: Condition) -> str:
        subject, *rest = condition.args
        last = self.text if condition.predicate == "told" else self.name
        return f"{condition.predicate}({', '.join([self.name(subject), *map(last, rest)])})"

    def goal(self, goal: Goal) -> str:
        return " then ".join(" and ".join(map(self.condition, s.conditions)) for s in goal.stages)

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

    def _piece(self, match: re.Match[str]) -> str:
        if match.lastgroup == "word":
            return self._word(self._corrections.get(match[0].lower(), match[0]))
        return self._spellings.get(match[0].lower()) or self._hide(match[0].lower(), "private")

    def _word(self, written: str) -> str:
        word = written.lower()
        if word in self._stand_ins:
            return self._stand_ins[word]
        if word.endswith("s") and word[:-1] in self._people:
            return self._stand_ins[word[:-1]] + "s"
        if sum(map(str.isdigit, word)) >= 5:
            return self._hide(word, "private")
        return self._hide(word) if self._looks_personal(word) else written

    def _hide(self, word: str, kind: str = "name") -> str:
        return self._stand_ins.setdefault(word, f"{kind}{len(self._stand_ins) + 1}")

    def _looks_personal(self, word: str) -> bool:
        if not _could_be_name(word):
            return False
        letters = _plain(word)
        if _PLACEHOLDER.fullmatch(word) or letters in map(_plain, self._people):
            return True
        glued = any(len(part) > 2 and part in letters for part in self._people)
        if glued and not self._probe.common(letters) and word not in words("ordinary"):
            return True
        return len(letters) > 1 and self._probe.score(letters) > _NAME_SCORE

    def _notice(self, text: str) -> None:
        """Find the names that only their place in a sentence, or their rarity, gives away."""
        before, end = "", 0
        for match in self._pieces.finditer(text):
            word = match[0].lower()
            stranger = {word, word.removesuffix("s")}.isdisjoint(self._people)
            if match.lastgroup == "word" and stranger and _could_be_name(word):
                opens = not end or re.search(r"[.!?]", text[end : match.start()])
                capital = match[0][0].isupper() and not (opens or text.isupper())
                self._judge(
                    word, before, capital or bool(_owner_pattern().match(text, match.end()))
                )
            before, end = word, match.end()

    def _judge(self, word: str, before: str, marked: bool) -> None:
        """A word is `marked` by a capital, or by having or doing something."""
        known = not self._scene_words.isdisjoint((word, word.removesuffix("s")))
        rare = not (known or self._probe.common(word))
        cued = marked or before in words("cues") or before in self._stand_ins
        personal = self._looks_personal(word) or (
            cued and self._probe.score(word) > _CUED_NAME_SCORE
        )
        likeness = _SURE_TYPO_LIKENESS if personal else _TYPO_LIKENESS
        if before in words("titles") or (marked and not known):
            self._hide(word)
        elif rare and (meant := get_close_matches(word, sorted(self._scene_words), 1, likeness)):
            # The scene's word is sent in place of its typo, which might have been a name.
            self._corrections[word] = meant[0]
            return
        elif rare or personal:
            self._hide(word)
        suspect = word in self._stand_ins or (cued and word not in words("ordinary"))
        meant = get_close_matches(_plain(word), self._people, 1, _NAME_LIKENESS)
        if suspect and meant and not known:
            self._hide(word)
            self._misspellings[word] = meant[0]


def _words_of(name: Name) -> list[str]:
    return split(" ".join((name.name, *name.aliases)))


def _could_be_name(word: str) -> bool:
    return not (word.isdigit() or word in words("grammar") or word in words("titles"))


def _plain(word: str) -> str:
    """Without accents and digits."""
    return "".join(filter(str.isalpha, unicodedata.normalize("NFKD", word)))


@cache
def _owner_pattern() -> re.Pattern[str]:
    """What follows someone who has or does something."""
    return re.compile(rf"(?:['\u2019]s| (?:{'|'.join(words('deeds'))}))\b", re.IGNORECASE)


def _pieces_pattern(messages: Iterable[str]) -> re.Pattern[str]:
    digit = f"(?:{'|'.join(sorted(words('digits')))})"
    private = [
        *(rf"(?<!\w){re.escape(text)}(?!\w)" for text in sorted(messages, key=len, reverse=True)),
        r"[\w.+-]+@[\w-]+(?:\.[\w-]+)*",
        r"\b\w+(?: dot \w+)* at \w+(?: dot \w+)+",
        r"\+?\d(?:[ ()./-]{0,2}\d){4,}",
        rf"\b{digit}(?:[ ,-]+{digit}\b){{4,}}",
    ]
    return re.compile(f"(?P<private>{'|'.join(private)})|(?P<word>{_WORD.pattern})", re.IGNORECASE)
