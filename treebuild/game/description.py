"""A game in words, so that a result can say what it is for."""

from __future__ import annotations

from treebuild.game.model import Game
from treebuild.report import plural


def describe_game(game: Game, boards: int = 1) -> str:
    """On several `boards`, the game's own cap and objective do not apply."""
    rules, past, writing = game.rules, game.odds.history or {}, game.writing
    cap = f"at most {plural(rules.max_guesses, 'guess')}" if rules.max_guesses else "no cap"
    cap += " for every word" * rules.never_lose
    cap += f" but {game.listing(rules.given_up, 3)}" * bool(rules.given_up)
    aims = {"wins": f"most wins within {rules.within}", "worst": "least worst case"}
    model = game.weights_name
    pieces = [
        plural(len(game.answers), "weighted answer" if game.odds.weights else "answer")
        + f" ({model})" * bool(model),
        plural(len(game.words), "accepted word"),
        f"{rules.mode} mode",
        *([cap, aims.get(rules.objective)] if boards == 1 else [f"{boards} boards"]),
        past
        and f"after {plural(past['answers'], 'past answer')}"
        + f" up to {past['last']}" * bool(past["last"]),
        {"graphemes": "graphemes as tiles", "raw": "code points as tiles"}.get(writing.tiling.kind),
        writing.tiling.kind == "listed"
        and f"with the tiles {','.join(sorted(writing.tiling.long))}",
        writing.fold and f"folding {','.join(map('='.join, writing.fold.items()))}",
    ]
    return ", ".join(str(piece) for piece in pieces if piece)


def game_line(game: Game, boards: int = 1, more: str = "") -> str:
    return f"Game: {describe_game(game, boards)}{more}."
