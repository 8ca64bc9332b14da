"""Answering by quoting a record, for questions that no timeline covers."""

import re
from datetime import datetime

import numpy as np

from agentos_memory.english.periods import find_periods
from agentos_memory.graph.cards import SCALE, has_meaning, text_of
from agentos_memory.graph.facts import LOCATION, Fact
from agentos_memory.graph.nodes import Graph, Node
from agentos_memory.graph.stems import stem, terms, words
from agentos_memory.recall import telling
from agentos_memory.recall.cues import FROM_NOW, Cues
from agentos_memory.recall.enquiry import Answer
from agentos_memory.recall.index import Index
from agentos_memory.recall.naming import LIGHT, is_named, is_placed, noun_pattern
from agentos_memory.recall.questions import BOOK, Question, state_of
from agentos_memory.recall.remarks import SENTENCE_END, SIGNS, dispute, stated_in, time_meant
from agentos_memory.recall.whereabouts import deciding

# The least cosine of two words: pizza for "what food", hate for dislike, and bicycle for bike.
_EXAMPLE, _AKIN, _SYNONYM = 0.45, 0.55, 0.75
_OF_A_PLACE = ("where", "where_first", "where_found", "is_at")
_OF_ONE_THING = (*_OF_A_PLACE, "state", "who", "when_seen")
_AS_GOOD, _AS_GOOD_IF_NEWER = 0.05, 0.15
_LONGEST_QUOTE = 400
_MENTIONS_READ = 20
_OWNED = re.compile(r"\b(?!(?:It|That|What|Who|When|Where|There)\b)([A-Z]\w+)['\u2019]s (\w+)")
_NEEDS = [(re.compile(each["asked"]), each["told"]) for each in BOOK["needs"]]


