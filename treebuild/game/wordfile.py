"""Finds the words in a file: data, a Hunspell dictionary, a table or a plain list."""

from __future__ import annotations

import re
from collections import Counter
from itertools import pairwise

from treebuild.game import table
from treebuild.game.datafile import COMPUTED, branches, read_data
from treebuild.game.letters import compose, is_letters
from treebuild.game.table import PREAMBLE, WORD_HEADINGS, Row, heading_column, is_label
from treebuild.game.text import Text
from treebuild.report import Reporter

Entry = tuple[str, int]  # A word as it was written, and its line (0 if it has none).


def read_words(text: Text, reporter: Reporter, mixed: bool = False) -> list[Entry]:
    """`mixed` says that words of any length belong, so an odd length marks no heading."""
    if (data := read_data(text)) is not None:
        return [(word.strip(), 0) for word in _data_words(text, data, reporter) if word.strip()]
    if re.match(r"\s*\d+[ \t]*(\t.*|#.*)?\n", text.content) and (
        text.name.lower().endswith(".dic") or re.search(r"(?m)^[^\s\d/]+/\S", text.content)
    ):
        return _hunspell_words(text, reporter)
    rows = table.without_total(text, table.read_rows(text), reporter)
    if not rows or [row.cells for row in rows] == [["word"]]:
        return []
    column, start = table.keyed_column(text, rows) if text.key else _word_column(text, rows)
    if column is None:
        return _listed_words(text, rows, mixed, reporter)
    for row in rows[start:]:
        if not any(row.cells[column : column + 1]):
            raise text.error(
                row.line, f"no word in column {column + 1}. Add one or delete the line"
            )
    reporter.note(f"{text.name}: took the words from column {column + 1}")
    table.note_skipped(text, rows[:start], reporter)
    return [(row.cells[column], row.line) for row in rows[start:]]


def _as_words(data: object) -> list[str] | None:
    """From an array of words, or from pairs of a word and its weight, meaning, number or date."""
    if not isinstance(data, (list, tuple)):
        return None
    if all(isinstance(item, str) for item in data):
        return list(data)
    if not all(
        isinstance(p, (list, tuple)) and len(p) == 2 and isinstance(p[0], str) for p in data
    ):
        return None
    if all(is_label(a) and isinstance(b, str) and not is_label(b) for a, b in data):
        return [word for _, word in data]
    return [word for word, _ in data] if all(isinstance(b, (str, bool)) for _, b in data) else None


def _data_words(text: Text, data: object, reporter: Reporter) -> list[str]:
    found = [(key, value, _as_words(value)) for key, value in branches(data)]
    lists = [(key, words) for key, value, words in found if words or value is COMPUTED]
    # Settings, numbers and the other fields of records are no rivals to a list of words.
    columns = [key.rpartition(".")[2] for key, _ in lists]
    records = {key for key, value, _ in found if isinstance(value, list)}
    fields = len({key.rpartition(".")[0] for key, _ in lists} | records) < len(records) + 1
    if len(lists) > 1 and fields and (column := heading_column(columns, WORD_HEADINGS)) is not None:
        parent = lists[column][0].rpartition(".")[0]
        lists = [p for i, p in enumerate(lists) if i == column or p[0].rpartition(".")[0] != parent]
    lists = [pair for pair in lists if pair[0] in records] or lists
    lists = [pair for pair in lists if not pair[1] or not all(map(is_label, pair[1]))] or lists
    if len(lists) > 1:
        keys = [f"{key} ({len(words):,})" if words else key for key, words in lists[:20]]
        raise text.error(
            0,
            f"it has several lists: {', '.join(keys)}. Choose one, as in {text.name}:{lists[0][0]}",
        )
    if not lists or not lists[0][1]:
        if any(words == [] for _, _, words in found) and not lists:
            return []
        raise text.error(0, 'it needs an array of words, such as ["crane", "slate"], written out')
    if sum(bool(words) for _, _, words in found) > 1:
        reporter.note(f"{text.name}: took the words from {lists[0][0]!r}")
    return lists[0][1]


def _hunspell_words(text: Text, reporter: Reporter) -> list[Entry]:
    """A count, then on each line a stem, perhaps with /FLAGS and further fields."""
    stems = (
        re.match(r"[^\s/#][^\t/]*?(?= \w\w:|\s*(/|\t|$))", line)
        for line in text.content.split("\n")
    )
    reporter.note(f"{text.name}: took the stems of a Hunspell dictionary, without their affixes")
    return [(stem[0], number) for number, stem in enumerate(stems, 1) if stem][1:]


