// The best next guesses, in the order in which a player should hear of them.
#pragma once

#include "tasks/rank.hpp"

namespace treebuild {

struct Advice {
    Ending ending = Ending::finished;
    bool promise_kept =
        true;  // If not, no tree solves the promised words too, and they are left out.
    bool within_cap = true;  // If not, no tree fits the cap, and the totals are those without it.
    std::vector<ScoredGuess> guesses;
};

// The `top` best of the guesses that split the set; or if `field` is not empty, all of its guesses.
// The `lead`, if there is one, is tried first, and is the best so far until then.
Advice advise(Search& search, Position start, std::size_t top, const std::vector<Word>& field,
              Word lead, Limits limits);

}  // namespace treebuild
