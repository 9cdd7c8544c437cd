"""Several boards in `treeplay`, `advise`, `compare` and Python."""

import json
import re
from pathlib import Path

import pytest
from conftest import TREEPLAY, at_a_terminal, spawn

import treebuild
from treebuild import InputError, NoWordFitsError, feedback
from treebuild.report import Silent

TWO = "--tree salet-original --boards 2"


def row_for(word, secrets, solved=()):
    return ",".join("" if secret in solved else feedback(word, secret) for secret in secrets)


def finish(player, secrets):
    while not player.won:
        player.enter(row_for(player.guess, secrets, player.solved))
    return player.rows


def test_answers_are_played_with_a_line_for_each_guess(treeplay):
    done = treeplay(f"{TWO} --answer salet,moist")
    rows = [line.split(" ") for line in done.out.splitlines()]
    assert rows[0] == ["salet", "GGGGG,YBBBG"] and rows[-1] == ["moist", ",GGGGG"]
    assert done.err == "salet is not on the answer list.\n"
    played = treeplay(f"{TWO} --answer salet,moist --json").json
    assert played == {"answer": "salet,moist", "rows": rows}


@pytest.mark.parametrize(
    "secrets",
    [
        "zills,jills",
        "baste,paste,haste,waste,taste",
        "fuzzy,muzzy,huzzy",
        "crane,moist,abbey,xylyl,tiger,wince,vivid,mamma",
    ],
)
def test_any_accepted_secrets_are_solved(secrets):
    secrets = secrets.split(",")
    player = treebuild.play(boards=len(secrets))
    rows = finish(player, secrets)
    assert player.solved == secrets and len(set(dict(rows))) == len(rows)
    assert player.figures()["left"] == [0] * len(secrets) and player.expected == 0


def test_every_form_gives_the_same_word(treeplay, cli):
    player = treebuild.play("salet-original", boards=2)
    player.enter(["BYBBB", [0, 0, 2, 0, 0]])
    word = player.guess
    for line in [
        "BYBBB,BBGBB",
        "salet=bybbb,--G--",
        "salet BYBBB, BBGBB",
        "01000 00200",
        "⬛🟨⬛⬛⬛ ⬛⬛🟩⬛⬛",
        "B Y B B B , B B G B B",
    ]:
        assert treeplay(f"{TWO} {line}").out == f"{word}\n", line
    assert treeplay(f"{TWO} --G--,BYBBB").out == f"{word}\n"
    assert treeplay(f"{TWO} --json BYBBB,BBGBB").json == player.figures()
    advice = cli(f"advise {TWO} --json salet --G--,BYBBB").json
    assert advice["candidates"] == player.candidates[::-1]
    assert (advice["guesses"][0]["guess"], advice["guesses"][0]["mean"]) == (word, player.expected)
    means = [guess["mean"] for guess in advice["guesses"]]
    assert len(means) == 10 and means == sorted(means)
    assert not advice["proven"] and advice["guarantee"] == player.guarantee
    assert player.undo() and player.guarantee == "unknown"


def test_a_solved_board_is_empty_or_all_green():
    found = []
    for place in (None, "GGGGG", ""):
        player = treebuild.play("salet-original", boards=2)
        player.enter(["BYBBB", "GGGGG"])
        player.enter(["BBYBB", place], "brond")
        found.append((player.rows, player.figures()))
    assert found[0] == found[1] == found[2] and player.rows[1] == ("brond", "BBYBB,")
    assert player.proven and player.guarantee == "kept" and player.solved == [None, "salet"]


