"""Reads played games: words, rows of colours, and the texts that games share.

treebuild/web/lib/played.js does the same, and tests/lookup.json holds the two together.
"""

import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from treebuild.errors import InputError
from treebuild.game import feedback
from treebuild.game.letters import is_letters
from treebuild.game.model import Game, Move
from treebuild.game.moves import as_text

_SQUARES = f"((?:[{feedback.SQUARES}][\ufe0e\ufe0f]?)+)"
_NAMED = {"black": "⬛", "white": "⬜", "yellow": "🟨", "blue": "🟦", "purple": "🟪"}
_NAMED |= {"green": "🟩", "orange": "🟧", "red": "🟥", "brown": "🟫"}
_NAME = rf":(?:large\\?_)?({'|'.join(_NAMED)})\\?_(?:(?:large|medium)\\?_)?square:"
_SCORE = r"[(*]*(?:\d+|[Xx])/\d+(\\?\*)?[).,!*]*"  # As in `Wordle 1,234 X/6*`.
_COUNT = r"[(#]*\d[\d,.]*[):]*"
_UNITS = ("word", "words", "left", "remaining", "possible", "answers", "options", "bits")


class Played(NamedTuple):
    """`places` has each word's row, or None where its line does not tell."""

    words: list[str]
    colours: list[str]
    places: list[int | None]

    def moves(self) -> list[tuple[str | None, str]]:
        """Each row's word, if it has one, and its colours."""
        if len(self.words) == len(self.colours):
            return list(zip(self.words, self.colours, strict=True))
        beside: dict[int, str] = {}
        for word, row in zip(self.words, self.places, strict=True):
            if row is None or row in beside or row == len(self.colours):
                raise InputError(
                    f"{word} has no row of colours. Put it before its own, or delete it"
                )
            beside[row] = word
        return [(beside.get(row), colours) for row, colours in enumerate(self.colours)]


def joined(items: Iterable[str | Move]) -> str:
    """One text, with squares for their names."""
    texts = map(as_text, [items] if isinstance(items, str) else items)
    text = " ".join(f"\n{text}\n" if "\n" in text else text for text in texts)
    return re.sub(_NAME, lambda name: _NAMED[name[1]], text)


def in_hard_mode(text: str) -> bool:
    """Whether a header says so. Two stars make it bold."""
    return bool(re.search(r"(?<![^\s(])(\d+|[Xx])/\d+\\?\*(\*\*)?(?![*\d=])", text))


def is_shared(game: Game, text: str) -> bool:
    """Whether it has squares, a score or a link."""
    return any(
        re.search(rf"{_SQUARES}|[🟥🟫]|^{_SCORE}$|^https?://", token)
        and game.spelling(token) not in game.words
        for token in text.split()
    )


