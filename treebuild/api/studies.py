"""Studies of a whole game: how strategies do in it, and whether it can be won."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING, overload

from treebuild.analysis import sample
from treebuild.analysis.advice import shipped_opener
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
from treebuild.api.playing import take_boards, take_game
from treebuild.errors import InputError
from treebuild.game.types import Chooser, Path, check_types, time_allowed, whole_number
from treebuild.report import Reporter
from treebuild.tree.model import Tree

if TYPE_CHECKING:
    from typing_extensions import Unpack

    from treebuild.analysis.audit import Audit
    from treebuild.analysis.sample import BoardsPerformance


@overload
def compare(
    strategies: str | Chooser | Iterable[str | Chooser] | None = None,
    *,
    boards: None = None,
    opener: str | Sequence[str] | None = None,
    top_k: int | None = None,
    seed: int = 0,
    plot: Path | None = None,
    reporter: Reporter = WARN,
    **options: Unpack[SearchOptions],
) -> list[Performance]: ...
@overload
def compare(
    strategies: str | Iterable[str] | None = None,
    *,
    boards: int,
    games: int | None = None,
    tree: Tree | Path | None = None,
    opener: str | Sequence[str] | None = None,
    seed: int = 0,
    plot: Path | None = None,
    reporter: Reporter = WARN,
    **options: Unpack[SearchOptions],
) -> list[BoardsPerformance]: ...
def compare(
    strategies: str | Chooser | Iterable[str | Chooser] | None = None,
    *,
    boards: int | None = None,
    games: int | None = None,
    tree: Tree | Path | None = None,
    opener: str | Sequence[str] | None = None,
    top_k: int | None = None,
    seed: int = 0,
    plot: Path | None = None,
    reporter: Reporter = WARN,
    **options: Unpack[SearchOptions],
) -> Sequence[Performance]:
    """Play every answer with each strategy; by default, with all that are built in.

    On several `boards`, play so many random `games`.
    """
    check_types(locals() | {"games": None})
    if isinstance(strategies, str):
        strategies = strategies.split(",")
    elif callable(strategies):
        strategies = [strategies]
    known = NAMES if boards is None else sample.STRATEGIES
    given = [s if callable(s) else check_name(str(s).strip()) for s in strategies or known]
    names = [strategy for n, strategy in enumerate(given) if strategy not in given[:n]]
    width, followed = beam_width(top_k) or DEFAULT_TOP_K, None
    if boards is None and (games, tree) != (None, None):
        raise InputError("--games and --tree go with --boards")
    if boards is not None:
        if top_k is not None or any(name not in known for name in names):
            raise InputError(
                f"several boards have the strategies {' and '.join(known)}, and no --top-k"
            )
        size = take_boards(boards, options)
        games = whole_number("--games", 1000 if games is None else games, 2, 10**7)
        followed = take_game(tree, options, reporter, several=True)
    if plot is not None:
        from treebuild.analysis import plot as drawing

        drawing.file_type(plot)
    with set_up(options, reporter, plot=plot) as engine:
        game, opening = engine.game, engine.game.opening(opener)
        results: Sequence[Performance]
        if games is None:
            only_for_the_mean(game)
            results, cap = performances(engine, names, opening, width, seed), game.rules.max_guesses
        else:
            cap = engine.ask("look at boards", **size, brief=True)["cap"]
            if not opening:
                opening = [
                    followed.opener
                    if followed
                    else engine.search("opener", **shipped_opener(game))[0]
                ]
            results = sample.performances(
                engine, size | {"cap": cap}, list(map(str, names)), opening, games, seed
            )
        if plot is not None:
            drawing.draw(results, cap, plot, reporter)
        return results


def audit(
    opener: str | Sequence[str] | None = None,
    *,
    seed: int = 0,
    time_limit: float | None = None,
    reporter: Reporter = WARN,
    **options: Unpack[SearchOptions],
) -> Audit:
    """Whether every answer can be won, the traps, what to drop, and each answer's difficulty."""
    check_types(locals())
    from treebuild.analysis.audit import audit_game

    seed = whole_number("--seed", seed, 0, 2**63)
    time_allowed(time_limit)
    with set_up(options, reporter, repeatable=True) as engine, engine.within(time_limit):
        return audit_game(engine, engine.game.opening(opener), seed)
