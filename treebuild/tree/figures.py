"""A tree's figures word by word: as rows, beside another tree's, and for a notebook."""

from __future__ import annotations

from dataclasses import dataclass
from html import escape
from typing import TypedDict

from treebuild.errors import InputError
from treebuild.report import plural
from treebuild.tree.claim import claim
from treebuild.tree.model import Tree


class AnswerRow(TypedDict):
    word: str
    weight: int | float
    guesses: int
    path: str  # The guesses, with spaces between them.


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


def rows(tree: Tree) -> list[AnswerRow]:
    game = tree.game
    games = tree.root.games(length=game.length)
    paths = {moves[-1][0]: [guess for guess, _ in moves] for moves in games}
    return [
        AnswerRow(word=word, weight=game.total(weight), guesses=len(path), path=" ".join(path))
        for word, weight in game.weight_of.items()
        for path in [paths.get(word) or tree.play(word)]
    ]


def first_split(tree: Tree) -> dict[str, int]:
    """How many answers each feedback to the opener leaves, most first."""
    answers = tree.game.weight_of
    sizes = {c: len(answers.keys() & node.solved()) for c, node in tree.root.children.items()}
    return {c: size for c, size in sorted(sizes.items(), key=lambda pair: -pair[1]) if size}


def diff(first: Tree, second: Tree) -> Diff:
    ours, theirs = ({row["word"]: row["guesses"] for row in rows(t)} for t in (first, second))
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


def as_html(tree: Tree) -> str:
    counts, most = tree.histogram, max(tree.histogram.values())
    bar = '<div style="background:#3b7a57;height:1em;width:{:.1f}em"></div>'
    lines = "".join(
        f"<tr><th>{n}</th><td>{count}</td><td>{bar.format(20 * count / most)}</td></tr>"
        for n in range(1, tree.worst + 1)
        for count in [counts.get(n, 0)]
    )
    # The classes keep a notebook from taking dollar signs in words for mathematics.
    return (
        f'<div class="tex2jax_ignore mathjax_ignore"><p><b>{escape(tree.opener)}</b>: '
        f"{plural(len(tree.answers), 'answer')}, total {tree.total}, mean {tree.mean:.4f}.<br>"
        f"{escape(claim(tree))}</p>"
        f"<table><tr><th>guesses</th><th>answers</th><th></th></tr>{lines}</table>"
        f"<p>Hardest: {escape(tree.game.listing(tree.hardest, 12))}</p></div>"
    )
