"""`play`: a game in progress. It looks moves up in a tree, and asks the core only off that."""

from __future__ import annotations

from treebuild.errors import InputError, NoWordFitsError
from treebuild.game import feedback
from treebuild.game.moves import as_row, boards_of
from treebuild.report import WARN, Reporter
from treebuild.tree import lookup
from treebuild.tree.model import Tree, game_of, tree_to_play

_NEW = (), ()  # The state of a new game.

TYPE_CHECKING = False
if TYPE_CHECKING:
    import datetime
    from collections.abc import Iterable
    from typing import Any, Literal, NoReturn, TypedDict, overload

    from typing_extensions import Unpack

    from treebuild.commands.advise import BoardsSuggestion, Suggestion
    from treebuild.commands.review import Review
    from treebuild.core import Core
    from treebuild.game.model import Game, Move
    from treebuild.game.types import History, Mode, Path
    from treebuild.tree.node import Node

    Colours = str | Iterable[int | str]
    Row = str | Iterable[Colours | int | None]
    Before = tuple[History, datetime.date | str | None]  # Past answers, and the game's day.
    State = tuple[tuple[Move, ...], tuple[str, ...]]  # The rows, and the words that were refused.

    class PlayKeywords(TypedDict, total=False):
        mode: Mode | None
        history: History | None
        date: datetime.date | str | None
        allow_offensive: bool
        reporter: Reporter | None


if TYPE_CHECKING:

    @overload
    def play(
        tree: Tree | Path | None = None,
        *,
        opener: str | None = None,
        boards: None = None,
        **options: Unpack[PlayKeywords],
    ) -> Player: ...
    @overload
    def play(
        tree: Tree | Path | None = None,
        *,
        opener: str | Iterable[str] | None = None,
        boards: int,
        max_guesses: int | None = None,
        **options: Unpack[PlayKeywords],
    ) -> BoardsPlayer: ...


def play(
    tree: Tree | Path | None = None,
    *,
    opener: Any = None,
    boards: int | None = None,
    max_guesses: int | None = None,
    mode: Mode | None = None,
    history: History | None = None,
    date: datetime.date | str | None = None,
    allow_offensive: bool = False,
    reporter: Reporter | None = None,
) -> Player | BoardsPlayer:
    """Start a game on a tree, by default `salet-daily`; or on several `boards`, `salet-original`.

    >>> game = play("salet")
    >>> game.enter("BYBBB")
    >>> game.guess, game.guarantee
    ('brond', 'kept')
    """
    reporter = WARN if reporter is None else reporter
    tree = tree_to_play(tree, mode, reporter, boards is not None)
    game = game_of(tree, mode, allow_offensive)
    if history is None and date is not None:
        raise InputError("`date` goes with `history`")
    past = None if history is None else (history, date)
    if boards is not None:
        return BoardsPlayer(tree, game, past, reporter, opener, boards_of(boards, max_guesses))
    if max_guesses is not None:
        raise InputError("`max_guesses` goes with `boards`. On one board, the tree sets it")
    return Player(tree, game, past, reporter, opener)


