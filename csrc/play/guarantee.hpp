// What a move guarantees. A game promises to solve its answers in time, and with `never_lose` its
// other words too. `outlook` says whether a plan does that, and `guarantee_of` whether any could.
#pragma once

#include "play/engine.hpp"
#include "tasks/quick_plan.hpp"

namespace treebuild {

using Needed = std::vector<std::pair<Id, int>>;  // Words, and the guesses that each takes.
Needed solved(const Node& plan);

// Which words are sure to be solved in time, from most to fewest.
enum class Assurance { promised_words, answers, none };

// What a plan comes to. The weights, the total and `worst` are those of the candidates.
struct Outlook {
    Assurance assurance = Assurance::promised_words;
    Cost weight = 0, total = 0;
    Cost losing = 0, missed = 0;  // The weight that is late for the game, and for `within`.
    int worst = 0, worst_of_all = 0;
    int at_risk = 0;  // How many words are late, candidates or not.
};

// `rest` is what is left of `rules` after so many guesses were `played`.
Outlook outlook(const Rules& rules, const Rules& rest, std::size_t played, const Needed& needed);

// The result of a search for a guess that keeps the promise.
struct SafeGuess {
    bool settled = false;  // If not, the budget ran out first.
    std::optional<Id> word = {};
};
SafeGuess safe_guess_of(const Engine& engine, Safe found);

struct Guarantee {
    enum Kind {
        kKept,     // The move keeps the promise.
        kLost,     // No move can.
        kWaived,   // The move does not, but `instead` would.
        kUnknown,  // The budget did not tell.
    };
    Kind kind = kKept;
    std::optional<Id> instead = {};
    const char* why = "";  // Why `instead` is not the move.

    Value fields(const WordTable& words) const;
};

// From whether the move keeps the promise, if that is known, and whether `any` guess does.
Guarantee guarantee_of(std::optional<bool> move_is_safe, SafeGuess any, const char* why);

}  // namespace treebuild
