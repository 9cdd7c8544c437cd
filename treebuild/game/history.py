"""Turns a game's weights into today's odds, given its past answers: see docs/history.md."""

from __future__ import annotations

import os
from collections import Counter
from collections.abc import Container, Iterable
from datetime import date, datetime
from math import fsum

from treebuild.errors import InputError, WrongTypeError
from treebuild.game import builtin
from treebuild.game.model import Game
from treebuild.game.pastfile import Past, read_past
from treebuild.game.text import read_text
from treebuild.report import Reporter, plural, some

History = str | os.PathLike[str] | Iterable[str | tuple[date | str, str]]

RECENT = 90  # The answers that the shares are counted from.
PRIOR = 5  # What is assumed before them counts for this many.
REPEATS = 0.1  # The share that is assumed to repeat.
AGES = 4  # Used words fall into this many groups, by when they were first used.
SCALE = 100  # The mean weight of an answer.


def read_history(source: History, game: Game, reporter: Reporter) -> list[Past]:
    """The past answers that the game accepts, in its spelling and oldest first."""
    accepted = set(game.words)
    if isinstance(source, (str, os.PathLike)):
        text = read_text(source, game.tiling)
        name, written = text.name, read_past(text, accepted, reporter)
        if not written and text.content.lstrip().startswith("{"):
            raise text.error(0, "there are no past answers in it")
    else:
        name, written = "history", [_entry(item) for item in source]
    past, unknown = [], []
    for day, word in written:
        spelled = game.spelling(word)
        if spelled in accepted:
            past.append((day, spelled))
        else:
            unknown.append(repr(word[:20]))
    if unknown and not past:
        raise InputError(f"{name}: none of its words is accepted in this game: {some(unknown)}")
    if unknown:
        reporter.note(f"{name}: left out {plural(len(unknown), 'unknown word')}: {some(unknown)}")
    # A line that is there twice is one puzzle. Words with no date are taken to be the latest.
    dated = sorted({(day, word) for day, word in past if day})
    return [*dated, *dict.fromkeys(entry for entry in past if not entry[0])]


def _entry(item: object) -> Past:
    match item:
        case str(word):
            return None, word
        case [datetime() as moment, str(word)]:
            return moment.date(), word
        case [date() as day, str(word)]:
            return day, word
        case [str(written), str(word)]:
            try:
                return date.fromisoformat(written), word
            except ValueError:
                raise InputError(f"history: {written!r} is not a date like 2025-05-21") from None
    raise WrongTypeError("a past answer", "a word, or a date and a word", item)


def todays_game(
    game: Game, past: list[Past], reporter: Reporter, dropped: Container[str] = ()
) -> Game:
    """`game` with the odds of its next answer. Past answers join its answers, unless `dropped`."""
    base, used = game.weight_of, list(dict.fromkeys(word for _, word in past))
    last = max((day for day, _ in past if day), default=None)
    daily = game.has_daily_weights
    classic = set(builtin.words("nyt")) if daily else set(base)

    # 1. Each kind of word gets its share of the recent answers.
    seen: set[str] = set()
    kinds = []
    for _, word in past:
        kinds.append(
            "used" if word in seen else "classic" if word in classic or not daily else "other"
        )
        seen.add(word)
    unused = {
        "classic": {w: base[w] for w in base if w in classic and w not in seen},
        "other": {w: base[w] for w in base if w not in classic and w not in seen},
    }
    recent = Counter(kinds[-RECENT:] if last else ())
    masses = {kind: sum(words.values()) for kind, words in unused.items()}
    shares = {"used": recent["used"] + PRIOR * REPEATS} if used else {}
    usual = sum(base[word] for word in base if word in classic) / game.weight
    for kind, assumed in (("classic", usual), ("other", 1 - usual)):
        if masses[kind]:
            shares[kind] = recent[kind] + PRIOR * (1 - REPEATS) * assumed
    whole = fsum(shares.values())

    # 2. Unused words share theirs by their weights, and used words by how long ago they came.
    odds = {
        w: shares.get(kind, 0) / whole * weight / max(masses[kind], 1)
        for kind in unused
        for w, weight in unused[kind].items()
    }
    group = {word: place * AGES // len(used) if last else 0 for place, word in enumerate(used)}
    sizes = Counter(group.values())
    repeats = Counter(
        group[word] for (_, word), kind in zip(past, kinds, strict=True) if kind == "used"
    )
    likely = [chance for chance in odds.values() if chance]
    most = (
        fsum(likely) / len(likely) / 2 if likely else 1
    )  # However few they are, they stay unlikely.
    for word, age in group.items():
        part = (repeats[age] + 1) / (repeats.total() + len(sizes))
        odds[word] = min(shares["used"] / whole * part / sizes[age], most)

    odds = {word: chance for word, chance in odds.items() if word not in dropped}
    answers = sorted(odds)
    weights = [max(round(odds[w] * SCALE * len(odds)), int(odds[w] > 0)) for w in answers]
    today = game.changed(
        answers=answers,
        others=[word for word in game.others if word not in odds],
        weights=weights,
        exponent=0,
        history={"answers": len(past), "last": last and last.isoformat()},
    )

    def share(words: Iterable[str]) -> str:
        return f"{sum(today.weight_of.get(word, 0) for word in words) / today.weight:.0%}"

    names = {"classic": "unused classic word" if daily else "unused word", "other": "other word"}
    learned = [
        f"{share(words)} for {plural(len(words), names[kind])}"
        for kind, words in unused.items()
        if words
    ]
    reporter.note(
        f"from {plural(len(past), 'past answer')} {f'up to {last}' if last else 'with no dates'}, "
        f"today's odds are {', '.join([*learned, f'{share(used)} for a repeat'])}"
    )
    return today
