// What the search has proved about positions. Threads share it without waiting. It may forget.
#pragma once

#include <atomic>

#include "base/memory.hpp"
#include "game/objective.hpp"

namespace treebuild {

class Memo {
public:
    explicit Memo(std::size_t bytes)
        : pages_(std::max(bytes, kWays * sizeof(Slot)), kWays * sizeof(Slot), kZeroesAreFree),
          slots_(reinterpret_cast<Slot*>(pages_.data())),
          base_(pages_.size() / (kWays * sizeof(Slot))) {
        for (; base_ > 16384; base_ /= 2) max_copies_ *= 2;
        if (!kZeroesAreFree) clear();
    }

    void prefetch(const Key& key) const {
        treebuild::prefetch(bucket(key));
        treebuild::prefetch(bucket(key) + 2);
    }

    // The best that is known with `left` guesses. False if nothing is.
    bool find(const Key& key, int left, LowerBound& bound) const {
        bool found = false;
        const Slot* slots = bucket(key);
        for (std::size_t way = 0; way < kWays; ++way) {
            Entry entry;
            if (slots[way].low.load(std::memory_order_relaxed) != key.low) continue;
            if (!read(slots[way], entry) || !(entry.key == key) || !entry.effort()) continue;
            const bool any = entry.left() == kAnyCap;
            const bool exact =
                entry.exact() && (any || value_carries(entry.value, entry.left(), left));
            if (!exact && !any && !bound_carries(entry.left(), left)) continue;
            if (!found || exact || entry.value > bound.value)
                bound = {entry.value, entry.hint(), exact};
            found = true;
            if (exact) break;
        }
        return found;
    }

    // `left` is kAnyCap for a bound that holds, exactness too, whenever three guesses are left.
    // Entries that took more `effort` are kept longer.
    void store(const Key& key, int left, const LowerBound& bound, std::uint64_t effort) {
        std::uint64_t rank = 1;
        while (effort >>= 1) ++rank;
        const Entry fresh{
            bound.hint | std::uint64_t(left) << 16 | std::uint64_t{bound.exact} << 24 | rank << 25,
            key, bound.value};

        // Replace what this entry outdates, or else the one that is cheapest to find again.
        Slot* slots = bucket(key);
        Slot* target = nullptr;
        bool outdated = false;
        Entry old{};
        for (std::size_t way = 0; way < kWays; ++way) {
            Entry entry;
            if (!read(slots[way], entry)) continue;
            outdated = entry.key == key && (entry.left() == left || entry.left() == kAnyCap);
            if (outdated && (entry.exact() || entry.value > bound.value)) return;
            if (outdated || !target || entry.effort() < old.effort())
                target = slots + way, old = entry;
            if (outdated) break;
        }
        if (!target || !write(*target, old.tag, fresh) || outdated) return;

        constexpr std::size_t kSample = 64;  // Counting every entry would make threads contend.
        if (key.low % kSample == 0 && (stored_ += kSample) > due(copies_)) grow();
    }

    // Becomes as it was when it was made. No other thread may be at work.
    void clear() {
        std::fill_n(pages_.data(), kWays * base_ * copies_ * sizeof(Slot), 0);
        copies_ = 1, stored_ = 0;
    }

    static constexpr int kAnyCap = 0;

private:
    // `tag` holds a version that is odd during a write, so a reader never takes a torn entry.
    struct Slot {
        std::atomic<std::uint64_t> tag, low, high, value;
    };
    // A slot, unpacked. From the low end, the tag holds the hint (16 bits), the guesses left (8),
    // exactness (1), the effort's logarithm (7, and 0 for a free slot) and the version (32).
    struct Entry {
        std::uint64_t tag;
        Key key;
        Cost value;

        Word hint() const { return Word(tag); }
        int left() const { return int(tag >> 16 & 255); }
        bool exact() const { return tag >> 24 & 1; }
        int effort() const { return int(tag >> 25 & 127); }
    };
    static constexpr auto kAcquire = std::memory_order_acquire;
    static constexpr auto kRelease = std::memory_order_release;
    static constexpr std::uint64_t kVersion = std::uint64_t{1} << 32;
    static constexpr std::size_t kWays = 4;

    Slot* bucket(const Key& key) const {
        return bucket(key, copies_.load(std::memory_order_relaxed));
    }
    Slot* bucket(const Key& key, std::size_t copies) const {
        const std::size_t within = (key.low >> 32) * base_ >> 32;
        return slots_ + kWays * (within + base_ * (key.high & (copies - 1)));
    }

    static bool read(const Slot& slot, Entry& entry) {
        entry.tag = slot.tag.load(kAcquire);
        entry.key = {slot.low.load(kAcquire), slot.high.load(kAcquire)};
        entry.value = Cost(slot.value.load(kAcquire));
        return !(entry.tag & kVersion) && entry.tag == slot.tag.load(kAcquire);
    }

    static bool write(Slot& slot, std::uint64_t seen_tag, const Entry& entry) {
        if (!slot.tag.compare_exchange_strong(seen_tag, seen_tag + kVersion, kAcquire))
            return false;
        slot.low.store(entry.key.low, kRelease);
        slot.high.store(entry.key.high, kRelease);
        slot.value.store(std::uint64_t(entry.value), kRelease);
        slot.tag.store((seen_tag / kVersion + 2) * kVersion + entry.tag % kVersion, kRelease);
        return true;
    }

    // A small memo grows when it is half full. A large one gains less from it, since what it
    // forgets is cheap, so it waits for a search that has stored many times what it holds.
    std::uint64_t due(std::size_t copies) const {
        constexpr std::size_t kLargeMemo = (72 << 20) / sizeof(Slot);
        const std::uint64_t slots = kWays * base_ * copies;
        return slots < kLargeMemo ? slots / 2 : 12 * slots;
    }

    void grow() {
        if (copies_ == max_copies_ || growing_.exchange(true)) return;
        const std::size_t copies = copies_, count = kWays * base_ * copies;
        if (copies < max_copies_ && stored_ > due(copies)) {
            if (!kZeroesAreFree)
                std::fill_n(pages_.data() + count * sizeof(Slot), count * sizeof(Slot), 0);
            // An entry stays or moves up by `count` slots. One that another thread writes meanwhile
            // may be lost, which is harmless. The same goes for a look-up that misses.
            copies_ = 2 * copies;
            for (std::size_t i = 0; i < count; ++i) {
                Entry entry, there;
                if (!read(slots_[i], entry) || !entry.effort() || !(entry.key.high & copies))
                    continue;
                if (read(slots_[i + count], there)) write(slots_[i + count], there.tag, entry);
                write(slots_[i], entry.tag, Entry{});
            }
        }
        growing_ = false;
    }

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
