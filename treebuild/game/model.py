"""A game: its words, their weights and its rules."""

from __future__ import annotations

from treebuild.errors import InputError
from treebuild.game.letters import Spelling
from treebuild.game.rules import Move, fitting, violation

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Collection, Iterable, Mapping, Sequence
    from typing import Any

MIN_LENGTH, MAX_LENGTH = 2, 10
MAX_WORDS = 65_535
MAX_CAP = 100
MAX_WEIGHT = 2**48  # For all answers together. Totals then stay far inside 64 bits.


class Game:
    """`answers` and `others` are sorted, and together they are the accepted words.

    `weights` are whole numbers, one for each answer, in units of 10 ** `exponent`. Totals are
    kept in those units, so that they compare exactly. `max_guesses` is 0 if there is no cap.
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
    ) -> None:
        self.answers = tuple(answers)
        self.others = tuple(others)
        self.mode = mode
        self.max_guesses = max_guesses
        self.weights = None if weights is None else tuple(weights)
        self.exponent = exponent
        self.fold = dict(fold or {})
        self.words = self.answers + self.others
        self.length = len(self.answers[0])
        self.weight_of = dict(
            zip(self.answers, self.weights or [1] * len(self.answers), strict=True)
        )
        self.weight = sum(self.weight_of.values())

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
        }

    def total(self, units: int) -> int | float:
        """A total as users see it, in the units of their own weights."""
        scale: int = 10 ** abs(self.exponent)
        return units * scale if self.exponent >= 0 else units / scale

    def spell(self, text: str) -> str:
        """`text` in this game's spelling. It must have the game's length."""
        dotless = "I" in text and ("ı" in self.fold or "ı" in "".join(self.words))
        word = Spelling(dotless, self.fold).word(text)
        if len(word) != self.length or not word.isprintable() or " " in word:
            raise InputError(f"{text!r} is not a word of {self.length} letters{self._near(word)}")
        return word

    def accepted(self, text: str) -> str:
        """`text` in this game's spelling. It must be an accepted word."""
        word = self.spell(text)
        if word not in self.weight_of and word not in self.others:
            raise InputError(f"{text!r} is not an accepted word of this game{self._near(word)}")
        return word

    def _near(self, word: str) -> str:
        from difflib import get_close_matches

        # Words one slip away come first: a changed letter or two letters swapped.
        slips = [
            other
            for other in (self.words if len(word) == self.length else ())
            if (changed := sum(a != b for a, b in zip(word, other, strict=True))) == 1
            or (changed == 2 and sorted(word) == sorted(other))
        ]
        near = slips[:8] or get_close_matches(word[: 2 * MAX_LENGTH], self.words, 5)
        return f". Did you mean {', '.join(near)}?" if near else ""

    def changed(self, **changes: Any) -> Game:
        """A copy with other values for some of the constructor's arguments."""
        return Game(**{**self.describe(), **changes})

    def after(self, moves: Sequence[Move], refused: Collection[str] = ()) -> Game | None:
        """The rest of the game, as a game of its own, or None if no accepted word fits.

        Its answers are the answers that fit, or else all words that do. Its accepted words are the
        legal ones. Its cap is what is left of this one, and is lifted if nothing is.
        """
        answers = [word for word in fitting(self.answers, moves) if word not in refused]
        weights = [self.weight_of[word] for word in answers]
        weighted = self.weights is not None and any(weights)
        answers = answers or [word for word in fitting(self.others, moves) if word not in refused]
        if not answers:
            return None
        taken = {*answers, *refused}
        others = [word for word in self.words if word not in taken]
        if self.mode != "normal":
            others = [word for word in others if not violation(self.mode, word, moves)]
        return Game(
            answers,
            sorted(others),
            self.mode,
            max(self.max_guesses - len(moves), 0),
            weights if weighted else None,
            self.exponent if weighted else 0,
            self.fold,
        )
