"""The periods that a text speaks of, put together from the single times in it."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from datetime import datetime
from functools import cache
from itertools import pairwise
from typing import NamedTuple

from agentos_memory.english import spans
from agentos_memory.english.dates import DATE_RULES, MONTHS, SEASONS, WEEKDAYS, Viewpoint, nearest
from agentos_memory.english.relative import (
    CLOCK,
    COUNT,
    PART,
    RELATIVE_RULES,
    UNIT,
    UNITS,
    WEEKDAY,
    counted,
    time_of_day,
)
from agentos_memory.english.spans import DAY, Span
from agentos_memory.english.words import listed, lowered

_CUES = listed("time_cues").union(
    MONTHS, WEEKDAYS, SEASONS, UNITS, (f"{unit}s" for unit in UNITS), "0123456789"
)
_WORD = re.compile(r"[a-z]+|\d")
_SENTENCE_END = re.compile(r"[!?;\n]|\.(?<![ap]\.m\.)(?=\s)(?!(?<=\b[a-z]{3}\.) \d)")
_SINGLY_SPACED = re.compile(r"(\S)|\s+")
_AHEAD = r"(?:\b(?:will|shall|won't|gonna|remind|upcoming|(?<!was )(?<!were )going to)|'ll)\b"
# Before a weekday, these put it on the calendar: "moved to Friday", "is due on Friday".
_PUT_OFF = "(?:postponed|rescheduled|pushed|delayed|put off|brought forward)"
_SCHEDULED = (
    rf"(?:(?<!had )(?<!had been )(?:moved|{_PUT_OFF})(?: (?!from)\w+){{0,3}} (?:to|until|till|for)"
    rf"|(?:been moved|{_PUT_OFF}) from(?: \w+ to)?"
    r"|(?:is|are|am|(?<=')(?:s|re|m))(?: now| still| not)?(?: on| at (?:[\d:.]+ ?(?:[ap]m)?|noon)"
    r"| (?:scheduled|planned|booked|set) for| (?:coming|arriving|visiting)(?: \w+){0,2} on)"
    r"|(?<!was )(?<!were )due(?: back| in)?(?: by)?)(?: on)? "
)
_THIRDS = {"early": 0, "start": 0, "beginning": 0, "mid": 1, "middle": 1, "late": 2, "end": 2}
_WEEKS = {"first": 0, "second": 1, "third": 2, "fourth": 3, "1st": 0, "2nd": 1, "3rd": 2, "4th": 3}
_LONGEST_LEAD = 48


@dataclass(frozen=True)
class Period:
    """From `start` up to but not including `end`, as the text's `words` name it."""

    start: datetime
    end: datetime
    words: str

    def __str__(self) -> str:
        return spans.spelled(Span(self.start, self.end))


class _Found(NamedTuple):
    first: int
    stop: int
    span: Span


def find_periods(text: str, said: datetime) -> list[Period]:
    """In order of appearance. A period open at one end reaches to the year 1900 or 2199."""
    return list(periods_by_offset(text, said).values())


def periods_by_offset(text: str, said: datetime) -> dict[int, Period]:
    lower = lowered(text)
    periods, offset = {}, 0
    for end in [*(found.end() for found in _SENTENCE_END.finditer(lower)), len(lower)]:
        if not _CUES.isdisjoint(_WORD.findall(lower, offset, end)):
            kept = list(_SINGLY_SPACED.finditer(lower, offset, end))
            sentence = "".join(found[1] or " " for found in kept)
            view = Viewpoint(said, ahead=bool(_pattern(_AHEAD).search(sentence)))
            with suppress(ValueError, OverflowError):  # said at the very edge of the calendar
                for first, stop, span in _in_sentence(sentence, view):
                    start = kept[first].start()
                    periods[start] = Period(*span, text[start : kept[stop - 1].end()])
        offset = end
    return periods


