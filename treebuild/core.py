"""A game that is open in the native core. csrc/protocol/requests.cpp declares what may be asked."""

from __future__ import annotations

import math
import os
import time
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from functools import cached_property
from itertools import repeat
from typing import Any, NamedTuple

from treebuild._core import Solver
from treebuild.errors import InputError, NoWordFitsError
from treebuild.game import builtin
from treebuild.game.model import Game, Move
from treebuild.game.types import whole_number
from treebuild.interrupts import wait
from treebuild.machine import available_bytes, usable_cores
from treebuild.report import Reporter, Silent
from treebuild.tree.model import Tree
from treebuild.tree.node import Columns

Record = dict[str, Any]
NO_TREE, UNLIMITED = 2**60, 2**62
_SILENT = Silent()
_ERRORS = {"input": InputError, "no word": NoWordFitsError, "request": RuntimeError}


class Position(NamedTuple):
    """Words are numbers here: their places in the game's `words`.

    Candidates that are not answers are promised words: they cost nothing, but must fit the cap.
    """

    candidates: Sequence[int]
    played: Sequence[int]
    left: int
    within: int


class Score(NamedTuple):
    """`primary` comes before the total: the weight missed, the worst case, or for the mean 0."""

    primary: int
    total: int


NONE = Score(NO_TREE, NO_TREE)


class OutOfTime(Exception):
    """The deadline of `Core.within` has passed."""


def _result(reply: Record, reporter: Reporter) -> Any:
    for note in reply["notes"]:
        reporter.note(note)
    if "error" in reply:
        raise _ERRORS[reply["kind"]](reply["error"])
    return reply["result"]


def kernels() -> list[str]:
    return list(_result(Solver().ask({"ask": "kernels"}), _SILENT))


def allowance(
    threads: int | None = None, memory: int | None = None, repeatable: bool = False
) -> Record:
    """If `repeatable`, the defaults are one thread and memory that depends on the game alone."""
    if (kernel := os.environ.get("TREEBUILD_KERNEL") or None) and kernel not in kernels():
        raise InputError(
            f"TREEBUILD_KERNEL is {kernel!r}, but this processor runs {', '.join(kernels())}"
        )
    return {
        "kernel": kernel,
        "threads": None if threads is None else whole_number("threads", threads, 1, 1024),
        "memory": None if memory is None else whole_number("memory", memory, 1, 2**30),
        **({} if repeatable else {"cores": usable_cores(), "available": available_bytes()}),
    }


