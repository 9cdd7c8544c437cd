"""`play`: a game in progress. It looks moves up in a tree, and asks the core only off that."""

from __future__ import annotations

from treebuild.errors import InputError, NoWordFitsError
from treebuild.game.moves import as_row, boards_of, read_given_moves
from treebuild.report import WARN, Reporter
from treebuild.sharing import SharedGame, shared_game
from treebuild.tree import lookup

_NEW = (), ()  # The state of a new game.

TYPE_CHECKING = False
if TYPE_CHECKING:
    import datetime
    from collections.abc import Iterable
    from typing import Any, Literal, NoReturn, TypedDict, overload

    from typing_extensions import Unpack

    from treebuild.commands.advise import BoardsSuggestion, Suggestion
    from treebuild.commands.review import Review
    from treebuild.game.model import Game, Move
    from treebuild.game.types import History, Mode, Path
    from treebuild.sharing import State
    from treebuild.tree.model import Tree
    from treebuild.tree.node import Node

    Colours = str | Iterable[int | str]
    Row = str | Iterable[Colours | int | None]

    class PlayKeywords(TypedDict, total=False):
        rows: Iterable[object] | None
        refused: Iterable[str] | None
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
    rows: Iterable[object] | None = None,
    refused: Iterable[str] | None = None,
    mode: Mode | None = None,
    history: History | None = None,
    date: datetime.date | str | None = None,
    allow_offensive: bool = False,
    reporter: Reporter | None = None,
) -> Player | BoardsPlayer:
    """Start a game on a tree, by default `salet-daily`; or on several `boards`, `salet-original`.

    With `rows`, it resumes a game in which those were played, and any `refused` words skipped.

    >>> game = play("salet")
    >>> game.enter("BYBBB")
    >>> game.guess, game.guarantee
    ('brond', 'kept')
    """
    reporter = WARN if reporter is None else reporter
    if history is None and date is not None:
        raise InputError("`date` goes with `history`")
    if boards is None and max_guesses is not None:
        raise InputError("`max_guesses` goes with `boards`. On one board, the tree sets it")
    choices = {"mode": mode, "allow_offensive": bool(allow_offensive)}
    shared = shared_game(tree, history, date, reporter, **choices, several=boards is not None)
    player = (
        Player(shared, reporter, opener)
        if boards is None
        else BoardsPlayer(shared, reporter, opener, **boards_of(boards, max_guesses))
    )
    if skipped := tuple(player.game.opening(refused)):
        player._steps.append(player._checked(((), skipped)))
    given = () if rows is None else rows
    for word, row in read_given_moves(player.game, given, player.boards, False):
        player.enter(row, word)
    return player


