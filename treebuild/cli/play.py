"""The `treeplay` command. It must start quickly, so it imports only what each form needs."""

from __future__ import annotations

import sys

from treebuild.cli import console, settings
from treebuild.cli.session import Remarks, Session
from treebuild.errors import InputError, TreebuildError
from treebuild.game import feedback
from treebuild.player import BoardsPlayer, Player, play

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable
    from typing import Any

USAGE = """\
usage: treeplay [OPTIONS]                          play, at a terminal or as a bot
       treeplay [OPTIONS] FEEDBACK [FEEDBACK...]   print the next guess
       treeplay [OPTIONS] --answer WORD            play that secret; the option may be repeated
       treeplay [OPTIONS] --remember               keep these options, for use at a terminal
       treeplay --forget                           drop all that are kept
       treeplay --list                             list the shipped trees

Plays Wordle by looking up a compiled tree, and plans afresh where you leave it.

examples:
  treeplay --history online --remember
  treeplay --opener crane --mode hard
  treeplay BYBBB

the daily game:
  --opener WORD       start with your own word
  --mode MODE         normal, hard or strict
  --history online    make past answers unlikely, from a public list; or from a FILE or a URL
  --date YYYY-MM-DD   with --history: the puzzle's day (default today)
  --tree NAME|FILE    default salet-daily, for the real game; safe never loses

other games, and programs:
  --boards N          2 to 8 secrets at once, as in Dordle, Quordle and Octordle; the default
                      tree is then salet-original, which has Quordle's words
  --max-guesses N     with --boards: the guesses allowed (default 5 more than the boards)
  --json              one JSON object for each line of input, over any number of games
  --no-settings       ignore what --remember kept
  --allow-offensive   treat slurs like any other word

Feedback has a mark for each tile: B 0 . - _ for grey, Y 1 for yellow, G 2 for green, or the
squares of a share grid. GUESS=FEEDBACK stands for a guess of your own. With --boards, commas
join the boards' feedbacks, the secrets of --answer, and several words of --opener. Where a game
gives only counts, as Mastermind does, 1+2 stands for one green and two yellows.

When standard input is not a terminal, treeplay prints one guess per line and reads one feedback
per line."""

_VALUED = *settings.NAMES, "--date", "--answer"
_SWITCHES = "--json", "--allow-offensive", "--remember", "--no-settings"
_INSTEAD_OF_PLAY = "--list", "--forget", "--version", "--help", "-h"


def _is_row(text: str) -> bool:
    return feedback.is_feedback(text.replace(",", ""))


def _parse(arguments: list[str]) -> tuple[dict[str, str], list[str], list[str]]:
    """The options, the secrets and the rest.

    By hand, since argparse is slow to import and would take -Y--- for an option.
    """
    options, words = {}, []
    secrets: list[str] = []
    rest = iter(arguments)
    for text in rest:
        name, equals, value = text.partition("=")
        if name in _VALUED:
            options[name] = value if equals else next(rest, "")
            if not options[name]:
                raise InputError(f"{name} needs a value")
            secrets += [options[name]] * (name == "--answer")
        elif text in _SWITCHES + _INSTEAD_OF_PLAY:
            options[text] = ""
        elif text.startswith("--") and text[2:3].isalpha() and not (equals or _is_row(text)):
            raise InputError(f"unknown option {text}. Try treeplay --help")
        else:
            words.append(text)
    return options, secrets, words


def _solved(player: Player | BoardsPlayer) -> str:
    return ", ".join(filter(None, player.solved))


def _bot(session: Session) -> None:
    """A bad line ends the game with an error, since a program cannot be asked again."""
    player = session.player
    print(player.guess, flush=True)
    session.warn()
    for line in sys.stdin:
        if session.is_idle(line):
            continue
        if not session.take(line):
            return
        if player.won:
            print(f"Solved in {len(player.rows)}: {_solved(player)}", file=sys.stderr)
            return
        print(player.guess, flush=True)


def _serve(session: Session, lines: Iterable[str]) -> None:
    """One object before any input, and one for each line. What a line gives cause to say goes in
    its reply, since a program that does not read standard error would hang once that is full."""
    import io
    import json

    player = session.player
    print(json.dumps(player.figures(), ensure_ascii=False), flush=True)
    if not player.rows and player.figures()["guarantee"] != "kept":
        session.warn()
    for line in lines:
        session.answer, session.remarks.stream = {}, (said := io.StringIO())
        try:
            if not session.is_idle(line) and not session.take(line):
                return
            reply = {**player.figures(), **session.answer}
        except TreebuildError as error:
            reply = {"error": console.with_flags(str(error))}
        if said.tell() and not session.answer:  # An answer's text only repeats its JSON.
            reply["notes"] = said.getvalue().splitlines()
        print(json.dumps(reply, ensure_ascii=False, default=vars), flush=True)


