#!/usr/bin/env python3
"""Time treebuild beside its peers, and exit with 1 if it misses a limit.

Run it on a Unix system with nothing else running, and from a regular install: an editable one
starts more slowly. Work that needs a path is skipped unless you give that.
"""

import argparse
import os
import random
import sys
import tempfile
from collections.abc import Callable
from datetime import date, timedelta
from itertools import islice
from pathlib import Path

from boards import boards
from moves import as_typed, guarantees, moves, reviews
from page_times import page
from timing import SALET, Bench, Work
from workloads import POPULAR

import treebuild
from treebuild.game import builtin

PATHS = {
    "peer": "the program alex1770/wordle",
    "mastermind": "the program mmstrat, of widmaN/mastermind-strategy",
    "doddle": "a virtual environment with doddle 1.6, which needs numpy 1",
    "baseline": "a virtual environment with another version of treebuild, to compare with",
    "wordlebot": "the list of WordleBot's 3,158 answers",
    "history": "the real game's past answers, with dates",
}
SIZES = (1300, 2600, 5200, 7800, 10400, 12972)
BARE, PYTHON = "treebuild compile --no-fallback", "python {scripts}/workloads.py"
BOT, ORIGINAL = "--answers {wordlebot} --guesses nyt-all", f"{BARE} --answers original"
WINS = f"{ORIGINAL} --objective wins --within 4 --max-guesses 0"
SAFE = "treebuild compile --weights daily --never-lose"
PEER = "{peer} -a {lists}/original-all.txt -h {lists}/original.txt"
PEER_TARSE = "{peer} -a {lists}/nyt-all.txt -h {wordlebot} -w tarse -p tree"
CODES = "{mastermind} -s optimal -S -mt 2 -r"

# Work that more than one other is compared with.
salet = Work(f"{ORIGINAL} --opener salet", 7920, SALET, 1 / 8, 150)
peer_tarse = Work(PEER_TARSE, 11219, once=True)
tarse = Work(f"{BARE} --opener tarse {BOT}", 11219, peer_tarse, 1 / 200)
peer_openers = Work(f"{PEER} -t ../sample.txt -b 7920", once=True, times=100)
openers = Work(ORIGINAL, 7920, peer_openers, 1 / 1000, 1024)
proved = Work(f"{ORIGINAL} --certificate all.cert -o all", 7920, once=True)
history = Work("treeplay --history ../20000.csv")

