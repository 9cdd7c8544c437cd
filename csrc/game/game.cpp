#include "game/game.hpp"

#include <algorithm>
#include <numeric>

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

static std::vector<Word> in_tie_order(const Lists& lists) {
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

Game::Game(const Lists& lists)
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
    if (kWithCounts && counts) {
        // A green has a feature of each sort, so the code is greens * (length + 1) + yellows.
        for (std::size_t at = 0; at < addends_.size(); ++at) addends_[at] = at % 2 ? 1 : length;
        code_count_ = length * (length + 1) + 1;
    }
    implied_.resize(feature_count_);
    for (std::size_t i = 0; i < number.size(); ++i)
        if (number[i] >= 0) implied_[number[i]] = Feature(number[i - i % (2 * length) + length]);
    bytes_per_word_ = std::size_t(feature_count_) / 8 + 1;
    feature_bits_.resize(bytes_per_word_ * size);
    for (std::size_t word = 0, at = 0; at < features_.size(); ++word)
        for (int i = 0; i < features_per_word(); ++i, ++at)
            feature_bits_[word * bytes_per_word_ + features_[at] / 8] |= 1 << features_[at] % 8;

    std::uint64_t seed = 0;
    for (int i = 0; i < size; ++i) word_keys_.push_back(random_key(seed++));
    for (int i = 0; i < feature_count_; ++i) feature_keys_.push_back(random_key(seed++));
}

int feedback(const std::uint32_t* g, const std::uint32_t* a, int length, bool counts) {
    unsigned claimed = 0;  // The answer's letters that a green or an earlier tile has taken.
    for (int i = 0; i < length; ++i) claimed |= unsigned{g[i] == a[i]} << i;
    const unsigned greens = claimed;
    int tiles = 0;
    for (int i = 0; i < length; ++i) {
        unsigned copies = 0;
        for (int j = 0; j < length; ++j) copies |= unsigned{a[j] == g[i]} << j;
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

std::vector<std::uint8_t> Game::live_features(Set set) const {
    std::vector<int> holders(feature_count_);
    for (Word word : set)
        for (int i = 0; i < features_per_word(); ++i) ++holders[features(word)[i]];
    std::vector<std::uint8_t> live(feature_count_);
    for (int f = 0; f < feature_count_; ++f) live[f] = holders[f] > 0 && holders[f] < set.size;
    return live;
}

}  // namespace treebuild
