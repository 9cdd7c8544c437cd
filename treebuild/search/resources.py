"""How many threads, how much memory and which kernel a search gets."""

from __future__ import annotations

import os
from typing import NamedTuple

from treebuild.errors import InputError
from treebuild.game.model import Game
from treebuild.game.options import whole_number
from treebuild.machine import MB, available_bytes, usable_cores
from treebuild.search import _core

# In the order of their bits in csrc/base/types.hpp.
PRUNINGS = (
    "part-count-bound",
    "exact-shortcut",
    "memo",
    "node-tables",
    "dominance",
    "sorted-stop",
    "staged-cutoff",
    "shared-deficit",
    "cell-tables",
    "killers",
    "families",
    "windows",
    "relaxation",
    "family-cover",
    "peeling",
    "large-parts",
    "fit-first",
    "thrift",
)


class Resources(NamedTuple):
    threads: int
    table_bytes: int  # For each thread.
    memo_bytes: int
    kernel: str
    prunings: int = (1 << len(PRUNINGS)) - 1


def choose_kernel() -> str:
    usable = _core.kernels()
    kernel = os.environ.get("TREEBUILD_KERNEL") or usable[0]
    if kernel not in usable:
        raise InputError(
            f"TREEBUILD_KERNEL is {kernel!r}, but this processor runs {', '.join(usable)}"
        )
    return kernel


def allot(
    game: Game, threads: int | None = None, memory: int | None = None, repeatable: bool = False
) -> Resources:
    """Share out `memory` MB. Refuses a game that cannot run well in it.

    If `repeatable`, the defaults are one thread and an amount that depends on the game alone.
    """
    words, answers = len(game.words), len(game.answers)
    code_bytes = 1 if game.length <= 5 else 2
    features = 2 * game.length * min(len(set(game.letter_codes())), words)
    # The interpreter, the lists and the tree; then the root table and its bit sets.
    shared = 32 * MB + 1000 * words + int(features * words * (code_bytes + 0.25))
    scratch: int = 3 * MB + 150 * words + 160 * answers + 64 * 3**game.length
    least_table = (min(answers // 8, 2048) + features) * words * code_bytes

    def need(count: int) -> int:
        return shared + count * (scratch + least_table) + 2 * MB

    if memory is not None:
        budget = whole_number("--memory", memory, 1, 2**30) * MB
    else:
        budget = need(1) + 128 * MB if repeatable else available_bytes() // 2
    if threads is None and repeatable:
        threads = 1
    elif threads is None:
        threads = max(
            [1] + [count for count in range(1, usable_cores() + 1) if need(count) <= budget]
        )
    threads = whole_number("--threads", threads, 1, 1024)
    if need(threads) > budget:
        raise InputError(
            f"this game's tables need {-(-need(threads) // MB):,} MB with {threads} "
            f"thread{'s' * (threads > 1)}, but --memory allows {budget // MB:,} MB"
        )
    spare = budget - need(threads)
    if not repeatable:
        spare = min(spare, 2 * available_bytes())
    table_bytes = least_table + min(spare // 3 // threads, 48 * least_table + 64 * MB)
    memo_bytes = 2 * MB + spare - threads * (table_bytes - least_table)
    # A small game has few positions, and reserving memory for more is not free everywhere.
    most = 2 * MB + 2000 * words + max(4 * answers**3, 128 << min(answers, 23))
    return Resources(threads, table_bytes, min(memo_bytes, most), choose_kernel())
