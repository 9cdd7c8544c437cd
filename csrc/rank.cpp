#include "rank.hpp"

#include "cells.hpp"

namespace treebuild {

// Unlike Search::play, this lets a guess be wasted. A nonzero `left` replaces the cap.
static Cost total_after(Search& search, const Ranking& ranking, Word guess, Cost beta,
                        const Cells* cells, int left = 0) {
    search.count_node();
    std::deque<Search::Lent> splits;
    std::vector<Part> parts;
    Cost settled = 0;
    for (Position at : ranking.positions) {
        if (left) at.left = left;
        if ((ranking.forced && at.set.size == 1) || !at.allows(search.game, guess)) {
            parts.emplace_back(search.game, at);
            continue;
        }
        const auto& split = splits.emplace_back(search);
        split->make(search.game, at, guess, Split::kOpenParts);
        if (cells) cells->lend(split->parts);
        settled = plus(settled, split->settled);
        parts.insert(parts.end(), split->parts.begin(), split->parts.end());
    }
    std::stable_sort(parts.begin(), parts.end(),
                     [](const Part& a, const Part& b) { return a.at.set.size > b.at.set.size; });
    return search.sum(parts, settled, beta);
}

void rank(Search& search, Ranking ranking, const std::function<void(const Ranked&)>& report) {
    const Arena::Scope scope(search.arena);
    std::vector<std::unique_ptr<Table>> tables;
    for (Position& at : ranking.positions)
        if (at.set.size >= 8 && at.set.size <= kLargestTabled &&
            tables.emplace_back(search.make_table(at)))
            at.table = tables.back().get();

    std::mutex mutex;
    std::atomic<Cost> cutoff{kNoTree};
    std::vector<Cost> best;  // The `top` least totals so far, as a heap.
    const auto note = [&](Cost total) {
        if (!ranking.top) return;
        best.push_back(total);
        std::push_heap(best.begin(), best.end());
        if (best.size() > ranking.top) std::pop_heap(best.begin(), best.end()), best.pop_back();
        if (best.size() == ranking.top) cutoff = plus(best.front(), 1);
    };
    for (Cost total : ranking.known) note(total);

    const Attempt attempt = [&](Search& helper, std::size_t i, const Cells* cells) {
        const Word guess = ranking.guesses[i];
        const Cost beta = cutoff, total = total_after(helper, ranking, guess, beta, cells);
        // The worst case is the tightest cap that leaves the total as it is.
        int worst = 0;
        if (ranking.with_worst && total < beta)
            for (worst = 1; worst < ranking.positions[0].left; ++worst)
                if (total_after(helper, ranking, guess, total + 1, cells, worst) == total) break;
        const std::lock_guard<std::mutex> lock(mutex);
        if (total < beta) note(total);
        report({guess, total, total < beta || total == kNoTree, worst});
    };
    if (ranking.positions.size() == 1)
        try_guesses(search, ranking.positions[0], ranking.guesses, attempt);
    else
        search.for_each(ranking.guesses.size(),
                        [&](Search& s, std::size_t i) { attempt(s, i, nullptr); });
}

}  // namespace treebuild
