"""The groups of bench.py that measure the player off its tree, in runs of the peer's salet."""

import json
import random
import statistics
from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import islice

from timing import Bench, Run, Work, median
from workloads import POPULAR, second_moves

import treebuild
from treebuild.game import builtin
from treebuild.game.model import Game, Move
from treebuild.report import Silent
from treebuild.tree.file import shipped
from treebuild.tree.replay import violation


def games(game: Game) -> Iterator[tuple[list[Move], str]]:
    """Seeded games as people play them: the rows that do not win, up to five, and the secret.

    Half start with a popular opener, and the rest with any familiar word. Later guesses could
    mostly be the answer. One in five is just a legal familiar word, as is one secret in twenty.
    """
    familiar = sorted(set(builtin.familiarity()).intersection(game.words))
    rng, weights = random.Random(0), list(game.weight_of.values())
    while True:
        listed, moves = rng.choices(game.answers, weights)[0], list[Move]()
        secret = rng.choice(familiar) if rng.random() < 0.05 else listed
        guess, fitting = rng.choice(POPULAR[:9] if rng.random() < 0.5 else familiar), familiar
        while guess != secret and len(moves) < 5:
            moves.append((guess, colours := game.feedback(guess, secret)))
            fitting = [word for word in fitting if game.feedback(guess, word) == colours]
            anything = rng.sample(familiar, len(familiar)) if rng.random() < 0.2 else []
            legal = (word for word in anything if not violation(game, word, moves))
            guess = next(legal, rng.choice(fitting or [secret]))
        yield moves, secret


def as_typed(game: Game) -> Iterator[str]:
    return (" ".join([*(word for word, _ in rows), secret]) for rows, secret in games(game))


def survey(b: Bench, name: str, lines: Iterable[str], usual: float, most: float) -> dict[str, Run]:
    """Runs each line once. Their median may take the `usual` time, and the slowest at `most`."""
    before, runs = b.salet(), {line: b.run(Work(line)) for line in lines}
    unit, slowest = (before + b.salet()) / 2, max(runs, key=runs.__getitem__)
    b.ratio(f"{name}: the median of {len(runs)}", median([*runs.values()]).seconds, unit, usual)
    b.ratio(f"{name}: the slowest, {slowest}", runs[slowest].seconds, unit, most)
    return runs


def moves(b: Bench) -> None:
    likeliest = (f"treeplay {'='.join(row)}" for row, _ in second_moves().most_common(12))
    survey(b, "second moves", likeliest, 0.35, 0.35)
    for name in ("salet-daily", "safe", "salet-daily-hard"):
        game, losses = treebuild.load(name).game, []
        played = (rows[: n + 1] for rows, _ in games(game) for n in range(len(rows)))
        typed = [" ".join(map("=".join, rows)) for rows in islice(played, 50 * b.repeats)]
        typed += ["fuzzy=BBBBB", "qajaq=BBBBB", "xylyl=BBBBB"]
        lines = (f"treeplay --json --tree {name} {rows}" for rows in typed)
        for line, run in survey(b, name, lines, 0.2, 1.5).items():
            if (move := json.loads(run.output))["guarantee"] == "kept":
                rows = line.split()[4:]
                best = treebuild.advise(rows, game=game, top=1, time_limit=5, reporter=Silent())
                if best.finished and not best.off_list and (mean := best.guesses[0].mean):
                    losses.append(move["expected"] - mean)
        b.row(f"{name}: guesses lost", f"{len(losses)} moves", statistics.mean(losses), 0.01)


def reviews(b: Bench) -> None:
    for name in shipped():
        typed = islice(as_typed(treebuild.load(name).game), 4 * b.repeats)
        survey(b, name, (f"treebuild review --tree {name} {words}" for words in typed), 2, 2)


def guarantees(b: Bench) -> None:
    for name in ("salet-daily", "safe"):
        game = treebuild.load(name).game
        rows = {(opener, game.feedback(opener, word)) for opener in POPULAR for word in game.words}
        said = Counter(treebuild.play(name, rows=[row]).guarantee for row in rows)
        unsettled = said.total() - said["kept"] - said["lost"]
        b.row(f"{name}: unsettled after the popular openers", str(dict(said)), unsettled, 0)