class BasePlayer:
    """What one board and several share. The state is the rows played and the words refused.

    If a method raises, nothing has changed.
    """

    max_guesses: int
    opening: list[str]  # The fixed first guesses.
    follows_tree = _as_compiled = False  # Whether the tree is for the opener, and for the game.
    checks_wins = True  # Whether a winning word must fit the rows before it.

    def __init__(
        self, tree: Tree, game: Game, history: Before | None, reporter: Reporter, **size: Any
    ) -> None:
        self._size, self.boards = size, int(size.get("boards", 1))
        self.tree, self.game, self.reporter = tree, game, reporter
        self._steps: list[tuple[State, Any]] = [(_NEW, None)]  # As `_checked` gives them.
        self._opened: Core | None = None
        self._asked: tuple[object, dict[str, Any]] = None, {}
        self.used: frozenset[str] = frozenset()  # The words that were answers before its day.
        if history is not None:
            from treebuild.choosing.today import Past

            past = Past(self._core, *history)
            self.game, self.used = past.take_odds(), past.used

    def __repr__(self) -> str:
        return f"<Player: {' '.join(map('='.join, self.rows)) or 'new game'}>"

    # Each kind of game has these of its own.

    @property
    def won(self) -> bool:
        raise NotImplementedError

    def figures(self) -> dict[str, Any]:
        """What `treeplay` prints as JSON."""
        raise NotImplementedError

    def _checked(self, state: State) -> tuple[State, Any]:
        """The state as it is kept, and what its check found. An impossible one is refused."""
        raise NotImplementedError

    # Where the game stands.

    @property
    def opener(self) -> str:
        return self.opening[0]

    @property
    def rows(self) -> list[Move]:
        """Each guess so far, with its colours."""
        return list(self._state[0])

    @property
    def on_tree(self) -> bool:
        return self._node(self._state) is not None

    @property
    def guess(self) -> str:
        """The word to play; after a win, the word that won."""
        if self.won or self._state == _NEW:
            return self.rows[-1][0] if self.won else self.opener
        node = self._node(self._state)
        return node.guess if node else str(self.figures()["guess"])

    @property
    def expected(self) -> float:
        """The guesses still to come, on average, by the present plan."""
        return float(self.figures()["expected"])

    @property
    def estimated(self) -> bool:
        """Whether `expected` may not be the exact mean of the play that follows."""
        return bool(self.figures()["estimated"])

    @property
    def worst(self) -> int:
        """The most guesses that any candidate still takes."""
        return int(self.promise().get("worst") or self.figures()["worst"])

    @property
    def guarantee(self) -> Literal["kept", "lost", "waived", "unknown"]:
        """Whether the words that the tree promised to solve in time, and that remain, will be."""
        return self.promise()["guarantee"]  # type: ignore[no-any-return]

    def promise(self) -> dict[str, Any]:
        """The `guarantee`, `instead` and `why` of the figures, with any that are as quick."""
        return self.figures()

    def status(self) -> dict[str, Any]:
        """How the game stands, in the core's sentences. The first word waits for no plan."""
        move, word = (
            self.figures() if self.on_tree else self.promise(),
            self._core.tiled([self.guess]),
        )
        return dict(self._core.ask("status", **self._fields(), word=word, move=move))

    # Moves.

    def skip(self) -> None:
        """The game refused the suggested word."""
        rows, refused = self._state
        if self.won:
            raise InputError("the game is over")
        try:
            self._steps.append(self._checked((rows, (*refused, self.guess))))
        except NoWordFitsError:
            raise NoWordFitsError(f"no word but {self.guess} fits the feedback so far") from None

    def undo(self) -> bool:
        """Take back the last row, edit or skip. False if there is none."""
        return len(self._steps) > 1 and bool(self._steps.pop())

    def restart(self) -> None:
        del self._steps[1:]

    def _add(self, word: str | None, row: str) -> None:
        rows, refused = self._state
        if self.won:
            raise InputError(f"the game is over: {self.guess} won it")
        self._steps.append(
            self._checked(
                ((*rows, (self.guess if word is None else self.game.played(word), row)), refused)
            )
        )

    def _mend(self, number: int, word: str | None, row: str) -> None:
        rows = self.rows
        played, _ = self._row_at(number)
        rows[number] = played if word is None else self.game.played(word), row
        self._steps.append(self._checked((tuple(rows), self._state[1])))

    def _row_at(self, number: int) -> Move:
        if not isinstance(number, int) or not -len(self.rows) <= number < len(self.rows):
            raise InputError(f"there is no such row: {len(self.rows)} have been played")
        return self.rows[number]

    # The tree, and the core.

    def _node(self, state: State) -> Node | None:
        """Where the rows lead on the tree: to the word to play, or to the one that won."""
        rows, refused = state
        if refused or not (self._as_compiled if rows else self.follows_tree):
            return None
        node: Node | None = self.tree.root
        for number, (word, colours) in enumerate(rows, 1):
            if node is None or node.guess != word:
                return None
            if number == len(rows) and colours == "G" * self.game.length:
                return node if node.wins or not self.checks_wins else None
            node = node.children.get(colours)
        return node

    @property
    def _state(self) -> State:
        return self._steps[-1][0]

    @property
    def _core(self) -> Core:
        if not self._opened:
            from treebuild.core import Core

            followed = self.tree if self.boards == 1 else None
            self._opened = Core(self.game, None, self.reporter, followed)
        return self._opened

    def _fields(self, state: State | None = None) -> dict[str, Any]:
        """A state as the core takes it; by default, the present one."""
        return self._core.rows(*(state or self._state)) | self._size

    def _search(self, question: str, **fields: object) -> dict[str, Any]:
        """The result is kept until the state changes."""
        if self._asked[0] != (key := (question, self._state)):
            opener = self._core.tiled(self.opening)
            self._asked = key, self._core.search(question, opener=opener, **fields)
        return dict(self._asked[1])


