"""The review of a played game, or of a season."""

from __future__ import annotations

import datetime
from collections.abc import Iterable
from typing import TYPE_CHECKING, overload

from treebuild.analysis.review import Review, Reviewer, Season, season
from treebuild.api.engines import SearchOptions, set_up
from treebuild.api.games import WARN
from treebuild.api.playing import take_game
from treebuild.errors import InputError, NoWordFitsError
from treebuild.game.played import in_hard_mode, joined, read_played
from treebuild.game.rules import Move
from treebuild.game.text import read_text
from treebuild.game.types import Path, check_types, iso_date
from treebuild.reading.history import Past
from treebuild.reading.season import read_games
from treebuild.report import Reporter, Silent, some
from treebuild.tree.model import Tree

if TYPE_CHECKING:
    from typing_extensions import Unpack

    class ReviewOptions(SearchOptions, total=False):
        time_limit: float | None
        tree: Tree | Path | None
        reporter: Reporter


@overload
def review(
    words: Iterable[str | Move],
    *,
    date: datetime.date | str | None = None,
    **options: Unpack[ReviewOptions],
) -> Review: ...
@overload
def review(*, games: Path, **options: Unpack[ReviewOptions]) -> Season: ...
def review(
    words: Iterable[str | Move] = (),
    *,
    games: Path | None = None,
    date: datetime.date | str | None = None,
    time_limit: float | None = None,
    tree: Tree | Path | None = None,
    reporter: Reporter = WARN,
    **options: Unpack[SearchOptions],
) -> Review | Season:
    """Grade a game: `words` that end with the secret, or that have their colours, as moves or as a
    shared grid. Or grade each line of the file `games`."""
    check_types(locals())
    history = options.pop("history", None)
    words = joined(words)
    starred = options.get("mode") is None and not options.get("game")
    if starred and in_hard_mode(words):
        options["mode"] = "hard"
        reporter.note("the * in the header means hard mode. For another, give --mode")
    if games is not None and (words or date):
        raise InputError("--games has the words and the dates, so give no others")
    if date is not None and history is None:
        raise InputError("--date goes with --history")
    with set_up(options, reporter, tree=take_game(tree, options, reporter)) as core:
        game = core.game
        past = None if history is None else Past(game, history, reporter)
        reviewer = Reviewer(core, past, time_limit)
        if games is None:
            played = reviewer.read(*read_played(game, words)[:2])
            return reviewer.grade(played, None if date is None else iso_date(date))

        # Every line is checked before any takes time.
        text, read = read_text(games, game.writing.tiling), []
        for place, day, line in read_games(game, text):
            try:
                if starred and game.rules.mode == "normal" and in_hard_mode(" ".join(line)):
                    raise InputError("its * means hard mode. Give the --mode of all these games")
                read.append((played := reviewer.read(*read_played(game, line)[:2]), day))
                if not (played["secret"] or 0 < game.limit <= len(played["rows"])):
                    raise InputError("this game is unfinished")
            except (InputError, NoWordFitsError) as error:
                raise InputError(f"{place}: {error}") from None
            if unknown := [word for word, _ in played["rows"] if word not in game.words]:
                reporter.note(
                    f"{place}: not in the word lists, and taken as played: {some(unknown)}"
                )
        if not read:
            raise text.error(0, "there are no games in it")
        if past:
            past.hush()  # Each day has other odds.
        core.reporter, reviews = Silent(), list[Review]()
        for played, day in read:
            reporter.progress("games", len(reviews), len(read))
            reviews.append(reviewer.grade(played, day))
        if past:
            core.open(game, core.tree)  # The season is of this game, and not of its last day's.
        if late := sum(not each.finished for each in reviews):
            reporter.note(f"unfinished: the time ran out for {late:,} of the games")
        return season(reviews)
