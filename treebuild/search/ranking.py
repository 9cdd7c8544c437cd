"""Ranks openers, or second guesses, by their totals."""

from __future__ import annotations

import heapq
import math
from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple

from treebuild.report import Reporter
from treebuild.search.engine import NO_TREE, Engine, Position


class Result(NamedTuple):
    word: str
    total: int  # A lower bound, unless exact.
    exact: bool


def by_promise(engine: Engine, positions: Sequence[Position], guesses: Sequence[int]) -> list[int]:
    """Good guesses first, so that the cut-off is tight from the start."""
    scores = [0.0] * len(guesses)

    def work() -> None:
        for at in heapq.nlargest(12, positions, key=lambda at: len(at.candidates)):
            entropies, _, parts = engine.native.spreads(at, guesses)
            size = len(at.candidates)
            scores[:] = [
                s + size * (h + math.log2(k))
                for s, h, k in zip(scores, entropies, parts, strict=True)
            ]

    engine.call(work)
    return [guesses[i] for i in sorted(range(len(guesses)), key=scores.__getitem__, reverse=True)]


class Question(NamedTuple):
    """What is being ranked. `top` is how many totals must be exact, with their ties; 0 is all."""

    after: str | None = None
    top: int = 0
    top_k: int = 0


def positions_for(engine: Engine, after: str | None) -> tuple[list[Position], int]:
    """Where the ranked guess is played, and what has been spent by then."""
    if after is None:
        return [engine.start], 0
    return list(engine.split(engine.start, engine.numbers[after]).values()), engine.game.weight


def evaluate(
    engine: Engine,
    question: Question,
    words: Iterable[str],
    known: Iterable[int],
    receive: Callable[[list[Result]], None],
) -> None:
    """Pass results to `receive` as they come. `known` are the exact totals of other words."""
    native, (after, top, top_k) = engine.native, question
    positions, spent = positions_for(engine, after)
    guesses = [engine.numbers[word] for word in words]
    totals = [total - spent for total in known if total < NO_TREE]

    def collect() -> None:
        ranked = native.take_ranked()
        receive(
            [Result(engine.words[g], min(t + spent, NO_TREE), exact) for g, t, exact, _ in ranked]
        )

    engine.call(
        lambda: native.rank(positions, after is not None, guesses, top, totals, False, top_k),
        collect,
    )


def worst_cases(engine: Engine, words: Iterable[str], top_k: int = 0) -> dict[str, int]:
    """For each opener, the least worst case among its best trees."""
    native, guesses, worst = engine.native, [engine.numbers[word] for word in words], {}

    def collect() -> None:
        worst.update({engine.words[guess]: depth for guess, _, _, depth in native.take_ranked()})

    engine.call(lambda: native.rank([engine.start], False, guesses, 0, [], True, top_k), collect)
    return worst


class Standings:
    """What is known about a field of words."""

    def __init__(
        self, engine: Engine, question: Question, field: Iterable[str], reporter: Reporter
    ):
        self.engine, self.question, self.reporter = engine, question, reporter
        self.field = list(field)
        self.exact: dict[str, int] = {}
        self.bounds: dict[str, int] = {}
        self.on_results: Callable[[list[Result]], None] = lambda _: None
        self._leaders: list[tuple[int, str]] = []
        self._done = 0

    def sort_field(self) -> None:
        engine = self.engine
        positions, _ = positions_for(engine, self.question.after)
        order = by_promise(engine, positions, sorted(engine.numbers[word] for word in self.field))
        self.field = [engine.words[guess] for guess in order]

    def add(self, results: list[Result]) -> None:
        for word, total, exact in results:
            (self.exact if exact else self.bounds)[word] = total
        fresh = {(total, word) for word, total, exact in results if exact}
        self._leaders = heapq.nsmallest(max(self.question.top, 1), fresh.union(self._leaders))

    def receive(self, results: list[Result]) -> None:
        """Take in new results, pass them on and show progress."""
        self.add(results)
        self._done += len(results)
        self.on_results(results)
        status = ""
        if (best := self.best()) is not None:
            status = f"best {best[1]} {self.engine.game.total(best[0])}"
        self.reporter.progress("openers", min(self._done, len(self.field)), len(self.field), status)

    def best(self) -> tuple[int, str] | None:
        return self._leaders[0] if self._leaders and self._leaders[0][0] < NO_TREE else None

    def leading_totals(self) -> list[int]:
        return [total for total, _ in self._leaders]

    def pending(self) -> list[str]:
        """The words that still need a search. A bound settles only a word outside the top."""
        full = 0 < self.question.top == len(self._leaders)
        cutoff = self._leaders[-1][0] if full else NO_TREE
        words = [w for w in self.field if w not in self.exact and self.bounds.get(w, 0) <= cutoff]
        self._done = len(self.field) - len(words)
        return words

    def run(self) -> None:
        if words := self.pending():
            evaluate(self.engine, self.question, words, self.leading_totals(), self.receive)

    def table(self) -> list[tuple[int, str]]:
        """The exact totals, best first, ties in alphabetical order."""
        return sorted((total, word) for word, total in self.exact.items())[
            : self.question.top or None
        ]
