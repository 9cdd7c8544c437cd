"""A game: its words, their weights and its rules."""

from __future__ import annotations

from treebuild.errors import InputError, WrongTypeError
from treebuild.game.feedback import is_feedback, tiles
from treebuild.game.letters import Spelling, compose
from treebuild.game.rules import Move, explain_no_fit, fitting, violation
from treebuild.game.tiling import LETTERS, Tiling

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Collection, Iterable, Mapping, Sequence
    from typing import Any

MIN_LENGTH, MAX_LENGTH = 2, 10
MAX_WORDS = 65_535
MAX_CAP = 100
OBJECTIVES = ("mean", "worst", "wins")
MAX_WEIGHT = 2**48  # For all answers together. Totals then stay far inside 64 bits.


class Game:
    """`answers` and `others` are sorted, and together they are the accepted words.

    `weights` are whole numbers, one for each answer, in units of 10 ** `exponent`. Totals are
    kept in those units, so that they compare exactly. `max_guesses` is 0 if there is no cap.
    `slurs` are the words to avoid, if they are not the usual ones. They change no total.
    Nor do `spellings`, which give a word as its list spelled it, if `fold` changed that.

    `within` is 0 unless the `objective` is wins. With `never_lose`, the `promised` words must keep
    to the cap too: all the others, unless some have been ruled out. `history` says how many
    past `answers` shaped the weights, and the `last` one's date.

    `split` gives a word's tiles. The `excluded` words are kept only to explain their absence.
    """

    def __init__(
        self,
        answers: Iterable[str],
        others: Iterable[str] = (),
        mode: str = "normal",
        max_guesses: int = 6,
        weights: Iterable[int] | None = None,
        exponent: int = 0,
        fold: Mapping[str, str] | None = None,
        slurs: frozenset[str] | None = None,
        objective: str = "mean",
        within: int = 0,
        never_lose: bool = False,
        promised: Sequence[str] | None = None,
        history: Mapping[str, Any] | None = None,
        spellings: Mapping[str, str] | None = None,
        tiling: Tiling = LETTERS,
        excluded: Collection[str] = (),
    ) -> None:
        self.answers = tuple(answers)
        self.others = tuple(others)
        self.mode = mode
        self.max_guesses = max_guesses
        self.weights = None if weights is None else tuple(weights)
        self.exponent = exponent
        self.fold = dict(fold or {})
        self.spellings = dict(spellings or {})
        self._slurs = slurs
        self._dotless: bool | None = None
        self._typed: dict[str, str] = {}
        self.objective, self.within = objective, within
        self.never_lose = never_lose and max_guesses > 0
        self._promised, self.history = promised, history
        self.words = self.answers + self.others
        self.tiling, self.split, self.excluded = tiling, tiling.split, excluded
        self.length = len(self.split(self.answers[0]))
        self.weight_of = dict(
            zip(self.answers, self.weights or [1] * len(self.answers), strict=True)
        )
        self.weight = sum(self.weight_of.values())

    @property
    def slurs(self) -> frozenset[str]:
        if self._slurs is None:
            from treebuild.game.builtin import slurs_among

            self._slurs = slurs_among(self.words)
        return self._slurs

    @property
    def has_daily_weights(self) -> bool:
        """Whether each answer has as many units of weight as the daily model gives it."""
        from treebuild.game.builtin import commonness

        return bool(self.weights) and self.weight_of.items() <= commonness().items()

    @property
    def promised(self) -> Sequence[str]:
        if not self.never_lose:
            return ()
        return self.others if self._promised is None else self._promised

    @property
    def limit(self) -> int:
        """The guesses after which the game is lost, or 0. Wins may have lifted the cap."""
        return self.max_guesses or self.within

    @property
    def is_plain(self) -> bool:
        return not self.aim()

    def aim(self) -> dict[str, Any]:
        """What is to be optimised, as files store it. Empty for the plain mean."""
        if self.objective == "mean" and not self.never_lose:
            return {}
        return {"objective": self.objective, "within": self.within, "never_lose": self.never_lose}

    def feedback(self, guess: str, answer: str) -> str:
        return tiles(self.split(guess), self.split(answer))

    def fitting(self, words: Iterable[str], moves: Iterable[Move]) -> list[str]:
        return fitting(words, moves, self.split)

    def violation(self, guess: str, moves: Iterable[Move]) -> str | None:
        return violation(self.mode, guess, moves, self.split)

    def explain_no_fit(self, words: Iterable[str], moves: Sequence[Move]) -> str:
        return explain_no_fit(self.presentable(words), moves, split=self.split)

    def letter_codes(self) -> str:
        """The words back to back, with one character for each tile."""
        if self.split is str:
            return "".join(self.words)
        codes: dict[str, str] = {}
        pieces = (tile for word in self.words for tile in self.split(word))
        return "".join(codes.setdefault(tile, chr(len(codes))) for tile in pieces)

    def number_of(self, word: str) -> int:
        """An accepted word's place in `words`."""
        from bisect import bisect_left

        words, first = (
            (self.answers, 0) if word in self.weight_of else (self.others, len(self.answers))
        )
        return first + words.index(word, bisect_left(words, word))

    def is_slur(self, word: str) -> bool:
        """Quicker than `slurs` for one word."""
        from treebuild.game.builtin import words

        return word in (self._slurs or words("slurs")) and word in self.slurs

    def presentable(self, words: Iterable[str]) -> list[str]:
        """`words` without the slurs, unless there is nothing else."""
        words = list(words)
        return [word for word in words if word not in self.slurs] or words

    def shown(self, word: str) -> str:
        """`word` as its list spelled it."""
        return self.spellings.get(word, word)

    def shown_tiles(self, word: str) -> Sequence[str]:
        """The tiles of `word`, whether that is folded or as its list spelled it."""
        letters = iter(word)  # Folding keeps every letter in its place.
        folded = self.split(word.translate(str.maketrans(self.fold)))
        return ["".join(next(letters) for _ in tile) for tile in folded]

    def listing(
        self, words: Sequence[str], most: int = 5, separator: str = ", ", spelled: bool = False
    ) -> str:
        """The first few of `words`, folded unless `spelled`. Slurs are only counted."""
        shown = self.presentable(words)[:most]
        rest = f" and {len(words) - len(shown):,} more" * (len(words) > len(shown))
        only = " (offensive, but nothing else fits)" * any(word in self.slurs for word in shown)
        return separator.join(map(self.shown, shown) if spelled else shown) + rest + only

    def differences(self, other: Game) -> list[str]:
        """In what, of all that affects totals, the two games differ."""
        ours, theirs = self.describe(), other.describe()
        return [
            key
            for key in {**ours, **theirs}
            if key not in ("fold", "history") and ours.get(key) != theirs.get(key)
        ]

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Game) and self.describe() == other.describe()

    def describe(self) -> dict[str, Any]:
        """The game as files store it."""
        return {
            "answers": self.answers,
            "others": self.others,
            "mode": self.mode,
            "max_guesses": self.max_guesses,
            "weights": self.weights,
            "exponent": self.exponent,
            "fold": self.fold,
            **self.tiling.describe(),
            **self.aim(),
            **({"history": dict(self.history)} if self.history else {}),
        }

    def total(self, units: int) -> int | float:
        """A total as users see it, in the units of their own weights."""
        scale: int = 10 ** abs(self.exponent)
        return units * scale if self.exponent >= 0 else units / scale

    def spelling(self, text: str) -> str:
        """`text` in this game's spelling, whatever it is."""
        if self._dotless is None and "I" in text:
            self._dotless = "ı" in self.fold or "ı" in "".join(self.words)
        word = Spelling(bool(self._dotless), self.fold, self.tiling.clean).word(text)
        if self.tiling.kind != "raw" or word.isascii():
            return word
        # Keyboards compose what a list has apart, or the reverse.
        from unicodedata import normalize

        if not self._typed:
            self._typed = {spell(w): w for spell in (compose, str) for w in self.words}
        apart = normalize("NFD", word)
        unlisted = apart if len(apart) == self.length else word
        return self._typed.get(word) or self._typed.get(compose(word), unlisted)

    def size(self, text: str) -> int:
        """How many tiles `text` has, as a word."""
        return len(self.split(self.spelling(text)))

    def spell(self, text: str) -> str:
        """`text` in this game's spelling. It must have the game's length."""
        if not isinstance(text, str):
            raise WrongTypeError("a word", "text", text)
        word = self.spelling(text)
        if len(self.split(word)) != self.length or not self.tiling.allows(word):
            raise InputError(f"{text!r} is not a word of {self.length} letters{self._near(word)}")
        return word

    def accepted(self, text: str) -> str:
        """`text` in this game's spelling. It must be an accepted word."""
        word = self.spell(text)
        if word in self.excluded:
            raise InputError(
                f"--exclude removed {text!r} from the game. "
                "To retire answers and still guess them, use --drop"
            )
        if word not in self.weight_of and word not in self.others:
            raise InputError(f"{text!r} is not an accepted word of this game{self._near(word)}")
        return word

    def played(self, text: str) -> str:
        """`text` in this game's spelling. It need not be accepted, but it must be a word."""
        if is_feedback(text) and Spelling(False, self.fold).word(text) not in self.words:
            raise InputError(f"{text!r} is a row of colours. Give the word that was played")
        return self.spell(text)

    def opening(self, opener: str | Iterable[str] | None) -> list[str]:
        """The forced guesses that --opener gives."""
        if isinstance(opener, str):
            opener = [opener] if self.size(opener) <= self.length else opener.split(",")
        return [] if opener is None else [self.accepted(word) for word in opener]

    def _near(self, word: str) -> str:
        from difflib import get_close_matches

        # Words one slip away come first: a changed letter or two letters swapped.
        words = self.presentable(self.words)
        own = self.split(word)
        slips = [
            other
            for other in (words if len(own) == self.length else ())
            if (changed := sum(a != b for a, b in zip(own, self.split(other), strict=True))) == 1
            or (changed == 2 and sorted(word) == sorted(other))
        ]
        near = slips[:8] or get_close_matches(word[: 2 * MAX_LENGTH], words, 5)
        return f". Did you mean {', '.join(map(self.shown, near))}?" if near else ""

    def changed(self, **changes: Any) -> Game:
        """A copy with other values for some of the constructor's arguments."""
        rest: dict[str, Any] = {
            "slurs": self._slurs,
            "promised": self._promised,
            "spellings": self.spellings,
        }
        rest |= {"tiling": self.tiling, "excluded": self.excluded}
        stored = {key: value for key, value in self.describe().items() if key != "tiles"}
        return Game(**{**stored, **rest, **changes})

    def after(self, moves: Sequence[Move], refused: Collection[str] = ()) -> Game | None:
        """The rest of the game, as a game of its own, or None if no accepted word fits.

        Its answers are the answers that fit, or else all words that do. Its accepted words are the
        legal ones. Its cap is what is left of this one, and is lifted if nothing is.
        """
        answers = [word for word in self.fitting(self.answers, moves) if word not in refused]
        weights = [self.weight_of[word] for word in answers]
        weighted = self.weights is not None and any(weights)
        possible = []
        if self.never_lose or not answers:
            possible = [word for word in self.fitting(self.others, moves) if word not in refused]
        if not answers:
            answers, possible = possible, []
        if not answers:
            return None
        taken = {*answers, *refused}
        others = [word for word in self.words if word not in taken]
        if self.mode != "normal":
            others = [word for word in others if not self.violation(word, moves)]
        return Game(
            answers,
            sorted(others),
            self.mode,
            max(self.max_guesses - len(moves), 0),
            weights if weighted else None,
            self.exponent if weighted else 0,
            self.fold,
            self.slurs.intersection([*answers, *others]),
            "mean" if 0 < self.within <= len(moves) else self.objective,
            max(self.within - len(moves), 0),
            self.never_lose,
            possible,
            spellings=self.spellings,
            tiling=self.tiling,
        )
