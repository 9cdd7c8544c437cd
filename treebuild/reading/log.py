"""A file with a record for each puzzle: past answers, or a season. Here the game knows its words.

web/lib/log.js does the same for the page, and tests/test_past_files.py holds the two together.
"""

import re
from collections.abc import Iterator
from functools import cache
from itertools import islice, pairwise
from typing import Any, NamedTuple

from treebuild.game.model import Game
from treebuild.reading.cells import given, is_number, is_sign, kind_of, mostly, name_of, prefer
from treebuild.reading.dates import find_date, find_yearless, is_counted, read_days
from treebuild.reading.literals import COMPUTED, cell_of, is_flat, is_scalar, read_data
from treebuild.reading.text import Text, read_rows
from treebuild.report import Reporter

MAX_ENTRIES = 250_000  # 684 years of daily answers.
PUNCTUATION = r"""[,;:|()\[\]*#`!"'“”‘’•–—=<>@?]|\.$"""
Fields = dict[str, str]  # By heading, number or path. The path of a plain list ends in a dot.


class LogRecord(NamedTuple):
    line: int  # 0 in JSON and source code.
    fields: Fields  # Empty if the line is not in the columns.
    date: str  # As it was written.
    rest: str
    words: list[str]
    labelled: bool  # It has a date or a number.


