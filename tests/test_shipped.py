"""The shipped trees are what the compiler makes today, and keep their promises."""

import base64
import gzip
import re
from pathlib import Path

import pytest
from conftest import ROOT

import treebuild
from treebuild.game import builtin
from treebuild.tree.file import encode, shipped

ONLY_REPLAYED = {"never-lose"}
SLOW = {"daily", "daily-hard", "safe", "salet-daily", "salet-daily-hard"}


def test_every_tree_has_a_recipe(script):
    assert set(script("make_trees").RECIPES) == set(shipped())


@pytest.mark.parametrize("name", shipped())
def test_replays(name):
    tree, data = treebuild.load(name), Path(shipped()[name]).read_bytes()
    assert treebuild.verify(tree)["proven"] != name.startswith("daily")
    assert len(tree.root.solved()) == len(tree.game.words)
    assert len(data) < 250_000


@pytest.mark.parametrize(
    "name",
    [
        pytest.param(name, marks=[pytest.mark.slow] * (name in SLOW))
        for name in sorted(shipped().keys() - ONLY_REPLAYED)
    ],
)
def test_matches_a_fresh_compile(name, script):
    fresh = treebuild.compile(**script("make_trees").RECIPES[name])
    assert encode(fresh) == Path(shipped()[name]).read_bytes()


@pytest.mark.parametrize(
    ("name", "share"), [("salet", 0.99), ("daily", 0.99), ("safe", 1), ("never-lose", 1)]
)
def test_share_of_accepted_words_within_six(name, share):
    guesses = treebuild.load(name).root.solved()
    assert sum(guesses[word] <= 6 for word in builtin.words("nyt-all")) >= share * 14855
    assert all(guesses[word] <= 6 for word in treebuild.load("daily").game.answers)


def test_what_the_trees_for_the_real_game_pay():
    safe, hard = treebuild.load("safe"), treebuild.load("daily-hard")
    assert safe.never_lose and safe.mean <= 3.558
    default, twin = treebuild.play().tree, treebuild.play(mode="hard").tree
    assert (default.opener, default.never_lose, default.proven) == ("salet", False, True)
    assert default.mean <= 3.524 < safe.mean
    late = {word for word, guesses in default.root.solved().items() if guesses > 6}
    assert len(late & builtin.familiarity().keys()) <= 21 and not late & {"farms", "woods"}
    assert (twin.opener, twin.game.rules.mode, twin.never_lose) == ("salet", "hard", False)
    assert hard.mean <= 3.68 and hard.over_cap < 900 < twin.over_cap


@pytest.mark.parametrize(("model", "share"), [("daily", 0.3), ("daily-2026", 0.1)])
def test_daily_weights_follow_their_model(model, share):
    weights, listed = builtin.weights(model), builtin.words("nyt")
    assert 1 - sum(map(weights.get, listed)) / sum(weights.values()) == pytest.approx(
        share, abs=0.003
    )
    assert {"balsa", "kazoo"} <= weights.keys() <= set(builtin.words("nyt-all"))
    assert not {"cakes", "baked", "boxes"} & weights.keys()
    assert weights.keys() == builtin.commonness().keys()


def test_the_page_is_current(script):
    def unzipped(page):  # The compressed bytes depend on zlib's version.
        before, core, after = re.split(r'"core":"([^"]+)"', page)
        return before, gzip.decompress(base64.b64decode(core)), after

    path = ROOT / "trees" / "daily.html"
    current = unzipped(path.read_text("utf-8")) == unzipped(script("make_trees").daily_page())
    assert current, "run scripts/make_trees.py --page"
    assert path.stat().st_size < 800_000
