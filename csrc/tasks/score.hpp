// A tree, and how good it is by the objective that the caller chose.
#pragma once

#include "search/constrained.hpp"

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

// `primary` comes before the total: the weight missed if the position has `within`, the worst case
// if its objective puts that first, and otherwise 0.
struct Score {
    Cost primary = 0, total = 0;

    static constexpr Score none() { return {kNoTree, kNoTree}; }
    bool is_none() const { return total == kNoTree; }
    bool operator<(const Score& other) const {
        return std::tie(primary, total) < std::tie(other.primary, other.total);
    }
    bool operator==(const Score& other) const {
        return primary == other.primary && total == other.total;
    }
};

// Calls visit(word, guesses) for each word of `at` that `node` solves.
template <class Visit>
inline void walk(const Position& at, const Node& node, int depth, Visit&& visit) {
    if (node.wins && at.is_candidate(node.guess)) visit(node.guess, depth);
    for (const Node& child : node.children) walk(at, child, depth + 1, visit);
}

inline bool breaks(int cap, int guesses) { return cap != kNoCap && guesses > cap; }

inline bool counts_worst(const Position& at) { return at.objective->worst_first; }

// The score of a tree at `at`, from those of two of its pieces.
inline Score joined(const Position& at, Score a, Score b) {
    if (a.is_none() || b.is_none()) return Score::none();
    return {counts_worst(at) ? std::max(a.primary, b.primary) : a.primary + b.primary,
            a.total + b.total};
}

// What the answers that `tree` solves score, found by walking it. None if one breaks the cap. If
// the tree is `whole`, also if it misses an answer.
inline Score score_of(const Game& game, const Position& at, const Node& tree, bool whole = true) {
    const Position answers = at.with(answers_of(game, at));
    Score score;
    int found = 0;
    walk(answers, tree, 1, [&](Word word, int guesses) {
        const Cost weight = game.weights[word];
        const Cost primary = counts_worst(at) ? guesses : breaks(at.within, guesses) ? weight : 0;
        ++found;
        score = joined(at, score,
                       breaks(at.left, guesses) ? Score::none() : Score{primary, weight * guesses});
    });
    return whole && found != answers.set.size ? Score::none() : score;
}

// Whether `tree` solves every word of `at` within the cap.
inline bool solves_all(const Position& at, const Node& tree) {
    int found = 0;
    walk(at, tree, 1, [&](Word, int guesses) { found += !breaks(at.left, guesses); });
    return found == at.set.size;
}

// Whether some tree that the policy allows solves the answers within `left` guesses.
inline bool fits_within(Search& search, const Position& at, int left) {
    const Set answers = answers_of(search.game, at);
    if (answers.size && !search.fits(everyone(search.team, at).with(answers).with_left(left)))
        return false;
    const Position tight = simplified(search.game, tightened(search.game, at, left));
    return (is_plain(search.game, tight) && at.policy.is_exact()) ||
           solve_any(search, tight).value < kNoTree;
}

// `at`, with the cap brought down to the least worst case if that comes first.
inline Position narrowed(Search& search, const Position& at) {
    int left = counts_worst(at) ? 1 : at.left;
    while (left < at.left && !fits_within(search, at, left)) ++left;
    return tightened(search.game, at, left);
}

inline Score best_score(Search& search, const Position& given) {
    const Position at = narrowed(search, given);
    const Cost total = solve_any(search, at).value;
    if (total == kNoTree) return Score::none();
    if (counts_wins(at)) return {solve_any(search, at.with(search.team.missed)).value, total};
    return {counts_worst(at) ? at.left : 0, total};
}

}  // namespace treebuild
