"""Times that the calendar names: "8 May 2023", "in June", "last summer", "2023-05-08T14:30"."""

import re
from collections.abc import Callable, Iterable
from contextlib import suppress
from dataclasses import dataclass
from datetime import datetime, timedelta, timezone

from agentos_memory.english.spans import DAY, Span, around, lasting, midnight, shifted
from agentos_memory.english.words import STOP_WORDS, in_order, listed, read_as, singular


@dataclass(frozen=True)
class Viewpoint:
    """When the words were `said`, and whether their sentence looks `ahead`."""

    said: datetime
    ahead: bool


Rule = tuple[str, Callable[[re.Match[str], Viewpoint], Span | None]]


def numbered(name: str, first: int = 0) -> dict[str, int]:
    return {
        word: number
        for number, group in enumerate(in_order(name), first)
        for word in group.split(" = ")
    }


def any_of(words: Iterable[str]) -> str:
    return f"(?:{'|'.join(sorted(words, key=len, reverse=True))})"


MONTHS, WEEKDAYS, SEASONS = numbered("months", 1), numbered("weekdays"), numbered("seasons", 1)
_ORDINALS = numbered("ordinals", 1) | {"thirtieth": 30}
_TENS = {"twenty": 20, "thirty": 30}
_PLAIN_MONTHS = frozenset(read_as("months").values()) - {"may", "march"}
_NUMBERED = listed("numbered")
_MONTH = rf"(?P<month>{any_of(MONTHS)})\b(?:(?<=\b...)(?<!may)\.(?= \d))?"
_ORDINAL = rf"(?:[0-3]?\d(?:st|nd|rd|th)?|(?:twenty[ -]|thirty[ -])?{any_of(_ORDINALS)})\b"
_YEAR = r"(?:19|20|21)\d\d\b(?![-/:.,]\d)"
_OF_YEAR = rf"(?:(?:,? |,| of |-)(?P<year>{_YEAR})| (?:of )?(?P<shift>last|this|next) year\b)?"
_ON = rf"(?:on )?(?:{any_of(WEEKDAYS)},? )?"
_THROUGH = r"(?: ?[-\u2013] ?| (?:to|through|until) (?:the )?)"
_IN = r"in|during|throughout"
_CUE = rf"{_IN}|since|before|after|until|till|from|between|and|to|through|of|early|mid|late|by"
SHIFTS = {"last": -1, "this past": -1, "previous": -1, "this": 0, "next": 1, "this coming": 1}
SHIFT = f"(?P<which>{any_of(SHIFTS)})"
_LAST_WORD = re.compile(r"(\w+)[ -]$")
_NEXT_WORD = re.compile(r" (\w+)")


def word_before(found: re.Match[str]) -> str:
    last = _LAST_WORD.search(found.string, max(0, found.start() - 16), found.start())
    return last[1] if last else ""


def word_after(found: re.Match[str]) -> str:
    following = _NEXT_WORD.match(found.string, found.end())
    return following[1] if following else ""


def nearest(spans: Iterable[Span], view: Viewpoint, which: str | None = None) -> Span | None:
    """Of a recurring time, the occurrence that a speaker means."""
    shift, said = SHIFTS.get(which or ""), view.said
    if shift == 1:
        return min((span for span in spans if span.start > said), default=None)
    if shift == -1:
        return max((span for span in spans if span.end <= said), default=None)
    if view.ahead:
        return min((span for span in spans if span.end > said), default=None)
    return max((span for span in spans if span.start <= said), default=None)


def _yearly(
    found: re.Match[str], view: Viewpoint, month: int, day: int, unit: str, reach: int = 1
) -> Span | None:
    fields, this_year = found.groupdict(), view.said.year
    year = this_year + SHIFTS[fields["shift"]] if fields["shift"] else int(fields["year"] or 0)
    if fields.get("which") == "this" and not view.ahead and unit == "season" and month < 12:
        year = this_year
    spans = []
    for each in [year] if year else range(this_year - reach, this_year + reach + 1):
        with suppress(ValueError):
            spans.append(lasting(datetime(each, month, day, tzinfo=view.said.tzinfo), unit))
    return next(iter(spans), None) if year else nearest(spans, view, fields.get("which"))


def _day_number(written: str) -> int:
    if written[0].isdecimal():
        return int(written.rstrip("stndrh"))
    *tens, last = written.replace("-", " ").split()
    return _ORDINALS[last] + sum(_TENS[word] for word in tens)


def _date(found: re.Match[str], view: Viewpoint) -> Span | None:
    day, month, following = found["day"], found["month"], word_after(found)
    if not found["year"] and not found[0].startswith("on "):
        is_verb = month in ("may", "march") and following in ("be", "have", "not", "need", "i")
        is_count = day.isdecimal() and found[0].endswith(day) and _is_plural(following)
        is_word = day.isalpha() and " of " not in found[0] and " the " not in found[0]
        if is_verb or is_count or is_word or word_before(found) in _NUMBERED:
            return None
    first = _yearly(found, view, MONTHS[month], _day_number(day), "day", reach=4)
    if first and found["last"]:
        return Span(first.start, first.start.replace(day=_day_number(found["last"])) + DAY)
    return first


def _day_of_month(found: re.Match[str], view: Viewpoint) -> Span | None:
    if word_after(found) not in {"", *STOP_WORDS} - {"of"}:  # "on the 3rd shelf"
        return None
    this_month, spans = midnight(view.said).replace(day=1), []
    for count in range(-2, 3):
        with suppress(ValueError):
            day = shifted(this_month, count, "month").replace(day=int(found["day"]))
            spans.append(lasting(day, "day"))
    return nearest(spans, view)


