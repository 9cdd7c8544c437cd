"""Checks a certificate. docs/formats.md argues each rule; the numbers here refer to it.

A claim says: with these candidates, these guesses played and this many left, every tree has a total
of at least this bound. Answers are numbered heaviest first, and a claim's members ascend.

A claim may also have `within`, an earlier deadline for the answers. When wins are counted it is
soft, and the claim is about the pair of weight missed and total. Otherwise it is a second cap.
"""

from __future__ import annotations

from concurrent.futures import ThreadPoolExecutor
from typing import NamedTuple

import numpy as np

from treebuild.errors import VerificationError
from treebuild.machine import MB, has_room, require_room, usable_cores
from treebuild.proof._parts import first_weights, overflows
from treebuild.proof.arrays import Array, GameArrays
from treebuild.report import Reporter
from treebuild.tree.certificate import COLUMNS, NO_CAP, NO_TREE, Certificate

BATCH = 1024  # Claims whose parts are counted together, one in each bit of a row.
NONE = NO_TREE, NO_TREE
EVERY_GUESS = 0xFFFF  # Cites a claim for all the guesses that leave its words together.


def demand(condition: object, problem: str) -> None:
    if not np.all(np.asarray(condition)):
        raise VerificationError(f"the certificate is wrong: {problem}")


def _starts(counts: Array) -> Array:
    return np.concatenate([[0], np.cumsum(counts)])


def _fewer(left: int) -> int:
    return left if left == NO_CAP else left - 1


def _bits(marks: Array) -> Array:
    return np.packbits(marks, axis=1, bitorder="little").view(np.uint64)


