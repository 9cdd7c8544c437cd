"""A game with the odds of its day, which the core works out from past answers."""

import datetime

from treebuild.core import Core
from treebuild.errors import InputError
from treebuild.game import builtin
from treebuild.game.model import Game, Odds
from treebuild.game.types import History, iso_date
from treebuild.reading.history import read_history


class Past:
    """The past answers of the game that is open in `core`. `day` is None unless one was given."""

    def __init__(self, core: Core, source: History, day: datetime.date | str | None = None) -> None:
        if core.game.odds.history:
            raise InputError(
                "this tree's weights know past answers already, so leave out `history`"
            )
        self.plain, self.core, self.day = core.game, core, None if day is None else iso_date(day)
        self.answers = read_history(source, core, self.day)
        self.used: frozenset[str] = frozenset()  # The words that the odds take to be past.

    def take_odds(self, day: str | None = None, secret: str | None = None) -> Game:
        """Makes the core play by the odds of a game of that `day`, and returns that game.

        Without a day, the `secret` of a game that is over may tell it. Otherwise it is today.
        """
        game, core, accepted = self.plain, self.core, set(self.plain.words)
        classic = accepted.intersection(builtin.words("nyt")) if game.daily_model else None
        today = core.ask(
            "today",
            past=self.answers,
            date=datetime.date.today().isoformat(),
            day=day or self.day,
            secret=secret,
            classic=None if classic is None else core.tiled(classic),
            dropped=core.tiled(accepted.intersection(game.dropped)),
        )
        if today is None:
            odds = Odds(game.odds.weights, game.odds.exponent, {"answers": 0, "last": None})
            core.game, self.used = game.changed(odds=odds), frozenset()
            return core.game
        answers, self.used = set(today["answers"]), frozenset(today["used"])
        core.game = game.changed(
            answers=today["answers"],
            others=[word for word in game.others if word not in answers],
            odds=Odds(today["weights"], 0, today["history"]),
        )
        return core.game
