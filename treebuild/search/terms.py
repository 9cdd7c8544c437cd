"""What the core is asked and what it answers. Each has the same name in csrc/."""

from __future__ import annotations

import math
from collections.abc import Sequence
from enum import IntEnum
from typing import Any, NamedTuple

from treebuild.search._core import NO_CAP, NO_TREE, UNLIMITED

__all__ = ["NO_CAP", "NO_TREE", "UNLIMITED"]


class Position(NamedTuple):
    """Words are numbers here: their places in the game's `words`.

    Candidates that are not answers are promised words: they cost nothing, but must fit the cap.
    """

    candidates: Sequence[int]
    played: Sequence[int]
    left: int
    within: int = NO_CAP
    worst_first: bool = False

    def uncapped(self) -> Position:
        return self._replace(left=NO_CAP)


class Score(NamedTuple):
    """`first` comes before the total: the weight missed, the worst case, or for the mean 0."""

    first: int
    total: int


NONE = Score(NO_TREE, NO_TREE)


class Policy(NamedTuple):
    """Which guesses the search tries: EXACT, or a `beam`."""

    kind: int
    width: int = 0


EXACT = Policy(0)


def beam(top_k: int) -> Policy:
    """The policy for --top-k, where 0 stands for leaving it out."""
    return Policy(1, top_k) if top_k else EXACT


class Limits(NamedTuple):
    work: int = UNLIMITED
    seconds: float = math.inf


class Outcome(IntEnum):
    FOUND = 0
    NONE_UNDER_LIMIT = 1
    NO_TREE = 2


class Ending(IntEnum):
    FINISHED = 0
    LIMITED = 1
    INTERRUPTED = 2


class Stage(IntEnum):
    STARTING = 0
    TREE = 1
    GUESSES = 2
    FALLBACK = 3
    PROOF = 4


class Compiled(NamedTuple):
    outcome: Outcome
    ending: Ending
    columns: dict[str, list[Any]]
    score: tuple[int, int]
    bound: tuple[int, int]
    proven: bool
    best_opener_proven: bool
    traded: bool
    played: list[int]
    hopeless: list[int]


class Ranked(NamedTuple):
    word: str
    score: Score  # A lower bound, unless exact.
    exact: bool
    worst: int = 0  # 0 if it is not known.


class Advice(NamedTuple):
    guesses: list[Ranked]
    promise_kept: bool
    within_cap: bool
    ending: Ending
