"""How many threads, how much memory and which kernel a search gets."""

from __future__ import annotations

import os
import re
from typing import NamedTuple

from treebuild.errors import InputError
from treebuild.game.model import Game
from treebuild.game.options import whole_number
from treebuild.search import _core

MB = 1 << 20
# In the order of their bits in csrc/types.hpp.
RULES = (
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
    "thrift",
)


class Resources(NamedTuple):
    threads: int
    table_bytes: int  # For each thread.
    memo_bytes: int
    kernel: str
    rules: int = (1 << len(RULES)) - 1


def _numbers_in(path: str, pattern: str) -> list[int]:
    try:
        with open(path, encoding="ascii") as file:
            found = re.search(pattern, file.read())
    except (OSError, ValueError):
        return []
    return [int(number) for number in found.groups()] if found else []


def usable_cores() -> int:
    cores = (
        len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
    )
    if quota := _numbers_in("/sys/fs/cgroup/cpu.max", r"^(\d+) (\d+)"):
        cores = min(cores, -(-quota[0] // quota[1]))
    return cores


def available_bytes() -> int:
    limits = [kb << 10 for kb in _numbers_in("/proc/meminfo", r"MemAvailable:\s*(\d+)")]
    limits += _numbers_in("/proc/self/limits", r"Max address space\s+(\d+)")
    for name in ("memory.max", "memory/memory.limit_in_bytes"):
        limits += _numbers_in(f"/sys/fs/cgroup/{name}", r"^(\d+)")
    if limits:
        return min(limits)
    try:
        return os.sysconf("SC_PHYS_PAGES") * os.sysconf("SC_PAGE_SIZE") // 2
    except (AttributeError, ValueError, OSError):
        return 4096 * MB


def choose_kernel() -> str:
    usable = _core.kernels()
    kernel = os.environ.get("TREEBUILD_KERNEL") or usable[0]
    if kernel not in usable:
        raise InputError(
            f"TREEBUILD_KERNEL is {kernel!r}, but this processor runs {', '.join(usable)}"
        )
    return kernel


def allot(game: Game, threads: int | None = None, memory: int | None = None) -> Resources:
    """Share out `memory` MB. Refuses a game that cannot run well in it."""
    budget = (
        available_bytes() // 2
        if memory is None
        else whole_number("--memory", memory, 1, 2**30) * MB
    )
    words, answers = len(game.words), len(game.answers)
    code_bytes = 1 if game.length <= 5 else 2
    features = 2 * game.length * min(len(set("".join(game.words))), words)
    # The interpreter, the lists and the tree; then the root table and its bit sets.
    shared = 32 * MB + 1000 * words + int(features * words * (code_bytes + 0.25))
    scratch: int = 3 * MB + 150 * words + 160 * answers + 64 * 3**game.length
    least_table = (min(answers // 8, 2048) + features) * words * code_bytes

    def need(count: int) -> int:
        return shared + count * (scratch + least_table) + 2 * MB

    if threads is None:
        threads = max(
            [1] + [count for count in range(1, usable_cores() + 1) if need(count) <= budget]
        )
    threads = whole_number("--threads", threads, 1, 1024)
    if need(threads) > budget:
        raise InputError(
            f"this game's tables need {-(-need(threads) // MB):,} MB with {threads} "
            f"thread{'s' * (threads > 1)}, but --memory allows {budget // MB:,} MB"
        )
    spare = min(budget - need(threads), 2 * available_bytes())
    table_bytes = least_table + min(spare // 3 // threads, 8 * least_table + 64 * MB)
    memo_bytes = 2 * MB + spare - threads * (table_bytes - least_table)
    # A small game has few positions, and reserving memory for more is not free everywhere.
    return Resources(
        threads,
        table_bytes,
        min(memo_bytes, 2 * MB + 4 * answers**3 + 2000 * words),
        choose_kernel(),
    )
