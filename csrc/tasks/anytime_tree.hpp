// The best tree so far for fixed first guesses, and how it gets better.
#pragma once

#include "tasks/opening.hpp"

namespace treebuild {

class AnytimeTree {
public:
    AnytimeTree(Search& search, const Position& start, const std::vector<Word>& forced,
                bool shown = true);

    // Finds the best tree that the start's policy allows. If that takes long, some whole tree is
    // held early. Only one thread may be at work when this is called.
    void complete(Search& search);

    // The same result, for first guesses that are known to have a tree, and with no stand-in.
    void finish(Search& search);

    // Gives each branch some tree, or shows that it has none.
    void fit(Search& search);

    // Gives each branch its part-count bound, or better if the search has proved better.
    void raise_bounds(Search& search);

    const Node& tree() const { return opening_.tree; }
    Score score() const;  // Of `tree`; none until it is whole.

    // `primary` bounds that of every tree with these first guesses, and `total` the best one's.
    Score bound() const;

    // The smallest branch that is proven to have no tree, or null.
    const Branch* hopeless() const;

private:
    struct State {
        Score score = Score::none(), bound;
        bool final = false;  // No search that is still to come could do better.
    };
    bool done() const;
    Position position(std::size_t branch) const;
    void for_open_branches(Search& search, const std::function<void(Search&, std::size_t)>& work);
    void offer(std::size_t branch, Node tree, bool last);
    void settle_primary(Search& search, bool planting);
    void improve(Search& search, Policy policy, bool last);
    bool round(Search& search, const std::function<void()>& step, Work budget = kUnlimited);
    void show() const;

    const Game& game_;
    const Position start_;
    Opening opening_;
    std::vector<State> states_;     // By branch.
    const OnProgress on_progress_;  // Empty unless its progress is shown.
    std::mutex mutex_;
    int cap_;  // For the answers. Where the worst case comes first, it is lowered to the least.
    Work shown_ = 0;
    bool may_halt_ = false;
};

}  // namespace treebuild
