// Groups of words that the next guess must break up, learned at a node with three guesses left.
//
// If no legal guess separates all the words of a group, any guess that leaves the group in one part
// fails: two guesses remain for that part, and rules only tighten. A guess leaves a group together
// exactly when it has none of the group's live features, which takes no partition to see.
#pragma once

#include "search.hpp"

namespace treebuild {

class Killers {
public:
    Killers(Search& search, const Position& at) : search_(search), at_(at) {}

    // Looks for the group that made `guess` fail.
    void learn(Word guess);

    bool rule_out(Word guess) const {
        if (!all_) return false;
        std::uint64_t broken = 0;
        for (int i = 0; i < search_.game.features_per_word(); ++i)
            broken |= breaks_[search_.game.features(guess)[i]];
        return broken != all_;
    }

private:
    bool inseparable(const std::vector<Word>& words) const;

    Search& search_;
    const Position at_;
    std::vector<std::uint64_t> breaks_;  // For each feature, a bit for each group it is live in.
    std::uint64_t all_ = 0;
    int failures_ = 0, misses_ = 0;
};

}  // namespace treebuild
