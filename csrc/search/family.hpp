// A quick way to see that a set has no tree.
//
// What breaks a cap is nearly always a family of words that differ in one place, such as _ight. A
// tree for a set also solves each subset under the same rules. So if a family in the set has no
// tree, neither has the set; and a family is small, and often in the memo.
#pragma once

#include "search/search.hpp"

namespace treebuild {

// kNoTree if some family has no tree; what the families miss, if that is the measure; or else 0. It
// may stop at `beta`.
Cost family_bound(Search& search, const Position& at, Cost beta = kNoTree);

// A lower bound on the value if the whole set is one family, or else 0.
//
// A guess leaves all of a family together, but for the few words that it sets apart. If none sets
// apart more than h, now or later, then at most 1 + h(d - 1) words are found within d guesses.
Cost peel_bound(Search& search, const Position& at);

// The largest part of `set` whose words differ in just two places, such as _a_es.
std::vector<Word> largest_grid(const Game& game, Set set);

// `at` has no tree. Drops words from `words`, which start as its set, for as long as it still has
// none, or if that test is given, for as long as it `fails`. A stop leaves them in that state too.
void shrink(Search& search, const Position& at, std::vector<Word>& words,
            const std::function<bool(const Position&)>& fails = {});

}  // namespace treebuild
