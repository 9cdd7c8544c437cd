// Extends a tree to the accepted words that are not answers. This is a heuristic: it keeps as much
// of their weight within the cap as it can find a way to, and then spends few guesses on them.
#pragma once

#include "tasks/build.hpp"

namespace treebuild {

struct FallbackEffort {
    bool thorough = true;  // If not, take the first guess that comes to hand.
    Set promised;          // These can be solved within the cap, and must be.
    int retie_from = -1;   // From this depth on, a guess may give way to one that ties with it.
    double price = 0;  // Or to one that adds this much to the total for each unit of weight saved.
};

// `node` solves `answers` and comes to solve `extra` too. The two positions differ only in their
// sets and objectives.
void extend(Search& search, Node& node, const Position& answers, const Position& extra,
            FallbackEffort effort);

}  // namespace treebuild
