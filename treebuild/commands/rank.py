"""`rank`: the best openers, or the places of some."""

from __future__ import annotations

import os
from collections.abc import Callable, Sequence
from contextlib import ExitStack, suppress
from dataclasses import dataclass
from functools import partial
from typing import Any, overload

from treebuild.choosing.options import Keywords, Options, Unpack, make_game
from treebuild.commands.common import only_in_normal_mode, open_core, rule_of_thumb
from treebuild.commands.compile import compile_tree
from treebuild.commands.text import Printout, columns, figure, game_line
from treebuild.core import NONE, Core, OutOfTime, Score
from treebuild.errors import InputError, Interrupted, NoTreeError, TreebuildError
from treebuild.game import builtin
from treebuild.game.model import Game
from treebuild.game.types import Path, check_types, time_allowed, whole_number
from treebuild.ranking.standings import Ranking, Standings, score_of
from treebuild.reading.sources import Words, read_source
from treebuild.report import WARN, Reporter, Silent, plural
from treebuild.strategies import score_openers


class RankKeywords(Keywords, total=False):
    all: bool
    by: str | None
    seed: int
    pairs: bool
    openers: Words | None
    after: str | Sequence[str] | None
    top_k: int | None
    time_limit: float | None
    journal: Path | None
    scheduler: str | None
    search: bool
    plot: Path | None
    reporter: Reporter


MOST_PAIRED = 1000  # Words, where each of their pairs may need its total.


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
    looked_up: bool = False
    mean_without_cap: float | None = None  # If there is no tree, and a table has that.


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
    mean_without_cap: float | None = None  # If there is no tree.


@overload
def rank(*, place: str, **given: Unpack[RankKeywords]) -> Placed: ...
@overload
def rank(*, place: list[str] | tuple[str, ...], **given: Unpack[RankKeywords]) -> list[Placed]: ...
@overload
def rank(top: int = ..., *, place: None = None, **given: Unpack[RankKeywords]) -> list[Ranked]: ...
def rank(
    top: int = 10,
    *,
    all: bool = False,
    place: str | Sequence[str] | None = None,
    pairs: bool = False,
    openers: Words | None = None,
    after: str | Sequence[str] | None = None,
    by: str | None = None,
    seed: int = 0,
    top_k: int | None = None,
    time_limit: float | None = None,
    journal: Path | None = None,
    scheduler: str | None = None,
    search: bool = False,
    plot: Path | None = None,
    reporter: Reporter = WARN,
    **options: Unpack[Keywords],
) -> list[Ranked] | Placed | list[Placed]:
    """The `top` openers, best first; or with `after`, the best fixed guesses to follow those.

    With `pairs`, the best two fixed guesses. With `place`, where that word or pair stands, or each
    of a list. On Ctrl-C, raises `Interrupted` with the result so far.
    """
    check_types(locals())
    heuristic, width = rule_of_thumb(by, top_k)
    time_allowed(time_limit)
    top = 0 if all or place is not None else whole_number("top", top, 1, 10**9)
    if plot is not None:
        if top or heuristic:
            raise InputError(
                "`plot` draws the means of all openers, so it goes with `all` or `place`"
            )
        from treebuild.commands import plot as plotting

        plotting.file_type(plot)
    given = Options(**options)
    game = _game_for(given, journal, reporter)
    with open_core(given._replace(game=game), reporter) as core:
        ranking = Ranking(tuple(game.opening(after)), top, width)
        field = None if openers is None else _field(game, openers, reporter)
        placed = _to_place(game, place, pairs)
        if heuristic and (after or placed or pairs or journal or scheduler):
            raise InputError(
                f"`by={heuristic!r}` only scores words: "
                "leave out `after`, `place`, `pairs`, `journal` and `scheduler`"
            )
        if pairs:
            ranking = ranking._replace(partners=_partners(game, field or game.words, top))
        if after and game.rules.mode != "normal":
            reporter.note(
                "where a fixed guess is illegal, its total counts the best legal one instead"
            )
        with core.within(time_limit):
            if heuristic:
                scored = score_openers(core, heuristic, field, seed)[: top or None]
                return [Ranked(word, None, None, False, score) for word, score in scored]
            standings = Standings(core, ranking, field or game.words)
            standings.consult_table(not (top or search or journal or scheduler))
            hold = partial(_hold, standings, journal, scheduler)
            result: Any
            if placed:
                result = _placed(standings, placed, bool(field), plot is not None, hold)
            else:
                result = _ranked(standings, hold, bool(by))
        if plot is not None:
            means = [score.total / game.weight for score, _ in standings.table() if score != NONE]
            marks = {row.opener: row.mean for row in (result if placed else result[:1])}
            plotting.save(plotting.among_all(means, marks, len(standings.exact)), plot, reporter)
        return result[0] if isinstance(place, str) else result  # type: ignore[no-any-return]


