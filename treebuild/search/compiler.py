"""From a game to a tree: with given first guesses, or with the best opener."""

from __future__ import annotations

import time
from collections.abc import Sequence
from contextlib import suppress

from treebuild.errors import Interrupted, NoTreeError
from treebuild.report import Reporter, plural
from treebuild.search.draft import Draft
from treebuild.search.engine import NO_TREE, Engine, OutOfTime, Position
from treebuild.search.ranking import Question, Result, Standings, worst_cases
from treebuild.tree.model import Node, Tree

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

    def compile(self, time_limit: float | None, fallback: Sequence[str]) -> Tree:
        """Raises NoTreeError, or Interrupted with the best tree so far."""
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
            self._tidy_up()
        if self.draft is None or self.draft.total == NO_TREE:
            raise Interrupted if interrupted else self._no_tree()

        draft, root = self.draft, self.draft.root
        proven, bound = (
            draft.total == draft.bound,
            draft.bound if self.forced else self._bound_over_openers(),
        )
        retie_from = max(len(self.forced), 1) if self.finished and not self.top_k else -1
        try:
            root = extend(self.engine, root, fallback, self.finished, retie_from, self.reporter)
        except KeyboardInterrupt:
            interrupted, self.finished = True, False
            root = extend(self.engine, root, fallback, False, -1, self.reporter)
        tree = Tree(
            self.engine.game,
            root,
            method=f"top-{self.top_k}" if self.top_k else "exact",
            forced=self.forced,
            # Until the openers are settled, the tree is not what was asked for.
            proven=proven and (self.finished or bound == draft.total),
            best_opener_proven=not self.forced and bound == draft.total,
            finished=self.finished,
            bound=bound,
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
        game, at = self.engine.game, self._position_without_tree()
        if at is None:
            if self.finished:
                return NoTreeError(
                    f"the top-{self.top_k} search found no tree. Raise --top-k or leave it out"
                )
            return NoTreeError("the search found no tree within the time limit")
        self.hopeless = at._replace(candidates=_shrink(self.engine, at))
        words = sorted(self.engine.words[word] for word in self.hopeless.candidates)
        start = f" that starts with {', '.join(self.forced)}" if self.forced else ""
        moves = " ".join(map("=".join, self.engine.moves(at)))
        group = " ".join(words[:60]) + (f" and {len(words) - 60:,} more" if len(words) > 60 else "")
        return NoTreeError(
            f"no tree{start} solves every answer within {plural(game.max_guesses, 'guess')}.\n"
            f"{f'After {moves}, these' if moves else 'These'} words cannot be separated with "
            f"{plural(at.left, 'guess')} left:\n  {group}",
            proven=True,
            words=words,
        )


def _shrink(engine: Engine, at: Position) -> list[int]:
    """Drop words from a position that has no tree, for as long as it still has none."""
    words = list(at.candidates)
    with suppress(OutOfTime), engine.within(1.0):
        step = len(words)
        while step := step // 2:
            for start in reversed(range(0, len(words), step)):
                fewer = at._replace(candidates=words[:start] + words[start + step :])
                if fewer.candidates and engine.total(fewer) == NO_TREE:
                    words = list(fewer.candidates)
    return words


def extend(
    engine: Engine,
    root: Node,
    words: Sequence[str],
    thorough: bool,
    retie_from: int,
    reporter: Reporter,
) -> Node:
    """The tree with branches for these fallback words too."""
    if not words:
        return root
    extra = [engine.numbers[word] for word in words]
    return engine.call(
        lambda: engine.native.extend(
            root, engine.numbers, engine.start, extra, thorough, retie_from
        ),
        lambda: reporter.progress("fallback words", 0, 0),
    )
