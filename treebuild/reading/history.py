"""Past answers from a file or from Python. The core sorts them, and joins others to them."""

import os
from collections.abc import Iterable
from datetime import date

from treebuild.core import Core
from treebuild.errors import WrongTypeError
from treebuild.game.model import Game
from treebuild.game.types import History, check_types, iso_date
from treebuild.reading.log import Log
from treebuild.reading.past import past_answers
from treebuild.reading.text import read_text


def _entry(game: Game, item: object) -> tuple[str | None, str]:
    match item:
        case str(word):
            return None, game.spelling(word)
        case [date() | str() as day, str(word)]:
            return iso_date(day, "history: "), game.spelling(word)
    raise WrongTypeError("a past answer", "a word, or a date and a word", item)


def read_history(
    source: History, core: Core, added: Iterable[tuple[str, str]] = ()
) -> list[tuple[str | None, str]]:
    """The past answers that the game accepts, in its spelling and oldest first, with their days.

    Those of `added` join them, unless they are counted already.
    """
    check_types({"history": source})
    game, name = core.game, "history"
    if isinstance(source, (str, os.PathLike)):
        text = read_text(source, game.writing.tiling)
        name, entries = text.name, past_answers(Log(text, game), core.reporter)
    else:
        entries = [_entry(game, item) for item in source]
    today = date.today().isoformat()
    found = core.ask("past", name=name, entries=entries, date=today, added=list(added))
    return list(map(tuple, found))