class BasePlayer:
    """What one board and several share. The state is the rows played and the words refused.

    If a method raises, nothing has changed.
    """

    max_guesses: int
    opening: list[str]  # The fixed first guesses.
    reporter: Reporter = WARN
    follows_tree = False  # Whether the tree is for the game, and for the opener.
    checks_wins = True  # Whether a winning word must fit the rows before it.

    def __init__(self, shared: SharedGame, reporter: Reporter, **size: Any) -> None:
        self._shared, self.reporter = shared, reporter
        self._size, self.boards = size, int(size.get("boards", 1))
        self._steps: list[State] = [_NEW]

    def __getstate__(self) -> dict[str, Any]:
        """A reporter belongs to its process."""
        return {name: part for name, part in vars(self).items() if name != "reporter"}

    def __deepcopy__(self, _: object = None) -> BasePlayer:
        twin = object.__new__(type(self))
        vars(twin).update(vars(self), _steps=list(self._steps))
        return twin

    __copy__ = __deepcopy__

    def __repr__(self) -> str:
        return f"<Player: {' '.join(map('='.join, self.rows)) or 'new game'}>"

    # Each kind of game has these of its own.

    @property
    def won(self) -> bool:
        raise NotImplementedError

    def figures(self) -> dict[str, Any]:
        """What `treeplay` prints as JSON."""
        raise NotImplementedError

    def _checked(self, state: State) -> State:
        """The state as it is kept. An impossible one is refused."""
        raise NotImplementedError

    # Where the game stands.

    @property
    def tree(self) -> Tree:
        return self._shared.tree

    @property
    def game(self) -> Game:
        return self._shared.game

    @property
    def used(self) -> frozenset[str]:
        """The words that were answers before the game's day."""
        return self._shared.used

    @property
    def opener(self) -> str:
        return self.opening[0]

    @property
    def rows(self) -> list[Move]:
        """Each guess so far, with its colours."""
        return list(self._state[0])

    @property
    def refused(self) -> list[str]:
        """The words that were skipped."""
        return list(self._state[1])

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
        move = self.figures() if self.on_tree else self.promise()
        return dict(self._ask("status", kept=False, word=(self.guess,), move=move))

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
        word = self.guess if word is None else self._played(word)
        self._steps.append(self._checked(((*rows, (word, row)), refused)))

    def _mend(self, number: int, word: str | None, row: str) -> None:
        rows = self.rows
        played, _ = self._row_at(number)
        rows[number] = played if word is None else self._played(word), row
        self._steps.append(self._checked((tuple(rows), self._state[1])))

    def _played(self, text: str) -> str:
        if (word := self.game.played(text)) not in self.game.words:
            self.reporter.note(f"{word} is not in the word lists, and is taken as played")
        return word

    def _row_at(self, number: int) -> Move:
        if not isinstance(number, int) or not -len(self.rows) <= number < len(self.rows):
            raise InputError(f"there is no such row: {len(self.rows)} have been played")
        return self.rows[number]

    # The tree, and the core.

    def _node(self, state: State) -> Node | None:
        """Where the rows lead on the tree: to the word to play, or to the one that won."""
        rows, refused = state
        fits = self.boards == 1 and self._shared.as_compiled if rows else self.follows_tree
        if refused or not fits:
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
        return self._steps[-1]

    def _ask(
        self, question: str, state: State | None = None, kept: bool = True, **fields: Any
    ) -> Any:
        """About a state; by default, the present one."""
        state = state or self._state
        return self._shared.ask(question, state, self.reporter, kept, **self._size, **fields)


