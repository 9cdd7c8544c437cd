"""Reads JSON, and the literals of JavaScript, TypeScript and Python source. Nothing is run.

Numbers stay text, and an object becomes a tuple of pairs, so that no repeated key is lost. Source
is rewritten as JSON, since its syntax tree would take a hundred times the file's size.
"""

import ast
import json
import re
from collections import Counter
from contextlib import suppress
from typing import Any

from treebuild.reading.text import Text

COMPUTED = ...  # Stands for a list that the program computes or changes.
BRACKETS = r"""^\s*[\[{]+(\s|["'\]}]|/[/*]|\w+[,\]]\s*(?![-+*/=])|\w+:\s*["'\[\d])"""
SOURCE = r"(?:[\w$\]>]\s*=|\bexport\s+default)\s*(?:[\w. <>]{1,40}\()?[\[({]\s*"
SOURCE += r"""(?:["'`\[{#(]|/[/*]|[\w$]+\s*:|\d+\s*,|\.\.\.)|["'`]\.split\("""
COMMENT = r"""//.*|#.*|/\*[\s\S]*?(?:\*/|$)|"{3}[\s\S]*?"{3}|'{3}[\s\S]*?'{3}"""
STRING = r""""[^"\\\n]*(?:\\.[^"\\\n]*)*"|'[^'\\\n]*(?:\\.[^'\\\n]*)*'|`[^`\\]*(?:\\.[^`\\]*)*`"""
_PATTERN = r"(?<=[(,=:!&|?]) ?/(?![/*])(?:\\.|[^/\\\n]){1,200}/"  # JavaScript's may hold quotes.
_TEXT = re.compile(rf"""((?:(["'])\w+\2,\s*){{1,999}})|{COMMENT}|(?:\bu)?({STRING})|{_PATTERN}""")
_ESCAPED = {code: f"\\u{code:04x}" for code in range(128) if not chr(code).isalnum()}
_REWRITES = {
    r"\b(new )?(set|frozenset|tuple|list|sorted|dict|Set|Map|Object\.freeze)(<[^(]*>)?\(": "",
    r"(?<=[\]}]) as (const|\w+(\[\])?)|,(?=\s*[\]})])|(?<=\d)_(?=\d)": "",
    r"(?<![\w$\"])([\w$]+)(?=\s*:)": r'"\1"',
    r'\bnew Date\(("[^"]*")\)': r"\1",
    r"(?<=:) *(?![Tt]rue|[Ff]alse|null|None)[A-Za-z_$][\w$.]*(\([^(\[)]*\))?(?=\s*[,}])": '"?"',
    r"\{(?=\s*\"[^\"]*\"\s*,)([^{}:]*)\}": r"[\1]",  # A set.
    r"(?<![\w\"])(True|False)\b": r'"\1"',
    r"(?<![\w\"])None\b": "null",
}
# A name that is given a value, or whose list is changed. A type may follow the name.
_WRITE = re.compile(
    r'(?m)(?:(?:^|[;,{}]|\b(?:const|let|var|static|readonly|export) )[ \t]*"?(?P<name>[\w$.]+)'
    r'(?:": ?[^=\n"]{1,99}=|":(?=\s*[\[{])|(?<=default)'
    r"|(?P<part>\[[^\]\n]{0,99}\])? *[-+|]?=(?![=>]))"
    r"|(?<![\w$.])(?P<changed>[\w$.]+)\.(?:(?:push|unshift|append|extend|insert|add|update)\["
    r'|(?:remove|discard|delete)\["))\s*'
)
_STARTS = re.compile(r'[\[{]\s*["\[{\d]')
_COMPUTES = re.compile(
    r'([\w.]+\s*[+|]\s*)?(\[\s*("|\.\.\.|\*)|\{\s*("[^"]*",|\.\.\.))|"[^"]*"\.split'
)
_GOES_ON = re.compile(r"[\]\s]*([-+*|&?.]|(?<!\n)(?<!  )(if|for) )")
_JSON = json.JSONDecoder(
    parse_int=str, parse_float=str, parse_constant=str, object_pairs_hook=tuple
)


