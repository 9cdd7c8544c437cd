// The words of a game, seen as sets of yes/no features.
//
// A word of L letters has 2L features: its letter at each position, and "at least j copies of x"
// for each tile. The feedback to a guess says exactly which of the guess's features the answer has.
#pragma once

#include <vector>

#include "types.hpp"

namespace treebuild {

class Game {
public:
    // `letters` holds the words back to back. Weights never rise within the answers, nor within
    // the other words, whose weights say how much each matters as a fallback word.
    Game(int length, std::vector<std::uint32_t> letters, std::vector<Cost> weights, Mode mode);

    const int length;
    const int size;  // Of the whole guess list.
    const Mode mode;
    const std::vector<Cost> weights;

    int feature_count() const { return feature_count_; }
    int features_per_word() const { return 2 * length; }
    const Feature* features(Word word) const { return &features_[slot(word)]; }

    // What each feature of `guess` adds to the code if the answer has it. Codes stay below
    // 3^length, and two answers get the same code exactly when they get the same feedback.
    const Code* addends(Word guess) const { return &addends_[slot(guess)]; }
    int code_count() const { return code_count_; }
    int code_bytes() const { return code_count_ > 256 ? 2 : 1; }

    bool has(Word word, Feature feature) const {
        return feature_bits_[word * bytes_per_word_ + feature / 8] >> feature % 8 & 1;
    }

    // The tiles as a number in base 3, first tile highest: 0 grey, 1 yellow, 2 green.
    int feedback(Word guess, Word answer) const;

    // For each feature, whether some but not all of `set` have it. Only these split the set.
    std::vector<std::uint8_t> live_features(Set set) const;

    Cost weight(Set set) const;
    bool equal_weights(Set set) const { return weights[set[0]] == weights[set[set.size - 1]]; }

    // The same for words that differ only at `place`.
    std::uint32_t hash_without(Word word, int place) const {
        std::uint32_t hash = std::uint32_t(place);
        for (int i = 0; i < length; ++i)
            hash = (hash + (i == place ? 0 : letters_[std::size_t{word} * length + i] + 1)) *
                   0x9E3779B1;
        return hash;
    }

    const Key& word_key(Word word) const { return word_keys_[word]; }
    const Key& feature_key(Feature feature) const { return feature_keys_[feature]; }

private:
    std::size_t slot(Word word) const { return std::size_t{word} * 2 * length; }

    std::vector<std::uint32_t> letters_;
    std::vector<Feature> features_;
    std::vector<Code> addends_;
    std::vector<Key> word_keys_, feature_keys_;
    std::vector<std::uint8_t> feature_bits_;
    std::size_t bytes_per_word_ = 0;
    int feature_count_ = 0;
    int code_count_ = 1;
};

// The same key for the same seed on every machine.
Key random_key(std::uint64_t seed);

}  // namespace treebuild