class Log:
    """If records are `whole`, a list of words inside one is a field of it."""

    def __init__(self, text: Text, game: Game, whole: bool = False) -> None:
        self.text, self.whole, self.skipped, accepted = text, whole, list[int](), set(game.words)
        self.spelling = spelling = cache(game.spelling)
        self.accepts = cache(lambda cell: spelling(cell) in accepted)
        self.fits = cache(lambda cell: len(game.split(spelling(cell))) == game.length)
        data, content = read_data(text)
        found, separator = read_rows(text, content, numbered=True)
        walked = islice(self._walk(data, "", {}), 2 * MAX_ENTRIES if data else 0)
        self.rows = [(0, fields, " ".join(fields.values())) for fields in walked]
        rows, self.spaced = list(islice(found, 2 * MAX_ENTRIES)), separator == " " and not data
        # No line of one puzzle has a hundred cells, and some lines may hold no entry.
        self.check_size(0.9 * sum((len(row) if row[99:] else 1 for _, row in rows), len(self.rows)))
        top = pairwise([row for _, row in rows[:9] if not data] + [[]] * (len(rows) < 9))
        start = max((n + 1 for n, two in enumerate(top) if self._is_header(*two)), default=0)
        self.header = header = rows[start - 1][1] if start else []
        names = [h if h and header.count(h) == 1 else f"{h}{n}" for n, h in enumerate(header, 1)]
        names += map(str, range(len(names) + 1, 100))
        for n, (line, row) in enumerate(rows):
            ragged = self.spaced and 0 < len(header) != len(row)
            fields = zip(names, row, strict=False) if row[1:] and n >= start else ()
            if row != header:
                self.rows.append((line, dict(() if data or ragged else fields), " ".join(row)))

    def check_size(self, entries: float) -> None:
        if entries > MAX_ENTRIES:
            raise self.text.error(0, f"it has too many entries: the limit is {MAX_ENTRIES:,}")

    def split(self, text: str) -> tuple[list[str], bool]:
        """The words between its spaces and punctuation, and whether it has numbers too."""
        parts = (p if self.accepts(p) else re.sub(PUNCTUATION, " ", p) for p in text.split())
        pieces = [p for p in " ".join(parts).split() if self.accepts(p) or not is_sign(p)]
        words = [piece for piece in pieces if piece[0] not in "0123456789" or self.accepts(piece)]
        return words, words != pieces

    def _is_header(self, row: list[str], below: list[str]) -> bool:
        """It has a heading of words or dates that is no word itself, or that has numbers below."""
        kinds = ["answer", "guess", "date"] + ["number"] * (self.whole and not self.spaced)
        known = [cell for cell in row if kind_of(cell) in kinds]
        numbers = any(is_number(c) or find_date(c) for c in row) and " 1 2 3" not in " ".join(row)
        unlike = self.split(" ".join(below))[1] or not all(map(self.accepts, known))
        wide = given(row)[1:] and (
            len(below) == len(row) or not self.spaced or (self.whole and all(map(kind_of, row)))
        )
        return bool(known and unlike and wide and not numbers and {*known} - {*below})

    def _walk(self, data: Any, path: str, lead: Fields, inside: bool = False) -> Iterator[Fields]:
        """The records in some data. `lead` has the date or the word that it stands under."""
        if data is COMPUTED:
            name = path.removesuffix(".")
            raise self.text.error(0, f"the program computes or changes {name}. Save it as JSON")
        if is_scalar(data) or not data:
            yield lead | {path: cell_of(data) * is_scalar(data)}
        elif inside and is_flat(data) and not all(find_date(str(item)) for item in data):
            yield lead | {f"{path}{n}": cell_of(item) for n, item in enumerate(data, 1)}
        elif isinstance(data, list):
            for item in data:
                yield from self._walk(item, path, lead, True)
        elif self._is_keyed(data, inside):
            for key, value in data:
                yearly = is_flat(value) and re.fullmatch(r"\d{4}(-\d\d)?", key)
                yield from self._walk(value, path, {f"{path}key": key}, not yearly)
        elif any(kind_of(key) == "date" and is_flat(value) for key, value in data):  # Side by side.
            columns = ([(path + k, cell_of(item)) for item in v] for k, v in data if is_flat(v))
            yield from map(dict, zip(*columns, strict=False))
        else:
            own = dict(lead)
            for key, value in data:
                if self.whole and isinstance(value, list) and (inside or kind_of(key) == "guess"):
                    found = (r.values() for item in value for r in self._walk(item, "", {}, True))
                    value = [next(filter(self.accepts, cells), " ".join(cells)) for cells in found]
                if self.whole and is_flat(value) and " " not in "".join(map(cell_of, value)):
                    value = " ".join(map(cell_of, value))
                if is_scalar(value):
                    own[path + key] = cell_of(value)
                elif inside and isinstance(value, tuple):
                    own |= next(self._walk(value, f"{path}{key}.", {}, True))
                else:
                    yield from self._walk(value, f"{path}{key}.", {})
            yield own

    def _is_keyed(self, pairs: Any, inside: bool) -> bool:
        """Whether a map's keys are dates, numbers or words, and not the names of its values."""
        keys = [key for key, _ in pairs]
        if not inside and mostly(keys, self.accepts):
            values = (v[0] if is_flat(v) and v else v for _, v in pairs)
            worded = any(is_scalar(v) and self.accepts(str(v)) for v in values)
            if keys[9:] or not (worded or all(map(kind_of, keys))):
                return True
        return all(key[:1].isdigit() or find_date(key) for key in keys)

    def columns(self) -> dict[str, list[str]]:
        """The cells of each field that are not empty."""
        found: dict[str, list[str]] = {}
        for _, fields, _ in self.rows:
            for path, cell in fields.items():
                found.setdefault(path, []).extend([cell] * bool(cell))
        return found

    def records(self) -> list[LogRecord]:
        """Without the titles at the top. Of several columns of dates, the most varied counts."""
        columns = self.columns()
        counted = [
            p for p in columns if kind_of(p) not in ("weight", "number") or name_of(p) == "day"
        ]
        named = [path for path in columns if kind_of(path) == "date"]
        found = [path for path, cells in columns.items() if mostly(cells, find_date)]
        found = found or [path for path in counted if mostly(columns[path], self._is_day)] or named
        found = prefer(found, named.__contains__)
        dates = max(found, key=lambda path: len({*columns[path]}), default=None)
        records = [self._record(*row, dates) for row in self.rows]
        middle = records[len(records) // 2 + 1 :][:1]
        while records[1:2] and not self.skipped[8:]:
            if not self._is_title(records[0], [records[1], *middle]):
                break
            self.skipped.append(records.pop(0).line)
        return records

    def _is_day(self, cell: str) -> object:
        return is_counted(cell) and not self.accepts(cell)

    def _record(self, line: int, fields: Fields, rest: str, dates: str | None) -> LogRecord:
        cell, date = fields.get(dates, "") if dates is not None and fields else rest, ""
        cell = rest if self.spaced and not is_counted(cell) else cell
        if found := find_date(cell):
            date, rest = found[1], rest.replace(found[0], " ", 1)
        elif found := find_yearless(cell):  # But in 12 MARCH, that is the answer.
            rest = rest.replace(found[0], " 0 ", 1) if re.search("[A-Z][a-z]", found[0]) else rest
        elif cell != rest and re.search(r"\d", cell):
            date, rest = cell, rest.replace(cell, " ", 1)
        words, numbered = self.split(rest)
        return LogRecord(line, fields, date, rest, words, numbered or bool(date))

    def _is_title(self, first: LogRecord, others: list[LogRecord]) -> bool:
        """It has a heading of words, or starts like a sentence, and the `others` are unlike it."""
        line, fields, date, rest, words, labelled = first
        if not line or (
            fields if self.header else not self.spaced and given([*fields.values()])[1:]
        ):
            return False
        own = [word for word in words if not any(word in other.words for other in others)]
        unlike = _form(first) not in map(_form, others)
        names = (word for word in own if word.lower() == "words" or not self.accepts(word))
        named = "answer" in map(kind_of, names) and (not labelled or (unlike and words[1:]))
        odd = labelled or not all(map(self.fits, own)) or (words[1:] and others[0].date)
        sentence = own[:1] == words[:1] and re.match("[A-Z][a-z]", rest) and not date
        # But an answer in capitals makes it an entry, and so does the score of a shared grid.
        entry = not rest.isupper() and any(w.isupper() and self.accepts(w) for w in words)
        if (named or (unlike and odd and sentence)) and not (entry or (self.whole and "/" in rest)):
            return True
        return not any(map(self.fits, words)) and not (self.whole and labelled)

    def days(self, dated: list[tuple[int, str]], what: str, reporter: Reporter) -> list[str | None]:
        """The day of each line's date. It also tells of the lines that had no `what`."""
        more = f", and {len(self.skipped) - 1:,} more like it" * (len(self.skipped) > 1)
        for line in self.skipped[:1]:
            reporter.note(f"{self.text.place(line)}: skipped a line with no {what}{more}")
        days = read_days(self.text, {date: line for line, date in dated if date})
        return [days.get(date) for _, date in dated]


def _form(record: LogRecord) -> object:
    return record.labelled, not record.date, len(record.words), record.rest[:1].isalpha()
