"""Plays every answer with each strategy."""

from __future__ import annotations

import random
from collections.abc import Sequence
from dataclasses import dataclass

from treebuild.analysis.growth import grow
from treebuild.analysis.openers import quick_opener
from treebuild.analysis.strategies import SEARCHES, STRATEGIES
from treebuild.errors import NoTreeError
from treebuild.game.feedback import tiles
from treebuild.report import Reporter
from treebuild.search.compiler import Compiler
from treebuild.search.engine import NO_CAP, Engine
from treebuild.tree.model import Tally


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
    rng, native = random.Random(seed), engine.native
    guesses_by_word = {}
    for secret in engine.start.candidates:
        at, guess = engine.start._replace(left=NO_CAP), -1
        while guess != secret:
            guess, turn = rng.choice(at.candidates), len(at.played)
            if turn < len(forced) and at.played == tuple(map(engine.numbers.get, forced[:turn])):
                wanted = engine.numbers[forced[turn]]
                if not turn or (len(at.candidates) > 1 and engine.allows(at, wanted)):
                    guess = wanted
            colours = tiles(engine.words[guess], engine.words[secret])
            left = [
                w
                for w, c in zip(at.candidates, native.feedback(guess, at.candidates), strict=True)
                if c == colours
            ]
            at = at._replace(candidates=left, played=(*at.played, guess))
        guesses_by_word[engine.words[secret]] = len(at.played)
    return guesses_by_word


def _searched(
    engine: Engine, forced: Sequence[str], top_k: int, reporter: Reporter
) -> dict[str, int]:
    capped = engine.start
    try:
        return Compiler(engine, forced, top_k, reporter).compile(None, ()).root.solved()
    except NoTreeError:
        reporter.note(
            f"{'top-k' if top_k else 'optimal'} has no tree within the cap, so it plays without one"
        )
        engine.start = capped._replace(left=NO_CAP)
        return Compiler(engine, forced, top_k, reporter).compile(None, ()).root.solved()
    finally:
        engine.start = capped


def compare(
    engine: Engine,
    names: Sequence[str],
    forced: Sequence[str],
    top_k: int,
    seed: int,
    reporter: Reporter,
) -> list[Performance]:
    game, opening = engine.game, forced
    if not forced:
        opener, source = quick_opener(engine, reporter)
        opening = [opener]
        reporter.note(f"the optimum here is the best tree for {opener}, the opener from {source}")
    optimal = _searched(engine, opening, 0, reporter)
    optimum = Tally.of(game, optimal).units

    results = []
    for done, name in enumerate(names):
        reporter.progress("strategies", done, len(names), name)
        if name in SEARCHES:
            first: str | None = opening[0]
            played = optimal if name == "optimal" else _searched(engine, opening, top_k, reporter)
        elif name == "random":
            first, played = forced[0] if forced else None, _random_games(engine, forced, seed)
        else:
            root = grow(engine, STRATEGIES[name], forced, seed)
            first, played = root.guess, root.solved()
        tally = Tally.of(game, played)
        failed = sum(0 < game.max_guesses < guesses for guesses in played.values())
        mean, gap = tally.units / game.weight, (tally.units - optimum) / game.weight
        results.append(
            Performance(name, first, mean, max(tally.histogram), failed, gap, tally.histogram)
        )
    return results
