"""The certificate file, which docs/certificates.md specifies. It only stores; others judge."""

from __future__ import annotations

import os
import zlib
from typing import Any, NamedTuple

from treebuild.game.model import Game
from treebuild.tree.envelope import Malformed, field, numbers, read_game, require, seal, unseal
from treebuild.tree.storage import write_file

VERSION = 2
MAX_BYTES = 2**32 - 1
NO_TREE = 2**60  # A bound that no tree's total reaches.
NO_CAP = 255

# Each column is a packed array of little-endian integers, of this numpy type.
COLUMNS = {
    "order": "<u2",
    "roots": "<u4",
    "sizes": "<u4",
    "members": "<u2",
    "lefts": "u1",
    "bounds": "<i8",
    "contexts": "<u4",
    "citation_counts": "<u4",
    "citing_guesses": "<u2",
    "cited": "<u4",
    "context_parents": "<u4",
    "context_guesses": "<u2",
    "withins": "u1",
    "misses": "<i8",
}
_SINCE_VERSION_2 = ("withins", "misses")


class Certificate(NamedTuple):
    """Says that every tree for `game` that starts with `forced` has a total of `bound` or more.

    Where the objective puts misses or the worst case first, it says that of the trees for which
    that is `first`, and that none does better there.
    """

    game: Game
    forced: tuple[str, ...]
    bound: int
    columns: dict[str, bytes]
    first: int = 0


def save(certificate: Certificate, path: str | os.PathLike[str]) -> None:
    game, forced, bound, columns, first = certificate
    body = {
        "game": game.describe(),
        "forced": [game.words.index(word) for word in forced],
        "bound": bound,
        "columns": {name: zlib.compress(columns[name], 1) for name in COLUMNS},
        "first": first,
    }
    write_file(path, seal("certificate", VERSION, body))


def _inflate(record: dict[str, Any], name: str) -> bytes:
    stream = zlib.decompressobj()
    try:
        data = stream.decompress(field(record, name, bytes), MAX_BYTES)
    except zlib.error:
        raise Malformed(f"{name!r} does not decompress") from None
    require(stream.eof and len(data) % int(COLUMNS[name][-1]) == 0, f"{name!r} is cut short")
    return data


def _decode(body: dict[str, Any], version: int) -> Certificate:
    game, stored = read_game(body), field(body, "columns", dict)
    forced = tuple(game.words[number] for number in numbers(body, "forced", len(game.words)))
    names = [name for name in COLUMNS if version > 1 or name not in _SINCE_VERSION_2]
    columns = {name: _inflate(stored, name) for name in names}
    if version == 1:
        claims = len(columns["lefts"])
        columns |= {"withins": bytes([NO_CAP]) * claims, "misses": bytes(8 * claims)}
    first = field(body, "first", int) if version > 1 else 0
    return Certificate(game, forced, field(body, "bound", int), columns, first)


def load(path: str | os.PathLike[str]) -> Certificate:
    return unseal(path, "certificate", VERSION, MAX_BYTES, _decode)
