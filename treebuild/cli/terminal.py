"""`treeplay` at a terminal."""

from __future__ import annotations

from collections.abc import Callable
from contextlib import suppress
from textwrap import fill

from treebuild.cli.console import bold, tiles
from treebuild.cli.prompt import Prompt
from treebuild.cli.turns import Remarks
from treebuild.errors import TreebuildError
from treebuild.player import Player
from treebuild.report import plural
from treebuild.tree.storage import write_file

FEW = 12  # Words are listed when no more than this many are left.


def _board(player: Player, with_figures: bool) -> str:
    shown = player.game.shown
    lines = [
        f"{number:>2} {tiles(player.game.shown_tiles(shown(word)), colours)}"
        for number, (word, colours) in enumerate(player.rows, 1)
    ]
    played, limit = len(player.rows), player.game.limit
    if player.won:
        late = f", which is past the game's {limit}" * player.lost
        lines.append(f"Solved in {played}{late}. Type review, new for another game, or quit.")
        return "\n".join(lines)
    left = player.candidates
    listed = f": {player.game.listing(left, FEW, spelled=True)}" if len(left) <= FEW else ""
    lines.append(fill(f"{plural(len(left), 'word')} left{listed}", 78))
    if with_figures:
        lines.append(f"{player.expected:.2f} guesses to go on average, {player.worst} at most")
    if player.lost:
        lines.append(f"The game is lost: its {limit} guesses are used. You can play on, or review.")
    elif played + 1 == limit:
        lines.append("This is the last guess" + ", and it may miss" * (len(left) > 1) + ".")
    lines.append(f"Guess {played + 1}: {bold(shown(player.guess))}")
    return "\n".join(lines)


def _offer_to_add(player: Player, path: str) -> bool:
    """Only a plain list, in which one more line cannot be misread, is added to."""
    try:
        with open(path, encoding="utf-8", newline="") as file:
            text = file.read()
    except (OSError, ValueError):
        return False
    lines = [line.strip() for line in text.lstrip("\ufeff").lower().splitlines()]
    word = player.game.shown(player.guess)
    words = [player.game.spelling(line) for line in lines if line and not line.startswith("#")]
    if player.guess in words or any(player.game.size(line) != player.game.length for line in words):
        return False
    if input(f"Add {word} to {path}? [y/N] ").strip().lower() not in ("y", "yes"):
        return False
    ending = "\r\n" if "\r\n" in text else "\n"
    gap = ending if text.lstrip("\ufeff") and not text.endswith(("\n", "\r")) else ""
    write_file(path, f"{text}{gap}{word}{ending}".encode())
    print("Added.")
    return True


def converse(name: str, start: Callable[[], Player], remarks: Remarks, history: str | None) -> None:
    with suppress(ImportError):
        import readline  # noqa: F401  (gives the prompt line editing)

    prompt = Prompt(player := start(), remarks, spelled=True)
    example = ("BYBBG" * 2)[: player.game.length]
    print(f"Playing {name}, in {player.game.rules.mode} mode. After each guess, type its colours:")
    print(f"B grey, Y yellow, G green, as in {example}. If you play another word, type it first.")
    print("Other commands: words, best, fix, undo, review, new, help, quit.")
    shown, added = None, False
    while True:
        try:
            if shown != (shown := (player.guess, player.rows)):
                # The first word never waits for a plan.
                print(f"\n{_board(player, bool(player.rows) or player.follows_tree)}")
                if not player.rows and not player.follows_tree:
                    prompt.warn()
                added |= bool(history and player.won and _offer_to_add(player, history))
            for line in input("> ").splitlines():
                if not prompt.is_idle(line) and not prompt.take(line):
                    return
            if added and not player.rows:  # A new game, whose odds have changed.
                prompt, added = Prompt(player := start(), remarks, spelled=True), False
        except EOFError:
            print()
            return
        except TreebuildError as error:
            print("\n".join(fill(line, 78) for line in f"Sorry, {error}".split("\n")))
            if not player.won:
                word = bold(player.game.shown(player.guess))
                print(f"Nothing has changed. Type the colours for {word}, or fix a row.")
