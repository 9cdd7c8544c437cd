"""Writes a tree in the formats that other solvers and Graphviz read, or as a web page."""

from __future__ import annotations

import json
from collections.abc import Callable, Sequence
from itertools import count

from treebuild.errors import InputError
from treebuild.game.feedback import to_digits
from treebuild.report import plural, some
from treebuild.tree.model import Tree
from treebuild.tree.node import Node


def _lines(tree: Tree, root: Node) -> str:
    games = sorted(([guess for guess, _ in moves] for moves in root.games()), key=lambda g: g[-1])
    if bad := sorted({word for guesses in games for word in guesses if "," in word}):
        raise InputError(
            f"the lines format cannot hold words with commas: {some(bad)}. Use text or json"
        )
    return "".join(",".join(guesses) + "\n" for guesses in games)


def _text(tree: Tree, root: Node) -> str:
    lines: list[str] = []
    above: list[str] = []
    for moves in root.games(length=tree.game.length):
        cells = [c for n, (guess, colours) in enumerate(moves, 1) for c in (guess, f"{colours}{n}")]
        same = next(i for i, cell in enumerate(cells) if above[i : i + 1] != [cell])
        lines.append(" ".join([" " * len(cell) for cell in cells[:same]] + cells[same:]) + "\n")
        above = cells
    return "".join(lines)


def _json(tree: Tree, root: Node) -> str:
    def nest(node: Node) -> dict[str, object]:
        branches: dict[str, object] = {
            to_digits(colours): nest(child) if child.children else child.guess
            for colours, child in node.children.items()
        }
        if node.wins:
            branches["2" * tree.game.length] = node.guess
        return {"guess": node.guess, "map": dict(sorted(branches.items()))}

    return json.dumps(nest(root), ensure_ascii=False) + "\n"


def _dot(tree: Tree, root: Node, depth: int | None = None) -> str:
    lines = [
        "digraph tree {",
        "  rankdir=LR;",
        '  node [shape=box, fontname="Helvetica"];',
        '  edge [fontname="Courier"];',
    ]
    numbers = count()

    def draw(node: Node, level: int) -> int:
        number = next(numbers)
        label = node.guess.replace("\\", "\\\\").replace('"', '\\"').replace("&", "&amp;")
        if node.children:
            label += "\\n" + plural(len(node.solved()), "word")
        style = ', style=filled, fillcolor="#cde8c9"' if node.wins else ""
        lines.append(f'  n{number} [label="{label}"{style}];')
        for colours, child in sorted(node.children.items()) if level != depth else ():
            lines.append(f'  n{number} -> n{draw(child, level + 1)} [label="{colours}"];')
        return number

    draw(root, 1)
    return "\n".join([*lines, "}\n"])


def _web(format: str) -> Callable[[Tree, Node], str]:
    return lambda tree, root: export(tree, format, all=root is tree.root)


FORMATS: dict[str, Callable[[Tree, Node], str]] = {
    "lines": _lines,
    "text": _text,
    "json": _json,
    "dot": _dot,
    "html": _web("html"),
    "js": _web("js"),
}


def export(
    tree: Tree,
    format: str,
    *,
    all: bool = False,
    depth: int | None = None,
    name: str = "",
    also: Sequence[tuple[str, Tree]] = (),
) -> str:
    """The tree as text. It covers the answers, and with `all` the fallback words too.

    A page offers it under `name`, and `also` as other ways to play.
    """
    if format not in FORMATS:
        raise InputError(f"the format must be one of {', '.join(FORMATS)}, not {format!r}")
    if depth is not None and (format != "dot" or not hasattr(depth, "__index__") or depth < 1):
        raise InputError("--depth is for --format dot, and must be 1 or more")
    if also and format != "html":
        raise InputError("--also is for --format html")
    if format in ("html", "js"):
        from treebuild.tree import web

        data = web.data([(name or tree.opener, tree), *also], all)
        return web.page(data) if format == "html" else web.module(data)
    root = tree.root if all else tree.root.only(tree.game.weight_of) or tree.root
    return _dot(tree, root, depth) if depth else FORMATS[format](tree, root)
