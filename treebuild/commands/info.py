"""`info`: a tree's figures."""

import textwrap
from collections import Counter

from treebuild.commands.saving import refuse_overlap
from treebuild.commands.text import Printout, histogram, tree_summary
from treebuild.game.types import Path, check_types
from treebuild.report import WARN, Reporter, plural
from treebuild.tree.model import Tree, load
from treebuild.tree.replay import partition

LARGEST = 15  # The parts of the first split that are drawn.


def info(
    tree: Tree | Path, *, plot: Path | None = None, reporter: Reporter = WARN
) -> dict[str, object]:
    """A tree's summary. `plot` gets its histogram and its first split."""
    check_types(locals())
    loaded = load(tree)
    if plot is not None:
        refuse_overlap({"tree": tree}, {"plot": plot})
        _draw(loaded, plot, reporter)
    return loaded.summary()


def printout(reporter: Reporter, tree: str, plot: str | None = None) -> Printout:
    loaded = load(tree)
    summary = info(loaded, plot=plot, reporter=reporter)
    keys = ["word", "weight", "guesses", "path"]
    return Printout(lambda: summary, lambda: _lines(loaded), lambda: (keys, loaded.rows()))


def _lines(tree: Tree) -> list[str]:
    solved, game = tree.root.solved(), tree.game
    lines = [tree_summary(tree)]
    if tree.tally.fallback:
        lines.append(histogram(tree.tally.fallback))
    for title, words in (("answers", game.answers), ("fallback words", game.others)):
        if most := max((solved.get(word, 0) for word in words), default=0):
            hardest = [word for word in words if solved.get(word) == most]
            line = f"Hardest {title} ({plural(most, 'guess')}): {game.listing(hardest, 20)}"
            lines.append(textwrap.fill(line, 88))
    return lines


def _draw(tree: Tree, path: Path, reporter: Reporter) -> None:
    from treebuild.commands.plot import BLUE, GREEN, RED, save, two_panels

    parts, counts = partition(tree.game, tree.opener, tree.answers), tree.histogram
    largest = dict(Counter({c: len(parts[c]) for c in sorted(parts)}).most_common(LARGEST))
    figure, left, right = two_panels(
        f"{tree.opener}: mean {tree.mean:.4f}",
        f"The largest {len(largest)} of the opener's {len(parts)} parts",
    )
    colours = [RED if 0 < tree.game.limit < n else GREEN for n in counts]
    left.bar_label(left.bar(list(counts), list(counts.values()), color=colours))
    right.bar_label(right.barh(list(largest), list(largest.values()), color=BLUE), padding=2)
    right.tick_params(axis="y", labelsize=9)
    right.set(xlabel="answers left")
    right.invert_yaxis()
    save(figure, path, reporter)
