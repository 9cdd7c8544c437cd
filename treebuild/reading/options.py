"""The options that choose a game and a machine. docs/games.md has their meanings and defaults."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from typing import TYPE_CHECKING, Any, NamedTuple, TypedDict

from treebuild.game.model import Game
from treebuild.game.types import Mode, Objective, Path
from treebuild.reading.sources import Words

if TYPE_CHECKING:
    from decimal import Decimal

    from typing_extensions import Unpack as Unpack
else:
    Unpack = None  # It stands only in annotations, and Python 3.10 lacks it.


class Keywords(TypedDict, total=False):
    """`Options`, as type checkers see them in a call."""

    answers: Words | None
    guesses: Words | None
    mode: Mode
    max_guesses: int
    weights: Path | Mapping[str, float | Decimal | str] | None
    exclude: Words | None
    drop: Words | None
    length: int | None
    keep_capitals: bool
    tiles: str | Iterable[str] | None
    fold: Mapping[str, str] | str | None
    allow_offensive: bool
    objective: Objective
    within: int | None
    never_lose: bool
    give_up: Words | None
    history: Path | Iterable[Any] | None
    threads: int | None
    memory: int | None
    game: Game | None


class Options(NamedTuple):
    """Each is None unless it was given. A `game` takes the place of those that describe one."""

    answers: Words | None = None
    guesses: Words | None = None
    mode: Mode | None = None
    max_guesses: int | None = None
    weights: Path | Mapping[str, float | Decimal | str] | None = None
    exclude: Words | None = None
    drop: Words | None = None
    length: int | None = None
    keep_capitals: bool | None = None
    tiles: str | Iterable[str] | None = None
    fold: Mapping[str, str] | str | None = None
    allow_offensive: bool | None = None
    objective: Objective | None = None
    within: int | None = None
    never_lose: bool | None = None
    give_up: Words | None = None
    history: Path | Iterable[Any] | None = None
    threads: int | None = None
    memory: int | None = None
    game: Game | None = None

    @classmethod
    def among(cls, arguments: Mapping[str, Any]) -> Options:
        return cls(**{name: arguments[name] for name in cls._fields if name in arguments})

    def given(self) -> set[str]:
        return {name for name, value in self._asdict().items() if value is not None}
