"""One spelling for each word: composed accents, lower case, and the game's folded letters."""

from __future__ import annotations

from treebuild.errors import InputError

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Mapping, Sequence

FINALS = dict(zip("כמנפצσ", "ךםןףץς", strict=True))  # Hebrew and Greek end words with these.
JOINERS = "\u200c\u200d"  # They decide where a grapheme ends.
_INVISIBLE = "\u00ad\u200b\u200e\u200f\u2060\ufeff" + JOINERS


def visible(text: str, keep: str = "") -> str:
    for mark in "" if text.isascii() else _INVISIBLE:
        text = text if mark in keep else text.replace(mark, "")
    return text


def compose(text: str, keep: str = "") -> str:
    """Compose accents, so that a letter is one character, and drop invisible marks."""
    if text.isascii():
        return text
    import unicodedata

    return unicodedata.normalize("NFC", visible(text, keep))


def is_letters(text: str) -> bool:
    """Like str.isalpha, but allows the marks that belong to letters."""
    if text.isalpha() or text.isascii():
        return text.isalpha()
    import unicodedata

    return text[0].isalpha() and all(unicodedata.category(c)[0] in "LM" for c in visible(text))


def printable(text: str) -> bool:
    """Like str.isprintable, but allows letters that are newer than this Python's Unicode."""
    if text.isprintable():
        return True
    import unicodedata

    def unassigned(letter: str) -> bool:
        # Unicode keeps these for invisible controls, or promises never to assign them.
        code = ord(letter)
        reserved = 0x2060 <= code <= 0x206F or 0xFFF0 <= code <= 0xFFF8 or code >> 12 == 0xE0
        never = 0xFDD0 <= code <= 0xFDEF or code & 0xFFFE == 0xFFFE
        return unicodedata.category(letter) == "Cn" and not reserved and not never

    return all(letter.isprintable() or unassigned(letter) for letter in set(text))


def folded_finals(words: Sequence[str], fold: Mapping[str, str]) -> dict[str, str]:
    """The fold that a list has had, if its words end in plain forms and never in final ones."""
    endings = {word[-1] for word in words}
    if endings.isdisjoint(FINALS) or not endings.isdisjoint(FINALS.values()):
        return {}
    return {final: fold.get(plain, plain) for plain, final in FINALS.items()}


def with_finals(word: str, fold: Mapping[str, str]) -> str:
    """Where `fold` joins the two forms of a letter, the final one ends the word, and only that.

    >>> with_finals("σοφοσ", {"ς": "σ"}), with_finals("ςοφος", {"σ": "ς"})
    ('σοφος', 'σοφος')
    """
    for plain, final in FINALS.items():
        if fold.get(plain, plain) == fold.get(final, final):
            word = word[:-1].replace(final, plain) + word[-1:].replace(plain, final)
    return word


class Spelling:
    """Lower-cases without changing a word's length.

    >>> Spelling.detect("İNCİR KIRIK").word("KIRİK"), Spelling().word("GEFÄẞ")
    ('kırik', 'gefäß')
    """

    def __init__(
        self,
        dotless: bool = False,
        fold: Mapping[str, str] | None = None,
        clean: Callable[[str], str] = compose,
    ) -> None:
        self.dotless = dotless  # The capital of ı is I, as in Turkish.
        self.fold, self.clean = dict(fold or {}), clean
        self._folding = {ord(old): new for old, new in self.fold.items()}

    @classmethod
    def detect(
        cls,
        text: str,
        fold: Mapping[str, str] | str | None = None,
        clean: Callable[[str], str] = compose,
    ) -> Spelling:
        """The spelling for a game whose words make up `text`."""
        text = compose(text)
        plain = cls(any(letter in text for letter in "ıİğĞ"), None, clean)
        return cls(plain.dotless, _read_fold(fold, plain), clean) if fold else plain

    def unfolded(self, text: str) -> str:
        text = self.clean(text.strip())
        if self.dotless:
            text = text.replace("I", "ı")
        # Python lowers İ to an i and a combining dot.
        return self.clean(text.replace("İ", "i").lower().replace("i\u0307", "i"))

    def word(self, text: str) -> str:
        text = self.unfolded(text)
        return text.translate(self._folding) if self._folding else text


def _read_fold(fold: Mapping[str, str] | str, spelling: Spelling) -> dict[str, str]:
    """Letters joined by a chain of pairs all become the last one."""
    if isinstance(fold, str):
        items = [item.strip() for item in fold.split(",") if item.strip()]
    else:
        items = [f"{old}={new}" for old, new in fold.items()]
    table: dict[str, str] = {}
    for item in items:
        old, _, new = (spelling.word(side) for side in item.partition("="))
        if len(old) != 1 or len(new) != 1:
            raise InputError(f"`fold` takes pairs of single letters, such as á=a, not {item!r}")
        old, new = table.get(old, old), table.get(new, new)
        if old != new:
            table = {key: new if value == old else value for key, value in table.items()}
            table[old] = new
    return dict(sorted(table.items()))
