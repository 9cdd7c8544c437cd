"""A game that is open in the native core. csrc/solver.hpp declares what may be asked of it."""

from __future__ import annotations

import os
from collections.abc import Callable, Iterable
from itertools import repeat
from typing import Any

from treebuild.errors import InputError, NoTreeError, NoWordFitsError
from treebuild.game import builtin
from treebuild.game.model import Game
from treebuild.game.rules import Move
from treebuild.game.types import whole_number
from treebuild.machine import available_bytes, usable_cores
from treebuild.report import Reporter, Silent
from treebuild.search._core import Solver
from treebuild.search.terms import NO_TREE, Score
from treebuild.search.waiting import wait
from treebuild.tree.columns import Columns
from treebuild.tree.model import Tree

Record = dict[str, Any]
_SILENT = Silent()
_ERRORS = {"input": InputError, "no word": NoWordFitsError, "no tree": NoTreeError}


def _result(reply: Record, reporter: Reporter) -> Any:
    for note in reply["notes"]:
        reporter.note(note)
    if "error" in reply:
        raise _ERRORS[reply["kind"]](reply["error"])
    return reply["result"]


def ask_without_game(question: str, /, **fields: object) -> Any:
    return _result(Solver().ask({"ask": question, **fields}), _SILENT)


def kernels() -> list[str]:
    return list(ask_without_game("kernels"))


def allowance(
    threads: int | None = None, memory: int | None = None, repeatable: bool = False
) -> Record:
    """If `repeatable`, the defaults are one thread and memory that depends on the game alone."""
    usable = kernels()
    if (kernel := os.environ.get("TREEBUILD_KERNEL") or usable[0]) not in usable:
        raise InputError(
            f"TREEBUILD_KERNEL is {kernel!r}, but this processor runs {', '.join(usable)}"
        )
    return {
        "kernel": kernel,
        "threads": None if threads is None else whole_number("--threads", threads, 1, 1024),
        "memory": None if memory is None else whole_number("--memory", memory, 1, 2**30),
        **({} if repeatable else {"cores": usable_cores(), "available": available_bytes()}),
    }


class Core:
    def __init__(
        self,
        game: Game,
        resources: Record | None = None,
        reporter: Reporter = _SILENT,
        tree: Tree | None = None,
    ) -> None:
        self.resources, self.reporter = resources or allowance(), reporter
        self._solver = Solver()
        self.open(game, tree)

    def open(self, game: Game, tree: Tree | None = None) -> None:
        self.game, self.tree = game, tree
        self.ask(
            "open",
            game=self._described(game) | {"spellings": game.spellings},
            familiarity=list(map(builtin.familiarity().get, game.words, repeat(0))),
            slurs=self.tiled(game.slurs),
            tables=builtin.opener_tables(),
            resources=self.resources,
        )
        if tree:
            self.ask(
                "follow",
                game=None if tree.game == game else self._described(tree.game),
                nodes=Columns.of(tree.root, tree.game).record,
                forced=len(tree.forced),
            )

    def close(self) -> None:
        """Give back the core's memory and threads now, whatever still refers to it."""
        self._solver.ask({"ask": "close"})

    def tiled(self, words: Iterable[str]) -> str:
        """Words as the core takes them."""
        split = self.game.split
        return " ".join(words if split is str else ("\x1f".join(split(word)) for word in words))

    def rows(self, rows: Iterable[Move], refused: Iterable[str] = ()) -> Record:
        tiled = [(self.tiled([word]), colours) for word, colours in rows]
        return {"rows": tiled, "refused": self.tiled(refused)}

    def ask(self, question: str, /, **fields: object) -> Any:
        """For what is answered at once."""
        return _result(self._solver.ask({"ask": question, **fields}), self.reporter)

    def search(self, question: str, /, **fields: object) -> Any:
        """For work that shows its progress, and that Ctrl-C can stop."""
        result, interrupted = self.run({"ask": question, **fields}, self.show)
        if interrupted:
            raise KeyboardInterrupt
        return result

    def run(self, request: Record, poll: Callable[[], object]) -> tuple[Any, bool]:
        """The result, and whether Ctrl-C cut it short."""
        reply, interrupted = wait(self._solver, request, poll)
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
        elif task in ("guesses", "move"):
            task, status = guesses, word and f"best so far {word}"
            status += f" {self.describe(best)}" if word and best.total < NO_TREE else ""
        self.reporter.progress(task, news["done"], news["total"], status)

    def describe(self, score: Score) -> str:
        units = self.game.total
        first = {"wins": f" with {units(score.first)} missed", "worst": f" within {score.first}"}
        return f"{units(score.total)}{first.get(self.game.rules.objective, '')}"

    def _described(self, game: Game) -> Record:
        lists = {"answers": game.answers, "others": game.others, "given_up": game.rules.given_up}
        return game.identity() | {name: self.tiled(words) for name, words in lists.items()}
