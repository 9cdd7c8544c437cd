"""Takes the titles, the header and a total off the table of a word list."""

import re
from collections.abc import Callable

from treebuild.reading.cells import at, capitals, given, is_number, kind_of, name_of, quoted, split
from treebuild.reading.dates import find_date
from treebuild.reading.table import Table
from treebuild.reading.text import Row, Text

_UNSURE = "could be a header or a part of the list. Put # before it, or else move it further down"


class Frame:
    def __init__(self, text: Text, table: Table, size: Callable[[str], int], role: str) -> None:
        self.text, self.table, self.size, self.role = text, table, size, role
        self.rows = rows = [(line, given(cells)) for line, cells in table.sample]
        later = [word for _, row in rows[len(rows) // 2 :][-200:] for word in split(row[:20])[0]]
        self.sizes, self.cases = set(map(size, later)), set(map(capitals, later))
        self.spaced = table.separator == " "

    def fits(self, word: str) -> bool:
        return self.role == "names" or self.size(word) in self.sizes

    def take(self) -> list[Row]:
        table, rows, taken = self.table, self.rows, list[Row]()
        top = range(0 if table.header or table.keyed else min(8, len(rows)))
        if any(scores := list(map(self._as_header, top))):
            table.header = table.sample[n := scores.index(max(scores))][1]
            taken = [r for r in rows[: n + 1] if self.spaced or not (r[1][1:] and split(r[1])[1])]
        for n in () if taken else top:
            if not (rows[n][0] and self._is_title(table.sample[n : n + 100], bool(taken))):
                break
            taken.append(row := rows[n])
            alike = len(row[1]) == len(rows[-1][1]) and split(rows[-1][1])[1]
            table.header = table.sample[n][1] if row[1][1:] and (alike or not self.spaced) else []
            if kind_of(quoted(row[1])) == "answer" and not rows[-1][1][1:]:
                break
        if taken := taken + self._total():  # Files that were joined repeat their header.
            lines, header = {line for line, _ in taken if line}, table.header
            table.keep(lambda row: row[0] not in lines and row[1] != header)
        if self.spaced and table.sample and len(table.sample[0][1]) != len(table.header):
            table.header = []
        return taken

    def _total(self) -> list[Row]:
        """A spreadsheet's last row may hold its sums. As a word, total is written like others."""
        *_, (_, before), (line, last) = [(0, [])] * 2 + [r for r in self.table.sample if r[1][1:]]
        name = next((cell for cell in last if re.fullmatch("(?i)totals?:?|sum|summe", cell)), "")
        if not (line and before and name) or find_date(" ".join(last)):
            return []
        index = max(n for n, cell in enumerate(last) if is_number(cell) or not n)
        numbers = (at(cells, index)[:99] for n, cells in self.table if n <= line)
        *others, total = (int(re.sub(r"\D(?!\d{3}).*|\D", "", cell) or 0) for cell in numbers)
        summed = total > 0 and 0 <= total - sum(others) < len(others)
        return [(line, last)] * (summed or capitals(name) not in map(capitals, split(before)[0]))

    def _as_header(self, n: int) -> int:
        """The more known headings, the likelier. Among words that are all alike, guess is none."""
        above, cells, below = [[], *(row for _, row in self.rows[:9]), []][n : n + 3]
        if not cells[1:] or any(is_number(cell) or find_date(cell) for cell in cells):
            return 0
        if self.text.key.lower() in map(str.lower, cells):
            return 99
        known, alike = given(list(map(kind_of, cells))), len(below) == len(cells)
        sure = known[1:] or (known in (["guess"], ["answer"]) and len(above) != len(cells))
        shared = any(name_of(cell) in map(name_of, below) for cell in cells if cell.isalpha())
        grid = len(set(map(self.size, cells + below))) == 1 and not split(below)[1]
        shaped = alike or len(known) == len(cells) or (below and not self.spaced)
        likely = sure and shaped and len(cells) < 10 * len(known) and not (shared or grid)
        return len(known) + alike if likely else 0

    def _is_title(self, rows: list[Row], titled: bool) -> bool:
        """The first row is one if it has a known heading, or is mostly unlike the words below."""
        (words, labelled), *below = (split(cells[:20]) for _, cells in rows)
        cells, rest = given(rows[0][1]), [word for own, _ in below for word in own]
        if not (words and below):
            return bool(rest) or quoted(cells).lower() == "word"
        like, first = [w for w in words if self.fits(w) and capitals(w) in self.cases], words[0]
        names = cells if cells[1:] and not self.spaced else words
        kinds = {kind_of(name) for name in names if name not in below[0][0] or not words[1:]} - {""}
        # 1. A row with the shape of the next, the middle or the last is an entry.
        own, *shapes = (
            (split(row)[1], split(row[:1])[1], len(row) if self.spaced else len(given(row)) > 1)
            for _, row in (rows[0], rows[1], rows[len(rows) // 2], rows[-1])
        )
        shared = words[1:] and (first in below[0][0] or (like and not kinds))
        if own in shapes and (labelled or shared):
            return False
        # 2. The sure signs of a title.
        in_table, odd = below[0][1] or below[-1][1], words[1:] and not all(map(self.fits, words))
        capital = capitals(first) == 1 and 1 not in map(capitals, rest)
        longer = self.role == "words" and self.size(first) > max(self.sizes, default=0)
        if (
            ((labelled or in_table or odd) and 2 * len(like) < len(words))
            or (kinds and (like != words or in_table > labelled))
            or (capital and (words[1:] if self.role == "names" else longer))
            or cells[-1].endswith(":")
        ):
            return True
        if labelled or self.role == "weights" or not self.fits(first):
            return False
        # 3. For a heading that is written like the words, their order may tell, or the file's name.
        if (named := kinds & {"list", "guess", "answer"}) and not words[1:]:
            if rest[2:] and rest == sorted(rest, key=str.lower):
                return rest[0].lower() < first.lower()
            in_csv = self.text.name.lower().endswith(".csv")
            if in_csv or first in rest or (titled and first.lower() in ("word", "words")):
                return True
        # 4. A phone gives the first word a capital, and so does whoever writes a title.
        unsure = (named and (len(rest) == len(below) or not words[1:])) or (in_table and words[1:])
        if unsure or (capital and rest[1:] and self.role == "words"):
            raise self.text.error(rows[0][0], f"'{quoted(cells)}' {_UNSURE}")
        return False
