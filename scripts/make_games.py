#!/usr/bin/env python3
"""Write the word lists of Primel, mini Nerdle and classic Nerdle."""

import argparse
import math
from collections.abc import Callable, Iterator
from fractions import Fraction
from pathlib import Path


def primes() -> list[str]:
    """Those with five digits."""
    return [str(n) for n in range(10**4, 10**5) if all(n % d for d in range(2, math.isqrt(n) + 1))]


def expressions(room: int, text: str, done: Fraction, term: Fraction) -> Iterator[tuple[str, int]]:
    """Continue `text`, worth `done + term`, by `room` characters, to each result in 0, 1, 2..."""
    if room == 0:
        value = done + term
        if value.denominator == 1 and value >= 0:
            yield text, int(value)
    for width in range(1, room):
        rest = room - 1 - width
        for n in range(10 ** (width - 1), 10**width) if rest != 1 else ():
            yield from expressions(rest, f"{text}+{n}", done + term, Fraction(n))
            yield from expressions(rest, f"{text}-{n}", done + term, Fraction(-n))
            yield from expressions(rest, f"{text}*{n}", done, term * n)
            yield from expressions(rest, f"{text}/{n}", done, term / n)


def equations(length: int) -> list[str]:
    """Nerdle's equations: no leading or lone zero on the left, and a plain number on the right."""
    return sorted(
        f"{text}={value}"
        for left in range(3, length - 1)
        for width in range(1, left - 1)
        for first in range(10 ** (width - 1), 10**width)
        for text, value in expressions(left - width, str(first), Fraction(0), Fraction(first))
        if left + 1 + len(str(value)) == length
    )


GAMES: dict[str, Callable[[], list[str]]] = {"primel": primes}
GAMES |= {"nerdle-mini": lambda: equations(6), "nerdle": lambda: equations(8)}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("games", nargs="*", metavar="GAME", help=f"{', '.join(GAMES)}; default all")
    parser.add_argument("-o", "--output", type=Path, default=Path(), metavar="FOLDER")
    args = parser.parse_args()
    for name in set(args.games) - set(GAMES):
        parser.error(f"no game is named {name}; choose from {', '.join(GAMES)}")
    args.output.mkdir(parents=True, exist_ok=True)
    for name in args.games or GAMES:
        words = GAMES[name]()
        path = args.output / f"{name}.txt"
        path.write_text("".join(f"{word}\n" for word in words), encoding="utf-8")
        print(f"{path}: {len(words):,} words")


if __name__ == "__main__":
    main()
