#include "search/sieve.hpp"

namespace treebuild {

Sieve::Sieve(const Game& game, const Kernel& kernel, const Position& at)
    : game_(game),
      kernel_(kernel),
      size_(at.set.size),
      width_((size_ + 63) / 64),
      fewer_(std::size_t(width_) * game.feature_count()),
      kinds_(game.feature_count()),
      rules_key_(at.rules_key(game)) {
    std::vector<int> holders(kinds_.size());
    for (int i = 0; i < size_; ++i)
        for (int j = 0; j < game.features_per_word(); ++j) {
            const std::size_t feature = game.features(at.set[i])[j];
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

void Sieve::sift(Word guess, int least, Groups& groups) const {
    // A feature can divide only the groups of twice the least size. One more place is scratch.
    const std::size_t most = 2 + (least ? game_.features_per_word() * (size_ / (2 * least)) : 0);
    if (groups.sizes.size() < most) groups.sizes.resize(most);
    if (groups.bits.size() < most * width_) groups.bits.resize(most * width_);
    const std::uint64_t* sides[32];
    int count = 0;
    for (int j = 0; j < game_.features_per_word(); ++j) {
        const std::size_t feature = game_.features(guess)[j];
        sides[count] = &fewer_[feature * width_];
        count += kinds_[feature] & kLive;
    }
    groups.count =
        kernel_.sift(sides, count, size_, least, groups.bits.data(), groups.sizes.data());
}

}  // namespace treebuild
