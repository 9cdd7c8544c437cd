"""`sheet`: the player's second guesses by feedback, or the best few to learn by heart."""

import datetime
from collections import Counter
from dataclasses import dataclass
from html import escape
from string import Template
from textwrap import fill
from typing import Any

from treebuild.choosing.options import Options, with_history
from treebuild.commands.common import only_in_normal_mode, open_core
from treebuild.commands.saving import refuse_overlap
from treebuild.commands.text import Printout, game_line, tiles
from treebuild.core import NO_TREE, Core
from treebuild.errors import DamagedFileError, NoTreeError
from treebuild.game.model import Game
from treebuild.game.types import History, Mode, Path, check_types, whole_number
from treebuild.report import WARN, Reporter, Silent, plural
from treebuild.tree.file import locate
from treebuild.tree.lookup import MISMATCH
from treebuild.tree.model import Tree, game_of, tree_to_play
from treebuild.tree.storage import check_writable, is_stream, write_file
from treebuild.web import source

ORDER = "The rows are in order of their tiles: grey comes first, then yellow, then green."


@dataclass(frozen=True)
class Sheet:
    """`second`, `left` and `chance` are for feedback that leaves several answers."""

    opener: str
    total: int | float
    mean: float
    words: list[str]  # The most played first.
    second: dict[str, str]  # The likeliest feedback first.
    left: dict[str, int]  # The answers after each feedback,
    chance: dict[str, float]  # and how likely it is.
    proven: bool  # No other words, as many, do better.
    tree_total: int | float
    tree_mean: float
    means: list[float | None]  # For chosen words: with one, with two, and so on.
    estimated: bool  # The player's figures are not exact. Those for chosen words always are.
    rest: dict[str, str]  # The word to play after any other feedback that can occur.


@dataclass(frozen=True)
class Play:
    """The second guesses of a player, and what its whole play adds up to."""

    game: Game
    opener: str
    parts: dict[str, list[int]]  # The answers' weights, by their feedback.
    seconds: dict[str, str]
    units: int
    proven: bool
    estimated: bool = False
    sure: bool = True  # Every answer is solved in time.


def sheet(
    tree: Tree | Path | None = None,
    *,
    opener: str | None = None,
    mode: Mode | None = None,
    history: History | None = None,
    date: datetime.date | str | None = None,
    words: int | None = None,
    output: Path | None = None,
    threads: int | None = None,
    memory: int | None = None,
    reporter: Reporter = WARN,
) -> Sheet:
    """The player's second guesses, or the best few `words` for that. `output` gets a web page."""
    return _sheet_and_play(**locals())[0]


def _sheet_and_play(
    tree: Tree | Path | None,
    reporter: Reporter,
    opener: str | None = None,
    words: int | None = None,
    output: Path | None = None,
    **given: Any,
) -> tuple[Sheet, Play]:
    options = Options(**given)
    check_types({"reporter": reporter})
    if output is not None:
        check_writable(output)
        path = tree if isinstance(tree, Tree) else locate(tree, Silent(), options.mode)
        refuse_overlap({"the tree": path, "history": options.history}, {"output": output})
    tree = tree_to_play(tree, options.mode, reporter)
    tree.game.rules.need_colours("a sheet")
    game = with_history(game_of(tree, options.mode, False), options, reporter)
    opener = tree.opener if opener is None else game.accepted(opener)
    if words is not None:
        words = whole_number("words", words, 1, 10**6)
        only_in_normal_mode(game, "words")
    play = play_of(game, tree, opener, reporter)
    if words is None:
        choices = {colours: [word] for colours, word in play.seconds.items()}
        result = _sheet(play, choices, play.units, play.proven, [])
    else:
        plain = game.with_rules(objective="mean", within=0, never_lose=False)
        with open_core(options._replace(game=plain), reporter) as core:
            result = of_few_words(play, core, words)
    if output is not None:
        write_file(output, _page(result, play).encode())
    return result, play


def play_of(game: Game, tree: Tree, opener: str, reporter: Reporter) -> Play:
    """For each feedback that can occur: by lookup, or else by the player's plan."""
    parts: dict[str, list[int]] = {}
    for word, weight in game.weight_of.items():
        parts.setdefault(game.feedback(opener, word), []).append(weight)
    for word in game.others if game.daily_model else game.promised:  # A real secret may be rare.
        parts.setdefault(game.feedback(opener, word), [])
    unsolved = sorted(parts.keys() - {"G" * game.length})
    stored = game == tree.game and opener == tree.opener
    seconds = {colours: node.guess for colours, node in tree.root.children.items() if stored}
    lacking = [colours for colours in unsolved if colours not in seconds]
    if stored and any(map(parts.get, lacking)):  # A tree may lack only the rare words.
        raise DamagedFileError(MISMATCH)
    moves: dict[str, dict[str, Any]] = {}
    if lacking:
        with Core(game, None, reporter, tree) as core:
            for colours in lacking:
                reporter.progress("second guesses", len(moves), len(lacking))
                moves[colours] = core.search("next", **core.rows([(opener, colours)]))
    seconds |= {colours: move["guess"] for colours, move in moves.items()}
    if stored:
        proven = tree.proven and len(tree.forced) < 2 and not game.rules.aim()
        return Play(game, opener, parts, seconds, tree.tally.units, proven)
    moves = {colours: move for colours, move in moves.items() if parts[colours]}
    units = game.weight + sum(round(m["expected"] * sum(parts[c])) for c, m in moves.items())
    estimated = any(move["estimated"] for move in moves.values())
    sure = not any(move["chance_of_losing"] for move in moves.values())
    kept = all(move["guarantee"] == "kept" for move in moves.values())
    proven = kept and not estimated and not game.rules.aim()
    return Play(game, opener, parts, seconds, units, proven, estimated, sure)


