"""Reviews: what a move is measured against, what is said of it, and what can be given."""

import csv
import json
import random
from collections import Counter
from contextlib import suppress
from dataclasses import asdict
from pathlib import Path

import pytest
from brute import examples
from conftest import SMALL
from test_same_everywhere import GAMES, case, games_of

import treebuild
from treebuild import feedback
from treebuild.game import builtin
from treebuild.report import Silent
from treebuild.tree.file import shipped

FIGHT = "fight light might right sight"
PAST = "2026-03-01,about\n2026-03-02,night\n2026-03-03,light\n2026-03-04,waste\n"


def follow(player, secret, opener=None, skips=()):
    player.restart()
    while not player.won:
        word = opener if opener and not player.rows else player.guess
        if len(player.rows) in skips and word != secret and len(player.candidates) > 1:
            player.skip()
            word = player.guess
        player.enter(feedback(word, secret), word)
    return player.review()


def faultless(moves):
    return all((m.loss, m.best, m.verdict, m.risky) == (0, m.guess, "best", False) for m in moves)


@pytest.fixture
def small():
    treebuild.compile(answers=SMALL).save("t")


@pytest.mark.slow
@pytest.mark.parametrize("name", shipped())
def test_following_a_shipped_tree_is_perfect(name):
    player, rng = treebuild.play(name, reporter=Silent()), random.Random(name)
    game = player.game
    for secret in rng.sample(game.answers, 8) + rng.sample(game.others or game.answers, 4):
        review = follow(player, secret)
        assert faultless(review.moves) and "perfect game" in review.sentence
        assert review.optimal_path == [move.guess for move in review.moves]
        assert player.tree.mean - review.luck == pytest.approx(len(review.moves))


@pytest.mark.slow
@pytest.mark.parametrize("name", ["salet-daily", "daily-hard", "salet"])
def test_following_the_player_after_an_own_opener(name):
    player, rng = treebuild.play(name, reporter=Silent()), random.Random(name)
    for secret in rng.sample(player.game.answers, 2) + rng.sample(player.game.others, 2):
        first, *rest = follow(player, secret, "house").moves
        assert faultless(rest) and first.loss > 0.03 and first.best == player.tree.opener


@pytest.mark.slow
@pytest.mark.parametrize(("name", "dated"), [(n, d) for n in GAMES for d in (False, True)])
def test_following_the_player_with_refusals_and_past_answers(name, dated):
    tree, history, _, _ = case(name, dated)
    Path("past").write_text(history or "")
    player, rng = (
        treebuild.play(tree, history=history and "past", reporter=Silent()),
        random.Random(1),
    )
    for secret in rng.sample(tree.game.words, 25):
        if not history or secret != history.split()[-1]:
            review = follow(player, secret, skips=rng.sample(range(4), rng.randrange(3)))
            assert faultless(review.moves)
            assert review.optimal_path == [move.guess for move in review.moves]


@pytest.mark.slow
@pytest.mark.parametrize("name", ["normal", "hard", "strict", "weighted, hard", "never-lose"])
def test_a_loss_is_what_the_player_expects_after_the_move_less_what_it_expected(name):
    tree = case(name, False)[0]
    other, weights, checked = treebuild.play(tree, reporter=Silent()), tree.game.weight_of, []

    def standing(rows):
        other.restart()
        for word, colours in rows:
            other.enter(colours, word)
        return other

    for player in games_of(tree, random.Random(5)):
        *before, (guess, _) = player.rows
        move, here = player.review().moves[-1], standing(before)
        words, expected = [w for w in here.candidates if weights.get(w)], here.expected
        if words and len(before) < 5 and here.guarantee == "kept" and not move.risky:
            total = sum(
                weights[w] * (1 + standing([*before, (guess, feedback(guess, w))]).expected)
                for w in words
            )
            mean = total / sum(map(weights.get, words))
            assert not move.estimated and move.loss == pytest.approx(max(mean - expected, 0))
            checked.append(move.loss)
        if len(checked) == 30:
            break
    assert 3 < sum(loss > 0 for loss in checked) < 27


