"""The functions behind the commands. Keyword arguments mirror the flags; see docs/python.md."""

from __future__ import annotations

import math
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import ExitStack, closing, contextmanager
from typing import TYPE_CHECKING, cast, overload

from treebuild.errors import InputError, VerificationError
from treebuild.game import builtin
from treebuild.game.model import MAX_WORDS, Game
from treebuild.game.options import GameOptions, make_game, whole_number
from treebuild.game.rules import Move
from treebuild.game.sources import Path, Words, read_source, refuse_too_many
from treebuild.game.types import Format, check_types
from treebuild.report import Reporter
from treebuild.tree.model import Tree, load
from treebuild.tree.storage import check_writable, refuse_overlap

# Each function imports what it needs, so that no command pays for another's start-up.
if TYPE_CHECKING:
    from typing_extensions import Unpack

    from treebuild.analysis.advice import Advice
    from treebuild.analysis.audit import Audit
    from treebuild.analysis.compare import Performance
    from treebuild.analysis.league import Placed, Ranked
    from treebuild.analysis.review import Review
    from treebuild.search.engine import Engine
    from treebuild.tree.figures import Diff

DEFAULT_TOP_K = 10
_WARN = Reporter()


class SearchOptions(GameOptions, total=False):
    threads: int | None
    memory: int | None
    game: Game | None  # In place of the options that describe one.


class RankOptions(SearchOptions, total=False):
    openers: Words | None
    after: str | Sequence[str] | None
    top_k: int | None
    time_limit: float | None
    journal: Path | None
    scheduler: str | None
    reporter: Reporter


@contextmanager
def _set_up(
    options: SearchOptions, reporter: Reporter, repeatable: bool = False, **outputs: Path | None
) -> Iterator[tuple[Game, Callable[[Game], Engine]]]:
    """The game, and a way to start engines for it or for its positions. They end with the block."""
    from treebuild.search.engine import Engine
    from treebuild.search.resources import allot

    refuse_overlap(options, outputs)
    threads, memory = options.pop("threads", None), options.pop("memory", None)
    with ExitStack() as engines:

        def start(game: Game) -> Engine:
            engine = Engine(game, allot(game, threads, memory, repeatable), reporter)
            return engines.enter_context(closing(engine))

        yield options.pop("game", None) or make_game(options, reporter), start


def _width(top_k: int | None) -> int:
    return 0 if top_k is None else whole_number("--top-k", top_k, 1, MAX_WORDS)


def _check_seconds(time_limit: float | None) -> None:
    if time_limit is not None and not (
        isinstance(time_limit, (int, float)) and 0 < time_limit <= math.inf
    ):
        raise InputError(f"--time-limit must be a positive number of seconds, not {time_limit!r}")


def _strategy(name: str | None, top_k: int | None) -> tuple[str | None, int]:
    """The rule of thumb that `name` stands for, if it is one, and the width of the search."""
    if name is None:
        return None, _width(top_k)
    from treebuild.analysis.strategies import STRATEGIES, check_name

    if check_name(name) == "top-k":
        return None, _width(top_k) or DEFAULT_TOP_K
    if top_k is not None:
        raise InputError(f"--top-k does not apply to the strategy {name}")
    return name if name in STRATEGIES else None, 0


def _only_for_the_mean(game: Game) -> None:
    if not game.is_plain:
        raise InputError("rules of thumb have no objective: leave out --objective and --never-lose")