GROUPS: dict[str, list[Work] | Callable[[Bench], None]] = {
    "salet": [
        salet,
        Work(f"{PYTHON} compile salet 2", 7920, SALET, 1 / 25),
        Work("treebuild compile --opener salet", 7894, SALET, 1 / 8, 100),
        Work(f"{salet.line} --mode hard", 8122, Work(f"{SALET.line} -H", 8122), 1 / 8),
        Work(f"{BARE} --opener qajaq", 9468, Work(f"{BARE} --opener qajaq --threads 1"), 1 / 1.6),
        Work(f"{salet.line} --certificate salet.cert -o salet", 7920, salet, 5),
        Work("treebuild verify salet --certificate salet.cert", 7920, SALET, 5),
    ],
    "tarse": [
        tarse,
        Work(f"treebuild compile --opener tarse {BOT}", 11219, peer_tarse),
        Work(f"{tarse.line} --weights ../weights.txt", None, tarse, 4),
        Work(f"{tarse.line} --mode hard", 11627, Work(f"{PEER_TARSE} -H", once=True), 1 / 120),
    ],
    "openers": [
        openers,
        Work("treebuild compile --answers original", 7920, peer_openers),
        Work(f"{ORIGINAL} --mode hard", 8122, openers, 3),
        Work(f"{BARE} {BOT}", 11219, openers, 6, once=True),
        Work("treebuild rank --top 10", 7883, Work(BARE, 7883), 2),
    ],
    "player": [
        Work("treeplay BYBBB", None, Work("python -c pass"), 4),
        Work("treeplay --history {history}"),
        Work(f"{PYTHON} second_move", once=True),
        Work("treebuild advise", None, SALET, 0.2),
        Work("treebuild advise audio=BBBBB"),
        Work("treebuild advise fills=BGGGG --answers nyt --mode hard --top 3", None, SALET, 1),
        Work("treebuild advise bares=BGBGG --answers nyt --mode hard --top 3", once=True),
        Work("treebuild review --games ../season.txt"),
        Work("treebuild sheet salet --words 10", None, SALET, 10),
        Work("treebuild sheet --words 10", None, SALET, 10, once=True),
        Work("treebuild compile --opener tarse --history {history}", None, SALET, 1),
        Work("treeplay --history ../200000.csv", None, history, 12, once=True),
    ],
    "bots": [
        Work(f"{PYTHON} every_answer", None, SALET, 6, once=True),
        Work(f"{PYTHON} every_answer {{history}}", None, SALET, 6, once=True),
        Work(f"{PYTHON} games_in_progress", megabytes=150, once=True),
        Work("treebuild rank --place adieu", 8346, SALET, 0.2),
        Work("treebuild rank --all", 7883, most=1),
        Work("treebuild rank --all --weights daily --mode hard", most=1),
    ],
    "objectives": [
        Work("treebuild compile --opener trace --never-lose", 7957, megabytes=500),
        Work(f"{WINS} --opener tenor", 8101, SALET, 5),
        Work(f"{PYTHON} first_tree", None, SALET, 1),
        Work(f"{BARE} --opener lants --answers original-all", 52896, SALET, 25, 2048, once=True),
        Work(f"{BARE} --answers ../ills.txt --guesses nyt-all --max-guesses 0", None, SALET, 1),
        Work("treebuild compile --max-guesses 4", once=True, code=1),
        Work("treebuild compile --objective worst", once=True),
    ],
    "proofs": [
        Work(f"{BARE} --weights daily", 1124845, most=1800, once=True),
        Work(SAFE, 1138418, most=1800, once=True),
        Work(f"{SAFE} --history {{history}}", most=1800, once=True),
        Work(WINS, 8101, most=1800, once=True),
        Work(f"{BARE} {BOT} --mode hard", 11627, most=1800, megabytes=500, once=True),
        Work("treebuild rank --pairs --guesses original-all --top 5", 8267, most=1800, once=True),
        proved,
        Work("treebuild verify all --certificate all.cert", 7920, proved, 20, once=True),
    ],
    "codes": [
        Work(f"treebuild compile --answers {name}", total, Work(peer, total, once=True), most)
        for name, peer, total, most in [
            ("mastermind-4x7", f"{CODES} p4c7r", 11228, 1 / 15),
            ("bulls-and-cows", f"{CODES} bc", 26274, 1 / 30),
        ]
    ],
    "kernels": [
        Work(f"{line} portable", None, Work(f"{line} avx2"), 1.7)
        for line in (f"{PYTHON} compile {opener} 1" for opener in ("salet", "crane", "adieu"))
    ],
    "growth": [
        Work(f"{BARE} --opener lants --answers ../{size}.txt --guesses original-all", once=True)
        for size in SIZES
    ],
    **{group.__name__: group for group in (moves, reviews, guarantees, boards, page)},
}


def write_inputs(wordlebot: Path | None) -> None:
    nyt, accepted, day = builtin.words("nyt"), builtin.words("original-all"), date(1450, 1, 1)
    shuffled = random.Random(0).sample(accepted, len(accepted))
    answers = wordlebot.read_text().split() if wordlebot else []
    past = [f"{day + timedelta(n)},{nyt[n % 2000]}" for n in range(200_000)]
    games = (words for words in as_typed(treebuild.play().game) if words[:5] in POPULAR)
    for name, lines in {
        "sample.txt": accepted[99::100],
        "weights.txt": [f"{word} {10 if word in nyt else 3}" for word in answers],
        "ills.txt": [word for word in builtin.words("nyt-all") if word.endswith("ills")],
        "season.txt": list(islice(games, 25)),
        **{f"{size}.csv": past[:size] for size in (20_000, 200_000)},
        **{f"{size}.txt": shuffled[:size] for size in SIZES},
    }.items():
        Path(name).write_text("\n".join(lines))


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    for name, text in PATHS.items():
        parser.add_argument(f"--{name}", type=lambda text: Path(text).resolve(), help=text)
    parser.add_argument("--only", nargs="+", choices=GROUPS, default=GROUPS, metavar="GROUP")
    parser.add_argument("--repeats", type=int, choices=range(1, 100), default=5, metavar="N")
    args = parser.parse_args()
    paths = {name: path for name in PATHS if (path := vars(args)[name])}
    for name in (name for name, path in paths.items() if not path.exists()):
        parser.error(f"there is no {paths[name]}. --{name} takes {PATHS[name]}")
    paths |= {"ours": Path(sys.prefix), "scripts": Path(__file__).resolve().parent}
    bench = Bench(paths | {"lists": Path(builtin.__file__).parent / "lists"}, args.repeats)
    print("| Work | Measured | Result | Limit | |\n|---|---|---|---|---|")
    with tempfile.TemporaryDirectory() as folder:
        os.chdir(folder)
        write_inputs(args.wordlebot)
        for side in ("ours", "baseline"):
            os.mkdir(side)
        for group in map(GROUPS.__getitem__, args.only):
            group(bench) if callable(group) else bench.race(*group)
    return 1 if bench.missed else 0


if __name__ == "__main__":
    sys.exit(main())
