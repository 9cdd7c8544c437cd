"""Binds csrc/solver.hpp. It converts arguments and releases the GIL, and decides nothing."""

from libc.stdint cimport int64_t, uint8_t, uint16_t, uint32_t, uint64_t
from libcpp cimport bool as flag
from libcpp.string cimport string
from libcpp.vector cimport vector

from treebuild.game.feedback import from_number, to_number
from treebuild.tree.model import Node

ctypedef uint16_t Word
ctypedef int64_t Cost

cdef extern from "solver.hpp" namespace "treebuild" nogil:
    const Cost kNoTree
    const int kNoCap
    vector[string] kernel_names() except +

    cdef cppclass Settings:
        int threads
        size_t table_bytes, memo_bytes
        string kernel
        unsigned rules
    cdef cppclass Query:
        vector[Word] words, played
        int left
        Cost limit
    cdef cppclass Plan:
        Word guess
        flag wins
        int feedback
        vector[Plan] children
    cdef cppclass Built:
        size_t index
        Cost total
        Plan plan
    cdef cppclass Ranking:
        flag forced, with_worst
        vector[Word] guesses
        size_t top
        vector[Cost] known
    cdef cppclass Ranked:
        Word guess
        Cost total
        flag exact
        int worst
    cdef cppclass Spread:
        double entropy, expected_left
        int parts
    cdef cppclass FallbackEffort:
        flag thorough
        int retie_from
        double price
    cdef cppclass Proof:
        vector[uint32_t] sizes, contexts, citation_counts, cited, context_parents
        vector[uint8_t] lefts
        vector[Cost] bounds
        vector[Word] members, citing_guesses, context_guesses
    cdef cppclass NativeSolver "treebuild::Solver":
        NativeSolver(int, vector[uint32_t], vector[Cost], int, const Settings&) except +
        void stop(flag)
        uint64_t nodes()
        vector[int] feedback(Word, const vector[Word]&) except +
        vector[Word] legal(const Query&) except +
        Cost bound(const Query&) except +
        flag spreads(const Query&, const vector[Word]&, vector[Spread]&) except +
        flag total(const Query&, Cost&) except +
        flag build(const vector[Query]&, int, flag) except +
        vector[Built] take_built() except +
        flag rank(const vector[Query]&, Ranking, int) except +
        vector[Ranked] take_ranked() except +
        flag extend(Plan&, const Query&, const vector[Word]&, FallbackEffort) except +
        flag prove(const vector[Query]&, Proof&, vector[uint32_t]&) except +

NO_TREE = kNoTree
NO_CAP = kNoCap


class Stopped(Exception):
    """A call ended early because `stop` was set."""


def kernels():
    return [name.decode() for name in kernel_names()]


cdef Query to_query(position) except *:
    cdef Query query
    query.words, query.played, query.left, query.limit = position
    return query


cdef vector[Query] to_queries(positions) except *:
    cdef vector[Query] queries
    for position in positions:
        queries.push_back(to_query(position))
    return queries


cdef check(flag finished):
    if not finished:
        raise Stopped


ctypedef fused Number:
    uint8_t
    Word
    uint32_t
    Cost


cdef bytes raw(vector[Number]& column):
    return (<char*>column.data())[:column.size() * sizeof(Number)]


