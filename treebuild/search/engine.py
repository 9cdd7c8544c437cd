"""A game loaded into the native core, and the waiting that lets Ctrl-C and clocks stop it."""

from __future__ import annotations

import math
import signal
import threading
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from typing import NamedTuple, TypeVar

from treebuild.errors import InputError
from treebuild.game import builtin
from treebuild.game.feedback import tiles
from treebuild.game.model import Game
from treebuild.game.rules import MODES, Move, violation
from treebuild.search import _core
from treebuild.search._core import NO_CAP, NO_TREE
from treebuild.search.resources import Resources

__all__ = ["NO_CAP", "NO_TREE", "Engine", "OutOfTime", "Position"]

T = TypeVar("T")


class OutOfTime(Exception):
    """The engine's deadline has passed."""


class Position(NamedTuple):
    """Words are numbers here: see Engine.words."""

    candidates: Sequence[int]
    played: Sequence[int]
    left: int
    limit: int = NO_TREE


class Engine:
    def __init__(self, game: Game, resources: Resources) -> None:
        self.game = game
        self.deadline = math.inf

        # The order of the words settles ties: answers, heaviest first; the rest, commonest first.
        common = builtin.commonness()
        answers = list(game.answers)
        if game.weights:
            answers.sort(key=game.weight_of.__getitem__, reverse=True)
        familiar = sorted(
            filter(common.__contains__, game.others), key=common.__getitem__, reverse=True
        )
        obscure = [word for word in game.others if word not in common]
        self.words = answers + familiar + obscure
        self.numbers = dict(zip(self.words, range(len(self.words)), strict=True))
        # As a fallback word, a common word counts for 2 to 14 obscure ones.
        self.weights = [game.weight_of[word] for word in answers]
        self.weights += [1 + math.ceil(common[word] / 8) for word in familiar] + [1] * len(obscure)
        self.start = Position(range(len(answers)), (), game.max_guesses or NO_CAP)
        try:
            self.native = _core.Solver(self.words, self.weights, MODES.index(game.mode), *resources)
        except (MemoryError, RuntimeError) as error:
            raise InputError(
                f"cannot start the search ({error}). Try lower --threads or --memory"
            ) from None

    def weight(self, at: Position) -> int:
        return sum(map(self.weights.__getitem__, at.candidates))

    def moves(self, at: Position) -> list[Move]:
        candidate = self.words[at.candidates[0]]
        return [(self.words[guess], tiles(self.words[guess], candidate)) for guess in at.played]

    def allows(self, at: Position, guess: int) -> bool:
        return not violation(self.game.mode, self.words[guess], self.moves(at))

    def total(self, at: Position) -> int:
        return self.call(lambda: self.native.total(at))

    def split(self, at: Position, guess: int) -> dict[str, Position]:
        """The positions after `guess`, by feedback, without the won one."""
        parts: dict[str, list[int]] = {}
        for word, colours in zip(
            at.candidates, self.native.feedback(guess, at.candidates), strict=True
        ):
            if word != guess:
                parts.setdefault(colours, []).append(word)
        left = at.left if at.left == NO_CAP else at.left - 1
        return {
            colours: Position(words, (*at.played, guess), left) for colours, words in parts.items()
        }

    @contextmanager
    def within(self, seconds: float | None) -> Iterator[None]:
        """Calls in this block raise OutOfTime after `seconds`."""
        before = self.deadline
        if seconds is not None:
            self.deadline = min(before, time.monotonic() + seconds)
        try:
            yield
        finally:
            self.deadline = before

    def check_time(self) -> None:
        if time.monotonic() >= self.deadline:
            raise OutOfTime

    def call(self, work: Callable[[], T], poll: Callable[[], object] = lambda: None) -> T:
        """Run native `work` on another thread, since only this one hears signals.

        `poll` runs every so often, and once more at the end however that comes.
        """
        self.check_time()
        results: list[T] = []
        errors: list[BaseException] = []
        done = threading.Event()

        def run() -> None:
            try:
                results.append(work())
            except BaseException as error:
                errors.append(error)
            done.set()

        with _held_interrupts() as interrupts:
            thread = threading.Thread(target=run, name="treebuild search")
            thread.start()
            try:
                while not done.wait(max(0, min(0.1, self.deadline - time.monotonic()))):
                    if interrupts:
                        break
                    self.check_time()
                    poll()
            finally:
                self.native.stop(True)
                thread.join()
                self.native.stop(False)
                poll()
        if errors:
            raise errors[0]
        return results[0]


@contextmanager
def _held_interrupts() -> Iterator[list[int]]:
    """Puts off Ctrl-C to the end of the block, so that no search is ever left running."""
    heard: list[int] = []
    ours = threading.current_thread() is threading.main_thread()
    if ours := ours and signal.getsignal(signal.SIGINT) is signal.default_int_handler:
        signal.signal(signal.SIGINT, lambda number, _: heard.append(number))
    try:
        yield heard
    finally:
        if ours:
            signal.signal(signal.SIGINT, signal.default_int_handler)
        if heard:
            raise KeyboardInterrupt
