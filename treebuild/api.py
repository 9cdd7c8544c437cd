"""The functions behind the commands. Keyword arguments mirror the flags; see docs/python.md."""

from __future__ import annotations

import math
from collections.abc import Callable, Iterable, Sequence
from typing import TYPE_CHECKING, NamedTuple, cast

from treebuild.errors import InputError, Interrupted
from treebuild.game.model import MAX_WORDS, Game
from treebuild.game.options import GameOptions, Path, Words, make_game, read_source, whole_number
from treebuild.game.rules import Move
from treebuild.report import Reporter, plural
from treebuild.tree.file import load
from treebuild.tree.model import Tree
from treebuild.tree.storage import check_writable

# Each function imports what it needs, so that no command pays for another's start-up.
if TYPE_CHECKING:
    from typing_extensions import Unpack

    from treebuild.analysis.advice import Advice
    from treebuild.analysis.compare import Performance
    from treebuild.analysis.review import Review
    from treebuild.search.engine import Engine

DEFAULT_TOP_K = 10
_WARN = Reporter()


class SearchOptions(GameOptions, total=False):
    threads: int | None
    memory: int | None


class Ranked(NamedTuple):
    """`total` and `mean` are None if no tree was found; if also `proven`, none fits the cap."""

    opener: str
    total: int | float | None
    mean: float | None
    proven: bool
    score: float | None = None


def _set_up(options: SearchOptions, reporter: Reporter) -> tuple[Game, Callable[[Game], Engine]]:
    """The game, and a way to start an engine for it or for a position in it."""
    from treebuild.search.engine import Engine
    from treebuild.search.resources import allot

    threads, memory = options.pop("threads", None), options.pop("memory", None)
    return make_game(options, reporter), lambda game: Engine(game, allot(game, threads, memory))


def _forced(game: Game, opener: str | Sequence[str] | None) -> list[str]:
    if opener is None:
        return []
    if isinstance(opener, str):
        opener = [opener] if len(opener) <= game.length else opener.split(",")
    return [game.accepted(word) for word in opener]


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