class _Reader:
    def __init__(self, game: Game) -> None:
        self.game, self.accepted = game, set(game.words)

    def is_word(self, text: str) -> bool:
        return self.game.spelling(text) in self.accepted

    def fits(self, text: str) -> bool:
        return self.is_word(text) or (self.game.size(text) == self.game.length and is_letters(text))

    def typed(self, line: str) -> Iterator[str]:
        """Words, and colours with = before them."""
        for token in line.split():
            word, _, marks = token.rstrip(",").rpartition("=")
            if self.is_word(token):
                yield token
            elif self.game.size(word) == self.game.length and feedback.is_feedback(marks):
                yield from (word, f"={marks}")
            else:
                for piece in filter(None, token.split(",")):
                    coloured = feedback.is_feedback(piece) and not self.is_word(piece)
                    yield f"={piece}" if coloured else piece

    def is_typed(self, line: str) -> bool:
        """Whether it has only words and whole rows, which may come tile by tile."""
        pieces = list(self.typed(line))
        rows = [piece[1:] for piece in pieces if piece[0] == "=" and not self.is_word(piece)]
        sizes = [len(feedback.parse(row)) if feedback.is_feedback(row) else -1 for row in rows]
        whole = all(size == 1 or size % self.game.length == 0 for size in [*sizes, sum(sizes)])
        worded = all(piece[0] == "=" or self.fits(piece) for piece in pieces)
        return whole and worded and sum(sizes) % self.game.length == 0

    def shared(self, line: str) -> Iterator[str]:
        """The same, from among scores, counts and remarks."""
        if strange := re.search("[🟥🟫]", line):
            raise InputError(f"{strange[0]} is no colour of this game. Use ⬛, 🟨 and 🟩")
        beside = False
        for index, part in enumerate(re.split(rf"{_SQUARES}|\|+|>!|!<|`|\*\*", line)):
            if index % 2:
                beside |= bool(part)
                yield from [f"={part}"] if part else []
                continue
            said: list[str] = []
            for token in part.split():
                if self.is_word(token) or not re.fullmatch(_SCORE, token):
                    said.append(token)
                    continue
                # A score follows a name and a number, unless it is that of a row's word.
                while said and re.fullmatch(_COUNT, said[-1]):
                    said.pop()
                own = beside and said and self.fits(said[-1]) and not said[-1].istitle()
                yield from self._remark(said if own else said[:-1], beside)
                said = []
            yield from self._remark(said, bool(re.search(_SQUARES, line)))

    def _remark(self, tokens: list[str], beside: bool) -> Iterator[str]:
        """Among other text, only words in capitals were played."""
        pieces, chatty, counted, length = [], False, False, self.game.length
        for piece in self.typed(" ".join(tokens)):
            word = piece if self.is_word(piece) else piece.strip(".:;()[]\"'*=-")
            marks = re.sub("[=\ufe0e\ufe0f]", "", piece)
            if piece[0] == "=" and not self.is_word(piece):
                pieces += [piece] * (len(marks) == length and not re.fullmatch(r"[12]\d*", marks))
            elif counted and word in _UNITS:
                continue
            elif self.fits(word) and (beside or not word.istitle()):
                pieces.append(word)
            elif re.fullmatch(rf"[^\x00-\u24ff]{{{length}}}|(:\w+:){{{length}}}", marks):
                raise InputError(f"{piece} is no row of colours that is known. Use ⬛, 🟨 and 🟩")
            else:
                chatty |= is_letters(word.rstrip("!?"))
            counted = bool(re.search(r"\d", piece))
        yield from (piece for piece in pieces if not chatty or piece[0] == "=" or piece.isupper())


def read_played(
    game: Game, items: Iterable[str | Move], shared: bool = False, named: bool = False
) -> Played:
    """The words and the rows of colours, each in their order. It may be known to be `shared`, or
    to have its words `named`: then a phone may have given the first of them a capital."""
    text, reader, length = joined(items), _Reader(game), game.length
    lines = text.splitlines()
    shared = (shared or is_shared(game, text)) and not all(map(reader.is_typed, lines))
    words, rows, places = played = Played([], [], [])
    for line in lines:
        first_word, first_row, marks = len(words), len(rows), ""
        for piece in reader.shared(line) if shared else reader.typed(line):
            begun, is_word = marks, piece[0] != "=" or reader.is_word(piece)
            if is_word:
                words.append(game.spell(piece))
                places.append(len(rows))
            else:
                marks += feedback.parse(piece[1:])
            if (begun and is_word) or (len(marks) > length and (begun or len(marks) % length)):
                where = piece.lstrip("=")
                raise InputError(f"a row needs {length} colours: look at or before {where!r}")
            if len(marks) >= length:
                rows += re.findall("." * length, marks)
                marks = ""
        if marks:
            raise InputError(f"a row needs {length} colours, but one has {len(marks)}")
        if len(rows) == first_row or len(rows) - first_row == len(words) - first_word:
            own = range(first_row, len(rows))
            places[first_word:] = own or [None] * (len(words) - first_word)
    if named and not words:
        return read_played(game, re.sub(r"(?m)^\w", lambda first: first[0].lower(), text), shared)
    return played
