// How good a tree is, by the objective that the caller chose.
#pragma once

#include <tuple>

#include "search/constrained.hpp"
#include "tasks/tree.hpp"

namespace treebuild {

// `primary` comes before the total: the weight missed if the position has `within`, the worst case
// if its objective puts that first, and otherwise 0.
struct Score {
    Cost primary = 0, total = 0;

    static constexpr Score none() { return {kNoTree, kNoTree}; }
    bool is_none() const { return total == kNoTree; }
    bool operator<(const Score& other) const {
        return std::tie(primary, total) < std::tie(other.primary, other.total);
    }
    bool operator==(const Score& other) const {
        return primary == other.primary && total == other.total;
    }
};

inline bool counts_worst(const Position& at) { return at.objective->worst_first; }

// The score of a tree at `at`, from those of two of its pieces.
Score joined(const Position& at, Score a, Score b);

// What the answers that `tree` solves score, found by walking it. None if one breaks the cap. If
// the tree is `whole`, also if it misses an answer.
Score score_of(const Game& game, const Position& at, const Node& tree, bool whole = true);

// Whether `tree` solves every word of `at` within the cap.
bool solves_all(const Position& at, const Node& tree);

// Whether some tree that the policy allows solves the answers within `left` guesses.
bool fits_within(Search& search, const Position& at, int left);

// `at`, with the cap brought down to the least worst case if that comes first.
Position narrowed(Search& search, const Position& at);

Score best_score(Search& search, const Position& at);

}  // namespace treebuild
