"""The core's long jobs, which csrc/jobs.cpp declares, held to a deadline."""

from __future__ import annotations

import math
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import cached_property
from typing import Any

from treebuild.search.core import Core
from treebuild.search.terms import Position


class OutOfTime(Exception):
    """The engine's deadline has passed."""


class Engine(Core):
    deadline = math.inf

    @contextmanager
    def within(self, seconds: float | None) -> Iterator[None]:
        """Sets the deadline for this block."""
        self.deadline = time.monotonic() + (seconds or math.inf)
        try:
            yield
        finally:
            self.deadline = math.inf

    @property
    def seconds(self) -> float:
        """For the jobs that keep to the deadline themselves, and end with what they have found."""
        return self.deadline - time.monotonic()

    def check_time(self) -> None:
        if self.seconds <= 0:
            raise OutOfTime

    def job(self, name: str, **fields: object) -> Any:
        """For the others. The deadline ends them with OutOfTime."""

        def poll() -> None:
            self.check_time()
            self.show()

        result, interrupted = self.run({"ask": name, **fields}, poll)
        if interrupted:
            raise KeyboardInterrupt
        return result

    # What strategies are made of.

    @cached_property
    def numbers(self) -> dict[str, int]:
        return {word: number for number, word in enumerate(self.game.words)}

    def start(self, uncapped: bool = False) -> Position:
        return Position(**self.ask("start", uncapped=uncapped))

    def is_forced(self, at: Position, guess: int) -> bool:
        """Whether a forced guess is played here, if all those before it were."""
        return bool(self.ask("is_forced", at=at._asdict(), guess=guess))

    def split(self, at: Position, guess: int) -> dict[str, Position]:
        """The positions after `guess`, by feedback, without the won one."""
        parts = self.ask("split", at=at._asdict(), guess=guess)
        return {colours: Position(**part) for colours, part in parts.items()}

    def spreads(self, at: Position, guesses: Sequence[int]) -> list[list[float]]:
        """The guesses' entropies, and the words that each leaves on average."""
        quick = len(guesses) * len(at.candidates) < 10**7  # Too quick to need interrupting.
        return list((self.ask if quick else self.job)("spreads", at=at._asdict(), guesses=guesses))
