"""From a file that someone saved to its text, and text that a spreadsheet leaves alone."""

from __future__ import annotations

import os
import re
import sys
from typing import NamedTuple

from treebuild.errors import InputError
from treebuild.game.letters import is_letters
from treebuild.game.tiling import LETTERS, Tiling

MAX_BYTES = 16 << 20
_UNICODE = ["utf_8", "utf_16", "utf_16_le", "utf_16_be", "utf_32"]
_BOOLEANS = "true false vrai faux wahr falsch verdadero verdadeiro vero falso waar onwaar"
_BINARY = "this is binary data, not text. Save it as plain text or CSV, in UTF-8"


class Text(NamedTuple):
    """`key` names one of several lists in it. Accents are still as they were written."""

    name: str
    content: str
    key: str = ""
    tiling: Tiling = LETTERS

    def error(self, line: int, problem: str) -> InputError:
        return InputError(f"{self.place(line)}: {problem}")

    def place(self, line: int) -> str:
        return f"{self.name}, line {line}" if line else self.name


def spreadsheet_text(words: str) -> str:
    """A leading apostrophe keeps a spreadsheet from seeing a formula, a date or a boolean."""
    plain = is_letters(re.sub("[ ,]", "", words)) and words not in _BOOLEANS.split()
    return words if plain or re.fullmatch(r"[1-9][0-9]*", words) else f"'{words}"


def split_key(path: str | os.PathLike[str]) -> tuple[str, str]:
    """The file and the key of FILE:KEY. A file of that whole name wins."""
    file, _, key = (whole := os.fspath(path)).rpartition(":")
    keyed = not os.path.exists(whole) and (file == "-" or os.path.exists(file))
    return (file, key) if keyed else (whole, "")


def read_text(source: str | os.PathLike[str], tiling: Tiling = LETTERS) -> Text:
    """Read text in any Unicode encoding; `-` is standard input."""
    from charset_normalizer import from_bytes

    path, key = split_key(source)
    piped = path == "-" and isinstance(source, str)
    name = "standard input" if piped else path
    try:
        if piped:
            data = sys.stdin.buffer.read(MAX_BYTES + 1)
        else:
            with open(path, "rb") as file:
                data = file.read(MAX_BYTES + 1)
    except OSError as error:
        raise InputError(f"cannot read {name}: {error.strerror}") from None
    if b"treebuild-tree" in data[:64]:
        raise InputError(
            f"{name} is a compiled tree, not text. `treebuild export` makes text of it"
        )
    if len(data) > MAX_BYTES:
        raise InputError(f"{name} is larger than the limit of {MAX_BYTES >> 20} MB")
    # Word lists are not prose, so no reading is too messy. But almost any bytes are UTF-16 for one
    # long Chinese word, which is no list.
    readings = from_bytes(data, threshold=100, cp_isolation=_UNICODE, preemptive_behaviour=False)
    lists = [r for r in readings if r.encoding == "utf_8" or re.search("[\n\r\t ,;]", str(r))]
    if not lists:
        raise _not_unicode(name, data)
    content = str(lists[0]).replace("\r\n", "\n").replace("\r", "\n").rstrip("\x1a")
    text = Text(name, tiling.visible(content), key, tiling)
    if found := re.search("[\x00-\x08\x0e-\x1f\x7f-\x84\x86-\x9f\ufffd]", content):
        lost = "a letter was lost (\ufffd) when the file was converted. Save it again as UTF-8"
        raise text.error(
            content.count("\n", 0, found.start()) + 1, lost if found[0] == "\ufffd" else _BINARY
        )
    return text


def _not_unicode(name: str, data: bytes) -> InputError:
    if re.search(rb"[\x00-\x08\x0e-\x19]", data):
        return InputError(f"{name}: {_BINARY}")
    line = next((n for n, row in enumerate(data.splitlines(), 1) if not row.isascii()), 1)
    return InputError(
        f"{name}, line {line}: the file is not UTF-8, but in a legacy encoding such as "
        "Windows-1252 or Latin-1. Save it as UTF-8, or convert it with: "
        "iconv -f WINDOWS-1252 -t UTF-8"
    )
