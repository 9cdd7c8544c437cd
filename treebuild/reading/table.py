"""From the text of a word list to the one table that is meant: its CSV, or a list in its data."""

import marshal
import re
from collections.abc import Callable, Iterator
from itertools import chain, zip_longest
from typing import Any

from treebuild.reading.cells import is_figure, is_word, kind_of, mostly, prefer
from treebuild.reading.dates import find_date
from treebuild.reading.literals import COMPUTED, cell_of, is_flat, is_scalar, read_data
from treebuild.reading.text import Row, Text, read_rows

_NEEDED = 'it needs an array of words, such as ["crane", "slate"], written out'
_STEM = r"(?m)^[^\s/#][^\t/\n]*?(?= \w\w:| *(?:/|\t|$))"
_BATCH = 200


class Table:
    """Its rows are packed in batches, since as lists they would take thirty times the file's size.
    The layout is decided on a `sample`: the first rows, the last, and some from between."""

    def __init__(self, path: str = "", separator: str | None = None) -> None:
        self.path, self.separator, self.header = path, separator, list[str]()
        self.keyed = self.computed = False  # If it was a map, its keys are the first column.
        self.sample, self._batch = list[Row](), list[Row]()
        self._packed, self._keeps = list[bytes](), list[Callable[[Row], object]]()

    def add(self, line: int, cells: list[str]) -> None:
        if len(self._batch) == _BATCH:
            del self.sample[_BATCH + len(self._packed) :]
            self._packed.append(marshal.dumps(self._batch))
            self._batch = []
        self._batch.append(row := (line, cells))
        self.sample.append(row)

    def __iter__(self) -> Iterator[Row]:
        rows: Iterator[Row] = chain.from_iterable(map(marshal.loads, self._packed))
        rows = chain(rows, self._batch)
        for test in self._keeps:
            rows = filter(test, rows)
        return rows

    def keep(self, test: Callable[[Row], object]) -> None:
        self._keeps.append(test)
        self.sample = list(filter(test, self.sample))

    def columns(self) -> dict[str, list[str]]:
        """By their paths, with the sample's cells that are not empty. A word that was added below
        a table is in none."""
        wide = [cells for line, cells in self.sample if cells[1:] or not line]
        found = list(zip_longest(self.header, *wide or [cells for _, cells in self.sample]))[:200]
        names = (h if h and self.header.count(h) == 1 else n for n, (h, *_) in enumerate(found, 1))
        paths = (f"{self.path}.{name}".lstrip(".") for name in names)
        return {path: list(filter(None, own[1:])) for path, own in zip(paths, found, strict=True)}


class _Lists(dict[str, Table]):
    """The lists in some data, by their paths."""

    def __missing__(self, path: str) -> Table:
        return self.setdefault(path, Table(path))

    def add(self, data: Any, path: str, key: list[str], in_list: bool = False) -> None:
        """`key` is the word or the date that the data stands under, if any."""
        row = []
        if data is COMPUTED or data == []:
            self[path].computed |= data is COMPUTED
        elif is_scalar(data) or ((in_list or key) and is_flat(data)):
            row = [*key, *map(cell_of, [data] if is_scalar(data) else data)]
        elif isinstance(data, list):
            for item in data:
                self.add(item, path, key, True)
        elif data and (in_list or key) and not is_figure(data[0][0]):
            self[path].header = self[path].header or [""] * len(key)
            row = self._fields(data, path, list(key), "")
        elif _is_side_by_side(data):
            self[path].header = [name for name, _ in data]
            self.add(list(map(list, zip_longest(*dict(data).values()))), path, [])
        elif data and _is_keyed(data):
            self[path].keyed = True
            for name, value in data:
                self.add(value, path, [name.strip()])
        else:
            for name, value in (pair for pair in data if not is_scalar(pair[1])):
                self.add(value, f"{path}.{name}".lstrip("."), [])
        if any(row):
            self[path].add(0, row)

    def _fields(self, pairs: Any, path: str, cells: list[str], prefix: str) -> list[str]:
        header = self[path].header
        for name, value in ((prefix + name, value) for name, value in pairs):
            if isinstance(value, tuple):
                self._fields(value, path, cells, f"{name}.")
            elif not is_scalar(value):
                self.add(value, f"{path}.{name}".lstrip("."), [])
            elif name in header or not header[200:]:
                header += [name] * (name not in header)
                cells += [""] * (len(header) - len(cells))
                cells[header.index(name)] = cell_of(value)
        return cells

    def is_list(self, table: Table) -> bool:
        """A small map holds settings. A list in records that have a word each is their field."""
        keys, outer = [row[0] for _, row in table.sample], self.get(table.path.rpartition(".")[0])
        small = len(keys) == 1 or (len(keys) < 10 and len(set(map(len, keys))) > 1)
        inside = outer and outer is not table and "answer" in map(kind_of, outer.header)
        return not inside and not (table.keyed and small and not find_date(keys[0]))


def _is_side_by_side(pairs: Any) -> bool:
    """Such as {"word": […], "count": […]}."""
    worded = (key for key, v in pairs if not (is_flat(v) and v and is_figure(cell_of(v[0]))))
    return bool(pairs[1:] and is_flat(pairs[0][1]) and list(map(kind_of, worded)) == ["answer"])


def _is_keyed(pairs: Any) -> bool:
    """Whether the keys of a map are words or dates, and not the names of lists."""
    (name, first), last = pairs[0], pairs[-1][1]
    if all(is_scalar(value) for _, value in pairs) or all(find_date(key) for key, _ in pairs):
        return True
    if not (first and all(isinstance(v, tuple) for _, v in pairs)) or is_figure(first[0][0]):
        return False
    record = {is_scalar(v) for k, v in first if is_scalar(v) or kind_of(k) == "answer"} == {True}
    named = first[19:] or (first[1:] and all(kind_of(key) for key, _ in pairs[1:]))
    return record and (is_figure(name) or (first[0][0] in dict(last) and not named))


def open_table(text: Text) -> Table:
    data, content = read_data(text)
    # A Hunspell dictionary has a count, and then on each line a stem, perhaps with /FLAGS.
    flagged = text.name.lower().endswith(".dic") or re.search(r"(?m)^[^\s\d/]+/\S", content)
    if flagged and re.match(r"\s*\d+[ \t]*(\t.*|#.*)?\n", content):
        data, content = (("Hunspell", re.findall(_STEM, content)[1:]),), ""
    rows, separator = read_rows(text, content)
    table = Table("", separator)
    if data is not None:
        (lists := _Lists()).add(data, "", [])
        columns = {t.path: t.columns() for t in lists.values()}
        paths = {path: t for t in lists.values() for path in columns[t.path] if t.header} | lists
        named = text.key and (len(lists) > 1 or not text.key.isdecimal())  # Or else a column.
        found = [*{paths[path]: 0 for path in (text.named(paths) if named else lists)}]
        worded = [p for p in lists if any(mostly(c, is_word) for c in columns[p].values())]
        found = prefer(found, lists.is_list, lambda t: t.computed or t.path in worded)
        found = prefer(found, lambda table: table.computed or table.sample)
        text.only([each.path for each in found] or [""], "words")
        if not found or (table := found[0]).computed:
            computed = f"the program computes or changes {table.path}, but " * bool(found)
            raise text.error(0, computed + _NEEDED)
        rows = ((line, [" ".join(cells)]) for line, cells in rows)  # Plain words may follow data.
    for line, cells in rows:
        step = 100 if len(cells) > 1000 else len(cells)  # A whole list may be on one line.
        for start in range(0, len(cells), step):
            table.add(line, cells[start : start + step])
    return table
