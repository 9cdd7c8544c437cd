"""Where the commands put a tree, so that nothing of value is replaced."""

import os
import re
import shlex
from collections.abc import Mapping, Sequence
from itertools import count, product
from typing import Any

from treebuild.commands.text import Hint, tree_summary
from treebuild.errors import InputError, TreebuildError
from treebuild.game.model import Game
from treebuild.reading.text import split_key
from treebuild.report import Reporter
from treebuild.tree.file import SUFFIX, read
from treebuild.tree.model import Tree
from treebuild.tree.storage import check_writable

INPUTS = ["answers", "guesses", "weights", "exclude", "drop", "give_up", "history", "openers"]
INPUTS += ["path", "tree"]


def files_among(arguments: Mapping[str, Any], *names: str) -> dict[str, str]:
    """By what an error calls them."""
    return {
        "FILE" if name == "path" else f"`{name}`": arguments[name]
        for name in names
        if arguments.get(name)
    }


def refuse_overlap(inputs: Mapping[str, object], outputs: Mapping[str, object]) -> None:
    """Raise if an output is also an input or another output. The keys name their purposes."""
    seen: dict[object, str] = {}
    for purpose, path in [*inputs.items(), *outputs.items()]:
        if not isinstance(path, (str, os.PathLike)):
            continue
        path = split_key(path)[0] if purpose in inputs else path
        if os.path.isfile(path):
            status = os.stat(path)
            identity: object = status.st_dev, status.st_ino
        elif purpose in inputs or os.path.realpath(path) == os.devnull:
            continue
        else:
            identity = os.path.realpath(path)
        if (earlier := seen.setdefault(identity, purpose)) != purpose and purpose in outputs:
            raise InputError(
                f"{purpose} would overwrite {os.fspath(path)}, which is also given as {earlier}"
            )


def default_name(words: Sequence[str]) -> str:
    return re.sub(r'[<>:"/\\|?*]|^[-.]', "_", "-".join(words)) + SUFFIX


def check_default(game: Game, forced: Sequence[str], arguments: Mapping[str, Any]) -> None:
    """Fail now if the default name cannot be written, or may turn out to be a file that is used."""
    files = files_among(arguments, *INPUTS, "certificate")
    check_writable(default_name(forced or ["tree"]))
    names = [default_name(forced)] if forced else []
    given = {os.path.basename(os.path.realpath(path)).lower() for path in files.values()}
    if not forced and any(name.endswith(SUFFIX) for name in given):
        names = [name for word in game.words if (name := default_name([word])) in given]
    for name, (purpose, path) in product(names, files.items()):
        try:
            refuse_overlap({}, {purpose: path, "the tree": name})
        except InputError as error:
            raise InputError(f"{error}. Name the tree's file with `output`") from None


def _beside(path: str, label: str) -> str:
    stem = path.removesuffix(SUFFIX)
    names = (f"{stem}.{label}{f'-{n}' * (n > 1)}{SUFFIX}" for n in count(1))
    return next(name for name in names if not os.path.lexists(name))


def _merits(tree: Tree) -> tuple[int, ...]:
    covered = sum(tree.tally.fallback.values())
    proofs = tree.proven, tree.best_opener_proven
    return -tree.primary, -tree.tally.units, *proofs, covered, covered - tree.over_cap


def _worth_keeping(path: str, tree: Tree) -> str | None:
    """What the file holds, unless `tree` is at least as good in every way."""
    try:
        old = read(path, Tree)
    except TreebuildError:
        return "something other than a tree"
    if old.game != tree.game:
        return "a tree for another game"
    better = any(was > now for was, now in zip(_merits(old), _merits(tree), strict=True))
    return "a tree that is better in some way" if better else None


def save(tree: Tree, destination: str | None, reporter: Reporter) -> str:
    """Returns the path. An unfinished tree goes beside a file that is already there."""
    path, kept = destination or default_name(tree.forced or [tree.opener]), None
    if os.path.isfile(path) and not tree.finished:
        path = _beside(path, "partial")
    elif os.path.isfile(path) and not destination and (held := _worth_keeping(path, tree)):
        os.rename(path, kept := _beside(path, "kept"))
    try:
        tree.save(path)
    except BaseException:
        if kept:
            os.replace(kept, path)
        raise
    if kept:
        reporter.note(f"{path} held {held}, which is now in {kept}")
    return path


def saved(tree: Tree, path: str, more: str = "") -> list[str]:
    return [
        tree_summary(tree),
        Hint(f"Wrote {path}{more}. Play it: treeplay `tree` {shlex.quote(path)}"),
    ]
