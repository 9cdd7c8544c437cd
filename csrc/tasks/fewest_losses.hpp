// Where not every word fits the cap, the few and light ones to do without.
#pragma once

#include "search/conflicts.hpp"

namespace treebuild {

struct Losses {
    Cost lost = 0;           // The weight of the `late` words.
    Word guess = kNoWord;    // After it, all the others fit.
    std::vector<Word> late;  // In no order.
};

constexpr int kEveryGuess = 0;
constexpr std::size_t kFewLate = 6;  // With more, a wider search gains faster than `save_one`.

inline std::vector<Word> saved_of(Set set, std::vector<Word> late) {
    std::sort(late.begin(), late.end());
    return those(set, [&](Word w) { return !std::binary_search(late.begin(), late.end(), w); });
}

// The words that have kept sets from fitting, which are the ones that get lost; or all, if those
// are few.
inline std::vector<Word> crowded(Search& search, const Position& at) {
    const auto blame = [&](Word word) { return search.conflicts->blame(word); };
    Cost most = 0;
    for (Word word : at.set) most = std::max(most, blame(word));
    auto words = those(at.set, [&](Word word) { return 16 * blame(word) >= most; });
    if (int(words.size()) <= 2 * at.left) words.assign(at.set.begin(), at.set.end());
    return words;
}

// Proofs that a part does not fit are slow, and a narrow search has no use for them.
inline bool soon_fits(Search& search, const Position& at, int width) {
    bool fits = false;
    const Work most = width == kEveryGuess || at.left < 4 ? kUnlimited : Work(width) * 400'000;
    search.team.control.within({most}, [&] { fits = search.fits(at); });
    return fits;
}

// Improves `best`, with `width` guesses tried at each position that does not fit.
inline void lose_less(Search& search, const Position& at, int width, Losses& best) {
    std::vector<Word> guesses;
    if (width != kEveryGuess && at.left > 2)
        guesses = search.entropy.best(at.with(search.team.fit).with(set_of(crowded(search, at))),
                                      width, search.scanner);
    else if (Part part(at); search.solve(part, best.lost) < best.lost)
        guesses = {part.known.hint};
    for (Word guess : guesses) {
        search.count_node();
        const Search::Lent split(search, at, guess, Split::kAllParts);
        Losses whole{0, guess, {}};
        for (const Part& part : split->parts) {
            Losses own{best.lost - whole.lost, kNoWord, {}};
            if (own.lost <= 0) break;
            if (part.at.left < 1)
                own = {part.at.weight, kNoWord, {part.at.set.begin(), part.at.set.end()}};
            else if (soon_fits(search, part.at, width))
                continue;
            else
                lose_less(search, part.at, width, own);
            whole.lost += own.lost;
            append(whole.late, own.late);
        }
        if (whole.lost < best.lost) best = std::move(whole);
    }
}

// Whether the heaviest late word, or of those the one with least blame, soon fits with the others.
inline bool save_one(Search& search, const Position& at, Losses& best) {
    const Word next = least_by(best.late, [&](Word w) {
        return std::tuple(-at.weight_of(w), search.conflicts->blame(w), w);
    });
    const auto late = those(best.late, [&](Word word) { return word != next; });
    const std::vector<Word> saved = saved_of(at.set, late);
    Part part(at.with(set_of(saved)).with(search.team.fit));
    if (!soon_fits(search, part.at, 40) || search.solve(part, kNoTree)) return false;
    best = {best.lost - at.weight_of(next), part.known.hint, late};
    return true;
}

// Looks ever wider, and at last everywhere, for less to lose than `best` does. It is meant to be
// stopped. The measure of `at` is what is missed.
inline void reduce_losses(Search& search, Position at, Losses& best) {
    const Arena::Scope scope(search.arena);
    const auto table =
        at.set.size <= kLargestTabled ? search.make_table(at.with(search.team.fit)) : nullptr;
    if (table) at.table = table.get();
    // One word of the least weight is all that can be hoped for, once not every word fits.
    for (int width : {1, 3, 8, 20, 50, kEveryGuess}) {
        const Cost before = best.lost;
        if (before > at.weight_of(at.set[at.set.size - 1])) lose_less(search, at, width, best);
        if (best.lost == before || best.late.size() > kFewLate) continue;
        while (best.late.size() > 1 && save_one(search, at, best)) continue;
    }
}

}  // namespace treebuild
