"""What is proven about a tree, in the words of both the command line and the page."""

from treebuild.tree.model import Tree


def claim(tree: Tree) -> str:
    if tree.best_opener_proven:
        return "Proven optimal: no tree does better, with any opener."
    if tree.proven:
        start = ",".join(tree.forced) or tree.opener
        return f"Proven optimal: no tree that starts with {start} does better."
    why = tree.method if tree.finished else "the search was stopped early"
    gap = 1 - tree.bound / max(tree.tally.units, 1)
    scope = "" if tree.forced else " for any opener"
    total = f"lower bound {tree.lower_bound}{scope}, gap {gap:.2%}"
    if tree.objective == "mean":
        return f"Not proven ({why}): {total}."
    least: float = tree.first_bound
    name = "worst case"
    if tree.objective == "wins":
        name, least = "weight missed", tree.game.total(tree.first_bound)
    first = (
        "is proven least" if tree.first == tree.first_bound else f"has lower bound {least}{scope}"
    )
    return f"Not proven ({why}). The {name} {first}; the total has {total}."