@pytest.mark.parametrize(
    ("line", "phrase"),
    [
        ("--boards 1 BBBBB", "from 2 to 8"),
        ("--boards 9 BBBBB", "from 2 to 8"),
        ("--boards two BBBBB", "not 'two'"),
        ("--boards 2 --mode hard BBBBB,BBBBB", "not in hard mode"),
        ("--boards 2 --mode strict BBBBB,BBBBB", "not in strict mode"),
        ("--boards 2 --tree salet-hard BBBBB,BBBBB", "not in hard mode"),
        ("--boards 4 --max-guesses 3 BBBBB", "at least 4 guesses"),
        ("--max-guesses 7 BBBBB", "goes with --boards"),
        ("--boards 2 --answer crane,crane", "2 different words"),
        ("--boards 3 --answer crane,moist", "3 different words"),
        ("--boards 2 BBBBB", "the colours of 2 boards"),
        ("--boards 2 crane", "add the colours"),
        ("--boards 2 BBBBB,BBXBB", "board 2: 'BBXBB' is not feedback"),
        ("--boards 2 BBBB,BBBBB", "board 1: feedback needs 5 tiles"),
        ("--boards 2 BBBBB,", "board 2 is not solved"),
        ("--boards 2 GGGGG,GGGGG", "the secrets differ"),
        ("--boards 2 GGGGG,BBBBB crony=BYBBB,BBBBB", "board 1 was solved by salet"),
        ("--boards 2 GGGGG,BBBBB corny=,GGGGG crane=,", "the game is over"),
    ],
)
def test_refusals_name_their_cause(treeplay, line, phrase):
    assert treeplay(line).failed(2, phrase)


def test_greys_on_a_solved_board_are_an_empty_place(cli):
    lines = [
        f"advise --boards 2 --json crane=GGGGG,BBBBB moist={row},BGGGG" for row in ("BBBBB", "")
    ]
    padded, plain = (cli(line).json for line in lines)
    assert padded == plain and "hoist" in str(plain)


@pytest.mark.filterwarnings("ignore:.* is not in the word lists")
def test_a_wrong_tile_names_its_board_and_can_be_mended():
    player = treebuild.play("salet-original", boards=3)
    player.enter(["BBBBB", "GBBBG", "BYBYB"])  # The second should start with yellow.
    with pytest.raises(NoWordFitsError, match=r"(?s)^board 2: .*guess 1, tile 1 \(s\): if yellow"):
        player.enter(["BBBBB", "BGGGG", "BBBBB"], "hoist")
    with pytest.raises(NoWordFitsError, match="board 3: moist would not have given"):
        player.enter(["BBBBB", "BBBYG", "GGGGG"], "moist")
    with pytest.raises(NoWordFitsError, match="2 boards have had these colours"):
        player.edit(0, ["BBBBB", "GGGGB", "GGGGB"], "fjori")
    assert len(player.rows) == 1
    player.edit(0, "YBBBG", board=1)
    player.enter(["BBBBB", "BGGGG", "BBBBB"], "hoist")
    assert player.rows[0] == ("salet", "BBBBB,YBBBG,BYBYB")
    assert player.undo() and player.undo() and player.rows == [("salet", "BBBBB,GBBBG,BYBYB")]
    with pytest.raises(InputError, match="no such board"):
        player.edit(0, "YBBBB", board=3)


def test_fixed_guesses_are_played_while_they_tell_anything():
    player = treebuild.play("salet-original", boards=2, opener="crane,moist,bulky,fjord")
    words = [word for word, _ in finish(player, ["bluff", "gypsy"])]
    assert words[:3] == ["crane", "moist", "bulky"] and "fjord" not in words
    player.restart()
    player.enter(["BBBBB", "BBBBB"], "salet")
    assert player.guess != "moist"


def test_a_refused_word_is_not_played_again():
    player = treebuild.play("salet-original", boards=4)
    player.enter(["BBBBB", "BYBBB", "YBBBB", "BBBYB"])
    word = player.guess
    player.skip()
    assert player.guess != word and player.undo() and player.guess == word


def test_the_cap_counts_all_boards_and_an_opener_can_waive_the_guarantee():
    words = ["baste", "haste", "paste", "taste", "waste"]
    tree = treebuild.compile("baste", answers=words, guesses=[*words, "thawb"], reporter=Silent())
    own = treebuild.play(tree, boards=2, max_guesses=3)
    assert (own.guarantee, own.figures()["instead"]) == ("waived", "thawb")
    assert treebuild.play(tree, boards=2, max_guesses=3, opener="thawb").guarantee == "kept"
    own.enter(["BGGGG", "BGGGG"])
    assert own.guarantee == "lost" and not own.lost and own.figures()["chance_of_losing"] > 0.5
    own.enter(["BGGGG", "BGGGG"], "haste")
    assert own.lost and treebuild.play(tree, boards=2).max_guesses == 7
    with pytest.raises(InputError, match="has 5 answers"):
        treebuild.play(tree, boards=6)


