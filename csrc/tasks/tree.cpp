#include "tasks/tree.hpp"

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

}  // namespace treebuild
