// Turns totals into trees. The search keeps the best total but not every guess that reaches it, so
// ties are settled here, by a rule that does not depend on threads, tables or the memo.
#pragma once

#include <optional>

#include "node.hpp"

namespace treebuild {

struct Plan {
    Word guess = kNoWord;
    bool wins = false;  // The guess may be the secret.
    int feedback = 0;   // That leads here from the guess before.
    std::vector<Plan> children;
};

// Up to `count` guesses that reach the position's total with the smallest worst case: candidates
// first, then by their number. Empty if the total is not under `beta`.
std::vector<Word> best_guesses(Search& search, Node& node, Cost beta, std::size_t count);

// The best tree, if its total is under `beta`.
std::optional<Plan> build(Search& search, const Position& at, Cost beta);

// The best tree that starts with `guess`, which must have one.
Plan build_after(Search& search, const Position& at, Word guess);

}  // namespace treebuild
