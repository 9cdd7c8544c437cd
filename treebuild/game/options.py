"""From the options that choose a game to the game."""

from __future__ import annotations

import os
from collections import Counter
from collections.abc import Iterable, Mapping
from typing import TYPE_CHECKING, NamedTuple, TypedDict

from treebuild.errors import InputError
from treebuild.game import builtin
from treebuild.game.letters import Spelling, compose
from treebuild.game.model import MAX_CAP, MAX_LENGTH, MAX_WORDS, MIN_LENGTH, Game
from treebuild.game.rules import MODES
from treebuild.game.text import Text, read_text
from treebuild.game.wordfile import Entry, read_words
from treebuild.report import Reporter, plural, some

if TYPE_CHECKING:
    from decimal import Decimal
    from fractions import Fraction

Path = str | os.PathLike[str]
Words = Path | Iterable[str]  # A built-in name, a path, or the words themselves.


class GameOptions(TypedDict, total=False):
    answers: Words | None
    guesses: Words | None
    mode: str
    max_guesses: int
    weights: Path | Mapping[str, float | Decimal | str] | None
    exclude: Words | None
    length: int | None
    fold: Mapping[str, str] | str | None


class Source(NamedTuple):
    """Words as they were written. `clean` ones are sorted, distinct and in lower case."""

    text: Text
    words: list[str]
    lines: list[int] | None = None
    clean: bool = False

    def error(self, index: int, problem: str) -> InputError:
        return self.text.error(self.lines[index] if self.lines else 0, problem)


def whole_number(name: str, value: object, least: int, most: int) -> int:
    if (
        isinstance(value, bool)
        or not hasattr(value, "__index__")
        or not least <= value.__index__() <= most
    ):
        raise InputError(f"{name} must be a whole number from {least} to {most:,}, not {value!r}")
    return int(value.__index__())


def read_source(source: Words, role: str, reporter: Reporter) -> Source:
    if not isinstance(source, (str, os.PathLike)):
        words = list(source)
        if not all(isinstance(word, str) for word in words):
            raise InputError(f"{role} must be strings")
        return Source(Text(role, ""), [compose(word.strip()) for word in words])
    if isinstance(source, str) and source in builtin.LISTS:
        return Source(Text(source, ""), builtin.words(source), clean=True)
    if source != "-" and not os.path.exists(source):
        raise InputError(
            f"{role}: there is no file {os.fspath(source)}, and the built-in lists are "
            + ", ".join(builtin.LISTS)
        )
    text = read_text(source)
    return _from_entries(text, read_words(text, reporter, mixed=role == "--exclude"))


def _from_entries(text: Text, entries: list[Entry]) -> Source:
    return Source(text, [word for word, _ in entries], [line for _, line in entries])


def _read_weights(
    source: Path | Mapping[str, object], reporter: Reporter
) -> tuple[Source, list[Fraction]]:
    from treebuild.game.weightfile import given_weights, read_weights

    if isinstance(source, Mapping) or source == builtin.DAILY:
        text = Text("weights", "")
        given = source if isinstance(source, Mapping) else builtin.commonness()
        pairs = given_weights(text, given.items())
    else:
        text = read_text(source)
        pairs = read_weights(text, reporter)
    if not pairs:
        raise text.error(0, "there are no weights in it")
    return _from_entries(text, [entry for entry, _ in pairs]), [weight for _, weight in pairs]


def _select(
    source: Source, spelling: Spelling, length: int | None, reporter: Reporter
) -> list[str]:
    """The source's words: spelled alike, of one length, sorted and distinct."""
    if not source.words:
        raise source.text.error(0, "there are no words in it")
    if source.clean and not spelling.fold and length in (None, len(source.words[0])):
        return source.words
    words = [spelling.word(word) for word in source.words]
    if len(words) > 1 and all(word[-1:] in ".:" and word[:-1].isalpha() for word in words):
        raise source.error(0, f"every word ends in punctuation, as {words[0]!r} does. Remove it")
    lengths = Counter(map(len, words))
    if length is None:
        usual = lengths.most_common(1)[0][0]
        for index, word in enumerate(words if len(lengths) > 1 else ()):
            if len(word) != usual:
                raise source.error(
                    index,
                    f"{source.words[index][:40]!r} has {plural(len(word), 'letter')}, "
                    f"but most words have {usual}. Correct it, put # before a heading, or take "
                    f"only one length with --length {usual}",
                )
        if not MIN_LENGTH <= usual <= MAX_LENGTH:
            raise source.error(
                0, f"words must have {MIN_LENGTH} to {MAX_LENGTH} letters, not {usual}"
            )
    elif set(lengths) != {length}:
        words = _from_dictionary(source, words, length, reporter)
    if not (joined := "".join(words)).isprintable() or " " in joined:
        index = next(i for i, w in enumerate(source.words) if not w.isprintable() or " " in w)
        raise source.error(
            index, f"{source.words[index]!r} holds a space or an unprintable character"
        )
    return sorted(set(words))


