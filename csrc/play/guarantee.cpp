#include "play/guarantee.hpp"

namespace treebuild {

static void add_solved(const Node& node, Needed& found, int depth) {
    if (node.wins) found.emplace_back(node.guess, depth);
    for (const Node& child : node.children) add_solved(child, found, depth + 1);
}

Needed solved(const Node& plan) {
    Needed found;
    add_solved(plan, found, 1);
    return found;
}

Outlook outlook(const Rules& rules, const Rules& rest, std::size_t played, const Needed& needed) {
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

SafeGuess safe_guess_of(const Engine& engine, Safe found) {
    if (found.value_or(kNoWord) == kNoWord) return {found.has_value()};
    return {true, engine.id(*found)};
}

Guarantee guarantee_of(std::optional<bool> move_is_safe, SafeGuess any, const char* why) {
    if (move_is_safe == true) return {};
    if (!any.word) return {any.settled ? Guarantee::kLost : Guarantee::kUnknown};
    return {move_is_safe == false ? Guarantee::kWaived : Guarantee::kUnknown, any.word, why};
}

Value Guarantee::fields(const WordTable& words) const {
    const char* const names[] = {"kept", "lost", "waived", "unknown"};
    return record({{"guarantee", names[kind]},
                   {"instead", instead ? words.text(*instead) : Value()},
                   {"why", when(instead.has_value(), why)}});
}

}  // namespace treebuild
