"""The best openers, or one opener's place."""

from __future__ import annotations

import os
from collections.abc import Sequence
from typing import TYPE_CHECKING, overload

from treebuild.analysis import league
from treebuild.analysis.league import Placed, Ranked
from treebuild.analysis.strategies import score_openers
from treebuild.api.engines import SearchOptions, only_in_normal_mode, rule_of_thumb, set_up
from treebuild.api.games import WARN, make_game
from treebuild.errors import InputError, TreebuildError
from treebuild.game import builtin
from treebuild.game.model import Game
from treebuild.game.types import Path, check_types, time_allowed, whole_number
from treebuild.reading.options import GameOptions
from treebuild.reading.sources import Words, read_source, refuse_too_many
from treebuild.report import Reporter, Silent
from treebuild.search.contest import hold
from treebuild.search.engine import Engine
from treebuild.search.ranking import Question, Standings

if TYPE_CHECKING:
    from typing_extensions import Unpack


MOST_PAIRED = 1000  # Words, where each of their pairs may need its total.


class RankOptions(SearchOptions, total=False):
    pairs: bool
    openers: Words | None
    after: str | Sequence[str] | None
    top_k: int | None
    time_limit: float | None
    journal: Path | None
    scheduler: str | None
    reporter: Reporter


@overload
def rank(*, place: str, **options: Unpack[RankOptions]) -> Placed: ...
@overload
def rank(
    top: int = ...,
    *,
    all: bool = ...,
    place: None = None,
    by: str | None = ...,
    seed: int = ...,
    **options: Unpack[RankOptions],
) -> list[Ranked]: ...
def rank(
    top: int = 10,
    *,
    all: bool = False,
    place: str | None = None,
    pairs: bool = False,
    openers: Words | None = None,
    after: str | Sequence[str] | None = None,
    by: str | None = None,
    seed: int = 0,
    top_k: int | None = None,
    time_limit: float | None = None,
    journal: Path | None = None,
    scheduler: str | None = None,
    reporter: Reporter = WARN,
    **options: Unpack[SearchOptions],
) -> list[Ranked] | Placed:
    """The `top` openers, best first; or with `after`, the best fixed guesses to follow those.

    With `pairs`, the best two fixed guesses. With `place`, where that word or pair stands. On
    Ctrl-C, raises `Interrupted` with the result so far.
    """
    check_types(locals())
    heuristic, width = rule_of_thumb(by, top_k)
    time_allowed(time_limit)
    top = 0 if all or place is not None else whole_number("--top", top, 1, 10**9)
    with set_up(options, reporter) as engine:
        if journal is not None:
            _fit_to_journal(engine, journal, options)
        game = engine.game
        question = Question(tuple(game.opening(after)), top, width)
        field = None if openers is None else _field(game, openers, reporter)
        words = game.opening(place)
        if place is not None and not len(words) == len(set(words)) == 1 + bool(pairs):
            raise InputError("--place takes one word, or with --pairs two, such as crane,spilt")
        if heuristic and (after or words or pairs or journal or scheduler):
            raise InputError(
                f"--by {heuristic} only scores words: "
                "leave out --after, --place, --pairs, --journal and --scheduler"
            )
        if pairs:
            question = question._replace(partners=_partners(game, field or game.words, top))
        among = None
        if field:  # What is placed counts among them, even if they lack it.
            among = len(field) * (len(field) - 1 if pairs else 1) + (not set(words) <= set(field))
        plain = words and not (pairs or after or width)
        if plain and (known := league.looked_up(engine, words[0], field or game.words, among)):
            return known
        if after and game.rules.mode != "normal":
            reporter.note(
                "where a fixed guess is illegal, its total counts the best legal one instead"
            )
        with engine.within(time_limit):
            if heuristic:
                scored = score_openers(engine, heuristic, field, seed)[: top or None]
                return [league.Ranked(word, None, None, False, score) for word, score in scored]
            standings = Standings(engine, question, field or game.words)
            if words:
                return league.placed(
                    standings, words, among, lambda: hold(standings, journal, scheduler)
                )
            return league.ranked(standings, lambda: hold(standings, journal, scheduler), bool(by))


def _partners(game: Game, field: Sequence[str], top: int) -> tuple[str, ...]:
    """In the order that settles ties."""
    only_in_normal_mode(game, "--pairs")
    if len(field) < 2:
        raise InputError("--pairs needs at least two words to choose from")
    if not top and len(field) > MOST_PAIRED:
        raise InputError(
            f"{len(field):,} words make too many pairs for --all or --place. "
            f"Give --top, or at most {MOST_PAIRED:,} words in --openers"
        )
    return tuple(sorted(field, key=lambda word: (word in game.slurs, word)))


def _fit_to_journal(engine: Engine, journal: Path, options: GameOptions) -> None:
    """A journal of the daily model may be for its earlier weights, and count slurs as answers."""
    from treebuild.search.journal import digest_in, game_digest

    weights, stored = options.get("weights"), digest_in(journal)
    by_default = weights is options.get("answers") is None and options.get("history") is not None
    if stored in (None, game_digest(engine.game)) or not (weights in builtin.MODELS or by_default):
        return
    earlier: GameOptions = {**options, "weights": builtin.DAILY_2026}
    try:
        game = make_game(earlier, Silent())
        if game_digest(game) != stored:
            game = make_game({**earlier, "allow_offensive": True}, Silent())
    except TreebuildError:  # A list that came from standard input cannot be read again.
        return
    if game_digest(game) != stored:
        return
    if weights != builtin.DAILY_2026:
        raise InputError(
            f"{os.fspath(journal)} was begun on the daily model's earlier weights. "
            f"To resume it, give --weights {builtin.DAILY_2026}"
        )
    engine.reporter.note(
        "this journal counts slurs as answers, as --allow-offensive does, so it goes on so"
    )
    engine.open(game.changed(slurs=engine.game.slurs))


def _field(game: Game, openers: Words, reporter: Reporter) -> list[str]:
    source = read_source(openers, "--openers", reporter, refuse_too_many, game.writing.tiling)
    if not source.words:
        raise source.text.error(0, "there are no words in it")
    accepted, field = set(game.words), set()
    for index, word in enumerate(source.words):
        try:
            spelled = game.spell(word)
            field.add(spelled if spelled in accepted else game.accepted(word))
        except InputError as error:
            raise source.error(index, str(error)) from None
    return sorted(field)