class Point(NamedTuple):
    """Where in a game a set of candidates stands."""

    played: list[int]
    left: int
    within: int

    def after(self, guess: int) -> Point:
        return Point([*self.played, guess], _fewer(self.left), _fewer(self.within))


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
        self.withins, self.misses = column["withins"], column["misses"]
        self.contexts, self.roots = column["contexts"], column["roots"]
        self.citing, self.cited = column["citing_guesses"], column["cited"]
        self.parents, self.last_guess = column["context_parents"], column["context_guesses"]
        self.starts, self.first_citation = _starts(self.sizes), _starts(column["citation_counts"])

        # The words are the game's, renumbered.
        order, answers, words = column["order"], len(game.answers), len(game.words)
        demand(np.array_equal(np.sort(order), np.arange(words)), "its words are not the game's")
        demand(order[:answers] < answers, "its answers are not the game's")
        self.words = [game.words[number] for number in order]
        self.answers, self.soft = answers, game.rules.objective == "wins"
        self.possible = words if game.rules.never_lose else answers  # Words that must be solved.
        self.weights = np.array(
            [game.weight_of.get(word, 0) for word in self.words[: self.possible]], np.int64
        )
        # What it costs to be late. Under a second cap, any answer that is late is one too many.
        self.stakes = (
            self.weights if self.soft else (np.arange(self.possible) < answers).astype(np.int64)
        )
        demand(np.diff(self.weights) <= 0, "its answers are not heaviest first")

        # Every index is in range, and every set is a set.
        claims, contexts = len(self.sizes), len(self.parents)
        by_claim = "lefts", "withins", "bounds", "misses", "contexts", "citation_counts"
        demand([len(column[name]) == claims for name in by_claim], "claims are missing")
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
            (self.members, self.possible),
            (self.citing[self.citing != EVERY_GUESS], words),
            (self.last_guess, words),
            (self.contexts, contexts),
            (self.roots, claims),
        ]:
            demand(np.asarray(values) < end, "it refers to something that is missing")
        rising = self.members[1:] > self.members[:-1]
        rising[self.starts[1:-1] - 1] = True
        demand(rising, "a claim's members repeat or are out of order")
        counted = self.soft & (self.withins != NO_CAP)
        demand(
            (self.misses >= 0) & (self.misses <= game.weight * counted),
            "a claim's misses are out of range",
        )
        # With fewer misses than the truth, any total would hold, and a huge one pass for no tree.
        for claim in np.flatnonzero(counted & (self.bounds < NO_TREE)).tolist():
            demand(
                self.bounds[claim] <= NO_CAP * self.weights[self.set_of(claim)].sum(),
                "a claim's total is out of range",
            )
        self.arrays = GameArrays(list(map(game.split, self.words)), self.possible, game.rules.mode)

    def set_of(self, claim: int) -> Array:
        return self.members[self.starts[claim] : self.starts[claim + 1]]

    def played(self, claim: int) -> list[int]:
        guesses, context = [], self.contexts[claim]
        while context:
            guesses.append(int(self.last_guess[context]))
            context = self.parents[context]
        return guesses[::-1]

    def batches(self) -> list[Array]:
        """All the claims. Those whose words share the same letters go together, for speed."""
        letters = np.bitwise_or.reduce(1 << (self.arrays.letters.astype(np.uint32) % 32), axis=1)
        shared = np.bitwise_and.reduceat(letters[self.members], self.starts[:-1])
        order = np.argsort(shared, kind="stable")
        return [order[start : start + BATCH] for start in range(0, len(order), BATCH)]

    def check_claims(self, claims: Array) -> None:
        """A batch of claims. Most guesses make too few parts to need a closer look."""
        members = np.concatenate([self.set_of(claim) for claim in claims])
        holders = np.zeros((self.possible, BATCH), bool)
        holders[members, np.repeat(np.arange(len(claims)), self.sizes[claims])] = True
        words = np.flatnonzero(holders.any(axis=1))
        # A counter of 8 digits that starts at 255 - n overflows with more than n parts.
        counters = np.zeros((1, BATCH), np.uint8)
        counters[0, : len(claims)] = 255 - np.minimum(self.too_few(claims, members), 255)
        digits = np.unpackbits(counters, axis=0, bitorder="little")
        many = np.zeros((len(self.words), BATCH // 8), np.uint8)
        table, feedbacks = self.arrays.table, 3**self.arrays.length
        overflows(
            table, feedbacks, words, _bits(holders[words]), _bits(digits), many.view(np.uint64)
        )
        some = np.unpackbits(np.bitwise_or.reduce(many), count=len(claims), bitorder="little")
        for bit in np.flatnonzero(some).tolist():
            self.check_claim(claims[bit], np.flatnonzero(many[:, bit // 8] & (1 << bit % 8)))

    def too_few(self, claims: Array, members: Array) -> Array:
        """Rule 8: for each claim, the most parts that rule a guess out, with a win as two."""
        sizes, weights = self.sizes[claims], self.weights[members]
        firsts = _starts(sizes)[:-1]
        # These have an entry for each claim and each number of parts, from one to its size.
        claim, first = np.repeat(claims, sizes), np.repeat(firsts, sizes)
        parts, sums = np.arange(len(members)) - first + 1, _starts(weights)
        weight = sums[first + self.sizes[claim]] - sums[first]
        gained = weights[first] + sums[:-1] - sums[first]
        missed = np.maximum(weight - gained, 0) * (self.soft & (self.withins[claim] == 2))
        hopeless = (self.lefts[claim] == 2) & (parts < self.sizes[claim])
        ruled_out = hopeless | self.reaches(claim, missed, 3 * weight - gained)
        return np.add.reduceat(ruled_out, firsts, dtype=np.int64)

    def reaches(self, claim: int | Array, missed: Array, total: Array) -> Array:
        need, bound = self.misses[claim], self.bounds[claim]
        enough: Array = (missed > need) | ((missed == need) & (total >= bound))
        return enough & np.less(bound, NO_TREE)

    def firsts(self, guesses: Array, members: Array, weights: Array) -> Array:
        """For each of the guesses, the summed weight of each part's first word. Others get 0."""
        found = np.zeros(len(self.words), np.int64)
        first_weights(self.arrays.table, guesses, members, weights, found)
        return found

    def late(self, claim: int, guesses: Array, members: Array) -> Array:
        """Rule 6: for each of the guesses, the stakes that are sure to be found after `within`."""
        within, stakes = self.withins[claim], self.stakes[members]
        late = np.full(len(self.words), stakes.sum() if within <= 2 else 0)
        if within == 2:
            late -= self.firsts(guesses, members, stakes)
        elif within == 1:
            late[members] -= stakes
        return late

    def check_claim(self, claim: int, doubted: Array) -> None:
        """Each of these guesses costs at least the bound, if it is legal and splits the set."""
        members = self.set_of(claim)
        if self.arrays.mode != "normal":
            doubted = doubted[self.arrays.legal(self.played(claim), members[0])[doubted]]
        weights = self.weights[members]
        floor = 3 * weights.sum() - self.firsts(doubted, members, weights)  # Rule 3.
        floor[members] -= weights
        hopeless = np.zeros(len(floor), bool)
        if self.lefts[claim] == 2:  # Rule 2: the second guess must win, whatever the secret.
            hopeless = self.firsts(doubted, members, np.ones_like(weights)) < len(members)
        missed = self.late(claim, doubted, members)
        if not self.soft:
            hopeless, missed = hopeless | (missed > 0), np.zeros_like(missed)

        citations = range(self.first_citation[claim], self.first_citation[claim + 1])
        if citations:
            demand(self.lefts[claim] > 2, f"claim {claim} has citations that it cannot use")
            guesses, cited = self.citing[citations], self.cited[citations]
            demand(cited < claim, f"claim {claim} cites itself, a later claim or a missing one")
            left, within = _fewer(self.lefts[claim]), _fewer(self.withins[claim])
            demand(self.allow(cited, left, within), f"claim {claim} cites a tighter cap")
            for blocker in cited[guesses == EVERY_GUESS]:
                hopeless |= self.blocked(claim, members, blocker)
            guesses, cited = guesses[guesses != EVERY_GUESS], cited[guesses != EVERY_GUESS]
            # Rule 4.
            tiles = self.arrays.table[guesses, self.members[self.starts[cited]]]
            pairs = guesses << 16 | tiles
            demand(len(np.unique(pairs)) == len(pairs), f"claim {claim} counts a part twice")
            hopeless[guesses[self.bounds[cited] == NO_TREE]] = True
            step = 2**22 // len(members) + 1
            for at in range(0, len(cited), step):
                some = slice(at, at + step)
                gains = self.gains(claim, members, guesses[some], cited[some], tiles[some])
                np.add.at(missed, guesses[some], gains[0])
                np.add.at(floor, guesses[some], gains[1])

        short = doubted[~hopeless[doubted] & ~self.reaches(claim, missed[doubted], floor[doubted])]
        tiles = self.arrays.table[np.ix_(short, members)]
        for guess in short[(tiles != tiles[:, :1]).any(axis=1)]:
            demand(False, f"claim {claim} does not rule out the guess {self.words[guess]}")

    def allow(self, claims: Array, left: int, within: int) -> Array:
        """Whether each claim gives every one of its words at least the guesses that these do."""
        lefts, withins = self.lefts[claims], self.withins[claims]
        answers_only = self.members[self.starts[claims + 1] - 1] < self.answers
        in_time = np.minimum(lefts, withins) >= min(left, within)
        capped: Array = in_time & (answers_only | (lefts >= left))
        return np.where(self.soft, (lefts >= left) & (withins >= within), capped)

    def blocked(self, claim: int, members: Array, blocker: int) -> Array:
        """Rule 7: the guesses that leave together some words that have no tree after them."""
        group = self.set_of(blocker)
        sound = self.bounds[blocker] == NO_TREE and np.isin(group, members).all()
        same_rules = self.arrays.mode == "normal" or self.played(blocker) == self.played(claim)
        demand(sound and same_rules, f"claim {claim} cites words that block no guess")
        tiles = self.arrays.table[:, group]
        together: Array = (tiles == tiles[:, :1]).all(axis=1)
        return together

    def gains(
        self, claim: int, members: Array, guesses: Array, cited: Array, tiles: Array
    ) -> tuple[Array, Array]:
        """How far each cited claim lies above its part's size bound: in misses, and in total."""
        if self.arrays.mode != "normal":
            context = self.contexts[cited]
            follows = (self.parents[context] == self.contexts[claim]) & (
                self.last_guess[context] == guesses
            )
            demand(follows & (context > 0), f"claim {claim} cites a claim under other rules")

        # Work out the part that holds each cited set's first member. It must hold them all.
        inside = self.arrays.table[np.ix_(guesses, members)] == tiles[:, None]
        sizes = self.sizes[cited]
        rows, offsets = np.repeat(np.arange(len(cited)), sizes), _starts(sizes)[:-1]
        stated = self.members[np.repeat(self.starts[cited] - offsets, sizes) + np.arange(len(rows))]
        places = np.minimum(np.searchsorted(members, stated), len(members) - 1)
        demand(
            (members[places] == stated) & inside[rows, places],
            f"claim {claim} cites a set that is not in one part",
        )
        weights = self.weights[members]
        weight, heaviest = inside @ weights, weights[inside.argmax(axis=1)]
        finite = self.bounds[cited] < NO_TREE
        total = (self.bounds[cited] - (2 * weight - heaviest)) * finite
        within = _fewer(self.withins[claim])
        late = weight - heaviest * (within == 1) if within <= 1 else 0
        counted = self.soft & (self.withins[cited] != NO_CAP) & finite
        return (self.misses[cited] - late) * counted, total

    def bound(self, members: Array, at: Point, forced: list[int]) -> tuple[int, int]:
        """What the claims prove about a position at the top of the tree: misses, then total."""
        weight, answers = int(self.weights[members].sum()), int((members < self.answers).sum())
        second_cap = not self.soft and answers and at.within < min(answers, 2)
        if at.left < min(len(members), 2) or second_cap:  # Rule 2.
            return NONE
        # The opener is always played; a later forced guess only where it is legal and of use.
        if forced and (
            not at.played or (answers > 1 and self.arrays.legal(at.played, members[0])[forced[0]])
        ):
            rest = members[members != forced[0]]
            tiles = self.arrays.table[forced[0], rest]
            parts = [
                self.bound(rest[tiles == t], at.after(forced[0]), forced[1:])
                for t in np.unique(tiles)
            ]
            won = (weight - int(self.weights[rest].sum())) * (self.soft and at.within < 1)
            missed, total = (sum(column) for column in zip((won, weight), *parts, strict=True))
            return NONE if NONE in parts else (missed, total)
        heaviest = int(self.weights[members[0]])
        late = weight - heaviest * (at.within == 1) if self.soft and at.within <= 1 else 0
        bounds = [(late, 2 * weight - heaviest)]  # Rules 1 and 6.
        roots = self.roots[np.isin(self.members[self.starts[self.roots]], members)]
        for claim in roots[self.allow(roots, at.left, at.within)]:
            same_rules = self.arrays.mode == "normal" or self.played(claim) == at.played
            if same_rules and np.isin(self.set_of(claim), members).all():  # Rule 5.
                missed = late if self.withins[claim] == NO_CAP else int(self.misses[claim])
                total = int(self.bounds[claim])
                bounds.append(NONE if total == NO_TREE else (missed, total))
        return max(bounds)


def check(certificate: Certificate, reporter: Reporter, threads: int | None = None) -> None:
    """Raises VerificationError unless the certificate proves its bound."""
    checker, game = Checker(certificate), certificate.game
    forced = [checker.words.index(word) for word in certificate.forced]
    given_up = set(game.rules.given_up)
    owed = [word not in given_up for word in checker.words[: checker.possible]]

    def proved(within: int) -> tuple[int, int]:
        start = Point([], game.rules.max_guesses or NO_CAP, within)
        return checker.bound(np.flatnonzero(owed), start, forced)

    first, total = certificate.first, certificate.bound
    if total >= NO_TREE:
        holds = proved(NO_CAP) == NONE
    elif game.rules.objective == "worst":
        holds = 0 < first < NO_CAP and proved(first - 1) == NONE and proved(first) >= (0, total)
    else:
        holds = proved(game.rules.within or NO_CAP) >= (first, total)
    demand(holds, "its claims do not add up to its bound")

    batches = checker.batches()
    # Numpy can crash when a small allocation fails, so start only threads that have room: for a
    # stack and a batch, and beside others for the 64 MB that malloc sets aside for each.
    members = max((checker.sizes[batch].sum() for batch in batches), default=0)
    each = 48 * MB + 2 * BATCH * len(game.words) + 100 * int(members)
    threads = threads or usable_cores()
    require_room(each, "checking the certificate")
    while threads > 1 and not has_room(threads * (each + 64 * MB)):
        threads -= 1
    pool = ThreadPoolExecutor(threads)
    try:
        for done, _ in enumerate(pool.map(checker.check_claims, batches), 1):
            reporter.progress("checking", done, len(batches))
    finally:
        pool.shutdown(cancel_futures=True)
