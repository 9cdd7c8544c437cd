"""Has the core write out the proof of what a compiler finds."""

from __future__ import annotations

import os
import sys
from array import array
from collections.abc import Sequence

from treebuild.errors import Interrupted, NoTreeError
from treebuild.search.compiler import Compiler
from treebuild.search.engine import NO_TREE
from treebuild.tree.certificate import COLUMNS, Certificate, save
from treebuild.tree.model import Tree


def certify(compiler: Compiler, bound: int) -> Certificate:
    """`bound` is the total that `compiler` proved to be the least, or NO_TREE."""
    engine, game = compiler.engine, compiler.engine.game
    if compiler.hopeless:
        claims = [compiler.hopeless]
    elif compiler.forced and compiler.draft:
        claims = [branch.at._replace(limit=branch.bound) for branch in compiler.draft.branches]
    else:
        claims = [engine.start._replace(limit=bound)]
    # The checker settles these two cases by itself.
    claims = [at for at in claims if len(at.candidates) > 2 and at.left > 1]
    columns = engine.call(
        lambda: engine.native.prove(claims), lambda: compiler.reporter.progress("certificate", 0, 0)
    )
    place = {word: number for number, word in enumerate(game.words)}
    columns["order"] = array("H", [place[word] for word in engine.words]).tobytes()
    if sys.byteorder == "big":
        import numpy as np

        columns = {
            name: np.frombuffer(data, COLUMNS[name]).byteswap().tobytes()
            for name, data in columns.items()
        }
    return Certificate(game, compiler.forced, bound, columns)


def compile_and_certify(
    compiler: Compiler,
    time_limit: float | None,
    fallback: Sequence[str],
    path: str | os.PathLike[str],
) -> Tree:
    try:
        tree = compiler.compile(time_limit, fallback)
    except NoTreeError as error:
        if error.proven:
            save(certify(compiler, NO_TREE), path)
            compiler.reporter.note(f"the proof that there is no tree is in {os.fspath(path)}")
        raise
    if not tree.proven:
        compiler.reporter.note("no certificate was written, since the tree is not proven")
        return tree
    try:
        save(certify(compiler, tree.bound), path)
    except KeyboardInterrupt:
        compiler.reporter.note("interrupted before the certificate was written")
        raise Interrupted(tree) from None
    return tree
