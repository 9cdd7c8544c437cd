"""From the options that choose a game to the game."""

from __future__ import annotations

import re
from collections.abc import Iterable, Mapping
from typing import TYPE_CHECKING, Any, TypedDict

from treebuild.errors import InputError
from treebuild.game import builtin
from treebuild.game.letters import Spelling
from treebuild.game.model import MAX_CAP, MAX_LENGTH, MAX_WORDS, MIN_LENGTH, OBJECTIVES, Game
from treebuild.game.rules import check_mode
from treebuild.game.sources import (
    Path,
    Source,
    Words,
    read_source,
    read_weighted,
    refuse_too_many,
    select,
    weight_table,
)
from treebuild.game.text import Text
from treebuild.game.tiling import Tiling
from treebuild.game.types import Mode, Objective, check_types
from treebuild.report import Reporter, plural, some

if TYPE_CHECKING:
    from decimal import Decimal
    from fractions import Fraction


class GameOptions(TypedDict, total=False):
    answers: Words | None
    guesses: Words | None
    mode: Mode
    max_guesses: int
    weights: Path | Mapping[str, float | Decimal | str] | None
    exclude: Words | None
    drop: Words | None
    length: int | None
    tiles: str | Iterable[str] | None
    fold: Mapping[str, str] | str | None
    allow_offensive: bool
    objective: Objective
    within: int | None
    never_lose: bool
    history: Path | Iterable[Any] | None


def whole_number(name: str, value: object, least: int, most: int) -> int:
    if (
        isinstance(value, bool)
        or not hasattr(value, "__index__")
        or not least <= value.__index__() <= most
    ):
        raise InputError(f"{name} must be a whole number from {least} to {most:,}, not {value!r}")
    return int(value.__index__())


def _aim(options: GameOptions) -> dict[str, Any]:
    """The cap and the objective, as Game takes them."""
    cap = whole_number("--max-guesses", options.get("max_guesses", 6), 0, MAX_CAP)
    objective, within = options.get("objective", "mean"), options.get("within")
    never_lose = bool(options.get("never_lose"))
    if objective not in OBJECTIVES:
        raise InputError(f"the objective must be one of {', '.join(OBJECTIVES)}, not {objective!r}")
    if never_lose and not cap:
        raise InputError("--never-lose needs a cap, so --max-guesses cannot be 0")
    if objective != "wins" and within is not None:
        raise InputError("--within goes with --objective wins")
    if objective == "wins":
        if within is None and not cap:
            raise InputError("with no cap, --objective wins needs --within N")
        within = cap if within is None else whole_number("--within", within, 1, MAX_CAP)
        cap = 0 if cap <= within and not never_lose else cap
    return {
        "max_guesses": cap,
        "objective": objective,
        "within": within or 0,
        "never_lose": never_lose,
    }


def make_game(options: GameOptions, reporter: Reporter) -> Game:
    """The game that `options` describe. docs/games.md has their meanings and defaults."""
    if (history := options.get("history")) is None:
        return _listed_game(options, reporter)[0]
    from treebuild.game.history import read_history, todays_game

    if options.get("answers") is None and options.get("weights") is None:
        options = {**options, "weights": builtin.DAILY}
    game, dropped = _listed_game(options, reporter)
    return todays_game(game, read_history(history, game, reporter), reporter, dropped)


