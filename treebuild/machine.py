"""How many cores and how much memory this process may use."""

import os
import re
import sys
from collections.abc import Iterator

from treebuild.errors import InputError

MB = 1 << 20
ROOT = ""  # What /proc and /sys are under.


def _read(path: str) -> str:
    try:
        with open(ROOT + path, "rb") as file:
            return os.fsdecode(file.read())
    except OSError:
        return ""


def _numbers_in(path: str, pattern: str = r"^(\d+)") -> list[int]:
    found = re.search(pattern, _read(path))
    return [int(number) for number in found.groups()] if found else []


def _cgroups(controller: str) -> Iterator[str]:
    """The folders of this process's cgroup and its ancestors, in version 2 and in version 1.

    A container may see only the lower part of its path, mounted as the root. Folders that do not
    exist set no limit, so the root's is still found.
    """
    for names, path in re.findall(r"(?m)^\d+:([^:]*):(.*)", _read("/proc/self/cgroup") or "0::/"):
        if not names or controller in names.split(","):
            mount, steps = f"/sys/fs/cgroup/{names and controller}", path.rstrip("/").split("/")
            yield from (mount + "/".join(steps[: depth + 1]) for depth in range(len(steps)))


def _affinity() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def usable_cores() -> int:
    limits = [_affinity()]
    for group in _cgroups("cpu"):
        share = _numbers_in(f"{group}/cpu.max", r"^(\d+) (\d+)") or [
            *_numbers_in(f"{group}/cpu.cfs_quota_us"),
            *_numbers_in(f"{group}/cpu.cfs_period_us"),
        ]
        if len(share) == 2:
            limits.append(-(-share[0] // share[1]))
    return min(limits)


def available_bytes() -> int:
    limits = [kb << 10 for kb in _numbers_in("/proc/meminfo", r"MemAvailable:\s*(\d+)")]
    limits += _numbers_in("/proc/self/limits", r"Max address space\s+(\d+)")
    for group in _cgroups("memory"):
        for name in ("memory.max", "memory.high", "memory.limit_in_bytes"):
            limits += _numbers_in(f"{group}/{name}")
    if limits:
        return min(limits)
    import psutil  # Only without /proc: to import it takes a tenth of a whole compile.

    return psutil.virtual_memory().available


def has_room(size: int) -> bool:
    """Whether this many more bytes may be mapped, which `ulimit -v` and `ulimit -d` decide."""
    if sys.platform != "win32":
        import mmap

        try:
            mmap.mmap(-1, size, mmap.MAP_PRIVATE).close()
        except (OSError, MemoryError):
            return False
    return True


def require_room(size: int, purpose: str) -> None:
    if not has_room(size):
        raise InputError(f"out of memory: {purpose} needs about {size // MB:,} MB more")


def require_room_for_numpy() -> None:
    """Call before importing numpy. If its OpenBLAS is refused memory, it ends the process."""
    if "numpy" not in sys.modules:
        asked = os.environ.get("OPENBLAS_NUM_THREADS") or os.environ.get("OMP_NUM_THREADS") or ""
        threads = min(int(asked) if asked.isdecimal() and int(asked) else 64, _affinity())
        # The libraries, then a buffer and a stack for each thread.
        require_room((70 + 42 * threads) * MB, "loading numpy")
