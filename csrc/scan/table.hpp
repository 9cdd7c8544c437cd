// The codes of guesses against words, in blocks of 64 guesses.
//
// The root table has a row for each feature, and a word's codes are the sum of its features' rows,
// so it stays small for any game. A node's table has a row for each of its candidates. Either way,
// the first columns are the table's own words, in order: a scan meets the heaviest candidate first.
#pragma once

#include <cstring>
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

// Sets a block's guesses' addends in the rows of their features, or clears them again.
template <class T, bool kClear>
inline void scatter(const Game& game, const Word* guesses, int count, std::uint8_t* block) {
    T* const out = reinterpret_cast<T*>(block);
    const int per_word = game.features_per_word();
    for (int lane = 0; lane < count; ++lane) {
        const auto features = game.features(guesses[lane]);
        const Code* addends = game.addends(guesses[lane]);
        for (int i = 0; i < per_word; ++i)
            out[std::size_t{features[i]} * kBlock + lane] = kClear ? T{0} : T(addends[i]);
    }
}

// What Column::kept counts in. 0 if it is not worth knowing.
inline Cost kept_unit(const Position& at) {
    constexpr int kFewest = 40, kMost = 0xFFFF / 4;
    const bool known = at.set.size >= kFewest && at.set.size <= kMost && !at.equal_weights();
    return known ? (at.weight_of(at.set[0]) + 3) / 4 : 0;
}

class Table {
public:
    static std::size_t root_bytes(const Game& game) {
        return Table(game, game.size, game.size).bytes() + 64;
    }

    // With the scratch block that making it takes.
    static std::size_t node_bytes(const Game& game, int rows, int columns) {
        Table table(game, rows, columns);
        const std::size_t scratch = std::exchange(table.block_bytes_, table.row_bytes_ * rows);
        return table.bytes() + scratch + 128;
    }

    static std::unique_ptr<Table> root(const Game& game, Arena& arena) {
        std::unique_ptr<Table> table(new Table(game, game.size, game.size));
        if (!table->allocate(arena)) throw std::bad_alloc();
        std::iota(table->guesses_, table->guesses_ + game.size, Word{0});
        for (int block = 0; block < table->blocks(); ++block) {
            table->place(block);
            table->write_addends<false>(block, table->data_ + block * table->block_bytes_);
        }
        return table;
    }

    // For `at` and what follows it. `columns` are its candidates in order, then the other guesses,
    // best first; `complete` says that no useful one is missing. Null if the arena has no
    // room.
    static std::unique_ptr<Table> node(const Game& game, const Loops& loops, const Position& at,
                                       const std::vector<Column>& columns, bool complete,
                                       Arena& arena) {
        const int size = at.set.size;
        std::unique_ptr<Table> table(new Table(game, size, int(columns.size())));
        table->root_ = at.table->root_;
        table->block_bytes_ = table->row_bytes_ * size;
        table->settled_ = at.asked->size();
        table->complete_ = complete;
        if (!table->allocate(arena)) return nullptr;
        auto& most = table->most_parts_;
        most.resize(table->blocks());
        auto& kept = table->most_kept_;
        kept.resize(table->blocks());
        const Cost unit = columns[0].kept ? kept_unit(at) : 0;
        if (unit) table->weights_ = at.objective->weights;
        // Past the table's own words, a block's figures hold for the later ones too.
        Column best{};
        for (int block = table->blocks(); block-- > 0;) {
            if (block < table->own_blocks()) best = {};
            for (int i = block * kBlock; i < std::min(table->columns_, (block + 1) * kBlock); ++i) {
                table->guesses_[i] = columns[i].guess;
                best.parts = std::max(best.parts, columns[i].parts);
                best.kept = std::max(best.kept, columns[i].kept);
            }
            table->place(block);
            most[block] = best.parts, kept[block] = best.kept * unit;
        }
        table->most_ = *std::max_element(most.begin(), most.end());
        kept.push_back(*std::max_element(kept.begin(), kept.end()));

        // Lay out one block as the root table does, and sum it into rows.
        const Arena::Scope scratch(arena);
        const std::size_t addend_bytes = table->root_->block_bytes_;
        std::uint8_t* addends = arena.take(addend_bytes);
        if (!addends) return nullptr;
        std::vector<std::uint32_t> offsets;
        CodeRows rows = table->root_->rows(at.set, offsets);
        rows.data = addends;
        constexpr std::size_t kQuickToClear = 32 << 10;
        for (int block = 0; block < table->blocks(); ++block) {
            if (block == 0 || addend_bytes <= kQuickToClear)
                std::memset(addends, 0, addend_bytes);
            else
                table->write_addends<true>(block - 1, addends);
            table->write_addends<false>(block, addends);
            for (int i = (block + 1) * kBlock; i < std::min(table->columns_, (block + 2) * kBlock);
                 ++i)
                game.prefetch(table->guesses_[i]);
            loops.fill(rows, 0, table->data_ + block * table->block_bytes_);
        }
        return table;
    }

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

    int end_for(int parts) const {
        const auto end = std::partition_point(most_parts_.begin() + own_blocks(), most_parts_.end(),
                                              [parts](int most) { return most >= parts; });
        return int(end - most_parts_.begin());
    }

    // Nor does it keep more weight. This is known for the weights that the table was made for.
    bool weighs_as(const Cost* weights) const { return weights == weights_; }
    Cost most_kept(int block) const { return most_kept_[block]; }
    Cost most_kept() const { return most_kept_.back(); }

    int end_for_kept(Cost kept) const {
        const auto end =
            std::partition_point(most_kept_.begin() + own_blocks(), most_kept_.end() - 1,
                                 [kept](Cost most) { return most >= kept; });
        return int(end - most_kept_.begin());
    }

