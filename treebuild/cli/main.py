"""The `treebuild` command. It prints what a module of commands/ gives for its arguments."""

import gc
import io
import os
import signal
import sys
import threading
from collections.abc import Callable, Iterable, Mapping
from contextlib import closing
from importlib import import_module
from typing import Any

from treebuild.cli import arguments, console
from treebuild.cli.progress import ConsoleReporter
from treebuild.commands.saving import INPUTS, files_among, refuse_overlap
from treebuild.commands.text import Hint, Printout
from treebuild.errors import InputError
from treebuild.tree.file import locate

# They take the remembered options, and their mode chooses a shipped tree's twin.
_AS_PLAYED = "advise", "review", "sheet"


def _refuse_overwriting(command: str, given: dict[str, Any]) -> None:
    if given.get("output") == "-" and command != "export":
        binary = "a tree is binary, so " * (command not in ("sheet", "history"))
        raise InputError(f"{binary}-o needs a file name, not -")
    outputs = ["output", "journal", "plot"] + ["certificate"] * ("tree" not in given)
    refuse_overlap(files_among(given, *INPUTS), files_among(given, *outputs))


def _csv(keys: list[str], records: Iterable[Mapping[str, object]]) -> str:
    import csv

    from treebuild.commands.text import spreadsheet_text

    def cell(value: object) -> object:
        if isinstance(value, bool):
            return str(value).lower()
        return spreadsheet_text(value) if isinstance(value, str) else value

    writer = csv.writer(table := io.StringIO(), lineterminator="\n")
    writer.writerows([keys, *([cell(record[key]) for key in keys] for record in records)])
    return table.getvalue()


def _run(argv: list[str]) -> int:
    given, reporter = arguments.parse(argv), ConsoleReporter()
    command = given.pop("command")
    as_json, as_csv = given.pop("json", False), given.pop("csv", False)
    recalling = not given.pop("no_settings", False) and command in _AS_PLAYED
    if recalling and console.is_personal(as_json):
        from treebuild.cli.profile import recall

        if line := recall(command, given):
            print(line, file=sys.stderr)
    if given.get("tree") and command not in _AS_PLAYED:
        given["tree"] = locate(given["tree"], reporter)
    _refuse_overwriting(command, given)
    module = import_module(f"treebuild.commands.{command.replace('import', 'import_tree')}")
    with closing(reporter):
        printout: Printout = module.printout(reporter, **given)
    if as_json and printout.json:
        import json

        console.show(json.dumps(printout.json(), ensure_ascii=False, default=vars) + "\n")
    elif as_csv and printout.csv:
        console.show(_csv(*printout.csv()))
    else:
        lines = (console.with_flags(n) if isinstance(n, Hint) else n for n in printout.lines())
        console.show("".join(f"{line}\n" for line in lines))
    return printout.exit_code


def _heeding_signals(command: Callable[[], int]) -> int:
    """A request to terminate, or a closed terminal, ends the command as Ctrl-C does. Its exit code
    is then 128 plus the signal's number."""
    heard: list[int] = []

    def interrupt(number: int, _: object) -> None:
        heard.append(number)
        if len(heard) == 1:  # Supervisors often signal twice, and mean it once.
            raise KeyboardInterrupt

    numbers = [getattr(signal, name) for name in ("SIGTERM", "SIGHUP") if hasattr(signal, name)]
    main = threading.current_thread() is threading.main_thread()
    ours = [n for n in numbers if main and signal.getsignal(n) is signal.SIG_DFL]  # Not `nohup`.
    for number in ours:
        signal.signal(number, interrupt)
    try:
        code = command()
    finally:
        for number in ours:
            signal.signal(number, signal.SIG_DFL)
    return 128 + heard[0] if heard else code


def main(argv: list[str] | None = None) -> int:
    # The checker runs threads of its own, and numpy's would only take memory.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    given = sys.argv[1:] if argv is None else argv
    code = _heeding_signals(lambda: console.run("treebuild", lambda: _run(given)))
    if argv is None:
        gc.freeze()  # The process is about to end, and Python would first look through its objects.
    return code
