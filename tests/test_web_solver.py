"""The WebAssembly core gives the native results, through the module of `export --format js`."""

import json
import random
import shutil
from dataclasses import asdict
from pathlib import Path

import pytest
from browser import program
from conftest import SMALL, spawn

import treebuild
from treebuild.game import builtin
from treebuild.tree import web

GAMES = [
    *({"mode": mode} for mode in ("normal", "hard", "strict")),
    {"mode": "hard", "weighted": True},
    {"weighted": True, "never_lose": True},
    {"objective": "wins", "within": 3},
    {"objective": "worst", "mode": "hard"},
]


def node(script, module, given=None):
    """What `script` returns, where `game` is the loaded module and `given` is passed through."""
    Path("game.mjs").write_text(module, encoding="utf-8")
    Path("run.mjs").write_text(
        f"""import {{ load }} from "./game.mjs";
        const game = await load(), given = {json.dumps(given)};
        const failure = (work) => Promise.resolve().then(work).then(() => "none", String);
        console.log(JSON.stringify(await (async () => {{ {script} }})()));"""
    )
    return spawn([program("node"), "run.mjs"]).json


def rounded(value):
    return json.loads(json.dumps(value), parse_float=lambda text: round(float(text), 9))


def agree(tree, seed, count):
    """Holds advice and reviews to the native ones, on games of careless but legal guesses."""
    rng, game, positions, games = random.Random(seed), tree.game, [], []
    for number in range(count):
        secret = rng.choice(game.answers if number % 4 else game.words)
        moves, rest = [], game
        for _ in range(rng.randint(1, 5)):
            if (guess := rng.choice(rest.words)) != secret:
                moves.append((guess, game.feedback(guess, secret)))
                rest = game.after(moves)
        positions += [moves] * (len(rest.answers) < 100)
        games += [[*(guess for guess, _ in moves), secret]] * (len(game.answers) < 500)
    found = node(
        """return Promise.all([
          ...given[0].map((moves) => game.advise(moves, { top: 3 })),
          ...given[1].map((words) => game.review(words))]);""",
        treebuild.export(tree, "js", all=True),
        [positions, games],
    )
    quiet = {"reporter": treebuild.report.Silent(), "threads": 1}
    expected = [treebuild.advise(moves, top=3, game=game, **quiet) for moves in positions]
    expected += [treebuild.review(words, tree=tree, **quiet) for words in games]
    assert positions and rounded(found) == rounded([asdict(result) for result in expected])


def seeded_tree(seed, weighted=False, **options):
    rng = random.Random(seed)
    words = rng.sample(builtin.words("nyt"), 300)
    weights = {word: rng.randint(1, 40) / 10 for word in words[:120]} if weighted else None
    return treebuild.compile(
        words[0], answers=words[:120], guesses=words, weights=weights, **options
    )


@pytest.mark.parametrize("options", GAMES, ids=str)
def test_the_committed_core_agrees(options):
    agree(seeded_tree(1, **options), 1, 8)


@pytest.mark.slow
@pytest.mark.parametrize("fresh", [False, True], ids=["committed", "fresh"])
def test_both_builds_agree_at_length(fresh, script, monkeypatch):
    if fresh:
        program("em++")
        monkeypatch.setattr(web, "FOLDER", shutil.copytree(web.FOLDER, Path("page").resolve()))
        (web.FOLDER / "core.wasm").unlink()
        script("make_wasm").build(web.FOLDER / "core.wasm")
    for seed, options in enumerate(GAMES, 2):
        agree(seeded_tree(seed, **options), seed, 20)
    for name in ("daily", "daily-hard", "safe"):
        agree(treebuild.load(name), 0, 10)
    long = ["abbeys", "abided", "baying", "bedded", "dabbed", "edging", "gabbed", "seabed"]
    agree(treebuild.compile(answers=long), 0, 10)


def test_lookups_and_bad_input(cli):
    assert cli("export salet --format js -o salet.mjs").code == 0
    found = node(
        """return [game.guess(), game.guess(["BYBBB"]), game.guess([[0, 1, 0, 0, 0]]),
          game.guess("⬛🟨⬜⬛⬛"), game.info.total, ...await Promise.all([
            () => game.guess(["BYB"]), () => game.guess(["BYBBX"]), () => game.guess(["GGGGY"]),
            () => game.advise([["cran", "BBBBB"]]), () => game.advise(["crane=GGGGY"]),
          ].map(failure)), (await game.advise(["CRANE=gggbg"])).candidates];""",
        Path("salet.mjs").read_text(encoding="utf-8"),
    )
    assert found[:5] == ["salet", *[treebuild.load("salet").guess(["BYBBB"])] * 3, 7894]
    causes = ["needs 5 tiles", "not feedback", "salet=GGGGY", "5 letters", "no word fits"]
    assert all(cause in message for cause, message in zip(causes, found[5:], strict=False))
    assert found[-1] == ["crate", "crave", "craze"]


def test_a_long_search_shows_progress_and_can_be_abandoned():
    stopped, after = node(
        """const stop = new AbortController();
        const onProgress = ({ total }) => total && stop.abort();
        return [await failure(() => game.advise([], { signal: stop.signal, onProgress })),
          (await game.advise(["crane=GGGBG"], { top: 1 })).guesses.length];""",
        treebuild.export("daily", "js"),
    )
    assert stopped.startswith("AbortError") and after == 1


def test_export_names_the_format_of_the_ending(cli):
    assert "--format js" in cli("export salet -o game.mjs").err
    assert Path("game.mjs").read_text().startswith("salet,")
    assert not cli("export salet --format lines -o game.mjs").err


def test_one_page_takes_one_list(cli):
    treebuild.compile(answers=SMALL).save("small.msgpack")
    assert cli("export salet --format html --also small").failed(2, "small accepts other words")
    assert cli("export salet --also tarse").failed(2, "--format html")
    assert cli("export salet --format html --also small -o small.msgpack").failed(2, "--also")