def is_scalar(data: object) -> bool:
    return not (isinstance(data, (list, tuple)) or data is COMPUTED)


def is_flat(data: object) -> bool:
    return isinstance(data, list) and all(map(is_scalar, data))


def cell_of(scalar: object) -> str:
    return scalar.strip() if isinstance(scalar, str) else str(scalar).lower() * (scalar is not None)


def _as_json(source: str) -> str:
    """Strings have their punctuation escaped, so that no later pattern matches inside one."""

    def string(found: re.Match[str]) -> str:
        if found[1] or not found[3] or "${" in found[3]:
            return found[1].replace("'", '"') if found[1] else "?" if found[3] else " "
        if "\\" in (inside := found[3][1:-1]):
            inside = re.sub(r"\\u\{(\w+)\}", lambda code: f"\\U{code[1]:0>8}", inside)
            inside = re.sub(r"\\([^\\nrtuUx])|(\\.)", r"\1\2", inside).replace('"', r"\"")
            units = ast.literal_eval(f'"""{inside}"""').encode("utf-16", "surrogatepass")
            inside = units.decode("utf-16")
        return f'"{inside.translate(_ESCAPED)}"'

    code = _TEXT.sub(string, source)
    for pattern, new in _REWRITES.items():
        code = re.sub(pattern, new, code)
    return code.replace("(", "[").replace(")", "]")


def _program(text: Text, code: str) -> object:
    """The lists that it assigns, by name."""
    writes, at = list[tuple[str, object]](), 0
    while found := _WRITE.search(code, at):
        at, name = found.end(), (found["name"] or found["changed"]).removeprefix("module.")
        data = COMPUTED if found["name"] and _COMPUTES.match(code, at) else None
        if found["name"] and not found["part"] and _STARTS.match(code, at):
            with suppress(json.JSONDecodeError):
                data, at = _JSON.raw_decode(code, at)
                data = COMPUTED if _GOES_ON.match(code, at) else data
        writes.append((name, data))
    counts = Counter(written for name, _ in writes for written in {name, name.split(".")[0]})
    if lists := {name: COMPUTED if counts[name] > 1 else data for name, data in writes if data}:
        return tuple(lists.items())
    raise text.error(
        0, "this looks like source code, but it has no list written out. Save it as JSON"
    )


def _bracketed(text: Text, content: str, whole: str) -> object:
    """`whole` has the comments too."""
    try:
        return _JSON.decode(content)
    except json.JSONDecodeError as error:
        with suppress(ValueError):
            return [_JSON.decode(line) for line in content.split("\n") if line.strip()]
        with suppress(json.JSONDecodeError):
            return _JSON.decode(_as_json(whole).rstrip("; \n"))
        raise text.error(error.lineno, f"broken JSON: {error.msg}: column {error.colno}") from None


def read_data(text: Text) -> tuple[Any, str]:
    """What `text` holds if it is JSON or source code, or else None; and the plain text after it."""
    whole = re.sub(r"(?m)^[ \t]*```.*", "", text.content)
    content = re.sub(r"(?m)^[ \t]*(#|//).*", lambda comment: " " * len(comment[0]), whole)
    try:
        if re.search(r"(?:[\[{(]\s*){50}", content):
            raise RecursionError
        if re.match(BRACKETS, content):
            end = (max(map(content.rfind, "]}")) + 1 if "\n" in content else 0) or len(content)
            rest = "\n" * content.count("\n", 0, end) + content[end:].lstrip(";")
            return _bracketed(text, content[:end], whole[:end]), rest
        if ("=" in content or "default" in content) and re.search(SOURCE, content):
            return _program(text, _as_json(whole)), ""
    except RecursionError:
        raise text.error(0, "it is nested too deeply") from None
    except (SyntaxError, UnicodeError):
        raise text.error(0, "a string in it has a faulty escape") from None
    return None, whole