def test_a_bot_and_json():
    player = treebuild.play("salet-original", boards=2)
    rows = finish(player, ["moist", "crane"])
    lines = "".join(f"{row}\n" for _, row in rows).encode()
    bot = spawn([*TREEPLAY, *TWO.split()], lines)
    assert bot.out.split() == list(dict(rows))
    assert bot.err == f"Solved in {len(rows)}: moist, crane\n"
    asked = b"BBBBB\nBBBBB,BBBBB\nfix 1 2 GYBGB\nwords\nbest\nreview\nnew\n"
    served = spawn([*TREEPLAY, *TWO.split(), "--json"], asked + lines)
    first, wrong, _, mended, words, best, review, new, *_, last = map(
        json.loads, served.out.splitlines()
    )
    assert first == new and first["left"] == [2315] * 2 and first["others"] == [10657] * 2
    assert "2 boards" in wrong["error"] and "one board" in review["error"]
    assert mended["left"] == [221, 3] == list(map(len, words["words"]))
    assert best["best"][0]["guess"] == mended["guess"] and last["won"]


def test_the_terminal_shows_the_boards_side_by_side(treeplay):
    assert "on 4 boards" in treeplay("--tree salet-original --boards 4 --remember").out
    keys = ["GGGGG,BBBBB,BYBYB,YBBBG\n", "crony BBBBB GGBGB BBYBB\n", "quit\n"]
    code, screens = at_a_terminal(keys, NO_COLOR="1", COLUMNS="80")
    assert code == 0 and "Guess 1 of 9: salet" in screens[0]
    assert re.search(r"salet GGGGG +salet BBBBB +salet BYBYB +salet YBBBG", screens[1])
    assert re.search(r"solved +221 left +\d+ left +\d+ left", screens[1])
    assert re.search(r"\n {16}crony BBBBB +crony GGBGB +crony BBYBB", screens[2])
    assert "Guess 1: " in at_a_terminal(["quit\n"], "--boards", "1")[1][0]
    assert treeplay("BYBBB").code == 0


def test_compare_plays_the_same_games_with_each_strategy(cli):
    line = "compare --boards 3 --games 60 --answers small.txt --opener crane --json"
    searched, plain = results = cli(f"{line} --max-guesses 4 --threads 1").json
    assert (
        results == cli(f"{line} --max-guesses 4 --threads 2").json != cli(f"{line} --seed 1").json
    )
    assert [searched["strategy"], plain["strategy"]] == ["top-k", "entropy"]
    assert plain["gap"] == pytest.approx(plain["mean"] - searched["mean"])
    for row in results:
        counts = {int(guesses): count for guesses, count in row["histogram"].items()}
        assert sum(counts.values()) == row["games"] == 60 and row["error"] > 0
        assert row["lost"] * 60 == row["failed"] == sum(c for n, c in counts.items() if n > 4) > 0
    assert "standard errors" in cli(f"compare {TWO} --games 4 --plot games.svg").out
    assert "salet" in Path("games.svg").read_text()
    for rest, phrase in [
        ("--games 5", "go with --boards"),
        ("--boards 2 --strategies random", "top-k and entropy"),
        ("--boards 2 --never-lose", "one aim"),
        ("--boards 2 --mode hard", "not in hard mode"),
    ]:
        assert cli(f"compare --answers small.txt {rest}").failed(2, phrase)


def test_words_that_look_like_colours():
    tree = treebuild.compile("012", answers=["012", "120", "201", "111", "345"], reporter=Silent())
    found = [treebuild.advise([m], boards=2, tree=tree) for m in ("120 111,000", "120=YYY,BBB")]
    assert found[0] == found[1] and found[0].candidates == [["012", "201"], ["345"]]
    with pytest.raises(InputError, match="a row"):
        treebuild.play(tree, boards=2).enter({"BBB", "YYY"})
