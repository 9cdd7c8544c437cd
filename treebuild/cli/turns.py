"""What a line from the player means, in every form of `treeplay`."""

from __future__ import annotations

from treebuild.errors import InputError, TreebuildError
from treebuild.game import feedback
from treebuild.game.moves import read_moves
from treebuild.report import Reporter

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import TextIO

    from treebuild.cli.progress import ConsoleReporter
    from treebuild.game.model import Game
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
# With those that only the prompt has.
_COMMANDS = (
    "quit exit q help h ? new undo u skip xxxxx words left best alternatives review fix edit"
)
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


def shared_text(game: Game, items: list[str]) -> str:
    """`items` as one text, if they have squares, a score or a link. Most lines need no patterns."""
    if all(item.isascii() and ":" not in item and "/" not in item for item in items):
        return ""
    from treebuild.game.played import is_shared, joined

    return text if is_shared(game, text := joined(items)) else ""


class Turns:
    def __init__(self, player: Player, remarks: Remarks) -> None:
        self.player, self.remarks, self.say = player, remarks, remarks.say
        self.help, self.warning = HELP, True
        self.sharing = False  # The last line was one of a shared text.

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
        """Whether there is nothing to act on in `line`, as in what stands around a shared grid."""
        game, words = self.player.game, line.split()
        if not words or words[0].lower() in _COMMANDS.split():
            return not words
        shared = bool(shared_text(game, [line]))
        # A count is shorter than a row.
        counted = words[0].isdigit() and words[0][0] != "0" and len(line.strip()) < game.length
        typed = feedback.is_feedback(line) and not counted
        if not shared and (typed or not self.sharing):
            self.sharing = False
            return False
        from treebuild.game.played import read_played

        self.sharing = True
        try:
            found = read_played(game, line, shared=True)
        except InputError:
            return False
        idle = not found.colours and (shared or not found.words)
        if idle and not shared:
            self.say(f"Skipped: {line.strip()}")
        return idle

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
            self._moves([(None, "")] if self._is_skip(line) else self.read_moves(line))
        return True

    def take_moves(self, words: list[str]) -> None:
        """Arguments. A move may come as several: a guess and its feedback, or tile by tile."""
        # A share text may come as one argument or word by word, and is read as a whole.
        if shared := shared_text(self.player.game, words):
            self.take(shared)
            return
        line = ""
        for word in "\n".join(words).splitlines():
            if self.is_whole(line := f"{line} {word}".strip()):
                self.take(line)
                line = ""
        if line:
            self.take(line)

    def _moves(self, moves: list[tuple[str | None, str]]) -> None:
        for done, move in enumerate(moves):
            try:
                self._move(*move)
            except TreebuildError:
                for _ in range(done):
                    self.player.undo()
                raise
        self.warn()

    def _move(self, word: str | None, colours: str) -> None:
        """No colours stand for a skip."""
        player = self.player
        listed, skip = player.on_list, not colours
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

    def _risk(self) -> str:
        """What could lose the game, if a promise is broken or a candidate may come too late."""
        player = self.player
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
            late = f"This plan is too late for {figures['at_risk']:,} of the {fitting:,} words"
            odds = f": a {chance:.1%} chance of losing." if chance else ", but for no likely one."
            lines += [f"{late} that fit{odds}"] * bool(lines or chance)
        return "\n".join(lines)

    def warn(self) -> None:
        """Say if the word to play is a slur, or if a win is not sure."""
        player = self.player
        if player.won or not self.warning:
            return
        warning = "" if player.lost else self._risk()
        self.remarks.close()
        if player.game.is_slur(player.guess):
            self.say("Note: the word to play is offensive, but no other does as well here.")
        if warning:
            self.say(warning)

    def read_moves(self, line: str) -> list[tuple[str | None, str]]:
        """Each row's word, unless it has only colours, and its colours."""
        game = self.player.game
        moves: list[tuple[str | None, str]]
        if shared := shared_text(game, [line]):
            from treebuild.game.played import read_played

            moves = read_played(game, shared).moves()
        # In games of digits, a word can look like feedback; only its length gives it away.
        elif self._tiles_in(line) < 2 * game.length or (
            feedback.is_feedback(line) and len(line.split()[0]) != game.length
        ):
            if not feedback.is_feedback(line) and game.spelling(line) in game.words:
                raise InputError(
                    f"add the colours that {line} got, as in: {line} {'B' * game.length}"
                )
            moves = [(None, feedback.parse(line, game.length))]
        elif len(moves := list(read_moves(game, [line]))) > 1:
            raise InputError("give one move at a time")
        return self.noting_unknown(moves)

    def noting_unknown(self, moves: list[tuple[str | None, str]]) -> list[tuple[str | None, str]]:
        game = self.player.game
        for word, _ in moves:
            if word and game.played(word) not in game.words:
                self.say(f"{word} is not in this tree's word lists; taking it as played.")
        return moves
