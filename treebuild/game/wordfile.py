"""Finds the words in a file: a plain list, JSON, or a table with a title and a header."""

from __future__ import annotations

import re
from collections import Counter
from itertools import pairwise

from treebuild.game.text import (
    WEIGHT_HEADINGS,
    WORD_HEADINGS,
    Quoted,
    Row,
    Text,
    heading_column,
    looks_numeric,
    read_json,
    read_rows,
    without_total,
)
from treebuild.report import Reporter

Entry = tuple[str, int]  # A word as it was written, and its line (0 if it has none).
PREAMBLE = 5  # Titles and headers are looked for in this many rows.


def read_words(text: Text, reporter: Reporter, mixed: bool = False) -> list[Entry]:
    """`mixed` says that words of any length belong, so an odd length marks no heading."""
    data = read_json(text)
    if data is not None:
        return _json_words(text, data)
    rows = without_total(text, read_rows(text), reporter)
    if not rows or [row.cells for row in rows] == [["word"]]:
        return []
    column, start = _word_column(rows)
    if column is None:
        length = _usual_length([word for row in rows[-2000:] for word in _words(row)])
        start = 0
        while start < min(PREAMBLE, len(rows) - 1) and _is_heading(
            text, rows, start, length, mixed
        ):
            start += 1
        entries = [(word, row.line) for row in rows[start:] for word in _words(row)]
        if (
            len(entries) > 2
            and entries[0][0].istitle()
            and all(word.islower() for word, _ in entries[1:])
        ):
            word, line = entries[0]
            reporter.note(
                f"{text.place(line)}: took {word!r} as a word. If it is a title, put # before it"
            )
        for found in re.finditer(rf"(?m)^#[^\s#]{{{max(length - 1, 1)}}}$", text.content):
            line = text.content.count("\n", 0, found.start()) + 1
            reporter.note(f"{text.place(line)}: {found[0]} is a comment; quote it if it is a word")
            break
    else:
        for row in rows[start:]:
            if len(row.cells) <= column or not row.cells[column]:
                raise text.error(
                    row.line, f"no word in column {column + 1}. Add one or delete the line"
                )
        entries = [(row.cells[column], row.line) for row in rows[start:]]
        reporter.note(f"{text.name}: took the words from column {column + 1}")
    note_skipped(text, rows[:start], reporter)
    return entries


def note_skipped(text: Text, rows: list[Row], reporter: Reporter) -> None:
    for row in rows:
        heading = row.separator.join(row.cells)
        reporter.note(f"{text.place(row.line)}: skipped {heading!r} as a title or header")


def _json_words(text: Text, data: object) -> list[Entry]:
    if isinstance(data, tuple):  # Either {"words": [...]} or an object of weights.
        wrapped = len(data) == 1 and isinstance(data[0][1], list)
        data = data[0][1] if wrapped else [key if isinstance(v, str) else v for key, v in data]
    if not isinstance(data, list) or not all(isinstance(word, str) for word in data):
        raise text.error(0, 'JSON must be one array of words, such as ["crane", "slate"]')
    return [(word.strip(), 0) for word in data if word.strip()]


def _words(row: Row) -> list[str]:
    if len(row.cells) == 1 and row.separator == " ":
        return row.cells
    return [
        word
        for cell in row.cells
        for word in ([cell] if isinstance(cell, Quoted) else re.split(r"[\s,;]+", cell))
        if word
    ]


def _usual_length(words: list[str]) -> int:
    """The most common length; of equals, the later word's, since headings come first."""
    return max(
        Counter(map(len, reversed(words))).items(), key=lambda item: item[1], default=(0, 0)
    )[0]


def _word_column(rows: list[Row]) -> tuple[int | None, int]:
    """If this is a table with words in one column: that column, and the first row of data."""
    for index in reversed(range(min(PREAMBLE, len(rows) - 1))):
        row, below = rows[index], rows[index + 1]
        column = heading_column(row, WORD_HEADINGS)
        if column is None or len(row.cells) < 2 or len(below.cells) < 2:
            continue
        # In a grid of words, a word like "guess" is no header.
        if len({len(cell) for cell in row.cells + below.cells}) > 1 and not any(
            map(looks_numeric, row.cells)
        ):
            return column, index + 1

    last = rows[-1].cells
    textual = [i for i, cell in enumerate(last) if cell and not _is_label(cell)]
    if len(textual) != 1 or len(last) < 2:
        return None, 0
    # Words beside numbers. Whatever comes before the first such row is a heading.
    shape = [_is_label(cell) for cell in last]
    alike = [[_is_label(cell) for cell in row.cells] == shape for row in rows]
    start = alike.index(True)
    headed = start <= PREAMBLE and all(
        heading_column(row, WEIGHT_HEADINGS) is not None
        or any(len(word) != len(last[textual[0]]) for word in _words(row))
        for row in rows[:start]
    )
    one_length = len({len(cell) for row in rows[start:] for cell in row.cells}) == 1
    if headed and all(alike[start:]) and not (one_length and not last[textual[0]].isalpha()):
        return textual[0], start
    return None, 0


def _is_label(cell: str) -> bool:
    """A number, a bullet or a date."""
    return looks_numeric(cell) or bool(
        re.fullmatch(r"[-*•]|\d+\)|\d{1,4}([-/])\d\d?\1\d{1,4}", cell)
    )


def _is_heading(text: Text, rows: list[Row], index: int, length: int, mixed: bool) -> bool:
    """Whether a row near the top is a title or header. Raises if there is no telling."""
    words = _words(rows[index])
    named = any(word.lower().rstrip(":") in WORD_HEADINGS for word in words)
    if (
        index
        and len(rows[index - 1].cells) == 1
        and not named
        and any(map(str.isalpha, "".join(words)))
        and heading_column(rows[index - 1], WORD_HEADINGS) == 0
    ):
        return False  # Titles come before a header, not after it.
    if mixed and not named:
        return False
    body = [word for row in rows[index + 1 :][:5000] for word in _words(row)]
    sample = "".join(body[-200:])
    own = "".join(words)
    stands_out = (sample.islower() and not own.islower()) or (
        sample.isupper() and not own.isupper()
    )
    fits = sum(len(word) == length for word in words)
    if len(words) > 1:
        alone_below = all(len(_words(row)) == 1 for row in rows[index + 1 :][-20:])
        if fits == len(words):
            laid_out_apart = alone_below or rows[index].separator != rows[index + 1].separator
            return named and stands_out and laid_out_apart
        unlike_below = alone_below or named or stands_out or not fits
        return unlike_below if 2 * fits <= len(words) else alone_below and (named or stands_out)
    if not words:
        return True
    word = words[0]
    if sample.isalpha() and not any(map(str.isalpha, word)):  # A count, or an underline.
        return True
    if not fits:
        header_follows = heading_column(rows[index + 1], WORD_HEADINGS) is not None
        return named or header_follows or word.endswith(":") or (stands_out and len(word) > length)
    if not named:
        return False

    # A heading that could itself be a word.
    lower = [other.lower() for other in body]
    in_order = len(lower) > 2 and all(a <= b for a, b in pairwise(lower))
    if in_order and word.lower() <= lower[0] and not stands_out:
        return False
    if (
        in_order
        or stands_out
        or index > 0
        or word.lower() in lower
        or text.name.lower().endswith(".csv")
    ):
        return True
    raise text.error(
        rows[index].line,
        f"{word!r} could be a header or a word. If it is a header, delete it or put # before it. "
        "If it is a word, move it further down",
    )