def _to_place(game: Game, place: str | Sequence[str] | None, pairs: bool) -> list[list[str]]:
    placed = [game.opening(each) for each in ([place] if isinstance(place, str) else place or ())]
    sizes = {size for words in placed for size in (len(words), len(set(words)))}
    if place is not None and sizes != {1 + bool(pairs)}:
        raise InputError("give one word for each `place`, or with `pairs` two, such as crane,spilt")
    return placed


def _partners(game: Game, field: Sequence[str], top: int) -> tuple[str, ...]:
    """In the order that settles ties."""
    only_in_normal_mode(game, "pairs")
    if len(field) < 2:
        raise InputError("`pairs` needs at least two words to choose from")
    if not top and len(field) > MOST_PAIRED:
        raise InputError(
            f"{len(field):,} words make too many pairs for `all` or `place`. "
            f"Give `top`, or at most {MOST_PAIRED:,} words in `openers`"
        )
    return tuple(sorted(field, key=lambda word: (word in game.slurs, word)))


def _field(game: Game, openers: Words, reporter: Reporter) -> list[str]:
    source = read_source(openers, "openers", reporter, game.writing.tiling)
    accepted, field = set(game.words), set()
    for word, line, _, _ in source.entries():
        try:
            spelled = game.spell(word)
            field.add(spelled if spelled in accepted else game.accepted(word))
        except InputError as error:
            raise source.text.error(line, str(error)) from None
    if not field:
        raise source.text.error(0, "there are no words in it")
    return sorted(field)


def _game_for(options: Options, journal: Path | None, reporter: Reporter) -> Game:
    """A journal of the daily model may be for its earlier weights, and count slurs as answers."""
    game, weights = make_game(options, reporter), options.weights
    by_default = weights is options.answers is None and options.history is not None
    if journal is None or options.game or not (weights in builtin.MODELS or by_default):
        return game
    from treebuild.ranking.journal import digest_in, game_digest

    if (stored := digest_in(journal)) in (None, game_digest(game)):
        return game
    options = options._replace(weights=builtin.DAILY_2026)
    try:
        earlier = make_game(options, Silent())
        if game_digest(earlier) != stored:
            earlier = make_game(options._replace(allow_offensive=True), Silent())
    except TreebuildError:  # A list that came from standard input cannot be read again.
        return game
    if game_digest(earlier) != stored:
        return game
    if weights != builtin.DAILY_2026:
        raise InputError(
            f"{os.fspath(journal)} was begun on the daily model's earlier weights. "
            f"To resume it, give `weights={builtin.DAILY_2026!r}`"
        )
    reporter.note(
        "this journal counts slurs as answers, as `allow_offensive` does, so it goes on so"
    )
    return earlier.changed(slurs=game.slurs)


def _hold(standings: Standings, journal_path: Path | None, scheduler: str | None) -> None:
    """Runs a ranking to its end or its deadline: here or on a cluster, and with any journal."""
    core = standings.core
    with suppress(OutOfTime), ExitStack() as stack:
        if scheduler is not None:
            from treebuild.ranking import cluster
        if journal_path is not None:
            from treebuild.ranking.journal import Journal

            journal, field = (
                Journal(journal_path, core.game, standings.ranking),
                set(standings.field),
            )
            stack.callback(journal.close)
            standings.add([each for each in journal.results if each.word.split(" ")[0] in field])
            standings.on_results = journal.append
            if journal.results:
                done = len(field) - len(standings.pending())
                standings.reporter.note(
                    f"resuming from {journal.name}: {done:,} of {len(field):,} done"
                )
        if standings.pending():
            standings.sort_field()
            standings.run() if scheduler is None else cluster.run(standings, scheduler)


