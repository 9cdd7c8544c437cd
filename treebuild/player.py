"""A game in progress. It follows a tree by lookup, and asks the core only where it leaves that."""

from __future__ import annotations

from treebuild.errors import InputError, NoWordFitsError
from treebuild.game import feedback
from treebuild.game.rules import Move
from treebuild.report import Reporter
from treebuild.tree.model import Tree

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable
    from typing import Any, Literal

    from treebuild.analysis.advice import Suggestion
    from treebuild.analysis.review import Review
    from treebuild.game.model import Game
    from treebuild.game.types import Mode
    from treebuild.reading.history import History
    from treebuild.search.core import Core
    from treebuild.tree.node import Node

    Colours = str | Iterable[int | str]
    State = tuple[tuple[Move, ...], tuple[str, ...]]  # The rows, and the words that were refused.

KEPT = {"guarantee": "kept", "instead": None, "why": None}


def game_of(tree: Tree, mode: Mode | None, allow_offensive: bool) -> Game:
    """The tree's game, with these changes."""
    game = tree.game.changed(slurs=frozenset()) if allow_offensive else tree.game
    return game if mode in (None, game.rules.mode) else game.with_rules(mode=mode)


class Player:
    """Its state is the rows played. If a method raises, nothing has changed."""

    boards = 1

    def __init__(
        self,
        tree: Tree,
        *,
        opener: str | None = None,
        mode: Mode | None = None,
        history: History | None = None,
        allow_offensive: bool = False,
        reporter: Reporter | None = None,
    ) -> None:
        self.tree, self.reporter = tree, Reporter() if reporter is None else reporter
        self.game, self._past = game_of(tree, mode, allow_offensive), None
        if history is not None:
            from treebuild.reading.history import Past

            self._past = Past(self.game, history, self.reporter)
            self.game = self._past.game()
            self._past.hush()
        self.opener = tree.opener if opener is None else self.game.accepted(opener)
        self.opening = [self.opener]  # The fixed first guesses.
        self.max_guesses = self.game.limit
        self.checks_wins = True  # Whether a winning word must fit the rows before it.
        self._as_compiled = self.game is tree.game or self.game == tree.game
        self.follows_tree = self._as_compiled and self.opener == tree.opener
        self._states: list[State] = [((), ())]
        self._opened: Core | None = None
        self._asked: tuple[object, dict[str, Any]] = None, {}

    def __repr__(self) -> str:
        return f"<Player: {' '.join(map('='.join, self.rows)) or 'new game'}>"

    # Where the game stands.

    @property
    def rows(self) -> list[Move]:
        """Each guess so far, with its colours."""
        return list(self._states[-1][0])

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
    def on_tree(self) -> bool:
        return self._node(self._states[-1]) is not None

    @property
    def guess(self) -> str:
        """The word to play; after a win, the word that won."""
        if self.won or self._states[-1] == self._states[0]:
            return self.rows[-1][0] if self.won else self.opener
        node = self._node(self._states[-1])
        return node.guess if node else str(self.figures()["guess"])

    @property
    def candidates(self) -> list[str]:
        """The answers that fit, or if there are none, the other accepted words that do."""
        return self._fitting()[0]

    @property
    def others(self) -> list[str]:
        """The accepted words that fit besides the candidates. The odds leave them out."""
        return self._fitting()[1]

    @property
    def on_list(self) -> bool:
        """Whether the secret may still be one of the answers."""
        node = self._node(self._states[-1]) if self.rows and not self.won else None
        words = (moves[-1][0] for moves in node.games()) if node else self.candidates
        return any(word in self.game.weight_of for word in words)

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
        fresh = self._states[-1] == self._states[0] and self.boards == 1 and not self.follows_tree
        return int(
            (fresh and self._ask("keeps", self._states[0])["worst"]) or self.figures()["worst"]
        )

    @property
    def guarantee(self) -> Literal["kept", "lost", "waived", "unknown"]:
        """Whether the words that the tree promised to solve in time, and that remain, will be."""
        return self.promise()["guarantee"]  # type: ignore[no-any-return]

    def promise(self) -> dict[str, Any]:
        """The `guarantee`, `instead` and `why` of the figures, without waiting for the others."""
        state = self._states[-1]
        if self.game.rules.max_guesses and self._node(state):
            return dict(KEPT)
        if state == self._states[0] and not self.follows_tree:
            return {key: self._ask("keeps", state)[key] for key in KEPT}
        return {key: value for key, value in self.figures().items() if key in KEPT}

    def figures(self) -> dict[str, Any]:
        """What `treeplay --json` prints. On the tree, they are read off its branch."""
        game, node, played = self.game, self._node(self._states[-1]), len(self.rows)
        solved = {} if node is None else {node.guess: 0} if self.won else node.solved()
        late = {word for word, guesses in solved.items() if 0 < game.limit < played + guesses}
        if node is None or any(map(game.promises, late)):
            return self._ask("next", self._states[-1])
        candidates, others = self._fitting()
        weights = {word: game.weight_of.get(word, 1) for word in candidates}
        weights = weights if any(weights.values()) else dict.fromkeys(weights, 1)
        whole, covered = sum(weights.values()), len(solved) == len(candidates) + len(others)
        return {
            "guess": node.guess,
            "left": len(candidates),
            "others": len(others),
            "expected": sum(weight * solved[word] for word, weight in weights.items()) / whole,
            "estimated": False,
            "worst": max(map(solved.__getitem__, candidates)),
            "worst_of_all": max(solved.values()) if covered else None,
            "at_risk": len(late),
            "chance_of_losing": sum(weights.get(word, 0) for word in late) / whole,
            **KEPT,
            "won": self.won,
        }

    # Moves.

    def enter(self, colours: Colours, word: str | None = None) -> None:
        """Add a row: the colours of the suggested word, or of another that was played."""
        rows, refused = self._states[-1]
        if self.won:
            raise InputError(f"the game is over: {self.guess} won it")
        self._go((*rows, self._row(self.guess if word is None else word, colours)), refused)

    def edit(self, row: int, colours: Colours, word: str | None = None) -> None:
        """Mend a row, counted from 0. The later rows stay."""
        rows, refused = self.rows, self._states[-1][1]
        if not isinstance(row, int) or not -len(rows) <= row < len(rows):
            raise InputError(f"there is no such row: {len(rows)} have been played")
        rows[row] = self._row(rows[row][0] if word is None else word, colours)
        self._go(tuple(rows), refused)

    def skip(self) -> None:
        """The game refused the suggested word."""
        rows, refused = self._states[-1]
        if self.won:
            raise InputError("the game is over")
        try:
            self._go(rows, (*refused, self.guess))
        except NoWordFitsError:
            raise NoWordFitsError(f"no word but {self.guess} fits the feedback so far") from None

    def undo(self) -> bool:
        """Take back the last row, edit or skip. False if there is none."""
        return len(self._states) > 1 and bool(self._states.pop())

    def restart(self) -> None:
        del self._states[1:]

    # Questions that take a search.

    def alternatives(self, top: int = 5, time_limit: float | None = None) -> list[Suggestion]:
        """The best guesses here, as `advise` lists them."""
        from treebuild.analysis.advice import advise

        return advise(self._core, *self._states[-1], top, time_limit, opener=self.opener).guesses

    def standing(self) -> str:
        """Where the opener stands among all, in a sentence, if a table has that."""
        found = self._core.ask("place", word=self._core.tiled([self.opener]))
        return str(found["sentence"]) if found else ""

    def review(self, secret: str | None = None, time_limit: float | None = None) -> Review:
        """Grade the game so far. If it was not won, the `secret` adds the best play for that."""
        from treebuild.analysis.review import Reviewer

        # A review may change the odds, so with past answers it takes a core of its own.
        core = self._open() if self._past else self._core
        reviewer, (rows, refused) = Reviewer(core, self._past, time_limit), self._states[-1]
        words, colours = ([row[n] for row in rows] for n in (0, 1))
        played = reviewer.read(words, colours, secret and self.game.played(secret))
        return reviewer.grade(played, refused=refused)

    # The tree, and the core.

    def _row(self, word: str, colours: Colours) -> Move:
        return self.game.played(word), feedback.parse(feedback.as_text(colours), self.game.length)

    def _go(self, rows: tuple[Move, ...], refused: tuple[str, ...]) -> None:
        if not self._node((rows, refused)):
            self._core.ask("check", **self._core.rows(rows, refused), any_win=not self.checks_wins)
        self._states.append((rows, refused))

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

    def _fitting(self) -> tuple[list[str], list[str]]:
        game, state = self.game, self._states[-1]
        if self.won or state == self._states[0]:
            return ([self.guess], []) if self.won else (list(game.answers), list(game.others))
        if not (node := self._node(state)):
            found = self._core.ask("look", **self._core.rows(*state))
            return found["candidates"], found["others"]
        words = sorted(node.solved())
        answers = [word for word in words if word in game.weight_of]
        others = [word for word in words if word not in game.weight_of]
        if sum(self.tree.tally.fallback.values()) < len(game.others):  # The tree lacks some.
            others = [w for w in game.others if all(game.feedback(g, w) == c for g, c in state[0])]
        return (answers, others) if answers else (others, [])

    @property
    def _core(self) -> Core:
        self._opened = self._opened or self._open()
        return self._opened

    def _open(self) -> Core:
        from treebuild.search.core import Core

        return Core(self.game, None, self.reporter, self.tree)

    def _ask(self, question: str, state: State, **more: object) -> dict[str, Any]:
        if self._asked[0] != (question, state):
            core = self._core
            more |= {"opener": core.tiled(self.opening), "any_win": not self.checks_wins}
            self._asked = (question, state), core.search(question, **core.rows(*state), **more)
        return dict(self._asked[1])
