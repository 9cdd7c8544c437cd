"""The tree file, which docs/formats.md specifies, and the trees that are shipped."""

from __future__ import annotations

import operator
import os
from itertools import accumulate

from treebuild.errors import DamagedFileError, InputError
from treebuild.game.feedback import from_number, to_number
from treebuild.tree.envelope import array, field, numbers, read_game, require, seal, unseal
from treebuild.tree.model import MAX_DEPTH, Node, Tally, Tree
from treebuild.tree.storage import write_file

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from treebuild.game.model import Game

VERSION = 1
MAX_BYTES = 16 << 20
SUFFIX = ".msgpack"


def encode(tree: Tree) -> bytes:
    number_of = {word: number for number, word in enumerate(tree.game.words)}
    nodes, feedbacks, depths = [tree.root], [0], [1]
    for node, depth in zip(nodes, depths, strict=True):  # Both grow, level by level.
        if node.children:
            for number, colours in sorted((to_number(c), c) for c in node.children):
                nodes.append(node.children[colours])
                feedbacks.append(number)
                depths.append(depth + 1)
    if depths[-1] > MAX_DEPTH:
        raise InputError(
            f"the tree is {depths[-1]} guesses deep, and files hold at most {MAX_DEPTH}"
        )
    result = {
        "method": tree.method,
        "forced": [number_of[word] for word in tree.forced],
        "proven": tree.proven,
        "best_opener_proven": tree.best_opener_proven,
        "finished": tree.finished,
        "total": tree.tally.units,
        "lower_bound": tree.bound,
        "histogram": _dense(tree.tally.histogram),
        "fallback_histogram": _dense(tree.tally.fallback),
    }
    columns = {
        "guess": [number_of[node.guess] for node in nodes],
        "feedback": feedbacks,
        "children": [len(node.children) for node in nodes],
        "wins": [node.wins for node in nodes],
    }
    return seal("tree", VERSION, {"game": tree.game.describe(), "result": result, "nodes": columns})


def _dense(histogram: dict[int, int]) -> list[int]:
    return [histogram.get(guesses + 1, 0) for guesses in range(max(histogram, default=0))]


def _sparse(result: dict[str, Any], key: str, game: Game) -> dict[int, int]:
    counts = numbers(result, key, len(game.words) + 1)
    require(len(counts) <= MAX_DEPTH, f"{key!r} is too long")
    return {guesses: count for guesses, count in enumerate(counts, 1) if count}


def save(tree: Tree, path: str | os.PathLike[str]) -> None:
    write_file(path, encode(tree))


class _Columns:
    """A file's nodes, checked to form a tree."""

    def __init__(self, record: dict[str, Any], game: Game, name: str) -> None:
        self.game, self.name = game, name
        self.guess = numbers(record, "guess", len(game.words))
        self.feedback = numbers(record, "feedback", 3**game.length - 1)
        self.wins = array(record, "wins", bool)
        size = len(self.guess)
        counts = numbers(record, "children", size)
        require(
            0 < size == len(self.feedback) == len(self.wins) == len(counts), "nodes are missing"
        )
        self.first_child = list(accumulate(counts, initial=1))
        require(self.first_child[-1] == size, "its nodes do not add up to one tree")
        require(all(map(operator.gt, self.first_child, range(size))), "its nodes form a cycle")
        end = 1
        for _ in range(MAX_DEPTH - 1):
            end = self.first_child[end]
        require(end == size, f"it is more than {MAX_DEPTH} guesses deep")


class _StoredNode(Node):
    """Makes its children on first use, since a game visits only a few nodes."""

    __slots__ = ("_columns", "_index")

    def __init__(self, columns: _Columns, index: int) -> None:
        self.guess = columns.game.words[columns.guess[index]]
        self.wins = columns.wins[index]
        self._columns, self._index = columns, index

    def __getattr__(self, name: str) -> dict[str, Node]:
        if name != "children":
            raise AttributeError(name)
        columns = self._columns
        span = range(*columns.first_child[self._index : self._index + 2])
        children: dict[str, Node] = {
            from_number(columns.feedback[i], len(self.guess)): _StoredNode(columns, i) for i in span
        }
        if len(children) < len(span):
            raise DamagedFileError(f"{columns.name} is damaged: two branches share a feedback")
        self.children = children
        return children


def _decode(body: dict[str, Any], name: str) -> Tree:
    game, result = read_game(body), field(body, "result", dict)
    histogram, method = _sparse(result, "histogram", game), field(result, "method", str)
    require(histogram and method.isprintable(), "its result is unreadable")
    return Tree(
        game,
        _StoredNode(_Columns(field(body, "nodes", dict), game, name), 0),
        method=method,
        forced=[game.words[number] for number in numbers(result, "forced", len(game.words))],
        proven=field(result, "proven", bool),
        best_opener_proven=field(result, "best_opener_proven", bool),
        finished=field(result, "finished", bool),
        bound=field(result, "lower_bound", int),
        tally=Tally(
            field(result, "total", int), histogram, _sparse(result, "fallback_histogram", game)
        ),
    )


def shipped() -> dict[str, str]:
    """The path of each shipped tree, by name."""
    package = os.path.dirname(os.path.dirname(os.path.abspath(__file__)))
    # Installed, the trees are inside the package. In a checkout they are beside it.
    folder = os.path.join(package, "trees")
    if not os.path.isdir(folder):
        folder = os.path.join(os.path.dirname(package), "trees")
    names = sorted(
        name.removesuffix(SUFFIX) for name in os.listdir(folder) if name.endswith(SUFFIX)
    )
    return {name: os.path.join(folder, name + SUFFIX) for name in names}


def locate(tree: str | os.PathLike[str]) -> str:
    """A path, else a shipped tree's name, else NAME.msgpack in the current folder."""
    name = os.fspath(tree)
    for path in (name, shipped().get(name), name + SUFFIX):
        if path and os.path.exists(path) and not os.path.isdir(path):
            return path
    problem = f"{name} is a folder" if os.path.isdir(name) else f"there is no file {name}"
    raise InputError(f"{problem}, and the shipped trees are {', '.join(shipped())}")


def load(tree: str | os.PathLike[str]) -> Tree:
    """Read a tree: a path, the name of a shipped tree, or NAME.msgpack in the current folder."""
    path = locate(tree)
    return unseal(path, "tree", VERSION, MAX_BYTES, lambda body: _decode(body, path))
