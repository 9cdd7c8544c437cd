"""What a position on a tree says without the core: the words left, and the figures.

treebuild/web/lib/lookup.js does the same. A test holds both to the core's `look` and `next`.
"""

from __future__ import annotations

from treebuild.errors import DamagedFileError
from treebuild.game import builtin

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable, Sequence
    from typing import Any

    from treebuild.game.model import Game, Move
    from treebuild.tree.model import Tree
    from treebuild.tree.node import Node

MISMATCH = "the tree is damaged: its branches do not fit its words. `treebuild verify` says where"
KEPT = {"guarantee": "kept", "instead": None, "why": None}


def familiar_first(game: Game, words: Iterable[str]) -> list[str]:
    """The order of the words that fit besides the candidates. Slurs come last, and ties stay."""
    familiarity = builtin.familiarity()
    return sorted(words, key=lambda word: 1 if word in game.slurs else -familiarity.get(word, 0))


def words_left(tree: Tree, node: Node, rows: Sequence[Move]) -> tuple[list[str], list[str]]:
    """The candidates and the other words that fit, both sorted, where `rows` lead to `node`."""
    game = tree.game
    if not rows:
        return list(game.answers), list(game.others)
    words = sorted(node.solved())
    answers = [word for word in words if word in game.weight_of]
    others = [word for word in words if word not in game.weight_of]
    if sum(tree.tally.fallback.values()) < len(game.others):  # The tree lacks some.
        others = [w for w in game.others if all(game.feedback(g, w) == c for g, c in rows)]
    return (answers, others) if answers else (others, [])


def figures(tree: Tree, node: Node, rows: Sequence[Move], won: bool) -> dict[str, Any] | None:
    """None if the branch breaks the promise, since only the core can say whether it had to."""
    game, solved = tree.game, {node.guess: 0} if won else node.solved()
    late = {word for word, guesses in solved.items() if 0 < game.limit < len(rows) + guesses}
    if any(map(game.promises, late)):
        return None
    candidates, others = ([node.guess], []) if won else words_left(tree, node, rows)
    if not candidates or not all(word in solved for word in candidates):
        raise DamagedFileError(MISMATCH)
    weights = {word: game.weight_of.get(word, 1) for word in candidates}
    weights = weights if any(weights.values()) else dict.fromkeys(weights, 1)
    whole, covered = sum(weights.values()), len(solved) == len(candidates) + len(others)
    return {
        "guess": node.guess,
        "left": len(candidates),
        "others": len(others),
        "expected": sum(weight * solved[word] for word, weight in weights.items()) / whole,
        "estimated": False,
        "worst": max(map(solved.__getitem__, candidates)),
        "worst_of_all": max(solved.values()) if covered else None,
        "at_risk": len(late),
        "chance_of_losing": sum(weights.get(word, 0) for word in late) / whole,
        **KEPT,
        "won": won,
    }
