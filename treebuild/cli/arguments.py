"""The command line of `treebuild`. Options that are not given are left to the API's defaults."""

from __future__ import annotations

import argparse
from typing import Any, NamedTuple, get_args

from treebuild import __version__
from treebuild.game.builtin import LISTS
from treebuild.game.feedback import is_feedback
from treebuild.game.rules import MODES, OBJECTIVES
from treebuild.game.types import Format

_STRATEGIES = (
    "random, distinct-letters, letter-frequency, letter-coverage, position-frequency, "
    "common-word, greedy-candidates, greedy-switch, entropy, top-k or optimal"
)
_TREE = "a path, NAME for NAME.msgpack, or a shipped tree's name"

_OPTIONS: dict[str, dict[str, Any]] = {
    "--answers": {
        "metavar": "NAME|FILE",
        "help": f"the possible secrets: {', '.join(LISTS)} or a file (default nyt)",
    },
    "--guesses": {
        "metavar": "NAME|FILE",
        "help": "the accepted words (default: the matching -all list, or for a file the answers)",
    },
    "--mode": {"choices": MODES, "help": "default normal"},
    "--max-guesses": {
        "type": int,
        "metavar": "N",
        "help": "solve every answer within N (default 6; 0 for no cap)",
    },
    "--weights": {
        "metavar": "FILE",
        "help": "`word weight` on each line, or daily or daily-2026; minimise the weighted mean",
    },
    "--exclude": {"metavar": "FILE", "help": "words to leave out of both lists"},
    "--drop": {"metavar": "FILE", "help": "words that are no longer answers, but may be guessed"},
    "--tiles": {
        "metavar": "KIND",
        "help": "what one tile is: letters (default), graphemes, raw, or a list such as ch,dd,ll",
    },
    "--length": {
        "type": int,
        "metavar": "N",
        "help": "take only words of this length from a mixed dictionary",
    },
    "--keep-capitals": {
        "action": "store_true",
        "help": "with --length, keep capitalised words, such as German nouns",
    },
    "--fold": {"metavar": "A=B,...", "help": "letters that the game treats as one"},
    "--history": {
        "metavar": "FILE",
        "help": "past answers, which turn the weights into today's odds",
    },
    "--tree": {
        "metavar": "TREE",
        "help": "take the game from this tree, as treeplay does (default salet-daily, "
        "or with --boards salet-original)",
    },
    "--objective": {
        "choices": OBJECTIVES,
        "help": "least total (default), least worst case or most wins; ties go by total",
    },
    "--within": {
        "type": int,
        "metavar": "N",
        "help": "count wins within N guesses (default: the cap)",
    },
    "--never-lose": {"action": "store_true", "help": "solve every accepted word within the cap"},
    "--give-up": {"metavar": "FILE", "help": "with --never-lose: words that may take longer"},
    "--allow-offensive": {"action": "store_true", "help": "treat slurs like any other word"},
    "--threads": {"type": int, "metavar": "N", "help": "default: the usable cores"},
    "--memory": {
        "type": int,
        "metavar": "MB",
        "help": "for the whole process (default: half of what is available)",
    },
    "--boards": {
        "type": int,
        "metavar": "N",
        "help": "2 to 8 secrets at once; --max-guesses is then N + 5 by default",
    },
    "--opener": {"metavar": "WORD[,WORD]", "help": "the first guess, or the first few"},
    "--top-k": {
        "type": int,
        "metavar": "K",
        "help": "try only the K guesses of highest entropy at each node",
    },
    "--time-limit": {
        "type": float,
        "metavar": "SECONDS",
        "help": "stop then, with the best so far",
    },
    "--budget": {
        "type": int,
        "metavar": "N",
        "help": "stop after N million steps of work, with the same tree on every machine",
    },
    "--strategy": {"metavar": "NAME", "help": _STRATEGIES},
    "--strategies": {"metavar": "NAME,...", "help": f"{_STRATEGIES} (default: all)"},
    "--by": {"metavar": "NAME", "help": f"list words by a strategy's score: {_STRATEGIES}"},
    "--seed": {"type": int, "metavar": "N", "help": "for random play (default 0)"},
    "--no-fallback": {
        "dest": "fallback",
        "action": "store_false",
        "help": "leave out accepted words that are not answers",
    },
    "--fallback-price": {
        "type": float,
        "metavar": "P",
        "help": "let the total rise by P for each word that this brings within the cap",
    },
    "--certificate": {"metavar": "FILE", "help": "the proof that no tree does better"},
    "--top": {"type": int, "metavar": "N", "help": "how many to list (default 10)"},
    "--openers": {"metavar": "FILE", "help": "rank only these words"},
    "--after": {"metavar": "WORD[,WORD]", "help": "rank fixed guesses to follow these"},
    "--place": {"metavar": "WORD", "help": "say only where this word, or pair, stands"},
    "--pairs": {"action": "store_true", "help": "rank the first two guesses, both fixed"},
    "--words": {"type": int, "metavar": "K", "help": "find the best K second words to remember"},
    "--journal": {"metavar": "FILE", "help": "record finished openers here, and resume from it"},
    "--scheduler": {"metavar": "ADDRESS", "help": "spread the work over this Dask cluster"},
    "--plot": {"metavar": "FILE", "help": "draw the distributions, as .png, .svg or .pdf"},
    "--depth": {"type": int, "metavar": "N", "help": "for dot: draw only the first N guesses"},
    "--json": {"action": "store_true", "help": "print one JSON document"},
    "--csv": {"action": "store_true", "help": "print CSV"},
    "--output": {"metavar": "FILE", "help": "default OPENER.msgpack"},
    "--format": {"choices": get_args(Format), "help": "default lines"},
    "--also": {"action": "append", "metavar": "TREE", "help": "another way to play, for the page"},
    "--for-boards": {"metavar": "TREE", "help": "the page's lists and opener for several boards"},
    "--title": {"metavar": "NAME", "help": "what the page calls the game"},
    "--all": {"action": "store_true", "help": "give every opener's exact total"},
    "--answers-only": {
        "action": "store_true",
        "help": "leave out the words that --never-lose adds",
    },
    "tree": {"metavar": "TREE", "help": _TREE},
    "trees": {"metavar": "TREE", "nargs": 2, "help": _TREE},
    "path": {"metavar": "FILE", "help": "in the lines, text or json format"},
    "moves": {
        "metavar": "GUESS=FEEDBACK",
        "nargs": "*",
        "default": (),
        "help": "such as crane=BBYBB",
    },
    "words": {
        "metavar": "WORD[=FEEDBACK]",
        "nargs": "*",
        "default": (),
        "help": "the guesses, ending with the secret; or with their colours, or a shared grid",
    },
    "--games": {"metavar": "FILE", "help": "a game on each line: an optional date, then its words"},
    "--date": {"metavar": "YYYY-MM-DD", "help": "with --history: only earlier answers count"},
}
_GAME = {
    "the game": "--mode --answers --guesses --weights --history --max-guesses",
    "the objective": "--never-lose --give-up --objective --within",
    "word lists": "--exclude --drop --length --keep-capitals --fold --tiles --allow-offensive",
}
_SEARCH = {**_GAME, "the machine": "--threads --memory"}


