"""What a line from the player means, in every form of `treeplay`."""

from __future__ import annotations

from treebuild.errors import InputError
from treebuild.game import feedback
from treebuild.game.moves import read_moves
from treebuild.report import Reporter

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import TextIO

    from treebuild.cli.progress import ConsoleReporter
    from treebuild.player import Player

HELP = """\
Type the colours that the game showed, one mark a tile, with or without spaces:
  grey    B 0 . - _
  yellow  Y 1
  green   G 2        (or paste a share grid, heading and all)
WORD COLOURS   you played another word, as in: crane BYBBG
skip           the game refused the word (xxxxx works too)
undo           take back the last move
new            start another game
quit           leave"""
REASONS = {
    "forced": "this tree's fixed first guesses pass it up",
    "objective": "this tree's objective ignores answers that weigh nothing",
    "search": "the search for this plan was not exact",
}


class Remarks(Reporter):
    """Notes go to a stream. Progress is shown as `treebuild` shows it, once there is any."""

    def __init__(self, stream: TextIO) -> None:
        self.stream = stream
        self._meter: ConsoleReporter | None = None

    def say(self, text: str) -> None:
        self.close()
        print(text, file=self.stream, flush=True)

    def note(self, text: str) -> None:
        from textwrap import fill

        self.say(fill(f"Note: {text}.", 78) if self.stream.isatty() else f"note: {text}")

    def progress(self, task: str, done: int, total: int, status: str = "") -> None:
        from treebuild.cli.progress import ConsoleReporter

        self._meter = self._meter or ConsoleReporter()
        self._meter.progress("planning", 0, 0, status)

    def close(self) -> None:
        if self._meter:
            self._meter.close()
        self._meter = None


def is_caption(line: str) -> bool:
    """Whether this is what a share text has around its grid: `Wordle 1,234 X/6*`, or a link."""
    words = line.split()
    scores = (word.rstrip("*").partition("/") for word in words[1:])
    return any(
        (won.isdecimal() or won in ("X", "x")) and of.isdecimal() for won, _, of in scores
    ) or (len(words) == 1 and words[0].startswith(("https://", "http://")))


def _risk(player: Player) -> str:
    """What could lose the game, if a promise is broken or a candidate may come too late."""
    game, promise = player.game, player.promise()
    words = "every accepted word" if game.rules.never_lose else "every answer"
    words += f" but {game.listing(game.rules.given_up, 3)}" * bool(game.rules.given_up)
    instead = promise["instead"] and game.shown(promise["instead"])
    if promise["guarantee"] == "kept":
        lines = []
    elif promise["guarantee"] == "lost":
        lines = [f"No plan can now be sure to solve {words} in time."]
    elif promise["guarantee"] == "unknown":
        lines = [
            f"No plan was found that is sure to solve {words} in time, though there may be one."
        ]
        lines += [f"Opening with {instead} is sure to."] * bool(instead)
    elif promise["why"] == "opener":
        lines = [
            f"{game.shown(player.guess)} gives up the guarantee to solve {words} in time.",
            f"Opening with {instead} keeps it.",
        ]
    else:
        lines = [
            f"The guarantee is waived: {REASONS[promise['why']]}.",
            f"Playing {instead} would be sure to solve {words} in time.",
        ]
    # The first word waits for no plan, and while the promise is kept no answer comes late.
    if (player.rows or player.follows_tree) and (lines or not player.on_list):
        figures = player.figures()
        chance, fitting = figures["chance_of_losing"], figures["left"] + figures["others"]
        late = f"This plan is too late for {figures['at_risk']:,} of the {fitting:,} words that fit"
        odds = f": a {chance:.1%} chance of losing." if chance else ", but for no likely one."
        lines += [late + odds] * bool(lines or chance)
    return "\n".join(lines)


class Turns:
    def __init__(self, player: Player, remarks: Remarks) -> None:
        self.player, self.remarks, self.say = player, remarks, remarks.say
        self.help, self.warning = HELP, True

    def _is_skip(self, line: str) -> bool:
        return line.lower() in ("skip", "xxxxx", "x" * self.player.game.length)

    def _tiles_in(self, line: str) -> int:
        """Letters and colours together."""
        pieces = [
            piece for text in line.replace("\ufe0f", "").split() for piece in text.rpartition("=")
        ]
        size = self.player.game.size
        return sum(len(piece) if feedback.is_feedback(piece) else size(piece) for piece in pieces)

    def is_whole(self, line: str) -> bool:
        """Whether `line` is more than the start of a move."""
        length, marks = self.player.game.length, line.replace("\ufe0f", "")
        if feedback.is_feedback(line):
            return len(marks.replace(" ", "")) >= length or len(marks.split()[-1]) > 1
        return self._is_skip(line) or self._tiles_in(line) >= 2 * length

    def is_idle(self, line: str) -> bool:
        """Whether there is nothing to act on in `line`."""
        return not line.strip() or (
            is_caption(line) and line.split()[0] not in self.player.game.words
        )

    def take(self, line: str) -> bool:
        """Act on a line; False to leave. If it raises, the game is as it was."""
        player, line = self.player, line.strip()
        command = line.lower()
        if command in ("quit", "exit", "q"):
            return False
        if command in ("help", "h", "?"):
            self.say(self.help)
        elif command == "new":
            player.restart()
            self.say("New game.")
        elif command in ("undo", "u"):
            if not player.undo():
                self.say("There is nothing to undo.")
        else:
            self._move(line)
        return True

    def _move(self, line: str) -> None:
        player = self.player
        listed, skip = player.on_list, self._is_skip(line)
        word, colours = (None, "") if skip else self.read_move(line)
        if (
            player.on_tree
            and (skip or word not in (None, player.guess))
            and not player.won
            and set(colours) != {"G"}
        ):
            self.say("That leaves the tree. Planning from here.")
        try:
            player.skip() if skip else player.enter(colours, word)
        finally:
            self.remarks.close()
        if listed and not player.on_list:
            self.say("The secret is not on the answer list, but it is an accepted word.")
        self.warn()

    def warn(self) -> None:
        """Say if the word to play is a slur, or if a win is not sure."""
        player = self.player
        if player.won or not self.warning:
            return
        warning = "" if player.lost else _risk(player)
        self.remarks.close()
        if player.game.is_slur(player.guess):
            self.say("Note: the word to play is offensive, but no other does as well here.")
        if warning:
            self.say(warning)

    def read_move(self, line: str) -> tuple[str | None, str]:
        """The word, unless the line has only colours, and the colours."""
        game = self.player.game
        # In games of digits, a word can look like feedback; only its length gives it away.
        if self._tiles_in(line) < 2 * game.length or (
            feedback.is_feedback(line) and len(line.split()[0]) != game.length
        ):
            if not feedback.is_feedback(line) and game.spelling(line) in game.words:
                raise InputError(
                    f"add the colours that {line} got, as in: {line} {'B' * game.length}"
                )
            return None, feedback.parse(line, game.length)
        moves = read_moves(game, [line])
        if len(moves) > 1:
            raise InputError("give one move at a time")
        if moves[0][0] not in game.words:
            self.say(f"{moves[0][0]} is not in this tree's word lists; taking it as played.")
        return moves[0]
