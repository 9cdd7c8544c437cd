"""The commands that the prompt and `treeplay --json` have beyond the moves."""

from __future__ import annotations

import json
from collections.abc import Iterable
from textwrap import fill

from treebuild.cli import layout
from treebuild.cli.console import bold, tiles
from treebuild.cli.turns import HELP, Remarks, Turns
from treebuild.errors import InputError, TreebuildError
from treebuild.player import Player

FEW = 12  # Words are listed when no more than this many are left.
PATIENCE = 20  # Seconds for a question at the prompt.
MORE = """\
fix N COLOURS  mend row N, and keep the later ones (or: fix N WORD COLOURS)
words          list the words left
best           show the best guesses here
review         grade the game so far (review WORD if you lost, and know the secret)
"""


class Prompt(Turns):
    """If `spelled`, words are said as their list spelled them. `answer` keeps them folded."""

    def __init__(self, player: Player, remarks: Remarks, spelled: bool = False) -> None:
        super().__init__(player, remarks)
        self.spelled = spelled
        self.help = HELP.replace("undo  ", f"{MORE}undo  ")
        self.answer: dict[str, object] = {}  # To the last question, for JSON.

    def take(self, line: str) -> bool:
        player, (command, *rest) = self.player, line.split()
        command, self.answer = command.lower(), {}
        try:
            if command in ("words", "left") and not rest:
                self._words()
            elif command in ("best", "alternatives") and not rest:
                self._best()
            elif command == "review" and len(rest) <= 1 and not self._is_move(line):
                from dataclasses import asdict

                from treebuild.cli import coaching

                review = player.review(rest[0] if rest else None, PATIENCE)
                self.answer = {"review": asdict(review)}
                self.say(coaching.review(review, player.game))
            elif command in ("fix", "edit") and not self._is_move(line):
                self._fix(rest)
            else:
                return super().take(line)
        finally:
            self.remarks.close()
        return True

    def _words(self) -> None:
        player = self.player
        self.answer = {"words": player.candidates, "other_words": player.others}
        for title, words in (("", player.candidates), ("Others that fit: ", player.others)):
            if listed := player.game.listing(words, len(words), " ", self.spelled):
                self.say(fill(title + listed, 78))

    def _best(self) -> None:
        from dataclasses import asdict, replace

        guesses = self.player.alternatives(5, PATIENCE)
        self.answer = {"best": [asdict(guess) for guess in guesses]}
        shown = [replace(guess, guess=self._shown(guess.guess)) for guess in guesses]
        self.say(layout.suggestions(shown) if shown else "There is nothing to choose.")
        if others := len(self.player.others):
            self.say(layout.left_out(others))

    def _shown(self, word: str) -> str:
        return self.player.game.shown(word) if self.spelled else word

    def _is_move(self, line: str) -> bool:
        """In a game with words of its length, a command's name may be a word that was played."""
        word, *marks = line.lower().split()
        return word in self.player.game.words and len("".join(marks)) == self.player.game.length

    def _fix(self, words: list[str]) -> None:
        rows = self.player.rows
        if len(words) < 2 or not words[0].isdecimal() or not 0 < int(words[0]) <= len(rows):
            example = f"fix {max(len(rows), 1)} {'B' * self.player.game.length}"
            raise InputError(
                f"give the number of a row that was played and its colours, as in: {example}"
            )
        row = int(words[0]) - 1
        if len(moves := self.read_moves(" ".join(words[1:]))) != 1:
            raise InputError("give one row of colours")
        word, colours = moves[0]
        self.player.edit(row, colours, word)
        self.warn()

    def board(self) -> str:
        """The game so far, for a terminal."""
        player = self.player
        game, played = player.game, len(player.rows)
        lines = [
            f"{number:>2} {tiles(game.shown_tiles(game.shown(word)), colours)}"
            for number, (word, colours) in enumerate(player.rows, 1)
        ]
        if player.won:
            late = f", which is past the game's {game.limit}" * player.lost
            lines.append(f"Solved in {played}{late}. Type review, new for another game, or quit.")
            return "\n".join(lines)
        left, others = player.candidates, player.others
        lists = [
            game.listing(words, FEW, spelled=True) * (len(words) <= FEW) for words in (left, others)
        ]
        lines += layout.words_left(len(left), len(others), *lists)
        if played or player.follows_tree:  # The first word never waits for a plan.
            figures = player.figures()
            worst, of_all, late = figures["worst"], figures["worst_of_all"], figures["at_risk"]
            mean = f"{'About ' * figures['estimated']}{figures['expected']:.2f}"
            lines.append(f"{mean} guesses to go on average, {worst} at most")
            if others and of_all != worst:
                lines[-1] += (
                    f", or {of_all} counting the others" if of_all else " but for the others"
                )
            lines[-1] += f". {late:,} would come too late" * bool(late and not player.lost)
        elif standing := player.standing():
            lines.append(standing)
        if player.lost:
            lines.append(
                f"The game is lost: its {game.limit} guesses are used. You can play on, or review."
            )
        elif played + 1 == game.limit:
            lines.append(
                "This is the last guess" + ", and it may miss" * (len(left + others) > 1) + "."
            )
        lines.append(f"Guess {played + 1}: {bold(game.shown(player.guess))}")
        return "\n".join(line if "\x1b" in line else fill(line, 78) for line in lines)


def serve(prompt: Prompt, lines: Iterable[str]) -> None:
    """One object before any input, and one for each line."""
    player = prompt.player
    print(json.dumps(player.figures(), ensure_ascii=False), flush=True)
    if not player.rows and player.figures()["guarantee"] != "kept":
        prompt.warn()
    for line in lines:
        prompt.answer = {}
        try:
            if not prompt.is_idle(line) and not prompt.take(line):
                return
            reply = {**player.figures(), **prompt.answer}
        except TreebuildError as error:
            reply = {"error": str(error)}
        print(json.dumps(reply, ensure_ascii=False), flush=True)
