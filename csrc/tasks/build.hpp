// Turns totals into trees. The search keeps the best total but not every guess that reaches it, so
// ties are settled here, by a rule that does not depend on threads, tables or the memo.
#pragma once

#include "search/turn.hpp"
#include "tasks/score.hpp"

namespace treebuild {

// Up to `count` guesses that reach the position's total with the smallest worst case, by tie
// rank. Empty if the total is not under `beta`.
std::vector<Word> best_guesses(Search& search, Turn& turn, Cost beta, std::size_t count);

struct Built {
    Outcome outcome;
    Node tree;
};

// The best tree, if its total is under `beta`. Branches that hold no answer are left out.
Built build(Search& search, const Position& at, Cost beta);

// The best tree that starts with `guess`, which must have one.
Node build_after(Search& search, const Position& at, Word guess);

// Quickly, some tree that reaches the value of `at`, for a measure other than the total. There must
// be one. Branches that hold no answer are left out.
Node any_tree(Search& search, const Position& at);

}  // namespace treebuild
