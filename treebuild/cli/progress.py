"""Notes and progress, on standard error."""

from __future__ import annotations

import sys
import time
from threading import RLock
from typing import TYPE_CHECKING, NoReturn

from treebuild.cli.console import with_flags
from treebuild.report import Reporter

if TYPE_CHECKING:
    from tqdm import tqdm

BAR_AFTER = 0.7  # Seconds. Quicker work shows nothing, and never imports tqdm.
FIRST_LINE_AFTER, LONGEST_SILENCE = 2.0, 30.0


class ConsoleReporter(Reporter):
    """A bar on a terminal; elsewhere, plain lines that grow further apart.

    It gives no time left: one step of a search may take a thousand times as long as the next.
    """

    def __init__(self) -> None:
        self._born = time.monotonic()
        self._next_line = self._born + FIRST_LINE_AFTER
        self._bar: tqdm[NoReturn] | None = None

    def note(self, text: str) -> None:
        self.close()
        print(f"note: {with_flags(text)}", file=sys.stderr)

    def progress(self, task: str, done: int, total: int, status: str = "") -> None:
        now = time.monotonic()
        terminal = sys.stderr.isatty()
        if now < (self._born + BAR_AFTER if terminal else self._next_line):
            return
        details = [f"{done:,}/{total:,}"] * bool(total) + [status] * bool(status)
        details.append(f"{_duration(now - self._born)} so far")
        if not terminal:
            self._next_line = now + min(now - self._born, LONGEST_SILENCE)
            print(f"{task}: {', '.join(details)}", file=sys.stderr, flush=True)
            return
        if self._bar is None:
            from tqdm import tqdm

            tqdm.set_lock(RLock())  # For its own lock, Python 3.14 would start a helper process.
            self._bar = tqdm(bar_format="{desc}", leave=False, dynamic_ncols=True)
        self._bar.bar_format = "{desc} |{bar:10}| {unit}" if total else "{desc}: {unit}"
        self._bar.desc, self._bar.unit = task, ", ".join(details)
        self._bar.n, self._bar.total = done, total or None
        self._bar.refresh()

    def close(self) -> None:
        if self._bar is not None:
            self._bar.close()
            self._bar = None


def _duration(seconds: float) -> str:
    if seconds < 100:
        return f"{seconds:.0f} s"
    return f"{seconds / 60:.0f} min" if seconds < 6000 else f"{seconds / 3600:.1f} h"
