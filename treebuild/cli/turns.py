"""What a line from the player means, in every form of `treeplay`."""

from __future__ import annotations

from treebuild.errors import InputError
from treebuild.game import feedback
from treebuild.game.moves import read_moves
from treebuild.tree.walk import Walk

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import TextIO

    from treebuild.game.model import Game
    from treebuild.game.rules import Move
    from treebuild.tree.model import Node, Tree

HELP = """\
Type the colours that the game showed, one mark a tile, with or without spaces:
  grey    B 0 . - _
  yellow  Y 1
  green   G 2        (or paste a row of a share grid)
WORD COLOURS   you played another word, as in: crane BYBBG
skip           the game refused the word (xxxxx works too)
undo           take back the last move
new            start another game
quit           leave"""


class Turns:
    def __init__(self, tree: Tree, remarks: TextIO) -> None:
        self.walk = Walk(tree, self._replan)
        self.remarks = remarks

    def say(self, text: str) -> None:
        print(text, file=self.remarks, flush=True)

    def _replan(self, game: Game, moves: list[Move], refused: frozenset[str]) -> Node | None:
        self.say("That leaves the tree. Compiling a new one from here.")
        from treebuild.analysis.replan import replan

        return replan(game, moves, refused)

    def _is_skip(self, line: str) -> bool:
        return line.lower() in ("skip", "xxxxx", "x" * self.walk.game.length)

    def is_whole(self, line: str) -> bool:
        """Whether `line` is more than the start of a move."""
        length, marks = self.walk.game.length, line.replace("\ufe0f", "")
        if feedback.is_feedback(line):
            return len(marks.replace(" ", "")) >= length or len(marks.split()[-1]) > 1
        return self._is_skip(line) or len(marks.replace(" ", "")) >= 2 * length

    def take(self, line: str) -> bool:
        """Act on a line; False to leave. If it raises, the game is as it was."""
        walk, line = self.walk, line.strip()
        command = line.lower()
        if command in ("quit", "exit", "q"):
            return False
        if command in ("help", "h", "?"):
            self.say(HELP)
        elif command == "new":
            walk.restart()
            self.say("New game.")
        elif command in ("undo", "u"):
            if not walk.undo():
                self.say("There is nothing to undo.")
        else:
            listed = self._on_list()
            walk.skip() if self._is_skip(line) else walk.play(*self._read_move(line))
            if listed and not self._on_list():
                self.say("The secret is not on the answer list, but it is an accepted word.")
        return True

    def _on_list(self) -> bool:
        walk, answers = self.walk, self.walk.game.weight_of
        if walk.won:
            return walk.moves[-1][0] in answers
        return not walk.moves or any(moves[-1][0] in answers for moves in walk.node.games())

    def _read_move(self, line: str) -> Move:
        game = self.walk.game
        marks = "".join(line.replace("\ufe0f", "").split())
        # In games of digits, a word can look like feedback; only its length gives it away.
        if len(marks) < 2 * game.length or (
            feedback.is_feedback(line) and len(line.split()[0]) != game.length
        ):
            if not feedback.is_feedback(line) and line.lower() in game.words:
                raise InputError(
                    f"add the colours that {line} got, as in: {line} {'B' * game.length}"
                )
            return self.walk.node.guess, feedback.parse(line, game.length)
        moves = read_moves(game, [line])
        if len(moves) > 1:
            raise InputError("give one move at a time")
        if moves[0][0] not in game.words:
            self.say(f"{moves[0][0]} is not in this tree's word lists; taking it as played.")
        return moves[0]