def _row(standings: Standings, score: Score, name: str, scored: bool = False) -> Ranked:
    game, exact, word = standings.core.game, not standings.ranking.top_k, name.replace(" ", ",")
    row = Ranked(word, None, None, exact, looked_up=standings.looked_up)
    if score == NONE:
        row.mean_without_cap = standings.uncapped.get(name)
        return row
    row.total, row.mean = game.total(score.total), score.total / game.weight
    row.score = row.mean if scored else None
    row.missed = game.total(score.primary) if game.rules.objective == "wins" else None
    row.worst = score.primary if game.rules.objective == "worst" else None
    return row


def _note_unfinished(standings: Standings) -> bool:
    if left := len(standings.pending()):
        standings.reporter.note(
            f"unfinished: {plural(left, 'word')} of {len(standings.field):,} still to rank. "
            "The totals found so far hold, but better words may be missing"
        )
    return bool(left)


def _ranked(standings: Standings, hold: Callable[[], None], scored: bool) -> list[Ranked]:
    """`hold` runs the ranking. The rows of a finished top N then get their trees' shapes."""
    core, ranking = standings.core, standings.ranking

    def table() -> list[Ranked]:
        return [_row(standings, *pair, scored) for pair in standings.table()]

    rows = None
    try:
        hold()
        rows = table()
        shaped = rows if not _note_unfinished(standings) and ranking.top else ()
        for row, (_, name) in zip(shaped, standings.table(), strict=False):
            with suppress(NoTreeError):
                forced = [*ranking.after, *name.split(" ")]
                tree = compile_tree(core, forced, ranking.top_k) if row.total else None
                if tree and tree.finished and tree.total == row.total:
                    row.worst, row.histogram = tree.worst, tree.histogram
        return rows
    except KeyboardInterrupt:
        if standings.exact:
            _note_unfinished(standings)
        raise Interrupted(rows or table()) from None


def _mean_without_cap(standings: Standings, words: Sequence[str]) -> float | None:
    given, ranking = standings.core, standings.ranking
    if ranking.top_k or given.game.rules.objective != "mean":
        return None
    game = given.game.with_rules(max_guesses=0)
    with suppress(OutOfTime), Core(game, given.resources, given.reporter) as core:
        core.deadline = given.deadline
        return score_of(core, [*ranking.after, *words], 0).total / game.weight
    return None


def _placed(
    standings: Standings,
    placed: list[list[str]],
    counted: bool,
    whole: bool,
    hold: Callable[[], None],
) -> list[Placed]:
    """Of words or pairs. `hold` runs the ranking: the `whole`, or only of what may do better."""
    ranking, field, own = standings.ranking, set(standings.field), {}
    with suppress(OutOfTime):
        for words in placed:
            known = standings.looked_up and standings.tabled[words[0]]
            score = known or score_of(standings.core, [*ranking.after, *words], ranking.top_k)
            own[name := " ".join(words)] = score
            if score == NONE and name not in standings.uncapped:
                standings.uncapped[name] = _mean_without_cap(standings, words)

    def result(words: list[str], finished: bool) -> Placed:
        # What is placed counts among the field, even if that lacks it.
        among = len(field) * (len(field) - 1 if ranking.partners else 1) + (not set(words) <= field)
        size = among if counted else None
        if (score := own.get(name := " ".join(words))) is None:
            return Placed(",".join(words), None, None, None, False, among=size)
        row, least = (
            _row(standings, score, name),
            1 + sum(map(score.__gt__, standings.exact.values())),
        )
        figures = row.total, row.mean, least if finished else None, finished and row.proven
        rest = least, row.looked_up, size, row.mean_without_cap
        return Placed(row.opener, *figures, row.missed, row.worst, *rest)

    if len(own) < len(set(map(tuple, placed))):
        standings.reporter.note("unfinished: the time ran out before even its own total was found")
        return [result(words, False) for words in placed]
    standings.ranking = ranking._replace(limit=NONE if whole else max(own.values()))
    try:
        hold()
    except KeyboardInterrupt:
        finished = not _note_unfinished(standings)
        rows = [result(words, finished) for words in placed]
        raise Interrupted(rows if placed[1:] else rows[0]) from None
    finished = not _note_unfinished(standings)
    return [result(words, finished) for words in placed]