@pytest.mark.slow
def test_any_game_is_graded():
    """Small games of every kind, with unknown words, repeats and play past the last guess."""
    pool = [word for word in builtin.words("nyt-all") if word.endswith(("ight", "ills", "are"))]
    for seed in range(examples(60)):
        rng = random.Random(seed)
        words = rng.sample(pool, rng.randint(6, 40))
        options = {"answers": words[: rng.randint(2, len(words))], "guesses": words}
        options |= rng.choice(
            [{}, {"objective": "worst"}, {"objective": "wins", "within": 1 + seed % 3}]
        )
        options |= {"max_guesses": rng.choice([0, 7]), "threads": 1, "reporter": Silent()}
        with suppress(treebuild.NoTreeError):
            tree = {"tree": treebuild.compile(**options), "reporter": Silent()}
            played = [*rng.choices(pool[:-1], k=rng.randrange(8)), rng.choice([words[0], pool[-1]])]
            played = played[: played.index(played[-1]) + 1]
            for game in (options, tree, {**tree, "history": words[-2:]}):
                review = treebuild.review(played, **game)
                assert review.finished and review.optimal_path[-1] == played[-1]
                for move in review.moves:
                    assert move.loss >= 0 and (move.best == move.guess) == (move.verdict == "best")


def test_a_move_that_beats_the_tree_costs_nothing():
    own, best = treebuild.advise(
        ["plast=BYBYB"], tree="daily-hard", top=2, reporter=Silent()
    ).guesses
    assert best.total < own.total
    for word in (own.guess, best.guess):
        assert faultless(treebuild.review(["plast", word, "silly"], tree="daily-hard").moves[:2])


def test_game_options_measure_against_the_optimum(cli):
    result = cli("review raise caste paste baste --answers nyt --json").json
    moves = result["moves"]
    assert [(m["feedback"], m["left"], m["verdict"]) for m in moves] == [
        ("BGBYG", 9, "good"),
        ("BGGGG", 5, "costly"),
        ("BGGGG", 4, "costly"),
        ("GGGGG", 1, "blunder"),
    ]
    assert moves[0]["best"] == "tarse" and "shipped tree tarse" in result["opener_source"]
    assert moves[1]["loss"] == pytest.approx((23 - 21) / 9)
    assert "would have saved 0.22 of a guess" in moves[1]["sentence"]
    assert 7883 / 2309 + result["loss"] - result["luck"] == pytest.approx(4)
    assert result["optimal_path"] == treebuild.load("tarse").play("baste")
    assert result["verdict"] == "blunder" and not any(m["estimated"] for m in moves)
    assert "top-5 search" in cli("review crane baste --answers small.txt").out


@pytest.mark.parametrize("game", ["--tree daily", "--answers nyt"])
def test_on_the_last_guess_only_a_win_counts(cli, game):
    *_, risked, won = cli(f"review {FIGHT} eight {game} --json").json["moves"]
    assert (won["verdict"], won["best"], won["loss"]) == ("best", "eight", 0)
    assert risked["risky"] and "for sure" in risked["sentence"]
    lost = cli(f"review {FIGHT} twine eight {game} --json").json
    last = lost["moves"][-1]
    assert last["verdict"] == "blunder" and "could not win" in last["sentence"]
    assert last["best"].endswith("ight") and lost["lost"] and not lost["won"]


def test_a_better_word_has_a_reason_and_a_repeat_is_named(cli):
    first, again, _ = treebuild.review("adieu adieu story", answers="nyt").moves
    means = []
    for guess in (first.best, "adieu"):
        parts = Counter(treebuild.feedback(guess, word) for word in builtin.words("nyt"))
        means.append(sum(size**2 for marks, size in parts.items() if marks != "GGGGG") / 2309)
    assert "left {:.1f} words on average, against {:.1f} for yours".format(*means) in first.sentence
    assert "You had played adieu already" in again.sentence
    assert "If you lost, add the secret" in cli("review adieu story crane light might night").err
    assert cli("review --json", "Adieu story\n⬛⬛⬛⬛⬛\n🟩🟩🟩🟩🟩").json["secret"] == "story"


def test_an_unknown_word_and_an_unlisted_secret(cli):
    review = cli("review crnae moist cakes --json").json
    slip, turn, _ = review["moves"]
    assert slip["nearest"] == "crane" and "did you mean crane?" in slip["sentence"]
    assert turn["left"] > turn["before"] and "ruled out every likely word" in turn["sentence"]
    assert review["off_list"] and "The secret is a rare word" in review["sentence"]
    for game in ("--tree salet", "--answers small.txt"):
        review = cli(f"review night about qwert {game} --json").json
        assert review["finished"] and review["optimal_path"][-1] == "qwert"


@pytest.mark.slow
@pytest.mark.parametrize("game", ["", "--answers nyt"])
def test_what_a_budget_does_not_settle_is_an_estimate(cli, game):
    moves = cli(f"review qqqqq joker {game} --json").json["moves"]
    assert [move["estimated"] for move in moves] == [True, True] and moves[0]["loss"] > 0.8
    assert "about" in moves[0]["sentence"]


