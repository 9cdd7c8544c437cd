// The totals of many guesses, exact for those that may be among the best.
#pragma once

#include "search.hpp"

namespace treebuild {

struct Ranked {
    Word guess;
    Cost total;  // A lower bound, unless exact.
    bool exact;
    int worst;  // The fewest guesses within which the total is reached, if that was asked for.
};

struct Ranking {
    // Each guess is played at every one of these, and the totals add up. As with a forced second
    // guess, it is not played where it is illegal, nor, if `forced`, where one candidate is left.
    std::vector<Position> positions;
    bool forced = false;

    std::vector<Word> guesses;  // Most promising first.
    std::size_t top = 0;        // How many must be exact, with their ties; 0 for all.
    std::vector<Cost> known;    // The exact totals of guesses that were ranked before.
    bool with_worst = false;
};

// Calls `report` once for each guess, one call at a time.
void rank(Search& search, Ranking ranking, const std::function<void(const Ranked&)>& report);

}  // namespace treebuild
