"""The word lists that come with treebuild. lists/NOTICE.txt credits their sources."""

from __future__ import annotations

import os
from functools import cache

# Each list, and the list of words that its game accepts.
LISTS = {
    "nyt": "nyt-all",
    "nyt-all": "nyt-all",
    "original": "original-all",
    "original-all": "original-all",
}
DAILY = "daily"  # The name of the built-in weights.


def _tokens(name: str) -> list[str]:
    path = os.path.join(os.path.dirname(__file__), "lists", f"{name}.txt")
    with open(path, encoding="utf-8") as file:
        return file.read().split()


def words(name: str) -> list[str]:
    """A built-in list: sorted, in lower case, without repeats."""
    return _tokens(name)


@cache
def commonness() -> dict[str, int]:
    """The `daily` weights, from 1 to 100. Words that they leave out are obscure."""
    tokens = _tokens(DAILY)
    return dict(zip(tokens[::2], map(int, tokens[1::2]), strict=True))
