#include "play/open_game.hpp"

namespace treebuild {

Value flatten(const Game& game, const Node& tree) {
    std::vector<const Node*> nodes{&tree};
    for (std::size_t i = 0; i < nodes.size(); ++i) {
        for (const Node& child : nodes[i]->children) nodes.push_back(&child);
        std::sort(nodes.end() - nodes[i]->children.size(), nodes.end(),
                  [](const Node* a, const Node* b) { return a->feedback < b->feedback; });
    }
    const auto column = [&](auto field) {
        Value::List values(nodes.size());
        std::transform(nodes.begin(), nodes.end(), values.begin(), field);
        return Value(std::move(values));
    };
    return record({{"guess", column([&](const Node* node) { return game.listed[node->guess]; })},
                   {"feedback", column([](const Node* node) { return node->feedback; })},
                   {"children", column([](const Node* node) { return node->children.size(); })},
                   {"wins", column([](const Node* node) { return node->wins; })}});
}

Node unflatten(const Value& columns, const std::vector<Word>& words) {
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

// Where every common word is an answer, plurals and past tenses are the likeliest of the rest.
static bool plurals_count(const Rules& rules) {
    return !how_many(rules.others, [&](Id word) {
        return rules.words->familiarity[word] >= kCommon && !rules.words->is_slur[word];
    });
}

OpenGame::OpenGame(RequestContext& shared, WordTable& table, const Value& request)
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

OpenGame::OpenGame(RequestContext& own, const OpenGame& other)
    : context(own),
      words(other.words),
      tables(other.tables),
      listed(other.listed),
      rules(other.rules),
      tree(other.tree) {
    cache.plans = other.cache.plans;
}

void OpenGame::play_by(Rules changed) {
    if (changed.has_odds_of(rules)) return;
    rules = std::move(changed), cache = {};
    words.plurals_count = plurals_count(rules);
}

const StoredTree& OpenGame::followed() const {
    if (!tree) throw Refusal{"the game was opened without a tree", "request"};
    return *tree;
}

const Node* OpenGame::tree_node(const Rows& rows, const Ids& refused) const {
    const Node* node = refused.empty() && tree_fits() ? &tree->root : nullptr;
    for (Row row : rows)
        node = node && node->guess == row.word ? node->child(row.colours) : nullptr;
    return node;
}

Engine& OpenGame::engine() {
    if (!cache.for_jobs) cache.for_jobs = std::make_unique<Engine>(context, rules);
    return *cache.for_jobs;
}

}  // namespace treebuild
