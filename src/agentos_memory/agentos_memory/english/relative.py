"""Times counted from when they were said: "yesterday", "two weeks ago", "at 3 pm"."""

import re
from datetime import timedelta

from agentos_memory.english.dates import (
    SHIFT,
    SHIFTS,
    WEEKDAYS,
    Rule,
    Viewpoint,
    any_of,
    nearest,
    numbered,
    word_after,
    word_before,
)
from agentos_memory.english.spans import (
    DAY,
    HOURS_OF,
    MINUTE,
    Span,
    around,
    hours_of,
    lasting,
    midnight,
    shifted,
)
from agentos_memory.english.words import STOP_WORDS, read_as

UNITS = read_as("units")
_NUMBERS = numbered("numbers")
_TENS = {word: 10 * number for word, number in numbered("tens", 2).items()}
_NAMED_DAYS = {
    "the day before yesterday": -2,
    "day before yesterday": -2,
    "yesterday": -1,
    "earlier today": 0,
    "today": 0,
    "tomorrow": 1,
    "the day after tomorrow": 2,
}
_FEW = 2, 5
_AFTER_A_TIME = STOP_WORDS.union(["", "last", "tonight"], _NAMED_DAYS, HOURS_OF, WEEKDAYS)
_OWNERS = ("the", "my", "our", "your", "his", "her", "their", "its", "a", "every", "each")
COUNT = (
    r"(?P<count>\d{1,4}(?:\.\d)?|half an?|(?:a )?couple(?: of)?|(?:a )?few|several|"
    rf"{any_of(_TENS)}(?:[ -]{any_of(_NUMBERS)})?|{any_of(_NUMBERS)})"
)
UNIT = rf"(?P<unit>{any_of(UNITS)})s?\b"
WEEKDAY = rf"(?P<weekday>{any_of(WEEKDAYS)})\b"
PART = rf"(?P<part>{any_of(HOURS_OF)})\b"
_HOUR_WORD = any_of(word for word, number in _NUMBERS.items() if 0 < number < 13 and len(word) > 2)
CLOCK = (
    r"(?P<at>(?:at )?(?:around|about) |at )?(?:(?P<named>noon|midday|midnight)|"
    rf"(?P<hour>[0-2]?\d|{_HOUR_WORD})(?:(?::|\.(?=\d\d ?[ap]))(?P<minute>[0-5]\d)(?::[0-5]\d)?)?"
    r"(?: ?(?P<half>[ap])(?:m|\.m\b\.?)|(?P<oclock> o'?clock))?)(?![\w:]|[.,/]\d)"
    r"(?=(?:(?: and | to |-)(?P<later>\d\d?)(?::\d\d)? ?(?P<later_half>[ap])m\b)?)"
)


def counted(written: str) -> tuple[float, float]:
    """The least and the most that a count such as "a few" may be."""
    words = written.replace("-", " ").split()
    if "few" in words or "several" in words:
        return _FEW
    if written[0].isdecimal():
        return float(written), float(written)
    if "half" in words or "couple" in words:
        return (0.5, 0.5) if "half" in words else (2, 2)
    total = sum(_TENS.get(word) or _NUMBERS[word] for word in words)
    return total, total


def time_of_day(found: re.Match[str], within: Span | None = None) -> timedelta | None:
    """How long after midnight. Hours `within` a day settle whether "at 8" is early or late."""
    if found["named"]:
        return timedelta(hours=24 if found["named"] == "midnight" else 12)
    written = found["hour"]
    hour = int(written) if written.isdecimal() else _NUMBERS[written]
    is_marked = found["minute"] or found["half"] or found["oclock"]
    half = found["half"] or found["later_half"]
    is_alone = word_after(found) in _AFTER_A_TIME
    if not (is_marked or half or (within and found["at"] and is_alone)):
        return None
    if hour > (12 if found["half"] else 23):
        return None
    if found["half"]:
        hour = hour % 12 + 12 * (half == "p")
    elif half:  # "from 2 to 4 pm", but "from 11 to 1 pm"
        hour += 12 * (half == "p" and hour < int(found["later"]) % 12)
    elif within and within.length < DAY:
        hour += 12 * (hour < 12 <= within.start.hour and hour + 12 >= within.start.hour)
    elif not found["minute"] and hour < 7:
        hour += 12
    if within and within.end - midnight(within.start) > DAY and hour < 6:
        hour += 24  # the small hours of a night
    return timedelta(hours=hour, minutes=int(found["minute"] or 0))


def _named_day(found: re.Match[str], view: Viewpoint) -> Span:
    return around(view.said + _NAMED_DAYS[found[0]] * DAY, "day")


