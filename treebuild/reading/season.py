"""Reads a file of played games. A game is a line, a block of lines, or a row for each guess."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import pairwise
from operator import gt

from treebuild.game.feedback import SQUARES, is_feedback
from treebuild.game.model import Game
from treebuild.game.played import is_shared, joined
from treebuild.reading.cells import is_flag, is_number, is_sign, kind_of, mostly, name_of
from treebuild.reading.dates import is_month
from treebuild.reading.log import Log, LogRecord
from treebuild.reading.text import Text
from treebuild.report import Reporter

_ORDINALS = ["open|start|first|initial|seed", "second", "third", "fourth", "fifth", "sixth"]
_ANSWER = r"answer|solution|secret|target|correct|actual|^wordle$|day's|of the day"
_GUESS = r"guess|attempt|^tr(y|ies)|^words$|^$"
_TURN = r"(?i)(.*\.)?(turn|try|attempt|row|move|step|round|guess)(.?(n|no|nr|num|number|index))?"
_GAME = r"(?i)(.*\.)?(game|puzzle|wordle|day|player|user|name|id|no|number|key)(.?(id|no|number))?"
_LABEL = _TURN + r"|total|average|n/a|[ap]m|(mon|tues?|wed(nes)?|thu(rs)?|fri|sat(ur)?|sun)(day)?"
_SCORE = r"(?i)(?:^|[ =])([1-9x])/\d\b(?!/)|(?:guesses|tries|attempts)=([1-9])$"
_SCORE += r"|=(?:x|lost|loss|fail|failed)$|^won=false"
_SECRET = r"(?i)\b(?:the )?(?:answer|solution|secret)(?: was| is|:| =)* \W*(\w\S*\w)\S*"
_ACES = "this is one word, and no whole game. Put each game on one line, or in one block"


@dataclass
class Written:
    """A game, or the part of one that is on one line."""

    line: int
    date: str
    text: str = ""  # Its words and colours, as a review takes them.
    secret: str = ""
    words: int = 0
    coloured: bool = False
    score: str = ""  # How many guesses the file says that it took, or X if it was lost.
    labels: dict[str, str] = field(default_factory=dict)  # Its other cells, by heading or place.


def _number(path: str) -> int:
    """Which guess a heading says that it is, or 0."""
    named = [n for n, word in enumerate(_ORDINALS, 1) if re.search(word, name_of(path))]
    return (list(map(int, re.findall("[0-9]{1,3}", path))) or named or [0])[0]


def _is_label(word: str) -> bool:
    return bool(kind_of(word) or re.fullmatch(_LABEL, word.rstrip(":")))


def _score(labels: list[str]) -> str:
    found = next(filter(None, (re.search(_SCORE, label) for label in labels)), None)
    return (found[1] or found[2] or "X").upper() if found else ""


class _Lines:
    """Finds what each line says of its game."""

    def __init__(self, game: Game, log: Log, reporter: Reporter) -> None:
        self.game, self.log, self.letters = game, log, set("".join(game.words))
        text, cells = log.text, log.columns()
        paths = [path for path in cells if log.header or text.key or name_of(path)]
        worded = [p for p in paths if mostly(cells[p], self._has_words)]
        self.colours = [p for p in paths if p not in worded and mostly(cells[p], self._is_colours)]
        worded = [p for p in worded if kind_of(p) != "aside" and not all(map(is_flag, cells[p]))]
        number = {p: _number(p) * bool(name_of(p) or p in log.header) for p in paths}
        known = [p for p in worded if number[p] or re.search(_GUESS, name_of(p))]
        answers = [p for p in worded if re.search(_ANSWER, name_of(p)) and p not in known]
        # The heading word means the answer only beside guesses, where there is no other.
        words = [p for p in worded if kind_of(p) == "answer" and p not in known + answers]
        answers = text.named(cells) if text.key else answers or words * (words != worded)
        self.answer = text.only(answers, "answers") if answers else ""
        alike = {name_of(path) for path in known if number[path]}
        known += [p for p in paths if number[p] and name_of(p) in alike and p not in known + words]
        # Once the guesses are known, columns with other headings are extras.
        found = known if any(number[path] != 1 for path in known) else worded
        self.guesses = [path for path in found if path not in (self.answer, *self.colours)]
        for each in (self.guesses, self.colours):
            each.sort(key=lambda path: number[path] or 99)
        first = [number[path] for path in self.guesses]
        lacking = (answers and first in ([], [1])) or min(first or [1]) > 1
        if lacking or "number" in map(kind_of, found):
            raise text.error(0, "it lacks the guesses. Head their columns guess1, guess2 and so on")
        for path in (path for path in worded if path not in (*found, self.answer)):
            advice = f". If it holds the answers, give {text.name}:{path}" * (not answers)
            reporter.note(f"{text.name}: ignored the words in the column '{path}'{advice}")

    def _has_words(self, cell: str) -> bool:
        words = [w for w in self.log.split(cell)[0] if not is_feedback(w) or self.log.accepts(w)]
        return mostly(words, self.log.accepts) and all(map(self.log.fits, words[:2]))

    def _is_colours(self, text: str) -> bool:
        rows = re.sub("[\ufe0e\ufe0f]", "", text).split() or [""]
        return all(is_feedback(row) and len(row) == self.game.length for row in rows)

    def _add(self, part: Written, text: str) -> Written:
        """Its moves, without numbers and labels. Whatever else it holds, the review will refuse."""
        log, tiles = self.log, rf"(?<!\S)[012BYG.-]( [012BYG.-]){{{self.game.length - 1}}}(?!\S)"
        part.score = _score([text])
        if is_shared(self.game, text := joined(text)):
            part.text, part.coloured = text, bool(re.search(f"[{SQUARES}]", text))
            part.words = sum(map(log.accepts, log.split(re.sub(f"[{SQUARES}]", " ", text))[0]))
            return part
        # Labels such as Round 1 or score: may be words too.
        label = r"\b([A-Z][a-z]+(?= \d)|\w+(?=( \d+)?:))"
        text = re.sub(label, lambda word: "" if _is_label(word[0]) else word[0], text)
        text = re.sub(tiles, lambda row: row[0][::2], re.sub(r":(?= *\S+ *$)", " ", text))
        for token in re.split(r"->|[\s,;|>→]", text):
            token = token if log.accepts(token) else token.strip("[]\"'*")
            word = log.accepts(token) or (log.fits(token) and not self.letters.isdisjoint(token))
            coloured = not log.accepts(token) and self._is_colours(token.rpartition("=")[2])
            if not (word or coloured) and is_number(token):
                part.labels[str(len(part.labels))] = token.strip("#.:)")
            elif word or coloured or not (is_sign(token) or _is_label(token)):
                part.text, part.coloured = f"{part.text} {token}", part.coloured or coloured
                part.words += not coloured or "=" in token[1:]
        return part

    def read(self, record: LogRecord) -> Written:
        part, fields, rest = Written(record.line, record.date), record.fields, record.rest
        if fields and self.guesses:
            self._add(part, " ".join(fields.get(path, "") for path in self.guesses + self.colours))
            part.secret, part.labels = fields.get(self.answer, ""), fields
            others = [f"{name_of(p)}={cell}" for p, cell in fields.items() if p not in self.guesses]
            part.score = _score(others)
            return part
        # Between spaces, a row may have more cells than headings, or fewer.
        if re.search("answer.*guess", " ".join(map(kind_of, self.log.header))) and record.words[1:]:
            part.secret, rest = record.words[0], rest.replace(record.words[0], " ", 1)
        elif said := re.search(_SECRET, rest):
            part.secret, rest = said[1], rest.replace(said[0], " ")
        return self._add(part, rest)


def _turn_and_names(parts: list[Written]) -> tuple[str, list[str]]:
    """The label that counts a game's guesses, if one does, and those that name the game."""
    guesses = [part.labels for part in parts if part.words == 1 and part.labels]
    turn, names = "", list[str]()
    for name in (
        guesses[0] if guesses[1:] and 2 * len(guesses) > sum(p.words for p in parts) else ()
    ):
        values = [labels.get(name, "") for labels in guesses]
        steps = (int(b) == int(a) + 1 or b == values[0] in "01" for a, b in pairwise(values))
        counts = all(map(str.isdecimal, values)) and (name.isdecimal() or re.fullmatch(_TURN, name))
        if counts and (not name.isdecimal() or (values[0] in "01" and all(steps))):
            names, turn = names + [turn] * (turn == "0"), name
        elif (name == "0" or re.fullmatch(_GAME, name)) and any(
            b in (a, "") for a, b in pairwise(values)
        ):
            names.append(name)
    return turn, names


