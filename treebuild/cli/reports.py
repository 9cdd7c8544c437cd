"""The reports of `diff`, `audit` and `sheet`, as text for people."""

from __future__ import annotations

from textwrap import fill
from typing import TYPE_CHECKING

from treebuild.cli.console import tiles
from treebuild.cli.layout import table
from treebuild.game.description import describe_game
from treebuild.game.families import families
from treebuild.game.model import Game
from treebuild.report import plural

if TYPE_CHECKING:
    from treebuild.analysis.audit import Audit
    from treebuild.analysis.sheet import Sheet, Source
    from treebuild.tree.figures import Diff
    from treebuild.tree.model import Tree

SHOWN = 10


def diff(result: Diff, names: list[str], trees: list[Tree]) -> str:
    most = max(max(counts) for counts in result.histograms)
    figures: list[list[object]] = [
        ["opener", *result.openers],
        ["total", *(tree.total for tree in trees)],
        ["mean", *(f"{mean:.4f}" for mean in result.means)],
        *([f"in {n}", *(h.get(n, 0) for h in result.histograms)] for n in range(1, most + 1)),
    ]
    parts = [
        table("<>>", ["", *names], figures),
        f"{names[0]} is sooner on {plural(result.better, 'answer')}, later on {result.worse:,}, "
        f"and the same on {result.same:,}.",
    ]
    if differences := trees[0].game.differences(trees[1].game):
        parts[1] += f"\nThe games differ in {', '.join(differences)}."
    for name, count in zip(names, result.unshared, strict=True):
        parts[1] += f"\nOnly {name} has {plural(count, 'answer')}." * bool(count)
    if words := [row.word for row in result.words if row.word not in trees[0].game.slurs][:SHOWN]:
        lines = ([word, *(" ".join(tree.play(word)) for tree in trees)] for word in words)
        more = f"\n--json lists all {len(result.words):,}." * (len(result.words) > len(words))
        parts.append(table("<<<", ["differs most", *names], lines) + more)
    games = (f"{name}: {describe_game(t.game)}." for name, t in zip(names, trees, strict=True))
    return "\n\n".join([*parts, "\n".join(games)])


def _verdict(result: Audit, game: Game, forced: list[str]) -> str:
    what = "accepted word" if game.rules.never_lose else "answer"
    within = f" within {plural(game.limit, 'guess')}" * bool(game.limit)
    start = ",".join(forced) or result.opener
    if result.winnable is None:
        return f"Not settled in the time: whether every {what} can be won{within}."
    if result.winnable:
        return f"Winnable: starting with {start}, every {what} can be won{within}."
    none = f"after {start}, no play" if start else "no opener"
    verdict = f"Not winnable: {none} wins every {what}{within}."
    if not result.opener_after_drop:
        return verdict
    least = "the fewest that will do" if result.drop_proven else "fewer may do"
    return (
        f"{verdict}\nDrop {plural(len(result.drop), what)} ({least}), and "
        f"{result.opener_after_drop} wins all the rest:\n"
        + fill(game.listing(result.drop, 300, " "), 88, initial_indent="  ", subsequent_indent="  ")
    )


def audit(result: Audit, game: Game, forced: list[str]) -> str:
    parts = [f"{describe_game(game)}\n{_verdict(result, game, forced)}"]
    if result.traps:
        patterns = {tuple(words): pattern for pattern, words in families(game).items()}
        lines = (
            [patterns.get(tuple(words), ""), len(words), game.listing(words, 10, " ")]
            for words in result.traps[:SHOWN]
        )
        parts.append(table("<><", ["trap", "size", "answers"], lines))
    rated = [row for row in result.difficulty if row.word not in game.slurs]
    for title, rows in (("hardest", rated[:SHOWN]), ("easiest", rated[SHOWN:][:-4:-1])):
        cells = [[row.word, f"{row.mean:.2f}", f"{row.lost:.1%}"] for row in rows]
        parts += [table("<>>", [title, "mean", "lost"], cells)] * bool(cells)
    shares = [
        f"{100 * share:.{1 if share >= 0.01 else 2}f}%" for share in result.lost_by_cap.values()
    ]
    parts.append(
        table("<" + ">" * len(shares), ["cap", *map(str, result.lost_by_cap)], [["lost", *shares]])
    )
    return "\n\n".join(
        [*parts, f"Each answer had {result.games} games of human-like play. --csv lists them all."]
    )


def sheet(result: Sheet, source: Source, page: str | None) -> str:
    from treebuild.analysis.sheet import percent, remarks

    game = source.game
    opener = game.shown_tiles(game.shown(result.opener))
    rows = [
        f"{tiles(opener, colours)}  {game.shown(word)}  {percent(result.chance[colours]):>5}  "
        + f"{result.left[colours]:>4} words"
        for colours, word in result.second.items()
    ]
    *lines, name = remarks(result, source)
    said = [*(fill(line, 88) for line in lines), name]
    return "\n".join([*said, f"Wrote {page}, a web page to print."] if page else [*rows, "", *said])
