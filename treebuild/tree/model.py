"""A strategy: the guess to play after every run of feedback."""

from __future__ import annotations

from treebuild.errors import InputError, NoWordFitsError
from treebuild.game import feedback
from treebuild.game.rules import Move, explain_no_fit, fitting
from treebuild.report import some

TYPE_CHECKING = False
if TYPE_CHECKING:
    import os
    from collections.abc import Container, Iterable, Iterator

    from treebuild.game.model import Game

MAX_DEPTH = 200


class Node:
    """A guess, and what to play after each feedback but the winning one.

    `wins` says that the guess is one of the words that this tree solves here.
    """

    __slots__ = ("children", "guess", "wins")

    def __init__(self, guess: str, wins: bool = False, children: dict[str, Node] | None = None):
        self.guess = guess
        self.wins = wins
        self.children = {} if children is None else children

    def solved(self) -> dict[str, int]:
        """Each word that is solved from here, and its guesses, this one included."""
        found: dict[str, int] = {}
        level, depth = [self], 1
        while level:
            found.update((node.guess, depth) for node in level if node.wins)
            level = [child for node in level for child in node.children.values()]
            depth += 1
        return found

    def games(self, before: tuple[Move, ...] = ()) -> Iterator[tuple[Move, ...]]:
        """The moves of each game that is won from here, in alphabetical order of feedback."""
        won = "G" * len(self.guess)
        for colours in sorted([*self.children, won] if self.wins else self.children):
            moves = (*before, (self.guess, colours))
            yield from [moves] if colours == won else self.children[colours].games(moves)

    def only(self, words: Container[str]) -> Node | None:
        """This subtree cut down to what solves `words`."""
        kept = {c: cut for c, child in self.children.items() if (cut := child.only(words))}
        wins = self.wins and self.guess in words
        return Node(self.guess, wins, kept) if kept or wins else None


class Tally:
    """How many guesses a tree needs. `units` is the total, in the game's units of weight."""

    def __init__(self, units: int, histogram: dict[int, int], fallback: dict[int, int]) -> None:
        self.units = units
        self.histogram = dict(sorted(histogram.items()))
        self.fallback = dict(sorted(fallback.items()))

    @classmethod
    def of(cls, game: Game, guesses_by_word: dict[str, int]) -> Tally:
        units = 0
        histogram: dict[int, int] = {}
        fallback: dict[int, int] = {}
        for word, guesses in guesses_by_word.items():
            counts = histogram if word in game.weight_of else fallback
            counts[guesses] = counts.get(guesses, 0) + 1
            units += guesses * game.weight_of.get(word, 0)
        return cls(units, histogram, fallback)


class Tree:
    """A complete strategy for a game.

    `forced` are the first guesses that were asked for, if any. `bound` is a lower bound, in the
    game's units, on any tree that starts with them. A search cut short is not `finished`.
    """

    def __init__(
        self,
        game: Game,
        root: Node,
        *,
        method: str,
        forced: Iterable[str] = (),
        proven: bool = False,
        best_opener_proven: bool = False,
        finished: bool = True,
        bound: int = 0,
        tally: Tally | None = None,
    ) -> None:
        self.game = game
        self.root = root
        self.method = method
        self.forced = tuple(forced)
        self.proven = proven
        self.best_opener_proven = best_opener_proven
        self.finished = finished
        self.bound = bound
        self.tally = tally or Tally.of(game, root.solved())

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

    def summary(self) -> dict[str, object]:
        """The figures that `--json` prints."""
        fallback, cap = self.tally.fallback, self.game.max_guesses
        return {
            "opener": self.opener,
            "forced": list(self.forced),
            "answers": len(self.game.answers),
            "guesses": len(self.game.words),
            "mode": self.game.mode,
            "max_guesses": cap,
            "weighted": self.game.weights is not None,
            "method": self.method,
            "total": self.total,
            "mean": self.mean,
            "worst": self.worst,
            "histogram": self.histogram,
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

    def guess(self, feedbacks: Iterable[str] = ()) -> str:
        """The guess to play after this feedback to the tree's earlier guesses."""
        node = self.root
        moves: list[Move] = []
        for text in [feedbacks] if isinstance(feedbacks, str) else feedbacks:
            colours = feedback.parse(text, self.game.length)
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
            child = node.children.get(feedback.tiles(node.guess, secret))
            if child is None:
                raise NoWordFitsError(f"{secret} is not an answer, {_NO_FALLBACK}")
            node = child
            guesses.append(node.guess)
        return guesses

    def save(self, path: str | os.PathLike[str]) -> None:
        """Write the tree. If that fails, a file that was there stays as it was."""
        from treebuild.tree.file import save

        save(self, path)


_NO_FALLBACK = "and this tree does not cover such words. Compile it with fallback words"


def dead_end(game: Game, moves: list[Move], refused: Container[str] = ()) -> NoWordFitsError:
    """The error for feedback that a tree has no branch for."""
    words = [word for word in game.words if word not in refused]
    if left := fitting(words, moves):
        return NoWordFitsError(f"no answer fits that feedback, only {some(left)}, {_NO_FALLBACK}")
    return NoWordFitsError(explain_no_fit(words, moves))
