"""The colours that a guess gets, written as B (grey), Y (yellow) and G (green)."""

from __future__ import annotations

from treebuild.errors import InputError
from treebuild.game.letters import Spelling

COLOURS = "BYG"
NAMES = {"B": "grey", "Y": "yellow", "G": "green"}
_SPELLINGS = {
    **dict.fromkeys("Bb0.-_⬛⬜", "B"),
    **dict.fromkeys("Yy1🟨🟦", "Y"),
    **dict.fromkeys("Gg2🟩🟧", "G"),
    # Pasted squares often carry variation selectors or joiners.
    **dict.fromkeys("\ufe0e\ufe0f\u200b\u200d\ufeff", ""),
}
_DIGITS = str.maketrans(COLOURS, "012")


def tiles(guess: str, answer: str) -> str:
    """The feedback for two words that are already spelled alike."""
    spare = [a for g, a in zip(guess, answer, strict=True) if g != a]
    colours = ""
    for g, a in zip(guess, answer, strict=True):
        if g == a:
            colours += "G"
        elif g in spare:
            spare.remove(g)
            colours += "Y"
        else:
            colours += "B"
    return colours


def feedback(guess: str, answer: str) -> str:
    """Greens are marked first; then, left to right, yellows while the answer has copies to spare.

    >>> feedback("speed", "ABIDE")
    'BBYBY'
    """
    spell = Spelling.detect(guess + answer).word
    guess, answer = spell(guess), spell(answer)
    if len(guess) != len(answer):
        raise InputError(f"{guess!r} and {answer!r} differ in length")
    return tiles(guess, answer)


def is_feedback(text: str) -> bool:
    """Whether `text` holds colours and nothing else."""
    return bool(text.strip()) and all(c in _SPELLINGS or c.isspace() for c in text)


def parse(text: str, length: int) -> str:
    """Read feedback in any accepted spelling.

    >>> parse("- y 2 ⬛ 🟧", 5)
    'BYGBG'
    """
    for c in text:
        if c not in _SPELLINGS and not c.isspace():
            raise InputError(
                f"{text!r} is not feedback: {c!r} is no colour. "
                "Use B for grey, Y for yellow and G for green"
            )
    colours = "".join(_SPELLINGS.get(c, "") for c in text)
    if len(colours) != length:
        raise InputError(f"feedback needs {length} tiles, but {text!r} has {len(colours)}")
    return colours


def to_digits(colours: str) -> str:
    return colours.translate(_DIGITS)


def to_number(colours: str) -> int:
    """The tiles as a number in base 3, first tile highest."""
    return int(to_digits(colours), 3)


def from_number(number: int, length: int) -> str:
    """
    >>> from_number(to_number("BYGBB"), 5)
    'BYGBB'
    """
    return "".join(COLOURS[number // 3**place % 3] for place in reversed(range(length)))
