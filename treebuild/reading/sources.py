"""Where a list's words come from, and which of them a game takes."""

from __future__ import annotations

import os
import re
from collections import Counter
from collections.abc import Callable, Iterable, Mapping
from typing import TYPE_CHECKING, NamedTuple

from treebuild.errors import InputError
from treebuild.game import builtin
from treebuild.game.letters import Spelling, is_letters
from treebuild.game.model import MAX_LENGTH, MAX_WORDS, MIN_LENGTH
from treebuild.game.text import Text, read_text, split_key
from treebuild.game.tiling import LETTERS, Tiling
from treebuild.game.types import Path
from treebuild.report import Reporter, plural

if TYPE_CHECKING:
    from treebuild.reading.weights import Weighted

NAMING = ("exclude", "drop", "give_up")  # These only name words of the other lists.
Words = Path | Iterable[str]  # A built-in name, a path, or the words themselves.
_NAMES = "capitalised names"
_KEEP = ". Where nouns have capitals too, as in German, add `keep_capitals`"


class Source(NamedTuple):
    """Words as they were written. `clean` ones are sorted, distinct and in lower case."""

    text: Text
    words: list[str]
    lines: list[int] | None = None
    clean: bool = False

    @classmethod
    def of(cls, text: Text, weighted: list[Weighted]) -> Source:
        return cls(text, [each[0] for each in weighted], [each[1] for each in weighted])

    def error(self, index: int, problem: str) -> InputError:
        return self.text.error(self.lines[index] if self.lines else 0, problem)


def read_source(
    source: Words,
    role: str,
    reporter: Reporter,
    check: Callable[[Text], None] = lambda _: None,
    tiling: Tiling = LETTERS,
    mixed: bool = False,
) -> Source:
    """`check` sees a file's text before it is taken apart. A `mixed` one may be a dictionary."""
    if not isinstance(source, (str, os.PathLike)):
        words = list(source)
        if not all(isinstance(word, str) for word in words):
            raise InputError(f"`{role}` must be strings")
        return Source(Text(f"`{role}`", "", "", tiling), [word.strip() for word in words])
    if isinstance(source, str) and source in builtin.LISTS:
        return Source(Text(source, "", "", tiling), builtin.words(source), clean=not tiling.long)
    if (path := split_key(source)[0]) != "-" and not os.path.exists(path):
        raise InputError(
            f"`{role}`: there is no file {path}, and the built-in lists are "
            + ", ".join(builtin.LISTS)
        )
    from treebuild.reading.rows import describe, find_words

    check(text := read_text(source, tiling))
    file = describe(text, "names" if role in NAMING else "words", mixed)
    found = find_words(text, file, reporter)
    return Source(text, found["words"], found["lines"])


def read_weighted(
    source: Path | Mapping[str, object],
    reporter: Reporter,
    check: Callable[[Text], None],
    tiling: Tiling,
    mixed: bool,
) -> tuple[Source, list[Weighted]]:
    from treebuild.reading.weights import given_weights, read_weights

    if isinstance(source, Mapping) or source in builtin.MODELS:
        text = Text("weights", "", "", tiling)
        given = source if isinstance(source, Mapping) else builtin.weights(str(source))
        found = given_weights(text, given)
    else:
        check(text := read_text(source, tiling))
        found = read_weights(text, reporter, mixed)
    if not found:
        raise text.error(0, "there are no weights in it")
    return Source.of(text, found), found


def refuse_too_many(
    text: Text, length: int | None = None, spelling: Spelling | None = None, spare: int = 0
) -> None:
    """Taking millions of words apart is slow, so first count those that would surely be kept."""
    if len(text.content) < 20 * MAX_WORDS or text.key:
        return
    spell, size = (spelling or Spelling()).word, text.tiling.size
    letters = r"[^\W\d_]" if re.search(r"[^\W\d_]{2}", text.content[-999:]) else r"\d"
    by_length: dict[int, set[str]] = {}
    for found in re.finditer(rf"#.*|(?<![^\s,;\"'\[])({letters}+)(?![^\s,;\"\]])", text.content):
        if (word := found[1]) and (not length or (size(word) == length and word == word.lower())):
            (kept := by_length.setdefault(len(word), set())).add(spell(word))
            if len(kept) > MAX_WORDS + spare + 100:  # Some may be headings.
                raise text.error(0, f"it has too many words: the limit is {MAX_WORDS:,}")


