"""`review`: the grades of a played game, or of a season. The core finds and words them."""

from __future__ import annotations

import datetime
import math
import time
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from statistics import fmean
from textwrap import fill
from typing import Any, Literal, overload

from treebuild.choosing.options import Keywords, Options, Unpack
from treebuild.choosing.today import Past
from treebuild.commands.common import as_played, open_core, shipped_opener
from treebuild.commands.text import Printout, game_line, table, tiles
from treebuild.core import Core, Record
from treebuild.errors import InputError, NoWordFitsError
from treebuild.game.model import Game, Move
from treebuild.game.played import in_hard_mode, joined, read_played
from treebuild.game.types import Path, check_types, time_allowed
from treebuild.reading.season import read_games
from treebuild.reading.text import Text, read_text
from treebuild.report import WARN, Reporter, Silent, plural, some
from treebuild.tree.model import Tree


class ReviewKeywords(Keywords, total=False):
    time_limit: float | None
    tree: Tree | Path | None
    reporter: Reporter


Verdict = Literal["best", "good", "costly", "blunder"]
COSTLIEST = 5

CSV_KEYS = ["date", "words", "guesses", "lost", "verdict", "loss", "luck"]


@dataclass(frozen=True)
class Graded:
    """`loss` and `luck` are in guesses; good luck is positive. `left` is after the move.

    If the time ran out before the move was graded, `verdict`, `best`, `loss` and `luck` are None.
    """

    guess: str
    feedback: str
    verdict: Verdict | None
    sentence: str
    before: int
    left: int
    others: int  # The accepted words that fit besides those `left`.
    best: str | None
    loss: float | None
    luck: float | None
    risky: bool  # It gave up a guaranteed win, so it is measured without that promise.
    estimated: bool  # A budget of work did not settle its loss or its luck.
    place: int | None  # Among all openers, if this is one that a shipped table has.
    missed: int | float | None  # For the wins objective: the weight that it leaves late.
    nearest: str | None  # The nearest accepted word, if the guess is not one.


@dataclass(frozen=True)
class Review:
    """A game that was solved after its last guess is both `won` and `lost`."""

    moves: list[Graded]
    verdict: Verdict | None  # That of the worst move.
    sentence: str
    secret: str | None
    won: bool
    lost: bool
    off_list: bool
    loss: float
    luck: float
    estimated: bool  # Some move's figures are, or are missing.
    optimal_path: list[str]
    opener_source: str
    finished: bool
    date: str | None

    @property
    def guesses(self) -> int:
        """A game that was not solved counts one more than it played."""
        return len(self.moves) + (not self.won)


@dataclass(frozen=True)
class Season:
    """`mean`, `loss` and `luck` are averaged over the games."""

    games: list[Review]
    mean: float
    loss: float
    luck: float
    estimated: bool  # Some game's loss or luck is.
    lost: int
    costliest: list[Record]  # The `game` and the `move`, counted from 1, and the `loss`.
    openers: list[Record]  # Each `opener`, its `games`, their `mean`, its `loss`, and `estimated`.


@overload
def review(words: Iterable[str | Move], **options: Unpack[ReviewKeywords]) -> Review: ...
@overload
def review(*, games: Path, **options: Unpack[ReviewKeywords]) -> Season: ...
def review(
    words: Iterable[str | Move] = (),
    *,
    games: Path | None = None,
    time_limit: float | None = None,
    tree: Tree | Path | None = None,
    reporter: Reporter = WARN,
    **options: Unpack[Keywords],
) -> Review | Season:
    """Grade a game: `words` that end with the secret, or that have their colours, as moves or as a
    shared grid. Or grade each game of the file `games`."""
    check_types(locals())
    return _review(words, reporter, games, time_limit, tree, **options)[0]


