"""Several boards as text: what a line from the player means, and the boards side by side."""

from __future__ import annotations

from textwrap import fill
from typing import TYPE_CHECKING, cast

from treebuild.cli import console, layout
from treebuild.cli.prompt import Prompt
from treebuild.cli.turns import Remarks
from treebuild.errors import InputError
from treebuild.game.moves import read_rows

if TYPE_CHECKING:
    from treebuild.boards import BoardsPlayer
    from treebuild.player import Player

FEW = 5  # A board lists its words when no more than this many are left.
HELP = """\
Type each board's colours, with commas between them, as in: BYBBG,GBBBB
  grey    B 0 . - _
  yellow  Y 1
  green   G 2
A solved board's place stays empty: ,GBBBB. At a terminal you may leave it out.
WORD COLOURS         you played another word
fix N BOARD COLOURS  mend one board in row N (or the whole row: fix N COLOURS)
words                list the words left
best                 show the best guesses here
skip                 the game refused the word
undo, new, quit      take back the last move, start again, leave"""


class BoardsPrompt(Prompt):
    player: BoardsPlayer

    def __init__(self, player: BoardsPlayer, remarks: Remarks, spelled: bool = False) -> None:
        super().__init__(player, remarks, spelled)
        self.help = HELP

    def is_idle(self, line: str) -> bool:
        return not line.strip()

    def take_moves(self, words: list[str]) -> None:
        self.take(" ".join(words))

    def read_moves(self, line: str) -> list[tuple[str | None, str]]:
        player = self.player
        moves = read_rows(player.game, [line], player.boards)
        if self.spelled and len(moves) == 1:
            word, places = moves[0][0], moves[0][1].split(",")
            if len(places) == player.solved.count(None) and all(places):
                moves = [(word, ",".join("" if done else places.pop(0) for done in player.solved))]
        return self.noting_unknown(moves)

    def _move(self, word: str | None, colours: str) -> None:
        player, before = self.player, self.player.off_list
        player.enter(colours, word) if colours else player.skip()
        for board, (was, now) in enumerate(zip(before, player.off_list, strict=True), 1):
            if now and not was:
                self.say(
                    f"Too few answers fit board {board}, so it may hold another accepted word."
                )

    def _risk(self) -> str:
        figures = self.player.figures()
        chance = figures["chance_of_losing"]
        odds = f" This play has a {chance:.1%} chance of losing." if chance else ""
        return {
            "lost": f"No plan can now be sure to solve every board in time.{odds}",
            "waived": f"This word gives up a sure win, which {figures['instead']} would keep.",
        }.get(figures["guarantee"], odds.strip())

    def _words(self) -> None:
        player = self.player
        left, others = player.candidates, player.others
        self.answer = {"words": left, "other_words": others}
        for board, lists in enumerate(zip(left, others, strict=True), 1):
            for title, words in zip((f"Board {board}", "Others that fit"), lists, strict=True):
                if listed := player.game.listing(words, len(words), " ", self.spelled):
                    self.say(fill(f"{title}: {listed}", 78))

    def _best(self) -> None:
        guesses = self.player.alternatives()
        self.answer = {"best": list(map(vars, guesses))}
        self.say(
            layout.on_boards(guesses, self._shown) if guesses else "There is nothing to choose."
        )

    def _fix(self, words: list[str]) -> None:
        player, numbers = self.player, [int(w) if w.isdecimal() else 0 for w in words[:2]]
        if len(words) < 2 or not 0 < numbers[0] <= len(player.rows):
            raise InputError(
                "give the number of a row that was played, a board and its colours, as in: "
                f"fix {max(len(player.rows), 1)} 2 {'B' * player.game.length}"
            )
        if len(words) > 2 and len(words[1]) == 1 and numbers[1] and "," not in "".join(words):
            player.edit(numbers[0] - 1, "".join(words[2:]), board=numbers[1] - 1)
        elif len(moves := read_rows(player.game, words[1:], player.boards)) == 1:
            player.edit(numbers[0] - 1, moves[0][1], moves[0][0])
        else:
            raise InputError("give one row of colours")
        self.warn()

    def board(self) -> str:
        player, game, played = self.player, self.player.game, len(self.player.rows)
        width, columns = max(2 * game.length + 1, 13), []
        for board, (left, others) in enumerate(zip(player.candidates, player.others, strict=True)):
            column = [f"Board {board + 1}".ljust(width)]
            for word, row in player.rows:
                tiles, colours = game.shown_tiles(game.shown(word)), row.split(",")[board]
                cell = console.tiles(tiles, colours, "") if colours else " " * (2 * game.length + 1)
                column.append(cell + " " * (width - 2 * game.length - 1))
            below = [f"{len(left):,} left" if left else "solved"]
            below += map(game.shown, game.presentable(left) if len(left) <= FEW else [])
            below += [f"+{len(others):,} unlikely"] * bool(others and played)
            columns.append(column + [text.ljust(width) for text in below])
        lines = layout.side_by_side(columns, width)
        if player.won:
            late = f", which is past the game's {player.max_guesses}" * player.lost
            return f"{lines}\nSolved in {played}{late}. Type new for another game, or quit."
        lines += f"\n{player.expected:.2f} guesses to go on average, "
        lines += "by an estimate." if player.estimated else "by an exact search."
        if player.lost:
            lines += (
                f"\nThe game is lost: it takes over {player.max_guesses} guesses. You can play on."
            )
        elif player.max_guesses and player.guarantee == "kept":
            lines += "\nThe win is sure, if the secrets are among the words left."
        of = f" of {player.max_guesses}" * bool(player.max_guesses and not player.lost)
        return f"{lines}\nGuess {played + 1}{of}: {console.bold(game.shown(player.guess))}"


def prompt_for(player: Player, remarks: Remarks, spelled: bool = False) -> Prompt:
    if player.boards == 1:
        return Prompt(player, remarks, spelled)
    return BoardsPrompt(cast("BoardsPlayer", player), remarks, spelled)
