"""Reads moves as people type them."""

from __future__ import annotations

from treebuild.errors import InputError, WrongTypeError
from treebuild.game import feedback

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable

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
