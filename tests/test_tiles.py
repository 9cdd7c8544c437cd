"""Games whose tiles are not single composed letters."""

import json
import random
import unicodedata
from dataclasses import asdict
from pathlib import Path

import msgpack
import pytest
from browser import node
from conftest import SAMPLES
from test_word_files import Notes, read

import treebuild
from treebuild import InputError

KOREAN = unicodedata.normalize("NFD", "사람 가방 학교 친구 바람 구름").split()
GAMES = {
    "graphemes": (["மரம்", "படம்", "காகம்", "பாலம்", "குதிரை"], 3),
    "raw": (KOREAN, 5),
    "ch,dd,ll": (["lladd", "llach", "chadd", "dal", "cadd", "hal", "llad"], 3),
}


@pytest.fixture(params=GAMES)
def kind(request):
    Path("words.txt").write_text("\n".join(GAMES[request.param][0]), encoding="utf-8")
    return request.param


@pytest.mark.parametrize("mode", ["normal", "hard", "strict"])
@pytest.mark.parametrize("seed", range(3))
def test_long_tiles_play_as_single_letters_do(mode, seed):
    rng, long = random.Random(seed), str.maketrans({"x": "ch", "y": "dd"})
    words = sorted({"".join(rng.choices("achxy", k=4)) for _ in range(40)})
    words = [word for word in words if "ch" not in word]
    plain = treebuild.compile(answers=words[::2], guesses=words, mode=mode)
    spelled = [word.translate(long) for word in words]
    options = {"answers": spelled[::2], "guesses": spelled, "mode": mode, "tiles": ["ch", "dd"]}
    tree = treebuild.compile(certificate="proof", **options)
    assert tree.total == plain.total and treebuild.verify(tree, certificate="proof")["certified"]
    for guess, secret in zip(words, words[::-2], strict=False):
        colours = treebuild.feedback(guess, secret)
        assert treebuild.feedback(guess.translate(long), secret.translate(long), "ch,dd") == colours
        ours = treebuild.advise(
            [(guess.translate(long), colours)], game=tree.game, reporter=Notes()
        )
        theirs = treebuild.advise([(guess, colours)], game=plain.game, reporter=Notes())
        assert [g.total for g in ours.guesses] == [g.total for g in theirs.guesses]


@pytest.mark.slow
def test_every_command(kind, cli, treeplay):
    (words, length), game = GAMES[kind], f"--answers words.txt --tiles {kind}"
    result = cli(f"compile {game} --certificate proof -o t --json").json
    assert result["answers"] == len(words)
    assert msgpack.unpackb(Path("t").read_bytes())["version"] == 3
    tree = treebuild.load("t")
    assert tree.game.length == length and cli(f"verify t --certificate proof {game}").code == 0
    for format in ("lines", "text", "json"):
        cli(f"export t --format {format} -o exported")
        assert cli(f"import exported {game} -o again --json").json["total"] == tree.total
    own = next(word for word in words if word != tree.opener)
    for secret in words:
        played = treeplay(f"--tree t --answer {secret}").out.splitlines()
        assert played[-1] == f"{secret} {'G' * length}"
        if secret != own:
            colours, typed = tree.game.feedback(own, secret), unicodedata.normalize("NFC", own)
            for move in (f"{typed} {colours}", f"{own}={colours}"):
                assert treeplay(f"--tree t {move}").out.strip() in words
                assert secret in cli(f"advise {game} {move} --json").json["candidates"]
            assert "Won in 2" in cli(f"review {game} {own} {secret}").out
    assert cli(f"compare {game}").code == cli(f"rank {game} --journal j").code == 0


def test_the_module_agrees(kind):
    tree = treebuild.compile(answers="words.txt", tiles=kind, mode="hard")
    first, secret = tree.answers[-1], tree.answers[0]
    player = treebuild.play(tree)
    player.enter(tree.game.feedback(first, secret), first)
    found = node(
        "return Promise.all([game.next(given[0]), game.advise(given[0]), game.review(given[1])]);",
        treebuild.export(tree, "js"),
        [player.rows, [first, secret]],
    )
    results = treebuild.advise(player.rows, tree=tree), treebuild.review([first, secret], tree=tree)
    assert found == json.loads(json.dumps([player.figures(), *map(asdict, results)]))


@pytest.mark.parametrize(
    ("words", "option"),
    [
        (GAMES["graphemes"][0], "3 tiles with `tiles='graphemes'`"),
        (["\u09ac\u09dc\u09be", "\u09ae\u09be\u09a8"], "3 tiles with `tiles='raw'`"),
        (["ljeto", "more", "džep" + "a"], "4 tiles with `tiles='dž,lj,nj'`"),
    ],
)
def test_the_message_names_the_kind_of_tile(words, option):
    with pytest.raises(InputError, match=option) as refusal:
        read("\n".join(words))
    assert "--length" not in str(refusal.value)


def test_length_is_no_way_round_tiles():
    with pytest.raises(InputError, match="`tiles='graphemes'`"):
        read("\n".join(GAMES["graphemes"][0]), length=5)


def test_composing_that_changes_the_length_is_noted():
    game, notes = read("\n".join(KOREAN))
    assert game.length == 2 and "composing changed" in notes and "`tiles='raw'`" in notes


@pytest.mark.filterwarnings("ignore:.* is not in the word lists")
def test_a_played_word_may_have_graphemes_that_the_lists_lack():
    player = treebuild.play(treebuild.compile(answers=GAMES["graphemes"][0], tiles="graphemes"))
    player.enter("BBG", "கோபம்".replace("ப", "ணி"))
    assert len(player.candidates) == 4


def test_unknown_tiles_are_refused():
    with pytest.raises(InputError, match="`tiles` takes"):
        read("crane\n", tiles="grapheme")


def test_a_stored_tree_with_tiles():
    tree = treebuild.load(SAMPLES / "tree-v2-tiles.msgpack")
    assert tree.game == treebuild.compile(answers=GAMES["ch,dd,ll"][0], tiles="ch,dd,ll").game
    assert treebuild.verify(tree)["total"] == tree.total