def _part_of_day(found: re.Match[str], view: Viewpoint) -> Span | None:
    if word_before(found) in _OWNERS:
        return None
    back = 2 if "before" in found[0] else int(found[0] == "last night")
    return hours_of(view.said - back * DAY, found["part"] or "night")


def _weekday(found: re.Match[str], view: Viewpoint) -> Span | None:
    name, which, before = found["weekday"], found["which"], word_before(found)
    if before in ("every", "each") or (which and before in _OWNERS):
        return None
    is_cued = which or found["on"] or before in ("since", "until") or word_after(found) in HOURS_OF
    if not name.endswith("day") and not is_cued:
        return None
    if name in ("sat", "sun") and word_after(found) not in _AFTER_A_TIME:
        return None
    if name == "sat" and not found["on"] and (which == "this" or before in ("i", "we", "you")):
        return None
    day = around(view.said, "week").start + WEEKDAYS[name] * DAY
    if week := found["week"] or found["week_first"]:
        return lasting(shifted(day, SHIFTS[week], "week"), "day")
    if which == "this" and not view.ahead:
        return lasting(day, "day")
    return nearest([lasting(day + days * DAY, "day") for days in (-7, 0, 7)], view, which)


def _neighbour(found: re.Match[str], view: Viewpoint) -> Span | None:
    if word_before(found) in _OWNERS or word_after(found) == "of":
        return None
    unit, shift = found["unit"], SHIFTS[found["which"]]
    if unit == "weekend" and found["which"] == "this coming":
        shift = 0
    return around(shifted(view.said, shift, unit), unit)


def _before_last(found: re.Match[str], view: Viewpoint) -> Span:
    return around(shifted(view.said, -2, found["unit"]), found["unit"])


def _weekend(found: re.Match[str], view: Viewpoint) -> Span | None:
    return nearest([around(view.said + days * DAY, "weekend") for days in (-7, 0)], view)


def _counted_from(found: re.Match[str], view: Viewpoint, sign: int) -> Span:
    unit = UNITS[found["unit"]]
    ends = [
        around(shifted(view.said, sign * count, unit), "month" if _is_half(count, unit) else unit)
        for count in counted(found["count"])
    ]
    return Span(min(ends).start, max(ends).end)


def _is_half(count: float, unit: str) -> bool:
    return unit == "year" and count % 1 > 0


def _ago(found: re.Match[str], view: Viewpoint) -> Span:
    return _counted_from(found, view, -1)


def _hence(found: re.Match[str], view: Viewpoint) -> Span | None:
    # Otherwise it is a duration: "I did it in two days".
    return _counted_from(found, view, 1) if view.ahead else None


def _rolling(found: re.Match[str], view: Viewpoint) -> Span | None:
    if word_after(found) == "of" or (found[0].startswith("last") and not found["count"]):
        return None
    if found["way"] == "next" and not (found["count"] or found["during"]):
        return None  # "the next day" counts from some other day
    count = counted(found["count"] or "one")[1] * (1 if found["way"] in ("next", "coming") else -1)
    return Span(*sorted((view.said, shifted(view.said, count, UNITS[found["unit"]]))))


def _just_now(found: re.Match[str], view: Viewpoint) -> Span:
    minute = around(view.said, "minute")
    return Span(minute.start - 5 * MINUTE, minute.end)


_LONG_UNIT = r"(?P<unit>weekend|week|month|year)\b"
_ROUGHLY = r"(?:(?:about|around|roughly|almost|nearly) )?"
RELATIVE_RULES: list[Rule] = [
    (rf"{any_of(_NAMED_DAYS)}\b", _named_day),
    (
        rf"(?:(?:earlier |early )?this {PART}|tonight|last night|the night before last)\b",
        _part_of_day,
    ),
    (
        rf"(?:(?P<week_first>last|this|next) week,? )?(?P<on>on )?(?:{SHIFT} )?{WEEKDAY}"
        r"(?: (?:of )?(?P<week>last|this|next) week\b)?",
        _weekday,
    ),
    (rf"(?:earlier )?{SHIFT} {_LONG_UNIT}", _neighbour),
    (rf"the {_LONG_UNIT} before last\b(?! \w*(?:day|week|month|year))", _before_last),
    (r"(?:over|at|on|during) the weekend\b(?! (?:of|before|after))", _weekend),
    (rf"{_ROUGHLY}{COUNT} ?{UNIT} (?:ago|back(?! (?:to|in|on|at)\b))\b", _ago),
    (rf"in {COUNT} {UNIT}", _hence),
    (
        r"(?:(?P<during>in|over|during|within|for) )?(?:the |these |(?=last|past))"
        rf"(?P<way>last|past|previous|next|coming) (?:{COUNT} ?)?{UNIT}",
        _rolling,
    ),
    (r"(?:just now|a moment ago|moments ago)\b", _just_now),
]
