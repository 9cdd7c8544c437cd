"""What can be done with a tree that is there: describe, compare, export, import and check it."""

from __future__ import annotations

from collections.abc import Iterable
from pathlib import PurePath
from typing import TYPE_CHECKING, cast, get_args

from treebuild.api.games import WARN, as_tree, make_game
from treebuild.errors import InputError, VerificationError
from treebuild.game import builtin
from treebuild.game.model import Game
from treebuild.game.text import read_text
from treebuild.game.types import Format, Path, check_types, whole_number
from treebuild.reading.options import GameOptions
from treebuild.report import Reporter
from treebuild.tree import figures, replay
from treebuild.tree.certificate import load as load_certificate
from treebuild.tree.export import as_text
from treebuild.tree.figures import Diff
from treebuild.tree.importing import read_tree
from treebuild.tree.model import Tree, load
from treebuild.tree.storage import refuse_overlap
from treebuild.web import export as web

if TYPE_CHECKING:
    from typing_extensions import Unpack


def info(
    tree: Tree | Path, *, plot: Path | None = None, reporter: Reporter = WARN
) -> dict[str, object]:
    """A tree's summary. `plot` gets its histogram and its first split."""
    check_types(locals())
    loaded = as_tree(tree)
    if plot is not None:
        from treebuild.analysis.plot import draw_tree

        refuse_overlap({"tree": tree}, {"plot": plot})
        draw_tree(loaded, plot, reporter)
    return loaded.summary()


def diff(
    first: Tree | Path, second: Tree | Path, *, plot: Path | None = None, reporter: Reporter = WARN
) -> Diff:
    """Two trees side by side, on the answers that they share."""
    check_types(locals())
    result = figures.diff(as_tree(first), as_tree(second))
    if plot is not None:
        from treebuild.analysis.plot import draw_diff

        refuse_overlap({"the first tree": first, "the second tree": second}, {"plot": plot})
        draw_diff(result, plot, reporter)
    return result


def export(
    tree: Tree | Path,
    format: Format,
    *,
    all: bool = False,
    answers_only: bool = False,
    depth: int | None = None,
    also: Iterable[Tree | Path] = (),
    for_boards: Tree | Path | None = None,
    title: str | None = None,
) -> str:
    """A tree as "lines", "text", "json", "dot", "html" or "js".

    It covers the words that it promises; or `all` that it can, or the `answers_only`. A page
    offers the trees in `also` as other ways to play. On several boards it has the lists and
    the opener of `for_boards`, if that is given. `title` is the name of its game.
    """
    check_types(locals())
    if format not in (formats := get_args(Format)):
        raise InputError(f"the format must be one of {', '.join(formats)}, not {format!r}")
    if depth is not None and (format != "dot" or not hasattr(depth, "__index__") or depth < 1):
        raise InputError("--depth is for --format dot, and must be 1 or more")
    trees = [
        (given.opener, given) if isinstance(given, Tree) else (PurePath(given).stem, load(given))
        for given in [tree, *([also] if isinstance(also, str) else also)]
    ]
    if all and answers_only:
        raise InputError("give --all or --answers-only, not both")
    roots = [
        t.root
        if all
        else t.root.only({*t.game.answers, *(() if answers_only else t.game.promised)}) or t.root
        for _, t in trees
    ]
    for flag, given in (("title", title), ("also", trees[1:]), ("for-boards", for_boards)):
        if given and format != "html":
            raise InputError(f"--{flag} is for --format html")
    if format == "html":
        several = None if for_boards is None else as_tree(for_boards)
        return web.page(web.data(trees, roots, several), title or web.title_of(*trees[0]))
    if format == "js":
        return web.module(web.data(trees, roots))
    return as_text(trees[0][1], format, roots[0], depth)


def import_tree(path: Path, *, reporter: Reporter = WARN, **options: Unpack[GameOptions]) -> Tree:
    """Read a tree in the lines, text or json format, and check it against the game."""
    check_types(locals())
    game = make_game(options, reporter)
    return read_tree(read_text(path, game.writing.tiling), game)


def verify(
    tree: Tree | Path | None = None,
    *,
    certificate: Path | None = None,
    threads: int | None = None,
    reporter: Reporter = WARN,
    **options: Unpack[GameOptions],
) -> dict[str, object]:
    """Replay a tree, check a certificate, or both. Returns what `--json` prints.

    Raises VerificationError if either is wrong, or is not for the game that `options` describe.
    Only a certificate shows that a tree is optimal.
    """
    check_types(locals())
    if tree is None and certificate is None:
        raise InputError("give a tree, a certificate or both")
    if threads is not None:
        threads = whole_number("--threads", threads, 1, 1024)
    wanted = make_game(options, reporter) if options else None

    def identify(game: Game) -> dict[str, object]:
        if wanted and (differences := wanted.differences(game)):
            named = "weights" in differences and game.weights_name
            raise VerificationError(
                f"it is for another game than the options describe: "
                f"{', '.join(differences)} not the same"
                + f". Its weights are {named}"
                * bool(named)
            )
        return {"lists": _list_names(game)}

    if tree is not None:
        tree = as_tree(tree, reporter)
        names = identify(tree.game)
        replay.verify(tree)
        if certificate is None:
            return {**tree.summary(), **names, "certified": False}
    from treebuild.proof.verdict import certified

    proof = load_certificate(cast("Path", certificate))
    return {**identify(proof.game), **certified(tree, proof, reporter, threads)}


def _list_names(game: Game) -> dict[str, str | None]:
    weights = None
    if game.odds.weights:
        lines = [f"{word} {game.total(weight)}" for word, weight in game.weight_of.items()]
        weights = game.weights_name or builtin.name_of(lines)
    return {
        "answers": builtin.name_of(game.answers),
        "guesses": builtin.name_of(game.words),
        "weights": weights,
    }
