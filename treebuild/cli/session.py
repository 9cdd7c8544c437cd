"""What a line from the player means, in every form of `treeplay`, on one board or several."""

from __future__ import annotations

from itertools import groupby

from treebuild.cli.console import with_flags
from treebuild.errors import InputError, TreebuildError
from treebuild.game import feedback
from treebuild.game.moves import read_moves
from treebuild.player import BoardsPlayer, Player
from treebuild.report import Reporter

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import TextIO

    from treebuild.cli.progress import ConsoleReporter
    from treebuild.game.model import Game

    Moves = list[tuple[str | None, str]]  # A move may lack its word. No colours stand for a skip.

_QUIT, _HELP = ("quit", "exit", "q"), ("help", "h", "?")
_UNDO, _SKIP = ("undo", "u"), ("skip", "xxxxx")
_WORDS, _BEST, _FIX = ("words", "left"), ("best", "alternatives"), ("fix", "edit")
_QUESTIONS = (*_WORDS, *_BEST, *_FIX, "review")
_COMMANDS = (*_QUIT, *_HELP, *_UNDO, *_SKIP, *_QUESTIONS, "new")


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

        text = with_flags(text)
        self.say(fill(f"Note: {text}.", 78) if self.stream.isatty() else f"note: {text}")

    def progress(self, task: str, done: int, total: int, status: str = "") -> None:
        from treebuild.cli.progress import ConsoleReporter

        self._meter = self._meter or ConsoleReporter()
        self._meter.progress("planning", 0, 0, status)

    def close(self) -> None:
        if self._meter:
            self._meter.close()
        self._meter = None


def _shared_text(game: Game, items: list[str]) -> str:
    """`items` as one text, if they have squares, a score or a link. Most lines need no patterns."""
    if game.counts or all(item.isascii() and ":" not in item and "/" not in item for item in items):
        return ""
    from treebuild.game.played import is_shared, joined

    return text if is_shared(game, text := joined(items)) else ""


