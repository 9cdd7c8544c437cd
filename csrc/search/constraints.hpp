// Positions where not every tree will do, and the plain positions that bound them.
//
// There are two constraints, and a position may have both.
// - The set may hold *promised* words: words that are not answers, cost nothing, and must be solved
//   within the guesses left plus `spare`.
// - With `within`, a total counts only the trees that miss least by then. The missed measure itself
//   is then taken at `within`, and the guesses left are a cap on its trees.
#pragma once

#include "search/search.hpp"

namespace treebuild {

// The words of `at` that are answers. They come first.
Set answers_of(const Game& game, const Position& at);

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
Position relaxed(const Game& game, const Position& at);

// Whether all the words fit their latest deadline. If not, `at` has no tree.
Position everyone(const Team& team, const Position& at);

// With fewer guesses left for the answers, and as many as before for the promised words.
Position tightened(const Game& game, const Position& at, int left);

// The same problem, without the constraints that plainly cannot bind.
Position simplified(const Game& game, Position at);

// Whether `guess` can win on `set`, or split it.
bool tells(const Game& game, Set set, Word guess);

// The first `count` guesses, by their entropy on `ranked`, after which all of `all` still fit.
std::vector<Word> safe_guesses(Search& search, const Position& ranked, const Position& all,
                               std::size_t count);

}  // namespace treebuild
