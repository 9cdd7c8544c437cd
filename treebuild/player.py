"""A game in progress. It follows a tree by lookup, and plans afresh only when it has to."""

from __future__ import annotations

import os

from treebuild.errors import InputError, NoWordFitsError
from treebuild.game import feedback
from treebuild.game.rules import Move, check_mode
from treebuild.report import Reporter
from treebuild.tree.file import shipped
from treebuild.tree.model import Tree, dead_end, load
from treebuild.tree.plan import Plan

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable, Sequence
    from typing import Literal

    from treebuild.analysis.advice import Suggestion
    from treebuild.analysis.review import Review
    from treebuild.game.history import History
    from treebuild.game.model import Game
    from treebuild.game.types import Mode

    Colours = str | Iterable[int | str]
    State = tuple[tuple[Move, ...], frozenset[str]]  # The rows, and the words that were refused.


def game_of(
    tree: Tree,
    mode: Mode | None,
    history: History | None,
    allow_offensive: bool,
    reporter: Reporter,
) -> Game:
    """The tree's game, with these changes."""
    game = tree.game.changed(slurs=frozenset()) if allow_offensive else tree.game
    if mode not in (None, game.mode):
        check_mode(mode)
        game = game.changed(mode=mode)
    if history is not None:
        from treebuild.game.history import read_history, todays_game
        from treebuild.game.types import check_types

        check_types({"history": history})
        if game.history:
            raise InputError(
                "this tree's weights know past answers already, so leave out --history"
            )
        game = todays_game(game, read_history(history, game, reporter), reporter)
    return game


