"""Past answers, and the game with today's odds: see docs/history.md. The core decides both."""

from __future__ import annotations

import os
from collections.abc import Iterable
from datetime import date

from treebuild.errors import InputError, WrongTypeError
from treebuild.game import builtin
from treebuild.game.model import Game, Odds
from treebuild.game.text import read_text
from treebuild.game.types import check_types, iso_date
from treebuild.reading.rows import describe, spelled
from treebuild.report import Reporter, Silent
from treebuild.search.core import Core

History = str | os.PathLike[str] | Iterable[str | tuple[date | str, str]]


def _record(item: object) -> object:
    match item:
        case str(word):
            return {"pairs": [("date", ""), ("answer", word)]}
        case [date() | str() as day, str(word)]:
            return {"pairs": [("date", iso_date(day, "history: ")), ("answer", word)]}
    raise WrongTypeError("a past answer", "a word, or a date and a word", item)


def read_history(
    source: History, core: Core, added: Iterable[tuple[str, str]] = ()
) -> list[tuple[str | None, str]]:
    """The past answers that the game accepts, in its spelling and oldest first, with their days.

    Those of `added` join them, unless they are counted already.
    """
    check_types({"history": source})
    game = core.game
    if isinstance(source, (str, os.PathLike)):
        file = describe(read_text(source, game.writing.tiling), "past")
    else:
        file = {"name": "history", "role": "past", "data": list(map(_record, source))}
    file = spelled(file, game.spelling, game.split)
    found = core.ask("past", **file, date=date.today().isoformat(), added=list(added))
    return list(map(tuple, found))


class Past:
    """A game, and its past answers."""

    def __init__(self, game: Game, source: History, reporter: Reporter) -> None:
        if game.odds.history:
            raise InputError(
                "this tree's weights know past answers already, so leave out --history"
            )
        self.plain, self.core = game, Core(game, reporter=reporter)
        self.answers = read_history(source, self.core)

    def hush(self) -> None:
        """No more notes on the odds."""
        self.core.reporter = Silent()

    def game(self, day: str | None = None, secret: str | None = None) -> Game:
        """With the odds of its next answer; or those that a game of that `day` and `secret` had."""
        game, core, accepted = self.plain, self.core, set(self.plain.words)
        classic = accepted.intersection(builtin.words("nyt")) if game.daily_model else None
        today = core.ask(
            "today",
            past=self.answers,
            date=date.today().isoformat(),
            day=day,
            secret=secret,
            classic=None if classic is None else core.tiled(classic),
            dropped=core.tiled(accepted.intersection(game.dropped)),
        )
        if today is None:
            return game
        answers = set(today["answers"])
        return game.changed(
            answers=today["answers"],
            others=[word for word in game.others if word not in answers],
            odds=Odds(today["weights"], 0, today["history"]),
        )
