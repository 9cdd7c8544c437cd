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
    const std::vector<Members>& hits(const Game& game) const;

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
    std::vector<Share> in(Set set, int least, std::vector<Members>& scratch) const;

    std::vector<Word> words(const Share& share) const;

    // The words of `set` whose largest family has `least` or more.
    std::vector<Word> crowded(Set set, int least) const;

private:
    struct Place {
        std::uint32_t family;
        std::uint8_t bit, size;
    };
    void find() const;

    const Game& game_;
    mutable std::once_flag found_;  // A game with no cap never asks.
    mutable std::deque<Family> families_;
    mutable std::vector<Place> places_;          // By word and place.
    mutable std::vector<std::uint8_t> largest_;  // By word.
};

}  // namespace treebuild
