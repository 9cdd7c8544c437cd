"""`import`: a tree that any solver wrote as lines, text or json, checked against a game."""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import Any

from treebuild.choosing.options import Keywords, Options, Unpack, make_game
from treebuild.commands import saving
from treebuild.commands.text import Printout
from treebuild.errors import InputError, VerificationError
from treebuild.game.model import Game, Move
from treebuild.game.types import Path, check_types
from treebuild.reading.literals import read_data
from treebuild.reading.text import Text, read_text
from treebuild.report import WARN, Reporter, plural, some
from treebuild.tree.model import Tree
from treebuild.tree.node import MAX_DEPTH, Node
from treebuild.tree.replay import partition, violation

# Where a game stands in the file, and its guesses with their feedback, if the file gives any.
_Played = tuple[str, list[tuple[str, str | None]]]


def import_tree(path: Path, *, reporter: Reporter = WARN, **options: Unpack[Keywords]) -> Tree:
    """Read a tree in the lines, text or json format, and check it against the game.

    Raises InputError if the text is no tree, and VerificationError if it is a wrong one.
    """
    check_types(locals())
    game = make_game(Options(**options), reporter)
    text = read_text(path, game.writing.tiling)
    root: Node | None = None
    accepted = set(game.words)
    for place, played in _read(text, game):
        guesses = [guess if guess in accepted else game.spelling(guess) for guess, _ in played]
        if len(guesses) > MAX_DEPTH:
            raise InputError(f"{place}: more than {MAX_DEPTH} guesses")
        for guess in guesses:
            if len(game.split(guess)) != game.length:
                raise InputError(f"{place}: {guess[:40]!r} is not a word of {game.length} letters")
            if guess not in accepted:
                raise VerificationError(f"{place}: {guess} is not an accepted word of this game")
        moves = [(guess, game.feedback(guess, guesses[-1])) for guess in guesses]
        for (guess, real), (_, given) in zip(moves, played, strict=True):
            try:
                colours = real if given is None else game.row(given)
            except InputError as error:
                raise InputError(f"{place}: {error}") from None
            if colours != real:
                raise VerificationError(
                    f"{place}: {guess} gets {real} from {guesses[-1]}, not {colours}"
                )
        root = root or Node(guesses[0])
        if problem := _add(root, game, moves):
            raise VerificationError(f"{place}: {problem}")

    solved = root.solved() if root else {}
    missing = [word for word in (*game.answers, *game.promised) if word not in solved]
    if missing or root is None:
        count = plural(len(missing), "word" if game.rules.never_lose else "answer")
        raise VerificationError(
            f"{text.name} is missing {count}: {some(missing, 20)}. "
            "If it is for another game, say which with `answers`"
        )
    # After the opener, only one word of each part can be found with the next guess.
    split = partition(game, root.guess, list(game.answers))
    parts = [[game.weight_of[word] for word in part] for part in split.values()]
    bound = game.weight + sum(2 * sum(part) - max(part) for part in parts)
    return Tree(game, root, method="imported", forced=[root.guess], bound=bound)


def _content_lines(text: Text) -> Iterator[tuple[int, str]]:
    for number, line in enumerate(text.content.split("\n"), 1):
        if line.strip() and not re.match(r"\s*#+(\s|$)", line):
            yield number, line


def _read_lines(text: Text, game: Game) -> Iterator[_Played]:
    for number, line in _content_lines(text):
        cells = [cell for cell in re.split(r"[,\s]+", line) if cell]
        if any(game.size(cell) > game.length for cell in cells):  # As a spreadsheet saves it.
            cells = [cell.strip('"') for cell in re.split(r"[,;\s]+", line) if cell.strip('"')]
        if len(cells) > 1 and cells[-1].lower() == cells[-2].lower():
            cells.pop()  # Some solvers end a line with the answer, after the guess that found it.
        if cells:
            yield text.place(number), [(cell, None) for cell in cells]


