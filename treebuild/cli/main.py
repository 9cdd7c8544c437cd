"""The `treebuild` command. Each subcommand calls the API and prints what it returns."""

from __future__ import annotations

import gc
import io
import os
import shlex
import sys
import time
from collections.abc import Callable, Iterable, Mapping
from typing import Any

import treebuild
from treebuild.api.games import settle_game
from treebuild.cli import arguments, console, layout, saving
from treebuild.cli.progress import ConsoleReporter
from treebuild.cli.signals import heeding_signals
from treebuild.errors import InputError, Interrupted
from treebuild.game.description import game_line
from treebuild.interrupts import deferring_interrupts
from treebuild.tree.file import locate
from treebuild.tree.model import Tree, load
from treebuild.tree.storage import check_writable, is_stream, refuse_overlap, write_file

Options = dict[str, Any]
_ENDINGS = {".html": "html", ".htm": "html", ".js": "js", ".mjs": "js", ".json": "json"}
_ENDINGS |= {".dot": "dot", ".gv": "dot"}
_WITH_TWINS = "advise", "review", "sheet"  # Their mode chooses a shipped tree's twin.


class Output:
    def __init__(self, as_json: bool, as_csv: bool) -> None:
        self.as_json, self.as_csv = as_json, as_csv
        self.reporter = ConsoleReporter()

    def show(self, data: Callable[[], object], text: Callable[[], str]) -> None:
        self.reporter.close()
        if self.as_json:
            import json

            console.show(json.dumps(data(), ensure_ascii=False) + "\n")
        else:
            console.show(text() + "\n")

    def show_with_game(
        self, data: Callable[[], object], text: Callable[[], str], boards: int = 1, more: str = ""
    ) -> None:
        """The text ends by naming the game that was searched."""
        game = self.reporter.game
        self.show(data, lambda: f"{text()}\n{game_line(game, boards, more)}")

    def show_csv(self, keys: list[str], records: Iterable[Mapping[str, object]]) -> None:
        import csv

        from treebuild.game.text import spreadsheet_text

        def cell(value: object) -> object:
            if isinstance(value, bool):
                return str(value).lower()
            return spreadsheet_text(value) if isinstance(value, str) else value

        self.reporter.close()
        writer = csv.writer(table := io.StringIO(), lineterminator="\n")
        writer.writerows([keys, *([cell(record[key]) for key in keys] for record in records)])
        console.show(table.getvalue())


def _files(options: Options, *names: str) -> dict[str, str]:
    return {
        f"--{name}".replace("--path", "FILE").replace("_", "-"): options[name]
        for name in names
        if name in options
    }


def _inputs(options: Options) -> dict[str, str]:
    lists = "answers", "guesses", "weights", "exclude", "drop", "give_up", "history", "openers"
    return {name: path for name, path in _files(options, *lists, "path", "tree").items() if path}


def _refuse_overwriting(name: str, options: Options) -> None:
    if options.get("output") == "-" and name != "export":
        raise InputError(
            f"{'a tree is binary, so ' * (name != 'sheet')}-o needs a file name, not -"
        )
    outputs = ["output", "journal", "plot"] + ["certificate"] * ("tree" not in options)
    refuse_overlap(_inputs(options), _files(options, *outputs))


def _saved(tree: Tree, path: str, extra: str = "") -> str:
    return (
        f"{layout.summary(tree)}\nWrote {path}{extra}. Play it: treeplay --tree {shlex.quote(path)}"
    )


