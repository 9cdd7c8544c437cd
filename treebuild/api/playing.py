"""Advice on a game in progress."""

from __future__ import annotations

from collections.abc import Iterable
from typing import TYPE_CHECKING, Any, overload

from treebuild.analysis import advice
from treebuild.analysis.advice import Advice
from treebuild.api.engines import SearchOptions, rule_of_thumb, set_up
from treebuild.api.games import WARN, settle_game
from treebuild.errors import InputError
from treebuild.game.builtin import DAILY
from treebuild.game.moves import boards_of, read_moves, read_rows
from treebuild.game.rules import Move
from treebuild.game.types import Path, check_types, time_allowed
from treebuild.player import game_of
from treebuild.reading.history import Past
from treebuild.report import Reporter
from treebuild.tree.model import Tree, tree_to_play

if TYPE_CHECKING:
    from typing_extensions import Unpack

    from treebuild.analysis.boards import BoardsAdvice
    from treebuild.search.core import Record


def take_game(
    tree: Tree | Path | None, options: SearchOptions, reporter: Reporter, several: bool = False
) -> Tree | None:
    """Puts the game in `options`: the tree's, as the player would have it, or by default the real
    one, for one board or `several`. Returns the tree, if there is one."""
    free = {"mode", "history", "allow_offensive", "threads", "memory", "game"}
    fixed = {name for name, value in options.items() if value is not None} - free
    if tree is None and (fixed or options.get("game")):
        if not options.get("game"):
            if not fixed & {"answers", "weights"}:
                options.update({"answers": "original"} if several else {"weights": DAILY})
            settle_game(options, reporter)
        return None
    tree = tree_to_play(tree, options.get("mode"), reporter, several)
    if fixed:
        raise InputError(f"--tree sets the game, so leave out --{min(fixed).replace('_', '-')}")
    if not options.get("game"):
        game = game_of(tree, options.get("mode"), bool(options.get("allow_offensive")))
        history = options.get("history")
        options["game"] = game if history is None else Past(game, history, reporter).game()
    return tree


def take_boards(boards: int, options: SearchOptions) -> Record:
    """Takes the cap out of `options`, since it is for all the boards together."""
    if options.get("never_lose") or options.get("objective", "mean") != "mean":
        raise InputError("several boards have one aim: leave out --objective and --never-lose")
    return boards_of(boards, options.pop("max_guesses", None))


@overload
def advise(
    moves: Iterable[str | Move] = (),
    *,
    boards: None = None,
    top: int = 10,
    by: str | None = None,
    seed: int = 0,
    time_limit: float | None = None,
    tree: Tree | Path | None = None,
    reporter: Reporter = WARN,
    **options: Unpack[SearchOptions],
) -> Advice: ...
@overload
def advise(
    moves: Iterable[object] = (),
    *,
    boards: int,
    top: int = 10,
    time_limit: float | None = None,
    tree: Tree | Path | None = None,
    reporter: Reporter = WARN,
    **options: Unpack[SearchOptions],
) -> BoardsAdvice: ...
def advise(
    moves: Iterable[Any] = (),
    *,
    boards: int | None = None,
    top: int = 10,
    by: str | None = None,
    seed: int = 0,
    time_limit: float | None = None,
    tree: Tree | Path | None = None,
    reporter: Reporter = WARN,
    **options: Unpack[SearchOptions],
) -> Advice | BoardsAdvice:
    """The best next guesses after `moves`, each "crane=BBYBB" or ("crane", "BBYBB")."""
    check_types(locals())
    if boards is not None:
        from treebuild.analysis.boards import advise as on_boards

        if by is not None:
            raise InputError("--by is for one board")
        size = take_boards(boards, options)
        take_game(tree, options, reporter, several=True)
        with set_up(options, reporter) as core:
            read = read_rows(core.game, moves, boards)
            if unnamed := [row for word, row in read if not word]:
                raise InputError(f"{unnamed[0]} has no word. Write a move as WORD={unnamed[0]}")
            return on_boards(core, size, [(str(w), row) for w, row in read], (), top, time_limit)
    heuristic, _ = rule_of_thumb(by, None)
    with set_up(options, reporter, tree=take_game(tree, options, reporter)) as core:
        rows, scored = read_moves(core.game, moves), []
        if heuristic:
            from treebuild.analysis.strategies import score_guesses

            with core.within(time_allowed(time_limit)):
                scored = score_guesses(core, rows, heuristic, seed, time_limit)
                time_limit = time_limit and max(core.seconds, 1e-9)
        return advice.advise(core, rows, (), top, time_limit, scored)
