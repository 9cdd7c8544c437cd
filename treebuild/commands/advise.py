"""`advise`: the best next guesses, on one board or several. The core finds them."""

from __future__ import annotations

import textwrap
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import Any, overload

from treebuild.choosing.options import Keywords, Options, Unpack, make_game
from treebuild.commands.common import as_played, open_core, rule_of_thumb
from treebuild.commands.text import Column, Printout, columns, figure, game_line
from treebuild.core import Core
from treebuild.errors import InputError
from treebuild.game.model import Move
from treebuild.game.moves import boards_of, read_given_moves
from treebuild.game.types import Path, check_types, time_allowed, whole_number
from treebuild.report import WARN, Reporter, plural
from treebuild.tree.model import Tree


@dataclass(frozen=True)
class Suggestion:
    """Totals count from this guess on. Guesses with equal totals share a `place`.

    The player's guess comes first. Its place is None if it may be beyond the list's end.
    """

    guess: str
    total: int | float | None
    mean: float | None
    worst: int | None
    is_candidate: bool
    place: int | None
    score: float | None = None
    missed: int | float | None = None  # For the wins objective.
    chance_of_losing: float | None = None  # With the safest play after it, if no win is sure.


@dataclass(frozen=True)
class Advice:
    candidates: list[str]
    guesses: list[Suggestion]
    letters: dict[str, int]  # How many candidates hold each letter, most first.
    off_list: bool  # No answer fits, so the candidates are the accepted words that do.
    within_cap: bool  # If not, the totals are those without a cap.
    finished: bool = True  # If not, the time ran out, and better guesses may be missing.
    slurs: tuple[str, ...] = ()  # Those among the candidates, for a display to leave out.
    safest: Suggestion | None = None  # If no win is sure: what loses least, if quick to find.
    never_lose: bool = False  # Whether these guesses still solve every promised word in time.
    others: int = 0  # How many accepted words fit besides the candidates.
    likeliest_others: tuple[str, ...] = ()  # The most familiar few of those.
    looked_up: bool = False  # The totals are from a shipped table.


@dataclass(frozen=True)
class BoardsSuggestion:
    guess: str
    mean: float  # The guesses until all boards are solved, this one included, with no cap.
    proven: bool  # Whether that is exact, with the best play after it.
    is_candidate: bool
    chance_of_losing: float | None  # With the safest play that was found, if that was sought.


@dataclass(frozen=True)
class BoardsAdvice:
    """The first three have an item for each board."""

    candidates: list[list[str]]
    others: list[int]
    solved: list[str | None]
    guesses: list[BoardsSuggestion]
    proven: bool  # Whether no guess does better than the first.
    guarantee: str
    slurs: list[str]


class AdviseKeywords(Keywords, total=False):
    top: int
    by: str | None
    seed: int
    time_limit: float | None
    tree: Tree | Path | None
    reporter: Reporter


@overload
def advise(
    moves: Iterable[str | Move] = (), *, boards: None = None, **options: Unpack[AdviseKeywords]
) -> Advice: ...
@overload
def advise(
    moves: Iterable[object] = (), *, boards: int, **options: Unpack[AdviseKeywords]
) -> BoardsAdvice: ...
def advise(
    moves: Iterable[Any] = (),
    *,
    boards: int | None = None,
    top: int = 10,
    by: str | None = None,
    seed: int = 0,
    time_limit: float | None = None,
    tree: Tree | Path | None = None,
    reporter: Reporter = WARN,
    **options: Unpack[Keywords],
) -> Advice | BoardsAdvice:
    """The best next guesses after `moves`, each "crane=BBYBB" or ("crane", "BBYBB")."""
    check_types(locals())
    if boards is not None and by is not None:
        raise InputError("`by` is for one board")
    (heuristic, _), top = rule_of_thumb(by, None), whole_number("top", top, 1, 10**9)
    size = None if boards is None else boards_of(boards, options.get("max_guesses"))
    played, tree = as_played(Options(**options), tree, reporter, boards)
    with open_core(played, reporter, None if size else tree) as core:
        rows, scored = read_given_moves(core.game, moves, boards or 1), []
        if size:
            return advice_on_boards(core, top, time_limit, **core.rows(rows), **size)
        if heuristic:
            from treebuild.strategies import score_guesses

            with core.within(time_allowed(time_limit)):
                scored = score_guesses(core, rows, heuristic, seed, time_limit)[:top]
                time_limit = time_limit and max(core.seconds, 1e-9)
        field, scores = core.tiled(word for word, _ in scored), [score for _, score in scored]
        return advice(core, top, time_limit, **core.rows(rows), field=field, scores=scores)


