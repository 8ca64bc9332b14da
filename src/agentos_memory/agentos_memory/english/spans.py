"""Stretches of the calendar. Arithmetic is on the wall clock of the moment given."""

from datetime import datetime, timedelta
from typing import NamedTuple

DAY = timedelta(days=1)
MINUTE = timedelta(minutes=1)
FIRST_YEAR, LAST_YEAR = 1900, 2199
HOURS_OF = {"morning": (5, 12), "afternoon": (12, 18), "evening": (18, 24), "night": (18, 30)}
_MONTHS_IN = {"month": 1, "season": 3, "year": 12, "decade": 120}
_LENGTH_OF = {
    "second": timedelta(seconds=1),
    "minute": MINUTE,
    "hour": timedelta(hours=1),
    "day": DAY,
    "week": 7 * DAY,
    "weekend": 7 * DAY,
    "fortnight": 14 * DAY,
}


class Span(NamedTuple):
    start: datetime
    end: datetime

    @property
    def length(self) -> timedelta:
        return self.end - self.start


def midnight(moment: datetime) -> datetime:
    return moment.replace(hour=0, minute=0, second=0, microsecond=0)


def shifted(moment: datetime, count: float, unit: str) -> datetime:
    if unit in _LENGTH_OF:
        return moment + count * _LENGTH_OF[unit]
    from dateutil.relativedelta import relativedelta

    later: datetime = moment + relativedelta(months=int(count * _MONTHS_IN[unit]))
    return later


def lasting(start: datetime, unit: str) -> Span:
    return Span(start, shifted(start, 1, unit))


def around(moment: datetime, unit: str) -> Span:
    """The minute, day, week and so on that holds the moment. Weeks begin on Monday."""
    day = midnight(moment)
    monday = day - day.weekday() * DAY
    match unit:
        case "second" | "minute":
            return lasting(moment.replace(second=0, microsecond=0), "minute")
        case "hour":
            return lasting(moment.replace(second=0, microsecond=0) - 30 * MINUTE, "hour")
        case "day":
            return lasting(day, "day")
        case "week" | "fortnight":
            return lasting(monday, "week")
        case "weekend":
            return Span(monday + 5 * DAY, monday + 7 * DAY)
        case "month":
            return lasting(day.replace(day=1), "month")
    return lasting(day.replace(month=1, day=1), "year")


def hours_of(day: datetime, part: str) -> Span:
    return Span(*(shifted(midnight(day), hour, "hour") for hour in HOURS_OF[part]))


def third(whole: Span, index: int) -> Span:
    """The early, middle or late part, in whole days; of a year, in whole months."""
    days = whole.length.days
    if days >= 365:
        return Span(*(shifted(whole.start, 4 * i, "month") for i in (index, index + 1)))
    if days < 3:
        return whole
    step = days // 3 * DAY
    return Span(
        whole.start + index * step, whole.end if index == 2 else whole.start + (index + 1) * step
    )


def spelled(span: Span) -> str:
    start, end = span
    if start.year <= FIRST_YEAR < end.year:
        return f"before {_moment(end)}"
    if start.year < LAST_YEAR <= end.year:
        return f"from {_moment(start)} on"
    if start != midnight(start) or end != midnight(end):
        if span.length <= MINUTE:
            return f"{_day(start)}, {start:%H:%M}"
        if end - midnight(start) == DAY:
            return f"{_day(start)}, {start:%H:%M} to 24:00"
        if end.date() == start.date():
            return f"{_day(start)}, {start:%H:%M} to {end:%H:%M}"
        return f"{_moment(start)} to {_moment(end)}"
    ends = [start, end - DAY]
    if start.day != 1 or end.day != 1:
        names = [_day(each) for each in ends]
    elif start.month != 1 or end.month != 1:
        names = [f"{each:%B} {each.year}" for each in ends]
    else:
        names = [str(each.year) for each in ends]
    return " to ".join(dict.fromkeys(names))


def _day(moment: datetime) -> str:
    return f"{moment.day} {moment:%B} {moment.year}"


def _moment(moment: datetime) -> str:
    return _day(moment) if moment == midnight(moment) else f"{_day(moment)}, {moment:%H:%M}"
