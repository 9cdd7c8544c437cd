"""Past answers, and the game with today's odds: see docs/history.md. The core decides both."""

from __future__ import annotations

import os
from collections.abc import Iterable
from datetime import date

from treebuild.core import Core
from treebuild.errors import InputError, WrongTypeError
from treebuild.game import builtin
from treebuild.game.model import Game, Odds
from treebuild.game.text import read_text
from treebuild.game.types import check_types, iso_date
from treebuild.reading.rows import describe, spelling_of
from treebuild.report import Reporter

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
    spelling = spelling_of(core.ask("unspelled", file=file), game.spelling, game.split)
    today = date.today().isoformat()
    found = core.ask("past", file=file, spelling=spelling, date=today, added=list(added))
    return list(map(tuple, found))


class Past:
    """The past answers of the game that is open in `core`."""

    def __init__(self, core: Core, source: History) -> None:
        if core.game.odds.history:
            raise InputError(
                "this tree's weights know past answers already, so leave out `history`"
            )
        self.plain, self.core, self.answers = core.game, core, read_history(source, core)

    def take_odds(
        self, day: str | None = None, secret: str | None = None, reporter: Reporter | None = None
    ) -> Game:
        """Makes the core play by the odds of the next answer, or by those that a game of that `day`
        and `secret` had. Returns that game."""
        game, core, accepted = self.plain, self.core, set(self.plain.words)
        classic = accepted.intersection(builtin.words("nyt")) if game.daily_model else None
        today = core.ask(
            "today",
            reporter,
            past=self.answers,
            date=date.today().isoformat(),
            day=day,
            secret=secret,
            classic=None if classic is None else core.tiled(classic),
            dropped=core.tiled(accepted.intersection(game.dropped)),
        )
        if today is not None:
            answers = set(today["answers"])
            game = game.changed(
                answers=today["answers"],
                others=[word for word in game.others if word not in answers],
                odds=Odds(today["weights"], 0, today["history"]),
            )
        core.game = game
        return game
