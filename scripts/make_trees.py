#!/usr/bin/env python3
"""Regenerate trees/: every shipped tree, and the daily tree's web page."""

import argparse
from pathlib import Path
from typing import Any

import treebuild

FOLDER = Path(__file__).resolve().parent.parent / "trees"

# docs/trees.md says how the openers were chosen.
RECIPES: dict[str, dict[str, Any]] = {
    "salet": {"opener": "salet"},
    "tarse": {"opener": "tarse"},
    "salet-original": {"opener": "salet", "answers": "original"},
    "salet-hard": {"opener": "salet", "mode": "hard"},
    "daily": {"opener": "tarse", "weights": "daily", "fallback_price": 16},
    "daily-hard": {"opener": "plast", "weights": "daily", "mode": "hard", "fallback_price": 60},
    "never-lose": {"opener": "tarns", "answers": "nyt-all"},
}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("names", nargs="*", metavar="NAME", help="default: all of them")
    names = parser.parse_args().names or list(RECIPES)
    for name in set(names) - set(RECIPES):
        parser.error(f"no shipped tree is named {name}")
    for name in names:
        tree = treebuild.compile(**RECIPES[name])
        tree.save(FOLDER / f"{name}.msgpack")
        print(name, tree)
        if name == "daily":
            (FOLDER / "daily.html").write_bytes(treebuild.export(tree, "html", all=True).encode())


if __name__ == "__main__":
    main()
