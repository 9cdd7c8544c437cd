"""The rules of the game, written again for the checker so that it trusts no other code's."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

Array = NDArray[Any]


def feedback(guesses: Array, answers: Array) -> Array:
    """The tiles in base 3, 2 green, 1 yellow, 0 grey. The last axes are the words' tiles."""
    length = guesses.shape[-1]
    green = [guesses[..., i] == answers[..., i] for i in range(length)]
    tiles = np.zeros(green[0].shape, np.uint16)
    for i in range(length):
        # Yellow needs a copy in the answer that no green, and no earlier tile, has taken.
        spare = np.zeros(tiles.shape, np.int8)
        for j in range(length):
            spare += (guesses[..., i] == answers[..., j]) & ~green[j]
            if j < i:
                spare -= (guesses[..., i] == guesses[..., j]) & ~green[j]
        tiles = 3 * tiles + 2 * green[i].astype(np.uint16) + (~green[i] & (spare > 0))
    return tiles


def tile_codes(words: list[Sequence[str]]) -> Array:
    """A row for each word, with a number for each tile."""
    known: dict[str, int] = {}
    codes = np.array([[known.setdefault(tile, len(known)) for tile in word] for word in words])
    return np.asfortranarray(codes, np.min_scalar_type(len(known)))


class GameArrays:
    """Words are numbers: the first `answers` of `words` are the answers."""

    def __init__(self, words: list[Sequence[str]], answers: int, mode: str) -> None:
        self.mode = mode
        self.letters = tile_codes(words)
        self.length = self.letters.shape[1]
        self.table = np.empty((len(words), answers), np.uint16)
        step = 2**18 // answers + 1
        for start in range(0, len(words), step):
            self.table[start : start + step] = feedback(
                self.letters[start : start + step, None], self.letters[:answers]
            )

    def legal(self, played: list[int], answer: int) -> Array:
        """Which words may be guessed after these guesses got their feedback from `answer`."""
        legal = np.ones(len(self.letters), bool)
        for guess in played if self.mode != "normal" else ():
            tiles = int(self.table[guess, answer])
            if self.mode == "strict":
                legal &= feedback(self.letters[guess], self.letters) == tiles
                continue
            colours = [tiles // 3**place % 3 for place in reversed(range(self.length))]
            coloured = self.letters[guess, np.flatnonzero(colours)].tolist()
            for place, colour in enumerate(colours):
                if colour == 2:
                    legal &= self.letters[:, place] == self.letters[guess, place]
            for letter in set(coloured):
                copies = (self.letters == letter).sum(axis=1, dtype=np.uint8)
                legal &= copies >= coloured.count(letter)
        return legal
