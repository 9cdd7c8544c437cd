"""From a file that someone saved to lines of cells."""

from __future__ import annotations

import codecs
import os
import re
import sys
from typing import NamedTuple

from treebuild.errors import InputError
from treebuild.game.letters import compose
from treebuild.report import Reporter

MAX_BYTES = 16 << 20

_MARKS = [
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
]
_CONTROL = "[\x00-\x08\x0e-\x1f\x7f-\x84\x86-\x9f\ufffd]"
_QUOTED = r""""(?:[^"]|"")*"|'[^'\s]*'|“[^”]*”|‘[^’\s]*’"""


class Text(NamedTuple):
    name: str
    content: str

    def error(self, line: int, problem: str) -> InputError:
        return InputError(f"{self.place(line)}: {problem}")

    def place(self, line: int) -> str:
        return f"{self.name}, line {line}" if line else self.name


class Row(NamedTuple):
    line: int
    cells: list[str]
    separator: str


def read_text(path: str | os.PathLike[str]) -> Text:
    """Read UTF-8 or UTF-16 text; `-` is standard input."""
    name = "standard input" if path == "-" else os.fspath(path)
    try:
        if path == "-":
            data = sys.stdin.buffer.read(MAX_BYTES + 1)
        else:
            with open(path, "rb") as file:
                data = file.read(MAX_BYTES + 1)
    except OSError as error:
        raise InputError(f"cannot read {name}: {error.strerror}") from None
    if b"treebuild-tree" in data[:64]:
        raise InputError(
            f"{name} is a compiled tree, not text. `treebuild export` makes text of it"
        )
    if len(data) > MAX_BYTES:
        raise InputError(f"{name} is larger than the limit of {MAX_BYTES >> 20} MB")
    content = _decode(name, data).replace("\r\n", "\n").replace("\r", "\n").rstrip("\x1a")
    if found := re.search(_CONTROL, content):
        line = content.count("\n", 0, found.start()) + 1
        if found[0] == "\ufffd":
            raise InputError(
                f"{name}, line {line}: a letter was lost (\ufffd) when the file was converted. "
                "Save the original again as UTF-8"
            )
        raise InputError(f"{name}, line {line}: {_BINARY}")
    return Text(name, compose(content))


_BINARY = "this is binary data, not text. Save it as plain text or CSV, in UTF-8"


def _decode(name: str, data: bytes) -> str:
    encoding = next((encoding for mark, encoding in _MARKS if data.startswith(mark)), "utf-8")
    if encoding == "utf-8" and len(data) % 2 == 0:
        # In UTF-16 without a mark, every other byte is nearly always a small number.
        for start, guess in ((1, "utf-16-le"), (0, "utf-16-be")):
            high = data[start:4096:2]
            if 0 in high and sum(byte < 9 for byte in high) > 0.9 * len(high):
                encoding = guess
    try:
        return data.decode(encoding).lstrip("\ufeff")
    except UnicodeDecodeError as error:
        if encoding != "utf-8" or re.search(rb"[\x00-\x08\x0e-\x19]", data):
            raise InputError(f"{name}: {_BINARY}") from None
        line = len(data[: error.start + 1].splitlines())
        raise InputError(
            f"{name}, line {line}: byte 0x{data[error.start]:02X} is not UTF-8, so the file is in "
            "a legacy encoding such as Windows-1252 or Latin-1. Save it as UTF-8, or convert it "
            "with: iconv -f WINDOWS-1252 -t UTF-8"
        ) from None


def read_json(text: Text) -> object:
    """The JSON in `text`, or None if it is not meant as JSON.

    Numbers stay strings, and an object becomes a tuple of pairs so that no repeated key is lost.
    """
    content = re.sub(r"(?m)^[ \t]*(#|//|```).*", "", text.content)
    if not content.lstrip().startswith(("[", "{")):
        return None
    import json

    try:
        return json.loads(
            content, parse_int=str, parse_float=str, parse_constant=str, object_pairs_hook=tuple
        )
    except RecursionError:
        raise text.error(0, "the JSON is nested too deeply") from None
    except json.JSONDecodeError as error:
        if re.match(r"""\s*[\[{]+(\s|["']|\w+,)""", content):
            raise text.error(
                error.lineno, f"broken JSON: {error.msg}: column {error.colno}"
            ) from None
        return None  # Words made of brackets.