    // Describes `set` to a kernel. The result points into `offsets`.
    CodeRows rows(Set set, std::vector<std::uint32_t>& offsets) const {
        const int padded = (set.size + 3) / 4 * 4, per_word = game_.features_per_word();
        const auto row_bytes = std::uint32_t(row_bytes_);
        const auto word = [&](int i) { return set[std::min(i, set.size - 1)]; };
        if (!is_root()) {
            offsets.resize(padded);
            for (int i = 0; i < padded; ++i) offsets[i] = column_of_[word(i)] * row_bytes;
            // A block of few rows takes less time than memory does to answer.
            const std::size_t ahead = block_bytes_ * (1 + 48 / set.size);
            return {data_, block_bytes_, offsets.data(), set.size, 1, game_.code_count(), ahead};
        }

        // A feature that every word has adds the same to every code, so it is left out.
        const auto shared = [&](Feature feature) {
            return set.size > 1 && all_of(set, [&](Word w) { return game_.has(w, feature); });
        };
        Feature dead[32];
        const auto own = game_.features(set[0]);
        Feature* const end = std::copy_if(own.begin(), own.end(), dead, shared);
        const int terms = per_word - int(end - dead);
        offsets.resize(std::size_t(padded) * terms);
        for (int i = 0; i < padded; ++i) {
            std::size_t at = std::size_t(i - i % 4) * terms + i % 4;
            for (Feature feature : game_.features(word(i)))
                if (std::find(dead, end, feature) == end)
                    offsets[at] = feature * row_bytes, at += 4;
        }
        return {data_, block_bytes_, offsets.data(), set.size, terms, game_.code_count()};
    }

    // The codes of any guess, whether this table holds it or not.
    void codes(Word guess, Set set, Code* out) const {
        const Table& table = holds(guess) ? *this : *root_;
        if (game_.code_bytes() == 1) return table.read_codes<std::uint8_t>(guess, set, out);
        table.read_codes<Code>(guess, set, out);
    }

    // By feature and block, the guesses that have the feature.
    const Lanes* holders() const {
        std::call_once(indexed_, [&] {
            const std::size_t count = blocks();
            holders_.resize(count * game_.feature_count());
            for (int column = 0; column < columns_; ++column)
                for (Feature feature : game_.features(guesses_[column]))
                    holders_[feature * count + column / kBlock] |= lane_of(column);
        });
        return holders_.data();
    }

    // The legal guesses, by block. The result may point into `lanes`.
    const Lanes* legal(const Position& at, std::vector<Lanes>& lanes) const {
        const Lanes* open = at.bars_avoided(game_) ? unavoided_ : present_;
        if (at.asked->size() == settled_) return open;
        const int count = blocks();
        const Lanes* const all = holders();
        lanes.assign(open, open + count);
        for (std::size_t i = settled_; i < at.asked->size(); ++i) {
            const Feature feature = (*at.asked)[i];
            const bool required = game_.has(at.set[0], feature);
            if (!required && game_.mode == Mode::hard) continue;
            const Lanes* having = all + std::size_t{feature} * count;
            const Lanes flip = required ? 0 : ~Lanes{0};
            for (int block = 0; block < count; ++block) lanes[block] &= having[block] ^ flip;
        }
        return lanes.data();
    }

private:
    Table(const Game& game, int rows, int columns)
        : game_(game),
          rows_(rows),
          columns_(columns),
          row_bytes_(std::size_t{kBlock} * game.code_bytes()),
          block_bytes_(row_bytes_ * game.feature_count()),
          most_(game.code_count()) {}

    std::size_t bytes() const {
        return blocks() * (block_bytes_ + 2 * sizeof(Lanes)) +
               (columns_ + game_.size) * sizeof(Word);
    }

    bool allocate(Arena& arena) {
        data_ = arena.take(bytes());
        if (!data_) return false;
        present_ = reinterpret_cast<Lanes*>(data_ + blocks() * block_bytes_);
        unavoided_ = present_ + blocks();
        column_of_ = reinterpret_cast<Word*>(data_ + bytes()) - game_.size;
        guesses_ = column_of_ - columns_;
        std::fill_n(column_of_, game_.size, kNoWord);
        return true;
    }

    // Indexes a block whose guesses are set.
    void place(int block) {
        const int first = block * kBlock, count = std::min(kBlock, columns_ - first);
        Lanes avoided = 0;
        for (int lane = 0; lane < count; ++lane) {
            column_of_[guesses_[first + lane]] = Word(first + lane);
            avoided |= Lanes{game_.is_avoided[guesses_[first + lane]]} << lane;
        }
        present_[block] = ~Lanes{0} >> (kBlock - count);
        unavoided_[block] = present_[block] & ~avoided;
    }

    template <bool kClear>
    void write_addends(int block, std::uint8_t* out) const {
        const auto write =
            game_.code_bytes() == 1 ? scatter<std::uint8_t, kClear> : scatter<Code, kClear>;
        write(game_, guesses_ + block * kBlock, std::min(kBlock, columns_ - block * kBlock), out);
    }

    template <class T>
    void read_codes(Word guess, Set set, Code* out) const {
        const int column = column_of_[guess];
        const T* lane =
            reinterpret_cast<const T*>(data_ + column / kBlock * block_bytes_) + column % kBlock;
        if (!is_root()) {
            for (Word word : set) *out++ = lane[std::size_t{column_of_[word]} * kBlock];
            return;
        }
        const int per_word = game_.features_per_word();
        for (Word word : set) {
            const auto features = game_.features(word);
            unsigned sum = 0;
            for (int i = 0; i < per_word; i += 2)
                sum += lane[std::size_t{features[i]} * kBlock] +
                       lane[std::size_t{features[i + 1]} * kBlock];
            *out++ = Code(sum);
        }
    }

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
