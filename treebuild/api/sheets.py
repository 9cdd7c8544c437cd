"""A sheet of the player's second guesses, to print or to learn."""

from __future__ import annotations

from typing import Any

from treebuild.analysis.sheet import Sheet, Source, of_few_words, weights_by_feedback, whole
from treebuild.api.engines import only_in_normal_mode, set_up
from treebuild.api.games import WARN
from treebuild.api.starting import play
from treebuild.game.types import Mode, Path, check_types, whole_number
from treebuild.player import Player
from treebuild.reading.history import History
from treebuild.report import Reporter, Silent
from treebuild.tree.file import locate
from treebuild.tree.model import Tree
from treebuild.tree.storage import check_writable, refuse_overlap, write_file
from treebuild.web.sheet import page


def sheet(
    tree: Tree | Path | None = None,
    *,
    opener: str | None = None,
    mode: Mode | None = None,
    history: History | None = None,
    words: int | None = None,
    output: Path | None = None,
    threads: int | None = None,
    memory: int | None = None,
    reporter: Reporter = WARN,
) -> Sheet:
    """The player's second guesses, or the best few `words` for that. `output` gets a web page."""
    return sheet_and_source(**locals())[0]


def sheet_and_source(
    tree: Tree | Path | None,
    reporter: Reporter,
    words: int | None = None,
    output: Path | None = None,
    threads: int | None = None,
    memory: int | None = None,
    **played: Any,
) -> tuple[Sheet, Source]:
    check_types({"reporter": reporter})
    if output is not None:
        check_writable(output)
        path = tree if isinstance(tree, Tree) else locate(tree, Silent(), played.get("mode"))
        refuse_overlap({"the tree": path, "history": played.get("history")}, {"output": output})
    player = play(tree, **played, reporter=reporter)
    if words is not None:
        words = whole_number("--words", words, 1, 10**6)
        only_in_normal_mode(player.game, "--words")
    source = source_of(player)
    if words is None:
        result = whole(source)
    else:
        plain = player.game.with_rules(objective="mean", within=0, never_lose=False)
        with set_up({"game": plain, "threads": threads, "memory": memory}, reporter) as engine:
            result = of_few_words(source, engine, words)
    if output is not None:
        write_file(output, page(result, source).encode())
    return result, source


def source_of(player: Player) -> Source:
    """By lookup, or off the tree by playing each feedback that an answer can give."""
    game, tree, opener = player.game, player.tree, player.opener
    if player.follows_tree:
        seconds = {colours: node.guess for colours, node in tree.root.children.items()}
        proven = tree.proven and len(tree.forced) < 2 and not game.rules.aim()
        return Source(game, opener, seconds, tree.tally.units, proven)
    parts, moves = weights_by_feedback(game, opener), dict[str, dict[str, Any]]()
    for colours in sorted(parts.keys() - {"G" * game.length}):
        player.reporter.progress("second guesses", len(moves), len(parts))
        player.enter(colours)
        moves[colours] = player.figures()
        player.undo()
    units = game.weight + sum(round(m["expected"] * sum(parts[c])) for c, m in moves.items())
    estimated = any(move["estimated"] for move in moves.values())
    sure = not any(move["chance_of_losing"] for move in moves.values())
    kept = all(move["guarantee"] == "kept" for move in moves.values())
    proven = kept and not estimated and not game.rules.aim()
    seconds = {colours: move["guess"] for colours, move in moves.items()}
    return Source(game, opener, seconds, units, proven, estimated, sure)
