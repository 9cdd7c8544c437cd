"""`audit`: one report on a game's lists, for those who make the game.

An answer's difficulty is for a player who guesses as people do, and not by one fixed tree. That
player always tries an answer that still fits, which every mode allows. It draws that word by its
weight, and favours words with many different letters.
"""

from __future__ import annotations

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from textwrap import fill
from typing import Any

from treebuild.choosing.options import Keywords, Options, Unpack, make_game
from treebuild.commands.common import open_core
from treebuild.commands.compile import compile_tree
from treebuild.commands.text import Hint, Printout, columns, describe_game, table
from treebuild.core import UNLIMITED, Core, OutOfTime
from treebuild.errors import NoTreeError
from treebuild.game.model import Game, Odds, Rules
from treebuild.game.types import check_types, time_allowed, whole_number
from treebuild.machine import require_room_for_numpy
from treebuild.report import WARN, Reporter, plural
from treebuild.tree import replay
from treebuild.tree.model import Tree

require_room_for_numpy()
import numpy as np  # noqa: E402

from treebuild.proof.arrays import Array, feedback, tile_codes  # noqa: E402

DROP_BUDGET = 400_000_000  # To look for fewer answers to drop: a few seconds.
CAP_BUDGET = 100_000_000  # To settle each other cap: about a second.
MOST_GAMES, FEWEST_GAMES = 500, 50  # For each answer.
ALL_GAMES, BATCH = 2_000_000, 100_000
CAPS = range(1, 11)
REPEAT = 1 / 3  # What each repeated letter multiplies a word's appeal by.
SHOWN = 10


@dataclass(frozen=True)
class Difficulty:
    word: str
    mean: float  # Lost games are played to the end.
    lost: float  # The share of games.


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
    least_cap: int | None = None  # The smallest that was shown to be winnable.
    least_cap_proven: bool = False  # One guess fewer was shown not to be.


def audit(
    opener: str | Sequence[str] | None = None,
    *,
    seed: int = 0,
    time_limit: float | None = None,
    reporter: Reporter = WARN,
    **options: Unpack[Keywords],
) -> Audit:
    """Whether every answer can be won, the traps, what to drop, and each answer's difficulty."""
    check_types(locals())
    seed = whole_number("seed", seed, 0, 2**63)
    time_allowed(time_limit)
    with open_core(Options(**options), reporter, repeatable=True) as core, core.within(time_limit):
        core.game.rules.need_colours("an audit")
        return _audit(core, core.game.opening(opener), seed)


def _quick_tree(
    given: Core, game: Game, forced: Sequence[str], budget: int = 0, fit: int = UNLIMITED
) -> Tree | None:
    """Any tree, or the best within a `budget`; None if there is none. It keeps to the deadline, and
    raises NoTreeError if the work to `fit` any tree runs out."""
    given.check_time()
    with Core(game, given.resources, given.reporter) as core:
        core.deadline = given.deadline
        try:
            tree = compile_tree(core, forced, budget=budget, fit_budget=fit)
        except NoTreeError as error:
            if error.proven:
                return None
            given.check_time()
            raise
    replay.verify(tree)
    return tree


def _try_other_caps(given: Core, game: Game, forced: Sequence[str], caps: dict[int, bool]) -> None:
    """`caps` says which are winnable. It gains those below the least such, as far as is quick."""
    if not any(caps.values()) and (
        free := _quick_tree(given, game.with_rules(max_guesses=0), forced)
    ):
        caps[free.worst] = True
    with suppress(NoTreeError):
        while (cap := min(c for c in caps if caps[c]) - 1) and cap not in caps:
            tree = _quick_tree(given, game.with_rules(max_guesses=cap), forced, fit=CAP_BUDGET)
            caps[tree.worst if tree else cap] = bool(tree)


def _without(game: Game, words: Sequence[str]) -> Game:
    answers = sorted(set(game.answers).difference(words))
    return game.changed(answers=answers, others=sorted([*game.others, *words]))


def _audit(given: Core, forced: Sequence[str], seed: int) -> Audit:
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
    caps: dict[int, bool] = {}
    with suppress(OutOfTime):
        winnable = proven = (tree := _quick_tree(given, plain, forced)) is not None
        caps[tree.worst if tree else game.limit] = winnable
        # The answers that the tree with most wins loses are the fewest that can be dropped.
        counting = plain.with_rules(max_guesses=0, objective="wins", within=game.limit)
        if not winnable and (best := _quick_tree(given, counting, forced, DROP_BUDGET)):
            late = sorted(w for w, guesses in best.root.solved().items() if guesses > game.limit)
            if len(late) < len(plain.answers):
                mended = _quick_tree(given, _without(plain, late), forced or [best.opener])
                if mended is None:
                    raise NoTreeError(f"dropping {game.listing(late)} gives no tree after all")
            drop, proven = late, bool(best.missed_proven) or len(late) == 1
        _try_other_caps(given, plain, forced, caps)
        settled = True
    least = min((cap for cap in caps if caps[cap]), default=0)

    difficulty, lost_by_cap, games, simulated = _simulate(given, forced, seed)
    if not (settled and simulated):
        given.reporter.note("unfinished: the time ran out, so this is what was known by then")
    mean = {row.word: row.mean for row in difficulty}
    traps = sorted(
        game.families().values(), key=lambda w: (-len(w), -sum(map(mean.__getitem__, w)))
    )
    return Audit(
        winnable,
        tree.opener if tree else forced[0] if forced else None,
        traps,
        drop,
        difficulty,
        mended.opener if mended else None,
        proven,
        games,
        lost_by_cap,
        settled and simulated,
        least or None,
        least == 1 or least - 1 in caps,
    )


