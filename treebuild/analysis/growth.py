"""Turns a strategy into an ordinary tree."""

from __future__ import annotations

import random
from collections.abc import Iterator, Sequence

from treebuild.analysis.strategies import View, name_of, pick
from treebuild.errors import InputError, NoTreeError
from treebuild.game.types import Chooser
from treebuild.report import plural
from treebuild.search.engine import Engine, OutOfTime
from treebuild.search.terms import Position
from treebuild.tree.columns import Columns
from treebuild.tree.model import Tree
from treebuild.tree.node import MAX_DEPTH, Node


def grow(engine: Engine, strategy: str | Chooser, forced: Sequence[str], seed: int) -> Node:
    """The tree that a strategy plays. It takes no notice of the cap."""
    rng = random.Random(seed)

    def play(node: Node, at: Position, guess: int) -> dict[str, Position]:
        parts = engine.split(at, guess)
        node.guess, node.wins = engine.game.words[guess], guess in at.candidates
        node.children = {colours: Node("") for colours in sorted(parts)}
        return parts

    def force(node: Node, at: Position, later: list[int]) -> Iterator[tuple[Node, Position]]:
        if later and engine.is_forced(at, later[0]):
            for colours, part in play(node, at, later[0]).items():
                yield from force(node.children[colours], part, later[1:])
        else:
            yield node, at

    # The order of the choices decides what a seed gives: largest branch first, then depth first.
    # A strategy can go a thousand guesses deep, which is too far for recursion.
    root = Node("")
    branches = force(root, engine.start(uncapped=True), [engine.numbers[word] for word in forced])
    waiting = sorted(branches, key=lambda branch: -len(branch[1].candidates))[::-1]
    while waiting:
        engine.check_time()
        node, at = waiting.pop()
        parts = play(node, at, pick(strategy, View(engine, at, rng)))
        waiting += [(child, parts[colours]) for colours, child in reversed(node.children.items())]
    return root


def strategy_tree(
    engine: Engine,
    strategy: str | Chooser,
    forced: Sequence[str],
    seed: int,
    time_limit: float | None,
    fallback: bool,
) -> Tree:
    """A strategy as an ordinary tree. If it breaks the cap, the tree's game has none."""
    game, name = engine.game, name_of(strategy)
    try:
        with engine.within(time_limit):
            root = grow(engine, strategy, forced, seed)
    except OutOfTime:
        raise NoTreeError("the strategy found no tree within the time limit") from None
    needed = root.solved().values()
    if max(needed) > MAX_DEPTH:
        raise InputError(
            f"{name} needs {max(needed):,} guesses for a word, and trees hold at most {MAX_DEPTH}"
        )
    cap = game.rules.max_guesses
    if lost := sum(0 < cap < guesses for guesses in needed):
        engine.reporter.note(
            f"{name} needs more than {cap} guesses for {plural(lost, 'answer')}, "
            "so the tree is saved without a cap"
        )
        game = game.with_rules(max_guesses=0)
    bound = engine.job("bound", forced=engine.tiled(forced), uncapped=True)
    if fallback:
        root = Columns(engine.job("cover", nodes=Columns.of(root, game).record), game).root()
    tree = Tree(game, root, method=f"strategy {name}", forced=forced, bound=bound)
    tree.proven = tree.tally.units == bound
    tree.best_opener_proven = tree.proven and not forced
    return tree
