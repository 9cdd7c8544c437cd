// A strategy, and the flat columns in which it reaches callers.
#pragma once

#include "game/position.hpp"

namespace treebuild {

struct Node {
    Word guess = kNoWord;
    bool wins = false;  // The guess may be the secret.
    int feedback = 0;   // That leads here from the guess before.
    std::vector<Node> children;
};

// The columns of a tree file: level by level, with listed numbers. See docs/formats.md.
struct Columns {
    std::vector<int> guess, feedback, children;
    std::vector<bool> wins;
};

Columns flatten(const Game& game, const Node& tree);
Node unflatten(const Game& game, const Columns& columns);

}  // namespace treebuild
