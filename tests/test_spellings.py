"""With --fold, people see words as their list spelled them, and programs see them folded."""

import sys
from pathlib import Path

import msgpack
import pytest
from conftest import make_game, spawn
from test_player import TREEPLAY, at_a_terminal
from test_word_files import Notes

import treebuild
from treebuild.errors import DamagedFileError
from treebuild.tree.envelope import seal

FOLD = "á=a,é=e,ó=o"
OPTIONS = {
    "answers": ["Café", "papa", "papá", "sofá", "bebé"],
    "guesses": ["cafe", "pápa", "sófa", "mamá"],
    "fold": FOLD,
}
SPELLINGS = {"bebe": "bebé", "cafe": "café", "mama": "mamá", "sofa": "sofá"}


@pytest.fixture
def saved():
    treebuild.compile("cafe", **OPTIONS).save("t")
    return msgpack.unpackb(Path("t").read_bytes())


def test_the_first_spelling_wins_and_is_carried():
    game = make_game(OPTIONS, Notes())
    assert game.writing.spellings == SPELLINGS and game.shown("papa") == "papa"
    today = make_game({**OPTIONS, "history": ["mama"]}, Notes())
    for other in (game.with_rules(mode="hard"), today):
        assert other.shown("sofa") == "sofá"
    assert not game.differences(game.changed(writing=None))


def test_words_that_are_skipped_give_no_spelling():
    words = ["Bebe", "bebé", "sofá", "sol", "café"]
    game = make_game({"answers": words, "length": 4, "fold": FOLD, "exclude": ["cafe"]}, Notes())
    assert game.writing.spellings == {"bebe": "bebé", "sofa": "sofá"}


def test_files_keep_them_outside_the_game(saved):
    assert "spellings" not in msgpack.unpackb(saved["body"])["game"]
    assert treebuild.load("t").game.writing.spellings == SPELLINGS
    treebuild.compile("cafe", never_lose=True, **OPTIONS).save("second")
    assert treebuild.load("second").game.writing.spellings == SPELLINGS


@pytest.mark.parametrize("spellings", [[], {"cafe": 1}, {"cafe": "sofá"}, {"\x1b": "\x1b"}])
def test_spellings_that_do_not_fit_are_refused(saved, spellings):
    Path("t").write_bytes(
        seal("tree", 3, {**msgpack.unpackb(saved["body"]), "spellings": spellings})
    )
    with pytest.raises(DamagedFileError, match="spelling"):
        treebuild.load("t")


@pytest.mark.skipif(sys.platform == "win32", reason="needs a terminal")
def test_the_prompt_shows_them(saved):
    keys = ["words\n", "best\n", "sofá\n", "BYGB\n", "GGGG\n", "review\n", "quit\n"]
    code, screens = at_a_terminal(keys, "--tree", "t", NO_COLOR="1", PYTHONUTF8="1")
    expected = [
        "Guess 1: café",
        "bebé    25%   café    25%   papa    25%   sofá    25%",
        "sofá",
        "add the colours",
        "1 café BYGB",
        "2 sofá GGGG",
        "Best play: café sofá",
    ]
    assert code == 0 and all(text in screen for text, screen in zip(expected, screens, strict=True))
    assert not any(word in screen for word in SPELLINGS for screen in screens)


def test_programs_get_folded_words(saved, treeplay, cli):
    assert treeplay("--tree t BYGB").out == "sofa\n"
    assert treeplay("--tree t --answer sofá").out == "cafe BYGB\nsofa GGGG\n"
    assert spawn([*TREEPLAY, "--tree", "t"], b"BYGB\n").out.split() == ["cafe", "sofa"]
    served = spawn([*TREEPLAY, "--tree", "t", "--json"], b"words\nbest\n").out
    for text in (served, cli("export t --format json").out):
        assert "sofa" in text and text.isascii() and "\\u" not in text
