"""Plays every answer with each strategy."""

from __future__ import annotations

import random
from collections.abc import Sequence
from dataclasses import dataclass

from treebuild.analysis.advice import shipped_opener
from treebuild.analysis.growth import grow
from treebuild.analysis.strategies import SEARCHES, name_of
from treebuild.errors import NoTreeError
from treebuild.game.types import Chooser
from treebuild.search.compiler import compile_tree
from treebuild.search.engine import Engine
from treebuild.tree.node import Tally


@dataclass(frozen=True)
class Performance:
    """Lost games are played to the end. `gap` is to the `optimal` strategy's mean."""

    strategy: str
    opener: str | None  # None if it differs from game to game.
    mean: float
    worst: int
    failed: int
    gap: float
    histogram: dict[int, int]


def _random_games(engine: Engine, forced: Sequence[str], seed: int) -> dict[str, int]:
    """A fresh game for each answer."""
    rng, start = random.Random(seed), engine.start(uncapped=True)
    guesses_by_word = {}
    for secret in start.candidates:
        at, later = start, [engine.numbers[word] for word in forced]
        while True:
            guess = rng.choice(at.candidates)
            if later and engine.is_forced(at, later[0]):
                guess = later.pop(0)
            else:
                later = []
            if guess == secret:
                break
            at = engine.split(at, guess)[
                engine.game.feedback(engine.game.words[guess], engine.game.words[secret])
            ]
        guesses_by_word[engine.game.words[secret]] = len(at.played) + 1
    return guesses_by_word


def _searched(engine: Engine, forced: Sequence[str], top_k: int) -> dict[str, int]:
    try:
        return compile_tree(engine, forced, top_k).root.solved()
    except NoTreeError:
        engine.reporter.note(
            f"{'top-k' if top_k else 'optimal'} has no tree within the cap, so it plays without one"
        )
        return compile_tree(engine, forced, top_k, capped=False).root.solved()


def performances(
    engine: Engine,
    strategies: Sequence[str | Chooser],
    forced: Sequence[str],
    top_k: int,
    seed: int,
) -> list[Performance]:
    game, reporter, opening = engine.game, engine.reporter, forced
    if not forced:
        opener, source = engine.search("opener", **shipped_opener(game))
        opening = [opener]
        reporter.note(f"the optimum here is the best tree for {opener}, the opener from {source}")
    optimal = _searched(engine, opening, 0)
    optimum = Tally.of(game, optimal).units

    results = []
    for done, strategy in enumerate(strategies):
        reporter.progress("strategies", done, len(strategies), name := name_of(strategy))
        if strategy in SEARCHES:
            first: str | None = opening[0]
            played = optimal if name == "optimal" else _searched(engine, opening, top_k)
        elif strategy == "random":
            first, played = forced[0] if forced else None, _random_games(engine, forced, seed)
        else:
            root = grow(engine, strategy, forced, seed)
            first, played = root.guess, root.solved()
        tally = Tally.of(game, played)
        failed = sum(0 < game.rules.max_guesses < guesses for guesses in played.values())
        mean, gap = tally.units / game.weight, (tally.units - optimum) / game.weight
        results.append(
            Performance(name, first, mean, max(tally.histogram), failed, gap, tally.histogram)
        )
    return results
