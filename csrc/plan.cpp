#include "plan.hpp"

#include <stdexcept>

#include "dominance.hpp"

namespace treebuild {

// Adds the guesses that the node's table leaves out as dominated. Such a guess ties only if those
// that dominate it do, so most need no search.
static void add_dominated(Search& search, const Node& node, Cost total, std::vector<Word>& open) {
    constexpr std::size_t kFewEnoughToCompare = 64;
    const std::vector<Word> kept = open;
    const auto live = search.game.live_features(node.at.set);
    Position everything = node.at;
    everything.table = search.team.root.get();
    for (const Choice& choice : search.scanner.choices(everything, total + 1)) {
        const auto refines = [&](Word h) { return dominates(search.game, live, h, choice.guess); };
        if (!node.at.table->holds(choice.guess) &&
            (kept.size() > kFewEnoughToCompare || std::any_of(kept.begin(), kept.end(), refines)))
            open.push_back(choice.guess);
    }
}

std::vector<Word> best_guesses(Search& search, Node& node, Cost beta, std::size_t count) {
    Part part(search.game, node.at);
    search.scan(part);
    if (part.known.value >= beta) return {};
    const bool any_will_do = search.team.top_k == kFirstFit;
    const Cost total = node.minimise(part, beta, !any_will_do);
    if (total >= beta) return {};
    if (any_will_do) return {part.known.hint};

    Position at = node.at;
    std::vector<Word> open, ties;
    for (const Choice& choice : node.choices)
        if (choice.bound <= total) open.push_back(choice.guess);
    const auto collect = [&] {
        const auto others = std::stable_partition(open.begin(), open.end(),
                                                  [&](Word word) { return at.is_candidate(word); });
        std::sort(open.begin(), others);
        if (!std::is_sorted(others, open.end())) std::sort(others, open.end());
        open.erase(std::unique(open.begin(), open.end()), open.end());
        ties.clear();
        for (std::size_t i = 0; i < open.size() && ties.size() < count; ++i)
            if (search.play(at, open[i], total + 1) == total) ties.push_back(open[i]);
    };

    // The smallest worst case is the tightest cap that leaves the total as it is.
    for (at.left = 2; at.left <= node.at.left; ++at.left) {
        Part capped(search.game, at);
        if (at.left == 2 && (search.scan(capped), capped.known.value > total)) continue;
        collect();
        if (ties.empty()) continue;
        if (!at.table->complete() && (ties.size() < count || !at.is_candidate(ties.back()))) {
            add_dominated(search, node, total, open);
            collect();
        }
        return ties;
    }
    throw std::logic_error("no guess reaches the total that the search proved");
}

std::optional<Plan> build(Search& search, const Position& at, Cost beta) {
    if (at.size_bound(search.game) >= beta) return std::nullopt;
    // Of two words, the first is the heavier, and no tree is shallower than guessing it.
    if (at.set.size <= 2) return build_after(search, at, at.set[0]);
    Node node(search, at);
    const auto guesses = best_guesses(search, node, beta, 1);
    if (guesses.empty()) return std::nullopt;
    return build_after(search, node.at, guesses[0]);
}

Plan build_after(Search& search, const Position& at, Word guess) {
    if (at.set.size == 1 && at.set[0] == guess) return {guess, true, 0, {}};
    const Search::Lent split(search);
    split->make(search.game, at, guess, Split::kAllParts);
    Plan plan{guess, split->wins, 0, std::vector<Plan>(split->parts.size())};
    search.for_each(plan.children.size(), at.set.size >= 64, [&](Search& helper, std::size_t i) {
        const Position& part = split->parts[i].at;
        plan.children[i] = build(helper, part, kNoTree).value();
        plan.children[i].feedback = search.game.feedback(guess, part.set[0]);
    });
    return plan;
}

}  // namespace treebuild
