"""Reads JSON, and the literals of JavaScript, TypeScript and Python source. Nothing is run.

Numbers stay text, and an object becomes a tuple of pairs, so that no repeated key is lost.
"""

from __future__ import annotations

import ast
import json
import re
from collections.abc import Iterator
from contextlib import suppress
from itertools import accumulate, groupby
from typing import Any

from treebuild.game.text import Text

_JSON = json.JSONDecoder(
    parse_int=str, parse_float=str, parse_constant=str, object_pairs_hook=tuple
)
_SOURCE = re.compile(
    r"""(?:[\w$\]>]\s*=|\bexport\s+default)\s*(?:[\w. <>]{1,40}\()?[\[({]\s*"""
    r"""(?:["'`\[{#]|/[/*]|[\w$]+\s*:|\d+\s*,|\.\.\.)"""
)
COMPUTED = [None]  # Stands for an array that is not all literals.
Named = tuple[str, Any]


def _python(source: str) -> Iterator[Named]:
    for node in ast.walk(ast.parse(source)):
        if isinstance(node, (ast.Assign, ast.AnnAssign, ast.Expr)) and (value := node.value):
            while isinstance(value, ast.Call) and len(value.args) == 1:  # Such as frozenset({…}).
                value = value.args[0]
            if isinstance(value, (ast.List, ast.Tuple, ast.Set, ast.Dict)):
                target = getattr(node, "targets", [getattr(node, "target", None)])[0]
                try:
                    data = _JSON.decode(json.dumps(ast.literal_eval(value), default=sorted))
                except (ValueError, TypeError):
                    data = COMPUTED
                yield ast.unparse(target) if target else "", data


def _as_json(string: str) -> str:
    inside = re.sub(r"\\u\{(\w+)\}", lambda found: chr(int(found[1], 16)), string[1:-1])
    escaped = inside.encode("ascii", "backslashreplace")
    return json.dumps(escaped.decode("unicode_escape") if "\\" in inside else inside)


def _javascript(source: str) -> Iterator[Named]:
    from pygments.lexers.javascript import JavascriptLexer
    from pygments.token import Comment, String, is_token_subtype

    code = [
        pair
        for pair in JavascriptLexer().get_tokens(source)
        if not is_token_subtype(pair[0], Comment)
    ]
    tokens: list[str] = []
    for quoted, run in groupby(code, lambda pair: is_token_subtype(pair[0], String)):
        pieces = [piece for _, piece in run]
        tokens += [_as_json("".join(pieces))] if quoted else filter(str.strip, pieces)
    # With quoted keys and no trailing commas, a literal is JSON.
    pieces = []
    for token, following in zip(tokens, [*tokens[1:], ""], strict=True):
        is_key = following == ":" and token[0] != '"'
        pieces.append(
            f'"{token}"' if is_key else "" if token + following in (",]", ",}") else token
        )
    joined, name, done = "".join(pieces), "", 0
    for i, start in enumerate(accumulate(map(len, pieces[:-1]), initial=0)):
        before = tokens[i - 1] if i else ""
        if before in ("const", "let", "var") or tokens[i] == "default":
            name = tokens[i]
        elif tokens[i] == "=" and tokens[i - 2] != ":" and re.fullmatch(r"[\w$]+", before):
            name = before
        elif start >= done and tokens[i] in ("[", "{") and not re.search(r"[\])]$", before):
            own = tokens[i - 2].strip('"') if before == ":" else name
            try:
                data, done = _JSON.raw_decode(joined, start)
                # A file that starts with an array must be nothing more.
                yield own, COMPUTED if joined[0] == "[" and joined[done:].strip(";") else data
            except json.JSONDecodeError:
                if re.match(r'\[("|\.\.\.)', joined[start : start + 4]):
                    yield own, COMPUTED


def _parse(text: Text) -> object:
    content = re.sub(r"(?m)^[ \t]*(#|//|```).*", "", text.content)
    broken, bracketed = None, content.lstrip().startswith(("[", "{"))
    if bracketed:
        try:
            return _JSON.decode(content)
        except json.JSONDecodeError as error:
            if not re.match(r"""\s*[\[{]+(\s|["']|/[/*]|\w+,|\w+:\s*["'\[\d])""", content):
                return None  # Words made of brackets.
            broken = text.error(error.lineno, f"broken JSON: {error.msg}: column {error.colno}")
    elif not ("=" in content or "default" in content) or not _SOURCE.search(content):
        return None
    found: list[Named] = []
    with suppress(SyntaxError, ValueError):
        found = [] if bracketed else list(_python(text.content))
    with suppress(ValueError):
        found = found or list(_javascript(content))
    if not broken:
        found = [(name, data) for name, data in found if data]
        if not found:
            raise text.error(0, "this looks like source code, but it has no array of strings")
        return tuple(found)
    records = [data for name, data in found if not name and isinstance(data, tuple)]
    if 1 < len(records) == len(content.strip().split("\n")):  # JSON Lines.
        return records
    if len(found) != 1 or found[0][0] or found[0][1] is COMPUTED:
        raise broken
    return found[0][1]


def branches(data: object, path: str = "") -> Iterator[Named]:
    """Each array and object in `data`, with its keys joined by dots. Records give their columns."""
    yield path, data
    if isinstance(data, list) and data and all(isinstance(item, tuple) for item in data):
        records = [dict(item) for item in data]
        keys = dict.fromkeys(key for record in records for key in record)
        data = tuple((key, [record.get(key) for record in records]) for key in keys)
    for key, value in data if isinstance(data, tuple) else ():
        if isinstance(value, (list, tuple)):
            yield from branches(value, f"{path}.{key}".lstrip("."))


def read_data(text: Text) -> object:
    """What `text` holds, or the part that its key names. None if it is not JSON or source."""
    try:
        data = _parse(text)
        if data is None or not text.key:
            return data
        found = list(branches(data))
    except (RecursionError, MemoryError):
        raise text.error(0, "it is nested too deeply") from None
    named = [pair for pair in found if pair[0] == text.key]
    named = named or [pair for pair in found if pair[0].endswith(f".{text.key}")]
    if len(named) != 1:
        keys = ", ".join([path for path, _ in named or found if path][:20])
        problem = f"it has {'several lists' if named else 'no list'} named {text.key!r}"
        raise text.error(0, problem + f". Its keys are {keys}" * bool(keys))
    return named[0][1]