def _listed_words(text: Text, rows: list[Row], mixed: bool, reporter: Reporter) -> list[Entry]:
    # Of equally common lengths, the later word's is the usual one, since headings come first.
    sizes = Counter(text.tiling.size(word) for row in rows[:-2000:-1] for word in row.words)
    length, start = max(sizes, key=sizes.__getitem__, default=0), 0
    while start < min(PREAMBLE, len(rows) - 1) and _is_heading(text, rows, start, length, mixed):
        start += 1
    entries = [(word, row.line) for row in rows[start:] for word in row.words]
    if len(entries) > 2 and entries[0][0].istitle() and all(w.islower() for w, _ in entries[1:]):
        word, line = entries[0]
        reporter.note(
            f"{text.place(line)}: took {word!r} as a word. If it is a title, put # before it"
        )
    if found := re.search(rf"(?m)^#[^\s#]{{{max(length - 1, 1)}}}$", text.content):
        line = text.content.count("\n", 0, found.start()) + 1
        reporter.note(f"{text.place(line)}: {found[0]} is a comment; quote it if it is a word")
    table.note_skipped(text, rows[:start], reporter)
    return entries


def _word_column(text: Text, rows: list[Row]) -> tuple[int | None, int]:
    """If this is a table with words in one column: that column, and the first row of data."""
    size = text.tiling.size
    for index in reversed(range(min(PREAMBLE, len(rows) - 1))):
        cells, below = rows[index].cells, rows[index + 1].cells
        if len(below) < len(rows[-1].cells) == len(cells) and rows[index + 1].separator != " ":
            below = rows[-1].cells  # The first row ends in empty cells.
        column = heading_column(cells, WORD_HEADINGS)
        # In a grid of words, a word like "guess" is no header.
        tabular = min(len(cells), len(below)) > 1 and len(set(map(size, cells + below))) > 1
        if column is not None and tabular and not any(map(is_label, cells)):
            return column, index + 1

    # Words beside numbers. Whatever comes before the first such row is a heading.
    last = rows[-1].cells
    shape = list(map(is_label, last))
    textual = [i for i, cell in enumerate(last) if cell and not shape[i]]
    if not textual or not any(shape) or (len(textual) > 1 and rows[-1].separator == " "):
        return None, 0
    alike = [list(map(is_label, row.cells)) == shape for row in rows]
    start, word = alike.index(True), last[textual[0]]
    headed = start <= PREAMBLE and all(
        heading_column(row.cells, table.WEIGHT_HEADINGS) is not None
        or any(size(other) != size(word) for other in row.words)
        for row in rows[:start]
    )
    one_length = len({size(cell) for row in rows[start:] for cell in row.cells}) == 1
    rivals = any(size(last[i]) == size(word) for i in textual[1:]) and one_length
    tabular = headed and all(alike[start:]) and (is_letters(word) or not one_length)
    return (textual[0], start) if tabular and not rivals else (None, 0)


def _is_heading(text: Text, rows: list[Row], index: int, length: int, mixed: bool) -> bool:
    """Whether a row near the top is a title or header. Raises if there is no telling."""
    words, own = rows[index].words, "".join(rows[index].words)
    named = heading_column(words, WORD_HEADINGS) is not None
    above = rows[index - 1].cells if index else []
    after_header = len(above) == 1 and heading_column(above, WORD_HEADINGS) == 0
    if not named and (mixed or (after_header and any(map(str.isalpha, own)))):
        return False  # Titles come before a header, not after it.
    body = [compose(word) for row in rows[index + 1 :][:5000] for word in row.words]
    sample = "".join(body[-200:])
    stands_out = any(case(sample) and not case(own) for case in (str.islower, str.isupper))
    fits = sum(text.tiling.size(word) == length for word in words)
    if len(words) > 1:
        alone_below = all(len(row.words) == 1 for row in rows[index + 1 :][-20:])
        if fits == len(words):
            laid_out_apart = alone_below or rows[index].separator != rows[index + 1].separator
            return named and stands_out and laid_out_apart
        unlike_below = alone_below or named or stands_out or not fits
        return unlike_below if 2 * fits <= len(words) else alone_below and (named or stands_out)
    if not words or (is_letters(sample) and not any(map(str.isalpha, own))):
        return True  # A count, or an underline.
    if not fits:
        header_follows = heading_column(rows[index + 1].cells, WORD_HEADINGS) is not None
        return named or header_follows or own.endswith(":") or (stands_out and len(own) > length)

    # A heading that could itself be a word.
    lower = [other.lower() for other in body]
    in_order = len(lower) > 2 and all(a <= b for a, b in pairwise(lower))
    if not named or (in_order and own.lower() <= lower[0] and not stands_out):
        return False
    if in_order or stands_out or index or own.lower() in lower or text.name[-4:].lower() == ".csv":
        return True
    raise text.error(
        rows[index].line,
        f"{own!r} could be a header or a word. If it is a header, delete it or put # before it. "
        "If it is a word, move it further down",
    )
