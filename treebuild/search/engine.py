"""A game loaded into the native core. All that Python asks of the core goes through here."""

from __future__ import annotations

import math
import time
from collections.abc import Callable, Iterable, Iterator, Sequence, Sized
from contextlib import contextmanager
from functools import cached_property
from itertools import repeat
from typing import TypeVar

from treebuild.errors import InputError
from treebuild.game import builtin
from treebuild.game.feedback import from_number
from treebuild.game.model import Game
from treebuild.game.rules import MODES
from treebuild.report import Reporter, Silent
from treebuild.search import _core
from treebuild.search.resources import Resources
from treebuild.search.terms import (
    EXACT,
    NO_CAP,
    NO_TREE,
    NONE,
    UNLIMITED,
    Advice,
    Compiled,
    Ending,
    Limits,
    Policy,
    Position,
    Ranked,
    Score,
    Stage,
)
from treebuild.search.waiting import wait
from treebuild.tree.columns import Columns
from treebuild.tree.node import Node

T = TypeVar("T")


class OutOfTime(Exception):
    """The engine's deadline has passed."""


class Engine:
    def __init__(self, game: Game, resources: Resources, reporter: Reporter | None = None) -> None:
        self.game, self.words, self.reporter = game, game.words, reporter or Silent()
        self.deadline = math.inf
        self.task = "openers"  # What progress calls the guesses that are being ranked.
        common = builtin.familiarity()
        try:
            self._solver = _core.Solver(
                game.letter_codes(),
                game.length,
                MODES.index(game.mode),
                list(game.weight_of.values()),
                list(map(common.get, game.words, repeat(0))),
                self._numbered(game.slurs),
                resources,
            )
        except (MemoryError, RuntimeError) as error:
            raise InputError(
                f"cannot start the search ({error}). Try lower --threads or --memory"
            ) from None
        self.order = self._solver.order()  # The words, as ties are settled.

    def close(self) -> None:
        """Give back the core's memory and threads now, whatever still refers to this engine."""
        if solver := vars(self).pop("_solver", None):
            solver.close()

    @cached_property
    def numbers(self) -> dict[str, int]:
        return dict(zip(self.words, range(len(self.words)), strict=True))

    @property
    def start(self) -> Position:
        game = self.game
        candidates = [*self.order[: len(game.answers)], *self._numbered(game.promised)]
        # Within a cap that is no later, every win counts.
        counted = game.within and not 0 < game.max_guesses <= game.within
        within = game.within if counted else NO_CAP
        return Position(
            candidates, (), game.max_guesses or NO_CAP, within, game.objective == "worst"
        )

    def nodes(self) -> int:
        """How many guesses have been tried."""
        return self._solver.nodes()

    # Questions that are answered at once.

    def legal(self, at: Position) -> list[int]:
        """The legal guesses, in tie order."""
        return self._solver.legal(at)

    def is_forced(self, at: Position, guess: int) -> bool:
        """Whether a forced guess is played here, if all those before it were."""
        return self._solver.is_forced(at, guess)

    def split(self, at: Position, guess: int) -> dict[str, Position]:
        """The positions after `guess`, by feedback, without the won one."""
        parts: dict[int, list[int]] = {}
        tiles = self._solver.feedback(guess, at.candidates)
        for word, number in zip(at.candidates, tiles, strict=True):
            if word != guess:
                parts.setdefault(number, []).append(word)
        left, within = (n if n == NO_CAP else n - 1 for n in (at.left, at.within))
        after = at._replace(played=(*at.played, guess), left=left, within=within)
        return {
            from_number(number, self.game.length): after._replace(candidates=words)
            for number, words in parts.items()
        }

    # Work that Ctrl-C can stop.

    def spreads(
        self, at: Position, guesses: Sequence[int]
    ) -> tuple[list[float], list[float], list[int]]:
        """For each guess: its entropy, the words that it leaves on average, and its parts."""
        if len(guesses) * len(at.candidates) < 10**7:  # Too quick to need interrupting.
            return self._solver.spreads(at, guesses)
        return self._call(lambda: self._solver.spreads(at, guesses))

    def bound(self, at: Position, forced: Iterable[str] = ()) -> int:
        return self._call(lambda: self._solver.bound(at, self._numbered(forced)))

    def fits(self, at: Position) -> bool:
        """Whether any tree keeps to the cap."""
        self.check_time()
        return self._call(lambda: self._solver.fits(at))

    def score(self, at: Position, policy: Policy = EXACT) -> Score:
        self.check_time()
        return Score(*self._call(lambda: self._solver.score(at, policy)))

    def best_guess(self, at: Position, policy: Policy = EXACT) -> int:
        """What the best tree plays here. There must be one."""
        return self._call(lambda: self._solver.best_guess(at, policy))

    def cover(self, root: Node, fallback: Iterable[str]) -> Node:
        """The tree, extended to these other words."""
        if not (extra := self._numbered(fallback)):
            return root
        tree = Columns.of(root, self.game).record
        made = self._call(lambda: self._solver.cover(self.start, tree, extra))
        return Columns(made, self.game).root()

    def sort_by_promise(self, after: Iterable[str], words: Iterable[str]) -> list[str]:
        given = self.start, self._numbered(after), self._numbered(words)
        return [self.words[n] for n in self._call(lambda: self._solver.sort_by_promise(*given))]

    def prove_score(self, forced: Iterable[str], score: Score) -> dict[str, bytes]:
        guesses = self._numbered(forced)
        return self._call(lambda: self._solver.prove_score(self.start, guesses, score))

    def prove_no_tree(self, at: Position) -> dict[str, bytes]:
        return self._call(lambda: self._solver.prove_no_tree(at))

    # Work that the deadline ends too, with what it has found by then.

    def compile(
        self,
        at: Position,
        policy: Policy,
        forced: Iterable[str],
        fallback: Iterable[str],
        price: float = 0,
        budget: int = UNLIMITED,
        fit_budget: int = 0,
    ) -> Compiled:
        given = (
            self._numbered(forced),
            self._numbered(fallback),
            price,
            self._limits(budget),
            fit_budget,
        )
        made, interrupted = wait(
            self._solver, lambda: self._solver.compile(at, policy, *given), self._show
        )
        compiled = Compiled(*made)
        return compiled._replace(ending=Ending.INTERRUPTED) if interrupted else compiled

    def advise(
        self, at: Position, top: int, field: Iterable[str] = (), budget: int = UNLIMITED
    ) -> Advice:
        given = top, self._numbered(field), self._limits(budget)
        ending, *kept, guesses = self._call(lambda: self._solver.advise(at, *given), self._show)
        return Advice(self._named(guesses), kept[0], kept[1], Ending(ending))

    def rank(
        self,
        at: Position,
        words: Iterable[str],
        receive: Callable[[list[Ranked]], None],
        *,
        policy: Policy = EXACT,
        after: Iterable[str] = (),
        top: int = 0,
        known: Iterable[Score] = (),
        limit: Score = NONE,
    ) -> None:
        """Pass results to `receive` as they come. `known` are the exact scores of other words."""
        scores = [score for score in known if score != NONE]
        given = self._numbered(after), self._numbered(words), top, scores, limit

        def collect() -> None:
            receive(self._named(self._solver.take_ranked()))

        try:
            ending = self._call(
                lambda: self._solver.rank(at, policy, *given, self._limits()), collect
            )
        finally:
            collect()
        if ending == Ending.LIMITED:
            raise OutOfTime

    @contextmanager
    def within(self, seconds: float | None) -> Iterator[None]:
        """Sets the deadline for this block."""
        before = self.deadline
        if seconds is not None:
            self.deadline = min(before, time.monotonic() + seconds)
        try:
            yield
        finally:
            self.deadline = before

    def check_time(self) -> None:
        if time.monotonic() >= self.deadline:
            raise OutOfTime

    def _limits(self, budget: int = UNLIMITED) -> Limits:
        return Limits(budget, self.deadline - time.monotonic())

    def _numbered(self, words: Iterable[str]) -> Sequence[int]:
        if words is self.game.others:
            return range(len(self.game.answers), len(self.words))
        if isinstance(words, Sized) and len(words) < 100:  # Too few to repay `numbers`.
            return list(map(self.game.number_of, words))
        return list(map(self.numbers.__getitem__, words))

    def _named(self, ranked: list[tuple[int, tuple[int, int], bool, int]]) -> list[Ranked]:
        return [Ranked(self.words[row[0]], Score(*row[1]), *row[2:]) for row in ranked]

    def _call(self, work: Callable[[], T], poll: Callable[[], object] | None = None) -> T:
        """Without a `poll` of its own, the work is held to the deadline from here."""

        def watch() -> None:
            self.check_time()
            self._show()

        result, interrupted = wait(self._solver, work, poll or watch)
        if interrupted:
            raise KeyboardInterrupt
        return result

    def describe(self, score: Score) -> str:
        units = self.game.total
        first = {"wins": f" with {units(score.first)} missed", "worst": f" within {score.first}"}
        return f"{units(score.total)}{first.get(self.game.objective, '')}"

    def _show(self) -> None:
        stage, done, total, word, score, bound = self._solver.progress()
        name, best = "" if word is None else self.words[word], Score(*score)
        if stage == Stage.TREE:
            status = "no whole tree yet"
            if best.total < NO_TREE:
                gap = max(1 - bound / max(best.total, 1), 0)
                status = (
                    f"best {self.describe(best)}, bound {self.game.total(bound)}, gap {gap:.2%}"
                )
            self.reporter.progress(name or "any tree", done, total, status)
        elif stage == Stage.GUESSES:
            status = name and f"best {name} {self.describe(best)}"
            self.reporter.progress(self.task, done, total, status)
        elif stage == Stage.STARTING:
            self.reporter.progress("searching", 0, 0)
        else:
            task = "certificate" if stage == Stage.PROOF else "fallback words"
            self.reporter.progress(task, 0, 0)
