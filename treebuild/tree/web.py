"""Joins trees, the scripts in page/ and the WebAssembly core into one page or one module."""

from __future__ import annotations

import base64
import gzip
import json
import posixpath
import re
import unicodedata
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from treebuild.errors import InputError
from treebuild.game import builtin
from treebuild.game.model import Game
from treebuild.tree.claim import claim
from treebuild.tree.model import Tree
from treebuild.tree.node import Node

FOLDER = Path(__file__).parent / "page"
_IMPORT = re.compile(r'^import (\{[^}]*\}) from "([^"]+)";$', re.M)
_EXPORT = re.compile(r"^export (?=(?:async function|function|class|const) ([\w$]+))", re.M)
_COMMENT = re.compile(r"^ *(?:/\*\*(?:(?!\*/).)*\*/|//[^\n]*)\n", re.M | re.S)


def _source(name: str) -> str:
    return (FOLDER / name).read_text(encoding="utf-8")


def joined(entry: str) -> str:
    """A script that runs `entry` and its imports, and leaves their exports in `modules`."""
    scripts: dict[str, str] = {}

    def add(name: str) -> str:
        def take(match: re.Match[str]) -> str:
            other = posixpath.normpath(posixpath.join(posixpath.dirname(name), match[2]))
            return f"const {match[1].replace(' as ', ': ')} = {add(other)};"

        if name not in scripts:
            text = _IMPORT.sub(take, _COMMENT.sub("", _source(name)))
            exports = ", ".join(_EXPORT.findall(text))
            scripts[name] = f"(() => {{\n{_EXPORT.sub('', text)}return {{ {exports} }};\n}})()"
        return f'modules["{name}"]'

    add(entry)
    steps = (f'modules["{name}"] = {script};\n' for name, script in scripts.items())
    return '"use strict";\nconst modules = {};\n' + "".join(steps)


def _rules(game: Game) -> dict[str, object]:
    letters = "".join(game.words)
    directions = [unicodedata.bidirectional(letter) for letter in set(letters)]
    return {
        "exponent": game.exponent,
        "mode": game.mode,
        "maxGuesses": game.max_guesses,
        "objective": game.objective,
        "within": game.within,
        "neverLose": game.never_lose,
        "promised": None,
        "slurs": sorted(game.slurs),
        "history": game.history and dict(game.history),
        "fold": game.fold,
        "spellings": dict(game.spellings),
        "tiles": game.tiling.kind,
        "longTiles": sorted(game.tiling.long, key=lambda tile: (-len(tile), tile)),
        "dotless": game.spelling("I") != game.spelling("i"),
        "rtl": directions.count("R") + directions.count("AL") > directions.count("L"),
    }


def data(trees: Sequence[tuple[str, Tree]], all: bool = False) -> dict[str, Any]:
    """What page/lib/tree.js reads. The trees cover the answers, and with `all` all they can."""
    first = trees[0][1].game
    words = sorted(first.words)
    numbers = {word: number for number, word in enumerate(words)}

    def packed(node: Node) -> object:
        number = numbers[node.guess] if node.wins else ~numbers[node.guess]
        children = [packed(child) for _, child in sorted(node.children.items())]
        return [number, *children] if children else number

    lists: list[dict[str, object]] = []
    ways: list[dict[str, object]] = []
    for name, tree in trees:
        game = tree.game
        if sorted(game.words) != words:
            raise InputError(f"{name} accepts other words than {trees[0][0]}: one page, one list")
        listed: dict[str, object] = {
            "answers": [numbers[word] for word in game.answers],
            "weights": game.weights,
        }
        lists += [listed] * (listed not in lists)
        root = tree.root if all else tree.root.only(game.weight_of) or tree.root
        taken = any(way["name"] == name for way in ways)
        ways.append(
            {
                "name": f"{name} ({len(ways) + 1})" if taken else name,
                "list": lists.index(listed),
                "rules": _rules(game),
                "root": packed(root),
                "summary": tree.summary(),
                "claim": claim(tree),
            }
        )

    daily = first.has_daily_weights
    classic, familiarity = set(builtin.words("nyt") if daily else ()), builtin.familiarity()
    # With a time of 0, some versions of Python would name the system in the header.
    core = gzip.compress((FOLDER / "core.wasm").read_bytes(), mtime=1)
    return {
        "words": " ".join(words),
        "familiarity": [familiarity.get(word, 0) for word in words],
        "lists": lists,
        "ways": ways,
        "classic": "".join("01"[word in classic] for word in first.answers) if daily else None,
        "classicOthers": sorted(classic.difference(first.answers)),
        "worker": joined("worker/main.js"),
        "core": base64.b64encode(core).decode(),
    }


def _json(value: object) -> str:
    """With no <, so that no word can end a script element."""
    return json.dumps(value, ensure_ascii=False, separators=(",", ":")).replace("<", "\\u003c")


def page(contents: dict[str, Any]) -> str:
    pieces = {
        "/* page.css */": _source("page.css"),
        "/* page.js */": joined("ui/main.js"),
        '"tree data"': _json(contents),
    }
    markers = "|".join(map(re.escape, pieces))
    return re.sub(markers, lambda match: pieces[match[0]], _source("page.html"))


def module(contents: dict[str, Any]) -> str:
    return (
        "// A Wordle strategy and its exact solver, made by treebuild. Call load().\n"
        + joined("lib/module.js")
        + "export async function load() {\n"
        + f'  return modules["lib/module.js"].open(JSON.parse({_json(_json(contents))}));\n}}\n'
    )
