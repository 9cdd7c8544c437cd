"""Finds the words and weights in a file, and turns the weights into whole numbers."""

from __future__ import annotations

import re
from collections.abc import Iterable, Sequence
from decimal import Decimal, InvalidOperation
from fractions import Fraction
from typing import Any

from treebuild.errors import InputError
from treebuild.game.model import MAX_WEIGHT
from treebuild.game.text import (
    WEIGHT_HEADINGS,
    WORD_HEADINGS,
    Row,
    Text,
    heading_column,
    looks_numeric,
    read_json,
    read_rows,
    without_total,
)
from treebuild.game.wordfile import PREAMBLE, Entry, note_skipped
from treebuild.report import Reporter

_Cell = tuple[Entry, str]  # A word, and its weight as written.


def read_weights(text: Text, reporter: Reporter) -> list[tuple[Entry, Fraction]]:
    data = read_json(text)
    if data is not None:
        pairs: Sequence[Any] = data if isinstance(data, (tuple, list)) else [None]
        if not all(
            isinstance(p, (tuple, list)) and len(p) == 2 and isinstance(p[0], str) for p in pairs
        ):
            raise text.error(0, 'JSON weights must be one object, such as {"crane": 3, "slate": 1}')
        return given_weights(text, pairs)
    rows = without_total(text, read_rows(text), reporter)
    if not rows:
        return []
    cells = _cells(text, rows, reporter)
    decimal = _decimal_mark(text, cells, rows[-1].separator, reporter)
    return [(entry, _number(text, entry, value, decimal)) for entry, value in cells]


def given_weights(text: Text, pairs: Iterable[tuple[str, object]]) -> list[tuple[Entry, Fraction]]:
    written = ((word, float(v) if isinstance(v, Fraction) else v) for word, v in pairs)
    return [((word, 0), _number(text, (word, 0), str(value), ".")) for word, value in written]


def _headings(text: Text, rows: list[Row], usual: int) -> tuple[int, tuple[int, int] | None]:
    """How many rows are titles and headers, and the named columns of word and weight."""
    for index, row in enumerate(rows[: min(PREAMBLE, len(rows) - 1)]):
        word, weight = heading_column(row, WORD_HEADINGS), heading_column(row, WEIGHT_HEADINGS)
        if (
            len(row.cells) > 1
            and not any(map(looks_numeric, row.cells))
            and (word, weight) != (None, None)
        ):
            if word is not None and weight is not None:
                return index + 1, (word, weight)
            if heading_column(row, ("rank", "id", "index")) is not None:
                raise text.error(row.line, "no column holds weights. Head one `weight` or `count`")
            if len(row.cells) == len(rows[index + 1].cells) and any(
                map(looks_numeric, rows[index + 1].cells)
            ):
                return index + 1, None
    # With no header, a title is whatever cannot be data, even faulty data.
    start = 0
    for row in rows[: min(PREAMBLE, len(rows) - 1)]:
        numbers = any(map(looks_numeric, row.cells))
        could_be_word = [
            c for c in row.cells[:2] if len(c.rstrip(":")) == usual and (numbers or not c.istitle())
        ]
        if (
            (numbers and len(row.cells) == 2)
            or row.cells[0] in could_be_word
            or (numbers and could_be_word)
        ):
            break
        start += 1
    return start, None


def _cells(text: Text, rows: list[Row], reporter: Reporter) -> list[_Cell]:
    last = rows[-1].cells
    usual = len(
        next((cell for cell in last if cell and not looks_numeric(cell)), last[0]).rstrip(":")
    )
    start, columns = _headings(text, rows, usual)
    note_skipped(text, rows[:start], reporter)
    if columns and len(header := rows[start - 1].cells) > 2:
        reporter.note(
            f"{text.name}: used the columns {header[columns[0]]!r} and {header[columns[1]]!r}"
        )

    found = []
    for row in rows[start:]:
        cells = row.cells
        if columns and max(columns) < len(cells) <= len(rows[start - 1].cells):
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
            if first.endswith(":") and first[:-1].isalpha():
                first = first[:-1]
            swapped = looks_numeric(first) and second.isalpha() and len(second) == usual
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


def to_units(weights: list[Fraction], reporter: Reporter) -> tuple[list[int], int]:
    """Whole numbers, and the power of ten that they count in."""
    total = sum(weights, Fraction(0))
    if not total:
        raise InputError("every answer has weight 0. Give at least one a positive weight")
    exponent = 0
    for denominator in {weight.denominator for weight in weights}:
        while 10**-exponent % denominator:
            exponent -= 1
    while total / Fraction(10) ** exponent > MAX_WEIGHT - len(weights):
        exponent += 1
    unit = Fraction(10) ** exponent
    units = [max(round(weight / unit), int(weight > 0)) for weight in weights]
    errors = [abs(count * unit - weight) for count, weight in zip(units, weights, strict=True)]
    if any(errors):
        reporter.note(
            f"weights were rounded to multiples of 1e{exponent}: "
            f"by at most {float(max(errors)):.2g} "
            f"each, and by {float(sum(errors) / total):.2g} of their sum in all. "
            "Results are exact for the rounded weights, which the tree stores"
        )
    return units, exponent
