"""Seeded positions for bench.py, from games that are played as people play."""

from __future__ import annotations

import random
from collections.abc import Iterator

from treebuild.game import builtin
from treebuild.game.model import Game, Move
from treebuild.tree.replay import violation

FAVOURITES = ("adieu", "stare", "slate", "audio", "raise", "crane", "arise", "irate", "train")


def games(game: Game, rng: random.Random) -> Iterator[tuple[list[Move], str]]:
    """The rows that do not win, up to five, and the secret.

    Half the games start with a popular opener, and the rest with any familiar word.

    Later guesses could mostly be the answer. One in five is just a legal familiar word, and one
    secret in twenty is a familiar word that need not be an answer.
    """
    familiar = sorted(set(builtin.familiarity()).intersection(game.words))
    weights = list(game.weight_of.values())
    while True:
        listed = rng.choices(game.answers, weights)[0]
        secret = rng.choice(familiar) if rng.random() < 0.05 else listed
        moves: list[Move] = []
        guess, fitting = rng.choice(FAVOURITES if rng.random() < 0.5 else familiar), familiar
        while guess != secret and len(moves) < 5:
            colours = game.feedback(guess, secret)
            moves.append((guess, colours))
            fitting = [word for word in fitting if game.feedback(guess, word) == colours]
            anything = rng.sample(familiar, len(familiar)) if rng.random() < 0.2 else []
            legal = (word for word in anything if not violation(game, word, moves))
            guess = next(legal, rng.choice(fitting or [secret]))
        yield moves, secret


def different(game: Game, count: int, seed: int = 0) -> list[str]:
    """So many positions, as they are typed."""
    lines: dict[str, None] = {}
    played = games(game, random.Random(seed))
    source = (moves[: n + 1] for moves, _ in played for n in range(len(moves)))
    while len(lines) < count:
        lines[" ".join(map("=".join, next(source)))] = None
    return list(lines)
