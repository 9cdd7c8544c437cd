"""How the library tells its caller about notes and progress."""


class TreebuildNote(UserWarning):
    """Something that the caller should know, such as a skipped line."""


class Reporter:
    """Issues notes as warnings and ignores progress. Subclass it to do otherwise."""

    def note(self, text: str) -> None:
        import warnings

        warnings.warn(text, TreebuildNote, stacklevel=2)

    def progress(self, task: str, done: int, total: int, status: str = "") -> None:
        """Called several times a second during long work."""


class Silent(Reporter):
    """Says nothing at all."""

    def note(self, text: str) -> None:
        pass


WARN = Reporter()  # The default.


def plural(count: int, noun: str) -> str:
    """
    >>> plural(1, "guess"), plural(2309, "guess"), plural(0, "word")
    ('1 guess', '2,309 guesses', '0 words')
    """
    ending = "" if count == 1 else "es" if noun.endswith("s") else "s"
    return f"{count:,} {noun}{ending}"


def some(words: list[str] | tuple[str, ...], most: int = 5) -> str:
    """
    >>> some(["a", "b", "c"], 2)
    'a, b and 1 more'
    """
    rest = f" and {len(words) - most:,} more" if len(words) > most else ""
    return ", ".join(words[:most]) + rest
