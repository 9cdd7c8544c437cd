"""Where a list's words come from: a file, a built-in list or Python."""

from __future__ import annotations

import os
import re
from collections.abc import Callable, Iterable, Mapping
from itertools import islice
from typing import TYPE_CHECKING, NamedTuple

from treebuild.errors import InputError, WrongTypeError
from treebuild.game import builtin
from treebuild.game.model import MAX_WORDS
from treebuild.game.tiling import LETTERS, Tiling
from treebuild.game.types import Path
from treebuild.reading.text import Text, read_text, split_key
from treebuild.report import Reporter

if TYPE_CHECKING:
    from treebuild.reading.wordfile import Entry

MOST = 8 * MAX_WORDS  # Distinct words in a list. That leaves room for names, and for `exclude`.
TOO_MANY = f"it has too many words: the limit is {MAX_WORDS:,}"
NAMING = ("exclude", "drop", "give_up")  # These only name words of the other lists.
Words = Path | Iterable[str]  # A built-in name, a path, or the words themselves.


class Source(NamedTuple):
    """A built-in list has its `clean` words too: sorted, distinct and in lower case."""

    text: Text
    entries: Callable[[], Iterable[Entry]]  # A dictionary has too many to keep.
    clean: list[str] | None = None
    separator: str | None = None  # Of a table's columns.


def read_source(
    source: Words | Mapping[str, object],
    role: str,
    reporter: Reporter,
    tiling: Tiling = LETTERS,
    mixed: bool = False,
) -> Source:
    """`role` is the option that names it. A `mixed` one may be a dictionary."""
    text = Text(f"`{role}`", "", "", tiling)
    if role == "weights" and (isinstance(source, Mapping) or source in builtin.MODELS):
        from fractions import Fraction

        given = source if isinstance(source, Mapping) else builtin.weights(str(source))
        if odd := [word for word in given if not isinstance(word, str)]:
            raise WrongTypeError("a word", "text", odd[0])
        written = {w: str(float(v) if isinstance(v, Fraction) else v) for w, v in given.items()}
        return Source(text, lambda: ((word, 0, weight, "") for word, weight in written.items()))
    if not isinstance(source, (str, os.PathLike)):
        words = list(source)
        if not all(isinstance(word, str) for word in words):
            raise InputError(f"`{role}` must be strings")
        return Source(text, lambda: ((word.strip(), 0, "", "") for word in words))
    made = builtin.names_codes(source)
    if role != "weights" and isinstance(source, str) and (made or source in builtin.LISTS):
        words = builtin.codes(source, MAX_WORDS) if made else builtin.words(source)
        return Source(text._replace(name=source), lambda: ((w, 0, "", "") for w in words), words)
    if (path := split_key(source)[0]) != "-" and not os.path.exists(path):
        kind, names = (role, builtin.MODELS) if role == "weights" else ("lists", builtin.NAMES)
        known = f"the built-in {kind} are {', '.join(names)}"
        raise InputError(f"`{role}`: there is no file {path}, and {known}")
    from treebuild.reading.wordfile import WordFile

    text, kind = read_text(source, tiling), "dictionary" if mixed else "words"
    kind = "names" if role in NAMING else role if role == "weights" else kind
    if kind == "words" and not text.key and text.content[6 * MOST :]:  # Refuse it without delay.
        pieces = islice(re.finditer(r"[^\W\d_]+", text.content), 2 * MOST)
        if len({piece[0] for piece in pieces}) > MOST:
            raise text.error(0, TOO_MANY)
    file = WordFile(text, kind, reporter)
    return Source(text, file.entries, None, file.table.separator)
