"""Studies of a whole game: how strategies do in it, and whether it can be won."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING

from treebuild.analysis.compare import Performance, performances
from treebuild.analysis.strategies import NAMES, check_name
from treebuild.api.engines import (
    DEFAULT_TOP_K,
    SearchOptions,
    beam_width,
    only_for_the_mean,
    set_up,
)
from treebuild.api.games import WARN
from treebuild.game.types import Path, check_types, whole_number
from treebuild.report import Reporter

if TYPE_CHECKING:
    from typing_extensions import Unpack

    from treebuild.analysis.audit import Audit


def compare(
    strategies: str | Iterable[str] | None = None,
    *,
    opener: str | Sequence[str] | None = None,
    top_k: int | None = None,
    seed: int = 0,
    plot: Path | None = None,
    reporter: Reporter = WARN,
    **options: Unpack[SearchOptions],
) -> list[Performance]:
    """Play every answer with each strategy; by default, with all of them."""
    check_types(locals())
    if isinstance(strategies, str):
        strategies = strategies.split(",")
    names = list(dict.fromkeys(check_name(str(name).strip()) for name in strategies or NAMES))
    width = beam_width(top_k) or DEFAULT_TOP_K
    if plot is not None:
        from treebuild.analysis import plot as drawing

        drawing.file_type(plot)
    with set_up(options, reporter, plot=plot) as engine:
        only_for_the_mean(game := engine.game)
        results = performances(engine, names, game.opening(opener), width, seed)
        if plot is not None:
            drawing.draw(results, game.rules.max_guesses, plot, reporter)
        return results


def audit(
    opener: str | Sequence[str] | None = None,
    *,
    seed: int = 0,
    reporter: Reporter = WARN,
    **options: Unpack[SearchOptions],
) -> Audit:
    """Whether every answer can be won, the traps, what to drop, and each answer's difficulty."""
    check_types(locals())
    from treebuild.analysis.audit import audit_game

    seed = whole_number("--seed", seed, 0, 2**63)
    with set_up(options, reporter, repeatable=True) as engine:
        return audit_game(engine, engine.game.opening(opener), seed)