def _is_cued(found: re.Match[str]) -> bool:
    return bool(found["cue"] or re.fullmatch(_CUE, word_before(found)))


def _month(found: re.Match[str], view: Viewpoint) -> Span | None:
    name, before = found["month"], word_before(found)
    if not (found["year"] or found["shift"]):
        if not (found["which"] or _is_cued(found)):
            return None
        # Many months are also verbs or people: "this may help", "give it to April".
        is_weak = found["which"] == "this" or (not found["cue"] and before in ("to", "and", "by"))
        is_name = name in ("april", "june", "august") and found["which"] != "this"
        if is_weak and (name not in _PLAIN_MONTHS or is_name) and not _ends_range(found):
            return None
        if found.string.startswith("'s", found.end()):
            return None
    return _yearly(found, view, MONTHS[name], 1, "month")


def _ends_range(found: re.Match[str]) -> bool:
    before = found.string[max(0, found.start() - 24) : found.start()].split()
    return len(before) > 1 and (before[-2] in MONTHS or before[-2].isdecimal())


def _season(found: re.Match[str], view: Viewpoint) -> Span | None:
    if not (found["year"] or found["shift"] or found["which"] or _is_cued(found)):
        return None
    is_loose = not (found["year"] or found["shift"] or found["which"])
    if is_loose and (word_after(found) not in {"", *STOP_WORDS} or _may_be_verb(found)):
        return None
    return _yearly(found, view, 3 * SEASONS[found["season"]], 1, "season", reach=2)


def _may_be_verb(found: re.Match[str]) -> bool:
    return not found["cue"] and word_before(found) in ("to", "and", "of")


def _year(found: re.Match[str], view: Viewpoint) -> Span | None:
    if not _is_cued(found) or _is_plural(word_after(found)):
        return None
    if _may_be_verb(found) and word_before(found) != "of" and not _ends_range(found):
        return None
    return lasting(datetime(int(found["year"]), 1, 1, tzinfo=view.said.tzinfo), "year")


def _is_plural(word: str) -> bool:
    return word not in STOP_WORDS and singular(word) != word


def _iso(found: re.Match[str], view: Viewpoint) -> Span:
    year, month, day, hour, minute = (
        int(found[name] or 0) for name in ("year", "month", "day", "hour", "minute")
    )
    zone = view.said.tzinfo
    if offset := found["zone"]:
        digits = offset[1:].replace(":", "").ljust(4, "0") if offset[0] in "+-" else "0000"
        ahead = timedelta(hours=int(digits[:2]), minutes=int(digits[2:]))
        zone = timezone(-ahead if offset[0] == "-" else ahead)
    moment = datetime(year, month, day if found["day"] else 1, hour, minute, tzinfo=zone)
    unit = "minute" if found["hour"] else "day" if found["day"] else "month"
    return around(moment.astimezone(view.said.tzinfo).replace(tzinfo=view.said.tzinfo), unit)


def _numeric(found: re.Match[str], view: Viewpoint) -> Span | None:
    month, day = sorted((int(found["one"]), int(found["other"])))
    if month != day <= 12:
        return None
    return lasting(datetime(int(found["year"]), month, day, tzinfo=view.said.tzinfo), "day")


DATE_RULES: list[Rule] = [
    (
        rf"{_ON}(?:at )?(?P<year>(?:19|20|21)\d\d)"
        r"(?:[-/.](?=\d\d?[-/.]\d)|-(?=\d\d))(?P<month>\d\d?)"
        r"(?:[-/.](?P<day>\d\d?)(?:[t ](?P<hour>\d\d):(?P<minute>\d\d)(?::\d\d(?:[.,]\d{1,9})?)?"
        r"(?P<zone>z| utc|[+-]\d\d(?::?\d\d)?)?(?![:\d]| ?[ap]\.?m\b))?)?\b(?!-\d)",
        _iso,
    ),
    (rf"{_ON}(?P<one>\d\d?)[-/.](?P<other>\d\d?)[-/.](?P<year>{_YEAR})", _numeric),
    (
        rf"{_ON}(?:between (?=\w+ and )|from (?=\w+ to ))?(?:the )?(?P<day>{_ORDINAL})"
        rf"(?:(?:{_THROUGH}| and (?:the )?)(?P<last>{_ORDINAL}))?(?: of |[ -]){_MONTH}{_OF_YEAR}",
        _date,
    ),
    (
        rf"{_ON}{_MONTH} (?:the )?(?P<day>{_ORDINAL})(?!:\d| ?[ap]m\b)"
        rf"(?:{_THROUGH}(?P<last>{_ORDINAL})(?!:\d| {any_of(MONTHS)}\b))?{_OF_YEAR}",
        _date,
    ),
    (r"on the (?P<day>[0-3]?\d)(?:st|nd|rd|th)\b", _day_of_month),
    (rf"(?:(?P<cue>{_IN}) (?:the month of )?)?(?:{SHIFT} )?{_MONTH}{_OF_YEAR}", _month),
    (rf"(?P<shift>last|this|next) year,? in {_MONTH}(?: (?P<year>{_YEAR}))?", _month),
    (
        rf"(?:(?P<cue>{_IN}|over) )?(?:the |{SHIFT} )?(?P<season>{any_of(SEASONS)})\b{_OF_YEAR}",
        _season,
    ),
    (rf"(?:(?P<cue>{_IN}) (?:the year )?)?(?P<year>{_YEAR})", _year),
]
