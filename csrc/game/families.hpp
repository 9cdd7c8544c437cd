// The families of a game: words that differ in just one place, such as _ight.
#pragma once

#include <deque>
#include <mutex>

#include "game/game.hpp"

namespace treebuild {

// Some of a family's words, a bit for each.
using Members = std::uint64_t;

struct Family {
    std::vector<Word> words;  // In order, and at most 64 of them.

    // Each word has features of its own, so a guess that has one of them sets that word apart, and
    // leaves together all the words that it does not *hit*. These are the largest sets of hits.
    const std::vector<Members>& hits(const Game& game) const {
        std::call_once(found_, [&] {
            const auto live = game.live_features(set_of(words));
            std::vector<Members> owners(live.size()), all(game.size);
            for (std::size_t i = 0; i < words.size(); ++i)
                for (Feature feature : game.features(words[i]))
                    if (live[feature]) owners[feature] |= Members{1} << i;
            for (int guess = 0; guess < game.size; ++guess)
                for (Feature feature : game.features(Word(guess))) all[guess] |= owners[feature];
            std::sort(all.begin(), all.end(), std::greater<>());  // Supersets come first.
            all.erase(std::unique(all.begin(), all.end()), all.end());
            constexpr std::size_t kMostCompared = 2048;
            for (Members hit : all)
                if (std::none_of(hits_.begin(),
                                 hits_.begin() + std::min(hits_.size(), kMostCompared),
                                 [&](Members kept) { return !(hit & ~kept); }))
                    hits_.push_back(hit);
        });
        return hits_;
    }

private:
    mutable std::once_flag found_;
    mutable std::vector<Members> hits_;
};

class Families {
public:
    struct Share {
        std::uint32_t family;
        Members members;
    };

    explicit Families(const Game& game) : game_(game) {}

    const Family& operator[](std::uint32_t family) const { return families_[family]; }

    // The families with `least` or more of their words in `set`, largest share first. `scratch`
    // belongs to the thread.
    std::vector<Share> in(Set set, int least, std::vector<Members>& scratch) const {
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

    std::vector<Word> words(const Share& share) const {
        std::vector<Word> found;
        for (Members rest = share.members; rest; rest &= rest - 1)
            found.push_back(families_[share.family].words[lowest_lane(rest)]);
        return found;
    }

    // The words of `set` whose largest family has `least` or more.
    std::vector<Word> crowded(Set set, int least) const {
        std::call_once(found_, [&] { find(); });
        return those(set, [&](Word word) { return largest_[word] >= least; });
    }

private:
    struct Place {
        std::uint32_t family;
        std::uint8_t bit, size;
    };

    void find() const {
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
                const auto family = head == word
                                        ? std::uint32_t(families_.size() - 1)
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

    const Game& game_;
    mutable std::once_flag found_;  // A game with no cap never asks.
    mutable std::deque<Family> families_;
    mutable std::vector<Place> places_;          // By word and place.
    mutable std::vector<std::uint8_t> largest_;  // By word.
};

}  // namespace treebuild
