"""Finds the words of a word list, and their weights, by the rule in docs/games.md."""

import re
from collections import Counter
from collections.abc import Iterator

from treebuild.reading import cells as cell
from treebuild.reading.cells import (
    at,
    given,
    kind_of,
    mostly,
    name_of,
    prefer,
    quoted,
    split,
    tokens,
)
from treebuild.reading.frame import Frame
from treebuild.reading.table import open_table
from treebuild.reading.text import OURS, Row, Text
from treebuild.report import Reporter

Entry = tuple[str, int, str, str]  # A word, its line or 0, its weight, and the rest of its line.


def _unquoted(word: str) -> str:
    return word[1:-1] if word[1:] and word[0] + word[-1] in ("''", "“”", "‘’", "``") else word


class WordFile:
    """`role` is as for a Frame. Columns go by their paths, such as `word`, `2` or `en.words.1`."""

    def __init__(self, text: Text, role: str, reporter: Reporter) -> None:
        self.text, self.role, self.table = text, role, (table := open_table(text))
        # Other quotes than CSV's come off, unless the words are more alike with them as letters.
        words = [word for _, row in table.sample[-200:] for word in split(row[:20])[0]] or [""]
        kept, bare = (Counter(map(text.tiling.size, w)) for w in (words, map(_unquoted, words)))
        letters = max(kept.values()) > max(bare.values()) or text.content.startswith(OURS)
        self.bare = str if letters or not table.separator else _unquoted

        skipped = Frame(text, table, self.size, role).taken
        if table.separator == " " and table.sample and len(table.sample[0][1]) != len(table.header):
            table.header = []
        self.columns, self.words, self.weights = table.columns(), -1, -1
        key = text.key and not f".{table.path.lower()}".endswith(f".{text.key.lower()}")
        if table.sample and (role == "weights" or key or table.header or self._has_columns()):
            self._choose_columns(text.named(self.columns)[0] if key else "", reporter)
        for line, row in skipped if table.sample else ():
            advice = ". To keep it as a word, move it below another word" * (
                self.words < 0 and not row[1:]
            )
            reporter.note(
                f"{text.place(line)}: skipped '{quoted(row)}' as a title or header{advice}"
            )
        if table.path == "Hunspell":
            reporter.note(f"{text.name}: took the stems of a Hunspell dictionary, without affixes")
        marked = [word for word in words if "#" in word and table.separator]
        if marked and (lost := re.search(rf"(?m)^#\S{{{len(marked[0]) - 1}}}$", text.content)):
            line = text.content.count("\n", 0, lost.start()) + 1
            raise text.error(line, f"{lost[0]} could be a comment or a word. Delete or quote it")

    def size(self, word: str) -> int:
        return self.text.tiling.size(self.bare(word))

    def entries(self) -> Iterator[Entry]:
        for line, row in self.table:
            if self.words >= 0 and (row[1:] or not line or self.weights >= 0 or split(row)[1]):
                yield self._entry(line, row if row[1:] or not line else tokens(row))
                continue
            for own in filter(None, row):  # Where spaces divide, a cell with one stood in quotes.
                if own.isalpha() or not line or (self.table.separator == " " in own):
                    yield own, line, "", ""
                else:
                    yield from ((self.bare(word), line, "", "") for word in tokens([own]))

    def _entry(self, line: int, row: list[str]) -> Entry:
        word, weight, rest, problem = at(row, self.words), "", "", ""
        if not word or "\n" in word:
            problem = f"no word in column {self.words + 1}. Add one, or delete the line"
        if self.weights >= 0:
            weight, rest = (
                at(row, self.weights),
                "\n".join([at(row, n) for n in self.others]).lower(),
            )
            if not weight or len(row) == 1:
                problem = "no weight. Write `word weight` on each line"
            elif self.width <= self.weights + 1 < len(row) and cell.is_number(
                row[self.weights + 1]
            ):
                problem = "a number too many. For decimal commas, put semicolons between the fields"
        if problem:
            raise self.text.error(line, f"'{quoted(row, ', ')}' has {problem}")
        return self.bare(word.removesuffix(":") if line else word), line, weight, rest

    def _has_columns(self) -> bool:
        """A list may be laid out in lines too. In a table, the columns differ, or one repeats."""
        wide = [own for _, row in self.table.sample if len(own := given(row)) > 1]
        if self.table.keyed or 2 * len(wide) < len(self.table.sample):
            return self.table.keyed
        words, _ = split(pieces := [own for row in wide for own in row[:20]])
        differ = len(set(map(self.size, tokens(pieces)))) > 1
        if words and 2 * sum(split(row)[1] for row in wide) > len(wide):
            return differ or all(map(str.isalpha, words))
        ends = [len({row[n] for row in wide}) for n in (0, -1)]
        repeats = 2 * min(ends) <= len(wide) and ends[0] != ends[1]
        differ = (
            len(wide[0]) <= 4 and self.role != "names" and (differ or not (words or wide[0][2:]))
        )
        flagged = all(cell.is_flag(row[-1]) for row in wide)
        return len(wide) > 1 and len(set(map(len, wide))) == 1 and (repeats or differ or flagged)

    def _choose_columns(self, named: str, reporter: Reporter) -> None:
        columns, paths, weighted = self.columns, list(self.columns), self.role == "weights"
        marks = [
            p for p, own in columns.items() if paths[1:] and own and all(map(cell.is_flag, own))
        ]
        marks += [
            p for p in paths if cell.tells_use(name_of(p)) and mostly(columns[p], cell.is_figure)
        ]
        marks = [p for p in marks if not (weighted and mostly(columns[p], cell.is_number))]

        def says_yes(row: Row, path: str = named) -> bool:
            return bool(row[0] and not row[1][1:]) or not cell.is_no(
                at(row[1], paths.index(path)) or "no"
            )

        # What a column holds says what it was named for.
        if named in marks:
            self.table.keep(says_yes)
        weighs = (
            named
            and weighted
            and not mostly(columns[named], cell.is_word)
            and kind_of(named) not in ("guess", "answer")
        )
        words, weights = (
            named * (named not in marks and not weighs),
            named * bool(weighs and named not in marks),
        )
        weights = weights or (
            self._find_weights([p for p in paths if p != words]) if weighted else ""
        )
        words = words or self._find_words([p for p in paths if p != weights and p not in marks])
        for path in [] if named else marks:
            meant = cell.tells_use(path) or not (name_of(path) or columns[path][0].isdigit())
            if meant and not all(says_yes(row, path) for row in self.table):
                problem = (
                    f"'{path}' says no to some words, and takes the others. '{words}' takes all"
                )
                raise self.text.error(0, f"the column {problem}", path)
        self.words, self.weights = paths.index(words), paths.index(weights) if weights else -1
        self.others = [
            n for n, p in enumerate(paths) if p not in (words, weights) and not self._numbers(p)
        ]
        full = [n for n, p in enumerate(paths) if len(columns[p]) >= len(columns[words])]
        self.width = len(given(self.table.header)) or max(full) + 1
        if len(paths) > 1 + weighted:
            more = f", and the weights from '{weights}'" * weighted
            reporter.note(f"{self.text.name}: took the words from the column '{words}'{more}")

    def _numbers(self, path: str) -> bool:
        """Whether it numbers the rows: by its heading, or else as it starts 1, 2, 3 or 0, 1, 2."""
        numbers = [re.sub(r"\D", "", own) for own in self.columns[path][:100]]
        counts = numbers == [str(n + (numbers[0] != "0")) for n in range(len(numbers))]
        return kind_of(path) == "number" if name_of(path) else counts

    def _usual_size(self, path: str) -> int:
        """The length of more than four in five of its cells, or 0."""
        size, count = (Counter(map(self.size, self.columns[path])).most_common(1) or [(0, 0)])[0]
        return size * (5 * count > 4 * len(self.columns[path]))

    def _find_words(self, free: list[str]) -> str:
        columns, size = self.columns, {path: self._usual_size(path) for path in free}
        lettered = [p for p in free if mostly(columns[p], cell.is_word)]
        # A game's words may be numbers. Then they are all as long.
        digits = [p for p in free if size[p] > 1 and mostly(columns[p], cell.is_number)]
        # 1. By its heading. Between spaces, that may be a mere title.
        others = [
            p
            for p in free
            if self.table.separator != " " and not mostly(columns[p], cell.is_figure)
        ]
        found = [
            p for p in free if kind_of(p) in ("guess", "answer") and p in lettered + digits + others
        ]
        if found := prefer(found, lambda p: name_of(p) == "word", lettered.__contains__):
            return self.text.only(found, "words")
        # 2. By what it holds. Parts of speech repeat, and clues differ in length.
        found = prefer(lettered, lambda p: kind_of(p) not in ("aside", "date", "weight"))
        distinct = {path: len(set(columns[path])) for path in found}
        found = prefer(
            found, lambda p: 2 * distinct[p] > min(max(distinct.values()), len(columns[p]))
        )
        if all(2 * distinct[path] <= len(columns[path]) for path in found):
            found += prefer(
                digits, lambda p: kind_of(p) != "weight", lambda p: not self._numbers(p)
            )
        even = [path for path in found if size[path]]
        if self.table.keyed and (even in ([], found[:1]) or free[0] not in lettered):
            found = prefer(found, free[0].__eq__)
        if len(even) == 1 and self.role in ("words", "weights"):
            found = prefer(
                found, lambda p: mostly(columns[p], lambda c: self.size(c) == size[even[0]])
            )
        if not found:
            raise self.text.error(0, "no column holds words. Head one `word`, or save them alone")
        return self.text.only(found, "words")

    def _find_weights(self, free: list[str]) -> str:
        pair, spaced = len(free) == 2 and not self.table.header, self.table.separator == " "
        found = [
            p
            for p in free
            if mostly(self.columns[p], cell.is_number) and (pair or not self._numbers(p))
        ]
        found = prefer(
            [p for p in found if kind_of(p) != "answer" or spaced], lambda p: kind_of(p) == "weight"
        )
        found = prefer(found, lambda p: "weight" in name_of(p), lambda p: "count" in name_of(p))
        if pair and len(found) != 1:  # The words are numbers too, or no weight is one.
            return free[bool(self._usual_size(free[0]) or not found)]
        found = prefer(found, lambda p: len(self.columns[p]) == len(self.table.sample))
        if not found:
            raise self.text.error(0, "no column holds weights. Write `word weight` on each line")
        return self.text.only(found, "weights")
