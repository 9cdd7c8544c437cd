// The large parts of a guess, without splitting the whole set.
//
// A scan has already summed the size bounds of a guess's parts. What refutes the guess is nearly
// always that a few large parts cost more than that. With a bit set of the words for each feature,
// those parts take far fewer steps to find than there are words.
#pragma once

#include "game/position.hpp"
#include "scan/kernels/kernel.hpp"

namespace treebuild {

// For one position. Threads may share it.
class Sieve {
public:
    static constexpr int kLargest = 8192;  // A larger set is split sooner.

    Sieve(const Game& game, const Kernel& kernel, const Position& at);

    // Sets of the position's words, each as `width` numbers with a bit for each word.
    struct Groups {
        std::vector<std::uint64_t> bits;
        std::vector<int> sizes;
        int count = 0;
    };
    int width() const { return width_; }

    // The parts that have at least `least` words, and a few others. With 0, just the words that
    // side with the majority on each feature, which are usually the largest part.
    void sift(Word guess, int least, Groups& groups) const;

    bool is_asked(Feature feature) const { return kinds_[feature] & kAsked; }
    const Key& rules_key() const { return rules_key_; }

private:
    static constexpr std::uint8_t kLive = 1, kAsked = 2;

    const Game& game_;
    const Kernel& kernel_;
    const int size_, width_;
    std::vector<std::uint64_t>
        fewer_;  // By feature: its holders or the others, whichever are fewer.
    std::vector<std::uint8_t> kinds_;
    const Key rules_key_;
};

}  // namespace treebuild
