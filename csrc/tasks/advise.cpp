// The best next guesses, in the order in which a player should hear of them.
#include "tasks/tasks.hpp"

namespace treebuild {

static std::vector<Word> useful_guesses(Search& search, const Position& at) {
    if (at.set.size == 1) return {at.set[0]};
    return mapped(search.scanner.useful(at), [](Column column) { return column.guess; });
}

Advice advise(Search& search, Position start, std::size_t top, const std::vector<Word>& field,
              Word lead, Limits limits) {
    Advice advice;
    Ranking ranking, avoided;
    avoided.top = 1;
    ranking.top = field.empty() ? top : 0;
    std::optional<Standings> standings;
    std::vector<Word> promising = field;
    const auto hold = [&] {
        standings.emplace(search.team, ranking.guesses.size());
        rank(search, start, ranking, [&](Search&, const ScoredGuess& r) { standings->add(r); });
        // An avoided guess is advised only if it alone is best.
        const Score best = standings->best.score;
        avoided.known = {best};
        rank(search, start, avoided, [&](Search&, const ScoredGuess& r) {
            if (r.score < best) standings->add(r);
        });
        return !standings->best.score.is_none();
    };
    advice.ending = search.team.control.run(limits, [&] {
        search.team.on_progress({"guesses", 0, 0, lead});
        if (has_promised(search.game, start) && !search.fits(everyone(search.team, start))) {
            advice.promise_kept = false;
            start = start.with(answers_of(search.game, start));
        }
        ranking.guesses = field.empty() ? useful_guesses(search, start) : field;
        sort_best_first(search, start, ranking);
        auto& all = ranking.guesses;
        if (field.empty()) {
            const auto welcome = [&](Word guess) { return !search.game.is_avoided[guess]; };
            avoided.guesses.assign(std::stable_partition(all.begin(), all.end(), welcome),
                                   all.end());
            all.resize(all.size() - avoided.guesses.size());
        }
        if (const auto own = std::find(all.begin(), all.end(), lead); own != all.end())
            std::rotate(all.begin(), own, own + 1);
        if (!all.empty()) search.team.on_progress({"guesses", 0, all.size(), all[0]});
        promising = all;
        // On a large set, the ranking itself is the quickest way to find out whether a tree fits.
        const bool may_fit = (start.set.size > kLargestTabled && field.empty()) ||
                             search.fits(everyone(search.team, start));
        if (!may_fit || (!hold() && field.empty())) {
            advice.within_cap = false;
            start.left = kNoCap;
            hold();
        }
        standings->find_worst(search, start, ranking.top);
    });
    if (standings) advice.guesses = standings->leaders(start, ranking.top);
    while (field.empty() && !advice.guesses.empty() &&
           (advice.guesses.size() > top || advice.guesses.back().score.is_none()))
        advice.guesses.pop_back();
    // Of the avoided guesses that beat all other guesses, one is enough.
    auto& listed = advice.guesses;
    const auto is_avoided = [&](const ScoredGuess& r) {
        return field.empty() && search.game.is_avoided[r.guess];
    };
    if (!listed.empty()) drop_if(listed, is_avoided, 1);

    // Where the search was cut short, guesses that only look good make up the number.
    for (std::size_t i = 0; advice.ending != Ending::finished && i < promising.size(); ++i) {
        const auto same = [&](const ScoredGuess& r) { return r.guess == promising[i]; };
        if (listed.size() < top && !any_of(listed, same))
            listed.push_back({promising[i], {}, false, 0});
    }
    return advice;
}

}  // namespace treebuild