def compile(
    opener: str | Sequence[str] | None = None,
    *,
    top_k: int | None = None,
    time_limit: float | None = None,
    budget: int | None = None,
    strategy: str | None = None,
    seed: int = 0,
    fallback: bool = True,
    fallback_price: float = 0,
    certificate: Path | None = None,
    reporter: Reporter = _WARN,
    **options: Unpack[SearchOptions],
) -> Tree:
    """The tree with the fewest expected guesses, for `opener` or for the best of all.

    Raises NoTreeError if there is none, and on Ctrl-C `Interrupted` with the best tree so far.
    """
    check_types(locals())
    from treebuild.search.compiler import compile_tree
    from treebuild.search.terms import UNLIMITED

    heuristic, width = _strategy(strategy, top_k)
    _check_seconds(time_limit)
    work = UNLIMITED if budget is None else whole_number("--budget", budget, 1, 10**12) * 10**6
    if budget and heuristic:
        raise InputError("--budget limits a search, and does not apply to a rule of thumb")
    if not (isinstance(fallback_price, (int, float)) and 0 <= fallback_price < math.inf):
        raise InputError(f"--fallback-price must be a number, 0 or more, not {fallback_price!r}")
    if fallback_price and (heuristic or width or certificate or not fallback):
        raise InputError(
            "--fallback-price needs the exact search, fallback words and no certificate"
        )
    if certificate is not None:
        if heuristic or width:
            raise InputError("--certificate needs the exact search, without --top-k or --strategy")
        check_writable(certificate)
    with _set_up(options, reporter, budget is not None, certificate=certificate) as (game, start):
        forced, extra = game.opening(opener), game.others if fallback else ()
        if game.never_lose and not fallback:
            raise InputError("--never-lose solves every accepted word, so leave out --no-fallback")
        if fallback_price and (game.never_lose or game.objective == "wins"):
            raise InputError("--fallback-price does not go with --never-lose or --objective wins")
        if heuristic:
            _only_for_the_mean(game)
            from treebuild.analysis.growth import strategy_tree

            return strategy_tree(start(game), heuristic, forced, seed, time_limit, extra)
        engine, price = start(game), fallback_price and fallback_price / game.total(1)

        def search() -> Tree:
            with engine.within(time_limit):
                return compile_tree(engine, forced, width, extra, price=price, budget=work)

        if certificate is None:
            return search()
        from treebuild.search.certify import certified

        return certified(engine, forced, search, certificate)


@overload
def rank(*, place: str, **options: Unpack[RankOptions]) -> Placed: ...
@overload
def rank(
    top: int = ...,
    *,
    all: bool = ...,
    place: None = None,
    by: str | None = ...,
    seed: int = ...,
    **options: Unpack[RankOptions],
) -> list[Ranked]: ...
def rank(
    top: int = 10,
    *,
    all: bool = False,
    place: str | None = None,
    openers: Words | None = None,
    after: str | Sequence[str] | None = None,
    by: str | None = None,
    seed: int = 0,
    top_k: int | None = None,
    time_limit: float | None = None,
    journal: Path | None = None,
    scheduler: str | None = None,
    reporter: Reporter = _WARN,
    **options: Unpack[SearchOptions],
) -> list[Ranked] | Placed:
    """The `top` openers, best first; or with `after`, the best fixed guesses to follow those.

    With `place`, where that word stands. On Ctrl-C, raises `Interrupted` with the result so far.
    """
    check_types(locals())
    from treebuild.analysis import league
    from treebuild.search.contest import hold
    from treebuild.search.ranking import Question, Standings, score_of

    heuristic, width = _strategy(by, top_k)
    _check_seconds(time_limit)
    top = 0 if all or place is not None else whole_number("--top", top, 1, 10**9)
    with _set_up(options, reporter) as (game, start):
        if journal is not None and options.get("weights") == builtin.DAILY:
            game = _model_of(journal, game, reporter)
        question = Question(tuple(game.opening(after)), top, width)
        field = None if openers is None else _field(game, openers, reporter)
        place = None if place is None else game.accepted(place)
        if heuristic and (after or place or journal or scheduler):
            raise InputError(
                f"--by {heuristic} only scores words: "
                "leave out --after, --place, --journal and --scheduler"
            )
        if after and game.mode != "normal":
            reporter.note(
                "where a fixed guess is illegal, its total counts the best legal one instead"
            )
        with (engine := start(game)).within(time_limit):
            if heuristic:
                from treebuild.analysis.strategies import score_openers

                scored = score_openers(engine, heuristic, field, seed)[: top or None]
                return [league.Ranked(word, None, None, False, score) for word, score in scored]
            if place:
                question = question._replace(limit=score_of(engine, question, place))
            standings = Standings(engine, question, field or game.words)
            if place:
                return league.placed(standings, place, lambda: hold(standings, journal, scheduler))
            return league.ranked(standings, lambda: hold(standings, journal, scheduler), bool(by))


