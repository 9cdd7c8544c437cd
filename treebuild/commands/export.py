"""`export`: a tree as text for other solvers or for Graphviz, or as a page or a module."""

import json
import os
import re
from collections.abc import Iterable
from itertools import count
from pathlib import PurePath
from typing import Any, get_args

from treebuild.commands.saving import refuse_overlap
from treebuild.commands.text import Printout
from treebuild.errors import InputError
from treebuild.game.feedback import to_digits
from treebuild.game.types import Format, Path, check_types
from treebuild.report import Reporter, plural, some
from treebuild.tree.file import locate
from treebuild.tree.model import Tree, load
from treebuild.tree.node import Node
from treebuild.tree.storage import write_file
from treebuild.web import export as web, page

_ENDINGS = {".html": "html", ".htm": "html", ".js": "js", ".mjs": "js", ".json": "json"}
_ENDINGS |= {".dot": "dot", ".gv": "dot"}


def export(
    tree: Tree | Path,
    format: Format,
    *,
    all: bool = False,
    answers_only: bool = False,
    depth: int | None = None,
    also: Iterable[Tree | Path] = (),
    for_boards: Tree | Path | None = None,
    title: str | None = None,
    history_url: str | None = None,
) -> str:
    """A tree as "lines", "text", "json", "dot", "html" or "js".

    It covers the words that it promises; or `all` that it can, or the `answers_only`. A page
    offers the trees in `also` as other ways to play. On several boards it has the lists and
    the opener of `for_boards`, if that is given. `title` is the name of its game, and
    `history_url` is where its button gets past answers.
    """
    check_types(locals())
    if format not in (formats := get_args(Format)):
        raise InputError(f"the format must be one of {', '.join(formats)}, not {format!r}")
    if depth is not None and (format != "dot" or not hasattr(depth, "__index__") or depth < 1):
        raise InputError("`depth` is for `format` dot, and must be 1 or more")
    trees = [
        (given.opener, given) if isinstance(given, Tree) else (PurePath(given).stem, load(given))
        for given in [tree, *([also] if isinstance(also, str) else also)]
    ]
    if all and answers_only:
        raise InputError("give `all` or `answers_only`, not both")
    roots = [
        t.root
        if all
        else t.root.only({*t.game.answers, *(() if answers_only else t.game.promised)}) or t.root
        for _, t in trees
    ]
    for_page = {"title": title, "also": trees[1:], "for_boards": for_boards}
    for name, given in (for_page | {"history_url": history_url}).items():
        if given and format != "html":
            raise InputError(f"`{name}` is for `format` html")
    if format == "html":
        if re.search("[\ud800-\udfff]", "".join([title or "", *(name for name, _ in trees)])):
            raise InputError("`title` or the name of a tree is not UTF-8 text. Retype it")
        several = None if for_boards is None else load(for_boards)
        address = page.history_address(trees[0][1], history_url)
        contents, title = web.data(trees, roots, several), title or page.title_of(*trees[0])
        return page.page(contents, [tree for _, tree in trees], several, title, address)
    if format == "js":
        return web.module(web.data(trees, roots))
    if format == "dot":
        return _dot(roots[0], depth)
    write = {"lines": _lines, "text": _text, "json": _json}[format]
    return write(roots[0], trees[0][1].game.length)


def _lines(root: Node, length: int) -> str:
    games = sorted(
        ([guess for guess, _ in moves] for moves in root.games(length=length)), key=lambda g: g[-1]
    )
    if bad := sorted({word for guesses in games for word in guesses if "," in word}):
        raise InputError(
            f"the lines format cannot hold words with commas: {some(bad)}. Use text or json"
        )
    return "".join(",".join(guesses) + "\n" for guesses in games)


def _text(root: Node, length: int) -> str:
    lines: list[str] = []
    above: list[str] = []
    for moves in root.games(length=length):
        cells = [c for n, (guess, colours) in enumerate(moves, 1) for c in (guess, f"{colours}{n}")]
        same = next(i for i, cell in enumerate(cells) if above[i : i + 1] != [cell])
        lines.append(" ".join([" " * len(cell) for cell in cells[:same]] + cells[same:]) + "\n")
        above = cells
    return "".join(lines)


def _json(root: Node, length: int) -> str:
    def nest(node: Node) -> dict[str, object]:
        branches: dict[str, object] = {
            to_digits(colours): nest(child) if child.children else child.guess
            for colours, child in node.children.items()
        }
        if node.wins:
            branches["2" * length] = node.guess
        return {"guess": node.guess, "map": dict(sorted(branches.items()))}

    return json.dumps(nest(root), ensure_ascii=False) + "\n"


def _dot(root: Node, depth: int | None) -> str:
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


def printout(
    reporter: Reporter, tree: str, output: str = "-", format: Format | None = None, **arguments: Any
) -> Printout:
    also = [locate(name, reporter) for name in arguments.pop("also", ())]
    several = locate(arguments.pop("for_boards"), reporter) if "for_boards" in arguments else None
    sources = {f"`also` {path}": path for path in also}
    refuse_overlap({**sources, "`for_boards`": several}, {"`output`": output})
    text = export(tree, format or "lines", also=also, for_boards=several, **arguments)
    if not format and (meant := _ENDINGS.get(os.path.splitext(output)[1].lower())):
        reporter.note(f"this is the lines format. For {meant}, add `format={meant!r}`")
    if format in ("html", "js") and not arguments.keys() & {"all", "answers_only"}:
        loaded, kind = load(tree), "page" if format == "html" else "module"
        if loaded.tally.fallback and not loaded.never_lose:
            reporter.note(f"this {kind} covers the answers. Add `all` to cover every accepted word")
    if output == "-":
        return Printout(lines=lambda: [text.removesuffix("\n")])
    write_file(output, text.encode())
    return Printout()
