"""The search on several boards, against one that tries every guess on every deal of secrets."""

import math
import random
from collections import defaultdict
from functools import cache
from itertools import combinations, permutations

import pytest
from brute import colours, examples, random_game, trap_game

import treebuild
from treebuild.commands.compare import secrets
from treebuild.core import Core, kernels
from treebuild.game import builtin
from treebuild.game.model import Game, Odds, Rules
from treebuild.report import Silent


def row_of(guess, deal):
    return tuple(secret and colours(guess, secret) for secret in deal)


class Deals:
    """A position is the deals that fit, with their weights. A solved board holds ''."""

    def __init__(self, game, boards):
        self.words = game.words
        self.start = frozenset(
            (deal, math.prod(map(game.weight_of.get, deal)))
            for deal in permutations(game.answers, boards)
        )
        for name in ("outcomes", "total", "lost", "sure"):
            setattr(self, name, cache(getattr(self, name)))

    def outcomes(self, at, guess):
        found = defaultdict(set)
        for deal, weight in at:
            found[row_of(guess, deal)].add((tuple("" if w == guess else w for w in deal), weight))
        return {row: frozenset(part) for row, part in found.items()}

    def useful(self, at):
        return [w for w in self.words if at not in self.outcomes(at, w).values()]

    def total(self, at, guess=None):
        if guess:
            return weight(at) + sum(map(self.total, self.outcomes(at, guess).values()))
        return min((self.total(at, word) for word in self.useful(at)), default=0)

    def lost(self, at, left, guess=None):
        if guess:
            return sum(self.lost(part, left - 1) for part in self.outcomes(at, guess).values())
        if left < (open_boards := sum(map(bool, min(at)[0]))):
            return weight(at)
        return open_boards and min(self.lost(at, left, word) for word in self.useful(at))

    def sure(self, at, left, guess=None):
        alike = frozenset((deal, 1) for deal, _ in at)
        return not self.lost(alike, left, guess)


def weight(at):
    return sum(weight for _, weight in at)


def positions(seed, boards):
    """A small game, and the rows and deals after some random guesses in it."""
    rng = random.Random(seed)
    while True:
        game = (
            trap_game(rng.random()) if seed % 3 else random_game(rng.random(), 13 - 2 * boards)
        ).changed(rules=Rules())
        if (
            boards <= sum(map(bool, game.weight_of.values()))
            and len(game.answers) <= 12 - 2 * boards
        ):
            break
    deals, rows = Deals(game, boards), []
    at = deals.start
    while any(min(at)[0]) and len(rows) < 3:
        yield game, deals, list(rows), at
        guess = rng.choice(game.words)
        row, at = rng.choice(
            sorted((r, p) for r, p in deals.outcomes(at, guess).items() if weight(p))
        )
        rows.append((guess, row))


def advice(game, rows, boards, cap, top=1):
    return treebuild.advise(rows, game=game, boards=boards, max_guesses=cap, top=top)


@pytest.mark.slow
@pytest.mark.parametrize("boards", [2, 3])
def test_exact_means(boards):
    for seed in range(examples(30)):
        for game, deals, rows, at in positions(seed, boards):
            means = {word: deals.total(at, word) / weight(at) for word in deals.useful(at)}
            for top in (1, 4, 99):
                found = advice(game, rows, boards, 0, top)
                assert found.proven and all(guess.proven for guess in found.guesses), seed
                listed = [guess.mean for guess in found.guesses]
                assert listed == pytest.approx(sorted(means.values())[:top], abs=1e-8), seed
                assert listed == pytest.approx([means[g.guess] for g in found.guesses], abs=1e-8)


