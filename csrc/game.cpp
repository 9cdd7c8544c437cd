#include "game.hpp"

#include <algorithm>
#include <utility>

namespace treebuild {

Key random_key(std::uint64_t seed) {
    // SplitMix64's finaliser.
    const auto mix = [](std::uint64_t x) {
        x *= 0x9E3779B97F4A7C15;
        x = (x ^ x >> 30) * 0xBF58476D1CE4E5B9;
        x = (x ^ x >> 27) * 0x94D049BB133111EB;
        return x ^ x >> 31;
    };
    return {mix(2 * seed + 1), mix(2 * seed + 2)};
}

Game::Game(int word_length, std::vector<std::uint32_t> letters, std::vector<Cost> word_weights,
           Mode game_mode)
    : length(word_length),
      size(int(word_weights.size())),
      mode(game_mode),
      weights(std::move(word_weights)),
      letters_(std::move(letters)),
      features_(2 * letters_.size()),
      addends_(2 * letters_.size()) {
    for (int i = 0; i < length; ++i) code_count_ *= 3;

    // Number the letters, then the features, as they first appear.
    std::vector<int> number(*std::max_element(letters_.begin(), letters_.end()) + 1, -1);
    int alphabet = 0;
    for (auto& letter : letters_) {
        if (number[letter] < 0) number[letter] = alphabet++;
        letter = std::uint32_t(number[letter]);
    }
    number.assign(std::size_t(alphabet) * 2 * length, -1);
    const auto feature = [&](std::uint32_t letter, int kind) {
        int& id = number[std::size_t{letter} * 2 * length + kind];
        if (id < 0) id = feature_count_++;
        return Feature(id);
    };

    for (int word = 0; word < size; ++word) {
        const std::uint32_t* text = &letters_[std::size_t(word) * length];
        std::size_t at = slot(Word(word));
        int place = 1;
        for (int first = 0; first < length; ++first) {
            const auto letter = text[first];
            if (std::find(text, text + first, letter) != text + first) continue;
            // A letter with m copies is one digit: its coloured copies, plus m times the bit mask
            // of its greens. A green is coloured, so no two cases meet; m * 2^m + 1 <= 3^m.
            const int copies = int(std::count(text + first, text + length, letter));
            for (int i = first, copy = 0; i < length; ++i) {
                if (text[i] != letter) continue;
                features_[at] = feature(letter, i);
                addends_[at++] = Code(place * (copies << copy));
                features_[at] = feature(letter, length + copy++);
                addends_[at++] = Code(place);
            }
            place *= (copies << copies) + 1;
        }
    }
    bytes_per_word_ = std::size_t(feature_count_) / 8 + 1;
    feature_bits_.resize(bytes_per_word_ * size);
    for (std::size_t word = 0, at = 0; at < features_.size(); ++word)
        for (int i = 0; i < features_per_word(); ++i, ++at)
            feature_bits_[word * bytes_per_word_ + features_[at] / 8] |= 1 << features_[at] % 8;

    std::uint64_t seed = 0;
    for (int i = 0; i < size; ++i) word_keys_.push_back(random_key(seed++));
    for (int i = 0; i < feature_count_; ++i) feature_keys_.push_back(random_key(seed++));
}

int Game::feedback(Word guess, Word answer) const {
    const auto* g = &letters_[std::size_t{guess} * length];
    const auto* a = &letters_[std::size_t{answer} * length];
    int tiles = 0;
    for (int i = 0; i < length; ++i) {
        int spare = 0;  // Copies that neither a green nor an earlier tile has claimed.
        for (int j = 0; j < length; ++j)
            if (g[j] != a[j]) spare += (a[j] == g[i]) - (j < i && g[j] == g[i]);
        tiles = 3 * tiles + (g[i] == a[i] ? 2 : spare > 0);
    }
    return tiles;
}

std::vector<std::uint8_t> Game::live_features(Set set) const {
    std::vector<int> holders(feature_count_);
    for (Word word : set)
        for (int i = 0; i < features_per_word(); ++i) ++holders[features(word)[i]];
    std::vector<std::uint8_t> live(feature_count_);
    for (int f = 0; f < feature_count_; ++f) live[f] = holders[f] > 0 && holders[f] < set.size;
    return live;
}

Cost Game::weight(Set set) const {
    if (equal_weights(set)) return weights[set[0]] * set.size;
    Cost total = 0;
    for (Word word : set) total += weights[word];
    return total;
}

}  // namespace treebuild
