"""Export and import."""

import json
import shutil
from pathlib import Path

import pytest
from conftest import SMALL, spawn

import treebuild

ODD = ['<b>"', "a=b+", "&lt;", "\\n\\l", '"ab"', "#ab#", "{a:}", "=1+1"]
GAME = "--answers small.txt"


@pytest.mark.slow
@pytest.mark.parametrize("format", ["lines", "text", "json"])
@pytest.mark.parametrize("everything", [False, True])
def test_round_trip(format, everything):
    tree = treebuild.load("salet-hard")
    Path("tree").write_text(treebuild.export(tree, format, all=everything))
    again = treebuild.import_tree("tree", mode="hard")
    assert (again.total, again.proven) == (8097, False) and again.lower_bound < 8097
    assert len(again.root.solved()) == (14855 if everything else 2309)
    assert again.root.solved().items() <= tree.root.solved().items()


def test_the_syntax_of_each_format():
    tree = treebuild.compile("ab", answers=["ab", "cd", "ce"])
    assert treebuild.export(tree, "lines") == "ab\nab,cd\nab,cd,ce\n"
    assert treebuild.export(tree, "text") == "ab BB1 cd GB2 ce GG3\n          GG2\n   GG1\n"
    assert json.loads(treebuild.export(tree, "json")) == {
        "guess": "ab",
        "map": {"00": {"guess": "cd", "map": {"20": "ce", "22": "cd"}}, "22": "ab"},
    }


@pytest.mark.parametrize(
    "text",
    [
        "ab BB1 cd GB2 ce GG3\r\nab BB1 cd GG2\r\nab GG1\r\n",
        '\ufeffAB,,\n\n# a comment\nAB, CD,\n"AB";"CD";"CE"\n',
        "ab,ab\nab,cd,cd\nab,cd,ce,ce\n",
        "// A tree.\nexport default {guess: 'ab', map: {22: 'ab', "
        "'00': {guess: 'cd', map: {'22': 'cd', '20': 'ce',}}}};",
        'export default {"guess":"ab","map":{"22":"ab","00":{"guess":"cd","map":'
        '{"22":"cd","20":"ce"}}}}',
        '{"guess": "ab", "n": 3, "map": {"22": "ab", '
        '"00": {"guess": "cd", "map": {"22": "cd", "20": {"guess": "ce"}}}}}',
    ],
)
def test_other_solvers_spellings(text):
    Path("tree").write_bytes(text.encode())
    assert treebuild.import_tree("tree", answers=["ab", "cd", "ce"]).total == 6


@pytest.mark.parametrize(
    ("text", "code", "message"),
    [
        ("crane,about\ncrane,zzzzz\n", 1, "line 2: zzzzz is not an accepted word"),
        ("crane,about\nslate\n", 1, "line 2: guess 1 is slate"),
        ("crane,light\ncrane,night,might\n", 1, "line 2: guess 2 is night"),
        ("crane,about,light,about\n", 1, "line 1: play goes on"),
        ("crane,light,might\n", 1, "missing 12 answers: about"),
        ("crane" + ",light" * 6 + ",might\n", 1, "might takes 8 guesses"),
        ("crane GGGGB1 about GGGGG2\n", 1, "line 1: crane gets BBYBB from about, not GGGGB"),
        ("crane GGGGG1\n    about\n", 2, "line 2"),
        ('{"guess": "crane", "map": {"00100": 7}}', 2, "at crane=00100"),
        ('{"guess": "crane", "map": {', 2, "broken JSON"),
        ("Dear diary,\n", 2, "line 1"),
        ("\n", 2, "no tree"),
    ],
)
def test_import_names_what_is_wrong(cli, text, code, message):
    Path("tree").write_text(text)
    assert cli(f"import tree {GAME}").failed(code, message)


def test_import_checks_the_mode(cli):
    cli("export salet --format text -o tree")
    assert cli("import tree --mode hard").failed(1, "line", "illegal in hard mode")
    assert (
        cli("import tree --json").json["total"] == cli("verify salet.msgpack --json").json["total"]
    )


@pytest.mark.parametrize("format", ["lines", "text", "json"])
@pytest.mark.parametrize("opener", ODD)
def test_symbols_stay_words(format, opener):
    tree = treebuild.compile([opener], answers=ODD)
    Path("tree").write_text(treebuild.export(tree, format))
    assert treebuild.import_tree("tree", answers=ODD).root.solved() == tree.root.solved()


def test_lines_refuse_commas():
    tree = treebuild.compile(answers=["a,b", "b,a"])
    with pytest.raises(treebuild.InputError, match="commas: a,b, b,a"):
        treebuild.export(tree, "lines")


def test_dot_depth(cli):
    tree = treebuild.compile("crane", answers=SMALL)
    assert treebuild.export(tree, "dot", depth=2).count("->") == len(tree.root.children)
    assert cli("export salet --format json --depth 2").failed(2, "--depth")


@pytest.mark.skipif(not shutil.which("dot"), reason="needs Graphviz")
def test_graphviz_shows_symbols_as_they_are():
    from xml.etree import ElementTree

    drawn = spawn(
        ["dot", "-Tsvg"], treebuild.export(treebuild.compile(answers=ODD), "dot").encode()
    )
    assert set(ODD) <= {node.text for node in ElementTree.fromstring(drawn.out).iter()}
