#!/usr/bin/env python3
"""Regenerate the shipped tables of every opener's total. Run make_trees.py --page afterwards.

Each takes many minutes, and has three lines:
1. The core's 64-bit fingerprint of the table's game.
2. The total of each accepted word, in alphabetical order, as four digits in base 36.
3. A digit for each of the 100 best, with ties in alphabetical order: the least worst case that
   keeps its total.
"""

import argparse
from pathlib import Path
from typing import Any

from numpy import base_repr

import treebuild
from treebuild.cli.progress import ConsoleReporter
from treebuild.core import Core
from treebuild.game import builtin

FOLDER = Path(builtin.__file__).parent / "lists"
LEADERS = 100  # These get their worst cases too.

# Each table's game, and a shipped tree for that.
RECIPES: dict[str, tuple[dict[str, Any], str]] = {
    "nyt": ({"answers": "nyt"}, "salet"),
    "daily": ({"weights": "daily"}, "salet-daily"),
}


def table(name: str, journal: Path | None) -> str:
    options, tree = RECIPES[name]
    rows = treebuild.rank(all=True, journal=journal, reporter=ConsoleReporter(), **options)
    totals = dict(sorted((row.opener, int(row.total or 0)) for row in rows))
    if not all(0 < total < 36**4 for total in totals.values()):
        raise SystemExit("a table cannot hold these totals")
    leaders = sorted(totals, key=totals.__getitem__)[:LEADERS]
    # Advice has the least worst case that keeps the total.
    core = Core(treebuild.load(tree).game)
    listed = {"field": core.tiled(leaders), "scores": [0] * LEADERS, "top": LEADERS}
    found = core.search("advise", **core.rows(()), **listed, time_limit=1e6)
    worst = {guess["guess"]: guess["worst"] for guess in found["guesses"]}
    lines = [
        core.ask("fingerprint"),
        "".join(base_repr(total, 36).lower().zfill(4) for total in totals.values()),
        "".join(str(worst[word]) for word in leaders),
    ]
    return "\n".join([*lines, ""])


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("name", choices=RECIPES)
    parser.add_argument("--journal", type=Path, help="lets the run resume")
    given = parser.parse_args()
    (FOLDER / f"openers-{given.name}.txt").write_bytes(table(given.name, given.journal).encode())
