#!/usr/bin/env python3
"""Regenerate the shipped tables of every opener's total. Run make_trees.py --page afterwards.

Each takes up to five CPU-hours, and has four lines:
1. The core's 64-bit fingerprint of the table's game.
2. The least of the totals.
3. For each accepted word, in alphabetical order, how much higher its total is, as three DIGITS. If
   it has no tree within the cap, a ! comes first, and the total is that without a cap.
4. A digit for each of the 100 best, with ties in alphabetical order: the least worst case that
   keeps its total.
"""

import argparse
from pathlib import Path
from typing import Any

import treebuild
from treebuild.cli.progress import ConsoleReporter
from treebuild.core import Core
from treebuild.game import builtin

FOLDER = Path(builtin.__file__).parent / "lists"
DIGITS = [chr(n) for n in range(ord("#"), 127) if chr(n) not in "<\\"]  # A page would escape those.
LEADERS = 100  # These get their worst cases too.

# Each table's game, and a shipped tree for that.
RECIPES: dict[str, tuple[dict[str, Any], str]] = {
    "nyt": ({"answers": "nyt"}, "salet"),
    "daily": ({"weights": "daily"}, "salet-daily"),
    "nyt-hard": ({"answers": "nyt", "mode": "hard"}, "salet-hard"),
    "daily-hard": ({"weights": "daily", "mode": "hard"}, "salet-daily-hard"),
}


def _totals(journal: Path, **options: Any) -> dict[str, int]:
    """0 for an opener that has no tree."""
    rows = treebuild.rank(all=True, journal=journal, reporter=ConsoleReporter(), **options)
    return dict(sorted((row.opener, int(row.total or 0)) for row in rows))


def table(name: str, folder: Path) -> str:
    options, tree = RECIPES[name]
    totals, uncapped = _totals(folder / f"{name}.journal", **options), {}
    if none := [word for word, total in totals.items() if not total]:
        journal = folder / f"{name}-uncapped.journal"
        uncapped = _totals(journal, **options, max_guesses=0, openers=none)
    return written(tree, totals | uncapped, set(uncapped))


def written(tree: str, totals: dict[str, int], uncapped: set[str]) -> str:
    least, base = min(totals.values()), len(DIGITS)
    if max(totals.values()) - least >= base**3:
        raise SystemExit("a table cannot hold these totals")
    leaders = sorted((w for w in totals if w not in uncapped), key=totals.__getitem__)[:LEADERS]
    # Advice has the least worst case that keeps the total.
    core = Core(treebuild.load(tree).game)
    listed = {"field": core.tiled(leaders), "scores": [0] * LEADERS, "top": LEADERS}
    found = core.search("advise", **core.rows(()), **listed, time_limit=1e6)
    worst = {guess["guess"]: guess["worst"] for guess in found["guesses"]}
    lines = [
        core.ask("fingerprint"),
        str(least),
        "".join(
            "!" * (word in uncapped)
            + "".join(DIGITS[(total - least) // base**n % base] for n in (2, 1, 0))
            for word, total in totals.items()
        ),
        "".join(str(worst[word]) for word in leaders),
    ]
    return "\n".join([*lines, ""])


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("name", choices=RECIPES)
    parser.add_argument("journals", type=Path, help="a folder for those, which let a run resume")
    given = parser.parse_args()
    (FOLDER / f"openers-{given.name}.txt").write_bytes(table(given.name, given.journals).encode())
