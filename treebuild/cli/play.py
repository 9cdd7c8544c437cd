"""The `treeplay` command. It must start quickly, so it imports only what each form needs."""

from __future__ import annotations

import sys

from treebuild.cli import console
from treebuild.cli.turns import Turns
from treebuild.errors import InputError
from treebuild.game import feedback
from treebuild.tree.file import load, shipped

DEFAULT_TREE = "salet"
USAGE = """\
usage: treeplay [--tree NAME|FILE]                  play, at a terminal or as a bot
       treeplay [--tree ...] FEEDBACK [FEEDBACK...]   print the next guess
       treeplay [--tree ...] --answer WORD            play that secret
       treeplay --list                                list the shipped trees

Plays Wordle by looking up a compiled tree. The default is salet; daily suits today's puzzles.

Feedback has a mark for each tile: B 0 . - _ for grey, Y 1 for yellow, G 2 for green, or the
squares of a share grid. GUESS=FEEDBACK stands for a guess of your own.

When standard input is not a terminal, treeplay prints one guess per line and reads one feedback
per line."""


def _parse(arguments: list[str]) -> tuple[dict[str, str], list[str]]:
    """By hand, since argparse is slow to import and would take -Y--- for an option."""
    options, words = {}, []
    rest = iter(arguments)
    for text in rest:
        name, equals, value = text.partition("=")
        if name in ("--tree", "--answer"):
            options[name] = value if equals else next(rest, "")
            if not options[name]:
                raise InputError(f"{name} needs a value")
        elif text in ("--list", "--version", "--help", "-h"):
            options[text] = ""
        elif text.startswith("--") and text[2:].isalpha() and not feedback.is_feedback(text):
            raise InputError(f"unknown option {text}. Try treeplay --help")
        else:
            words.append(text)
    return options, words


def _list_trees() -> None:
    from treebuild.cli import layout

    trees = {name: load(path) for name, path in shipped().items()}
    rows = (
        [name, t.opener, f"{t.mean:.4f}", t.worst, layout.describe_game(t.game)]
        for name, t in trees.items()
    )
    print(layout.table("<<>><", ["tree", "opener", "mean", "worst", "game"], rows))


def _next_guess(turns: Turns, words: list[str]) -> None:
    length = turns.walk.game.length
    if words[0] == "--" and length != 2:
        del words[0]
    line = ""
    for word in words:
        # A move may come as several arguments: a guess and its feedback, or tile by tile.
        line = f"{line} {word}".strip()
        if turns.is_whole(line):
            turns.take(line)
            line = ""
    if line:
        turns.take(line)
    if turns.walk.won:
        print(f"Solved: {turns.walk.moves[-1][0]}", file=sys.stderr)
    else:
        print(turns.walk.node.guess)


def _bot(turns: Turns) -> None:
    """A bad line ends the game with an error, since a program cannot be asked again."""
    print(turns.walk.node.guess, flush=True)
    for line in sys.stdin:
        if not line.strip():
            continue
        if not turns.take(line):
            return
        if turns.walk.won:
            print(f"Solved in {len(turns.walk.moves)}: {turns.walk.moves[-1][0]}", file=sys.stderr)
            return
        print(turns.walk.node.guess, flush=True)


def _play(arguments: list[str]) -> int:
    options, words = _parse(arguments)
    if "--help" in options or "-h" in options:
        print(USAGE)
    elif "--version" in options:
        from treebuild import __version__

        print(f"treeplay {__version__}")
    elif "--list" in options:
        _list_trees()
    else:
        name = options.get("--tree", DEFAULT_TREE)
        tree = load(name)
        if "--answer" in options:
            if words:
                raise InputError("give either --answer or feedback, not both")
            guesses = tree.play(options["--answer"])
            print("\n".join(f"{guess} {feedback.tiles(guess, guesses[-1])}" for guess in guesses))
            if guesses[-1] not in tree.game.weight_of:
                print(f"{guesses[-1]} is not on the answer list.", file=sys.stderr)
        elif words:
            _next_guess(Turns(tree, sys.stderr), words)
        elif sys.stdin.isatty():
            from treebuild.cli.terminal import converse

            converse(name, tree)
        else:
            _bot(Turns(tree, sys.stderr))
    return 0


def main(argv: list[str] | None = None) -> int:
    return console.run("treeplay", lambda: _play(sys.argv[1:] if argv is None else argv))
