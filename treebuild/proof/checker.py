"""Checks a certificate. docs/certificates.md argues each rule; the numbers here refer to it.

A claim says: with these candidates, these guesses played and this many left, every tree has a total
of at least this bound. Answers are numbered heaviest first, and a claim's members ascend.
"""

from __future__ import annotations

import os
from concurrent.futures import ThreadPoolExecutor

import numpy as np

from treebuild.errors import VerificationError
from treebuild.proof._parts import first_weights
from treebuild.proof.board import Array, Board
from treebuild.report import Reporter
from treebuild.tree.certificate import COLUMNS, NO_CAP, NO_TREE, Certificate

BATCH = 32768  # Members that go through the kernel together; each claim counts for 128 more.


def demand(condition: object, problem: str) -> None:
    if not np.all(np.asarray(condition)):
        raise VerificationError(f"the certificate is wrong: {problem}")


def _starts(counts: Array) -> Array:
    return np.concatenate([[0], np.cumsum(counts)])


def _fewer(left: int) -> int:
    return left if left == NO_CAP else left - 1


class Checker:
    def __init__(self, certificate: Certificate) -> None:
        game = certificate.game
        self.members = np.frombuffer(certificate.columns["members"], "<u2").astype(np.uint16)
        column = {
            name: np.frombuffer(data, COLUMNS[name]).astype(np.int64)
            for name, data in certificate.columns.items()
            if name != "members"
        }
        self.sizes, self.lefts, self.bounds = column["sizes"], column["lefts"], column["bounds"]
        self.contexts, self.roots = column["contexts"], column["roots"]
        self.citing, self.cited = column["citing_guesses"], column["cited"]
        self.parents, self.last_guess = column["context_parents"], column["context_guesses"]
        self.starts, self.first_citation = _starts(self.sizes), _starts(column["citation_counts"])

        # The words are the game's, renumbered.
        order, answers, words = column["order"], len(game.answers), len(game.words)
        demand(np.array_equal(np.sort(order), np.arange(words)), "its words are not the game's")
        demand(order[:answers] < answers, "its answers are not the game's")
        self.words = [game.words[number] for number in order]
        self.weights = np.array([game.weight_of[word] for word in self.words[:answers]], np.int64)
        demand(np.diff(self.weights) <= 0, "its answers are not heaviest first")

        # Every index is in range, and every set is a set.
        claims, contexts = len(self.sizes), len(self.parents)
        by_claim = (self.lefts, self.bounds, self.contexts, column["citation_counts"])
        demand([len(values) == claims for values in by_claim], "claims are missing")
        demand(self.starts[-1] == len(self.members), "members are missing")
        demand(
            self.first_citation[-1] == len(self.cited) == len(self.citing), "citations are missing"
        )
        demand(0 < contexts == len(self.last_guess), "contexts are missing")
        demand(self.sizes > 2, "a claim is about two words or fewer")
        demand(
            (self.bounds >= 0) & (self.bounds <= NO_TREE) & (self.lefts > 1),
            "a claim is out of range",
        )
        demand(self.parents[1:] < np.arange(1, contexts), "a context is circular")
        for values, end in [
            (self.members, answers),
            (self.citing, words),
            (self.last_guess, words),
            (self.contexts, contexts),
            (self.roots, claims),
        ]:
            demand(np.asarray(values) < end, "it refers to something that is missing")
        rising = self.members[1:] > self.members[:-1]
        rising[self.starts[1:-1] - 1] = True
        demand(rising, "a claim's members repeat or are out of order")
        self.board = Board(self.words, answers, game.mode)

    def set_of(self, claim: int) -> Array:
        return self.members[self.starts[claim] : self.starts[claim + 1]]

    def played(self, claim: int) -> list[int]:
        guesses, context = [], self.contexts[claim]
        while context:
            guesses.append(int(self.last_guess[context]))
            context = self.parents[context]
        return guesses[::-1]

    def check_claims(self, claims: Array) -> None:
        sets = [self.set_of(claim) for claim in claims]
        # With two guesses left, count the parts. Otherwise weigh the heaviest word of each.
        weights = [
            np.ones(len(s), np.int64) if self.lefts[c] == 2 else self.weights[s]
            for c, s in zip(claims, sets, strict=True)
        ]
        firsts = np.empty((len(claims), len(self.words)), np.int64)
        ends = np.cumsum(self.sizes[claims])
        first_weights(self.board.table, np.concatenate(sets), np.concatenate(weights), ends, firsts)
        for claim, members, first in zip(claims, sets, firsts, strict=True):
            self.check_claim(claim, members, first)

    def check_claim(self, claim: int, members: Array, first: Array) -> None:
        """Every legal guess that splits the set costs at least the bound."""
        weight = int(self.weights[members].sum())
        if self.lefts[claim] == 2:  # Rule 2: the second guess must win, whatever the secret.
            floor = np.where(first == len(members), 2 * weight, NO_TREE + weight)
        else:  # Rule 3.
            floor = 3 * weight - first
        floor[members] -= self.weights[members]

        citations = range(self.first_citation[claim], self.first_citation[claim + 1])
        if citations:  # Rule 4.
            demand(self.lefts[claim] > 2, f"claim {claim} has citations that it cannot use")
            guesses, cited = self.citing[citations], self.cited[citations]
            demand(cited < claim, f"claim {claim} cites itself, a later claim or a missing one")
            pairs = guesses << 16 | self.members[self.starts[cited]]
            demand(len(np.unique(pairs)) == len(pairs), f"claim {claim} counts a part twice")
            step = 2**22 // len(members) + 1
            for at in range(0, len(cited), step):
                some = slice(at, at + step)
                np.add.at(
                    floor, guesses[some], self.gains(claim, members, guesses[some], cited[some])
                )

        short = np.flatnonzero(floor < self.bounds[claim])
        if len(short) and self.board.mode != "normal":
            short = short[self.board.legal(self.played(claim), members[0])[short]]
        tiles = self.board.table[np.ix_(short, members)]
        for guess in short[(tiles != tiles[:, :1]).any(axis=1)]:
            demand(False, f"claim {claim} does not rule out the guess {self.words[guess]}")

    def gains(self, claim: int, members: Array, guesses: Array, cited: Array) -> Array:
        """How far each cited bound lies above its part's size bound, if it is about that part."""
        demand(self.lefts[cited] >= _fewer(self.lefts[claim]), f"claim {claim} cites a tighter cap")
        if self.board.mode != "normal":
            context = self.contexts[cited]
            follows = (self.parents[context] == self.contexts[claim]) & (
                self.last_guess[context] == guesses
            )
            demand(follows & (context > 0), f"claim {claim} cites a claim under other rules")

        # Work out the part that holds each cited set's first member, and compare them word by word.
        heaviest, sizes = self.members[self.starts[cited]], self.sizes[cited]
        table = self.board.table
        inside = table[np.ix_(guesses, members)] == table[guesses, heaviest][:, None]
        demand(inside.sum(axis=1) == sizes, f"claim {claim} cites a set that is not a part")
        parts, offsets = np.broadcast_to(members, inside.shape)[inside], _starts(sizes)[:-1]
        stated = self.members[
            np.repeat(self.starts[cited] - offsets, sizes) + np.arange(len(parts))
        ]
        demand(parts == stated, f"claim {claim} cites a set that is not a part")
        size_bounds = 2 * np.add.reduceat(self.weights[parts], offsets) - self.weights[heaviest]
        gains: Array = self.bounds[cited] - size_bounds
        return gains

    def bound(self, members: Array, played: list[int], left: int, forced: list[int]) -> int:
        """What the claims prove about a position at the top of the tree."""
        weight = int(self.weights[members].sum())
        if left < min(len(members), 2):  # Rule 2.
            return NO_TREE
        # The opener is always played; a later forced guess only where it is legal and of use.
        if forced and (
            not played or (len(members) > 1 and self.board.legal(played, members[0])[forced[0]])
        ):
            rest = members[members != forced[0]]
            tiles = self.board.table[forced[0], rest]
            after = ([*played, forced[0]], _fewer(left), forced[1:])
            return weight + sum(self.bound(rest[tiles == t], *after) for t in np.unique(tiles))
        bounds = [2 * weight - int(self.weights[members[0]])]  # Rule 1.
        for claim in self.roots[np.isin(self.members[self.starts[self.roots]], members)]:
            own, bound = self.set_of(claim), int(self.bounds[claim])
            # Rule 5: if some of the words have no tree, neither have all.
            applies = (
                np.isin(own, members).all() if bound == NO_TREE else np.array_equal(own, members)
            )
            same_rules = self.board.mode == "normal" or self.played(claim) == played
            if applies and same_rules and self.lefts[claim] >= left:
                bounds.append(bound)
        return max(bounds)


def check(certificate: Certificate, reporter: Reporter, threads: int | None = None) -> None:
    """Raises VerificationError unless the certificate proves its bound."""
    checker, game = Checker(certificate), certificate.game
    forced = [checker.words.index(word) for word in certificate.forced]
    proved = checker.bound(np.arange(len(game.answers)), [], game.max_guesses or NO_CAP, forced)
    demand(min(proved, NO_TREE) >= certificate.bound, "its claims do not add up to its bound")

    by_size = np.argsort(checker.sizes, kind="stable")  # The kernel runs best on equal sizes.
    batch_of = np.cumsum(checker.sizes[by_size] + 128) // BATCH
    batches = [b for b in np.split(by_size, np.flatnonzero(np.diff(batch_of)) + 1) if len(b)]
    pool = ThreadPoolExecutor(threads or os.cpu_count())
    try:
        done = 0
        for batch, _ in zip(batches, pool.map(checker.check_claims, batches), strict=True):
            done += int(checker.sizes[batch].sum())
            reporter.progress("checking", done, len(checker.members))
    finally:
        pool.shutdown(cancel_futures=True)