def _listed_game(options: GameOptions, reporter: Reporter) -> tuple[Game, set[str]]:
    """The game without its history, and the words that may not be answers."""
    for name in options.keys() - GameOptions.__annotations__.keys():
        raise TypeError(f"unexpected keyword argument {name!r}")
    check_types(options)
    mode, length = options.get("mode", "normal"), options.get("length")
    check_mode(mode)
    rules = _aim(options)
    if length is not None:
        length = whole_number("--length", length, MIN_LENGTH, MAX_LENGTH)

    # 1. Read everything, since the lists together decide how capitals are lowered.
    answers_from, guesses_from = options.get("answers"), options.get("guesses")
    weights_from = options.get("weights")
    if answers_from is None and weights_from is None:
        answers_from = "nyt"
    if guesses_from is None and isinstance(answers_from, str):
        guesses_from = builtin.LISTS.get(answers_from)
    elif answers_from is None and guesses_from is None and weights_from == builtin.DAILY:
        guesses_from = "nyt-all"
    given = {"--exclude": options.get("exclude"), "--drop": options.get("drop")}
    given |= {"--answers": answers_from, "--guesses": guesses_from}
    named = [*given.values(), weights_from, options.get("history")]
    if sum(isinstance(source, str) and source.split(":")[0] == "-" for source in named) > 1:
        raise InputError("only one option can read standard input")
    tiling = Tiling.named(options.get("tiles"))
    sources: dict[str, Source] = {}

    def check_size(text: Text) -> None:
        spare = len(sources["--exclude"].words) if "--exclude" in sources else 0
        refuse_too_many(text, length, Spelling.detect("", options.get("fold")), spare)

    for role, words in given.items():
        if words is not None:
            check = check_size if role in ("--answers", "--guesses") else lambda _: None
            sources[role] = read_source(words, role, reporter, check, tiling)
    values: list[Fraction] = []

    def check_weights(text: Text) -> None:
        # Without --answers, its words are the answers, unless they weigh 0.
        if answers_from is None and not re.search(r"[\s,;:\"]0+([.,]0*)?(?![\d.,])", text.content):
            check_size(text)

    if weights_from is not None:
        sources["--weights"], values = read_weighted(weights_from, reporter, check_weights, tiling)
    written = "".join("".join(source.words) for source in sources.values() if not source.clean)
    spelling = Spelling.detect(written, options.get("fold"), tiling.clean)
    if tiling.long and spelling.fold:
        tiling = Tiling(tiling.kind, map(spelling.word, tiling.long))
        sources = {r: s._replace(text=s.text._replace(tiling=tiling)) for r, s in sources.items()}
    if "Σ" in written and "ς" not in spelling.fold:
        reporter.note(
            "Σ was read as ς at the end of a word. If the game has one sigma, add --fold ς=σ"
        )

    # 2. Choose the words.
    table = weight_table(sources["--weights"], values, spelling) if values else {}
    if "--answers" not in sources:
        source = sources["--weights"]
        kept = [i for i, value in enumerate(values) if value]
        if not kept:
            raise source.text.error(
                0, "every weight is 0. Give at least one word a positive weight"
            )
        lines = source.lines and [source.lines[i] for i in kept]
        sources["--answers"] = Source(source.text, [source.words[i] for i in kept], lines)
    first: dict[str, str] = {}
    answers, guesses = (
        select(sources[role], spelling, length, reporter, first) if role in sources else []
        for role in ("--answers", "--guesses")
    )
    ours, theirs = (len(tiling.split(words[0])) for words in (answers, guesses or answers))
    if ours != theirs:
        raise InputError(
            f"the answers in {sources['--answers'].text.name} have {ours} letters, "
            f"but the guesses in {sources['--guesses'].text.name} have {theirs}. "
            "Choose lists that match"
        )
    excluded, dropped = (
        set(map(spelling.word, sources[role].words if role in sources else ()))
        for role in ("--exclude", "--drop")
    )
    listed, taken = answers, excluded.union(answers)
    others = [word for word in guesses if word not in taken]
    if unknown := sorted(dropped and dropped.difference(taken, others)):
        reporter.note(f"--drop: not in the lists, and so ignored: {some(unknown)}")
    if excluded or dropped:
        others = sorted([*others, *dropped.intersection(answers) - excluded])
        answers = [word for word in answers if word not in excluded and word not in dropped]
    if not answers:
        raise InputError(f"{'--drop' if dropped else '--exclude'} leaves no answers")
    if (count := len(answers) + len(others)) > MAX_WORDS:
        raise InputError(f"the game has {count:,} words, and the limit is {MAX_WORDS:,}")
    rules["spellings"] = {w: s for w, s in sorted(first.items()) if w != s and w not in excluded}
    rules["tiling"] = tiling.settled([*answers, *others])
    rules["excluded"] = excluded and excluded.intersection([*guesses, *listed])
    slurs = rules["slurs"] = frozenset[str]() if options.get("allow_offensive") else None
    if not values:
        return Game(answers, others, mode, fold=spelling.fold, **rules), dropped
    if weights_from == builtin.DAILY and answers_from is None and slurs is None:
        unlikely = builtin.slurs_among(answers)
        answers, others = [w for w in answers if w not in unlikely], sorted([*others, *unlikely])

    # 3. Weigh the answers.
    from treebuild.game.units import to_units

    name = sources["--weights"].text.name
    if missing := [word for word in answers if word not in table]:
        raise InputError(
            f"{name} has no weight for {some(missing)}. Add one (0 is allowed), or use --exclude"
        )
    if answers_from is not None and (unused := [word for word in table if word not in taken]):
        reporter.note(
            f"{name}: ignored the weights of {plural(len(unused), 'word')} that are not answers"
        )
    units, exponent = to_units([table[word] for word in answers], reporter)
    rules |= {"weights": units, "exponent": exponent}
    return Game(answers, others, mode, fold=spelling.fold, **rules), dropped
