"""The word lists that come with treebuild. lists/NOTICE.txt credits their sources."""

from __future__ import annotations

import os

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

# Each list, and the list of words that its game accepts.
LISTS = {
    "nyt": "nyt-all",
    "nyt-all": "nyt-all",
    "original": "original-all",
    "original-all": "original-all",
}
DAILY, DAILY_2026 = MODELS = "daily", "daily-2026"  # The built-in weights, of the same words.
# Where `history="online"` comes from. docs/history.md credits it.
ONLINE = "https://raw.githubusercontent.com/willray73-sys/wordle-words/main/public/used_dated.json"
TABLES = ("nyt", DAILY, "nyt-hard", "daily-hard")  # The games with a table of all openers.
# Cached by hand, as `functools` would slow the player's start.
_weights: dict[str, dict[str, int]] = {}


def address_of(history: object) -> str | None:
    """The web address that a source of past answers stands for, if it is no file."""
    if isinstance(history, str) and history.lower().startswith(("http://", "https://")):
        return history
    return ONLINE if history == "online" else None


def _text(name: str) -> str:
    path = os.path.join(os.path.dirname(__file__), "lists", f"{name}.txt")
    with open(path, encoding="utf-8") as file:
        return file.read()


def words(name: str) -> list[str]:
    """A built-in list: sorted, in lower case, without repeats."""
    return _text(name).split()


def weights(model: str) -> dict[str, int]:
    if model not in _weights:
        tokens = _text(model).split()
        _weights[model] = dict(zip(tokens[::2], map(int, tokens[1::2]), strict=True))
    return _weights[model]


def commonness() -> dict[str, int]:
    """From 1 to 100. It settles ties in every game, so it must not follow the odds of `daily`."""
    return weights(DAILY_2026)


def familiarity() -> dict[str, int]:
    """Eight times a word's commonness; or under 8 for one such as a plural, which has none."""
    if "familiar" not in _weights:
        graded = {word: 8 * weight for word, weight in commonness().items()}
        for level, line in enumerate(_text("familiar").splitlines()):  # Commonest first.
            graded.update(dict.fromkeys(line.split(), 7 - level))
        _weights["familiar"] = graded
    return _weights["familiar"]


def opener_tables() -> list[str]:
    return [_text(f"openers-{name}") for name in TABLES]


def slurs_among(accepted: Sequence[str]) -> frozenset[str]:
    """The slurs of an English game. In another language the same letters may be harmless."""
    if not (found := frozenset(words("slurs")).intersection(accepted)):
        return found
    english, sample = _text("nyt-all"), accepted[:: len(accepted) // 20 + 1]
    return found if 2 * sum(word in english for word in sample) >= len(sample) else frozenset()


def name_of(listed: Sequence[str]) -> str:
    """The name of the built-in list that has just these words, or else a digest of them."""
    from hashlib import sha256

    text = "".join(f"{word}\n" for word in sorted(listed))
    digest = f"sha256:{sha256(text.encode()).hexdigest()}"
    return next((name for name in LISTS if _text(name) == text), digest)
