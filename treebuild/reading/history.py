"""Past answers from a file, a web address or Python. The core sorts them, and joins in wins."""

import os
from contextlib import suppress
from datetime import date

from treebuild.core import Core
from treebuild.errors import InputError, WrongTypeError
from treebuild.game.builtin import address_of
from treebuild.game.model import Game
from treebuild.game.types import History, check_types, iso_date
from treebuild.reading.log import Log
from treebuild.reading.past import Entries, past_answers
from treebuild.reading.text import decode, read_text
from treebuild.report import Reporter


def _entry(game: Game, item: object) -> tuple[str | None, str]:
    match item:
        case str(word):
            return None, game.spelling(word)
        case [date() | str() as day, str(word)]:
            return iso_date(day, "history: "), game.spelling(word)
    raise WrongTypeError("a past answer", "a word, or a date and a word", item)


def entries_in(source: History, game: Game, reporter: Reporter) -> Entries | None:
    """As the source has them, with any unknown words. None if an address gave no good copy."""
    check_types({"history": source})
    if not isinstance(source, (str, os.PathLike)):
        return [_entry(game, item) for item in source]
    if not (url := address_of(source)):
        return past_answers(Log(read_text(source, game.writing.tiling), game), reporter)
    from treebuild.reading.online import fetch

    def read(data: bytes, reporter: Reporter) -> Entries:
        log = Log(decode("the reply", data, "", game.writing.tiling), game)
        found = past_answers(log, reporter)
        # An error may come as text, with words in it such as error.
        if 2 * sum(log.accepts(word) for _, word in found) <= max(len(found), len(log.skipped)):
            raise InputError("the reply is no list of this game's words")
        return found

    return fetch(url, read, reporter)


def wins_for(source: History, game: Game, reporter: Reporter) -> Entries:
    """The player's own, which fill the gaps of a source on the web."""
    if url := address_of(source):
        from treebuild.reading.online import wins_path

        path = None
        with suppress(InputError):
            path = wins_path(url)
        if path and os.path.exists(path):
            return entries_in(path, game, reporter) or []
    return []


def read_history(source: History, core: Core, day: str | None = None) -> Entries:
    """The answers that the game accepts, in its spelling and oldest first. Those that are dated
    after tomorrow are left out, unless the game's `day` is later."""
    game, reporter = core.game, core.reporter
    found = core.ask(
        "past",
        name=os.fspath(source) if isinstance(source, (str, os.PathLike)) else "history",
        entries=entries_in(source, game, reporter) or [],
        added=wins_for(source, game, reporter),
        date=max(date.today().isoformat(), day or ""),
    )
    return list(map(tuple, found))
