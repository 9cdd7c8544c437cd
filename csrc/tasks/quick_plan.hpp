// A good tree at once, for a player who is waiting. On one thread it depends on the position alone,
// since every step is held to a budget of work.
#pragma once

#include <optional>

#include "tasks/score.hpp"

namespace treebuild {

// A guess after which every word is still solved in time; kNoWord if it is proven that there is
// none; nothing if the budget did not tell.
using Safe = std::optional<Word>;

// In time is within the cap, or without one, while wins count. A `forced` guess is the only one
// tried. A `budget` takes the place of the player's.
Safe safe_guess(Search& search, const Position& at, Word forced = kNoWord, Work budget = 0);

struct QuickPlan {
    Node tree;
    Safe safe;     // As `safe_guess` gives it.
    bool exact;    // No tree keeps more of the promise, or as much with a better score.
    bool settled;  // No tree that keeps the same words has a better score.
};

// The tree solves the `fallback` words too, which include the promised ones.
QuickPlan quick_plan(Search& search, const Position& start, Word forced, Set fallback);

}  // namespace treebuild
