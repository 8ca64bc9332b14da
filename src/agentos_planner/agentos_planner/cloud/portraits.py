"""Finding the words that describe a person, such as "tall man in a red jacket"."""

import re
from collections.abc import Collection

from agentos_core.goal import SIGNATURES, USER, Condition, Goal, description_in
from agentos_core.scene import Scene
from agentos_models.privacy.lexicon import among
from agentos_planner.cloud.clearance import is_grammar

_WORN = """apron backpack beanie belt blazer blouse boots braids cane cap cardigan clothes coat
crutches dress earrings eyes fleece glasses gloves goggles gown hair hat headphones headscarf helmet
hijab hood hoodie jacket jeans jersey jumper lanyard leggings mask necktie overalls overcoat pants
parka ponytail raincoat robe sandals sari scarf scrubs shirt shoes shorts skirt sneakers spectacles
stick suit sunglasses sweater sweatshirt tie tracksuit trainers trousers turban uniform vest
waistcoat wheelchair"""
_WORN_WORDS = frozenset(word.removesuffix("s") for word in _WORN.split())
_TELLING_ALONE = re.compile(r"(?:wo|gentle)?m[ae]n|boys?|girls?|lady|ladies")
_ANYONE = ("one", "anyone", "anybody", "whoever", "everyone")
_VERBS = ("tell", "ask", "remind", "find", "give", "bring", "hand", "count", "many", "let", "meet")
_TOKEN = re.compile(r"\w+(?:-\w+)*")
_WORDS = r"(?P<words>[\w-]+(?: [\w-]+){0,4})"
_BEFORE = re.compile(r"(?:\b(?:the|an?|that|this) (?:[\w-]+,? ){1,4}|(?:[\w-]+ ){1,3})$")
_AFTER = re.compile(
    r"(?:,? (?:who is|who['\u2019]s|who|that is|is))?(?P<link>,? (?:dressed in|wearing|wears"
    rf"|carrying|holding|with|has|in|and)|,) (?P<article>(?:an?|the|his|her) )?{_WORDS}"
)
_DRESSED = re.compile(rf"\b(?:wearing|wears|dressed in) (?:(?:an?|the|his|her) )?{_WORDS}")
_ARTICLE = re.compile(r"^(?:the|an?) ")


def portraits_in(text: str, scene_words: Collection[str] = ()) -> list[str]:
    """In lower case, and without an article. `scene_words` are those of its rooms and things."""
    text, found = text.lower(), []
    for noun in _TOKEN.finditer(text):
        word, (start, end) = noun[0], noun.span()
        following = _TOKEN.search(text, end)
        # As in "guest room" and "nurse's desk".
        compound = word in scene_words and following and following[0] in scene_words
        if compound or text[end : end + 1] in ("'", "\u2019"):
            continue
        if _is_person(word) or word in _ANYONE:
            after = _end(text, end, scene_words, vague=word in _ANYONE)
            if word not in _ANYONE or after > end:
                start = _start(text, start)
            if (start, after) != noun.span() or _TELLING_ALONE.fullmatch(word):
                found.append(text[start:after])
    for dressed in _DRESSED.finditer(text):
        found.append(text[dressed.start() : dressed.start("words") + len(_phrase(dressed))])
    return list(dict.fromkeys(found))


def portraits_of(goal: Goal | None) -> list[str]:
    """Its descriptions that may be of a person."""
    tests = [stage.test for stage in goal.stages if stage.test] if goal else []
    conditions = (*(goal.conditions if goal else ()), *tests)
    return [
        text for c in conditions for index in range(len(c.args)) if (text := portrait(c, index))
    ]


def portrait(condition: Condition, index: int) -> str:
    """That argument's words, if they may describe a person."""
    role = SIGNATURES.get(condition.predicate, condition.args)[index]
    if role == "TEXT":
        text = condition.args[index].lower() if condition.predicate == "is" else ""
    else:
        text = description_in(condition.args[index])
    personal = role == "PERSON" or any(_is_person(w) or _is_worn(w) for w in _TOKEN.findall(text))
    return _ARTICLE.sub("", text) if personal else ""


def people_looks(scene: Scene) -> list[str]:
    people = (thing for thing in scene.belief.things if thing.kind == "person")
    return [phrase for person in people for phrase in (*person.looks, person.status) if phrase]


def _is_person(word: str) -> bool:
    listed = among(word, "persons") or among(word, "users") or word in ("people", "adult")
    return listed and not is_grammar(word) and word != USER and not word.endswith("self")


def _is_worn(word: str) -> bool:
    return word.rpartition("-")[2].removesuffix("s") in _WORN_WORDS or among(word, "bodies")


def _start(text: str, noun: int) -> int:
    before = _BEFORE.search(text, max(0, noun - 120), noun)
    for word in reversed(list(_TOKEN.finditer(text, before.start(), noun)) if before else []):
        if is_grammar(word[0]) or word[0] in _VERBS or "_" in word[0]:
            break
        noun = word.start()
    return noun


def _end(text: str, end: int, scene_words: Collection[str], *, vague: bool) -> int:
    """Past what they wear and carry, but not past where they are."""
    first = end
    while after := _AFTER.match(text, end):
        phrase, link, article = _phrase(after), after["link"].strip(", "), after["article"]
        words = phrase.split()
        if not any(map(_is_worn, words)):
            placed = all(word in scene_words or "_" in word for word in words)
            placed |= link == "in" and article == "the "
            goes_on = link in ("and", "") and not (end > first and article in ("a ", "an "))
            if vague or placed or goes_on:
                break
        elif link in ("and", "") and (end == first or words[0] in _VERBS):
            break
        end = after.start("words") + len(phrase)
    return end


def _phrase(match: re.Match[str]) -> str:
    words = match["words"].split(" ")
    words = words[: next((i for i, word in enumerate(words) if is_grammar(word)), None)]
    worn = [index + 1 for index, word in enumerate(words) if _is_worn(word)]
    return " ".join(words[: max(worn, default=None)])
