"""Results as text: what a command prints, and the pieces that several commands use."""

import os
import re
import sys
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import NamedTuple

from treebuild.game.letters import is_letters
from treebuild.game.model import Game
from treebuild.report import plural
from treebuild.tree.model import Tree

Column = tuple[str, Sequence[object]]  # Its title, after < or > to align it, and its cells.
_BOOLEANS = "true false vrai faux wahr falsch verdadero verdadeiro vero falso waar onwaar"
_STYLES = {"B": "1;97;100", "Y": "1;30;103", "G": "1;30;102"}


class Printout(NamedTuple):
    """A result in each form that the command line may ask for. Only one of them is made."""

    json: Callable[[], object] | None = None  # It may hold the result types.
    lines: Callable[[], Iterable[str]] = tuple
    csv: Callable[[], tuple[list[str], Iterable[Mapping[str, object]]]] | None = None
    exit_code: int = 0


class Hint(str):
    """A line that names an option in backticks, as errors do, for the command line to spell."""


def colourful() -> bool:
    if os.environ.get("NO_COLOR") or os.environ.get("TERM") == "dumb" or not sys.stdout.isatty():
        return False
    return sys.platform != "win32" or "WT_SESSION" in os.environ


def tiles(letters: Sequence[str], colours: str, margin: str = " ", painted: bool = True) -> str:
    """A move. The colours are always spelled out too."""
    guess = "".join(letters)
    if not (painted and colourful()):
        return f"{guess} {colours}"
    capitals = [c.upper() if c.isascii() and guess.isascii() else c for c in letters]
    cells = (
        f"\x1b[{_STYLES[colour]}m{margin}{c}{margin}\x1b[0m"
        for c, colour in zip(capitals, colours, strict=True)
    )
    return f"{''.join(cells)} {colours}"


def bold(text: str) -> str:
    return f"\x1b[1m{text}\x1b[0m" if colourful() else text


def table(align: str, header: Sequence[str], rows: Iterable[Sequence[object]]) -> str:
    """`align` has a < or > for each column."""
    cells = [list(header), *([str(cell) for cell in row] for row in rows)]
    widths = [max(map(len, column)) for column in zip(*cells, strict=True)]
    return "\n".join(
        "  ".join(f"{cell:{a}{w}}" for cell, a, w in zip(row, align, widths, strict=True)).rstrip()
        for row in cells
    )


def columns(*given: Column) -> str:
    """A table by its columns. One whose title ends with ? is left out if it has no values."""
    kept = [(t.removesuffix("?"), c) for t, c in given if t[-1] != "?" or set(c) - {None}]
    rows = zip(
        *(["" if cell is None else cell for cell in cells] for _, cells in kept), strict=True
    )
    return table("".join(title[0] for title, _ in kept), [title[1:] for title, _ in kept], rows)


def histogram(counts: dict[int, int], width: int = 40) -> str:
    most = max(counts.values())
    bars = ((n, counts.get(n, 0)) for n in range(1, max(counts) + 1))
    return "\n".join(
        f"{n:>4} {count:>6}  {'#' * -(-count * width // most)}".rstrip() for n, count in bars
    )


def figure(value: float | None) -> str:
    return "" if value is None else str(value) if isinstance(value, int) else f"{value:.4f}"


def describe_game(game: Game, boards: int = 1) -> str:
    """On several `boards`, the game's own cap and objective do not apply."""
    rules, past, writing = game.rules, game.odds.history or {}, game.writing
    cap = f"at most {plural(rules.max_guesses, 'guess')}" if rules.max_guesses else "no cap"
    cap += " for every word" * rules.never_lose
    cap += f" but {game.listing(rules.given_up, 3)}" * bool(rules.given_up)
    aims = {"wins": f"most wins within {rules.within}", "worst": "least worst case"}
    model = game.weights_name
    pieces = [
        plural(len(game.answers), "weighted answer" if game.odds.weights else "answer")
        + f" ({model})" * bool(model),
        plural(len(game.words), "accepted word"),
        "counts for feedback" if game.counts else f"{rules.mode} mode",
        *([cap, aims.get(rules.objective)] if boards == 1 else [f"{boards} boards"]),
        past
        and f"after {plural(past['answers'], 'past answer')}"
        + f" up to {past['last']}" * bool(past["last"]),
        {"graphemes": "graphemes as tiles", "raw": "code points as tiles"}.get(writing.tiling.kind),
        writing.tiling.kind == "listed"
        and f"with the tiles {','.join(sorted(writing.tiling.long))}",
        writing.fold and f"folding {','.join(map('='.join, writing.fold.items()))}",
    ]
    return ", ".join(str(piece) for piece in pieces if piece)


def game_line(game: Game, boards: int = 1, more: str = "") -> str:
    return f"Game: {describe_game(game, boards)}{more}."


def tree_summary(tree: Tree) -> str:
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


def spreadsheet_text(words: str) -> str:
    """A leading apostrophe keeps a spreadsheet from seeing a formula, a date or a boolean."""
    plain = is_letters(re.sub("[ ,]", "", words)) and words not in _BOOLEANS.split()
    return words if plain or re.fullmatch(r"[1-9][0-9]*", words) else f"'{words}"
