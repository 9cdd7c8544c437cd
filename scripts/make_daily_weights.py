#!/usr/bin/env python3
"""Rebuild the daily model's weights, and the order of other familiar words, from SCOWL's word
levels (Debian package `scowl`).

The model: most answers come from the `nyt` list. The rest are ordinary accepted words that are
neither regular plurals nor regular past tenses. Past answers decide only the share of that rest.
"""

import argparse
from collections.abc import Container
from itertools import groupby
from pathlib import Path

FOLDER = Path(__file__).resolve().parent.parent / "treebuild" / "game" / "lists"
# For each model, the share of the weight that is outside `nyt`, and whether that counts the slurs.
MODELS = {"daily": (0.3, False), "daily-2026": (0.1, True)}
SPELLINGS = ("english", "american", "variant_1")

# By SCOWL level; lower levels are more common. The second table is scaled to a model's share.
ON_LIST = {10: 100, 20: 100, 35: 97, 40: 94, 50: 91, 55: 88, 60: 88}
ON_LIST_RARER = 85
OFF_LIST = {10: 8, 20: 8, 35: 6, 40: 5, 50: 3, 55: 2, 60: 1.5}


def read_levels(scowl: Path) -> dict[str, int]:
    levels: dict[str, int] = {}
    for level in sorted(ON_LIST, reverse=True):
        for spelling in SPELLINGS:
            if (path := scowl / f"{spelling}-words.{level}").exists():
                levels |= dict.fromkeys(path.read_text(encoding="utf-8").split(), level)
    return levels


def is_inflected(word: str, known: Container[str]) -> bool:
    """Whether `word` is a known word plus a regular -s or -ed."""
    stems = []
    if word.endswith("s") and not word.endswith("ss"):
        stems = [word[:-1]]
        if word.endswith(("ses", "xes", "zes", "hes", "oes")):
            stems.append(word[:-2])
    elif word.endswith("ed"):
        stems = [word[:-1], word[:-3] if word[-3] == word[-4] else word[:-2], word[:-2]]
    if word.endswith(("ies", "ied")):
        stems.append(word[:-3] + "y")
    return any(stem in known for stem in stems)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--scowl", type=Path, default=Path("/usr/share/dict/scowl"))
    parser.add_argument("--notice", type=Path, default=Path("/usr/share/doc/scowl/copyright"))
    args = parser.parse_args()
    levels = read_levels(args.scowl)
    if not levels:
        parser.error(f"no SCOWL lists in {args.scowl}; on Debian, apt-get install scowl")
    nyt, accepted, slurs = (
        (FOLDER / f"{name}.txt").read_text().split() for name in ("nyt", "nyt-all", "slurs")
    )

    classic = {word: ON_LIST.get(levels.get(word, 0), ON_LIST_RARER) for word in nyt}
    extra = {
        word: OFF_LIST[levels[word]]
        for word in accepted
        if word in levels and word not in classic and not is_inflected(word, levels)
    }
    for name, (share, with_slurs) in MODELS.items():
        counted = sum(grade for word, grade in extra.items() if with_slurs or word not in slurs)
        scale = sum(classic.values()) * share / (1 - share) / counted
        weights = classic | {word: round(grade * scale) for word, grade in extra.items()}
        lines = "".join(f"{word} {weight}\n" for word, weight in sorted(weights.items()))
        (FOLDER / f"{name}.txt").write_bytes(lines.encode())
    familiar = sorted((levels[w], w) for w in set(accepted) - {*classic, *extra} if w in levels)
    lines = "".join(
        " ".join(w for _, w in words) + "\n" for _, words in groupby(familiar, lambda pair: pair[0])
    )
    (FOLDER / "familiar.txt").write_bytes(lines.encode())
    notice = args.notice.read_text(encoding="utf-8")
    credit = (
        "daily.txt, daily-2026.txt and familiar.txt grade words by their levels in SCOWL,\n"
        "by Kevin Atkinson. Its notice:\n\n"
    )
    (FOLDER / "NOTICE-scowl.txt").write_bytes(
        (credit + notice[notice.index("The collective work") :]).encode()
    )
    print(f"{len(nyt):,} listed words and {len(extra):,} others")


if __name__ == "__main__":
    main()
