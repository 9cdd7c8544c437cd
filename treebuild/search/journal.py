"""The journal of a ranking, which lets it resume. docs/formats.md specifies it."""

from __future__ import annotations

import hashlib
import json
import os
import sys
import time
import zlib

from treebuild.errors import DamagedFileError, InputError
from treebuild.game.model import Game
from treebuild.search.ranking import Question
from treebuild.search.terms import NONE, Ranked, Score

VERSION = 2
MAX_BYTES = 256 << 20
_START = b'{"format": "treebuild-journal"'


def game_digest(game: Game) -> str:
    """Names everything about a game that affects totals."""
    rules = [game.answers, game.others, game.mode, game.max_guesses, game.weights, game.exponent]
    rules += filter(None, [game.aim(), game.tiling.describe()])
    return hashlib.sha256(json.dumps(rules).encode()).hexdigest()


def _line(record: object) -> bytes:
    text = json.dumps(record).encode()
    return b"%s %08x\n" % (text, zlib.crc32(text))


def _record(line: bytes) -> object:
    """What a line holds, or None if it is damaged."""
    text, _, checksum = line.rstrip().rpartition(b" ")
    try:
        return json.loads(text) if int(checksum, 16) == zlib.crc32(text) else None
    except (ValueError, RecursionError):
        return None


def is_about(path: str | os.PathLike[str], game: Game) -> bool:
    """Whether there is a journal of this game at `path`."""
    if not os.path.isfile(path) or not os.access(path, os.R_OK):
        return False
    with open(path, "rb") as file:
        header = _record(file.readline(4096))
    return isinstance(header, dict) and header.get("game") == game_digest(game)


class Journal:
    """Opens or creates the file. `results` are those that it held."""

    def __init__(self, path: str | os.PathLike[str], game: Game, question: Question) -> None:
        self.name = os.fspath(path)
        self.results: list[Ranked] = []
        self._synced, self._plain = time.monotonic(), not game.aim()
        after = list(question.after)
        header = {
            "format": "treebuild-journal",
            "version": VERSION if game.aim() or len(after) > 1 else 1,
            "game": game_digest(game),
            "after": after if len(after) > 1 else "".join(after) or None,
            "top_k": question.top_k,
            **game.aim(),
        }
        try:
            self._file = open(path, "a+b", buffering=0)  # noqa: SIM115
        except OSError as error:
            raise InputError(f"cannot open the journal {self.name}: {error.strerror}") from None
        try:
            self._lock()
            self._resume(header)
        except BaseException:
            self._file.close()
            raise

    def _lock(self) -> None:
        if sys.platform != "win32":
            import fcntl

            try:
                fcntl.flock(self._file, fcntl.LOCK_EX | fcntl.LOCK_NB)
            except BlockingIOError:
                raise InputError(f"another run is using the journal {self.name}") from None
            except OSError:
                pass  # Some network file systems have no locks.

    def _resume(self, header: dict[str, object]) -> None:
        self._file.seek(0)
        size = os.fstat(self._file.fileno()).st_size
        data = self._file.readall() if 0 < size <= MAX_BYTES else b""
        *lines, torn = data.split(b"\n")
        if size <= MAX_BYTES and not lines and _line(header).startswith(torn):
            self._write(_line(header)[len(torn) :])
            return
        if not data.startswith(_START):
            raise DamagedFileError(f"{self.name} is not a treebuild journal. Choose another file")
        self._check_header(_record(lines[0]) if lines else None, header)
        for number, line in enumerate(lines[1:], 2):
            record = _record(line)
            match [*record, 0] if self._plain and isinstance(record, list) else record:
                case [str(word), int() | None as total, bool(exact), int(first)]:
                    self.results.append(
                        Ranked(word, NONE if total is None else Score(first, total), exact)
                    )
                case _ if number == len(lines) and not torn:
                    torn = line + b"\n"
                case _:
                    raise DamagedFileError(
                        f"{self.name}, line {number} is damaged. Delete that line to go on"
                    )
        if torn:
            self._file.truncate(len(data) - len(torn))

    def _check_header(self, found: object, header: dict[str, object]) -> None:
        if not isinstance(found, dict) or not isinstance(found.get("version"), int):
            raise DamagedFileError(f"{self.name}, line 1 is damaged")
        if found["version"] > VERSION:
            raise DamagedFileError(
                f"{self.name} has a newer journal format version. Upgrade treebuild"
            )
        for key, what in {
            "game": "game (lists, weights, mode, cap or objective)",
            "after": "--after",
            "top_k": "--top-k",
        }.items():
            if found.get(key) != header[key]:
                raise InputError(
                    f"{self.name} is the journal of another {what}. Choose another file"
                )

    def _write(self, data: bytes) -> None:
        try:
            while data:
                data = data[self._file.write(data) :]
            if time.monotonic() > self._synced + 1:
                os.fsync(self._file.fileno())
                self._synced = time.monotonic()
        except OSError as error:
            self._file.close()  # Nothing may follow a torn record.
            raise InputError(
                f"cannot write the journal {self.name}: {error.strerror}. "
                "Make room and run the same command to resume"
            ) from None

    def append(self, results: list[Ranked]) -> None:
        if not self._file.closed:
            records = [
                [word, None if score == NONE else score.total, exact]
                + [0 if score == NONE else score.first] * (not self._plain)
                for word, score, exact, _ in results
            ]
            self._write(b"".join(map(_line, records)))

    def close(self) -> None:
        self._file.close()
