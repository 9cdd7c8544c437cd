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
from treebuild.report import Reporter, plural

if TYPE_CHECKING:
    from fractions import Fraction

Path = str | os.PathLike[str]
Words = Path | Iterable[str]  # A built-in name, a path, or the words themselves.


class Source(NamedTuple):
    """Words as they were written. `clean` ones are sorted, distinct and in lower case."""

    text: Text
    words: list[str]
    lines: list[int] | None = None
    clean: bool = False

    def error(self, index: int, problem: str) -> InputError:
        return self.text.error(self.lines[index] if self.lines else 0, problem)


def read_source(
    source: Words,
    role: str,
    reporter: Reporter,
    check: Callable[[Text], None] = lambda _: None,
    tiling: Tiling = LETTERS,
) -> Source:
    """`check` sees a file's text before it is taken apart."""
    if not isinstance(source, (str, os.PathLike)):
        words = list(source)
        if not all(isinstance(word, str) for word in words):
            raise InputError(f"{role} must be strings")
        return Source(Text(role, "", "", tiling), [word.strip() for word in words])
    if isinstance(source, str) and source in builtin.LISTS:
        return Source(Text(source, "", "", tiling), builtin.words(source), clean=not tiling.long)
    if (path := split_key(source)[0]) != "-" and not os.path.exists(path):
        raise InputError(
            f"{role}: there is no file {path}, and the built-in lists are "
            + ", ".join(builtin.LISTS)
        )
    from treebuild.game.wordfile import read_words

    check(text := read_text(source, tiling))
    entries = read_words(text, reporter, mixed=role in ("--exclude", "--drop"))
    return Source(text, [word for word, _ in entries], [line for _, line in entries])


def read_weighted(
    source: Path | Mapping[str, object],
    reporter: Reporter,
    check: Callable[[Text], None],
    tiling: Tiling,
) -> tuple[Source, list[Fraction]]:
    from treebuild.game.weightfile import given_weights, read_weights

    if isinstance(source, Mapping) or source == builtin.DAILY:
        text = Text("weights", "", "", tiling)
        given = source if isinstance(source, Mapping) else builtin.commonness()
        pairs = given_weights(text, given.items())
    else:
        check(text := read_text(source, tiling))
        pairs = read_weights(text, reporter)
    if not pairs:
        raise text.error(0, "there are no weights in it")
    words, lines = zip(*(entry for entry, _ in pairs), strict=True)
    return Source(text, list(words), list(lines)), [weight for _, weight in pairs]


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


def _kind(word: str) -> str:
    if is_letters(letters := re.sub(r"[-'’. ]", "", word)):
        return (
            "Latin letters"
            if letters[0] < "\u0250" or "Ḁ" <= letters[0] <= "ỿ"
            else "other letters"
        )
    return "letters mixed with signs" if any(map(str.isalpha, word)) else "digits and signs"


def _misread(source: Source, sizes: list[int], length: int) -> str | None:
    """Why the words of this length do not look like a part of one dictionary, if they do not."""
    step = len(sizes) // 20_000 + 1
    pairs = list(zip(source.words, sizes, strict=True))[::step]
    kept, rest = ([w for w, size in pairs if (size == length) == side] for side in (True, False))
    if not kept or not rest:
        return None
    kind, count = Counter(map(_kind, kept)).most_common(1)[0]
    unlike = [word for word in rest if _kind(word) != kind]
    # Code and markup begin with their brackets, however many words follow.
    code = [w for w in source.words[:12] if re.search(r"[][{}<>=]", w) and "letters" in kind]
    code = [] if source.lines and not source.lines[0] else code  # These were read as data.
    if kind == "letters mixed with signs" or 2 * count <= len(kept):
        odd = next(word for word in kept if "signs" in _kind(word) or _kind(word) != kind)
        return f"it would take {odd[:40]!r}, which is unlike a word"
    if code or len(unlike) > len(rest) * (0.5 if step > 1 or len(rest) > 999 else 0.25):
        other = (code or unlike)[0][:40]
        return f"it would take {kept[0]!r}, but the rest, such as {other!r}, is of another kind"
    return None


