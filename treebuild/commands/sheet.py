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

PAPER_EMS, ROWS_ON_TWO_SHEETS = 59, 70  # Across and down, on both A4 and Letter.


@dataclass(frozen=True)
class Sheet:
    """Feedback that leaves one answer is left out."""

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
    """By lookup, or off the tree by playing each feedback that an answer can give."""
    parts: dict[str, list[int]] = {}
    for word, weight in game.weight_of.items():
        parts.setdefault(game.feedback(opener, word), []).append(weight)
    unsolved = sorted(parts.keys() - {"G" * game.length})
    if game == tree.game and opener == tree.opener:
        seconds = {colours: node.guess for colours, node in tree.root.children.items()}
        if unsolved - seconds.keys():
            raise DamagedFileError(MISMATCH)
        proven = tree.proven and len(tree.forced) < 2 and not game.rules.aim()
        return Play(game, opener, parts, seconds, tree.tally.units, proven)
    moves: dict[str, dict[str, Any]] = {}
    with Core(game, None, reporter, tree) as core:
        for colours in unsolved:
            reporter.progress("second guesses", len(moves), len(parts))
            moves[colours] = core.search("next", **core.rows([(opener, colours)]))
    units = game.weight + sum(round(m["expected"] * sum(parts[c])) for c, m in moves.items())
    estimated = any(move["estimated"] for move in moves.values())
    sure = not any(move["chance_of_losing"] for move in moves.values())
    kept = all(move["guarantee"] == "kept" for move in moves.values())
    proven = kept and not estimated and not game.rules.aim()
    seconds = {colours: move["guess"] for colours, move in moves.items()}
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


def _lines(result: Sheet, play: Play, page: str | None) -> list[str]:
    game = play.game
    opener = game.shown_tiles(game.shown(result.opener))
    rows = [
        f"{tiles(opener, colours)}  {game.shown(word)}  {percent(result.chance[colours]):>5}  "
        + f"{result.left[colours]:>4} words"
        for colours, word in result.second.items()
    ]
    *lines, name = remarks(result, play)
    said = [*(fill(line, 88) for line in lines), name]
    return [*said, f"Wrote {page}, a web page to print."] if page else [*rows, "", *said]


def remarks(sheet: Sheet, play: Play) -> list[str]:
    """What a reader of the sheet is told, in the terminal and on paper. The game comes last."""
    game, mean = play.game, f"{'about ' * sheet.estimated}{sheet.tree_mean:.4f}"
    lines = [
        f"Open with {game.shown(sheet.opener)}. Other colours leave one answer at most: play that."
    ]
    if sheet.means:
        words = ", ".join(map(game.shown, sheet.words)) or "none"
        lines += [
            f"{plural(len(sheet.words), 'word')} to remember: {words}.",
            f"With the best play afterwards, the mean is exactly {sheet.mean:.4f} guesses, "
            f"against {mean} for the full tree.",
            "It is proven that no other choice does better."
            if sheet.proven
            else "The choice of words is heuristic, so others may do better.",
            *[f"The sheet leaves aside the tree's {_aim(game)}."] * bool(_aim(game)),
        ]
    else:
        answers = {game.feedback(sheet.opener, word): word for word in game.answers}
        odd = [
            f"{game.shown(word)} after {colours}"
            for colours, word in play.seconds.items()
            if colours not in sheet.second and answers.get(colours, word) != word
        ]
        lines += [f"But the tree plays {game.listing(odd, 10)}."] * bool(odd)
        lines += [f"With treeplay's moves afterwards, the mean is {mean} guesses."]
        lines += [f"Some answers take over {plural(game.limit, 'guess')}."] * (not play.sure)
    return [*lines, game_line(game)]


def _aim(game: Game) -> str:
    """What the game is played for besides the mean, if anything."""
    aims = ["objective"] * (game.rules.objective != "mean")
    return " and ".join(aims + ["promise to rare words"] * game.rules.never_lose)


def percent(chance: float) -> str:
    return "<0.1%" if 0 < chance < 0.0005 else f"{chance:.1%}"


def _page(sheet: Sheet, play: Play) -> str:
    game = play.game
    opener = game.shown(sheet.opener)
    tiles = [
        escape(tile.upper() if opener.isascii() else tile) for tile in game.shown_tiles(opener)
    ]
    # In ems: the tiles and their marks, the word to play, and its chance.
    width = 2.15 * game.length + (0.75 if opener.isascii() else 1.2) * len(opener) + 4.2
    fit = list(sheet.second)[: ROWS_ON_TWO_SHEETS * max(int((PAPER_EMS + 1) / (width + 1)), 1)]

    def row(colours: str) -> str:
        painted = "".join(f'<i class="{c}">{t}</i>' for t, c in zip(tiles, colours, strict=True))
        return (
            f'<li><span dir="auto">{painted}</span><code>{colours}</code>'
            f"<b>{escape(game.shown(sheet.second[colours]))}</b>"
            f"{escape(percent(sheet.chance[colours]))}</li>"
        )

    rest = list(sheet.chance.values())[len(fit) :]
    return Template(source("sheet.html").decode()).substitute(
        title=escape(f"Second guesses after {opener}"),
        remarks=escape(" ".join(remarks(sheet, play))),
        width=f"{width:.1f}",
        rows="\n".join(map(row, fit)),
        rest=f"There was no room for {len(rest):,} rarer rows, which are {sum(rest):.1%} of games."
        * bool(rest),
    )
