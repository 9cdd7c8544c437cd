"""Advice on several boards, which the core gives, as the records that users get."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from treebuild.game.rules import Move
from treebuild.game.types import time_allowed, whole_number
from treebuild.search.core import Core, Record


@dataclass(frozen=True)
class BoardsSuggestion:
    guess: str
    mean: float  # The guesses until all boards are solved, this one included, with no cap.
    proven: bool  # Whether that is exact, with the best play after it.
    is_candidate: bool
    chance_of_losing: float | None  # With the safest play that was found, if that was sought.


@dataclass(frozen=True)
class BoardsAdvice:
    """The first three have an item for each board."""

    candidates: list[list[str]]
    others: list[int]
    solved: list[str | None]
    guesses: list[BoardsSuggestion]
    proven: bool  # Whether no guess does better than the first.
    guarantee: str
    slurs: list[str]


def advise(
    core: Core,
    size: Record,
    rows: Sequence[Move],
    refused: Iterable[str],
    top: int,
    seconds: float | None,
) -> BoardsAdvice:
    limits = {"top": whole_number("--top", top, 1, 10**9), "seconds": time_allowed(seconds)}
    found = core.search("advise on boards", **core.rows(rows, refused), **size, **limits)
    return BoardsAdvice(**found | {"guesses": [BoardsSuggestion(**g) for g in found["guesses"]]})