def test_rows_and_grids_give_the_same_review(cli, small):
    plain = cli("review night taste waste --tree t --json").json
    grid = "Wordle 1,234 3/6\n\n⬛⬛⬛⬛🟨\n⬛🟩🟩🟩🟩\n🟩🟩🟩🟩🟩"
    for given in (
        ["night=BBBBY", "taste=-2222", "waste=GGGGG"],
        ["night", "----Y", "taste=BGGGG", "waste"],
        [grid, "night", "taste", "waste"],
        ["night,taste,waste", *grid.split()],
    ):
        assert cli("review --tree t --json", *given).json == plain
    pairs = [("night", [0, 0, 0, 0, 1]), ("taste", "BGGGG"), "waste"]
    assert asdict(treebuild.review(pairs, tree="t")) == plain
    unfinished = cli("review night=BBBBY taste=BGGGG --tree t --json").json
    assert unfinished["moves"] == plain["moves"][:2] and unfinished["secret"] is None
    assert "Unfinished" in unfinished["sentence"] and not unfinished["lost"]


def test_a_game_past_its_last_guess(cli, small):
    rows = [f"{word}={feedback(word, 'waste')}" for word in SMALL]
    lost = cli("review --tree t --json", *rows[:6]).json
    assert (lost["won"], lost["lost"], lost["optimal_path"]) == (False, True, [])
    late = cli("review --tree t --json", *rows[:6], rows[-1]).json
    assert late["won"] and late["lost"] and late["sentence"].startswith("Solved in 7")


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("", "give the guesses"),
        ("Wordle 1 2/6 ⬛🟨⬛⬛⬛ 🟩🟩🟩🟩🟩", "2 rows and no words"),
        ("BYBBB GGBBB waste", "2 rows and 1 word"),
        ("night=BBBBB waste", "waste, does not fit guess 1"),
        ("waste night waste", "ended at guess 1"),
        ("about night waste --mode hard", "guess 2, night, is illegal"),
        ("night wast", "not a word of 5 letters"),
        ("night waste --date 2026-03-01", "--date goes with --history"),
        ("night waste --history small.txt --date 1/3/26", "not a date like"),
        ("night --games small.txt", "give no others"),
    ],
)
def test_what_cannot_be_reviewed(cli, small, line, cause):
    assert cli(f"review --tree t {line}").failed(2, cause)


def test_only_earlier_answers_count(cli, small):
    def review(line, lines):
        Path("past").write_text("".join(PAST.splitlines(True)[:lines]))
        return cli(f"review --tree t --history past --json {line}").json["moves"]

    earlier = review("crane light", 2)
    assert review("crane light", 3) == review("crane light --date 2026-03-03", 4) == earlier
    assert review("crane light", 4) != earlier != review("crane light --date 2026-03-04", 4)
    assert review("crane about", 1) == cli("review crane about --tree t --json").json["moves"]
    Path("past").write_text("about\nlight\nnight\n")
    undated = cli("review crane light --tree t --history past --date 2026-03-03")
    assert "no date" in undated.err and "from 2 past answers" in undated.err


def test_a_season(cli, small):
    lost = "about crane light slate haste paste waste"
    games = [("2026-03-03", "crane light"), ("2026-03-04", lost), ("", "crane haste paste")]
    Path("past").write_text(PAST)
    Path("games").write_text("date words\n" + "".join(f"{d} {words}\n" for d, words in games))
    command = "review --tree t --history past"
    season = cli(f"{command} --games games --json").json
    alone = [cli(f"{command} --json {w}", *["--date", d] * bool(d)).json for d, w in games]
    assert season["games"] == alone and (season["mean"], season["lost"]) == (4, 1)
    for key in ("loss", "luck"):
        assert season[key] == pytest.approx(sum(game[key] for game in alone) / 3)
    assert [(o["opener"], o["games"], o["mean"]) for o in season["openers"]] == [
        ("crane", 2, 2.5),
        ("about", 1, 7),
    ]
    assert season["openers"][1]["loss"] == alone[1]["moves"][0]["loss"]
    assert season["costliest"][0]["loss"] == max(m["loss"] for g in alone for m in g["moves"][1:])
    assert "3 games, 1 lost, and 4.00 guesses" in cli(f"{command} --games games").out
    rows = list(csv.DictReader(cli(f"{command} --games games --csv").out.splitlines()))
    assert [(row["guesses"], row["lost"]) for row in rows] == [
        ("2", "false"),
        ("7", "true"),
        ("3", "false"),
    ]
    found = treebuild.review(games="games", tree="t", history="past", reporter=Silent())
    assert json.loads(json.dumps(asdict(found))) == season


def test_a_season_names_its_bad_line(cli, small):
    Path("games").write_text("crane light\ncrane ligt\n")
    assert cli("review --tree t --games games").failed(2, "line 2: 'ligt' is not a word")