class Player(BasePlayer):
    """A game on one board."""

    def __init__(
        self,
        tree: Tree,
        game: Game,
        history: Before | None,
        reporter: Reporter,
        opener: str | None,
    ) -> None:
        super().__init__(tree, game, history, reporter)
        self.opening = [tree.opener if opener is None else self.game.accepted(opener)]
        self.max_guesses = self.game.limit
        self._as_compiled = self.game is tree.game or self.game == tree.game
        self.follows_tree = self._as_compiled and self.opener == tree.opener

    @property
    def won(self) -> bool:
        return bool(self.rows) and self.rows[-1][1] == "G" * self.game.length

    @property
    def solved(self) -> list[str | None]:
        """Each board's secret, once it has been typed."""
        return [self.guess if self.won else None]

    @property
    def lost(self) -> bool:
        """Whether the game's guesses ran out before a win. Play may go on all the same."""
        return 0 < self.game.limit < len(self.rows) + (not self.won)

    @property
    def candidates(self) -> list[str]:
        """The answers that fit, or if there are none, the other accepted words that do."""
        return self._fitting()[0]

    @property
    def others(self) -> list[str]:
        """The accepted words that fit besides the candidates, most familiar first, slurs last."""
        return lookup.familiar_first(self.game, self._fitting()[1])

    @property
    def off_list(self) -> list[bool]:
        """For each board, whether the secret can no longer be one of the answers."""
        if not (node := self._node(self._state)):
            return [self._steps[-1][1] is False]
        words = [node.guess] if self.won else (moves[-1][0] for moves in node.games())
        return [bool(self.rows) and not any(word in self.game.weight_of for word in words)]

    def promise(self) -> dict[str, Any]:
        if self.game.rules.max_guesses and self.on_tree:
            return dict(lookup.KEPT)
        unplanned = self._state == _NEW and not self.follows_tree
        return self._search("guarantee") if unplanned else self.figures()

    def figures(self) -> dict[str, Any]:
        node = self._node(state := self._state)
        found = node and lookup.figures(self.tree, node, state[0], self.won)
        return found or self._search("next", **self._fields(state), any_win=not self.checks_wins)

    def enter(self, colours: Colours, word: str | None = None) -> None:
        """Add a row: the colours of the suggested word, or of another that was played."""
        self._add(word, feedback.parse(feedback.as_text(colours), self.game.length))

    def edit(self, row: int, colours: Colours, word: str | None = None) -> None:
        """Mend a row, counted from 0. The later rows stay."""
        self._mend(row, word, feedback.parse(feedback.as_text(colours), self.game.length))

    def alternatives(self, top: int = 5, time_limit: float | None = None) -> list[Suggestion]:
        """The best guesses here, as `advise` lists them."""
        from treebuild.commands.advise import advice

        opener = self._core.tiled(self.opening)
        return advice(self._core, top, time_limit, **self._fields(), opener=opener).guesses

    def review(self, secret: str | None = None, time_limit: float | None = None) -> Review:
        """Grade the game so far. If it was not won, the `secret` adds the best play for that."""
        from treebuild.commands.review import Reviewer

        reviewer, (rows, refused) = Reviewer(self._core, None, time_limit), self._state
        words, colours = ([row[n] for row in rows] for n in (0, 1))
        played = reviewer.read(words, colours, secret and self.game.played(secret))
        return reviewer.grade(played, refused=refused)

    def _checked(self, state: State) -> tuple[State, bool | None]:
        """Off the tree, the check finds whether an answer still fits."""
        if self._node(state):
            return state, None
        return state, self._core.ask("check", **self._fields(state), any_win=not self.checks_wins)

    def _fitting(self) -> tuple[list[str], list[str]]:
        if self.won or self._state == _NEW:
            game = self.game
            return ([self.guess], []) if self.won else (list(game.answers), list(game.others))
        if node := self._node(state := self._state):
            return lookup.words_left(self.tree, node, state[0])
        found = self._core.ask("look", **self._fields(state))
        return found["candidates"], found["others"]


