"""Reads moves as people type them."""

from __future__ import annotations

from treebuild.errors import InputError, WrongTypeError
from treebuild.game import feedback
from treebuild.game.model import MAX_CAP

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable
    from typing import Any

    from treebuild.game.model import Game
    from treebuild.game.rules import Move


def as_text(move: object) -> str:
    if isinstance(move, str):
        return move
    if not (isinstance(move, (tuple, list)) and move and isinstance(move[0], str)):
        raise WrongTypeError("a move", "like 'crane=BBYBB' or ('crane', 'BBYBB')", move)
    return " ".join(map(feedback.as_text, move))


def read_moves(game: Game, items: Iterable[str | Move]) -> list[Move]:
    """Each move is `crane=BBYBB`, `crane BBYBB` or a pair. Feedback may have spaces in it."""
    tokens = [
        token
        for item in ([items] if isinstance(items, str) else items)
        for token in as_text(item).split()
    ][::-1]
    moves = []
    while tokens:
        # Words may hold "=" themselves, but feedback never does.
        token = tokens.pop()
        guess, _, colours = token.rpartition("=")
        if not guess or game.size(token) <= game.length:
            guess, colours = token, ""
        word = game.played(guess)
        while tokens and sum(map(str.isprintable, colours.replace("\ufe0f", ""))) < game.length:
            if colours and not feedback.is_feedback(tokens[-1]):
                break
            colours += tokens.pop().removeprefix("=")
        if not colours:
            raise InputError(f"{guess} has no feedback. Write a move as {word}={'B' * game.length}")
        moves.append((word, feedback.parse(colours, game.length)))
    return moves


# Several boards.


def boards_of(boards: int, max_guesses: int | None) -> dict[str, Any]:
    """The size of a game, as the core takes it."""
    from treebuild.game.types import whole_number

    cap = None if max_guesses is None else whole_number("--max-guesses", max_guesses, 0, MAX_CAP)
    return {"boards": whole_number("--boards", boards, 2, 8), "cap": cap}


def as_row(row: object, length: int) -> str:
    """Each board's colours, joined by commas. In a text, whole feedbacks need no commas."""
    if not isinstance(row, str):
        if not hasattr(row, "__iter__") or isinstance(row, (set, frozenset, dict)):
            raise WrongTypeError("a row", "like 'BYBBG,GGGGG' or ['BYBBG', None]", row)
        row = ",".join("" if place is None else feedback.as_text(place) for place in row)
    places = row.split(",")
    if len(places) == 1 and (marks := feedback.parse(row)) and not len(marks) % length:
        places = [marks[start : start + length] for start in range(0, len(marks), length)]
    for board, place in enumerate(places):
        try:
            places[board] = place.strip() and feedback.parse(place, length)
        except InputError as error:
            raise InputError(f"board {board + 1}: {error}") from None
    return ",".join(places)


def read_rows(game: Game, items: Iterable[object], boards: int) -> list[tuple[str | None, str]]:
    """Each move is like `salet=BYBBB,GGGGG`, with = or a space, or a pair. It may lack its word."""

    def text_of(item: object) -> str:
        if isinstance(item, (tuple, list)) and len(item) == 2 and isinstance(item[0], str):
            return f"{item[0]}={as_row(item[1], game.length)}"
        return as_text(item)

    def goes_on(row: str, more: str) -> bool:
        if "," not in row:
            return len(feedback.parse(row)) < boards * game.length
        last = len(feedback.parse(row.rpartition(",")[2]))
        return row.count(",") < boards - 1 or (last < game.length and "," not in more)

    moves: list[list[str]] = []
    for token in " ".join(map(text_of, [items] if isinstance(items, str) else items)).split():
        word, _, colours = token.rpartition("=")
        if not word or game.size(token) <= game.length:
            marks = token.removeprefix("=")
            coloured = "," in marks or not marks or feedback.is_feedback(marks)
            word, colours = ("", marks) if coloured else (token, "")
        # In games of digits, a word can look like feedback. Here it has a whole row after it.
        if "," in colours[1:] and not word and moves and "".join(moves[-1]) in game.words:
            moves[-1] = ["".join(moves[-1]), ""]
        if word or not moves or not goes_on(moves[-1][1], colours):
            moves.append([word and game.played(word), ""])
        moves[-1][1] += colours
    for word, row in moves:
        if not row:
            example = ",".join(["B" * game.length] * boards)
            raise InputError(f"add the colours that each board gave, as in: {word}={example}")
    return [(word or None, as_row(row, game.length)) for word, row in moves]