class _Command(NamedTuple):
    """A | joins rival arguments."""

    summary: str
    usage: str
    common: str
    groups: dict[str, str]
    examples: list[str]


_COMMANDS = {
    "compile": _Command(
        "find the best tree for an opener, or the best opener",
        "",
        "--opener --output --certificate --json",
        {
            **_SEARCH,
            "accepted words that are not answers": "--no-fallback --fallback-price",
            "a quicker tree, without a proof": "--time-limit --budget --top-k --strategy --seed",
        },
        ["--opener salet", "--opener crane --mode hard --weights daily", "--answers original"],
    ),
    "advise": _Command(
        "list the best next guesses",
        "[GUESS=FEEDBACK ...] ",
        "moves --top --tree --time-limit --by|--boards --seed --json",
        _SEARCH,
        ["crane=BBYBB", "crane=BBYBB --mode hard --top 3"],
    ),
    "review": _Command(
        "grade a played game, or a season",
        "[WORD[=FEEDBACK] ...] ",
        "words --games|--date --tree --time-limit --json|--csv",
        _SEARCH,
        ["raise caste paste baste", "crane=BYBBG store=GBGGG"],
    ),
    "rank": _Command(
        "list the best openers",
        "",
        "--top|--place|--all --openers --pairs --after --json|--csv",
        {
            "long runs": "--time-limit --journal --scheduler",
            **_SEARCH,
            "without a proof": "--top-k --by --seed",
        },
        ["--place adieu", "--after crane --top 3"],
    ),
    "sheet": _Command(
        "list a tree's second guesses, to print or to learn",
        "[TREE] ",
        "tree --words --output --json",
        {
            "the game, as treeplay takes it": "--opener --mode --history",
            "the machine": "--threads --memory",
        },
        ["-o sheet.html", "--opener crane", "salet --words 3"],
    ),
    "info": _Command("describe a tree", "TREE ", "tree --plot --json|--csv", {}, ["salet-daily"]),
    "diff": _Command(
        "set two trees side by side", "TREE TREE ", "trees --plot --json", {}, ["salet tarse"]
    ),
    "compare": _Command(
        "play every answer with each strategy",
        "",
        "--strategies --opener --top-k|--boards --games --seed --tree --plot --json",
        _SEARCH,
        ["--strategies entropy,optimal --opener salet"],
    ),
    "audit": _Command(
        "check a game's lists: wins, traps and difficulty",
        "",
        "--opener --seed --time-limit --json|--csv",
        _SEARCH,
        ["--answers original --mode hard --opener salet"],
    ),
    "verify": _Command(
        "replay a tree, and check a certificate",
        "[TREE] ",
        "tree --certificate --threads --json",
        _GAME,
        ["salet", "salet --answers nyt"],
    ),
    "export": _Command(
        "write a tree as text, a graph, a web page or a module",
        "TREE ",
        "tree --format --output --all|--answers-only",
        {"for one format": "--depth --also --for-boards --title"},
        ["salet -o salet.txt", "safe --format html --all -o safe.html"],
    ),
    "import": _Command(
        "read another solver's tree",
        "FILE ",
        "path --output --json",
        _GAME,
        ["salet.txt -o mine.msgpack"],
    ),
}
# Where a command has its own sense of an argument.
_SENSES: dict[tuple[str, str], dict[str, Any]] = {
    ("compile", "--opener"): {"help": "the first guess, or the first few (default: the best)"},
    ("sheet", "tree"): {"nargs": "?", "default": None, "help": f"{_TREE} (default salet-daily)"},
    ("sheet", "--opener"): {"metavar": "WORD", "help": "your own first word"},
    ("sheet", "--output"): {"help": "write a web page to print"},
    ("verify", "tree"): {"nargs": "?", "default": None},
    **{
        (command, "--answers"): {
            "help": f"the possible secrets: {', '.join(LISTS)} or a file (default: the daily model)"
        }
        for command in ("advise", "review")
    },
    ("compare", "--games"): {"type": int, "metavar": "N", "help": "with --boards (default 1,000)"},
    ("compare", "--tree"): {"help": "with --boards: take the lists and the opener from this tree"},
    ("export", "--all"): {"help": "add the fallback words"},
    ("export", "--output"): {"help": "default: standard output"},
}


