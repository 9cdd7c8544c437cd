"""`diff`: two trees side by side."""

from collections import Counter
from dataclasses import dataclass

from treebuild.commands.saving import refuse_overlap
from treebuild.commands.text import Hint, Printout, describe_game, table
from treebuild.errors import InputError
from treebuild.game.types import Path, check_types
from treebuild.report import WARN, Reporter, plural
from treebuild.tree.file import locate
from treebuild.tree.model import Tree, load

SHOWN = 10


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


def diff(
    first: Tree | Path, second: Tree | Path, *, plot: Path | None = None, reporter: Reporter = WARN
) -> Diff:
    """Two trees side by side, on the answers that they share."""
    check_types(locals())
    refuse_overlap({"the first tree": first, "the second tree": second}, {"plot": plot})
    first, second = load(first), load(second)
    ours, theirs = ({row["word"]: row["guesses"] for row in t.rows()} for t in (first, second))
    shared = [Difference(word, ours[word], theirs[word]) for word in ours if word in theirs]
    if not shared:
        raise InputError("the two trees have no answer in common")
    words = [row for row in shared if row.first != row.second]
    better = sum(row.first < row.second for row in words)
    result = Diff(
        better,
        len(words) - better,
        len(shared) - len(words),
        sorted(words, key=lambda row: -abs(row.first - row.second)),
        [first.opener, second.opener],
        [first.mean, second.mean],
        [first.histogram, second.histogram],
        [len(ours) - len(shared), len(theirs) - len(shared)],
    )
    if plot is not None:
        _draw(result, plot, reporter)
    return result


def printout(reporter: Reporter, trees: list[str], plot: str | None = None) -> Printout:
    paths = [locate(name, reporter) for name in trees]
    refuse_overlap({f"the tree {path}": path for path in paths}, {"`plot`": plot})
    loaded = list(map(load, paths))
    result = diff(*loaded, plot=plot, reporter=reporter)
    return Printout(lambda: result, lambda: _lines(result, trees, loaded))


def _lines(result: Diff, names: list[str], trees: list[Tree]) -> list[str]:
    most = max(max(counts) for counts in result.histograms)
    figures: list[list[object]] = [
        ["opener", *result.openers],
        ["total", *(tree.total for tree in trees)],
        ["mean", *(f"{mean:.4f}" for mean in result.means)],
        *([f"in {n}", *(h.get(n, 0) for h in result.histograms)] for n in range(1, most + 1)),
    ]
    parts = [
        table("<>>", ["", *names], figures),
        "",
        f"{names[0]} is sooner on {plural(result.better, 'answer')}, later on {result.worse:,}, "
        f"and the same on {result.same:,}.",
    ]
    if differences := trees[0].game.differences(trees[1].game):
        parts += [f"The games differ in {', '.join(differences)}."]
    for name, count in zip(names, result.unshared, strict=True):
        parts += [f"Only {name} has {plural(count, 'answer')}."] * bool(count)
    if words := [row.word for row in result.words if row.word not in trees[0].game.slurs][:SHOWN]:
        lines = ([word, *(" ".join(tree.play(word)) for tree in trees)] for word in words)
        parts += ["", table("<<<", ["differs most", *names], lines)]
        parts += [Hint(f"`json` lists all {len(result.words):,}.")] * (
            len(result.words) > len(words)
        )
    games = (f"{name}: {describe_game(t.game)}." for name, t in zip(names, trees, strict=True))
    return [*parts, "", *games]


def _draw(diff: Diff, path: Path, reporter: Reporter) -> None:
    from treebuild.commands.plot import BLUE, GREEN, save, two_panels

    figure, left, right = two_panels("Guesses needed", "On the shared answers")
    for shift, colour, opener, mean, counts in zip(
        (-0.2, 0.2), (GREEN, BLUE), diff.openers, diff.means, diff.histograms, strict=True
    ):
        label = f"{'first' if shift < 0 else 'second'}: {opener}, {mean:.4f}".replace("$", r"\$")
        left.bar([n + shift for n in counts], list(counts.values()), 0.4, color=colour, label=label)
    left.legend(frameon=False)
    gaps = Counter(row.second - row.first for row in diff.words) + Counter({0: diff.same})
    colours = [GREEN if gap > 0 else BLUE if gap else "grey" for gap in gaps]
    right.bar_label(right.bar(list(gaps), list(gaps.values()), color=colours))
    right.set(xlabel="guesses that the first tree saves", xticks=list(gaps))
    save(figure, path, reporter)