def compile_(options: Options, output: Output) -> int:
    started, code, failure = time.monotonic(), 0, None
    if destination := options.pop("output", None):
        check_writable(destination)
    else:
        files = {**_inputs(options), **_files(options, "certificate")}
        game = settle_game(options, output.reporter)
        saving.check_default(game, game.opening(options.get("opener")), files)
    try:
        tree = treebuild.compile(**options, reporter=output.reporter)
    except Interrupted as interruption:
        if not isinstance(interruption.result, Tree):
            output.reporter.note("interrupted with no tree yet, so nothing was written")
            return 130
        tree, code = interruption.result, 130
    except InputError as error:
        if not isinstance(error.result, Tree):
            raise
        tree, code, failure = error.result, error.exit_code, error
    with deferring_interrupts(not destination or not is_stream(destination)) as heard:
        path = saving.save(tree, destination, output.reporter)
    seconds = time.monotonic() - started
    if failure:
        raise InputError(f"{failure}. The tree itself was saved as {path}")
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
    return 130 if heard else code


def info(options: Options, output: Output) -> int:
    tree = load(options["tree"])
    summary = treebuild.info(tree, plot=options.get("plot"), reporter=output.reporter)
    if output.as_csv:
        output.show_csv(["word", "weight", "guesses", "path"], tree.rows())
    else:
        output.show(lambda: summary, lambda: layout.details(tree))
    return 0


def diff(options: Options, output: Output) -> int:
    from treebuild.cli import reports

    names = options["trees"]
    paths = [locate(name, output.reporter) for name in names]
    refuse_overlap({f"the tree {path}": path for path in paths}, _files(options, "plot"))
    trees = list(map(load, paths))
    result = treebuild.diff(*trees, plot=options.get("plot"), reporter=output.reporter)
    output.show(lambda: _record(result), lambda: reports.diff(result, names, trees))
    return 0


def audit(options: Options, output: Output) -> int:
    from treebuild.cli import reports

    game = settle_game(options, output.reporter)
    result = treebuild.audit(**options, reporter=output.reporter)
    if output.as_csv:
        output.show_csv(["word", "mean", "lost"], map(vars, result.difficulty))
    else:
        forced = game.opening(options.get("opener"))
        output.show(lambda: _record(result), lambda: reports.audit(result, game, forced))
    return 0


def verify(options: Options, output: Output) -> int:
    name = options.pop("tree")
    tree = None if name is None else load(name)
    result = treebuild.verify(tree, **options, reporter=output.reporter)
    output.show(lambda: result, lambda: layout.verification(tree, result))
    return 0


def export(options: Options, output: Output) -> int:
    destination, chosen = options.pop("output", "-"), options.pop("format", None)
    options["also"] = [locate(name, output.reporter) for name in options.get("also", ())]
    sources = {f"--also {path}": path for path in options["also"]}
    if "for_boards" in options:
        sources["--for-boards"] = options["for_boards"] = locate(
            options["for_boards"], output.reporter
        )
    refuse_overlap(sources, {"-o": destination})
    text = treebuild.export(format=chosen or "lines", **options)
    if not chosen and (meant := _ENDINGS.get(os.path.splitext(destination)[1].lower())):
        output.reporter.note(f"this is the lines format. For {meant}, add --format {meant}")
    if chosen in ("html", "js") and not options.keys() & {"all", "answers_only"}:
        tree, kind = load(options["tree"]), "page" if chosen == "html" else "module"
        if tree.tally.fallback and not tree.never_lose:
            output.reporter.note(
                f"this {kind} covers the answers. Add --all to cover every accepted word"
            )
    if destination == "-":
        console.show(text)
    else:
        write_file(destination, text.encode())
    return 0


def import_(options: Options, output: Output) -> int:
    destination = options.pop("output", None)
    tree = treebuild.import_tree(**options, reporter=output.reporter)
    if not destination:
        saving.check_default(tree.game, tree.forced, _inputs(options))
    path = saving.save(tree, destination, output.reporter)
    output.show(lambda: {**tree.summary(), "path": path}, lambda: _saved(tree, path))
    return 0


