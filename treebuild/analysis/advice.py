"""The best next guesses from any position."""

from __future__ import annotations

import random
from collections import Counter
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace

from treebuild.analysis.strategies import STRATEGIES, View
from treebuild.errors import InputError, NoWordFitsError
from treebuild.game.model import Game
from treebuild.game.rules import Move
from treebuild.report import OFFENSIVE, UNPROVEN, Reporter, plural
from treebuild.search.engine import Engine, OutOfTime
from treebuild.search.terms import NO_CAP, NONE, Ending, Position, Ranked
from treebuild.tree.model import Tree
from treebuild.tree.node import Node

MOST_TOTALLED = 3500  # With more candidates, scores do not wait for exact totals unless asked to.
SAFEST_BUDGET = 250_000_000  # Work. The safest guess is an aside, and must not hold up the advice.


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
    missed: int | float | None = None  # For the wins objective.
    chance_of_losing: float | None = None  # With the safest play after it, if no win is sure.


@dataclass(frozen=True)
class Advice:
    candidates: list[str]
    guesses: list[Suggestion]
    letters: dict[str, int]  # How many candidates hold each letter, most first.
    off_list: bool  # No answer fits, so the candidates are the accepted words that do.
    within_cap: bool  # If not, the totals are those without a cap.
    finished: bool = True  # If not, the time ran out, and better guesses may be missing.
    slurs: tuple[str, ...] = ()  # Those among the candidates, for a display to leave out.
    safest: Suggestion | None = (
        None  # If no win is sure: the guess that loses least, if quick to find.
    )
    never_lose: bool = False  # Whether these guesses still solve every accepted word in time.


def rest_of(game: Game, moves: Sequence[Move]) -> Game:
    if (rest := game.after(moves)) is None:
        raise NoWordFitsError(game.explain_no_fit(game.words, moves))
    return rest


def _stored_move(tree: Tree, moves: Sequence[Move]) -> str | None:
    node: Node | None = tree.root
    for guess, colours in moves:
        node = node.children.get(colours) if node and node.guess == guess else None
    return node.guess if node else None


def _risks(engine: Engine, at: Position, listed: list[Ranked]) -> tuple[list[Ranked], list[Ranked]]:
    """The scores at `at`, which counts wins: of the listed guesses, and of the best if found."""
    found: list[Ranked] = []
    engine.rank(at, [row.word for row in listed], found.extend)
    safest = engine.advise(at, 1, budget=SAFEST_BUDGET)
    return found, safest.guesses if safest.ending == Ending.FINISHED else []


def advise(
    game: Game,
    moves: Sequence[Move],
    top: int,
    by: str | None,
    seed: int,
    time_limit: float | None,
    tree: Tree | None,
    start: Callable[[Game], Engine],
    reporter: Reporter,
) -> Advice:
    for number, (guess, colours) in enumerate(moves):
        if colours == "G" * game.length and number + 1 < len(moves):
            raise InputError(f"the game is over: {guess} won it")
        if guess not in game.words:
            reporter.note(f"{guess} is not in the word lists, and is taken as played")
        if reason := game.violation(guess, moves[:number]):
            reporter.note(f"{guess} was illegal in {game.mode} mode: {reason}")
    rest = rest_of(game, moves)
    off_list = rest.answers[0] not in game.weight_of
    if off_list:
        reporter.note("no answer fits, so this is for all the accepted words that do")
    if moves and moves[-1][1] == "G" * game.length:
        return Advice(list(rest.answers), [], {}, off_list, True)

    engine = start(rest)
    engine.task = "guesses"
    scores: dict[str, float] = {}
    with engine.within(time_limit):
        if by in STRATEGIES:
            with suppress(OutOfTime):
                scored = STRATEGIES[by].ranking(View(engine, engine.start, random.Random(seed)))
                # A slur is listed only if it alone is best.
                scored[1:] = [pair for pair in scored[1:] if pair[0] not in rest.slurs]
                scores = dict(scored[:top])
        at = engine.start
        hurried = bool(scores) and len(rest.answers) > MOST_TOTALLED and time_limit is None
        ranked, promise_kept, within_cap, ending = (
            ([Ranked(word, NONE, False) for word in scores], True, True, Ending.LIMITED)
            if hurried
            else engine.advise(at, top, scores)
        )
        stored = (
            _stored_move(tree, moves)
            if tree and not scores and not game.differences(tree.game)
            else None
        )
        if stored and ranked and ending == Ending.FINISHED:
            # Of equally good guesses, the player's goes first.
            own = engine.advise(at, 1, [stored]).guesses
            if own and own[0].score == ranked[0].score:
                ranked = [*own, *(row for row in ranked if row.word != stored)][:top]
            else:
                reporter.note(f"the tree plays {stored} here: {UNPROVEN}")
        risky: list[Ranked] = []
        least: list[Ranked] = []
        if not within_cap and rest.objective != "wins":
            with suppress(OutOfTime):
                counted = at._replace(left=NO_CAP, within=at.left, worst_first=False)
                risky, least = _risks(engine, counted, ranked)
        risks = {row.word: row for row in [*risky, *least]}
    if not promise_kept:
        reporter.note(
            "no guess can still solve every accepted word in time, so these are for the answers"
        )
    if hurried:
        reporter.note(
            "exact totals for so many words take long. To wait for them, give --time-limit"
        )
    elif ending != Ending.FINISHED:
        reporter.note("unfinished: the totals shown hold, but better guesses may be missing")
    if ranked and ranked[0].word in rest.slurs:
        reporter.note(OFFENSIVE)
    within_cap &= not 0 < game.limit <= len(moves)
    if not within_cap:
        reporter.note(
            f"no guess can guarantee a win within {plural(game.limit, 'guess')} any more, "
            "so these are the best without the cap"
            + ". --objective wins lists them by their chance of losing"
            * bool(risks)
        )

    if scores:
        ranked.sort(key=lambda row: list(scores).index(row.word))
    places: dict[object, int] = {}

    def suggestion(place: int, row: Ranked) -> Suggestion:
        word, (first, total), exact, worst = row
        known, risk = exact and row.score != NONE, risks.get(word)
        wins = known and rest.objective == "wins"
        # Misses are losses where the cap has been lifted to count them.
        lost = first if wins and not rest.max_guesses else risk.score.first if risk else None
        return Suggestion(
            word,
            rest.total(total) if known else None,
            total / rest.weight if known else None,
            worst or None,
            word in rest.weight_of,
            places.setdefault(scores.get(word, row.score if exact else word), place),
            scores.get(word),
            rest.total(first) if wins else None,
            None if lost is None else lost / rest.weight,
        )

    guesses = [suggestion(place, row) for place, row in enumerate(ranked, 1)]
    safest = replace(suggestion(1, least[0]), place=1, score=None) if least else None
    letters = Counter(letter for word in rest.answers for letter in sorted(set(rest.split(word))))
    return Advice(
        list(rest.answers),
        guesses,
        dict(letters.most_common()),
        off_list,
        within_cap,
        ending == Ending.FINISHED,
        tuple(sorted(rest.slurs.intersection(rest.answers))),
        safest,
        rest.never_lose and promise_kept and within_cap,
    )
