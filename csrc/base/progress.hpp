// How far a task has come.
#pragma once

#include <functional>

#include "base/types.hpp"

namespace treebuild {

struct Progress {
    const char* stage = "searching";
    std::size_t done = 0, total = 0;
    Word word = kNoWord;             // The opener of the tree, or the best guess so far.
    Cost best = kNoTree, bound = 0;  // Totals.
    Cost primary = 0;                // Of the best one's score.
};

// Any thread may call it.
using OnProgress = std::function<void(const Progress&)>;

}  // namespace treebuild
