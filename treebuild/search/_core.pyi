from collections.abc import Sequence

from treebuild.tree.model import Node

# Candidates, guesses played, guesses left, limit: `Query` in csrc/solver.hpp.
_Query = tuple[Sequence[int], Sequence[int], int, int]

NO_TREE: int
NO_CAP: int

class Stopped(Exception): ...

def kernels() -> list[str]: ...

class Solver:
    def __init__(
        self,
        words: list[str],
        weights: Sequence[int],
        mode: int,
        threads: int,
        table_bytes: int,
        memo_bytes: int,
        kernel: str,
        rules: int,
    ) -> None: ...
    def stop(self, stopped: bool) -> None: ...
    def nodes(self) -> int: ...
    def feedback(self, guess: int, words: Sequence[int]) -> list[str]: ...
    def legal(self, position: _Query) -> list[int]: ...
    def bound(self, position: _Query) -> int: ...
    def total(self, position: _Query) -> int: ...
    def spreads(
        self, position: _Query, guesses: Sequence[int]
    ) -> tuple[list[float], list[float], list[int]]: ...
    def build(self, positions: Sequence[_Query], top_k: int, give_up: bool) -> None: ...
    def take_built(self) -> list[tuple[int, int, Node | None]]: ...
    def rank(
        self,
        positions: Sequence[_Query],
        forced: bool,
        guesses: Sequence[int],
        top: int,
        known: Sequence[int],
        with_worst: bool,
        top_k: int,
    ) -> None: ...
    def take_ranked(self) -> list[tuple[int, int, bool, int]]: ...
    def extend(
        self,
        root: Node,
        numbers: dict[str, int],
        position: _Query,
        extra: Sequence[int],
        options: tuple[bool, int, float],
    ) -> Node: ...
    def prove(self, positions: Sequence[_Query]) -> dict[str, bytes]: ...
