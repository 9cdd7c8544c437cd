// The codes of guesses against words, in blocks of 64 guesses.
//
// The root table has a row for each feature, and a word's codes are the sum of its features' rows,
// so it stays small for any game. A node's table has a row for each of its candidates. Either way,
// the first columns are the table's own words, in order: a scan meets the heaviest candidate first.
#pragma once

#include <memory>
#include <mutex>

#include "base/memory.hpp"
#include "game/position.hpp"
#include "scan/kernels/kernel.hpp"

namespace treebuild {

struct Column {
    Word guess;
    std::uint16_t parts;     // That it makes of the table's words.
    std::uint16_t kept = 0;  // At least the weight of the heaviest word of each, in `kept_unit`s.
};

// What Column::kept counts in. 0 if it is not worth knowing.
inline Cost kept_unit(const Position& at) {
    constexpr int kFewest = 40, kMost = 0xFFFF / 4;
    const bool known = at.set.size >= kFewest && at.set.size <= kMost && !at.equal_weights();
    return known ? (at.weight_of(at.set[0]) + 3) / 4 : 0;
}

class Table {
public:
    static std::size_t root_bytes(const Game& game);
    static std::size_t node_bytes(const Game& game, int rows, int columns);
    static std::unique_ptr<Table> root(const Game& game, Arena& arena);

    // For `at` and what follows it. `columns` are its candidates in order, then the other guesses,
    // best first; `complete` says that no useful one is missing. Null if the arena has no
    // room.
    static std::unique_ptr<Table> node(const Game& game, const Loops& loops, const Position& at,
                                       const std::vector<Column>& columns, bool complete,
                                       Arena& arena);

    int columns() const { return columns_; }
    int blocks() const { return blocks_for(columns_); }
    int own_blocks() const { return blocks_for(rows_); }
    bool is_root() const { return root_ == this; }
    bool complete() const { return complete_; }
    Word guess(int column) const { return guesses_[column]; }
    bool holds(Word guess) const { return column_of_[guess] != kNoWord; }
    int column(Word guess) const { return column_of_[guess]; }

    // Makes `legal` check all but the first `count` asked features.
    void settle(std::size_t count) { settled_ = count; }

    // A subset never has more parts than the set it came from, so a node's table knows the most
    // parts that a block, or any guess, can make, and the first block from which none makes
    // `parts`.
    int most_parts(int block) const { return is_root() ? game_.code_count() : most_parts_[block]; }
    int most_parts() const { return most_; }
    int end_for(int parts) const;

    // Nor does it keep more weight. This is known for the weights that the table was made for.
    bool weighs_as(const Cost* weights) const { return weights == weights_; }
    Cost most_kept(int block) const { return most_kept_[block]; }
    Cost most_kept() const { return most_kept_.back(); }
    int end_for_kept(Cost kept) const;

    // Describes `set` to a kernel. The result points into `offsets`.
    CodeRows rows(Set set, std::vector<std::uint32_t>& offsets) const;

    // The codes of any guess, whether this table holds it or not.
    void codes(Word guess, Set set, Code* out) const;

    // By feature and block, the guesses that have the feature.
    const Lanes* holders() const;

    // The legal guesses, by block. The result may point into `lanes`.
    const Lanes* legal(const Position& at, std::vector<Lanes>& lanes) const;

private:
    Table(const Game& game, int rows, int columns);
    std::size_t bytes() const;
    bool allocate(Arena& arena);
    void place(int block);
    template <bool kClear>
    void write_addends(int block, std::uint8_t* out) const;
    template <class T>
    void read_codes(Word guess, Set set, Code* out) const;

    const Game& game_;
    const Table* root_ = this;
    const int rows_, columns_;
    const std::size_t row_bytes_;
    std::size_t block_bytes_;
    std::size_t settled_ = 0;  // Asked features that every column is known to respect.
    bool complete_ = true;
    std::uint8_t* data_ = nullptr;
    Lanes* present_ = nullptr;        // By block.
    Lanes* unavoided_ = nullptr;      // Likewise, without the avoided guesses.
    mutable std::once_flag indexed_;  // In normal mode, few tables are asked for their holders.
    mutable std::vector<Lanes> holders_;
    Word *guesses_ = nullptr, *column_of_ = nullptr;
    std::vector<std::uint16_t> most_parts_;
    int most_;
    const Cost* weights_ = nullptr;
    std::vector<Cost> most_kept_;  // By block, and then for all.
};

}  // namespace treebuild
