#include "tasks/tree.hpp"

namespace treebuild {

Columns flatten(const Game& game, const Node& tree) {
    Columns columns;
    std::vector<const Node*> nodes{&tree};
    for (std::size_t i = 0; i < nodes.size(); ++i) {
        const Node& node = *nodes[i];
        columns.guess.push_back(game.listed[node.guess]);
        columns.feedback.push_back(node.feedback);
        columns.children.push_back(int(node.children.size()));
        columns.wins.push_back(node.wins);
        for (const Node& child : node.children) nodes.push_back(&child);
        std::sort(nodes.end() - columns.children.back(), nodes.end(),
                  [](const Node* a, const Node* b) { return a->feedback < b->feedback; });
    }
    return columns;
}

Node unflatten(const Game& game, const Columns& columns) {
    Node tree;
    std::vector<Node*> nodes{&tree};
    for (std::size_t i = 0; i < nodes.size(); ++i) {
        *nodes[i] = {game.numbered[columns.guess[i]], columns.wins[i], columns.feedback[i],
                     std::vector<Node>(columns.children[i])};
        for (Node& child : nodes[i]->children) nodes.push_back(&child);
    }
    return tree;
}

}  // namespace treebuild
