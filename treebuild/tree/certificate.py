"""The certificate file, which docs/formats.md specifies. It only stores; others judge."""

import os
import zlib
from typing import Any, NamedTuple

from treebuild.game.model import Game
from treebuild.tree.envelope import Malformed, field, numbers, read_game, require, seal, unseal
from treebuild.tree.storage import write_file

VERSION = 2
MAX_BYTES = 2**32 - 1
MOST_INFLATION = 50  # Real proofs pack to about a quarter of their size.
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
_BY_CLAIM = ("sizes", "lefts", "bounds", "contexts", "citation_counts", *_SINCE_VERSION_2)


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


def _inflate(stored: dict[str, Any], names: list[str]) -> dict[str, bytes]:
    """Within a bound, since a small file could otherwise take all memory before it is judged."""
    packed, columns = {name: field(stored, name, bytes) for name in names}, {}
    room = min(2**22 + MOST_INFLATION * sum(map(len, packed.values())), 8 * MAX_BYTES)
    for name in names:
        try:
            data = columns[name] = (stream := zlib.decompressobj()).decompress(packed[name], room)
        except zlib.error:
            raise Malformed(f"{name!r} does not decompress") from None
        require((room := room - len(data)), f"{name!r} is far larger than the file could hold")
        require(stream.eof and len(data) % int(COLUMNS[name][-1]) == 0, f"{name!r} is cut short")
    counts = {len(columns[name]) // int(COLUMNS[name][-1]) for name in _BY_CLAIM if name in names}
    require(len(counts) == 1, "its columns differ in their numbers of claims")
    return columns


def _decode(body: dict[str, Any], version: int) -> Certificate:
    game, stored = read_game(body), field(body, "columns", dict)
    require(not game.counts, "its feedback is counts, which no certificate has")
    forced = tuple(game.words[number] for number in numbers(body, "forced", len(game.words)))
    names = [name for name in COLUMNS if version > 1 or name not in _SINCE_VERSION_2]
    columns = _inflate(stored, names)
    if version == 1:
        claims = len(columns["lefts"])
        columns |= {"withins": bytes([NO_CAP]) * claims, "misses": bytes(8 * claims)}
    first = field(body, "first", int) if version > 1 else 0
    return Certificate(game, forced, field(body, "bound", int), columns, first)


def load(path: str | os.PathLike[str]) -> Certificate:
    return unseal(path, "certificate", VERSION, MAX_BYTES, _decode)
