"""What a player is following."""

from __future__ import annotations

TYPE_CHECKING = False
if TYPE_CHECKING:
    from treebuild.tree.node import Node


class Plan:
    """`final` says that the node's branches are worth following, and not only its guess.

    `impossible` says that it is proven that no plan from here keeps the promise, if this does not.
    `capped` says that it was compiled to keep the promise.
    """

    __slots__ = ("capped", "final", "impossible", "node")

    def __init__(
        self, node: Node, final: bool = True, impossible: bool = False, capped: bool = False
    ) -> None:
        self.node, self.final, self.impossible = node, final, impossible
        self.capped = capped
