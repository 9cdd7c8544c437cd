"""Adds a day's answer to past answers, if that loses nothing."""

import csv
import datetime
import io
import os
from collections import Counter
from pathlib import Path

from filelock import FileLock

from treebuild.errors import InputError
from treebuild.game.builtin import address_of
from treebuild.game.model import Game
from treebuild.game.types import iso_date
from treebuild.reading.cells import kind_of
from treebuild.reading.dates import find_date, is_counted
from treebuild.reading.history import entries_in, wins_for
from treebuild.reading.literals import read_data
from treebuild.reading.log import Log
from treebuild.reading.past import past_answers
from treebuild.reading.text import Text, decode, read_rows, read_text, split_key
from treebuild.report import Silent
from treebuild.tree.storage import check_writable, write_file


class NotAppendable(InputError):
    """The file's form takes no answer, for any day."""


def is_new(history: str) -> bool:
    """Whether this file is missing, and adding an answer would make it."""
    if address_of(history) or os.path.lexists(split_key(history)[0]):
        return False
    check_writable(history)
    return not history.lower().endswith(".json")


def _line(text: Text, game: Game, known: set[str], day: str, word: str) -> str:
    """A dated entry, in the columns that the header has, or else the rows."""
    rows, separator = read_rows(text, text.content, numbered=True)
    for _, cells in rows if separator != " " else ():
        days = [
            n for n, c in enumerate(cells) if kind_of(c) == "date" or find_date(c) or is_counted(c)
        ]
        words = [n for n, c in enumerate(cells) if kind_of(c) == "answer"]
        words = words or [n for n, cell in enumerate(cells) if game.spelling(cell) in known]
        if days and words:
            row = [{days[0]: day, words[0]: word}.get(n, "") for n in range(len(cells))]
            csv.writer(line := io.StringIO(), delimiter=separator, lineterminator="").writerow(row)
            return line.getvalue()
    return f"{day} {word}"


def _file_of(history: str) -> str:
    """The wins that fill the gaps of a source on the web have a file of their own."""
    if not (url := address_of(history)):
        return history
    from treebuild.reading.online import wins_path

    try:
        (path := wins_path(url)).parent.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise InputError(f"cannot make {error.filename}: {error.strerror}") from None
    return str(path)


def with_answer(history: str, game: Game, word: str, day: str) -> bytes:
    """The file as it would be with that day's answer. Raises InputError if that is not to be."""
    listed = [] if is_new(history) else entries_in(history, game, Silent()) or []
    for name, held in (history, listed), (_file_of(history), wins_for(history, game, Silent())):
        if (day, word) in held or held[-1:] == [(None, word)]:
            raise InputError(f"{name} has it already")
        if other := next((other for date, other in held if date == day), None):
            raise InputError(f"{name} has {game.shown(other)} for {day} already")
    shown, file = game.shown(word), _file_of(history)
    if is_new(file):
        return (
            f"date,word\n{day},{shown}\n" if file.lower().endswith(".csv") else f"{day} {shown}\n"
        ).encode()
    text, old = read_text(file, game.writing.tiling), Path(split_key(file)[0]).read_bytes()
    held = past_answers(Log(text, game), Silent())
    # A plain list stays one. But only a date can tell a repeat from a line that is there twice.
    plain = held and not any(date or other == word for date, other in held)
    line = shown if plain else _line(text, game, {other for _, other in held}, day, shown)
    ending = b"\r\n" if b"\r\n" in old else b"\n"
    new = old + ending * bool(old and not old.endswith((b"\n", b"\r"))) + line.encode() + ending

    # Other programs must still read JSON, and we must read back just what was meant.
    try:
        found = past_answers(Log(decode(text.name, new, text.key, text.tiling), game), Silent())
    except InputError:
        found = []
    if read_data(text)[0] is None and Counter(found) == Counter(
        [*held, (None if plain else day, word)]
    ):
        return new
    raise NotAppendable(f"{text.name} is not a plain list or a CSV file in UTF-8")


def lock_on(path: str | os.PathLike[str]) -> FileLock:
    """Another process may add to the file between its reading and its writing."""
    check_writable(path)
    return FileLock(f"{os.path.realpath(path)}.lock")


def day_to_add(given: datetime.date | str) -> str:
    """It may be tomorrow already where the puzzle was set."""
    if (day := iso_date(given)) > str(datetime.date.today() + datetime.timedelta(1)):
        raise InputError(f"{day} is in the future")
    return day


def add_answer(history: str, game: Game, word: str, day: str) -> str:
    """Returns the file that has it now."""
    with lock_on(path := split_key(_file_of(history))[0]):
        write_file(path, with_answer(history, game, game.accepted(word), day_to_add(day)))
    return path
