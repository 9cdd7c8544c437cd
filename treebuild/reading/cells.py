"""What a cell of a file is: a word, a number or a heading. The page gets the names in capitals."""

import re
from collections.abc import Callable, Iterable
from typing import TypeVar

from treebuild.reading.dates import find_date

T = TypeVar("T")

_KINDS = {  # The headings that we know, by what they say of their column.
    "list": "list wordlist text value item title vocab wordle",
    "aside": "clue hint definition meaning note notes comment pos editor author category language "
    "name player user time",
    "date": "date datum",
    "number": "rank id index day no number puzzle game",
    "weight": "weight weights count counts freq frequency probability prob p score n occurrences "
    "gewicht anzahl häufigkeit aantal frequentie poids fréquence peso frecuencia",
    "guess": "guess guesses opener openers",
    "answer": "word words answer answers solution solutions secret target targets entry entries "
    "term terms lemma token prime primes equation equations woord woorden wort wörter lösung mot "
    "mots palabra palabras parola parole palavra palavras kelime sana sanat ord slovo słowo słowa "
    "слово слова",
}
HEADINGS = {name: kind for kind, names in _KINDS.items() for name in names.split()}
NO = r"^(0|false|no|n|unused|remaining|available|falsch|faux|nein|non)$"
FLAG = rf"{NO}|^(1|true|yes|y|used|past|wahr|vrai|ja|oui)$"
# In the name of a column or a list that says which words count.
USE = "used|played|past|seen|is_?answer|valid|allow|active|enable|includ|exclud|keep|remov"
# A count, a time, a score or a numbering, such as 1,234.5, -1e-6, 12%, 4/6, #12 or 3).
NUMBER = r"^[-+−#(]?(?=\D*\d)[\d\s.,'’:/%)]+(?:e[-+−]?\d+)?$"
SIGN = r"^[ -/:-@\[-`{-~•–—]*$"
is_no, is_flag, tells_use, is_number, is_sign = (
    re.compile(pattern, re.I).search for pattern in (NO, FLAG, USE, NUMBER, SIGN)
)


def is_figure(cell: str) -> bool:
    """A number, or a date."""
    found = None if cell.isalpha() else is_number(cell) or find_date(cell)
    return bool(found and found[0] == cell)


def is_word(cell: str) -> bool:
    return cell.isalpha() or not (len(cell.split()) > 1 or is_sign(cell) or is_figure(cell))


def tokens(cells: Iterable[str]) -> list[str]:
    """Their pieces between spaces, commas and semicolons. A number stays whole."""
    found: list[str] = []
    for piece in " ".join(cells).split():
        whole = piece.isalpha() or (is_number(piece) and piece[-1] != ",")
        found += [piece] if whole else filter(None, re.split("[,;]", piece))
    return found


def split(cells: list[str]) -> tuple[list[str], bool]:
    """Their words, and whether they have numbers, dates or signs too."""
    words = list(filter(is_word, pieces := tokens(cells)))
    return words, len(words) < len(pieces)


def at(cells: list[str], index: int) -> str:
    return cells[index] if index < len(cells) else ""


def given(cells: list[str]) -> list[str]:
    return list(filter(None, cells))


def quoted(cells: list[str], between: str = " ") -> str:
    return between.join(given(cells)[:8])[:200]


def mostly(cells: list[str], test: Callable[[str], object]) -> bool:
    """Most of a column's cells decide what it holds, so that a faulty one is blamed, and not it."""
    return 2 * sum(map(bool, map(test, cells))) >= len(cells) > 0


def name_of(heading: str) -> str:
    """Without its path and its number, as in games.Guess 2."""
    return heading.rpartition(".")[2].lower().rstrip("0123456789 _#:")


def kind_of(heading: str) -> str:
    return HEADINGS.get(name_of(heading), "")


def capitals(word: str) -> int:
    """None, some or all: 0, 1 or 2."""
    return 0 if word == word.lower() else 2 if word == word.upper() else 1


def prefer(items: list[T], *tests: Callable[[T], object]) -> list[T]:
    """For each test in turn, those that pass it, unless none does."""
    for test in tests if len(items) > 1 else ():
        items = list(filter(test, items)) or items
    return items
