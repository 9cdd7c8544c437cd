// The words of a game, seen as sets of yes/no features.
//
// A word of L letters has 2L features: its letter at each position, and "at least j copies of x"
// for each tile. The feedback to a guess says exactly which of the guess's features the answer has.
// In a game of *counts*, such as Mastermind, it says only how many of each of the two sorts.
#pragma once

#include <vector>

#include "base/types.hpp"

namespace treebuild {

// The colours as a number in base 3, first tile highest: 0 grey, 1 yellow, 2 green. As `counts`,
// they are in order: greens, yellows, greys.
int feedback(const std::uint32_t* guess, const std::uint32_t* answer, int length, bool counts);

// Familiarity has this much for each point of commonness. Plurals and past tenses have less.
constexpr int kCommon = 8;

// A game as callers give it. A word's place here is its *listed* number: answers first.
struct Lists {
    int length = 0;
    Mode mode = Mode::normal;
    std::vector<std::uint32_t> letters;  // The words, back to back.
    std::vector<Cost> weights;           // One for each answer.
    std::vector<int> familiarity;        // One for each word.
    std::vector<Word> avoided;   // Guesses that are played only where no other does as well.
    bool plurals_count = false;  // As fallback words, for more than obscure ones do.
    bool counts = false;
};

// Words are renumbered in the order that settles ties: answers, heaviest first, then the others,
// commonest first. Avoided guesses come last among their equals.
class Game {
public:
    explicit Game(const Lists& lists);

    const int length;
    const int size;  // Of the whole guess list.
    const int answers;
    const Mode mode;
    const bool counts;
    int alphabet = 0;                // How many different letters there are.
    const std::vector<Word> listed;  // By word, its listed number.
    std::vector<Word> numbered;      // By listed number, the word.
    std::vector<Cost> weights;       // 0 for a word that is no answer.
    std::vector<Cost> importance;  // As a fallback word: a familiar one counts for up to 14 others.
    std::vector<Cost> stakes;      // The same, but an answer counts for more than all other words.
    std::vector<std::uint8_t> is_avoided;

    int feature_count() const { return feature_count_; }
    int features_per_word() const { return 2 * length; }
    const std::uint32_t* letters(Word word) const { return &letters_[std::size_t{word} * length]; }
    const Feature* features(Word word) const { return &features_[slot(word)]; }

    // What each feature of `guess` adds to the code if the answer has it. Codes stay below
    // 3^length, and two answers get the same code exactly when they get the same feedback. The
    // guess's rarest letters are the highest digits, so most codes are low.
    const Code* addends(Word guess) const { return &addends_[slot(guess)]; }
    int code_count() const { return code_count_; }
    int code_bytes() const { return code_count_ > 256 ? 2 : 1; }

    void prefetch(Word guess) const {
        treebuild::prefetch(features(guess));
        treebuild::prefetch(features(guess) + features_per_word() - 1);
        treebuild::prefetch(addends(guess));
    }

    bool has(Word word, Feature feature) const {
        return feature_bits_[word * bytes_per_word_ + feature / 8] >> feature % 8 & 1;
    }

    // "At least one copy" of the feature's letter.
    Feature implied(Feature feature) const { return implied_[feature]; }

    int feedback(Word guess, Word answer) const {
        return treebuild::feedback(letters(guess), letters(answer), length, counts);
    }

    // For each feature, whether some but not all of `set` have it. Only these split the set.
    std::vector<std::uint8_t> live_features(Set set) const;

    // The same for words that differ only at `place`, and at the `other`.
    std::uint32_t hash_without(Word word, int place, int other = -1) const {
        std::uint32_t hash = std::uint32_t(place);
        for (int i = 0; i < length; ++i)
            hash = (hash + (i == place || i == other ? 0 : letters(word)[i] + 1)) * 0x9E3779B1;
        return hash;
    }

    bool same_without(Word a, Word b, int place) const {
        for (int i = 0; i < length; ++i)
            if (i != place && letters(a)[i] != letters(b)[i]) return false;
        return true;
    }

    const Key& word_key(Word word) const { return word_keys_[word]; }
    const Key& feature_key(Feature feature) const { return feature_keys_[feature]; }

private:
    std::size_t slot(Word word) const { return std::size_t{word} * 2 * length; }

    std::vector<std::uint32_t> letters_;
    std::vector<Feature> features_, implied_;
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
