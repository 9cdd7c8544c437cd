// Where not every word fits the cap, the few and light ones to do without.
#pragma once

#include "search/search.hpp"

namespace treebuild {

struct Losses {
    Cost lost = 0;           // The weight of the `late` words.
    Word guess = kNoWord;    // After it, all the others fit.
    std::vector<Word> late;  // In no order.
};

std::vector<Word> saved_of(Set set, std::vector<Word> late);

// The words that have kept sets from fitting, which are the ones that get lost; or all, if those
// are few.
std::vector<Word> crowded(Search& search, const Position& at);

// Looks ever wider, and at last everywhere, for less to lose than `best` does. It is meant to be
// stopped. The measure of `at` is what is missed.
void reduce_losses(Search& search, Position at, Losses& best);

}  // namespace treebuild
