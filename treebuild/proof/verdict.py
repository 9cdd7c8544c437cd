"""What a sound certificate says about a tree, or about there being none."""

from __future__ import annotations

from copy import copy

from treebuild.errors import InputError
from treebuild.proof.checker import check, demand
from treebuild.report import Reporter
from treebuild.tree.certificate import NO_TREE, Certificate
from treebuild.tree.model import Tree


def certified(
    tree: Tree | None, certificate: Certificate, reporter: Reporter, threads: int | None
) -> dict[str, object]:
    """`tree` has been replayed. Without one, the certificate must show that none fits the cap."""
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
