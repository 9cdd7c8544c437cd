"""A plain search with no pruning, and its own rules, for the real one to be compared with."""

import math
import os
import random
from collections import Counter
from functools import cache, partial
from itertools import permutations, product

from treebuild.game import builtin
from treebuild.game.model import Game, Odds, Rules


def examples(count):
    """How many of `count` examples to try. The sanitizers are slow, so they ask for a share."""
    return math.ceil(count * float(os.environ.get("TREEBUILD_TEST_SHARE", 1)))


@cache
def colours(guess, answer):
    marks = ["G" if g == a else "B" for g, a in zip(guess, answer, strict=True)]
    spare = Counter(a for a, mark in zip(answer, marks, strict=True) if mark != "G")
    for i, letter in enumerate(guess):
        if marks[i] == "B" and spare[letter]:
            marks[i] = "Y"
            spare[letter] -= 1
    return "".join(marks)


@cache
def counts(guess, answer):
    """By Knuth's formula, which does not go by way of the colours."""
    right = sum(g == a for g, a in zip(guess, answer, strict=True))
    shared = sum(min(guess.count(letter), answer.count(letter)) for letter in set(guess))
    return ("G" * right + "Y" * (shared - right)).ljust(len(guess), "B")


@cache
def allowed(mode, word, guess, marks):
    if mode == "strict":
        return colours(guess, word) == marks
    greens = all(w == g for w, g, mark in zip(word, guess, marks, strict=True) if mark == "G")
    shown = Counter(g for g, mark in zip(guess, marks, strict=True) if mark != "B")
    return mode == "normal" or (greens and not shown - Counter(word))


def split(guess, words, feedback=colours):
    parts = {}
    for word in words:
        parts.setdefault(feedback(guess, word), []).append(word)
    return parts


class Brute:
    """With `top_k`, only that many guesses of highest entropy are tried, ties in `order`."""

    def __init__(self, game, top_k=0, order=()):
        self.game, self.top_k, self.order = game, top_k, list(order)
        self.best = cache(self.best)
        self.split = partial(split, feedback=counts if game.counts else colours)
        self.start = (game.answers, game.words, game.rules.max_guesses or math.inf)

    def total(self, forced=()):
        return (
            self.play(*self.start, forced[0], tuple(forced[1:]))
            if forced
            else self.best(*self.start)
        )

    def after(self, words, legal, left, guess):
        """The positions that follow a guess, by feedback."""
        return {
            marks: (
                tuple(part),
                tuple(w for w in legal if allowed(self.game.rules.mode, w, guess, marks)),
                left - 1,
            )
            for marks, part in self.split(guess, words).items()
            if part != [guess]
        }

    def play(self, words, legal, left, guess, forced=()):
        if left < 1:
            return math.inf
        total = sum(self.game.weight_of[word] for word in words)
        for position in self.after(words, legal, left, guess).values():
            if forced and len(position[0]) > 1 and forced[0] in position[1]:
                total += self.play(*position, forced[0], forced[1:])
            else:
                total += self.best(*position)
        return total

    def options(self, words, legal):
        guesses = [guess for guess in legal if guess in words or len(self.split(guess, words)) > 1]
        if not self.top_k:
            return guesses

        def rank(guess):
            # The product of size ** size rises exactly as the entropy falls.
            sizes = [len(part) for part in self.split(guess, words).values()]
            return math.prod(n**n for n in sizes), guess not in words, self.order.index(guess)

        return sorted(guesses, key=rank)[: self.top_k]

    def best(self, words, legal, left):
        return min(self.play(words, legal, left, guess) for guess in self.options(words, legal))

    def worst(self, words, legal, left, guess):
        """The least worst case among the best trees that start with `guess`."""
        total = self.play(words, legal, left, guess)
        return next(cap for cap in range(1, 99) if self.play(words, legal, cap, guess) == total)


NONE = (math.inf, math.inf)


