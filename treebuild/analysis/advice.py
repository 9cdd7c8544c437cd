"""The best next guesses from any position."""

from __future__ import annotations

import random
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass

from treebuild.analysis.strategies import STRATEGIES, View
from treebuild.errors import InputError, NoWordFitsError
from treebuild.game.model import Game
from treebuild.game.rules import Move, explain_no_fit, violation
from treebuild.report import Reporter, plural
from treebuild.search.engine import NO_CAP, NO_TREE, Engine
from treebuild.search.ranking import Question, Standings, worst_cases


@dataclass(frozen=True)
class Suggestion:
    """Totals count from this guess on. Guesses with equal totals share a `place`."""

    guess: str
    total: int | float | None
    mean: float | None
    worst: int | None
    is_candidate: bool
    place: int
    score: float | None = None


@dataclass(frozen=True)
class Advice:
    candidates: list[str]
    guesses: list[Suggestion]
    letters: dict[str, int]  # How many candidates hold each letter, most first.
    off_list: bool  # No answer fits, so the candidates are the accepted words that do.
    within_cap: bool  # If not, the totals are those without a cap.


def rest_of(game: Game, moves: Sequence[Move]) -> Game:
    if (rest := game.after(moves)) is None:
        raise NoWordFitsError(explain_no_fit(game.words, moves))
    return rest


def _standings(engine: Engine, field: Sequence[str], top: int, reporter: Reporter) -> Standings:
    standings = Standings(engine, Question(top=top), field, reporter)
    standings.sort_field()
    standings.run()
    return standings


def advise(
    game: Game,
    moves: Sequence[Move],
    top: int,
    by: str | None,
    seed: int,
    start: Callable[[Game], Engine],
    reporter: Reporter,
) -> Advice:
    for number, (guess, colours) in enumerate(moves):
        if colours == "G" * game.length and number + 1 < len(moves):
            raise InputError(f"the game is over: {guess} won it")
        if guess not in game.words:
            reporter.note(f"{guess} is not in the word lists, and is taken as played")
        if reason := violation(game.mode, guess, moves[:number]):
            reporter.note(f"{guess} was illegal in {game.mode} mode: {reason}")
    rest = rest_of(game, moves)
    off_list = rest.answers[0] not in game.weight_of
    if off_list:
        reporter.note("no answer fits, so this is for all the accepted words that do")
    if moves and moves[-1][1] == "G" * game.length:
        return Advice(list(rest.answers), [], {}, off_list, True)

    engine = start(rest)
    within_cap = not 0 < game.max_guesses <= len(moves)
    # At the start of a game, the ranking itself is the quickest way to find out.
    if moves and engine.total(engine.start) == NO_TREE:
        within_cap, engine.start = False, engine.start._replace(left=NO_CAP)

    scores: dict[str, float] = {}
    if by in STRATEGIES:
        scores = dict(STRATEGIES[by].ranking(View(engine, engine.start, random.Random(seed)))[:top])
        field = list(scores)
    elif len(rest.answers) == 1:
        field = list(rest.answers)
    else:
        _, _, parts = View(engine, engine.start, random.Random()).spread(range(len(engine.words)))
        field = [word for word, count in zip(engine.words, parts, strict=True) if count > 1]
    standings = _standings(engine, field, 0 if scores else top, reporter)
    if not scores and standings.best() is None:
        within_cap, engine.start = False, engine.start._replace(left=NO_CAP)
        standings = _standings(engine, field, top, reporter)
    if not within_cap:
        reporter.note(
            f"no guess can guarantee a win within {plural(game.max_guesses, 'guess')} any more, "
            "so these are the best without the cap"
        )

    # Among equal totals: the smaller worst case, then candidates, then familiar words.
    totals, last = standings.exact, standings.table()[-1][0]
    worst = worst_cases(
        engine, [w for w, total in totals.items() if total <= last and total < NO_TREE]
    )
    words = (
        list(scores) or sorted(worst, key=lambda w: (totals[w], worst[w], engine.numbers[w]))[:top]
    )
    places: dict[float, int] = {}
    guesses = [
        Suggestion(
            word,
            rest.total(totals[word]) if word in worst else None,
            totals[word] / rest.weight if word in worst else None,
            worst.get(word),
            word in rest.weight_of,
            places.setdefault(scores.get(word, totals[word]), place),
            scores.get(word),
        )
        for place, word in enumerate(words, 1)
    ]
    letters = Counter(letter for word in rest.answers for letter in sorted(set(word)))
    return Advice(list(rest.answers), guesses, dict(letters.most_common()), off_list, within_cap)