def _other_tiles(source: Source, alphabets: bool) -> str:
    kinds = source.text.tiling.other_kinds(source.words, alphabets)
    ways = (f"{plural(size, 'tile')} with --tiles {name}" for name, size in kinds.items())
    return f"every word has {', or '.join(ways)}" if kinds else ""


def _of_one_length(source: Source, sizes: list[int], reporter: Reporter) -> None:
    usual, mixed = Counter(sizes).most_common(1)[0][0], len(set(sizes)) > 1
    other = _other_tiles(source, mixed)
    if mixed:
        index = next(i for i, size in enumerate(sizes) if size != usual)
        remedy = "Correct it, or put # before a heading"
        if other:
            remedy = f"If that is how the game counts: {other}"
        elif not _misread(source, sizes, usual):
            remedy = (
                f"Correct it, put # before a heading, or take only one length with --length {usual}"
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
        how = "composing changed the words' length to" if " raw" in other else "counted"
        reporter.note(f"{source.text.name}: {how} {plural(usual, 'tile')}, but {other}")


def _from_dictionary(
    source: Source, sizes: list[int], length: int, reporter: Reporter
) -> list[int]:
    """The places of the words to keep."""
    if other := _other_tiles(source, alphabets=False):
        raise source.text.error(0, f"--length {length} is not the way to read it: {other}")
    if reason := _misread(source, sizes, length):
        raise source.text.error(
            0,
            f"--length cannot make a word list of this file: {reason}. "
            "Save the words alone, one on each line",
        )
    capitals_are_names = 2 * sum(word.islower() for word in source.words) > len(sizes)
    lettered = 2 * sum(map(is_letters, source.words[:: len(sizes) // 999 + 1][:999])) > min(
        len(sizes), 999
    )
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
        elif capitals_are_names and word != word.lower():
            skipped["capitalised names"] += 1
        else:
            kept.append(index)
    other = _other_tiles(source, alphabets=True)
    if not kept:
        raise source.text.error(
            0, f"there are no words of {length} letters in it" + f". But {other}" * bool(other)
        )
    reasons = ", ".join(f"{count:,} {reason}" for reason, count in skipped.most_common())
    reporter.note(
        f"{source.text.name}: took {plural(len(kept), 'word')}; skipped {reasons}"
        + f". But {other}" * bool(other)
    )
    return kept


def select(
    source: Source,
    spelling: Spelling,
    length: int | None,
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
        kept = _from_dictionary(source, sizes, length, reporter)
    if not tiling.allows("".join(words[i] for i in kept)):
        index = next(i for i in kept if not tiling.allows(words[i]))
        raise source.error(
            index, f"{source.words[index]!r} holds a space or an unprintable character"
        )
    for i in kept if spelling.fold else ():
        unfolded = spelling.unfolded(source.words[i])
        first.setdefault(words[i], unfolded if tiling.allows(unfolded) else words[i])
    return sorted({words[i] for i in kept})


def weight_table(source: Source, values: list[Fraction], spelling: Spelling) -> dict[str, Fraction]:
    """A repeated line counts once. Spellings that composing or folding makes equal add up."""
    lowered = Spelling(spelling.dotless, None, str).word
    seen: dict[str, Fraction] = {}
    table: dict[str, Fraction] = {}
    for index, (written, value) in enumerate(zip(source.words, values, strict=True)):
        if (spelled := lowered(written)) not in seen:
            word = spelling.word(written)
            table[word] = table[word] + value if word in table else value
        if seen.setdefault(spelled, value) != value:
            raise source.error(
                index, f"{spelled!r} already has a different weight. Keep one of the two"
            )
    return table