def _blocks(text: Text, parts: list[Written]) -> Iterator[list[Written]]:
    """Lines belong together until the date or the game changes, or else up to an empty line."""
    (turn, names), lines = _turn_and_names(parts), text.content.split("\n")
    block, named, turns = list[Written](), dict[int, str](), dict[int, Written]()
    for part in parts:
        keys = [part.date, part.secret * bool(part.words), *map(part.labels.get, names)]
        own, number = {n: key for n, key in enumerate(keys) if key}, part.labels.get(turn)
        between = lines[block[-1].line : part.line - 1] if block and part.line else []
        ended = not own and any(not re.search(r"\w", line) for line in between)
        if number := number if part.words == 1 else None:
            ended = int(number) in turns or (not own and int(number) < max(turns, default=0))
        ended |= bool(own.keys() - named.keys()) or not (part.words or part.coloured or part.secret)
        ended |= any(last.secret and not last.words for last in block[-1:])
        ended &= any(each.words or each.coloured for each in block[-9:])
        if ended or any(named.get(n, key) != key for n, key in own.items()):
            yield _in_turn(text, block, turns)
            block, named, turns = [], {}, {}
        block.append(part)
        named, turns = named | own, turns | ({int(number): part} if number else {})
    yield _in_turn(text, block, turns)


