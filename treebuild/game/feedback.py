"""The colours that a guess gets, written as B (grey), Y (yellow) and G (green)."""

from __future__ import annotations

from treebuild.errors import InputError, WrongTypeError
from treebuild.game.letters import Spelling
from treebuild.game.tiling import Tiling

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable, Sequence

    from treebuild.game.types import Feedback

COLOURS = "BYG"
KINDS = ("colours", "counts")
SQUARES = "⬛⬜◼◻◾◽🟨🟦🟪🟩🟧"
_SPELLINGS = {
    **dict.fromkeys("Bb0.-_⬛⬜◼◻◾◽", "B"),
    **dict.fromkeys("Yy1🟨🟦🟪", "Y"),
    **dict.fromkeys("Gg2🟩🟧", "G"),
    # Pasted squares often carry variation selectors or joiners.
    **dict.fromkeys("\ufe0e\ufe0f\u200b\u200d\u200e\u200f\ufeff", ""),
}
_DIGITS = str.maketrans(COLOURS, "012")


def tiles(guess: Sequence[str], answer: Sequence[str]) -> str:
    """The feedback for the tiles of two words that are already spelled alike."""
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


_colours = tiles  # For where an argument has that name.


def as_counts(colours: str) -> str:
    """In order, the colours tell only how many there are of each."""
    return "".join(sorted(colours, key="GYB".index))


def check_kind(kind: str) -> str:
    if kind not in KINDS:
        raise InputError(f"`feedback` must be {' or '.join(KINDS)}, not {kind!r}")
    return kind


def feedback(
    guess: str,
    answer: str,
    tiles: str | Iterable[str] | None = None,
    *,
    feedback: Feedback = "colours",
) -> str:
    """Greens are marked first; then, left to right, yellows while the answer has copies to spare.

    >>> feedback("speed", "ABIDE")
    'BBYBY'
    >>> feedback("1123", "2131", feedback="counts")
    'GYYY'
    """
    for word in (guess, answer):
        if not isinstance(word, str):
            raise WrongTypeError("a word", "text", word)
    tiling = Tiling.named(tiles)
    spell = Spelling.detect(guess + answer, None, tiling.clean).word
    guess, answer = spell(guess), spell(answer)
    if len(tiling.split(guess)) != len(tiling.split(answer)):
        raise InputError(f"{guess!r} and {answer!r} differ in length")
    colours = _colours(tiling.split(guess), tiling.split(answer))
    return as_counts(colours) if check_kind(feedback) == "counts" else colours


def is_feedback(text: str) -> bool:
    """Whether `text` holds colours and nothing else."""
    return (
        isinstance(text, str)
        and bool(text.strip())
        and all(c in _SPELLINGS or c.isspace() for c in text)
    )


def as_text(marks: object) -> str:
    """Python callers may give feedback tile by tile, as in [0, 1, 0, 0, 2]."""
    if isinstance(marks, str):
        return marks
    if not hasattr(marks, "__iter__") or (isinstance(marks, bytes) and marks.isalpha()):
        raise WrongTypeError("feedback", "like 'BYBBG' or [0, 1, 0, 0, 2]", marks)
    return "".join(map(str, marks))


def parse(text: str, length: int | None = None) -> str:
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
    if length not in (None, len(colours)):
        raise InputError(f"feedback needs {length} tiles, but {text!r} has {len(colours)}")
    return colours


def is_plain_row(text: str, length: int) -> bool:
    """Whether it has a mark for each tile, in one style. Among counts, 1G2Y and ⬛⬛⬜⬜ are not
    meant tile by tile."""
    if not is_feedback(text) or len(colours := parse(text)) != length:
        return False
    marks = {c.upper() for c in text if _SPELLINGS.get(c)}
    return len(marks) == len(set(colours)) and len({c.isdigit() for c in marks}) == 1


def spelled_out(text: str, length: int) -> str:
    """`text`, with colours for any numbers of greens and yellows at its end.

    >>> spelled_out("1123=1+2", 4)
    '1123=GYYB'
    """
    word, equals, marks = text.rpartition("=")
    greens, _, yellows = marks.partition("+")
    if not (greens.isdecimal() and yellows.isdecimal() and len(marks) <= 5):
        return text
    if int(greens) + int(yellows) > length:
        raise InputError(f"{marks} is more than the {length} tiles of a row")
    return word + equals + ("G" * int(greens) + "Y" * int(yellows)).ljust(length, "B")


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