cdef class Solver:
    cdef NativeSolver* native
    cdef list words
    cdef dict colours

    def __cinit__(self, list words, vector[Cost] weights, int mode, threads, table_bytes,
                  memo_bytes, kernel, rules):
        cdef Settings settings
        cdef vector[uint32_t] letters
        cdef int length = len(words[0])
        cdef Py_UCS4 letter
        cdef str text = "".join(words)
        for letter in text:
            letters.push_back(letter)
        settings.threads, settings.kernel, settings.rules = threads, kernel.encode(), rules
        settings.table_bytes, settings.memo_bytes = table_bytes, memo_bytes
        self.words, self.colours = words, {}
        with nogil:
            self.native = new NativeSolver(length, letters, weights, mode, settings)

    def __dealloc__(self):
        del self.native

    cdef str name_of(self, int feedback):
        if feedback not in self.colours:
            self.colours[feedback] = from_number(feedback, len(self.words[0]))
        return self.colours[feedback]

    cdef to_node(self, Plan* plan):
        children = {}
        for i in range(plan.children.size()):
            children[self.name_of(plan.children[i].feedback)] = self.to_node(&plan.children[i])
        return Node(self.words[plan.guess], plan.wins, children)

    cdef fill_plan(self, Plan* plan, node, dict numbers):
        plan.guess, plan.wins = numbers[node.guess], node.wins
        plan.children.resize(len(node.children))
        for i, (colours, child) in enumerate(node.children.items()):
            plan.children[i].feedback = to_number(colours)
            self.fill_plan(&plan.children[i], child, numbers)

    def stop(self, flag stopped):
        self.native.stop(stopped)

    def nodes(self):
        return self.native.nodes()

    def feedback(self, Word guess, vector[Word] words):
        return [self.name_of(tiles) for tiles in self.native.feedback(guess, words)]

    def legal(self, position):
        return self.native.legal(to_query(position))

    def bound(self, position):
        cdef Query query = to_query(position)
        cdef Cost bound
        with nogil:
            bound = self.native.bound(query)
        return bound

    def total(self, position):
        cdef Query query = to_query(position)
        cdef Cost total = 0
        cdef flag finished
        with nogil:
            finished = self.native.total(query, total)
        check(finished)
        return total

    def spreads(self, position, vector[Word] guesses):
        cdef Query query = to_query(position)
        cdef vector[Spread] out
        cdef flag finished
        with nogil:
            finished = self.native.spreads(query, guesses, out)
        check(finished)
        return [s.entropy for s in out], [s.expected_left for s in out], [s.parts for s in out]

    def build(self, positions, int top_k, flag give_up):
        cdef vector[Query] queries = to_queries(positions)
        cdef flag finished
        with nogil:
            finished = self.native.build(queries, top_k, give_up)
        check(finished)

    def take_built(self):
        cdef vector[Built] built = self.native.take_built()
        return [
            (built[i].index, built[i].total,
             self.to_node(&built[i].plan) if built[i].total < kNoTree else None)
            for i in range(built.size())
        ]

    def rank(self, positions, forced, guesses, top, known, with_worst, int top_k):
        cdef vector[Query] queries = to_queries(positions)
        cdef Ranking ranking
        cdef flag finished
        ranking.forced, ranking.guesses, ranking.top = forced, guesses, top
        ranking.known, ranking.with_worst = known, with_worst
        with nogil:
            finished = self.native.rank(queries, ranking, top_k)
        check(finished)

    def take_ranked(self):
        cdef vector[Ranked] ranked = self.native.take_ranked()
        return [(r.guess, r.total, r.exact, r.worst) for r in ranked]

    def extend(self, root, dict numbers, position, vector[Word] extra, options):
        cdef Query query = to_query(position)
        cdef Plan plan
        cdef FallbackEffort effort
        cdef flag finished
        effort.thorough, effort.retie_from, effort.price = options
        self.fill_plan(&plan, root, numbers)
        with nogil:
            finished = self.native.extend(plan, query, extra, effort)
        check(finished)
        return self.to_node(&plan)

    def prove(self, positions):
        cdef vector[Query] queries = to_queries(positions)
        cdef Proof proof
        cdef vector[uint32_t] roots
        cdef flag finished
        with nogil:
            finished = self.native.prove(queries, proof, roots)
        check(finished)
        return {
            "roots": raw[uint32_t](roots),
            "sizes": raw[uint32_t](proof.sizes),
            "members": raw[Word](proof.members),
            "lefts": raw[uint8_t](proof.lefts),
            "bounds": raw[Cost](proof.bounds),
            "contexts": raw[uint32_t](proof.contexts),
            "citation_counts": raw[uint32_t](proof.citation_counts),
            "citing_guesses": raw[Word](proof.citing_guesses),
            "cited": raw[uint32_t](proof.cited),
            "context_parents": raw[uint32_t](proof.context_parents),
            "context_guesses": raw[Word](proof.context_guesses),
        }
