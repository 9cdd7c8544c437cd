"""Second guesses by feedback: a tree's own, or the best few to learn by heart."""

from __future__ import annotations

from collections import Counter, defaultdict
from dataclasses import dataclass

from treebuild.errors import NoTreeError
from treebuild.report import plural
from treebuild.search.engine import Engine
from treebuild.search.terms import NO_TREE
from treebuild.tree.model import Tree


@dataclass(frozen=True)
class Sheet:
    """`total` and `mean` are exact. Feedback that leaves one answer is left out."""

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


def _sheet(
    tree: Tree, choices: dict[str, list[str]], units: int, proven: bool, means: list[float | None]
) -> Sheet:
    """`choices` has the words that do best after each feedback."""
    game, parts = tree.game, defaultdict(list)
    for word, weight in game.weight_of.items():
        parts[game.feedback(tree.opener, word)].append(weight)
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
        tree.opener,
        game.total(units),
        units / game.weight,
        most_played({colours: [word] for colours, word in second.items()}),
        second,
        {colours: len(parts[colours]) for colours in order},
        {colours: weights[colours] / game.weight for colours in order},
        proven,
        tree.total,
        tree.mean,
        means,
    )


def of_tree(tree: Tree) -> Sheet:
    choices = {colours: [node.guess] for colours, node in tree.root.children.items()}
    proven = tree.proven and len(tree.forced) < 2 and not _aim(tree)
    return _sheet(tree, choices, tree.tally.units, proven, [])


def of_few_words(tree: Tree, engine: Engine, count: int) -> Sheet:
    made = engine.job("sheet", opener=engine.tiled([tree.opener]), count=count)
    total, game = made["totals"][-1], engine.game
    if total == NO_TREE:
        keeps = "keeps" if made["proven"] else "was found that keeps"
        raise NoTreeError(
            f"no sheet of {plural(count, 'word')} {keeps} every answer within "
            f"{plural(game.limit, 'guess')}. Try more --words",
            proven=made["proven"],
        )
    means = [None if each == NO_TREE else each / game.weight for each in made["totals"]]
    return _sheet(tree, made["seconds"], total, made["proven"], means)


def remarks(sheet: Sheet, tree: Tree) -> list[str]:
    """What a reader of the sheet is told, in the terminal and on paper."""
    game = tree.game
    lines = [
        f"Open with {game.shown(sheet.opener)}. Other colours leave one answer at most: play that."
    ]
    if not sheet.means:
        answers = {game.feedback(sheet.opener, word): word for word in game.answers}
        odd = [
            f"{game.shown(node.guess)} after {colours}"
            for colours, node in tree.root.children.items()
            if colours not in sheet.second and answers.get(colours, node.guess) != node.guess
        ]
        lines += [f"But the tree plays {game.listing(odd, 10)}."] * bool(odd)
        return [*lines, f"With the tree's play afterwards, the mean is {sheet.mean:.4f} guesses."]
    words = ", ".join(map(game.shown, sheet.words)) or "none"
    return [
        *lines,
        f"{plural(len(sheet.words), 'word')} to remember: {words}.",
        f"With the best play afterwards, the mean is exactly {sheet.mean:.4f} guesses, "
        f"against {sheet.tree_mean:.4f} for the full tree.",
        "It is proven that no other choice does better."
        if sheet.proven
        else "The choice of words is heuristic, so others may do better.",
        *[f"The sheet leaves aside the tree's {_aim(tree)}."] * bool(_aim(tree)),
    ]


def _aim(tree: Tree) -> str:
    """What the tree is for besides the mean, if anything."""
    aims = ["objective"] * (tree.objective != "mean") + ["promise to rare words"] * tree.never_lose
    return " and ".join(aims)


def percent(chance: float) -> str:
    return "<0.1%" if 0 < chance < 0.0005 else f"{chance:.1%}"
