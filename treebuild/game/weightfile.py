"""Finds the words and weights in a file: data, or a table."""

from __future__ import annotations

import re
from collections.abc import Iterable
from decimal import Decimal, InvalidOperation
from fractions import Fraction
from typing import Any

from treebuild.errors import WrongTypeError
from treebuild.game import table
from treebuild.game.datafile import read_data
from treebuild.game.letters import is_letters
from treebuild.game.table import WEIGHT_HEADINGS, WORD_HEADINGS, Row, heading_column, looks_numeric
from treebuild.game.text import Text
from treebuild.game.wordfile import Entry
from treebuild.report import Reporter

_Cell = tuple[Entry, str]  # A word, and its weight as written.
_NUMBERING = ["rank", "id", "index", "day", "no", "#"]


def read_weights(text: Text, reporter: Reporter) -> list[tuple[Entry, Fraction]]:
    data: Any = read_data(text._replace(key=""))
    if text.key and data is not None and not isinstance(data, list):
        text, data = text._replace(key=""), read_data(text)
    while isinstance(data, tuple) and len(data) == 1 and isinstance(data[0][1], (tuple, list)):
        data = data[0][1]
    if data is None:
        rows = table.without_total(text, table.read_rows(text), reporter)
    elif all(isinstance(item, tuple) and isinstance((*item, "")[0], tuple) for item in data):
        keys = list(dict.fromkeys(key for record in data for key, _ in record))
        values = [[str(dict(record).get(key) or "") for key in keys] for record in data]
        rows = [Row(0, cells, ",", cells) for cells in [keys, *values] if cells]
    elif all(
        isinstance(p, (tuple, list))
        and len(p) == 2
        and isinstance(p[0], str)
        and isinstance(p[1], (str, bool))
        for p in data
    ):
        return given_weights(text, data)
    else:
        keys = [p[0] for p in data if isinstance(data, tuple) and isinstance(p[1], (tuple, list))]
        choice = f". Choose one of {', '.join(keys[:20])} with {text.name}:KEY" * bool(keys)
        raise text.error(0, f'weights must be one object, such as {{"crane": 3}}{choice}')
    if not rows:
        return []
    cells = _cells(text, rows, reporter)
    decimal = _decimal_mark(text, cells, rows[-1].separator, reporter)
    return [(entry, _number(text, entry, value, decimal)) for entry, value in cells]


def given_weights(text: Text, pairs: Iterable[tuple[str, object]]) -> list[tuple[Entry, Fraction]]:
    pairs = list(pairs)
    if odd := [word for word, _ in pairs if not isinstance(word, str)]:
        raise WrongTypeError("a word", "text", odd[0])
    written = ((word, float(v) if isinstance(v, Fraction) else v) for word, v in pairs)
    return [((word, 0), _number(text, (word, 0), str(value), ".")) for word, value in written]


def _first_row(text: Text, rows: list[Row], usual: int) -> int:
    """How many rows are titles and headers."""
    top = rows[: min(table.PREAMBLE, len(rows) - 1)]
    for index, row in enumerate(top):
        cells, below = row.cells, rows[index + 1].cells
        named = sum(heading_column(cells, h) is not None for h in (WORD_HEADINGS, WEIGHT_HEADINGS))
        as_wide = len(cells) == len(below) or (len(cells) > len(below) > 1 and row.separator != " ")
        header = named == 2 or (named and as_wide and any(map(looks_numeric, below)))
        if header and len(cells) > 1 and not any(map(looks_numeric, cells)):
            return index + 1
    # With no header, a title is whatever cannot be data, even faulty data.
    for index, row in enumerate(top):
        numbers = any(map(looks_numeric, row.cells))
        words = [
            cell
            for cell in row.cells[:2]
            if text.tiling.size(cell.rstrip(":")) == usual and (numbers or not cell.istitle())
        ]
        is_like_last = list(map(looks_numeric, row.cells)) == list(
            map(looks_numeric, rows[-1].cells)
        )
        paired = re.fullmatch(r"(\S+) +[\d.]+", row.cells[0])  # "crane 3, slate 1"
        if paired and len(row.cells) > 1 and text.tiling.size(paired[1]) == usual:
            return index
        if row.cells[0] in words or (numbers and (len(row.cells) == 2 or words or is_like_last)):
            return index
    return len(top)


def _columns(text: Text, header: list[str], body: list[Row]) -> tuple[int, int] | None:
    """The columns of the words and the weights, in a table that names them or has more."""
    word = heading_column(header, WORD_HEADINGS)
    weight = heading_column(header, WEIGHT_HEADINGS)
    if word is not None and weight is not None:
        return word, weight
    columns = list(zip(*(row.cells for row in body), strict=False))
    numeric = [i for i, cells in enumerate(columns) if i != word and all(map(looks_numeric, cells))]
    textual = [
        i for i, cells in enumerate(columns) if i == word or not all(map(table.is_label, cells))
    ]
    sizes = {text.tiling.size(cell) for row in body[:50] for cell in row.cells[::2]}
    in_pairs = not header and len(sizes) == 1 and len(columns) % 2 == 0  # "crane 3 slate 1"
    numbered = heading_column(header, _NUMBERING)
    if not textual or in_pairs or (max(len(header), len(columns)) < 3 and numbered is None):
        return None
    counting = [tuple(map(str, range(first, first + len(body)))) for first in (0, 1)]
    numeric = [i for i in numeric if i != numbered and (header or columns[i] not in counting)]
    if weight is not None or len(numeric) == 1:
        return textual[0] if word is None else word, numeric[0] if weight is None else weight
    if not numeric and not header:
        return None
    names = " or ".join(repr(header[i]) if i < len(header) else f"column {i + 1}" for i in numeric)
    raise text.error(
        body[0].line,
        (f"the weights could be {names}" if numeric else "no column holds weights")
        + f". Head one `weight`, or name it as in {text.name}:HEADING. "
        "For decimal commas, separate the fields with semicolons",
    )


