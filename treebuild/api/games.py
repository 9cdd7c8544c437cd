"""From options to a game or a tree. Only past answers take the core."""

from typing import Any, cast

from treebuild.game.model import Game
from treebuild.game.types import Path
from treebuild.reading.options import GameOptions, listed_game
from treebuild.report import Reporter
from treebuild.tree.model import Tree, load

WARN = Reporter()


def make_game(options: GameOptions, reporter: Reporter) -> Game:
    """The game that `options` describe. docs/games.md has their meanings and defaults."""
    game = listed_game(options, reporter)
    if (history := options.get("history")) is None:
        return game
    from treebuild.reading.history import Past

    return Past(game, history, reporter).game()


def settle_game(options: Any, reporter: Reporter) -> Game:
    """Replaces the options that describe a game by the game itself."""
    chosen = {name: options.pop(name) for name in GameOptions.__annotations__.keys() & options}
    game = options["game"] = make_game(cast("GameOptions", chosen), reporter)
    return game


def as_tree(tree: Tree | Path, reporter: Reporter = WARN) -> Tree:
    return tree if isinstance(tree, Tree) else load(tree, reporter=reporter)
