"""Advice, which the core gives, as the records that users get."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from treebuild.game.model import Game
from treebuild.game.rules import Move
from treebuild.game.types import time_allowed, whole_number
from treebuild.search.core import Core, Record
from treebuild.tree.file import shipped
from treebuild.tree.model import load


@dataclass(frozen=True)
class Suggestion:
    """Totals count from this guess on. Guesses with equal totals share a `place`.

    The player's guess comes first. Its place is None if it may be beyond the list's end.
    """

    guess: str
    total: int | float | None
    mean: float | None
    worst: int | None
    is_candidate: bool
    place: int | None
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
    safest: Suggestion | None = None  # If no win is sure: what loses least, if quick to find.
    never_lose: bool = False  # Whether these guesses still solve every promised word in time.
    others: int = 0  # How many accepted words fit besides the candidates.
    likeliest_others: tuple[str, ...] = ()  # The most familiar few of those.
    looked_up: bool = False  # The totals are from a shipped table.


def advise(
    core: Core,
    rows: Sequence[Move],
    refused: Iterable[str],
    top: int,
    seconds: float | None,
    scored: Sequence[tuple[str, float]] = (),
    opener: str | None = None,
) -> Advice:
    """If some words are `scored`, it lists the first of those."""
    found = core.search(
        "advise",
        **core.rows(rows, refused),
        top=whole_number("--top", top, 1, 10**9),
        seconds=time_allowed(seconds),
        playing=core.tree is not None,
        opener=opener and core.tiled([opener]),
        field=core.tiled(word for word, _ in scored[:top]),
        scores=[score for _, score in scored[:top]],
    )
    found["guesses"] = [Suggestion(**guess) for guess in found["guesses"]]
    found["safest"] = found["safest"] and Suggestion(**found["safest"])
    return Advice(**found | {key: tuple(found[key]) for key in ("slurs", "likeliest_others")})


def shipped_opener(game: Game) -> Record:
    """That of the best shipped tree for exactly this game, if there is one, and its source."""
    trees = [(name, tree) for name, path in shipped().items() if (tree := load(path)).game == game]
    for name, tree in sorted(trees, key=lambda pair: (pair[1].first, pair[1].tally.units)):
        return {"opener": tree.opener, "source": f"the shipped tree {name}"}
    return {}
