"""What the player promises, against brute force and against its own play."""

import json
import random
from collections import Counter
from functools import cache
from pathlib import Path

import pytest
from brute import aimed_game, allowed, colours, examples, split
from conftest import SAMPLES, SMALL, TREEPLAY, at_a_terminal, options_of, spawn

import treebuild
from treebuild.game.model import Odds
from treebuild.report import Silent

FAVOURITES = ["adieu", "audio", "stare", "raise", "crane", "slate", "arise", "irate", "train"]


def fitting(game, rows):
    return tuple(w for w in game.words if all(colours(g, w) == marks for g, marks in rows))


def legal(game, rows):
    return tuple(w for w in game.words if all(allowed(game.rules.mode, w, *row) for row in rows))


@cache
def least_lost(mode, words, guesses, left, first=None):
    """The fewest of `words` that any plan solves too late."""
    if left < 1 or not words:
        return len(words)
    return min(
        sum(
            least_lost(
                mode,
                tuple(part),
                tuple(w for w in guesses if allowed(mode, w, guess, marks)),
                left - 1,
            )
            for marks, part in split(guess, words).items()
            if part != [guess]
        )
        for guess in ([first] if first else guesses)
    )


def guesses_for(player, secret):
    """How many more the player takes. It is left as it was."""
    made = 0
    while not player.won:
        player.enter(colours(player.guess, secret))
        made += 1
    for _ in range(made):
        player.undo()
    return made


def players(count):
    """Positions of small games with every objective: on the tree, off it and before an opener."""
    for seed in range(count):
        game, rng = aimed_game(seed), random.Random(seed)
        if game.rules.within and seed % 2 == 0:
            game = game.changed(odds=Odds([5, *rng.choices([0, 0, 1], k=len(game.answers) - 1)]))
        forced = rng.choices(game.words, k=rng.choice([0, 0, 1, 2])) or None
        try:
            tree = treebuild.compile(forced, reporter=Silent(), **options_of(game))
        except treebuild.NoTreeError:
            continue
        for opener in (None, rng.choice(game.words)):
            player = treebuild.play(tree, opener=opener, reporter=Silent())
            secret = rng.choice(game.words)
            while tree.game.limit and not (player.won or player.lost):
                yield player
                own = player.rows and rng.random() < 0.5
                guess = rng.choice(legal(game, player.rows)) if own else player.guess
                player.enter(colours(guess, secret), guess)


@pytest.mark.slow
def test_every_value_against_brute_force():
    seen = Counter()
    for player in players(count := examples(400)):
        game, rows, figures = player.game, player.rows, player.figures()
        words, left = fitting(game, rows), game.limit - len(rows)
        promised = tuple(filter(game.promises, words))
        position = game.rules.mode, promised, legal(game, rows), left
        needed = {word: guesses_for(player, word) for word in words}
        if least_lost(*position):
            expected = "lost"
        else:
            expected = "kept" if all(needed[word] <= left for word in promised) else "waived"
        assert player.guarantee == figures["guarantee"] == expected, (game.words, rows)
        assert bool(figures["why"]) == bool(figures["instead"]) == (expected == "waived")
        assert not figures["instead"] or not least_lost(*position, figures["instead"])
        assert sorted(player.candidates + player.others) == sorted(words)
        assert (figures["left"], figures["others"]) == (len(player.candidates), len(player.others))
        assert max(map(needed.get, player.candidates)) <= figures["worst"] or expected != "kept"
        if not figures["estimated"]:
            odds = {word: game.weight_of.get(word, 1) for word in player.candidates}
            odds = odds if any(odds.values()) else dict.fromkeys(odds, 1)
            mean = sum(needed[word] * share for word, share in odds.items()) / sum(odds.values())
            assert figures["expected"] == pytest.approx(mean), (game.words, rows)
        assert player.worst == figures["worst"]
        if rows or player.opener != player.tree.opener:
            assert player.alternatives(2)[0].guess == player.guess
        assert sum(made > left for made in needed.values()) <= figures["at_risk"]
        seen[game.rules.objective, expected] += 1
        seen[figures["why"]] += 1
    if count == 400:
        assert all(
            seen[aim, said] for aim in ("mean", "worst", "wins") for said in ("kept", "lost")
        )
        assert all(seen[why] for why in ("opener", "forced", "objective")), seen


@pytest.mark.slow
def test_a_lost_promise_loses_the_fewest_words():
    checked = 0
    for player in players(count := examples(400)):
        game, rows = player.game, player.rows
        words = fitting(game, rows)
        position = game.rules.mode, words, legal(game, rows), game.limit - len(rows)
        plain = game.rules.never_lose and not game.rules.given_up and not game.rules.within
        if rows and plain and len(player.candidates) == 1 and player.guarantee == "lost":
            checked += 1
            assert player.figures()["at_risk"] == least_lost(*position)
    assert checked or count < 400


def test_answers_that_weigh_nothing_waive_the_guarantee(treeplay):
    weights = {"right": 5, "bight": 0, "light": 0}
    aim = {"max_guesses": 2, "objective": "wins"}
    treebuild.compile(answers=list(weights), weights=weights, guesses=["blimp"], **aim).save("t")
    assert {key: treebuild.play("t").promise()[key] for key in ("guarantee", "instead", "why")} == {
        "guarantee": "waived",
        "instead": "blimp",
        "why": "objective",
    }
    assert "words that have no chance" in spawn([*TREEPLAY, "--tree", "t"]).err


