"""The journal of a ranking, which lets it resume. docs/formats.md specifies it."""

import hashlib
import json
import os
import time
import zlib
from contextlib import ExitStack

from filelock import FileLock, Timeout

from treebuild.core import NONE, Score
from treebuild.errors import DamagedFileError, InputError
from treebuild.game.builtin import name_of
from treebuild.game.model import Game
from treebuild.ranking.standings import Ranking, ScoredGuess
from treebuild.tree.storage import check_writable, write_file

VERSION = 3  # Only counts need it, so a journal under colours stays at 2.
MAX_BYTES = 256 << 20
_START = b'{"format": "treebuild-journal"'


def game_digest(game: Game) -> str:
    identity, groups = game.identity(), [game.rules.aim(), game.writing.tiling.describe()]
    plain = [value for key, value in identity.items() if not any(key in group for group in groups)]
    return hashlib.sha256(json.dumps([*plain, *filter(None, groups)]).encode()).hexdigest()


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


def digest_in(path: str | os.PathLike[str]) -> object:
    """That of the journal's game, or None if there is no journal at `path`."""
    if not os.path.isfile(path) or not os.access(path, os.R_OK):
        return None
    with open(path, "rb") as file:
        header = _record(file.readline(4096))
    return header.get("game") if isinstance(header, dict) else None


def _result_line(result: ScoredGuess) -> bytes:
    primary, total = (0, None) if result.score == NONE else result.score
    return _line([result.word, total, result.exact, primary])


class Journal:
    """Opens or creates the file, for this run alone. `results` are those that it held."""

    def __init__(self, path: str | os.PathLike[str], game: Game, ranking: Ranking) -> None:
        self.name, self._synced = os.fspath(path), time.monotonic()
        self._header = {
            "format": "treebuild-journal",
            "version": VERSION if game.counts else 2,
            "game": game_digest(game),
            # A reader that knows no pairs would take a bound on them for one on the opener.
            "after": [*ranking.after, *["*"] * bool(ranking.partners)],
            **({"partners": name_of(ranking.partners)} if ranking.partners else {}),
            "top_k": ranking.top_k,
            **game.rules.aim(),
            **({"feedback": "counts"} if game.counts else {}),
        }
        with ExitStack() as stack:
            try:
                check_writable(path)
                stack.enter_context(FileLock(f"{os.path.realpath(path)}.lock", timeout=0))
                with open(path, "a+b") as file:
                    file.seek(0)
                    held = file.read(min(os.fstat(file.fileno()).st_size, MAX_BYTES + 1))
                self.results = self._read(held)
                # This drops a torn last record, and brings an earlier version up to date.
                whole = _line(self._header) + b"".join(map(_result_line, self.results))
                if whole != held:
                    write_file(path, whole)
                self._file = stack.enter_context(open(path, "ab", buffering=0))
            except Timeout:
                raise InputError(f"another run is using the journal {self.name}") from None
            except OSError as error:
                raise InputError(f"cannot open the journal {self.name}: {error.strerror}") from None
            self.close = stack.pop_all().close

    def _read(self, data: bytes) -> list[ScoredGuess]:
        *lines, torn = data.split(b"\n")
        if not lines and _START.startswith(torn[: len(_START)]):
            return []
        if not data.startswith(_START) or len(data) > MAX_BYTES:
            raise DamagedFileError(f"{self.name} is not a treebuild journal. Choose another file")
        self._check_header(_record(lines[0]))
        results = []
        for number, line in enumerate(lines[1:], 2):
            record = _record(line)
            if isinstance(record, list) and len(record) == 3:  # Version 1 has no last number.
                record.append(0)
            match record:
                case [str(word), int() | None as total, bool(exact), int(primary)]:
                    score = NONE if total is None else Score(primary, total)
                    results.append(ScoredGuess(word, score, exact))
                case _ if number < len(lines) or torn:
                    # A later bound on a word's other pairs would hide the pair that was lost.
                    rest = " and all after it" * ("partners" in self._header)
                    raise DamagedFileError(
                        f"{self.name}, line {number} is damaged. Delete that line{rest} to go on"
                    )
        return results

    def _check_header(self, found: object) -> None:
        if not isinstance(found, dict) or not isinstance(found.get("version"), int):
            raise DamagedFileError(f"{self.name}, line 1 is damaged")
        if found["version"] > VERSION:
            raise DamagedFileError(
                f"{self.name} has a newer journal format version. Upgrade treebuild"
            )
        if not isinstance(after := found.get("after"), list):
            found["after"] = [after] if after else []
        for key, what in {
            "game": "game (lists, weights, mode, feedback, cap or objective)",
            "after": "`after` or `pairs`",
            "partners": "`openers`",
            "top_k": "`top_k`",
        }.items():
            if found.get(key) != self._header.get(key):
                raise InputError(
                    f"{self.name} is the journal of another {what}. Choose another file"
                )

    def append(self, results: list[ScoredGuess]) -> None:
        data = b"".join(map(_result_line, results))
        try:
            while data and not self._file.closed:
                data = data[self._file.write(data) :]
            if time.monotonic() > self._synced + 1 and not self._file.closed:
                os.fsync(self._file.fileno())
                self._synced = time.monotonic()
        except OSError as error:
            self._file.close()  # Nothing may follow a torn record.
            raise InputError(
                f"cannot write the journal {self.name}: {error.strerror}. "
                "Make room and run the same command to resume"
            ) from None
