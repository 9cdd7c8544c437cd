"""`compare`: how strategies do on every answer, or on the same random games of several boards."""

from __future__ import annotations

import random
import statistics
import threading
from bisect import bisect_right
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from functools import cache
from itertools import accumulate, islice
from typing import Any, overload

from treebuild.choosing.options import Keywords, Options, Unpack, make_game
from treebuild.commands import common
from treebuild.commands.common import as_played, open_core, shipped_opener
from treebuild.commands.compile import compile_tree
from treebuild.commands.saving import refuse_overlap
from treebuild.commands.text import Printout, columns, game_line, histogram
from treebuild.core import Core, Position, Record
from treebuild.errors import InputError, NoTreeError
from treebuild.game.model import Game
from treebuild.game.moves import boards_of
from treebuild.game.types import Chooser, Path, check_types, whole_number
from treebuild.report import WARN, Reporter
from treebuild.strategies import NAMES, SEARCHES, check_name, grow, name_of
from treebuild.tree.model import Tree
from treebuild.tree.node import Tally

Strategies = str | Chooser | Iterable[str | Chooser] | None
ON_BOARDS = ("top-k", "entropy")  # The player's search, and the plain rule of thumb.


@dataclass(frozen=True)
class Performance:
    """Lost games are played to the end. `gap` is to the `optimal` strategy's mean."""

    strategy: str
    opener: str | None  # None if it differs from game to game.
    mean: float
    worst: int
    failed: int
    gap: float
    histogram: dict[int, int]


@dataclass(frozen=True)
class BoardsPerformance(Performance):
    """`gap` is to the first strategy's mean. The errors are standard errors."""

    games: int
    error: float
    gap_error: float
    lost: float  # The share of the games.


class CompareKeywords(Keywords, total=False):
    games: int | None
    tree: Tree | Path | None
    opener: str | Sequence[str] | None
    top_k: int | None
    seed: int
    plot: Path | None
    reporter: Reporter


@overload
def compare(
    strategies: Strategies = None, *, boards: None = None, **options: Unpack[CompareKeywords]
) -> list[Performance]: ...
@overload
def compare(
    strategies: Strategies = None, *, boards: int, **options: Unpack[CompareKeywords]
) -> list[BoardsPerformance]: ...
def compare(
    strategies: Strategies = None,
    *,
    boards: int | None = None,
    games: int | None = None,
    tree: Tree | Path | None = None,
    opener: str | Sequence[str] | None = None,
    top_k: int | None = None,
    seed: int = 0,
    plot: Path | None = None,
    reporter: Reporter = WARN,
    **options: Unpack[Keywords],
) -> Sequence[Performance]:
    """Play every answer with each strategy; by default, with all that are built in.

    On several `boards`, play so many random `games`.
    """
    check_types(locals() | {"games": None})
    if isinstance(strategies, str):
        strategies = strategies.split(",")
    elif callable(strategies):
        strategies = [strategies]
    known = NAMES if boards is None else ON_BOARDS
    given = [s if callable(s) else check_name(str(s).strip()) for s in strategies or known]
    names = [strategy for n, strategy in enumerate(given) if strategy not in given[:n]]
    width, chosen = common.beam_width(top_k) or common.DEFAULT_TOP_K, Options(**options)
    if boards is None and (games, tree) != (None, None):
        raise InputError("`games` and `tree` go with `boards`")
    if boards is not None:
        if top_k is not None or any(name not in known for name in names):
            raise InputError(
                f"several boards have the strategies {' and '.join(known)}, and no `top_k`"
            )
        size = boards_of(boards, chosen.max_guesses)
        games = whole_number("games", 1000 if games is None else games, 2, 10**7)
        chosen, followed = as_played(chosen, tree, reporter, boards)
        opener = opener or (followed.opener if followed else None)
    if plot is not None:
        from treebuild.commands.plot import file_type

        file_type(plot)
        refuse_overlap(options, {"plot": plot})
    with open_core(chosen, reporter) as core:
        game, opening = core.game, core.game.opening(opener)
        results: Sequence[Performance]
        if games is None:
            common.only_for_the_mean(game)
            results, cap = _on_one_board(core, names, opening, width, seed), game.rules.max_guesses
        else:
            cap = core.ask("look at boards", **size, **core.rows(()), brief=True)["cap"]
            opening = opening or core.search("opener", **shipped_opener(game))[:1]
            size["max_guesses"] = cap
            results = _on_boards(core, size, list(map(str, names)), opening, games, seed)
        if plot is not None:
            _draw(results, cap, plot, reporter)
        return results


