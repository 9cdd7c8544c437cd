// Groups of words that the next guess must break up.
//
// If a group has no tree with one guess fewer, any guess that leaves the group in one part fails,
// since rules only tighten. A guess leaves a group together exactly when it has none of the group's
// live features, which takes no partition to see. What is learned at one position holds at every
// other that has the group and the same rules or tighter ones.
#pragma once

#include "search/search.hpp"

namespace treebuild {

// Features of which a guess must have one, to split `group`.
std::vector<Feature> breakers(const Game& game, Set group);

class Killers {
public:
    Killers(Search& search, const Position& at)
        : search_(search), at_(at), start_(search.meter.work) {}

    // Takes up the groups that this thread has learned elsewhere, unless it has done so.
    void recall();

    // Looks for the group that made `guess` fail.
    void learn(Word guess);

    // Rules out the guesses that have none of these features. Says whether any of them was open.
    bool apply(const std::vector<Feature>& live);

    bool closed() const { return !open_.empty() && open_blocks_.empty(); }
    std::vector<Word> guesses();  // That are open.

    bool rule_out(Word guess) const {
        if (open_.empty() || !at_.table->holds(guess)) return false;
        const int column = at_.table->column(guess);
        return !(open_[column / kBlock] & lane_of(column));
    }

    // The guesses of the position's table that are not ruled out, by block; or null for all.
    const Lanes* open() const { return open_.empty() ? nullptr : open_.data(); }

private:
    std::vector<Word> culprit(const std::vector<Part>& parts) const;
    void start();

    Search& search_;
    const Position at_;
    const Work start_;
    std::vector<Lanes> open_, breaking_;
    std::vector<int> open_blocks_;
    Work learning_ = 0;
    int failures_ = 0, misses_ = 0;
    bool recalled_ = false;
};

}  // namespace treebuild
