"""Reviews, which the core gives, as the records that users get; and a season of them."""

from __future__ import annotations

import math
import time
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from statistics import fmean
from typing import Literal

from treebuild.analysis.advice import shipped_opener
from treebuild.game.types import time_allowed
from treebuild.reading.history import Past
from treebuild.search.core import Core, Record

Verdict = Literal["best", "good", "costly", "blunder"]
COSTLIEST = 5


@dataclass(frozen=True)
class Graded:
    """`loss` and `luck` are in guesses; good luck is positive. `left` is after the move.

    If the time ran out before the move was graded, `verdict`, `best`, `loss` and `luck` are None.
    """

    guess: str
    feedback: str
    verdict: Verdict | None
    sentence: str
    before: int
    left: int
    others: int  # The accepted words that fit besides those `left`.
    best: str | None
    loss: float | None
    luck: float | None
    risky: bool  # It gave up a guaranteed win, so it is measured without that promise.
    estimated: bool  # A budget of work did not settle its loss or its luck.
    place: int | None  # Among all openers, if this is one that a shipped table has.
    missed: int | float | None  # For the wins objective: the weight that it leaves late.
    nearest: str | None  # The nearest accepted word, if the guess is not one.


@dataclass(frozen=True)
class Review:
    """A game that was solved after its last guess is both `won` and `lost`."""

    moves: list[Graded]
    verdict: Verdict | None  # That of the worst move.
    sentence: str
    secret: str | None
    won: bool
    lost: bool
    off_list: bool
    loss: float
    luck: float
    estimated: bool  # Some move's figures are, or are missing.
    optimal_path: list[str]
    opener_source: str
    finished: bool
    date: str | None

    @property
    def guesses(self) -> int:
        """A game that was not solved counts one more than it played."""
        return len(self.moves) + (not self.won)


@dataclass(frozen=True)
class Season:
    """`mean`, `loss` and `luck` are averaged over the games."""

    games: list[Review]
    mean: float
    loss: float
    luck: float
    estimated: bool  # Some game's loss or luck is.
    lost: int
    costliest: list[Record]  # The `game` and the `move`, counted from 1, and the `loss`.
    openers: list[Record]  # Each `opener`, its `games`, their `mean`, its `loss`, and `estimated`.


class Reviewer:
    """With `past` answers, each game gets the odds of its own day."""

    def __init__(self, core: Core, past: Past | None, seconds: float | None) -> None:
        self.core, self.past = core, past
        self.deadline = time.monotonic() + (time_allowed(seconds) or math.inf)
        self._opener: Record | None = {} if core.tree else None

    def read(
        self, words: Iterable[str], colours: Sequence[str], secret: str | None = None
    ) -> Record:
        """The game's rows and its secret, if it can have been played."""
        tiled = self.core.tiled
        return dict(
            self.core.ask(
                "played", words=tiled(words), colours=colours, secret=secret and tiled([secret])
            )
        )

    def grade(self, played: Record, day: str | None = None, refused: Iterable[str] = ()) -> Review:
        core, secret = self.core, played["secret"]
        if self.past and (game := self.past.game(day, secret)) != core.game:
            core.open(game, core.tree)
        if self._opener is None:
            self._opener = {} if self.past else shipped_opener(core.game)
        found = core.search(
            "review",
            **core.rows(played["rows"], refused),
            secret=secret and core.tiled([secret]),
            seconds=self.deadline - time.monotonic(),
            **self._opener,
        )
        return Review(**{**found, "moves": [Graded(**m) for m in found["moves"]], "date": day})


def season(games: list[Review]) -> Season:
    losses = [
        {"game": number, "move": n, "loss": move.loss}
        for number, game in enumerate(games, 1)
        for n, move in enumerate(game.moves, 1)
        if n > 1 and move.loss  # The openers have their own list.
    ]
    by_opener = defaultdict(list)
    for game in games:
        by_opener[game.moves[0].guess].append(game)
    openers = []
    for opener, own in sorted(by_opener.items(), key=lambda item: -len(item[1])):
        graded = [loss for game in own if (loss := game.moves[0].loss) is not None]
        openers.append(
            {
                "opener": opener,
                "games": len(own),
                "mean": fmean(game.guesses for game in own),
                "loss": fmean(graded) if graded else None,
                "estimated": any(game.moves[0].estimated for game in own),
            }
        )
    return Season(
        games,
        mean=fmean(game.guesses for game in games),
        loss=fmean(game.loss for game in games),
        luck=fmean(game.luck for game in games),
        estimated=any(game.estimated for game in games),
        lost=sum(game.lost for game in games),
        costliest=sorted(losses, key=lambda row: -row["loss"])[:COSTLIEST],
        openers=openers,
    )
