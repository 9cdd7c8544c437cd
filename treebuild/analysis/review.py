"""Grades a played game, move by move."""

from __future__ import annotations

import math
import time
from collections.abc import Callable, Sequence
from contextlib import closing, suppress
from dataclasses import dataclass, replace

from treebuild.analysis.advice import rest_of
from treebuild.analysis.openers import quick_opener
from treebuild.errors import InputError, NoTreeError
from treebuild.game.model import Game
from treebuild.game.rules import Move
from treebuild.report import UNPROVEN, Reporter
from treebuild.search.compiler import compile_tree
from treebuild.search.engine import Engine, OutOfTime
from treebuild.search.terms import EXACT, NONE, Policy, Position, Ranked, Score, beam
from treebuild.tree.model import Tree

# An unknown word is often a slip that tells next to nothing, and to grade it exactly would be to
# find a best opener. So around one, positions of this size get a top-k search.
LARGE, WIDTH = 500, 3


@dataclass(frozen=True)
class Graded:
    """`loss` and `luck` are in guesses; good luck is positive. `left` is after the move.

    If the time ran out before the move was graded, `best`, `loss` and `luck` are None.
    """

    guess: str
    feedback: str
    before: int
    left: int
    best: str | None = None
    loss: float | None = None
    luck: float | None = None
    risky: bool = False  # It gave up a guaranteed win, so it is measured without the cap.
    estimated: bool = False  # By a top-k search without the cap.
    missed: int | float | None = None  # For the wins objective: the weight that it leaves late.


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
    finished: bool = True


class _Stop:
    """A position of the game, with the best that can be done from it."""

    def __init__(self, engine: Engine, rough: bool) -> None:
        self.engine, self.weight = engine, engine.game.weight
        self.policy: Policy = beam(WIDTH) if rough else EXACT

    def loosenings(self) -> list[Position]:
        """The rules as they are, then without the promise to other words, then without the cap."""
        start = self.engine.start
        answers = start._replace(candidates=start.candidates[: len(self.engine.game.answers)])
        return [start, answers, answers.uncapped()]

    def tightest(self, level: int = 0) -> int:
        """The first of the loosenings, from `level` on, that has a tree."""
        if self.policy != EXACT:
            return 2
        return next(n for n in range(level, 3) if self.engine.fits(self.loosenings()[n]))

    def best_guess(self) -> str:
        at = self.loosenings()[self.tightest()]
        return self.engine.words[self.engine.best_guess(at, self.policy)]

    def mean(self, level: int) -> float:
        at = self.loosenings()[self.tightest(level)]
        return self.engine.score(at, self.policy).total / self.weight

    def score_after(self, guess: str, level: int) -> Score:
        results: list[Ranked] = []
        self.engine.rank(self.loosenings()[level], [guess], results.extend, policy=self.policy)
        return results[0].score


def _grade(move: Graded, best: str, here: _Stop, after: _Stop | None) -> tuple[Graded, bool]:
    """The graded move, and whether it beats `best`."""
    # The loss compares two guesses under the same rules: the tightest that the move can keep.
    risky, game = False, here.engine.game
    for level in range(0 if here.policy == EXACT else 2, 3):
        played, ideal = here.score_after(move.guess, level), here.score_after(best, level)
        if played != NONE:
            break
        risky |= ideal != NONE
    # The luck compares what was expected to remain with what does.
    remaining = after.mean(level) if after else 0.0
    return replace(
        move,
        best=move.guess if played <= ideal and not risky else best,
        loss=max(played.total - ideal.total, 0) / here.weight,
        luck=played.total / here.weight - 1 - remaining,
        risky=risky,
        estimated=here.policy != EXACT,
        missed=game.total(played.first) if game.objective == "wins" else None,
    ), played < ideal and not risky


