"""Grades a played game, move by move."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from treebuild.analysis.advice import rest_of
from treebuild.analysis.openers import quick_opener
from treebuild.errors import InputError
from treebuild.game.feedback import tiles
from treebuild.game.model import Game
from treebuild.game.rules import Move, violation
from treebuild.report import Reporter, Silent
from treebuild.search.compiler import Compiler
from treebuild.search.engine import NO_CAP, NO_TREE, Engine
from treebuild.search.ranking import Question, Result, evaluate


@dataclass(frozen=True)
class Graded:
    """`loss` and `luck` are in guesses; good luck is positive. `left` is after the move."""

    guess: str
    feedback: str
    before: int
    left: int
    best: str
    loss: float
    luck: float
    risky: bool  # It gave up a guaranteed win, so it is measured without the cap.


@dataclass(frozen=True)
class Review:
    moves: list[Graded]
    secret: str
    won: bool
    off_list: bool
    loss: float
    luck: float
    optimal_path: list[str]
    opener_source: str


def _mean_after(engine: Engine, guess: str) -> float | None:
    """The expected guesses from `guess` on, or None if it cannot keep to the cap."""
    results: list[Result] = []
    evaluate(engine, Question(), [guess], [], results.extend)
    return results[0].total / engine.game.weight if results[0].total < NO_TREE else None


def _lift_cap(engine: Engine) -> None:
    engine.start = engine.start._replace(left=NO_CAP)


def _best_guess(engine: Engine) -> str:
    """The guess that an optimal tree plays here. Lifts the cap if no tree keeps to it."""
    if engine.total(engine.start) == NO_TREE:
        _lift_cap(engine)
    engine.call(lambda: engine.native.build([engine.start], 0, False))
    ((_, _, node),) = engine.native.take_built()
    assert node is not None
    return node.guess


def _read_game(
    game: Game, words: Sequence[str], reporter: Reporter
) -> tuple[Game, list[Move], str, bool]:
    if not words:
        raise InputError("give the guesses that were played, ending with the secret")
    *guesses, secret = (game.spell(word) for word in words)
    if secret in guesses[:-1]:
        raise InputError(
            f"{secret} is the secret, so the game ended at guess {guesses.index(secret) + 1}"
        )
    won = guesses[-1:] == [secret] or not 0 < game.max_guesses <= len(guesses)
    if won and guesses[-1:] != [secret]:
        guesses.append(secret)
    moves = [(guess, tiles(guess, secret)) for guess in guesses]
    for number, guess in enumerate(guesses):
        if reason := violation(game.mode, guess, moves[:number]):
            raise InputError(
                f"guess {number + 1}, {guess}, is illegal in {game.mode} mode: {reason}"
            )
    if unknown := sorted({*guesses, secret}.difference(game.words)):
        reporter.note(f"not in the word lists, and taken as accepted: {', '.join(unknown)}")
        game = game.changed(others=sorted([*game.others, *unknown]))
    return game, moves, secret, won


def review(
    game: Game, words: Sequence[str], start: Callable[[Game], Engine], reporter: Reporter
) -> Review:
    listed = game
    game, moves, secret, won = _read_game(game, words, reporter)
    engine = start(game)
    opener, source = quick_opener(engine if game is listed else start(listed), reporter)
    best = opener

    graded = []
    for number, (guess, colours) in enumerate(moves):
        # The loss compares two guesses under the same rules.
        played, ideal, risky = _mean_after(engine, guess), _mean_after(engine, best), False
        if played is None:
            risky = ideal is not None
            _lift_cap(engine)
            played, ideal = _mean_after(engine, guess), _mean_after(engine, best)
        assert played is not None
        if ideal is None or (played <= ideal and not risky):
            best, ideal = guess, played
        if (
            number == 0
            and best != opener
            and played < (_mean_after(engine, opener) or float("inf"))
        ):
            opener, source = guess, f"your own opener, which beats the one from {source}"

        # The luck compares what was expected to remain with what does.
        before, remaining, left, following = len(engine.game.answers), 0.0, 1, best
        if guess != secret:
            uncapped = engine.start.left == NO_CAP
            rest = rest_of(game, moves[: number + 1])
            del engine
            engine, left = start(rest), len(rest.answers)
            following = _best_guess(engine)
            at = engine.start._replace(left=NO_CAP) if uncapped else engine.start
            remaining = engine.total(at) / rest.weight
        graded.append(
            Graded(
                guess,
                colours,
                before,
                left,
                best,
                max(played - ideal, 0.0),
                played - 1 - remaining,
                risky,
            )
        )
        best = following

    del engine
    return Review(
        graded,
        secret,
        won,
        secret not in game.weight_of,
        sum(move.loss for move in graded),
        sum(move.luck for move in graded),
        _optimal_path(start(game), opener, secret),
        source,
    )


def _optimal_path(engine: Engine, opener: str, secret: str) -> list[str]:
    if _mean_after(engine, opener) is None:
        _lift_cap(engine)
    fallback = () if secret in engine.game.weight_of else engine.game.others
    return Compiler(engine, [opener], 0, Silent()).compile(None, fallback).play(secret)
