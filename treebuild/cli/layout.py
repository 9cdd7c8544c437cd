"""Results as text for people."""

from __future__ import annotations

import textwrap
from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING, Any

from treebuild.cli.console import tiles
from treebuild.game.model import Game
from treebuild.report import plural, some
from treebuild.tree.model import Tree

if TYPE_CHECKING:
    from treebuild.analysis.advice import Advice
    from treebuild.analysis.compare import Performance
    from treebuild.analysis.review import Review
    from treebuild.api import Ranked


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


def describe_game(game: Game) -> str:
    cap = f"at most {plural(game.max_guesses, 'guess')}" if game.max_guesses else "no cap"
    answers = plural(len(game.answers), "weighted answer" if game.weights else "answer")
    folded = f", folding {','.join(map('='.join, game.fold.items()))}" if game.fold else ""
    return f"{answers}, {plural(len(game.words), 'accepted word')}, {game.mode} mode, {cap}{folded}"


def _standing(tree: Tree) -> str:
    if tree.best_opener_proven:
        return "Proven optimal: no tree does better, with any opener."
    if tree.proven:
        start = ",".join(tree.forced) or tree.opener
        return f"Proven optimal: no tree that starts with {start} does better."
    why = tree.method if tree.finished else "the search was stopped early"
    gap = 1 - tree.bound / max(tree.tally.units, 1)
    scope = "" if tree.forced else " for any opener"
    return f"Not proven ({why}): lower bound {tree.lower_bound}{scope}, gap {gap:.2%}."


def summary(tree: Tree) -> str:
    lines = [
        f"{','.join(tree.forced) or tree.opener}: {describe_game(tree.game)}",
        f"total {tree.total}, mean {tree.mean:.4f}, worst case {tree.worst}",
        histogram(tree.histogram),
        _standing(tree),
    ]
    if fallback := tree.tally.fallback:
        words, cap = sum(fallback.values()), tree.game.max_guesses
        mean = sum(guesses * count for guesses, count in fallback.items()) / words
        late = sum(count for guesses, count in fallback.items() if guesses > cap)
        within = 1 - late / (words + len(tree.game.answers))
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
                textwrap.fill(f"Hardest {title} ({plural(most, 'guess')}): {some(hardest, 20)}", 88)
            )
    return "\n".join(lines)


def verification(tree: Tree | None, result: dict[str, Any]) -> str:
    forced = ",".join(result["forced"])
    holds = "The certificate holds: no tree" + (
        f" that starts with {forced}" if forced else ", with any opener,"
    )
    if tree is None:
        return (
            f"{holds} solves all {result['answers']:,} answers within {result['max_guesses']} "
            f"guesses, in {result['mode']} mode with {result['guesses']:,} accepted words."
        )
    unproven = "This checks the tree, not its optimality. Only a --certificate shows that."
    return (
        f"{tree.opener}: {describe_game(tree.game)}\n"
        f"Replayed every answer and {plural(result['fallback']['words'], 'fallback word')}: "
        f"total {tree.total}, mean {tree.mean:.4f}, worst case {tree.worst}.\n"
        "The stored totals are right, the answers keep to the cap, and every guess is allowed.\n"
        + (f"{holds} does better." if result["certified"] else unproven)
    )


def _number(value: float | None) -> str:
    return "" if value is None else str(value) if isinstance(value, int) else f"{value:.4f}"


def ranking(rows: list[Ranked], scored: bool, heading: str) -> str:
    places: dict[object, int] = {}
    place = [places.setdefault((row.total, row.score), n) for n, row in enumerate(rows, 1)]
    if scored:
        return table(
            "><>",
            ["", heading, "score"],
            ([n, r.opener, _number(r.score)] for n, r in zip(place, rows, strict=True)),
        )
    cells = (
        [n, r.opener, r.total, _number(r.mean), "proven" if r.proven else "not proven"]
        if r.total is not None
        else ["", r.opener, "", "", "no tree fits the cap" if r.proven else "no tree found"]
        for n, r in zip(place, rows, strict=True)
    )
    return table("><>><", ["", heading, "total", "mean", ""], cells)


def advice(result: Advice) -> str:
    words = result.candidates
    if not result.guesses:
        return f"Solved: {words[0]}."
    scored = result.guesses[0].score is not None
    shared = [guess.place for guess in result.guesses]
    rows = [
        [
            f"{g.place}{'=' if shared.count(g.place) > 1 else ' '}",
            g.guess,
            *[_number(g.score)] * scored,
            "" if g.total is None else g.total,
            _number(g.mean),
            g.worst or "over the cap",
            "yes" if g.is_candidate else "no",
        ]
        for g in result.guesses
    ]
    header = ["", "guess", *["score"] * scored, "total", "expected", "worst", "can win"]
    letters = ", ".join(f"{letter} {count}" for letter, count in list(result.letters.items())[:10])
    return "\n".join(
        [
            textwrap.fill(f"{plural(len(words), 'word')} left: {some(words, 40)}", 88),
            f"Words with each letter: {letters}\n",
            table("><" + ">" * (3 + scored) + "<", header, rows),
        ]
    )


def review(result: Review) -> str:
    rows = [
        [m.left, m.best, f"{m.loss:.3f}", f"{round(m.luck, 3) + 0:+.3f}", "risked losing" * m.risky]
        for m in result.moves
    ]
    header, *lines = table("><>><", ["left", "best", "loss", "luck", ""], rows).split("\n")
    length = len(result.secret)
    moves = [f"{n:>2}  {tiles(m.guess, m.feedback)}  " for n, m in enumerate(result.moves, 1)]
    indent = 6 + (4 if "\x1b" in moves[0] else 2) * length + 1
    outcome = f"Won in {len(moves)}" if result.won else f"Lost: the secret was {result.secret}"
    return "\n".join(
        [
            " " * indent + header,
            *(move + line for move, line in zip(moves, lines, strict=True)),
            f"\n{outcome}. Expected guesses lost: {result.loss:.3f}. Luck: {result.luck:+.3f}.",
            *[f"{result.secret} is not on the answer list."] * result.off_list,
            f"Optimal play: {' '.join(result.optimal_path)}",
            f"The first move is measured against {result.optimal_path[0]}, "
            f"from {result.opener_source}.",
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