def _play(
    letters: Array, appeal: Array, forced: Sequence[int], rounds: int, rng: np.random.Generator
) -> Array:
    """The guesses needed, by round and answer. The games of a round share their choices."""
    count = len(appeal)
    needed = np.zeros(rounds * count, np.int64)
    games = np.arange(len(needed))
    position = games // count  # Games with the same rows so far lie together, and share this.
    for turn in range(1, len(forced) + count + 1):
        secrets = games % count
        if turn <= len(forced):
            guesses = np.full(len(games), forced[turn - 1])
        else:
            starts = np.flatnonzero(np.diff(position, prepend=-1))
            sizes = np.diff(starts, append=len(games))
            # The first of several exponential clocks to ring is drawn by its rate.
            clock = rng.exponential(size=len(games)) / appeal[secrets]
            first = np.flatnonzero(clock == np.repeat(np.minimum.reduceat(clock, starts), sizes))
            guesses = np.repeat(secrets[first[np.searchsorted(first, starts)]], sizes)
        needed[games] = turn
        key = position * 3 ** len(letters) + feedback(letters[:, guesses].T, letters[:, secrets].T)
        going = np.flatnonzero(guesses != secrets)
        if not len(going):
            break
        going = going[np.argsort(key[going], kind="stable")]
        games, position = games[going], np.cumsum(np.diff(key[going], prepend=-1) != 0)
    return needed.reshape(rounds, count)


def _simulate(
    core: Core, forced: Sequence[str], seed: int
) -> tuple[list[Difficulty], dict[int, float], int, bool]:
    """The answers, hardest first; the weight that each cap loses; the games for each answer; and
    whether those are all that were wanted. The deadline leaves fewer, but at least one batch."""
    game = core.game
    letters = tile_codes([game.split(word) for word in game.words]).T
    repeats = [game.length - len(set(game.split(word))) for word in game.answers]
    weights = np.array(list(game.weight_of.values()), float)
    appeal = (weights + 1e-9) * REPEAT ** np.array(repeats)
    opening = [core.numbers[word] for word in forced[: None if game.rules.mode == "normal" else 1]]
    rng, step = np.random.default_rng(seed), BATCH // len(appeal) + 1
    wanted = max(FEWEST_GAMES, min(MOST_GAMES, ALL_GAMES // len(appeal)))
    needed = _play(letters, appeal, opening, min(step, wanted), rng)
    while len(needed) < wanted and core.seconds > 0:
        core.reporter.progress("games", len(needed), wanted)
        more = _play(letters, appeal, opening, min(step, wanted - len(needed)), rng)
        needed = np.concatenate([needed, more])
    lost = (needed > (game.limit or np.inf)).mean(0)
    rows = map(Difficulty, game.answers, needed.mean(0).tolist(), lost.tolist())
    return (
        sorted(rows, key=lambda row: (-row.mean, row.word)),
        {cap: float(np.average((needed > cap).mean(0), weights=weights)) for cap in CAPS},
        len(needed),
        len(needed) == wanted,
    )


def printout(reporter: Reporter, **arguments: Any) -> Printout:
    game = make_game(Options.among(arguments), reporter)
    result = audit(**arguments, game=game, reporter=reporter)
    played = Hint(f"Each answer had {result.games} games of human-like play. `csv` lists them all.")
    return Printout(
        lambda: result,
        lambda: [_text(result, game, game.opening(arguments.get("opener"))), "", played],
        lambda: (["word", "mean", "lost"], map(vars, result.difficulty)),
    )


def _verdict(result: Audit, game: Game, forced: list[str]) -> str:
    what = "accepted word" if game.rules.never_lose else "answer"
    within = f" within {plural(game.limit, 'guess')}" * bool(game.limit)
    start = ",".join(forced) or result.opener
    if result.winnable is None:
        return f"Not settled in the time: whether every {what} can be won{within}."
    if result.winnable:
        return f"Winnable: starting with {start}, every {what} can be won{within}."
    none = f"after {start}, no play" if start else "no opener"
    verdict = f"Not winnable: {none} wins every {what}{within}."
    if not result.opener_after_drop:
        return verdict
    least = "the fewest that will do" if result.drop_proven else "fewer may do"
    return (
        f"{verdict}\nDrop {plural(len(result.drop), what)} ({least}), and "
        f"{result.opener_after_drop} wins all the rest:\n"
        + fill(game.listing(result.drop, 300, " "), 88, initial_indent="  ", subsequent_indent="  ")
    )


def _text(result: Audit, game: Game, forced: list[str]) -> str:
    parts = [f"{describe_game(game)}\n{_verdict(result, game, forced)}"]
    if cap := result.least_cap:
        fewer = (
            "No smaller one is"
            if result.least_cap_proven
            else "A smaller one may be too: audit that cap to find out"
        )
        parts[0] += f"\nA cap of {plural(cap, 'guess')} is winnable. {fewer}."
    if result.traps:
        patterns = {tuple(words): pattern for pattern, words in game.families().items()}
        lines = (
            [patterns.get(tuple(words), ""), len(words), game.listing(words, 10, " ")]
            for words in result.traps[:SHOWN]
        )
        parts.append(table("<><", ["trap", "size", "answers"], lines))
    rated = [row for row in result.difficulty if row.word not in game.slurs]
    for title, rows in (("hardest", rated[:SHOWN]), ("easiest", rated[SHOWN:][:-4:-1])):
        cells = [[row.word, f"{row.mean:.2f}", f"{row.lost:.1%}"] for row in rows]
        parts += [table("<>>", [title, "mean", "lost"], cells)] * bool(cells)
    caps = [(f">{cap}", [f"{share:.2%}"]) for cap, share in result.lost_by_cap.items()]
    parts.append(columns(("<cap", ["lost"]), *caps))
    return "\n\n".join(parts)
