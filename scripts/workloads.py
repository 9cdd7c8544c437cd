"""Programs that bench.py times: `workloads.py NAME ARGUMENT ...`. Each prints its result."""

import os
import random
import sys
import time
from collections import Counter
from contextlib import suppress

import treebuild
from treebuild.report import Silent

POPULAR = ("adieu", "stare", "slate", "audio", "raise", "crane", "arise", "irate", "train", "house")


def second_moves() -> Counter[tuple[str, str]]:
    """The weight of each feedback to each popular opener. The likeliest leave most to search."""
    game, weights = treebuild.play().game, Counter[tuple[str, str]]()
    for word, weight in game.weight_of.items():
        weights.update({(opener, game.feedback(opener, word)): weight for opener in POPULAR})
    return weights


def second_move() -> str:
    """On average, by the chance of each."""
    weights, seconds = second_moves(), 0.0
    for row, weight in weights.items():
        start = time.perf_counter()
        treebuild.play(rows=[row]).figures()
        seconds += weight * (time.perf_counter() - start)
    return f"seconds={seconds / weights.total()}"


def compile(opener: str, threads: str, kernel: str = "") -> str:
    """Without the start of the process and the imports."""
    os.environ["TREEBUILD_KERNEL"], function = kernel, treebuild.compile
    start = time.perf_counter()
    tree = function(opener, answers="original", fallback=False, threads=int(threads))
    return f"total {tree.total}, seconds={time.perf_counter() - start}"


def first_tree() -> None:
    class Impatient(treebuild.Reporter):
        def progress(self, task: str, done: int, total: int, status: str = "") -> None:
            if "gap" in status:
                raise KeyboardInterrupt

    with suppress(treebuild.Interrupted):
        treebuild.compile("tarns", answers="nyt-all", reporter=Impatient())


def every_answer(history: str | None = None) -> None:
    for secret in treebuild.play().game.answers:
        game = treebuild.play(opener="crane", history=history, reporter=Silent())
        while not game.won:
            game.enter(treebuild.feedback(game.guess, secret))


def games_in_progress() -> int:
    secrets = random.Random(0).sample(treebuild.play().game.answers, 1000)
    games = [treebuild.play(rows=[("crane", treebuild.feedback("crane", w))]) for w in secrets]
    return len({game.guess for game in games})


if __name__ == "__main__":
    print(globals()[sys.argv[1]](*sys.argv[2:]))
