// The codes of guesses against words, in blocks of 64 guesses.
//
// The root table has a row for each feature, and a word's codes are the sum of its features' rows,
// so it stays small for any game. A node's table has a row for each of its candidates. Either way,
// the first columns are the table's own words, in order.
#pragma once

#include <memory>

#include "kernel.hpp"
#include "memory.hpp"
#include "position.hpp"

namespace treebuild {

struct Column {
    Word guess;
    std::uint16_t parts;  // That it makes of the table's words.
};

class Table {
public:
    static std::size_t root_bytes(const Game& game);
    static std::unique_ptr<Table> root(const Game& game, Arena& arena);

    // For `at` and what follows it. `columns` are its candidates in order, then the other guesses,
    // most parts first; `complete` says that no useful one is missing. Null if the arena has no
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

    // Describes `set` to a kernel. The result points into `offsets`.
    Rows rows(Set set, std::vector<std::uint32_t>& offsets) const;

    // The codes of any guess, whether this table holds it or not.
    void codes(Word guess, Set set, Code* out) const;

    // The legal guesses, by block. The result may point into `lanes`.
    const Lanes* legal(const Position& at, std::vector<Lanes>& lanes) const;

private:
    Table(const Game& game, int rows, int columns);
    std::size_t bytes() const;
    bool allocate(Arena& arena);
    void place(int column, Word guess);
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
    Lanes* present_ = nullptr;  // By block.
    Lanes* holders_ = nullptr;  // By feature and block; only in hard and strict mode.
    Word *guesses_ = nullptr, *column_of_ = nullptr;
    std::vector<std::uint16_t> most_parts_;
    int most_;
};

}  // namespace treebuild
