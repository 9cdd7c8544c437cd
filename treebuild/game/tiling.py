"""What one tile of a word is. Words stay plain text, and are split where their tiles matter."""

from __future__ import annotations

from treebuild.errors import InputError
from treebuild.game.letters import JOINERS, compose, printable, visible

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterable, Sequence

KINDS = ("letters", "graphemes", "raw", "listed")
LONGEST_LISTED = 5  # Code points. Anything longer is more likely a misspelled kind.

# Only to suggest an option, when a list's words differ in length.
_ALPHABETS = {
    "Croatian": "dž,lj,nj",
    "Czech": "ch",
    "Dutch": "ij",
    "Slovak": "ch,dz,dž",
    "Spanish": "ch,ll",
    "Welsh": "ch,dd,ff,ng,ll,ph,rh,th",
    "Hungarian": "cs,dz,dzs,gy,ly,ny,sz,ty,zs",
    "Albanian": "dh,gj,ll,nj,rr,sh,th,xh,zh",
}


def _graphemes(text: str) -> list[str]:
    import regex

    return regex.findall(r"\X", text)


class Tiling:
    """From the left, a tile is the longest of the `long` ones that fits, or else one code point.

    A game lists the graphemes that its words have, so it does not depend on Unicode's version.

    >>> Tiling("listed", ["ll", "dd"]).split("lladd")
    ('ll', 'a', 'dd')
    """

    def __init__(self, kind: str = "letters", long: Iterable[str] = (), length: int = 0) -> None:
        self.kind, self.long, self._length = kind, frozenset(long), length
        self._sizes = sorted(set(map(len, self.long)), reverse=True)
        self._known: dict[str, Sequence[str]] = {}

    @classmethod
    def named(cls, given: str | Iterable[str] | None) -> Tiling:
        """What `tiles` means, before any word has been seen."""
        if given is None or given in KINDS[:3]:
            return cls(str(given or "letters"))
        items = given.split(",") if isinstance(given, str) else map(str, given)
        long = [tile for item in items if len(tile := compose(item.strip()).lower()) > 1]
        if not long or any(len(t) > LONGEST_LISTED or " " in t or not printable(t) for t in long):
            raise InputError(
                "`tiles` takes letters, graphemes, raw or a list of many-letter tiles such as "
                f"ch,dd,ll, not {given!r}"
            )
        return cls("listed", long)

    def settled(self, words: Sequence[str]) -> Tiling:
        """The tiling of a game that has these words."""
        if self.kind != "graphemes":
            return self
        long = {tile for word in words for tile in self.split(word) if len(tile) > 1}
        return Tiling(self.kind, long, len(self.split(words[0]))) if long else LETTERS

    def describe(self) -> dict[str, object]:
        """As files store it. Empty for plain letters."""
        record = {"kind": self.kind, "long": sorted(self.long)}
        return {} if self.kind == "letters" else {"tiles": record}

    def visible(self, text: str) -> str:
        return visible(text, JOINERS if self.kind == "graphemes" else "")

    def clean(self, text: str) -> str:
        """Without invisible marks, and with accents composed unless tiles are raw."""
        if self.kind == "raw":
            return visible(text)
        return compose(text, JOINERS if self.kind == "graphemes" else "")

    def allows(self, text: str) -> bool:
        """Whether words may hold all of `text`."""
        return " " not in text and printable(visible(text) if self.kind == "graphemes" else text)

    @property
    def split(self) -> Callable[[str], Sequence[str]]:
        return self._split if self.long or self.kind == "graphemes" else str

    def _split(self, word: str) -> Sequence[str]:
        if word not in self._known:
            tiles, at = [], 0
            while at < len(word):
                size = next((n for n in self._sizes if word[at : at + n] in self.long), 1)
                tiles.append(word[at : at + size])
                at += size
            unseen = self.kind == "graphemes" and len(tiles) != self._length
            self._known[word] = tuple(_graphemes(word) if unseen else tiles)
        return self._known[word]

    def size(self, text: str) -> int:
        """The tiles of a word as it was written."""
        return len(self.split(self.clean(text).lower() if self.long else self.clean(text)))

    def other_kinds(self, written: Sequence[str], alphabets: bool) -> dict[str, int]:
        """The other values of `tiles` that give all these words one length, and those lengths."""
        names = [] if "".join(written).isascii() else list(KINDS[:3])
        found: dict[str, int] = {}
        for name in names + list(_ALPHABETS.values()) * alphabets:
            other = Tiling.named(name)
            size = other.size(written[0])
            if all(other.size(word) == size for word in written) and any(
                self.size(word) != size for word in written
            ):
                found[name] = size
                if other.long:
                    break
        return found


LETTERS = Tiling()
