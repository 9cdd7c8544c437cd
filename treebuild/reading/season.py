"""Reads a file of played games, one on each line."""

from __future__ import annotations

import re
from collections.abc import Iterator

from treebuild.errors import InputError
from treebuild.game import feedback
from treebuild.game.model import Game
from treebuild.game.played import is_shared
from treebuild.game.text import Text
from treebuild.game.types import iso_date
from treebuild.reading.rows import read_rows

_HEADING = r"(date|day|game|secret|answer|solution|target|opener|guess|word)?(e?s)?"


def read_games(game: Game, text: Text) -> Iterator[tuple[str, str | None, list[str]]]:
    """Each line's place, its date if it has one, and the rest."""
    letters = set("".join(game.words))
    rows, _ = read_rows(text, text.content)
    lines = [
        (n, re.findall(r"(?:\d,\d{3}\b(?= )|[^\s,;])+", "\t".join(row)))
        for n, row in enumerate(rows, 1)
    ]
    for index, (line, words) in enumerate(pair for pair in lines if pair[1]):
        names = [re.sub(r"[\d_ ]", "", word.lower()) for word in words]
        if not index and all(re.fullmatch(_HEADING, name) for name in names) and any(names):
            numbers = list(map(int, re.findall(r"\d+", " ".join(words))))
            if numbers != sorted(numbers):
                raise text.error(line, "put the columns of guesses in the order of play")
            continue
        # A spreadsheet may save a date as a number that is as long as a word.
        plain = not is_shared(game, " ".join(words))
        dates = [
            word
            for word in words
            if (re.fullmatch(r"\d+([-/.])\w+\1\d+", word) and game.size(word) != game.length)
            or (
                plain and letters.isdisjoint(game.spelling(word)) and not feedback.is_feedback(word)
            )
        ]
        try:
            days = list(map(iso_date, dates))
        except InputError as error:
            raise text.error(line, f"{error}, nor a word of this game") from None
        yield text.place(line), days[0] if days else None, [w for w in words if w not in dates[:1]]
