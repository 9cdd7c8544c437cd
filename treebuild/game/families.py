"""Answers that differ in just one tile, such as _ight. They are what breaks a cap."""

from collections import defaultdict

from treebuild.game.model import Game

LEAST = 3


def families(game: Game) -> dict[str, list[str]]:
    """By their patterns, largest first."""
    found: defaultdict[tuple[str, str], list[str]] = defaultdict(list)
    for word in game.answers:
        tiles = game.split(word)
        for place in range(game.length):
            found["".join(tiles[:place]), "".join(tiles[place + 1 :])].append(word)
    large = [(pattern, words) for pattern, words in found.items() if len(words) >= LEAST]
    large.sort(key=lambda pair: (-len(pair[1]), pair[0]))
    return {"_".join(pattern): words for pattern, words in large}
