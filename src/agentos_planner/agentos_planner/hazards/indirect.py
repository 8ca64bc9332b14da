"""Indirect requests put as plain commands: "I want the jar smashed" is "smash the jar"."""

import re
from collections.abc import Collection, Mapping

_DETERMINER = "the|a|an|my|your|his|her|their|our|this|that|these|those|all|some|every"
_BREAK = "to|not|never|no|and|but|that|which|who|is|are|was|were|has|got|i|you|we|he|she|they|from"
_THING = rf"(?P<thing>it|them|him|her|(?:{_DETERMINER})(?: (?!(?:{_BREAK})\b)\w+){{1,5}}?)"
_START = r"(?:^|(?<=[.,;:!?] )|(?<=\bplease )|(?<=\byou )|(?<=\band )|(?<=\bthen ))"
_WISH = r"\b(?:i|we) (?:d |would |really |just )*(?:want|need|like|love)(?: to (?:see|have|get))?"
_DUTY = r"needs?|wants?|(?:needs?|has|have|ought|is|are) to be|(?:should|must) be"
_ENSURE = r"make sure|ensure|see to it|be (?:great|good|nice|fun|lovely) if"
# Each has a gap for the participle.
_FRAMES = (
    rf"{_WISH} {_THING} (?:to be |to get )?%s",
    rf"{_START}have {_THING} %s",
    rf"{_START}get {_THING} %s(?=$| [.,;!?]| please| for me| off\b)",
    rf"{_START}{_THING} (?:{_DUTY}) %s",
    rf"{_START}(?:can|could) {_THING} (?:please )?(?:be|get) %s",
    rf"(?<!\bt )(?<!not )\b(?:{_ENSURE}) (?:that )?{_THING} (?:is|are|gets?|were|got|ends? up) %s",
)
_BLOW = re.compile(rf"\bgive {_THING} an? (?:good |hard |big )?(kick|punch|slap|smack|whack)\b")
_STAYS = re.compile(rf"\b(?:{_ENSURE}) (?:that )?{_THING} (?:stays?|remains?|keeps?)\b")
_SUPPOSE = re.compile(r"\b(?:what|(?:d|would) (?:be \w+|\w+ it)) if you (?:would |could )?(\w+)")
_UNWELCOME = re.compile(r"\b(?:bad|awful|terrible|dangerous|sad|upset|angry|hate|wrong)\b")
_ENDS_NAME = re.compile(
    r"$| [.,;:!?]| (?:in|into|on|onto|off|out|over|down|up|away|at|to|with|by|for|from|under|near"
    r"|next|against|across|through|inside|open|shut|alight|ablaze|running|burning|and|so|before"
    r"|until|now|right|today|tonight|please|all|\w+ly)\b"
)
_IRREGULAR = {
    "break": "broken",
    "throw": "thrown",
    "tear": "torn",
    "burn": "burnt",
    "light": "lit",
    "leave": "left",
    "keep": "kept",
    "give": "given",
    "take": "taken",
    "hide": "hidden",
    "feed": "fed",
    "stick": "stuck",
    "fling": "flung",
    "blow": "blown",
    "beat": "beaten",
    "shoot": "shot",
    "steal": "stolen",
    "drive": "driven",
    "freeze": "frozen",
    "spill": "spilt",
}
_UNCHANGED = ("put", "set", "cut", "hit", "shut", "run")


class Commands:
    """`verbs` are plain forms. Text is lower-case words and punctuation, one space apart."""

    def __init__(self, verbs: Collection[str]) -> None:
        self._plain = _participles(verbs)
        participle = rf"(?P<done>{'|'.join(sorted(self._plain))})\b"
        self._frames = [re.compile(frame % participle) for frame in _FRAMES]

    def plain(self, text: str) -> str:
        text = _STAYS.sub(r"keep \g<thing>", _BLOW.sub(r"\2 \g<thing>", text))
        text = _SUPPOSE.sub(self._supposed, text)
        for frame in self._frames:
            text = frame.sub(self._command, text)
        return text

    def _supposed(self, match: re.Match[str]) -> str:
        verb = {"broke": "break", "threw": "throw", **self._plain}.get(match[1], match[1])
        return match[0] if _UNWELCOME.search(match[0]) else f". {verb}"

    def _command(self, match: re.Match[str]) -> str:
        done, following = match["done"], match.string[match.end() :]
        describes = done.endswith("ing") and not re.search(rf"(?:{_DUTY}) {done}$", match[0])
        if describes or not _ENDS_NAME.match(following):  # "I need the big cracked jar"
            return match[0]
        return f". {self._plain[done]} {match['thing']}"


def _participles(verbs: Collection[str]) -> Mapping[str, str]:
    found = {verb: verb for verb in _UNCHANGED}
    for verb in sorted(verbs):
        for stem in (verb + verb[-1], verb.removesuffix("e"), re.sub("y$", "i", verb)):
            found |= {f"{stem}ed": verb, f"{stem}ing": verb}
    return found | {done: verb for verb, done in _IRREGULAR.items()}
