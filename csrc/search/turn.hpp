// The search over the guesses of one position.
#pragma once

#include <optional>

#include "search/cells.hpp"
#include "search/symmetry.hpp"

namespace treebuild {

// What every such search does: it tries guesses against the best so far, which threads share.
class Contest {
public:
    Position at;  // With the node's own table, once it has one.

protected:
    Contest(Search& search, const Position& position)
        : at(position), search_(search), scope_(search.arena) {}
    ~Contest() = default;

    // Raises the choice's bound: to its value if that is under `best`, and else to at least `best`.
    virtual void play(Search& search, Choice& choice, Cost best, const Cells* cells) const = 0;

    // Whether some guess could still do better than the best one.
    bool undecided() const { return best_ > floor_; }

    // Plays a choice if it could be the best, and keeps it if it is.
    void attempt(Search& search, Choice& choice, const Cells* cells = nullptr);

    // The same for each of these choices, on every free thread. `tabled` is for their cells.
    void attempt_all(const Position& tabled, Choice* first, Choice* last);

    // Gives `at` a table for the words of `words`, if it has none and there is room.
    bool take_table(const Position& words);

    Search& search_;
    Cost floor_ = 0;
    std::atomic<Cost> best_{0};
    Word best_guess_ = kNoWord;

private:
    const Arena::Scope scope_;
    std::unique_ptr<Table> table_;
    std::mutex mutex_;
};

// For a plain position.
class Turn final : public Contest {
public:
    Turn(Search& search, const Position& position) : Contest(search, position) {}

    // Solves `part`, whose position this is. With `keep_ties`, `choices` ends up holding each guess
    // of `at.table` that may reach the total, or else the first that is like it.
    Cost minimise(Part& part, Cost beta, bool keep_ties);

    std::vector<Choice> choices;

private:
    void play(Search& search, Choice& choice, Cost best, const Cells* cells) const override;
    void list_choices(Choice hint);
    void fit_by_conflicts();
    void find_any_fit();
    void try_choices();
    bool found_in_window();

    std::optional<Sieve> sieve_;
    Cost slack_ = 0;
};

}  // namespace treebuild
