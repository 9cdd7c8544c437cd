// Every opener's exact total, from a table that scripts/make_openers.py specifies and makes.
#pragma once

#include "play/rules.hpp"

namespace treebuild {

// Stands for all that affects a game's totals.
std::string fingerprint_of(const Rules& rules);

// Where an opener stands among some others.
struct Standing {
    Id word;
    std::size_t place, among;  // 1 plus the number of better ones, and how many there are.
    double mean;
};

class Openers {
public:
    // That of `tables`, a list of texts, which names this game.
    static std::optional<Openers> find(const Rules& rules, const Value& tables);

    Cost total(Id word) const { return totals_[word]; }
    int worst(Id word) const { return worsts_[word]; }  // 0 but for the leaders.
    Standing standing(Id word, const Ids& field) const;
    Standing standing(Id word) const { return standing(word, rules_->accepted()); }

private:
    explicit Openers(const Rules& rules) : rules_(&rules) {}

    const Rules* rules_;
    std::vector<Cost> totals_;
    std::vector<int> worsts_;
};

}  // namespace treebuild