@pytest.mark.slow
@pytest.mark.parametrize("boards", [2, 3])
def test_winning_comes_first(boards):
    verdicts, dearer = set(), 0
    for seed in range(examples(30)):
        for game, deals, rows, at in positions(seed, boards):
            for spare in range(3):
                left = sum(map(bool, min(at)[0])) + spare
                found = advice(game, rows, boards, len(rows) + left, 3)
                move, sure = found.guesses[0], deals.sure(at, left)
                assert found.guarantee == ("kept" if sure else "lost"), seed
                assert deals.sure(at, left, move.guess) == sure
                assert move.chance_of_losing == pytest.approx(
                    deals.lost(at, left) / weight(at), abs=1e-8
                )
                if found.proven:
                    assert move.mean == pytest.approx(best_of_the_safest(deals, at, left)[0]), seed
                for guess in found.guesses:
                    risk = deals.lost(at, left, guess.guess) / weight(at)
                    assert guess.chance_of_losing == pytest.approx(risk, abs=1e-8), seed
                    mean = deals.total(at, guess.guess) / weight(at)
                    assert not guess.proven or guess.mean == pytest.approx(mean, abs=1e-8)
                verdicts.add(found.guarantee)
                dearer += move.mean > deals.total(at) / weight(at) + 1e-6
    assert verdicts == {"kept", "lost"}
    assert dearer or examples(30) < 30


def best_of_the_safest(deals, at, left):
    """The least mean among the safest guesses, and how many means those have."""
    sure = deals.sure(at, left)
    risks = {
        word: not deals.sure(at, left, word) if sure else deals.lost(at, left, word)
        for word in deals.useful(at)
    }
    least = min(risks.values())
    totals = {deals.total(at, word) for word, risk in risks.items() if risk == least}
    return min(totals) / weight(at), len(totals)


def test_of_guesses_that_tie_on_risk_the_quickest_is_proven():
    words = ["bdd", "cdd", "ddd", "edc", "edd", "ede", "edg", "fdd", "gdd"]
    game = Game(words, odds=Odds([3, 5, 2, 1, 2, 5, 1, 2, 40]))
    found = advice(game, [], 2, 5)
    move = found.guesses[0]
    assert (move.guess, round(move.mean, 4), found.proven) == ("edc", 3.3945, True)
    assert move.chance_of_losing == pytest.approx(48 / 2048)


@pytest.mark.slow
def test_ties_on_risk_against_brute_force():
    """With the named seeds, the first of the safest guesses to be found is not the quickest."""
    seeds, ties = [136, 159, 380, 497, 531, *range(examples(15))], 0
    for seed in seeds:
        rng = random.Random(seed)
        pool = [*(f"{c}dd" for c in "abcdefg"), *(f"ed{c}" for c in "abcefg"), "abc", "gfe"]
        words = rng.sample(pool, rng.randint(9, 11))
        answers = sorted(words[: rng.randint(8, 9)])
        odds = Odds(rng.choices([1, 1, 2, 3, 5, 40], k=len(answers)))
        game = Game(answers, sorted(set(words) - set(answers)), odds=odds)
        deals = Deals(game, 2)
        for cap in (3, 4, 5, 6):
            found = advice(game, [], 2, cap)
            best, means = best_of_the_safest(deals, deals.start, cap)
            assert found.proven and found.guesses[0].mean == pytest.approx(best), (seed, cap)
            ties += means > 1
    assert ties > len(seeds)


@pytest.mark.slow
@pytest.mark.parametrize("boards", [2, 3])
def test_what_is_said_of_fixed_guesses_holds_in_every_game(boards):
    def longest(at, rows):
        """The most and the mean guesses to go, by weight, as the player really plays."""
        said = core.ask("next on boards", **core.rows(rows), **asked)
        if said["won"]:
            return 0, 0
        after = [
            (longest(part, [*rows, (said["guess"], ",".join(row))]), weight(part))
            for row, part in deals.outcomes(at, said["guess"]).items()
        ]
        most = 1 + max(found[0] for found, _ in after)
        mean = 1 + sum(found[1] * share for found, share in after) / (weight(at) or 1)
        assert most <= said["worst"], (asked, rows)
        if asked["max_guesses"]:
            assert said["guarantee"] != "kept" or len(rows) + most <= asked["max_guesses"], (
                asked,
                rows,
            )
        elif said["proven"] and weight(at):
            assert said["expected"] == pytest.approx(mean), (asked, rows)
        return most, mean

    for seed in range(examples(25)):
        rng, (game, deals, *_) = random.Random(seed), next(positions(seed, boards))
        core = Core(game)
        for cap in (0, boards + 1, boards + 2, len(game.answers)):
            opener = " ".join(rng.sample(game.words, min(rng.randint(1, 3), len(game.words))))
            asked = {"boards": boards, "max_guesses": cap, "opener": opener}
            assert longest(deals.start, [])[0] >= boards


