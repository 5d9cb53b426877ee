"""Dates as people write them, with or without a time: 2024-05-31, 31/5/24, May 31st, 2024 2:30 PM."""

import re
from collections.abc import Callable
from contextlib import suppress
from datetime import date
from functools import partial

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from treeviz.data.columns.numbers import Cells, Numbers
from treeviz.data.dataset import DAY
from treeviz.data.options import DATE_ORDERS

_EPOCH = date(1970, 1, 1)
_SERIAL_OF_EPOCH = 25_569
_DATE_NAME = re.compile(r"(?i)(?!to.?date)([^\W_]+[ _.-]?)?(?<!up)(date|datum|fecha|日期)|date[ _]of[ _]\w+")
_MONTHS = ("jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec")
_MONTH = f"(?:{'|'.join(_MONTHS)})(?:uary|ruary|ch|il|e|y|ust|t|tember|ober|ember)?"
_ORDINAL = r"\d\d?(?:st|nd|rd|th)?"
_DAYS = (
    r"\d{4}[-./年] ?\d\d?[-./月] ?\d\d?日?",
    r"\d\d?[-./] ?\d\d?[-./] ?\d{4}",
    r"\d\d?/\d\d?/\d\d|\d\d-\d\d-\d\d|\d\d\.\d\d\.\d\d",  # but 1.2.10 is a version
    rf"(?:{_ORDINAL}[-./ ]*{_MONTH}[-.,/ ]*|{_MONTH}[-./ ]+{_ORDINAL}[-,/ ]+)\d\d(?:\d\d)?",
)
_TIME = r"([01]?\d|2[0-3]):([0-5]\d)(?::([0-5]\d)(?:[.,]\d+)?)? ?([ap]m)? ?(?:z|utc|gmt)?(?:([+-])(\d\d):?(\d\d)?)?"
_WEEKDAY = "(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*,? "
_DATE = rf"(?i)^(?:{_WEEKDAY})?(?P<day>{'|'.join(_DAYS)})\.?(?:[ t,]+(?P<time>\d\d?:.*))?$"
_FIELDS = dict(zip(DATE_ORDERS, ("dmy", "mdy", "ymd"), strict=True))


def is_date(text: str) -> bool:
    """By its shape alone."""
    return re.match(_DATE, text.strip()) is not None


def read_dates(cells: Cells) -> dict[str, Numbers]:
    """For each of the DATE_ORDERS, whole seconds since 1970 in UTC, or NaN where a cell is no date in that order."""
    for zone in (None, "UTC"):
        with suppress(pa.ArrowInvalid):  # ISO dates, which is the quick way
            cells[:100].cast(pa.timestamp("us", zone))
            seconds = np.asarray(cells.cast(pa.timestamp("us", zone)).cast(pa.int64())) // 10**6
            return dict.fromkeys(DATE_ORDERS, seconds.astype(np.float64))
    parts = pc.extract_regex(cells, _DATE)
    days, times = pc.struct_field(parts, "day"), pc.struct_field(parts, "time")
    (seconds,) = _once_for_each_text(times, _seconds_since_midnight)
    by_order = _once_for_each_text(days, *(partial(_days_since_1970, order) for order in DATE_ORDERS))
    return {order: DAY * days + seconds for order, days in zip(DATE_ORDERS, by_order, strict=True)}


def read_serials(name: str, numbers: Numbers) -> dict[str, Numbers]:
    """A spreadsheet that loses a date's format shows its count of days. Only the column's name can tell."""
    if not _DATE_NAME.fullmatch(name) or np.any((numbers < 10_000) | (numbers > 70_000)):
        return {}
    return dict.fromkeys(DATE_ORDERS, np.round((numbers - _SERIAL_OF_EPOCH) * DAY))


def _once_for_each_text(cells: Cells, *readers: Callable[[str], float]) -> list[Numbers]:
    texts = cells.unique()
    index = np.asarray(pc.index_in(cells, texts))
    return [
        np.array([np.nan if text is None else read(text.lower()) for text in texts.to_pylist()])[index]
        for read in readers
    ]


def _days_since_1970(order: str, text: str) -> float:
    parts = re.findall(rf"\d+|{'|'.join(_MONTHS)}", text)
    if len(parts[0]) == 4:
        order = "year-first"
    elif parts[0] in _MONTHS or parts[1] in _MONTHS:
        order = "month-first" if parts[0] in _MONTHS else "day-first"
    fields = dict(zip(_FIELDS[order], parts, strict=True))
    year = int(fields["y"])
    if len(fields["y"]) < 4:
        year += 2000 if year < 40 else 1900
    month = _MONTHS.index(fields["m"]) + 1 if fields["m"] in _MONTHS else int(fields["m"])
    try:
        return (date(year, month, int(fields["d"])) - _EPOCH).days
    except ValueError:
        return np.nan


def _seconds_since_midnight(text: str) -> float:
    if not (found := re.fullmatch(_TIME, text or "0:00")):
        return np.nan
    hours, minutes, seconds, half, sign, zone_hours, zone_minutes = found.groups("0")
    hour = int(hours) if half == "0" else int(hours) % 12 + 12 * (half == "pm")
    ahead_of_utc = 60 * int(sign + zone_hours) + int(sign + zone_minutes)
    return 60 * (60 * hour + int(minutes) - ahead_of_utc) + int(seconds)
