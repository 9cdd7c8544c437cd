#include "tasks/opening.hpp"

namespace treebuild {

bool is_forced(const Game& game, const Position& at, std::size_t played, Word guess) {
    return played == 0 || (answers_of(game, at).size > 1 && at.left > 0 && at.allows(game, guess));
}

void add_excess(Search& search, const Position& at, std::vector<Cost>& by_guess) {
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

Opening::Opening(Search& search, const Position& start, const std::vector<Word>& forced) {
    play(search, start, forced, 0, tree);
    spent.primary = score_of(search.game, start, tree, false).primary;
    std::stable_sort(branches.begin(), branches.end(),
                     [](const auto& a, const auto& b) { return a->at.set.size > b->at.set.size; });
}

void Opening::play(Search& search, const Position& at, const std::vector<Word>& forced,
                   std::size_t played, Node& node) {
    if (played == forced.size() || !is_forced(search.game, at, played, forced[played])) {
        const std::vector<Word> guesses(forced.begin(), forced.begin() + played);
        branches.push_back(std::make_unique<Branch>(at, guesses, node));
        return;
    }
    const Search::Lent split(search);
    split->make(search.game, at, node.guess = forced[played], Split::kAllParts);
    spent.total = plus(spent.total, split->settled);
    if (split->wins && node.guess < search.game.answers) depth = std::max(depth, int(played) + 1);
    node.wins = split->wins;
    node.children.resize(split->parts.size());
    for (std::size_t i = 0; i < node.children.size(); ++i) {
        const Position& part = split->parts[i].at;
        node.children[i].feedback = search.game.feedback(node.guess, part.set[0]);
        play(search, part, forced, played + 1, node.children[i]);
    }
}

}  // namespace treebuild
