"""Takes Ctrl-C, and the signals that stand for it, without raising."""

from __future__ import annotations

import signal
import threading
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from types import FrameType


@contextmanager
def deferring_interrupts(wanted: bool = True) -> Iterator[list[bool]]:
    """For work that saves a result. Ctrl-C does not stop it, and only adds to the list."""
    heard: list[bool] = []
    with on_interrupt(lambda: heard.append(True)) if wanted else ExitStack():
        yield heard


@contextmanager
def on_interrupt(action: Callable[[], None]) -> Iterator[None]:
    """Where a signal's handler would raise KeyboardInterrupt, `action` is taken instead."""
    names = ("SIGINT", "SIGTERM", "SIGHUP")
    main = threading.current_thread() is threading.main_thread()
    numbers = [getattr(signal, name) for name in names if main and hasattr(signal, name)]
    handlers = {n: handler for n in numbers if callable(handler := signal.getsignal(n))}

    def handle(number: int, frame: FrameType | None) -> None:
        try:
            handlers[number](number, frame)
        except KeyboardInterrupt:
            action()

    for number in handlers:
        signal.signal(number, handle)
    try:
        yield
    finally:
        for number, handler in handlers.items():
            signal.signal(number, handler)
