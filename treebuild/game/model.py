"""A game: its words, their weights and its rules."""

from __future__ import annotations

from treebuild.errors import InputError, WrongTypeError
from treebuild.game import builtin, feedback
from treebuild.game.feedback import as_counts, as_text, check_kind, is_feedback, parse, tiles
from treebuild.game.letters import FINALS, Spelling, compose, folded_finals, with_finals
from treebuild.game.tiling import LETTERS, Tiling

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Collection, Iterable, Mapping, Sequence
    from typing import Any

Move = tuple[str, str]  # A guess and its feedback.
MODES = ("normal", "hard", "strict")
OBJECTIVES = ("mean", "worst", "wins")
MIN_LENGTH, MAX_LENGTH = 2, 10
MAX_WORDS = 65_535
MAX_CAP = 100
MAX_WEIGHT = 2**48  # For all answers together. Totals then stay far inside 64 bits.


class Rules:
    """`max_guesses` is 0 if there is no cap, and `within` is 0 unless the objective is wins.

    With `never_lose`, the words that are not answers must keep to the cap too, but for those that
    are `given_up`.
    """

    def __init__(
        self,
        mode: str = "normal",
        max_guesses: int = 6,
        objective: str = "mean",
        within: int = 0,
        never_lose: bool = False,
        given_up: Iterable[str] = (),
        feedback: str = "colours",
    ) -> None:
        if mode not in MODES:
            raise InputError(f"the mode must be one of {', '.join(MODES)}, not {mode!r}")
        self.mode, self.max_guesses, self.feedback = mode, max_guesses, check_kind(feedback)
        if mode != "normal":
            self.need_colours(f"{mode} mode")
        self.objective, self.within = objective, within
        self.never_lose = never_lose and max_guesses > 0
        self.given_up = tuple(sorted(given_up)) if self.never_lose else ()

    def need_colours(self, what: str) -> None:
        if self.feedback != "colours":
            raise InputError(f"{what} needs Wordle's colours, and this game gives only counts")

    def aim(self) -> dict[str, object]:
        """What is to be optimised, as files store it. Empty for the plain mean."""
        if self.objective == "mean" and not self.never_lose:
            return {}
        aim = {"objective": self.objective, "within": self.within, "never_lose": self.never_lose}
        return {**aim, "given_up": list(self.given_up)} if self.given_up else aim


class Odds:
    """`weights` are whole numbers, one for each answer, in units of 10 ** `exponent`.

    Totals are kept in those units, so that they compare exactly. `history` says how many past
    `answers` shaped the weights, and the `last` one's date.
    """

    def __init__(
        self,
        weights: Iterable[int] | None = None,
        exponent: int = 0,
        history: dict[str, Any] | None = None,
    ) -> None:
        self.weights = None if weights is None else tuple(weights)
        self.exponent, self.history = exponent, history


class Writing:
    """How words are written. `spellings` has those that `fold` changed, as their list had them."""

    def __init__(
        self,
        tiling: Tiling = LETTERS,
        fold: Mapping[str, str] | None = None,
        spellings: Mapping[str, str] | None = None,
    ) -> None:
        self.tiling, self.fold, self.spellings = tiling, dict(fold or {}), dict(spellings or {})


