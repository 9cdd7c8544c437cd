"""Second guesses by feedback: a tree's own, or the best few to learn by heart."""

from __future__ import annotations

from collections import Counter, defaultdict
from dataclasses import dataclass

from treebuild.errors import NoTreeError
from treebuild.game.description import game_line
from treebuild.game.model import Game
from treebuild.report import plural
from treebuild.search.engine import Engine
from treebuild.search.terms import NO_TREE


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
class Source:
    """The second guesses of a player, and what its whole play adds up to."""

    game: Game
    opener: str
    seconds: dict[str, str]
    units: int
    proven: bool
    estimated: bool = False
    sure: bool = True  # Every answer is solved in time.


def weights_by_feedback(game: Game, opener: str) -> dict[str, list[int]]:
    """The answers' weights, by their feedback."""
    parts = defaultdict(list)
    for word, weight in game.weight_of.items():
        parts[game.feedback(opener, word)].append(weight)
    return parts


def _sheet(
    source: Source,
    choices: dict[str, list[str]],
    units: int,
    proven: bool,
    means: list[float | None],
) -> Sheet:
    """`choices` has the words that do best after each feedback."""
    game, parts = source.game, weights_by_feedback(source.game, source.opener)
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
        source.opener,
        game.total(units),
        units / game.weight,
        most_played({colours: [word] for colours, word in second.items()}),
        second,
        {colours: len(parts[colours]) for colours in order},
        {colours: weights[colours] / game.weight for colours in order},
        proven,
        game.total(source.units),
        source.units / game.weight,
        means,
        source.estimated,
    )


def whole(source: Source) -> Sheet:
    choices = {colours: [word] for colours, word in source.seconds.items()}
    return _sheet(source, choices, source.units, source.proven, [])


def of_few_words(source: Source, engine: Engine, count: int) -> Sheet:
    made = engine.job("sheet", opener=engine.tiled([source.opener]), count=count)
    total, game = made["totals"][-1], engine.game
    if total == NO_TREE:
        keeps = "keeps" if made["proven"] else "was found that keeps"
        raise NoTreeError(
            f"no sheet of {plural(count, 'word')} {keeps} every answer within "
            f"{plural(game.limit, 'guess')}. Try more --words",
            proven=made["proven"],
        )
    means = [None if each == NO_TREE else each / game.weight for each in made["totals"]]
    return _sheet(source, made["seconds"], total, made["proven"], means)


def remarks(sheet: Sheet, source: Source) -> list[str]:
    """What a reader of the sheet is told, in the terminal and on paper. The game comes last."""
    game, mean = source.game, f"{'about ' * sheet.estimated}{sheet.tree_mean:.4f}"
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
            for colours, word in source.seconds.items()
            if colours not in sheet.second and answers.get(colours, word) != word
        ]
        lines += [f"But the tree plays {game.listing(odd, 10)}."] * bool(odd)
        lines += [f"With treeplay's moves afterwards, the mean is {mean} guesses."]
        lines += [f"Some answers take over {plural(game.limit, 'guess')}."] * (not source.sure)
    return [*lines, game_line(game)]


def _aim(game: Game) -> str:
    """What the game is played for besides the mean, if anything."""
    aims = ["objective"] * (game.rules.objective != "mean")
    return " and ".join(aims + ["promise to rare words"] * game.rules.never_lose)


def percent(chance: float) -> str:
    return "<0.1%" if 0 < chance < 0.0005 else f"{chance:.1%}"
