"""The group of bench.py for several boards. It plays seeded games from salet on `original`."""

import json
import statistics
import subprocess
import time
from itertools import islice

from moves import survey
from timing import Bench, median

import treebuild
from treebuild.commands.compare import secrets

# Its table of feedback is made, and its code compiled, before the clock starts.
DODDLE = """import json, sys, time, doddle
play, games = doddle.Doddle(solver_type="ENTROPY", lazy_eval=False), json.load(sys.stdin)
play(games[0], "salet")
start = time.perf_counter()
counts = [play(game, "salet").rows[-1].n for game in games]
print("", json.dumps([counts, time.perf_counter() - start]), sep="\\n")"""


def boards(b: Bench) -> None:
    """The slowest move, and a sample of the others, also run as whole processes."""
    for count, size in {2: 1500, 4: 500, 8: 300}.items():
        player, ours, moves, name = treebuild.play(boards=count), [], [], f"{count} boards"
        game = player.game
        for hidden in (games := list(islice(secrets(game, count, 0), size))):
            player.restart()
            while not player.won:
                word, solved, start = player.guess, player.solved, time.perf_counter()
                player.enter([None if w in solved else game.feedback(word, w) for w in hidden])
                player.figures()
                moves.append((time.perf_counter() - start, " ".join(map("=".join, player.rows))))
            ours.append(len(player.rows))
        sample = [max(moves), *moves[:: len(moves) // 100]]
        lines = (f"treeplay --json --boards {count} {rows}" for _, rows in sample)
        runs = survey(b, name, lines, 0.05, 0.5)
        b.row(name, "peak MB", median([*runs.values()]).megabytes, 300)
        if "doddle" in b.paths:
            line = [f"{b.paths['doddle']}/bin/python", "-c", DODDLE]
            printed = subprocess.check_output(line, input=json.dumps(games), text=True)
            theirs, seconds = json.loads(printed.splitlines()[-1])
            error = statistics.stdev(map(int.__sub__, ours, theirs)) / size**0.5
            own, other = statistics.mean(ours), statistics.mean(theirs)
            figures = f"{own:.3f} - {other:.3f}, standard error {error:.3f}"
            b.row(f"{name}: guesses, less doddle's", figures, own - other, 0)
            taken = sum(each for each, _ in moves)
            b.ratio(f"{name}: a game, over doddle's", taken / size, seconds / size, 1)
