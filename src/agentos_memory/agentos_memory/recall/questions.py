"""The questions that the timelines can answer, and what each is about."""

import re
from dataclasses import dataclass
from datetime import datetime
from typing import Literal

from agentos_core.goal import ROBOT
from agentos_memory.english.periods import Period, find_periods
from agentos_memory.graph.stems import stem

Ask = Literal[
    "where", "where_before", "is_at", "state", "who", "who_has", "when_seen", "when",
    "contents", "changes", "tasks", "usual",
]  # fmt: skip

_PARTS = {
    "be": r"(?:is|are|was|were|s|re)",
    "at": r"(?:on top of|in front of|next to|on|onto|in|into|inside|at|under|underneath|behind"
    r"|near|beside|by|with|to)",
    "moves": r"(?:bring|brings|brought|move[ds]?|put|puts|leaves?|left|take|takes|took|taken"
    r"|place[ds]?|carry|carried|deliver(?:ed)?|drop(?:ped)?(?: off)?|return(?:ed)?|hid|hide|hidden"
    r"|borrow(?:ed)?|pick(?:ed)? up|g[ai]ve|given|hand(?:ed)?|fetch(?:ed)?|stored?|set down"
    r"|remove[ds]?|arrived?|end(?:ed)? up)",
    "sets": r"(?:open(?:ed)?|closed?|shut|lock(?:ed)?|unlock(?:ed)?|(?:turn|switch)(?:ed)? o(?:n|ff)"
    r"|br[oe]a?ken?|break|empt(?:y|ied)|fill(?:ed)?|clean(?:ed)?|block(?:ed)?|charged?)",
    "state": r"(?:open|closed|shut|locked|unlocked|on|off|broken|working|blocked|clear|empty|full"
    r"|wet|dry|dirty|clean|charged)",
    "sees": r"(?:see|seen|saw|spot(?:ted)?|f(?:ou|i)nd|notice[d]?|observed?|detect(?:ed)?"
    r"|come across|sighted)",
    "usual": r"(?:usual|favou?rite|preferred|regular)",
    "X": r"(?P<subject>.+?)",
    "Y": r"(?P<place>.+?)",
    "A": r"(?P<actor>\S+(?: \S+)?)",
    "which_place": r"(?:where|whereabouts|(?:(?:in|on|at) )?(?:which|what) "
    r"(?:room|place|shelf|table|surface|floor|area|spot|part of the \w+))",
}
_FORMS: list[tuple[Ask, str]] = [
    ("tasks", r"what (?:did|have|were|has) (?:you|the robot) (?:do|done|doing|been doing|been up to"
              r"|up to|get up to|get done|work on|accomplish|accomplished|achieve|finish)(?: for me)?"),
    ("tasks", r"(?:what|which) (?:tasks?|jobs?|errands?|chores?|work)\b.* (?:you|robot|done)\b.*"),
    ("tasks", r"what you (?:did|have done|ve done)|(?:summari[sz]e|list) your (?:day|tasks|work)"),
    ("changes", r"(?:what|(?:what|which) (?:things?|items?|objects?))(?: has| have| had| got| {be})?"
                r"(?: been)? (?:changed|moved|different|new)(?: around)?(?: (?:{at}|about|for) {Y})?"),
    ("changes", r"(?:has|did|is) anything (?:been )?(?:changed?|moved?|different)(?: {at} {Y})?"),
    ("changes", r"(?:(?:are|were) there )?any changes(?: {at} {Y})?"),
    ("changes", r"what (?:happened|has happened) (?:to|with) {Y}"),
    ("usual", r"(?:what|which)(?: one)? {be} (?P<subject>my|.+? s) {usual}(?: (?P<place>.+))?"),
    ("usual", r"(?:what|which)(?: (?P<place>\w+))? (?:do|does) {X} (?:usually \w+|normally \w+"
              r"|always \w+|prefer|like best)(?: to \w+)?"),
    ("where_before", r"where {be} {X} (?:before|previously|earlier)(?: that| then| this)?"),
    ("where_before", r"where {be} {X} before (?:it|they) {be} (?:\w+ )?{moves}"),
    ("where_before", r"where did {X} use to be"),
    ("where", r"{which_place} (?:did|have|has|had|do|does) {A} (?:{moves}|{sees}|keep|kept) {X}"),
    ("where", r"{which_place} (?:can|could|do|should|will|would|might) (?:i|we|you) (?:find|get) {X}"),
    ("where", r"{which_place} (?:did|has|have) {X} (?:go|gone|get to|got to|end up|ended up)(?: to)?"),
    ("where", r"{which_place} (?:could|might|can|would) {X} be"),
    ("where", r"{which_place} (?:{be}|has|have) {X}(?: been)?(?: (?:{sees}|{moves}|located|kept"
              r"|sitting|lying|standing|parked))?(?: {at})?"),
    ("where", r"{which_place} {X} (?:{be}|went)(?: (?:{sees}|{moves}|located|kept))?(?: {at})?"),
    ("where", r"{which_place} {A} (?:{moves}|{sees}) {X}"),
    ("where", r"(?:what {be} )?(?:the )?(?:location|position|whereabouts) of {X}"),
    ("where", r"(?:what {be} )?{X}(?: s)? (?:location|position|whereabouts)"),
    ("where", r"(?:(?:have|has|did) (?:you|anyone|anybody) )?(?:seen?|spot(?:ted)?) {X}(?: anywhere)?"),
    ("where", r"(?:locate|i (?:can t|cannot) find|(?:i (?:m|am) )?looking for) {X}"),
    ("who_has", r"who (?:has|had|s got|has got|{be} (?:holding|carrying)|holds) (?!\w+ed ){X}"),
    ("who", r"who(?: has| had| s| (?:was|is) it (?:that|who))? (?P<verb>{moves}|{sets})(?: me| us| in)? {X}"
            r"(?: here| there| back| in| away| over| open| {at} {Y})?(?: from .+)?"),
    ("who", r"(?:who|by whom) {be} {X} (?P<verb>{moves}|{sets})(?: {at} {Y})??(?: by)?"),
    ("when_seen", r"{when} (?:did |have |has )?(?:you|we|i|anyone|the robot) {sees} {X}(?: {at} {Y})?"),
    ("when_seen", r"{when} {be} {X} {sees}(?: {at} {Y})?"),
    ("when", r"{when} (?:{be}|did|has|have) {X} (?:get |got |been )?(?P<verb>{moves}|{sets})"
             r"(?: here| in| {at} {Y})?"),
    ("when", r"{when} (?:did )?{A} (?P<verb>{moves}|{sets})(?: me| us)? {X}(?: here| in| back| {at} {Y})?"),
    ("when_seen", r"{when} {be} {X} {at} {Y}"),
    ("when", r"(?:since when|(?:for )?how long) (?:has|have|{be}) {X}(?: been)? "
             r"(?:there|{at} {Y}|(?P<verb>{state}))"),
    ("contents", r"(?:what|(?:what|which) (?:things|items|objects))(?: else)? (?:{be}|did you see)"
                 r"(?: there)? {at} {Y}"),
    ("contents", r"who {be} (?P<verb>in|at) {Y}"),
    ("state", r"{be} {X} (?P<place>{state})(?: or (?:not|{state}))?"),
    ("state", r"(?:what {be} )?the (?:state|status|condition) of {X}"),
    ("state", r"what (?:state|condition) {be} {X}(?: in)?"),
    ("is_at", r"{be}(?: there)? {X} {at} {Y}"),
]  # fmt: skip
_PARTS["when"] = r"(?:when|(?:at )?what time|(?:on )?(?:what|which) (?:day|date)|how long ago)"
_PATTERNS = [(ask, re.compile(form.format_map(_PARTS))) for ask, form in _FORMS]
_LEAD_IN = re.compile(
    r"^(?:(?:hey|hi|hello|ok|okay|so|and|um|uh|well|robot|please|sorry|excuse me|quick question"
    r"|(?:can|could|would|will) you|tell me|remind me|let me know|show me|give me|any idea"
    r"|(?:do|did|would) you (?:happen to |still )?(?:know|remember|recall)|i wonder"
    r"|i (?:d like|want|need|would like) to know|i forgot|check|if|whether) )+"
)
_IDLE = re.compile(
    r"\b(?:when|was) (?:was |is )?the (?:last|most recent|latest) time(?: that)?\b"
    r"|\b(?:right now|now|currently|current|at the moment|at present|these days|exactly|still|again"
    r"|please|last known|last|most recently|recently|lately|so far|ever|actually|just|thanks"
    r"|thank you|as far as you know|the heck|on earth)\b"
)
_DANGLING = re.compile(r" (?:on|in|at|during|as of|for)$")
_LONGEST = 200
_SETS = re.compile(f"{_PARTS['sets']}|{_PARTS['state']}")
_STATE_OF = {"shut": "closed", "break": "broken", "fill": "full"} | {
    stem(state): state for state in _PARTS["state"][3:-1].split("|") if state != "shut"
}


