#include "dominance.hpp"

#include <utility>

#include "sort.hpp"

namespace treebuild {

bool dominates(const Game& game, const std::vector<std::uint8_t>& live, Word h, Word g) {
    return std::all_of(game.features(g), game.features(g) + game.features_per_word(),
                       [&](Feature feature) { return !live[feature] || game.has(h, feature); });
}

namespace {

// The guesses kept so far, as one bit set for each live feature, in chunks of 512 guesses.
class Kept {
public:
    Kept(const Game& game, const Kernel& kernel, const std::vector<std::uint8_t>& live,
         std::size_t most)
        : game_(game), kernel_(kernel), row_(live.size()) {
        for (std::size_t f = 0; f < live.size(); ++f)
            if (live[f]) row_[f] = std::uint32_t(std::exchange(chunk_bytes_, chunk_bytes_ + 64));
        chunks_.resize(chunk_bytes_ / 64 * (most / 512 + 4));
    }

    // Keeps the guess if it must be kept, or if no guess so far has all its live features.
    bool add(Word guess, bool must) {
        auto* const bits = reinterpret_cast<std::uint8_t*>(chunks_.data());
        std::uint32_t rows[32];
        int terms = 0;
        for (int i = 0; i < game_.features_per_word(); ++i) {
            rows[terms] = row_[game_.features(guess)[i]];
            terms += rows[terms] != 0;
        }
        // No other word has all of a word's features.
        if (!must && terms < game_.features_per_word() &&
            kernel_.intersect(bits, chunk_bytes_, count_ / 512 + 1, rows, terms))
            return false;
        std::uint8_t* const byte = bits + count_ / 512 * chunk_bytes_ + count_ % 512 / 8;
        const auto bit = std::uint8_t(1 << count_++ % 8);
        for (int i = 0; i < terms; ++i) byte[rows[i]] |= bit;
        return true;
    }

private:
    struct alignas(64) Row {
        std::uint8_t bytes[64];
    };
    const Game& game_;
    const Kernel& kernel_;
    std::vector<std::uint32_t> row_;  // Offsets in a chunk; 0 for a dead feature.
    std::size_t chunk_bytes_ = 64;
    std::vector<Row> chunks_;
    unsigned count_ = 0;
};

}  // namespace

void arrange(const Game& game, const Kernel& kernel, Set set, bool prune,
             std::vector<Column>& others) {
    const auto most_parts = [&](Column column) { return set.size - column.parts; };
    if (!prune) return counting_sort(others, set.size, most_parts);

    // In this order, a guess comes before all that it strictly dominates.
    const auto live = game.live_features(set);
    counting_sort(others, game.features_per_word(), [&](Column column) {
        int dead = 0;
        for (int i = 0; i < game.features_per_word(); ++i)
            dead += !live[game.features(column.guess)[i]];
        return dead;
    });
    counting_sort(others, set.size, most_parts);

    Kept kept(game, kernel, live, set.size + others.size());
    for (Word word : set) kept.add(word, true);
    std::size_t count = 0;
    for (Column column : others)
        if (kept.add(column.guess, false)) others[count++] = column;
    others.resize(count);
}

}  // namespace treebuild
