#!/usr/bin/env python3
"""Time `advise` on seeded positions from games that are played as people play."""

from __future__ import annotations

import argparse
import itertools
import random
import statistics
import time
from collections.abc import Iterator

import treebuild
from treebuild.game import builtin
from treebuild.game.model import Game
from treebuild.game.rules import MODES, Move
from treebuild.reading.lists import make_game
from treebuild.reading.options import Options
from treebuild.report import Silent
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


def measure(game: Game, count: int, seed: int, threads: int) -> list[tuple[float, str]]:
    """The seconds and the moves of each position, slowest first."""
    times = []
    for line in different(game, count, seed):
        start = time.perf_counter()
        treebuild.advise(line.split(), game=game, threads=threads, reporter=Silent())
        times.append((time.perf_counter() - start, line))
    return sorted(times, reverse=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--count", type=int, default=500, help="positions for each row")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--threads", type=int, default=2)
    parser.add_argument("--slowest", type=int, default=1, help="how many to show for each row")
    parser.add_argument("--modes", default=",".join(MODES))
    args = parser.parse_args()
    print("| Answers | Mode | Median | Worst | Position |\n|---|---|---|---|---|")
    for weights, mode in itertools.product((None, "daily"), args.modes.split(",")):
        game = make_game(Options(weights=weights, mode=mode), Silent())
        times = measure(game, args.count, args.seed, args.threads)
        median = statistics.median(seconds for seconds, _ in times)
        for seconds, line in times[: args.slowest]:
            row = f"{weights or 'nyt'} | {mode} | {median:.3f} s | {seconds:.2f} s | `{line}`"
            print(f"| {row} |", flush=True)


if __name__ == "__main__":
    main()
