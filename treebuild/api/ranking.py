"""The best openers, or one opener's place."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING, overload

from treebuild.analysis import league
from treebuild.analysis.league import Placed, Ranked
from treebuild.analysis.strategies import score_openers
from treebuild.api.engines import SearchOptions, only_in_normal_mode, rule_of_thumb, set_up
from treebuild.api.games import WARN
from treebuild.errors import InputError
from treebuild.game import builtin
from treebuild.game.model import Game, Odds
from treebuild.game.types import Path, check_types, time_allowed, whole_number
from treebuild.reading.sources import Words, read_source, refuse_too_many
from treebuild.report import Reporter
from treebuild.search.contest import hold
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
        if journal is not None and options.get("weights") == builtin.DAILY:
            engine.open(_model_of(journal, engine.game, reporter))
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
        plain = words and not (pairs or after or width)
        if plain and (known := league.looked_up(engine, words[0], field or game.words)):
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
                return league.placed(standings, words, lambda: hold(standings, journal, scheduler))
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


def _model_of(journal: Path, game: Game, reporter: Reporter) -> Game:
    """A journal may be for the daily model with its slurs as answers. It then keeps to that."""
    from treebuild.search.journal import is_about

    weights = builtin.commonness()
    answers = sorted({*game.answers, *game.slurs.intersection(weights)})
    if len(answers) == len(game.answers) or not weights.keys() >= set(answers):
        return game
    others = sorted(set(game.others).difference(answers))
    whole = game.changed(answers=answers, others=others, odds=Odds(weights[w] for w in answers))
    if not is_about(journal, whole):
        return game
    reporter.note(
        "this journal counts slurs as answers, as --allow-offensive does, so it goes on so"
    )
    return whole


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