def printout(reporter: Reporter, **arguments: Any) -> Printout:
    game = _game_for(Options.among(arguments), arguments.get("journal"), reporter)
    result: Any
    if len(arguments.get("place", ())) == 1:
        arguments["place"] = arguments["place"][0]
    try:
        result, code = rank(**arguments, game=game, reporter=reporter), 0
    except Interrupted as interruption:
        result, code = interruption.result, 130
    placed, scored, objective = "place" in arguments, "by" in arguments, game.rules.objective
    found: Any = [result] if isinstance(result, Placed) else result
    keys = ["opener", "total", "mean", *["place"] * placed, "proven"]
    keys += {"wins": ["missed"], "worst": ["worst"]}.get(objective, [])
    keys += ["place_at_least"] * placed + ["looked_up"] * (placed or "all" in arguments)
    keys += ["among"] * (placed and "openers" in arguments)
    keys += ["mean_without_cap"] * any(row.mean_without_cap for row in found)
    keys = ["opener", "score"] if scored and not placed else keys
    shape = ["worst", "histogram"] * (not (placed or scored or "all" in arguments))
    rows = [{key: getattr(row, key) for key in keys + shape} for row in found]
    heading = f"after {arguments['after']}" if "after" in arguments else "opener"

    def lines() -> list[str]:
        by_worst = objective == "worst"
        text = map(_place_text, found) if placed else [_text(found, scored, heading, by_worst)]
        source = f"{'These were' if found[1:] else 'This was'} looked up in a table of all openers."
        return [*text, *[source] * any(row.looked_up for row in found[:1]), game_line(game)]

    return Printout(lambda: rows if found is result else rows[0], lines, lambda: (keys, rows), code)


def _no_tree(row: Ranked | Placed) -> str:
    mean = row.mean_without_cap
    return "no tree fits the cap" + (f"; without one, its mean is {mean:.4f}" if mean else "")


def _place_text(row: Placed) -> str:
    among = f" of {row.among:,}" if row.among else ""
    figures = f"total {row.total}, mean {row.mean:.4f}" if row.mean else "no tree"
    figures += f", missed {row.missed}" * (row.missed is not None)
    figures += f", worst case {row.worst}" * (row.worst is not None)
    if row.place is None:
        least = f"{row.place_at_least:,}{among}"
        known = f": {_no_tree(row)}" if row.mean_without_cap else f": {figures}" * bool(row.mean)
        return f"{row.opener}'s place is not known, but it is at least {least}{known}"
    if row.proven and not row.mean:
        behind = f" is behind all {row.place - 1:,} that have a tree" * (row.place > 1)
        return f"{row.opener}{behind}: {_no_tree(row)}"
    proven = "proven" if row.proven else "not proven"
    return f"{row.opener} is in place {row.place:,}{among}: {figures}, {proven}"


def _text(rows: list[Ranked], scored: bool, heading: str, by_worst: bool) -> str:
    places: dict[object, int] = {}
    place = [
        places.setdefault((row.total, row.score, row.missed, by_worst and row.worst), n)
        for n, row in enumerate(rows, 1)
    ]
    openers = f"<{heading}", [row.opener for row in rows]
    if scored:
        return columns((">", place), openers, (">score", [figure(row.score) for row in rows]))

    def claim(row: Ranked) -> str:
        if row.total is None:
            return _no_tree(row) if row.proven else "no tree found"
        return "proven" if row.proven else "not proven"

    counted = range(1, max((max(row.histogram or [0]) for row in rows), default=0) + 1)
    return columns(
        (">", [None if r.total is None else n for n, r in zip(place, rows, strict=True)]),
        openers,
        (">missed?", [r.missed for r in rows]),
        (">total", [r.total for r in rows]),
        (">mean", [figure(r.mean) for r in rows]),
        ("<", [claim(r) for r in rows]),
        (">worst?", [r.worst for r in rows]),
        *((f">in {n}", [r.histogram and r.histogram.get(n, 0) for r in rows]) for n in counted),
    )
