"""What `treeplay` shows: the game so far, the answers to questions, and the shipped trees."""

from collections.abc import Callable
from itertools import zip_longest
from shutil import get_terminal_size
from textwrap import fill
from typing import Any

from treebuild.commands.text import bold, describe_game, table, tiles
from treebuild.player import BoardsPlayer, Player
from treebuild.tree.file import DEFAULT, shipped
from treebuild.tree.model import load

Answer = tuple[dict[str, object], str]  # For JSON, and as text.

FEW_ON_BOARDS = 5  # A board lists its words when no more than this many are left.
PATIENCE = 20  # Seconds for a question at the prompt.
_HELP = """\
Type the colours that the game showed, one mark a tile, with or without spaces:
  grey    B 0 . - _
  yellow  Y 1
  green   G 2        (or paste a share grid, heading and all)
WORD COLOURS   you played another word, as in: crane BYBBG
"""
_HELP_ON_COUNTS = """\
Type how many are in the right place, a plus sign, and how many are in a wrong
place, as in 1+2. Or type G, Y or B for each: right place, wrong place, absent.
WORD COUNTS    you played another guess, which goes before its counts
"""
_MOVES = """\
skip           the game refused the word (xxxxx works too)
undo           take back the last move
new            start another game
quit           leave"""
_QUESTIONS = """\
fix N COLOURS  mend row N, and keep the later ones (or: fix N WORD COLOURS)
words          list the likeliest words left, with their odds (words all: every one)
best           show the best guesses here
"""
_REVIEW = """\
review         grade the game so far (review WORD if you lost, and know the secret)
"""
_HELP_ON_BOARDS = """\
Type each board's colours, with commas between them, as in: BYBBG,GBBBB
  grey    B 0 . - _
  yellow  Y 1
  green   G 2
A solved board's place stays empty: ,GBBBB. At a terminal you may leave it out.
WORD COLOURS         you played another word
fix N BOARD COLOURS  mend one board in row N (or the whole row: fix N COLOURS)
words                list the words left
best                 show the best guesses here
skip                 the game refused the word
undo, new, quit      take back the last move, start again, leave"""


def help_text(player: Player | BoardsPlayer, questions: bool) -> str:
    if player.boards > 1:
        return _HELP_ON_BOARDS
    start, more = (_HELP_ON_COUNTS, "") if player.game.counts else (_HELP, _REVIEW)
    return start + _MOVES.replace("undo  ", f"{(_QUESTIONS + more) * questions}undo  ")


def words(player: Player | BoardsPlayer, spelled: bool, whole: bool = False) -> Answer:
    """The likeliest first. Unless the `whole` is wanted, each board gets its share of a screen."""
    game, left, others = player.game, player.candidates, player.others
    (width, height), lines = get_terminal_size(), []
    across = max(width // (game.length + 10), 1)
    room = None if whole else across * max((height - 3) // player.boards - 4, 1)
    boards: Any = zip(left, others, strict=True) if player.boards > 1 else [(left, others)]
    marked = False
    for n, (own, rest) in enumerate(boards, 1):
        weights = {word: game.weight_of.get(word, 0) for word in own}
        weights = weights if any(weights.values()) else dict.fromkeys(own, 1)
        order, cells = sorted(game.presentable(own), key=lambda word: -weights[word]), []
        total = sum(weights.values())
        for word in order[:room]:
            name = (game.shown(word) if spelled else word) + "*" * (word in player.used)
            cells.append(f"{name:<{game.length + 1}} {_share(weights[word] / total):>5}")
            marked |= word in player.used
        lines += [f"Board {n}:"] * bool(player.boards > 1 and own)
        lines += ["   ".join(cells[at : at + across]) for at in range(0, len(cells), across)]
        if hidden := len(own) - len(cells):
            advice = " Type words all to see them." * (len(cells) < len(order))
            lines.append(f"and {hidden:,} more.{advice}")
        if rest:
            most = len(rest) if whole else max((width - 40) // (game.length + 1), 1)
            lines.append(
                fill(f"Rare words that fit: {game.listing(rest, most, ' ', spelled)}", width)
            )
    lines += ["* It has been an answer before."] * marked
    return {"words": left, "other_words": others}, "\n".join(lines)


def _share(odds: float) -> str:
    return "<0.1%" if 0 < odds < 0.001 else f"{odds:.{int(odds < 0.0995)}%}"


def best(player: Player | BoardsPlayer, spelled: bool) -> Answer:
    from dataclasses import replace

    from treebuild.commands.advise import LEFT_OUT, suggestions, suggestions_on_boards

    several = player.boards > 1
    guesses: list[Any] = player.alternatives(5, None if several else PATIENCE)
    shown = [replace(g, guess=player.game.shown(g.guess)) if spelled else g for g in guesses]
    table: Callable[[Any], str] = suggestions_on_boards if several else suggestions
    lines = [table(shown) if shown else "There is nothing to choose."]
    lines += [LEFT_OUT] * bool(not several and player.others)
    return {"best": guesses}, "\n".join(lines)


def review(player: Player | BoardsPlayer, secret: str | None = None) -> Answer:
    from treebuild.commands.review import review_text

    result = player.review(secret, PATIENCE)
    return {"review": result}, review_text(result, player.game)


def board(player: Player | BoardsPlayer) -> str:
    """The game so far, for a terminal."""
    game, played, said = player.game, len(player.rows), player.status()
    if isinstance(player, BoardsPlayer):
        lines, said["left"] = [_boards(player)], ""
    else:
        lines = [
            f"{number:>2} {tiles(game.shown_tiles(game.shown(word)), row, painted=not game.counts)}"
            for number, (word, row) in enumerate(player.rows, 1)
        ]
    lines += [f"Solved in {played}."] * player.won
    lines += [fill(said[part], 78) for part in ("left", "outlook", "ending") if said[part]]
    if player.won:
        review = "review, " * (player.boards == 1 and not game.counts)
        lines.append(f"Type {review}new for another game, or quit.")
    else:
        of = f" of {player.max_guesses}" * (player.boards > 1 and played < player.max_guesses)
        lines.append(f"Guess {played + 1}{of}: {bold(game.shown(player.guess))}")
    return "\n".join(lines)


def _boards(player: BoardsPlayer) -> str:
    game = player.game
    width, columns = max(2 * game.length + 1, 13), []
    for n, left in enumerate(player.candidates):
        column = [f"Board {n + 1}".ljust(width)]
        for word, row in player.rows:
            letters, colours = game.shown_tiles(game.shown(word)), row.split(",")[n]
            cell = tiles(letters, colours, "") if colours else " " * (2 * game.length + 1)
            column.append(cell + " " * (width - 2 * game.length - 1))
        below = [f"{len(left):,} left" if left else "solved"]
        below += map(game.shown, game.presentable(left) if len(left) <= FEW_ON_BOARDS else [])
        columns.append(column + [text.ljust(width) for text in below])
    return _side_by_side(columns, width)


def _side_by_side(columns: list[list[str]], width: int) -> str:
    """Columns of this width, in as few even bands as fit the terminal."""
    bands = -(-len(columns) // max((get_terminal_size().columns + 2) // (width + 3), 1))
    each = -(-len(columns) // bands)
    return "\n\n".join(
        "\n".join(
            "   ".join(line).rstrip()
            for line in zip_longest(*columns[start : start + each], fillvalue=" " * width)
        )
        for start in range(0, len(columns), each)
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
