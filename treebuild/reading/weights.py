"""The weights of words, from numbers as people write them."""

from __future__ import annotations

import re
from collections.abc import Mapping
from decimal import Decimal, InvalidOperation
from fractions import Fraction

from treebuild.errors import InputError, WrongTypeError
from treebuild.game.letters import Spelling
from treebuild.game.model import MAX_WEIGHT
from treebuild.game.text import Text
from treebuild.reading.rows import describe, find_words
from treebuild.report import Reporter

# A word as it was written, its line or 0, its weight, and what else its line says.
Weighted = tuple[str, int, Fraction, str]
_Cell = tuple[str, int, str, str]  # With the weight as it was written.


def read_weights(text: Text, reporter: Reporter, mixed: bool) -> list[Weighted]:
    found = find_words(text, file := describe(text, "weights", mixed), reporter)
    cells = list(zip(*map(found.get, ("words", "lines", "weights", "rests")), strict=True))
    decimal = "." if file["data"] else _decimal_mark(text, cells, file["separator"], reporter)
    return [_number(text, cell, decimal) for cell in cells]


def given_weights(text: Text, given: Mapping[str, object]) -> list[Weighted]:
    if odd := [word for word in given if not isinstance(word, str)]:
        raise WrongTypeError("a word", "text", odd[0])
    written = ((word, float(v) if isinstance(v, Fraction) else v) for word, v in given.items())
    return [_number(text, (word, 0, str(value), ""), ".") for word, value in written]


def weight_table(text: Text, weighted: list[Weighted], spelling: Spelling) -> dict[str, Fraction]:
    """A repeated line counts once. Lines that differ in another column add up, as do spellings
    that composing or folding makes equal."""
    lowered = Spelling(spelling.dotless, None, str).word
    seen: dict[tuple[str, str], Fraction] = {}
    table: dict[str, Fraction] = {}
    for written, line, value, rest in weighted:
        if (entry := (lowered(written), rest)) not in seen:
            word = spelling.word(written)
            table[word] = table[word] + value if word in table else value
        if seen.setdefault(entry, value) != value:
            raise text.error(
                line, f"{entry[0]!r} already has a different weight. Keep one of the two"
            )
    return table


def _decimal_mark(text: Text, cells: list[_Cell], separator: str, reporter: Reporter) -> str:
    """Whether the file writes a half as 0.5 or 0,5. The other mark then groups thousands."""
    unsure: dict[str, _Cell] = {}
    for cell in cells:
        marks = [c for c in cell[2] if c in ".,"]
        if not marks or not re.fullmatch(r"[-+−\d.,'’\seE%]+", cell[2]):
            continue
        if len(marks) > 1:
            return marks[-1] if marks[0] != marks[-1] else ".,".replace(marks[0], "")
        if not re.fullmatch(r"[1-9]\d{0,2}[.,]\d{3}", cell[2]):
            return marks[0]
        unsure.setdefault(marks[0], cell)
    usual, unusual = ",." if separator == ";" else ".,"
    if unusual not in unsure:
        if usual in unsure and not all(usual in value for _, _, value, _ in cells):
            _, line, value, _ = unsure[usual]
            reporter.note(f"{text.place(line)}: read {value} as a decimal, not as thousands")
        return usual
    if all(unusual in value for _, _, value, _ in cells):
        return unusual  # Either reading gives the same tree.
    word, line, value, _ = unsure[unusual]
    raise text.error(
        line,
        f"the weight {value} of {word!r} could be a decimal or a number of thousands. "
        f"Write {value.replace(unusual, usual)} or {value.replace(unusual, '')}",
    )


def _number(text: Text, cell: _Cell, decimal: str) -> Weighted:
    word, line, value, rest = cell
    if value.isascii() and value.isdigit() and len(value) < 100:
        return word, line, Fraction(int(value)), rest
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
    return word, line, Fraction(number) / (100 if plain.endswith("%") else 1), rest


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
