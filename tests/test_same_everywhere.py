"""The same rows, tree and past answers give the same play in `treeplay`, in Python, in the module
and on the page."""

import io
import json
import random
import re
from dataclasses import asdict
from datetime import date, timedelta
from functools import cache
from pathlib import Path

import pytest
from browser import DESKTOP, chromium, node, visit  # noqa: F401
from brute import allowed, colours

import treebuild
from treebuild.game import builtin
from treebuild.report import Silent

# ruff: noqa: F811

GAMES = {
    "normal": {},
    "hard": {"mode": "hard"},
    "strict": {"mode": "strict"},
    "weighted, hard": {"mode": "hard", "weighted": True},
    "never-lose": {"weighted": True, "never_lose": True},
    "given up": {"never_lose": True, "max_guesses": 5, "give_up": 60},
    "wins": {"objective": "wins", "within": 3, "max_guesses": 3},
    "worst": {"objective": "worst", "mode": "hard"},
    "no fallback": {"fallback": False, "max_guesses": 5},
}
POSITIONS, REVIEWS = 20, 3  # For each game, without past answers and again with them.
CASES = [(name, dated) for name in GAMES for dated in (False, True)]

# Random games seldom reach these. Each has a tree, the player's own opener, and the rows.
FAMILY = {"answers": ["baste", "haste", "paste", "taste", "waste"], "max_guesses": 3}
FAMILY["guesses"] = ["twerp", "crane", "mound"]
WEIGHTLESS = {"weights": {"right": 5, "bight": 0, "light": 0}, "guesses": ["blimp"]}
WEIGHTLESS |= {"answers": ["right", "bight", "light"], "max_guesses": 2}
RARE = {
    "own opener": (lambda: treebuild.compile(**FAMILY), "crane", []),
    "forced": (
        lambda: treebuild.compile("mound,crane", **FAMILY | {"max_guesses": 4}, objective="wins"),
        None,
        [("mound", "BBBBB")],
    ),
    "weightless": (lambda: treebuild.compile(**WEIGHTLESS, objective="wins"), None, []),
    "unsettled": (lambda: treebuild.load("safe"), None, [("xylyl", "BBBBB")]),
}
CASES += [(name, False) for name in RARE]
cases = pytest.mark.parametrize(("name", "dated"), CASES)


def games_of(tree, rng, history=None):
    """Rows that follow the player half of the time. Every third secret is any accepted word."""
    game, player = tree.game, treebuild.play(tree, history=history, reporter=Silent())
    while True:
        secret = rng.choice(game.words if rng.random() < 0.34 else game.answers)
        player.restart()
        while not player.won and len(player.rows) < 7:
            legal = [
                w for w in game.words if all(allowed(game.rules.mode, w, *r) for r in player.rows)
            ]
            guess = player.guess if rng.random() < 0.5 else rng.choice(legal)
            player.enter(colours(guess, secret), guess)
            yield player


def position_of(player, advised=True):
    odds = {word: player.game.weight_of.get(word, 0) for word in player.candidates}
    advice = [asdict(guess) for guess in player.alternatives(3)] if advised else None
    return {"rows": player.rows, "next": player.figures(), "odds": odds, "advice": advice}


def opener_of(name):
    return RARE[name][1] if name in RARE else None


@cache
def case(name, dated):
    """A tree, past answers or None, positions with Python's results, and games with reviews."""
    if name in RARE:
        make, opener, rows = RARE[name]
        player = treebuild.play(tree := make(), opener=opener, reporter=Silent())
        for word, marks in rows:
            player.enter(marks, word)
        return tree, None, [position_of(player, advised=name != "unsettled")], []
    rng, options = random.Random(f"{name} {dated}"), dict(GAMES[name])
    words = rng.sample([word for word in builtin.words("nyt") if "e" in word], 300)
    if options.pop("weighted", False):
        options["weights"] = {word: rng.randint(0, 40) / 10 for word in words[:120]}
    if "give_up" in options:
        options["give_up"] = words[-options["give_up"] :]
    tree = treebuild.compile(words[0], answers=words[:120], guesses=words, **options)
    days = [f"{date(2025, 1, 1) + timedelta(n)}," * (n < 50) for n in range(60)]
    history = "".join(f"{day}{rng.choice(words[:150])}\n" for day in days) if dated else None
    Path("past").write_text(history or "")
    positions, reviews = [], []
    for player in games_of(tree, rng, history and "past"):
        if len(positions) < POSITIONS:
            positions.append(position_of(player))
        if player.won and len(reviews) < REVIEWS:
            reviews.append((list(map("=".join, player.rows)), asdict(player.review())))
        if len(positions) == POSITIONS and len(reviews) == REVIEWS:
            return tree, history, positions, reviews


