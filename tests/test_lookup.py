"""On the tree, Python and JavaScript look up what the core would work out."""

import json
import random
import shutil
from pathlib import Path

import pytest
from browser import program
from conftest import ROOT, spawn
from test_same_everywhere import GAMES, case

import treebuild
from treebuild.core import Core
from treebuild.web.export import data

LOOKUP = """
import { readFileSync } from "node:fs";
import { byFeedback } from "./lookup.js";
import { readTrees } from "./tree.js";

const { data, positions } = JSON.parse(readFileSync(0, "utf8"));
const [{ game }] = readTrees(data);
console.log(JSON.stringify(positions.map((rows) => byFeedback(game, { rows, refused: [] }))));
"""


def paths(node, rows=()):
    yield rows
    for colours, child in node.children.items():
        yield from paths(child, (*rows, (node.guess, colours)))


@pytest.mark.slow
@pytest.mark.parametrize("name", [*GAMES, "salet-daily"])
def test_the_words_left_and_the_figures_are_the_cores(name):
    tree = case(name, False)[0] if name in GAMES else treebuild.load(name)
    positions = list(paths(tree.root))
    if len(positions) > 400:
        deep = [rows for rows in positions if len(rows) > 4]
        positions = [(), *random.Random(0).sample(positions, 60), *deep[::40], *deep[-5:]]
        positions += [rows for rows in paths(tree.root) if len(rows) == 1][::5]
    shutil.copytree(ROOT / "treebuild/web/lib", "lib")
    Path("lib/package.json").write_text('{"type": "module"}')
    Path("lib/run.js").write_text(LOOKUP)
    given = {"data": data([("tree", tree)], [tree.root]), "positions": positions}
    in_javascript = spawn([program("node"), "lib/run.js"], json.dumps(given).encode()).json

    core, player, reordered = Core(tree.game, tree=tree), treebuild.play(tree), 0
    for rows, left in zip(positions, in_javascript, strict=True):
        player.restart()
        for _, colours in rows:
            player.enter(colours)
        look, figures = (core.ask(question, **core.rows(rows)) for question in ("look", "next"))
        assert player.on_tree and player.figures() == figures
        assert (player.candidates, player.others) == (look["candidates"], look["others"])
        assert left == {key: look[key] for key in ("candidates", "weights", "others", "clash")}
        reordered += look["others"] != sorted(look["others"])
    assert reordered
