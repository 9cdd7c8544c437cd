// The words of a game, seen as sets of yes/no features.
//
// A word of L letters has 2L features: its letter at each position, and "at least j copies of x"
// for each tile. The feedback to a guess says exactly which of the guess's features the answer has.
// In a game of *counts*, such as Mastermind, it says only how many of each of the two sorts.
#pragma once

#include "base/types.hpp"

namespace treebuild {

// The colours as a number in base 3, first tile highest: 0 grey, 1 yellow, 2 green. As `counts`,
// they are in order: greens, yellows, greys.
inline int feedback(const std::uint32_t* guess, const std::uint32_t* answer, int length,
                    bool counts) {
    unsigned claimed = 0;  // The answer's letters that a green or an earlier tile has taken.
    for (int i = 0; i < length; ++i) claimed |= unsigned{guess[i] == answer[i]} << i;
    const unsigned greens = claimed;
    int tiles = 0;
    for (int i = 0; i < length; ++i) {
        unsigned copies = 0;
        for (int j = 0; j < length; ++j) copies |= unsigned{answer[j] == guess[i]} << j;
        const unsigned green = greens >> i & 1, spare = green ? 0 : copies & ~claimed;
        claimed |= spare & (0 - spare);
        tiles = 3 * tiles + int(2 * green + (spare != 0));
    }
    if (!kWithCounts || !counts) return tiles;
    tiles = 0;
    for (int i = 0; i < length; ++i)
        tiles = 3 * tiles + (i < count_bits(greens)) + (i < count_bits(claimed));
    return tiles;
}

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

// The same key for the same seed on every machine.
inline Key random_key(std::uint64_t seed) {
    // SplitMix64's finaliser.
    const auto mix = [](std::uint64_t x) {
        x *= 0x9E3779B97F4A7C15;
        x = (x ^ x >> 30) * 0xBF58476D1CE4E5B9;
        x = (x ^ x >> 27) * 0x94D049BB133111EB;
        return x ^ x >> 31;
    };
    return {mix(2 * seed + 1), mix(2 * seed + 2)};
}

inline std::vector<Word> in_tie_order(const Lists& lists) {
    std::vector<Word> order(lists.familiarity.size());
    std::iota(order.begin(), order.end(), Word{0});
    const auto others = order.begin() + lists.weights.size();
    std::vector<Cost> merit(lists.familiarity.begin(), lists.familiarity.end());
    std::copy(lists.weights.begin(), lists.weights.end(), merit.begin());
    for (Cost& value : merit) value *= 2;
    for (Word word : lists.avoided)
        merit[word] = word < lists.weights.size() ? merit[word] - 1 : -1;
    const auto before = [&](Word a, Word b) { return merit[a] > merit[b]; };
    std::stable_sort(order.begin(), others, before);
    std::stable_sort(others, order.end(), before);
    return order;
}

// Words are renumbered in the order that settles ties: answers, heaviest first, then the others,
// commonest first. Avoided guesses come last among their equals.
class Game {
public:
    explicit Game(const Lists& lists)
        : length(lists.length),
          size(int(lists.familiarity.size())),
          answers(int(lists.weights.size())),
          mode(lists.mode),
          counts(lists.counts),
          listed(in_tie_order(lists)),
          numbered(size),
          features_(2 * lists.letters.size()),
          addends_(2 * lists.letters.size()) {
        for (int word = 0; word < size; ++word) {
            const Word place = listed[word];
            numbered[place] = Word(word);
            weights.push_back(word < answers ? lists.weights[place] : 0);
            const int familiarity = lists.familiarity[place];
            importance.push_back(lists.plurals_count && familiarity < kCommon
                                     ? 1 + familiarity
                                     : 1 + (familiarity / kCommon + 7) / 8);
            const auto text = lists.letters.begin() + std::ptrdiff_t{place} * length;
            letters_.insert(letters_.end(), text, text + length);
        }
        is_avoided.resize(size);
        for (Word word : lists.avoided)
            is_avoided[numbered[word]] = true, importance[numbered[word]] = 1;
        stakes = importance;
        std::fill_n(stakes.begin(), answers,
                    std::accumulate(stakes.begin() + answers, stakes.end(), Cost{1}));
        for (int i = 0; i < length; ++i) code_count_ *= 3;

        // Number the letters, then the features, as they first appear.
        std::vector<int> number(*std::max_element(letters_.begin(), letters_.end()) + 1, -1);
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

        std::vector<int> uses(alphabet);
        for (int i = 0; i < answers * length; ++i) ++uses[letters_[i]];

        for (int word = 0; word < size; ++word) {
            const std::uint32_t* text = &letters_[std::size_t(word) * length];
            std::size_t at = slot(Word(word));
            // The tiles, commonest letter first. Counting ranks takes no branch, unlike a sort.
            int order[16];
            for (int i = 0; i < length; ++i) {
                int rank = 0;
                for (int j = 0; j < length; ++j) rank += uses[text[j]] + (j < i) > uses[text[i]];
                order[rank] = i;
            }
            for (int n = 0, place = 1; n < length; ++n) {
                const int first = order[n];
                const auto letter = text[first];
                if (std::find(text, text + first, letter) != text + first) continue;
                // A letter with m copies is one digit: its coloured copies, plus m times the bit
                // mask of its greens. A green is coloured, so no two cases meet; m * 2^m + 1 <=
                // 3^m.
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
        if (kWithCounts && counts) {
            // A green has a feature of each sort, so the code is greens * (length + 1) + yellows.
            for (std::size_t at = 0; at < addends_.size(); ++at) addends_[at] = at % 2 ? 1 : length;
            code_count_ = length * (length + 1) + 1;
        }
        implied_.resize(feature_count_);
        for (std::size_t i = 0; i < number.size(); ++i)
            if (number[i] >= 0)
                implied_[number[i]] = Feature(number[i - i % (2 * length) + length]);
        bytes_per_word_ = std::size_t(feature_count_) / 8 + 1;
        feature_bits_.resize(bytes_per_word_ * size);
        for (std::size_t word = 0, at = 0; at < features_.size(); ++word)
            for (int i = 0; i < features_per_word(); ++i, ++at)
                feature_bits_[word * bytes_per_word_ + features_[at] / 8] |= 1 << features_[at] % 8;

        std::uint64_t seed = 0;
        for (int i = 0; i < size; ++i) word_keys_.push_back(random_key(seed++));
        for (int i = 0; i < feature_count_; ++i) feature_keys_.push_back(random_key(seed++));
    }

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
    Span<Feature> features(Word word) const { return {&features_[slot(word)], 2 * length}; }

    // What each feature of `guess` adds to the code if the answer has it. Codes stay below
    // 3^length, and two answers get the same code exactly when they get the same feedback. The
    // guess's rarest letters are the highest digits, so most codes are low.
    const Code* addends(Word guess) const { return &addends_[slot(guess)]; }
    int code_count() const { return code_count_; }
    int code_bytes() const { return code_count_ > 256 ? 2 : 1; }

    void prefetch(Word guess) const {
        treebuild::prefetch(features(guess).begin());
        treebuild::prefetch(features(guess).end() - 1);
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

    // For each feature, how many of `set` have it.
    std::vector<int> holders(Set set) const {
        std::vector<int> counted(feature_count_);
        for (Word word : set)
            for (Feature feature : features(word)) ++counted[feature];
        return counted;
    }

    // For each feature, whether some but not all of `set` have it. Only these split the set.
    std::vector<std::uint8_t> live_features(Set set) const {
        const std::vector<int> held = holders(set);
        std::vector<std::uint8_t> live(feature_count_);
        for (int f = 0; f < feature_count_; ++f) live[f] = held[f] > 0 && held[f] < set.size;
        return live;
    }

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

}  // namespace treebuild