def plain(value):
    return json.loads(json.dumps(value))


@pytest.mark.slow
def test_the_positions_are_of_every_kind():
    found = [(case(*each)[0], position) for each in CASES for position in case(*each)[2]]

    def on_tree(tree, rows):
        node = tree.root
        for word, marks in rows:
            node = node.children.get(marks) if node and node.guess == word else None
        return bool(node)

    assert len(found) >= 300
    assert 15 < sum(on_tree(tree, position["rows"]) for tree, position in found) < 100
    assert sum(set(p["odds"]).isdisjoint(tree.answers) for tree, p in found) > 20
    assert {(p["next"]["guarantee"], p["next"]["why"]) for _, p in found} == {
        ("kept", None),
        ("lost", None),
        ("unknown", None),
        *(("waived", why) for why in ("opener", "forced", "objective")),
    }


@cases
def test_treeplay(name, dated, treeplay, cli, monkeypatch):
    tree, history, positions, reviews = case(name, dated)
    tree.save("t")
    Path("past").write_text(history or "")
    options = "--tree t --json" + " --history past" * dated
    own = ["--opener", opener_of(name)] * bool(opener_of(name))
    monkeypatch.setattr("sys.stdin", io.StringIO())  # With no rows, it reads them from there.
    for position in positions:
        assert treeplay(options, *own, *map("=".join, position["rows"])).json == position["next"]
    for words, review in reviews:
        assert cli(f"review {options}", *words).json == plain(review)


@pytest.mark.slow
@cases
def test_the_module(name, dated):
    tree, history, positions, reviews = case(name, dated)
    found = node(
        """const [options, positions, advised, games] = given, own = await load(options);
        return Promise.all([
          ...positions.map((rows) => own.next(rows)),
          ...advised.map(async (rows) => (await own.advise(rows, { top: 3 })).guesses),
          ...games.map((words) => own.review(words))]);""",
        treebuild.export(tree, "js", all=True),
        [
            {
                key: value
                for key, value in [("history", history), ("opener", opener_of(name))]
                if value
            },
            [p["rows"] for p in positions],
            [p["rows"] for p in positions if p["advice"] is not None],
            [w for w, _ in reviews],
        ],
    )
    expected = [position[key] for key in ("next", "advice") for position in positions]
    expected = [each for each in expected if each is not None]
    assert found == plain(expected + [review for _, review in reviews])


# Puts each position in the page's storage, as another tab would, and reads what the page shows.
SHOWN = """async ([opener, positions, games]) => {
  const key = Object.keys(localStorage).find((name) => name !== "treeplay-palette");
  const all = (selector) => [...document.querySelectorAll(selector)].map((e) => e.textContent);
  const until = async (test) => { while (!test()) await new Promise((done) => setTimeout(done)); };
  const shown = [];
  for (const rows of positions) {
    const state = JSON.parse(localStorage[key]);
    Object.assign(state, { games: { 1: { rows } }, opener: opener ?? "" });
    localStorage[key] = JSON.stringify(state);
    dispatchEvent(new Event("storage"));
    await until(() => all("#status[aria-busy=false]").length);
    shown.push([all("#prompt")[0], all("#status")[0], all(".likely button")]);
  }
  for (const words of games) {
    document.querySelector("#review-words").value = words.join(" ");
    document.querySelector("#review-form").requestSubmit();
    await new Promise((done) => setTimeout(done));
    await until(() => all("#review .move").length);
    shown.push([all("#review .move .hint"), all("#review p:not(.hint)")]);
  }
  return shown;
}"""
ON_THE_PAGE = {
    "lost": "No guess can give",
    "unknown": "but there may be one",
    "opener": "gives up a sure win( against rare words)?[.]",
    "forced": "the first guesses are fixed",
    "objective": "ignores words that have no chance",
}


