"""Has the core write out the proof of what it compiles."""

from __future__ import annotations

import os
import sys
from collections.abc import Callable, Sequence

from treebuild.errors import InputError, Interrupted
from treebuild.search.compiler import Hopeless
from treebuild.search.engine import Engine
from treebuild.search.terms import NONE, Score
from treebuild.tree.certificate import COLUMNS, Certificate, save
from treebuild.tree.model import Tree


def _little_endian(columns: dict[str, bytes]) -> dict[str, bytes]:
    if sys.byteorder == "little":
        return columns
    import numpy as np

    return {
        name: np.frombuffer(data, COLUMNS[name]).byteswap().tobytes()
        for name, data in columns.items()
    }


def certified(
    engine: Engine,
    forced: Sequence[str],
    compile: Callable[[], Tree],
    path: str | os.PathLike[str],
) -> Tree:
    """What `compile` returns. The proof of that, or that there is no tree, goes to `path`."""

    def write(bound: Score, **claim: object) -> None:
        try:
            columns = _little_endian(engine.job("prove", **claim))
            save(Certificate(engine.game, tuple(forced), bound.total, columns, bound.first), path)
        except MemoryError:
            raise InputError(f"cannot write {os.fspath(path)}: out of memory") from None

    note = engine.reporter.note
    try:
        tree = compile()
    except Hopeless as error:
        hopeless, played = engine.tiled(error.words), engine.tiled(error.played)
        try:
            write(NONE._replace(first=0), hopeless=hopeless, played=played)
        except InputError as failure:
            raise InputError(f"{error}\nIts proof is lost: {failure}") from None
        note(f"the proof that there is no tree is in {os.fspath(path)}")
        raise
    if not tree.proven:
        note("no certificate was written, since the tree is not proven")
        return tree
    try:
        best = Score(tree.first, tree.bound)
        write(best, forced=engine.tiled(forced), score=best)
    except KeyboardInterrupt:
        note("interrupted before the certificate was written")
        raise Interrupted(tree) from None
    except InputError as error:
        error.result = tree
        raise
    return tree
