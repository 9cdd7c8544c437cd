"""`compile`: the best tree for a game, or the reason why there is none."""

from __future__ import annotations

import math
import os
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from typing import Any

from treebuild.choosing.options import Keywords, Options, Unpack, make_game
from treebuild.commands import saving
from treebuild.commands.common import only_for_the_mean, open_core, rule_of_thumb
from treebuild.commands.saving import refuse_overlap
from treebuild.commands.text import Printout
from treebuild.core import NONE, UNLIMITED, Core, Score
from treebuild.errors import InputError, Interrupted, NoTreeError
from treebuild.game.model import Game
from treebuild.game.types import Chooser, Path, check_types, time_allowed, whole_number
from treebuild.interrupts import deferring_interrupts
from treebuild.report import WARN, Reporter, plural
from treebuild.tree.certificate import Certificate, save
from treebuild.tree.model import Tree
from treebuild.tree.node import Columns
from treebuild.tree.storage import check_writable, is_stream

MOST_BLAMED = 40  # A longer list of words explains nothing.


def compile(
    opener: str | Sequence[str] | None = None,
    *,
    top_k: int | None = None,
    time_limit: float | None = None,
    budget: int | None = None,
    strategy: str | Chooser | None = None,
    seed: int = 0,
    fallback: bool = True,
    fallback_price: float = 0,
    certificate: Path | None = None,
    reporter: Reporter = WARN,
    **options: Unpack[Keywords],
) -> Tree:
    """The tree with the fewest expected guesses, for `opener` or for the best of all.

    Raises NoTreeError if there is none, and on Ctrl-C `Interrupted` with the best tree so far.
    """
    check_types(locals())
    if callable(strategy) and top_k is not None:
        raise InputError("`top_k` does not apply to a function")
    heuristic, width = (strategy, 0) if callable(strategy) else rule_of_thumb(strategy, top_k)
    time_allowed(time_limit)
    work = UNLIMITED if budget is None else whole_number("budget", budget, 1, 10**12) * 10**6
    if budget and heuristic:
        raise InputError("`budget` limits a search, and does not apply to a rule of thumb")
    if not (isinstance(fallback_price, (int, float)) and 0 <= fallback_price < math.inf):
        raise InputError(f"`fallback_price` must be a number, 0 or more, not {fallback_price!r}")
    if fallback_price and (heuristic or width or certificate or not fallback):
        raise InputError(
            "`fallback_price` needs the exact search, fallback words and no certificate"
        )
    if certificate is not None:
        if heuristic or width:
            raise InputError("`certificate` needs the exact search, without `top_k` or `strategy`")
        check_writable(certificate)
    made: list[Tree] = []
    refuse_overlap(options, {"certificate": certificate})
    with (
        _keeping(made),
        open_core(Options(**options), reporter, repeatable=budget is not None) as core,
    ):
        game, forced = core.game, core.game.opening(opener)
        if certificate is not None:
            game.rules.need_colours("`certificate`")
        if game.rules.never_lose and not fallback:
            raise InputError(
                "`never_lose` solves every accepted word, so leave out `fallback=False`"
            )
        if fallback_price and (game.rules.never_lose or game.rules.objective == "wins"):
            raise InputError("`fallback_price` does not go with `never_lose` or `objective='wins'`")
        if heuristic:
            only_for_the_mean(game)
            from treebuild.strategies import strategy_tree

            return strategy_tree(core, heuristic, forced, seed, time_limit, fallback)
        price = fallback_price and fallback_price / game.total(1)

        def search() -> Tree:
            with core.within(time_limit):
                made.append(compile_tree(core, forced, width, fallback, price=price, budget=work))
            return made[0]

        return search() if certificate is None else _certified(core, forced, search, certificate)


@contextmanager
def _keeping(made: list[Tree]) -> Iterator[None]:
    """A Ctrl-C that comes after the search, as its memory is given back, keeps its tree too."""
    try:
        yield
    except KeyboardInterrupt:
        if made:
            raise Interrupted(made[0]) from None
        raise


class Hopeless(NoTreeError):
    """No tree fits the cap, because its `words` have none after these guesses."""

    played: list[str]


