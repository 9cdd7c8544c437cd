"""The tree file: what it keeps, what damage does, and what `verify` catches."""

import os
import random
import zlib
from pathlib import Path

import msgpack
import pytest
from conftest import SAMPLES, SMALL

import treebuild
from treebuild import DamagedFileError, VerificationError
from treebuild.tree.file import encode
from treebuild.tree.node import Node, Tally


@pytest.fixture
def tree():
    return treebuild.compile(
        "crane", answers=SMALL, guesses=["twerp", "caste", "fight"], mode="hard"
    )


def rewritten(tree, change):
    """The tree's file with a changed body and a checksum to match."""
    record = msgpack.unpackb(encode(tree))
    body = msgpack.unpackb(record["body"])
    change(body)
    record["body"] = msgpack.packb(body)
    record["crc32"] = zlib.crc32(record["body"])
    Path("t.msgpack").write_bytes(msgpack.packb(record))
    return "t.msgpack"


def test_round_trip(tree):
    tree.save("t.msgpack")
    assert encode(treebuild.load("t")) == encode(tree)


def test_version_1_still_opens():
    tree = treebuild.load(SAMPLES / "tree-v1.msgpack")
    assert (tree.game.rules.mode, tree.game.writing.fold, tree.forced) == (
        "hard",
        {"é": "e"},
        ("crane",),
    )
    assert tree.play("CASTÉ")[-1] == "caste"
    assert treebuild.verify(tree, certificate=SAMPLES / "certificate-v1.cert")["total"] == 16.25


def test_a_player_written_from_the_format_alone(tree):
    body = msgpack.unpackb(msgpack.unpackb(encode(tree))["body"])
    words, nodes = body["game"]["answers"] + body["game"]["others"], body["nodes"]
    for secret in words:
        node, guesses = 0, []
        while guesses[-1:] != [secret]:
            guesses.append(words[nodes["guess"][node]])
            tiles = treebuild.feedback(guesses[-1], secret).translate(str.maketrans("BYG", "012"))
            first = 1 + sum(nodes["children"][:node])
            children = range(first, first + nodes["children"][node])
            node = next((i for i in children if nodes["feedback"][i] == int(tiles, 3)), None)
        assert guesses == tree.play(secret)


def test_every_truncation_and_flipped_bit_is_noticed(tree):
    data, rng = encode(tree), random.Random(0)
    flipped = [
        data[:i] + bytes([data[i] ^ 1 << rng.randrange(8)]) + data[i + 1 :]
        for i in range(len(data))
    ]
    for damaged in [*(data[:i] for i in range(len(data))), *flipped, data + b"x"]:
        Path("t.msgpack").write_bytes(damaged)
        with pytest.raises(DamagedFileError, match=r"t\.msgpack"):
            treebuild.load("t.msgpack")


def test_foreign_newer_and_oversized_files(cli, tree):
    assert cli("info small.txt").failed(2, "not a treebuild tree")
    assert cli("info nothing").failed(2, "no file nothing", "salet")
    Path("new").write_bytes(msgpack.packb({**msgpack.unpackb(encode(tree)), "version": 4}))
    assert cli("info new").failed(2, "version 4", "newer")
    os.truncate("new", 1 << 30)
    assert cli("info new").failed(2, "too large")


def chain(body):
    body["nodes"] = {
        "guess": [0] * 999,
        "feedback": [0] * 999,
        "children": [1] * 998 + [0],
        "wins": [False] * 999,
    }


def cycle(body):
    body["nodes"] = {"guess": [0, 1], "feedback": [0, 0], "children": [0, 1], "wins": [True, True]}


@pytest.mark.parametrize(
    ("change", "message"),
    [
        (cycle, "cycle"),
        (chain, "deep"),
        (lambda body: body["nodes"]["guess"].__setitem__(1, 999), "out of range"),
        (lambda body: body["nodes"]["children"].__setitem__(-1, 1), "one tree"),
        (lambda body: body["nodes"]["wins"].pop(), "missing"),
        (
            lambda body: body["nodes"]["feedback"].__setitem__(2, body["nodes"]["feedback"][1]),
            "share",
        ),
        (lambda body: body["game"]["others"].append("z\x1b[2J"), "printable"),
        (lambda body: body["game"]["others"].insert(0, "about"), "both lists"),
        (lambda body: body["game"].update(weights=[1]), "weights"),
        (lambda body: body.update(result=[]), "result"),
    ],
)
def test_malformed_bodies(cli, tree, change, message):
    assert cli("info", rewritten(tree, change)).failed(2, "damaged", message)


@pytest.mark.parametrize(
    ("change", "message"),
    [
        (lambda body: body["result"].update(total=20, lower_bound=20), "its total is"),
        (lambda body: body["result"].update(lower_bound=1), "lower bound"),
        (lambda body: body["result"]["histogram"].append(1), "histograms"),
        (lambda body: body["result"].update(forced=[0]), "forced"),
        (lambda body: body["game"].update(max_guesses=2), "more than 2 guesses"),
        (lambda body: body["nodes"]["wins"].__setitem__(0, False), "can win"),
        (lambda body: body["nodes"]["guess"].__setitem__(-1, 0), "the tree is wrong"),
    ],
)
def test_well_formed_but_wrong(cli, tree, change, message):
    assert cli("verify", rewritten(tree, change)).failed(1, message)


def test_verify_checks_legality_and_coverage():
    tree = treebuild.compile("baste", answers=SMALL, guesses=["twerp"], fallback=False)
    tree.game = tree.game.with_rules(mode="hard")
    with pytest.raises(VerificationError, match="illegal in hard mode"):
        treebuild.verify(tree)
    tree = treebuild.Tree(tree.game, Node("baste", True), method="", tally=Tally(1, {1: 1}, {}))
    with pytest.raises(VerificationError, match="does not solve"):
        treebuild.verify(tree)


def test_a_failed_write_leaves_the_old_file(tree, monkeypatch, folder):
    Path("t.msgpack").write_bytes(b"old")

    def full(_):
        raise OSError(28, "No space left on device")

    monkeypatch.setattr(os, "fsync", full)
    with pytest.raises(treebuild.InputError, match="No space"):
        tree.save("t.msgpack")
    assert Path("t.msgpack").read_bytes() == b"old"
    assert sorted(os.listdir(folder)) == ["small.txt", "t.msgpack"]
