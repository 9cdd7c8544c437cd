// Whether a set fits the cap in normal mode, by learning from each failure.
//
// A *conflict* is a group of words that has no tree with some number of guesses. It is a killer for
// every set that holds it and has one guess more: see killers.hpp. Once conflicts have ruled out
// all the guesses of a set, they do so for their own words too. So their union is a conflict for
// one guess more, and comes with no further search.
#pragma once

#include <bitset>

#include "search/killers.hpp"

namespace treebuild {

// One for each thread. It keeps what it has learned for later sets.
class Conflicts {
public:
    explicit Conflicts(Search& search) : search_(search), blame_(search.game.size, 1) {}

    // A guess after which every word fits, or kNoWord if there is none.
    Word fitting_guess(const Position& at);

    // High for the words that keep sets from fitting.
    Cost blame(Word word) const { return blame_[word]; }

private:
    using Features = std::bitset<256>;  // Two features may share a bit, which only hides conflicts.
    struct Conflict {
        std::vector<Word> words;
        std::vector<Feature> live;
    };
    struct Entry {
        Features live;
        Word first;
        std::uint16_t size;  // Of `live`.
        const Conflict* whole;
    };
    // The conflicts within a set, by their guesses, and those that rule out most first.
    struct Known {
        std::vector<std::vector<Entry>> by_left;
        Known* outer;
    };

    template <class Holds>
    const Conflict* refute(const Position& at, Known& outer, Holds holds, Word& fitting);
    const Conflict* refute_guess(const Position& at, Word guess, Known& known);
    const Conflict* learn(std::vector<Word> words, int left, Known& known);

    Search& search_;
    std::deque<Conflict> conflicts_;
    Known all_{{}, nullptr};
    std::vector<Cost> blame_;  // By word: 1 more than the larger conflicts that it is in.
    std::size_t words_ = 0;    // In all the conflicts.
    int calls_ = 0;            // That are under way.
};

}  // namespace treebuild
