"""Reads plain lists and CSV, as rows of cells."""

from __future__ import annotations

import csv
import re
from collections import Counter
from typing import NamedTuple

from treebuild.game.letters import compose, is_letters
from treebuild.game.text import Text
from treebuild.report import Reporter

PREAMBLE = 5  # Titles and headers are looked for in this many rows.

# What people call the column of words, and the column of weights; the likeliest first.
_WORD_HEADINGS = """word words wordlist list answer answers guess guesses solution solutions target
    targets opener openers entry entries term terms lemma token text name value item prime primes
    equation equations woord woorden wort wörter mot mots palabra palabras parola parole palavra
    palavras kelime sana sanat ord slovo słowo słowa слово слова wordle title vocab"""
_WEIGHT_HEADINGS = """weight weights count counts freq frequency probability prob p score n
    occurrences gewicht anzahl häufigkeit aantal frequentie poids fréquence peso frecuencia"""
WORD_HEADINGS, WEIGHT_HEADINGS = _WORD_HEADINGS.split(), _WEIGHT_HEADINGS.split()

_BOOLEANS = "true false vrai faux wahr falsch verdadero verdadeiro vero falso waar onwaar"
_OUR_HEADERS = "opener,total", "opener,score", "word,weight,guesses", "word,mean,lost"
_QUOTED = r'(?<![^\s,;])"(?:[^"]|"")*"(?![^\s,;])'
_ENCLOSED = re.compile(r"(?<![^\s,;])(?:'([^'\s]*|[^\s,;]*)'|“([^”]*)”|‘([^’\s]*)’)(?![^\s,;])")


class Row(NamedTuple):
    line: int
    cells: list[str]
    separator: str
    words: list[str]  # The cells, split further unless they stood in quotes.


def spreadsheet_text(words: str) -> str:
    """A leading apostrophe keeps a spreadsheet from seeing a formula, a date or a boolean."""
    plain = is_letters(words.replace(" ", "")) and words not in _BOOLEANS.split()
    return words if plain or re.fullmatch(r"[1-9][0-9]*", words) else f"'{words}"


def _with_plain_quotes(text: Text) -> str:
    """Other quotes become double ones, unless the words are more alike with them as letters."""
    if not _ENCLOSED.search(text.content):
        return text.content
    words = re.findall(r"[^\s,;]+", text.content[-9999:])
    kept, stripped = (
        max(Counter(map(text.tiling.size, spelled)).values(), default=0)
        for spelled in (words, [_ENCLOSED.sub(r"\1\2\3", word) for word in words])
    )
    return text.content if kept > stripped else _ENCLOSED.sub(r'"\1\2\3"', text.content)


def read_rows(text: Text) -> list[Row]:
    """Each line that is not blank or a comment, split at tabs, semicolons, commas or spaces."""
    guarded = text.content.startswith(_OUR_HEADERS)
    content = text.content if guarded else _with_plain_quotes(text)
    rows, is_one_word = [], re.compile(r'[^\s,;"#]+').fullmatch
    for number, line in enumerate(re.sub(r"\Asep=.\n", "\n", content).split("\n"), 1):
        if is_one_word(line):
            rows.append(Row(number, [line], " ", [line]))
            continue
        line = re.sub(rf"({_QUOTED})|(?<![^\s,;])#.*", r"\1", line)
        bare = re.sub(_QUOTED, "_", line).strip()
        mark = next((mark for mark in "\t;," if mark in bare), " ")
        if mark == "," and re.fullmatch(r"[^\s,]+\s+[-+\d.]+(,[\d.]+)+", bare):
            mark = " "  # A word, then a number with commas in it.
        line = " ".join(line.split()) if mark == " " else line
        quote = None if '"' in bare else '"'  # One that encloses no cell is a letter.
        try:
            cells = next(csv.reader([line], delimiter=mark, skipinitialspace=True, quotechar=quote))
        except csv.Error:
            raise text.error(number, "it is too long for a word or a row of a table") from None
        cells = [cell.strip().removeprefix("'" * guarded) for cell in cells]
        while cells and not cells[-1]:
            cells.pop()
        words = [
            word
            for cell in cells
            for word in (
                [cell] if '"' in line and f'"{cell}"' in line else re.split(r"[\s,;]", cell)
            )
            if word
        ]
        rows += [Row(number, cells, mark, words)] * bool(cells)
    return rows


def looks_numeric(cell: str) -> bool:
    return bool(re.fullmatch(r"[-+−]?[\d.,'’\s]*\d[.,]?([eE][-+]?\d+)?\s*%?", cell))


def is_label(cell: str) -> bool:
    """A number, a bullet or a date."""
    return looks_numeric(cell) or bool(re.fullmatch(r"[-*•]|\d+[:)]|\d{1,4}([-/])\d\d?\1\d+", cell))


def heading_column(cells: list[str], headings: list[str]) -> int | None:
    """The cell that names the earliest of `headings`."""
    names = [compose(cell).lower().rstrip(":") for cell in cells]
    return next((names.index(heading) for heading in headings if heading in names), None)


def keyed_column(text: Text, rows: list[Row]) -> tuple[int, int]:
    """The column that FILE:KEY names, and the first row under its heading."""
    for index, row in enumerate(rows[:PREAMBLE]):
        if (column := heading_column(row.cells, [compose(text.key).lower()])) is not None:
            return column, index + 1
    raise text.error(0, f"it has no list or column named {text.key!r}")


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


def note_skipped(text: Text, rows: list[Row], reporter: Reporter) -> None:
    for row in rows:
        how = ". To keep it as a word, move it below another word" * (len(row.words) == 1)
        heading = row.separator.join(row.cells)
        reporter.note(f"{text.place(row.line)}: skipped {heading!r} as a title or header{how}")
