"""Which of the remembered options hold for a command. Only a person at a terminal gets them."""

from __future__ import annotations

import os

from treebuild.cli import settings
from treebuild.errors import TreebuildError
from treebuild.game.builtin import MODELS, address_of, name_of, names_codes
from treebuild.game.moves import boards_of, read_moves
from treebuild.report import Silent
from treebuild.tree.file import locate, shipped
from treebuild.tree.model import game_of, tree_to_play

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Collection, Sequence
    from typing import Any

    from treebuild.game.model import Game

Flags = dict[str, str]
_ORDER = {"--tree": 0, "--boards": 1, "--mode": 1}  # The others depend on these.
_TAKEN_BY = {
    "advise": "--tree --mode --history --boards --max-guesses",
    "review": "--tree --mode --history",
    "sheet": "--tree --mode --history --opener",
}
_REAL_LISTS = {"answers": ("nyt", "nyt-all"), "guesses": ("nyt-all",), "weights": MODELS}
_OTHER_LISTS = "exclude", "length", "fold", "tiles"
_OTHER_RULES = "objective", "within", "never_lose", "give_up", "drop", "keep_capitals", "feedback"


def spelled(options: Flags) -> str:
    return " ".join(f"{name} {options[name]}" for name in options if name in settings.NAMES)


class Profile:
    """`options` are the `given` ones, and the `kept` ones that the command `takes` and that fit
    its game and its `moves`. If the game is no tree's, `lists` names its accepted words."""

    def __init__(
        self,
        given: Flags,
        kept: Flags,
        takes: Collection[str] = settings.NAMES,
        moves: Sequence[str] = (),
        lists: str | None = None,
    ) -> None:
        self.options, self.used, self.left_out = dict(given), Flags(), Flags()
        self._kept, self._moves, self._lists = kept, " ".join(moves), lists
        names = [name for name in kept if name in settings.NAMES and name not in given]
        for name in sorted(names, key=lambda name: _ORDER.get(name, 2)):
            try:
                fits = name in takes and self._fits(name, self.options | {name: kept[name]})
            except (TreebuildError, ValueError):
                fits = False
            (self.used if fits else self.left_out)[name] = kept[name]
            self.options |= self.used

    def _fits(self, name: str, options: Flags) -> bool:
        value, boards = options[name], int(options.get("--boards", 1))
        shipped_only = name == "--tree" or "--tree" not in options or options["--tree"] in shipped()
        if boards == 1 and name in ("--tree", "--mode") and shipped_only:  # To load it only once.
            return os.path.exists(locate(options.get("--tree"), Silent(), options.get("--mode")))
        game = _game(options.get("--tree"), options.get("--mode"), boards > 1)
        if boards > 1 and (game.rules.mode != "normal" or game.counts or name == "--history"):
            return False
        if name == "--boards":  # Moves with no comma in them may be for one board.
            boards_of(boards, None)
            moves = [] if "," in self._moves else read_moves(game, [self._moves], boards)
            return all(row.count(",") == boards - 1 for _, row in moves)
        if name == "--max-guesses":
            boards_of(boards, int(value))
            return self._kept.get("--boards") == str(boards)
        if name == "--opener":
            return len(game.opening(value)) == 1 or boards > 1
        if name == "--history":
            lists = name_of(game.words) if self._lists is None else self._lists
            return not game.odds.history and lists == _lists_of_history(self._kept)
        return True

    def omissions(self) -> str:
        reason = "as they do" if len(self.left_out) > 1 else "as it does"
        return f" Left out, {reason} not fit here: {spelled(self.left_out)}." * bool(self.left_out)

    def line(self) -> str:
        """What it uses and what it does not, or nothing if nothing is remembered."""
        if self.used:
            return f"Using the remembered {spelled(self.used)}.{self.omissions()}"
        return f"Using nothing that is remembered.{self.omissions()}" if self.left_out else ""

    def for_one_answer(self) -> Profile:
        """Only the prompt has a use for a file of past answers that a win has yet to make."""
        history = self.used.get("--history", "")
        if history and not address_of(history):
            from treebuild.reading.text import split_key

            if not os.path.exists(split_key(history)[0]):
                self.left_out["--history"] = f"{self.used.pop('--history')} (there is no such file)"
                del self.options["--history"]
        return self


def _game(tree: str | None, mode: str | None = None, several: bool = False) -> Game:
    return game_of(tree_to_play(tree, mode, Silent(), several), mode, False)


def _lists_of_history(kept: Flags) -> str:
    """A file that does not name them has its past answers for its own tree."""
    return kept.get(settings.LISTS) or name_of(_game(kept.get("--tree")).words)


def recall(command: str, given: dict[str, Any]) -> str:
    """Adds remembered options to the arguments of a `treebuild` command, and says which."""
    keys = {name: name[2:].replace("-", "_") for name in settings.NAMES}
    flags = {name: str(given[key]) for name, key in keys.items() if given.get(key) is not None}
    takes, lists = set(_TAKEN_BY[command].split()), None
    capped = "max_guesses" in given and "boards" not in given
    if capped or given.keys() & {*_REAL_LISTS, *_OTHER_LISTS, *_OTHER_RULES}:
        takes -= {"--tree", "--boards"}  # The options describe a game of their own.
        real = all(given[key] in names for key, names in _REAL_LISTS.items() if key in given)
        lists = "nyt-all" if real and not given.keys() & set(_OTHER_LISTS) else ""
    if given.get("feedback") == "counts" or any(map(names_codes, map(given.get, _REAL_LISTS))):
        takes -= {"--mode"}
    if given.get("by"):
        takes -= {"--boards"}
    if command == "sheet" and given.get("words"):  # That is for normal mode.
        takes -= {"--mode"}
    profile = Profile(flags, settings.remembered(), takes, given.get("moves", ()), lists)
    for name, value in profile.for_one_answer().used.items():
        given[keys[name]] = int(value) if name in ("--boards", "--max-guesses") else value
    return profile.line()


def joined(given: Flags, old: Flags) -> Flags:
    """What is to be kept after `--remember`. Files are kept by paths that hold in any folder."""
    new = {name: value for name, value in given.items() if name in settings.NAMES}
    if (tree := new.get("--tree")) and (path := locate(tree, Silent())) != shipped().get(tree):
        new["--tree"] = os.path.abspath(path)
    if history := new.get("--history"):
        new["--history"] = history if address_of(history) else os.path.abspath(history)
        new[settings.LISTS] = name_of(
            _game(Profile(new, old, ["--tree"]).options.get("--tree")).words
        )
    elif tree and "--history" in Profile({}, old, ["--tree", "--history"]).used:
        new[settings.LISTS] = _lists_of_history(old)
    kept = new | old | new
    dropped = ("--boards", "--max-guesses") if new.get("--boards") == "1" else ()
    return {name: value for name, value in kept.items() if name not in dropped}
