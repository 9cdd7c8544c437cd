// Every opener's exact total, from a table that scripts/make_openers.py specifies and makes.
#pragma once

#include "play/rules.hpp"
#include "tasks/score.hpp"

namespace treebuild {

// Stands for all that affects a game's totals.
std::string fingerprint_of(const Rules& rules);

// Where an opener stands among some others.
struct Standing {
    Id word;
    std::size_t place, among;  // 1 plus the number of better ones, and how many there are.
    double mean;               // Without the cap, unless it
    bool fits;                 // has a tree within that.
};

class Openers {
public:
    // That of `tables`, a list of texts, which names this game.
    static std::optional<Openers> find(const Rules& rules, const Value& tables);

    bool fits(Id word) const { return totals_[word] > 0; }
    Cost total(Id word) const { return fits(word) ? totals_[word] : kNoTree; }
    Score score(Id word) const { return fits(word) ? Score{0, total(word)} : Score::none(); }
    double mean(Id word) const {
        return double(std::abs(totals_[word])) / double(rules_->weight());
    }
    int worst(Id word) const { return worsts_[word]; }  // 0 but for the leaders.
    Standing standing(Id word) const;

private:
    explicit Openers(const Rules& rules) : rules_(&rules) {}

    const Rules* rules_;
    std::vector<Cost> totals_;  // Negative for a total without the cap.
    std::vector<int> worsts_;
};

}  // namespace treebuild
