"""From a file's text to rows of cells and data, and what the core finds in those."""

from __future__ import annotations

import csv
import io
import re
from collections import Counter
from collections.abc import Callable, Sequence, Sized
from typing import Any

from treebuild.core import ask_without_game
from treebuild.game.datafile import read_data
from treebuild.game.text import Text
from treebuild.report import Reporter

Request = dict[str, Any]  # A file, as csrc/protocol/requests.cpp describes it.

_OUR_HEADERS = "opener,total", "opener,score", "word,weight,guesses", "word,mean,lost"
_QUOTED = r'"[^"]*(?:""[^"]*)*"'
_ENCLOSED = re.compile(
    r"(?<![^\s,;])(?:'([^'\s]*|[^\s,;]*)'|“([^”\n]*)”|‘([^’\s]*)’|`([^`\s]+)`)(?![^\s,;])"
)
_NUMBER = r"[-+\d.]+(?:,[\d.]+)+"  # With commas in it.
_MOST_PAST = 250_000  # The core refuses more, so the rest need not be read.


def _with_plain_quotes(text: Text, content: str) -> str:
    """Other quotes become double ones, unless the words are more alike with them as letters."""
    if content.startswith(_OUR_HEADERS):
        return re.sub(r"(?m)(^|,)(\"?)'", r"\1\2", content)
    words = re.findall(r"[^\s,;]+", content[-9999:])
    kept, stripped = (
        max(Counter(map(text.tiling.size, spelled)).values(), default=0)
        for spelled in (words, [_ENCLOSED.sub(r"\1\2\3\4", word) for word in words])
    )
    return content if kept > stripped else _ENCLOSED.sub(r'"\1\2\3\4"', content)


def read_rows(text: Text, content: str, past: bool = False) -> tuple[list[Sequence[str]], str]:
    """The rows without comments, and the separator that most lines have. In past answers, #1432
    is a puzzle's number, and the core takes quotes of any kind off."""
    if not past:  # The colon of "crane: 3" only divides.
        content = re.sub(r"(?m)^(\S+):(?= +[-+\d.]\S*$)", r"\1", _with_plain_quotes(text, content))
    content = re.sub(r"\Asep=.\n", "\n", content)
    if "#" in content or "//" in content:
        comment = rf"(?<![^\s,;])(?:({_QUOTED})|(?:#(?![,;{'0-9' * past}])|//\s).*)|(?m:^//.*)"
        content = re.sub(comment, r"\1", content)
    bare = re.sub(_QUOTED, "_", content[:1_000_000])
    bare = re.sub(rf"(?m)^ *([^\s,;]+ +{_NUMBER}|{_NUMBER} +[^\s,;]+) *$", "_ _", bare)
    lines = [line.strip(" ") for line in bare.split("\n")]
    votes = Counter(next((mark for mark in "\t;, " if mark in line), "") for line in lines)
    mark = max("\t;, ", key=votes.__getitem__) if set(votes) != {""} else " "
    content = re.sub(r"[^\S\n]", " ", content) if mark == " " else content
    reader = csv.reader(io.StringIO(content + "\n\x01"), delimiter=mark, skipinitialspace=True)
    rows, filled = list[Sequence[str]](), 0
    try:
        for row in reader:
            rows.append(row or ())
            if past and (filled := filled + bool("".join(row).strip())) > _MOST_PAST:
                break
    except csv.Error:
        raise text.error(reader.line_num, "it is too long for a row, or a quote is open") from None
    if rows[-1][-1:] and rows[-1][-1].endswith("\n\x01"):
        line = reader.line_num - "".join(rows[-1]).count("\n")
        raise text.error(line, "a quote opens here, and never closes")
    return rows[: -1 if rows[-1] == ["\x01"] else None], mark


def is_hunspell(text: Text) -> bool:
    """A count, then on each line a stem, perhaps with /FLAGS and further fields."""
    if not re.match(r"\s*\d+[ \t]*(\t.*|#.*)?\n", text.content):
        return False
    return text.name.lower().endswith(".dic") or bool(re.search(r"(?m)^[^\s\d/]+/\S", text.content))


def describe(text: Text, role: str, mixed: bool = False) -> Request:
    """`role` is words, names, weights or past."""
    if is_hunspell(text):
        stems = re.findall(r"(?m)^[^\s/#][^\t/\n]*?(?= \w\w:| *(?:/|\t|$))", text.content)
        data, content = stems[1:], ""
    else:
        data, content = read_data(text)
    rows, separator = read_rows(text, content, role == "past")
    file = {"name": text.name, "key": text.key, "has_path": True, "role": role, "mixed": mixed}
    return {**file, "data": data, "rows": rows, "separator": separator}


def spelling_of(
    texts: list[str], spell: Callable[[str], str], split: Callable[[str], Sized]
) -> Request:
    """Of the `texts` that the core finds in a file."""
    words = list(map(spell, texts))
    capitals = "".join("2" if t.isupper() else "01"[t != t.lower()] for t in texts)
    return {"spelled": words, "sizes": [len(split(w)) for w in words], "capitals": capitals}


def find_words(text: Text, file: Request, reporter: Reporter) -> Request:
    """The core's `words`."""
    tiling = text.tiling
    texts = ask_without_game("unspelled", file=file)
    spelling = spelling_of(texts, lambda word: tiling.clean(word).lower(), tiling.split)
    found: Request = ask_without_game("words", file=file, spelling=spelling)
    for note in found["notes"]:
        reporter.note(note)
    if is_hunspell(text):
        reporter.note(
            f"{text.name}: took the stems of a Hunspell dictionary, without their affixes"
        )
    words = found["words"] if file["data"] is None else []
    if "#" in "".join(words) and (
        lost := re.search(rf"(?m)^#\S{{{len(words[0]) - 1}}}$", text.content)
    ):
        line = text.content.count("\n", 0, lost.start()) + 1
        raise text.error(line, f"{lost[0]} could be a comment or a word. Delete or quote it")
    return found
