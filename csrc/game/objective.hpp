// All that the search knows about what it minimises. A position's *value* is the least of its
// measure over all trees, or kNoTree.
#pragma once

#include "game/position.hpp"

namespace treebuild {

// What the next guess costs, apart from its parts. It `wins` if it is a candidate.
inline Cost guess_cost(const Position& at, Word guess, bool wins) {
    if (at.measure() == Measure::missed) return at.left < 1 && wins ? at.weight_of(guess) : 0;
    return at.left < 1 ? kNoTree : at.measure() == Measure::total ? at.weight : 0;
}

// The size bound. One word at most is found by the next guess, and the others take two or more.
inline Cost size_bound(const Position& at) {
    if (at.measure() == Measure::missed)
        return at.left > 1 ? 0 : at.weight - (at.left == 1 ? at.weight_of(at.set[0]) : 0);
    if (at.left < std::min(at.set.size, 2)) return kNoTree;
    return at.measure() == Measure::total ? 2 * at.weight - at.weight_of(at.set[0]) : 0;
}

// Whether guessing candidates, the heaviest first, meets the size bound for a set of this size.
inline bool size_settles(const Position& at, int size) {
    if (size <= 2 || at.measure() == Measure::total) return size <= 2;
    return size <= at.left || at.left <= 1 || at.left == kNoCap;
}

// The bound if the word found i-th, counting from 0, takes at least guesses(i). For a total it
// ignores the cap, as a scan does.
template <class Guesses>
Cost level_bound(const Position& at, Guesses guesses) {
    Cost total = 0, missed = 0;
    for (int i = 0; i < at.set.size; ++i) {
        total += at.weight_of(at.set[i]) * guesses(i);
        if (at.left != kNoCap && guesses(i) > at.left) missed += at.weight_of(at.set[i]);
    }
    if (at.measure() == Measure::fit) return missed ? kNoTree : 0;
    return at.measure() == Measure::total ? total : missed;
}

// With two guesses left, a scan finds exactly what is missed.
inline bool scan_settles(const Position& at) {
    return at.measure() == Measure::missed && at.left == 2;
}

// A guess's *loss* is the weight of all words but the heaviest of each part. It bounds a total, and
// with two guesses left it is what is missed. Elsewhere it only hints at good guesses.
inline bool loss_binds(const Position& at) {
    return at.measure() == Measure::total || scan_settles(at);
}

// The *net* loss is the loss, less the guess's own weight where winning at once saves anything.
inline bool winning_saves(const Position& at) { return !scan_settles(at); }

// Where the loss binds, this is the sum of the parts' size bounds and the guess's cost.
inline Cost loss_bound(const Position& at, Cost net_loss) {
    return (at.measure() == Measure::total ? 2 * at.weight : 0) + net_loss;
}

// A guess can cost less than `cutoff` only if its net loss is under this.
inline Cost loss_room(const Position& at, Cost cutoff) { return cutoff - loss_bound(at, 0); }

// With two guesses left of a cap, a guess must leave every word alone.
inline bool allows_no_loss(const Position& at) {
    return at.left == 2 && at.measure() != Measure::missed;
}

// Whether a guess that loses this many words is sure to meet its bound. One repeat is one pair, for
// which the size bound is exact; and a part that is no larger than the guesses left always fits.
inline int harmless_loss(const Position& at) {
    return at.measure() == Measure::total ? 1 : at.left - 2;
}

// Tells apart the problems that share a set, whose memo entries must not mix. A beam's value is no
// bound on the real one, and a scan with two guesses left answers another question.
inline std::uint64_t problem_id(const Position& at) {
    return ((std::uint64_t(at.measure()) << 1 | at.objective->apart) << 20 | at.policy.id()) << 1 |
           (at.left == 2);
}

inline Key problem_key(const Position& at) { return random_key(~problem_id(at)); }

// Whether what a scan finds holds for any number of guesses left, from three up.
inline bool scan_ignores_cap(const Position& at) { return at.measure() == Measure::total; }

// Fewer guesses never make a value smaller: a bound that was proved with `proved` guesses left also
// holds with `left`. And a value of 0, which is as low as any, stays 0 with more.
constexpr bool bound_carries(int proved, int left) { return proved >= left; }
constexpr bool value_carries(Cost value, int proved, int left) {
    return proved == left || (value == 0 && proved < left);
}

}  // namespace treebuild
