"""Writes a tree in the formats that other solvers and Graphviz read."""

from __future__ import annotations

import json
from collections.abc import Callable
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


_WRITERS: dict[str, Callable[[Tree, Node], str]] = {
    "lines": _lines,
    "text": _text,
    "json": _json,
    "dot": _dot,
}


def as_text(tree: Tree, format: str, root: Node, depth: int | None) -> str:
    """`root` is the part of the tree to write."""
    return _dot(tree, root, depth) if depth else _WRITERS[format](tree, root)
