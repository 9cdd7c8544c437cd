"""How hard each answer is for a player who guesses as people do, and not by one fixed tree.

This player always tries an answer that still fits, which every mode allows. It draws that word by
its weight, and favours words with many different letters.
"""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from treebuild.machine import require_room_for_numpy
from treebuild.search.engine import Engine

require_room_for_numpy()
import numpy as np  # noqa: E402

from treebuild.proof.board import Array, tile_codes  # noqa: E402

MOST_GAMES, FEWEST_GAMES = 500, 50  # For each answer.
ALL_GAMES, BATCH = 2_000_000, 100_000
CAPS = range(1, 11)
REPEAT = 1 / 3  # What each repeated letter multiplies a word's appeal by.


@dataclass(frozen=True)
class Difficulty:
    word: str
    mean: float  # Lost games are played to the end.
    lost: float  # The share of games.


class Simulation(NamedTuple):
    difficulty: list[Difficulty]  # Hardest first.
    lost_by_cap: dict[int, float]  # Each answer counts by its weight.
    games: int  # For each answer.
    finished: bool


def _feedback(guesses: Array, secrets: Array) -> Array:
    """Pair by pair. Each array has a row for each tile."""
    green, code = guesses == secrets, np.zeros(guesses.shape[1], np.int64)
    for i, letter in enumerate(guesses):
        spare = ((secrets == letter) & ~green).sum(0) - ((guesses[:i] == letter) & ~green[:i]).sum(
            0
        )
        code = 3 * code + np.where(green[i], 2, spare > 0)
    return code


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
        key = position * 3 ** len(letters) + _feedback(letters[:, guesses], letters[:, secrets])
        going = np.flatnonzero(guesses != secrets)
        if not len(going):
            break
        going = going[np.argsort(key[going], kind="stable")]
        games, position = games[going], np.cumsum(np.diff(key[going], prepend=-1) != 0)
    return needed.reshape(rounds, count)


def simulate(engine: Engine, forced: Sequence[str], seed: int) -> Simulation:
    """The engine's deadline leaves fewer games, but at least one batch."""
    game = engine.game
    letters = tile_codes([game.split(word) for word in game.words]).T
    repeats = [game.length - len(set(game.split(word))) for word in game.answers]
    weights = np.array(list(game.weight_of.values()), float)
    appeal = (weights + 1e-9) * REPEAT ** np.array(repeats)
    opening = [
        game.words.index(word) for word in forced[: None if game.rules.mode == "normal" else 1]
    ]
    rng, step = np.random.default_rng(seed), BATCH // len(appeal) + 1
    wanted = max(FEWEST_GAMES, min(MOST_GAMES, ALL_GAMES // len(appeal)))
    needed = _play(letters, appeal, opening, min(step, wanted), rng)
    while len(needed) < wanted and engine.seconds > 0:
        engine.reporter.progress("games", len(needed), wanted)
        more = _play(letters, appeal, opening, min(step, wanted - len(needed)), rng)
        needed = np.concatenate([needed, more])
    lost = (needed > (game.limit or np.inf)).mean(0)
    rows = map(Difficulty, game.answers, needed.mean(0).tolist(), lost.tolist())
    return Simulation(
        sorted(rows, key=lambda row: (-row.mean, row.word)),
        {cap: float(np.average((needed > cap).mean(0), weights=weights)) for cap in CAPS},
        len(needed),
        len(needed) == wanted,
    )
