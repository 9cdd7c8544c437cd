"""The best tree so far for fixed first guesses, and how it gets better."""

from __future__ import annotations

import time
from collections.abc import Callable, Sequence
from contextlib import suppress

from treebuild.search.engine import NO_TREE, Engine, OutOfTime, Position
from treebuild.tree.model import Node

PATIENCE = 0.5  # Seconds. An exact search that ends this soon needs no stand-in tree.
SLOW_SIZE = 800  # Candidates. An exact search of so many seldom ends that soon.
FIRST_FIT = -1  # In place of a width: `kFirstFit` in csrc/types.hpp.
ROUND = 2.0  # Seconds. No wider top-k round starts after one that took longer.


class Branch:
    """A position after the forced guesses. Its total lies between `bound` and `total`."""

    def __init__(self, at: Position, parent: Node, colours: str) -> None:
        self.at, self.parent, self.colours = at, parent, colours
        self.total = NO_TREE  # Of the subtree that `parent` holds, if it holds one.
        self.bound = 0
        self.final = False


class Draft:
    def __init__(
        self,
        engine: Engine,
        forced: Sequence[str],
        show: Callable[[Draft], None] = lambda _: None,
        start: Position | None = None,
    ):
        self.engine, self.show = engine, show
        self.branches: list[Branch] = []
        self.base = 0  # What the forced guesses cost.
        self.root = self._force(start or engine.start, [engine.numbers[word] for word in forced])
        self.branches.sort(key=lambda branch: -len(branch.at.candidates))

    def _force(self, at: Position, guesses: list[int]) -> Node:
        engine, (guess, *later) = self.engine, guesses
        node = Node(engine.words[guess], guess in at.candidates)
        self.base += engine.weight(at)
        for colours, part in engine.split(at, guess).items():
            if (
                later
                and len(part.candidates) > 1
                and part.left > 0
                and engine.allows(part, later[0])
            ):
                node.children[colours] = self._force(part, later)
            else:
                self.branches.append(Branch(part, node, colours))
        return node

    @property
    def total(self) -> int:
        return min(self.base + sum(branch.total for branch in self.branches), NO_TREE)

    @property
    def bound(self) -> int:
        return min(self.base + sum(branch.bound for branch in self.branches), NO_TREE)

    @property
    def final(self) -> bool:
        return self.bound == NO_TREE or all(branch.final for branch in self.branches)

    def raise_bounds(self) -> None:
        """Give each branch its part-count bound, or better if the search has proved better."""

        def work() -> None:
            for branch in self.branches:
                if branch.bound < branch.total:
                    branch.bound = max(branch.bound, self.engine.native.bound(branch.at))

        self.engine.call(work)

    def improve(self, branches: list[Branch], top_k: int, last: bool) -> None:
        """Search with this width, 0 for all guesses. The `last` search settles a branch."""
        native = self.engine.native
        limits = [b.at._replace(limit=min(b.total + last, NO_TREE)) for b in branches]

        def collect() -> None:
            for index, total, node in native.take_built():
                branch = branches[index]
                if node:
                    branch.parent.children[branch.colours], branch.total = node, total
                if not top_k or (top_k == FIRST_FIT and not node):
                    branch.bound = total
                branch.final = last
            self.show(self)

        self.engine.call(lambda: native.build(limits, top_k, last or top_k == FIRST_FIT), collect)

    def complete(self, top_k: int = 0) -> None:
        """Find the best tree, or with `top_k` the best of that width, holding some tree early."""

        def unfinished() -> list[Branch]:
            return [branch for branch in self.branches if not branch.final]

        def done() -> bool:
            return self.final or any(b.final and b.total == NO_TREE for b in self.branches)

        def try_to_finish(seconds: float) -> None:
            if not done() and self.engine.deadline - time.monotonic() > 10 * seconds:
                with suppress(OutOfTime), self.engine.within(seconds):
                    self.improve(unfinished(), top_k, last=True)

        def stand_in(width: int) -> bool:
            """Whether a wider round is worth a try after this one."""
            if done() or 0 < top_k <= width:
                return False
            started = time.monotonic()
            self.improve(unfinished(), width, last=False)
            return time.monotonic() - started < ROUND

        # 1. Most searches are over before anyone could want a stand-in.
        if all(len(branch.at.candidates) < SLOW_SIZE for branch in self.branches):
            try_to_finish(PATIENCE)

        # 2. A greedy search gives a whole tree quickly. Where it breaks the cap, any tree that fits
        # will do for now. Wider searches improve the tree if the real one is a long way off.
        widen = stand_in(1)
        if not done():
            self.raise_bounds()
        if not done() and not top_k:
            self.improve([b for b in unfinished() if b.total == NO_TREE], FIRST_FIT, last=False)
        if widen:
            try_to_finish(40 * PATIENCE)
            if stand_in(3):
                stand_in(10)

        # 3. The real search.
        if not done():
            self.improve(unfinished(), top_k, last=True)
        if top_k:
            self.raise_bounds()
