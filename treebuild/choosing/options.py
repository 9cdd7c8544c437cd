"""The options that choose a game, and the game that they describe: see docs/reference.md."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from itertools import chain
from math import perm
from typing import TYPE_CHECKING, Any, NamedTuple, TypedDict

from treebuild.choosing.selection import select
from treebuild.errors import InputError
from treebuild.game import builtin, model
from treebuild.game.letters import Spelling, compose
from treebuild.game.model import MAX_CAP, MAX_WORDS, OBJECTIVES, Game, Odds, Rules, Writing
from treebuild.game.tiling import Tiling
from treebuild.game.types import Feedback, Mode, Objective, Path, check_types, whole_number
from treebuild.reading.sources import NAMING, Words, read_source
from treebuild.report import Reporter, plural, some

if TYPE_CHECKING:
    import datetime
    from decimal import Decimal

    from typing_extensions import Unpack as Unpack
else:
    Unpack = None  # It stands only in annotations, and Python 3.10 lacks it.


class Keywords(TypedDict, total=False):
    """`Options`, as type checkers see them in a call."""

    answers: Words | None
    guesses: Words | None
    mode: Mode
    feedback: Feedback | None
    max_guesses: int
    weights: Path | Mapping[str, float | Decimal | str] | None
    exclude: Words | None
    drop: Words | None
    length: int | None
    keep_capitals: bool
    tiles: str | Iterable[str] | None
    fold: Mapping[str, str] | str | None
    allow_offensive: bool
    objective: Objective
    within: int | None
    never_lose: bool
    give_up: Words | None
    history: Path | Iterable[Any] | None
    date: datetime.date | str | None
    threads: int | None
    memory: int | None
    game: Game | None


class Options(NamedTuple):
    """Each is None unless it was given. A `game` takes the place of those that describe one."""

    answers: Words | None = None
    guesses: Words | None = None
    mode: Mode | None = None
    feedback: Feedback | None = None
    max_guesses: int | None = None
    weights: Path | Mapping[str, float | Decimal | str] | None = None
    exclude: Words | None = None
    drop: Words | None = None
    length: int | None = None
    keep_capitals: bool | None = None
    tiles: str | Iterable[str] | None = None
    fold: Mapping[str, str] | str | None = None
    allow_offensive: bool | None = None
    objective: Objective | None = None
    within: int | None = None
    never_lose: bool | None = None
    give_up: Words | None = None
    history: Path | Iterable[Any] | None = None
    date: datetime.date | str | None = None
    threads: int | None = None
    memory: int | None = None
    game: Game | None = None

    @classmethod
    def among(cls, arguments: Mapping[str, Any]) -> Options:
        return cls(**{name: arguments[name] for name in cls._fields if name in arguments})

    def given(self) -> set[str]:
        return {name for name, value in self._asdict().items() if value is not None}


def _rules(options: Options) -> Rules:
    codes = builtin.names_codes(options.answers) or builtin.names_codes(options.guesses)
    feedback, cap = ("counts", builtin.CODES_CAP) if codes else ("colours", 6)
    feedback = feedback if options.feedback is None else options.feedback
    cap = cap if options.max_guesses is None else options.max_guesses
    cap = whole_number("max_guesses", cap, 0, MAX_CAP)
    objective, within = "mean" if options.objective is None else options.objective, options.within
    never_lose = bool(options.never_lose)
    if objective not in OBJECTIVES:
        raise InputError(f"the objective must be one of {', '.join(OBJECTIVES)}, not {objective!r}")
    if never_lose and not cap:
        raise InputError("`never_lose` needs a cap, so `max_guesses` cannot be 0")
    if options.give_up is not None and not never_lose:
        raise InputError("`give_up` goes with `never_lose`")
    if objective != "wins" and within is not None:
        raise InputError("`within` goes with `objective='wins'`")
    if objective == "wins":
        if within is None and not cap:
            raise InputError("with no cap, `objective='wins'` needs `within=N`")
        within = cap if within is None else whole_number("within", within, 1, MAX_CAP)
        cap = 0 if cap <= within and not never_lose else cap
    mode = "normal" if options.mode is None else options.mode
    return Rules(mode, cap, objective, within or 0, never_lose, (), feedback)


def _origins(options: Options) -> dict[str, Any]:
    """Where each list comes from, by its option."""
    answers, guesses, weights = options.answers, options.guesses, options.weights
    if answers is None and weights is None:
        answers, weights = ("nyt", None) if options.history is None else (None, builtin.DAILY)
    if guesses is None and isinstance(answers, str):
        guesses = builtin.LISTS.get(answers)
    elif guesses is None and answers is None and weights in builtin.MODELS:
        guesses = "nyt-all"
    given = {option: getattr(options, option) for option in NAMING}
    origins = {**given, "answers": answers, "guesses": guesses, "weights": weights}
    named = [*origins.values(), options.history]
    if sum(isinstance(source, str) and source.split(":")[0] == "-" for source in named) > 1:
        raise InputError("only one option can read standard input")
    return {option: origin for option, origin in origins.items() if origin is not None}


class _Lists:
    """The lists that the options name. All are read first, since together they decide spelling."""

    def __init__(self, options: Options, reporter: Reporter) -> None:
        self.options, self.reporter, self.origins = options, reporter, _origins(options)
        self.length = options.length
        if self.length is not None:
            self.length = whole_number("length", self.length, model.MIN_LENGTH, model.MAX_LENGTH)
        self.tiling = Tiling.named(options.tiles)
        self.sources = {
            option: read_source(origin, option, reporter, self.tiling, bool(self.length))
            for option, origin in self.origins.items()
        }
        self.spelling = self._settle_spelling()
        self.spellings: dict[str, str] = {}

    def _settle_spelling(self) -> Spelling:
        letters: set[str] = set()
        for text, entries, clean, _ in self.sources.values():
            plain = text.content and text.content.isascii() and "\\" not in text.content
            if not clean and not plain:
                letters.update(chain.from_iterable(compose(entry[0]) for entry in entries()))
        written = " ".join(letters)
        spelling = Spelling.detect(written, self.options.fold, self.tiling.clean)
        if self.tiling.long and spelling.fold:
            self.tiling = Tiling(self.tiling.kind, map(spelling.word, self.tiling.long))
            for option, source in self.sources.items():
                retiled = source.text._replace(tiling=self.tiling)
                self.sources[option] = source._replace(text=retiled)
        if "Σ" in written and "ς" not in spelling.fold:
            self.reporter.note(
                "Σ was read as ς at the end of a word. If the game has one sigma, add `fold='ς=σ'`"
            )
        return spelling

    def named(self, option: str, answers: list[str], guesses: list[str]) -> set[str]:
        """Those that the game lacks are likely typos, and most likely if they have its length."""
        if option not in self.sources:
            return set()
        listed, found, unknown, size = {*answers, *guesses}, set(), set[str](), self.tiling.size
        for entry in self.sources[option].entries():
            if (word := self.spelling.word(entry[0])) in listed:
                found.add(word)
            elif len(unknown) < MAX_WORDS:
                unknown.add(word)
        if named := sorted(unknown, key=lambda word: (abs(size(word) - size(answers[0])), word)):
            more = ", at least" * (len(named) == MAX_WORDS)
            self.reporter.note(
                f"`{option}`: not in the lists, and so ignored: {some(named, 20)}{more}"
            )
        return found

    def answers_and_guesses(self) -> tuple[list[str], list[str]]:
        if not (source := self.sources.get("answers")):
            from treebuild.reading.weights import of_positive_weight

            source = of_positive_weight(self.sources["weights"])
        other = self.sources.get("guesses")
        capitals = bool(self.options.keep_capitals)
        if capitals and not self.length:
            raise InputError("`keep_capitals` goes with `length`. Without that, all words are kept")
        choice = self.spelling, self.length, capitals, self.reporter, self.spellings
        answers, guesses = select(source, *choice), select(other, *choice) if other else []
        ours, theirs = (len(self.tiling.split(words[0])) for words in (answers, guesses or answers))
        if other and ours != theirs:
            raise InputError(
                f"the answers in {source.text.name} have {ours} letters, "
                f"but the guesses in {other.text.name} have {theirs}. Choose lists that match"
            )
        return answers, guesses

    def odds(self, answers: list[str], known: set[str]) -> Odds:
        """Weights for other words than the `known` ones get a note."""
        if not (source := self.sources.get("weights")):
            return Odds()
        from treebuild.choosing.units import to_units
        from treebuild.reading.weights import weight_table

        table, unused = weight_table(source, self.spelling, known, self.reporter)
        name = source.text.name
        if missing := [word for word in answers if word not in table]:
            raise InputError(
                f"{name} has no weight for {some(missing)}. "
                "Add one (0 is allowed), or use `exclude`"
            )
        if "answers" in self.origins and unused:
            self.reporter.note(
                f"{name}: ignored the weights of {plural(unused, 'word')} that are not answers"
            )
        return Odds(*to_units([table[word] for word in answers], self.reporter))


def make_game(options: Options, reporter: Reporter) -> Game:
    if options.game:
        return options.game
    check_types(options._asdict())
    rules, lists = _rules(options), _Lists(options, reporter)
    listed, guesses = lists.answers_and_guesses()

    # An excluded word leaves the game. A dropped one stays as a guess, as do the model's slurs.
    excluded, dropped, given_up = (lists.named(option, listed, guesses) for option in NAMING)
    retired, offensive = dropped.intersection(listed), bool(options.allow_offensive)
    modelled = lists.origins.get("weights") in builtin.MODELS and "answers" not in lists.origins
    if modelled and not offensive:
        retired |= builtin.slurs_among(listed)
    known = excluded.union(listed)
    answers = [word for word in listed if word not in excluded and word not in retired]
    others = [word for word in guesses if word not in known]
    if retired:
        others = sorted([*others, *retired - excluded])
    if not answers:
        raise InputError(f"`{'drop' if dropped else 'exclude'}` leaves no answers")
    if (count := len(answers) + len(others)) > MAX_WORDS:
        raise InputError(f"the game has {count:,} words, and the limit is {MAX_WORDS:,}")

    if given_up:
        if needed := sorted(given_up.intersection(answers)):
            raise InputError(
                f"an answer cannot be given up: {some(needed)}. To retire it first, use `drop`"
            )
        rules = Rules(**{**vars(rules), "given_up": given_up.intersection(others)})

    spellings = {w: s for w, s in sorted(lists.spellings.items()) if w != s and w not in excluded}
    game = Game(
        answers,
        others,
        rules,
        lists.odds(answers, known),
        Writing(lists.tiling.settled(answers + others), lists.spelling.fold, spellings),
        slurs=frozenset() if offensive else None,
        excluded=excluded and excluded.intersection(guesses + listed),
        dropped=dropped,
    )
    if options.feedback is None and not game.counts and _is_every_code(game):
        reporter.note(
            "these are all the codes of a game like Mastermind, but they get Wordle's colours. "
            "If a row tells only how many are right, add `feedback='counts'`"
        )
    return with_history(game, options, reporter)


def _is_every_code(game: Game) -> bool:
    letters, length = len(set("".join(game.answers))), game.length
    return len(game.answers) > 50 and len(game.answers) in (letters**length, perm(letters, length))


def with_history(game: Game, options: Options, reporter: Reporter) -> Game:
    if options.history is None:
        if options.date is not None:
            raise InputError("`date` goes with `history`")
        return game
    from treebuild.choosing.today import Past
    from treebuild.core import Core

    return Past(Core(game, reporter=reporter), options.history, options.date).take_odds()