class Quoting:
    """A record answers if it has the question's words or their kin, its person and time, and
    something of the kind that is asked for."""

    def __init__(
        self, text: str, question: Question | None, cues: Cues, graph: Graph, index: Index
    ) -> None:
        self._question, self._cues, self._graph, self._index = question, cues, graph, index
        self._plain = " ".join(words(text))
        self._asks_when = bool(SIGNS["when"].search(self._plain))
        self._needs = [told for asked, told in _NEEDS if asked.search(self._plain)]
        self._terms = {s: word for s, word in cues.terms.items() if s not in LIGHT} or cues.terms
        if question and question.ask in _OF_ONE_THING:  # the rest is only how it was asked
            state = question.place if question.ask == "state" else ""
            named = terms(f"{question.subject} {question.actor} {question.verb}")
            named |= {} if state else terms(question.place)
            self._terms = {s: word for s, word in self._terms.items() if s in named} or self._terms
            if state:  # that it is open also answers whether it is shut
                told = "|".join(deciding(state_of(state))).replace("closed", "closed|shut")
                self._needs.append(rf"(?i)\b(?:{state}|{told})\b(?! the| an? )")
        # To break is akin to repair, so a deed needs its own verb or one that is listed for it.
        verb = question.verb if question and question.ask == "who" else ""
        self._deed = terms(" ".join([verb, *SIGNS["deed"].findall(self._plain)])).keys()
        if verb == "from":
            self._needs.append(rf"(?i)\b(?:from|sent|gave|{_same_deed(verb)})\b")
        self._owners = {stem(noun.lower()): owner for owner, noun in _OWNED.findall(text)}
        self._proper = terms(" ".join(re.findall(r"(?<=[a-z] )[A-Z][a-z]+", text))).keys()
        self._sort = terms(" ".join(SIGNS["sort"].findall(self._plain))).keys()
        self.support: dict[int, float] = {}

    def answer(self, candidates: list[Node], enough: float) -> Answer | None:
        if self._question and self._question.ask in ("tasks", "changes", "where_before", "whether"):
            return None
        self.support = {node.id: self._support(node) for node in candidates}
        best = max(self.support.values(), default=0.0)
        of_now = SIGNS["latest"].search(self._plain)
        least = max(best - (_AS_GOOD_IF_NEWER if of_now else _AS_GOOD), enough)
        good = [node for node in candidates if self.support[node.id] >= least]
        if not good:
            return None
        if of_now:
            good.sort(key=lambda node: (-node.time, -node.id))
        node, later = good[0], self._update(good[0], candidates, enough)
        if later and self.support[later.id] >= enough:
            node, later = later, None
        text = quoted(node, self._terms)
        is_list = self._question and self._question.ask == "contents"
        if not (is_list or later) and (other := next((n for n in good if dispute(node, n)), None)):
            text = f"The evidence conflicts. {text} But {quoted(other, self._terms)}"
            return Answer(text, evidence=(node, other), conflict=True)
        meant = time_meant(node) * self._asks_when
        text = f"{meant}. " * bool(meant) + text[:1].upper() + text[1:]
        if later:
            return Answer(f"{text} Later, {quoted(later, self._terms)}", evidence=(node, later))
        value = meant if "refers_to" in node.info else node.info["time"]
        return Answer(text, value * self._asks_when, evidence=(node,))

    def _update(self, node: Node, candidates: list[Node], enough: float) -> Node | None:
        """Later news of a change to the same matter, which may lack one of the question's words."""
        if self._cues.period or SIGNS["past"].search(self._plain):
            return None
        news = []
        for each in candidates:
            stated = stated_in(each)
            lacking = self._terms.keys() - terms(stated).keys()
            is_near = len(lacking) < 2 <= len(self._terms) - len(lacking)
            is_near = is_near and not self._needs_exactly(lacking) and self._is_about_them(each)
            is_news = each.time > node.time and SIGNS["news"].search(stated)
            if is_news and (is_near or self.support[each.id] >= enough):
                news.append(each)
        return max(news, key=lambda each: each.time, default=None)

    def _support(self, node: Node) -> float:
        stated = stated_in(node, conditions=not self._question)
        if "bare" in node.info:  # all that it holds is in the timelines
            return 0.0
        if node.kind == "task" and self._question and self._question.ask in _OF_A_PLACE:
            return 0.0  # an order says where a thing should go, and not where it is
        if not (stated and self._is_about_them(node) and self._is_of_the_time(node)):
            return 0.0
        told = f"{node.info.get('speaker', '')}: {stated}"
        topic = "|".join(map(noun_pattern, self._terms.values())) or r"\w+"
        needs = (re.search(need.replace("TOPIC", f"(?:{topic})"), told) for need in self._needs)
        if not (all(needs) and self._fits(node, stated)):
            return 0.0
        # A reply is about whatever was asked.
        before = self._graph.get(self._graph.heads(node.id, "follows")).values()
        asked = [each.label for each in before if "?" in each.label and "speaker" in node.info]
        held = terms(" ".join([*asked, told, node.info.get("place", "")]))
        if "caption" in node.info:  # a picture of an open door does not tell who opened it
            held = {s: w for s, w in held.items() if s not in self._deed or s in terms(node.label)}
        for term, word in self._terms.items():
            if (same := _same_deed(word)) and re.search(rf"\b(?:{same})\b", stated, re.IGNORECASE):
                held[term] = word
        return self._likeness(held)

    def _likeness(self, held: dict[str, str]) -> float:
        """The mean over the question's words of how near the record comes; 0 if it lacks one."""
        lacking = {s: word for s, word in self._terms.items() if s not in held}
        if not lacking:
            return float(bool(self._terms or self._cues.names))
        others = {s: word for s, word in held.items() if has_meaning(word) and s not in self._terms}
        if not others or self._needs_exactly(set(lacking)):
            return 0.0
        ours, theirs = (self._index.meanings(each).astype(np.float32) for each in (lacking, others))
        nearest = (ours @ theirs.T).max(axis=1) / SCALE**2
        alone = len(lacking) == len(self._terms) and not self._cues.names
        least = [_SYNONYM if alone else _EXAMPLE if s in self._sort else _AKIN for s in lacking]
        # A long question may have one word that its answer does without.
        spared = len(self._terms) >= 4 and not self._question
        if np.count_nonzero(nearest < least) > spared:
            return 0.0
        return 1 - float(np.where(nearest < least, 1, (1 - nearest) / 2).sum()) / len(self._terms)

    def _needs_exactly(self, stems: set[str]) -> bool:
        """Blue is akin to red, and Anna to Hannah, yet one is never the other."""
        said = (self._terms[each] for each in stems)
        exact = any(not has_meaning(word) or SIGNS["exact"].fullmatch(word) for word in said)
        return exact or not stems.isdisjoint(self._proper | self._deed)

    def _is_about_them(self, node: Node) -> bool:
        """ "Thanks, Anna!" says nothing about Anna."""
        names = self._cues.names
        if not names or terms(node.info.get("speaker", "")).keys() & names.keys():
            return True
        either = "|".join(map(re.escape, names.values()))
        told = rf"(?<!, )(?<!hey )(?<!hi )(?<!thanks )\b(?:{either})\b(?![,!])"
        return bool(re.search(told, text_of(node), re.IGNORECASE))

    def _is_of_the_time(self, node: Node) -> bool:
        period, told = self._cues.period, "refers_to" in node.info
        told = told or bool(SIGNS["time"].search(node.label))
        # When something was said is when it happened only if it is told as a deed or a sighting.
        is_event = "speaker" not in node.info or SIGNS["past"].search(node.label)
        if self._asks_when and not told and (node.info.get("undated") or not is_event):
            return False
        if (
            period
            and period.words.lower() in node.label.lower()
            and not FROM_NOW.search(period.words)
        ):
            return True
        if not period or period.start.timestamp() <= node.time < period.end.timestamp():
            return True
        meant = find_periods(node.label, datetime.fromisoformat(node.info["time"]))
        return any(each.start < period.end and each.end > period.start for each in meant)

    def _fits(self, node: Node, stated: str) -> bool:
        """A question of a known form names its thing exactly. Ben's birthday is not Anna's."""
        owned = [(owner, stem(noun.lower())) for owner, noun in _OWNED.findall(stated)]
        for noun, asked in self._owners.items():
            owners = {owner for owner, each in owned if each == noun}
            if owners and asked not in stated and "my" not in words(stated):
                return False
        if not (question := self._question):
            return True
        if not is_named(question.subject, f"{stated} {node.info.get('speaker', '')}"):
            return False
        if question.ask in ("who", "when") and SIGNS["order"].match(stated):
            return False
        if question.ask in _OF_A_PLACE:
            has_place = "place" in node.info and "speaker" not in node.info
            return is_placed(question.subject, stated, has_place=has_place)
        if question.ask == "contents":
            inside = (
                rf"\b(?:in|inside|on|under|at|with) (?:\w+ ){{0,2}}{noun_pattern(question.place)}"
            )
            return bool(
                re.search(
                    rf"{inside}|{noun_pattern(question.place)} (?:of|hold|contain|has)",
                    " ".join(words(stated)),
                )
            )
        return True


