"""Reads moves as people type them, for one board or several."""

from __future__ import annotations

from treebuild.errors import InputError, WrongTypeError
from treebuild.game import feedback
from treebuild.game.model import MAX_CAP

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable
    from typing import Any

    from treebuild.game.model import Game


def as_text(move: object) -> str:
    if isinstance(move, str):
        return move
    if not (isinstance(move, (tuple, list)) and move and isinstance(move[0], str)):
        raise WrongTypeError("a move", "like 'crane=BBYBB' or ('crane', 'BBYBB')", move)
    return " ".join(map(feedback.as_text, move))


def read_moves(
    game: Game, lines: Iterable[str], boards: int = 1, named: bool = False
) -> list[tuple[str | None, str]]:
    """Each move's word, if it has one, and its row of colours. If `named`, it must have one.

    A move is like `crane=BBYBB`, `crane BBYBB` or `BBYBB`, and its colours may have spaces in them.
    """
    moves: list[list[str]] = []

    def is_open(more: str) -> bool:
        """Whether the last move has room for `more` colours."""
        if not moves:
            return False
        if boards == 1 or "," not in (row := moves[-1][1]):
            return len(feedback.parse(moves[-1][1])) < boards * game.length
        last = len(feedback.parse(row.rpartition(",")[2]))
        return row.count(",") < boards - 1 or (last < game.length and "," not in more)

    def is_word(token: str, following: str) -> bool:
        marks = token.removeprefix("=")
        if not marks or feedback.is_feedback(marks) or (boards > 1 and "," in marks):
            # In games of digits, a word can look like colours. It then has a row after it.
            has_row = following if boards == 1 or following == "=" else "," in following[1:]
            return bool(has_row) and not is_open(token) and game.spelling(token) in game.words
        # Where colours are due, anything else is more likely a slip in them.
        if not is_open(token) or game.spelling(token) in game.words:
            return True
        return bool(moves[-1][1]) and game.size(token) == game.length

    for tokens in (game.spelled_out(line).split() for line in lines):
        for token, following in zip(tokens, [*tokens[1:], ""], strict=False):
            word, _, colours = token.rpartition("=")  # Words may hold =, but colours never do.
            if not word or game.size(token) <= game.length:
                word = token if is_word(token, following) else ""
                colours = "" if word else token.removeprefix("=")
            if word or not is_open(colours):
                moves.append([word, ""])
            moves[-1][1] += colours

    def checked(word: str, row: str) -> tuple[str | None, str]:
        if not row and (named or boards > 1 or game.spelling(word) in game.words):
            game.played(word)
            example = f"{word}={','.join(['B' * game.length] * boards)}"
            what, example = ("counts", f"{word}=1+1") if game.counts else ("colours", example)
            raise InputError(f"{word} has no feedback: add the {what} that it got, as in {example}")
        played = game.played(word) if word and row else None
        row = as_row(row, game.length) if boards > 1 else game.row(row or word)
        if named and not played:
            raise InputError(f"{row} has no word. Write a move as WORD={row}")
        return played, row

    return [checked(*move) for move in moves]


def read_given_moves(
    game: Game, items: Iterable[object], boards: int = 1, named: bool = True
) -> list[tuple[Any, str]]:
    """From Python, a move may also be a pair."""

    def text_of(item: object) -> str:
        if boards > 1 and isinstance(item, (tuple, list)) and len(item) == 2:
            return as_text(item[:1]) + "=" + as_row(item[1], game.length)
        return as_text(item)

    if not hasattr(items, "__iter__") or isinstance(items, dict):
        raise WrongTypeError("rows", "a list of moves", items)
    line = " ".join(map(text_of, [items] if isinstance(items, str) else items))
    return read_moves(game, [line], boards, named)


def boards_of(boards: int, max_guesses: int | None) -> dict[str, Any]:
    """The size of a game, as the core takes it."""
    from treebuild.game.types import whole_number

    cap = None if max_guesses is None else whole_number("max_guesses", max_guesses, 0, MAX_CAP)
    return {"boards": whole_number("boards", boards, 2, 8), "max_guesses": cap}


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