def make_parser(wanted: str) -> argparse.ArgumentParser:
    """If `wanted` is a command, the parser knows no other, since each takes time to build."""
    parser = argparse.ArgumentParser(
        prog="treebuild",
        description="Compile provably optimal Wordle strategies. Play them with treeplay.",
        epilog="Start with: treebuild compile --opener salet",
    )
    parser.add_argument("--version", action="version", version=f"treebuild {__version__}")
    commands = parser.add_subparsers(dest="command", required=True, metavar="COMMAND")
    for command in [wanted] if wanted in _COMMANDS else _COMMANDS:
        summary, usage, common, groups, examples = _COMMANDS[command]
        sub = commands.add_parser(
            command,
            help=summary,
            usage=f"%(prog)s {usage}[OPTIONS]",
            description="\n  ".join(
                [f"{summary}\n\nexamples:", *(f"%(prog)s {line}" for line in examples)]
            ),
            formatter_class=argparse.RawDescriptionHelpFormatter,
            argument_default=argparse.SUPPRESS,
        )
        for title, arguments in {"": common, **groups}.items():
            section = sub.add_argument_group(title) if title else sub
            for names in arguments.split():
                group = section.add_mutually_exclusive_group() if "|" in names else section
                for name in names.split("|"):
                    flags = ["-o"] * (name == "--output") + [name]
                    group.add_argument(*flags, **_OPTIONS[name] | _SENSES.get((command, name), {}))
    return parser


def parse(arguments: list[str]) -> dict[str, Any]:
    parser = make_parser("".join(arguments[:1]))
    if not arguments:
        parser.print_help()
        parser.exit(2)
    if arguments[0] in ("advise", "review"):
        # A leading space keeps feedback such as -Y--- from being taken for an option.
        arguments = [
            f" {text}"
            if text.startswith("-")
            and not is_flag(text)
            and is_feedback(text.replace(",", ""))
            and not _takes_value(before)
            else text
            for before, text in zip(["", *arguments], arguments, strict=False)
        ]
    known, rest = parser.parse_known_args(arguments)
    options = vars(known)
    # Words may stand on both sides of an option.
    key = "moves" if "moves" in options else "words"
    if rest and (key not in options or any(text.startswith("-") for text in rest)):
        parser.error(f"unrecognized arguments: {' '.join(rest)}")
    if rest:
        options[key] = [*options[key], *rest]
    return options


def is_flag(text: str) -> bool:
    return text in _OPTIONS


def _takes_value(text: str) -> bool:
    return text.startswith("--") and "metavar" in _OPTIONS.get(text, {})
