"""The command line of `treebuild`. Options that are not given are left to the API's defaults."""

from __future__ import annotations

import argparse
from typing import Any, NamedTuple, get_args

from treebuild import __version__
from treebuild.game.builtin import NAMES
from treebuild.game.feedback import KINDS, is_feedback
from treebuild.game.model import MODES, OBJECTIVES
from treebuild.game.types import Format

_STRATEGIES = (
    "random, distinct-letters, letter-frequency, letter-coverage, position-frequency, "
    "common-word, greedy-candidates, greedy-switch, entropy, top-k or optimal"
)
_ANSWERS = f"the possible secrets: {', '.join(NAMES)} or a file"
_TREE = "a path, NAME for NAME.msgpack, or a shipped tree's name"

# For each: its choices, or a placeholder that gives its type, or for a switch none; and its help.
_OPTIONS: dict[str, tuple[str | tuple[str, ...], str]] = {
    "--answers": ("NAME|FILE", f"{_ANSWERS} (default nyt)"),
    "--guesses": ("NAME|FILE", "the accepted words (default: the -all list, or the answers)"),
    "--mode": (MODES, "default normal"),
    "--feedback": (KINDS, "counts tell only how many tiles are green and yellow, as in Mastermind"),
    "--max-guesses": ("N", "solve every answer within N (default 6, 10 for codes; 0 for no cap)"),
    "--weights": ("FILE", "how likely each answer is: `word weight` lines, daily or daily-2026"),
    "--exclude": ("FILE", "words to leave out of both lists"),
    "--drop": ("FILE", "words that are no longer answers, but may be guessed"),
    "--tiles": ("KIND", "what a tile is: letters (default), graphemes, raw, or such as ch,dd,ll"),
    "--length": ("N", "take only words of this length from a mixed dictionary"),
    "--keep-capitals": ("", "with --length, keep capitalised words, such as German nouns"),
    "--fold": ("A=B,...", "letters that the game treats as one"),
    "--history": ("FILE|URL", "past answers, or online for a public list; they give today's odds"),
    "--tree": ("TREE", "take the game from this tree (default: the one that treeplay plays)"),
    "--objective": (OBJECTIVES, "least total (default), least worst case or most wins"),
    "--within": ("N", "count wins within N guesses (default: the cap)"),
    "--never-lose": ("", "solve every accepted word within the cap"),
    "--give-up": ("FILE", "with --never-lose: words that may take longer"),
    "--allow-offensive": ("", "treat slurs like any other word"),
    "--threads": ("N", "default: the usable cores"),
    "--memory": ("MB", "for the whole process (default: half of what is available)"),
    "--boards": ("N", "2 to 8 secrets at once; --max-guesses is then N + 5 by default"),
    "--opener": ("WORD[,WORD]", "the first guess, or the first few"),
    "--top-k": ("K", "try only the K guesses of highest entropy at each node"),
    "--time-limit": ("SECONDS", "stop then, with the best so far"),
    "--budget": ("N", "stop after N million steps of work, with the same tree on every machine"),
    "--strategy": ("NAME", _STRATEGIES),
    "--strategies": ("NAME,...", f"{_STRATEGIES} (default: all)"),
    "--by": ("NAME", f"list words by a strategy's score: {_STRATEGIES}"),
    "--seed": ("N", "for random play (default 0)"),
    "--no-fallback": ("", "leave out accepted words that are not answers"),
    "--fallback-price": ("P", "let the total rise by P for each word that this saves"),
    "--certificate": ("FILE", "the proof that no tree does better"),
    "--top": ("N", "how many to list (default 10)"),
    "--openers": ("FILE", "rank only these words"),
    "--after": ("WORD[,WORD]", "rank fixed guesses to follow these"),
    "--place": ("WORD", "say only where this word, or pair, stands; it may be repeated"),
    "--search": ("", "search even if a table has the totals"),
    "--pairs": ("", "rank the first two guesses, both fixed"),
    "--words": ("K", "find the best K second words to remember"),
    "--journal": ("FILE", "record finished openers here, and resume from it"),
    "--scheduler": ("ADDRESS", "spread the work over this Dask cluster"),
    "--plot": ("FILE", "draw the distributions, as .png, .svg or .pdf"),
    "--depth": ("N", "for dot: draw only the first N guesses"),
    "--json": ("", "print one JSON document"),
    "--csv": ("", "print CSV"),
    "--output": ("FILE", "default OPENER.msgpack"),
    "--format": (get_args(Format), "default lines"),
    "--also": ("TREE", "another way to play, for the page"),
    "--for-boards": ("TREE", "the page's lists and opener for several boards"),
    "--title": ("NAME", "what the page calls the game"),
    "--all": ("", "give every opener's exact total"),
    "--answers-only": ("", "leave out the words that --never-lose adds"),
    "tree": ("TREE", _TREE),
    "trees": ("TREE", _TREE),
    "path": ("FILE", "in the lines, text or json format"),
    "moves": ("GUESS=FEEDBACK", "such as crane=BBYBB"),
    "words": ("WORD[=FEEDBACK]", "the guesses and the secret; or with colours, or a shared grid"),
    "--games": ("FILE", "a season: each game on a line, in a row or in a block"),
    "--date": ("YYYY-MM-DD", "with --history: the puzzle's day; only earlier answers count"),
    "--no-settings": ("", "ignore what treeplay --remember kept"),
    "--add": ("WORD", "the answer of today, or of --date"),
    "--history-url": ("URL", "where the page's button gets past answers"),
    "sources": ("SOURCE", "a file or a web address of past answers, or online"),
}
_TYPES = {"N": int, "K": int, "MB": int, "SECONDS": float, "P": float}
# By how many may be given.
_USAGE = {None: "{0}", "?": "[{0}]", "*": "[{0} ...]", "+": "{0} ...", 2: "{0} {0}"}
_GAME = {
    "the game": "--mode --answers --guesses --weights --history --date --max-guesses --feedback",
    "the objective": "--never-lose --give-up --objective --within",
    "word lists": "--exclude --drop --length --keep-capitals --fold --tiles --allow-offensive",
}
_SEARCH = {**_GAME, "the machine": "--threads --memory"}