class Game:
    """`answers` and `others` are sorted, and together they are the accepted words.

    `slurs` are the words to avoid, if they are not the usual ones. The `excluded` words are kept
    only to explain their absence. The `dropped` ones stay guesses, even if they are past answers.
    """

    def __init__(
        self,
        answers: Iterable[str],
        others: Iterable[str] = (),
        rules: Rules | None = None,
        odds: Odds | None = None,
        writing: Writing | None = None,
        *,
        slurs: frozenset[str] | None = None,
        excluded: Collection[str] = (),
        dropped: Collection[str] = (),
    ) -> None:
        self.answers, self.others = tuple(answers), tuple(others)
        self.rules, self.odds, self.writing = rules or Rules(), odds or Odds(), writing or Writing()
        self._slurs, self.excluded, self.dropped = slurs, excluded, dropped
        self._dotless: bool | None = None
        self._typed: dict[str, str] = {}
        self._fold: dict[str, str] | None = None
        self._spellings: dict[str, str] | None = None
        self.words, self.counts = self.answers + self.others, self.rules.feedback == "counts"
        self.split = self.writing.tiling.split  # From a word to its tiles.
        self.length = len(self.split(self.answers[0]))
        weights = self.odds.weights or [1] * len(self.answers)
        self.weight_of = dict(zip(self.answers, weights, strict=True))
        self.weight = sum(weights)

    def changed(self, **parts: Any) -> Game:
        """A copy with other values for some of the constructor's arguments."""
        names = "answers", "others", "rules", "odds", "writing", "excluded", "dropped"
        return Game(**{"slurs": self._slurs, **{n: getattr(self, n) for n in names}, **parts})

    def with_rules(self, **changes: Any) -> Game:
        return self.changed(rules=Rules(**{**vars(self.rules), **changes}))

    @property
    def slurs(self) -> frozenset[str]:
        if self._slurs is None:
            self._slurs = builtin.slurs_among(self.words)
        return self._slurs

    def is_slur(self, word: str) -> bool:
        """Quicker than `slurs` for one word."""
        return word in (self._slurs or builtin.words("slurs")) and word in self.slurs

    @property
    def daily_model(self) -> str | None:
        """The built-in weights that give each answer as many units as it has here, if any do."""
        own = self.weight_of.items()
        models = builtin.MODELS if self.odds.weights else ()
        return next((name for name in models if own <= builtin.weights(name).items()), None)

    @property
    def weights_name(self) -> str | None:
        """The daily model, if the weights are its own and not merely in proportion to them."""
        return None if self.odds.exponent else self.daily_model

    @property
    def promised(self) -> Sequence[str]:
        if not self.rules.never_lose:
            return ()
        given_up = set(self.rules.given_up)
        return [word for word in self.others if word not in given_up]

    def promises(self, word: str) -> bool:
        """Whether an accepted word must be solved in time."""
        return word in self.weight_of or (self.rules.never_lose and word not in self.rules.given_up)

    @property
    def limit(self) -> int:
        """The guesses after which the game is lost, or 0. Wins may have lifted the cap."""
        return self.rules.max_guesses or self.rules.within

    def feedback(self, guess: str, answer: str) -> str:
        colours = tiles(self.split(guess), self.split(answer))
        return as_counts(colours) if self.counts else colours

    def spelled_out(self, text: str) -> str:
        """Moves as they were typed, but with colours for counts such as 1+2."""
        if not self.counts or "+" not in text:
            return text
        pieces = text.replace(" + ", "+").split()
        spell = feedback.spelled_out
        return " ".join(p if p in self.words else spell(p, self.length) for p in pieces)

    def row(self, marks: object) -> str:
        """Feedback as `feedback` gives it, from any way to write it."""
        if not self.counts:
            return parse(as_text(marks), self.length)
        text = self.spelled_out(as_text(marks))
        if not feedback.is_plain_row(text, self.length):
            raise InputError(
                f"{text!r} is not feedback. Give the number in the right place, and the number "
                f"in a wrong place, as 1+1 or as {'GY'.ljust(self.length, 'B')}"
            )
        return as_counts(parse(text))

    def families(self) -> dict[str, list[str]]:
        """Three or more answers that differ in just one tile, by patterns such as _ight, largest
        first. They are what breaks a cap."""
        found: dict[tuple[str, str], list[str]] = {}
        for word in self.answers:
            own = self.split(word)
            for place in range(self.length):
                found.setdefault(("".join(own[:place]), "".join(own[place + 1 :])), []).append(word)
        large = [(pattern, words) for pattern, words in found.items() if len(words) >= 3]
        large.sort(key=lambda pair: (-len(pair[1]), pair[0]))
        return {"_".join(pattern): words for pattern, words in large}

    def presentable(self, words: Iterable[str]) -> list[str]:
        """`words` without the slurs, unless there is nothing else."""
        words = list(words)
        return [word for word in words if word not in self.slurs] or words

    def shown(self, word: str) -> str:
        """`word` as its list spelled it, with the final letters that folding hides."""
        if word in self.spellings or word.isascii() or word in self.words:
            return self.spellings.get(word, word)
        return with_finals(word, self.fold)

    @property
    def fold(self) -> dict[str, str]:
        """For words that are typed or shown. A list may come with its final letters folded."""
        if self._fold is None:
            self._fold = self.writing.fold
            if not self.answers[0].isascii():
                self._fold = folded_finals(self.words, self._fold) | self._fold
        return self._fold

    @property
    def spellings(self) -> dict[str, str]:
        """Of the accepted words that are not shown as they are played."""
        if self._spellings is None:
            listed = self._spellings = self.writing.spellings
            # A list that has final letters is trusted to leave one out, as loanwords do.
            if self.fold and not any(listed.get(w, w)[-1] in FINALS.values() for w in self.words):
                spelled = ((w, with_finals(listed.get(w, w), self.fold)) for w in self.words)
                self._spellings = {word: shown for word, shown in spelled if word != shown}
        return self._spellings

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

    def identity(self) -> dict[str, Any]:
        """All that affects totals. Journals hold a digest of it, in this order."""
        return {
            "answers": self.answers,
            "others": self.others,
            "mode": self.rules.mode,
            "max_guesses": self.rules.max_guesses,
            "weights": self.odds.weights,
            "exponent": self.odds.exponent,
            **self.rules.aim(),
            **self.writing.tiling.describe(),
            **({"feedback": "counts"} if self.counts else {}),
        }

    def differences(self, other: Game) -> list[str]:
        ours, theirs = self.identity(), other.identity()
        return [key for key in ours | theirs if ours.get(key) != theirs.get(key)]

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Game) and not self.differences(other)

    def describe(self) -> dict[str, Any]:
        """The game as files store it."""
        history = {"history": self.odds.history} if self.odds.history else {}
        return {**self.identity(), "fold": self.writing.fold, **history}

    def total(self, units: int) -> int | float:
        """A total as users see it, in the units of their own weights."""
        scale: int = 10 ** abs(self.odds.exponent)
        return units * scale if self.odds.exponent >= 0 else units / scale

    def spelling(self, text: str) -> str:
        """`text` in this game's spelling, whatever it is."""
        if self._dotless is None and "I" in text:
            self._dotless = "ı" in self.writing.fold or "ı" in "".join(self.words)
        word = Spelling(bool(self._dotless), self.fold, self.writing.tiling.clean).word(text)
        if self.writing.tiling.kind != "raw" or word.isascii():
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
        if len(self.split(word)) != self.length or not self.writing.tiling.allows(word):
            raise InputError(f"{text!r} is not a word of {self.length} letters{self._near(word)}")
        return word

    def accepted(self, text: str) -> str:
        """`text` in this game's spelling. It must be an accepted word."""
        word = self.spell(text)
        if word in self.excluded:
            raise InputError(
                f"`exclude` removed {text!r} from the game. "
                "To retire answers and still guess them, use `drop`"
            )
        if word not in self.weight_of and word not in self.others:
            raise InputError(f"{text!r} is not an accepted word of this game{self._near(word)}")
        return word

    def played(self, text: str) -> str:
        """`text` in this game's spelling. It need not be accepted, but it must be a word."""
        if is_feedback(text) and Spelling(False, self.writing.fold).word(text) not in self.words:
            raise InputError(f"{text!r} is a row of colours. Give the word that was played")
        return self.spell(text)

    def opening(self, opener: str | Iterable[str] | None) -> list[str]:
        """The forced guesses that `opener` gives."""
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