def _model_of(journal: Path, game: Game, reporter: Reporter) -> Game:
    """A journal may be for the daily model with its slurs as answers. It then keeps to that."""
    from treebuild.search.journal import is_about

    weights = builtin.commonness()
    answers = sorted({*game.answers, *game.slurs.intersection(weights)})
    if len(answers) == len(game.answers) or not weights.keys() >= set(answers):
        return game
    others = sorted(set(game.others).difference(answers))
    whole = game.changed(answers=answers, others=others, weights=[weights[w] for w in answers])
    if not is_about(journal, whole):
        return game
    reporter.note(
        "this journal counts slurs as answers, as --allow-offensive does, so it goes on so"
    )
    return whole


def _field(game: Game, openers: Words, reporter: Reporter) -> list[str]:
    source = read_source(openers, "--openers", reporter, refuse_too_many, game.tiling)
    if not source.words:
        raise source.text.error(0, "there are no words in it")
    accepted, field = set(game.words), set()
    for index, word in enumerate(source.words):
        try:
            spelled = game.spell(word)
            field.add(spelled if spelled in accepted else game.accepted(word))
        except InputError as error:
            raise source.error(index, str(error)) from None
    return sorted(field)


def _take_game(tree: Tree | Path | None, options: SearchOptions, reporter: Reporter) -> Tree | None:
    """Puts the tree's game in `options`, as the player would have it. Returns the tree."""
    if tree is None:
        return None
    from treebuild.player import game_of

    tree = _tree(tree)
    if fixed := options.keys() - {
        "mode",
        "history",
        "allow_offensive",
        "threads",
        "memory",
        "game",
    }:
        raise InputError(f"--tree sets the game, so leave out --{min(fixed).replace('_', '-')}")
    if not options.get("game"):
        changes = options.get("mode"), options.get("history"), bool(options.get("allow_offensive"))
        options["game"] = game_of(tree, *changes, reporter)
    return tree


def advise(
    moves: Iterable[str | Move] = (),
    *,
    top: int = 10,
    by: str | None = None,
    seed: int = 0,
    time_limit: float | None = None,
    tree: Tree | Path | None = None,
    reporter: Reporter = _WARN,
    **options: Unpack[SearchOptions],
) -> Advice:
    """The best next guesses after `moves`, each "crane=BBYBB" or ("crane", "BBYBB")."""
    check_types(locals())
    from treebuild.analysis import advice
    from treebuild.game.moves import read_moves

    heuristic, _ = _strategy(by, None)
    _check_seconds(time_limit)
    top = whole_number("--top", top, 1, 10**9)
    followed = _take_game(tree, options, reporter)
    with _set_up(options, reporter) as (game, start):
        return advice.advise(
            game,
            read_moves(game, moves),
            top,
            heuristic,
            seed,
            time_limit,
            followed,
            start,
            reporter,
        )


def review(
    words: Iterable[str],
    *,
    time_limit: float | None = None,
    tree: Tree | Path | None = None,
    reporter: Reporter = _WARN,
    **options: Unpack[SearchOptions],
) -> Review:
    """Grade a game. The last of `words` is the secret."""
    check_types(locals())
    from treebuild.analysis.review import review

    _check_seconds(time_limit)
    followed = _take_game(tree, options, reporter)
    with _set_up(options, reporter) as (game, start):
        return review(
            game,
            words.split() if isinstance(words, str) else list(words),
            time_limit,
            followed,
            start,
            reporter,
        )


def compare(
    strategies: str | Iterable[str] | None = None,
    *,
    opener: str | Sequence[str] | None = None,
    top_k: int | None = None,
    seed: int = 0,
    plot: Path | None = None,
    reporter: Reporter = _WARN,
    **options: Unpack[SearchOptions],
) -> list[Performance]:
    """Play every answer with each strategy; by default, with all of them."""
    check_types(locals())
    from treebuild.analysis.compare import compare
    from treebuild.analysis.strategies import NAMES, check_name

    if isinstance(strategies, str):
        strategies = strategies.split(",")
    names = list(dict.fromkeys(check_name(str(name).strip()) for name in strategies or NAMES))
    width = _width(top_k) or DEFAULT_TOP_K
    if plot is not None:
        from treebuild.analysis import plot as drawing

        drawing.file_type(plot)
    with _set_up(options, reporter, plot=plot) as (game, start):
        _only_for_the_mean(game)
        results = compare(start(game), names, game.opening(opener), width, seed)
        if plot is not None:
            drawing.draw(results, game.max_guesses, plot)
        return results


