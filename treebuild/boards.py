"""A game on several boards at once. The tree gives the lists and the opener, and the core plays."""

from __future__ import annotations

from treebuild.errors import InputError
from treebuild.game.moves import as_row, boards_of
from treebuild.game.types import check_types
from treebuild.player import KEPT, Player
from treebuild.search.core import Core

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable
    from typing import Any, NoReturn

    from treebuild.analysis.boards import BoardsSuggestion
    from treebuild.game.rules import Move
    from treebuild.player import Colours, State
    from treebuild.tree.model import Tree

    Row = str | Iterable[Colours | int | None]


class BoardsPlayer(Player):
    """A row has each board's colours, joined by commas. A solved board's place is empty."""

    def __init__(
        self,
        tree: Tree,
        boards: int,
        max_guesses: int | None = None,
        opener: str | Iterable[str] | None = None,
        **options: Any,
    ) -> None:
        super().__init__(tree, **options)
        check_types({"opener": opener})
        self._size = boards_of(boards, max_guesses)
        self.opening = self.game.opening(opener) or [tree.opener]
        self.opener, self.follows_tree, self._as_compiled = self.opening[0], False, False
        self._seen: tuple[State | None, dict[str, Any]] = None, {}
        self.boards, self.max_guesses = self._size["boards"], int(self._look()["cap"])

    @property
    def solved(self) -> list[str | None]:
        return list(self._look()["solved"])

    @property
    def won(self) -> bool:
        return bool(self._look()["won"])

    @property
    def lost(self) -> bool:
        """Whether too few guesses were left for the boards. Play may go on all the same."""
        return bool(self._look()["lost"])

    @property
    def candidates(self) -> list[list[str]]:  # type: ignore[override]
        """For each board: the answers that fit, or if they are too few, all words that do."""
        return self._words("candidates")

    @property
    def others(self) -> list[list[str]]:  # type: ignore[override]
        return self._words("others")

    @property
    def off_list(self) -> list[bool]:
        return [board["off_list"] for board in self._look()["boards"]]

    @property
    def on_list(self) -> bool:
        return not any(self.off_list)

    @property
    def proven(self) -> bool:
        """Whether the search was exact. If not, `expected` is an estimate."""
        return bool(self.figures()["proven"])

    def promise(self) -> dict[str, Any]:
        return {key: self.figures()[key] for key in KEPT}

    def figures(self) -> dict[str, Any]:
        """What `treeplay --json` prints."""
        return self._ask("next on boards", self._states[-1], **self._size)

    def enter(self, colours: Row, word: str | None = None) -> None:
        """Add a row. A solved board has None, or all greens."""
        super().enter(as_row(colours, self.game.length), word)

    def edit(
        self, row: int, colours: Row, word: str | None = None, board: int | None = None
    ) -> None:
        """Mend a row, or only one board's colours in it. Both count from 0."""
        if board is not None and isinstance(row, int) and -len(self.rows) <= row < len(self.rows):
            if not isinstance(board, int) or not 0 <= board < self.boards:
                raise InputError(f"there is no such board: the game has {self.boards}")
            places: list[Any] = self.rows[row][1].split(",")
            places[board] = colours
            colours = places
        super().edit(row, as_row(colours, self.game.length), word)

    def alternatives(  # type: ignore[override]
        self, top: int = 5, time_limit: float | None = None
    ) -> list[BoardsSuggestion]:
        """The best guesses here, as `advise` lists them."""
        from treebuild.analysis.boards import advise

        return advise(self._core, self._size, *self._states[-1], top, time_limit).guesses

    def review(self, secret: str | None = None, time_limit: float | None = None) -> NoReturn:
        raise InputError("only a game on one board can be reviewed")

    def _open(self) -> Core:
        return Core(self.game, None, self.reporter)

    def _row(self, word: str, colours: Colours) -> Move:
        return self.game.played(word), str(colours)

    def _go(self, rows: tuple[Move, ...], refused: tuple[str, ...]) -> None:
        seen = self._look((rows, refused))
        self._states.append((tuple((word, row) for word, row in seen["rows"]), refused))
        self._seen = self._states[-1], seen

    def _words(self, kind: str) -> list[list[str]]:
        fields = self._core.rows(*self._states[-1]) | self._size
        return [board[kind] for board in self._core.ask("look at boards", **fields)["boards"]]

    def _look(self, state: State | None = None) -> dict[str, Any]:
        if self._seen[0] != (state := state or self._states[-1]):
            fields = self._core.rows(*state) | self._size
            self._seen = state, self._core.ask("look at boards", **fields, brief=True)
        return self._seen[1]
