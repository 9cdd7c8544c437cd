"""Shows why no tree fits the cap."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Sequence
from contextlib import suppress

from treebuild.errors import NoTreeError
from treebuild.report import plural
from treebuild.search.engine import NO_TREE, Engine, OutOfTime, Position


def shrink(engine: Engine, at: Position) -> Position:
    """Drop words from a position that has no tree, for as long as it still has none."""
    words = list(at.candidates)
    families = defaultdict(list)  # Words that differ in one place are the usual cause.
    for word in words:
        for place, _ in enumerate(text := engine.words[word]):
            families[text[:place], text[place + 1 :]].append(word)
    with suppress(OutOfTime), engine.within(2.0):
        family = max(families.values(), key=len)
        if engine.total(at._replace(candidates=family)) == NO_TREE:
            words = family
        step = len(words)
        while step := step // 2:
            for start in reversed(range(0, len(words), step)):
                fewer = at._replace(candidates=words[:start] + words[start + step :])
                if fewer.candidates and engine.total(fewer) == NO_TREE:
                    words = list(fewer.candidates)
    return at._replace(candidates=words)


def explain(engine: Engine, forced: Sequence[str], at: Position) -> NoTreeError:
    words = sorted(engine.words[word] for word in at.candidates)
    start = f" that starts with {', '.join(forced)}" if forced else ""
    moves = " ".join(map("=".join, engine.moves(at)))
    group = " ".join(words[:60]) + (f" and {len(words) - 60:,} more" if len(words) > 60 else "")
    return NoTreeError(
        f"no tree{start} solves every answer within {plural(engine.game.max_guesses, 'guess')}.\n"
        f"{f'After {moves}, these' if moves else 'These'} words cannot be separated with "
        f"{plural(at.left, 'guess')} left:\n  {group}",
        proven=True,
        words=words,
    )