def read_rows(text: Text) -> list[Row]:
    """Each line that is not blank or a comment, split at tabs, semicolons, commas or spaces."""
    rows = []
    plain = re.compile(r"""[^\s,;"'“‘#]+""").fullmatch
    for number, line in enumerate(text.content.split("\n"), 1):
        if plain(line) and not line.startswith("sep="):
            rows.append(Row(number, [line], " "))
            continue
        if number == 1 and re.fullmatch(r"sep=.", line):  # Excel's hint.
            continue
        # Quoted text is set aside, so that nothing in it counts as a separator.
        pieces = re.split(rf"(?<![^\s,;])({_QUOTED})(?![^\s,;])", line)
        quoted = [piece[1:-1].replace('""', '"').strip() for piece in reversed(pieces[1::2])]
        line = re.sub(r"(^|[\s,;])#.*", "", "\0".join(pieces[::2]))
        separator = next((mark for mark in "\t;," if mark in line.strip()), " ")
        if separator == "," and re.fullmatch(r"\s*[^\s,]+\s+[-+\d.]+(,[\d.]+)+\s*", line):
            separator = " "  # A word, then a number with commas in it.
        cells = line.split() if separator == " " else [c.strip() for c in line.split(separator)]
        for i, cell in enumerate(cells):
            if cell == "\0":
                cells[i] = Quoted(quoted.pop())
            while "\0" in cells[i]:
                cells[i] = cells[i].replace("\0", quoted.pop(), 1)
        while cells and not cells[-1]:
            cells.pop()
        if cells:
            rows.append(Row(number, cells, separator))
    return rows


class Quoted(str):
    """A cell that stood in quotes, and so is one word whatever it holds."""


def looks_numeric(cell: str) -> bool:
    return bool(re.fullmatch(r"[-+−]?[\d.,'’\s]*\d[.,]?([eE][-+]?\d+)?\s*%?", cell))


# What people call the column of words, and the column of weights; the likeliest first.
_WORD_HEADINGS = """word words wordlist list answer answers guess guesses solution solutions target
    targets opener openers entry entries term terms lemma token text name value item prime primes
    equation equations woord woorden wort wörter mot mots palabra palabras parola parole palavra
    palavras kelime sana sanat ord slovo słowo słowa слово слова wordle title vocab"""
_WEIGHT_HEADINGS = """weight weights count counts freq frequency probability prob p score n
    occurrences gewicht anzahl häufigkeit aantal frequentie poids fréquence peso frecuencia"""
WORD_HEADINGS = tuple(_WORD_HEADINGS.split())
WEIGHT_HEADINGS = tuple(_WEIGHT_HEADINGS.split())


def without_total(text: Text, rows: list[Row], reporter: Reporter) -> list[Row]:
    """Drop a spreadsheet's last row if it is called "total" and holds a column's sum."""
    if len(rows) < 3 or not {"total", "sum"} & {cell.lower() for cell in rows[-1].cells}:
        return rows

    def value(row: Row, column: int) -> float:
        cell = "".join(row.cells[column : column + 1]).replace(",", ".")
        return float(cell) if re.fullmatch(r"\d+(\.\d+)?", cell) else 0

    for column in range(len(rows[-1].cells)):
        total = value(rows[-1], column)
        if total and abs(sum(value(row, column) for row in rows[:-1]) - total) < total * 1e-9:
            reporter.note(f"{text.place(rows[-1].line)}: skipped the total of the rows above")
            return rows[:-1]
    return rows


def heading_column(row: Row, headings: tuple[str, ...]) -> int | None:
    """The cell of `row` that names the earliest of `headings`."""
    names = [cell.lower().rstrip(":") for cell in row.cells]
    return next((names.index(heading) for heading in headings if heading in names), None)