def _from_dictionary(
    source: Source, words: list[str], length: int, reporter: Reporter
) -> list[str]:
    capitals_are_names = 2 * sum(word.islower() for word in source.words) > len(words)
    kept = []
    skipped: Counter[str] = Counter()
    for written, word in zip(source.words, words, strict=True):
        if len(word) != length:
            skipped["of other lengths"] += 1
        elif "'" in word or "’" in word:
            skipped["with apostrophes"] += 1
        elif " " in word:
            skipped["with spaces"] += 1
        elif capitals_are_names and written != written.lower():
            skipped["capitalised names"] += 1
        else:
            kept.append(word)
    if not kept:
        raise source.text.error(0, f"there are no words of {length} letters in it")
    reasons = ", ".join(f"{count:,} {reason}" for reason, count in skipped.most_common())
    reporter.note(f"{source.text.name}: took {plural(len(kept), 'word')}; skipped {reasons}")
    return kept


def _weight_table(
    source: Source, values: list[Fraction], spelling: Spelling
) -> dict[str, Fraction]:
    """A repeated line counts once. Words that folding makes equal add up."""
    unfolded = Spelling(spelling.dotless).word
    seen: dict[str, Fraction] = {}
    table: dict[str, Fraction] = {}
    for index, (written, value) in enumerate(zip(source.words, values, strict=True)):
        word = unfolded(written)
        if word not in seen:
            folded = spelling.word(word)
            table[folded] = table[folded] + value if folded in table else value
        if seen.setdefault(word, value) != value:
            raise source.error(
                index, f"{word!r} already has a different weight. Keep one of the two"
            )
    return table


def make_game(options: GameOptions, reporter: Reporter) -> Game:
    """The game that `options` describe. docs/games.md has their meanings and defaults."""
    for name in options.keys() - GameOptions.__annotations__.keys():
        raise TypeError(f"unexpected keyword argument {name!r}")
    mode, length = options.get("mode", "normal"), options.get("length")
    if mode not in MODES:
        raise InputError(f"the mode must be one of {', '.join(MODES)}, not {mode!r}")
    cap = whole_number("--max-guesses", options.get("max_guesses", 6), 0, MAX_CAP)
    if length is not None:
        length = whole_number("--length", length, MIN_LENGTH, MAX_LENGTH)

    # 1. Read everything, since the lists together decide how capitals are lowered.
    answers_from, guesses_from = options.get("answers"), options.get("guesses")
    weights_from, exclude_from = options.get("weights"), options.get("exclude")
    if answers_from is None and weights_from is None:
        answers_from = "nyt"
    if guesses_from is None and isinstance(answers_from, str):
        guesses_from = builtin.LISTS.get(answers_from)
    elif answers_from is None and guesses_from is None and weights_from == builtin.DAILY:
        guesses_from = "nyt-all"
    given = {"--answers": answers_from, "--guesses": guesses_from, "--exclude": exclude_from}
    if (
        sum(isinstance(source, str) and source == "-" for source in [*given.values(), weights_from])
        > 1
    ):
        raise InputError("only one option can read standard input")
    sources = {role: read_source(s, role, reporter) for role, s in given.items() if s is not None}
    values: list[Fraction] = []
    if weights_from is not None:
        sources["--weights"], values = _read_weights(weights_from, reporter)
    written = "".join("".join(source.words) for source in sources.values() if not source.clean)
    spelling = Spelling.detect(written, options.get("fold"))
    if "Σ" in written and "ς" not in spelling.fold:
        reporter.note(
            "Σ was read as ς at the end of a word. If the game has one sigma, add --fold ς=σ"
        )

    # 2. Choose the words.
    table = _weight_table(sources["--weights"], values, spelling) if values else {}
    if "--answers" not in sources:
        source = sources["--weights"]
        kept = [i for i, value in enumerate(values) if value]
        if not kept:
            raise source.text.error(
                0, "every weight is 0. Give at least one word a positive weight"
            )
        lines = source.lines and [source.lines[i] for i in kept]
        sources["--answers"] = Source(source.text, [source.words[i] for i in kept], lines)
    answers = _select(sources["--answers"], spelling, length, reporter)
    guesses = (
        _select(sources["--guesses"], spelling, length, reporter) if "--guesses" in sources else []
    )
    if guesses and len(guesses[0]) != len(answers[0]):
        raise InputError(
            f"the answers in {sources['--answers'].text.name} have {len(answers[0])} letters, "
            f"but the guesses in {sources['--guesses'].text.name} have {len(guesses[0])}. "
            "Choose lists that match"
        )
    excluded = set(map(spelling.word, sources["--exclude"].words if "--exclude" in sources else ()))
    taken = excluded.union(answers)
    others = [word for word in guesses if word not in taken]
    if excluded and not (answers := [word for word in answers if word not in excluded]):
        raise InputError("--exclude leaves no answers")
    if (count := len(answers) + len(others)) > MAX_WORDS:
        raise InputError(f"the game has {count:,} words, and the limit is {MAX_WORDS:,}")
    if not values:
        return Game(answers, others, mode, cap, fold=spelling.fold)

    # 3. Weigh the answers.
    from treebuild.game.weightfile import to_units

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
    return Game(answers, others, mode, cap, units, exponent, spelling.fold)
