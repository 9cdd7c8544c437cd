// The searches that end in a tree, a sheet, advice or a proof. Each file explains its own.
#pragma once

#include "tasks/opening.hpp"
#include "tasks/rank.hpp"

namespace treebuild {

// build.cpp
// Up to `count` guesses that reach the position's total with the smallest worst case, by tie
// rank. Empty if the total is not under `beta`.
std::vector<Word> best_guesses(Search& search, Turn& turn, Cost beta, std::size_t count);

struct Built {
    Outcome outcome;
    Node tree;
};

// The best tree, if its total is under `beta`. Branches that hold no answer are left out.
Built build(Search& search, const Position& at, Cost beta);

// The best tree that starts with `guess`, which must have one.
Node build_after(Search& search, const Position& at, Word guess);

// Quickly, some tree that reaches the value of `at`, for a measure other than the total. There must
// be one. Branches that hold no answer are left out.
Node any_tree(Search& search, const Position& at);

// fallback_extend.cpp
struct FallbackEffort {
    bool thorough = true;  // If not, take the first guess that comes to hand.
    Set promised;          // These can be solved within the cap, and must be.
    int retie_from = -1;   // From this depth on, a guess may give way to one that ties with it.
    double price = 0;  // Or to one that adds this much to the total for each unit of weight saved.
};

// `node` solves `answers` and comes to solve `extra` too. The two positions differ only in their
// sets and objectives.
void extend(Search& search, Node& node, const Position& answers, const Position& extra,
            FallbackEffort effort);

// compile.cpp
struct CompileOptions {
    std::vector<Word> forced;    // Empty to find the best opener.
    std::vector<Word> fallback;  // Other words to solve too, promised ones included.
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

// advise.cpp
struct Advice {
    Ending ending = Ending::finished;
    bool promise_kept = true;  // If not, no tree solves the promised words, which are left out.
    bool within_cap = true;    // If not, no tree fits the cap, and the totals are those without it.
    std::vector<ScoredGuess> guesses;
};

// The `top` best of the guesses that split the set; or if `field` is not empty, all of its guesses.
// The `lead`, if there is one, is tried first, and is the best so far until then.
Advice advise(Search& search, Position start, std::size_t top, const std::vector<Word>& field,
              Word lead, Limits limits);

// quick_plan.cpp
// A guess after which every word is still solved in time; kNoWord if it is proven that there is
// none; nothing if the budget did not tell.
using Safe = std::optional<Word>;

// In time is within the cap, or without one, while wins count. A `forced` guess is the only one
// tried. A `budget` takes the place of the player's.
Safe safe_guess(Search& search, const Position& at, Word forced = kNoWord, Work budget = 0);

struct QuickPlan {
    Node tree;
    Safe safe;     // As `safe_guess` gives it.
    bool exact;    // No tree keeps more of the promise, or as much with a better score.
    bool settled;  // No tree that keeps the same words has a better score.
};

// The tree solves the `fallback` words too, which include the promised ones.
QuickPlan quick_plan(Search& search, const Position& start, Word forced, Set fallback);

// sheet.cpp
struct Sheet {
    std::vector<Cost> totals;  // With one word, with two, and so on; or kNoTree.
    bool proven;               // No other words beat the last.

    // For each branch with a choice to make, its feedback and the words that do best there.
    std::vector<std::pair<int, std::vector<Word>>> seconds;
};

// Each total is exact for its words, which are forced, with the best play after them. Where there
// are too many sets to try, the words are the best that a local search finds, the same on any
// machine. It stops short of `count` once more cannot help. `start` must be plain, in normal mode.
Sheet make_sheet(Search& search, const Position& start, Word opener, std::size_t count);

// proof_constrained.cpp
// The columns of a certificate; docs/formats.md describes them.
struct Proof {
    std::vector<std::uint32_t> sizes, contexts, citation_counts, cited, context_parents, roots;
    std::vector<std::uint8_t> lefts, withins;
    std::vector<Cost> bounds, misses;
    std::vector<Word> order, members, citing_guesses, context_guesses;
};

// The proof that no tree that starts with `forced` beats `score`, which must be the best.
Proof prove_score(Search& search, const Position& start, const std::vector<Word>& forced,
                  Score score);

// The proof that `at`, which follows `played`, has no tree.
Proof prove_no_tree(Search& search, const Position& at, const std::vector<Word>& played);

}  // namespace treebuild
