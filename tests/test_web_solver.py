"""The module of `export --format js`, and the files that it is made of."""

import json
import shutil
from contextlib import suppress
from pathlib import Path

import pytest
from browser import node, program
from conftest import ROOT, SMALL, spawn

import treebuild
from treebuild.game import feedback
from treebuild.game.model import Game
from treebuild.game.played import in_hard_mode, read_played

WORDS = ["brond", "crane", "salet"]
CASES = json.loads((ROOT / "tests" / "lookup.json").read_text(encoding="utf-8"))


@pytest.mark.parametrize("name", ["page.js", "worker.js", "module.js"])
def test_the_bundles_are_current(script, name):
    program("npx")
    committed = (ROOT / "treebuild/web/dist" / name).read_bytes()
    assert script("make_web").bundle(name) == committed, "run scripts/make_web.py"


def test_the_core_is_current(script):
    made = script("make_web")
    assert made.CORE.read_bytes().endswith(made.stamp()), "run scripts/make_web.py"


def test_pythons_lookup_keeps_to_the_table():
    def colours(text):
        return feedback.parse(text, 5) if feedback.is_feedback(text) else None

    def grid(text):
        with suppress(treebuild.InputError):
            moves = read_played(Game(WORDS), text).moves()
            return " ".join(f"{word or ''}={row}" for word, row in moves) + "*" * in_hard_mode(text)

    def played(text):
        with suppress(treebuild.InputError):
            return list(read_played(Game(WORDS), text)[:2])

    assert {pair: feedback.tiles(*pair.split()) for pair in CASES["feedback"]} == CASES["feedback"]
    assert {text: colours(text) for text in CASES["colours"]} == CASES["colours"]
    assert {text: grid(text) for text in CASES["grids"]} == CASES["grids"]
    assert {text: played(text) for text in CASES["played"]} == CASES["played"]


def test_javascripts_lookup_keeps_to_the_table():
    shutil.copytree(ROOT / "treebuild/web/lib", "lib")
    Path("lib/package.json").write_text('{"type": "module"}')
    Path("run.mjs").write_text(
        f"""import {{ coloursOf, feedback }} from "./lib/colours.js";
        import {{ Game }} from "./lib/game.js";
        import {{ inHardMode, movesOf, readPlayed }} from "./lib/played.js";
        const game = new Game({{ answers: {WORDS}, others: [], fold: {{}} }});
        const played = (text) => {{
          try {{ return Object.values(readPlayed(game, text)).slice(0, 2); }}
          catch {{ return null; }} }};
        const grids = (text) => {{
          try {{
            const moves = movesOf(readPlayed(game, text)).map((move) => move.join("="));
            return moves.join(" ") + (inHardMode(text) ? "*" : "");
          }} catch {{ return null; }} }};
        const cases = {json.dumps(CASES)};
        const work = {{ colours: coloursOf, grids, played,
          feedback: (pair) => feedback(...pair.split(" ").map((word) => [...word])) }};
        for (const kind in cases) for (const key in cases[kind]) cases[kind][key] = work[kind](key);
        console.log(JSON.stringify(cases));"""
    )
    assert spawn([program("node"), "run.mjs"]).json == CASES


def test_lookups_and_bad_input(cli):
    assert cli("export salet --format js -o salet.mjs").code == 0
    found = node(
        """return [game.guess(), game.guess(["BYBBB"]), game.guess([[0, 1, 0, 0, 0]]),
          game.guess("⬛🟨⬜⬛⬛"), game.info.total, ...await Promise.all([
            () => game.guess(["BYB"]), () => game.guess(["BYBBX"]), () => game.guess(["GGGGY"]),
            () => game.advise([["cran", "BBBBB"]]), () => game.advise(["crane=GGGGY"]),
            () => game.next(["crane=GGGGY"]), () => game.next(["crane=GGGGG", "crate=GGGBG"]),
            () => load({ mode: "hard" }).then((hard) => hard.next(["crane=GBBBB", "moist=BBBBB"])),
            () => load({ mode: "easy" }), () => load({ opener: "zzzzz" }),
            () => load({ opner: "crane" }),
          ].map(failure)), (await game.advise(["CRANE=gggbg"])).candidates];""",
        Path("salet.mjs").read_text(encoding="utf-8"),
    )
    assert found[:5] == ["salet", *[treebuild.load("salet").guess(["BYBBB"])] * 3, 7894]
    causes = ["needs 5 tiles", "not feedback", "salet=GGGGY", "5 letters", "no word fits"]
    causes += ["tile 5", "game is over", "moist is illegal", "no mode", "not an accepted word"]
    causes += ['no option "opner"']
    assert all(cause in message for cause, message in zip(causes, found[5:-1], strict=True))
    assert found[-1] == ["crate", "crave", "craze"]


@pytest.mark.slow
def test_next_takes_every_form_of_move_and_errors_have_pythons_kinds():
    moves, kinds = node(
        """const forms = ["BYBBB", ["BYBBB"], [[0, 1, 0, 0, 0]], ["⬛🟨⬜⬛⬛"], [[..."bybbb"]],
          ["0 1 0 0 0"], ["salet BYBBB"], "salet=BYBBB", [["salet", [0, 1, 0, 0, 0]]]];
        const own = await load({ opener: "crane" }), two = await load({ boards: 2 });
        const moves = [...forms.map((form) => game.next(form)), own.next(["BBYBB", "BYBBB"]),
          two.next(["BYBBG,GGBBB"]), two.next([["BYBBG", "GGBBB"]])];
        const errors = await import("./game.mjs");
        const kind = (work) => Promise.resolve().then(work).catch((error) =>
          error instanceof errors.TreebuildError && error instanceof errors[error.name]
            && error.name);
        return [await Promise.all(moves), await Promise.all([
          () => game.guess(["BYB"]), () => game.next(["crane"]), () => game.next([5]),
          () => game.review("cran"), () => game.next(["GGGGG", "BBBBB"]),
          () => load({ history: "[" }),
          () => game.guess(["GGGGY"]), () => game.next(["GGGGY"]),
          () => game.advise(["crane=GGGGY"]),
        ].map(kind))];""",
        treebuild.export("salet", "js", all=True),
    )
    expected = [treebuild.play("salet", rows=["BYBBB"])] * 9
    expected += [treebuild.play("salet", opener="crane", rows=["BBYBB", "BYBBB"])]
    expected += [treebuild.play("salet", boards=2, rows=["BYBBG,GGBBB"])] * 2
    assert moves == [player.figures() for player in expected]
    assert kinds == ["InputError"] * 6 + ["NoWordFitsError"] * 3


@pytest.mark.slow
def test_a_long_search_shows_progress_and_can_be_abandoned():
    stopped, after = node(
        """const stop = new AbortController();
        const onProgress = ({ total }) => total && stop.abort();
        return [await failure(() => game.advise([], { signal: stop.signal, onProgress })),
          (await game.advise(["crane=GGGBG"], { top: 1 })).guesses.length];""",
        treebuild.export("salet-original", "js"),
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
