// The search on several boards: the best guess at each position, and the mean over its outcomes.
//
// It counts *waste*, the guesses that solve no board. A game takes one guess for each board, plus
// its waste.
#pragma once

#include <deque>

#include "boards/estimate.hpp"

namespace treebuild {

constexpr double kTie = 1e-10;  // Values that differ by less are the same, but for rounding.

// The best play lies between these. Some play reaches `high`.
struct Range {
    double low, high;

    bool is_exact() const { return high <= low + 2 * kTie; }
};

class Expectimax {
public:
    enum Goal {
        kWaste,  // The least expected waste, with no cap.
        kRisk,   // The least chance of more waste than is spare.
        kSure,   // 0 if that cannot happen, else 1.
    };

    Expectimax(Search& search, const Objective& objective, Goal wanted);

    // `at`, with this search's weights.
    Boards weighed(Boards at) const;

    // Each position tries `width` candidates, and as many other guesses.
    Range solve(const Boards& at, Word* best = nullptr);

    // The same if `guess` is played next. Once `high` reaches the cut-off, it stops counting. A
    // guess that tells nothing is worth kEndless, unless it is `forced`.
    Range play(const Boards& at, Word guess, double cutoff = kEndless, bool forced = false);

    // Lower bounds that take no search: for any guess, and for one.
    double floor(const Boards& at) const;
    double floor(const Boards& at, Word guess) const;

    // Forgets what it knows, and halts the step after so many steps. Unlike work, they do not
    // depend on what is cached.
    void start_afresh(Work steps) { memo_.clear(), steps_ = steps; }

    const Goal goal;
    std::size_t width = 1;
    Estimator estimator;

private:
    Range recall(Boards at, Word* best);
    Range choose(const Boards& at, Word& best);
    void step(Work count);

    Search& search_;
    const Objective& objective_;
    struct Entry {
        Range value;
        std::size_t width;
    };
    std::unordered_map<Key, Entry, KeyHash> memo_;
    std::deque<Outcomes> outcomes_;  // One for each level of the search.
    std::size_t depth_ = 0;
    std::vector<int> scratch_;
    Work steps_ = kUnlimited;
};

}  // namespace treebuild
