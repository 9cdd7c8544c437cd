"""Strategies: a user's own function, or a well-known rule of thumb, which scores words."""

import random
from collections import Counter
from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from contextlib import suppress
from itertools import chain
from typing import NamedTuple

from treebuild.core import Core, OutOfTime, Position
from treebuild.errors import InputError, NoTreeError
from treebuild.game import builtin
from treebuild.game.model import Move, Odds
from treebuild.game.types import Chooser
from treebuild.report import plural
from treebuild.tree.model import Tree
from treebuild.tree.node import MAX_DEPTH, Columns, Node

SEARCHES = ("top-k", "optimal")  # The strategies that are the compiler.
SHORTLIST = 10  # How many words `common-word` chooses among.
SWITCH_BITS = 1.2


class View:
    """A position, as the strategies see it."""

    def __init__(self, core: Core, at: Position, rng: random.Random) -> None:
        self.core, self.at, self.rng = core, at, rng

    def tells(self, guess: int) -> bool:
        return guess in self.at.candidates or len(self.core.split(self.at, guess)) > 1

    def everything(self) -> list[int]:
        """The legal guesses, candidates first."""
        return list(self.core.ask("legal", at=self.at._asdict()))

    def tally(
        self, words: Sequence[int], traits: Callable[[Sequence[str]], Iterable[Hashable]]
    ) -> list[float]:
        """For each word, how often its traits occur among the candidates."""
        text, split = self.core.game.words, self.core.game.split
        counts = Counter(t for word in self.at.candidates for t in traits(split(text[word])))
        return [sum(counts[trait] for trait in traits(split(text[word]))) for word in words]

    def distinct_letters(self, words: Sequence[int]) -> list[float]:
        return [len(set(self.core.game.split(self.core.game.words[word]))) for word in words]

    def letter_frequency(self, words: Sequence[int]) -> list[float]:
        return self.tally(words, iter)

    def letter_coverage(self, words: Sequence[int]) -> list[float]:
        return self.tally(words, lambda word: ((c, word[:i].count(c)) for i, c in enumerate(word)))

    def position_frequency(self, words: Sequence[int]) -> list[float]:
        return self.tally(words, enumerate)

    def commonness(self, words: Sequence[int]) -> list[float]:
        """A word's weight if it is on the shortlist by position frequency, else 0."""
        game, text = self.core.game, self.core.game.words
        shortlist = set(_best_first(words, self.position_frequency(words))[:SHORTLIST])
        if game.odds.weights:
            return [game.total(game.weight_of.get(text[w], 0)) * (w in shortlist) for w in words]
        return [builtin.commonness().get(text[w], 0) * (w in shortlist) for w in words]

    def words_left(self, words: Sequence[int]) -> list[float]:
        return self.core.spreads(self.at, words)[1]

    def entropy(self, words: Sequence[int]) -> list[float]:
        return self.core.spreads(self.at, words)[0]

    def candidates(self) -> Sequence[int]:
        return self.at.candidates

    def by_position(self) -> Sequence[int]:
        return _best_first(self.at.candidates, self.position_frequency(self.at.candidates))

    def candidates_unless_poor(self) -> Sequence[int]:
        bits, left = self.core.spreads(self.at, self.at.candidates)
        return (
            self.everything() if bits[left.index(min(left))] < SWITCH_BITS else self.at.candidates
        )


def _best_first(words: Sequence[int], scores: list[float]) -> list[int]:
    return [words[i] for i in sorted(range(len(words)), key=scores.__getitem__, reverse=True)]


