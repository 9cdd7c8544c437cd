"""Draws the strategies' distributions of guesses."""

from __future__ import annotations

import io
import os
from collections.abc import Sequence

from treebuild.analysis.compare import Performance
from treebuild.errors import InputError
from treebuild.tree.storage import check_writable, write_file

try:
    from matplotlib.backend_bases import FigureCanvasBase
    from matplotlib.figure import Figure
except ImportError:
    raise InputError(
        "--plot needs matplotlib. Install treebuild with its `plot` extra: "
        "pip install '.[plot]' in the checkout, or pip install matplotlib"
    ) from None


def file_type(path: str | os.PathLike[str]) -> str:
    """The image format for `path`. Raises if the plot could not be saved there."""
    kind = os.path.splitext(path)[1].lower().lstrip(".") or "png"
    if kind not in FigureCanvasBase.get_supported_filetypes():
        raise InputError(f"cannot draw a .{kind} file. Name it .png, .svg or .pdf")
    check_writable(path)
    return kind


def draw(results: Sequence[Performance], cap: int, path: str | os.PathLike[str]) -> None:
    columns = min(len(results), 4)
    rows = -(-len(results) // columns)
    figure = Figure(figsize=(2.7 * columns + 0.5, 2.1 * rows + 0.4), layout="constrained")
    grid = figure.subplots(rows, columns, sharey=True, squeeze=False).ravel()
    guesses = range(1, max(result.worst for result in results) + 1)
    for axes, result in zip(grid, results, strict=False):
        games = sum(result.histogram.values())
        shares = [100 * result.histogram.get(count, 0) / games for count in guesses]
        axes.bar(guesses, shares, color=["#c8452d" if 0 < cap < n else "#3b7a57" for n in guesses])
        opener = result.opener or "any opener"
        title = f"{result.strategy}\n{opener}: {result.mean:.3f}, {result.failed} lost"
        axes.set_title(title, fontsize=10, parse_math=False)
        axes.set_xticks(guesses[:: len(guesses) // 13 + 1])
        axes.spines[["top", "right"]].set_visible(False)
    for axes in grid[len(results) :]:
        axes.set_visible(False)
    figure.supxlabel("guesses", fontsize=10)
    figure.supylabel("% of answers", fontsize=10)
    image = io.BytesIO()
    figure.savefig(image, format=file_type(path), dpi=90)
    write_file(path, image.getvalue())
