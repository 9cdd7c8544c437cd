"""From the options that every search has to an engine."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import closing, contextmanager

from treebuild.api.games import make_game
from treebuild.errors import InputError
from treebuild.game.model import MAX_WORDS, Game
from treebuild.game.types import Path, whole_number
from treebuild.reading.options import GameOptions
from treebuild.report import NamingReporter, Reporter
from treebuild.search.core import allowance
from treebuild.search.engine import Engine
from treebuild.tree.model import Tree
from treebuild.tree.storage import refuse_overlap

DEFAULT_TOP_K = 10


class SearchOptions(GameOptions, total=False):
    threads: int | None
    memory: int | None
    game: Game | None  # In place of the options that describe one.


@contextmanager
def set_up(
    options: SearchOptions,
    reporter: Reporter,
    repeatable: bool = False,
    tree: Tree | None = None,
    **outputs: Path | None,
) -> Iterator[Engine]:
    """An engine for the game. It ends with the block."""
    refuse_overlap(options, outputs)
    resources = allowance(options.pop("threads", None), options.pop("memory", None), repeatable)
    game = options.pop("game", None) or make_game(options, reporter)
    with closing(Engine(game, resources, reporter, tree)) as engine:
        try:
            yield engine
        finally:
            if isinstance(reporter, NamingReporter):
                reporter.game = engine.game


def beam_width(top_k: int | None) -> int:
    return 0 if top_k is None else whole_number("--top-k", top_k, 1, MAX_WORDS)


def rule_of_thumb(name: str | None, top_k: int | None) -> tuple[str | None, int]:
    """The rule of thumb that `name` stands for, if it is one, and the width of the search."""
    if name is None:
        return None, beam_width(top_k)
    from treebuild.analysis.strategies import STRATEGIES, check_name

    if check_name(name) == "top-k":
        return None, beam_width(top_k) or DEFAULT_TOP_K
    if top_k is not None:
        raise InputError(f"--top-k does not apply to the strategy {name}")
    return name if name in STRATEGIES else None, 0


def only_for_the_mean(game: Game) -> None:
    if game.rules.aim():
        raise InputError("rules of thumb have no objective: leave out --objective and --never-lose")


def only_in_normal_mode(game: Game, option: str) -> None:
    if game.rules.mode != "normal":
        raise InputError(
            f"{option} is for normal mode. In {game.rules.mode} mode a second word is often "
            "illegal, which frees the play, so the best would be one that is never played"
        )
