// The vocabulary that every part of the search shares.
#pragma once

#include <cstddef>
#include <cstdint>

#include "base/lists.hpp"

namespace treebuild {

using Word = std::uint16_t;     // Answers come first, heaviest first; other guesses follow.
using Feature = std::uint32_t;  // "Letter x at position i" or "at least j copies of x".
using Code = std::uint16_t;     // Stands for one feedback of one guess.
using Cost = std::int64_t;      // A weight, or a sum of weights times guesses.
using Lanes = std::uint64_t;    // One bit for each guess of a block.

constexpr int kBlock = 64;  // Guesses that a scan handles together.
constexpr Word kNoWord = 0xFFFF;
constexpr Cost kNoTree = Cost{1} << 60;  // The total of a set that does not fit the cap.
constexpr int kNoCap = 255;              // A number of guesses left that never runs down.

constexpr int after_guess(int left) { return left == kNoCap ? left : left - 1; }
constexpr int blocks_for(int guesses) { return (guesses + kBlock - 1) / kBlock; }
constexpr Lanes lane_of(int column) { return Lanes{1} << (column % kBlock); }

// Sums stay at kNoTree once they reach it.
constexpr Cost plus(Cost a, Cost b) { return a + b < kNoTree ? a + b : kNoTree; }

inline int lowest_lane(Lanes lanes) {
#if defined(__GNUC__)
    return __builtin_ctzll(lanes);
#else
    int lane = 0;
    while (!(lanes >> lane & 1)) ++lane;
    return lane;
#endif
}

inline int count_bits(std::uint64_t bits) {
    bits -= bits >> 1 & 0x5555555555555555;
    bits = (bits & 0x3333333333333333) + (bits >> 2 & 0x3333333333333333);
    return int(((bits + (bits >> 4)) & 0x0F0F0F0F0F0F0F0F) * 0x0101010101010101 >> 56);
}

// Asks for the memory `ahead` bytes past `address`, which need not exist.
inline void prefetch([[maybe_unused]] const void* address, [[maybe_unused]] std::size_t ahead = 0) {
#if defined(__GNUC__)
    __builtin_prefetch(reinterpret_cast<void*>(reinterpret_cast<std::uintptr_t>(address) + ahead));
#endif
}

// Items that something else owns.
template <class T>
struct Span {
    const T* items = nullptr;
    int size = 0;

    const T* begin() const { return items; }
    const T* end() const { return items + size; }
    T operator[](int i) const { return items[i]; }
};

using Set = Span<Word>;  // In increasing order, so heaviest first.
inline Set set_of(const std::vector<Word>& words) { return {words.data(), int(words.size())}; }

// A 128-bit hash. The hash of a set is the XOR of its members' random keys.
struct Key {
    std::uint64_t low = 0, high = 0;

    Key& operator^=(const Key& other) {
        low ^= other.low;
        high ^= other.high;
        return *this;
    }
    bool operator==(const Key& other) const { return low == other.low && high == other.high; }
};

struct KeyHash {
    std::size_t operator()(const Key& key) const { return std::size_t(key.low); }
};

enum class Mode { normal, hard, strict };

// Every way the search saves work. Each can be switched off, and no total may change.
enum Pruning : unsigned {
    kPartCountBound = 1,   // Skip guesses, and whole sets, by the number of parts.
    kExactShortcut = 2,    // A guess that leaves at most one pair meets its bound.
    kMemo = 4,             // Remember totals and bounds.
    kNodeTables = 8,       // Give busy nodes a table of their own.
    kDominance = 16,       // Leave out guesses that another one refines.
    kSortedStop = 32,      // Stop a scan where the table's part counts cannot win.
    kStagedCutoff = 64,    // Abandon a guess once its parts' bounds reach the cut-off.
    kSharedDeficit = 128,  // Ask each part for a share of a refutation first.
    kCellTables = 256,     // Let similar guesses share tables for their parts.
    kKillers = 512,        // Skip guesses that leave together words that nothing separates.
    kFamilies = 1024,      // Give up on a set if a family of words in it has no tree.
    kWindows = 2048,       // Until some guess fits the cap, search against trial cut-offs.
    kRelaxation = 4096,    // Under a constraint, first try to refute a guess without it.
    kFamilyCover = 8192,   // Tell whether a family fits by covering its words with guesses.
    kPeeling = 16384,      // Bound a family by how many words one guess can take off it.
    kLargeParts = 32768,   // First try to refute a guess by its large parts alone.
    kFitFirst = 65536,     // With no cut-off and few guesses left, first ask whether a tree fits.
    kConflicts = 131072,   // In normal mode, learn from each set that does not fit.
    kThrift = 262144,      // Use a technique only where it pays. Off, small games meet them all.
    kAnyOpener = 524288,   // Ask once whether any opener fits a cap.
    kSymmetry = 1048576,   // Where feedback is only counts, try one of the guesses that are alike.
    kCrowding = 2097152,   // Likewise, bound a guess by the sizes of its few parts.
};

// The page plays no game of counts, so its download leaves out their code.
#ifdef __wasm__
constexpr bool kWithCounts = false;
#else
constexpr bool kWithCounts = true;
#endif

// Colours say which features of a guess the answer has, and most shortcuts rest on that. Counts do
// not, but they are the same for words whose letters are renamed and reordered.
constexpr unsigned valid_prunings(bool counts) {
    return counts ? ~(kDominance | kCellTables | kKillers | kFamilies | kFamilyCover | kPeeling |
                      kLargeParts | kConflicts)
                  : ~(kSymmetry | kCrowding);
}

// Which guesses the search of a position tries.
struct Policy {
    std::uint16_t width = 0;  // If not 0, only so many of highest entropy: a beam.
    bool avoiding = false;    // No avoided guess is played while any other candidate is left.

    static Policy beam(int guesses) { return {std::uint16_t(guesses)}; }

    bool is_exact() const { return !width; }
    bool is_beam() const { return width; }  // If so, finding no tree proves nothing.
    unsigned id() const { return unsigned{is_beam()} << 17 | unsigned{avoiding} << 16 | width; }
};

// How far a task has come.
struct Progress {
    const char* stage = "searching";
    std::size_t done = 0, total = 0;
    Word word = kNoWord;             // The opener of the tree, or the best guess so far.
    Cost best = kNoTree, bound = 0;  // Totals.
    Cost primary = 0;                // Of the best one's score.
};
using OnProgress = std::function<void(const Progress&)>;  // Any thread may call it.

// How a search for a tree ended.
enum class Outcome {
    found,
    none_under_limit,  // There may be a tree above the cut-off, outside the beam or past the stop.
    no_tree,           // Proven.
};

// A lower bound on a position's value. If it is exact, the hint reaches it.
struct LowerBound {
    Cost value = 0;
    Word hint = kNoWord;  // A legal guess worth trying first.
    bool exact = false;
};

}  // namespace treebuild
