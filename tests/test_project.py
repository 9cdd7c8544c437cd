"""The project's own shape: its layers, and the examples in its docs."""

import ast
import doctest
import importlib
import os
import pkgutil
import re
import subprocess
import sys
from pathlib import Path

import pytest
from conftest import ROOT

import treebuild

LAYERS = ["game", "tree", "search", "proof", "analysis", "api", "cli"]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
SLOW_PAGES = {"certificates", "strategies"}
MODULES = [
    m.name
    for m in pkgutil.walk_packages(treebuild.__path__, "treebuild.")
    if "__main__" not in m.name
]


def imports(layer):
    for path in (ROOT / "treebuild").glob(f"{layer}/*.py" if layer != "api" else "api.py"):
        for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
            if isinstance(node, ast.ImportFrom):
                yield from (f"{node.module}.{name.name}" for name in node.names)
            elif isinstance(node, ast.Import):
                yield from (name.name for name in node.names)


@pytest.mark.parametrize("layer", LAYERS)
def test_layers_run_one_way(layer):
    banned = [f"treebuild.{later}" for later in LAYERS[LAYERS.index(layer) + 1 :]]
    banned += {
        "game": ["numpy", "msgpack", "tqdm"],
        "tree": ["numpy"],
        "proof": ["treebuild.search", "treebuild.game"],
    }.get(layer, [])
    found = list(imports(layer))
    assert found and not [name for name in found if name.startswith(tuple(banned))]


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
    assert doctest.DocTestRunner(optionflags=doctest.ELLIPSIS).run(examples).failed == 0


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
        assert done.returncode == 0 or "treebuild: " in expected, done.stderr
        printed = done.stdout if done.returncode == 0 else done.stderr
        printed = re.sub(r".* so far.*\n", "", printed)  # Progress depends on the clock.
        assert doctest.OutputChecker().check_output(expected, printed, doctest.ELLIPSIS), (
            f"{command}\n{printed}"
        )


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    for target in re.findall(r"\]\((?!https?:)([^)#]+)", page.read_text(encoding="utf-8")):
        assert (page.parent / target).exists(), target
