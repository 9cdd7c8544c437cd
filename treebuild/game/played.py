"""Reads played games: words, rows of colours and shared grids. The core pairs them up.

treebuild/web/lib/played.js does the same, and tests/lookup.json holds the two together.
"""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator

from treebuild.errors import InputError
from treebuild.game import feedback
from treebuild.game.model import Game
from treebuild.game.moves import as_text
from treebuild.game.pastfile import iso_date
from treebuild.game.rules import Move
from treebuild.game.table import WORD_HEADINGS, read_rows
from treebuild.game.text import Text

_SQUARES = "((?:[⬛⬜🟨🟦🟩🟧][\ufe0e\ufe0f]?)+)"
# A link, or a name and a score such as `Wordle 1,234 X/6*`.
_CAPTION = r"https?://\S+|(?:[^\W\d_]+:? +)?(?:#?\d[\d,. ]* +)?\b(?:\d+|[Xx])/\d+\*?"
_HEADINGS = {*WORD_HEADINGS, "date", "day", "game", "secret", ""}


def read_played(game: Game, items: Iterable[str | Move]) -> tuple[list[str], list[str]]:
    """The words and the rows of colours, each in their order."""
    accepted = set(game.words)

    def is_word(text: str) -> bool:
        return game.spelling(text) in accepted

    def pieces(token: str) -> list[str]:
        if is_word(token):
            return [token]
        word, _, colours = token.rstrip(",").rpartition("=")
        if game.size(word) == game.length and feedback.is_feedback(colours):
            return [word, f"={colours}"]
        return list(filter(None, re.split(f"[,|]|{_SQUARES}", token)))

    text = " ".join(map(as_text, [items] if isinstance(items, str) else items))
    shared = any(re.match(f"[^=]*?{_SQUARES}", t) and not is_word(t) for t in text.split())
    words, rows, marks = list[str](), [], ""
    for token in (re.sub(_CAPTION, " ", text) if shared else text).split():
        for piece in pieces(token):
            begun, count = marks, len(words)
            if is_word(piece):
                words.append(game.spelling(piece))
            elif shared and not re.match(f"=|{_SQUARES}", piece):
                # Counts and a bot's remarks stand around a grid too.
                fits = game.size(piece) == game.length and not re.search(r"\d", piece)
                words += [game.spell(piece)] if fits else []
            elif piece[0] == "=" or feedback.is_feedback(piece):
                marks += feedback.parse(piece.lstrip("="))
            else:
                words.append(game.spell(piece))
            if (begun and len(words) > count) or (
                len(marks) > game.length and (begun or len(marks) % game.length)
            ):
                raise InputError(f"a row needs {game.length} colours: look at or before {token!r}")
            if len(marks) >= game.length:
                rows += re.findall("." * game.length, marks)
                marks = ""
    if marks:
        raise InputError(f"a row needs {game.length} colours, but the last has {len(marks)}")
    return words, rows


def read_games(game: Game, text: Text) -> Iterator[tuple[str, str | None, list[str]]]:
    """Each line's place, its date if it has one, and the rest."""
    letters = set("".join(game.words))
    for index, (line, _, _, words) in enumerate(read_rows(text)):
        names = {re.sub(r"[\d_ ]", "", word.lower()) for word in words}
        if not index and names <= _HEADINGS and any(names):
            numbers = list(map(int, re.findall(r"\d+", " ".join(words))))
            if numbers != sorted(numbers):
                raise text.error(line, "put the columns of guesses in the order of play")
            continue
        if not words:
            continue
        # A spreadsheet may save a date as a number that is as long as a word.
        dates = [
            word
            for word in words
            if (re.fullmatch(r"\d+([-/.])\w+\1\d+", word) and game.size(word) != game.length)
            or (letters.isdisjoint(game.spelling(word)) and not feedback.is_feedback(word))
        ]
        try:
            days = list(map(iso_date, dates))
        except InputError as error:
            raise text.error(line, f"{error}, nor a word of this game") from None
        yield text.place(line), days[0] if days else None, [w for w in words if w not in dates[:1]]