class _Command(NamedTuple):
    """A | joins rival arguments."""

    summary: str
    common: str
    groups: dict[str, str]
    examples: list[str]


_COMMANDS = {
    "compile": _Command(
        "find the best tree for an opener, or the best opener",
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
        "moves --top --tree --time-limit --by|--boards --seed --no-settings --json",
        _SEARCH,
        ["crane=BBYBB", "crane=BBYBB --mode hard --top 3"],
    ),
    "review": _Command(
        "grade a played game, or a season",
        "words --games --tree --time-limit --no-settings --json|--csv",
        _SEARCH,
        ["raise cloud mound", "crane=BYBBG store=GBGGG"],
    ),
    "rank": _Command(
        "list the best openers",
        "--top|--place|--all --openers --pairs --after --plot --json|--csv",
        {
            "long runs": "--search --time-limit --journal --scheduler",
            **_SEARCH,
            "without a proof": "--top-k --by --seed",
        },
        ["--place adieu", "--after crane --top 3"],
    ),
    "sheet": _Command(
        "list a tree's second guesses, to print or to learn",
        "tree --words --output --no-settings --json",
        {
            "the game, as treeplay takes it": "--opener --mode --history --date",
            "the machine": "--threads --memory",
        },
        ["-o sheet.html", "--opener crane", "salet --words 3"],
    ),
    "history": _Command(
        "merge past answers, add one, and list the missing days",
        "sources --output --add --date --tree --json",
        {},
        ["online", "online mine.txt -o past.csv", "past.csv --add crane --date 2026-10-14"],
    ),
    "info": _Command("describe a tree", "tree --plot --json|--csv", {}, ["salet-daily"]),
    "diff": _Command("set two trees side by side", "trees --plot --json", {}, ["salet tarse"]),
    "compare": _Command(
        "play every answer with each strategy",
        "--strategies --opener --top-k|--boards --games --seed --tree --plot --json",
        _SEARCH,
        ["--strategies entropy,optimal --opener salet"],
    ),
    "audit": _Command(
        "check a game's lists: wins, traps and difficulty",
        "--opener --seed --time-limit --json|--csv",
        _SEARCH,
        ["--answers original --mode hard --opener salet"],
    ),
    "verify": _Command(
        "replay a tree, and check a certificate",
        "tree --certificate --threads --json",
        _GAME,
        ["salet", "salet --answers nyt"],
    ),
    "export": _Command(
        "write a tree as text, a graph, a web page or a module",
        "tree --format --output --all|--answers-only",
        {"for one format": "--depth --also --for-boards --title --history-url"},
        ["salet -o salet.txt", "safe --format html --all -o safe.html"],
    ),
    "import": _Command(
        "read another solver's tree", "path --output --json", _GAME, ["salet.txt -o mine.msgpack"]
    ),
}
# What argparse must know besides, where a command has its own sense of an argument.
_SENSES: dict[tuple[str, str], dict[str, Any]] = {
    ("compile", "--no-fallback"): {"dest": "fallback", "action": "store_false"},
    ("advise", "moves"): {"nargs": "*", "default": ()},
    ("review", "words"): {"nargs": "*", "default": ()},
    ("diff", "trees"): {"nargs": 2},
    ("export", "--also"): {"action": "append"},
    ("rank", "--place"): {"action": "append"},
    ("rank", "--plot"): {"help": "draw the means of all openers, as .png, .svg or .pdf"},
    ("compile", "--opener"): {"help": "the first guess, or the first few (default: the best)"},
    ("sheet", "tree"): {"nargs": "?", "default": None, "help": f"{_TREE} (default salet-daily)"},
    ("sheet", "--opener"): {"metavar": "WORD", "help": "your own first word"},
    ("sheet", "--output"): {"help": "write a web page to print"},
    ("verify", "tree"): {"nargs": "?", "default": None},
    ("advise", "--answers"): {"help": f"{_ANSWERS} (default: the daily model)"},
    ("review", "--answers"): {"help": f"{_ANSWERS} (default: the daily model)"},
    ("compare", "--games"): {"type": int, "metavar": "N", "help": "with --boards (default 1,000)"},
    ("compare", "--tree"): {"help": "with --boards: take the lists and the opener from this tree"},
    ("history", "sources"): {"nargs": "+"},
    ("history", "--output"): {"help": "write them as CSV; what the file has is kept"},
    ("history", "--date"): {"help": "with --add: its day"},
    ("history", "--tree"): {"help": "take the words from this tree (default salet-daily)"},
    ("export", "--all"): {"help": "add the fallback words"},
    ("export", "--output"): {"help": "default: standard output"},
}


