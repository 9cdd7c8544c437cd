"""Finds the words of a word list, and their weights, by the rule in docs/reference.md."""

import re
from collections import Counter
from collections.abc import Iterator

from treebuild.reading.cells import at, given, is_flag, is_number, quoted, split, tokens
from treebuild.reading.columns import Layout
from treebuild.reading.frame import Frame
from treebuild.reading.table import open_table
from treebuild.reading.text import OURS, Text
from treebuild.report import Reporter

Entry = tuple[str, int, str, str]  # A word, its line or 0, its weight, and the rest of its line.


def _unquoted(word: str) -> str:
    return word[1:-1] if word[1:] and word[0] + word[-1] in ("''", "“”", "‘’", "``") else word


class WordFile:
    """`role` is words, dictionary, weights, or names for words that may have any length."""

    def __init__(self, text: Text, role: str, reporter: Reporter) -> None:
        self.text, self.role, self.table = text, role, (table := open_table(text))
        # Other quotes than CSV's come off, unless the words are more alike with them as letters.
        words = [word for _, row in table.sample[-200:] for word in split(row[:20])[0]] or [""]
        kept, bare = (Counter(map(text.tiling.size, w)) for w in (words, map(_unquoted, words)))
        letters = max(kept.values()) > max(bare.values()) or text.content.startswith(OURS)
        self.bare = str if letters or not table.separator else _unquoted
        marked = [word for word in words if "#" in word and table.separator]
        if marked and (lost := re.search(rf"(?m)^#\S{{{len(marked[0]) - 1}}}$", text.content)):
            line = text.content.count("\n", 0, lost.start()) + 1
            raise text.error(line, f"{lost[0]} could be a comment or a word. Delete or quote it")

        skipped, self.columns = Frame(text, table, self.size, role).take(), None
        keyed = bool(text.key) and not f".{table.path}".lower().endswith(f".{text.key.lower()}")
        if table.sample and (role == "weights" or keyed or table.header or self._has_columns()):
            self.columns = Layout(text, table, self.size, role, keyed, reporter)
        for line, row in skipped if table.sample else ():
            note = f"{text.place(line)}: skipped '{quoted(row)}' as a title, header or total"
            lone = not (self.columns or row[1:])
            reporter.note(note + ". To keep it as a word, move it below another word" * lone)
        if table.path == "Hunspell":
            reporter.note(f"{text.name}: took the stems of a Hunspell dictionary, without affixes")

    def size(self, word: str) -> int:
        return self.text.tiling.size(self.bare(word))

    def _has_columns(self) -> bool:
        """A list may be laid out in lines too. In a table, the columns differ, or one repeats."""
        wide = [cells for _, row in self.table.sample if len(cells := given(row)) > 1]
        if self.table.keyed or 2 * len(wide) < len(self.table.sample):
            return self.table.keyed
        words, _ = split(pieces := [cell for row in wide for cell in row[:20]])
        differ = len(set(map(self.size, tokens(pieces)))) > 1 or not (words or wide[0][2:])
        if words and 2 * sum(split(row)[1] for row in wide) > len(wide):
            return differ or all(map(str.isalpha, words))
        ends = [len({row[n] for row in wide}) for n in (0, -1)]
        repeats = 2 * min(ends) <= len(wide) and ends[0] != ends[1]
        differ &= len(wide[0]) <= 4 and self.role != "names"
        flagged = all(is_flag(row[-1]) for row in wide)
        return len(wide) > 1 and len(set(map(len, wide))) == 1 and (repeats or differ or flagged)

    def entries(self) -> Iterator[Entry]:
        columns, spaced = self.columns, self.table.separator == " "
        for line, row in self.table:
            lone = line and not row[1:]  # It may be a word that was added below a table.
            if columns and (not lone or self.role == "weights" or split(row)[1]):
                yield self._entry(columns, line, tokens(row) if lone else row)
                continue
            for cell in filter(None, row):  # Where spaces divide, a cell with one stood in quotes.
                if cell.isalpha() or not line or (spaced and " " in cell):
                    yield cell, line, "", ""
                else:
                    yield from ((self.bare(word), line, "", "") for word in tokens([cell]))

    def _entry(self, columns: Layout, line: int, row: list[str]) -> Entry:
        word, weight, rest, problem = at(row, columns.words), "", "", ""
        if not word or "\n" in word:
            problem = f"no word in column {columns.words + 1}. Add one, or delete the line"
        if self.role == "weights":
            weight, after = at(row, columns.weights), columns.weights + 1
            rest = "\n".join([at(row, index) for index in columns.others]).lower()
            if not weight or len(row) == 1:
                problem = "no weight. Write `word weight` on each line"
            elif columns.width <= after < len(row) and is_number(row[after]):
                problem = "a number too many. For decimal commas, put semicolons between the fields"
        if problem:
            raise self.text.error(line, f"'{quoted(row, ', ')}' has {problem}")
        return self.bare(word.removesuffix(":") if line else word), line, weight, rest
