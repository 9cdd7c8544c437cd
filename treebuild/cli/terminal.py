"""`treeplay` at a terminal."""

from __future__ import annotations

import sys
from contextlib import suppress
from textwrap import fill

from treebuild.cli.console import bold, tiles
from treebuild.cli.turns import Turns
from treebuild.errors import TreebuildError
from treebuild.report import plural
from treebuild.tree.model import Tree
from treebuild.tree.walk import Walk

FEW = 12  # Words are listed when no more than this many are left.


def _board(walk: Walk) -> str:
    lines = [f"  {tiles(*move)}" for move in walk.moves]
    played, cap = len(walk.moves), walk.game.max_guesses
    if walk.won:
        lines.append(f"Solved in {played}. Type new for another game, or quit.")
        return "\n".join(lines)
    left = walk.left()
    listed = f": {', '.join(sorted(left))}" if len(left) <= FEW else ""
    lines.append(fill(f"{plural(len(left), 'word')} left{listed}", 78))
    lines.append(
        f"{walk.expected(left):.2f} guesses to go on average, {max(left.values())} at most"
    )
    if 0 < cap <= played:
        lines.append(f"That was the last of the game's {cap} guesses, but you can play on.")
    lines.append(f"Guess {played + 1}: {bold(walk.node.guess)}")
    return "\n".join(lines)


def converse(name: str, tree: Tree) -> None:
    with suppress(ImportError):
        import readline  # noqa: F401  (gives the prompt line editing)

    turns = Turns(tree, sys.stdout)
    walk, example = turns.walk, ("BYBBG" * 2)[: tree.game.length]
    print(f"Playing {name}, in {tree.game.mode} mode. After each guess, type its colours:")
    print(f"B grey, Y yellow, G green, as in {example}. Other commands: undo, new, help, quit.")
    shown = None
    while True:
        if shown != (shown := (walk.node, walk.moves)):
            print(f"\n{_board(walk)}")
        try:
            line = input("> ")
            if line.strip() and not turns.take(line):
                return
        except EOFError:
            print()
            return
        except TreebuildError as error:
            print("\n".join(fill(line, 78) for line in f"Sorry, {error}".split("\n")))
            if not walk.won:
                print(
                    f"Nothing has changed. Type the colours for {bold(walk.node.guess)}, or undo."
                )
