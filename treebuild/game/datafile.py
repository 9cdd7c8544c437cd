"""Reads JSON, and the literals of JavaScript, TypeScript and Python source. Nothing is run.

Numbers stay text, and an object becomes {"pairs": its keys and values}, so that no repeated key is
lost. A list that the program computes or changes becomes {}.
"""

from __future__ import annotations

import ast
import json
import re
from collections import Counter
from contextlib import suppress
from typing import TYPE_CHECKING, Any

from treebuild.game.text import Text

if TYPE_CHECKING:
    from tree_sitter import Node

_JSON = json.JSONDecoder(
    parse_int=str, parse_float=str, parse_constant=str, object_pairs_hook=lambda p: {"pairs": p}
)
_BRACKETS = r"""\s*[\[{]+(\s|["'\]}]|/[/*]|\w+[,\]]\s*(?![-+*/=])|\w+:\s*["'\[\d])"""
_SOURCE = (
    r"""(?:[\w$\]>]\s*=|\bexport\s+default)\s*(?:[\w. <>]{1,40}\()?[\[({]\s*"""
    r"""(?:["'`\[{#]|/[/*]|[\w$]+\s*:|\d+\s*,|\.\.\.)"""
)
# An expression that starts from words, or joins some to a list.
_COMPUTES = r"""(\(?|[\w.]+\s*[+|]\s*)[\[{(]\s*(["'`]|\.\.\.|\*)|["'`][^(]*\.split\("""
_CHANGES = r"(push|unshift|append|extend|insert|add|update)\(|(remove|discard|delete)\([\"'`]"
_WRAPPERS = ["set", "frozenset", "tuple", "list", "sorted", "dict", "Set", "Map", "Object.freeze"]
Found = list[tuple[str, Any]]  # Each assignment or change: the name, and the data if there is any.


def _python(source: str) -> Found:
    found: Found = []
    for node in ast.walk(ast.parse(source)):
        if isinstance(node, (ast.Assign, ast.AnnAssign, ast.AugAssign)) and (value := node.value):
            while (
                isinstance(value, ast.Call) and ast.unparse(value.func) in _WRAPPERS and value.args
            ):
                value = value.args[0]
            try:
                data = _JSON.decode(json.dumps(ast.literal_eval(value), default=sorted))
            except (ValueError, TypeError):
                data = {} if re.match(_COMPUTES + r"|\{.*\['", ast.unparse(value)) else None
            target = node.targets[0] if isinstance(node, ast.Assign) else node.target
            found.append((ast.unparse(target), data))
        elif isinstance(node, ast.Call) and isinstance(method := node.func, ast.Attribute):
            call = f"{method.attr}({''.join(map(ast.unparse, node.args[:1]))}"
            found += [(ast.unparse(method.value), None)] if re.match(_CHANGES, call) else []
    return found


def _code(node: Node | None) -> str:
    return node.text.decode() if node and node.text else ""


def _literal(node: Node) -> Any:
    """None for what is no data."""
    kind, parts = node.type, [part for part in node.named_children if part.type != "comment"]
    if kind in ("string", "template_string") and (kind == "string" or "${" not in _code(node)):
        inside = re.sub(r"\\u\{(\w+)\}", lambda code: chr(int(code[1], 16)), _code(node)[1:-1])
        inside = inside.encode("ascii", "backslashreplace").decode("unicode_escape")
        return inside.encode("utf-16", "surrogatepass").decode("utf-16")
    if kind in ("number", "property_identifier", "unary_expression"):
        return _code(node).replace("_", "_" * (kind != "number"))
    if kind in ("true", "false", "null", "identifier"):
        return {"true": True, "false": False, "null": "", "none": ""}.get(_code(node).lower())
    if kind in ("parenthesized_expression", "as_expression", "satisfies_expression"):
        return _literal(parts[0])
    if kind in ("new_expression", "call_expression") and _code(parts[0]) in _WRAPPERS:
        return _literal(parts[-1].named_children[0]) if parts[-1].named_children else None
    if kind == "array" and None not in (items := list(map(_literal, parts))):
        return items
    if kind == "object" and all(part.type != "spread_element" for part in parts):
        pairs = [part.named_children for part in parts if part.type == "pair"]
        return {"pairs": [(_literal(pair[0]), _literal(pair[-1])) for pair in pairs]}
    has_text = kind in ("array", "object") and re.search("[\"'`]", _code(node))
    return {} if has_text or re.match(_COMPUTES, _code(node)) else None


