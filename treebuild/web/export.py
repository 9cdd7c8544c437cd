"""Joins trees and the WebAssembly core into the data of a page, or into one module."""

import base64
import gzip
import json
import unicodedata
from collections.abc import Iterable, Sequence
from itertools import takewhile
from typing import Any

from treebuild.errors import InputError
from treebuild.game import builtin
from treebuild.game.model import Game
from treebuild.reading import cells, dates, literals, log, past, text as file_text
from treebuild.report import some
from treebuild.tree.model import Tree
from treebuild.tree.node import Node
from treebuild.web import source

_DIGITS = "0123456789abcdefghijklmnopqrstuvwxyzABCDE"  # Three of these number any word.
# The page reads past answers by the same patterns, and refuses them in the same words.
_SHARED = {
    cells: "NO FLAG USE NUMBER SIGN",
    dates: "DATE YEARLESS MONTH COUNTED",
    literals: "BRACKETS SOURCE COMMENT STRING",
    log: "PUNCTUATION",
    past: "TWO ODD NONE SAYS_NO",
    file_text: "QUOTED HASH RULE",
}


def _rules(game: Game) -> dict[str, object]:
    game.rules.need_colours("a page or a module")
    directions = [unicodedata.bidirectional(letter) for letter in set("".join(game.words))]
    return {
        **{k: v for k, v in game.describe().items() if k not in ("answers", "others", "weights")},
        "fold": game.fold,
        "spellings": game.spellings,
        "slurs": sorted(game.slurs),
        "daily": bool(game.daily_model),
        "dotless": game.spelling("I") != game.spelling("i"),
        "rtl": directions.count("R") + directions.count("AL") > directions.count("L"),
    }


def _after(earlier: str, word: str) -> str:
    """Words have no capitals, so one from A says how much of the earlier word this one keeps."""
    kept = sum(takewhile(bool, map(str.__eq__, earlier[:25], word)))
    return chr(ord("A") + kept) + word[kept:]


def _tables(games: Sequence[Game]) -> list[str]:
    """The tables of openers that name one of these games."""
    from treebuild.core import Core

    names = {Core(game).ask("fingerprint") for game in games}
    return [text for text in builtin.opener_tables() if text.split()[0] in names]


def data(
    trees: Sequence[tuple[str, Tree]], roots: Sequence[Node], several: Tree | None = None
) -> dict[str, Any]:
    """What lib/tree.js reads. `roots` has the part of each tree to include. Of the tree for
    `several` boards, it takes only the game and the opener."""
    first = trees[0][1].game
    words = sorted(first.words)
    numbers = {word: number for number, word in enumerate(words)}

    def subset(chosen: Iterable[str]) -> str:
        bits = [0] * (len(words) // 6 + 1)
        for number in map(numbers.__getitem__, chosen):
            bits[number // 6] |= 1 << number % 6
        return "".join(chr(ord("?") + six) for six in bits).rstrip("?")

    def packed(node: Node) -> str:
        text = "".join(_DIGITS[numbers[node.guess] // 41**n % 41] for n in (2, 1, 0))
        children = "".join(packed(child) for _, child in sorted(node.children.items()))
        return f"{'[' if node.wins else '('}{text}{children}]" if children else text

    lists: list[dict[str, object]] = []

    def packed_tree(name: str, tree: Tree, root: Node) -> dict[str, object]:
        listed: dict[str, object] = {
            "answers": subset(tree.game.answers),
            "weights": tree.game.odds.weights,
            "lacks": subset(numbers.keys() - set(tree.game.words)),
        }
        lists.extend([listed] * (listed not in lists))
        return {
            "name": name,
            "list": lists.index(listed),
            "rules": _rules(tree.game),
            "root": packed(root),
            "summary": tree.summary(),
        }

    packed_trees: list[dict[str, object]] = []
    for (name, tree), root in zip(trees, roots, strict=True):
        if sorted(tree.game.words) != words:
            raise InputError(f"{name} accepts other words than {trees[0][0]}: one page, one list")
        taken = any(each["name"] == name for each in packed_trees)
        packed_trees.append(
            packed_tree(f"{name} ({len(packed_trees) + 1})" if taken else name, tree, root)
        )
    if several and (unknown := [word for word in several.game.words if word not in numbers]):
        raise InputError(f"`for_boards` accepts words that {trees[0][0]} does not: {some(unknown)}")
    for_boards = several and packed_tree("", several, Node(several.opener)) | {"summary": {}}

    daily = any(tree.game.daily_model for _, tree in trees)
    classic = [word for word in builtin.words("nyt") if daily and word in numbers]
    familiarity = builtin.familiarity()
    # With a time of 0, some versions of Python would name the system in the header.
    core = gzip.compress(source("dist/core.wasm"), mtime=1)
    return {
        "words": "".join(map(_after, ["", *words], words)),
        "familiar": subset(familiar := [word for word in words if word in familiarity]),
        "grades": (grades := sorted(set(familiarity.values()))),
        "familiarity": "".join(chr(97 + grades.index(familiarity[word])) for word in familiar),
        "lists": lists,
        "trees": packed_trees,
        "forBoards": for_boards,
        "classic": subset(classic),
        "tables": _tables([tree.game for _, tree in trees]),
        "patterns": {n: vars(each)[n] for each, names in _SHARED.items() for n in names.split()},
        "headings": cells.HEADINGS,
        "worker": source("dist/worker.js").decode(),
        "core": base64.b64encode(core).decode(),
    }


def script_json(value: object) -> str:
    """With no <, so that no word can end a script element."""
    return json.dumps(value, ensure_ascii=False, separators=(",", ":")).replace("<", "\\u003c")


def module(contents: dict[str, Any]) -> str:
    return (
        "// A Wordle strategy and its exact solver, made by treebuild. Call load().\n"
        f"const TREE_DATA = {script_json(script_json(contents))};\n"
        + source("dist/module.js").decode()
    )
