"""Turns what the core compiles into a tree, or into the reason why there is none."""

from __future__ import annotations

from collections.abc import Sequence

from treebuild.errors import Interrupted, NoTreeError
from treebuild.report import plural
from treebuild.search.engine import Engine
from treebuild.search.terms import UNLIMITED, Ending, Outcome, Position, beam
from treebuild.tree.columns import Columns
from treebuild.tree.model import Tree

MOST_BLAMED = 40  # A longer list of words explains nothing.


class Hopeless(NoTreeError):
    """No tree fits the cap, because the words of the position `at` have none."""

    at: Position


def compile_tree(
    engine: Engine,
    forced: Sequence[str] = (),
    top_k: int = 0,
    fallback: Sequence[str] = (),
    *,
    price: float = 0,
    budget: int = UNLIMITED,
    fit_budget: int = 0,
    capped: bool = True,
) -> Tree:
    """The best tree that starts with `forced`, or with the best opener if that is empty.

    `price` is what the total may rise by for each obscure word brought within the cap. With a
    `fit_budget`, that much work first goes to finding any tree. Raises
    NoTreeError, or Interrupted with the best tree so far.
    """
    game = engine.game if capped else engine.game.changed(max_guesses=0)
    start = engine.start if capped else engine.start.uncapped()
    fallback = fallback or game.promised  # These join the tree as fallback words, and must.
    made = engine.compile(start, beam(top_k), forced, fallback, price, budget, fit_budget)
    tree = None
    if made.outcome == Outcome.FOUND:
        tree = Tree(
            game,
            Columns(made.columns, game).root(),
            method=f"top-{top_k}"
            if top_k
            else "exact" + ", traded for fallback words" * made.traded,
            forced=forced,
            proven=made.proven,
            best_opener_proven=made.best_opener_proven,
            finished=made.ending == Ending.FINISHED,
            first_bound=made.bound[0],
            # A tree that misses more than the best one may have a smaller total.
            bound=min(made.bound[1], made.score[1]),
        )
    if made.ending == Ending.INTERRUPTED:
        raise Interrupted(tree)
    if tree:
        return tree
    if made.outcome == Outcome.NO_TREE and fit_budget:
        raise NoTreeError("no tree fits the cap", proven=True)
    if made.outcome == Outcome.NO_TREE:
        left = start.left - len(made.played)
        raise _explain(engine, forced, Position(made.hopeless, made.played, left))
    if made.ending == Ending.FINISHED:
        raise NoTreeError(f"the top-{top_k} search found no tree. Raise --top-k or leave it out")
    limit = "time limit" if budget == UNLIMITED else "budget or the time limit"
    raise NoTreeError(f"the search found no tree within the {limit}")


def _explain(engine: Engine, forced: Sequence[str], at: Position) -> Hopeless:
    words = sorted(engine.words[word] for word in at.candidates)
    start = f" that starts with {', '.join(forced)}" if forced else ""
    played = [engine.words[guess] for guess in at.played]
    moves = " ".join(f"{guess}={engine.game.feedback(guess, words[0])}" for guess in played)
    group = engine.game.listing(words, 60, " ")
    game = engine.game
    advice = "\n--objective wins gives the tree that loses least." * (game.objective == "mean")
    if any(word not in game.weight_of for word in words):
        advice = "\nNot all of them are answers, so a tree may fit without --never-lose."
    reason = (
        f"{f'After {moves}, these' if moves else 'These'} words cannot be separated with "
        f"{plural(at.left, 'guess')} left:\n  {group}"
    )
    if not forced:
        from treebuild.game.families import families

        traps = [f"{pattern} ({len(w)} words)" for pattern, w in families(game).items()][:4]
        if len(words) > MOST_BLAMED:
            reason = "No one group of words is to blame, but every opener leaves some."
            reason += f" The largest families are {', '.join(traps)}." * bool(traps)
        advice += "\n`treebuild audit` with the same options names a few answers to drop."
    error = Hopeless(
        f"no tree{start} solves every {'accepted word' if game.never_lose else 'answer'} "
        f"within {plural(engine.game.max_guesses, 'guess')}.\n"
        f"{reason}{advice}",
        proven=True,
        words=words,
    )
    error.at = at
    return error
