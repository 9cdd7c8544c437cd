// A game that a caller has opened: its rules, its tree, and the work that is kept for later moves.
#pragma once

#include <map>

#include "play/guarantee.hpp"

namespace treebuild {

// The `nodes` of a tree file: level by level, with listed numbers. See docs/formats.md.
Value flatten(const Game& game, const Node& tree);
// `words` has the word for each listed number.
Node unflatten(const Value& columns, const std::vector<Word>& words);

// The compiled tree that a game follows. Its nodes hold ids.
struct StoredTree {
    Node root;
    bool same_game, same_mode;  // As the game that was opened.
    std::size_t forced;         // How many first guesses were fixed.
};

// What the player follows from some position.
struct Plan {
    std::shared_ptr<const Node> node;
    bool final;    // Its branches are followed, and not only its guess.
    bool settled;  // No budget cut short the search for its total.
    bool exact;    // The play that follows has that total.

    // A guess that keeps the promise, where only the opener was tried if that is forced. A branch
    // of a tree or of an earlier plan has had no such search.
    std::optional<SafeGuess> safe;
};

struct Grade;
struct Opener {
    Id word;
    std::string source;
};

struct OpenGame {
    OpenGame(RequestContext& shared, WordTable& table, const Value& request);
    OpenGame(RequestContext& own, const OpenGame& other);  // For another thread, with its plans.

    // Plays by other odds from now on.
    void play_by(Rules changed);

    const StoredTree& followed() const;  // Refuses a game that has no tree.
    bool tree_fits() const { return tree && tree->same_game && rules.has_odds_of(listed); }
    // Where the rows lead, if they all follow the tree and it was compiled for these rules.
    const Node* tree_node(const Rows& rows, const Ids& refused) const;

    Engine& engine();  // For the long jobs. It keeps what one has proved for the next.

    RequestContext& context;
    WordTable& words;
    const Value tables;  // Of openers, for any games.
    const Rules listed;  // As the game was opened.
    Rules rules;         // The same, or with the odds that past answers give.
    std::shared_ptr<const StoredTree> tree;

    // What holds as long as the rules do.
    struct Cache {
        std::map<std::string, Plan> plans;                   // By position.
        std::size_t planned = 0;                             // About how many words those have.
        std::map<Id, std::shared_ptr<const Grade>> openers;  // Those that were reviewed.
        std::optional<Opener> quick_opener;
        std::unique_ptr<Engine> for_jobs;
        std::unique_ptr<Engine> of_last_plan;  // Advice can start from what it has proved.
        std::pair<Ids, std::unique_ptr<Engine>> for_boards;  // Without the words that were refused.
    } cache;
};

}  // namespace treebuild