def _settings(name: str) -> dict[str, Any]:
    value, text = _OPTIONS[name]
    if isinstance(value, tuple):
        return {"choices": value, "help": text}
    taken = {"metavar": value, "type": _TYPES.get(value)} if value else {"action": "store_true"}
    return {**taken, "help": text}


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
        summary, common, groups, examples = _COMMANDS[command]
        sub = commands.add_parser(
            command,
            help=summary,
            usage="%(prog)s [OPTIONS]",
            description="\n  %(prog)s ".join([f"{summary}\n\nexamples:", *examples]),
            formatter_class=argparse.RawDescriptionHelpFormatter,
            argument_default=argparse.SUPPRESS,
        )
        for title, arguments in {"": common, **groups}.items():
            section = sub.add_argument_group(title) if title else sub
            for names in arguments.split():
                group = section.add_mutually_exclusive_group() if "|" in names else section
                for name in names.split("|"):
                    flags = ["-o"] * (name == "--output") + [name]
                    given = _settings(name) | _SENSES.get((command, name), {})
                    if not (added := group.add_argument(*flags, **given)).option_strings:
                        taken = _USAGE[added.nargs].format(added.metavar)
                        sub.usage = f"%(prog)s {taken} [OPTIONS]"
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
    key = next((key for key in ("moves", "sources") if key in options), "words")
    if rest and (key not in options or any(text.startswith("-") for text in rest)):
        advice = ". Put --place before each word" * ("place" in options)
        parser.error(f"unrecognized arguments: {' '.join(rest)}{advice}")
    if rest:
        options[key] = [*options[key], *rest]
    return options


def is_flag(text: str) -> bool:
    return text in _OPTIONS


def _takes_value(text: str) -> bool:
    return text.startswith("--") and is_flag(text) and bool(_OPTIONS[text][0])
