"""What the commands that search have in common: their game, their core and their strategy."""

from treebuild.choosing.options import Options, make_game, with_history
from treebuild.core import Core, Record, allowance
from treebuild.errors import InputError
from treebuild.game.builtin import DAILY
from treebuild.game.model import MAX_WORDS, Game
from treebuild.game.types import Path, whole_number
from treebuild.report import Reporter
from treebuild.tree.file import shipped
from treebuild.tree.model import Tree, game_of, load, tree_to_play

DEFAULT_TOP_K = 10
_WITH_A_TREE = {"mode", "history", "date", "allow_offensive", "threads", "memory", "game"}


def open_core(
    options: Options, reporter: Reporter, tree: Tree | None = None, repeatable: bool = False
) -> Core:
    resources = allowance(options.threads, options.memory, repeatable)
    return Core(make_game(options, reporter), resources, reporter, tree)


def as_played(
    options: Options, tree: Tree | Path | None, reporter: Reporter, boards: int | None = None
) -> tuple[Options, Tree | None]:
    """`options` with their `game` as the player would have it, and its tree.

    Options that describe a game of their own leave no tree. They start from the real game.
    """
    if several := boards is not None:
        if options.never_lose or options.objective not in (None, "mean"):
            raise InputError("several boards have one aim: leave out `objective` and `never_lose`")
        options = options._replace(max_guesses=None)  # It is for all the boards together.
    own = options.given() - _WITH_A_TREE
    if tree is None and (own or options.game):
        if not own & {"answers", "weights"}:
            options = (
                options._replace(answers="original") if several else options._replace(weights=DAILY)
            )
        game = make_game(options, reporter)
    else:
        tree = tree_to_play(tree, options.mode, reporter, several)
        if own:
            raise InputError(f"`tree` sets the game, so leave out `{min(own)}`")
        game = options.game or with_history(
            game_of(tree, options.mode, options.allow_offensive), options, reporter
        )
    if several:
        game.rules.need_colours("play on several boards")
    return options._replace(game=game), tree


def shipped_opener(game: Game) -> Record:
    """That of the best shipped tree for exactly this game, if there is one, and its source."""
    trees = [(name, tree) for name, path in shipped().items() if (tree := load(path)).game == game]
    for name, tree in sorted(trees, key=lambda pair: (pair[1].primary, pair[1].tally.units)):
        return {"opener": tree.opener, "source": f"the shipped tree {name}"}
    return {}


def beam_width(top_k: int | None) -> int:
    return 0 if top_k is None else whole_number("top_k", top_k, 1, MAX_WORDS)


def rule_of_thumb(name: str | None, top_k: int | None) -> tuple[str | None, int]:
    """The rule of thumb that `name` stands for, if it is one, and the width of the search."""
    if name is None:
        return None, beam_width(top_k)
    from treebuild.strategies import STRATEGIES, check_name

    if check_name(name) == "top-k":
        return None, beam_width(top_k) or DEFAULT_TOP_K
    if top_k is not None:
        raise InputError(f"`top_k` does not apply to the strategy {name}")
    return name if name in STRATEGIES else None, 0


def only_for_the_mean(game: Game) -> None:
    if game.rules.aim():
        raise InputError("rules of thumb have no objective: leave out `objective` and `never_lose`")


def only_in_normal_mode(game: Game, option: str) -> None:
    if game.rules.mode != "normal":
        raise InputError(
            f"`{option}` is for normal mode. In {game.rules.mode} mode a second word is often "
            "illegal, which frees the play, so the best would be one that is never played"
        )