def _cells(text: Text, rows: list[Row], reporter: Reporter) -> list[_Cell]:
    last = rows[-1].words or rows[-1].cells
    usual = text.tiling.size(
        next((c for c in last if c and not looks_numeric(c)), last[0]).rstrip(":")
    )
    keyed, start = (
        table.keyed_column(text, rows) if text.key else (-1, _first_row(text, rows, usual))
    )
    header = rows[start - 1].cells if start else []
    header = header if len(header) >= min(len(row.cells) for row in rows[start:] or rows) else []
    names = [
        "weight" if i == keyed else "_" if text.key and name.lower() in WEIGHT_HEADINGS else name
        for i, name in enumerate(header)
    ]
    columns = _columns(text, names, rows[start:])
    table.note_skipped(text, [row for row in rows[:start] if row.line], reporter)
    width = len(header) or max(len(row.cells) for row in rows[start:])
    if columns and width > 2:
        used = (repr(header[i]) if header else str(i + 1) for i in columns)
        reporter.note(f"{text.name}: used the columns {' and '.join(used)}")

    found = []
    for row in rows[start:]:
        cells = row.cells
        if columns and max(columns) < len(cells) <= width:
            cells = [cells[columns[0]], cells[columns[1]]]
        cells = [cell for cell in cells if cell]
        if len(cells) > 1 and all(len(c.split()) == 2 and not looks_numeric(c) for c in cells):
            cells = [piece for cell in cells for piece in cell.split()]  # "crane 3, slate 1"
        if len(cells) == 1:
            raise text.error(
                row.line, f"{cells[0]!r} has no weight. Write `word weight` on each line"
            )
        if len(cells) % 2 or len({looks_numeric(cell) for cell in cells[::2]}) > 1:
            raise text.error(
                row.line,
                f"expected a word and a weight, not {len(cells)} fields. For decimal commas, "
                "separate the fields with semicolons; for more columns, "
                "head two of them `word` and `weight`",
            )
        for first, second in zip(cells[::2], cells[1::2], strict=True):
            if first.endswith(":") and is_letters(bare := first[:-1].strip('"“”')):
                first = bare
            swapped = looks_numeric(first) and is_letters(second)
            found.append(((second, row.line), first) if swapped else ((first, row.line), second))
    return found


def _decimal_mark(text: Text, cells: list[_Cell], separator: str, reporter: Reporter) -> str:
    """Whether the file writes a half as 0.5 or 0,5. The other mark then groups thousands."""
    unsure: dict[str, _Cell] = {}
    for cell in cells:
        marks = [c for c in cell[1] if c in ".,"]
        if not marks or not looks_numeric(cell[1]):
            continue
        if len(marks) > 1:
            return marks[-1] if marks[0] != marks[-1] else ".,".replace(marks[0], "")
        if not re.fullmatch(r"[1-9]\d{0,2}[.,]\d{3}", cell[1]):
            return marks[0]
        unsure.setdefault(marks[0], cell)
    usual, unusual = ",." if separator == ";" else ".,"
    if unusual not in unsure:
        if usual in unsure and not all(usual in value for _, value in cells):
            (_, line), value = unsure[usual]
            reporter.note(f"{text.place(line)}: read {value} as a decimal, not as thousands")
        return usual
    if all(unusual in value for _, value in cells):
        return unusual  # Either reading gives the same tree.
    (word, line), value = unsure[unusual]
    raise text.error(
        line,
        f"the weight {value} of {word!r} could be a decimal or a number of thousands. "
        f"Write {value.replace(unusual, usual)} or {value.replace(unusual, '')}",
    )


def _number(text: Text, entry: Entry, value: str, decimal: str) -> Fraction:
    word, line = entry
    if value.isascii() and value.isdigit() and len(value) < 100:
        return Fraction(int(value))
    groups = rf"[{'.' if decimal == ',' else ','}'’\s]"
    plain = value.strip().replace("−", "-")
    if re.match(rf"\d{{1,3}}({groups}\d{{2,3}})*{groups}\d{{3}}(?!\d)", plain):
        plain = re.sub(groups, "", plain)
    try:
        if decimal == "," and "." in plain:
            raise InvalidOperation
        number = Decimal(plain.replace(decimal, ".").removesuffix("%"))
        if not number.is_finite():
            raise InvalidOperation
    except InvalidOperation:
        raise text.error(
            line,
            f"the weight of {word!r} is {value[:40]!r}, "
            f"which is not a number like 12 or 0{decimal}5",
        ) from None
    if number < 0:
        raise text.error(line, f"the weight of {word!r} is negative ({value}). Use 0 or more")
    if len(plain) > 400 or abs(number.adjusted()) > 250:
        raise text.error(line, f"the weight of {word!r} is outside the limits of 1e-250 to 1e250")
    return Fraction(number) / (100 if plain.endswith("%") else 1)