def _review(
    words: Iterable[str | Move],
    reporter: Reporter,
    games: Path | None = None,
    time_limit: float | None = None,
    tree: Tree | Path | None = None,
    **given: Unpack[Keywords],
) -> tuple[Review | Season, Game]:
    """With the game that was graded. A season's is that without past answers."""
    words, options = joined(words), Options(**given)
    starred = options.mode is None and not options.game
    if starred and in_hard_mode(words):
        options = options._replace(mode="hard")
        reporter.note("the * in the header means hard mode. For another, give `mode`")
    if games is not None and (words or options.date):
        raise InputError("`games` has the words and the dates, so give no others")
    history = options.history  # Each game gets the odds of its own day, from the plain ones.
    plain, tree = as_played(
        options if history is None else options._replace(history=None, date=None), tree, reporter
    )
    with open_core(plain, reporter, tree) as core:
        game, past = core.game, None if history is None else Past(core, history, options.date)
        reviewer = Reviewer(core, past, time_limit)
        if games is not None:
            return _season(reviewer, read_text(games, game.writing.tiling), starred), game
        played = reviewer.read(*read_played(game, words, named=True)[:2], remark=True)
        return reviewer.grade(played, past.day if past else None), core.game


class Reviewer:
    """With `past` answers, each game gets the odds of its own day."""

    def __init__(self, core: Core, past: Past | None, seconds: float | None) -> None:
        core.game.rules.need_colours("a review")
        self.core, self.past = core, past
        self.deadline = time.monotonic() + (time_allowed(seconds) or math.inf)
        self._opener: Record | None = {} if core.tree else None

    def read(
        self, words: list[str], colours: list[str], secret: str | None = None, remark: bool = False
    ) -> Record:
        """The game's rows and its secret, if it can have been played."""
        tiled = self.core.tiled
        given = {"words": tiled(words), "colours": colours, "secret": secret and tiled([secret])}
        return dict(self.core.ask("played", **given, remark=remark))

    def grade(self, played: Record, day: str | None = None, refused: Iterable[str] = ()) -> Review:
        core, secret = self.core, played["secret"]
        if self.past:
            self.past.take_odds(day, secret)
        if self._opener is None:
            self._opener = {} if self.past else shipped_opener(core.game)
        found = core.search(
            "review",
            **core.rows(played["rows"], refused),
            secret=secret and core.tiled([secret]),
            time_limit=self.deadline - time.monotonic(),
            **self._opener,
        )
        return Review(**{**found, "moves": [Graded(**m) for m in found["moves"]], "date": day})


def _season(reviewer: Reviewer, text: Text, starred: bool) -> Season:
    """Every line is checked before any takes time."""
    game, reporter, read = reviewer.core.game, reviewer.core.reporter, []
    for written, day in read_games(game, text, reporter):
        place = text.place(written.line)
        try:
            if starred and game.rules.mode == "normal" and in_hard_mode(written.text):
                raise InputError("its * means hard mode. Give the `mode` of all these games")
            words, colours, _ = read_played(game, written.text)
            if written.secret and words[-1:] != [secret := game.spell(written.secret)]:
                words.append(secret)
            read.append((played := reviewer.read(words, colours), day))
            if not (played["secret"] or 0 < game.limit <= len(played["rows"])):
                raise InputError("this game is unfinished")
            count = len(played["rows"])
            won = played["rows"][-1][0] == played["secret"] and not 0 < game.limit < count
            if won and written.score not in ("", str(count)):
                problem = f"its score is {written.score}, but it is won in {count}"
                raise InputError(f"{problem}. Give all its guesses, and then its answer")
        except (InputError, NoWordFitsError) as error:
            raise InputError(f"{place}: {error}") from None
        if unknown := [word for word, _ in played["rows"] if word not in game.words]:
            reporter.note(f"{place}: not in the word lists, and taken as played: {some(unknown)}")
    if not read:
        raise text.error(0, "there are no games in it")
    reviewer.core.reporter, games = Silent(), list[Review]()  # Each day has notes of its own.
    for played, day in read:
        reporter.progress("games", len(games), len(read))
        games.append(reviewer.grade(played, day))
    if late := sum(not each.finished for each in games):
        reporter.note(f"unfinished: the time ran out for {late:,} of the games")
    losses = [
        {"game": number, "move": n, "loss": move.loss}
        for number, each in enumerate(games, 1)
        for n, move in enumerate(each.moves, 1)
        if n > 1 and move.loss  # The openers have their own list.
    ]
    by_opener = defaultdict(list)
    for each in games:
        by_opener[each.moves[0].guess].append(each)
    openers = []
    for opener, own in sorted(by_opener.items(), key=lambda item: -len(item[1])):
        graded = [loss for each in own if (loss := each.moves[0].loss) is not None]
        row = {"opener": opener, "games": len(own), "mean": fmean(each.guesses for each in own)}
        estimated = any(each.moves[0].estimated for each in own)
        openers.append(row | {"loss": fmean(graded) if graded else None, "estimated": estimated})
    return Season(
        games,
        mean=fmean(each.guesses for each in games),
        loss=fmean(each.loss for each in games),
        luck=fmean(each.luck for each in games),
        estimated=any(each.estimated for each in games),
        lost=sum(each.lost for each in games),
        costliest=sorted(losses, key=lambda row: -row["loss"])[:COSTLIEST],
        openers=openers,
    )


