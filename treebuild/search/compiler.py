"""From a game to a tree: with given first guesses, or with the best opener."""

from __future__ import annotations

import time
from collections.abc import Sequence
from contextlib import suppress

from treebuild.errors import Interrupted, NoTreeError
from treebuild.report import Reporter
from treebuild.search.draft import Draft
from treebuild.search.engine import NO_TREE, Engine, OutOfTime, Position
from treebuild.search.fallback import QUICK, Effort, extend
from treebuild.search.hopeless import explain, shrink
from treebuild.search.ranking import Question, Result, Standings, worst_cases
from treebuild.tree.model import Tally, Tree

GRACE = 0.3  # Seconds for each step of tidying up after a search is cut short.
STALE = 2.0  # Seconds for which a better opener may go without a tree.


class _NewLeader(Exception):
    """Pauses the ranking, so that the best opener so far gets its tree."""


class Compiler:
    """`forced` is empty to find the best opener. `top_k` is 0 for the exact search."""

    def __init__(
        self, engine: Engine, forced: Sequence[str], top_k: int, reporter: Reporter
    ) -> None:
        self.engine, self.forced, self.top_k, self.reporter = engine, tuple(forced), top_k, reporter
        self.draft: Draft | None = None
        self.standings: Standings | None = None
        self.finished = False
        self.hopeless: Position | None = None  # Words that have no tree, and so rule out any.
        self._floor = 0  # A lower bound for all openers.

    def compile(self, time_limit: float | None, fallback: Sequence[str], price: float = 0) -> Tree:
        """Raises NoTreeError, or Interrupted with the best tree so far.

        `price` is what the total may rise by for each obscure word brought within the cap.
        """
        interrupted = False
        try:
            with self.engine.within(time_limit):
                self._search_forced() if self.forced else self._search_openers()
            self.finished = True
        except OutOfTime:
            pass
        except KeyboardInterrupt:
            interrupted = True
        if not self.finished:
            try:
                self._tidy_up()
            except KeyboardInterrupt:
                interrupted = True
        if self.draft is None or self.draft.total == NO_TREE:
            raise Interrupted if interrupted else self._no_tree()

        engine, draft, exact = self.engine, self.draft, self.finished and not self.top_k
        effort = Effort(True, max(len(self.forced), 1), price) if exact else Effort(self.finished)
        root = draft.root
        for attempt in (effort, QUICK):  # After two interruptions here, do without.
            try:
                root = extend(engine, draft.root, fallback, attempt, self.reporter)
                break
            except KeyboardInterrupt:
                interrupted, self.finished = True, False

        tally = Tally.of(engine.game, root.solved())
        bound = draft.bound if self.forced else self._bound_over_openers()
        traded = ", traded for fallback words" * (tally.units > draft.total)
        tree = Tree(
            engine.game,
            root,
            method=f"top-{self.top_k}" if self.top_k else f"exact{traded}",
            forced=self.forced,
            # While openers remain to be tried, a tree that is best for its own is not proven.
            proven=tally.units == (draft.bound if self.finished else bound),
            best_opener_proven=not self.forced and tally.units == bound,
            finished=self.finished,
            bound=bound,
            tally=tally,
        )
        if interrupted:
            raise Interrupted(tree)
        return tree

    def _show(self, draft: Draft) -> None:
        game, total, bound = self.engine.game, draft.total, draft.bound
        status = "no whole tree yet"
        if total < NO_TREE:
            status = (
                f"best {game.total(total)}, bound {game.total(bound)}, gap {1 - bound / total:.2%}"
            )
        sizes = [(len(branch.at.candidates), branch.final) for branch in draft.branches]
        done = sum(size for size, final in sizes if final)
        self.reporter.progress(draft.root.guess, done, sum(size for size, _ in sizes), status)

    def _search_forced(self) -> None:
        self.draft = Draft(self.engine, self.forced, self._show)
        self.draft.complete(self.top_k)

    def _adopt(self, opener: str) -> None:
        """Build the tree of an opener that is at least as good as the one we hold."""
        if self.draft and self.draft.root.guess == opener and self.draft.final:
            return
        draft = Draft(self.engine, [opener])
        draft.improve(draft.branches, self.top_k, last=True)
        self.draft = draft
        if self.top_k:
            draft.raise_bounds()

    def _search_openers(self) -> None:
        engine = self.engine
        field = engine.words
        if self.top_k:
            entropies, _, _ = engine.call(
                lambda: engine.native.spreads(engine.start, range(len(field)))
            )
            field = [
                word
                for _, _, word in sorted(
                    zip([-h for h in entropies], range(len(field)), field, strict=True)
                )
            ]
        standings = Standings(
            engine, Question(None, 1, self.top_k), field[: self.top_k or None], self.reporter
        )
        self._floor = engine.call(lambda: engine.native.bound(engine.start))
        if not self.top_k:
            standings.sort_field()
        self.standings = standings

        first = self.draft = Draft(engine, standings.field[:1], self._show)
        first.complete(self.top_k)
        standings.add([Result(first.root.guess, first.total, True)])

        def watch(_: list[Result]) -> None:
            best = standings.best()
            if best and self.draft and best[0] < self.draft.total and time.monotonic() > due:
                raise _NewLeader

        standings.on_results = watch
        while standings.pending():
            due = time.monotonic() + STALE
            with suppress(_NewLeader):
                standings.run()
            if (best := standings.best()) and standings.pending():
                self._adopt(best[1])

        if best := standings.best():
            tied = [word for word, total in standings.exact.items() if total == best[0]]
            worst = worst_cases(engine, tied, self.top_k) if len(tied) > 1 else {best[1]: 0}
            self._adopt(min(worst, key=lambda word: (worst[word], engine.numbers[word])))

    def _tidy_up(self) -> None:
        if (
            self.standings
            and self.draft
            and (best := self.standings.best())
            and best[0] < self.draft.total
        ):
            with suppress(OutOfTime), self.engine.within(GRACE):
                self._adopt(best[1])
        if self.draft and self.draft.total < NO_TREE:
            with suppress(OutOfTime), self.engine.within(GRACE):
                self.draft.raise_bounds()

    def _bound_over_openers(self) -> int:
        standings = self.standings
        if self.top_k or standings is None:
            return self._floor
        known = {**standings.bounds, **standings.exact}
        return max(self._floor, min(known.get(word, 0) for word in standings.field))

    def _position_without_tree(self) -> Position | None:
        if self.forced:
            branches = self.draft.branches if self.draft else []
            return next((b.at for b in reversed(branches) if b.bound == NO_TREE), None)
        return self.engine.start if self._bound_over_openers() == NO_TREE else None

    def _no_tree(self) -> NoTreeError:
        at = self._position_without_tree()
        if at is None:
            if self.finished:
                return NoTreeError(
                    f"the top-{self.top_k} search found no tree. Raise --top-k or leave it out"
                )
            return NoTreeError("the search found no tree within the time limit")
        self.hopeless = shrink(self.engine, at)
        return explain(self.engine, self.forced, self.hopeless)
