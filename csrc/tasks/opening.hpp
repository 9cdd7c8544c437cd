// The first guesses that the caller has fixed.
#pragma once

#include "tasks/score.hpp"

namespace treebuild {

// The opener is always played. A later forced guess is played only where all those before it were,
// and where it is legal and more than one answer is left. From there on, play is free.
bool is_forced(const Game& game, const Position& at, std::size_t played, Word guess);

// Adds to each guess's entry at most what it costs beyond the size bound, if it is forced in `at`.
// That is its part-count bound, which holds for a wasted guess too. `at` must be plain.
void add_excess(Search& search, const Position& at, std::vector<Cost>& by_guess);

// A position where the forced guesses end.
struct Branch : Held {
    Branch(const Position& position, std::vector<Word> guesses, Node& place)
        : Held(position), played(std::move(guesses)), node(place) {}

    // Leaves the feedback that leads here as it is.
    void plant(Node tree) const {
        tree.feedback = node.feedback;
        node = std::move(tree);
    }

    const std::vector<Word> played;
    Node& node;
};

class Opening {
public:
    // With no forced guesses, `start` is the only branch.
    Opening(Search& search, const Position& start, const std::vector<Word>& forced);
    Opening(const Opening&) = delete;

    Node tree;
    Score spent;                                    // On the forced guesses.
    int depth = 0;                                  // The last of them that can find an answer.
    std::vector<std::unique_ptr<Branch>> branches;  // Largest first.

private:
    void play(Search& search, const Position& at, const std::vector<Word>& forced,
              std::size_t played, Node& node);
};

}  // namespace treebuild
