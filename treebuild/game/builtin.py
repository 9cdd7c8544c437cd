"""The word lists that come with treebuild. lists/NOTICE.txt credits their sources."""

from __future__ import annotations

import os

from treebuild.errors import InputError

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
CODES = "mastermind", "mastermind-PxC", "bulls-and-cows"  # Lists that are made, and not stored.
CODES_CAP = 10
NAMES = *LISTS, *CODES
DAILY, DAILY_2026 = MODELS = "daily", "daily-2026"  # The built-in weights, of the same words.
# Where `history="online"` comes from. docs/reference.md credits it.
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


def names_codes(name: object) -> bool:
    return isinstance(name, str) and (
        name in CODES or (name.startswith("mastermind-") and not os.path.exists(name))
    )


def codes(name: str, most: int) -> list[str]:
    """Sorted, as `words` are."""
    from itertools import permutations, product

    if name == "bulls-and-cows":
        return list(map("".join, permutations("0123456789", 4)))
    sizes = {f"mastermind-{p}x{c}": (p, c) for p in range(2, 11) for c in range(2, 10)}
    if not (size := sizes.get("mastermind-4x6" if name == "mastermind" else name)):
        raise InputError(
            f"there is no file {name}. The built-in codes have 2 to 10 pegs and 2 to 9 colours, "
            "as in mastermind-4x6"
        )
    if (count := size[1] ** size[0]) > most:
        raise InputError(f"{name} has {count:,} codes, and the limit is {most:,}")
    return list(map("".join, product("123456789"[: size[1]], repeat=size[0])))


def name_of_codes(listed: Sequence[str]) -> str | None:
    for name in ("mastermind", "bulls-and-cows", f"mastermind-{len(listed[0])}x{max(listed)[0]}"):
        try:
            if codes(name, len(listed)) == sorted(listed):
                return name
        except InputError:
            continue
    return None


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