@cache
def _pattern(source: str) -> re.Pattern[str]:
    """Compiled on first use, which keeps the import fast."""
    return re.compile(source)


def _in_sentence(sentence: str, view: Viewpoint) -> list[_Found]:
    found = [_narrowed(sentence, each) for each in _apart(list(_single_times(sentence, view)))]
    found = _apart([*found, *_clock_times(sentence, _apart(found), view)])
    found = _apart([*found, *_ranges(sentence, found)])
    return _apart([_opened(sentence, each, view.said) for each in found])


def _single_times(sentence: str, view: Viewpoint) -> Iterator[_Found]:
    for source, resolve in (*DATE_RULES, *RELATIVE_RULES):
        for found in _pattern(rf"(?<![\w#$/:.]){source}").finditer(sentence):
            with suppress(ValueError, OverflowError):  # such as 31 June
                own = Viewpoint(view.said, ahead=True) if _is_scheduled(found) else view
                if (span := resolve(found, own)) and span.start < span.end:
                    yield _Found(*found.span(), span)


def _is_scheduled(found: re.Match[str]) -> bool:
    is_weekday = found.groupdict().get("weekday")
    return bool(is_weekday and _lead(_SCHEDULED, found.string, found.start("weekday")))


def _apart(found: list[_Found]) -> list[_Found]:
    """Of those that overlap, the earliest and then the longest."""
    kept: list[_Found] = []
    for each in sorted(found, key=lambda each: (each.first, -each.stop)):
        if not kept or each.first >= kept[-1].stop:
            kept.append(each)
    return kept


def _lead(source: str, sentence: str, position: int) -> re.Match[str] | None:
    return _pattern(rf"\b{source}$").search(sentence, max(0, position - _LONGEST_LEAD), position)


def _narrowed(sentence: str, found: _Found) -> _Found:
    """With the words beside it that pick a part of it, or a time counted from it."""
    first, stop, span = found
    the = r"(?:(?:in|on|at|during|towards?) )?(?:the )?"
    if lead := _lead(
        rf"{the}(?:{COUNT} )?(?:{UNIT}|{WEEKDAY}) (?P<way>before|after) ", sentence, first
    ):
        first, span = lead.start(), _counted_from(span, lead)
    if span.length == DAY:
        if part := _pattern(rf",? (?:in the |at )?{PART}").match(sentence, stop):
            return _Found(first, part.end(), spans.hours_of(span.start, part["part"]))
        if part := _lead(rf"{the}{PART} (?:of )?", sentence, first):
            return _Found(part.start(), stop, spans.hours_of(span.start, part["part"]))
        if lead := _lead(rf"{the}(week|weekend) of ", sentence, first):
            return _Found(lead.start(), stop, spans.around(span.start, lead[1]))
    elif span.length > DAY:
        if lead := _lead(rf"{the}({'|'.join(_THIRDS)})(?: of | in |[ -])?", sentence, first):
            return _Found(lead.start(), stop, spans.third(span, _THIRDS[lead[1]]))
        if lead := _lead(
            rf"{the}({'|'.join(_WEEKS)}|last) (week|weekend) (?:of )?", sentence, first
        ):
            return _Found(lead.start(), stop, _week_of(span, lead[1], lead[2]))
    return _Found(first, stop, span)


def _week_of(whole: Span, which: str, unit: str) -> Span:
    start = whole.end - 7 * DAY if which == "last" else whole.start + 7 * _WEEKS[which] * DAY
    return spans.lasting(start, unit) if unit == "week" else spans.around(start + DAY, unit)


