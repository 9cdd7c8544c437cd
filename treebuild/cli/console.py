"""What both commands share: streams, the spelling of options, and exit codes."""

from __future__ import annotations

import errno
import io
import os
import sys

from treebuild.errors import TreebuildError

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any


class _Forgiving(io.FileIO):
    """Drops what it cannot write. Losing the notes must not change how a command ends."""

    def write(self, data: Any) -> int:
        try:
            return super().write(data) or len(data)
        except OSError:
            return len(data)


def _prepare_streams() -> None:
    # A closed stream's number would go to the next file that is opened. Its stand-in has nothing
    # to read, and refuses to be written.
    for number, name in enumerate(("stdin", "stdout", "stderr")):
        if getattr(sys, name) is None:
            os.dup2(os.open(os.devnull, os.O_RDONLY), number)
            setattr(sys, name, os.fdopen(number, "w" if number else "r", closefd=False))
    if sys.stderr is sys.__stderr__ or sys.__stderr__ is None:
        console = sys.platform == "win32" and sys.stderr.isatty()  # That takes no plain bytes.
        if not console:
            raw = _Forgiving(2, "w", closefd=False)
            sys.stderr = io.TextIOWrapper(raw, sys.stderr.encoding, write_through=True)
    for stream in (sys.stdin, sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            # Pipes and files always carry UTF-8; a terminal gets what it can show.
            encoding = "utf-8-sig" if stream is sys.stdin else "utf-8"
            stream.reconfigure(encoding=None if stream.isatty() else encoding, errors="replace")


def _give_up_output() -> None:
    """Python would try standard output again on the way out."""
    os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())


def _reader_has_gone(error: OSError) -> bool:
    """On Windows, writing to a closed pipe is an invalid argument."""
    closed = (errno.EPIPE, errno.EINVAL if sys.platform == "win32" else errno.ESHUTDOWN)
    return error.errno in closed and error.filename is None


def show(text: str) -> None:
    """Print a command's result. If the reader has gone, the command still ends as it would."""
    try:
        sys.stdout.write(text)
        sys.stdout.flush()
    except OSError as error:
        if not _reader_has_gone(error):
            raise
        _give_up_output()


def is_personal(as_json: bool) -> bool:
    """Whether a person is at both ends. Scripts and bots never depend on what is remembered."""
    return not as_json and sys.stdin.isatty() and sys.stdout.isatty()


def with_flags(text: str) -> str:
    """Below this layer, a message names an option by its keyword in backticks.

    >>> with_flags("`give_up` goes with `objective='wins'`, and not `fallback=False`")
    '--give-up goes with --objective wins, and not --no-fallback'
    """
    if "`" not in text:
        return text
    import re

    from treebuild.cli.arguments import is_flag

    def spelled(found: re.Match[str]) -> str:
        name, value = found[1].replace("_", "-"), (found[2] or "").strip("'")
        flag, value = (f"--no-{name}", "") if value == "False" else (f"--{name}", value)
        return f"{flag} {value}".rstrip() if is_flag(flag) else found[0]

    return re.sub(r"`([a-z_]+)(?:=([^`]+))?`", spelled, text)


def run(program: str, command: Callable[[], int]) -> int:
    """Exit code 1 says that the answer is no, so no failure of ours may use it."""
    _prepare_streams()
    try:
        code = command()
        show("")
        return code
    except TreebuildError as error:
        print(f"{program}: {with_flags(str(error))}", file=sys.stderr)
        return error.exit_code
    except KeyboardInterrupt:
        print(f"\n{program}: interrupted", file=sys.stderr)
        return 130
    except MemoryError:
        problem = "out of memory. Allow it more, or try a lower --memory or --threads"
    except OSError as error:
        _give_up_output()
        if _reader_has_gone(error):
            return 0
        problem = f"{error.filename or 'standard output'}: {error.strerror}"
    except Exception as error:
        problem = f"failed with {type(error).__name__}: {str(error).strip()[-300:]}"
        if sys.flags.dev_mode:
            raise
    print(f"{program}: {problem}", file=sys.stderr)
    return 2
