"""Draws distributions of guesses: the strategies', a tree's, or two trees'."""

from __future__ import annotations

import io
import os
import warnings
from collections import Counter
from collections.abc import Sequence
from typing import TYPE_CHECKING

from treebuild.errors import InputError
from treebuild.game.types import Path
from treebuild.machine import require_room_for_numpy
from treebuild.report import Reporter, some
from treebuild.tree.figures import Diff, first_split
from treebuild.tree.model import Tree
from treebuild.tree.storage import check_writable, write_file

if TYPE_CHECKING:
    from matplotlib.axes import Axes

    from treebuild.analysis.compare import Performance

GREEN, RED, BLUE = "#3b7a57", "#c8452d", "#4c78b8"
LARGEST = 15  # The parts of the first split that are drawn.

require_room_for_numpy()
try:
    from matplotlib.backend_bases import FigureCanvasBase
    from matplotlib.figure import Figure
    from matplotlib.font_manager import findfont, fontManager, get_font
    from matplotlib.text import Text
except ImportError:
    raise InputError(
        "--plot needs matplotlib. Install treebuild with its `plot` extra: "
        "pip install '.[plot]' in the checkout, or pip install matplotlib"
    ) from None


def file_type(path: Path) -> str:
    """The image format for `path`. Raises if the plot could not be saved there."""
    kind = os.path.splitext(path)[1].lower().lstrip(".") or "png"
    if kind not in FigureCanvasBase.get_supported_filetypes():
        raise InputError(f"cannot draw a .{kind} file. Name it .png, .svg or .pdf")
    try:  # Some formats need another program, such as TeX, or a codec.
        trial = Figure(figsize=(1, 1))
        trial.text(0, 0, "a")
        trial.savefig(io.BytesIO(), format=kind)
    except Exception as error:
        reason = str(error).partition("\n")[0]
        raise InputError(
            f"cannot draw a .{kind} file here ({reason}). Name it .png, .svg or .pdf"
        ) from None
    check_writable(path)
    return kind


def draw(results: Sequence[Performance], cap: int, path: Path, reporter: Reporter) -> None:
    columns = min(len(results), 4)
    rows = -(-len(results) // columns)
    figure = Figure(figsize=(2.7 * columns + 0.5, 2.1 * rows + 0.4), layout="constrained")
    grid = figure.subplots(rows, columns, sharey=True, squeeze=False).ravel()
    guesses = range(1, max(result.worst for result in results) + 1)
    for axes, result in zip(grid, results, strict=False):
        games = sum(result.histogram.values())
        shares = [100 * result.histogram.get(count, 0) / games for count in guesses]
        axes.bar(guesses, shares, color=[RED if 0 < cap < n else GREEN for n in guesses])
        opener = result.opener or "any opener"
        title = f"{result.strategy}\n{opener}: {result.mean:.3f}, {result.failed} lost"
        axes.set_title(title, fontsize=10, parse_math=False)
        axes.set_xticks(guesses[:: len(guesses) // 13 + 1])
        axes.spines[["top", "right"]].set_visible(False)
    for axes in grid[len(results) :]:
        axes.set_visible(False)
    figure.supxlabel("guesses", fontsize=10)
    figure.supylabel(f"% of {'games' if hasattr(results[0], 'games') else 'answers'}", fontsize=10)
    _save(figure, path, reporter)


def _find_fonts(figure: Figure) -> set[str]:
    """Gives each text the installed fonts that have its letters. Returns those that none has."""

    def lacks(file: str, letters: set[str]) -> set[str]:
        font = get_font(file)
        return {letter for letter in letters if not font.get_char_index(ord(letter))}

    unknown = set()
    for text in figure.findobj(Text):
        missing = lacks(findfont(text.get_fontproperties()), set(text.get_text()) - {"\n"})
        for font in fontManager.ttflist:
            # Matplotlib's last resort has a box for every letter.
            usable = missing and font.style == "normal" and "Last Resort" not in font.name
            if (
                usable
                and os.path.exists(font.fname)
                and missing != (left := lacks(font.fname, missing))
            ):
                text.set_fontfamily([*text.get_fontfamily(), font.name])
                missing = left
        unknown |= missing
    return unknown


def _save(figure: Figure, path: Path, reporter: Reporter) -> None:
    image = io.BytesIO()
    if unknown := _find_fonts(figure):
        reporter.note(
            f"no font here has {some(sorted(unknown))}, so the plot has boxes for them. Install "
            "one, such as Noto Sans for that script, and delete matplotlib's cache of fonts"
        )
    with warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Glyph .* missing|Matplotlib currently does not support")
        figure.savefig(image, format=file_type(path), dpi=90)
    write_file(path, image.getvalue())


def _two_panels(*titles: str) -> tuple[Figure, Axes, Axes]:
    figure = Figure(figsize=(10, 4), layout="constrained")
    left, right = figure.subplots(1, 2)
    for axes, title in zip((left, right), titles, strict=True):
        axes.set_title(title, parse_math=False)
        axes.spines[["top", "right"]].set_visible(False)
    left.set(xlabel="guesses", ylabel="answers")
    left.locator_params(integer=True)
    return figure, left, right


def draw_tree(tree: Tree, path: Path, reporter: Reporter) -> None:
    parts, counts = first_split(tree), tree.histogram
    largest = dict(list(parts.items())[:LARGEST])
    figure, left, right = _two_panels(
        f"{tree.opener}: mean {tree.mean:.4f}",
        f"The largest {len(largest)} of the opener's {len(parts)} parts",
    )
    colours = [RED if 0 < tree.game.limit < n else GREEN for n in counts]
    left.bar_label(left.bar(list(counts), list(counts.values()), color=colours))
    right.bar_label(right.barh(list(largest), list(largest.values()), color=BLUE), padding=2)
    right.tick_params(axis="y", labelsize=9)
    right.set(xlabel="answers left")
    right.invert_yaxis()
    _save(figure, path, reporter)


def draw_diff(diff: Diff, path: Path, reporter: Reporter) -> None:
    figure, left, right = _two_panels("Guesses needed", "On the shared answers")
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
    _save(figure, path, reporter)
