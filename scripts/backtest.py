#!/usr/bin/env python3
"""Replay a dated history. Each puzzle is played with the earlier answers only."""

import argparse
import statistics
import sys
from collections import Counter
from datetime import date, timedelta
from functools import partial

import treebuild
from treebuild.choosing.options import Options, make_game
from treebuild.core import Core
from treebuild.reading.history import read_history
from treebuild.report import Silent


def guesses(player: treebuild.Player, secret: str) -> int:
    while not player.won:
        player.enter(treebuild.feedback(player.guess, secret))
    return len(player.rows)


def report(name: str, counts: list[int]) -> None:
    error = statistics.stdev(counts) / len(counts) ** 0.5
    mean, lost = statistics.mean(counts), sum(n > 6 for n in counts)
    print(f"{name}: mean {mean:.3f}, standard error {error:.3f}, {lost} lost")
    print(", ".join(f"{games} in {n}" for n, games in sorted(Counter(counts).items())))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("history", metavar="FILE")
    start = date(2026, 2, 2)  # Answers began to repeat then.
    parser.add_argument("--from", dest="start", type=date.fromisoformat, default=start)
    parser.add_argument("--opener", default="tarse")
    parser.add_argument("--days", type=int, default=7, help="between compiles (default 7)")
    parser.add_argument("--never-lose", action="store_true")
    parser.add_argument("--player", action="store_true", help="play as treeplay does")
    args = parser.parse_args()
    game = make_game(Options(weights="daily"), Silent())
    entries = read_history(args.history, Core(game, reporter=treebuild.Reporter()))
    past = [(date.fromisoformat(day), word) for day, word in entries if day]
    played = [(day, word) for day, word in past if day >= args.start]
    if len(played) < 2 or args.days < 1:
        parser.error(f"it takes two answers from {args.start} on, and --days of 1 or more")

    print(f"{len(played)} puzzles from {played[0][0]} to {played[-1][0]}")
    if args.player:
        play = partial(treebuild.play, history=past, reporter=Silent())
        report("with past answers", [guesses(play(date=day), word) for day, word in played])
        return report("without", [guesses(treebuild.play(), word) for _, word in played])
    counts, due = [], args.start
    for day, word in played:
        if day >= due:
            earlier = [entry for entry in past if entry[0] < day]
            tree = treebuild.compile(
                args.opener, history=earlier, never_lose=args.never_lose, reporter=Silent()
            )
            due = day + timedelta(args.days)
        counts.append(len(tree.play(word)))
    report(args.opener, counts)


if __name__ == "__main__":
    try:
        main()
    except treebuild.TreebuildError as problem:
        sys.exit(f"backtest: {problem}")
