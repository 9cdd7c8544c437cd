"""The groups of bench.py for several boards. All play from salet on `original`."""

from __future__ import annotations

import json
import statistics
import subprocess
import time
from itertools import islice

from timing import BIN, OURS, PEER_SALET, Bench, Command, median, run

import treebuild
from treebuild.commands.compare import secrets

TREE = "salet-original"
# Its table of feedback is made, and its code compiled, before the clock starts.
DODDLE = """
import json, sys, time, doddle
play = doddle.Doddle(solver_type="ENTROPY", lazy_eval=False)
games = json.load(sys.stdin)
play(games[0], "salet")
start = time.perf_counter()
counts = [play(game, "salet").rows[-1].n for game in games]
print("", json.dumps([counts, time.perf_counter() - start]), sep="\\n")
"""


def timed_games(
    count: int, size: int
) -> tuple[list[list[str]], list[int], list[tuple[float, list[str]]]]:
    """The secrets, each game's guesses, and each move's seconds with the rows before it."""
    player, guesses, moves = treebuild.play(TREE, boards=count), [], []
    for hidden in (games := list(islice(secrets(player.game, count, 0), size))):
        player.restart()
        while not player.won:
            word, solved = player.guess, player.solved
            row = [None if each in solved else player.game.feedback(word, each) for each in hidden]
            start = time.perf_counter()
            player.enter(row)
            player.figures()
            if not player.won:
                moves.append((time.perf_counter() - start, list(map("=".join, player.rows))))
        guesses.append(len(player.rows))
    return games, guesses, moves


def boards(b: Bench) -> None:
    """A move is a row taken and answered with its figures. The slowest, and every tenth, also run
    as a whole process."""
    for count in (2, 4, 8):
        (before,), moves = b.race(b.peer(PEER_SALET)), timed_games(count, 200)[2]
        line = ["treeplay", "--json", "--tree", TREE, "--boards", str(count)]
        whole = [run(Command([*line, *rows]), BIN, OURS) for _, rows in [max(moves), *moves[::10]]]
        unit = median([before, *b.race(b.peer(PEER_SALET))]).seconds
        name, seconds = f"{count} boards", [seconds for seconds, _ in moves]
        b.ratio(f"{name}: median move", statistics.median(seconds), unit, "<= 0.05")
        b.ratio(f"{name}: slowest move", max(seconds), unit, "<= 0.5")
        b.ratio(f"{name}: median process", median(whole).seconds, unit, "<= 0.05")
        b.ratio(f"{name}: slowest process", max(whole).seconds, unit, "<= 0.5")
        b.row(f"{name}: peak memory", "MB", median(whole).megabytes, "<= 300")


def boards_beside_doddle(b: Bench) -> None:
    for count, size in {2: 1500, 4: 500, 8: 300}.items() if b.doddle else ():
        games, ours, moves = timed_games(count, size)

        done = subprocess.check_output(
            [f"{b.doddle}/python", "-c", DODDLE], input=json.dumps(games), text=True
        )
        theirs, seconds = json.loads(done.splitlines()[-1])
        gains = [a - b for a, b in zip(theirs, ours, strict=True)]
        error = statistics.stdev(gains) / size**0.5
        means = f"{statistics.mean(theirs):.3f} - {statistics.mean(ours):.3f}, error {error:.3f}"
        b.row(f"{count} boards: guesses, doddle - ours", means, statistics.mean(gains), ">= 0")
        own = sum(seconds for seconds, _ in moves)
        b.ratio(f"{count} boards: a game, doddle / ours", seconds / size, own / size, ">= 1")
