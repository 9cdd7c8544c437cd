"""Plays the same random games on several boards with each strategy."""

from __future__ import annotations

import random
import statistics
import threading
from bisect import bisect_right
from collections import Counter
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from functools import cache
from itertools import accumulate, islice

from treebuild.analysis.compare import Performance
from treebuild.errors import InputError
from treebuild.game.model import Game
from treebuild.search.core import Core, Record

STRATEGIES = ("top-k", "entropy")  # The player's search, and the plain rule of thumb.


@dataclass(frozen=True)
class BoardsPerformance(Performance):
    """`gap` is to the first strategy's mean. The errors are standard errors."""

    games: int
    error: float
    gap_error: float
    lost: float  # The share of the games.


def secrets(game: Game, boards: int, seed: int) -> Iterator[list[str]]:
    """Different answers, each combination as often as the product of its weights."""
    # ways[k][n] sums those products over the choices of k among the first n answers.
    ways, rng = [[1] * (len(game.answers) + 1)], random.Random(seed)
    for _ in range(boards):
        ways.append([0, *accumulate(map(int.__mul__, ways[-1], game.weight_of.values()))])
    if not ways[-1][-1]:
        raise InputError(f"{boards} boards need as many answers that weigh more than 0")
    while True:
        last = [len(game.answers)]
        for sums in ways[:0:-1]:
            last.append(bisect_right(sums, rng.randrange(sums[last[-1]])) - 1)
        yield [game.answers[number] for number in last[1:]]


def performances(
    core: Core, size: Record, names: Sequence[str], opening: Sequence[str], games: int, seed: int
) -> list[BoardsPerformance]:
    game, own, cap = core.game, threading.local(), size["cap"]

    def move(name: str, words: tuple[str, ...], boards: tuple[tuple[str, ...], ...]) -> str:
        own.core = getattr(own, "core", None) or Core(game, core.resources)
        rows = zip(words, map(",".join, zip(*boards, strict=True)), strict=True)
        how = {"opener": core.tiled(opening), "brief": True, "plain": name == "entropy"}
        return str(own.core.ask("next on boards", **core.rows(rows), **size, **how))

    second = cache(move)  # It takes longest, and comes up again.

    def guesses(name: str, hidden: list[str]) -> int:
        words, boards = [opening[0]], [[game.feedback(opening[0], word)] for word in hidden]
        while not set(hidden) <= set(words):
            ask = second if len(words) == 1 else move
            guess = ask(name, tuple(words), tuple(sorted(map(tuple, boards))))
            for board, word in zip(boards, hidden, strict=True):
                board.append("" if word in words else game.feedback(guess, word))
            words.append(guess)
        return len(words)

    played: list[list[int]] = []
    sample = islice(secrets(game, size["boards"], seed), games)
    with ThreadPoolExecutor(core.resources["threads"] or core.resources["cores"]) as pool:
        while batch := list(islice(sample, 200)):
            for result in pool.map(lambda hidden: [guesses(n, hidden) for n in names], batch):
                played.append(result)
                core.reporter.progress("games", len(played), games)

    def estimate(values: Sequence[int]) -> tuple[float, float]:
        return statistics.fmean(values), statistics.stdev(values) / games**0.5

    results = []
    for name, counts in zip(names, zip(*played, strict=True), strict=True):
        mean, error = estimate(counts)
        gap, gap_error = estimate([n - each[0] for n, each in zip(counts, played, strict=True)])
        failed, histogram = sum(0 < cap < n for n in counts), dict(sorted(Counter(counts).items()))
        usual = name, ",".join(opening), mean, max(counts), failed, gap, histogram
        results.append(BoardsPerformance(*usual, games, error, gap_error, failed / games))
    return results