class BoardsPlayer(BasePlayer):
    """A game on several boards at once. The tree gives only the lists and the opener.

    A row has each board's colours, joined by commas. A solved board's place is empty.
    """

    def __init__(
        self,
        tree: Tree,
        game: Game,
        history: Before | None,
        reporter: Reporter,
        opener: str | Iterable[str] | None,
        size: dict[str, Any],
    ) -> None:
        from treebuild.game.types import check_types

        check_types({"opener": opener})
        super().__init__(tree, game, history, reporter, **size)
        self.opening = self.game.opening(opener) or [tree.opener]
        self._steps = [self._checked(_NEW)]
        self.max_guesses = int(self._steps[-1][1]["cap"])

    @property
    def solved(self) -> list[str | None]:
        return list(self._steps[-1][1]["solved"])

    @property
    def won(self) -> bool:
        return bool(self._steps[-1][1]["won"])

    @property
    def lost(self) -> bool:
        """Whether too few guesses were left for the boards. Play may go on all the same."""
        return bool(self._steps[-1][1]["lost"])

    @property
    def candidates(self) -> list[list[str]]:
        """For each board: the answers that fit, or if they are too few, all words that do."""
        return self._words("candidates")

    @property
    def others(self) -> list[list[str]]:
        return self._words("others")

    @property
    def off_list(self) -> list[bool]:
        return [board["off_list"] for board in self._steps[-1][1]["boards"]]

    @property
    def proven(self) -> bool:
        """Whether the search was exact. If not, `expected` is an estimate."""
        return bool(self.figures()["proven"])

    def figures(self) -> dict[str, Any]:
        return self._search("next on boards", **self._fields())

    def enter(self, colours: Row, word: str | None = None) -> None:
        """Add a row. A solved board has None, all greens or all greys."""
        self._add(word, as_row(colours, self.game.length))

    def edit(
        self, row: int, colours: Row, word: str | None = None, board: int | None = None
    ) -> None:
        """Mend a row, or only one board's colours in it. Both count from 0."""
        if board is not None:
            places: list[Any] = self._row_at(row)[1].split(",")
            if not isinstance(board, int) or not 0 <= board < self.boards:
                raise InputError(f"there is no such board: the game has {self.boards}")
            places[board] = colours
            colours = places
        self._mend(row, word, as_row(colours, self.game.length))

    def alternatives(self, top: int = 5, time_limit: float | None = None) -> list[BoardsSuggestion]:
        """The best guesses here, as `advise` lists them."""
        from treebuild.commands.advise import advice_on_boards

        return advice_on_boards(self._core, top, time_limit, **self._fields()).guesses

    def review(self, secret: str | None = None, time_limit: float | None = None) -> NoReturn:
        raise InputError("only a game on one board can be reviewed")

    def _checked(self, state: State) -> tuple[State, dict[str, Any]]:
        seen = self._core.ask("look at boards", **self._fields(state), brief=True)
        return (tuple((word, row) for word, row in seen["rows"]), state[1]), seen

    def _words(self, kind: str) -> list[list[str]]:
        return [each[kind] for each in self._core.ask("look at boards", **self._fields())["boards"]]
