"""A game in progress: follows a tree, and asks for a new one when the player leaves it."""

from __future__ import annotations

from treebuild.errors import InputError, NoWordFitsError
from treebuild.game.rules import Move, violation
from treebuild.tree.model import Node, Tree, dead_end

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from treebuild.game.model import Game

    # The tree for the rest of a game after some moves, without some words. None if no word fits.
    Replan = Callable[[Game, list[Move], frozenset[str]], Node | None]


class Walk:
    def __init__(self, tree: Tree, replan: Replan) -> None:
        self.game = tree.game
        self._replan = replan
        self._earlier: list[tuple[Node, list[Move], frozenset[str]]] = []
        self.node = tree.root
        self.moves: list[Move] = []
        self.refused: frozenset[str] = frozenset()

    @property
    def won(self) -> bool:
        return bool(self.moves) and self.moves[-1][1] == "G" * self.game.length

    def left(self) -> dict[str, int]:
        """The answers that fit, else the other words that do, with the guesses still needed."""
        solved = self.node.solved()
        return {word: n for word, n in solved.items() if word in self.game.weight_of} or solved

    def expected(self, left: dict[str, int]) -> float:
        weights = [self.game.weight_of.get(word, 1) for word in left]
        weights = weights if any(weights) else [1] * len(left)
        return sum(w * n for w, n in zip(weights, left.values(), strict=True)) / sum(weights)

    def play(self, guess: str, colours: str) -> None:
        """Record a move. If it raises, nothing has changed."""
        if self.won:
            raise InputError(f"the game is over: {self.moves[-1][0]} won it")
        if reason := violation(self.game.mode, guess, self.moves):
            raise InputError(f"{guess} is illegal in {self.game.mode} mode: {reason}")
        moves = [*self.moves, (guess, colours)]
        if colours == "G" * len(colours):
            node: Node | None = self.node
        elif guess == self.node.guess:
            node = self.node.children.get(colours)
        else:
            node = self._replan(self.game, moves, self.refused)
        if node is None:
            raise dead_end(self.game, moves, self.refused)
        self._advance(node, moves, self.refused)

    def skip(self) -> None:
        """The game refused the current guess."""
        if self.won:
            raise InputError("the game is over")
        refused = self.refused | {self.node.guess}
        node = self._replan(self.game, self.moves, refused)
        if node is None:
            raise NoWordFitsError(f"no word but {self.node.guess} fits the feedback so far")
        self._advance(node, self.moves, refused)

    def undo(self) -> bool:
        """Take back the last move or skip. False if there is none."""
        if not self._earlier:
            return False
        self.node, self.moves, self.refused = self._earlier.pop()
        return True

    def restart(self) -> None:
        while self.undo():
            pass

    def _advance(self, node: Node, moves: list[Move], refused: frozenset[str]) -> None:
        self._earlier.append((self.node, self.moves, self.refused))
        self.node, self.moves, self.refused = node, moves, refused