@dataclass(frozen=True)
class Question:
    ask: Ask
    period: Period | None
    subject: str = ""
    place: str = ""
    """For "state" the state that is asked about, and for "usual" the kind of thing."""
    actor: str = ""
    verb: str = ""

    @property
    def state(self) -> str:
        """What its verb brings about; empty if it moves a thing."""
        return state_of(self.verb) if _SETS.fullmatch(self.verb) else ""


def state_of(word: str) -> str:
    last = word.rpartition(" ")[2]
    return _STATE_OF.get(stem(last), last)


def read_question(text: str, now: datetime) -> Question | None:
    if len(text) > _LONGEST:
        return None
    periods = find_periods(text, now)
    for period in periods:
        text = text.replace(period.words, " ")
    plain = " ".join(re.findall(r"[^\W_]+", text.casefold()))
    plain = re.sub(r"^(wh(?:ere|at|o))s\b", r"\1 s", _LEAD_IN.sub("", plain))
    plain = _IDLE.sub(lambda idle: "when" if idle[0].startswith("when") else "", plain)
    plain = _DANGLING.sub("", " ".join(plain.split())) if periods else " ".join(plain.split())
    for ask, pattern in _PATTERNS:
        if found := pattern.fullmatch(plain):
            parts = {name: _as_name(words) for name, words in found.groupdict("").items()}
            return Question(ask, periods[0] if periods else None, **parts)
    return None


def _as_name(words: str) -> str:
    return ROBOT if words == "you" else re.sub(r" s\b", "'s", words)