def _read_game(
    game: Game, words: Sequence[str], reporter: Reporter
) -> tuple[Game, list[Move], str, bool]:
    if not words:
        raise InputError("give the guesses that were played, ending with the secret")
    *guesses, secret = (game.played(word) for word in words)
    if secret in guesses[:-1]:
        raise InputError(
            f"{secret} is the secret, so the game ended at guess {guesses.index(secret) + 1}"
        )
    won = guesses[-1:] == [secret] or not 0 < game.limit <= len(guesses)
    if won and guesses[-1:] != [secret]:
        guesses.append(secret)
    moves = [(guess, game.feedback(guess, secret)) for guess in guesses]
    for number, guess in enumerate(guesses):
        if reason := game.violation(guess, moves[:number]):
            raise InputError(
                f"guess {number + 1}, {guess}, is illegal in {game.mode} mode: {reason}"
            )
    if unknown := sorted({*guesses, secret}.difference(game.words)):
        reporter.note(f"not in the word lists, and taken as accepted: {', '.join(unknown)}")
        promised = [*game.promised, *[secret] * (secret in unknown)]
        game = game.changed(others=sorted([*game.others, *unknown]), promised=promised)
    return game, moves, secret, won


def review(
    game: Game,
    words: Sequence[str],
    time_limit: float | None,
    tree: Tree | None,
    start: Callable[[Game], Engine],
    reporter: Reporter,
) -> Review:
    listed, deadline = game, time.monotonic() + (time_limit or math.inf)
    game, moves, secret, won = _read_game(game, words, reporter)
    games = [game, *(rest_of(game, moves[: n + 1]) for n in range(len(moves) - won))]
    sizes = [len(rest.answers) for rest in games] + [1]
    graded = [Graded(*move, sizes[n], sizes[n + 1]) for n, move in enumerate(moves)]
    slips = [n for n, (guess, _) in enumerate(moves) if guess not in listed.words]

    def timed(rest: Game) -> Engine:
        engine = start(rest)
        engine.deadline, engine.task = deadline, "guesses"
        return engine

    def stop(number: int) -> _Stop:
        rough = any(n <= number and sizes[max(n + 1, number)] >= LARGE for n in slips)
        return _Stop(timed(games[number]), rough)

    # From the last move back, since the small positions are the quick ones.
    path: list[str] = []
    source = ""
    with suppress(OutOfTime):
        after = None if won else stop(len(moves))
        for number in reversed(range(len(moves))):
            reporter.progress("moves", len(moves) - 1 - number, len(moves))
            if number == 0 and tree and tree.game.mode == game.mode:
                best, source = tree.opener, "the tree in use"
            elif number == 0:
                with closing(timed(listed)) as engine:
                    best, source = quick_opener(engine)
            here = stop(number)
            best = here.best_guess() if number else best
            graded[number], better = _grade(graded[number], best, here, after)
            if after:
                after.engine.close()
            after = here
        if better:
            best, source = moves[0][0], f"your own opener, which beats the one from {source}"
        stored = tree and best == tree.opener and not listed.differences(tree.game)
        if tree and stored and secret in tree.root.solved():
            path = tree.play(secret)
            if not tree.proven:
                reporter.note(f"even the tree's own moves may show a loss: {UNPROVEN}")
        else:
            path = _optimal_path(here.engine, best, secret)
    if not path:
        reporter.note("unfinished: the time ran out before all of the game was graded")
    return Review(
        graded,
        secret,
        won,
        secret not in game.weight_of,
        sum(move.loss or 0 for move in graded),
        sum(move.luck or 0 for move in graded),
        path,
        source,
        bool(path),
    )


def _optimal_path(engine: Engine, opener: str, secret: str) -> list[str]:
    fallback = (
        () if secret in engine.game.weight_of and not engine.game.never_lose else engine.game.others
    )
    for capped in (True, False):
        with suppress(NoTreeError):
            tree = compile_tree(engine, [opener], 0, fallback, capped=capped)
            return tree.play(secret) if tree.finished else []
    return []
