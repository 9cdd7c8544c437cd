"""Dates as people and programs write them. The page gets the patterns, so none looks behind."""

import re
from datetime import datetime

from treebuild.reading.text import Text

MONTH = r"\b(?:jan(?:uary)?|feb(?:ruary)?|mar(?:ch)?|apr(?:il)?|may|june?|july?|aug(?:ust)?"
MONTH += r"|sep(?:t|tember)?|oct(?:ober)?|nov(?:ember)?|dec(?:ember)?)\b"
_NAMED = rf"(?:\b\d\d?(?:st|nd|rd|th)?\.? {MONTH}|{MONTH}\.? \d\d?(?:st|nd|rd|th)?\b)"
_YEAR = r"(?:19|20)\d\d\b(?![-/.]\d)"
DATE = rf"((?:\b\d{{1,4}}|{MONTH})([-/.])(?:\d\d?|{MONTH})\2\d{{1,4}}(?!\d)|{_NAMED}[., ]+{_YEAR}"
DATE += rf"|^{_NAMED},? \d\d$)(?:[T ]\d\d?:\d\d[\d:.]*(?:Z|[-+]\d\d:?\d\d| ?[AP]M\b)?)?"
YEARLESS = rf"{MONTH} {_YEAR}|{_NAMED}"  # It tells no day, but its month is no answer either.
# 20250521, a spreadsheet's 45798, or the seconds or milliseconds since 1970.
COUNTED = r"^\W*(20\d\d[01]\d[0-3]\d|3[7-9]\d{3}|[4-6]\d{4}|[1-3]\d{9}(?:\d{3})?)(?:[.,]\d+)?\W*$"
find_date, find_yearless, is_month, is_counted = (
    re.compile(pattern, re.I | re.A).search for pattern in (DATE, YEARLESS, f"^{MONTH}$", COUNTED)
)


def _day(written: str, order: str) -> datetime | None:
    """`order` is that of the numbers in 01/02/03."""
    if counted := is_counted(written):
        if len(number := counted[1]) != 8:
            days = int(number) - 25569 if len(number) == 5 else int(number[:10]) // 86400
            return datetime.fromordinal(datetime(1970, 1, 1).toordinal() + days)
        written = f"{number[:4]}-{number[4:6]}-{number[6:]}"
    parts = re.findall(r"[0-9]+|[a-z]{3,}", written.lower())
    for at, part in enumerate(parts):
        if part.isalpha() and is_month(part):  # strptime would want the language of the locale.
            month = "janfebmaraprmayjunjulaugsepoctnovdec".index(part[:3]) // 3 + 1
            order, parts[at] = "dmy" if at else "mdy", str(month)
    try:
        if re.fullmatch(r"\d{4}-\d\d-\d\d", written):  # Far quicker, for the usual form.
            return datetime.fromisoformat(written)
        order = order.replace("y", "Y") if len(parts[2]) == 4 else order
        return datetime.strptime(
            " ".join(parts), "%Y %m %d" if len(parts[0]) == 4 else "%" + " %".join(order)
        )
    except (IndexError, ValueError):
        return None


def read_days(text: Text, dates: dict[str, int]) -> dict[str, str]:
    """The ISO form of each of a file's `dates`, which come with their lines.

    Daily puzzles are close together, so the order that spans the least time is the file's.
    """
    readings, faults = [], []
    for order in ["ymd"] if all(date[:4].isdigit() for date in dates) else ["mdy", "dmy", "ymd"]:
        days = {date: day for date in dates if (day := _day(date, order))}
        if len(days) < len(dates):
            faults.append((-len(days), next(date for date in dates if date not in days)))
        else:
            readings.append(
                ((max(days.values()) - min(days.values())).days if days else 0, order, days)
            )
    least, _, best = min(readings, key=lambda reading: reading[0], default=(0, "", {}))
    problems = [] if readings else [(min(faults)[1], "is no date, or not like the others")]
    for span, order, days in readings:
        either = "the year first or last" if order == "ymd" else "the day or the month first"
        # A short year is seldom first, unless hyphens follow it.
        rivals = (d for d in dates if days[d] != best[d] and (order != "ymd" or d[2] == "-"))
        problems += [(date, f"could have {either}") for date in rivals if span == least]
    for date, problem in problems:
        raise text.error(dates[date], f"{date} {problem}. Write it as 2025-05-21")
    return {date: day.isoformat()[:10] for date, day in best.items()}
