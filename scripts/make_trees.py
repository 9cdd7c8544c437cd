#!/usr/bin/env python3
"""Regenerate trees/: every shipped tree, and the web page."""

import argparse
from pathlib import Path
from typing import Any

import treebuild

FOLDER = Path(__file__).resolve().parent.parent / "trees"

# tarse is the best opener for the daily model, and `daily` pays to solve 99% of the accepted words.
# Hard mode must try families one word at a time. There plast loses fewer words than salet does at
# the same mean.
RECIPES: dict[str, dict[str, Any]] = {
    "salet-daily": {"opener": "salet", "weights": "daily"},
    "salet-daily-hard": {"opener": "salet", "weights": "daily", "mode": "hard"},
    "salet": {"opener": "salet"},
    "tarse": {"opener": "tarse"},
    "salet-original": {"opener": "salet", "answers": "original"},
    "salet-hard": {"opener": "salet", "mode": "hard"},
    "daily": {"opener": "tarse", "weights": "daily", "fallback_price": 16},
    "daily-hard": {"opener": "plast", "weights": "daily", "mode": "hard", "fallback_price": 60},
    "safe": {"opener": "slant", "weights": "daily", "never_lose": True},
    "never-lose": {"opener": "tarns", "answers": "nyt-all"},
}


def daily_page() -> str:
    names = "salet-daily", "salet-daily-hard", "safe", "salet-original"
    first, *also, several = (FOLDER / f"{name}.msgpack" for name in names)
    return treebuild.export(first, "html", all=True, also=also, for_boards=several)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("names", nargs="*", metavar="NAME", help="default: all of them")
    parser.add_argument("--page", action="store_true", help="only the page")
    arguments = parser.parse_args()
    names = arguments.names or ([] if arguments.page else list(RECIPES))
    for name in set(names) - set(RECIPES):
        parser.error(f"no shipped tree is named {name}")
    for name in names:
        tree = treebuild.compile(**RECIPES[name])
        tree.save(FOLDER / f"{name}.msgpack")
        print(name, tree)
    (FOLDER / "daily.html").write_bytes(daily_page().encode())


if __name__ == "__main__":
    main()
