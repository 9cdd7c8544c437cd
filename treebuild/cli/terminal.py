"""`treeplay` at a terminal."""

from collections.abc import Callable
from contextlib import suppress
from datetime import date
from textwrap import fill

from treebuild.cli import settings
from treebuild.cli.console import with_flags
from treebuild.cli.profile import Flags, Profile, joined, spelled
from treebuild.cli.screen import board
from treebuild.cli.session import Remarks, Session
from treebuild.commands.text import bold
from treebuild.errors import InputError, TreebuildError
from treebuild.game.builtin import address_of
from treebuild.game.types import iso_date
from treebuild.player import BoardsPlayer, Player
from treebuild.report import Silent
from treebuild.tree.file import locate, shipped
from treebuild.tree.model import tree_to_play

Start = Callable[[Flags], Player | BoardsPlayer]


def _offer_to_add(player: Player | BoardsPlayer, history: str, day: str) -> tuple[bool, str]:
    """Whether the word was added, and any reply that was meant for the prompt."""
    from treebuild.commands.appending import NotAppendable, add_answer, with_answer

    game, word = player.game, player.game.shown(player.guess)
    try:
        if not address_of(history):  # The wins for a source on the web go to a CSV file of ours.
            with_answer(history, game, player.guess, day)
    except NotAppendable as error:
        print(f"{word} cannot be added to your past answers: {error}.")
        print("To make a file that takes it, run: treebuild history FILE -o past.csv")
        return False, ""
    except InputError:  # Another day may do.
        pass
    print(f"This was the puzzle of {day}. If it was another day's, type that date.")
    while True:
        reply = input(f"Add {word} to your past answers? [y/N] ").strip()
        if reply.lower() not in ("y", "yes") and not reply[:1].isdigit():
            return False, reply * (reply.lower() not in ("n", "no"))
        try:
            when = reply if reply[0].isdigit() else day
            print(f"Added to {add_answer(history, game, player.guess, when)}, for {when}.")
            return True, ""
        except InputError as error:
            print(fill(f"It is not added: {error}. Type another date, or n.", 78))


def _begin(options: Flags, start: Start, remarks: Remarks) -> Player | BoardsPlayer:
    """The file of past answers may be one that the first win makes."""
    if history := options.get("--history"):
        from treebuild.commands.appending import is_new

        if is_new(history):
            remarks.note(f"{history} does not exist yet. Adding an answer after a win will make it")
            iso_date(options.get("--date") or date.today())
            return start({n: v for n, v in options.items() if n not in ("--history", "--date")})
    return start(options)


def _in_use(options: Flags) -> str:
    boards, history = options.get("--boards", "1"), options.get("--history")
    path = locate(options.get("--tree"), Silent(), options.get("--mode"), boards != "1")
    name = next((name for name, own in shipped().items() if own == path), path)
    mode = options.get("--mode") or tree_to_play(path, None, Silent()).game.rules.mode
    return (
        f"{name}, in {mode} mode"
        + f", on {boards} boards" * (boards != "1")
        + f", opening with {options.get('--opener')}" * ("--opener" in options)
        + f", with the past answers {'in ' * (history != 'online')}{history}" * bool(history)
        + f" before {options.get('--date')}" * ("--date" in options)
    )


def remember(given: Flags, start: Start, remarks: Remarks) -> None:
    """The options are tried first, together with those that are kept already."""
    if not given.keys() & set(settings.NAMES):
        raise InputError(
            f"--remember needs one of {', '.join(settings.NAMES)}. To clear them, use --forget"
        )
    takes = [name for name in settings.NAMES if name != "--history"]
    if "--history" in given:  # Remembered past answers are for one board.
        takes = ["--tree", "--opener", "--mode"]
    try:
        old = settings.remembered()
    except InputError:  # A damaged file is replaced.
        old = {}
    player = _begin(Profile(given, old, takes).options, start, remarks)
    settings.remember(kept := joined(given, old))
    profile = Profile({}, kept)
    print(f"Remembered: {spelled(kept) or 'nothing'}")
    now = f"{_in_use(profile.options)}.{profile.omissions()}"
    print(f"At a terminal, treeplay will now play {now}", flush=True)
    Session(player, remarks).warn()


def converse(profile: Profile, start: Start, remarks: Remarks) -> None:
    with suppress(ImportError):
        import readline  # noqa: F401  (gives the prompt line editing)

    options = profile.options
    history, day = options.get("--history"), date.today()
    try:
        session = Session(player := _begin(options, start, remarks), remarks, terminal=True)
    except TreebuildError as error:
        if not profile.used:
            raise
        raise InputError(f"{error}\n{profile.line()} treeplay --forget clears that") from None
    example = ("BYBBG" * 2)[: player.game.length]
    several = player.boards > 1
    print(f"Playing {_in_use(options)}{' (remembered)' * bool(profile.used)}.{profile.omissions()}")
    if counts := player.game.counts:
        print("After each guess, type how many are in the right place + how many are in a")
        print("wrong place, as in 1+1.")
    else:
        print(f"After each guess, type its colours: B grey, Y yellow, G green, as in {example}.")
    if several:
        print("Give them for each board that is not solved, with spaces or commas between.")
        history = None  # Such a win adds nothing to the past answers.
    print("If you play another word, type it first.")
    review = "review, " * (not several and not counts)
    print(f"Other commands: words, best, fix, undo, {review}new, help, quit.")
    shown, added = None, False
    while True:
        try:
            typed = ""
            if shown != (shown := (player.guess, player.rows)):
                print(f"\n{board(player)}", flush=True)
                if not player.rows:
                    session.warn()
                if history and player.won:
                    when = iso_date(options.get("--date", day))
                    new, typed = _offer_to_add(player, history, when)
                    added |= new
            for line in (typed or input("> ")).splitlines():
                # A game keeps its day past midnight. The next game has that day's odds.
                if history and not player.rows and (added or day != date.today()):
                    player, added, day = _begin(options, start, remarks), False, date.today()
                    session = Session(player, remarks, terminal=True)
                if not session.is_idle(line) and not session.take(line):
                    return
        except EOFError:
            print()
            return
        except TreebuildError as error:
            for line in f"Sorry, {with_flags(str(error))}".split("\n"):
                print(fill(line, 78))
            if not player.won:
                word = bold(player.game.shown(player.guess))
                kind = player.game.rules.feedback
                print(f"Nothing has changed. Type the {kind} for {word}, or fix a row.")