class Aimed(Brute):
    """For any objective. Its values are pairs: the weight missed or the worst case, then the total.

    A position has its words, the legal guesses, the guesses made, and a cap for the answers.
    """

    def score(self, forced=(), promised=None):
        game = self.game
        promised = game.promised if promised is None else promised
        words, cap = game.answers + tuple(promised), game.rules.max_guesses or math.inf
        if game.rules.objective != "worst":
            return self.step(words, game.words, 0, cap, tuple(forced))
        for worst in range(1, min(cap, len(words) + len(forced)) + 1):
            if (found := self.step(words, game.words, 0, worst, tuple(forced))) != NONE:
                return worst, found[1]
        return NONE

    def step(self, words, legal, made, cap, forced=()):
        answers = sum(word in self.game.weight_of for word in words)
        if forced and (not made or (answers > 1 and forced[0] in legal)):
            return self.play(words, legal, made, cap, forced[0], forced[1:])
        return self.best(words, legal, made, cap)

    def best(self, words, legal, made, cap):
        return min(self.play(words, legal, made, cap, g) for g in self.options(words, legal))

    def play(self, words, legal, made, cap, guess, forced=()):
        game, made = self.game, made + 1
        if made > (cap if any(w in game.weight_of for w in words) else game.rules.max_guesses):
            return NONE
        won = game.weight_of.get(guess, 0) * (guess in words)
        missed, total = won * (0 < game.rules.within < made), won * made
        for part, allowed_next, _ in self.after(words, legal, 0, guess).values():
            more = self.step(part, allowed_next, made, cap, forced)
            missed, total = missed + more[0], total + more[1]
        return missed, total


def after(game, rows):
    """The rest of a game, as a game of its own. Some answer must fit, and the cap must not end."""
    rules, made = game.rules, len(rows)
    answers = [w for w in game.answers if all(colours(g, w) == marks for g, marks in rows)]
    legal = [w for w in game.words if all(allowed(rules.mode, w, *row) for row in rows)]
    weights = [game.weight_of[word] for word in answers]
    within = max(rules.within - made, 0)
    objective = "mean" if rules.within and not within else rules.objective
    cap, given_up = max(rules.max_guesses - made, 0), set(rules.given_up).intersection(legal)
    rest = Rules(rules.mode, cap, objective, within, rules.never_lose, given_up)
    odds = Odds(weights if any(weights) else None)
    return Game(answers, sorted(set(legal) - set(answers)), rest, odds)


def aimed_game(seed):
    """A small game with an objective, a promise or both, under caps that often bind."""
    rng = random.Random(~seed)
    game = trap_game(seed) if seed % 3 == 0 else random_game(seed, most=10)
    if seed % 2:  # Families with both answers and other words in them.
        kept = [i for i in range(len(game.answers)) if i == 0 or rng.random() < 0.6]
        answers = [game.answers[i] for i in kept]
        weights = game.odds.weights and [game.odds.weights[i] + (i == 0) for i in kept]
        others = sorted(set(game.words) - set(answers))
        game = game.changed(answers=answers, others=others, odds=Odds(weights))
    objective = rng.choice(["mean", "worst", "wins", "wins"])
    never_lose = objective == "mean" or rng.random() < 0.4
    cap, within = rng.choice([3, 4, 4, 5, 5, 6] + [0] * (not never_lose)), rng.randint(1, 4)
    within *= objective == "wins"
    cap *= never_lose or cap > within
    given_up = [word for word in game.others if never_lose and seed % 5 < 2 and rng.random() < 0.4]
    return game.with_rules(
        objective=objective,
        within=within,
        never_lose=never_lose,
        max_guesses=cap,
        given_up=given_up,
    )


