// A point in a game: the candidates, the guesses left, and what hard or strict mode demands.
#pragma once

#include <algorithm>
#include <vector>

#include "game.hpp"

namespace treebuild {

class Table;

// The features of the guesses played so far, oldest first; empty in normal mode. All candidates
// agree on them, so any candidate tells which came out true. Hard mode requires those of a guess.
// Strict mode also forbids the others.
using Asked = std::vector<Feature>;

inline void ask(const Game& game, Word guess, Asked& asked) {
    if (game.mode == Mode::normal) return;
    for (int i = 0; i < game.features_per_word(); ++i) {
        const Feature feature = game.features(guess)[i];
        if (std::find(asked.begin(), asked.end(), feature) == asked.end()) asked.push_back(feature);
    }
}

struct Position {
    Set set;
    Cost weight = 0;
    int left = 0;
    const Asked* asked = nullptr;
    const Table* table = nullptr;  // Of this position or an earlier one.

    bool is_candidate(Word word) const { return std::binary_search(set.begin(), set.end(), word); }

    bool allows(const Game& game, Word guess) const {
        for (Feature feature : *asked) {
            const bool required = game.has(set[0], feature);
            if ((required || game.mode == Mode::strict) && game.has(guess, feature) != required)
                return false;
        }
        return true;
    }

    // Names the candidates and the legal guesses.
    Key key(const Game& game) const {
        Key key;
        for (Word word : set) key ^= game.word_key(word);
        for (Feature feature : *asked) {
            const auto binds =
                -std::uint64_t(game.mode == Mode::strict || game.has(set[0], feature));
            key ^= {game.feature_key(feature).low & binds, game.feature_key(feature).high & binds};
        }
        return key;
    }

    // The size bound. One word at most is found by the next guess, and the others take two or
    // more. It is exact for one or two words.
    Cost size_bound(const Game& game) const {
        if (left < std::min(set.size, 2)) return kNoTree;
        return 2 * weight - game.weights[set[0]];
    }
};

}  // namespace treebuild
