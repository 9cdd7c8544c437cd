"""Finds past answers, and their dates if they have any, in a file."""

from __future__ import annotations

import re
from collections.abc import Container, Iterator
from contextlib import suppress
from datetime import date, datetime

from treebuild.game.datafile import read_data
from treebuild.game.letters import is_letters
from treebuild.game.table import WORD_HEADINGS, heading_column, read_rows
from treebuild.game.text import Text
from treebuild.game.wordfile import read_words
from treebuild.report import Reporter

Past = tuple[date | None, str]  # A word as it was written.
_Line = tuple[int, str, str]  # Its number, its date as written or "", and its word.

_MONTH = (
    r"\b(?:jan(?:uary)?|feb(?:ruary)?|mar(?:ch)?|apr(?:il)?|may|june?|july?|aug(?:ust)?"
    r"|sep(?:t|tember)?|oct(?:ober)?|nov(?:ember)?|dec(?:ember)?)\b\.?"
)
_YEAR = r"(?:19|20)\d\d\b(?![-/.]\d)"  # And not the start of another date.
_DAY = r"\b\d\d?(?:st|nd|rd|th)?"
_DATE = re.compile(
    rf"\b\d{{1,4}}([-/.])\d\d?\1\d{{1,4}}(?!\d)(?:[T ]\d\d?:[\d:.]+(?:Z|[+-][\d:]+| [AP]M)?)?"
    rf"|{_MONTH} {_DAY},? {_YEAR}|{_DAY}[ -]{_MONTH}(?:[ -]{_YEAR}|, {_YEAR}|-\d\d\b)",
    re.IGNORECASE,
)
_ORDERS = ["%Y %m %d", "%m %d %Y", "%d %m %Y", "%m %d %y", "%d %m %y"]
_NAMED = ["%b %d %Y", "%d %b %Y", "%d %b %y"]


def read_past(text: Text, accepted: Container[str], reporter: Reporter) -> list[Past]:
    """`accepted` tells an answer from the other words on its line."""
    # A puzzle's number, as in #1432, starts no comment.
    text = text._replace(content=re.sub(r"#(?=\d)", "", text.tiling.clean(text.content)))
    if (data := read_data(text)) is not None:
        lines = list(_json_lines(data))
    elif len(rows := read_rows(text)) == 1 and {"date", "word"} <= set(rows[0].cells):
        return []
    elif 2 * len(_DATE.findall(text.content)) >= len(rows) > 0:
        lines = list(_dated_lines(text, accepted, reporter))
    else:
        return [(None, word) for word, _ in read_words(text, reporter)]
    days = _read_dates(text, [line for line in lines if line[1]])
    return [(days.get(written), word) for _, written, word in lines]


def _json_lines(data: object) -> Iterator[_Line]:
    """From lists of words or records, or a map between dates and words, however wrapped."""
    if isinstance(data, list) and not any(_is_date(item) for item in data):
        for item in data:
            yield from [(0, "", item)] if isinstance(item, str) else _json_lines(item)
    elif isinstance(data, list):
        yield from (
            (0, next(filter(_is_date, data)), item)
            for item in data
            if isinstance(item, str) and is_letters(item)
        )
    elif isinstance(data, tuple):
        texts = {key.lower(): value for key, value in data if isinstance(value, str)}
        nested = [value for _, value in data if isinstance(value, (list, tuple))]
        if word := next((texts[key] for key in ("word", "solution", "answer") if key in texts), ""):
            yield 0, next(filter(_is_date, texts.values()), ""), word
        elif nested:
            for inner in nested:
                yield from _json_lines(inner)
        else:
            for key, value in texts.items():
                if _is_date(key) != _is_date(value):
                    yield (0, key, value) if _is_date(key) else (0, value, key)


def _is_date(value: object) -> bool:
    return isinstance(value, str) and _DATE.fullmatch(value.strip()) is not None


def _dated_lines(text: Text, accepted: Container[str], reporter: Reporter) -> Iterator[_Line]:
    written, column, width, skipped = text.content.split("\n"), None, 0, []
    for row in read_rows(text):
        found = _DATE.search(written[row.line - 1])
        if (
            not found
            and len(row.cells) > 1
            and heading_column(row.cells, WORD_HEADINGS) is not None
        ):
            if row.separator != " ":
                column, width = heading_column(row.cells, WORD_HEADINGS), len(row.cells)
            continue
        cells = (
            row.cells[column : column + 1]
            if column is not None and len(row.cells) == width
            else row.cells
        )
        rest = _DATE.sub(" ", (", " if row.separator == "," else " ").join(cells))
        tokens = [token.strip(":,;()*\"'") for token in re.split(r"[\s|]+", rest)]
        words = [token for token in tokens if token.lower() in accepted]
        if len(words) > 1:  # Web pages set the answer in capitals.
            words = [word for word in words if word.isupper()] or words
        if found and len(words) > 1:
            raise text.error(
                row.line,
                f"{' or '.join(words)} could be the answer. Keep one, or head its column `word`",
            )
        if found:
            unknown = [t for t in tokens if any(map(str.isalpha, t))] or [rest.strip()]
            yield row.line, found[0], (words or [t for t in unknown if t.isupper()] or unknown)[0]
        elif len(tokens) == len(words) == 1:
            yield row.line, "", words[0]
        else:
            skipped.append(row.line)
    if skipped:
        more = f", and {len(skipped) - 1:,} more like it" * (len(skipped) > 1)
        reporter.note(f"{text.place(skipped[0])}: skipped a line with no date{more}")


def _read_dates(text: Text, lines: list[_Line]) -> dict[str, date]:
    """One order of day and month holds for a whole file. Daily puzzles are close together."""

    def read(written: str, order: str) -> date | None:
        pieces = re.findall(r"\d+|(?<![\da-z])[a-z]{3}", written, re.IGNORECASE)[:3]
        for layout in (order, _ORDERS[0], *_NAMED):
            with suppress(ValueError):
                return datetime.strptime(" ".join(pieces), layout).date()
        return None

    readings: list[dict[str, date]] = []
    failures: list[_Line] = []
    for order in _ORDERS:
        days = {}
        for line in lines:
            if (day := read(line[1], order)) is None:
                failures.append(line)
                break
            days[line[1]] = day
        else:
            if order == _ORDERS[0]:
                return days
            readings += [days] * (days not in readings)
    if not readings:
        number, written, _ = max(failures, key=lines.index)
        raise text.error(
            number, f"{written} is no date, or not like the others. Write it as 2025-05-21"
        )
    spans = [max(days.values()) - min(days.values()) for days in readings]
    if spans.count(min(spans)) > 1:
        number, written, _ = lines[0]
        raise text.error(
            number, f"{written} could have the day or the month first. Write it as 2025-05-21"
        )
    return readings[spans.index(min(spans))]
