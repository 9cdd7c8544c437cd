// A quick way to see that a set has no tree.
//
// What breaks a cap is nearly always a family of words that differ in one place, such as _ight. A
// tree for a set also solves each subset under the same rules. So if the set's largest family has
// no tree, neither has the set; and a family is small, and often in the memo.
#pragma once

#include "search.hpp"

namespace treebuild {

// For each word, the size of its largest family in the whole guess list.
std::vector<int> family_sizes(const Game& game);

bool family_has_no_tree(Search& search, const Position& at);

}  // namespace treebuild
