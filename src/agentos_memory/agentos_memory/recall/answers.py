"""Answers from the timelines. Each names the facts that it rests on."""

from collections.abc import Callable
from dataclasses import replace

from agentos_memory.graph.nodes import Node
from agentos_memory.recall import deeds, overviews, pictures, whereabouts
from agentos_memory.recall.enquiry import Answer, Enquiry
from agentos_memory.recall.questions import Ask
from agentos_memory.recall.quoting import later_mention, quoted
from agentos_memory.recall.telling import listed

_MOST_SUBJECTS = 50
_ABOUT_ALL: dict[Ask, Callable[[Enquiry], Answer | None]] = {
    "contents": overviews.contents,
    "changes": overviews.changes,
    "tasks": overviews.tasks,
    "usual": overviews.usual,
}
_ABOUT_ONE: dict[Ask, Callable[[Enquiry, Node], Answer | None]] = {
    "where": whereabouts.where,
    "where_before": whereabouts.where_before,
    "where_first": whereabouts.where_first,
    "where_found": whereabouts.where_found,
    "whether": deeds.whether,
    "is_at": whereabouts.is_at,
    "state": whereabouts.state,
    "who_has": whereabouts.who_has,
    "when_seen": whereabouts.when_seen,
    "who": deeds.who,
    "when": deeds.when,
}


def answer(enquiry: Enquiry) -> Answer | None:
    question = enquiry.question
    if question.ask in _ABOUT_ALL:
        return _ABOUT_ALL[question.ask](enquiry)
    subjects = enquiry.named(question.subject)[:_MOST_SUBJECTS]
    found = [each for subject in subjects if (each := _ABOUT_ONE[question.ask](enquiry, subject))]
    found.sort(key=lambda each: -max(fact.until for fact in each.facts))
    if (
        len(found) == 1
        and question.ask in ("where", "state")
        and not (question.period or question.actor)
    ):
        return _with_later_mention(enquiry, found[0])
    if len(found) < 2:
        return found[0] if found else pictures.pictured(enquiry)
    return Answer(
        listed([each.text for each in found], "\n"),
        facts=tuple(fact for each in found for fact in each.facts),
        conflict=any(each.conflict for each in found),
        from_the_start=found[0].from_the_start,
    )


def _with_later_mention(enquiry: Enquiry, found: Answer) -> Answer:
    """Rules miss some ways of saying that a thing has moved, and a stale place must not pass."""
    text = found.text.removeprefix("Yes. ").removeprefix("No. ")
    if later := later_mention(enquiry.graph, found.facts[0]):
        return replace(found, text=f"{text} Later, {quoted(later)}", evidence=(later,))
    seen = pictures.pictured(enquiry, after=max(fact.until for fact in found.facts))
    return (
        replace(found, text=f"{text} Later, {seen.text}", evidence=seen.evidence) if seen else found
    )
