"""`verify`: replays a tree, and checks a certificate. Neither takes the core."""

from __future__ import annotations

from copy import copy
from typing import Any, cast

from treebuild.choosing.options import Keywords, Options, Unpack, make_game
from treebuild.commands.text import Hint, Printout, describe_game
from treebuild.errors import InputError, VerificationError
from treebuild.game import builtin
from treebuild.game.model import Game
from treebuild.game.types import Path, check_types, whole_number
from treebuild.report import WARN, Reporter, plural
from treebuild.tree import replay
from treebuild.tree.certificate import NO_TREE, Certificate, load as load_certificate
from treebuild.tree.model import Tree, load


def verify(
    tree: Tree | Path | None = None,
    *,
    certificate: Path | None = None,
    reporter: Reporter = WARN,
    **options: Unpack[Keywords],
) -> dict[str, object]:
    """Replay a tree, check a certificate, or both. Returns the command's JSON.

    Raises VerificationError if either is wrong, or is not for the game that `options` describe.
    Only a certificate shows that a tree is optimal.
    """
    check_types(locals())
    if tree is None and certificate is None:
        raise InputError("give a tree, a certificate or both")
    given = Options(**options)
    if (threads := given.threads) is not None:
        threads = whole_number("threads", threads, 1, 1024)
    wanted = make_game(given, reporter) if given.given() - {"threads", "memory"} else None

    def identify(game: Game) -> dict[str, object]:
        if wanted and (differences := wanted.differences(game)):
            named = "weights" in differences and game.weights_name
            problem = (
                f"{', '.join(differences)} not the same"
                + f". Its weights are {named}" * bool(named)
            )
            raise VerificationError(f"it is for another game than the options describe: {problem}")
        return {"lists": _list_names(game)}

    if tree is not None:
        tree = load(tree, reporter=reporter)
        names = identify(tree.game)
        replay.verify(tree)
        if certificate is None:
            return {**tree.summary(), **names, "certified": False}
    proof = load_certificate(cast("Path", certificate))
    return {**identify(proof.game), **_certified(tree, proof, reporter, threads)}


def _certified(
    tree: Tree | None, certificate: Certificate, reporter: Reporter, threads: int | None
) -> dict[str, object]:
    """`tree` has been replayed. Without one, the certificate must show that none fits the cap."""
    from treebuild.proof.checker import check, demand

    game, forced, bound, _, first = certificate
    if tree is None:
        if bound < NO_TREE:
            raise InputError("the certificate is about a tree's total. Name the tree too")
        demand(game.rules.max_guesses, "a game without a cap always has a tree")
        summary: dict[str, object] = {
            "opener": forced[0] if forced else None,
            "answers": len(game.answers),
            "guesses": len(game.words),
            "mode": game.rules.mode,
            "feedback": game.rules.feedback,
            "max_guesses": game.rules.max_guesses,
            **dict.fromkeys(["total", "mean", "worst", "lower_bound"]),
            "histogram": {},
            "never_lose": game.rules.never_lose,
            "given_up": list(game.rules.given_up),
        }
    else:
        differences = tree.game.differences(game)
        demand(not differences, f"it is for another game: {', '.join(differences)} not the same")
        opening = (tree.opener, *tree.forced[1:])
        demand(
            forced == opening[: len(forced)], f"it is for trees that start with {','.join(forced)}"
        )
        demand(bound < NO_TREE, "it says that there is no tree at all")
        demand(
            bound == tree.tally.units,
            f"it gives a bound of {game.total(bound)}, and the tree's total is {tree.total}",
        )
        demand(
            first == tree.primary,
            f"it does not show that the tree is best for {game.rules.objective}",
        )
        tree = copy(tree)
        tree.primary_bound = first
        summary = {**tree.summary(), "lower_bound": tree.total}
    check(certificate, reporter, threads)
    return {
        **summary,
        "forced": list(forced),
        "proven": True,
        "best_opener_proven": not forced,
        "certified": True,
    }


def _list_names(game: Game) -> dict[str, str | None]:
    weights = None
    if game.odds.weights:
        lines = [f"{word} {game.total(weight)}" for word, weight in game.weight_of.items()]
        weights = game.weights_name or builtin.name_of(lines)
    answers, guesses = (
        builtin.name_of_codes(words) or builtin.name_of(words)
        for words in (game.answers, game.words)
    )
    return {"answers": answers, "guesses": guesses, "weights": weights}


def printout(reporter: Reporter, tree: str | None, **arguments: Any) -> Printout:
    loaded = None if tree is None else load(tree)
    result = verify(loaded, **arguments, reporter=reporter)
    return Printout(lambda: result, lambda: _lines(loaded, result))


def _lists(names: dict[str, str | None]) -> str:
    return "; ".join(f"{role}: {name}" for role, name in names.items() if name).capitalize() + "."


def _lines(tree: Tree | None, result: dict[str, Any]) -> list[str]:
    forced = ",".join(result["forced"])
    holds = "The certificate holds: no tree" + (
        f" that starts with {forced}" if forced else ", with any opener,"
    )
    if tree is None:
        promised = f"{result['guesses'] - len(result['given_up']):,} words"
        words = promised if result["never_lose"] else f"{result['answers']:,} answers"
        return [
            f"{holds} solves all {words} within {result['max_guesses']} "
            f"guesses, in {result['mode']} mode with {result['guesses']:,} accepted words.",
            _lists(result["lists"]),
        ]
    unproven = "This checks the tree, not its optimality."
    unproven = Hint(unproven + " Only a `certificate` shows that." * (not tree.game.counts))
    return [
        f"{tree.opener}: {describe_game(tree.game)}",
        _lists(result["lists"]),
        f"Replayed every answer and {plural(result['fallback']['words'], 'fallback word')}: "
        f"total {tree.total}, mean {tree.mean:.4f}, worst case {tree.worst}.",
        "The stored totals are right, the answers keep to the cap, and every guess is allowed.",
        f"{holds} does better." if result["certified"] else unproven,
    ]
