// A few second guesses to learn by heart, and which of them to play after each feedback.
#pragma once

#include "tasks/opening.hpp"

namespace treebuild {

struct Sheet {
    std::vector<Cost> totals;  // With one word, with two, and so on; or kNoTree.
    bool proven;               // No other words beat the last.

    // For each branch with a choice to make, its feedback and the words that do best there.
    std::vector<std::pair<int, std::vector<Word>>> seconds;
};

// Each total is exact for its words, which are forced, with the best play after them. Where there
// are too many sets to try, the words are the best that a local search finds, the same on any
// machine. It stops short of `count` once more cannot help. `start` must be plain, in normal mode.
Sheet make_sheet(Search& search, const Position& start, Word opener, std::size_t count);

}  // namespace treebuild
