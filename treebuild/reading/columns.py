"""Which columns of a word list hold the words and the weights."""

import re
from collections import Counter
from collections.abc import Callable

from treebuild.reading import cells
from treebuild.reading.cells import at, given, kind_of, mostly, name_of, prefer, tells_use
from treebuild.reading.table import Table
from treebuild.reading.text import Row, Text
from treebuild.report import Reporter

Size = Callable[[str], int]


class _Column:
    def __init__(self, index: int, path: str, own: list[str], size: Size) -> None:
        self.index, self.path, self.cells, self.distinct = index, path, own, len(set(own))
        self.name, self.kind = name_of(path), kind_of(path)
        self.lettered, self.numeric = mostly(own, cells.is_word), mostly(own, cells.is_number)
        self.figures, self.sizes = mostly(own, cells.is_figure), Counter(map(size, own))
        self.size = next((n for n, count in self.sizes.items() if 5 * count > 4 * len(own)), 0)
        self.marks = all(map(cells.is_flag, own or [""])) or (tells_use(self.name) and self.figures)
        numbers = [re.sub(r"\D", "", cell) for cell in own[:100]]
        counts = numbers == [str(n + (numbers[0] != "0")) for n in range(len(numbers))]
        self.numbering = self.kind == "number" if self.name else counts

    def says_yes(self, row: Row) -> bool:
        return bool(row[0] and not row[1][1:]) or not cells.is_no(at(row[1], self.index) or "no")


class Layout:
    """Their places in a row. Weights add up over lines that differ in one of the `others`."""

    def __init__(
        self, text: Text, table: Table, size: Size, role: str, keyed: bool, reporter: Reporter
    ) -> None:
        self.text, self.table, self.role, weighted = text, table, role, role == "weights"
        found = {p: _Column(n, p, own, size) for n, (p, own) in enumerate(table.columns().items())}
        every, words, weights = list(found.values()), None, None
        marks = [c for c in every if every[1:] and c.marks and not (weighted and c.numeric)]
        # What a column holds says what it was named for.
        numbered = text.key.isdecimal() and 0 < int(text.key) <= len(every)
        named = keyed and (every[int(text.key) - 1] if numbered else found[text.named(found)[0]])
        if named and named in marks:
            table.keep(named.says_yes)
        elif named and weighted and not (named.lettered or named.kind in ("guess", "answer")):
            weights = named
        elif named:
            words = named
        if weighted and not weights:
            weights = self._weights([c for c in every if c is not words])
        words = words or self._words([c for c in every if c is not weights and c not in marks])
        for c in [] if named else marks:
            if (tells_use(c.name) or not (c.name or c.numeric)) and not all(map(c.says_yes, table)):
                ways = f"'{c.path}' takes only the others, and '{words.path}' takes all"
                raise text.error(0, f"the column '{c.path}' says no to some words: {ways}", c.path)
        self.words, self.weights = words.index, weights.index if weights else -1
        self.others = [c.index for c in every if c not in (words, weights) and not c.numbering]
        full = max(c.index for c in every if len(c.cells) >= len(words.cells))
        self.width = len(given(table.header)) or full + 1
        if len(every) > 1 + weighted:
            more = f", and the weights from '{weights.path}'" if weights else ""
            reporter.note(f"{text.name}: took the words from the column '{words.path}'{more}")

    def _only(self, found: list[_Column], what: str, fix: str) -> _Column:
        if not found:
            raise self.text.error(0, f"no column holds {what}. {fix}")
        self.text.only([column.path for column in found], what)
        return found[0]

    def _words(self, free: list[_Column]) -> _Column:
        digits = [c for c in free if c.numeric and c.size > 1]  # A game's words may be numbers.
        # 1. By its heading. Between spaces, that may be a mere title.
        spaced = self.table.separator == " "
        headed = [c for c in free if c.kind in ("guess", "answer")]
        if found := [c for c in headed if c.lettered or c in digits or not (spaced or c.figures)]:
            found = prefer(found, lambda c: c.name == "word", lambda c: c.lettered)
            return self._only(found, "words", "")
        # 2. By what it holds. Parts of speech repeat, and clues differ in length.
        found = [c for c in free if c.lettered]
        found = prefer(found, lambda c: c.kind not in ("aside", "date", "weight"))
        most = max((column.distinct for column in found), default=0)
        found = prefer(found, lambda c: 2 * c.distinct > min(most, len(c.cells)))
        if all(2 * c.distinct <= len(c.cells) for c in found):
            found += prefer(digits, lambda c: c.kind != "weight", lambda c: not c.numbering)
        even = [column for column in found if column.size]
        if self.table.keyed and (even in ([], found[:1]) or not free[0].lettered):
            found = prefer(found, lambda c: not c.index)
        if len(even) == 1 and self.role in ("words", "weights"):
            found = prefer(found, lambda c: 2 * c.sizes[even[0].size] >= len(c.cells))
        return self._only(found, "words", "Head one `word`, or save the words alone")

    def _weights(self, free: list[_Column]) -> _Column:
        pair, spaced = len(free) == 2 and not self.table.header, self.table.separator == " "
        found = [c for c in free if c.numeric and (pair or not c.numbering)]
        found = [c for c in found if c.kind != "answer" or spaced]
        found = prefer(found, lambda c: c.kind == "weight", lambda c: "weight" in c.name)
        found = prefer(found, lambda c: "count" in c.name)
        if pair and len(found) != 1:  # The words are numbers too, or no weight is one.
            return free[bool(free[0].size or not found)]
        found = prefer(found, lambda c: len(c.cells) == len(self.table.sample))
        return self._only(found, "weights", "Write `word weight` on each line")
