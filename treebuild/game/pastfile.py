"""From a file of past answers to rows of cells and data. The core finds the answers in those."""

from __future__ import annotations

import csv
import re
from datetime import date
from typing import Any

from treebuild.errors import InputError
from treebuild.game.datafile import read_data
from treebuild.game.text import Text


def iso_date(day: date | str, source: str = "") -> str:
    """Without any time of day. `source` starts the error."""
    try:
        return (day if isinstance(day, date) else date.fromisoformat(day)).isoformat()[:10]
    except (TypeError, ValueError):
        raise InputError(f"{source}{day!r} is not a date like 2025-05-21") from None


def _plain(data: object) -> object:
    if isinstance(data, tuple):
        return {key: _plain(value) for key, value in data}
    return [_plain(item) for item in data] if isinstance(data, list) else data


def separator(line: str) -> str:
    return next((mark for mark in "\t;," if mark in re.sub(r'"[^"]*"', "", line)), "")


def _cells(line: str) -> list[str]:
    mark = separator(line)
    return next(csv.reader([line], delimiter=mark, skipinitialspace=True)) if mark else [line]


def read_past(text: Text) -> dict[str, Any]:
    """The fields of the core's `past` request. Plain words may follow JSON."""
    content = re.sub(r"\Asep=.\n", "\n", text.tiling.clean(text.content))
    bracketed = re.match(r"(\s|```.*\n|(#|//).*\n)*[\[{]", content)
    end = max(map(content.rfind, "]}")) + 1 if bracketed else 0
    data = read_data(text._replace(content=content[: end or None]))
    if data is not None:
        content = "\n" * content.count("\n", 0, end) + content[end:] if end else ""
    try:
        rows = list(map(_cells, content.split("\n")))
    except csv.Error:
        raise text.error(0, "a line is too long for a row of a table") from None
    key = text.key.lower() if text.key and data is None else None
    is_csv = text.name.lower().endswith(".csv")
    return {"name": text.name, "data": _plain(data), "rows": rows, "key": key, "csv": is_csv}