class Player(BasePlayer):
    """A game on one board."""

    def __init__(self, shared: SharedGame, reporter: Reporter, opener: str | None) -> None:
        super().__init__(shared, reporter)
        self.opening = [self.tree.opener if opener is None else self.game.accepted(opener)]
        self.max_guesses = self.game.limit
        self.follows_tree = shared.as_compiled and self.opener == self.tree.opener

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
            return [bool(self.rows or self._state[1]) and not self._listed(self._state)]
        words = [node.guess] if self.won else (moves[-1][0] for moves in node.games())
        return [bool(self.rows) and not any(word in self.game.weight_of for word in words)]

    def promise(self) -> dict[str, Any]:
        if self.game.rules.max_guesses and self.on_tree:
            return dict(lookup.KEPT)
        if self._state != _NEW or self.follows_tree:
            return self.figures()
        return dict(self._shared.ask("guarantee", None, self.reporter, True, opener=(self.opener,)))

    def figures(self) -> dict[str, Any]:
        node = self._node(state := self._state)
        found = node and lookup.figures(self.tree, node, state[0], self.won)
        # After the first row, players with any opener ask the same question.
        opener = None if state[0] else (self.opener,)
        return found or dict(self._ask("next", opener=opener, any_win=not self.checks_wins))

    def enter(self, colours: Colours, word: str | None = None) -> None:
        """Add a row: the colours of the suggested word, or of another that was played."""
        self._add(word, self.game.row(colours))

    def edit(self, row: int, colours: Colours, word: str | None = None) -> None:
        """Mend a row, counted from 0. The later rows stay."""
        self._mend(row, word, self.game.row(colours))

    def alternatives(self, top: int = 5, time_limit: float | None = None) -> list[Suggestion]:
        """The best guesses here, as `advise` lists them."""
        from treebuild.commands.advise import advice

        with self._shared.new_core(self.reporter) as core:
            fields = core.rows(*self._state) | {"opener": core.tiled(self.opening)}
            return advice(core, top, time_limit, **fields).guesses

    def review(self, secret: str | None = None, time_limit: float | None = None) -> Review:
        """Grade the game so far. If it was not won, the `secret` adds the best play for that."""
        from treebuild.commands.review import Reviewer

        rows, refused = self._state
        if not rows and not secret:
            raise InputError("there is nothing to review yet")
        with self._shared.new_core(self.reporter) as core:
            reviewer = Reviewer(core, None, time_limit)
            words, colours = ([row[n] for row in rows] for n in (0, 1))
            played = reviewer.read(words, colours, secret and self.game.played(secret))
            return reviewer.grade(played, refused=refused)

    def _checked(self, state: State) -> State:
        if not self._node(state):
            self._listed(state)
        return state

    def _listed(self, state: State) -> bool:
        """Whether an answer still fits. An impossible state is refused."""
        return bool(self._ask("check", state, any_win=not self.checks_wins))

    def _fitting(self) -> tuple[list[str], list[str]]:
        if self.won or self._state == _NEW:
            game = self.game
            return ([self.guess], []) if self.won else (list(game.answers), list(game.others))
        if node := self._node(state := self._state):
            return lookup.words_left(self.tree, node, state[0])
        found = self._ask("look", kept=False)
        return found["candidates"], found["others"]


class BoardsPlayer(BasePlayer):
    """A game on several boards at once. The tree gives only the lists and the opener.

    A row has each board's colours, joined by commas. A solved board's place is empty.
    """

    def __init__(self, shared: SharedGame, reporter: Reporter, opener: Any, **size: Any) -> None:
        from treebuild.game.types import check_types

        check_types({"opener": opener})
        super().__init__(shared, reporter, **size)
        self.game.rules.need_colours("play on several boards")
        self.opening = self.game.opening(opener) or [self.tree.opener]
        self.max_guesses = int(self._seen()["cap"])

    @property
    def solved(self) -> list[str | None]:
        return list(self._seen()["solved"])

    @property
    def won(self) -> bool:
        return bool(self._seen()["won"])

    @property
    def lost(self) -> bool:
        """Whether too few guesses were left for the boards. Play may go on all the same."""
        return bool(self._seen()["lost"])

    @property
    def candidates(self) -> list[list[str]]:
        """For each board: the answers that fit, or if they are too few, all words that do."""
        return self._words("candidates")

    @property
    def others(self) -> list[list[str]]:
        return self._words("others")

    @property
    def off_list(self) -> list[bool]:
        return [board["off_list"] for board in self._seen()["boards"]]

    @property
    def proven(self) -> bool:
        """Whether the search was exact. If not, `expected` is an estimate."""
        return bool(self.figures()["proven"])

    def figures(self) -> dict[str, Any]:
        from copy import deepcopy

        return dict(deepcopy(self._ask("next on boards", opener=tuple(self.opening))))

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

        with self._shared.new_core(self.reporter) as core:
            fields = core.rows(*self._state) | self._size
            return advice_on_boards(core, top, time_limit, **fields).guesses

    def review(self, secret: str | None = None, time_limit: float | None = None) -> NoReturn:
        raise InputError("only a game on one board can be reviewed")

    def _checked(self, state: State) -> State:
        return tuple((word, row) for word, row in self._seen(state)["rows"]), state[1]

    def _seen(self, state: State | None = None) -> Any:
        return self._ask("look at boards", state, brief=True)

    def _words(self, kind: str) -> list[list[str]]:
        return [each[kind] for each in self._ask("look at boards", kept=False)["boards"]]
