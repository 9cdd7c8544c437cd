// How far a task has come, for a caller to read while it runs.
#pragma once

#include <mutex>

#include "base/types.hpp"

namespace treebuild {

struct Progress {
    enum Stage { kStarting, kTree, kGuesses, kFallback, kProof };
    Stage stage = kStarting;
    std::size_t done = 0, total = 0;
    Word word = kNoWord;             // The opener of the tree, or the best guess so far.
    Cost best = kNoTree, bound = 0;  // Totals.
    Cost first = 0;                  // Of the best one's score.
};

class Gauge {
public:
    void show(const Progress& progress) {
        const std::lock_guard<std::mutex> lock(mutex_);
        progress_ = progress;
    }
    Progress read() {
        const std::lock_guard<std::mutex> lock(mutex_);
        return progress_;
    }

private:
    std::mutex mutex_;
    Progress progress_;
};

}  // namespace treebuild
