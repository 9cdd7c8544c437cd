#include "tasks/score.hpp"

namespace treebuild {

Score joined(const Position& at, Score a, Score b) {
    if (a.is_none() || b.is_none()) return Score::none();
    return {counts_worst(at) ? std::max(a.primary, b.primary) : a.primary + b.primary,
            a.total + b.total};
}

// Calls visit(word, guesses) for each word of `at` that `node` solves.
template <class Visit>
static void walk(const Position& at, const Node& node, int depth, Visit&& visit) {
    if (node.wins && at.is_candidate(node.guess)) visit(node.guess, depth);
    for (const Node& child : node.children) walk(at, child, depth + 1, visit);
}

static bool breaks(int cap, int guesses) { return cap != kNoCap && guesses > cap; }

Score score_of(const Game& game, const Position& at, const Node& tree, bool whole) {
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

bool solves_all(const Position& at, const Node& tree) {
    int found = 0;
    walk(at, tree, 1, [&](Word, int guesses) { found += !breaks(at.left, guesses); });
    return found == at.set.size;
}

bool fits_within(Search& search, const Position& at, int left) {
    const Set answers = answers_of(search.game, at);
    if (answers.size && !search.fits(everyone(search.team, at).with(answers).with_left(left)))
        return false;
    const Position tight = simplified(search.game, tightened(search.game, at, left));
    return (is_plain(search.game, tight) && at.policy.is_exact()) ||
           solve_any(search, tight).value < kNoTree;
}

Position narrowed(Search& search, const Position& at) {
    int left = counts_worst(at) ? 1 : at.left;
    while (left < at.left && !fits_within(search, at, left)) ++left;
    return tightened(search.game, at, left);
}

Score best_score(Search& search, const Position& given) {
    const Position at = narrowed(search, given);
    const Cost total = solve_any(search, at).value;
    if (total == kNoTree) return Score::none();
    if (counts_wins(at)) return {solve_any(search, at.with(search.team.missed)).value, total};
    return {counts_worst(at) ? at.left : 0, total};
}

}  // namespace treebuild
