"""From a file that someone saved to its text, and to its rows of cells."""

import csv
import io
import json
import os
import re
import sys
from collections import Counter
from collections.abc import Collection, Iterator
from typing import NamedTuple

from treebuild.errors import InputError
from treebuild.game.tiling import LETTERS, Tiling

Row = tuple[int, list[str]]  # Its line, which is 0 in JSON and source code, and its cells.
MAX_BYTES = 16 << 20
OURS = (
    "opener,total",
    "opener,score",
    "word,weight,guesses",
    "word,mean,lost",
    "date,words,",
    "date,answer\n",
)
QUOTED = r'"[^"]*(?:""[^"]*)*"'
HASH = r"#(?![,;]|N/A|[A-Z/0]+[!?])"  # It starts a comment, unless a spreadsheet wrote it.
RULE = r"^([-=_*~|:+•–— ]+|sep=.)$"  # A line that only draws a rule, or names the separator.
_MARKDOWN_ROW = r"(?m)^\|(.*)\| *$"
_NUMBER = r"[-+\d.]+(?:,[\d.]+)+"  # With commas in it.
_FAULTS = {  # U+0A00 is a line's end in UTF-16 that has its bytes swapped.
    "[\x00-\x08\x0e-\x1f\x7f\u0a00]": "this is binary data, not text. Save it as plain text or CSV",
    "[\x80-\x84\x86-\x9f\ufffd]": "this is in a legacy encoding, or has lost a letter. Save it",
}


class Text(NamedTuple):
    """`key` names one of several lists in it. Accents are still as they were written."""

    name: str
    content: str
    key: str = ""
    tiling: Tiling = LETTERS

    def error(self, line: int, problem: str, key: str = "") -> InputError:
        """`key` is one of several that would settle it."""
        choice = f". Choose one, as in {self.name}:{key}" * bool(key)
        return InputError(f"{self.place(line)}: {problem}{choice}")

    def place(self, line: int) -> str:
        return f"{self.name}, line {line}" if line else self.name

    def only(self, paths: list[str], what: str) -> str:
        if len(keys := [path.strip(".") for path in paths[:20]]) > 1:
            raise self.error(0, f"the {what} could be in {' or '.join(map(repr, keys))}", keys[0])
        return paths[0]

    def named(self, paths: Collection[str]) -> list[str]:
        """The lists or columns that the key names. A path is names that are joined by dots."""
        key = f".{self.key.lower()}."
        keys = {path: f".{path.lower().strip('.')}." for path in paths}
        for test in (str.__eq__, str.endswith, str.__contains__):
            if found := [path for path in paths if test(keys[path], key)]:
                return found
        shown = ", ".join([path.strip(".") for path in paths if path][:20])
        raise self.error(0, f"it has no list or column named '{self.key}'. Its keys are {shown}")


def split_key(path: str | os.PathLike[str]) -> tuple[str, str]:
    """The file and the key of FILE:KEY. A file of that whole name wins."""
    file, _, key = (whole := os.fspath(path)).rpartition(":")
    keyed = not os.path.exists(whole) and (file == "-" or os.path.exists(file))
    return (file, key) if keyed else (whole, "")


def read_text(source: str | os.PathLike[str], tiling: Tiling = LETTERS) -> Text:
    """Read text in UTF-8, UTF-16 or UTF-32; `-` is standard input."""
    path, key = split_key(source)
    name = "standard input" if (piped := path == "-" and isinstance(source, str)) else path
    try:
        with open(sys.stdin.fileno() if piped else path, "rb", closefd=not piped) as file:
            data = file.read(MAX_BYTES + 1)
    except OSError as error:
        raise InputError(f"cannot read {name}: {error.strerror}") from None
    return decode(name, data, key, tiling)


def decode(name: str, data: bytes, key: str, tiling: Tiling) -> Text:
    if b"treebuild-tree" in data[:64]:
        raise InputError(f"{name} is a compiled tree, not text. `treebuild export` makes that")
    if len(data) > MAX_BYTES:
        raise InputError(f"{name} is larger than the limit of {MAX_BYTES >> 20} MB")
    content = data.decode(json.detect_encoding(data), "replace").rstrip("\x1a")
    text = Text(
        name, tiling.visible(content.replace("\r\n", "\n").replace("\r", "\n")), key, tiling
    )
    for fault, problem in _FAULTS.items():
        if found := re.search(fault, text.content):
            raise text.error(text.content.count("\n", 0, found.start()) + 1, f"{problem} in UTF-8")
    return text


def read_rows(text: Text, content: str, numbered: bool = False) -> tuple[Iterator[Row], str]:
    """The rows that are not empty, and the separator of most. If `numbered`, #12 is no comment."""
    if content.startswith(OURS):  # We guard words from spreadsheets with an apostrophe.
        content = re.sub(r"(?m)(^|,)(\"?)'", r"\1\2", content)
    if "#" in content or "//" in content:
        comment = rf"(?<![^\s,;])(?:({QUOTED})|{HASH}{r'(?![0-9])' * numbered}.*|//\s.*)|(?m:^//.*)"
        content = re.sub(comment, r"\1", content)
    if numbered or re.search(r"\w", content):
        content = re.sub(RULE, "", content, flags=re.M)
    content = re.sub(_MARKDOWN_ROW, lambda row: row[1].replace("|", "\t"), content)
    bare = re.sub(QUOTED, "_", content[:100_000])
    lines = re.sub(rf"(?m)^ *([^\s,;]+ +{_NUMBER}|{_NUMBER} +[^\s,;]+) *$", "_ _", bare).split("\n")
    votes = Counter(next((m for m in "\t;, " if m in line.strip(" ")), "") for line in lines)
    if (mark := max("\t;, ", key=votes.__getitem__) if set(votes) != {""} else " ") == " ":
        content = re.sub(r"[^\S\n ]", " ", content)

    def rows(line: int) -> Iterator[Row]:
        reader = csv.reader(io.StringIO(content + "\n\x01"), delimiter=mark, skipinitialspace=True)
        try:
            for cells in reader:
                if reader.line_num > line and (mark == " " or cells[-1].endswith("\x01")):
                    raise text.error(line, "a quote opens here, and never closes")
                if any(cells := list(map(str.strip, cells))) and cells[0] != "\x01":
                    yield line, list(filter(None, cells)) if mark == " " else cells
                line = reader.line_num + 1
        except csv.Error:
            raise text.error(line, "it is too long for a row, or a quote is open") from None

    return rows(1), mark
