"""A tree as users meet it: its figures, and the guess to play after every run of feedback."""

from __future__ import annotations

from treebuild.errors import InputError, NoWordFitsError, WrongTypeError
from treebuild.report import WARN, Reporter, plural
from treebuild.tree.file import Contents, encode, locate, read
from treebuild.tree.storage import check_writable, write_file

TYPE_CHECKING = False
if TYPE_CHECKING:
    import os
    from collections.abc import Iterable

    from treebuild.game.model import Game
    from treebuild.game.types import AnswerRow, Objective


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
    def over_cap(self) -> int:
        """How many fallback words are solved too late."""
        return sum(n for guesses, n in self.tally.fallback.items() if 0 < self.game.limit < guesses)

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
        games = self.root.games(length=self.game.length)
        paths = {moves[-1][0]: [guess for guess, _ in moves] for moves in games}
        total = self.game.total
        return [
            {"word": word, "weight": total(weight), "guesses": len(path), "path": " ".join(path)}
            for word, weight in self.game.weight_of.items()
            for path in [paths.get(word) or self.play(word)]
        ]

    def _repr_html_(self) -> str:
        from html import escape

        counts, most = self.histogram, max(self.histogram.values())
        bar = '<div style="background:#3b7a57;height:1em;width:{:.1f}em"></div>'
        lines = "".join(
            f"<tr><th>{n}</th><td>{count}</td><td>{bar.format(20 * count / most)}</td></tr>"
            for n in range(1, self.worst + 1)
            for count in [counts.get(n, 0)]
        )
        # The classes keep a notebook from taking dollar signs in words for mathematics.
        return (
            f'<div class="tex2jax_ignore mathjax_ignore"><p><b>{escape(self.opener)}</b>: '
            f"{plural(len(self.answers), 'answer')}, total {self.total}, mean {self.mean:.4f}.<br>"
            f"{escape(self.claim())}</p>"
            f"<table><tr><th>guesses</th><th>answers</th><th></th></tr>{lines}</table>"
            f"<p>Hardest: {escape(self.game.listing(self.hardest, 12))}</p></div>"
        )

    def claim(self) -> str:
        """What is proven about the tree, in words."""
        if self.best_opener_proven:
            return "Proven optimal: no tree does better, with any opener."
        if self.proven:
            start = ",".join(self.forced) or self.opener
            return f"Proven optimal: no tree that starts with {start} does better."
        why = self.method if self.finished else "the search was stopped early"
        gap = 1 - self.bound / max(self.tally.units, 1)
        scope = "" if self.forced else " for any opener"
        total = f"lower bound {self.lower_bound}{scope}, gap {gap:.2%}"
        if self.objective == "mean":
            return f"Not proven ({why}): {total}."
        least: float = self.primary_bound
        name = "worst case"
        if self.objective == "wins":
            name, least = "weight missed", self.game.total(self.primary_bound)
        met = self.primary == self.primary_bound
        first = "is proven least" if met else f"has lower bound {least}{scope}"
        return f"Not proven ({why}). The {name} {first}; the total has {total}."

    @property
    def objective(self) -> Objective:
        return self.game.rules.objective  # type: ignore[return-value]  # Every reader checks it.

    @property
    def never_lose(self) -> bool:
        return self.game.rules.never_lose

    @property
    def given_up(self) -> list[str]:
        """The words that `never_lose` does not hold to the cap."""
        return list(self.game.rules.given_up)

    @property
    def within(self) -> int | None:
        return self.game.rules.within or None

    @property
    def missed(self) -> int | float | None:
        """For the wins objective: the weight of the answers that need more than `within`."""
        return self.game.total(self.tally.missed) if self.within else None

    @property
    def primary(self) -> int:
        """What the objective puts before the total, in the units of `primary_bound`."""
        return self.worst if self.objective == "worst" else self.tally.missed

    @property
    def missed_proven(self) -> bool | None:
        return self._primary_proven if self.within else None

    @property
    def _primary_proven(self) -> bool:
        return self.proven or self.primary == self.primary_bound

    def _aim(self) -> dict[str, object]:
        keys = {name: getattr(self, name) for name in ("objective", "never_lose", "given_up")}
        if self.objective == "wins":
            keys |= {name: getattr(self, name) for name in ("within", "missed", "missed_proven")}
            keys |= {"missed_lower_bound": self.game.total(self.primary_bound)}
        elif self.objective == "worst":
            keys |= {"worst_proven": self._primary_proven, "worst_lower_bound": self.primary_bound}
        return keys

    def summary(self) -> dict[str, object]:
        """The figures that the command line prints as JSON."""
        fallback = self.tally.fallback
        return {
            "opener": self.opener,
            "forced": list(self.forced),
            "answers": len(self.game.answers),
            "guesses": len(self.game.words),
            "mode": self.game.rules.mode,
            "feedback": self.game.rules.feedback,
            "max_guesses": self.game.rules.max_guesses,
            **self._aim(),
            "history": self.game.odds.history and dict(self.game.odds.history),
            **self.game.writing.tiling.describe(),
            "weighted": self.game.odds.weights is not None,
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
                "over_cap": self.over_cap,
                "histogram": dict(fallback),
            },
        }

    def guess(self, feedbacks: Iterable[str | Iterable[int | str]] = ()) -> str:
        """The guess to play after this feedback to the tree's earlier guesses."""
        node = self.root
        if not hasattr(feedbacks, "__iter__"):
            raise WrongTypeError("feedback", "a list such as ['BYBBB']", feedbacks)
        for text in [feedbacks] if isinstance(feedbacks, str) else feedbacks:
            colours = self.game.row(text)
            if colours == "G" * len(colours):
                raise InputError(f"the game is over: {node.guess} won it")
            if colours not in node.children:
                raise NoWordFitsError(f"no word of this tree fits {node.guess}={colours}")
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
                raise NoWordFitsError(
                    f"{secret} is not an answer, and this tree does not cover such words. "
                    "Compile it with fallback words"
                )
            node = child
            guesses.append(node.guess)
        return guesses

    def save(self, path: str | os.PathLike[str]) -> None:
        """Write the tree. If that fails, a file that was there stays as it was."""
        check_writable(path)
        write_file(path, encode(self))


def load(tree: Tree | str | os.PathLike[str], *, reporter: Reporter | None = None) -> Tree:
    """Read a tree: a path, NAME.msgpack in the current folder, or the name of a shipped tree."""
    if tree is None:
        raise WrongTypeError("a tree", "a name or a path", tree)
    return tree_to_play(tree, None, reporter or WARN)


def tree_to_play(
    tree: Tree | str | os.PathLike[str] | None,
    mode: str | None,
    reporter: Reporter,
    several: bool = False,
) -> Tree:
    """The default tree for None, and a shipped tree's twin if it has one for this mode."""
    return tree if isinstance(tree, Tree) else read(locate(tree, reporter, mode, several), Tree)


def game_of(tree: Tree, mode: str | None, allow_offensive: bool | None) -> Game:
    """The tree's game, with these changes."""
    game = tree.game.changed(slurs=frozenset()) if allow_offensive else tree.game
    return game if mode in (None, game.rules.mode) else game.with_rules(mode=mode)
