// Positions where not every tree will do, and the plain positions that bound them.
//
// There are two constraints, and a position may have both.
// - The set may hold *promised* words: words that are not answers, cost nothing, and must be solved
//   within the guesses left plus `spare`.
// - With `within`, a total counts only the trees that miss least by then. The missed measure itself
//   is then taken at `within`, and the guesses left are a cap on its trees.
#pragma once

#include "search/killers.hpp"
#include "search/search.hpp"

namespace treebuild {

// The words of `at` that are answers. They come first.
inline Set answers_of(const Game& game, const Position& at) {
    const Word* end = std::lower_bound(at.set.begin(), at.set.end(), game.answers);
    return {at.set.items, int(end - at.set.begin())};
}

inline bool counts_wins(const Position& at) { return at.within != kNoCap; }

inline bool has_promised(const Game& game, const Position& at) {
    return at.set[at.set.size - 1] >= game.answers;
}

// Whether the plain search can take `at` as it is.
inline bool is_plain(const Game& game, const Position& at) {
    return at.within == kNoCap && !has_promised(game, at);
}

// The answers alone, with no constraint. Every tree for `at` is one for this, so its value is a
// lower bound. There must be an answer.
inline Position relaxed(const Game& game, const Position& at) {
    Position plain = at.with(answers_of(game, at));
    if (at.measure() == Measure::missed && at.within != kNoCap) plain.left = at.within;
    plain.within = kNoCap, plain.spare = 0;
    return plain;
}

// Whether all the words fit their latest deadline. If not, `at` has no tree.
inline Position everyone(const Team& team, const Position& at) {
    Position all = at.with(team.fit).with(Policy{});
    if (has_promised(team.game, at)) all.left += at.spare;
    all.within = kNoCap, all.spare = 0;
    return all;
}

// With fewer guesses left for the answers, and as many as before for the promised words.
inline Position tightened(const Game& game, const Position& at, int left) {
    Position tight = at.with_left(left);
    if (has_promised(game, at)) tight.spare += at.left - left;
    return tight;
}

// The same problem, without the constraints that plainly cannot bind.
// A guess that tells anything leaves fewer words, so no tree worth having takes more guesses than
// the set has words. A deadline that far off cannot bind.
inline Position simplified(const Game& game, Position at) {
    const Set answers = answers_of(game, at);
    if (!answers.size) return at;
    if (at.left == kNoCap || at.set.size <= at.left + at.spare) at = at.with(answers);
    const int size = at.set.size;
    if (size == answers.size) at.spare = 0;
    // Of two answers, guessing the heavier first is best by every measure.
    const bool pair = size == answers.size && size <= 2;
    if (at.measure() == Measure::missed) {
        const bool free = size == answers.size && (at.left == kNoCap || size <= at.left);
        // A beam's choices are not those of a scan, so a beam stays constrained.
        return free && (pair || at.policy.is_exact()) ? relaxed(game, at) : at;
    }
    if (pair || at.within <= 0 || at.within >= std::min(at.left, size)) at.within = kNoCap;
    return at;
}

// Whether `guess` can win on `set`, or split it.
inline bool tells(const Game& game, Set set, Word guess) {
    const int first = game.feedback(guess, set[0]);
    const auto differs = [&](Word word) { return game.feedback(guess, word) != first; };
    return set[0] == guess || std::any_of(set.begin() + 1, set.end(), differs);
}

// The first `count` guesses, by their entropy on `ranked`, after which all of `all` still fit.
inline std::vector<Word> safe_guesses(Search& search, const Position& ranked, const Position& all,
                                      std::size_t count) {
    std::vector<Word> safe;
    Killers killers(search, all);
    std::size_t tried = 0;
    for (std::size_t most = count; safe.size() < count; most *= 32) {
        const std::vector<Word> guesses =
            ranked.set.size == 1
                ? std::vector<Word>{ranked.set[0]}
                : search.entropy.best(ranked.with(search.team.root.get()),
                                      int(std::min<std::size_t>(most, kNoWord)), search.scanner);
        for (; tried < guesses.size() && safe.size() < count; ++tried) {
            const Word guess = guesses[tried];
            if (killers.rule_out(guess)) continue;
            if (search.play(all, guess, kNoTree) == 0)
                safe.push_back(guess);
            else if (all.left >= 3 && search.team.uses(kKillers))
                killers.learn(guess);
        }
        if (guesses.size() < most) break;
    }
    return safe;
}

}  // namespace treebuild
