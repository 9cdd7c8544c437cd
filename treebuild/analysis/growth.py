"""Turns a rule of thumb into an ordinary tree."""

from __future__ import annotations

import random
from collections.abc import Sequence

from treebuild.analysis.strategies import STRATEGIES, Strategy, View
from treebuild.errors import NoTreeError
from treebuild.report import Reporter, plural
from treebuild.search.draft import Draft
from treebuild.search.engine import NO_CAP, Engine, OutOfTime, Position
from treebuild.search.fallback import Effort, extend
from treebuild.tree.model import Node, Tree


def grow(engine: Engine, strategy: Strategy, forced: Sequence[str], seed: int) -> Node:
    """The tree that a strategy plays. It takes no notice of the cap."""
    rng = random.Random(seed)

    def subtree(at: Position) -> Node:
        engine.check_time()
        guess = strategy.pick(View(engine, at, rng))
        parts = engine.split(at, guess)
        if guess not in at.candidates and len(parts) == 1:  # Words of weight 0 give no score.
            guess = at.candidates[0]
            parts = engine.split(at, guess)
        children = {colours: subtree(part) for colours, part in sorted(parts.items())}
        return Node(engine.words[guess], guess in at.candidates, children)

    start = engine.start._replace(left=NO_CAP)
    if not forced:
        return subtree(start)
    draft = Draft(engine, forced, start=start)
    for branch in draft.branches:
        branch.parent.children[branch.colours] = subtree(branch.at)
    return draft.root


def strategy_tree(
    engine: Engine,
    name: str,
    forced: Sequence[str],
    seed: int,
    time_limit: float | None,
    fallback: Sequence[str],
    reporter: Reporter,
) -> Tree:
    """A strategy as an ordinary tree. If it breaks the cap, the tree's game has none."""
    game = engine.game
    try:
        with engine.within(time_limit):
            root = grow(engine, STRATEGIES[name], forced, seed)
    except OutOfTime:
        raise NoTreeError("the strategy found no tree within the time limit") from None
    if lost := sum(0 < game.max_guesses < guesses for guesses in root.solved().values()):
        reporter.note(
            f"{name} needs more than {game.max_guesses} guesses for {plural(lost, 'answer')}, "
            "so the tree is saved without a cap"
        )
        game = game.changed(max_guesses=0)
    start = engine.start._replace(left=NO_CAP)
    if forced:
        draft = Draft(engine, forced, start=start)
        draft.raise_bounds()
        bound = draft.bound
    else:
        bound = engine.call(lambda: engine.native.bound(start))
    root = extend(engine, root, fallback, Effort(), reporter)
    tree = Tree(game, root, method=f"strategy {name}", forced=forced, bound=bound)
    tree.proven = tree.tally.units == bound
    tree.best_opener_proven = tree.proven and not forced
    return tree
