"""What all the players of one game share: its tree, its odds, one core and that core's answers."""

from __future__ import annotations

import os
from _thread import allocate_lock  # `threading` takes longer to import than a move takes.

from treebuild.errors import InputError
from treebuild.game.builtin import address_of
from treebuild.report import Reporter
from treebuild.tree.file import locate, read, shipped
from treebuild.tree.model import Tree, game_of

TYPE_CHECKING = False
if TYPE_CHECKING:
    import datetime
    from collections.abc import Hashable
    from typing import Any

    from treebuild.core import Core
    from treebuild.game.model import Move
    from treebuild.game.types import History, Path

    State = tuple[tuple[Move, ...], tuple[str, ...]]  # The rows, and the words that were refused.

MOST_GAMES = 8  # Older ones are kept only by their players.
MOST_ANSWERS = 30_000  # Of a game's core. Each takes under a kilobyte.

_games: dict[Hashable, SharedGame] = {}  # The least recently used is first.
_opening = allocate_lock()


class _Notes(Reporter):
    def __init__(self) -> None:
        self.said: list[str] = []

    def note(self, text: str) -> None:
        self.said.append(text)


class SharedGame:
    """Every answer of the core depends on the question alone, so any player may have it."""

    def __init__(
        self, tree: Tree, choices: dict[str, Any], history: History | None, day: str | None
    ) -> None:
        self.tree, self.choices, self.day = tree, choices, day
        self.game = game_of(tree, choices["mode"], choices["allow_offensive"])
        self.used: frozenset[str] = frozenset()  # The words that were answers before its day.
        self.notes, self._past = _Notes(), b""  # The second has the past answers, packed.
        self._answers: dict[Hashable, Any] = {}
        self._core: Core | None = None
        self._lock, self._process = allocate_lock(), os.getpid()
        if history is not None:
            from json import dumps
            from zlib import compress

            from treebuild.choosing.today import Past

            past = Past(core := self.new_core(self.notes), history, day)
            self.game, self.used, self._core = past.take_odds(), past.used, core
            self._past = compress(dumps(past.answers).encode())
        self.as_compiled = self.game is tree.game or self.game == tree.game

    def new_core(self, reporter: Reporter) -> Core:
        """Long work takes one of its own, so that it holds up no other player."""
        from treebuild.core import Core

        return Core(self.game, None, reporter, None if self.choices["several"] else self.tree)

    def ask(
        self, question: str, state: State | None, reporter: Reporter, kept: bool, **fields: Any
    ) -> Any:
        """Words among the `fields` are tuples. An answer that is `kept` must not be changed."""
        key = kept and (question, state, *fields.items())
        if self._process != os.getpid():  # A fork may have copied the core in mid-search.
            self._core, self._lock, self._process = None, allocate_lock(), os.getpid()
        if (answer := self._answers.get(key)) is not None:
            return answer
        with self._lock:
            if (answer := self._answers.get(key)) is not None:
                return answer
            if len(self._answers) >= MOST_ANSWERS:  # The core has gathered unknown words too.
                self._answers, self._core = {}, None
            core = self._core = self._core or self.new_core(reporter)
            fields = {k: core.tiled(v) if isinstance(v, tuple) else v for k, v in fields.items()}
            core.reporter = reporter
            slow = question.startswith(("next", "guarantee"))
            ask = core.search if slow else core.ask
            answer = ask(question, **(core.rows(*state) if state else {}), **fields)
            if kept:
                self._answers[key] = answer
            return answer

    def __reduce__(self) -> tuple[Any, ...]:
        """A shipped tree goes by its name. Past answers go along, since their file may change."""
        tree = _shipped_name(self.tree) or self.tree
        return _unpickled, (tree, _token(self.tree), self.choices, self._past, self.day)


def _shipped_at(path: str) -> str | None:
    return next((name for name, own in shipped().items() if own == path), None)


def _shipped_name(tree: Tree) -> str | None:
    path = getattr(getattr(tree.root, "columns", None), "name", None)
    return _shipped_at(path) if path else None


def _token(tree: Tree) -> object:
    """It names a tree that is in memory, and its pickled copies."""
    return _shipped_name(tree) or vars(tree).setdefault("token", os.urandom(16))


def _contents(path: Path) -> object:
    """Equal only for files with equal contents. A pipe can be read just once."""
    if os.fspath(path) != "-" and os.path.isfile(path) and os.access(path, os.R_OK):
        with open(path, "rb") as file:
            if len(data := file.read(1 << 24)) < 1 << 24:
                return data
    return object()


def _source_of(history: History) -> Hashable:
    """Equal only for sources that give the same past answers today."""
    if not isinstance(history, (str, os.PathLike)):
        return repr(history)
    if not (url := address_of(history)):
        return os.fspath(history), _contents(history)
    from treebuild.reading.online import copy_path, wins_path

    try:
        wins = wins_path(url)
        return url, _contents(copy_path(url)), wins.exists() and _contents(wins)
    except InputError:
        return object()


def _find(key: Hashable, make: Any) -> SharedGame:
    with _opening:
        found = _games.pop(key, None)
        _games.update({key: found} if found else {})
    if not found:
        made = make()  # That may wait for the web, so other games do not wait for it.
        with _opening:
            found = _games.setdefault(key, made)
            for old in list(_games)[:-MOST_GAMES]:
                del _games[old]
    return found


def _unpickled(
    tree: Tree | str, token: object, choices: dict[str, Any], past: bytes, day: str | None
) -> SharedGame:
    def make() -> SharedGame:
        from json import loads
        from zlib import decompress

        own = tree if isinstance(tree, Tree) else read(shipped()[tree], Tree)
        entries = loads(decompress(past)) if past else None
        history = entries and [(date, word) if date else word for date, word in entries]
        return SharedGame(own, choices, history, day)

    return _find((token, *choices.values(), past or None, day), make)


def shared_game(
    tree: Tree | Path | None,
    history: History | None,
    date: datetime.date | str | None,
    reporter: Reporter,
    **choices: Any,
) -> SharedGame:
    """The `choices` are `mode`, `allow_offensive` and `several`. Each caller hears the notes."""
    source = day = None
    if isinstance(tree, Tree):
        path, token = "", _token(tree)
    else:
        path = locate(tree, reporter, choices["mode"], choices["several"])
        token = _shipped_at(path) or _contents(path)
    if history is not None:
        import datetime

        from treebuild.game.types import check_types, iso_date

        check_types({"history": history})
        history = history if isinstance(history, (str, os.PathLike)) else list(history)
        source, day = _source_of(history), iso_date(datetime.date.today() if date is None else date)

    def make() -> SharedGame:
        own = tree if isinstance(tree, Tree) else read(path, Tree)
        return SharedGame(own, choices, history, day)

    found = _find((token, *choices.values(), source, day), make)
    for note in found.notes.said:
        reporter.note(note)
    return found
