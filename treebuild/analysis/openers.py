"""A good opener, found quickly, for those who cannot wait for the proven best."""

from __future__ import annotations

from treebuild.game.model import Game
from treebuild.search.engine import Engine
from treebuild.search.ranking import Question, Standings
from treebuild.tree.file import shipped
from treebuild.tree.model import Tree, load

FIELD, WIDTH = 30, 5


def shipped_tree(game: Game) -> tuple[str, Tree] | None:
    """The best shipped tree of exactly this game, and its name."""
    trees = [(name, tree) for name in shipped() if (tree := load(name)).game == game]
    return min(trees, key=lambda pair: (pair[1].first, pair[1].tally.units), default=None)


def quick_opener(engine: Engine) -> tuple[str, str]:
    """An opener, and where it came from."""
    if found := shipped_tree(engine.game):
        return found[1].opener, f"the shipped tree {found[0]}"
    standings = Standings(engine, Question((), 1, WIDTH), engine.words)
    standings.sort_field()
    standings.field = standings.field[:FIELD]
    standings.run()
    if best := standings.best():
        return best[1], f"a top-{WIDTH} search of the {len(standings.field)} most promising openers"
    return standings.field[0], "its entropy and part count, as a top-k search found no tree"
