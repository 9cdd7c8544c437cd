"""The nodes of a tree, and how many guesses they take."""

from __future__ import annotations

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Container, Iterator

    from treebuild.game.model import Game, Move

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

    def games(self, before: tuple[Move, ...] = (), length: int = 0) -> Iterator[tuple[Move, ...]]:
        """The moves of each game that is won from here, in alphabetical order of feedback.

        `length` is needed where a tile can be longer than one character.
        """
        won = "G" * (length or len(self.guess))
        for colours in sorted([*self.children, won] if self.wins else self.children):
            moves = (*before, (self.guess, colours))
            yield from [moves] if colours == won else self.children[colours].games(moves, length)

    def only(self, words: Container[str]) -> Node | None:
        """This subtree cut down to what solves `words`."""
        kept = {c: cut for c, child in self.children.items() if (cut := child.only(words))}
        wins = self.wins and self.guess in words
        return Node(self.guess, wins, kept) if kept or wins else None


class Tally:
    """How many guesses a tree needs. `units` is the total, in the game's units of weight,
    and `missed` is the weight of the answers that take more than the game's `within`."""

    def __init__(
        self, units: int, histogram: dict[int, int], fallback: dict[int, int], missed: int = 0
    ) -> None:
        self.missed = missed
        self.units = units
        self.histogram = dict(sorted(histogram.items()))
        self.fallback = dict(sorted(fallback.items()))

    @classmethod
    def of(cls, game: Game, guesses_by_word: dict[str, int]) -> Tally:
        from collections import Counter

        weight_of = game.weight_of
        answers = {word: guesses_by_word[word] for word in weight_of if word in guesses_by_word}
        histogram = Counter(answers.values())
        fallback = Counter(guesses_by_word.values()) - histogram
        units = sum(guesses * weight_of[word] for word, guesses in answers.items())
        missed = sum(
            weight_of[w] for w, guesses in answers.items() if 0 < game.rules.within < guesses
        )
        return cls(units, histogram, fallback, missed)