def _unlike(source: Source, kept: list[str]) -> str | None:
    """A sign of code, markup or a second alphabet, where the words to keep are plain letters."""
    if 2 * sum(map(is_letters, kept)) <= len(kept):
        return next((word for word in kept if re.search(r"[^\W\d_]{2}.*[][{}<>/\"]", word)), None)
    sample, latin = source.words[:: len(source.words) // 20_000 + 1], "[a-zA-ZÀ-ɏḀ-ỿ]"
    in_latin = 2 * sum(bool(re.match(latin, word)) for word in kept) > len(kept)
    odd = [
        word
        for word in source.words[:12]
        if re.search(r"[][{}<>=]", word) and any(source.lines or ())
    ]
    others = [
        word
        for word in sample
        if re.search(r"[][{}<>=/\"]", word)
        or (word[:1].isalpha() and bool(re.match(latin, word)) != in_latin)
    ]
    return odd[0] if odd else others[0] if 4 * len(others) > len(sample) else None


def _other_tiles(source: Source, alphabets: bool) -> str:
    kinds = source.text.tiling.other_kinds(source.words, alphabets)
    ways = (f"{plural(size, 'tile')} with `tiles={name!r}`" for name, size in kinds.items())
    return f"every word has {', or '.join(ways)}" if kinds else ""


def _of_one_length(source: Source, sizes: list[int], reporter: Reporter) -> None:
    usual, mixed = Counter(sizes).most_common(1)[0][0], len(set(sizes)) > 1
    other = _other_tiles(source, mixed)
    if mixed:
        index = next(i for i, size in enumerate(sizes) if size != usual)
        remedy = "Correct it, or put # before a heading"
        if other:
            remedy = f"If that is how the game counts: {other}"
        elif not _unlike(
            source, [w for w, n in zip(source.words, sizes, strict=True) if n == usual]
        ):
            remedy = (
                f"Correct it, put # before a heading, or take only one length with `length={usual}`"
            )
        raise source.error(
            index,
            f"{source.words[index][:40]!r} has {plural(sizes[index], 'letter')}, "
            f"but most words have {usual}. {remedy}",
        )
    if not MIN_LENGTH <= usual <= MAX_LENGTH:
        problem = f"words must have {MIN_LENGTH} to {MAX_LENGTH} letters, not {usual}"
        raise source.error(0, problem + f". But {other}" * bool(other))
    if other and source.text.tiling.kind == "letters":
        how = "composing changed the words' length to" if "'raw'" in other else "counted"
        reporter.note(f"{source.text.name}: {how} {plural(usual, 'tile')}, but {other}")


def _from_dictionary(
    source: Source, sizes: list[int], length: int, capitals: bool, reporter: Reporter
) -> list[int]:
    """The places of the words to keep."""
    if other := _other_tiles(source, alphabets=False):
        raise source.text.error(0, f"`length={length}` is not the way to read it: {other}")
    fitting = [word for word, size in zip(source.words, sizes, strict=True) if size == length]
    if odd := _unlike(source, fitting):
        raise source.text.error(
            0,
            f"`length` cannot make a word list of this file: it has {odd[:40]!r}, which is "
            "unlike its words. Save the words alone, one on each line",
        )
    capitals = capitals or 2 * sum(word.islower() for word in source.words) <= len(sizes)
    lettered = 2 * sum(map(is_letters, fitting)) > len(fitting)
    kept = []
    skipped: Counter[str] = Counter()
    for index, (word, size) in enumerate(zip(source.words, sizes, strict=True)):
        if size != length:
            skipped["of other lengths"] += 1
        elif "'" in word or "’" in word:
            skipped["with apostrophes"] += 1
        elif " " in word:
            skipped["with spaces"] += 1
        elif lettered and not is_letters(word.replace("-", "")):
            skipped["with digits or signs"] += 1
        elif not capitals and word != word.lower():
            skipped[_NAMES] += 1
        else:
            kept.append(index)
    other = _other_tiles(source, alphabets=True)
    hints = f". But {other}" * bool(other) + _KEEP * (_NAMES in skipped)
    if not kept:
        raise source.text.error(0, f"there are no words of {length} letters to take from it{hints}")
    reasons = ", ".join(f"{count:,} {reason}" for reason, count in skipped.most_common())
    reporter.note(f"{source.text.name}: took {plural(len(kept), 'word')}; skipped {reasons}{hints}")
    return kept


def select(
    source: Source,
    spelling: Spelling,
    length: int | None,
    capitals: bool,
    reporter: Reporter,
    first: dict[str, str],
) -> list[str]:
    """The source's words: spelled alike, of one length, sorted and distinct.

    If letters are folded, `first` gains the spelling of each word that it does not have yet.
    """
    if not source.words:
        raise source.text.error(0, "there are no words in it")
    if source.clean and not spelling.fold and length in (None, len(source.words[0])):
        return source.words
    tiling, words = source.text.tiling, list(map(spelling.word, source.words))
    if len(words) > 1 and all(word[-1:] in ".:" and word[:-1].isalpha() for word in words):
        raise source.error(0, f"every word ends in punctuation, as {words[0]!r} does. Remove it")
    sizes, kept = list(map(len, map(tiling.split, words))), list(range(len(words)))
    if length is None or set(sizes) == {length}:
        _of_one_length(source, sizes, reporter)
    else:
        kept = _from_dictionary(source, sizes, length, capitals, reporter)
    if not tiling.allows("".join(words[i] for i in kept)):
        index = next(i for i in kept if not tiling.allows(words[i]))
        raise source.error(
            index, f"{source.words[index]!r} holds a space or an unprintable character"
        )
    for i in kept if spelling.fold else ():
        unfolded = spelling.unfolded(source.words[i])
        first.setdefault(words[i], unfolded if tiling.allows(unfolded) else words[i])
    return sorted({words[i] for i in kept})
