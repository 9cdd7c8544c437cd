"""A ranking as users get it: its rows, or one word's place in it."""

from __future__ import annotations

from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass

from treebuild.errors import Interrupted, NoTreeError
from treebuild.report import plural
from treebuild.search.compiler import compile_tree
from treebuild.search.ranking import Standings
from treebuild.search.terms import NONE, Score


@dataclass
class Ranked:
    """`total` and `mean` are None if no tree was found; if also `proven`, none fits the cap."""

    opener: str
    total: int | float | None
    mean: float | None
    proven: bool
    score: float | None = None
    missed: int | float | None = None
    worst: int | None = None
    histogram: dict[int, int] | None = None


@dataclass(frozen=True)
class Placed:
    """`place` is 1 plus the number of strictly better words. Unless `proven`, there may be more."""

    opener: str
    total: int | float | None
    mean: float | None
    place: int
    proven: bool
    missed: int | float | None = None
    worst: int | None = None


def _row(standings: Standings, score: Score, word: str, scored: bool = False) -> Ranked:
    game, exact = standings.engine.game, not standings.question.top_k
    if score == NONE:
        return Ranked(word, None, None, exact)
    mean = score.total / game.weight
    row = Ranked(word, game.total(score.total), mean, exact, mean if scored else None)
    row.missed = game.total(score.first) if game.rules.objective == "wins" else None
    row.worst = score.first if game.rules.objective == "worst" else None
    return row


def _note_unfinished(standings: Standings) -> bool:
    if left := len(standings.pending()):
        standings.reporter.note(
            f"unfinished: {plural(left, 'word')} of {len(standings.field):,} still to rank. "
            "The totals found so far hold, but better words may be missing"
        )
    return bool(left)


def ranked(standings: Standings, hold: Callable[[], None], scored: bool) -> list[Ranked]:
    """`hold` runs the ranking. The rows of a finished top N then get their trees' shapes."""
    engine, question = standings.engine, standings.question

    def table() -> list[Ranked]:
        return [_row(standings, *pair, scored) for pair in standings.table()]

    rows = None
    try:
        hold()
        rows = table()
        for row in rows if not _note_unfinished(standings) and question.top else ():
            with suppress(NoTreeError):
                tree = (
                    compile_tree(engine, [*question.after, row.opener], question.top_k)
                    if row.total
                    else None
                )
                if tree and tree.finished and tree.total == row.total:
                    row.worst, row.histogram = tree.worst, tree.histogram
        return rows
    except KeyboardInterrupt:
        if standings.exact:
            _note_unfinished(standings)
        raise Interrupted(rows or table()) from None


def placed(standings: Standings, word: str, hold: Callable[[], None]) -> Placed:
    """The question's limit is the word's own score."""
    own = standings.question.limit

    def result() -> Placed:
        row, ahead = _row(standings, own, word), sum(s < own for s in standings.exact.values())
        proven = not _note_unfinished(standings) and row.proven
        return Placed(word, row.total, row.mean, 1 + ahead, proven, row.missed, row.worst)

    try:
        hold()
    except KeyboardInterrupt:
        raise Interrupted(result()) from None
    return result()
