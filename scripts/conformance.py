#!/usr/bin/env python3
"""Compare `rank` with a published table of `opener mean total` lines (Infinity for no tree)."""

import argparse
import random
import sys
from pathlib import Path

import treebuild
from treebuild.choosing.options import Options, make_game
from treebuild.cli.progress import ConsoleReporter
from treebuild.core import Core


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("table", type=Path)
    parser.add_argument("--answers", default="nyt")
    parser.add_argument("--guesses", default="nyt-all")
    parser.add_argument("--mode", default="normal")
    parser.add_argument("--sample", type=int, default=300, help="random openers; 0 for all")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--journal", help="lets a long run resume")
    args = parser.parse_args()

    lines = [line.split() for line in args.table.read_text(encoding="utf-8").splitlines()]
    published = {row[0]: None if "Infinity" in row else int(row[-1]) for row in lines if row}
    openers = sorted(published)
    if 0 < args.sample < len(openers):
        openers = random.Random(args.seed).sample(openers, args.sample)
    reporter = ConsoleReporter()
    game = make_game(Options(args.answers, args.guesses, args.mode), reporter)
    ranking = treebuild.rank(
        all=True, search=True, openers=openers, game=game, journal=args.journal, reporter=reporter
    )
    ours = {row.opener: row.total for row in ranking}
    different = [word for word in openers if ours[word] != published[word]]
    for word in different:
        print(f"{word}: published {published[word]}, ours {ours[word]}")
    treeless = sum(total is None for total in ours.values())
    print(f"{len(openers)} openers ({treeless} with no tree), {len(different)} different")
    rows = treebuild.rank(all=True, game=game) if Core(game).ask("place", word=openers[0]) else []
    shipped = {row.opener: row.total for row in rows}
    wrong = [word for word, total in shipped.items() if total != published[word]]
    print(f"{len(shipped)} openers are in a shipped table, {len(wrong)} different", *wrong)
    return 1 if different or wrong else 0


if __name__ == "__main__":
    sys.exit(main())