@cases
def test_the_page(name, dated, visit):
    tree, history, positions, reviews = case(name, dated)
    page = visit(tree, DESKTOP, all=True)
    page.get_by_role("heading", name="Past answers").click()
    page.fill("#past", history or "")
    page.click("#use-past" if history else "#grey")
    page.wait_for_function("() => localStorage.length && !past.value")
    shown = page.evaluate(
        SHOWN, [opener_of(name), [p["rows"] for p in positions], [words for words, _ in reviews]]
    )
    for position, (prompt, status, words) in zip(positions, shown, strict=False):
        expected, odds = position["next"], position["odds"]
        if expected["won"]:
            assert prompt == f"Solved in {len(position['rows'])}"
            continue
        alone = expected["left"] == 1 and expected["others"] > 0
        kind = "rare " if "No likely" in status else "likely " * alone
        assert prompt.split()[-1] == expected["guess"]
        assert f"{expected['left']:,} {kind}word" in status
        assert ("could also be a rare word" in status) == (
            expected["others"] > 0 < 9 - expected["left"]
        )
        if prompt.startswith("Guess"):
            said = [kind for kind, words in ON_THE_PAGE.items() if re.search(words, status)]
            assert said == [expected["why"] or expected["guarantee"]] * (
                expected["guarantee"] != "kept"
            )
            assert (expected["instead"] or "") in status
            # One's own opener waits for no plan, and one sure guess needs no mean.
            if (position["rows"] or not (dated or opener_of(name))) and expected["expected"] > 1:
                mean = float(status.split(" guesses to go")[0].split()[-1])
                assert mean == pytest.approx(expected["expected"], abs=0.0051)
        odds = odds if any(odds.values()) else dict.fromkeys(odds, 1)
        assert len(words) == min(len(odds), 12)
        for word, share in map(str.split, words):
            wanted = 100 * odds[word] / sum(odds.values())
            if wanted > 99.9 and expected["others"]:
                assert share == "likely"
            else:
                assert float(share.strip("<>%")) == pytest.approx(wanted, abs=0.1)
    for (_, review), (moves, said) in zip(reviews, shown[len(positions) :], strict=True):
        figures = [float(p.split()[1].replace("−", "-")) for move in moves for p in move.split(",")]
        wanted = [move[key] for move in review["moves"] for key in ("loss", "luck")]
        assert figures == pytest.approx(wanted, abs=0.00051)
        assert said[:-1] == [graded["sentence"] for graded in (review, *review["moves"])]


@pytest.mark.slow
@pytest.mark.parametrize(
    ("name", "slow"),
    [("salet-daily", "mummy"), ("salet-daily-hard", "civic"), ("safe", "stare")],
)
def test_the_real_game_and_a_search_that_its_budget_ends(name, slow):
    tree, rng = treebuild.load(name), random.Random(name)
    positions = [[(slow, "BBBBB")]]
    positions += [
        [("crane", colours("crane", secret))] for secret in rng.sample(tree.game.words, 2)
    ]
    found = node(
        "return Promise.all(given.map((rows) => game.next(rows)));",
        treebuild.export(tree, "js", all=True),
        positions,
    )
    player = treebuild.play(tree)
    for [(word, marks)], state in zip(positions, found, strict=True):
        player.restart()
        player.enter(marks, word)
        assert state == player.figures()


@pytest.mark.filterwarnings("ignore:.* is not in the word lists")
def test_words_of_six_letters():
    tree = treebuild.compile(answers=["abbeys", "abided", "baying", "bedded", "dabbed", "gabbed"])
    player = treebuild.play(tree)
    player.enter(colours("seabed", "dabbed"), "seabed")
    found = node("return game.next(given);", treebuild.export(tree, "js"), player.rows)
    assert found == player.figures()
