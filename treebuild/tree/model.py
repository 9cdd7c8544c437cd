"""A tree as users meet it: its figures, and the guess to play after every run of feedback."""

from __future__ import annotations

from treebuild.errors import InputError, NoWordFitsError, WrongTypeError
from treebuild.game import feedback
from treebuild.game.rules import Move
from treebuild.tree.file import Contents, encode, locate, read
from treebuild.tree.storage import check_writable, write_file

TYPE_CHECKING = False
if TYPE_CHECKING:
    import os
    from collections.abc import Container, Iterable

    from treebuild.game.model import Game
    from treebuild.game.types import Objective
    from treebuild.tree.figures import AnswerRow


class Tree(Contents):
    """A complete strategy for a game."""

    def __repr__(self) -> str:
        return f"<Tree {self.opener}: total {self.total}, {'' if self.proven else 'not '}proven>"

    @property
    def opener(self) -> str:
        return self.root.guess

    @property
    def total(self) -> int | float:
        """The guesses needed, summed over the answers, each times its weight."""
        return self.game.total(self.tally.units)

    @property
    def lower_bound(self) -> int | float:
        return self.game.total(self.bound)

    @property
    def mean(self) -> float:
        return self.tally.units / self.game.weight

    @property
    def worst(self) -> int:
        return max(self.histogram)

    @property
    def histogram(self) -> dict[int, int]:
        """For each number of guesses, how many answers need it."""
        return dict(self.tally.histogram)

    @property
    def answers(self) -> list[str]:
        return list(self.game.answers)

    @property
    def hardest(self) -> list[str]:
        """The answers that take the most guesses."""
        solved, worst = self.root.solved(), self.worst
        return [word for word in self.game.answers if solved.get(word) == worst]

    def rows(self) -> list[AnswerRow]:
        """For each answer: its `word`, `weight`, `guesses` and `path`."""
        from treebuild.tree.figures import rows

        return rows(self)

    def _repr_html_(self) -> str:
        from treebuild.tree.figures import as_html

        return as_html(self)

    @property
    def objective(self) -> Objective:
        return self.game.objective  # type: ignore[return-value]  # Every reader checks it.

    @property
    def never_lose(self) -> bool:
        return self.game.never_lose

    @property
    def within(self) -> int | None:
        return self.game.within or None

    @property
    def missed(self) -> int | float | None:
        """For the wins objective: the weight of the answers that need more than `within`."""
        return self.game.total(self.tally.missed) if self.within else None

    @property
    def first(self) -> int:
        """What the objective puts before the total, in the units of `first_bound`."""
        return self.worst if self.objective == "worst" else self.tally.missed

    @property
    def missed_proven(self) -> bool | None:
        return self._first_proven if self.within else None

    @property
    def _first_proven(self) -> bool:
        return self.proven or self.first == self.first_bound

    def _aim(self) -> dict[str, object]:
        keys: dict[str, object] = {"objective": self.objective, "never_lose": self.never_lose}
        if self.objective == "wins":
            keys |= {
                "within": self.within,
                "missed": self.missed,
                "missed_proven": self.missed_proven,
                "missed_lower_bound": self.game.total(self.first_bound),
            }
        elif self.objective == "worst":
            keys |= {"worst_proven": self._first_proven, "worst_lower_bound": self.first_bound}
        return keys

    def summary(self) -> dict[str, object]:
        """The figures that `--json` prints."""
        fallback, cap = self.tally.fallback, self.game.limit
        return {
            "opener": self.opener,
            "forced": list(self.forced),
            "answers": len(self.game.answers),
            "guesses": len(self.game.words),
            "mode": self.game.mode,
            "max_guesses": self.game.max_guesses,
            **self._aim(),
            "history": self.game.history and dict(self.game.history),
            **self.game.tiling.describe(),
            "weighted": self.game.weights is not None,
            "method": self.method,
            "total": self.total,
            "mean": self.mean,
            "worst": self.worst,
            "histogram": self.histogram,
            "hardest": self.hardest,
            "proven": self.proven,
            "best_opener_proven": self.best_opener_proven,
            "finished": self.finished,
            "lower_bound": self.lower_bound,
            "fallback": {
                "words": sum(fallback.values()),
                "over_cap": sum(count for guesses, count in fallback.items() if 0 < cap < guesses),
                "histogram": dict(fallback),
            },
        }

    def guess(self, feedbacks: Iterable[str | Iterable[int | str]] = ()) -> str:
        """The guess to play after this feedback to the tree's earlier guesses."""
        node = self.root
        moves: list[Move] = []
        if not hasattr(feedbacks, "__iter__"):
            raise WrongTypeError("feedback", "a list such as ['BYBBB']", feedbacks)
        for text in [feedbacks] if isinstance(feedbacks, str) else feedbacks:
            colours = feedback.parse(feedback.as_text(text), self.game.length)
            moves.append((node.guess, colours))
            if colours == "G" * len(colours):
                raise InputError(f"the game is over: {node.guess} won it")
            if colours not in node.children:
                raise dead_end(self.game, moves)
            node = node.children[colours]
        return node.guess

    def play(self, secret: str) -> list[str]:
        """The guesses that find `secret`."""
        secret = self.game.accepted(secret)
        node = self.root
        guesses = [node.guess]
        while node.guess != secret:
            child = node.children.get(self.game.feedback(node.guess, secret))
            if child is None:
                raise NoWordFitsError(f"{secret} is not an answer, {_NO_FALLBACK}")
            node = child
            guesses.append(node.guess)
        return guesses

    def save(self, path: str | os.PathLike[str]) -> None:
        """Write the tree. If that fails, a file that was there stays as it was."""
        check_writable(path)
        write_file(path, encode(self))


def load(tree: str | os.PathLike[str]) -> Tree:
    """Read a tree: a path, the name of a shipped tree, or NAME.msgpack in the current folder."""
    return read(locate(tree), Tree)


_NO_FALLBACK = "and this tree does not cover such words. Compile it with fallback words"


def dead_end(game: Game, moves: list[Move], refused: Container[str] = ()) -> NoWordFitsError:
    """The error for feedback that a tree has no branch for."""
    words = [word for word in game.words if word not in refused]
    if left := game.fitting(words, moves):
        return NoWordFitsError(
            f"no answer fits that feedback, only {game.listing(left)}, {_NO_FALLBACK}"
        )
    return NoWordFitsError(game.explain_no_fit(words, moves))