def _secrets(player: Player | BoardsPlayer, text: str) -> list[str]:
    """One for each board."""
    if player.boards == 1:
        return [player.game.accepted(text)]
    if len(words := player.game.opening(text)) != player.boards or len(set(words)) < len(words):
        raise InputError(f"--answer needs {player.boards} different words, joined by commas")
    return words


def _play_secrets(
    player: Player | BoardsPlayer, secrets: list[str], remarks: Remarks, as_json: bool
) -> None:
    game = player.game
    for number, hidden in enumerate([_secrets(player, text) for text in secrets]):
        player.restart()
        while not player.won:
            guess, solved = player.guess, player.solved
            player.enter(",".join("" if w in solved else game.feedback(guess, w) for w in hidden))
        if as_json:
            import json

            played = {"answer": ",".join(hidden), "rows": player.rows}
            console.show(json.dumps(played, ensure_ascii=False) + "\n")
        else:
            rows = "".join(f"{word} {colours}\n" for word, colours in player.rows)
            console.show("\n" * bool(number) + rows)
        if not game.slurs.isdisjoint(dict(player.rows).keys() - hidden):
            remarks.say("One of these words is offensive, but no other does as well.")
        for secret in hidden:
            if secret not in game.weight_of:
                remarks.say(f"{secret} is not on the answer list.")
        if player.lost:
            remarks.say(f"That is more than the game's {player.max_guesses} guesses.")


def _number(options: dict[str, str], name: str) -> Any:
    """What is no number is passed on, for the player to refuse."""
    return int(text) if (text := options.get(name, "")).isdecimal() else text or None


def _play(arguments: list[str]) -> int:
    options, secrets, words = _parse(arguments)
    if "--help" in options or "-h" in options:
        print(USAGE)
        return 0
    if "--version" in options:
        from treebuild import __version__

        print(f"treeplay {__version__}")
        return 0
    if "--list" in options:
        from treebuild.cli.screen import shipped_trees

        print(shipped_trees())
        return 0
    if secrets and words:
        raise InputError("give either --answer or feedback, not both")
    as_json, remembering = "--json" in options, "--remember" in options
    if "--forget" in options:
        if len(arguments) > 1:
            raise InputError("--forget takes nothing else")
        settings.forget()
        print("Nothing is remembered now.")
        return 0
    if remembering and (words or options.keys() - {*settings.NAMES, "--remember", "--date"}):
        raise InputError(f"--remember keeps {', '.join(settings.NAMES)}, and nothing else")
    if options.get("--history") == "-" and not (secrets or words):
        raise InputError("standard input carries the game, so --history needs a file")
    talking = remembering or (not (secrets or words or as_json) and sys.stdin.isatty())
    personal = console.is_personal(as_json) and "--no-settings" not in options
    remarks = Remarks(sys.stdout if talking and not remembering else sys.stderr)

    def start(chosen: dict[str, str]) -> Player | BoardsPlayer:
        # That sets aside remembered boards. Elsewhere the player refuses it.
        single = chosen.get("--boards") == "1" and (talking or personal)
        keywords: dict[str, Any] = {
            "boards": None if single else _number(chosen, "--boards"),
            "max_guesses": _number(chosen, "--max-guesses"),
            "allow_offensive": "--allow-offensive" in chosen,
        } | {name: chosen.get(f"--{name}") for name in ("opener", "mode", "history", "date")}
        player: Player | BoardsPlayer = play(chosen.get("--tree"), reporter=remarks, **keywords)
        return player

    if remembering:
        from treebuild.cli.terminal import remember

        remember(options, start, remarks)
        return 0
    if talking or personal:
        from treebuild.cli.profile import Profile

        alone = secrets and "," not in secrets[0]
        takes = [name for name in settings.NAMES if not (alone and name == "--boards")]
        profile = Profile(options, settings.remembered() if personal else {}, takes, words)
        if talking:
            from treebuild.cli.terminal import converse

            converse(profile, start, remarks)
            return 0
        if line := profile.for_one_answer().line():
            remarks.say(line)
        options = profile.options
    player = start(options)
    session = Session(player, remarks, questions=as_json or player.boards > 1)
    player.checks_wins = as_json  # The plain forms cannot mend a row, and take a win as a win.
    if words:
        session.take_arguments(words[words[0] == "--" and player.game.length != 2 :])
    if secrets:
        _play_secrets(player, secrets, remarks, as_json)
    elif as_json:
        _serve(session, () if words else sys.stdin)
    elif not words:
        _bot(session)
    elif player.won:
        print(f"Solved: {_solved(player)}", file=sys.stderr)
    else:
        print(player.guess)
    return 0


def main(argv: list[str] | None = None) -> int:
    return console.run("treeplay", lambda: _play(sys.argv[1:] if argv is None else argv))
