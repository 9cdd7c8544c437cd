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

    Sieve(const Game& game, const Kernel& kernel, const Position& at)
        : game_(game),
          kernel_(kernel),
          size_(at.set.size),
          width_((size_ + 63) / 64),
          fewer_(std::size_t(width_) * game.feature_count()),
          kinds_(game.feature_count()),
          rules_key_(at.rules_key(game)) {
        std::vector<int> holders(kinds_.size());
        for (int i = 0; i < size_; ++i)
            for (const std::size_t feature : game.features(at.set[i])) {
                fewer_[feature * width_ + i / 64] |= lane_of(i);
                ++holders[feature];
            }
        for (std::size_t feature = 0; feature < holders.size(); ++feature) {
            if (holders[feature] > 0 && holders[feature] < size_) kinds_[feature] = kLive;
            for (int i = 0; 2 * holders[feature] > size_ && i < width_; ++i)
                fewer_[feature * width_ + i] ^= ~std::uint64_t{0};
        }
        for (Feature feature : *at.asked) kinds_[feature] |= kAsked;
    }

    // Sets of the position's words, each as `width` numbers with a bit for each word.
    struct Groups {
        std::vector<std::uint64_t> bits;
        std::vector<int> sizes;
        int count = 0;
    };
    int width() const { return width_; }

    // The parts that have at least `least` words, and a few others. With 0, just the words that
    // side with the majority on each feature, which are usually the largest part.
    void sift(Word guess, int least, Groups& groups) const {
        // A feature can divide only the groups of twice the least size. One more place is scratch.
        const std::size_t most =
            2 + (least ? game_.features_per_word() * (size_ / (2 * least)) : 0);
        if (groups.sizes.size() < most) groups.sizes.resize(most);
        if (groups.bits.size() < most * width_) groups.bits.resize(most * width_);
        const std::uint64_t* sides[32];
        int count = 0;
        for (const std::size_t feature : game_.features(guess)) {
            sides[count] = &fewer_[feature * width_];
            count += kinds_[feature] & kLive;
        }
        groups.count =
            kernel_.sift(sides, count, size_, least, groups.bits.data(), groups.sizes.data());
    }

    bool is_asked(Feature feature) const { return kinds_[feature] & kAsked; }
    const Key& rules_key() const { return rules_key_; }

private:
    static constexpr std::uint8_t kLive = 1, kAsked = 2;

    const Game& game_;
    const Kernel& kernel_;
    const int size_, width_;
    std::vector<std::uint64_t> fewer_;  // By feature: its holders, or the others if fewer.
    std::vector<std::uint8_t> kinds_;
    const Key rules_key_;
};

}  // namespace treebuild
