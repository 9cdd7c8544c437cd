"""The nodes of a tree: as objects or in the flat columns of files, and the guesses they take."""

from __future__ import annotations

from itertools import accumulate, compress, repeat

from treebuild.errors import DamagedFileError
from treebuild.game.feedback import from_number, to_number

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Container, Iterator
    from typing import Any

    from treebuild.game.model import Game, Move

MAX_DEPTH = 200


class Node:
    """A guess, and what to play after each feedback but the winning one.

    `wins` says that the guess is one of the words that this tree solves here.
    """

    __slots__ = ("children", "guess", "wins")

    def __init__(self, guess: str, wins: bool = False, children: dict[str, Node] | None = None):
        self.guess, self.wins, self.children = guess, wins, {} if children is None else children

    def solved(self) -> dict[str, int]:
        """Each word that is solved from here, and its guesses, this one included."""
        found: dict[str, int] = {}
        level, depth = [self], 1
        while level:
            found.update((node.guess, depth) for node in level if node.wins)
            level = [child for node in level for child in node.children.values()]
            depth += 1
        return found

    def games(self, before: tuple[Move, ...] = (), length: int = 0) -> Iterator[tuple[Move, ...]]:
        """The moves of each game that is won from here, in alphabetical order of feedback.

        `length` is needed where a tile can be longer than one character.
        """
        won = "G" * (length or len(self.guess))
        for colours in sorted([*self.children, won] if self.wins else self.children):
            moves = (*before, (self.guess, colours))
            yield from [moves] if colours == won else self.children[colours].games(moves, length)

    def only(self, words: Container[str]) -> Node | None:
        """This subtree cut down to what solves `words`."""
        kept = {c: cut for c, child in self.children.items() if (cut := child.only(words))}
        wins = self.wins and self.guess in words
        return Node(self.guess, wins, kept) if kept or wins else None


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


class Tally:
    """How many guesses a tree needs. `units` is the total, in the game's units of weight,
    and `missed` is the weight of the answers that take more than the game's `within`."""

    def __init__(
        self, units: int, histogram: dict[int, int], fallback: dict[int, int], missed: int = 0
    ) -> None:
        self.units, self.missed = units, missed
        self.histogram = dict(sorted(histogram.items()))
        self.fallback = dict(sorted(fallback.items()))

    @classmethod
    def of(cls, game: Game, guesses_by_word: dict[str, int]) -> Tally:
        from collections import Counter

        weight_of = game.weight_of
        answers = {word: guesses_by_word[word] for word in weight_of if word in guesses_by_word}
        histogram = Counter(answers.values())
        fallback = Counter(guesses_by_word.values()) - histogram
        units = sum(guesses * weight_of[word] for word, guesses in answers.items())
        missed = sum(
            weight_of[w] for w, guesses in answers.items() if 0 < game.rules.within < guesses
        )
        return cls(units, histogram, fallback, missed)
