"""The weights of words, from numbers as people write them."""

from __future__ import annotations

import re
from collections.abc import Container, Iterator
from decimal import Decimal, InvalidOperation
from fractions import Fraction
from typing import TYPE_CHECKING

from treebuild.game.letters import Spelling
from treebuild.reading.sources import Source
from treebuild.reading.text import Text
from treebuild.report import Reporter

if TYPE_CHECKING:
    from treebuild.reading.wordfile import Entry

_is_zero = re.compile(r"[-+−]?[0.,]+([eE][-+]?\d+)?\s*%?").fullmatch


def of_positive_weight(source: Source) -> Source:
    def entries() -> Iterator[Entry]:
        return (entry for entry in source.entries() if not _is_zero(entry[2]))

    if not any(entries()):
        zeros = "every weight is 0. Give at least one word a positive weight"
        raise source.text.error(0, zeros if any(source.entries()) else "there are no weights in it")
    return source._replace(entries=entries)


def weight_table(
    source: Source, spelling: Spelling, wanted: Container[str], reporter: Reporter
) -> tuple[dict[str, Fraction], int]:
    """The weights of the `wanted` words, and how many lines have other words.

    A repeated line counts once. Lines that differ in another column add up, as do spellings that
    composing or folding makes equal.
    """
    lowered, text, others = Spelling(spelling.dotless, None, str).word, source.text, 0
    decimal = _decimal_mark(source, reporter) if source.separator else "."
    seen: dict[tuple[str, str], int | Fraction] = {}
    table: dict[str, Fraction] = {}
    for entry in source.entries():
        (written, line, _, rest), value = entry, _number(text, entry, decimal)
        if (word := spelling.word(written)) not in wanted:
            others += 1
            continue
        if (key := (lowered(written), rest)) not in seen:
            table[word] = table[word] + value if word in table else Fraction(value)
        if seen.setdefault(key, value) != value:
            raise text.error(
                line, f"{key[0]!r} already has a different weight. Keep one of the two"
            )
    return table, others


def _decimal_mark(source: Source, reporter: Reporter) -> str:
    """Whether the file writes a half as 0.5 or 0,5. The other mark then groups thousands."""
    text, cells, unsure = source.text, source.entries, dict[str, "Entry"]()
    for cell in cells():
        marks = () if cell[2].isdigit() else [c for c in cell[2] if c in ".,"]
        if not marks or not re.fullmatch(r"[-+−\d.,'’\seE%]+", cell[2]):
            continue
        if len(marks) > 1:
            return marks[-1] if marks[0] != marks[-1] else ".,".replace(marks[0], "")
        if not re.fullmatch(r"[1-9]\d{0,2}[.,]\d{3}", cell[2]):
            return marks[0]
        unsure.setdefault(marks[0], cell)
    usual, unusual = ",." if source.separator == ";" else ".,"
    if unusual not in unsure:
        if usual in unsure and not all(usual in value for _, _, value, _ in cells()):
            _, line, value, _ = unsure[usual]
            reporter.note(f"{text.place(line)}: read {value} as a decimal, not as thousands")
        return usual
    if all(unusual in value for _, _, value, _ in cells()):
        return unusual  # Either reading gives the same tree.
    word, line, value, _ = unsure[unusual]
    raise text.error(
        line,
        f"the weight {value} of {word!r} could be a decimal or a number of thousands. "
        f"Write {value.replace(unusual, usual)} or {value.replace(unusual, '')}",
    )


def _number(text: Text, entry: Entry, decimal: str) -> int | Fraction:
    word, line, value, _ = entry
    if value.isascii() and value.isdigit() and len(value) < 100:
        return int(value)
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
