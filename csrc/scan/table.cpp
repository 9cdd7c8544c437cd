#include "scan/table.hpp"

#include <cstring>
#include <numeric>
#include <utility>

namespace treebuild {

Table::Table(const Game& game, int rows, int columns)
    : game_(game),
      rows_(rows),
      columns_(columns),
      row_bytes_(std::size_t{kBlock} * game.code_bytes()),
      block_bytes_(row_bytes_ * game.feature_count()),
      most_(game.code_count()) {}

std::size_t Table::bytes() const {
    return blocks() * (block_bytes_ + 2 * sizeof(Lanes)) + (columns_ + game_.size) * sizeof(Word);
}

bool Table::allocate(Arena& arena) {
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
void Table::place(int block) {
    const int first = block * kBlock, count = std::min(kBlock, columns_ - first);
    Lanes avoided = 0;
    for (int lane = 0; lane < count; ++lane) {
        column_of_[guesses_[first + lane]] = Word(first + lane);
        avoided |= Lanes{game_.is_avoided[guesses_[first + lane]]} << lane;
    }
    present_[block] = ~Lanes{0} >> (kBlock - count);
    unavoided_[block] = present_[block] & ~avoided;
}

const Lanes* Table::holders() const {
    std::call_once(indexed_, [&] {
        const std::size_t count = blocks();
        holders_.resize(count * game_.feature_count());
        for (int column = 0; column < columns_; ++column)
            for (int i = 0; i < game_.features_per_word(); ++i)
                holders_[game_.features(guesses_[column])[i] * count + column / kBlock] |=
                    lane_of(column);
    });
    return holders_.data();
}

// Sets a block's guesses' addends in the rows of their features, or clears them again.
template <class T, bool kClear>
static void scatter(const Game& game, const Word* guesses, int count, std::uint8_t* block) {
    T* const out = reinterpret_cast<T*>(block);
    const int per_word = game.features_per_word();
    for (int lane = 0; lane < count; ++lane) {
        const Feature* features = game.features(guesses[lane]);
        const Code* addends = game.addends(guesses[lane]);
        for (int i = 0; i < per_word; ++i)
            out[std::size_t{features[i]} * kBlock + lane] = kClear ? T{0} : T(addends[i]);
    }
}

template <bool kClear>
void Table::write_addends(int block, std::uint8_t* out) const {
    const auto write =
        game_.code_bytes() == 1 ? scatter<std::uint8_t, kClear> : scatter<Code, kClear>;
    write(game_, guesses_ + block * kBlock, std::min(kBlock, columns_ - block * kBlock), out);
}

std::size_t Table::root_bytes(const Game& game) {
    return Table(game, game.size, game.size).bytes() + 64;
}

// With the scratch block that making it takes.
std::size_t Table::node_bytes(const Game& game, int rows, int columns) {
    Table table(game, rows, columns);
    const std::size_t scratch = std::exchange(table.block_bytes_, table.row_bytes_ * rows);
    return table.bytes() + scratch + 128;
}

std::unique_ptr<Table> Table::root(const Game& game, Arena& arena) {
    std::unique_ptr<Table> table(new Table(game, game.size, game.size));
    if (!table->allocate(arena)) throw std::bad_alloc();
    std::iota(table->guesses_, table->guesses_ + game.size, Word{0});
    for (int block = 0; block < table->blocks(); ++block) {
        table->place(block);
        table->write_addends<false>(block, table->data_ + block * table->block_bytes_);
    }
    return table;
}

std::unique_ptr<Table> Table::node(const Game& game, const Loops& loops, const Position& at,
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
        for (int i = (block + 1) * kBlock; i < std::min(table->columns_, (block + 2) * kBlock); ++i)
            game.prefetch(table->guesses_[i]);
        loops.fill(rows, 0, table->data_ + block * table->block_bytes_);
    }
    return table;
}

int Table::end_for(int parts) const {
    const auto end = std::partition_point(most_parts_.begin() + own_blocks(), most_parts_.end(),
                                          [parts](int most) { return most >= parts; });
    return int(end - most_parts_.begin());
}

int Table::end_for_kept(Cost kept) const {
    const auto end = std::partition_point(most_kept_.begin() + own_blocks(), most_kept_.end() - 1,
                                          [kept](Cost most) { return most >= kept; });
    return int(end - most_kept_.begin());
}

CodeRows Table::rows(Set set, std::vector<std::uint32_t>& offsets) const {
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
        return set.size > 1 &&
               std::all_of(set.begin(), set.end(), [&](Word w) { return game_.has(w, feature); });
    };
    Feature dead[32];
    Feature* const end =
        std::copy_if(game_.features(set[0]), game_.features(set[0]) + per_word, dead, shared);
    const int terms = per_word - int(end - dead);
    offsets.resize(std::size_t(padded) * terms);
    for (int i = 0; i < padded; ++i) {
        std::size_t at = std::size_t(i - i % 4) * terms + i % 4;
        for (int j = 0; j < per_word; ++j) {
            const Feature feature = game_.features(word(i))[j];
            if (std::find(dead, end, feature) == end) offsets[at] = feature * row_bytes, at += 4;
        }
    }
    return {data_, block_bytes_, offsets.data(), set.size, terms, game_.code_count()};
}

template <class T>
void Table::read_codes(Word guess, Set set, Code* out) const {
    const int column = column_of_[guess];
    const T* lane =
        reinterpret_cast<const T*>(data_ + column / kBlock * block_bytes_) + column % kBlock;
    if (!is_root()) {
        for (Word word : set) *out++ = lane[std::size_t{column_of_[word]} * kBlock];
        return;
    }
    const int per_word = game_.features_per_word();
    for (Word word : set) {
        const Feature* features = game_.features(word);
        unsigned sum = 0;
        for (int i = 0; i < per_word; i += 2)
            sum += lane[std::size_t{features[i]} * kBlock] +
                   lane[std::size_t{features[i + 1]} * kBlock];
        *out++ = Code(sum);
    }
}

void Table::codes(Word guess, Set set, Code* out) const {
    const Table& table = holds(guess) ? *this : *root_;
    if (game_.code_bytes() == 1)
        table.read_codes<std::uint8_t>(guess, set, out);
    else
        table.read_codes<Code>(guess, set, out);
}

const Lanes* Table::legal(const Position& at, std::vector<Lanes>& lanes) const {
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

}  // namespace treebuild