def _counted_from(anchor: Span, lead: re.Match[str]) -> Span:
    sign, edge = (-1, anchor.start) if lead["way"] == "before" else (1, anchor.end - DAY)
    if lead["weekday"] or lead["unit"] == "weekend":
        weekday = WEEKDAYS[lead["weekday"] or ("sunday" if sign < 0 else "saturday")]
        day = edge + sign * (sign * (weekday - edge.weekday()) % 7 or 7) * DAY
        return spans.around(day, lead["unit"] or "day")
    unit, count = UNITS[lead["unit"]], counted(lead["count"] or "one")[1]
    edge = anchor.start if sign < 0 else anchor.end
    far = spans.shifted(edge, sign * (count or 1), unit)
    return Span(*sorted((far, spans.shifted(far, -sign, unit))))


def _clock_times(sentence: str, others: list[_Found], view: Viewpoint) -> Iterator[_Found]:
    """Each on the day named nearest to it, and joined with that day's words if they adjoin."""
    days = [each for each in others if spans.MINUTE < each.span.length <= DAY]
    starts, all_starts = [day.first for day in days], [each.first for each in others]
    for clock in _pattern(rf"(?<![\w#$/:.]){CLOCK}").finditer(sentence):
        first, stop = clock.span()
        inside = bisect_right(all_starts, stop - 1)
        if inside and others[inside - 1].stop > first:
            continue
        place = bisect_left(starts, first)
        beside = days[max(0, place - 1) : place + 1]
        day = min(beside, key=lambda day: max(day.first - stop, first - day.stop), default=None)
        within = day.span if day else None
        if part := _pattern(rf" (?:in the|at) {PART}").match(sentence, stop):
            stop, within = part.end(), spans.hours_of(view.said, part["part"])
        if (time := time_of_day(clock, within)) is None:
            continue
        if day:
            minute = spans.lasting(spans.midnight(day.span.start) + time, "minute")
            if max(day.first - stop, first - day.stop) <= len(", "):
                first, stop = min(first, day.first), max(stop, day.stop)
            yield _Found(first, stop, minute)
            continue
        moments = [spans.midnight(view.said) + time + days * DAY for days in (-2, -1, 0, 1)]
        if span := nearest([spans.lasting(moment, "minute") for moment in moments], view):
            yield _Found(first, stop, span)


def _ranges(sentence: str, found: list[_Found]) -> Iterator[_Found]:
    for one, other in pairwise(found):
        link = sentence[one.stop : other.first].strip()
        opener = _lead("between " if link == "and" else "(?:from|between) ", sentence, one.first)
        if link in ("to", "until", "till", "through", "-", "\u2013") or (opener and link == "and"):
            start, end = one.span.start, other.span.end
            if other.span.length == spans.MINUTE:
                end = other.span.start
            if _pattern(r"\d{4}|year").search(sentence, one.first, one.stop) is None:
                start = _leading_up_to(end, start, sentence[one.first : one.stop])
            if start < end:
                yield _Found(opener.start() if opener else one.first, other.stop, Span(start, end))


def _leading_up_to(end: datetime, start: datetime, words: str) -> datetime:
    """A range's start was read alone, so it may have landed in the wrong day, week or year."""
    named = set(_WORD.findall(words))
    unit = "week" if named & WEEKDAYS.keys() else "day"
    if named & (MONTHS.keys() | SEASONS.keys()):
        unit, start = "year", spans.shifted(start, end.year - start.year, "year")
    return start if start < end else spans.shifted(start, -1, unit)


def _opened(sentence: str, found: _Found, said: datetime) -> _Found:
    """As "since", "before" and the like make it."""
    lead = _lead("(since|before|prior to|after|until|till|up to) ", sentence, found.first)
    if not lead:
        return found
    start, end = found.span
    if lead[1] in ("since", "after"):
        start = start if lead[1] == "since" else end
        end = said if start < said else datetime(spans.LAST_YEAR, 1, 1, tzinfo=said.tzinfo)
    else:
        end = start if lead[1] in ("before", "prior to") else end
        start = datetime(spans.FIRST_YEAR, 1, 1, tzinfo=said.tzinfo)
    return _Found(lead.start(), found.stop, Span(start, end)) if start < end else found