def audit(
    opener: str | Sequence[str] | None = None,
    *,
    seed: int = 0,
    reporter: Reporter = _WARN,
    **options: Unpack[SearchOptions],
) -> Audit:
    """Whether every answer can be won, the traps, what to drop, and each answer's difficulty."""
    check_types(locals())
    from treebuild.analysis.audit import audit

    seed = whole_number("--seed", seed, 0, 2**63)
    with _set_up(options, reporter, repeatable=True) as (game, start):
        return audit(game, game.opening(opener), seed, start, reporter)


def _tree(tree: Tree | Path) -> Tree:
    return tree if isinstance(tree, Tree) else load(tree)


def info(tree: Tree | Path, *, plot: Path | None = None) -> dict[str, object]:
    """A tree's summary. `plot` gets its histogram and its first split."""
    check_types(locals())
    loaded = _tree(tree)
    if plot is not None:
        from treebuild.analysis.plot import draw_tree

        refuse_overlap({"tree": tree}, {"plot": plot})
        draw_tree(loaded, plot)
    return loaded.summary()


def diff(first: Tree | Path, second: Tree | Path, *, plot: Path | None = None) -> Diff:
    """Two trees side by side, on the answers that they share."""
    check_types(locals())
    from treebuild.tree.figures import diff

    result = diff(_tree(first), _tree(second))
    if plot is not None:
        from treebuild.analysis.plot import draw_diff

        refuse_overlap({"the first tree": first, "the second tree": second}, {"plot": plot})
        draw_diff(result, plot)
    return result


def export(
    tree: Tree | Path,
    format: Format,
    *,
    all: bool = False,
    depth: int | None = None,
    also: Iterable[Tree | Path] = (),
) -> str:
    """A tree as "lines", "text", "json", "dot", "html" or "js". `all` adds the fallback words.

    A page offers the trees in `also` as other ways to play.
    """
    check_types(locals())
    from pathlib import PurePath

    from treebuild.tree.export import export

    (name, first), *others = (
        (given.opener, given) if isinstance(given, Tree) else (PurePath(given).stem, load(given))
        for given in [tree, *([also] if isinstance(also, str) else also)]
    )
    return export(first, format, all=all, depth=depth, name=name, also=others)


def import_tree(path: Path, *, reporter: Reporter = _WARN, **options: Unpack[GameOptions]) -> Tree:
    """Read a tree in the lines, text or json format, and check it against the game."""
    check_types(locals())
    from treebuild.game.text import read_text
    from treebuild.tree.importing import read_tree

    game = make_game(options, reporter)
    return read_tree(read_text(path, game.tiling), game)


def verify(
    tree: Tree | Path | None = None,
    *,
    certificate: Path | None = None,
    threads: int | None = None,
    reporter: Reporter = _WARN,
    **options: Unpack[GameOptions],
) -> dict[str, object]:
    """Replay a tree, check a certificate, or both. Returns what `--json` prints.

    Raises VerificationError if either is wrong, or is not for the game that `options` describe.
    Only a certificate shows that a tree is optimal.
    """
    check_types(locals())
    from treebuild.tree import replay

    if tree is None and certificate is None:
        raise InputError("give a tree, a certificate or both")
    if threads is not None:
        threads = whole_number("--threads", threads, 1, 1024)
    wanted = make_game(options, reporter) if options else None

    def identify(game: Game) -> dict[str, object]:
        if wanted and (differences := wanted.differences(game)):
            raise VerificationError(
                f"it is for another game than the options describe: "
                f"{', '.join(differences)} not the same"
            )
        return {"lists": _list_names(game)}

    if tree is not None:
        tree = _tree(tree)
        names = identify(tree.game)
        replay.verify(tree)
        if certificate is None:
            return {**tree.summary(), **names, "certified": False}
    from treebuild.proof.verdict import certified
    from treebuild.tree.certificate import load as load_certificate

    proof = load_certificate(cast("Path", certificate))
    return {**identify(proof.game), **certified(tree, proof, reporter, threads)}


def _list_names(game: Game) -> dict[str, str | None]:
    weights = None
    if game.weights:
        lines = [f"{word} {game.total(weight)}" for word, weight in game.weight_of.items()]
        daily = game.exponent == 0 and game.has_daily_weights
        weights = builtin.DAILY if daily else builtin.name_of(lines)
    return {
        "answers": builtin.name_of(game.answers),
        "guesses": builtin.name_of(game.words),
        "weights": weights,
    }
