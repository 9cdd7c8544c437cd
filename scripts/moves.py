"""The groups of bench.py that measure the player off its tree, in runs of the peer's salet."""

from __future__ import annotations

import math
import random
import statistics
from collections import Counter
from itertools import islice

from positions import FAVOURITES, different, games
from timing import BIN, OURS, PEER_SALET, Bench, Command, median, run, write

import treebuild
from treebuild.report import Silent
from treebuild.tree.file import shipped

POPULAR = (*FAVOURITES, "house")
ALL_GREY = ["fuzzy=BBBBB", "qajaq=BBBBB", "xylyl=BBBBB"]
EXACT_SECONDS = 5  # For the optimum that a move is measured against.
SECOND_MOVES = """
import time, treebuild
player, mean = treebuild.play(), 0
for line in open("seconds.txt"):
    opener, colours, chance = line.split()
    player.restart()
    start = time.perf_counter()
    player.enter(colours, opener)
    player.guess
    mean += float(chance) * (time.perf_counter() - start)
print('{"timed": %f}' % mean)
"""
EVERY_ANSWER = """
import treebuild
options, total = {options}, 0
for secret in treebuild.play().game.answers:
    game = treebuild.play(opener="crane", reporter=treebuild.Reporter(), **options)
    while not game.won:
        game.enter(treebuild.feedback(game.guess, secret))
    total += len(game.rows)
print('{{"total": %d}}' % total)
"""
IN_PROGRESS = """
import random, treebuild
games = []
for secret in random.Random(0).sample(treebuild.play().game.answers, 1000):
    games.append(treebuild.play(rows=[("crane", treebuild.feedback("crane", secret))]))
    games[-1].guess
"""


def bots(b: Bench) -> None:
    """Each game has a new `Player`."""
    plain, past = (
        Command(["python", "-c", EVERY_ANSWER.format(options=options)])
        for options in ({}, {"history": str(b.history)})
    )
    waiting = Command(["python", "-c", IN_PROGRESS])
    *runs, held, peer = b.race(plain, past if b.history else None, waiting, b.peer(PEER_SALET))
    for work, each in zip(("every answer from crane", "with past answers"), runs, strict=True):
        b.ratio(f"{work} / peer's salet", each.seconds, peer.seconds, "<= 6")
    b.row("1,000 games in progress off the tree", "MB", held.megabytes, "<= 150")


def default_game(b: Bench) -> None:
    """After the popular openers. Both sides weigh each feedback by its chance in our model."""
    game, weights = treebuild.play().game, Counter[tuple[str, str]]()
    for opener in POPULAR:
        for word, weight in game.weight_of.items():
            weights[opener, game.feedback(opener, word)] += weight
    whole = weights.total()
    write("seconds.txt", (f"{word} {row} {n / whole}" for (word, row), n in weights.items()))
    played = (each for each in games(game, random.Random(0)) if each[0])
    popular = ([*(w for w, _ in rows), secret] for rows, secret in played if rows[0][0] in POPULAR)
    write("season.txt", map(" ".join, islice(popular, 25)))
    second, advice, season = b.race(
        Command(["python", "-c", SECOND_MOVES], "a second move", faster=3, daily=True),
        b.ours("advise audio=BBBBB")._replace(faster=20, daily=True),
        b.ours("review --games season.txt")._replace(faster=3, daily=True),
        slow=(0,),
    )
    b.row("a second move, on average", "ms", 1000 * second.seconds)
    b.row("`advise audio=BBBBB`", "s", advice.seconds)
    b.row("a season of 25 games", "s", season.seconds)

    # The likeliest feedbacks leave the most words, and take longest.
    lines = ["=".join(move) for move, _ in weights.most_common(12)]
    peer, *runs = b.race(b.peer(PEER_SALET), *(Command(["treeplay", line]) for line in lines))
    seconds, line = max((run.seconds, line) for run, line in zip(runs, lines, strict=True))
    b.ratio(f"the slowest second move, `{line}` / peer's salet", seconds, peer.seconds, "<= 0.35")


def moves(b: Bench) -> None:
    """Each move is a whole process. The peer runs after every fiftieth."""
    for name in ("salet-daily", "safe", "salet-daily-hard"):
        tree, peer = treebuild.load(name), b.peer(PEER_SALET)
        runs, peers = {}, []
        for number, line in enumerate(different(tree.game, 100 * b.repeats) + ALL_GREY):
            runs[line] = run(
                Command(["treeplay", "--json", "--tree", name, *line.split()]), BIN, OURS
            )
            if peer and number % 50 == 0:
                peers.append(run(peer, BIN, OURS))
        unit, slowest = median(peers).seconds, max(runs, key=runs.__getitem__)
        b.ratio(f"{name}: median move", median(list(runs.values())).seconds, unit, "<= 0.2")
        b.ratio(f"{name}: slowest, `{slowest}`", runs[slowest].seconds, unit, "<= 1.5")
        losses = []
        for line, move in runs.items():
            if math.isnan(move.expected):
                continue
            advice = treebuild.advise(
                line.split(), game=tree.game, top=1, time_limit=EXACT_SECONDS, reporter=Silent()
            )
            if advice.finished and not advice.off_list and (best := advice.guesses[0].mean):
                losses.append(move.expected - best)
        work = f"{name}: loss, in thousandths of a guess"
        b.row(work, f"{len(losses)} positions", 1000 * statistics.mean(losses), "<= 10")


def reviews(b: Bench) -> None:
    """Each review is a whole process. The peer runs after every twentieth."""
    for name in shipped():
        peer, seconds, peers = b.peer(PEER_SALET), dict[str, float](), []
        for rows, secret in islice(
            games(treebuild.load(name).game, random.Random(0)), 8 * b.repeats
        ):
            if peer and len(seconds) % 20 == 0:
                peers.append(run(peer, BIN, OURS))
            line = " ".join([*(word for word, _ in rows), secret])
            seconds[line] = run(b.ours(f"review {line} --tree {name}"), BIN, OURS).seconds
        unit, slowest = median(peers).seconds, max(seconds, key=seconds.__getitem__)
        b.ratio(f"{name}: median review", statistics.median(seconds.values()), unit)
        b.ratio(f"{name}: slowest, `{slowest}`", seconds[slowest], unit, "<= 2")


def popular_openers(b: Bench) -> None:
    for name in ("salet-daily", "safe"):
        player, said = treebuild.play(name, reporter=Silent()), Counter[str]()
        for opener in POPULAR:
            for colours in {player.game.feedback(opener, word) for word in player.game.words}:
                player.restart()
                player.enter(colours, opener)
                said[player.guarantee] += 1
        figures = f"{said['kept']} kept, {said['lost']} lost"
        unsettled = said.total() - said["kept"] - said["lost"]
        b.row(f"{name}: other guarantees after ten openers", figures, unsettled, "<= 0")