class Strategy(NamedTuple):
    """Of the words in `pool`, plays the first with the best `score`."""

    score: Callable[[View, Sequence[int]], list[float]]
    pool: Callable[[View], Sequence[int]] = View.candidates
    lowest_wins: bool = False

    def pick(self, view: View) -> int:
        words = self.pool(view)
        scores = self.score(view, words)
        best, core = min(scores) if self.lowest_wins else max(scores), view.core
        tied = (word for word, score in zip(words, scores, strict=True) if score == best)
        first = next(tied)
        slurs = core.game.slurs
        return next((w for w in chain([first], tied) if core.game.words[w] not in slurs), first)

    def ranking(self, view: View, words: Sequence[int] | None = None) -> list[tuple[str, float]]:
        """Words and their scores, best first."""
        words = self.pool(view) if words is None else words
        game, sign = view.core.game, 1 if self.lowest_wins else -1
        scored = zip(map(game.words.__getitem__, words), self.score(view, words), strict=True)
        return sorted(scored, key=lambda pair: (sign * pair[1], pair[0] in game.slurs))


STRATEGIES = {
    "random": Strategy(lambda view, words: [view.rng.random() for _ in words]),
    "distinct-letters": Strategy(View.distinct_letters),
    "letter-frequency": Strategy(View.letter_frequency),
    "letter-coverage": Strategy(View.letter_coverage),
    "position-frequency": Strategy(View.position_frequency),
    "common-word": Strategy(View.commonness, View.by_position),
    "greedy-candidates": Strategy(View.words_left, lowest_wins=True),
    "greedy-switch": Strategy(View.words_left, View.candidates_unless_poor, lowest_wins=True),
    "entropy": Strategy(View.entropy, View.everything),
}
NAMES = (*STRATEGIES, *SEARCHES)


def name_of(strategy: str | Chooser) -> str:
    return strategy if isinstance(strategy, str) else getattr(strategy, "__name__", "function")


def pick(strategy: str | Chooser, view: View) -> int:
    """The strategy's word, which wins or tells something."""
    core, at = view.core, view.at
    if len(at.candidates) == 1:
        return at.candidates[0]
    if isinstance(strategy, str):
        guess = STRATEGIES[strategy].pick(view)
        return guess if view.tells(guess) else at.candidates[0]  # Words of weight 0 give no score.

    game, words = core.game, core.game.words
    candidates = [words[word] for word in sorted(at.candidates)]
    rows = [(words[word], game.feedback(words[word], candidates[0])) for word in at.played]
    anything = game.rules.mode == "normal"
    legal = list(words) if anything else [words[word] for word in sorted(view.everything())]
    chosen = strategy(candidates.copy(), legal, rows.copy())
    try:
        word = game.accepted(chosen)
        if fault := core.ask("violation", word=core.tiled([word]), rows=core.rows(rows)["rows"]):
            raise InputError(f"{word} is illegal in {game.rules.mode} mode: {fault}")
        if not view.tells(core.numbers[word]):
            raise InputError(f"{word} gets nowhere: it cannot win, and tells none of them apart")
    except InputError as error:
        where = f"after {' '.join(map('='.join, rows))}" if rows else "at the start"
        raise InputError(
            f"the strategy {name_of(strategy)} failed {where}, "
            f"with {game.listing(candidates)} left: {error}"
        ) from None
    return core.numbers[word]


def check_name(name: str) -> str:
    if name not in NAMES:
        raise InputError(f"there is no strategy named {name!r}. Choose from {', '.join(NAMES)}")
    return name


def score_openers(
    core: Core, name: str, words: Sequence[str] | None, seed: int
) -> list[tuple[str, float]]:
    """Best first; ties in alphabetical order, with slurs last. The deadline leaves some out."""
    strategy, view = STRATEGIES[name], View(core, core.start(), random.Random(seed))
    scored: list[tuple[str, float]] = []
    try:
        pool = strategy.pool(view) if words is None else [core.numbers[word] for word in words]
        # Only the scores that split the candidates are slow, and they hold word by word.
        slow = strategy.score in (View.entropy, View.words_left)
        step = 10**7 // len(view.at.candidates) if slow else len(pool)
        for start in range(0, len(pool), step):
            scored += strategy.ranking(view, pool[start : start + step])
            core.reporter.progress("openers", len(scored), len(pool))
            if len(scored) < len(pool):
                core.check_time()
    except OutOfTime:
        core.reporter.note(
            f"unfinished: only {plural(len(scored), 'word')} could be scored in the time, "
            "so better ones may be missing"
        )
    sign, slurs = 1 if strategy.lowest_wins else -1, core.game.slurs
    return sorted(scored, key=lambda pair: (sign * pair[1], pair[0] in slurs, pair[0]))