def _same_deed(verb: str) -> str:
    return "|".join(told for asked, told in BOOK["same_deed"].items() if re.fullmatch(asked, verb))


def later_mention(graph: Graph, fact: Fact) -> Node | None:
    """A statement since the fact that may outdate it, though it was not read so."""
    query = " ".join(f'"{each}"' for each in terms(fact.name.rpartition("'s ")[2]))
    if not query:
        return None
    latest = "SELECT rowid FROM words WHERE words MATCH ? ORDER BY rowid DESC LIMIT ?"
    found = graph.get(graph.store.column(latest, query, _MENTIONS_READ)).values()
    for node in sorted(found, key=lambda node: -node.time):
        unread = node.kind not in ("task", "experience") and not graph.tails("observed_in", node.id)
        is_later = node.time > fact.until and "refers_to" not in node.info
        is_news = not terms(fact.value).keys() <= terms(text_of(node)).keys()
        if is_later and unread and is_news and _bears_on(fact, stated_in(node)):
            return node
    return None


def _bears_on(fact: Fact, stated: str) -> bool:
    if fact.slot == LOCATION:
        return is_placed(fact.name, stated, has_place=False)
    return bool(re.search(rf"\b{BOOK['parts']['state']}\b(?! the| an? )", stated))


def quoted(node: Node, wanted: dict[str, str] | None = None) -> str:
    info, said = node.info, node.label or node.info.get("caption", "")
    if len(said) > _LONGEST_QUOTE:
        parts = SENTENCE_END.split(said)
        said = max(parts, key=lambda part: len(terms(part).keys() & (wanted or {})))
    speaker = info.get("speaker") and telling.name(info["speaker"], person=True, subject=True)
    own = f"robot {info['origin']} reported" if "origin" in info else "I noted"
    about = [f"{speaker} said" if speaker else own]
    about += [telling.on(datetime.fromisoformat(info["time"]))] * (not info.get("undated"))
    about += [f"in {telling.name(info['place'])}"] if "place" in info else []
    picture = f' (with a picture: "{info["caption"]}")' if node.label and "caption" in info else ""
    return f'{" ".join(about)}: "{said[:_LONGEST_QUOTE]}"{picture}'
