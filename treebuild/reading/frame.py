"""Takes the titles, the header and a total off the table of a word list."""

import re
from collections.abc import Callable

from treebuild.reading.cells import at, capitals, given, is_number, kind_of, name_of, quoted, split
from treebuild.reading.dates import find_date
from treebuild.reading.table import Table
from treebuild.reading.text import Row, Text

_UNSURE = "could be a header or a part of the list. Put # before it, or else move it further down"


class Frame:
    """`role` is words, dictionary, weights, or names for words that may have any length."""

    def __init__(self, text: Text, table: Table, size: Callable[[str], int], role: str) -> None:
        self.text, self.size, self.role, self.spaced = text, size, role, table.separator == " "
        self.rows = rows = [(line, given(cells)) for line, cells in table.sample]
        later = [word for _, row in rows[len(rows) // 2 :][-200:] for word in split(row[:20])[0]]
        self.sizes, self.cases, self.taken = (
            {*map(size, later)},
            {*map(capitals, later)},
            list[Row](),
        )
        top = range(0 if table.header or table.keyed else min(8, len(rows)))
        if any(scores := list(map(self._as_header, top))):
            table.header = table.sample[n := scores.index(max(scores))][1]
            self.taken = [
                r for r in rows[: n + 1] if self.spaced or not (r[1][1:] and split(r[1])[1])
            ]
        for n in () if self.taken else top:
            if not (rows[n][0] and self._is_title(table.sample[n : n + 100])):
                break
            self.taken.append(row := rows[n])
            alike = len(row[1]) == len(rows[-1][1]) and split(rows[-1][1])[1]
            table.header = table.sample[n][1] if row[1][1:] and (alike or not self.spaced) else []
            if kind_of(quoted(row[1])) == "answer":
                break
        # A spreadsheet's last row may hold its sums. As a word, total is written like the others.
        *_, (_, before), (line, last) = [(0, [])] * 2 + [row for row in table.sample if row[1][1:]]
        name = next((cell for cell in last if re.fullmatch("(?i)totals?:?|sum|summe", cell)), "")
        if line and before and name and not find_date(" ".join(last)):
            index = max(n for n, cell in enumerate(last) if is_number(cell) or not n)
            wholes = (re.sub(r"\D(?!\d{3}).*|\D", "", at(c, index)) for n, c in table if n <= line)
            *others, total = (int(whole[:99] or 0) for whole in wholes)
            summed = total and 0 <= total - sum(others) < len(others)
            if summed or capitals(name) not in map(capitals, split(before)[0]):
                self.taken.append((line, last))
        if self.taken:  # Files that were joined repeat their header.
            lines, header = {line for line, _ in self.taken if line}, table.header
            table.keep(lambda row: row[0] not in lines and row[1] != header)

    def _fits(self, word: str) -> bool:
        return self.role == "names" or self.size(word) in self.sizes

    def _as_header(self, n: int) -> int:
        """The more known headings, the likelier. Among words that are all alike, guess is none."""
        above, cells, below = [[], *(row for _, row in self.rows[:9]), []][n : n + 3]
        known, alike = given(list(map(kind_of, cells))), len(below) == len(cells)
        if (
            not 1 < len(cells) < 10 * len(known) + 10 * bool(self.text.key)
            or any(is_number(cell) or find_date(cell) for cell in cells)
            or any(name_of(cell) in map(name_of, below) for cell in cells if cell.isalpha())
            or ((self.spaced or not below) and not alike and len(known) < len(cells))
            or (all(map(self._fits, cells + below)) and not split(below)[1] and not self.text.key)
        ):
            return 0
        sure = known[1:] or (known in (["guess"], ["answer"]) and len(above) != len(cells))
        return (
            99
            if self.text.key.lower() in map(str.lower, cells)
            else (len(known) + alike) * bool(sure)
        )

    def _is_title(self, rows: list[Row]) -> bool:
        """The first row is one if it has a known heading, or is mostly unlike the words below."""
        (words, labelled), *below = (split(cells[:20]) for _, cells in rows)
        cells, rest = given(rows[0][1]), [word for own, _ in below for word in own]
        if not (words and below):
            return bool(rest) or quoted(cells).lower() == "word"
        like, first = [w for w in words if self._fits(w) and capitals(w) in self.cases], words[0]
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
        in_table, capital = (
            below[0][1] or below[-1][1],
            capitals(first) == 1 and 1 not in map(capitals, rest),
        )
        odd = words[1:] and (capital if self.role == "names" else not all(map(self._fits, words)))
        longer = capital and self.role == "words" and self.size(first) > max(self.sizes, default=0)
        if ((labelled or in_table or odd) and 2 * len(like) < len(words)) or cells[-1][-1] == ":":
            return True
        if (
            longer
            or (kinds and (like != words or in_table > labelled))
            or (odd and self.role == "names")
        ):
            return True
        # 3. For a heading that is written like the words, their order may tell, or the file's name.
        named = not labelled and kinds & {"list", "guess", "answer"}
        if named and not words[1:] and rest[2:] and rest == sorted(rest, key=str.lower):
            return rest[0].lower() < first.lower()
        titled = self.taken and first.lower() in ("word", "words")
        if (
            named
            and not words[1:]
            and (titled or first in rest or self.text.name.lower().endswith(".csv"))
        ):
            return True
        # 4. A phone gives the first word a capital, and so does whoever writes a title.
        unsure = (named and (len(rest) == len(below) or not words[1:])) or (in_table and words[1:])
        if (
            (unsure or (capital and rest[1:] and self.role == "words"))
            and not labelled
            and self.role != "weights"
            and self._fits(first)
        ):
            raise self.text.error(rows[0][0], f"'{quoted(cells)}' {_UNSURE}")
        return False