def printout(reporter: Reporter, **arguments: Any) -> Printout:
    result, game = _review(**arguments, reporter=reporter)

    def lines() -> list[str]:
        if isinstance(result, Review):
            return [review_text(result, game), game_line(game)]
        past = ", and each game's past answers" * ("history" in arguments)
        return [_season_text(result, game), game_line(game, more=past)]

    games = [result] if isinstance(result, Review) else result.games
    return Printout(lambda: result, lines, lambda: (CSV_KEYS, map(_csv_row, games)))


def _figures(loss: float, luck: float, estimated: bool) -> str:
    return f"cost {loss:.3f}, luck {round(luck, 3) + 0:+.3f}" + " (estimated)" * estimated


def _indented(text: str) -> str:
    return fill(text, 78, initial_indent="    ", subsequent_indent="    ", break_on_hyphens=False)


def review_text(result: Review, game: Game) -> str:
    lines = []
    for number, move in enumerate(result.moves, 1):
        notes: list[str] = [move.verdict or "not graded"]
        if move.loss is not None and move.luck is not None:
            notes += [_figures(move.loss, move.luck, move.estimated)]
        notes += [f"misses {move.missed}"] * bool(move.missed)
        row = tiles(game.shown_tiles(game.shown(move.guess)), move.feedback)
        lines += [f"{number:>2}  {row}  {notes[0]:<7}  {', '.join(notes[1:])}".rstrip()]
        lines += [_indented(move.sentence)]
    whole = _figures(result.loss, result.luck, result.estimated)
    lines += ["", fill(result.sentence, 78), f"In guesses: {whole}."]
    if path := list(map(game.shown, result.optimal_path)):
        source = f"The first move is measured against {path[0]}, from {result.opener_source}."
        lines += [f"Best play: {' '.join(path)}", fill(source, 78)]
    return "\n".join(lines)


def _season_text(result: Season, game: Game) -> str:
    def amount(value: float) -> str:
        unit = "of a guess" if abs(value) < 1 else "guesses"
        return f"{'about ' * result.estimated}{abs(value):.2f} {unit}"

    best = sum(move.verdict == "best" for each in result.games for move in each.moves)
    played = sum(len(each.moves) for each in result.games)
    lines = [
        f"{plural(len(result.games), 'game')}, {result.lost or 'none'} lost, "
        f"and {result.mean:.2f} guesses on average.",
        f"Skill: {best:,} of your {plural(played, 'move')} were the best. "
        f"Your choices cost {amount(result.loss)} a game.",
        f"Luck: it {'cost' if result.luck < 0 else 'saved'} you {amount(result.luck)} a game.",
    ]
    lines += ["\nThe costliest moves after the opener:"] * bool(result.costliest)
    for row in result.costliest:
        each = result.games[row["game"] - 1]
        move, name = each.moves[row["move"] - 1], each.date or f"Game {row['game']}"
        words = " ".join(game.shown(m.guess) for m in each.moves[: row["move"]])
        lines += [f"{name}: {words}", _indented(move.sentence)]
    openers = [
        [
            game.shown(row["opener"]),
            row["games"],
            f"{row['mean']:.2f}",
            "" if row["loss"] is None else f"{'about ' * row['estimated']}{row['loss']:.3f}",
        ]
        for row in result.openers
    ]
    return "\n".join([*lines, "", table("<>>>", ["opener", "games", "mean", "cost"], openers)])


def _csv_row(result: Review) -> dict[str, object]:
    return vars(result) | {
        "date": result.date and datetime.date.fromisoformat(result.date),
        "words": " ".join(move.guess for move in result.moves),
        "guesses": result.guesses,
    }
