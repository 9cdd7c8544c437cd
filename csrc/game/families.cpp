#include "game/families.hpp"

#include <algorithm>

namespace treebuild {

const std::vector<Members>& Family::hits(const Game& game) const {
    std::call_once(found_, [&] {
        const auto live = game.live_features(set_of(words));
        std::vector<Members> owners(live.size()), all(game.size);
        for (std::size_t i = 0; i < words.size(); ++i)
            for (int j = 0; j < game.features_per_word(); ++j)
                if (const Feature feature = game.features(words[i])[j]; live[feature])
                    owners[feature] |= Members{1} << i;
        for (int guess = 0; guess < game.size; ++guess)
            for (int j = 0; j < game.features_per_word(); ++j)
                all[guess] |= owners[game.features(Word(guess))[j]];
        std::sort(all.begin(), all.end(), std::greater<>());  // Supersets come first.
        all.erase(std::unique(all.begin(), all.end()), all.end());
        constexpr std::size_t kMostCompared = 2048;
        for (Members hit : all)
            if (std::none_of(hits_.begin(), hits_.begin() + std::min(hits_.size(), kMostCompared),
                             [&](Members kept) { return !(hit & ~kept); }))
                hits_.push_back(hit);
    });
    return hits_;
}

void Families::find() const {
    const int size = game_.size, length = game_.length;
    places_.resize(std::size_t(size) * length);
    largest_.resize(size);
    std::vector<Word> slots, first(size), count(size);
    for (int place = 0; place < length; ++place) {
        // Each word finds the first of its family through a hash table.
        slots.assign(std::size_t{4} * size, kNoWord);
        std::fill(count.begin(), count.end(), 0);
        for (Word word = 0; word < size; ++word) {
            std::size_t i = std::uint64_t{game_.hash_without(word, place)} * slots.size() >> 32;
            while (slots[i] != kNoWord && !game_.same_without(slots[i], word, place))
                i = (i + 1) % slots.size();
            if (slots[i] == kNoWord) slots[i] = word;
            ++count[first[word] = slots[i]];
        }
        for (Word word = 0; word < size; ++word) {
            const Word head = first[word];
            if (count[head] < 3) continue;
            if (head == word) families_.emplace_back();
            const auto family = head == word ? std::uint32_t(families_.size() - 1)
                                             : places_[std::size_t{head} * length + place].family;
            auto& words = families_[family].words;
            if (words.size() == 64) continue;
            const auto most = std::uint8_t(std::min<int>(count[head], 64));
            places_[std::size_t{word} * length + place] = {family, std::uint8_t(words.size()),
                                                           most};
            largest_[word] = std::max(largest_[word], most);
            words.push_back(word);
        }
    }
}

std::vector<Families::Share> Families::in(Set set, int least, std::vector<Members>& scratch) const {
    std::call_once(found_, [&] { find(); });
    scratch.resize(families_.size());
    least = std::max(least, 3);
    std::vector<Share> shares;
    for (Word word : set)
        for (int i = 0; largest_[word] >= least && i < game_.length; ++i) {
            const Place place = places_[std::size_t{word} * game_.length + i];
            if (place.size < least) continue;
            if (!scratch[place.family]) shares.push_back({place.family, 0});
            scratch[place.family] |= Members{1} << place.bit;
        }
    std::size_t kept = 0;
    for (const Share share : shares) {
        if (count_bits(scratch[share.family]) >= least)
            shares[kept++] = {share.family, scratch[share.family]};
        scratch[share.family] = 0;
    }
    shares.resize(kept);
    std::sort(shares.begin(), shares.end(), [](const Share& a, const Share& b) {
        const int first = count_bits(a.members), second = count_bits(b.members);
        return first != second ? first > second : a.family < b.family;
    });
    return shares;
}

std::vector<Word> Families::crowded(Set set, int least) const {
    std::call_once(found_, [&] { find(); });
    std::vector<Word> found;
    for (Word word : set)
        if (largest_[word] >= least) found.push_back(word);
    return found;
}

std::vector<Word> Families::words(const Share& share) const {
    std::vector<Word> found;
    for (Members rest = share.members; rest; rest &= rest - 1)
        found.push_back(families_[share.family].words[lowest_lane(rest)]);
    return found;
}

}  // namespace treebuild
