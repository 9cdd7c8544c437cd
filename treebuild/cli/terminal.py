"""`treeplay` at a terminal."""

from __future__ import annotations

import os
from collections.abc import Callable
from contextlib import suppress
from textwrap import fill

from treebuild.cli import settings
from treebuild.cli.console import with_flags
from treebuild.cli.screen import board
from treebuild.cli.session import Remarks, Session
from treebuild.commands.text import bold
from treebuild.errors import InputError, TreebuildError
from treebuild.player import BoardsPlayer, Player
from treebuild.report import Silent
from treebuild.tree.file import DEFAULT, locate, shipped
from treebuild.tree.model import tree_to_play

Flags = dict[str, str]
Start = Callable[[Flags], Player | BoardsPlayer]


def _offer_to_add(player: Player | BoardsPlayer, history: str) -> bool:
    from treebuild.cli.appending import add_answer, with_answer

    game, word = player.game, player.guess
    try:
        with_answer(history, game, game.accepted(word))
        if input(f"Add {game.shown(word)} to {history}? [y/N] ").strip().lower() not in (
            "y",
            "yes",
        ):
            return False
        add_answer(history, game, word)
    except InputError as error:
        print(fill(f"{game.shown(word)} is not added to the past answers: {error}.", 78))
        return False
    print("Added.")
    return True


def _begin(options: Flags, start: Start, remarks: Remarks) -> Player | BoardsPlayer:
    """The file of past answers may be one that the first win makes."""
    if history := options.get("--history"):
        from treebuild.cli.appending import is_new

        if is_new(history):
            remarks.note(f"{history} does not exist yet. Adding an answer after a win will make it")
            return start({name: value for name, value in options.items() if name != "--history"})
    return start(options)


def _in_use(options: Flags, player: Player | BoardsPlayer) -> str:
    path = locate(options.get("--tree"), Silent(), options.get("--mode"), player.boards > 1)
    name = next((name for name, own in shipped().items() if own == path), path)
    history = options.get("--history")
    opener = ", ".join(map(player.game.shown, player.opening))
    return (
        f"{name}, in {player.game.rules.mode} mode"
        + f", on {player.boards} boards" * (player.boards > 1)
        + f", opening with {opener}" * ("--opener" in options)
        + f", with the past answers in {history}" * bool(history)
    )


def remember(options: Flags, start: Start, remarks: Remarks) -> None:
    """The options are tried first, and files are kept by paths that hold in any folder."""
    if not options.keys() & set(settings.NAMES):
        raise InputError(
            f"--remember needs one of {', '.join(settings.NAMES)}. To clear them, use --forget"
        )
    player = _begin(options, start, remarks)
    if "--tree" in options and (path := locate(options["--tree"], Silent())) != shipped().get(
        options["--tree"]
    ):
        options["--tree"] = os.path.abspath(path)
    if "--history" in options:
        options["--history"] = os.path.abspath(options["--history"])
    settings.remember(options)
    print(f"At a terminal, treeplay will now play {_in_use(options, player)}.", flush=True)
    Session(player, remarks).warn()


def _drop_unknown_opener(options: Flags, remarks: Remarks) -> None:
    """Several boards accept fewer words than one does, so a remembered opener may not be one."""
    try:
        tree_to_play(None, None, Silent(), several=True).game.opening(options.get("--opener"))
    except InputError:
        remarks.note(
            f"Quordle does not accept the remembered opener, {options.pop('--opener')}, so it is "
            f"left out. To play it, give --tree {DEFAULT}"
        )


def converse(given: Flags, start: Start, remarks: Remarks) -> None:
    with suppress(ImportError):
        import readline  # noqa: F401  (gives the prompt line editing)

    options = settings.remembered() | given
    if given.get("--boards") == "1":  # Sets aside what was remembered for several.
        options = {n: v for n, v in options.items() if n not in ("--boards", "--max-guesses")}
        if "," in options.get("--opener", "") and "--opener" not in given:
            del options["--opener"]
    if "--boards" in options and "--tree" not in options and "--opener" in options.keys() - given:
        _drop_unknown_opener(options, remarks)
    recalled, history = options.keys() - given.keys(), options.get("--history")
    try:
        session = Session(player := _begin(options, start, remarks), remarks, terminal=True)
    except TreebuildError as error:
        if not recalled:
            raise
        used = " ".join(f"{name} {options[name]}" for name in sorted(recalled))
        raise InputError(f"{error}\nRemembered: {used}. treeplay --forget clears that") from None
    example = ("BYBBG" * 2)[: player.game.length]
    several = player.boards > 1
    print(f"Playing {_in_use(options, player)}{' (remembered)' * bool(recalled)}.")
    print(f"After each guess, type its colours: B grey, Y yellow, G green, as in {example}.")
    if several:
        print("Give them for each board that is not solved, with spaces or commas between.")
        history = None  # Such a win adds nothing to the past answers.
    print("If you play another word, type it first.")
    print(f"Other commands: words, best, fix, undo, {'review, ' * (not several)}new, help, quit.")
    shown, added = None, False
    while True:
        try:
            if shown != (shown := (player.guess, player.rows)):
                print(f"\n{board(player)}", flush=True)
                if not player.rows:
                    session.warn()
                added |= bool(history and player.won and _offer_to_add(player, history))
            for line in input("> ").splitlines():
                if not session.is_idle(line) and not session.take(line):
                    return
            if added and not player.rows:  # A new game, whose odds have changed.
                session, added = Session(player := start(options), remarks, terminal=True), False
        except EOFError:
            print()
            return
        except TreebuildError as error:
            print(
                "\n".join(fill(line, 78) for line in f"Sorry, {with_flags(str(error))}".split("\n"))
            )
            if not player.won:
                word = bold(player.game.shown(player.guess))
                print(f"Nothing has changed. Type the colours for {word}, or fix a row.")
