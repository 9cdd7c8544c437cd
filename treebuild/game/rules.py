"""The rules that a game is played by. The core applies them."""

from __future__ import annotations

from treebuild.errors import InputError

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable

Move = tuple[str, str]  # A guess and its feedback.
MODES = ("normal", "hard", "strict")
OBJECTIVES = ("mean", "worst", "wins")


class Rules:
    """`max_guesses` is 0 if there is no cap, and `within` is 0 unless the objective is wins.

    With `never_lose`, the words that are not answers must keep to the cap too, but for those that
    are `given_up`.
    """

    def __init__(
        self,
        mode: str = "normal",
        max_guesses: int = 6,
        objective: str = "mean",
        within: int = 0,
        never_lose: bool = False,
        given_up: Iterable[str] = (),
    ) -> None:
        if mode not in MODES:
            raise InputError(f"the mode must be one of {', '.join(MODES)}, not {mode!r}")
        self.mode, self.max_guesses = mode, max_guesses
        self.objective, self.within = objective, within
        self.never_lose = never_lose and max_guesses > 0
        self.given_up = tuple(sorted(given_up)) if self.never_lose else ()

    def aim(self) -> dict[str, object]:
        """What is to be optimised, as files store it. Empty for the plain mean."""
        if self.objective == "mean" and not self.never_lose:
            return {}
        aim = {"objective": self.objective, "within": self.within, "never_lose": self.never_lose}
        return {**aim, "given_up": list(self.given_up)} if self.given_up else aim
