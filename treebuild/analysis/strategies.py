"""Strategies: a user's own function, or a well-known rule of thumb, which scores words."""

from __future__ import annotations

import random
from collections import Counter
from collections.abc import Callable, Hashable, Iterable, Sequence
from contextlib import closing, suppress
from itertools import chain
from typing import NamedTuple

from treebuild.errors import InputError
from treebuild.game import builtin
from treebuild.game.model import Odds
from treebuild.game.rules import Move
from treebuild.game.types import Chooser
from treebuild.report import plural
from treebuild.search.core import Core
from treebuild.search.engine import Engine, OutOfTime
from treebuild.search.terms import Position

SEARCHES = ("top-k", "optimal")  # The strategies that are the compiler.
SHORTLIST = 10  # How many words `common-word` chooses among.
SWITCH_BITS = 1.2


class View:
    """A position, as the strategies see it."""

    def __init__(self, engine: Engine, at: Position, rng: random.Random) -> None:
        self.engine, self.at, self.rng = engine, at, rng

    def spread(self, words: Sequence[int]) -> list[list[float]]:
        return self.engine.spreads(self.at, words)

    def tells(self, guess: int) -> bool:
        return guess in self.at.candidates or len(self.engine.split(self.at, guess)) > 1

    def everything(self) -> list[int]:
        """The legal guesses, candidates first."""
        return list(self.engine.ask("legal", at=self.at._asdict()))

    def tally(
        self, words: Sequence[int], traits: Callable[[Sequence[str]], Iterable[Hashable]]
    ) -> list[float]:
        """For each word, how often its traits occur among the candidates."""
        text, split = self.engine.game.words, self.engine.game.split
        counts = Counter(t for word in self.at.candidates for t in traits(split(text[word])))
        return [sum(counts[trait] for trait in traits(split(text[word]))) for word in words]


def distinct_letters(view: View, words: Sequence[int]) -> list[float]:
    return [len(set(view.engine.game.split(view.engine.game.words[word]))) for word in words]


def letter_frequency(view: View, words: Sequence[int]) -> list[float]:
    return view.tally(words, iter)


def letter_coverage(view: View, words: Sequence[int]) -> list[float]:
    return view.tally(words, lambda word: ((c, word[:i].count(c)) for i, c in enumerate(word)))


def position_frequency(view: View, words: Sequence[int]) -> list[float]:
    return view.tally(words, enumerate)


def commonness(view: View, words: Sequence[int]) -> list[float]:
    """A word's weight if it is on the shortlist by position frequency, else 0."""
    game, text = view.engine.game, view.engine.game.words
    shortlist = set(_best_first(words, position_frequency(view, words))[:SHORTLIST])
    if game.odds.weights:
        return [game.total(game.weight_of.get(text[w], 0)) * (w in shortlist) for w in words]
    return [builtin.commonness().get(text[w], 0) * (w in shortlist) for w in words]


def words_left(view: View, words: Sequence[int]) -> list[float]:
    return view.spread(words)[1]


def entropy(view: View, words: Sequence[int]) -> list[float]:
    return view.spread(words)[0]


def _candidates(view: View) -> Sequence[int]:
    return view.at.candidates


def _by_position(view: View) -> Sequence[int]:
    return _best_first(view.at.candidates, position_frequency(view, view.at.candidates))


def _candidates_unless_poor(view: View) -> Sequence[int]:
    bits, left = view.spread(view.at.candidates)
    return view.everything() if bits[left.index(min(left))] < SWITCH_BITS else view.at.candidates


def _best_first(words: Sequence[int], scores: list[float]) -> list[int]:
    return [words[i] for i in sorted(range(len(words)), key=scores.__getitem__, reverse=True)]


class Strategy(NamedTuple):
    """Of the words in `pool`, plays the first with the best `score`."""

    score: Callable[[View, Sequence[int]], list[float]]
    pool: Callable[[View], Sequence[int]] = _candidates
    lowest_wins: bool = False

    def pick(self, view: View) -> int:
        words = self.pool(view)
        scores = self.score(view, words)
        best, engine = min(scores) if self.lowest_wins else max(scores), view.engine
        tied = (word for word, score in zip(words, scores, strict=True) if score == best)
        first = next(tied)
        slurs = engine.game.slurs
        return next((w for w in chain([first], tied) if engine.game.words[w] not in slurs), first)

    def ranking(self, view: View, words: Sequence[int] | None = None) -> list[tuple[str, float]]:
        """Words and their scores, best first."""
        words = self.pool(view) if words is None else words
        scored = zip(
            (view.engine.game.words[word] for word in words), self.score(view, words), strict=True
        )
        sign, slurs = 1 if self.lowest_wins else -1, view.engine.game.slurs
        return sorted(scored, key=lambda pair: (sign * pair[1], pair[0] in slurs))


