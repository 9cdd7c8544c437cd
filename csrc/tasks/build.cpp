// Turns totals into trees. The search keeps the best total but not every guess that reaches it, so
// ties are settled here, by a rule that does not depend on threads, tables or the memo.
#include <stdexcept>

#include "search/dominance.hpp"
#include "tasks/tasks.hpp"

namespace treebuild {

// Adds the guesses that the node's table leaves out as dominated. Such a guess ties only if those
// that dominate it do, so most need no search.
static void add_dominated(Search& search, const Turn& turn, Cost total, std::vector<Word>& open) {
    constexpr std::size_t kFewEnoughToCompare = 64;
    const std::vector<Word> kept = open;
    const auto live = search.game.live_features(turn.at.set);
    const Position everything = turn.at.with(search.team.root.get());
    for (const Choice& choice : search.scanner.choices(everything, total + 1)) {
        const auto refines = [&](Word h) { return dominates(search.game, live, h, choice.guess); };
        if (!turn.at.table->holds(choice.guess) &&
            (kept.size() > kFewEnoughToCompare || any_of(kept, refines)))
            open.push_back(choice.guess);
    }
}

std::vector<Word> best_guesses(Search& search, Turn& turn, Cost beta, std::size_t count) {
    Part part(turn.at);
    search.scan(part);
    if (part.known.value >= beta) return {};
    const Cost total = turn.minimise(part, beta, true);
    if (total >= beta) return {};

    Position at = turn.at;
    std::vector<Word> open, ties;
    for (const Choice& choice : turn.choices)
        if (choice.bound <= total) open.push_back(choice.guess);
    // The turn tried only the first of the guesses that are alike.
    if (kWithCounts && count > 1 && search.team.uses(kSymmetry)) {
        Alike alike(search.team, at);
        const std::vector<Word> firsts = open;
        for (Word guess = 0; guess < search.game.size; ++guess)
            if (holds(firsts, alike.first(guess))) open.push_back(guess);
    }
    // A scan may have settled the set with an avoided guess that a beam, which ranks those last,
    // left out.
    if (search.game.is_avoided[part.known.hint]) open.push_back(part.known.hint);
    bool avoided = false;
    const auto collect = [&] {
        auto ranks = mapped(open, [&](Word guess) { return at.tie_rank(search.game, guess); });
        std::sort(ranks.begin(), ranks.end());
        std::copy(ranks.begin(), ranks.end(), open.begin());  // A rank ends in its word.
        open.erase(std::unique(open.begin(), open.end()), open.end());
        ties.clear();
        for (std::size_t i = 0; i < open.size() && ties.size() < count; ++i)
            if (search.game.is_avoided[open[i]] == avoided &&
                search.play(at, open[i], total + 1) == total)
                ties.push_back(open[i]);
    };

    // Avoided guesses are tried only once no other guess has reached the total.
    for (int pass = 0; pass < 2; ++pass, avoided = true) {
        // The smallest worst case is the tightest cap that leaves the total as it is.
        for (int left = 2; left <= turn.at.left; ++left) {
            if (left >= at.set.size) left = turn.at.left;  // No tree is deeper.
            at.left = left;
            Part capped(at);
            if (at.left == 2 && (search.scan(capped), capped.known.value > total)) continue;
            collect();
            if (ties.empty()) continue;
            if (!at.table->complete() && (ties.size() < count || !at.is_candidate(ties.back()))) {
                add_dominated(search, turn, total, open);
                collect();
            }
            return ties;
        }
    }
    throw std::logic_error("no guess reaches the total that the search proved");
}

// As best_guesses, for a constrained position whose total is known. With promised words, the
// worst case is theirs, and is not worth a search.
static Word best_constrained_guess(Search& search, const Position& at, Cost total) {
    const auto missed = [&](const Position& where, Cost beta) {
        return counts_wins(at) ? solve_any(search, where.with(search.team.missed), beta).value : 0;
    };
    const Cost least = missed(at, kNoTree);
    for (const bool avoided : {false, true})
        for (int left = 1; left <= at.left; ++left) {
            if (left >= at.set.size || has_promised(search.game, at)) left = at.left;
            const Position tight = tightened(search.game, at, left);
            if (missed(tight, least + 1) > least ||
                solve_any(search, tight, total + 1).value > total)
                continue;
            const Word guess = ConstrainedTurn(search, tight).first_reaching(total, avoided);
            if (guess != kNoWord) return guess;
        }
    throw std::logic_error("no guess reaches the total that the search proved");
}

// The tree that plays `guess`, and then what `make` returns for each part that holds an answer.
template <class Make>
static Node branch_out(Search& search, const Position& at, Word guess, Make make) {
    if (at.set.size == 1 && at.set[0] == guess) return {guess, true, 0, {}};
    const Search::Lent split(search, at, guess, Split::kAllParts);
    auto& parts = split->parts;
    drop_if(parts, [&](const Part& part) { return !answers_of(search.game, part.at).size; });
    Node node{guess, split->wins, 0, std::vector<Node>(parts.size())};
    search.for_each(parts.size(), at.set.size >= 64, [&](Search& helper, std::size_t i) {
        node.children[i] = make(helper, parts[i].at);
        node.children[i].feedback = search.game.feedback(guess, parts[i].at.set[0]);
    });
    return node;
}

Built build(Search& search, const Position& given, Cost beta) {
    const Position at = reduced(search, given);
    const bool searched_all = beta == kNoTree && !at.policy.is_beam();
    const Outcome none = searched_all ? Outcome::no_tree : Outcome::none_under_limit;
    if (!is_plain(search.game, at)) {
        const Cost total = solve_any(search, at, beta).value;
        if (total >= beta) return {none, {}};
        if (!answers_of(search.game, at).size) return {Outcome::found, {}};
        return {Outcome::found, build_after(search, at, best_constrained_guess(search, at, total))};
    }
    if (size_bound(at) >= beta) return {size_bound(at) == kNoTree ? Outcome::no_tree : none, {}};
    // Of two words, the first is the heavier, and no tree is shallower than guessing it.
    if (size_settles(at, at.set.size)) return {Outcome::found, build_after(search, at, at.set[0])};
    Turn turn(search, at);
    const auto guesses = best_guesses(search, turn, beta, 1);
    if (guesses.empty()) return {none, {}};
    return {Outcome::found, build_after(search, turn.at, guesses[0])};
}

Node build_after(Search& search, const Position& at, Word guess) {
    return branch_out(search, at, guess, [](Search& helper, const Position& part) {
        Built built = build(helper, part, kNoTree);
        if (built.outcome != Outcome::found) throw std::logic_error("a solved part has no tree");
        return std::move(built.tree);
    });
}

// Where any candidate will do: of the first few, the one that makes most parts.
static Word handy_candidate(Search& search, const Position& at) {
    if (at.set.size <= 2 || (at.measure() == Measure::missed && at.left == 1)) return at.set[0];
    std::pair<int, Word> best{0, at.set[0]};
    for (int i = 0; i < std::min(at.set.size, 8); ++i)
        if (const int parts = search.entropy.spread(at, at.set[i]).parts; parts > best.first)
            best = {parts, at.set[i]};
    return best.second;
}

Node any_tree(Search& search, const Position& given) {
    search.meter.check();
    const Game& game = search.game;
    const Position at = given.measure() == Measure::missed ? simplified(game, given) : given;
    const bool plain = at.measure() == Measure::fit || is_plain(game, at);
    Word guess = kNoWord;
    if (!plain) {
        guess = solve_any(search, at).hint;
    } else if (Part part(at); part.known.exact) {
        guess = handy_candidate(search, at);
    } else {
        search.solve(part, kNoTree);
        guess = part.known.hint;
    }
    if (guess == kNoWord) throw std::logic_error("a solved part has no tree");
    return branch_out(search, at, guess, any_tree);
}

}  // namespace treebuild
