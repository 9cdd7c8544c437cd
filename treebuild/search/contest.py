"""Runs a ranking to its end or its deadline: here or on a cluster, with or without a journal."""

from __future__ import annotations

import os
from contextlib import ExitStack, closing, suppress

from treebuild.search.engine import OutOfTime
from treebuild.search.ranking import Standings


def hold(
    standings: Standings,
    journal_path: str | os.PathLike[str] | None,
    scheduler: str | None,
) -> None:
    engine = standings.engine
    with suppress(OutOfTime), ExitStack() as stack:
        if scheduler is not None:
            from treebuild.search import cluster
        if journal_path is not None:
            from treebuild.search.journal import Journal

            journal = stack.enter_context(
                closing(Journal(journal_path, engine.game, standings.question))
            )
            field = set(standings.field)
            standings.add(
                [result for result in journal.results if result.word.split(" ")[0] in field]
            )
            standings.on_results = journal.append
            if journal.results:
                done = len(field) - len(standings.pending())
                standings.reporter.note(
                    f"resuming from {journal.name}: {done:,} of {len(field):,} done"
                )
        if standings.pending():
            standings.sort_field()
            standings.run() if scheduler is None else cluster.run(standings, scheduler)
