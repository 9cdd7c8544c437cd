"""The values that a ranking and the strategies hold. Each has the same name in csrc/."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

NO_TREE, NO_CAP, UNLIMITED = 2**60, 255, 2**62


class Position(NamedTuple):
    """Words are numbers here: their places in the game's `words`.

    Candidates that are not answers are promised words: they cost nothing, but must fit the cap.
    """

    candidates: Sequence[int]
    played: Sequence[int]
    left: int
    within: int


class Score(NamedTuple):
    """`first` comes before the total: the weight missed, the worst case, or for the mean 0."""

    first: int
    total: int


NONE = Score(NO_TREE, NO_TREE)


class Ranked(NamedTuple):
    word: str
    score: Score  # A lower bound, unless exact.
    exact: bool
