// A game that a caller has opened: its rules, its tree, and the work that is kept for later moves.
#pragma once

#include <map>

#include "play/guarantee.hpp"

namespace treebuild {

// Where every common word is an answer, plurals and past tenses are the likeliest of the rest.
inline bool plurals_count(const Rules& rules) {
    return !any_of(rules.others, [&](Id word) {
        return rules.words->familiarity[word] >= kCommon && !rules.words->is_slur[word];
    });
}

// The `nodes` of a tree file: level by level, with listed numbers. See docs/formats.md.
inline Value flatten(const Game& game, const Node& tree) {
    std::vector<const Node*> nodes{&tree};
    for (std::size_t i = 0; i < nodes.size(); ++i) {
        for (const Node& child : nodes[i]->children) nodes.push_back(&child);
        std::sort(nodes.end() - nodes[i]->children.size(), nodes.end(),
                  [](const Node* a, const Node* b) { return a->feedback < b->feedback; });
    }
    const auto column = [&](auto field) {
        return Value(mapped(nodes, [&](const Node* node) { return Value(field(node)); }));
    };
    return record({{"guess", column([&](const Node* node) { return game.listed[node->guess]; })},
                   {"feedback", column([](const Node* node) { return node->feedback; })},
                   {"children", column([](const Node* node) { return node->children.size(); })},
                   {"wins", column([](const Node* node) { return node->wins; })}});
}

// `words` has the word for each listed number.
inline Node unflatten(const Value& columns, const std::vector<Word>& words) {
    const auto guess = columns["guess"].numbers<int>(), wins = columns["wins"].numbers<int>();
    const auto feedback = columns["feedback"].numbers<int>();
    const auto children = columns["children"].numbers<int>();
    Node tree;
    std::vector<Node*> nodes{&tree};
    for (std::size_t i = 0; i < nodes.size(); ++i) {
        *nodes[i] = {words[guess[i]], wins[i] != 0, feedback[i], std::vector<Node>(children[i])};
        for (Node& child : nodes[i]->children) nodes.push_back(&child);
    }
    return tree;
}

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
    OpenGame(RequestContext& shared, WordTable& table, const Value& request)
        : context(shared),
          words(table),
          tables(request["tables"]),
          listed(words, request["game"]),
          rules(listed) {
        words.spellings = request["spellings"];
        words.familiarity = request["familiarity"].numbers<int>();
        words.familiarity.resize(words.is_slur.size());
        for (Id slur : words.add_all(request["slurs"])) words.is_slur[slur] = true;
        words.plurals_count = plurals_count(rules);

        const Value given = request["tree"];
        if (!given.given()) return;
        const bool same_game = !given["game"].given();
        const Rules compiled = same_game ? rules : Rules(words, given["game"]);
        const Ids ids = compiled.accepted();
        tree = std::make_shared<StoredTree>(
            StoredTree{unflatten(given["nodes"], {ids.begin(), ids.end()}), same_game,
                       compiled.mode == rules.mode, std::size_t(given["forced"].integer())});
    }

    // For another thread, with its plans.
    OpenGame(RequestContext& own, const OpenGame& other)
        : context(own),
          words(other.words),
          tables(other.tables),
          listed(other.listed),
          rules(other.rules),
          tree(other.tree) {
        cache.plans = other.cache.plans;
    }

    // Plays by other odds from now on.
    void play_by(Rules changed) {
        if (changed.has_odds_of(rules)) return;
        rules = std::move(changed), cache = {};
        words.plurals_count = plurals_count(rules);
    }

    // Refuses a game that has no tree.
    const StoredTree& followed() const {
        if (!tree) throw Refusal{"the game was opened without a tree", "request"};
        return *tree;
    }

    bool tree_fits() const { return tree && tree->same_game && rules.has_odds_of(listed); }

    // Where the rows lead, if they all follow the tree and it was compiled for these rules.
    const Node* tree_node(const Rows& rows, const Ids& refused) const {
        const Node* node = refused.empty() && tree_fits() ? &tree->root : nullptr;
        for (Row row : rows)
            node = node && node->guess == row.word ? node->child(row.colours) : nullptr;
        return node;
    }

    // For the long jobs. It keeps what one has proved for the next.
    Engine& engine() {
        if (!cache.for_jobs) cache.for_jobs = std::make_unique<Engine>(context, rules);
        return *cache.for_jobs;
    }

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
