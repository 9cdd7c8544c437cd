"""Which words of a list a game takes."""

import re
from collections import Counter

from treebuild.game.letters import Spelling, is_letters
from treebuild.game.model import MAX_LENGTH, MIN_LENGTH
from treebuild.reading.sources import MOST, TOO_MANY, Source
from treebuild.report import Reporter, plural

_NAMES = "capitalised names"
_KEEP = ". Where nouns have capitals too, as in German, add `keep_capitals`"


def _unlike(sample: list[str], kept: list[str]) -> str | None:
    """A sign of code, markup or a second alphabet, where the words to keep are plain letters."""
    if 2 * sum(map(is_letters, kept)) <= len(kept):
        return next((word for word in kept if re.search(r"[^\W\d_]{2}.*[][{}<>/\"]", word)), None)
    latin = "[a-zA-ZÀ-ɏḀ-ỿ]"
    in_latin = 2 * sum(bool(re.match(latin, word)) for word in kept) > len(kept)
    odd = [word for word in sample[:12] if re.search(r"[][{}<>=]", word)]
    others = [
        word
        for word in sample
        if re.search(r"[][{}<>=/\"]", word)
        or (word[:1].isalpha() and bool(re.match(latin, word)) != in_latin)
    ]
    return odd[0] if odd else others[0] if 4 * len(others) > len(sample) else None


class _Selection:
    """The distinct words of a source that may have the right `length`, as they were written, and
    their lines. Of the others it keeps only a count and a sample."""

    def __init__(self, source: Source, spelling: Spelling, length: int | None) -> None:
        self.text, self.lines, self.sample = source.text, dict[str, int](), list[str]()
        self.others = lower = count = 0
        self.spell, lines = spelling.word, self.lines
        for count, (word, line, _, _) in enumerate(source.entries(), 1):
            lower += word.islower()
            if count < 2000 or not count % 100:
                self.sample.append(word)
            if word in lines:
                continue
            if length and self.size(word) != length:
                self.others += 1
            elif len(lines) < MOST:
                lines[word] = line
            else:
                raise self.text.error(0, TOO_MANY)
        if not count:
            raise self.text.error(0, "there are no words in it")
        self.mostly_lower = 2 * lower > count

    def size(self, word: str) -> int:
        split = self.text.tiling.split
        return len(word if split is str and word.isascii() else split(self.spell(word)))

    def _other_tiles(self, alphabets: bool) -> str:
        kinds = self.text.tiling.other_kinds([*self.sample, *self.lines], alphabets)
        ways = (f"{plural(size, 'tile')} with `tiles={name!r}`" for name, size in kinds.items())
        return f"every word has {', or '.join(ways)}" if kinds else ""

    def of_one_length(self, reporter: Reporter) -> list[str]:
        words, text = list(self.lines), self.text
        sizes = Counter(map(self.size, words))
        usual, other = sizes.most_common(1)[0][0], self._other_tiles(len(sizes) > 1)
        if len(sizes) > 1:
            odd = next(word for word in words if self.size(word) != usual)
            remedy = "Correct it, or put # before a heading"
            if other:
                remedy = f"If that is how the game counts: {other}"
            elif not _unlike(self.sample, [word for word in words if self.size(word) == usual]):
                remedy += f", or take only one length with `length={usual}`"
            problem = f"has {plural(self.size(odd), 'letter')}, but most words have {usual}"
            raise text.error(self.lines[odd], f"{odd[:40]!r} {problem}. {remedy}")
        if not MIN_LENGTH <= usual <= MAX_LENGTH:
            problem = f"words must have {MIN_LENGTH} to {MAX_LENGTH} letters, not {usual}"
            raise text.error(self.lines[words[0]], problem + f". But {other}" * bool(other))
        if other and text.tiling.kind == "letters":
            how = "composing changed the words' length to" if "'raw'" in other else "counted"
            reporter.note(f"{text.name}: {how} {plural(usual, 'tile')}, but {other}")
        return words

    def from_dictionary(self, length: int, capitals: bool, reporter: Reporter) -> list[str]:
        fitting, text = list(self.lines), self.text
        if other := self._other_tiles(alphabets=False):
            raise text.error(0, f"`length={length}` is not the way to read it: {other}")
        if odd := _unlike(self.sample, fitting):
            raise text.error(
                0,
                f"`length` cannot make a word list of this file: it has {odd[:40]!r}, which is "
                "unlike its words. Save the words alone, one on each line",
            )
        lettered = 2 * sum(map(is_letters, fitting)) > len(fitting)
        kept, skipped = [], Counter({"of other lengths": self.others})
        for word in fitting:
            if "'" in word or "’" in word:
                skipped["with apostrophes"] += 1
            elif " " in word:
                skipped["with spaces"] += 1
            elif lettered and not is_letters(word.replace("-", "")):
                skipped["with digits or signs"] += 1
            elif self.mostly_lower and not capitals and word != word.lower():
                skipped[_NAMES] += 1
            else:
                kept.append(word)
        other = self._other_tiles(alphabets=True)
        hints = f". But {other}" * bool(other) + _KEEP * (_NAMES in skipped)
        if not kept:
            raise text.error(0, f"there are no words of {length} letters to take from it{hints}")
        reasons = ", ".join(f"{count:,} {reason}" for reason, count in skipped.most_common())
        reporter.note(f"{text.name}: took {plural(len(kept), 'word')}; skipped {reasons}{hints}")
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
    tiling, clean = source.text.tiling, source.clean
    if clean and not (tiling.long or spelling.fold) and length in (None, len(clean[0])):
        return clean
    found = _Selection(source, spelling, length)
    if len(found.sample) > 1 and all(w[-1:] in ".:" and w[:-1].isalpha() for w in found.sample):
        problem = f"every word ends in punctuation, as {found.sample[0]!r} does. Remove it"
        raise source.text.error(0, problem)
    if length and found.others:
        kept = found.from_dictionary(length, capitals, reporter)
    else:
        kept = found.of_one_length(reporter)
    words = list(map(spelling.word, kept))
    if not tiling.allows("".join(words)):
        odd = next(word for word in kept if not tiling.allows(spelling.word(word)))
        problem = f"{odd!r} holds a space or an unprintable character"
        raise source.text.error(found.lines[odd], problem)
    for word, written in zip(words, kept, strict=True) if spelling.fold else ():
        unfolded = spelling.unfolded(written)
        first.setdefault(word, unfolded if tiling.allows(unfolded) else word)
    return sorted(set(words))
