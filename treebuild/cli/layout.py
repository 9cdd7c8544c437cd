"""Results as text for people."""

from __future__ import annotations

import textwrap
from collections.abc import Callable, Iterable, Sequence
from typing import TYPE_CHECKING, Any

from treebuild.game.description import describe_game
from treebuild.report import plural
from treebuild.tree.file import DEFAULT, shipped
from treebuild.tree.model import Tree, load

if TYPE_CHECKING:
    from treebuild.analysis.advice import Advice, Suggestion
    from treebuild.analysis.boards import BoardsAdvice, BoardsSuggestion
    from treebuild.analysis.compare import Performance
    from treebuild.analysis.league import Placed, Ranked
    from treebuild.analysis.sample import BoardsPerformance


def table(align: str, header: Sequence[str], rows: Iterable[Sequence[object]]) -> str:
    """`align` has a < or > for each column."""
    cells = [list(header), *([str(cell) for cell in row] for row in rows)]
    widths = [max(map(len, column)) for column in zip(*cells, strict=True)]
    return "\n".join(
        "  ".join(f"{cell:{a}{w}}" for cell, a, w in zip(row, align, widths, strict=True)).rstrip()
        for row in cells
    )


def histogram(counts: dict[int, int], width: int = 40) -> str:
    most = max(counts.values())
    bars = ((n, counts.get(n, 0)) for n in range(1, max(counts) + 1))
    return "\n".join(
        f"{n:>4} {count:>6}  {'#' * -(-count * width // most)}".rstrip() for n, count in bars
    )


def shipped_trees() -> str:
    trees = {name: load(path) for name, path in shipped().items()}
    choices = [
        ["treeplay", DEFAULT, "the fewest guesses; loses only to unlikely words"],
        ["treeplay --mode hard", f"{DEFAULT}-hard", "the same in hard mode"],
        ["treeplay --tree safe", "safe", "loses to no accepted word"],
    ]
    rows = (
        [name, t.opener, f"{t.mean:.4f}", t.worst, t.over_cap, describe_game(t.game)]
        for name, t in trees.items()
    )
    return (
        f"For the real game:\n{table('<<<', ['play', 'tree', ''], choices)}\n\n"
        "For reference. Means and worst cases are over each tree's own answers, and it loses\n"
        "on so many other accepted words. The tree never-lose is not the one for the real\n"
        "game: it takes every accepted word to be as likely as any other.\n"
        + table("<<>>><", ["tree", "opener", "mean", "worst", "loses", "game"], rows)
    )


def summary(tree: Tree) -> str:
    lines = [
        f"{','.join(tree.forced) or tree.opener}: {describe_game(tree.game)}",
        f"total {tree.total}, mean {tree.mean:.4f}, worst case {tree.worst}"
        + f", missed {tree.missed} ({tree.tally.missed / tree.game.weight:.2%})"
        * bool(tree.within),
        histogram(tree.histogram),
        tree.claim(),
    ]
    if fallback := tree.tally.fallback:
        words, cap = sum(fallback.values()), tree.game.limit
        mean = sum(guesses * count for guesses, count in fallback.items()) / words
        late = tree.over_cap
        lost = late + sum(count for guesses, count in tree.histogram.items() if guesses > cap)
        within = 1 - lost / (words + len(tree.game.answers))
        over = f", {late:,} over the cap ({within:.2%} of all words are within it)" if cap else ""
        lines.append(
            f"Fallback: {plural(words, 'other word')}, mean {mean:.2f}, "
            f"worst case {max(fallback)}{over}."
        )
    return "\n".join(lines)


def details(tree: Tree) -> str:
    solved, game = tree.root.solved(), tree.game
    lines = [summary(tree)]
    if tree.tally.fallback:
        lines.append(histogram(tree.tally.fallback))
    for title, words in (("answers", game.answers), ("fallback words", game.others)):
        if most := max((solved.get(word, 0) for word in words), default=0):
            hardest = [word for word in words if solved.get(word) == most]
            lines.append(
                textwrap.fill(
                    f"Hardest {title} ({plural(most, 'guess')}): {game.listing(hardest, 20)}", 88
                )
            )
    return "\n".join(lines)


def _lists(names: dict[str, str | None]) -> str:
    return "; ".join(f"{role}: {name}" for role, name in names.items() if name).capitalize() + "."