def _read_text(text: Text, game: Game) -> Iterator[_Played]:
    above: list[str] = []
    for number, line in _content_lines(text):
        # The first feedback's move number tells how much of the line above is repeated.
        cells = line.split()
        marks = [re.fullmatch(rf"([BYG]{{{game.length}}})(\d{{1,3}})", c.upper()) for c in cells]
        at = 1 - len(cells) % 2
        start = 2 * int(first[2]) - 1 - at if (first := marks[at]) else -1
        cells = above[:start] + cells
        expected = [rf"[BYGbyg]{{{game.length}}}{move}" for move in range(1, len(cells) // 2 + 1)]
        if not 0 <= start <= len(above) or not all(map(re.fullmatch, expected, cells[1::2])):
            wanted = "expected guesses, each with its feedback and move number"
            raise text.error(number, f"{wanted}, as in {'B' * game.length}1")
        above = cells
        pairs = zip(cells[::2], cells[1::2], strict=True)
        yield text.place(number), [(guess, mark[: game.length]) for guess, mark in pairs]


def _read_json(name: str, node: object, moves: list[tuple[str, str | None]]) -> Iterator[_Played]:
    place = f"{name}, at {' '.join(f'{guess}={key}' for guess, key in moves) or 'the top'}"
    if isinstance(node, str):
        won = bool(moves) and moves[-1][0].strip().lower() == node.strip().lower()
        yield place, moves if won else [*moves, (node, None)]
        return
    record = dict(node) if isinstance(node, tuple) else {}
    guess, branches = record.get("guess"), record.get("map") or ()
    if not isinstance(guess, str) or not isinstance(branches, tuple) or len(moves) > MAX_DEPTH:
        raise InputError(f'{place}: expected a word, or an object with "guess" and "map"')
    if not branches:
        yield place, [*moves, (guess, None)]
    for key, child in branches:
        yield from _read_json(name, child, [*moves, (guess, key)])


def _read(text: Text, game: Game) -> Iterator[_Played]:
    _, first = next(_content_lines(text), (0, ""))
    if not first:
        raise text.error(0, "there is no tree in it")
    if re.fullmatch(r"\s*\S+\s+[BYGbyg]+1(\s.*)?", first):
        return _read_text(text, game)
    coded = re.search(r"""(?:\bguess["']?\s*:|^\s*[{\[](\s|"\w*"\s*:|$))""", text.content)
    if coded and (data := read_data(text)[0]) is not None:
        while isinstance(data, tuple) and len(data) == 1 and isinstance(data[0][1], tuple):
            data = data[0][1]  # The name that a module gives it.
        return _read_json(text.name, data, [])
    return _read_lines(text, game)


def _add(root: Node, game: Game, moves: list[Move]) -> str | None:
    """Add a won game to the tree. Returns what is wrong with it, if anything."""
    node = root
    for number, (guess, colours) in enumerate(moves):
        if node.guess != guess:
            return f"guess {number + 1} is {guess}, but an earlier line plays {node.guess} there"
        if reason := violation(game, guess, moves[:number]):
            return f"{guess} is illegal in {game.rules.mode} mode: {reason}"
        if number + 1 < len(moves):
            if "B" not in colours and "Y" not in colours:
                return f"play goes on after {guess} has won"
            node = node.children.setdefault(colours, Node(moves[number + 1][0]))
    node.wins, cap = True, game.rules.max_guesses
    if 0 < cap < len(moves) and game.promises(node.guess):
        return f"{node.guess} takes {len(moves)} guesses, and `max_guesses` is {cap}"
    return None


def printout(reporter: Reporter, output: str | None = None, **arguments: Any) -> Printout:
    tree = import_tree(**arguments, reporter=reporter)
    if not output:
        saving.check_default(tree.game, tree.forced, arguments)
    path = saving.save(tree, output, reporter)
    return Printout(lambda: tree.summary() | {"path": path}, lambda: saving.saved(tree, path))
