"""A game with today's odds, which the core works out from past answers: see docs/history.md."""

from datetime import date

from treebuild.core import Core
from treebuild.errors import InputError
from treebuild.game import builtin
from treebuild.game.model import Game, Odds
from treebuild.game.types import History
from treebuild.reading.history import read_history
from treebuild.report import Reporter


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
