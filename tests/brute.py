"""A plain search with no pruning, and its own rules, for the real one to be compared with."""

import math
import random
from collections import Counter
from functools import cache
from itertools import product

from treebuild.game.model import Game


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
def allowed(mode, word, guess, marks):
    if mode == "strict":
        return colours(guess, word) == marks
    greens = all(w == g for w, g, mark in zip(word, guess, marks, strict=True) if mark == "G")
    shown = Counter(g for g, mark in zip(guess, marks, strict=True) if mark != "B")
    return mode == "normal" or (greens and not shown - Counter(word))


def split(guess, words):
    parts = {}
    for word in words:
        parts.setdefault(colours(guess, word), []).append(word)
    return parts


class Brute:
    """With `top_k`, only that many guesses of highest entropy are tried, ties in `order`."""

    def __init__(self, game, top_k=0, order=()):
        self.game, self.top_k, self.order = game, top_k, list(order)
        self.best = cache(self.best)
        self.start = (game.answers, game.words, game.max_guesses or math.inf)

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
                tuple(w for w in legal if allowed(self.game.mode, w, guess, marks)),
                left - 1,
            )
            for marks, part in split(guess, words).items()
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
        guesses = [guess for guess in legal if guess in words or len(split(guess, words)) > 1]
        if not self.top_k:
            return guesses

        def rank(guess):
            # The product of size ** size rises exactly as the entropy falls.
            sizes = [len(part) for part in split(guess, words).values()]
            return math.prod(n**n for n in sizes), guess not in words, self.order.index(guess)

        return sorted(guesses, key=rank)[: self.top_k]

    def best(self, words, legal, left):
        return min(self.play(words, legal, left, guess) for guess in self.options(words, legal))

    def worst(self, words, legal, left, guess):
        """The least worst case among the best trees that start with `guess`."""
        total = self.play(words, legal, left, guess)
        return next(cap for cap in range(1, 99) if self.play(words, legal, cap, guess) == total)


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
    return Game(answers, others, mode, rng.choice([0, 0, 1, 2, 3, 3, 4, 4, 5, 6]), weights)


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
    return Game(sorted(answers), sorted(others - answers), mode, 0, weights)


def medium_game(seed, size=140):
    """More than two blocks of guesses, and sets large enough for the counting kernel."""
    rng = random.Random(seed)
    length = rng.choice([3, 4, 5, 6])
    words = ["".join(letters) for letters in product("abcdefgh"[: 11 - length], repeat=length)]
    words = rng.sample(words, size + 60)
    weights = rng.choices([1, 3, 10, 500], k=size) if seed % 2 else None
    mode = ["normal", "hard", "strict"][seed % 3]
    return Game(sorted(words[:size]), sorted(words[size:]), mode, rng.choice([0, 4, 5]), weights)
