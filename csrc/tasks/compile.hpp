// From a game to a tree: with given first guesses, or with the best opener.
#pragma once

#include "tasks/score.hpp"

namespace treebuild {

struct CompileOptions {
    std::vector<Word> forced;  // Empty to find the best opener.
    std::vector<Word>
        fallback;      // Other words that the tree is to solve too, promised ones included.
    double price = 0;  // What the total may rise by for each obscure one brought within the cap.
    Limits limits;     // For the search. Fallback words come after it.

    // If not 0, this much work goes to finding any tree before the limit on work starts. Where
    // there is none, no time is spent on saying why.
    Work fit_budget = 0;
};

struct Compiled {
    Outcome outcome = Outcome::none_under_limit;
    Ending ending = Ending::finished;

    Node tree;
    Score score = Score::none();
    Score bound;  // For the forced guesses, or for all openers if there are none.
    bool proven = false, best_opener_proven = false;
    bool traded = false;  // The total was raised for fallback words.

    // If there is no tree: after `played`, none solves these words.
    std::vector<Word> played, hopeless;
};

Compiled compile(Search& search, const Position& start, const CompileOptions& options);

}  // namespace treebuild