class Core:
    """As a context manager, it gives back its memory and threads at the end of the block."""

    deadline = math.inf

    def __init__(
        self,
        game: Game,
        resources: Record | None = None,
        reporter: Reporter = _SILENT,
        tree: Tree | None = None,
    ) -> None:
        self.game, self.tree, self.reporter = game, tree, reporter
        self.resources, self._solver = resources or allowance(), Solver()
        followed = tree and {
            "nodes": Columns.of(tree.root, tree.game).record,
            "forced": len(tree.forced),
            "game": None if tree.game == game else self._described(tree.game),
        }
        self.ask(
            "open",
            game=self._described(game),
            tree=followed,
            spellings=game.spellings,
            familiarity=list(map(builtin.familiarity().get, game.words, repeat(0))),
            slurs=self.tiled(game.slurs),
            tables=builtin.opener_tables(),
            resources=self.resources,
        )

    def __enter__(self) -> Core:
        return self

    def __exit__(self, *_: object) -> None:
        self._solver.ask({"ask": "close"})

    def _described(self, game: Game) -> Record:
        lists = {"answers": game.answers, "others": game.others, "given_up": game.rules.given_up}
        odds = {"weights": game.odds.weights, "exponent": game.odds.exponent}
        return vars(game.rules) | odds | {name: self.tiled(words) for name, words in lists.items()}

    def tiled(self, words: Iterable[str]) -> str:
        """Words as the core takes them."""
        split = self.game.split
        return " ".join(words if split is str else ("\x1f".join(split(word)) for word in words))

    def rows(self, rows: Iterable[Move], refused: Iterable[str] = ()) -> Record:
        tiled = [(self.tiled([word]), colours) for word, colours in rows]
        return {"rows": tiled, "refused": self.tiled(refused)}

    # Requests.

    def ask(self, question: str, /, **fields: object) -> Any:
        """For what is answered at once."""
        return _result(self._solver.ask({"ask": question, **fields}), self.reporter)

    def search(self, question: str, /, **fields: object) -> Any:
        """For work that shows its progress. Ctrl-C ends it, and the deadline with OutOfTime."""

        def poll() -> None:
            self.check_time()
            self.show()

        result, interrupted = self.run(question, fields, poll)
        if interrupted:
            raise KeyboardInterrupt
        return result

    def run(self, question: str, fields: Record, poll: Callable[[], object]) -> tuple[Any, bool]:
        """The result, and whether Ctrl-C cut it short. `poll` runs ten times a second."""
        ask = self._solver.ask
        reply, interrupted = wait(
            lambda: ask({"ask": question, **fields}),
            poll,
            stop=lambda: ask({"ask": "interrupt"}),
            resume=lambda: ask({"ask": "resume"}),
        )
        return _result(reply, self.reporter), interrupted

    def show(self, guesses: str = "guesses") -> None:
        """`guesses` is what to call those that are being ranked."""
        news = self.ask("news")
        task, word, best, status = news["stage"], news["word"], Score(*news["score"]), ""
        if task == "tree":
            task, status = word or "any tree", "no whole tree yet"
            if best.total < NO_TREE:
                bound, gap = self.game.total(news["bound"]), 1 - news["bound"] / max(best.total, 1)
                status = f"best {self.describe(best)}, bound {bound}, gap {max(gap, 0):.2%}"
        elif task == "guesses":
            task, status = guesses, word and f"best so far {word}"
            status += f" {self.describe(best)}" if word and best.total < NO_TREE else ""
        self.reporter.progress(task, news["done"], news["total"], status)

    def describe(self, score: Score) -> str:
        units = self.game.total
        primary = {"wins": f" with {units(score.primary)} missed"}
        primary |= {"worst": f" within {score.primary}"}
        return f"{units(score.total)}{primary.get(self.game.rules.objective, '')}"

    # The deadline.

    @contextmanager
    def within(self, seconds: float | None) -> Iterator[None]:
        """Sets the deadline for this block."""
        self.deadline = time.monotonic() + (seconds or math.inf)
        try:
            yield
        finally:
            self.deadline = math.inf

    @property
    def seconds(self) -> float:
        """For the jobs that keep to the deadline themselves, and end with what they have found."""
        return self.deadline - time.monotonic()

    def check_time(self) -> None:
        if self.seconds <= 0:
            raise OutOfTime

    # What strategies are made of.

    @cached_property
    def numbers(self) -> dict[str, int]:
        return {word: number for number, word in enumerate(self.game.words)}

    def start(self, uncapped: bool = False) -> Position:
        return Position(**self.ask("start", uncapped=uncapped))

    def is_forced(self, at: Position, guess: int) -> bool:
        """Whether a forced guess is played here, if all those before it were."""
        return bool(self.ask("is forced", at=at._asdict(), guess=guess))

    def split(self, at: Position, guess: int) -> dict[str, Position]:
        """The positions after `guess`, by feedback, without the won one."""
        parts = self.ask("split", at=at._asdict(), guess=guess)
        return {colours: Position(**part) for colours, part in parts.items()}

    def spreads(self, at: Position, guesses: Sequence[int]) -> list[list[float]]:
        """The guesses' entropies, and the words that each leaves on average."""
        quick = len(guesses) * len(at.candidates) < 10**7  # Too quick to need interrupting.
        ask = self.ask if quick else self.search
        return list(ask("spreads", at=at._asdict(), guesses=guesses))
