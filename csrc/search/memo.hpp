// What the search has proved about positions. Threads share it without waiting. It may forget.
#pragma once

#include <atomic>

#include "base/memory.hpp"
#include "game/objective.hpp"

namespace treebuild {

class Memo {
public:
    explicit Memo(std::size_t bytes);

    void prefetch(const Key& key) const {
        treebuild::prefetch(bucket(key));
        treebuild::prefetch(bucket(key) + 2);
    }

    // The best that is known with `left` guesses. False if nothing is.
    bool find(const Key& key, int left, LowerBound& bound) const;

    // `left` is kAnyCap for a bound that holds, exactness too, whenever three guesses are left.
    // Entries that took more `effort` are kept longer.
    void store(const Key& key, int left, const LowerBound& bound, std::uint64_t effort);

    // Becomes as it was when it was made. No other thread may be at work.
    void clear();

    static constexpr int kAnyCap = 0;

private:
    // `tag` holds a version that is odd during a write, so a reader never takes a torn entry.
    struct Slot {
        std::atomic<std::uint64_t> tag, low, high, value;
    };
    struct Entry;
    static constexpr std::size_t kWays = 4;

    Slot* bucket(const Key& key) const {
        return bucket(key, copies_.load(std::memory_order_relaxed));
    }
    Slot* bucket(const Key& key, std::size_t copies) const {
        const std::size_t within = (key.low >> 32) * base_ >> 32;
        return slots_ + kWays * (within + base_ * (key.high & (copies - 1)));
    }
    static bool read(const Slot& slot, Entry& entry);
    static bool write(Slot& slot, std::uint64_t seen_tag, const Entry& entry);
    std::uint64_t due(std::size_t copies) const;
    void grow();

    // The part in use is `copies_` times `base_` buckets. It doubles in place as it fills, so a
    // short search touches little memory.
    Pages pages_;
    Slot* slots_;
    std::size_t base_, max_copies_ = 1;
    std::atomic<std::size_t> copies_{1};
    [[maybe_unused]] Gap before_;
    std::atomic<std::uint64_t> stored_{0};
    std::atomic<bool> growing_{false};
    [[maybe_unused]] Gap after_;
};

}  // namespace treebuild
