"""A tree as flat columns, level by level, which is how files and the core hold it."""

from __future__ import annotations

from itertools import accumulate, compress, repeat

from treebuild.errors import DamagedFileError
from treebuild.game.feedback import from_number, to_number
from treebuild.tree.node import Node

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator
    from typing import Any

    from treebuild.game.model import Game


class Columns:
    """`record` is the `nodes` map of docs/formats.md. `name` is that of its file."""

    def __init__(self, record: dict[str, list[Any]], game: Game, name: str = "") -> None:
        self.record, self.words, self.name = record, game.words, name
        self.length = game.length
        self.first_child = list(accumulate(record["children"], initial=1))
        self.opened = False  # Some nodes have been handed out, and may have been changed.

    @classmethod
    def of(cls, root: Node, game: Game) -> Columns:
        if isinstance(root, _Flat) and root.untouched and root.columns.words == game.words:
            return root.columns
        number_of = {word: number for number, word in enumerate(game.words)}
        nodes, feedbacks = [root], [0]
        for node in nodes:  # It grows, level by level.
            for number, colours in sorted((to_number(c), c) for c in node.children):
                nodes.append(node.children[colours])
                feedbacks.append(number)
        record: dict[str, list[Any]] = {
            "guess": [number_of[node.guess] for node in nodes],
            "feedback": feedbacks,
            "children": [len(node.children) for node in nodes],
            "wins": [node.wins for node in nodes],
        }
        return cls(record, game)

    def root(self) -> Node:
        return _Flat(self, 0)

    def levels(self) -> Iterator[slice]:
        """The nodes of each depth."""
        start, end = 0, 1
        while start < end:
            yield slice(start, end)
            start, end = end, self.first_child[end]


class _Flat(Node):
    """Makes its children on first use, since a game visits only a few nodes."""

    __slots__ = ("_index", "columns")

    def __init__(self, columns: Columns, index: int) -> None:
        self.guess = columns.words[columns.record["guess"][index]]
        self.wins = columns.record["wins"][index]
        self.columns, self._index = columns, index

    @property
    def untouched(self) -> bool:
        """Whether the columns still say all that there is to say about this node."""
        return not self.columns.opened

    def solved(self) -> dict[str, int]:
        if not self.untouched or self.columns.name:  # A file's nodes are checked as they open.
            return super().solved()
        words, record = self.columns.words, self.columns.record
        found: dict[str, int] = {}
        for depth, level in enumerate(self.columns.levels(), 1):
            winners = compress(record["guess"][level], record["wins"][level])
            found.update(zip(map(words.__getitem__, winners), repeat(depth)))
        return found

    def __getattr__(self, name: str) -> dict[str, Node]:
        if name != "children":
            raise AttributeError(name)
        columns = self.columns
        span = range(*columns.first_child[self._index : self._index + 2])
        feedback = columns.record["feedback"]
        children: dict[str, Node] = {
            from_number(feedback[i], columns.length): _Flat(columns, i) for i in span
        }
        if len(children) < len(span):
            raise DamagedFileError(f"{columns.name} is damaged: two branches share a feedback")
        self.children, columns.opened = children, True
        return children
