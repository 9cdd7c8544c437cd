"""A ranking as users get it: its rows, or one word's place in it."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass

from treebuild.errors import Interrupted, NoTreeError
from treebuild.report import plural
from treebuild.search.compiler import compile_tree
from treebuild.search.engine import Engine, OutOfTime
from treebuild.search.ranking import Standings, score_of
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
    """`place` is 1 plus the number of strictly better words; None if the search was cut short."""

    opener: str
    total: int | float | None
    mean: float | None
    place: int | None
    proven: bool
    missed: int | float | None = None
    worst: int | None = None
    place_at_least: int = 1
    looked_up: bool = False
    among: int | None = None  # How many words or pairs were ranked, if `openers` gave them.


def _row(standings: Standings, score: Score, name: str, scored: bool = False) -> Ranked:
    game, exact, word = standings.engine.game, not standings.question.top_k, name.replace(" ", ",")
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
        shaped = rows if not _note_unfinished(standings) and question.top else ()
        for row, (_, name) in zip(shaped, standings.table(), strict=False):
            with suppress(NoTreeError):
                forced = [*question.after, *name.split(" ")]
                tree = compile_tree(engine, forced, question.top_k) if row.total else None
                if tree and tree.finished and tree.total == row.total:
                    row.worst, row.histogram = tree.worst, tree.histogram
        return rows
    except KeyboardInterrupt:
        if standings.exact:
            _note_unfinished(standings)
        raise Interrupted(rows or table()) from None


def looked_up(engine: Engine, word: str, field: Sequence[str], among: int | None) -> Placed | None:
    """None unless a shipped table is for this game."""
    if not (found := engine.ask("place", word=engine.tiled([word]), field=engine.tiled(field))):
        return None
    game, total, place = engine.game, found["total"], found["place"]
    figures = game.total(total), total / game.weight
    return Placed(word, *figures, place, True, place_at_least=place, looked_up=True, among=among)


def placed(
    standings: Standings, words: Sequence[str], among: int | None, hold: Callable[[], None]
) -> Placed:
    """Of one word or a pair. `hold` runs the ranking, of what may do better."""
    question, name = standings.question, " ".join(words)
    try:
        own = score_of(standings.engine, [*question.after, *words], question.top_k)
    except OutOfTime:
        standings.reporter.note("unfinished: the time ran out before even its own total was found")
        return Placed(",".join(words), None, None, None, False, among=among)
    standings.question = question._replace(limit=own)

    def result() -> Placed:
        row, least = _row(standings, own, name), 1 + sum(s < own for s in standings.exact.values())
        place = None if _note_unfinished(standings) else least
        proven = bool(place) and row.proven
        figures = row.total, row.mean, place, proven, row.missed, row.worst, least
        return Placed(row.opener, *figures, among=among)

    try:
        hold()
    except KeyboardInterrupt:
        raise Interrupted(result()) from None
    return result()