def random_game(seed, most=18, weighted=None):
    """Words come in families that differ in one letter, which is what makes caps bind."""
    rng = random.Random(seed)
    length = rng.choice([2, 3, 3, 4, 5, 5, 6, 8, 10])
    alphabet = "abcdefghé1=ж"[: rng.randint(3, 12)]
    size = min(rng.randint(1, most) + rng.randint(0, most), len(alphabet) ** length)
    words = []
    while len(words) < size:
        word = "".join(rng.choices(alphabet, k=length))
        if words and rng.random() < 0.8:
            at = rng.choice([0, 0, 0, rng.randrange(length)])
            model = rng.choice(words[-3:])
            word = model[:at] + word[at] + model[at + 1 :]
        if word not in words:
            words.append(word)
    count = min(rng.randint((size + 1) // 2, size), most)
    answers, others = sorted(words[:count]), sorted(words[count:])
    weights = None
    if rng.random() < 0.5 if weighted is None else weighted:
        pool = rng.choice(
            [[1, 2, 3], [0, 0, 1, 5], [3, 10], [1, 40, 700, 10**4, 2**40], range(1000)]
        )
        weights = rng.choices(pool, k=count)
        weights[0] += not any(weights)
    mode = rng.choice(["normal", "normal", "hard", "strict"])
    return Game(
        answers, others, Rules(mode, rng.choice([0, 0, 1, 2, 3, 3, 4, 4, 5, 6])), Odds(weights)
    )


def trap_game(seed):
    """Families like _ight, and other words that test a few of their letters. It has no cap."""
    rng = random.Random(seed)
    letters, length = "bcdfghjkl", rng.choice([3, 4])
    answers = {
        first + "".join(ending)
        for ending in (rng.choices("aeb", k=length - 1) for _ in range(rng.randint(1, 2)))
        for first in rng.sample(letters, rng.randint(4, 8))
    }
    others = {"".join(rng.choices(letters + "ae", k=length)) for _ in range(rng.randint(2, 8))}
    weights = rng.choices([1, 1, 1, 2, 30], k=len(answers)) if rng.random() < 0.7 else None
    mode = rng.choice(["normal", "normal", "hard", "strict"])
    return Game(sorted(answers), sorted(others - answers), Rules(mode, 0), Odds(weights))


def family_game(seed):
    """One family, or two that cross as the rows and columns of a grid do. It has no cap."""
    rng = random.Random(seed)
    letters = "bcdfghjklm"
    ends = rng.sample(letters, rng.choice([1, 1, 3]))
    words = [first + "a" + end for first in letters for end in ends]
    answers = rng.sample(words, rng.randint(5, 9))
    others = {*words[::2], *("".join(rng.choices(letters + "a", k=3)) for _ in range(3))}
    weights = rng.choices([1, 2, 9], k=len(answers)) if seed % 2 else None
    mode = rng.choice(["normal", "hard", "strict"])
    return Game(sorted(answers), sorted(others.difference(answers)), Rules(mode, 0), Odds(weights))


def code_game(seed, most=14):
    """A game of counts. Its words are a whole set of codes, or one that some symmetries keep, or
    that with a flaw. So are its answers and its weights, each by itself."""
    rng = random.Random(seed)
    pegs, colours = rng.choice([(2, 3), (2, 4), (2, 5), (3, 2), (3, 3), (3, 3), (3, 4), (4, 2)])
    digits = "12345"[:colours]
    repeats = pegs >= colours or (pegs * colours < 12 and rng.random() < 0.7)
    words = sorted(
        map("".join, product(digits, repeat=pegs) if repeats else permutations(digits, pegs))
    )
    probe = rng.choice(words)
    kinds = [
        lambda word: 0,
        lambda word: counts(probe, word),
        lambda word: len(set(word)),
        lambda word: word[0],
        lambda word: word == probe,
        lambda word: word,
    ]

    def by_kind(pool, choices):
        kind, given = rng.choice(kinds), {}
        return [given.setdefault(kind(word), rng.choice(choices)) for word in pool]

    def some(pool, share):
        kept = by_kind(pool, [True] * share + [False])
        return [word for word, keep in zip(pool, kept, strict=True) if keep] or pool

    words = some(words, 6) if rng.random() < 0.4 else words
    answers = some(words, 3)
    while len(answers) > most:
        answers = some(answers, 2)
    weights = by_kind(answers, [0, 1, 2, 7, 300]) if rng.random() < 0.5 else [1]
    return Game(
        answers,
        sorted(set(words) - set(answers)),
        Rules("normal", rng.choice([0, 0, 2, 3, 3, 4, 4, 5]), feedback="counts"),
        Odds(weights if len(set(weights)) > 1 else None),
    )


def spread_weights(game, seed):
    """The game with more different weights than a scan has classes, and heavier than it counts."""
    rng = random.Random(seed)
    return game.changed(odds=Odds(int(2 ** rng.uniform(0, 4 + seed % 3 * 9)) for _ in game.answers))


def medium_game(seed, size=140):
    """More than two blocks of guesses, and sets large enough for the counting kernel."""
    rng = random.Random(seed)
    length = rng.choice([3, 4, 5, 6])
    words = ["".join(letters) for letters in product("abcdefgh"[: 11 - length], repeat=length)]
    words = rng.sample(words, size + 60)
    weights = rng.choices([1, 3, 10, 500], k=size) if seed % 2 else None
    mode = ["normal", "hard", "strict"][seed % 3]
    return Game(
        sorted(words[:size]),
        sorted(words[size:]),
        Rules(mode, rng.choice([0, 4, 5])),
        Odds(weights),
    )


def large_game(seed, mode, weighted):
    """Five blocks of real words that share their endings, so that caps bind. It has no cap."""
    rng = random.Random(seed)
    pool = [word for word in builtin.words("nyt") if word.endswith(("er", "ch", "ght", "y", "ll"))]
    words = rng.sample(pool, 300)
    weights = rng.choices([0, 1, 3, 10, 500], k=200) if weighted else None
    return Game(sorted(words[:200]), sorted(words[200:]), Rules(mode, 0), Odds(weights))
