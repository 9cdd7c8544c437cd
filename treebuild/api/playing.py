"""Advice on a game in progress."""

from __future__ import annotations

from collections.abc import Iterable
from typing import TYPE_CHECKING

from treebuild.analysis import advice
from treebuild.analysis.advice import Advice
from treebuild.api.engines import SearchOptions, rule_of_thumb, set_up
from treebuild.api.games import WARN, settle_game
from treebuild.errors import InputError
from treebuild.game.builtin import DAILY
from treebuild.game.moves import read_moves
from treebuild.game.rules import Move
from treebuild.game.types import Path, check_types, time_allowed
from treebuild.player import game_of
from treebuild.reading.history import Past
from treebuild.report import Reporter
from treebuild.tree.model import Tree, tree_to_play

if TYPE_CHECKING:
    from typing_extensions import Unpack


def take_game(tree: Tree | Path | None, options: SearchOptions, reporter: Reporter) -> Tree | None:
    """Puts the game in `options`: the tree's, as the player would have it, or by default the real
    one. Returns the tree, if there is one."""
    free = {"mode", "history", "allow_offensive", "threads", "memory", "game"}
    fixed = {name for name, value in options.items() if value is not None} - free
    if tree is None and (fixed or options.get("game")):
        if not options.get("game"):
            if not fixed & {"answers", "weights"}:
                options["weights"] = DAILY
            settle_game(options, reporter)
        return None
    tree = tree_to_play(tree, options.get("mode"), reporter)
    if fixed:
        raise InputError(f"--tree sets the game, so leave out --{min(fixed).replace('_', '-')}")
    if not options.get("game"):
        game = game_of(tree, options.get("mode"), bool(options.get("allow_offensive")))
        history = options.get("history")
        options["game"] = game if history is None else Past(game, history, reporter).game()
    return tree


def advise(
    moves: Iterable[str | Move] = (),
    *,
    top: int = 10,
    by: str | None = None,
    seed: int = 0,
    time_limit: float | None = None,
    tree: Tree | Path | None = None,
    reporter: Reporter = WARN,
    **options: Unpack[SearchOptions],
) -> Advice:
    """The best next guesses after `moves`, each "crane=BBYBB" or ("crane", "BBYBB")."""
    check_types(locals())
    heuristic, _ = rule_of_thumb(by, None)
    with set_up(options, reporter, tree=take_game(tree, options, reporter)) as core:
        rows, scored = read_moves(core.game, moves), []
        if heuristic:
            from treebuild.analysis.strategies import score_guesses

            with core.within(time_allowed(time_limit)):
                scored = score_guesses(core, rows, heuristic, seed, time_limit)
                time_limit = time_limit and max(core.seconds, 1e-9)
        return advice.advise(core, rows, (), top, time_limit, scored)
