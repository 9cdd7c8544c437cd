"""The rules that a game is played by. The core applies them."""

from __future__ import annotations

from treebuild.errors import InputError

Move = tuple[str, str]  # A guess and its feedback.
MODES = ("normal", "hard", "strict")
OBJECTIVES = ("mean", "worst", "wins")


class Rules:
    """`max_guesses` is 0 if there is no cap, and `within` is 0 unless the objective is wins.

    With `never_lose`, the words that are not answers must keep to the cap too.
    """

    def __init__(
        self,
        mode: str = "normal",
        max_guesses: int = 6,
        objective: str = "mean",
        within: int = 0,
        never_lose: bool = False,
    ) -> None:
        if mode not in MODES:
            raise InputError(f"the mode must be one of {', '.join(MODES)}, not {mode!r}")
        self.mode, self.max_guesses = mode, max_guesses
        self.objective, self.within = objective, within
        self.never_lose = never_lose and max_guesses > 0

    def aim(self) -> dict[str, object]:
        """What is to be optimised, as files store it. Empty for the plain mean."""
        if self.objective == "mean" and not self.never_lose:
            return {}
        return {"objective": self.objective, "within": self.within, "never_lose": self.never_lose}
