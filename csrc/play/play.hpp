// Every decision in a game. Each function here answers the request of its name in solver.hpp, and
// the record that it returns is the one place that lists the reply's fields.
#pragma once

#include <map>

#include "play/guarantee.hpp"
#include "play/openers.hpp"

namespace treebuild {

// The compiled tree that a game follows. Its nodes hold ids.
struct StoredTree {
    StoredTree(WordTable& words, const Rules& played, const Value& tree);

    // The node that these rows lead to, if they all follow the tree and it is for this game.
    const Node* node_after(const Rows& rows) const;

    Node root;
    bool same_game, same_mode;  // As the game that is being played.
    std::size_t forced;         // How many first guesses were fixed.
};

// What the player follows from some position.
struct Plan {
    std::shared_ptr<const Node> node;
    bool final;    // Its branches are followed, and not only its guess.
    bool settled;  // No budget cut short the search for its total.
    bool exact;    // The play that follows has that total.

    // Whether the promise could be kept, with the opener if that is forced, and by which word. It
    // is found with a new plan, and for a branch only if that breaks the promise.
    std::optional<SafeGuess> safe;
};

struct Grade;
struct Opener {
    Id word;
    std::string source;
};

// One caller's game.
struct OpenGame {
    RequestContext& context;
    WordTable& words;
    const Rules rules;
    const Value tables;  // Of openers, for any games.
    std::shared_ptr<const StoredTree> tree;
    std::map<std::string, Plan> plans;                   // By position.
    std::map<Id, std::shared_ptr<const Grade>> openers;  // Those that were reviewed.
    std::optional<Opener> quick_opener;
    std::pair<Ids, std::unique_ptr<Engine>> for_boards;  // Without the words that were refused.
};

// candidates.cpp
Value look(OpenGame& game, const Value& request);
Value check(OpenGame& game, const Value& request);
Value violation(OpenGame& game, const Value& request);
Value played(OpenGame& game, const Value& request);
// The rest of the game. Refuses rows after a win, and rows that no word fits.
Rules rest_of(const Rules& rules, const Rows& rows, const Ids& refused = {});
// The same for a request's rows, which may end with a win. It refuses what `check` does.
Rules checked_rest(OpenGame& game, const Value& request);
std::string explain_no_fit(const Rules& rules, const Rows& rows, const Ids& refused);
// Null if the rows can all be right. Otherwise some that cannot, none of them needlessly.
Value clash_of(const Rules& rules, const Rows& rows, const Ids& refused, bool any_left);

// plan.cpp
Value next(OpenGame& game, const Value& request);
Value keeps(OpenGame& game, const Value& request);
Id players_move(OpenGame& game, const Rows& rows, const Ids& refused);
// The tree's branch, else that of the plan before if it is final, else a new plan.
Plan plan_for(OpenGame& game, const Rows& rows, const Ids& refused, std::optional<Id> opener = {});
// The rest of the game, with the odds that the player gives to words that are not answers.
Rules rest_to_plan(OpenGame& game, const Rows& rows, const Ids& refused);
const Node* child_of(const Node& node, int colours);

// advice.cpp and review.cpp
Value advise(OpenGame& game, const Value& request);
Value review(OpenGame& game, const Value& request);
Value opener(OpenGame& game, const Value& request);

// openers.cpp
Value place(OpenGame& game, const Value& request);
Value fingerprint(OpenGame& game, const Value& request);

// boards.cpp
Value look_at_boards(OpenGame& game, const Value& request);
Value next_on_boards(OpenGame& game, const Value& request);
Value advise_on_boards(OpenGame& game, const Value& request);

// past.cpp and odds.cpp
Value past(OpenGame& game, const Value& request);
Value today(OpenGame& game, const Value& request);

}  // namespace treebuild
