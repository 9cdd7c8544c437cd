"""Makes a request to terminate, or a closed terminal, end a command as Ctrl-C does."""

from __future__ import annotations

import signal
import threading
from collections.abc import Callable


def heeding_signals(command: Callable[[], int]) -> int:
    """The command's exit code, or after such a signal, 128 plus its number."""
    heard: list[int] = []

    def interrupt(number: int, _: object) -> None:
        heard.append(number)
        if len(heard) == 1:  # Supervisors often signal twice, and mean it once.
            raise KeyboardInterrupt

    numbers = [getattr(signal, name) for name in ("SIGTERM", "SIGHUP") if hasattr(signal, name)]
    main = threading.current_thread() is threading.main_thread()
    ours = [n for n in numbers if main and signal.getsignal(n) is signal.SIG_DFL]  # Not `nohup`.
    for number in ours:
        signal.signal(number, interrupt)
    try:
        code = command()
    finally:
        for number in ours:
            signal.signal(number, signal.SIG_DFL)
    return 128 + heard[0] if heard else code