def _ask(core: Core, question: str, top: int, seconds: float | None, **fields: object) -> Any:
    top = whole_number("top", top, 1, 10**9)
    return core.search(question, top=top, time_limit=time_allowed(seconds), **fields)


def advice(core: Core, top: int, seconds: float | None, **fields: object) -> Advice:
    found = _ask(core, "advise", top, seconds, playing=core.tree is not None, **fields)
    found["guesses"] = [Suggestion(**guess) for guess in found["guesses"]]
    found["safest"] = found["safest"] and Suggestion(**found["safest"])
    return Advice(**found | {key: tuple(found[key]) for key in ("slurs", "likeliest_others")})


def advice_on_boards(core: Core, top: int, seconds: float | None, **fields: object) -> BoardsAdvice:
    found = _ask(core, "advise on boards", top, seconds, **fields)
    return BoardsAdvice(**found | {"guesses": [BoardsSuggestion(**g) for g in found["guesses"]]})


def printout(reporter: Reporter, tree: Path | None = None, **arguments: Any) -> Printout:
    boards = arguments.get("boards")
    options, followed = as_played(Options.among(arguments), tree, reporter, boards)
    game = make_game(options, reporter)
    result = advise(**arguments, game=game, tree=followed, reporter=reporter)
    text: Callable[[Any], str] = _text_on_boards if boards else _text
    return Printout(lambda: result, lambda: [text(result), game_line(game, boards or 1)])


def _shared(guesses: Sequence[Suggestion | BoardsSuggestion]) -> tuple[Column, Column]:
    risks = [None if g.chance_of_losing is None else f"{g.chance_of_losing:.1%}" for g in guesses]
    return (">loses?", risks), ("<can win", ["yes" if g.is_candidate else "no" for g in guesses])


def suggestions(guesses: Sequence[Suggestion], finished: bool = True) -> str:
    places, (risks, can_win) = [guess.place for guess in guesses], _shared(guesses)
    return columns(
        (">", [f"{n or '-'}{'=' if places.count(n) > 1 else ' '}" for n in places]),
        ("<guess", [g.guess for g in guesses]),
        (">score?", [figure(g.score) or None for g in guesses]),
        (">missed?", [g.missed for g in guesses]),
        risks,
        (">total", [g.total for g in guesses]),
        (">expected", [figure(g.mean) for g in guesses]),
        (">worst", [g.worst or "over the cap" * (finished and g.total is None) for g in guesses]),
        can_win,
    )


LEFT_OUT = "These figures leave out rare words."


def _words_left(words: Sequence[str], slurs: Sequence[str], most: int) -> str:
    shown = ([word for word in words if word not in slurs] or words)[:most]
    more = f" and {len(words) - len(shown):,} more" * (len(shown) < len(words))
    return f"{plural(len(words), 'word')} left: {', '.join(shown)}{more}"


def _text(result: Advice) -> str:
    words, others = result.candidates, result.others
    if not result.guesses and result.finished:
        return f"Solved: {words[0]}."
    left = textwrap.fill(_words_left(words, result.slurs, 40), 88)
    if rare := ", ".join(result.likeliest_others[:6]):
        left += f"\nRare words fit too, such as {rare}."
    if not result.guesses:
        return left
    letters = ", ".join(f"{letter} {count}" for letter, count in list(result.letters.items())[:10])
    lines = [left, f"Words with each letter: {letters}\n"]
    lines += [suggestions(result.guesses, result.finished), *[LEFT_OUT] * bool(others)]
    lines += ["The time ran out, so the places may change."] * (not result.finished)
    if safest := result.safest:
        risk = f"loses {safest.chance_of_losing:.1%} of games and expects {safest.mean:.4f}"
        lines.append(f"\nThe safest guess is {safest.guess}, which {risk}.")
    return "\n".join(lines)


def suggestions_on_boards(guesses: Sequence[BoardsSuggestion]) -> str:
    risks, can_win = _shared(guesses)
    return columns(
        ("<guess", [g.guess for g in guesses]),
        (">expected", [figure(g.mean) for g in guesses]),
        ("<", ["exact" if g.proven else "estimate" for g in guesses]),
        *[risks] * any(g.chance_of_losing for g in guesses),
        can_win,
    )


def _text_on_boards(result: BoardsAdvice) -> str:
    lines = []
    for board, (words, secret) in enumerate(zip(result.candidates, result.solved, strict=True), 1):
        left = _words_left(words, result.slurs, 12)
        text = f"Board {board}: {f'solved by {secret}' if secret else left}"
        lines.append(textwrap.fill(text, 88, subsequent_indent="  "))
    if result.guesses:
        claim = "exact" if result.proven else "not exact, so another guess may do better"
        lines += ["", suggestions_on_boards(result.guesses)]
        lines.append(f"The search for the first was {claim}.")
    return "\n".join(lines)
