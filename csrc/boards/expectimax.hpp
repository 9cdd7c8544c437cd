// The search on several boards: the best guess at each position, and the mean over its outcomes.
//
// It counts *waste*, the guesses that solve no board. A game takes one guess for each board, plus
// its waste.
#pragma once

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

    Expectimax(Search& search, const Objective& objective, Goal wanted)
        : goal(wanted),
          estimator(search, objective),
          search_(search),
          objective_(objective),
          scratch_(search.game.code_count()) {}

    // `at`, with this search's weights.
    Boards weighed(Boards at) const {
        for (int n = 0; n < at.size; ++n) {
            Group& group = at.groups[n];
            group.weight = objective_.weight(group.set), group.key = {};
            for (Word word : group.set) group.key ^= search_.game.word_key(word);
        }
        at.arrange();
        return at;
    }

    // Each position tries `width` candidates, and as many other guesses.
    Range solve(const Boards& at, Word* best = nullptr) {
        if (!best) {
            if (goal != kWaste && at.spare < 0) return {1, 1};
            if (at.excess() <= (goal == kWaste ? 0 : at.spare)) return {0, 0};
        }
        // One board is the ordinary search's. It counts the winning guess too.
        if (goal == kWaste && at.size == 1 && at.groups[0].boards == 1) {
            Part part(estimator.alone(at.groups[0]));
            const double waste = double(search_.solve(part, kNoTree)) / double(part.at.weight) - 1;
            if (best) *best = part.known.hint;
            return {waste, waste};
        }
        return recall(at, best);
    }

    // The same if `guess` is played next. Once `high` reaches the cut-off, it stops counting. A
    // guess that tells nothing is worth kEndless, unless it is `forced`.
    Range play(const Boards& at, Word guess, double cutoff = kEndless, bool forced = false) {
        struct Deeper {
            std::size_t& depth;
            ~Deeper() { --depth; }
        } const deeper{depth_};
        if (depth_++ == outcomes_.size())
            outcomes_.emplace_back(search_.game, *search_.team.root, objective_.weights);
        Outcomes& outcomes = outcomes_[depth_ - 1];
        step(at.excess() + 6 * at.size);
        if (!outcomes.make(at, guess, scratch_) && !forced) return {kEndless, kEndless};

        // 1. The outcomes' floors refute most guesses.
        double least = goal == kWaste ? outcomes.miss : 0;
        const bool floored = cutoff < kEndless && goal != kSure;
        if (floored && least < cutoff)
            outcomes.each([&](const Boards& next, double chance) {
                step(1);
                return (least += chance ? chance * floor(next) : 0) < cutoff;
            });
        Range sum{least, least};

        // 2. Their values take the floors' place, one by one.
        if (least < cutoff)
            outcomes.each([&](const Boards& next, double chance) {
                step(4);
                if (!chance) return true;
                const double counted = floored ? floor(next) : 0;
                const Range value = solve(next);
                if (goal == kSure) return !(sum = value).high;
                sum.low += chance * (value.low - counted),
                    sum.high += chance * (value.high - counted);
                return sum.high < cutoff;
            });
        return sum;
    }

    // Lower bounds that take no search: for any guess, and for one.
    // The next guess misses at least as often as the likeliest word does. Of k boards, one holds
    // the heaviest word at most k times as often as a single board would.
    double floor(const Boards& at) const {
        if (goal != kWaste && at.spare) return at.spare < 0;
        double hit = at.size ? 0 : 1;
        for (const Group& group : at)
            hit = std::max(hit, double(group.boards * objective_.weights[group.set[0]]) /
                                    double(group.weight));
        return hit >= 1 ? 0 : goal == kSure ? 1 : 1 - hit;
    }

    double floor(const Boards& at, Word guess) const {
        return at.holds(guess) ? floor(at) : goal == kWaste || !at.spare;
    }

    // Forgets what it knows, and halts the step after so many steps. Unlike work, they do not
    // depend on what is cached.
    void start_afresh(Work steps) { memo_.clear(), steps_ = steps; }

    const Goal goal;
    std::size_t width = 1;
    Estimator estimator;

private:
    Range recall(Boards at, Word* best) {
        constexpr std::size_t kMostEntries = 1 << 20;
        at.arrange();
        Key key = random_key(goal == kWaste ? 0 : at.spare);
        for (const Group& group : at) {
            // The mixing tells {a, b} and {c} from {a} and {b, c}.
            const Key own = random_key(group.key.low + group.boards);
            key ^= {own.low, own.high + group.key.high};
        }
        if (const auto known = memo_.find(key); known != memo_.end() && !best)
            if (known->second.width >= width || known->second.value.is_exact())
                return known->second.value;
        Word guess;
        const Range value = choose(at, best ? *best : guess);
        if (memo_.size() >= kMostEntries) memo_.clear();
        memo_[key] = {value, width};
        return value;
    }

    Range choose(const Boards& at, Word& best) {
        if ((best = at.known()) != kNoWord) return play(at, best);
        const double least = floor(at);
        Range found{kEndless, kEndless};
        // `bound` holds for all guesses of a kind, and so for those that are not tried.
        const auto try_each = [&](double bound, std::size_t all, auto list) {
            const auto open = [&] { return found.high > bound + kTie; };
            const std::vector<Estimate> listed = open() ? list() : std::vector<Estimate>{};
            for (std::size_t n = 0; n < listed.size() && open(); ++n) {
                const Range value = play(at, listed[n].guess, found.high - kTie);
                if (value.high < found.high - kTie) found.high = value.high, best = listed[n].guess;
                found.low = std::min(found.low, value.low);
            }
            if (!open() || (width != kAllGuesses && listed.size() < all))
                found.low = std::min(found.low, bound);
        };
        std::size_t words = 0;
        for (const Group& group : at) words += group.set.size;
        step(words * words / 2);
        try_each(least, words, [&] { return estimator.candidates(at, width); });
        try_each(goal == kWaste || !at.spare, search_.game.size - words, [&] {
            step(search_.game.size / 32);
            return estimator.others(at, width);
        });
        return found;
    }

    void step(Work count) {
        search_.meter.work += count;
        search_.meter.check();
        if (steps_ < count) search_.team.control.halt();
        steps_ -= count;
    }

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