def _in_turn(text: Text, block: list[Written], turns: dict[int, Written]) -> list[Written]:
    if turns and sorted(turns) != list(range(min(*turns, 1), max(turns) + 1)):
        raise text.error(block[0].line, "this game lacks a guess. Keep its rows together")
    return [turns[n] for n in sorted(turns)] + [p for p in block if p not in turns.values()]


def read_games(game: Game, text: Text, reporter: Reporter) -> list[tuple[Written, str | None]]:
    """Each game, and its day if it has one."""
    log, games = Log(text, game, whole=True), list[Written]()
    parts = list(map(_Lines(game, log, reporter).read, log.records()))
    for block in _blocks(text, parts) if parts else ():
        moved, date = [p for p in block if p.words or p.coloured], max(p.date for p in block)
        secret, coloured = max(p.secret for p in block), any(p.coloured for p in block)
        times = re.findall(r"\d\d:\d\d[:\d]*", str([part.labels for part in block]))
        block = block[:: -1 if len(times) == len(block) and all(map(gt, times, times[1:])) else 1]
        # Nothing tells where the games end in a bare list of words.
        bare = moved == parts and not (coloured or secret or date or any(p.labels for p in block))
        if not (counts := [part.words for part in moved]):
            log.skipped += [part.line for part in block if part.line]
        elif bare or (counts[1:] and min(counts) > 0 and max(counts) > 1):
            moved[0].date, moved[-1].secret = date, block[-1].secret
            games += moved
        else:
            lines, words = "\n".join(part.text for part in block), sum(p.words for p in block)
            score = max(part.score for part in block)
            games.append(Written(moved[0].line, date, lines, secret, words, coloured, score))
    aces = [each.words == 1 and not (each.coloured or each.secret) for each in games]
    for n, (first, second) in enumerate(pairwise(games)):
        month = is_month(first.text.strip()) and first.text.istitle() and not first.date
        if aces[n] and (month or (aces[n + 1] and (not second.date or all(aces)))):
            raise text.error(first.line, _ACES)
    days = log.days([(each.line, each.date) for each in games], "game", reporter)
    return list(zip(games, days, strict=True))
