// The move on several boards. It depends on the position alone, since every search is held to a
// budget of work.
#pragma once

#include <optional>

#include "boards/expectimax.hpp"
#include "tasks/tasks.hpp"

namespace treebuild {

struct BoardsChoice {
    Word guess;
    Range value;  // Until it is searched, `high` is an estimate.
    bool searched = false;
    std::optional<double> risk;  // Of losing, with the safest play that was found.

    bool is_exact() const { return searched && value.is_exact(); }
};

struct Decision {
    std::vector<BoardsChoice> options;  // The move, and then the next best.
    bool proven = false;       // No guess is safer than the first, or as safe with less waste.
    std::optional<bool> sure;  // Whether the first wins whatever the secrets are, if known.
    Safe instead;              // If not, a guess that does.
};

struct BoardsQuery {
    Boards at;  // Only its sets, boards and `spare` need be given.
    const Objective& odds;
    bool capped;
    Word forced = kNoWord;
    std::size_t top = 1;
    Work effort = 1;  // Multiplies the budgets.
    double deadline = Limits{}.seconds;
    bool brief = false;  // Only the word is wanted.
};

Decision decide(Search& search, const BoardsQuery& query);

// The plain rule of thumb: a known word, or else the most entropy, summed over the boards.
Word most_entropy(Search& search, const BoardsQuery& query);

}  // namespace treebuild
