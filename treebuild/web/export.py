"""Joins trees, the bundled scripts and the WebAssembly core into one page or one module."""

from __future__ import annotations

import base64
import gzip
import html
import json
import re
import unicodedata
from collections.abc import Sequence
from itertools import pairwise, takewhile
from pathlib import Path
from typing import Any

from treebuild.errors import InputError
from treebuild.game import builtin
from treebuild.game.model import Game
from treebuild.tree.model import Tree
from treebuild.tree.node import Node

FOLDER = Path(__file__).parent
_DIGITS = "0123456789abcdefghijklmnopqrstuvwxyzABCDE"  # Three of these number any word.


def _source(name: str) -> str:
    return (FOLDER / name).read_text(encoding="utf-8")


def _rules(game: Game) -> dict[str, object]:
    directions = [unicodedata.bidirectional(letter) for letter in set("".join(game.words))]
    return {
        **{k: v for k, v in game.describe().items() if k not in ("answers", "others", "weights")},
        "fold": game.fold,
        "spellings": game.spellings,
        "slurs": sorted(game.slurs),
        "daily": game.has_daily_weights,
        "dotless": game.spelling("I") != game.spelling("i"),
        "rtl": directions.count("R") + directions.count("AL") > directions.count("L"),
    }


def _after(earlier: str, word: str) -> str:
    """Words have no capitals, so one from A says how much of the earlier word this one keeps."""
    kept = sum(takewhile(bool, map(str.__eq__, earlier[:25], word)))
    return chr(ord("A") + kept) + word[kept:]


def _tables(games: Sequence[Game]) -> list[str]:
    """The tables of openers that name one of these games."""
    from treebuild.search.core import Core

    names = {Core(game).ask("fingerprint") for game in games}
    return [text for text in builtin.opener_tables() if names.intersection(text.split())]


def data(trees: Sequence[tuple[str, Tree]], roots: Sequence[Node]) -> dict[str, Any]:
    """What lib/tree.js reads. `roots` has the part of each tree to include."""
    first = trees[0][1].game
    words = sorted(first.words)
    numbers = {word: number for number, word in enumerate(words)}

    def steps(some: Sequence[str]) -> list[int]:
        return [b - a for a, b in pairwise([0, *map(numbers.__getitem__, some)])]

    def packed(node: Node) -> str:
        text = "".join(_DIGITS[numbers[node.guess] // 41**n % 41] for n in (2, 1, 0))
        children = "".join(packed(child) for _, child in sorted(node.children.items()))
        return f"{'[' if node.wins else '('}{text}{children}]" if children else text

    lists: list[dict[str, object]] = []
    ways: list[dict[str, object]] = []
    for (name, tree), root in zip(trees, roots, strict=True):
        game = tree.game
        if sorted(game.words) != words:
            raise InputError(f"{name} accepts other words than {trees[0][0]}: one page, one list")
        listed: dict[str, object] = {
            "answers": steps(game.answers),
            "weights": game.odds.weights,
        }
        lists += [listed] * (listed not in lists)
        taken = any(way["name"] == name for way in ways)
        ways.append(
            {
                "name": f"{name} ({len(ways) + 1})" if taken else name,
                "list": lists.index(listed),
                "rules": _rules(game),
                "root": packed(root),
                "summary": tree.summary(),
            }
        )

    daily = any(tree.game.has_daily_weights for _, tree in trees)
    classic = [word for word in builtin.words("nyt") if daily and word in numbers]
    familiarity = builtin.familiarity()
    # With a time of 0, some versions of Python would name the system in the header.
    core = gzip.compress((FOLDER / "dist/core.wasm").read_bytes(), mtime=1)
    return {
        "words": "".join(map(_after, ["", *words], words)),
        "grades": (grades := sorted({0, *familiarity.values()})),
        "familiarity": "".join(chr(97 + grades.index(familiarity.get(w, 0))) for w in words),
        "lists": lists,
        "ways": ways,
        "classic": steps(classic),
        "tables": _tables([tree.game for _, tree in trees]),
        "worker": _source("dist/worker.js"),
        "core": base64.b64encode(core).decode(),
    }


def _json(value: object) -> str:
    """With no <, so that no word can end a script element."""
    return json.dumps(value, ensure_ascii=False, separators=(",", ":")).replace("<", "\\u003c")


def title_of(name: str, tree: Tree) -> str:
    """What to call a game whose tree has this name."""
    words = set(tree.game.words)
    if any(words == set(builtin.words(known)) for known in ("nyt-all", "original-all")):
        return "Wordle"
    return f"{tree.game.length}-letter game" if name == tree.opener else name


def page(contents: dict[str, Any], title: str) -> str:
    pieces = {
        "<!-- title -->": html.escape(title),
        "/* page.css */": _source("page.css"),
        "/* page.js */": _source("dist/page.js"),
        '"tree data"': _json(contents),
    }
    markers = "|".join(map(re.escape, pieces))
    return re.sub(markers, lambda match: pieces[match[0]], _source("page.html"))


def module(contents: dict[str, Any]) -> str:
    return (
        "// A Wordle strategy and its exact solver, made by treebuild. Call load().\n"
        f"const TREE_DATA = {_json(_json(contents))};\n{_source('dist/module.js')}"
    )
