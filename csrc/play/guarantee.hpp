// What a move guarantees. A game promises to solve its answers in time, and with `never_lose` its
// other words too. `outlook` says whether a plan does that, and `guarantee_of` whether any could.
#pragma once

#include "play/engine.hpp"

namespace treebuild {

using Needed = std::vector<std::pair<Id, int>>;  // Words, and the guesses that each takes.

inline void add_solved(const Node& node, Needed& found, int depth) {
    if (node.wins) found.emplace_back(node.guess, depth);
    for (const Node& child : node.children) add_solved(child, found, depth + 1);
}

inline Needed solved(const Node& plan) {
    Needed found;
    add_solved(plan, found, 1);
    return found;
}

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
inline Outlook outlook(const Rules& rules, const Rules& rest, std::size_t played,
                       const Needed& needed) {
    Outlook seen;
    for (const auto& [word, guesses] : needed) {
        const bool late = rules.is_late(played + guesses);
        if (late && rules.promises(word))
            seen.assurance = std::max(seen.assurance,
                                      rules.weight_of(word) ? Assurance::none : Assurance::answers);
        seen.at_risk += late, seen.worst_of_all = std::max(seen.worst_of_all, guesses);
        const std::optional<Cost> weight = rest.weight_of(word);
        if (!weight) continue;
        seen.weight += *weight, seen.total += *weight * guesses;
        seen.losing += late ? *weight : 0;
        seen.missed += rest.within && guesses > rest.within ? *weight : 0;
        seen.worst = std::max(seen.worst, guesses);
    }
    return seen;
}

// The result of a search for a guess that keeps the promise.
struct SafeGuess {
    bool settled = false;  // If not, the budget ran out first.
    std::optional<Id> word = {};
};

inline SafeGuess safe_guess_of(const Engine& engine, Safe found) {
    if (found.value_or(kNoWord) == kNoWord) return {found.has_value()};
    return {true, engine.id(*found)};
}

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

    Value fields(const WordTable& words) const {
        const char* const names[] = {"kept", "lost", "waived", "unknown"};
        return record({{"guarantee", names[kind]},
                       {"instead", instead ? words.text(*instead) : Value()},
                       {"why", when(instead.has_value(), why)}});
    }
};

// From whether the move keeps the promise, if that is known, and whether `any` guess does.
inline Guarantee guarantee_of(std::optional<bool> move_is_safe, SafeGuess any, const char* why) {
    if (move_is_safe == true) return {};
    if (!any.word) return {any.settled ? Guarantee::kLost : Guarantee::kUnknown};
    return {move_is_safe == false ? Guarantee::kWaived : Guarantee::kUnknown, any.word, why};
}

}  // namespace treebuild