def compile_tree(
    core: Core,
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
    game = core.game if capped else core.game.with_rules(max_guesses=0)
    request = {
        "forced": core.tiled(forced),
        "top_k": top_k,
        "fallback": bool(fallback),
        "price": float(price),
        "budget": budget,
        "fit_budget": fit_budget,
        "uncapped": not capped,
        "time_limit": core.seconds,
    }
    made, interrupted = core.run("compile", request, lambda: core.show("openers"))
    traded = ", traded for fallback words" * made["traded"]
    with deferring_interrupts() as heard:
        tree = made["nodes"] and Tree(
            game,
            Columns(made["nodes"], game).root(),
            method=f"top-{top_k}" if top_k else f"exact{traded}",
            forced=forced,
            proven=made["proven"],
            best_opener_proven=made["best_opener_proven"],
            finished=made["finished"] and not interrupted,
            primary_bound=made["bound"][0],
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
        means = core.ask("totals", words=core.tiled(forced)) if len(forced) == 1 else ()
        uncapped = "".join(f"\nWithout a cap, its mean is {mean:.4f}." for mean in means)
        raise _explain(game, forced, made["played"], sorted(made["hopeless"]), uncapped)
    if made["finished"]:
        raise NoTreeError(f"the top-{top_k} search found no tree. Raise `top_k` or leave it out")
    limit = "time limit" if budget == UNLIMITED else "budget or the time limit"
    raise NoTreeError(f"the search found no tree within the {limit}")


def _explain(
    game: Game, forced: Sequence[str], played: list[str], words: list[str], more: str
) -> Hopeless:
    start = f" that starts with {', '.join(forced)}" if forced else ""
    moves = " ".join(f"{guess}={game.feedback(guess, words[0])}" for guess in played)
    group = game.listing(words, 60, " ")
    advice = "\n`objective='wins'` gives the tree that loses least." * (
        game.rules.objective == "mean"
    )
    if any(word not in game.weight_of for word in words):
        advice = "\nNot all of them are answers, so a tree may fit without `never_lose`."
    reason = (
        f"{f'After {moves}, these' if moves else 'These'} words cannot be separated with "
        f"{plural(game.limit - len(played), 'guess')} left:\n  {group}"
    )
    if game.counts:
        advice += "\nTo allow more guesses, raise `max_guesses`."
        if len(words) > MOST_BLAMED:
            reason = "No one group of words is to blame."
    elif not forced:
        traps = [f"{pattern} ({len(w)} words)" for pattern, w in game.families().items()][:4]
        if len(words) > MOST_BLAMED:
            reason = "No one group of words is to blame, but every opener leaves some."
            reason += f" The largest families are {', '.join(traps)}." * bool(traps)
        advice += "\n`treebuild audit` with the same options names a few answers to drop."
    error = Hopeless(
        f"no tree{start} solves every {'accepted word' if game.rules.never_lose else 'answer'} "
        f"within {plural(game.rules.max_guesses, 'guess')}.\n"
        f"{reason}{more}{advice}",
        proven=True,
        words=words,
    )
    error.played = played
    return error


def _certified(
    core: Core, forced: Sequence[str], compile: Callable[[], Tree], path: str | os.PathLike[str]
) -> Tree:
    """What `compile` returns. The proof of that, or that there is no tree, goes to `path`."""

    def write(bound: Score, request: str, **claim: object) -> None:
        try:
            columns = core.search(request, **claim)
            save(Certificate(core.game, tuple(forced), bound.total, columns, bound.primary), path)
        except MemoryError:
            raise InputError(f"cannot write {os.fspath(path)}: out of memory") from None

    note = core.reporter.note
    try:
        tree = compile()
    except Hopeless as error:
        hopeless, played = core.tiled(error.words), core.tiled(error.played)
        try:
            write(NONE._replace(primary=0), "prove hopeless", hopeless=hopeless, played=played)
        except InputError as failure:
            raise InputError(f"{error}\nIts proof is lost: {failure}") from None
        note(f"the proof that there is no tree is in {os.fspath(path)}")
        raise
    if not tree.proven:
        note("no certificate was written, since the tree is not proven")
        return tree
    try:
        best = Score(tree.primary, tree.bound)
        write(best, "prove", forced=core.tiled(forced), score=best)
    except KeyboardInterrupt:
        note("interrupted before the certificate was written")
        raise Interrupted(tree) from None
    except InputError as error:
        error.result = tree
        raise
    return tree


def printout(reporter: Reporter, output: str | None = None, **arguments: Any) -> Printout:
    """It saves the tree too, even one that Ctrl-C or a failed certificate leaves."""
    started, code, failure = time.monotonic(), 0, None
    if output:
        check_writable(output)
    else:
        game = arguments["game"] = make_game(Options.among(arguments), reporter)
        saving.check_default(game, game.opening(arguments.get("opener")), arguments)
    try:
        tree = compile(**arguments, reporter=reporter)
    except Interrupted as interruption:
        if not isinstance(interruption.result, Tree):
            reporter.note("interrupted with no tree yet, so nothing was written")
            return Printout(exit_code=130)
        tree, code = interruption.result, 130
    except InputError as error:
        if not isinstance(error.result, Tree):
            raise
        tree, failure = error.result, error
    with deferring_interrupts(not output or not is_stream(output)) as heard:
        path = saving.save(tree, output, reporter)
    seconds = time.monotonic() - started
    if failure:
        raise InputError(f"{failure}. The tree itself was saved as {path}")
    proof = arguments.get("certificate") if tree.proven and not code else None
    return Printout(
        lambda: tree.summary() | {"path": path, "seconds": round(seconds, 3), "certificate": proof},
        lambda: saving.saved(tree, path, f" and {proof}" * bool(proof) + f" in {seconds:.2f} s"),
        exit_code=130 if heard else code,
    )
