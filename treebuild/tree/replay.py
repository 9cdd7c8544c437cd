"""Checks a tree by playing every word, in plain Python. This says nothing about optimality.

It has the modes' rules written again, so that it does not take the core's word for them.
"""

from treebuild.errors import VerificationError
from treebuild.game.model import Game, Move
from treebuild.report import some
from treebuild.tree.model import Tree
from treebuild.tree.node import Node, Tally


def partition(game: Game, guess: str, words: list[str]) -> dict[str, list[str]]:
    """The words by their feedback, without the guess itself."""
    parts: dict[str, list[str]] = {}
    for word in words:
        if word != guess:
            parts.setdefault(game.feedback(guess, word), []).append(word)
    return parts


def violation(game: Game, guess: str, moves: list[Move]) -> str | None:
    """Why `guess` is illegal after `moves`, or None."""
    if game.rules.mode == "normal":
        return None
    own = game.split(guess)
    for word, colours in moves:
        earlier = game.split(word)
        if game.rules.mode == "strict":
            if game.feedback(word, guess) != colours:
                return f"it does not fit {word}={colours}"
            continue
        coloured = [c for c, colour in zip(earlier, colours, strict=True) if colour != "B"]
        for place, colour in enumerate(colours):
            if colour == "G" and own[place] != earlier[place]:
                return f"after {word}={colours} letter {place + 1} must be {earlier[place]!r}"
        for letter in coloured:
            if own.count(letter) < (count := coloured.count(letter)):
                times = f" {count} times" if count > 1 else ""
                return f"after {word}={colours} it must contain {letter!r}{times}"
    return None


def _replay(
    game: Game, node: Node, words: list[str], moves: list[Move], forced: tuple[str, ...]
) -> dict[str, int]:
    """Play `words`, all of which have led to `node`. Returns the guesses that each takes."""
    where = " ".join(map("=".join, moves)) or "the start"
    if reason := violation(game, node.guess, moves):
        raise VerificationError(f"{node.guess} is illegal in {game.rules.mode} mode: {reason}")
    answers = sum(word in game.weight_of for word in words) if forced else 0
    if forced and moves and (answers < 2 or violation(game, forced[0], moves)):
        forced = ()
    if forced and node.guess != forced[0]:
        raise VerificationError(f"after {where} it plays {node.guess}, not the forced {forced[0]}")
    if node.wins != (node.guess in words):
        raise VerificationError(f"after {where} it is wrong about whether {node.guess} can win")
    found = {node.guess: len(moves) + 1} if node.wins else {}
    parts = partition(game, node.guess, words)
    for colours in sorted(parts.keys() | node.children.keys()):
        if colours not in node.children:
            raise VerificationError(f"it does not solve {some(parts[colours])}")
        if colours not in parts:
            raise VerificationError(f"after {where} no word takes {node.guess}={colours}")
        after = [*moves, (node.guess, colours)]
        found |= _replay(game, node.children[colours], parts[colours], after, forced[1:])
    return found


def verify(tree: Tree) -> None:
    """Replay every answer and fallback word. Raises VerificationError at the first fault."""
    game = tree.game
    words = list(dict.fromkeys([*game.answers, *game.promised, *tree.root.solved()]))
    try:
        found = _replay(game, tree.root, words, [], tree.forced)
        bound = [*game.answers, *game.promised]
        if late := [word for word in bound if 0 < game.rules.max_guesses < found[word]]:
            raise VerificationError(
                f"it needs more than {game.rules.max_guesses} guesses for {some(late)}"
            )
        real, stored = Tally.of(game, found), tree.tally
        if real.units != stored.units:
            raise VerificationError(
                f"its total is {game.total(real.units)}, but it says {tree.total}"
            )
        if vars(real) != vars(stored):
            raise VerificationError("its histograms do not match its games")
        must_meet = tree.best_opener_proven or (tree.proven and tree.forced)
        if tree.bound > real.units or (must_meet and tree.bound != real.units):
            raise VerificationError(f"its lower bound, {tree.lower_bound}, contradicts its total")
        if tree.primary_bound > tree.primary or (must_meet and tree.primary_bound != tree.primary):
            raise VerificationError(
                f"its bound for the objective {game.rules.objective} contradicts it"
            )
    except VerificationError as error:
        raise VerificationError(f"the tree is wrong: {error}") from None
