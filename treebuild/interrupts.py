"""Takes Ctrl-C, and the signals that stand for it, without raising."""

import signal
import threading
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from types import FrameType
from typing import TypeVar

T = TypeVar("T")
STACK_BYTES = 16 << 20  # The search recurses, and some systems give a thread only 128 KB.
_starting = threading.Lock()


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


def wait(
    work: Callable[[], T],
    poll: Callable[[], object],
    stop: Callable[[], object],
    resume: Callable[[], object],
) -> tuple[T, bool]:
    """Does `work` on another thread, since only this one hears signals, and calls `poll` meanwhile.

    Each Ctrl-C calls `stop`, which `resume` takes back at the end. Returns the result, and whether
    there was a Ctrl-C. If that leaves no result, KeyboardInterrupt is raised.
    """
    results = []
    errors: list[BaseException] = []
    done, interrupted = threading.Event(), False

    def run() -> None:
        try:
            results.append(work())
        except BaseException as error:
            errors.append(error)
        done.set()

    def interrupt() -> None:
        nonlocal interrupted
        interrupted = True
        stop()

    with ExitStack() as stack:
        stack.callback(lambda: interrupted and resume())
        stack.enter_context(on_interrupt(interrupt))
        thread = threading.Thread(target=run, name="treebuild search")
        with _starting:
            usual = threading.stack_size(STACK_BYTES)
            try:
                thread.start()
            finally:
                threading.stack_size(usual)
        try:
            while not done.is_set():
                try:
                    if not done.wait(0.1):
                        poll()
                except KeyboardInterrupt:
                    interrupt()
        finally:
            while not done.is_set():  # `poll` has failed, and no search may be left running.
                interrupt()
                done.wait(0.01)
            thread.join()
    if errors:
        raise KeyboardInterrupt if interrupted else errors.pop()
    return results[0], interrupted