def _javascript(source: str) -> Found:
    import tree_sitter_typescript as grammar
    from tree_sitter import Language, Parser

    source = re.sub(r"(?m)^[ \t]*#.*", "", source)
    dialects = grammar.language_typescript, grammar.language_tsx
    trees = (Parser(Language(dialect())).parse(source.encode()) for dialect in dialects)
    nodes = [next((tree.root_node for tree in trees if not tree.root_node.has_error), None)]
    found: Found = []
    while nodes and (node := nodes.pop()):
        field = node.child_by_field_name
        if re.search("declarator|assignment_expression|export_statement|field_def", node.type):
            if value := field("value") or field("right"):
                name = _code(field("name") or field("left")) or "default"
                found.append((name.removeprefix("module."), _literal(value)))
        elif node.type == "call_expression" and (method := field("function")):
            call = _code(method.child_by_field_name("property")) + _code(field("arguments"))[:2]
            if re.match(_CHANGES, call):
                found.append((_code(method.child_by_field_name("object")), None))
        nodes += [] if node.type == "array" else node.named_children[::-1]
    return found


def _program(text: Text, content: str) -> object:
    found: Found = []
    with suppress(SyntaxError, ValueError):
        found = _python(content)
    if not any(data for _, data in found):  # Python knows no {key: …}.
        found = _javascript(content) or found
    writes = Counter(name for name, _ in found)
    inside = {re.split(r"[.\[]", name)[0] for name in writes if re.search(r"[.\[]", name)}
    lists = {
        name: {} if writes[name] > 1 or name in inside else data
        for name, data in found
        if isinstance(data, (list, dict)) and data not in ([], {"pairs": []})
    }
    if not lists:
        raise text.error(
            0, "this looks like source code, but no array of strings can be read from it"
        )
    return {"pairs": list(lists.items())}


def _bracketed(text: Text, content: str, whole: str) -> object:
    """`whole` has the comments too."""
    try:
        return _JSON.decode(content)
    except json.JSONDecodeError as error:
        with suppress(ValueError):
            return [_JSON.decode(line) for line in content.split("\n") if line.strip()]
        found = _javascript(f"data =\n{whole}")
        if len(found) == 1 and found[0][1]:
            return found[0][1]
        raise text.error(error.lineno, f"broken JSON: {error.msg}: column {error.colno}") from None


def read_data(text: Text) -> tuple[Any, str]:
    """What `text` holds if it is JSON or source code, or else None; and the plain text after it."""
    whole = re.sub(r"(?m)^[ \t]*```.*", "", text.content)
    content = re.sub(r"(?m)^[ \t]*(#|//).*", lambda comment: " " * len(comment[0]), whole)
    try:
        if re.match(_BRACKETS, content):
            closed = max(map(content.rfind, "]}")) + 1 if "\n" in content else 0
            end = closed or len(content)
            rest = "\n" * content.count("\n", 0, end) + content[end:].lstrip(";")
            return _bracketed(text, content[:end], whole[:end]), rest
        if ("=" in content or "default" in content) and re.search(_SOURCE, content):
            return _program(text, whole), ""
    except (RecursionError, MemoryError):
        raise text.error(0, "it is nested too deeply") from None
    except UnicodeError as error:
        raise text.error(0, f"a string has a faulty escape: {error}") from None
    return None, whole
