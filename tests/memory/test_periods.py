import time
from datetime import datetime, timedelta, timezone
from zoneinfo import ZoneInfo

import pytest
from hypothesis import given
from hypothesis import strategies as st

from agentos_memory.english.periods import find_periods

WEDNESDAY = datetime(2023, 5, 10, 15, 20, tzinfo=timezone(timedelta(hours=2)))
MEANINGS = {
    "the day before yesterday": "8 May 2023",
    "yesterday afternoon": "9 May 2023, 12:00 to 18:00",
    "last night": "9 May 2023, 18:00 to 10 May 2023, 06:00",
    "last night at 11": "9 May 2023, 23:00",
    "on Wednesday": "10 May 2023",
    "last Wednesday": "3 May 2023",
    "last Fri": "5 May 2023",
    "next Monday": "15 May 2023",
    "Tuesday last week": "2 May 2023",
    "LAST  WEEK": "1 May 2023 to 7 May 2023",
    "last weekend": "6 May 2023 to 7 May 2023",
    "next month": "June 2023",
    "last winter": "December 2022 to February 2023",
    "a couple of days ago": "8 May 2023",
    "a few days ago": "5 May 2023 to 8 May 2023",
    "twenty-five minutes ago": "10 May 2023, 14:55",
    "3 years ago": "2020",
    "in the past 2 hours": "10 May 2023, 13:20 to 15:20",
    "just now": "10 May 2023, 15:15 to 15:21",
    "since Monday": "8 May 2023 to 10 May 2023, 15:20",
    "before 8 May, 2023": "before 8 May 2023",
    "until yesterday": "before 10 May 2023",
    "from Monday to Friday": "1 May 2023 to 5 May 2023",
    "from 1 June to 7 June 2021": "1 June 2021 to 7 June 2021",
    "between 3 and 5 May": "3 May 2023 to 5 May 2023",
    "between 2 and 4 pm yesterday": "9 May 2023, 14:00 to 16:00",
    "2023-05-08": "8 May 2023",
    "2023-05-08T14:30:00Z": "8 May 2023, 16:30",
    "25/04/2023": "25 April 2023",
    "the 8th of May 2023": "8 May 2023",
    "Jan. 5, 2021": "5 January 2021",
    "June 8th": "8 June 2022",
    "Feb 29": "29 February 2020",
    "in May": "May 2023",
    "in March last year": "March 2022",
    "in 2022": "2022",
    "first week of June 2023": "1 June 2023 to 7 June 2023",
    "mid-June": "11 June 2022 to 20 June 2022",
    "the Friday before 9 June 2022": "3 June 2022",
    "on Monday at 3 pm": "8 May 2023, 15:00",
    "at 14:30 yesterday": "9 May 2023, 14:30",
    "at noon": "10 May 2023, 12:00",
}
NO_TIMES = [
    "you may march",
    "this may help",
    "she sat in the sun",
    "room 2022",
    "in 2000 boxes",
    "03/04/2023",
    "31 June",
    "room 12 may be locked",
    "give it to April",
    "on the 3rd shelf",
    "my last week at work",
    "every Monday",
]
PIECES = sorted({word for text in [*MEANINGS, *NO_TIMES] for word in text.split()})


@pytest.mark.parametrize(("words", "meaning"), MEANINGS.items())
def test_a_time_phrase_is_resolved(words, meaning):
    [period] = find_periods(f"Anna was here {words}, with Bob", WEDNESDAY)
    assert (period.words, str(period)) == (words, meaning)
    assert period.start.tzinfo is period.end.tzinfo is WEDNESDAY.tzinfo


@pytest.mark.parametrize("text", NO_TIMES)
def test_other_words_are_no_time(text):
    assert find_periods(text, WEDNESDAY) == []


def test_only_the_sentence_about_the_future_looks_ahead():
    found = find_periods("I will come on Monday. I was away on Monday.", WEDNESDAY)
    assert list(map(str, found)) == ["15 May 2023", "8 May 2023"]


@pytest.mark.parametrize(
    ("text", "meaning"),
    [
        ("The review has been moved to Friday at 10am", "12 May 2023, 10:00"),
        ("The review is at 10am on Friday", "12 May 2023, 10:00"),
        ("The report is due Friday", "12 May 2023"),
        ("The report was due on Friday", "5 May 2023"),
        ("What was moved to the desk on Friday?", "5 May 2023"),
        ("Where is the mug that I left on Friday?", "5 May 2023"),
    ],
)
def test_a_weekday_is_the_coming_one_only_if_something_is_set_for_it(text, meaning):
    assert list(map(str, find_periods(text, WEDNESDAY))) == [meaning]


def test_a_day_runs_from_midnight_to_midnight_when_the_clocks_change():
    said = datetime(2023, 3, 27, 9, tzinfo=ZoneInfo("Europe/Berlin"))
    [day] = find_periods("yesterday", said)
    assert day.end.timestamp() - day.start.timestamp() == 23 * 3600


@pytest.mark.parametrize("piece", ["1", "1 ", " ", "may ", "at 3 pm yesterday ", "since Monday. "])
def test_a_long_text_is_read_quickly(piece):
    started = time.process_time()
    find_periods(piece * (20_000 // len(piece)), WEDNESDAY)
    assert time.process_time() - started < 2


@given(
    st.text() | st.lists(st.sampled_from(PIECES), max_size=12).map(" ".join),
    st.datetimes(timezones=st.just(timezone.utc)),
)
def test_any_text_gives_periods_that_are_in_it_and_not_empty(text, said):
    for period in find_periods(text, said):
        assert period.words in text
        assert period.start < period.end
        assert str(period)
