"""The `treebuild` command. Each subcommand calls the API and prints what it returns."""

from __future__ import annotations

import os
import re
import sys
import time
from collections.abc import Callable
from itertools import count
from typing import Any

from treebuild import api
from treebuild.cli import arguments, console, layout
from treebuild.cli.progress import ConsoleReporter
from treebuild.errors import InputError, Interrupted
from treebuild.tree.file import SUFFIX, load, locate
from treebuild.tree.model import Tree
from treebuild.tree.storage import check_writable, write_file

Options = dict[str, Any]


class Output:
    def __init__(self, as_json: bool) -> None:
        self.as_json = as_json
        self.reporter = ConsoleReporter()

    def show(self, data: Callable[[], object], text: Callable[[], str]) -> None:
        self.reporter.close()
        if self.as_json:
            import json

            print(json.dumps(data(), ensure_ascii=False))
        else:
            print(text())


def _refuse_overwriting(options: Options) -> None:
    inputs = ["answers", "guesses", "weights", "exclude", "openers", "path", "tree"]
    outputs = ["output", "journal", "plot"] + ["certificate"] * ("tree" not in options)
    if options.get("output") == "-" and "format" not in options:
        raise InputError("a tree is binary, so -o needs a file name, not -")
    seen: dict[str, str] = {}
    for name in inputs + outputs:
        if (path := options.get(name)) is None or (name in inputs and not os.path.isfile(path)):
            continue
        earlier = seen.setdefault(os.path.realpath(path), name)
        if name in outputs and earlier != name and path != os.devnull:
            raise InputError(
                f"--{name} would overwrite {path}, which is also given for another purpose"
            )


def _default_name(words: list[str]) -> str:
    return re.sub(r'[<>:"/\\|?*]|^[-.]', "_", "-".join(words)) + SUFFIX


def _save(tree: Tree, path: str | None) -> str:
    """An unfinished tree goes beside a file that is already there."""
    path = path or _default_name(list(tree.forced or [tree.opener]))
    if not tree.finished and os.path.isfile(path):
        stem = path.removesuffix(SUFFIX)
        names = (f"{stem}.partial{f'-{n}' * (n > 1)}{SUFFIX}" for n in count(1))
        path = next(name for name in names if not os.path.lexists(name))
    tree.save(path)
    return path


def _saved(tree: Tree, path: str, extra: str = "") -> str:
    import shlex

    return (
        f"{layout.summary(tree)}\nWrote {path}{extra}. Play it: treeplay --tree {shlex.quote(path)}"
    )


def compile_(options: Options, output: Output) -> int:
    started, code = time.monotonic(), 0
    destination = options.pop("output", None)
    opening = options.get("opener", "tree")[:60].lower().split(",")
    check_writable(destination or _default_name(opening))
    try:
        tree = api.compile(**options, reporter=output.reporter)
    except Interrupted as interruption:
        if not isinstance(interruption.result, Tree):
            output.reporter.note("interrupted with no tree yet, so nothing was written")
            return 130
        tree, code = interruption.result, 130
    path, seconds = _save(tree, destination), time.monotonic() - started
    proof = options.get("certificate") if tree.proven and not code else None
    output.show(
        lambda: {
            **tree.summary(),
            "path": path,
            "seconds": round(seconds, 3),
            "certificate": proof,
        },
        lambda: _saved(tree, path, f" and {proof}" * bool(proof) + f" in {seconds:.2f} s"),
    )
    return code


def info(options: Options, output: Output) -> int:
    tree = load(options["tree"])
    output.show(tree.summary, lambda: layout.details(tree))
    return 0


def verify(options: Options, output: Output) -> int:
    name = options.pop("tree")
    tree = None if name is None else load(name)
    result = api.verify(tree, **options, reporter=output.reporter)
    output.show(lambda: result, lambda: layout.verification(tree, result))
    return 0


def export(options: Options, output: Output) -> int:
    destination, tree = options.pop("output", "-"), load(options.pop("tree"))
    text = api.export(tree, **options)
    if options["format"] == "html" and tree.tally.fallback and "all" not in options:
        output.reporter.note("this page covers the answers. Add --all to cover every accepted word")
    if destination == "-":
        sys.stdout.write(text)
    else:
        write_file(destination, text.encode())
    return 0


def import_(options: Options, output: Output) -> int:
    destination = options.pop("output", None)
    tree = api.import_tree(**options, reporter=output.reporter)
    path = _save(tree, destination)
    output.show(lambda: {**tree.summary(), "path": path}, lambda: _saved(tree, path))
    return 0


def _spreadsheet_text(word: str) -> str:
    """A leading apostrophe keeps a spreadsheet from reading a formula, a number or a date."""
    return word if word.isalpha() or re.fullmatch(r"[1-9][0-9]*", word) else f"'{word}"


def rank(options: Options, output: Output) -> int:
    as_csv, code = options.pop("csv", False), 0
    try:
        rows = api.rank(**options, reporter=output.reporter)
    except Interrupted as interruption:
        assert isinstance(interruption.result, list)
        rows, code = interruption.result, 130
    keys = ["opener", "score"] if "by" in options else ["opener", "total", "mean", "proven"]
    records = [{key: getattr(row, key) for key in keys} for row in rows]
    if as_csv:
        import csv

        output.reporter.close()
        writer = csv.DictWriter(sys.stdout, keys, lineterminator="\n")
        writer.writeheader()
        for record, row in zip(records, rows, strict=True):
            proven = {"proven": str(row.proven).lower()} if "proven" in keys else {}
            writer.writerow({**record, **proven, "opener": _spreadsheet_text(row.opener)})
    else:
        heading = f"after {options['after']}" if "after" in options else "opener"
        output.show(lambda: records, lambda: layout.ranking(rows, "by" in options, heading))
    return code


def _record(result: Any) -> object:
    from dataclasses import asdict

    return [asdict(item) for item in result] if isinstance(result, list) else asdict(result)


def _plainly(
    function: Callable[..., Any], text: Callable[[Any], str]
) -> Callable[[Options, Output], int]:
    def command(options: Options, output: Output) -> int:
        result = function(**options, reporter=output.reporter)
        output.show(lambda: _record(result), lambda: text(result))
        return 0

    return command


COMMANDS = {
    "compile": compile_,
    "info": info,
    "verify": verify,
    "export": export,
    "import": import_,
    "rank": rank,
    "advise": _plainly(api.advise, layout.advice),
    "review": _plainly(api.review, layout.review),
    "compare": _plainly(api.compare, layout.comparison),
}


def main(argv: list[str] | None = None) -> int:
    def command() -> int:
        options = arguments.parse(sys.argv[1:] if argv is None else argv)
        name, output = options.pop("command"), Output(options.pop("json", False))
        if options.get("tree"):
            options["tree"] = locate(options["tree"])
        _refuse_overwriting(options)
        try:
            return COMMANDS[name](options, output)
        finally:
            output.reporter.close()

    return console.run("treebuild", command)