def score_guesses(
    core: Core, rows: Sequence[Move], name: str, seed: int, seconds: float | None
) -> list[tuple[str, float]]:
    """After `rows`, best first. A slur is listed only if it alone is best."""
    game, rest = core.game, core.ask("look", **core.rows(rows), legal=True)
    if not (left := rest["candidates"]):
        return []
    weighted = game.odds.weights and any(map(game.weight_of.get, left))
    odds = Odds(rest["weights"], rest["exponent"]) if weighted else Odds()
    slurs = game.slurs.intersection(left + rest["legal"])
    game = game.changed(answers=left, others=rest["legal"], odds=odds, slurs=slurs)
    core = Core(game, core.resources, core.reporter)
    with core, core.within(seconds), suppress(OutOfTime):
        at = core.start(uncapped=True)
        promised = [core.numbers[word] for word in rest["promised"]]
        at = at._replace(candidates=[*at.candidates, *promised])
        first, *others = STRATEGIES[name].ranking(View(core, at, random.Random(seed)))
        return [first, *(pair for pair in others if pair[0] not in slurs)]
    return []


def grow(core: Core, strategy: str | Chooser, forced: Sequence[str], seed: int) -> Node:
    """The tree that a strategy plays. It takes no notice of the cap."""
    rng = random.Random(seed)

    def play(node: Node, at: Position, guess: int) -> dict[str, Position]:
        parts = core.split(at, guess)
        node.guess, node.wins = core.game.words[guess], guess in at.candidates
        node.children = {colours: Node("") for colours in sorted(parts)}
        return parts

    def force(node: Node, at: Position, later: list[int]) -> Iterator[tuple[Node, Position]]:
        if later and core.is_forced(at, later[0]):
            for colours, part in play(node, at, later[0]).items():
                yield from force(node.children[colours], part, later[1:])
        else:
            yield node, at

    # The order of the choices decides what a seed gives: largest branch first, then depth first.
    # A strategy can go a thousand guesses deep, which is too far for recursion.
    root = Node("")
    branches = force(root, core.start(uncapped=True), [core.numbers[word] for word in forced])
    waiting = sorted(branches, key=lambda branch: -len(branch[1].candidates))[::-1]
    while waiting:
        core.check_time()
        node, at = waiting.pop()
        parts = play(node, at, pick(strategy, View(core, at, rng)))
        waiting += [(child, parts[colours]) for colours, child in reversed(node.children.items())]
    return root


def strategy_tree(
    core: Core,
    strategy: str | Chooser,
    forced: Sequence[str],
    seed: int,
    time_limit: float | None,
    fallback: bool,
) -> Tree:
    """A strategy as an ordinary tree. If it breaks the cap, the tree's game has none."""
    game, name = core.game, name_of(strategy)
    try:
        with core.within(time_limit):
            root = grow(core, strategy, forced, seed)
    except OutOfTime:
        raise NoTreeError("the strategy found no tree within the time limit") from None
    needed = root.solved().values()
    if max(needed) > MAX_DEPTH:
        raise InputError(
            f"{name} needs {max(needed):,} guesses for a word, and trees hold at most {MAX_DEPTH}"
        )
    cap = game.rules.max_guesses
    if lost := sum(0 < cap < guesses for guesses in needed):
        core.reporter.note(
            f"{name} needs more than {cap} guesses for {plural(lost, 'answer')}, "
            "so the tree is saved without a cap"
        )
        game = game.with_rules(max_guesses=0)
    bound = core.search("bound", forced=core.tiled(forced), uncapped=True)
    if fallback:
        root = Columns(core.search("cover", nodes=Columns.of(root, game).record), game).root()
    tree = Tree(game, root, method=f"strategy {name}", forced=forced, bound=bound)
    tree.proven = tree.tally.units == bound
    tree.best_opener_proven = tree.proven and not forced
    return tree
