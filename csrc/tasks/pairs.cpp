#include "tasks/opening.hpp"
#include "tasks/rank.hpp"

namespace treebuild {

// By guess, a lower bound on the total if it is forced after these. Once every bound has reached
// `beta`, it looks no further.
static std::vector<Cost> bounds_after(Search& search, const Position& start,
                                      const std::vector<Word>& after, Cost beta) {
    const Opening opening(search, start, after);
    std::vector<Position> open;
    Cost least = opening.spent.total;
    for (const auto& branch : opening.branches) {
        if (!answers_of(search.game, branch->at).size) continue;
        const Position at = relaxed(search.game, branch->at);
        least = plus(least, size_bound(at));
        if (branch->played.size() == after.size() && at.set.size > 1) open.push_back(at);
    }
    std::vector<Cost> bounds(search.game.size, least);
    for (const Position& at : open) {
        if (*std::min_element(bounds.begin(), bounds.end()) >= beta) break;
        add_excess(search, at, bounds);
    }
    return bounds;
}

void rank_pairs(Search& search, const Position& start, const Ranking& ranking,
                const std::vector<Word>& seconds, const PairReport& report) {
    Cutoff cutoff(ranking);
    std::vector<std::size_t> place(search.game.size);
    for (std::size_t i = 0; i < seconds.size(); ++i) place[seconds[i]] = i;

    search.for_each(ranking.guesses.size(), [&](Search& helper, std::size_t i) {
        const Word first = ranking.guesses[i];
        Ranking own{ranking.after, {}, ranking.top, {}, cutoff()};
        own.after.push_back(first);

        // 1. Part counts dismiss nearly every second guess.
        const auto bounds =
            bounds_after(helper, start, own.after, own.limit.primary ? kNoTree : own.limit.total);
        Score rest = Score::none();
        for (Word second : seconds) {
            if (second == first) continue;
            if (const Score bound{0, bounds[second]}; bound < own.limit)
                own.guesses.push_back(second);
            else
                rest = std::min(rest, bound);
        }
        sort_by(own.guesses, [&](Word second) { return bounds[second]; });

        // 2. The search takes the others.
        std::mutex mutex;
        std::vector<ScoredGuess> best;
        rank(helper, start, own, [&](Search&, const ScoredGuess& result) {
            const std::lock_guard<std::mutex> lock(mutex);
            result.exact ? best.push_back(result) : void(rest = std::min(rest, result.score));
        });

        // 3. Thousands may tie, and no more than `top` of them can be wanted.
        sort_by(best, [&](const ScoredGuess& r) { return std::pair(r.score, place[r.guess]); });
        // The best are reported without a gap, so none from behind a mere bound.
        const Score known = rest;
        while (!best.empty() && ((ranking.top && best.size() > ranking.top) ||
                                 !(best.back().score < known || known.is_none())))
            rest = std::min(rest, best.back().score), best.pop_back();
        for (const ScoredGuess& result : best) cutoff.note(result.score);
        report(first, best, rest);
    });
}

}  // namespace treebuild