def _sheet(
    play: Play, choices: dict[str, list[str]], units: int, proven: bool, means: list[float | None]
) -> Sheet:
    """`choices` has the words that do best after each feedback."""
    game, parts = play.game, play.parts
    weights = {colours: sum(part) for colours, part in parts.items() if len(part) > 1}
    order = sorted(weights, key=lambda colours: (-weights[colours], colours))

    def most_played(options: dict[str, list[str]]) -> list[str]:
        use: Counter[str] = Counter()
        for colours in order:
            use.update(dict.fromkeys(options[colours], weights[colours]))
        return sorted(use, key=lambda word: (word in game.slurs, -use[word], word))

    # Of words that tie, the one that is played most is the easiest to remember.
    favourites = most_played(choices)
    second = {colours: min(choices[colours], key=favourites.index) for colours in order}
    rest = {c: play.seconds[c] for c in sorted(parts.keys() - second.keys() - {"G" * game.length})}
    if means:  # The figures for chosen words take a lone answer to be played at once.
        rest |= {
            c: word for word in game.answers if (c := game.feedback(play.opener, word)) in rest
        }
    return Sheet(
        play.opener,
        game.total(units),
        units / game.weight,
        most_played({colours: [word] for colours, word in second.items()}),
        second,
        {colours: len(parts[colours]) for colours in order},
        {colours: weights[colours] / game.weight for colours in order},
        proven,
        game.total(play.units),
        play.units / game.weight,
        means,
        play.estimated,
        rest,
    )


def of_few_words(play: Play, core: Core, count: int) -> Sheet:
    made = core.search("sheet", opener=core.tiled([play.opener]), count=count)
    total, game = made["totals"][-1], core.game
    if total == NO_TREE:
        keeps = "keeps" if made["proven"] else "was found that keeps"
        raise NoTreeError(
            f"no sheet of {plural(count, 'word')} {keeps} every answer within "
            f"{plural(game.limit, 'guess')}. Try more `words`",
            proven=made["proven"],
        )
    means = [None if each == NO_TREE else each / game.weight for each in made["totals"]]
    return _sheet(play, made["seconds"], total, made["proven"], means)


def printout(reporter: Reporter, **arguments: Any) -> Printout:
    result, play = _sheet_and_play(**arguments, reporter=reporter)
    if (page := arguments.get("output")) and is_stream(page):
        return Printout()
    return Printout(lambda: result, lambda: _lines(result, play, page))


def _rows(sheet: Sheet, play: Play) -> list[tuple[str, str, str]]:
    """Each feedback with its word and its chance, in the order of a dictionary."""
    words, game = sheet.second | sheet.rest, play.game
    return [
        (colours, game.shown(words[colours]), percent(sum(play.parts[colours]) / game.weight))
        for colours in sorted(words, key=lambda colours: list(map("BYG".index, colours)))
    ]


def _lines(result: Sheet, play: Play, page: str | None) -> list[str]:
    opener = play.game.shown_tiles(play.game.shown(result.opener))
    rows = [
        f"{tiles(opener, colours)}  {word}  {chance:>5}"
        + f"  {len(play.parts[colours]):>4} words" * (colours in result.second)
        for colours, word, chance in _rows(result, play)
    ]
    *lines, name = remarks(result, play)
    said = [*(fill(line, 88) for line in lines), name]
    return [*said, f"Wrote {page}, a web page to print."] if page else [*rows, "", *said]


def remarks(sheet: Sheet, play: Play) -> list[str]:
    """What a reader of the sheet is told, in the terminal and on paper. The game comes last."""
    game, mean = play.game, f"{'about ' * sheet.estimated}{sheet.tree_mean:.4f}"
    lines = [f"Open with {game.shown(sheet.opener)}. {ORDER}"]
    if sheet.means:
        words = ", ".join(map(game.shown, sheet.words)) or "none"
        lines += [
            f"{plural(len(sheet.words), 'word')} to remember: {words}.",
            f"With the best play afterwards, the mean is exactly {sheet.mean:.4f} guesses, "
            f"against {mean} with the best second word each time.",
            "It is proven that no other choice does better."
            if sheet.proven
            else "The choice of words is heuristic, so others may do better.",
            *["The sheet aims only for the fewest guesses on average."] * bool(game.rules.aim()),
        ]
    else:
        lines += [f"With treeplay's moves afterwards, the mean is {mean} guesses."]
        lines += [f"Some answers take over {plural(game.limit, 'guess')}."] * (not play.sure)
    return [*lines, game_line(game)]


def percent(chance: float) -> str:
    return "<0.1%" if chance < 0.0005 else f"{chance:.1%}"


def _page(sheet: Sheet, play: Play) -> str:
    game = play.game
    opener = game.shown(sheet.opener)
    tiles = [
        escape(tile.upper() if opener.isascii() else tile) for tile in game.shown_tiles(opener)
    ]
    # In ems: the tiles and their marks, the word to play, and its chance.
    width = 2.15 * game.length + (0.75 if opener.isascii() else 1.2) * len(opener) + 4.2

    def row(colours: str, word: str, chance: str) -> str:
        painted = "".join(f'<i class="{c}">{t}</i>' for t, c in zip(tiles, colours, strict=True))
        return (
            f'<li><span dir="auto">{painted}</span><code>{colours}</code>'
            f"<b>{escape(word)}</b>{escape(chance)}</li>"
        )

    return Template(source("sheet.html").decode()).substitute(
        title=escape(f"Second guesses after {opener}"),
        remarks=escape(" ".join(remarks(sheet, play))),
        width=f"{width:.1f}",
        rows="\n".join(row(*each) for each in _rows(sheet, play)),
    )