def test_the_default_is_the_real_game(cli, treeplay):
    advice = cli("advise salet=BBYBB lunch=YYYYB --json").json
    assert advice["candidates"] == ["clung", "clunk"]
    assert "not on the answer list" not in cli("review salet lunch clunk").out
    assert treebuild.advise(["salet=BBYBB", "lunch=YYYYB"], max_guesses=5).candidates[-1] == "clunk"
    for mode, name in (("normal", "salet-daily"), ("hard", "salet-daily-hard")):
        words = treebuild.load(name).play("clunk")
        assert treeplay(f"--mode {mode} --answer clunk").out.split()[::2] == words
        assert cli(f"review --mode {mode} --json", *words).json["optimal_path"] == words


def test_other_words_are_counted(cli):
    rows = [("fight", "BGGGG"), ("swamp", "BBBBB"), ("learn", "BBBBB"), ("tight", "BGGGG")]
    moves = list(map("=".join, rows))
    assert cli("advise --answers nyt --guesses nyt-all --json", *moves[:3]).json["others"] == 4
    assert "such as bight, dight, hight, kight." in cli("advise --answers nyt", *moves[:3]).out
    keys = [f"{move}\n" for move in moves[:3]]
    _, screens = at_a_terminal([*keys, "quit\n"], "--tree", "salet")
    assert "1 likely word left: tight" in screens[3] and "bight" in screens[3]


def test_a_stored_tree_warns_too(treeplay):
    outcome = treeplay("--tree daily-hard BYBYB YGGBB")
    assert outcome.code == 0 and "chance of losing is 33.3%" in outcome.err


def test_an_opener_that_forfeits_the_guarantee_is_named_at_once(treeplay):
    said = spawn([*TREEPLAY, "--tree", "safe", "--opener", "adieu"])
    assert said.out == "adieu\n" and "Playing slant would keep it" in said.err
    assert "gives up" in treeplay("--tree safe --opener adieu --remember").err
    player = treebuild.play("safe")
    player.enter(colours("adieu", "zills"), "adieu")
    assert (player.guarantee, player.figures()["at_risk"]) == ("lost", 1)


@pytest.fixture(scope="module")
def all_but_zills():
    return treebuild.compile("salet", weights="daily-2026", never_lose=True, give_up=["zills"])


@pytest.mark.slow
def test_a_review_never_says_that_a_move_cannot_lose(all_but_zills):
    assert all_but_zills.total == 866593
    player = treebuild.play(all_but_zills, reporter=Silent())
    for word in ("crane", "moist"):
        player.enter(colours(word, "fills"), word)
    risked = player.review().moves[1]
    assert risked.risky and f"rare word that {risked.best} would have found" in risked.sentence
    assert "cannot" not in risked.sentence


def test_the_promise_is_the_same_after_an_own_opener_and_with_past_answers(all_but_zills):
    for options in ({"opener": "slate"}, {"history": ["zills", "crane"]}):
        player = treebuild.play(all_but_zills, **options, reporter=Silent())
        assert set(player.game.words) - set(filter(player.game.promises, player.game.words)) == {
            "zills"
        }
        player.enter(colours(player.guess, "fills"))
        assert player.guarantee == "kept"
        assert max(guesses_for(player, word) for word in ("fills", "vills", "jills", "yills")) <= 5
        assert guesses_for(player, "zills")


@pytest.mark.slow
@pytest.mark.parametrize("opener", [*FAVOURITES, "house"])
def test_the_guarantee_is_settled_after_a_popular_opener(opener):
    """The benchmark tries every feedback. These two are the hardest."""
    player = treebuild.play("safe")
    for marks in {"BBBBB", colours(opener, "fills")}:
        player.restart()
        player.enter(marks, opener)
        assert player.guarantee in ("kept", "lost")


def test_giving_up_words(cli):
    Path("all.txt").write_text("\n".join([*SMALL, "caste", "fight"]))
    Path("hard.txt").write_text("fight\nCASTE\n")
    game = "compile --answers small.txt --guesses all.txt --mode hard --max-guesses 5 -o t --json"
    assert cli(f"{game} --opener light --never-lose").code == 1
    made = cli(f"{game} --opener light --never-lose --give-up hard.txt --certificate c").json
    assert (made["given_up"], made["proven"]) == (["caste", "fight"], True)
    assert cli("verify t --certificate c --json").json["certified"]
    assert treebuild.load("t").play("caste")[-1] == "caste"
    assert treebuild.load(SAMPLES / "tree-v2-given-up.msgpack").game == treebuild.load("t").game
    assert cli(f"{game} --give-up hard.txt").failed(2, "--never-lose")
    assert cli(f"{game} --never-lose --give-up small.txt").failed(2, "answer")


def test_an_export_covers_what_the_tree_promises(cli, all_but_zills):
    all_but_zills.save("t")

    def secrets(line):
        return {row.split(",")[-1] for row in cli(f"export {line}").out.split()}

    safe = treebuild.load("safe").game
    assert secrets("safe") == set(safe.words) == secrets("t") | {"zills"}
    assert secrets("safe --answers-only") == set(safe.answers) == secrets("salet-daily")
    assert json.loads(cli("info t --json").out)["given_up"] == ["zills"]