class Player:
    """Its state is the rows played. If a method raises, nothing has changed."""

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
        self.tree, self.reporter = tree, reporter or Reporter()
        self.game = game_of(tree, mode, history, allow_offensive, self.reporter)
        self.opener = tree.opener if opener is None else self.game.accepted(opener)
        self._as_compiled = history is None and self.game.mode == tree.game.mode
        self._states: list[State] = [((), frozenset())]
        self.checks_wins = True  # Whether a winning word must fit the rows before it.
        self._plans: dict[State, Plan] = {}
        self.follows_tree = self._as_compiled and self.opener == tree.opener
        if self.follows_tree:
            self._plans[self._states[0]] = Plan(
                tree.root, True, bool(tree.missed_proven), tree.game.max_guesses > 0
            )

    def __repr__(self) -> str:
        return f"<Player: {' '.join(map('='.join, self.rows)) or 'new game'}>"

    # Where the game stands.

    @property
    def rows(self) -> list[Move]:
        """Each guess so far, with its colours."""
        return list(self._states[-1][0])

    @property
    def won(self) -> bool:
        return self._is_won(self.rows)

    @property
    def lost(self) -> bool:
        """Whether the game's guesses ran out before a win. Play may go on all the same."""
        return 0 < self.game.limit < len(self.rows) + (not self.won)

    @property
    def guess(self) -> str:
        """The word to play; after a win, the word that won."""
        return self.rows[-1][0] if self.won else self._guess_at(self._states[-1])

    @property
    def candidates(self) -> list[str]:
        """The answers that fit, or if there are none, the other accepted words that do."""
        rows, refused = self._states[-1]
        if self.won:
            return [self.guess]
        for words in (self.game.answers, self.game.others):
            if left := [word for word in self.game.fitting(words, rows) if word not in refused]:
                break
        return left

    @property
    def on_list(self) -> bool:
        """Whether the secret may still be one of the answers."""
        answers = self.game.weight_of
        if self.won:
            return self.guess in answers
        games = self._plan(self._states[-1]).node.games() if self.rows else None
        return games is None or any(moves[-1][0] in answers for moves in games)

    @property
    def expected(self) -> float:
        """The guesses still to come, on average, by the present plan."""
        needed = self._needed_by_candidates()
        weights = [self.game.weight_of.get(word, 1) for word in needed]
        weights = weights if any(weights) else [1] * len(needed)
        return sum(w * n for w, n in zip(weights, needed.values(), strict=True)) / sum(weights)

    @property
    def worst(self) -> int:
        """The most guesses that any candidate still takes."""
        return max(self._needed_by_candidates().values())

    @property
    def guarantee(self) -> Literal["kept", "lost", "unknown"]:
        """Whether the words that the tree promised to solve in time, and that remain, will be."""
        game, made = self.game, len(self.rows)
        if not self.won and self._outlook().capped:
            return "kept"
        late = (word for word, guesses in self._needed().items() if 0 < game.limit < made + guesses)
        if not any(game.never_lose or word in game.weight_of for word in late):
            return "kept"
        return "lost" if self.lost or self._outlook().impossible else "unknown"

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
            self._go(rows, refused | {self.guess})
        except NoWordFitsError:
            raise NoWordFitsError(f"no word but {self.guess} fits the feedback so far") from None

    def undo(self) -> bool:
        """Take back the last row, edit or skip. False if there is none."""
        return len(self._states) > 1 and bool(self._states.pop())

    def restart(self) -> None:
        del self._states[1:]
        self._plans = {state: plan for state, plan in self._plans.items() if not state[0]}

    # Questions that take a search.

    def alternatives(self, top: int = 5, time_limit: float | None = None) -> list[Suggestion]:
        """The best guesses here, as `advise` lists them."""
        from treebuild.api import advise

        rows, refused = self._states[-1]
        game = self.game
        if refused and (answers := [word for word in game.answers if word not in refused]):
            others = [word for word in game.others if word not in refused]
            weights = game.weights and [game.weight_of[word] for word in answers]
            game = game.changed(answers=answers, others=others, weights=weights)
        return advise(
            rows, top=top, time_limit=time_limit, reporter=self.reporter, game=game
        ).guesses

    def review(self, secret: str | None = None, time_limit: float | None = None) -> Review:
        """Grade the game. Unless it is won or one word is left, the secret must be given."""
        from treebuild.api import review

        if secret is None and len(self.candidates) > 1:
            raise InputError("the secret is not known yet. Finish the game, or name the secret")
        secret = self.candidates[0] if secret is None else self.game.played(secret)
        if not self.game.fitting([secret], self.rows):
            raise InputError(f"{secret} does not fit the colours that were entered")
        words = [word for word, _ in self.rows] + [secret] * (not self.won)
        tree = self.tree if self.game.mode == self.tree.game.mode else None
        return review(
            words, tree=tree, time_limit=time_limit, reporter=self.reporter, game=self.game
        )

    # Plans.

    def _is_won(self, rows: Sequence[Move]) -> bool:
        return bool(rows) and rows[-1][1] == "G" * self.game.length

    def _row(self, word: str, colours: Colours) -> Move:
        return self.game.played(word), feedback.parse(feedback.as_text(colours), self.game.length)

    def _go(self, rows: tuple[Move, ...], refused: frozenset[str]) -> None:
        for number, (word, _) in enumerate(rows):
            if self._is_won(rows[:number]):
                raise InputError(f"the game is over: {rows[number - 1][0]} won it")
            if reason := self.game.violation(word, rows[:number]):
                raise InputError(f"{word} is illegal in {self.game.mode} mode: {reason}")
        if not self._is_won(rows):
            self._plan((rows, refused))
        elif self.checks_wins and not self.game.fitting([rows[-1][0]], rows):
            raise NoWordFitsError(
                f"{rows[-1][0]} would not have given the earlier rows' colours. Mend one of them"
            )
        self._states.append((rows, refused))

    def _guess_at(self, state: State) -> str:
        return self.opener if state == self._states[0] else self._plan(state).node.guess

    def _plan(self, state: State) -> Plan:
        """The branch of the plan before, if that is worth following. Otherwise a new plan."""
        if state in self._plans:
            return self._plans[state]
        rows, refused = state
        before, branch = (rows[:-1], refused), None
        if rows and not refused and (len(rows) > 1 or self.follows_tree):
            earlier = self._plan(before)
            if earlier.node.guess == rows[-1][0]:
                if (node := earlier.node.children.get(rows[-1][1])) is None:
                    raise dead_end(self.game, list(rows))
                branch = Plan(
                    node, earlier.final, earlier.impossible and earlier.final, earlier.capped
                )
        plan = branch if branch and branch.final else self._replan(state)
        if plan is None:
            raise dead_end(self.game, list(rows), refused)
        return self._plans.setdefault(state, plan)

    def _replan(self, state: State) -> Plan | None:
        from treebuild.analysis.replan import replan

        forced = [self.opener] if state == self._states[0] else []
        return replan(self.game, *state, self.reporter, forced)

    def _outlook(self) -> Plan:
        """The plan that the figures are for. At the start, the tree may stand in for one."""
        start = self._states[-1] == self._states[0]
        if (
            start
            and not self._as_compiled
            and (self.opener, self.game.mode) == (self.tree.opener, self.tree.game.mode)
        ):
            solved = self.tree.root.solved()
            if all(solved.get(word, 999) <= (self.game.limit or 998) for word in self.game.answers):
                return Plan(self.tree.root)
        return self._plan(self._states[-1])

    def _needed(self) -> dict[str, int]:
        return {self.guess: 0} if self.won else self._outlook().node.solved()

    def _needed_by_candidates(self) -> dict[str, int]:
        needed = self._needed()
        return {word: n for word, n in needed.items() if word in self.game.weight_of} or needed


def play(
    tree: Tree | str | os.PathLike[str] | None = None,
    *,
    opener: str | None = None,
    mode: Mode | None = None,
    history: History | None = None,
    allow_offensive: bool = False,
    reporter: Reporter | None = None,
) -> Player:
    """Start a game on a tree: by default `salet`, or with a history `daily`.

    >>> game = play("salet")
    >>> game.enter("BYBBB")
    >>> game.guess, game.guarantee
    ('brond', 'kept')
    """
    if tree is None:
        tree = "salet" if history is None else "daily"
    if not isinstance(tree, Tree):
        # A shipped tree may have a twin for hard mode, whose opener was chosen for that.
        twin = (
            shipped().get(f"{tree}-hard")
            if mode == "hard" and not os.path.exists(f"{tree}")
            else None
        )
        tree = load(twin or tree)
    return Player(
        tree,
        opener=opener,
        mode=mode,
        history=history,
        allow_offensive=allow_offensive,
        reporter=reporter,
    )
