// A strategy, and the flat columns in which callers hold it.
#pragma once

#include "base/value.hpp"
#include "game/position.hpp"

namespace treebuild {

struct Node {
    Word guess = kNoWord;
    bool wins = false;  // The guess may be the secret.
    int feedback = 0;   // That leads here from the guess before.
    std::vector<Node> children;
};

// The `nodes` of a tree file: level by level, with listed numbers. See docs/formats.md.
Value flatten(const Game& game, const Node& tree);

// `words` has the word for each listed number.
Node unflatten(const Value& columns, const std::vector<Word>& words);

}  // namespace treebuild
