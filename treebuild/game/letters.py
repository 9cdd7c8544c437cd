"""One spelling for each word: composed accents, lower case, and the game's folded letters."""

from __future__ import annotations

from treebuild.errors import InputError

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Mapping

_INVISIBLE = dict.fromkeys(map(ord, "\u00ad\u200b\u200c\u200d\u200e\u200f\u2060\ufeff"))


def compose(text: str) -> str:
    """Compose accents, so that a tile is one character, and drop invisible marks."""
    if text.isascii():
        return text
    import unicodedata

    return unicodedata.normalize("NFC", text.translate(_INVISIBLE))


class Spelling:
    """Lower-cases without changing a word's length.

    >>> Spelling.detect("İNCİR KIRIK").word("KIRİK"), Spelling().word("GEFÄẞ")
    ('kırik', 'gefäß')
    """

    def __init__(self, dotless: bool = False, fold: Mapping[str, str] | None = None) -> None:
        self.dotless = dotless  # The capital of ı is I, as in Turkish.
        self.fold = dict(fold or {})
        self._folding = {ord(old): new for old, new in self.fold.items()}

    @classmethod
    def detect(cls, text: str, fold: Mapping[str, str] | str | None = None) -> Spelling:
        """The spelling for a game whose words make up `text`."""
        text = compose(text)
        plain = cls(any(letter in text for letter in "ıİğĞ"))
        return cls(plain.dotless, _read_fold(fold, plain)) if fold else plain

    def word(self, text: str) -> str:
        text = compose(text.strip())
        if self.dotless:
            text = text.replace("I", "ı")
        # Python lowers İ to an i and a combining dot.
        text = compose(text.replace("İ", "i").lower().replace("i\u0307", "i"))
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
            raise InputError(f"--fold takes pairs of single letters, such as á=a, not {item!r}")
        old, new = table.get(old, old), table.get(new, new)
        if old != new:
            table = {key: new if value == old else value for key, value in table.items()}
            table[old] = new
    return dict(sorted(table.items()))
