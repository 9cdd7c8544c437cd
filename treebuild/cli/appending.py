"""Adds the day's answer to a file of past answers, if that loses nothing."""

from __future__ import annotations

import csv
import io
import os
import re
from datetime import date
from pathlib import Path
from tempfile import TemporaryDirectory

from filelock import FileLock

from treebuild.core import Core
from treebuild.errors import InputError
from treebuild.game.model import Game
from treebuild.reading.history import read_history
from treebuild.reading.literals import read_data
from treebuild.reading.text import read_rows, read_text, split_key
from treebuild.tree.storage import check_writable, write_file


def is_new(history: str) -> bool:
    """Whether this file is missing, and adding an answer would make it."""
    if os.path.lexists(split_key(history)[0]) or history.lower().endswith(".json"):
        return False
    check_writable(history)
    return True


def _line(history: str, game: Game, latest: str, word: str) -> str:
    """The dated entry for `word`, in the columns that the `latest` one has."""
    text, today = read_text(history, game.writing.tiling), date.today().isoformat()
    rows, separator = read_rows(text, read_data(text)[1], numbered=True)
    for _, cells in rows if separator != " " else ():
        days = [n for n, cell in enumerate(cells) if re.search(r"\d[-/. ].*\d\d", cell)]
        words = [n for n, cell in enumerate(cells) if game.spelling(cell.strip()) == latest]
        if days and words:
            row = [{days[0]: today, words[0]: word}.get(n, "") for n in range(len(cells))]
            csv.writer(line := io.StringIO(), delimiter=separator, lineterminator="").writerow(row)
            return line.getvalue()
    return f"{today} {word}"


def with_answer(history: str, game: Game, word: str) -> bytes:
    """The file as it would be with today's answer. Raises InputError if that is not to be."""
    (path, key), core, today = split_key(history), Core(game), date.today().isoformat()
    shown = game.shown(word)
    if is_new(history):
        return (
            f"date,word\n{today},{shown}\n" if path.lower().endswith(".csv") else f"{shown}\n"
        ).encode()
    held, wanted = (read_history(history, core, added) for added in ([], [(today, word)]))
    if held == wanted:
        raise InputError(
            f"{path} has {'it' if word in [w for _, w in held] else 'an answer for today'} already"
        )
    dated = [latest for day, latest in held if day]
    line = _line(history, game, dated[-1], shown) if dated else shown
    old = Path(path).read_bytes()
    ending = b"\r\n" if b"\r\n" in old else b"\n"
    new = old + ending * bool(old and not old.endswith((b"\n", b"\r"))) + line.encode() + ending

    # Other programs must still read JSON, and we must read back just what was meant.
    with TemporaryDirectory() as folder:
        (trial := Path(folder, os.path.basename(path))).write_bytes(new)
        try:
            plain = read_data(read_text(history, game.writing.tiling))[0] is None
            if plain and read_history(f"{trial}:{key}" if key else trial, core) == wanted:
                return new
        except InputError:
            pass
    raise InputError(f"{path} is not a plain list or a CSV file in UTF-8, so add it yourself")


def add_answer(history: str, game: Game, word: str) -> None:
    """Another process may have added to the file since it was last read."""
    path = split_key(history)[0]
    check_writable(path)
    with FileLock(f"{os.path.realpath(path)}.lock"):
        write_file(path, with_answer(history, game, word))
