"""A plan for the rest of a game, when the player is not on a compiled tree.

It depends on the position alone: the search runs on one thread, against budgets of work.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from contextlib import closing

from treebuild.errors import Interrupted, NoTreeError
from treebuild.game import builtin
from treebuild.game.model import Game
from treebuild.game.rules import Move
from treebuild.report import Reporter
from treebuild.search.compiler import compile_tree
from treebuild.search.engine import Engine
from treebuild.search.resources import allot
from treebuild.tree.plan import Plan

FIT_BUDGET = 20_000_000_000  # To find any plan that keeps the promise: minutes.
HARD_FIT_BUDGET = 400_000_000  # The same in the other modes, where a proof can take far longer.
BUDGET = 120_000_000  # Then to find a better one: about a second.


def _attempts(game: Game, rest: Game, made: int) -> Iterator[Game]:
    """What to plan for, from the whole promise down to the best chance. The last has no cap."""
    left = max(game.limit - made, 0)
    chance = {"max_guesses": 0, "objective": "wins" if left else "mean", "within": left}
    if rest.answers[0] not in game.weight_of:
        # Only fallback words are left. The familiar ones are the likelier.
        familiar = builtin.familiarity()
        weights = [4 + min(familiar.get(word, 0), 8) for word in rest.answers]
        rest = rest.changed(weights=weights, objective="mean", within=0)
        if not game.never_lose:
            rest = rest.changed(**chance)
    if rest.max_guesses:
        yield rest
        if rest.promised:
            yield rest.changed(never_lose=False)
        rest = rest.changed(**chance)
    yield rest


def replan(
    game: Game,
    moves: Sequence[Move],
    refused: frozenset[str],
    reporter: Reporter,
    forced: Sequence[str] = (),
) -> Plan | None:
    """None if no word fits."""
    if (rest := game.after(moves, refused)) is None:
        return None
    fallback, impossible = game.fitting(rest.others, moves), None
    fit_budget = FIT_BUDGET if game.mode == "normal" else HARD_FIT_BUDGET
    for attempt in _attempts(game, rest, len(moves)):
        with closing(Engine(attempt, allot(attempt, repeatable=True), reporter)) as engine:
            engine.task = "guesses"
            try:
                tree = compile_tree(
                    engine, forced, 0, fallback, budget=BUDGET, fit_budget=fit_budget
                )
            except NoTreeError as error:
                impossible = error.proven if impossible is None else impossible
                continue
            except Interrupted:
                raise KeyboardInterrupt from None
        # A broken promise may be within reach again after the next feedback.
        final = tree.finished and impossible is None
        # Where wins are counted up to the game's end, a miss that must be is a loss that must be.
        impossible = impossible or (not attempt.max_guesses and tree.first_bound > 0)
        return Plan(tree.root, final, bool(impossible))
    raise NoTreeError("the game is too large to plan from here")
