"""A sheet of second guesses as a page to print."""

from __future__ import annotations

from html import escape
from string import Template

from treebuild.analysis.sheet import Sheet, Source, percent, remarks
from treebuild.web.export import FOLDER

PAPER_EMS, ROWS_ON_TWO_SHEETS = 59, 70  # Across and down, on both A4 and Letter.


def page(sheet: Sheet, source: Source) -> str:
    game = source.game
    opener = game.shown(sheet.opener)
    tiles = [
        escape(tile.upper() if opener.isascii() else tile) for tile in game.shown_tiles(opener)
    ]
    # In ems: the tiles and their marks, the word to play, and its chance.
    width = 2.15 * game.length + (0.75 if opener.isascii() else 1.2) * len(opener) + 4.2
    fit = list(sheet.second)[: ROWS_ON_TWO_SHEETS * max(int((PAPER_EMS + 1) / (width + 1)), 1)]

    def row(colours: str) -> str:
        painted = "".join(f'<i class="{c}">{t}</i>' for t, c in zip(tiles, colours, strict=True))
        return (
            f'<li><span dir="auto">{painted}</span><code>{colours}</code>'
            f"<b>{escape(game.shown(sheet.second[colours]))}</b>"
            f"{escape(percent(sheet.chance[colours]))}</li>"
        )

    rest = list(sheet.chance.values())[len(fit) :]
    return Template((FOLDER / "sheet.html").read_text(encoding="utf-8")).substitute(
        title=escape(f"Second guesses after {opener}"),
        remarks=escape(" ".join(remarks(sheet, source))),
        width=f"{width:.1f}",
        rows="\n".join(map(row, fit)),
        rest=f"There was no room for {len(rest):,} rarer rows, which are {sum(rest):.1%} of games."
        * bool(rest),
    )
