// The first guesses that the caller has fixed.
#pragma once

#include "tasks/score.hpp"

namespace treebuild {

// The opener is always played. A later forced guess is played only where all those before it were,
// and where it is legal and more than one answer is left. From there on, play is free.
inline bool is_forced(const Game& game, const Position& at, std::size_t played, Word guess) {
    return played == 0 || (answers_of(game, at).size > 1 && at.left > 0 && at.allows(game, guess));
}

// Adds to each guess's entry at most what it costs beyond the size bound, if it is forced in `at`.
// That is its part-count bound, which holds for a wasted guess too. `at` must be plain.
inline void add_excess(Search& search, const Position& at, std::vector<Cost>& by_guess) {
    if (!search.team.uses(kPartCountBound)) return;
    search.meter.check();
    const Cost heaviest = at.weight_of(at.set[0]), unit = at.equal_weights() ? heaviest : 1;
    // The size bound lets the heaviest word win at once.
    for (Cost& cost : by_guess) cost += heaviest;
    for (Word word : at.set) by_guess[word] -= at.weight_of(word);
    Cost limit = at.equal_weights() ? at.set.size : at.weight;
    search.scanner.losses(at, limit,
                          [&](Word guess, Cost loss) { by_guess[guess] += loss * unit; });
}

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
    Opening(Search& search, const Position& start, const std::vector<Word>& forced) {
        play(search, start, forced, 0, tree);
        spent.primary = score_of(search.game, start, tree, false).primary;
        sort_by(branches, [](const auto& branch) { return -branch->at.set.size; });
    }

    Opening(const Opening&) = delete;

    Node tree;
    Score spent;                                    // On the forced guesses.
    int depth = 0;                                  // The last of them that can find an answer.
    std::vector<std::unique_ptr<Branch>> branches;  // Largest first.

private:
    void play(Search& search, const Position& at, const std::vector<Word>& forced,
              std::size_t played, Node& node) {
        if (played == forced.size() || !is_forced(search.game, at, played, forced[played])) {
            branches.push_back(std::make_unique<Branch>(at, first(forced, played), node));
            return;
        }
        const Search::Lent split(search, at, node.guess = forced[played], Split::kAllParts);
        spent.total = plus(spent.total, split->settled);
        if (split->wins && node.guess < search.game.answers)
            depth = std::max(depth, int(played) + 1);
        node.wins = split->wins;
        node.children.resize(split->parts.size());
        for (std::size_t i = 0; i < node.children.size(); ++i) {
            const Position& part = split->parts[i].at;
            node.children[i].feedback = search.game.feedback(node.guess, part.set[0]);
            play(search, part, forced, played + 1, node.children[i]);
        }
    }
};

}  // namespace treebuild
