"""A time as users write it in a file or an option."""

import re
from contextlib import suppress
from datetime import datetime
from functools import partial

from dateutil.tz import tzlocal

_YEARS = range(1900, 2200)
_UNIX_SECONDS = re.compile(r"\d{9,10}(?:\.\d+)?")
_LONGEST = 80
# A field that the text lacks comes from the default, so two defaults expose it.
_DEFAULTS = datetime(2000, 1, 1), datetime(2004, 3, 3)
# dateutil reads GMT+2 as POSIX does, with the sign reversed.
_BEFORE_OFFSET = re.compile(r"(?:GMT|UTC)(?=[+-])", re.IGNORECASE)


def read_moment(written: object) -> datetime:
    """A time without a zone is local. Raises ValueError."""
    if _UNIX_SECONDS.fullmatch(str(written)):
        return local(datetime.fromtimestamp(float(str(written))))
    moment = written if isinstance(written, datetime) else _parsed(str(written).strip())
    if moment.year not in _YEARS:
        raise ValueError(f"the year {moment.year} is not from {_YEARS[0]} to {_YEARS[-1]}")
    return moment if moment.tzinfo else local(moment)


def local(naive: datetime) -> datetime:
    """In this machine's zone, whose offset may be another on another day."""
    return naive.replace(tzinfo=tzlocal())


def normalised(written: object) -> str:
    return read_moment(written).isoformat() if str(written).strip() else ""


def _parsed(text: str) -> datetime:
    with suppress(ValueError):
        return datetime.fromisoformat(text)
    from dateutil import parser

    parse = partial(parser.parse, _BEFORE_OFFSET.sub("", text), tzinfos=_offset)
    advice = "write it as 2026-03-31T14:05 or 2026-03-31T14:05+02:00"
    year_first = text[:4].isdecimal()
    try:
        if len(text) > _LONGEST:
            raise OverflowError
        moment, other_default = (parse(default=default) for default in _DEFAULTS)
        swapped = moment if year_first else parse(default=_DEFAULTS[0], dayfirst=True)
    except (ValueError, OverflowError):
        raise ValueError(f"cannot read {text[:_LONGEST]!r} as a time; {advice}") from None
    if moment != other_default:
        raise ValueError(f"{text!r} lacks the year, the month or the day; {advice}")
    if moment != swapped:
        raise ValueError(f"{text!r} is ambiguous: the day or the month may be first; {advice}")
    return moment


def _offset(zone: str | None, seconds: int | None) -> int | None:
    if zone and seconds is None:
        raise ValueError  # a name such as CST stands for several zones
    return seconds
