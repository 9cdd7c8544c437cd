"""One report on a game's lists, for those who make the game."""

from __future__ import annotations

from collections.abc import Sequence
from contextlib import closing, suppress
from dataclasses import dataclass

from treebuild.analysis.difficulty import Difficulty, simulate
from treebuild.errors import NoTreeError
from treebuild.game.families import families
from treebuild.game.model import Game, Odds
from treebuild.game.rules import Rules
from treebuild.search.compiler import compile_tree
from treebuild.search.engine import Engine, OutOfTime
from treebuild.search.terms import UNLIMITED
from treebuild.tree import replay
from treebuild.tree.model import Tree

DROP_BUDGET = 400_000_000  # To look for fewer answers to drop: a few seconds.


@dataclass(frozen=True)
class Audit:
    winnable: bool | None  # None if the time ran out first.
    opener: str | None  # The one that was asked about, or one that wins every game.
    traps: list[list[str]]
    drop: list[str]  # Without these answers, `opener_after_drop` wins every game.
    difficulty: list[Difficulty]
    opener_after_drop: str | None
    drop_proven: bool  # No smaller set would do.
    games: int  # That each difficulty rests on.
    lost_by_cap: dict[int, float]  # The share of those games that each cap would lose.
    finished: bool


def _quick_tree(given: Engine, game: Game, forced: Sequence[str], budget: int = 0) -> Tree | None:
    """Any tree, or the best within a `budget`; None if there is none. It keeps to the deadline."""
    given.check_time()
    with closing(Engine(game, given.resources, given.reporter)) as engine:
        engine.deadline = given.deadline
        try:
            tree = compile_tree(engine, forced, budget=budget, fit_budget=UNLIMITED)
        except NoTreeError as error:
            if error.proven:
                return None
            given.check_time()
            raise
    replay.verify(tree)
    return tree


def _without(game: Game, words: Sequence[str]) -> Game:
    answers = sorted(set(game.answers).difference(words))
    return game.changed(answers=answers, others=sorted([*game.others, *words]))


def audit_game(given: Engine, forced: Sequence[str], seed: int) -> Audit:
    game = given.game
    # Only whether a word is won counts, and not how soon or how likely it is.
    plain = game.changed(
        answers=sorted([*game.answers, *game.promised]),
        others=game.rules.given_up if game.rules.never_lose else game.others,
        rules=Rules(game.rules.mode, game.limit),
        odds=Odds(),
    )
    drop: list[str] = []
    tree = mended = winnable = None
    proven = settled = False
    with suppress(OutOfTime):
        winnable = proven = (tree := _quick_tree(given, plain, forced)) is not None
        # The answers that the tree with most wins loses are the fewest that can be dropped.
        counting = plain.with_rules(max_guesses=0, objective="wins", within=game.limit)
        if not winnable and (best := _quick_tree(given, counting, forced, DROP_BUDGET)):
            late = sorted(w for w, guesses in best.root.solved().items() if guesses > game.limit)
            if len(late) < len(plain.answers):
                mended = _quick_tree(given, _without(plain, late), forced or [best.opener])
                if mended is None:
                    raise NoTreeError(f"dropping {game.listing(late)} gives no tree after all")
            drop, proven = late, bool(best.missed_proven) or len(late) == 1
        settled = True

    difficulty, lost_by_cap, games, simulated = simulate(given, forced, seed)
    if not (settled and simulated):
        given.reporter.note("unfinished: the time ran out, so this is what was known by then")
    mean = {row.word: row.mean for row in difficulty}
    return Audit(
        winnable,
        tree.opener if tree else forced[0] if forced else None,
        sorted(
            families(game).values(),
            key=lambda words: (-len(words), -sum(map(mean.__getitem__, words))),
        ),
        drop,
        difficulty,
        mended.opener if mended else None,
        proven,
        games,
        lost_by_cap,
        settled and simulated,
    )
