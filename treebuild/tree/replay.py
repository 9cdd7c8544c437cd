"""Checks a tree by playing every word, in plain Python. This says nothing about optimality."""

from __future__ import annotations

from treebuild.errors import VerificationError
from treebuild.game.feedback import tiles
from treebuild.game.model import Game
from treebuild.game.rules import Move, violation
from treebuild.report import some
from treebuild.tree.model import Node, Tally, Tree


def partition(guess: str, words: list[str]) -> dict[str, list[str]]:
    """The words by their feedback, without the guess itself."""
    parts: dict[str, list[str]] = {}
    for word in words:
        if word != guess:
            parts.setdefault(tiles(guess, word), []).append(word)
    return parts


def _replay(
    tree: Tree, node: Node, words: list[str], moves: list[Move], found: dict[str, int]
) -> None:
    """Play `words`, all of which have led to `node`, and note their guesses in `found`."""
    game, where = (
        tree.game,
        " ".join(f"{guess}={colours}" for guess, colours in moves) or "the start",
    )
    if reason := violation(game.mode, node.guess, moves):
        raise VerificationError(f"{node.guess} is illegal in {game.mode} mode: {reason}")
    if len(moves) < len(tree.forced) and node.guess != (forced := tree.forced[len(moves)]):
        several = sum(word in game.weight_of for word in words) > 1
        if not moves or (several and not violation(game.mode, forced, moves)):
            raise VerificationError(f"after {where} it plays {node.guess}, not the forced {forced}")
    if node.wins != (node.guess in words):
        raise VerificationError(f"after {where} it is wrong about whether {node.guess} can win")
    if node.wins:
        found[node.guess] = len(moves) + 1
    parts = partition(node.guess, words)
    for colours in sorted(parts.keys() | node.children.keys()):
        if colours not in node.children:
            raise VerificationError(f"it does not solve {some(parts[colours])}")
        if colours not in parts:
            raise VerificationError(
                f"after {where} no word takes the branch {node.guess}={colours}"
            )
        _replay(
            tree, node.children[colours], parts[colours], [*moves, (node.guess, colours)], found
        )


def check_cap(game: Game, found: dict[str, int]) -> None:
    if late := [word for word in game.answers if 0 < game.max_guesses < found[word]]:
        raise VerificationError(f"it needs more than {game.max_guesses} guesses for {some(late)}")


def verify(tree: Tree) -> None:
    """Replay every answer and fallback word. Raises VerificationError at the first fault."""
    game = tree.game
    words = list({**game.weight_of, **tree.root.solved()})
    found: dict[str, int] = {}
    try:
        _replay(tree, tree.root, words, [], found)
        check_cap(game, found)
        real, stored = Tally.of(game, found), tree.tally
        if real.units != stored.units:
            raise VerificationError(
                f"its total is {game.total(real.units)}, but it says {tree.total}"
            )
        if (real.histogram, real.fallback) != (stored.histogram, stored.fallback):
            raise VerificationError("its histograms do not match its games")
        must_meet = tree.best_opener_proven or (tree.proven and tree.forced)
        if tree.bound > real.units or (must_meet and tree.bound != real.units):
            raise VerificationError(f"its lower bound, {tree.lower_bound}, contradicts its total")
    except VerificationError as error:
        raise VerificationError(f"the tree is wrong: {error}") from None