def verification(tree: Tree | None, result: dict[str, Any]) -> str:
    forced = ",".join(result["forced"])
    holds = "The certificate holds: no tree" + (
        f" that starts with {forced}" if forced else ", with any opener,"
    )
    if tree is None:
        words = (
            f"{result['guesses'] - len(result['given_up']):,} words"
            if result["never_lose"]
            else f"{result['answers']:,} answers"
        )
        return (
            f"{holds} solves all {words} within {result['max_guesses']} "
            f"guesses, in {result['mode']} mode with {result['guesses']:,} accepted words.\n"
            + _lists(result["lists"])
        )
    unproven = "This checks the tree, not its optimality. Only a --certificate shows that."
    return (
        f"{tree.opener}: {describe_game(tree.game)}\n{_lists(result['lists'])}\n"
        f"Replayed every answer and {plural(result['fallback']['words'], 'fallback word')}: "
        f"total {tree.total}, mean {tree.mean:.4f}, worst case {tree.worst}.\n"
        "The stored totals are right, the answers keep to the cap, and every guess is allowed.\n"
        + (f"{holds} does better." if result["certified"] else unproven)
    )


def _number(value: float | None) -> str:
    return "" if value is None else str(value) if isinstance(value, int) else f"{value:.4f}"


def place(row: Placed) -> str:
    among = f" of {row.among:,}" if row.among else ""
    figures = f"total {row.total}, mean {row.mean:.4f}" if row.mean else "no tree"
    figures += f", missed {row.missed}" * (row.missed is not None)
    figures += f", worst case {row.worst}" * (row.worst is not None)
    if row.place is None:
        known = (
            f"{row.opener}'s place is not known, but it is at least {row.place_at_least:,}{among}"
        )
        return known + f": {figures}" * bool(row.mean)
    proven = "proven" if row.proven else "not proven"
    source = "\nThis was looked up in a table of all openers." * row.looked_up
    return f"{row.opener} is in place {row.place:,}{among}: {figures}, {proven}{source}"


def ranking(rows: list[Ranked], scored: bool, heading: str, by_worst: bool) -> str:
    places: dict[object, int] = {}
    place = [
        places.setdefault((row.total, row.score, row.missed, by_worst and row.worst), n)
        for n, row in enumerate(rows, 1)
    ]
    if scored:
        return table(
            "><>",
            ["", heading, "score"],
            ([n, r.opener, _number(r.score)] for n, r in zip(place, rows, strict=True)),
        )

    def claim(row: Ranked) -> str:
        if row.total is None:
            return "no tree fits the cap" if row.proven else "no tree found"
        return "proven" if row.proven else "not proven"

    deepest = max((max(row.histogram or [0]) for row in rows), default=0)
    columns: list[tuple[str, str, Sequence[object]]] = [
        (">", "", [None if r.total is None else n for n, r in zip(place, rows, strict=True)]),
        ("<", heading, [r.opener for r in rows]),
        (">", "missed", [r.missed for r in rows]),
        (">", "total", [r.total for r in rows]),
        (">", "mean", [_number(r.mean) for r in rows]),
        ("<", "", [claim(r) for r in rows]),
        (">", "worst", [r.worst for r in rows]),
        *(
            (">", f"in {n}", [r.histogram and r.histogram.get(n, 0) for r in rows])
            for n in range(1, deepest + 1)
        ),
    ]
    unknown = {"missed", "worst"} - {name for _, name, cells in columns if set(cells) - {None}}
    align, header, cells = zip(*(c for c in columns if c[1] not in unknown), strict=True)
    lines = (["" if c is None else c for c in line] for line in zip(*cells, strict=True))
    return table("".join(align), header, lines)


def suggestions(guesses: Sequence[Suggestion], finished: bool = True) -> str:
    scored = guesses[0].score is not None
    missed = any(g.missed is not None for g in guesses)
    risks = any(g.chance_of_losing is not None for g in guesses)
    shared = [guess.place for guess in guesses]
    rows = [
        [
            f"{g.place or '-'}{'=' if shared.count(g.place) > 1 else ' '}",
            g.guess,
            *[_number(g.score)] * scored,
            *["" if g.missed is None else g.missed] * missed,
            *["" if g.chance_of_losing is None else f"{g.chance_of_losing:.1%}"] * risks,
            "" if g.total is None else g.total,
            _number(g.mean),
            g.worst or ("over the cap" if finished and g.total is None else ""),
            "yes" if g.is_candidate else "no",
        ]
        for g in guesses
    ]
    header = [
        "",
        "guess",
        *["score"] * scored,
        *["missed"] * missed,
        *["loses"] * risks,
        "total",
        "expected",
        "worst",
        "can win",
    ]
    return table("><" + ">" * (3 + scored + missed + risks) + "<", header, rows)


def words_left(left: int, others: int, listed: str, others_listed: str) -> list[str]:
    lines = [f"{plural(left, 'likely word' if others and left == 1 else 'word')} left"]
    lines += [f"{plural(others, 'other accepted word')} fit{'s' * (others == 1)} too"] * bool(
        others
    )
    return [
        line + f": {words}" * bool(words)
        for line, words in zip(lines, (listed, others_listed), strict=False)
    ]


