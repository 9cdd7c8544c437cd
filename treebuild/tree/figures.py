"""A tree's figures word by word: its first split, and how it differs from another tree."""

from __future__ import annotations

from dataclasses import dataclass

from treebuild.errors import InputError
from treebuild.tree.model import Tree


@dataclass(frozen=True)
class Difference:
    word: str
    first: int  # The guesses that each tree takes.
    second: int


@dataclass(frozen=True)
class Diff:
    """`better` counts the shared answers that the first tree solves sooner."""

    better: int
    worse: int
    same: int
    words: list[Difference]  # The largest differences first.
    # For each tree, over all its answers.
    openers: list[str]
    means: list[float]
    histograms: list[dict[int, int]]
    unshared: list[int]


def first_split(tree: Tree) -> dict[str, int]:
    """How many answers each feedback to the opener leaves, most first."""
    answers = tree.game.weight_of
    sizes = {c: len(answers.keys() & node.solved()) for c, node in tree.root.children.items()}
    return {c: size for c, size in sorted(sizes.items(), key=lambda pair: -pair[1]) if size}


def diff(first: Tree, second: Tree) -> Diff:
    ours, theirs = ({row["word"]: row["guesses"] for row in t.rows()} for t in (first, second))
    shared = [Difference(word, ours[word], theirs[word]) for word in ours if word in theirs]
    if not shared:
        raise InputError("the two trees have no answer in common")
    words = [row for row in shared if row.first != row.second]
    better = sum(row.first < row.second for row in words)
    return Diff(
        better,
        len(words) - better,
        len(shared) - len(words),
        sorted(words, key=lambda row: -abs(row.first - row.second)),
        [first.opener, second.opener],
        [first.mean, second.mean],
        [first.histogram, second.histogram],
        [len(ours) - len(shared), len(theirs) - len(shared)],
    )
