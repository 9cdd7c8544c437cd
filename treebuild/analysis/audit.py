"""One report on a game's lists, for those who make the game."""

from __future__ import annotations

from collections.abc import Sequence
from contextlib import closing
from dataclasses import dataclass
from functools import partial

from treebuild.analysis.difficulty import Difficulty, difficulties, games_for
from treebuild.errors import NoTreeError
from treebuild.game.families import families
from treebuild.game.model import Game, Odds
from treebuild.game.rules import Rules
from treebuild.search.compiler import compile_tree
from treebuild.search.engine import Engine
from treebuild.search.terms import UNLIMITED
from treebuild.tree import replay
from treebuild.tree.model import Tree

DROP_BUDGET = 400_000_000  # To look for fewer answers to drop: a few seconds.


@dataclass(frozen=True)
class Audit:
    winnable: bool
    opener: str | None  # The one that was asked about, or one that wins every game.
    traps: list[list[str]]
    drop: list[str]  # Without these answers, `opener_after_drop` wins every game.
    difficulty: list[Difficulty]
    opener_after_drop: str | None
    drop_proven: bool  # No smaller set would do.
    games: int  # That each difficulty rests on.


def _any_tree(engine: Engine, forced: Sequence[str]) -> Tree | None:
    with closing(engine):
        try:
            tree = compile_tree(engine, forced, budget=0, fit_budget=UNLIMITED)
        except NoTreeError as error:
            if error.proven:
                return None
            raise
    replay.verify(tree)
    return tree


def _without(game: Game, words: Sequence[str]) -> Game:
    answers = sorted(set(game.answers).difference(words))
    return game.changed(answers=answers, others=sorted([*game.others, *words]))


def audit_game(given: Engine, forced: Sequence[str], seed: int) -> Audit:
    game, reporter = given.game, given.reporter
    start = partial(Engine, resources=given.resources, reporter=reporter)
    # Only whether a word is won counts, and not how soon or how likely it is.
    plain = game.changed(
        answers=sorted([*game.answers, *game.promised]),
        others=game.rules.given_up if game.rules.never_lose else game.others,
        rules=Rules(game.rules.mode, game.limit),
        odds=Odds(),
    )
    drop: list[str] = []
    mended, proven = None, True
    if (tree := _any_tree(start(plain), forced)) is None:
        # The answers that the tree with most wins loses are the fewest that can be dropped.
        counting = plain.with_rules(max_guesses=0, objective="wins", within=game.limit)
        with closing(start(counting)) as engine:
            best = compile_tree(engine, forced, budget=DROP_BUDGET, fit_budget=UNLIMITED)
        drop = sorted(word for word, guesses in best.root.solved().items() if guesses > game.limit)
        proven = bool(best.missed_proven) or len(drop) == 1
        if len(drop) < len(plain.answers):
            mended = _any_tree(start(_without(plain, drop)), forced or [best.opener])
            if mended is None:
                raise NoTreeError(f"dropping {game.listing(drop)} does not give a tree after all")

    difficulty = difficulties(game, forced, seed, reporter)
    mean = {row.word: row.mean for row in difficulty}
    return Audit(
        tree is not None,
        tree.opener if tree else forced[0] if forced else None,
        sorted(
            families(game).values(),
            key=lambda words: (-len(words), -sum(map(mean.__getitem__, words))),
        ),
        drop,
        difficulty,
        mended.opener if mended else None,
        proven,
        games_for(game),
    )
