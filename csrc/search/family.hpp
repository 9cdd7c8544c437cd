// A quick way to see that a set has no tree.
//
// What breaks a cap is nearly always a family of words that differ in one place, such as _ight. A
// tree for a set also solves each subset under the same rules. So if a family in the set has no
// tree, neither has the set; and a family is small, and often in the memo.
#pragma once

#include <unordered_map>

#include "search/search.hpp"

namespace treebuild {

// Whether `guesses` of the `hits` reach all the `words` but `spared` of them.
inline bool covers(Meter& meter, const std::vector<Members>& hits, Members words, int guesses,
                   int spared) {
    const int needed = count_bits(words) - spared;
    if (needed <= guesses) return true;  // Each word hits itself.
    meter.work += hits.size();
    meter.check();
    int most = 0;
    for (Members hit : hits) most = std::max(most, count_bits(hit & words));
    if (most >= needed || most * guesses < needed) return guesses > 0 && most >= needed;

    std::vector<Members> useful;
    int holders[64] = {};
    for (Members hit : hits)
        if (count_bits(hit & words) >= std::max(needed - most * (guesses - 1), 1))
            useful.push_back(hit & words);
    std::sort(useful.begin(), useful.end(), [](Members a, Members b) {
        return count_bits(a) != count_bits(b) ? count_bits(a) > count_bits(b) : a < b;
    });
    useful.erase(std::unique(useful.begin(), useful.end()), useful.end());
    for (Members hit : useful)
        for (; hit; hit &= hit - 1) ++holders[lowest_lane(hit)];

    // The order of the guesses does not matter, so the first may be one that hits the rarest word.
    int rarest = lowest_lane(words);
    for (Members rest = words; rest; rest &= rest - 1)
        if (holders[lowest_lane(rest)] < holders[rarest]) rarest = lowest_lane(rest);
    for (Members hit : useful)
        if (hit >> rarest & 1 && covers(meter, useful, words & ~hit, guesses - 1, spared))
            return true;
    return spared && covers(meter, useful, words & ~(Members{1} << rarest), guesses, 0);
}

// In normal mode, a family's words are found in time exactly if all guesses but the last hit all of
// them but one: until a word is hit, it is with the others that have not been.
inline bool cover_fits(Search& search, const Families::Share& share, int left) {
    Key key = random_key(share.members);
    key ^= random_key(~(std::uint64_t{1} << 57 | share.family));
    LowerBound known;
    Memo& memo = search.team.memo;
    if (memo.find(key, left, known) && (known.exact || known.value)) return known.value == 0;
    const Work start = search.meter.work;
    const auto& hits = search.team.families[share.family].hits(search.game);
    const bool fits = covers(search.meter, hits, share.members, left - 1, 1);
    memo.store(key, left, {fits ? 0 : kNoTree, kNoWord, true}, search.meter.work - start);
    return fits;
}

inline bool is_family(const Game& game, Set set) {
    for (int place = 0; place < game.length; ++place)
        if (std::all_of(set.begin() + 1, set.end(),
                        [&](Word word) { return game.same_without(set[0], word, place); }))
            return true;
    return false;
}

// kNoTree if some family has no tree; what the families miss, if that is the measure; or else 0. It
// may stop at `beta`.
inline Cost family_bound(Search& search, const Position& at, Cost beta = kNoTree) {
    const Team& team = search.team;
    if (!team.uses(kFamilies) || at.policy.is_beam() || at.left == kNoCap || at.left < 2) return 0;
    const bool missed = at.measure() == Measure::missed, normal = search.game.mode == Mode::normal;
    if ((missed || !normal) && at.left == 2) return 0;  // A scan tells more.

    // As many words as there are guesses left can be tried one by one. In normal mode, guesses that
    // each test several letters cope with all but the largest families.
    const int least = normal ? team.threshold(3 * at.left - 2, at.left + 1) : at.left + 1;
    if (at.set.size < least) return 0;
    const auto shares = team.families.in(at.set, least, search.family_scratch);
    if (normal && team.uses(kFamilyCover)) {
        const auto fits = [&](const auto& share) { return cover_fits(search, share, at.left); };
        if (all_of(shares, fits)) return 0;
        if (!missed) return kNoTree;
    }
    if (shares.empty()) return 0;
    if (count_bits(shares[0].members) == at.set.size && at.measure() != Measure::total) return 0;

    // What separate families miss adds up.
    constexpr std::size_t kMostFamilies = 3;
    Cost sum = 0;
    std::vector<Word> taken;
    for (std::size_t i = 0; i < shares.size() && sum < beta && i < kMostFamilies; ++i) {
        std::vector<Word> family = team.families.words(shares[i]);
        drop_if(family, [&](Word word) { return holds(taken, word); });
        if (int(family.size()) <= at.left) continue;
        const Cost value = search.total((missed ? at : at.with(team.fit)).with(set_of(family)));
        if (value) append(taken, family);
        sum = plus(sum, value);
    }
    return sum;
}

// A lower bound on the value if the whole set is one family, or else 0.
//
// A guess leaves all of a family together, but for the few words that it sets apart. If none sets
// apart more than h, now or later, then at most 1 + h(d - 1) words are found within d guesses.
inline Cost peel_bound(Search& search, const Position& at) {
    // Avoided guesses that are barred here may be played later.
    if (!search.team.uses(kPeeling) || at.policy.avoiding || at.set.size < 4 || at.left <= 2 ||
        !is_family(search.game, at.set))
        return 0;
    const int apart = search.scanner.most_parts(at) - 1;
    if (apart == at.set.size - 1) return 0;  // Then it may set apart the last word too.
    return level_bound(at, [&](int place) { return 1 + (place + apart - 1) / apart; });
}

// The largest part of `set` whose words differ in just two places, such as _a_es.
inline std::vector<Word> largest_grid(const Game& game, Set set) {
    std::vector<Word> largest;
    for (int place = 0; place < game.length; ++place)
        for (int other = 0; other < place; ++other) {
            std::unordered_map<std::uint32_t, std::vector<Word>> grids;
            for (Word word : set) {
                auto& grid = grids[game.hash_without(word, place, other)];
                if (grid.push_back(word); grid.size() > largest.size()) largest = grid;
            }
        }
    return largest;
}

// `at` has no tree. Drops words from `words`, which start as its set, for as long as it still has
// none, or if that test is given, for as long as it `fails`. A stop leaves them in that state too.
using Test = std::function<bool(const Position&)>;

inline void shrink(Search& search, const Position& at, std::vector<Word>& words,
                   const Test& fails = {}) {
    const auto keep_if_hopeless = [&](std::vector<Word>& fewer) {
        const Position rest = at.with(set_of(fewer));
        if (!fewer.empty() && (fails ? fails(rest) : !search.fits(rest))) words.swap(fewer);
    };
    std::vector<Word> fewer;
    // A family is the usual cause.
    const Families& families = search.team.families;
    for (const auto& share : families.in(at.set, at.left + 1, search.family_scratch))
        if (int(words.size()) == at.set.size) keep_if_hopeless(fewer = families.words(share));
    for (std::size_t step = words.size() / 2; step; step /= 2)
        for (std::size_t run = (words.size() + step - 1) / step; run-- > 0;) {
            fewer = words;
            fewer.erase(fewer.begin() + run * step,
                        fewer.begin() + std::min(run * step + step, fewer.size()));
            keep_if_hopeless(fewer);
        }
}

inline std::vector<Word> shrunk(Search& search, const Position& at, const Test& fails = {}) {
    std::vector<Word> words(at.set.begin(), at.set.end());
    shrink(search, at, words, fails);
    return words;
}

}  // namespace treebuild
