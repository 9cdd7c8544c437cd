"""`history`: past answers from several sources as one list, and the days that it lacks."""

import csv
import datetime
import io
import os
from collections import defaultdict
from collections.abc import Iterable, Iterator
from contextlib import nullcontext
from dataclasses import dataclass
from itertools import groupby
from textwrap import fill
from typing import Any

from treebuild.commands.appending import add_answer, day_to_add, lock_on
from treebuild.commands.text import Printout, spreadsheet_text
from treebuild.errors import InputError
from treebuild.game.model import Game
from treebuild.game.types import History, Path, check_types
from treebuild.reading.history import entries_in, wins_for
from treebuild.reading.log import Log
from treebuild.reading.past import Entries, past_answers
from treebuild.reading.text import read_text
from treebuild.report import WARN, Reporter, Silent, plural, some
from treebuild.tree.model import Tree, tree_to_play
from treebuild.tree.storage import is_stream, write_file

HEADER = ["date", "answer"]  # As the page saves them.


@dataclass(frozen=True)
class PastAnswers:
    """`entries` are days and words, oldest first. Those with no day come last.

    `missing_days` are those between the `first` and yesterday that have no answer.
    """

    answers: int
    first: str | None
    last: str | None
    missing: int
    entries: Entries
    missing_days: list[str]


def history(
    sources: History | Iterable[History],
    *,
    output: Path | None = None,
    add: str | None = None,
    date: datetime.date | str | None = None,
    tree: Tree | Path | None = None,
    reporter: Reporter = WARN,
) -> PastAnswers:
    """Merge files or web addresses of past answers, for the game of `tree`.

    `output` gets them as CSV, and keeps any that it had. `add` is the answer of the day `date`, by
    default today. It goes to `output`, or else to the only source.
    """
    check_types(locals())
    game = tree_to_play(tree, None, reporter).game
    listed: list[Any] = [sources] if isinstance(sources, (str, os.PathLike)) else list(sources)
    if date is not None and add is None:
        raise InputError("`date` goes with `add`")
    added = [] if add is None else [(day_to_add(date or datetime.date.today()), game.accepted(add))]
    if added and output is None:
        if len(listed) != 1 or listed == ["-"] or not isinstance(listed[0], (str, os.PathLike)):
            raise InputError("`add` needs a file to add to. Give one source, or `output`")
        path = add_answer(os.fspath(listed[0]), game, added[0][1], added[0][0])
        reporter.note(f"added {add} to {path}, for {added[0][0]}")
    found = [*(_entries(source, game, reporter) for source in listed), Entries(added)]
    kept = output is not None and not is_stream(output)
    with lock_on(output) if output is not None and kept else nullcontext():
        if output is not None and kept and os.path.exists(output):
            found = [_held_by(output, game), *found]
        entries = _merged(found, game, reporter)
        if output is not None:
            csv.writer(table := io.StringIO(), lineterminator="\n").writerows(
                [HEADER, *((day, spreadsheet_text(game.shown(word))) for day, word in entries)]
            )
            write_file(output, table.getvalue().encode())
    days = [day for day, _ in entries if day]
    span = range(
        datetime.date.fromisoformat(days[0]).toordinal() if days else 10**9,
        datetime.date.today().toordinal(),
    )
    missing = sorted({datetime.date.fromordinal(n).isoformat() for n in span}.difference(days))
    first, last = min(days, default=None), max(days, default=None)
    return PastAnswers(len(entries), first, last, len(missing), entries, missing)


def _entries(source: History, game: Game, reporter: Reporter) -> Entries:
    if (entries := entries_in(source, game, reporter)) is None:
        raise InputError(f"{source} gave no past answers, and there is no earlier copy of it")
    if entries and set(game.words).isdisjoint(word for _, word in entries):
        raise InputError(f"none of the words of {source} is accepted. Name its game with `tree`")
    return entries + wins_for(source, game, reporter)


def _held_by(output: Path, game: Game) -> Entries:
    """Only a file that has nothing but dates and answers may be written anew."""
    log = Log(text := read_text(output, game.writing.tiling), game)
    more = "#" in text.content or any(not line or len(fields) > 2 for line, fields, _ in log.rows)
    entries = [] if more else past_answers(log, Silent())
    if more or log.skipped or any(len(record.words) > 1 for record in log.records()):
        raise InputError(f"{output} has more than dates and answers. Give another `output`")
    return entries


def _merged(sources: list[Entries], game: Game, reporter: Reporter) -> Entries:
    """A word with no day is the puzzle that another source has a day for. It is a repeat if its
    own source has it with a day too."""
    found = [entry for source in sources for entry in source]
    by_day = defaultdict[str, list[str]](list)
    for day, word in dict.fromkeys(found):
        by_day[day or ""].append(word)
    undated, dated = by_day.pop("", []), [(d, w) for d in sorted(by_day) for w in by_day[d]]
    for day, words in sorted(by_day.items()):
        if len(words) > 1:
            reporter.note(f"the sources disagree on {day}: {' or '.join(words)}. All are kept")
    if unknown := sorted({word for _, word in found}.difference(game.words)):
        reporter.note(f"kept, though the game does not accept them: {some(unknown)}")
    known = {word for _, word in dated}
    for source in sources:
        known -= {word for day, word in source if day} & {word for day, word in source if not day}
    return [*dated, *((None, word) for word in undated if word not in known)]


def _lines(past: PastAnswers, output: Path | None) -> Iterator[str]:
    undated = sum(day is None for day, _ in past.entries)
    span = f", from {past.first} to {past.last}" * bool(past.first)
    rest = f", and {undated:,} of them with no date" * bool(undated)
    yield f"{plural(past.answers, 'answer')}{span}{rest}."
    days = map(datetime.date.fromisoformat, past.missing_days)
    runs = (
        [day for _, day in run]
        for _, run in groupby(enumerate(days), lambda d: d[1].toordinal() - d[0])
    )
    if gaps := ", ".join(f"{run[0]}" + f" to {run[-1]}" * bool(run[1:]) for run in runs):
        yield fill(f"{plural(past.missing, 'day')} missing: {gaps}.", 78, break_on_hyphens=False)
    elif past.first:
        yield "No day is missing, up to yesterday."
    if output is not None:
        yield f"Wrote {output}."


def printout(reporter: Reporter, **arguments: Any) -> Printout:
    past = history(**arguments, reporter=reporter)
    return Printout(
        lambda: {key: getattr(past, key) for key in ("answers", "first", "last", "missing")},
        lambda: _lines(past, arguments.get("output")),
    )
