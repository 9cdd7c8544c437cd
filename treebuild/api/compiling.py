"""From a game to its best tree."""

from __future__ import annotations

import math
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import TYPE_CHECKING

from treebuild.api.engines import SearchOptions, only_for_the_mean, rule_of_thumb, set_up
from treebuild.api.games import WARN
from treebuild.errors import InputError, Interrupted
from treebuild.game.types import Chooser, Path, check_types, time_allowed, whole_number
from treebuild.report import Reporter
from treebuild.search.certify import certified
from treebuild.search.compiler import compile_tree
from treebuild.search.terms import UNLIMITED
from treebuild.tree.model import Tree
from treebuild.tree.storage import check_writable

if TYPE_CHECKING:
    from typing_extensions import Unpack


@contextmanager
def _keeping(made: list[Tree]) -> Iterator[None]:
    """A Ctrl-C that comes after the search, as its memory is given back, keeps its tree too."""
    try:
        yield
    except KeyboardInterrupt:
        if made:
            raise Interrupted(made[0]) from None
        raise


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
    **options: Unpack[SearchOptions],
) -> Tree:
    """The tree with the fewest expected guesses, for `opener` or for the best of all.

    Raises NoTreeError if there is none, and on Ctrl-C `Interrupted` with the best tree so far.
    """
    check_types(locals())
    if callable(strategy) and top_k is not None:
        raise InputError("top_k does not apply to a function")
    heuristic, width = (strategy, 0) if callable(strategy) else rule_of_thumb(strategy, top_k)
    time_allowed(time_limit)
    work = UNLIMITED if budget is None else whole_number("--budget", budget, 1, 10**12) * 10**6
    if budget and heuristic:
        raise InputError("--budget limits a search, and does not apply to a rule of thumb")
    if not (isinstance(fallback_price, (int, float)) and 0 <= fallback_price < math.inf):
        raise InputError(f"--fallback-price must be a number, 0 or more, not {fallback_price!r}")
    if fallback_price and (heuristic or width or certificate or not fallback):
        raise InputError(
            "--fallback-price needs the exact search, fallback words and no certificate"
        )
    if certificate is not None:
        if heuristic or width:
            raise InputError("--certificate needs the exact search, without --top-k or --strategy")
        check_writable(certificate)
    made: list[Tree] = []
    with (
        _keeping(made),
        set_up(options, reporter, budget is not None, certificate=certificate) as engine,
    ):
        game, forced = engine.game, engine.game.opening(opener)
        if game.rules.never_lose and not fallback:
            raise InputError("--never-lose solves every accepted word, so leave out --no-fallback")
        if fallback_price and (game.rules.never_lose or game.rules.objective == "wins"):
            raise InputError("--fallback-price does not go with --never-lose or --objective wins")
        if heuristic:
            only_for_the_mean(game)
            from treebuild.analysis.growth import strategy_tree

            return strategy_tree(engine, heuristic, forced, seed, time_limit, fallback)
        price = fallback_price and fallback_price / game.total(1)

        def search() -> Tree:
            with engine.within(time_limit):
                made.append(compile_tree(engine, forced, width, fallback, price=price, budget=work))
            return made[0]

        if certificate is None:
            return search()

        return certified(engine, forced, search, certificate)
