"""The tree file, which docs/formats.md specifies, and the trees that are shipped."""

from __future__ import annotations

import operator
import os

from treebuild.errors import InputError, WrongTypeError
from treebuild.tree.envelope import array, field, numbers, read_game, require, seal, unseal
from treebuild.tree.node import MAX_DEPTH, Columns, Node, Tally

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable
    from typing import Any, TypeVar

    from treebuild.game.model import Game
    from treebuild.report import Reporter

    T = TypeVar("T", bound="Contents")

VERSION = 3
MAX_BYTES = 16 << 20
SUFFIX = ".msgpack"
DEFAULT = "salet-daily"
DEFAULT_FOR_BOARDS = "salet-original"  # Quordle accepts just the words of `original-all`.


class Contents:
    """What a tree file holds.

    `forced` are the first guesses that were asked for, if any. `bound` is a lower bound, in the
    game's units, on any tree that starts with them. A search cut short is not `finished`.
    Where the objective puts misses or the worst case first, `primary_bound` bounds that, and
    `bound` is on the total of the best tree.
    """

    def __init__(
        self,
        game: Game,
        root: Node,
        *,
        method: str,
        forced: Iterable[str] = (),
        proven: bool = False,
        best_opener_proven: bool = False,
        finished: bool = True,
        bound: int = 0,
        primary_bound: int = 0,
        tally: Tally | None = None,
    ) -> None:
        self.game, self.root, self.method, self.forced = game, root, method, tuple(forced)
        self.proven, self.best_opener_proven = proven, best_opener_proven
        self.finished, self.bound, self.primary_bound = finished, bound, primary_bound
        self.tally = tally or Tally.of(game, root.solved())


def encode(tree: Contents) -> bytes:
    columns = Columns.of(tree.root, tree.game)
    if (depth := len(list(columns.levels()))) > MAX_DEPTH:
        raise InputError(f"the tree is {depth} guesses deep, and files hold at most {MAX_DEPTH}")
    result = {
        "method": tree.method,
        "forced": [tree.game.words.index(word) for word in tree.forced],
        "proven": tree.proven,
        "best_opener_proven": tree.best_opener_proven,
        "finished": tree.finished,
        "total": tree.tally.units,
        "lower_bound": tree.bound,
        "histogram": _dense(tree.tally.histogram),
        "fallback_histogram": _dense(tree.tally.fallback),
        "missed": tree.tally.missed,
        "first_bound": tree.primary_bound,
    }
    game = {**tree.game.describe(), "feedback": tree.game.rules.feedback}
    body = {"game": game, "result": result, "nodes": columns.record}
    if spellings := tree.game.writing.spellings:  # Outside `game`, where readers may ignore them.
        body["spellings"] = {word: spellings[word] for word in tree.game.words if word in spellings}
    return seal("tree", VERSION, body)


def _dense(histogram: dict[int, int]) -> list[int]:
    return [histogram.get(guesses + 1, 0) for guesses in range(max(histogram, default=0))]


def _sparse(result: dict[str, Any], key: str, game: Game) -> dict[int, int]:
    counts = numbers(result, key, len(game.words) + 1)
    require(len(counts) <= MAX_DEPTH, f"{key!r} is too long")
    return {guesses: count for guesses, count in enumerate(counts, 1) if count}


def _read_columns(nodes: dict[str, Any], game: Game, name: str) -> Columns:
    """A file's nodes, checked to form a tree."""
    size = len(guess := numbers(nodes, "guess", len(game.words)))
    record: dict[str, list[Any]] = {
        "guess": guess,
        "feedback": numbers(nodes, "feedback", 3**game.length - 1),
        "children": numbers(nodes, "children", size),
        "wins": array(nodes, "wins", bool),
    }
    require(size and set(map(len, record.values())) == {size}, "nodes are missing")
    columns = Columns(record, game, name)
    require(columns.first_child[-1] == size, "its nodes do not add up to one tree")
    require(all(map(operator.gt, columns.first_child, range(size))), "its nodes form a cycle")
    require(len(list(columns.levels())) <= MAX_DEPTH, f"it is more than {MAX_DEPTH} guesses deep")
    return columns


def _read_spellings(body: dict[str, Any], game: Game) -> dict[str, str]:
    spellings, folding = field(body, "spellings", dict), str.maketrans(game.writing.fold)
    for word, written in spellings.items():
        fits = isinstance(written, str) and written.translate(folding) == word
        require(fits and game.writing.tiling.allows(written), "a spelling does not fit its word")
    return spellings


def _decode(body: dict[str, Any], version: int, name: str, kind: type[T]) -> T:
    game, result = read_game(body), field(body, "result", dict)
    require(("feedback" in body["game"]) == (version > 2), "its feedback does not fit its version")
    if "spellings" in body:
        game.writing.spellings = _read_spellings(body, game)
    histogram, method = _sparse(result, "histogram", game), field(result, "method", str)
    require(histogram and method.isprintable(), "its result is unreadable")
    fallback = _sparse(result, "fallback_histogram", game)
    missed, primary_bound = (
        field(result, key, int) if version > 1 else 0 for key in ("missed", "first_bound")
    )
    return kind(
        game,
        _read_columns(field(body, "nodes", dict), game, name).root(),
        method=method,
        forced=[game.words[number] for number in numbers(result, "forced", len(game.words))],
        proven=field(result, "proven", bool),
        best_opener_proven=field(result, "best_opener_proven", bool),
        finished=field(result, "finished", bool),
        bound=field(result, "lower_bound", int),
        primary_bound=primary_bound,
        tally=Tally(field(result, "total", int), histogram, fallback, missed),
    )


def shipped() -> dict[str, str]:
    """The path of each shipped tree, by name."""
    package = os.path.dirname(os.path.dirname(os.path.abspath(__file__)))
    # Installed, the trees are inside the package. In a checkout they are beside it.
    folder = os.path.join(package, "trees")
    if not os.path.isdir(folder):
        folder = os.path.join(os.path.dirname(package), "trees")
    names = sorted(n.removesuffix(SUFFIX) for n in os.listdir(folder) if n.endswith(SUFFIX))
    return {name: os.path.join(folder, name + SUFFIX) for name in names}


def locate(
    tree: str | os.PathLike[str] | None,
    reporter: Reporter,
    mode: str | None = None,
    several: bool = False,
) -> str:
    """A path, else NAME.msgpack in the current folder, else a shipped tree's name.

    With a `mode`, a shipped tree stands for its twin in that mode. None is the default tree,
    for one board or for `several`.
    """
    if tree is None:
        twin = "-hard" * (mode in ("hard", "strict"))
        return shipped()[DEFAULT_FOR_BOARDS if several else DEFAULT + twin]
    if not isinstance(tree, (str, os.PathLike)):
        raise WrongTypeError("a tree", "a name or a path", tree)
    name, known = os.fspath(tree), shipped()
    for path in (name, name + SUFFIX):
        if os.path.exists(path) and not os.path.isdir(path):
            if name in known and not os.path.samefile(path, known[name]):
                reporter.note(f"using {path} from this folder, and not the shipped tree {name}")
            return path if path not in known else os.path.join(os.curdir, path)
    if name in known:
        return known.get(f"{name}-{mode}", known[name])
    problem = f"{name} is a folder" if os.path.isdir(name) else f"there is no file {name}"
    raise InputError(f"{problem}, and the shipped trees are {', '.join(known)}")


def read(path: str, kind: type[T]) -> T:
    return unseal(
        path, "tree", VERSION, MAX_BYTES, lambda body, version: _decode(body, version, path, kind)
    )