def _random_games(core: Core, forced: Sequence[str], seed: int) -> dict[str, int]:
    """A fresh game for each answer."""
    rng, start = random.Random(seed), core.start(uncapped=True)
    guesses_by_word = {}
    # By the guesses so far, and the colours of all but the last. Many games share a split.
    splits: dict[tuple[int | str, ...], dict[str, Position]] = {}
    for secret in start.candidates:
        at, later = start, [core.numbers[word] for word in forced]
        path: tuple[int | str, ...] = ()
        while True:
            guess = rng.choice(at.candidates)
            if later and core.is_forced(at, later[0]):
                guess = later.pop(0)
            else:
                later = []
            if guess == secret:
                break
            if (path := (*path, guess)) not in splits:
                splits[path] = core.split(at, guess)
            colours = core.game.feedback(core.game.words[guess], core.game.words[secret])
            at, path = splits[path][colours], (*path, colours)
        guesses_by_word[core.game.words[secret]] = len(at.played) + 1
    return guesses_by_word


def _searched(core: Core, forced: Sequence[str], top_k: int) -> dict[str, int]:
    try:
        return compile_tree(core, forced, top_k).root.solved()
    except NoTreeError:
        core.reporter.note(
            f"{'top-k' if top_k else 'optimal'} has no tree within the cap, so it plays without one"
        )
        return compile_tree(core, forced, top_k, capped=False).root.solved()


def _on_one_board(
    core: Core, strategies: Sequence[str | Chooser], forced: Sequence[str], top_k: int, seed: int
) -> list[Performance]:
    game, reporter, opening = core.game, core.reporter, forced
    if not forced:
        opener, source = core.search("opener", **shipped_opener(game))
        opening = [opener]
        reporter.note(f"the optimum here is the best tree for {opener}, the opener from {source}")
    optimal = _searched(core, opening, 0)
    optimum = Tally.of(game, optimal).units

    results = []
    for done, strategy in enumerate(strategies):
        reporter.progress("strategies", done, len(strategies), name := name_of(strategy))
        if strategy in SEARCHES:
            first: str | None = opening[0]
            played = optimal if name == "optimal" else _searched(core, opening, top_k)
        elif strategy == "random":
            first, played = forced[0] if forced else None, _random_games(core, forced, seed)
        else:
            root = grow(core, strategy, forced, seed)
            first, played = root.guess, root.solved()
        tally = Tally.of(game, played)
        failed = sum(0 < game.rules.max_guesses < guesses for guesses in played.values())
        mean, gap = tally.units / game.weight, (tally.units - optimum) / game.weight
        counts = tally.histogram
        results.append(Performance(name, first, mean, max(counts), failed, gap, counts))
    return results


def secrets(game: Game, boards: int, seed: int) -> Iterator[list[str]]:
    """Different answers, each combination as often as the product of its weights."""
    # ways[k][n] sums those products over the choices of k among the first n answers.
    ways, rng = [[1] * (len(game.answers) + 1)], random.Random(seed)
    for _ in range(boards):
        ways.append([0, *accumulate(map(int.__mul__, ways[-1], game.weight_of.values()))])
    if not ways[-1][-1]:
        raise InputError(f"{boards} boards need as many answers that weigh more than 0")
    while True:
        last = [len(game.answers)]
        for sums in ways[:0:-1]:
            last.append(bisect_right(sums, rng.randrange(sums[last[-1]])) - 1)
        yield [game.answers[number] for number in last[1:]]


