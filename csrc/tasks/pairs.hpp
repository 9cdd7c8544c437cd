// The best two guesses to force, one after the other.
#pragma once

#include "tasks/rank.hpp"

namespace treebuild {

// The `best` seconds for one first guess, exact and in order. No other one scores under `rest`.
using PairReport =
    std::function<void(Word first, const std::vector<ScoredGuess>& best, Score rest)>;

// Pairs each guess of `ranking` with every other word of `seconds`, whose order settles ties. The
// ranking's `top` and `known` are about pairs. Reports once for each first guess, on any thread.
void rank_pairs(Search& search, const Position& start, const Ranking& ranking,
                const std::vector<Word>& seconds, const PairReport& report);

}  // namespace treebuild
