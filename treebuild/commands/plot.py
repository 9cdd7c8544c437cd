"""What the commands' plots share: matplotlib, the colours, and fonts for any letters."""

from __future__ import annotations

import io
import os
import warnings
from typing import TYPE_CHECKING

from treebuild.errors import InputError
from treebuild.game.types import Path
from treebuild.machine import require_room_for_numpy
from treebuild.report import Reporter, some
from treebuild.tree.storage import check_writable, write_file

if TYPE_CHECKING:
    from matplotlib.axes import Axes

GREEN, RED, BLUE = "#3b7a57", "#c8452d", "#4c78b8"

require_room_for_numpy()
try:
    from matplotlib.backend_bases import FigureCanvasBase
    from matplotlib.figure import Figure as Figure
    from matplotlib.font_manager import findfont, fontManager, get_font
    from matplotlib.text import Text
except ImportError:
    raise InputError(
        "`plot` needs matplotlib. Install treebuild with its plot extra: "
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
            left = lacks(font.fname, missing) if usable and os.path.exists(font.fname) else missing
            if left != missing:
                text.set_fontfamily([*text.get_fontfamily(), font.name])
                missing = left
        unknown |= missing
    return unknown


def save(figure: Figure, path: Path, reporter: Reporter) -> None:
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


def two_panels(*titles: str) -> tuple[Figure, Axes, Axes]:
    figure = Figure(figsize=(10, 4), layout="constrained")
    left, right = figure.subplots(1, 2)
    for axes, title in zip((left, right), titles, strict=True):
        axes.set_title(title, parse_math=False)
        axes.spines[["top", "right"]].set_visible(False)
    left.set(xlabel="guesses", ylabel="answers")
    left.locator_params(integer=True)
    return figure, left, right


def among_all(means: list[float], marks: dict[str, float | None], ranked: int) -> Figure:
    """The `means` of those of the `ranked` openers that have a tree, with a line for each mark."""
    figure = Figure(figsize=(10, 4), layout="constrained")
    axes = figure.subplots()
    axes.spines[["top", "right"]].set_visible(False)
    none = f", and {ranked - len(means):,} with no tree" * (ranked > len(means))
    axes.set(title=f"{len(means):,} openers{none}", xlabel="mean guesses", ylabel="openers")
    axes.hist(means, bins=min(80, len(means) or 1), color=BLUE, alpha=0.4)
    lines, labels = [], []
    for n, (word, mean) in enumerate(marks.items()):
        lines += [axes.axvline(mean, color=f"C{n + 1}") if mean else axes.plot([], [], " ")[0]]
        place = mean and f"{mean:.4f}, place {1 + sum(other < mean for other in means):,}"
        labels += [f" {word}: {place or 'no tree'}"]
    for text in axes.legend(lines, labels).get_texts():
        text.set_parse_math(False)
    return figure
