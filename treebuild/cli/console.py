"""What both commands share: streams, colour, and turning errors into exit codes."""

from __future__ import annotations

import io
import os
import sys

from treebuild.errors import TreebuildError

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

_STYLES = {"B": "1;97;100", "Y": "1;30;103", "G": "1;30;102"}


def run(program: str, command: Callable[[], int]) -> int:
    for stream in (sys.stdin, sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            # Pipes and files always carry UTF-8; a terminal gets what it can show.
            encoding = "utf-8-sig" if stream is sys.stdin else "utf-8"
            stream.reconfigure(encoding=None if stream.isatty() else encoding, errors="replace")
    try:
        code = command()
        sys.stdout.flush()
        return code
    except TreebuildError as error:
        print(f"{program}: {error}", file=sys.stderr)
        return error.exit_code
    except KeyboardInterrupt:
        print(f"\n{program}: interrupted", file=sys.stderr)
        return 130
    except MemoryError:
        print(f"{program}: out of memory. Try a lower --memory", file=sys.stderr)
        return 2
    except OSError as error:
        # Standard output has failed. Python would try it again on the way out.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        if isinstance(error, BrokenPipeError):
            return 0
        print(
            f"{program}: {error.filename or 'standard output'}: {error.strerror}", file=sys.stderr
        )
        return 2


def colourful() -> bool:
    if os.environ.get("NO_COLOR") or os.environ.get("TERM") == "dumb" or not sys.stdout.isatty():
        return False
    return sys.platform != "win32" or "WT_SESSION" in os.environ


def tiles(guess: str, colours: str) -> str:
    """A move. The colours are always spelled out too."""
    if not colourful():
        return f"{guess} {colours}"
    capitals = [c.upper() if c.isascii() and guess.isascii() else c for c in guess]
    painted = (
        f"\x1b[{_STYLES[colour]}m {c} \x1b[0m" for c, colour in zip(capitals, colours, strict=True)
    )
    return f"{''.join(painted)} {colours}"


def bold(text: str) -> str:
    return f"\x1b[1m{text}\x1b[0m" if colourful() else text
