"""The texts that games share, in each form of `treeplay` and in a review."""

import json

import pytest
from conftest import ROOT, TREEPLAY, spawn
from test_word_files import Notes

import treebuild

GRIDS = json.loads((ROOT / "tests" / "lookup.json").read_text(encoding="utf-8"))["grids"]
BEFORE_CHAFF = [
    text
    for text, moves in GRIDS.items()
    if moves and moves.rstrip("*") in ("=BYBBB =BBBBB", "salet=BYBBB brond=BBBBB")
]


@pytest.mark.slow
@pytest.mark.parametrize("text", BEFORE_CHAFF)
def test_treeplay_takes_both_rows(text):
    command = [*TREEPLAY, "--tree", "salet"]
    assert spawn([*command, text]).out == "chaff\n"
    assert spawn([*command, *text.split()]).out == "chaff\n"
    assert spawn(command, text.encode()).out.split()[-1] == "chaff"


@pytest.mark.parametrize("text", [text for text, moves in GRIDS.items() if not moves])
def test_treeplay_drops_nothing_in_silence(text):
    for outcome in (spawn([*TREEPLAY, text]), spawn(TREEPLAY, text.encode())):
        assert outcome.code == 2 and "colour" in outcome.err


def test_a_line_that_fails_leaves_the_game_as_it_was():
    lines = spawn([*TREEPLAY, "--json"], "⬛🟨⬛⬛⬛ 🟩🟩🟩🟩🟨\n\n".encode()).out.splitlines()
    assert "error" in lines[1] and lines[2] == lines[0]


def test_a_star_means_hard_mode(cli):
    grid, words = "Wordle 9 3/6*\n🟨⬛⬛⬛🟨\n⬛⬛⬛⬛🟨\n🟩🟩🟩🟩🟩", ["about", "night", "waste"]
    with pytest.raises(treebuild.InputError, match="night, is illegal in hard mode"):
        treebuild.review([grid, *words], answers="small.txt", reporter=(notes := Notes()))
    assert "hard mode" in notes[0]
    assert treebuild.review([grid, *words], answers="small.txt", mode="normal").won
    assert treebuild.review([grid.replace("*", ""), *words], answers="small.txt").won
    # The default tree and a named one have twins.
    for tree in ("", "--tree salet"):
        starred = cli(f"review 2/6* ⬛🟨⬛🟨⬛ 🟩🟩🟩🟩🟩 salet crane --json {tree}").json
        assert starred == cli(f"review salet crane --mode hard --json {tree}").json
