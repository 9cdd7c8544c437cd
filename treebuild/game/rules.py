"""Which guesses each mode allows, and which words the feedback leaves."""

from __future__ import annotations

from treebuild.errors import InputError
from treebuild.game.feedback import NAMES, tiles

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterable, Sequence

    Split = Callable[[str], Sequence[str]]  # From a word to its tiles.

Move = tuple[str, str]  # A guess and its feedback.
MODES = ("normal", "hard", "strict")


def check_mode(mode: object) -> None:
    if mode not in MODES:
        raise InputError(f"the mode must be one of {', '.join(MODES)}, not {mode!r}")


def violation(mode: str, guess: str, moves: Iterable[Move], split: Split = str) -> str | None:
    """Why `guess` is illegal after `moves`, or None.

    >>> violation("hard", "slows", [("alley", "BYYBB")])
    "after alley=BYYBB it must contain 'l' 2 times"
    """
    if mode == "normal":
        return None
    own = split(guess)
    for word, colours in moves:
        earlier = split(word)
        if mode == "strict":
            if tiles(earlier, own) != colours:
                return f"it does not fit {word}={colours}"
            continue
        coloured = [c for c, colour in zip(earlier, colours, strict=True) if colour != "B"]
        for place, colour in enumerate(colours):
            if colour == "G" and own[place] != earlier[place]:
                return f"after {word}={colours} letter {place + 1} must be {earlier[place]!r}"
        for letter in coloured:
            if own.count(letter) < (count := coloured.count(letter)):
                times = f" {count} times" if count > 1 else ""
                return f"after {word}={colours} it must contain {letter!r}{times}"
    return None


def fitting(words: Iterable[str], moves: Iterable[Move], split: Split = str) -> list[str]:
    """The words that would have given all this feedback."""
    left = list(words)
    for played, colours in moves:
        # Letters that must or cannot occur rule out most words far sooner than `tiles` does.
        guess = split(played)
        present = {c for c, colour in zip(guess, colours, strict=True) if colour != "B"}
        for letter in set(guess) if split is str else present:  # A grey may be part of a tile.
            wanted = letter in present
            left = [word for word in left if (letter in word) == wanted]
        left = [word for word in left if tiles(guess, split(word)) == colours]
    return left


def explain_no_fit(
    words: Iterable[str], moves: Sequence[Move], most: int = 8, split: Split = str
) -> str:
    """Point to the single tiles whose change would make a word fit, earlier words' first."""
    fixes: dict[tuple[int, int, str], list[str]] = {}
    for word in words:
        wrong: list[tuple[int, int, str]] = []
        for number, (guess, colours) in enumerate(moves):
            real = tiles(split(guess), split(word))
            wrong += [(number, i, real[i]) for i in range(len(real)) if real[i] != colours[i]]
            if len(wrong) > 1:
                break
        if len(wrong) == 1:
            fixes.setdefault(wrong[0], []).append(word)
    if not fixes:
        return "no word fits that feedback, and no change of a single tile would make one fit"
    lines = ["no word fits that feedback. One of these tiles may be wrong:"]
    for (number, place, colour), found in list(fixes.items())[:most]:
        guess, colours = moves[number]
        fixed = colours[:place] + colour + colours[place + 1 :]
        more = f" and {len(found) - 1} more" if len(found) > 1 else ""
        lines.append(
            f"  guess {number + 1}, tile {place + 1} ({split(guess)[place]}): if {NAMES[colour]}, "
            f"{guess}={fixed} fits {found[0]}{more}"
        )
    return "\n".join(lines)