@pytest.mark.slow
def test_proofs_hold_where_most_guesses_are_never_tried():
    rng, proven = random.Random(0), 0
    for _ in range(examples(6)):
        pool = [word for word in builtin.words("nyt") if word.endswith(rng.choice(["er", "y"]))]
        answers = sorted(rng.sample(pool, 6))
        others = sorted(set(rng.sample(builtin.words("nyt-all"), 150)) - set(answers))
        game = Game(answers, others, odds=Odds(rng.choices([1, 1, 7], k=6)))
        deals, found = Deals(game, 2), advice(game, [], 2, 0)
        proven += found.proven
        best = deals.total(deals.start) / weight(deals.start)
        assert found.guesses[0].mean == pytest.approx(best)
    assert proven == examples(6)


@pytest.mark.slow
@pytest.mark.parametrize(("boards", "cap"), [(2, 5), (2, 7), (4, 7), (8, 11)])
def test_a_kept_guarantee_stays_kept(boards, cap):
    player, promised = treebuild.play("salet-original", boards=boards, max_guesses=cap), 0
    for hidden, _ in zip(secrets(player.game, boards, 1), range(examples(15)), strict=False):
        player.restart()
        kept = False
        while not player.won:
            assert player.guarantee == "kept" or not kept, player
            kept = player.guarantee == "kept"
            promised += kept and max(map(len, player.candidates)) > 2
            open_ones = [w if w not in player.solved else "" for w in hidden]
            player.enter(row_of(player.guess, open_ones))
        assert not (kept and player.lost)
    assert promised or examples(15) < 15


@pytest.mark.slow
def test_the_move_depends_on_the_position_alone(monkeypatch):
    rows = ["BBBBB", "BYBBB"], ["BBBYB", "BBBYB", "YBBBB"], ["GGGGG", "BBBBB"], ["BBGBB", "BBBBY"]
    found = []
    for kernel in kernels()[:: len(kernels()) - 1 or 1]:
        monkeypatch.setenv("TREEBUILD_KERNEL", kernel)
        core, order = Core(treebuild.load("daily").game), -1 if found else 1
        asked = [
            {"boards": len(row), **core.rows([("salet", ",".join(row[::order]))])}
            for row in rows[::order]
        ]
        moves = [core.ask("next on boards", **each) for each in asked][::order]
        found.append([(move["guess"], move["expected"]) for move in moves])
    assert found[0] == found[-1]


def test_one_board_left_is_the_ordinary_game():
    both = treebuild.advise(["salet=BYBBB,GGGGG"], boards=2, answers="original", max_guesses=0)
    one = treebuild.advise(["salet=BYBBB"], answers="original", max_guesses=0, top=1)
    assert both.proven and both.guesses[0].mean == pytest.approx(one.guesses[0].mean)


def test_secrets_are_as_likely_as_the_product_of_their_weights():
    game = Game(["aa", "ab", "ba", "bb", "bc"], odds=Odds([1, 0, 6, 3, 2]))
    drawn = [frozenset(s) for s, _ in zip(secrets(game, 3, 0), range(20_000), strict=False)]
    odds = {
        frozenset(c): math.prod(map(game.weight_of.get, c)) for c in combinations(game.answers, 3)
    }
    for deal, share in odds.items():
        assert drawn.count(deal) / len(drawn) == pytest.approx(share / sum(odds.values()), abs=0.01)


def test_the_plain_rule_plays_the_most_entropy():
    def bits(guess, words):
        sizes = [[colours(guess, w) for w in words].count(colours(guess, w)) for w in words]
        return sum(math.log2(len(words) / size) for size in sizes) / len(words)

    game = Game(builtin.words("nyt")[::9])
    player = treebuild.play(
        treebuild.compile(game.answers[0], game=game, reporter=Silent()), boards=2
    )
    player.enter(["BBBBB", "YBBBB"])
    rows = {"rows": player.rows, "refused": "", "boards": 2}
    word = Core(game).ask("next on boards", **rows, plain=True, brief=True)
    scores = {w: sum(bits(w, left) for left in player.candidates) for w in game.words}
    assert scores[word] == pytest.approx(max(scores.values()))
