// A strategy.
#pragma once

#include "game/position.hpp"

namespace treebuild {

struct Node {
    Word guess = kNoWord;
    bool wins = false;  // The guess may be the secret.
    int feedback = 0;   // That leads here from the guess before.
    std::vector<Node> children;

    const Node* child(int colours) const {
        for (const Node& each : children)
            if (each.feedback == colours) return &each;
        return nullptr;
    }
};

}  // namespace treebuild