def rank(options: Options, output: Output) -> int:
    result: Any
    try:
        result, code = treebuild.rank(**options, reporter=output.reporter), 0
    except Interrupted as interruption:
        result, code = interruption.result, 130
    placed, rows = "place" in options, result if isinstance(result, list) else [result]
    keys = ["opener", "total", "mean", *["place"] * placed, "proven"]
    keys += {"wins": ["missed"], "worst": ["worst"]}.get(options.get("objective", ""), [])
    keys += ["place_at_least", "looked_up"] * placed + ["among"] * (placed and "openers" in options)
    keys = ["opener", "score"] if "by" in options and not placed else keys
    shaped = not (placed or options.keys() & {"by", "all"})
    records = [
        {key: getattr(row, key) for key in keys + ["worst", "histogram"] * shaped} for row in rows
    ]
    if output.as_csv:
        output.show_csv(keys, records)
    elif placed:
        output.show_with_game(lambda: records[0], lambda: layout.place(rows[0]))
    else:
        heading = f"after {options['after']}" if "after" in options else "opener"
        scored, by_worst = "by" in options, options.get("objective") == "worst"
        output.show_with_game(
            lambda: records, lambda: layout.ranking(rows, scored, heading, by_worst)
        )
    return code


def sheet(options: Options, output: Output) -> int:
    from treebuild.api.sheets import sheet_and_source
    from treebuild.cli import reports

    result, source = sheet_and_source(**options, reporter=output.reporter)
    page = options.get("output")
    if not (page and is_stream(page)):
        output.show(lambda: _record(result), lambda: reports.sheet(result, source, page))
    return 0


def _record(result: Any) -> object:
    from dataclasses import asdict

    return [asdict(item) for item in result] if isinstance(result, list) else asdict(result)


def advise(options: Options, output: Output) -> int:
    result = treebuild.advise(**options, reporter=output.reporter)
    shown: Callable[[Any], str] = layout.advice_on_boards if "boards" in options else layout.advice
    output.show_with_game(lambda: _record(result), lambda: shown(result), options.get("boards", 1))
    return 0


def compare(options: Options, output: Output) -> int:
    result = treebuild.compare(**options, reporter=output.reporter)
    several = "boards" in options
    shown: Callable[[Any], str] = layout.comparison_on_boards if several else layout.comparison
    output.show_with_game(lambda: _record(result), lambda: shown(result), options.get("boards", 1))
    return 0


def review(options: Options, output: Output) -> int:
    from treebuild.analysis.review import Review
    from treebuild.cli import coaching

    result = treebuild.review(**options, reporter=output.reporter)
    game, past = output.reporter.game, ", and each game's past answers" * ("history" in options)
    if output.as_csv:
        games = [result] if isinstance(result, Review) else result.games
        output.show_csv(coaching.CSV_KEYS, map(coaching.csv_row, games))
    elif isinstance(result, Review):
        output.show_with_game(lambda: _record(result), lambda: coaching.review(result, game))
    else:
        output.show_with_game(
            lambda: _record(result), lambda: coaching.season(result, game), more=past
        )
    return 0


COMMANDS = {
    command.__name__.rstrip("_"): command
    for command in (
        compile_,
        info,
        diff,
        audit,
        verify,
        export,
        import_,
        rank,
        sheet,
        advise,
        review,
        compare,
    )
}


def main(argv: list[str] | None = None) -> int:
    def command() -> int:
        options = arguments.parse(sys.argv[1:] if argv is None else argv)
        name = options.pop("command")
        output = Output(options.pop("json", False), options.pop("csv", False))
        if options.get("tree") and name not in _WITH_TWINS:
            options["tree"] = locate(options["tree"], output.reporter)
        _refuse_overwriting(name, options)
        try:
            return COMMANDS[name](options, output)
        finally:
            output.reporter.close()

    # The checker runs threads of its own, and numpy's would only take memory.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    code = heeding_signals(lambda: console.run("treebuild", command))
    if argv is None:
        gc.freeze()  # The process is about to end, and Python would first look through its objects.
    return code
