"""The wrapper that trees and certificates share: a format name, a version and a checksum."""

from __future__ import annotations

import operator
import os
import zlib

import msgpack

from treebuild.errors import DamagedFileError, InputError
from treebuild.game import model
from treebuild.game.letters import printable
from treebuild.game.model import MAX_CAP, MAX_WEIGHT, Game, Odds, Rules, Writing
from treebuild.game.tiling import KINDS, LETTERS, Tiling

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any, TypeVar

    T = TypeVar("T")


class Malformed(Exception):
    """What is wrong inside a file whose checksum holds."""


def require(condition: object, problem: str) -> None:
    if not condition:
        raise Malformed(problem)


def field(record: dict[str, Any], key: str, kind: type[T]) -> T:
    value = record.get(key)
    if type(value) is not kind:
        raise Malformed(f"{key!r} is missing or has the wrong type")
    return value


def array(record: dict[str, Any], key: str, kind: type[T]) -> list[T]:
    values = field(record, key, list)
    require(set(map(type, values)) <= {kind}, f"{key!r} holds a value of the wrong type")
    return values


def numbers(record: dict[str, Any], key: str, below: int) -> list[int]:
    values = array(record, key, int)
    require(not values or 0 <= min(values) <= max(values) < below, f"{key!r} is out of range")
    return values


def seal(kind: str, version: int, body: dict[str, Any]) -> bytes:
    packed = msgpack.packb(body)
    record = {"format": f"treebuild-{kind}", "version": version, "crc32": zlib.crc32(packed)}
    return msgpack.packb({**record, "body": packed})


def unseal(
    path: str | os.PathLike[str],
    kind: str,
    version: int,
    max_bytes: int,
    read: Callable[[dict[str, Any], int], T],
) -> T:
    """Check the file, and return what `read` makes of its body and version."""
    name = os.fspath(path)
    try:
        with open(path, "rb") as file:
            size = os.fstat(file.fileno()).st_size  # 0 for a pipe.
            data = b"" if size > max_bytes else file.read(size or min(max_bytes, 1 << 28))
    except OSError as error:
        raise InputError(f"cannot read {name}: {error.strerror}") from None
    if size > max_bytes:
        raise DamagedFileError(
            f"{name} is too large for a {kind}: the limit is {max_bytes >> 20} MB"
        )
    if msgpack.packb(f"treebuild-{kind}") not in data[:64] + data[-64:]:
        raise DamagedFileError(f"{name} is {'not' if data else 'empty, not'} a treebuild {kind}")
    try:
        record = _unpack(data)
        require(record.get("format") == f"treebuild-{kind}", "its format name is wrong")
        if (found := field(record, "version", int)) > version:
            raise DamagedFileError(
                f"{name} has {kind} format version {found}, which is newer than this treebuild "
                f"reads ({version}). Upgrade treebuild"
            )
        require(found > 0, "its version number is wrong")
        body = field(record, "body", bytes)
        require(zlib.crc32(body) == field(record, "crc32", int), "its checksum does not match")
        return read(_unpack(body), found)
    except Malformed as error:
        raise DamagedFileError(f"{name} is damaged: {error}") from None


def _unpack(data: bytes) -> dict[str, Any]:
    try:
        record = msgpack.unpackb(data)
    except (ValueError, TypeError, msgpack.UnpackException):
        raise Malformed("it is cut short or altered") from None
    if not isinstance(record, dict):
        raise Malformed("it holds no map")
    return record


def _read_tiling(record: dict[str, Any], words: list[str]) -> Tiling:
    stored = field(record, "tiles", dict)
    kind, long = field(stored, "kind", str), array(stored, "long", str)
    require(kind in KINDS[1:] and all(1 < len(t) < 100 for t in long), "its tiles are unknown")
    return Tiling(kind, long, len(Tiling("listed", long).split(words[0])))


def _read_rules(record: dict[str, Any]) -> Rules:
    mode, cap = field(record, "mode", str), field(record, "max_guesses", int)
    require(mode in model.MODES and 0 <= cap <= MAX_CAP, "its mode or its cap is unknown")
    feedback = record.get("feedback", "colours")
    require(
        feedback == "colours" or (feedback, mode) == ("counts", "normal"), "its feedback is unknown"
    )
    if "objective" not in record:
        return Rules(mode, cap, feedback=feedback)
    objective, within = field(record, "objective", str), field(record, "within", int)
    counted = 0 < within <= MAX_CAP if objective == "wins" else within == 0
    require(objective in model.OBJECTIVES and counted, "its objective is unknown")
    never_lose = field(record, "never_lose", bool)
    require(cap or not never_lose, "it promises to keep to a cap, and has none")
    given_up = array(record, "given_up", str) if "given_up" in record else []
    require(
        not set(given_up).difference(record["others"]), "it gives up an answer or an unknown word"
    )
    return Rules(mode, cap, objective, within, never_lose, set(given_up), feedback)


def _read_odds(record: dict[str, Any], answers: int) -> Odds:
    weights = None if record.get("weights") is None else numbers(record, "weights", MAX_WEIGHT + 1)
    if weights is not None:
        require(len(weights) == answers, "its weights do not match its answers")
        require(0 < sum(weights) <= MAX_WEIGHT, "its weights are out of range")
    require(abs(exponent := field(record, "exponent", int)) <= 700, "its weights are out of range")
    if "history" not in record:
        return Odds(weights, exponent)
    past = field(record, "history", dict)
    last = past.get("last") and field(past, "last", str)
    require(printable(last or "") and field(past, "answers", int) >= 0, "its history is unreadable")
    return Odds(weights, exponent, {"answers": past["answers"], "last": last or None})


def read_game(body: dict[str, Any]) -> Game:
    record = field(body, "game", dict)
    answers, others = array(record, "answers", str), array(record, "others", str)
    words = answers + others
    require(answers and len(words) <= model.MAX_WORDS, "it has no answers, or too many words")
    tiling = _read_tiling(record, words) if "tiles" in record else LETTERS
    sizes = set(map(len, words if tiling.split is str else map(tiling.split, words)))
    require(
        model.MIN_LENGTH <= min(sizes) <= model.MAX_LENGTH, "its words are too short or too long"
    )
    require(len(sizes) == 1, "its words differ in length")
    require(tiling.allows("".join(words)), "a word is not printable")
    for part in (answers, others):
        require(all(map(operator.lt, part, part[1:])), "its words repeat or are out of order")
    require(set(answers).isdisjoint(others), "a word is in both lists")
    fold = field(record, "fold", dict)
    letters = [*fold, *fold.values()]
    require(all(isinstance(c, str) and len(c) == 1 for c in letters), "it folds more than letters")
    odds = _read_odds(record, len(answers))
    game = Game(answers, others, _read_rules(record), odds, Writing(tiling, fold))
    if unknown := sorted(map(str, record.keys() - game.describe().keys() - {"feedback"})):
        raise Malformed(f"its game has {unknown[0]!r}, which may need a newer treebuild")
    return game
