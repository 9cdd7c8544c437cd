"""Turns what the core compiles into a tree, or into the reason why there is none."""

from __future__ import annotations

from collections.abc import Sequence

from treebuild.errors import Interrupted, NoTreeError
from treebuild.game.families import families
from treebuild.game.model import Game
from treebuild.interrupts import deferring_interrupts
from treebuild.report import plural
from treebuild.search.engine import Engine
from treebuild.search.terms import UNLIMITED
from treebuild.tree.columns import Columns
from treebuild.tree.model import Tree

MOST_BLAMED = 40  # A longer list of words explains nothing.


class Hopeless(NoTreeError):
    """No tree fits the cap, because its `words` have none after these guesses."""

    played: list[str]


def compile_tree(
    engine: Engine,
    forced: Sequence[str] = (),
    top_k: int = 0,
    fallback: bool = False,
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
    game = engine.game if capped else engine.game.with_rules(max_guesses=0)
    request = {
        "ask": "compile",
        "forced": engine.tiled(forced),
        "top_k": top_k,
        "fallback": fallback,
        "price": price,
        "budget": budget,
        "fit_budget": fit_budget,
        "uncapped": not capped,
        "seconds": engine.seconds,
    }
    made, interrupted = engine.run(request, lambda: engine.show("openers"))
    with deferring_interrupts() as heard:
        tree = made["nodes"] and Tree(
            game,
            Columns(made["nodes"], game).root(),
            method=f"top-{top_k}"
            if top_k
            else "exact" + ", traded for fallback words" * made["traded"],
            forced=forced,
            proven=made["proven"],
            best_opener_proven=made["best_opener_proven"],
            finished=made["finished"] and not interrupted,
            first_bound=made["bound"][0],
            # A tree that misses more than the best one may have a smaller total.
            bound=min(made["bound"][1], made["score"][1]),
        )
    if interrupted or heard:
        raise Interrupted(tree)
    if isinstance(tree, Tree):
        return tree
    if made["no_tree"] and fit_budget:
        raise NoTreeError("no tree fits the cap", proven=True)
    if made["no_tree"]:
        raise _explain(game, forced, made["played"], sorted(made["hopeless"]))
    if made["finished"]:
        raise NoTreeError(f"the top-{top_k} search found no tree. Raise --top-k or leave it out")
    limit = "time limit" if budget == UNLIMITED else "budget or the time limit"
    raise NoTreeError(f"the search found no tree within the {limit}")


def _explain(game: Game, forced: Sequence[str], played: list[str], words: list[str]) -> Hopeless:
    start = f" that starts with {', '.join(forced)}" if forced else ""
    moves = " ".join(f"{guess}={game.feedback(guess, words[0])}" for guess in played)
    group = game.listing(words, 60, " ")
    advice = "\n--objective wins gives the tree that loses least." * (
        game.rules.objective == "mean"
    )
    if any(word not in game.weight_of for word in words):
        advice = "\nNot all of them are answers, so a tree may fit without --never-lose."
    reason = (
        f"{f'After {moves}, these' if moves else 'These'} words cannot be separated with "
        f"{plural(game.limit - len(played), 'guess')} left:\n  {group}"
    )
    if not forced:
        traps = [f"{pattern} ({len(w)} words)" for pattern, w in families(game).items()][:4]
        if len(words) > MOST_BLAMED:
            reason = "No one group of words is to blame, but every opener leaves some."
            reason += f" The largest families are {', '.join(traps)}." * bool(traps)
        advice += "\n`treebuild audit` with the same options names a few answers to drop."
    error = Hopeless(
        f"no tree{start} solves every {'accepted word' if game.rules.never_lose else 'answer'} "
        f"within {plural(game.rules.max_guesses, 'guess')}.\n"
        f"{reason}{advice}",
        proven=True,
        words=words,
    )
    error.played = played
    return error
