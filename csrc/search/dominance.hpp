// Guesses that another guess makes needless.
//
// If h has every live feature of g, h's parts subdivide g's, on this set and on all its subsets. A
// tree for a part also solves its pieces, so unless g can win at once, h costs no more than g.
// That is for normal mode. In hard mode h may bring more rules, so only twins stand in for each
// other.
#pragma once

#include "scan/table.hpp"

namespace treebuild {

bool dominates(const Game& game, const std::vector<std::uint8_t>& live, Word h, Word g);

// Sorts the guesses by part count or by weight kept, most first. With `prune`, drops those that a
// candidate or a guess that stays dominates.
void arrange(const Game& game, const Kernel& kernel, Set set, bool prune,
             std::vector<Column>& others);

// Drops most of the guesses that share with an earlier one all the features that `matter`. An
// avoided guess stands in for no other guess, and in normal mode it stays.
void drop_twins(const Game& game, const std::vector<std::uint8_t>& matter,
                std::vector<Column>& others);

}  // namespace treebuild
