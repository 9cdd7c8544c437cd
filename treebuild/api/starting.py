"""Starts a game. `treeplay` loads this, so it imports little."""

from __future__ import annotations

from treebuild.errors import InputError
from treebuild.player import Player
from treebuild.report import Reporter
from treebuild.tree.model import Tree, tree_to_play

TYPE_CHECKING = False
if TYPE_CHECKING:
    import os
    from collections.abc import Iterable
    from typing import Any, TypedDict, overload

    from typing_extensions import Unpack

    from treebuild.boards import BoardsPlayer
    from treebuild.game.types import Mode
    from treebuild.reading.history import History

    Named = Tree | str | os.PathLike[str] | None

    class Options(TypedDict, total=False):
        mode: Mode | None
        history: History | None
        allow_offensive: bool
        reporter: Reporter | None


if TYPE_CHECKING:

    @overload
    def play(
        tree: Named = None,
        *,
        opener: str | None = None,
        boards: None = None,
        **options: Unpack[Options],
    ) -> Player: ...
    @overload
    def play(
        tree: Named = None,
        *,
        opener: str | Iterable[str] | None = None,
        boards: int,
        max_guesses: int | None = None,
        **options: Unpack[Options],
    ) -> BoardsPlayer: ...


def play(
    tree: Named = None,
    *,
    opener: Any = None,
    boards: int | None = None,
    max_guesses: int | None = None,
    mode: Mode | None = None,
    history: History | None = None,
    allow_offensive: bool = False,
    reporter: Reporter | None = None,
) -> Player:
    """Start a game on a tree, by default `salet-daily`; or on several `boards`, `salet-original`.

    >>> game = play("salet")
    >>> game.enter("BYBBB")
    >>> game.guess, game.guarantee
    ('brond', 'kept')
    """
    tree = tree_to_play(tree, mode, reporter or Reporter(), boards is not None)
    options: Options = {
        "mode": mode,
        "history": history,
        "allow_offensive": allow_offensive,
        "reporter": reporter,
    }
    if boards is not None:
        from treebuild.boards import BoardsPlayer

        return BoardsPlayer(tree, boards, max_guesses, opener, **options)
    if max_guesses is not None:
        raise InputError("--max-guesses goes with --boards. On one board, the tree sets it")
    return Player(tree, opener=opener, **options)
