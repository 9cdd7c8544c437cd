"""Binds csrc/solver.hpp. It converts arguments and releases the GIL, and decides nothing."""

from libc.stdint cimport int64_t, uint8_t, uint16_t, uint32_t, uint64_t
from libcpp cimport bool as flag
from libcpp.string cimport string
from libcpp.vector cimport vector

ctypedef uint16_t Word
ctypedef int64_t Cost

cdef extern from "solver.hpp" namespace "treebuild" nogil:
    const Cost kNoTree
    const int kNoCap
    const Word kNoWord
    const uint64_t kUnlimited
    vector[string] kernel_names() except +

    cdef enum class Mode:
        pass
    cdef enum class Outcome:
        pass
    cdef enum class Ending:
        pass
    cdef cppclass Lists:
        int length
        Mode mode
        vector[uint32_t] letters
        vector[Cost] weights
        vector[int] familiarity
        vector[Word] slurs
    cdef cppclass Settings:
        int threads
        size_t table_bytes, memo_bytes
        string kernel
        unsigned prunings
    cdef cppclass Position "treebuild::Solver::Position":
        vector[Word] candidates, played
        int left, within
        flag worst_first
    cdef cppclass Score:
        Cost first, total
    cdef enum Kind "treebuild::Policy::Kind":
        pass
    cdef cppclass Policy:
        Kind kind
        uint16_t width
    cdef cppclass Limits:
        uint64_t work
        double seconds
    cdef cppclass Progress:
        int stage
        size_t done, total
        Word word
        Cost best, bound, first
    cdef struct Columns:
        vector[int] guess, feedback, children
        vector[flag] wins
    cdef cppclass Order:
        vector[Word] forced, fallback
        double price
        Limits limits
        uint64_t fit_budget
    cdef cppclass Compiled "treebuild::Solver::Compiled":
        Outcome outcome
        Ending ending
        Columns columns
        Score score, bound
        flag proven, best_opener_proven, traded
        vector[Word] played, hopeless
    cdef cppclass Ranking:
        vector[Word] after, guesses
        size_t top
        vector[Score] known
        Score limit
    cdef cppclass Ranked:
        Word guess
        Score score
        flag exact
        int worst
    cdef cppclass Advice:
        Ending ending
        flag promise_kept, within_cap
        vector[Ranked] guesses
    cdef cppclass Spread:
        double entropy, expected_left
        int parts
    cdef cppclass Proof:
        vector[uint32_t] sizes, contexts, citation_counts, cited, context_parents, roots
        vector[uint8_t] lefts, withins
        vector[Cost] bounds, misses
        vector[Word] order, members, citing_guesses, context_guesses
    cdef cppclass NativeSolver "treebuild::Solver":
        NativeSolver(const Lists&, const Settings&) except +
        void interrupt()
        void forget_interrupt()
        Progress progress()
        uint64_t nodes()
        vector[Word] order() except +
        vector[Word] legal(const Position&) except +
        vector[int] feedback(Word, const vector[Word]&) except +
        vector[Spread] spreads(const Position&, const vector[Word]&) except +
        flag is_forced(const Position&, Word) except +
        Cost bound(const Position&, const vector[Word]&) except +
        flag fits(const Position&) except +
        Score score(const Position&, Policy) except +
        Word best_guess(const Position&, Policy) except +
        Compiled compile(const Position&, Policy, Order) except +
        Columns cover(const Position&, const Columns&, const vector[Word]&) except +
        Advice advise(const Position&, size_t, const vector[Word]&, Limits) except +
        vector[Word] sort_by_promise(const Position&, Ranking) except +
        Ending rank(const Position&, Policy, Ranking, Limits) except +
        vector[Ranked] take_ranked() except +
        Proof prove_score(const Position&, const vector[Word]&, Score) except +
        Proof prove_no_tree(const Position&) except +

NO_TREE = kNoTree
NO_CAP = kNoCap
UNLIMITED = kUnlimited


def kernels():
    return [name.decode() for name in kernel_names()]


cdef Position to_position(position) except *:
    cdef Position at
    at.candidates, at.played, at.left, at.within, at.worst_first = position
    return at


cdef Policy to_policy(given) except *:
    cdef Policy policy
    policy.kind, policy.width = <Kind><int>given[0], given[1]
    return policy


cdef Limits to_limits(given) except *:
    cdef Limits limits
    limits.work, limits.seconds = given
    return limits


cdef Score to_score(given) except *:
    cdef Score score
    score.first, score.total = given
    return score


cdef tuple from_score(Score score):
    return score.first, score.total


cdef list from_ranked(vector[Ranked]& ranked):
    return [(r.guess, from_score(r.score), r.exact, r.worst) for r in ranked]


ctypedef fused Number:
    uint8_t
    Word
    uint32_t
    Cost


cdef bytes raw(vector[Number]& column):
    return (<char*>column.data())[:column.size() * sizeof(Number)]


cdef dict from_proof(Proof& proof):
    return {
        "order": raw[Word](proof.order),
        "roots": raw[uint32_t](proof.roots),
        "sizes": raw[uint32_t](proof.sizes),
        "members": raw[Word](proof.members),
        "lefts": raw[uint8_t](proof.lefts),
        "bounds": raw[Cost](proof.bounds),
        "withins": raw[uint8_t](proof.withins),
        "misses": raw[Cost](proof.misses),
        "contexts": raw[uint32_t](proof.contexts),
        "citation_counts": raw[uint32_t](proof.citation_counts),
        "citing_guesses": raw[Word](proof.citing_guesses),
        "cited": raw[uint32_t](proof.cited),
        "context_parents": raw[uint32_t](proof.context_parents),
        "context_guesses": raw[Word](proof.context_guesses),
    }