class Session:
    """With `questions`, it takes the commands that ask or mend, and not only moves.

    At a `terminal`, words are said as their list spelled them, and solved boards may be left out.
    """

    def __init__(
        self,
        player: Player | BoardsPlayer,
        remarks: Remarks,
        questions: bool = True,
        terminal: bool = False,
    ) -> None:
        self.player, self.remarks, self.say = player, remarks, remarks.say
        self.questions, self.terminal = questions, terminal
        self.answer: dict[str, object] = {}  # To the last question, for JSON.
        self._sharing = False  # The last line was one of a shared text.

    def is_idle(self, line: str) -> bool:
        """Whether there is nothing to act on in `line`, as in what stands around a shared grid."""
        game, words = self.player.game, line.split()
        if not words or words[0].lower() in _COMMANDS or self.player.boards > 1:
            return not words
        shared = bool(_shared_text(game, [line]))
        # A count is shorter than a row.
        counted = words[0].isdigit() and words[0][0] != "0" and len(line.strip()) < game.length
        typed = feedback.is_feedback(line) and not counted
        if not shared and (typed or not self._sharing):
            self._sharing = False
            return False
        from treebuild.game.played import read_played

        self._sharing = True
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
        player, command = self.player, line.strip().lower()
        if command in _QUIT:
            return False
        if command in _HELP:
            from treebuild.cli.screen import help_text

            self.say(help_text(player, self.questions))
        elif command == "new":
            player.restart()
            if self.terminal:
                self.say("New game.")
        elif command in _UNDO:
            if not player.undo():
                self.say("There is nothing to undo.")
        elif self.questions and self._is_question(line):
            try:
                self._answer(*line.split())
            finally:
                self.remarks.close()
        else:
            self._enter(line.strip())
        return True

    def take_arguments(self, words: list[str]) -> None:
        """A move may come as several, and a shared text as one or word by word."""
        last = [words.pop()] if words and words[-1].lower() in (*_HELP, *_UNDO, "new") else []
        for skips, group in groupby(words, self._is_skip):
            lines = list(group)
            if skips:
                self._play([(None, "")] * len(lines))
            elif self.player.game.counts and "+" in "".join(lines):  # So 1122 is a code.
                self._play(read_moves(self.player.game, [" ".join(lines)]))
            elif self.player.boards > 1 or _shared_text(self.player.game, lines):
                self._play(self._read(*lines))
            else:
                self._play(read_moves(self.player.game, "\n".join(lines).splitlines()))
        for command in last:
            self.take(command)
        self.warn()  # Only the last position is worth a plan.

    def warn(self) -> None:
        """Say if the word to play is a slur, or if a win is not sure."""
        player = self.player
        safe = player.won or (player.guarantee == "kept" and not any(player.off_list))
        if (not safe or player.game.is_slur(player.guess)) and (risk := player.status()["risk"]):
            self.say(risk)
        self.remarks.close()

    # Moves.

    def _is_skip(self, line: str) -> bool:
        return line.lower() in (*_SKIP, "x" * self.player.game.length)

    def _read(self, *pieces: str) -> Moves:
        player, game, line = self.player, self.player.game, " ".join(pieces)
        if self._is_skip(line):
            return [(None, "")]
        if player.boards == 1 and (shared := _shared_text(game, list(pieces))):
            from treebuild.game.played import read_played

            return read_played(game, shared).moves()
        if game.counts and self.terminal and game.spelling(line) in game.words:
            raise InputError(f"{line} is a guess here. Give its counts too, as in {line} 1+1")
        moves = read_moves(game, [line], player.boards)
        if player.boards == 1 and len(moves) > 1:
            raise InputError("give one move at a time")
        return moves

    def _enter(self, line: str) -> None:
        moves = self._read(line)
        if self.terminal and len(moves) == 1 and self.player.boards > 1:
            (word, row), solved = moves[0], self.player.solved
            if len(places := row.split(",")) == solved.count(None) and all(places):
                moves = [(word, ",".join("" if done else places.pop(0) for done in solved))]
        self._play(moves)
        self.warn()

    def _play(self, moves: Moves) -> None:
        for done, move in enumerate(moves):
            try:
                self._move(*move)
            except TreebuildError:
                for _ in range(done):
                    self.player.undo()
                raise

    def _move(self, word: str | None, colours: str) -> None:
        player, before = self.player, self.player.off_list
        try:
            player.enter(colours, word) if colours else player.skip()
        finally:
            self.remarks.close()
        for board, (was, now) in enumerate(zip(before, player.off_list, strict=True), 1):
            if now and not was and player.boards > 1:
                self.say(f"Too few likely words fit board {board}, so it may hold a rare one.")
            elif now and not was and not self.terminal:
                self.say("No likely word fits, so the secret is a rare one.")

    # Questions.

    def _is_question(self, line: str) -> bool:
        game, (command, *rest) = self.player.game, line.lower().split()
        takes_one = command == "review" or (command in _WORDS and rest == ["all"])
        most = len(rest) if command in _FIX else takes_one
        # In a game with words of its length, a command's name may be a word that was played.
        is_move = command in game.words and len("".join(rest)) == game.length
        return command in _QUESTIONS and len(rest) <= most and not is_move

    def _answer(self, command: str, *rest: str) -> None:
        from treebuild.cli import screen

        if (command := command.lower()) in _FIX:
            return self._fix(*rest)
        if command == "review":
            self.answer, text = screen.review(self.player, *rest)
        elif command in _WORDS:
            self.answer, text = screen.words(self.player, self.terminal, bool(rest))
        else:
            self.answer, text = screen.best(self.player, self.terminal)
        if text:
            self.say(text)

    def _fix(self, number: str = "", *rest: str) -> None:
        player, several = self.player, self.player.boards > 1
        if rest and number == str(len(player.rows) + 1) and not player.won:
            return self._enter(" ".join(rest))  # Its colours were refused, so it is still open.
        if not rest or not number.isdecimal() or not 0 < int(number) <= len(player.rows):
            raise InputError(
                f"give the number of a row that was played{', a board' * several} and its colours, "
                f"as in: fix {max(len(player.rows), 1)} {'2 ' * several}{'B' * player.game.length}"
            )
        board, *marks = rest
        one_board = board in list("123456789") and marks and "," not in "".join(marks)
        if isinstance(player, BoardsPlayer) and one_board:
            player.edit(int(number) - 1, "".join(marks), board=int(board) - 1)
        elif len(moves := self._read(" ".join(rest))) == 1:
            player.edit(int(number) - 1, moves[0][1], moves[0][0])
        else:
            raise InputError("give one row of colours")
        self.warn()
