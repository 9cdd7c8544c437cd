"""Waits for the core on this thread, which alone hears signals, while another runs it."""

from __future__ import annotations

import threading
from collections.abc import Callable
from contextlib import ExitStack
from typing import Any

from treebuild.interrupts import on_interrupt
from treebuild.search._core import Solver

STACK_BYTES = 16 << 20  # The search recurses, and some systems give a thread only 128 KB.
_starting = threading.Lock()


def wait(solver: Solver, request: dict[str, Any], poll: Callable[[], object]) -> tuple[Any, bool]:
    """The reply, and whether it was interrupted. `poll` runs ten times a second.

    Each Ctrl-C is passed on to the solver. If it then has no result, KeyboardInterrupt is raised.
    """
    results = []
    errors: list[BaseException] = []
    done, interrupted = threading.Event(), False

    def run() -> None:
        try:
            results.append(solver.ask(request))
        except BaseException as error:
            errors.append(error)
        done.set()

    def interrupt() -> None:
        nonlocal interrupted
        interrupted = True
        solver.ask({"ask": "interrupt"})

    with ExitStack() as stack:
        stack.callback(solver.ask, {"ask": "resume"})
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
                solver.ask({"ask": "interrupt"})
                done.wait(0.01)
            thread.join()
    if errors:
        raise KeyboardInterrupt if interrupted else errors.pop()
    return results[0], interrupted
