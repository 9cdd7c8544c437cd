"""The standings of a ranking, which may be gathered from a journal and from many machines."""

import heapq
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple

from treebuild.core import NONE, Core, OutOfTime, Score


class ScoredGuess(NamedTuple):
    word: str
    score: Score  # A lower bound, unless exact.
    exact: bool


class Ranking(NamedTuple):
    """What is being ranked. `top` is how many scores must be exact, with their ties; 0 is all.

    No score from `limit` up need be. With `partners`, each word is paired with each of those. A
    result is then a pair, with a space between its words, or a bound on its word's other pairs.
    """

    after: tuple[str, ...] = ()
    top: int = 0
    top_k: int = 0
    limit: Score = NONE
    partners: tuple[str, ...] = ()


def evaluate(
    core: Core,
    ranking: Ranking,
    words: Iterable[str],
    known: Iterable[Score],
    receive: Callable[[list[ScoredGuess]], None],
) -> None:
    """Pass results to `receive` as they come. `known` are the exact scores of other words."""

    def collect() -> None:
        results = core.ask("news")["results"]
        receive([ScoredGuess(word, Score(*score), exact) for word, score, exact in results])

    request = {
        **ranking._asdict(),
        "after": core.tiled(ranking.after),
        "partners": core.tiled(ranking.partners),
        "words": core.tiled(words),
        "known": [score for score in known if score != NONE],
        "time_limit": core.seconds,
    }
    try:
        finished, interrupted = core.run("rank", request, collect)
    finally:
        collect()
    if interrupted or not finished:
        raise KeyboardInterrupt if interrupted else OutOfTime


def score_of(core: Core, opening: Sequence[str], top_k: int) -> Score:
    found: list[ScoredGuess] = []
    evaluate(core, Ranking(tuple(opening[:-1]), 0, top_k), opening[-1:], (), found.extend)
    return found[0].score


class Standings:
    """What is known about a field of words."""

    def __init__(self, core: Core, ranking: Ranking, field: Iterable[str]) -> None:
        self.core, self.ranking, self.reporter = core, ranking, core.reporter
        self.field = list(field)
        self.exact: dict[str, Score] = {}
        self.bounds: dict[str, Score] = {}
        self.on_results: Callable[[list[ScoredGuess]], None] = lambda _: None
        self._leaders: list[tuple[Score, str]] = []
        self._done = 0
        self.tabled: dict[str, Score] = {}  # Every word's score, if a table has those.
        self.uncapped: dict[str, float | None] = {}  # The means of some that have no tree.
        self.looked_up = False

    def consult_table(self, trusted: bool) -> None:
        """If a shipped table is for this ranking and it is `trusted`, no search is left to do."""
        words, ranking = self.core.game.words, self.ranking
        plain = not (ranking.after or ranking.partners or ranking.top_k)
        totals = self.core.ask("totals", words=self.core.tiled(words)) if plain else ()
        for word, total in zip(words, totals, strict=False):
            self.tabled[word] = Score(0, total) if isinstance(total, int) else NONE
            self.uncapped |= {} if isinstance(total, int) else {word: total}
        if totals and trusted:
            self.looked_up = True
            self.add([ScoredGuess(word, self.tabled[word], True) for word in self.field])

    def sort_field(self) -> None:
        after, words = self.core.tiled(self.ranking.after), self.core.tiled(self.field)
        self.field = self.core.search("sort", after=after, words=words)

    def add(self, results: list[ScoredGuess]) -> None:
        for word, score, exact in results:
            (self.exact if exact else self.bounds)[word] = score
        fresh = {(score, word) for word, score, exact in results if exact}
        self._leaders = heapq.nsmallest(max(self.ranking.top, 1), fresh.union(self._leaders))

    def receive(self, results: list[ScoredGuess]) -> None:
        """Take in new results, pass them on and show progress."""
        self.add(results)
        self._done += sum(" " not in result.word for result in results)
        self.on_results(results)
        status = ""
        if (best := self.best()) is not None:
            status = f"best {best[1].replace(' ', ',')} {self.core.describe(best[0])}"
        self.reporter.progress("openers", min(self._done, len(self.field)), len(self.field), status)

    def best(self) -> tuple[Score, str] | None:
        return self._leaders[0] if self._leaders and self._leaders[0][0] < NONE else None

    def known(self, words: Iterable[str]) -> list[Score]:
        """The leading scores, but for those that a search of `words` would count a second time."""
        again = set(words)
        return [score for score, name in self._leaders if name.split(" ")[0] not in again]

    def pending(self) -> list[str]:
        """The words that still need a search. A bound settles only a word outside the top."""
        full = 0 < self.ranking.top == len(self._leaders)
        cutoff = self._leaders[-1][0] if full else NONE
        # A word's pairs come best first, so no more than the top's number of them can matter.
        pairs = Counter(name.split(" ")[0] for name in self.exact if " " in name)
        settled = {w for w, n in pairs.items() if 0 < self.ranking.top <= n}.union(self.exact)
        bounds = ((w, self.bounds.get(w, (0, 0))) for w in self.field if w not in settled)
        # A bound of "no tree" may stand for pairs that a shorter list had no room for.
        partners, limit = self.ranking.partners, self.ranking.limit
        words = [
            w
            for w, bound in bounds
            if bound <= cutoff
            and (bound < limit or (limit == NONE and pairs[w] < len(partners) - 1))
        ]
        self._done = len(self.field) - len(words)
        return words

    def run(self) -> None:
        if words := self.pending():
            evaluate(self.core, self.ranking, words, self.known(words), self.receive)

    def table(self) -> list[tuple[Score, str]]:
        """The exact scores, best first. Words with no tree go by their means without the cap,
        where those are known. Other ties are in alphabetical order, with slurs last."""
        slurs = self.core.game.slurs
        rows = sorted(
            (score, self.uncapped.get(name) or 0, len(slurs.intersection(name.split(" "))), name)
            for name, score in self.exact.items()
        )
        return [(score, word) for score, _, _, word in rows[: self.ranking.top or None]]
