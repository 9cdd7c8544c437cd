"""The project's own shape: its layers, and the examples in its docs."""

import ast
import doctest
import importlib
import os
import pkgutil
import re
import subprocess
import sys
from graphlib import TopologicalSorter
from pathlib import Path

import pytest
from conftest import ROOT, TREEBUILD, spawn

import treebuild
from treebuild.cli import arguments
from treebuild.cli.console import with_flags

LAYERS = ["game", "tree", "core", "reading", "choosing", "proof", "strategies", "ranking", "web"]
LAYERS += ["commands", "player", "cli"]
PAGES = [*sorted(ROOT.glob("*.md")), *sorted((ROOT / "docs").glob("*.md"))]
SLOW_PAGES = {"analysts", "players"}
MODULES = [
    m.name
    for m in pkgutil.walk_packages(treebuild.__path__, "treebuild.")
    if "__main__" not in m.name
]


def imports():
    """What each module imports, inside functions and for type checkers too."""
    found = {}
    for path in (ROOT / "treebuild").rglob("*.py"):
        names = found[".".join(path.relative_to(ROOT).with_suffix("").parts)] = set()
        for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
            if isinstance(node, ast.ImportFrom):
                names |= {node.module, *(f"{node.module}.{name.name}" for name in node.names)}
            elif isinstance(node, ast.Import):
                names |= {name.name for name in node.names}
    return found


@pytest.mark.parametrize("layer", LAYERS[:-1])
def test_layers_run_one_way(layer):
    banned = [f"treebuild.{later}" for later in LAYERS[LAYERS.index(layer) + 1 :]]
    banned += {
        "game": ["numpy", "msgpack", "tqdm"],
        "tree": ["numpy"],
        "proof": ["treebuild.core", "treebuild._core", "treebuild.game"],
    }.get(layer, [])
    found = [n for own, names in imports().items() if own.split(".")[1] == layer for n in names]
    assert found and not [name for name in found if name.startswith(tuple(banned))]


def test_the_cores_folders_run_one_way():
    """Value is the one thing that play/ takes from protocol/."""
    order = ["base", "game", "scan", "search", "tasks", "boards", "play", "protocol"]
    uses = {
        (path.relative_to(ROOT / "csrc").parts[0], included)
        for path in (ROOT / "csrc").rglob("*.?pp")
        for included in re.findall(r'#include "(\w+/.*)"', path.read_text())
    }
    upward = {use for use in uses if order.index(use[1].split("/")[0]) > order.index(use[0])}
    assert upward == {("play", "protocol/value.hpp")}


def test_only_the_command_line_names_flags():
    flags = "|".join(name for name in arguments._OPTIONS if name.startswith("--"))
    files = [*ROOT.glob("csrc/**/*.?pp"), *ROOT.glob("treebuild/**/*.py")]
    naming = [path for path in files if re.search(rf"({flags})\b(?!;)", path.read_text("utf-8"))]
    assert {path.parent.name for path in naming} == {"cli"}


def test_the_command_line_spells_every_option_that_a_message_names():
    files = [*ROOT.glob("csrc/**/*.?pp"), *ROOT.glob("treebuild/**/*.py")]
    code = [re.sub(r'(?s:""".*?""")|(#|//) .*', "", path.read_text("utf-8")) for path in files]
    named = set(re.findall(r"`[a-z_]+(?:=[^`]+)?`", "\n".join(code)))
    unspelled = [name for name in named if "`" in with_flags(name)]
    assert len(named) > 30 and unspelled == ["`word`"]  # That is the heading of a column.


def test_no_import_runs_in_a_circle():
    graph = imports()
    assert "treebuild.player" in list(TopologicalSorter(graph).static_order())


def test_checking_a_certificate_loads_no_search():
    treebuild.compile(answers="small.txt", certificate="proof").save("tree")
    code = "import sys; sys.modules['treebuild._core'] = None; import treebuild.__main__"
    command = [sys.executable, "-c", code]
    assert "certificate holds" in spawn([*command, "verify", "tree", "--certificate", "proof"]).out
    assert spawn([*command, "compile", "--answers", "small.txt"]).failed(2, "treebuild._core")


def test_docstring_examples():
    results = [doctest.testmod(importlib.import_module(name)) for name in ["treebuild", *MODULES]]
    assert sum(result.attempted for result in results) and not any(
        result.failed for result in results
    )


def blocks(page, language):
    return re.findall(rf"^```{language}\n(.*?)^```", page.read_text(encoding="utf-8"), re.M | re.S)


@pytest.mark.parametrize(
    "page", [page for page in PAGES if blocks(page, "pycon")], ids=lambda page: page.name
)
def test_python_examples(page):
    examples = doctest.DocTestParser().get_doctest(
        "\n".join(blocks(page, "pycon")), {}, page.name, None, 0
    )
    failed, attempted = doctest.DocTestRunner(optionflags=doctest.ELLIPSIS).run(examples)
    assert attempted and not failed


@pytest.mark.skipif(sys.platform == "win32", reason="the examples are for a POSIX shell")
@pytest.mark.parametrize(
    "page",
    [
        pytest.param(page, id=page.name, marks=[pytest.mark.slow] * (page.stem in SLOW_PAGES))
        for page in PAGES
        if blocks(page, "console")
    ],
)
def test_console_examples(page):
    """Each `$ command` prints what follows it, where ... stands for anything."""
    os.symlink(ROOT / "scripts", "scripts")
    environment = {
        **os.environ,
        "PATH": f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}",
    }
    for command, expected in re.findall(
        r"^\$ (.*)\n((?:(?!\$ ).*\n)*)", "".join(blocks(page, "console")), re.M
    ):
        command = command.removeprefix("scripts/run ")
        done = subprocess.run(
            command, shell=True, env=environment, capture_output=True, encoding="utf-8"
        )
        assert bool(done.returncode) == ("treebuild: " in expected), done.stderr
        printed = done.stdout if done.returncode == 0 else done.stderr
        printed = re.sub(r".* so far.*\n", "", printed)  # Progress depends on the clock.
        assert doctest.OutputChecker().check_output(expected, printed, doctest.ELLIPSIS), (
            f"{command}\n{printed}"
        )


@pytest.mark.parametrize("command", arguments._COMMANDS)
def test_help_has_short_groups_and_examples_that_parse(command):
    text = spawn([*TREEBUILD, command, "--help"]).out
    examples = re.findall(r"(?m)^  treebuild (.*)", text)
    assert {arguments.parse(line.split())["command"] for line in examples} == {command}
    assert 0 < max(len(re.findall(r"(?m)^  -", group)) for group in text.split("\n\n")) <= 10


def test_links_lead_somewhere():
    def anchors(page):
        titles = re.findall(r"(?m)^#+ (.*)", page.read_text(encoding="utf-8"))
        return [re.sub(r"[^\w -]", "", title).lower().replace(" ", "-") for title in titles]

    links = [
        (page.parent / (target or page.name), anchor)
        for page in PAGES
        for target, anchor in re.findall(
            r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", page.read_text("utf-8")
        )
    ]
    assert links and not [link for link in links if not link[0].exists()]
    assert not [(page, anchor) for page, anchor in links if anchor and anchor not in anchors(page)]