def compile(
    opener: str | Sequence[str] | None = None,
    *,
    top_k: int | None = None,
    time_limit: float | None = None,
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
    from treebuild.search.compiler import Compiler

    rule, width = _strategy(strategy, top_k)
    _check_seconds(time_limit)
    if not (isinstance(fallback_price, (int, float)) and 0 <= fallback_price < math.inf):
        raise InputError(f"--fallback-price must be a number, 0 or more, not {fallback_price!r}")
    if fallback_price and (rule or width or certificate or not fallback):
        raise InputError(
            "--fallback-price needs the exact search, fallback words and no certificate"
        )
    if certificate is not None:
        if rule or width:
            raise InputError("--certificate needs the exact search, without --top-k or --strategy")
        check_writable(certificate)
    game, start = _set_up(options, reporter)
    forced, extra = _forced(game, opener), game.others if fallback else ()
    if rule:
        from treebuild.analysis.growth import strategy_tree

        return strategy_tree(start(game), rule, forced, seed, time_limit, extra, reporter)
    compiler = Compiler(start(game), forced, width, reporter)
    if certificate is None:
        return compiler.compile(
            time_limit, extra, fallback_price and fallback_price / game.total(1)
        )

    from treebuild.search.certify import compile_and_certify

    return compile_and_certify(compiler, time_limit, extra, certificate)


def rank(
    top: int = 10,
    *,
    all: bool = False,
    openers: Words | None = None,
    after: str | None = None,
    by: str | None = None,
    seed: int = 0,
    top_k: int | None = None,
    time_limit: float | None = None,
    journal: Path | None = None,
    scheduler: str | None = None,
    reporter: Reporter = _WARN,
    **options: Unpack[SearchOptions],
) -> list[Ranked]:
    """The `top` openers, best first; or with `after`, the best fixed second guesses.

    On Ctrl-C, raises `Interrupted` with the ranking so far.
    """
    from treebuild.search.contest import hold
    from treebuild.search.engine import NO_TREE
    from treebuild.search.ranking import Question, Standings

    rule, width = _strategy(by, top_k)
    _check_seconds(time_limit)
    top = 0 if all else whole_number("--top", top, 1, 10**9)
    game, start = _set_up(options, reporter)
    after = None if after is None else game.accepted(after)
    field = None if openers is None else _field(game, openers, reporter)
    if rule:
        from treebuild.analysis.strategies import score_openers

        if after or journal or scheduler:
            raise InputError(
                f"--by {rule} only scores words: leave out --after, --journal and --scheduler"
            )
        scored = score_openers(start(game), rule, field, seed)[: top or None]
        return [Ranked(word, None, None, False, score) for word, score in scored]

    if after and game.mode != "normal":
        reporter.note(
            "where a second guess is illegal, its total counts the best legal one instead"
        )
    standings = Standings(start(game), Question(after, top, width), field or game.words, reporter)

    def table() -> list[Ranked]:
        means = [(w, t, t / game.weight if t < NO_TREE else None) for t, w in standings.table()]
        return [
            Ranked(w, mean and game.total(t), mean, not width, mean if by else None)
            for w, t, mean in means
        ]

    try:
        hold(standings, time_limit, journal, scheduler)
    except KeyboardInterrupt:
        raise Interrupted(table()) from None
    finally:
        if (left := len(standings.pending())) and (standings.exact or time_limit):
            reporter.note(
                f"unfinished: {plural(left, 'word')} of {len(standings.field):,} still to rank. "
                "The totals found so far hold, but better words may be missing"
            )
    return table()


def _field(game: Game, openers: Words, reporter: Reporter) -> list[str]:
    source = read_source(openers, "--openers", reporter)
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


def advise(
    moves: Iterable[str | Move] = (),
    *,
    top: int = 10,
    by: str | None = None,
    seed: int = 0,
    reporter: Reporter = _WARN,
    **options: Unpack[SearchOptions],
) -> Advice:
    """The best next guesses after `moves`, each "crane=BBYBB" or ("crane", "BBYBB")."""
    from treebuild.analysis import advice
    from treebuild.game.moves import read_moves

    rule, _ = _strategy(by, None)
    top = whole_number("--top", top, 1, 10**9)
    game, start = _set_up(options, reporter)
    return advice.advise(game, read_moves(game, moves), top, rule, seed, start, reporter)


def review(
    words: Iterable[str], *, reporter: Reporter = _WARN, **options: Unpack[SearchOptions]
) -> Review:
    """Grade a game. The last of `words` is the secret."""
    from treebuild.analysis.review import review

    game, start = _set_up(options, reporter)
    return review(game, words.split() if isinstance(words, str) else list(words), start, reporter)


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
    from treebuild.analysis.compare import compare
    from treebuild.analysis.strategies import NAMES, check_name

    if isinstance(strategies, str):
        strategies = strategies.split(",")
    names = list(dict.fromkeys(check_name(name.strip()) for name in strategies or NAMES))
    width = _width(top_k) or DEFAULT_TOP_K
    if plot is not None:
        from treebuild.analysis import plot as drawing

        drawing.file_type(plot)
    game, start = _set_up(options, reporter)
    results = compare(start(game), names, _forced(game, opener), width, seed, reporter)
    if plot is not None:
        drawing.draw(results, game.max_guesses, plot)
    return results


def export(tree: Tree | Path, format: str, *, all: bool = False, depth: int | None = None) -> str:
    """A tree as "lines", "text", "json", "dot" or "html". `all` adds the fallback words."""
    from treebuild.tree.export import export

    return export(tree if isinstance(tree, Tree) else load(tree), format, all=all, depth=depth)


def import_tree(path: Path, *, reporter: Reporter = _WARN, **options: Unpack[GameOptions]) -> Tree:
    """Read a tree in the lines, text or json format, and check it against the game."""
    from treebuild.game.text import read_text
    from treebuild.tree.importing import read_tree

    text = read_text(path)
    return read_tree(text, make_game(options, reporter))


def verify(
    tree: Tree | Path | None = None,
    *,
    certificate: Path | None = None,
    threads: int | None = None,
    reporter: Reporter = _WARN,
) -> dict[str, object]:
    """Replay a tree, check a certificate, or both. Returns what `--json` prints.

    Raises VerificationError if either is wrong. Only a certificate shows that a tree is optimal.
    """
    from treebuild.tree import replay

    if tree is None and certificate is None:
        raise InputError("give a tree, a certificate or both")
    if threads is not None:
        threads = whole_number("--threads", threads, 1, 1024)
    if tree is not None:
        tree = tree if isinstance(tree, Tree) else load(tree)
        replay.verify(tree)
        if certificate is None:
            return {**tree.summary(), "certified": False}
    from treebuild.proof.verdict import certified

    return certified(tree, cast("Path", certificate), reporter, threads)