STRATEGIES = {
    "random": Strategy(lambda view, words: [view.rng.random() for _ in words]),
    "distinct-letters": Strategy(distinct_letters),
    "letter-frequency": Strategy(letter_frequency),
    "letter-coverage": Strategy(letter_coverage),
    "position-frequency": Strategy(position_frequency),
    "common-word": Strategy(commonness, _by_position),
    "greedy-candidates": Strategy(words_left, lowest_wins=True),
    "greedy-switch": Strategy(words_left, _candidates_unless_poor, lowest_wins=True),
    "entropy": Strategy(entropy, View.everything),
}
NAMES = (*STRATEGIES, *SEARCHES)


def name_of(strategy: str | Chooser) -> str:
    return strategy if isinstance(strategy, str) else getattr(strategy, "__name__", "function")


def pick(strategy: str | Chooser, view: View) -> int:
    """The strategy's word, which wins or tells something."""
    engine, at = view.engine, view.at
    if len(at.candidates) == 1:
        return at.candidates[0]
    if isinstance(strategy, str):
        guess = STRATEGIES[strategy].pick(view)
        return guess if view.tells(guess) else at.candidates[0]  # Words of weight 0 give no score.

    game, words = engine.game, engine.game.words
    candidates = [words[word] for word in sorted(at.candidates)]
    rows = [(words[word], game.feedback(words[word], candidates[0])) for word in at.played]
    anything = game.rules.mode == "normal"
    legal = list(words) if anything else [words[word] for word in sorted(view.everything())]
    chosen = strategy(candidates.copy(), legal, rows.copy())
    try:
        word = game.accepted(chosen)
        if fault := engine.ask("violation", word=engine.tiled([word]), **engine.rows(rows)):
            raise InputError(f"{word} is illegal in {game.rules.mode} mode: {fault['text']}")
        if not view.tells(engine.numbers[word]):
            raise InputError(f"{word} gets nowhere: it cannot win, and tells none of them apart")
    except InputError as error:
        where = f"after {' '.join(map('='.join, rows))}" if rows else "at the start"
        raise InputError(
            f"the strategy {name_of(strategy)} failed {where}, "
            f"with {game.listing(candidates)} left: {error}"
        ) from None
    return engine.numbers[word]


def check_name(name: str) -> str:
    if name not in NAMES:
        raise InputError(f"there is no strategy named {name!r}. Choose from {', '.join(NAMES)}")
    return name


def score_openers(
    engine: Engine, name: str, words: Sequence[str] | None, seed: int
) -> list[tuple[str, float]]:
    """Best first; ties in alphabetical order, with slurs last. The deadline leaves some out."""
    strategy, view = STRATEGIES[name], View(engine, engine.start(), random.Random(seed))
    scored: list[tuple[str, float]] = []
    try:
        pool = strategy.pool(view) if words is None else [engine.numbers[word] for word in words]
        # Only the scores that split the candidates are slow, and they hold word by word.
        slow = strategy.score in (entropy, words_left)
        step = 10**7 // len(view.at.candidates) if slow else len(pool)
        for start in range(0, len(pool), step):
            scored += strategy.ranking(view, pool[start : start + step])
            engine.reporter.progress("openers", len(scored), len(pool))
            if len(scored) < len(pool):
                engine.check_time()
    except OutOfTime:
        engine.reporter.note(
            f"unfinished: only {plural(len(scored), 'word')} could be scored in the time, "
            "so better ones may be missing"
        )
    sign, slurs = 1 if strategy.lowest_wins else -1, engine.game.slurs
    return sorted(scored, key=lambda pair: (sign * pair[1], pair[0] in slurs, pair[0]))


def score_guesses(
    core: Core, rows: Sequence[Move], name: str, seed: int, seconds: float | None
) -> list[tuple[str, float]]:
    """After `rows`, best first. A slur is listed only if it alone is best."""
    game, rest = core.game, core.ask("look", **core.rows(rows), guesses=True)
    if not (left := rest["candidates"]):
        return []
    weighted = game.odds.weights and any(map(game.weight_of.get, left))
    odds = Odds(rest["weights"], rest["exponent"]) if weighted else Odds()
    slurs = game.slurs.intersection(left + rest["guesses"])
    game = game.changed(answers=left, others=rest["guesses"], odds=odds, slurs=slurs)
    engine = Engine(game, core.resources, core.reporter)
    with closing(engine), engine.within(seconds), suppress(OutOfTime):
        at = engine.start(uncapped=True)
        promised = [engine.numbers[word] for word in rest["promised"]]
        at = at._replace(candidates=[*at.candidates, *promised])
        first, *others = STRATEGIES[name].ranking(View(engine, at, random.Random(seed)))
        return [first, *(pair for pair in others if pair[0] not in slurs)]
    return []