def left_out(others: int) -> str:
    return f"These figures leave out the {plural(others, 'other word')}."


def _first_few(words: Sequence[str], count: int) -> str:
    return ", ".join(words) + f" and {count - len(words):,} more" * (0 < len(words) < count)


def advice(result: Advice) -> str:
    words, others = result.candidates, result.others
    if not result.guesses and result.finished:
        return f"Solved: {words[0]}."
    shown = ([word for word in words if word not in result.slurs] or words)[:40]
    lists = _first_few(shown, len(words)), _first_few(result.likeliest_others, others)
    left = "\n".join(textwrap.fill(line, 88) for line in words_left(len(words), others, *lists))
    if not result.guesses:
        return left
    letters = ", ".join(f"{letter} {count}" for letter, count in list(result.letters.items())[:10])
    return "\n".join(
        [
            left,
            f"Words with each letter: {letters}\n",
            suggestions(result.guesses, result.finished),
            *[left_out(others)] * bool(others),
            *["The time ran out, so the places may change."] * (not result.finished),
            *[
                f"\nThe safest guess is {g.guess}, which loses {g.chance_of_losing:.1%} of "
                f"games and expects {g.mean:.4f}."
                for g in [result.safest]
                if g
            ],
        ]
    )


def comparison(results: list[Performance]) -> str:
    rows = (
        [r.strategy, r.opener or "(any)", f"{r.mean:.4f}", r.worst, r.failed, f"{r.gap:+.4f}"]
        for r in results
    )
    parts = [table("<<>>>>", ["strategy", "opener", "mean", "worst", "lost", "gap"], rows)]
    if any(r.strategy == "random" for r in results):
        parts[0] += "\nThe random row is one sample: a fresh game for each answer."
    return "\n\n".join(parts + [f"{r.strategy}\n{histogram(r.histogram)}" for r in results])


# Several boards.


def side_by_side(columns: list[list[str]], width: int) -> str:
    """Columns of this width, in as few even bands as fit the terminal."""
    from itertools import zip_longest
    from shutil import get_terminal_size

    bands = -(-len(columns) // max((get_terminal_size().columns + 2) // (width + 3), 1))
    each = -(-len(columns) // bands)
    return "\n\n".join(
        "\n".join(
            "   ".join(line).rstrip()
            for line in zip_longest(*columns[start : start + each], fillvalue=" " * width)
        )
        for start in range(0, len(columns), each)
    )


def on_boards(guesses: Sequence[BoardsSuggestion], shown: Callable[[str], str] = str) -> str:
    risks = any(g.chance_of_losing for g in guesses)
    rows = (
        [
            shown(g.guess),
            _number(g.mean),
            "exact" if g.proven else "estimate",
            *["" if g.chance_of_losing is None else f"{g.chance_of_losing:.1%}"] * risks,
            "yes" if g.is_candidate else "no",
        ]
        for g in guesses
    )
    return table(
        f"<><{'>' * risks}<", ["guess", "expected", "", *["loses"] * risks, "can win"], rows
    )


def advice_on_boards(result: BoardsAdvice) -> str:
    lines = []
    for board, (words, others, secret) in enumerate(
        zip(result.candidates, result.others, result.solved, strict=True), 1
    ):
        shown = ([word for word in words if word not in result.slurs] or words)[:12]
        left = ". ".join(words_left(len(words), others, _first_few(shown, len(words)), ""))
        text = f"Board {board}: {f'solved by {secret}' if secret else left}"
        lines.append(textwrap.fill(text, 88, subsequent_indent="  "))
    if result.guesses:
        claim = "exact" if result.proven else "not exact, so another guess may do better"
        lines += ["", on_boards(result.guesses), f"The search for the first was {claim}."]
    return "\n".join(lines)


def comparison_on_boards(results: list[BoardsPerformance]) -> str:
    rows = (
        [
            r.strategy,
            r.opener,
            f"{r.mean:.4f}",
            f"{r.error:.4f}",
            r.worst,
            f"{r.lost:.2%}",
            f"{r.gap:+.4f}",
            f"{r.gap_error:.4f}",
        ]
        for r in results
    )
    header = ["strategy", "opener", "mean", "error", "worst", "lost", "gap", "error"]
    note = f"On the same {results[0].games:,} random games. The errors are standard errors."
    charts = (f"{r.strategy}\n{histogram(r.histogram)}" for r in results)
    return "\n\n".join([f"{table('<<>>>>>>', header, rows)}\n{note}", *charts])
