"""Extends a tree to the accepted words that are not answers."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

from treebuild.report import Reporter
from treebuild.search.engine import Engine
from treebuild.tree.model import Node


class Effort(NamedTuple):
    """`FallbackEffort` in csrc/fallback.hpp."""

    thorough: bool = True
    retie_from: int = -1
    price: float = 0


QUICK = Effort(thorough=False)


def extend(
    engine: Engine, root: Node, words: Sequence[str], effort: Effort, reporter: Reporter
) -> Node:
    if not words:
        return root
    extra = [engine.numbers[word] for word in words]
    return engine.call(
        lambda: engine.native.extend(root, engine.numbers, engine.start, extra, effort),
        lambda: reporter.progress("fallback words", 0, 0),
    )