cdef class Solver:
    cdef NativeSolver* native

    def __cinit__(self, str letters, int length, int mode, weights, familiarity, slurs,
                  resources):
        cdef Lists lists
        cdef Settings settings
        cdef Py_UCS4 letter
        for letter in letters:
            lists.letters.push_back(letter)
        lists.length, lists.mode = length, <Mode>mode
        lists.weights, lists.familiarity, lists.slurs = weights, familiarity, slurs
        settings.threads, settings.table_bytes, settings.memo_bytes = resources[:3]
        settings.kernel, settings.prunings = resources[3].encode(), resources[4]
        with nogil:
            self.native = new NativeSolver(lists, settings)

    def __dealloc__(self):
        del self.native

    def close(self):
        del self.native
        self.native = NULL

    def interrupt(self):
        self.native.interrupt()

    def forget_interrupt(self):
        self.native.forget_interrupt()

    def progress(self):
        cdef Progress p = self.native.progress()
        word = None if p.word == kNoWord else p.word
        return p.stage, p.done, p.total, word, (p.first, p.best), p.bound

    def nodes(self):
        return self.native.nodes()

    def order(self):
        return self.native.order()

    def legal(self, position):
        return self.native.legal(to_position(position))

    def feedback(self, Word guess, vector[Word] words):
        return self.native.feedback(guess, words)

    def is_forced(self, position, Word guess):
        return self.native.is_forced(to_position(position), guess)

    def spreads(self, position, vector[Word] guesses):
        cdef Position at = to_position(position)
        cdef vector[Spread] out
        with nogil:
            out = self.native.spreads(at, guesses)
        return [s.entropy for s in out], [s.expected_left for s in out], [s.parts for s in out]

    def bound(self, position, vector[Word] forced):
        cdef Position at = to_position(position)
        cdef Cost bound
        with nogil:
            bound = self.native.bound(at, forced)
        return bound

    def fits(self, position):
        cdef Position at = to_position(position)
        cdef flag fits
        with nogil:
            fits = self.native.fits(at)
        return fits

    def score(self, position, policy):
        cdef Position at = to_position(position)
        cdef Policy tried = to_policy(policy)
        cdef Score score
        with nogil:
            score = self.native.score(at, tried)
        return from_score(score)

    def best_guess(self, position, policy):
        cdef Policy tried = to_policy(policy)
        cdef Position at = to_position(position)
        cdef Word guess
        with nogil:
            guess = self.native.best_guess(at, tried)
        return guess

    def compile(self, position, policy, forced, fallback, price, limits, fit_budget):
        cdef Position at = to_position(position)
        cdef Policy tried = to_policy(policy)
        cdef Order order
        cdef Compiled out
        order.forced, order.fallback, order.price = forced, fallback, price
        order.limits, order.fit_budget = to_limits(limits), fit_budget
        with nogil:
            out = self.native.compile(at, tried, order)
        return (
            <int>out.outcome, <int>out.ending, out.columns, from_score(out.score),
            from_score(out.bound), out.proven, out.best_opener_proven, out.traded, out.played,
            out.hopeless,
        )

    def cover(self, position, Columns tree, vector[Word] fallback):
        cdef Position at = to_position(position)
        with nogil:
            tree = self.native.cover(at, tree, fallback)
        return tree

    def advise(self, position, size_t top, vector[Word] field, limits):
        cdef Position at = to_position(position)
        cdef Limits most = to_limits(limits)
        cdef Advice out
        with nogil:
            out = self.native.advise(at, top, field, most)
        return <int>out.ending, out.promise_kept, out.within_cap, from_ranked(out.guesses)

    def sort_by_promise(self, position, after, guesses):
        cdef Position at = to_position(position)
        cdef Ranking ranking
        ranking.after, ranking.guesses = after, guesses
        with nogil:
            ranking.guesses = self.native.sort_by_promise(at, ranking)
        return ranking.guesses

    def rank(self, position, policy, after, guesses, top, known, limit, limits):
        cdef Position at = to_position(position)
        cdef Policy tried = to_policy(policy)
        cdef Limits most = to_limits(limits)
        cdef Ranking ranking
        cdef Ending ending
        ranking.after, ranking.guesses, ranking.top = after, guesses, top
        ranking.limit = to_score(limit)
        for score in known:
            ranking.known.push_back(to_score(score))
        with nogil:
            ending = self.native.rank(at, tried, ranking, most)
        return <int>ending

    def take_ranked(self):
        cdef vector[Ranked] ranked = self.native.take_ranked()
        return from_ranked(ranked)

    def prove_score(self, position, vector[Word] forced, score):
        cdef Score best = to_score(score)
        cdef Position at = to_position(position)
        cdef Proof proof
        with nogil:
            proof = self.native.prove_score(at, forced, best)
        return from_proof(proof)

    def prove_no_tree(self, position):
        cdef Position at = to_position(position)
        cdef Proof proof
        with nogil:
            proof = self.native.prove_no_tree(at)
        return from_proof(proof)
