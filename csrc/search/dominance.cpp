#include "search/dominance.hpp"

namespace treebuild {

bool dominates(const Game& game, const std::vector<std::uint8_t>& live, Word h, Word g) {
    return all_of(game.features(g), [&](Feature f) { return !live[f] || game.has(h, f); });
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
        chunks_.resize(chunk_bytes_ * (most / 512 + 4) + 64);
    }

    // Keeps the guess if it must be kept, or if no guess so far has all its live features.
    bool add(Word guess, bool must) {
        auto* const bits = chunks_.data() + -reinterpret_cast<std::uintptr_t>(chunks_.data()) % 64;
        std::uint32_t rows[32];
        int terms = 0;
        for (int i = game_.features_per_word(); i-- > 0;) {  // Rare letters first.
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
    const Game& game_;
    const Kernel& kernel_;
    std::vector<std::uint32_t> row_;  // Offsets in a chunk; 0 for a dead feature.
    std::size_t chunk_bytes_ = 64;
    std::vector<std::uint8_t> chunks_;  // With room to start on a cache line.
    unsigned count_ = 0;
};

}  // namespace

void drop_twins(const Game& game, const std::vector<std::uint8_t>& matter,
                std::vector<Column>& others) {
    std::vector<Key> present(game.feature_count());
    for (Feature f = 0; f < present.size(); ++f)
        if (matter[f]) present[f] = game.feature_key(f);
    std::vector<Word> slots(4 * others.size(), kNoWord);  // Places in `others`.
    std::vector<Key> keys(others.size());
    // In a loop of its own, so that no branch waits for a key.
    for (std::size_t n = 0; n < keys.size(); ++n)
        for (Feature feature : game.features(others[n].guess)) keys[n] ^= present[feature];
    std::size_t count = 0;
    for (std::size_t n = 0; n < keys.size(); ++n) {
        Word& slot = slots[(keys[n].low >> 32) * slots.size() >> 32];
        const bool avoided = game.is_avoided[others[n].guess];
        if (slot != kNoWord && keys[slot] == keys[n] && !(avoided && game.mode == Mode::normal))
            continue;
        if (!avoided) slot = Word(count);
        keys[count] = keys[n], others[count++] = others[n];
    }
    others.resize(count);
}

void arrange(const Game& game, const Kernel& kernel, Set set, bool prune,
             std::vector<Column>& others) {
    const bool weighed = !others.empty() && others[0].kept;
    const auto best_first = [&] {
        const int most = weighed ? 4 * set.size : set.size;
        counting_sort(others, most, [&](Column c) { return most - (weighed ? c.kept : c.parts); });
    };
    if (prune && game.mode == Mode::hard) {
        // Features that no word of the set has never split anything, and never come to be required.
        std::vector<std::uint8_t> present(game.feature_count());
        for (Word word : set)
            for (Feature feature : game.features(word)) present[feature] = 1;
        drop_twins(game, present, others);
    }
    if (!prune || game.mode != Mode::normal) return best_first();

    // In this order, a guess comes before all that it strictly dominates.
    const auto live = game.live_features(set);
    counting_sort(others, game.features_per_word(), [&](Column column) {
        const auto features = game.features(column.guess);
        int dead = game.features_per_word();
        for (int i = 0; i < game.length; ++i)
            dead -= live[features[2 * i]] + live[features[2 * i + 1]];
        return dead;
    });
    best_first();

    Kept kept(game, kernel, live, set.size + others.size());
    // An avoided guess stands in for no other guess, since it may be barred or lose a tie.
    for (Word word : set)
        if (!game.is_avoided[word]) kept.add(word, true);
    std::size_t count = 0;
    for (std::size_t i = 0; i < others.size(); ++i) {
        const Word later = others[std::min(i + 4, others.size() - 1)].guess;
        prefetch(game.features(later).items + game.length);
        const Column column = others[i];
        if (game.is_avoided[column.guess] || kept.add(column.guess, false))
            others[count++] = column;
    }
    others.resize(count);
}

}  // namespace treebuild
