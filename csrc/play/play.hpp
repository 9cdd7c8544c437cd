// Every decision in a game. Each function that takes a request answers one of
// protocol/requests.cpp.
#pragma once

#include "play/open_game.hpp"
#include "play/openers.hpp"

namespace treebuild {

// candidates.cpp
Value look(OpenGame& game, const Value& request);
Value check(OpenGame& game, const Value& request);
Value violation(OpenGame& game, const Value& request);
Value played(OpenGame& game, const Value& request);
// The rest of the game. Refuses rows after a win, and rows that no word fits.
Rules rest_of(const Rules& rules, const Rows& rows, const Ids& refused = {});
// The same for a request's rows, which may end with a win. It refuses what `check` does.
Rules checked_rest(OpenGame& game, const Value& request, bool any_word);
std::string explain_no_fit(const Rules& rules, const Rows& rows, const Ids& refused);
// Null if the rows can all be right. Otherwise some that cannot, none of them needlessly.
Value clash_of(const Rules& rules, const Rows& rows, const Ids& refused, bool any_left);

// plan.cpp
Value next(OpenGame& game, const Value& request);
Value opening_guarantee(OpenGame& game, const Value& request);
Id players_move(OpenGame& game, const Rows& rows, const Ids& refused);
// The tree's branch, else that of the plan before if it is final, else a new plan.
Plan plan_for(OpenGame& game, const Rows& rows, const Ids& refused, std::optional<Id> opener = {});
// The rest of the game, with the odds that the player gives to words that are not answers.
Rules rest_to_plan(OpenGame& game, const Rows& rows, const Ids& refused);

// status.cpp
Value status(OpenGame& game, const Value& request);
// On each word that was `played` and is unknown, or illegal after the `rows` before it.
std::vector<std::string> remarks_on(const Rules& rules, const Ids& played, const Rows& rows);

// advice.cpp and review.cpp
Value advise(OpenGame& game, const Value& request);
Value review(OpenGame& game, const Value& request);
Value opener(OpenGame& game, const Value& request);

// openers.cpp
Value place(OpenGame& game, const Value& request);
Value opener_totals(OpenGame& game, const Value& request);
Value fingerprint(OpenGame& game, const Value& request);

// boards.cpp
Value look_at_boards(OpenGame& game, const Value& request);
Value next_on_boards(OpenGame& game, const Value& request);
Value advise_on_boards(OpenGame& game, const Value& request);

// past.cpp and odds.cpp
int days_between(const std::string& from, const std::string& to);  // Both like 2025-05-21.
Value past(OpenGame& game, const Value& request);
Value today(OpenGame& game, const Value& request);

}  // namespace treebuild
