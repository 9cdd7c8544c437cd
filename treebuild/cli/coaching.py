"""Reviews as text for people. The core words the verdicts."""

from __future__ import annotations

from datetime import date
from textwrap import fill

from treebuild.analysis.review import Review, Season
from treebuild.cli.console import tiles
from treebuild.cli.layout import table
from treebuild.game.model import Game
from treebuild.report import plural

CSV_KEYS = ["date", "words", "guesses", "lost", "verdict", "loss", "luck"]


def _figures(loss: float, luck: float, estimated: bool) -> str:
    return f"cost {loss:.3f}, luck {round(luck, 3) + 0:+.3f}" + " (estimated)" * estimated


def _indented(text: str) -> str:
    return fill(text, 78, initial_indent="    ", subsequent_indent="    ", break_on_hyphens=False)


def review(result: Review, game: Game) -> str:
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


def season(result: Season, game: Game) -> str:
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


def csv_row(result: Review) -> dict[str, object]:
    return vars(result) | {
        "date": result.date and date.fromisoformat(result.date),
        "words": " ".join(move.guess for move in result.moves),
        "guesses": result.guesses,
    }
