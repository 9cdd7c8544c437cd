"""The Python types that arguments may have, and the checks of numbers and dates."""

from collections.abc import Callable, Iterable, Mapping
from datetime import date
from os import PathLike
from typing import Literal, TypedDict, cast

from treebuild.errors import InputError, WrongTypeError

Path = str | PathLike[str]
History = Path | Iterable[str | tuple[date | str, str]]
Mode = Literal["normal", "hard", "strict"]
Feedback = Literal["colours", "counts"]
Objective = Literal["mean", "worst", "wins"]
Format = Literal["lines", "text", "json", "dot", "html", "js"]
# A user's own strategy. From the candidates, the legal guesses and the rows, it gives a word.
Chooser = Callable[[list[str], list[str], list[tuple[str, str]]], str]


class AnswerRow(TypedDict):
    word: str
    weight: int | float
    guesses: int
    path: str  # The guesses, with spaces between them.


_FUNCTION = cast("type", Callable)
_KINDS: dict[str, tuple[str, tuple[type, ...]]] = {
    "answers guesses exclude drop give_up openers history sources": (
        "a name, a path or words",
        (Iterable, PathLike),
    ),
    "weights": ("a path or a mapping from words to weights", (str, PathLike, Mapping)),
    "fold": ("text or a mapping", (str, Mapping)),
    "certificate journal plot path games output": ("a path", (str, PathLike)),
    "opener place after tiles moves words": ("text or a list", (Iterable,)),
    "strategies": ("text, a function or a list", (Iterable, _FUNCTION)),
    "strategy": ("text or a function", (str, _FUNCTION)),
    "mode feedback objective by format scheduler title add history_url": ("text", (str,)),
    "seed": ("a number or text", (int, float, str, bytes)),
}
_BY_NAME = {name: kind for names, kind in _KINDS.items() for name in names.split()}
_REQUIRED = {"path", "moves", "words", "format", "sources"}


def check_types(arguments: Mapping[str, object]) -> None:
    for name, value in arguments.items():
        if name in _BY_NAME and (value is not None or name in _REQUIRED):
            wanted, types = _BY_NAME[name]
            if not isinstance(value, types):
                raise WrongTypeError(name, wanted, value)
        elif name == "reporter" and not (hasattr(value, "note") and hasattr(value, "progress")):
            raise WrongTypeError(name, "a Reporter", value)


def whole_number(name: str, value: object, least: int, most: int) -> int:
    if (
        isinstance(value, bool)
        or not hasattr(value, "__index__")
        or not least <= value.__index__() <= most
    ):
        raise InputError(f"`{name}` must be a whole number from {least} to {most:,}, not {value!r}")
    return int(value.__index__())


def time_allowed(seconds: float | None) -> float | None:
    if seconds is not None and not (isinstance(seconds, (int, float)) and seconds > 0):
        raise InputError(f"`time_limit` must be a positive number of seconds, not {seconds!r}")
    return seconds and float(seconds)


def iso_date(day: date | str, source: str = "") -> str:
    """Without any time of day. `source` starts the error."""
    try:
        return (day if isinstance(day, date) else date.fromisoformat(day)).isoformat()[:10]
    except (TypeError, ValueError):
        raise InputError(f"{source}{day!r} is not a date like 2025-05-21") from None
