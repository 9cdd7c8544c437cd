// The search over the guesses of one position.
#pragma once

#include <optional>

#include "search/search.hpp"

namespace treebuild {

class Turn {
public:
    Turn(Search& search, const Position& position)
        : at(position), search_(search), scope_(search.arena) {}

    // Solves `part`, whose position this is. With `keep_ties`, `choices` ends up holding each guess
    // of `at.table` that may reach the total.
    Cost minimise(Part& part, Cost beta, bool keep_ties);

    Position at;  // With the node's own table, once it has one.
    std::vector<Choice> choices;

private:
    void list_choices(Choice hint);
    void find_any_fit();
    void try_choices();
    bool found_in_window();
    void attempt(Search& search, Choice& choice, const Cells* cells = nullptr);

    Search& search_;
    const Arena::Scope scope_;
    std::unique_ptr<Table> table_;
    std::optional<Sieve> sieve_;
    Cost floor_ = 0, slack_ = 0;
    std::atomic<Cost> best_{0};
    Word best_guess_ = kNoWord;
    std::mutex mutex_;
};

}  // namespace treebuild