def _on_boards(
    core: Core, size: Record, names: Sequence[str], opening: Sequence[str], games: int, seed: int
) -> list[BoardsPerformance]:
    game, own, cap = core.game, threading.local(), size["max_guesses"]

    def move(name: str, words: tuple[str, ...], boards: tuple[tuple[str, ...], ...]) -> str:
        own.core = getattr(own, "core", None) or Core(game, core.resources)
        rows = zip(words, map(",".join, zip(*boards, strict=True)), strict=True)
        how = {"opener": core.tiled(opening), "brief": True, "plain": name == "entropy"}
        return str(own.core.ask("next on boards", **core.rows(rows), **size, **how))

    second = cache(move)  # It takes longest, and comes up again.

    def guesses(name: str, hidden: list[str]) -> int:
        words, boards = [opening[0]], [[game.feedback(opening[0], word)] for word in hidden]
        while not set(hidden) <= set(words):
            ask = second if len(words) == 1 else move
            guess = ask(name, tuple(words), tuple(sorted(map(tuple, boards))))
            for board, word in zip(boards, hidden, strict=True):
                board.append("" if word in words else game.feedback(guess, word))
            words.append(guess)
        return len(words)

    played: list[list[int]] = []
    sample = islice(secrets(game, size["boards"], seed), games)
    with ThreadPoolExecutor(core.resources["threads"] or core.resources["cores"]) as pool:
        while batch := list(islice(sample, 200)):
            for result in pool.map(lambda hidden: [guesses(n, hidden) for n in names], batch):
                played.append(result)
                core.reporter.progress("games", len(played), games)

    def estimate(values: Sequence[int]) -> tuple[float, float]:
        return statistics.fmean(values), statistics.stdev(values) / games**0.5

    results = []
    for name, counts in zip(names, zip(*played, strict=True), strict=True):
        mean, error = estimate(counts)
        gap, gap_error = estimate([n - each[0] for n, each in zip(counts, played, strict=True)])
        failed, histogram = sum(0 < cap < n for n in counts), dict(sorted(Counter(counts).items()))
        usual = name, ",".join(opening), mean, max(counts), failed, gap, histogram
        results.append(BoardsPerformance(*usual, games, error, gap_error, failed / games))
    return results


def printout(reporter: Reporter, tree: Tree | Path | None = None, **arguments: Any) -> Printout:
    options, boards = Options.among(arguments), arguments.get("boards")
    if boards is not None:
        options, tree = as_played(options, tree, reporter, boards)
    game = make_game(options, reporter)
    rows = compare(**arguments, game=game, tree=tree, reporter=reporter)
    return Printout(lambda: rows, lambda: [_text(rows), game_line(game, boards or 1)])


def _text(rows: Sequence[Performance]) -> str:
    sampled = [row for row in rows if isinstance(row, BoardsPerformance)]
    text = columns(
        ("<strategy", [r.strategy for r in rows]),
        ("<opener", [r.opener or "(any)" for r in rows]),
        (">mean", [f"{r.mean:.4f}" for r in rows]),
        (">error?", [f"{r.error:.4f}" for r in sampled]),
        (">worst", [r.worst for r in rows]),
        (">lost", [f"{r.lost:.2%}" for r in sampled] or [r.failed for r in rows]),
        (">gap", [f"{r.gap:+.4f}" for r in rows]),
        (">error?", [f"{r.gap_error:.4f}" for r in sampled]),
    )
    if sampled:
        text += f"\nOn the same {sampled[0].games:,} random games. The errors are standard errors."
    if any(r.strategy == "random" for r in rows):
        text += "\nThe random row is one sample: a fresh game for each answer."
    return "\n\n".join([text, *(f"{r.strategy}\n{histogram(r.histogram)}" for r in rows)])


def _draw(results: Sequence[Performance], cap: int, path: Path, reporter: Reporter) -> None:
    from treebuild.commands.plot import GREEN, RED, Figure, save

    columns = min(len(results), 4)
    rows = -(-len(results) // columns)
    figure = Figure(figsize=(2.7 * columns + 0.5, 2.1 * rows + 0.4), layout="constrained")
    grid = figure.subplots(rows, columns, sharey=True, squeeze=False).ravel()
    guesses = range(1, max(result.worst for result in results) + 1)
    for axes, result in zip(grid, results, strict=False):
        games = sum(result.histogram.values())
        shares = [100 * result.histogram.get(count, 0) / games for count in guesses]
        axes.bar(guesses, shares, color=[RED if 0 < cap < n else GREEN for n in guesses])
        opener = result.opener or "any opener"
        title = f"{result.strategy}\n{opener}: {result.mean:.3f}, {result.failed} lost"
        axes.set_title(title, fontsize=10, parse_math=False)
        axes.set_xticks(guesses[:: len(guesses) // 13 + 1])
        axes.spines[["top", "right"]].set_visible(False)
    for axes in grid[len(results) :]:
        axes.set_visible(False)
    figure.supxlabel("guesses", fontsize=10)
    figure.supylabel(f"% of {'games' if hasattr(results[0], 'games') else 'answers'}", fontsize=10)
    save(figure, path, reporter)
