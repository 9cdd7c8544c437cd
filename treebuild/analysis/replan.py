"""A new tree for the rest of a game, quickly, when the player has left the old one."""

from __future__ import annotations

from treebuild.analysis.growth import grow
from treebuild.analysis.strategies import STRATEGIES
from treebuild.errors import Interrupted, NoTreeError
from treebuild.game.model import Game
from treebuild.game.rules import Move, fitting
from treebuild.report import Silent
from treebuild.search.compiler import Compiler
from treebuild.search.engine import Engine
from treebuild.search.fallback import QUICK, extend
from treebuild.search.resources import allot
from treebuild.tree.model import Node

SECONDS = 0.5


def replan(game: Game, moves: list[Move], refused: frozenset[str]) -> Node | None:
    """Under the same rules if the cap can still be kept, else without it. None if no word fits."""
    if (rest := game.after(moves, refused)) is None:
        return None
    fallback = fitting(rest.others, moves)
    for attempt in (rest, rest.changed(max_guesses=0)) if rest.max_guesses else (rest,):
        engine = Engine(attempt, allot(attempt))
        try:
            return Compiler(engine, (), 0, Silent()).compile(SECONDS, fallback).root
        except NoTreeError:
            continue
        except Interrupted:
            raise KeyboardInterrupt from None
    # The game is too large for any search in that time.
    root = grow(engine, STRATEGIES["position-frequency"], (), 0)
    return extend(engine, root, fallback, QUICK, Silent())
