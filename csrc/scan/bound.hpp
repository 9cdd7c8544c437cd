// The part-count bound, for all guesses at once: see loss_bound in objective.hpp.
#pragma once

#include "game/objective.hpp"
#include "scan/sweep.hpp"

namespace treebuild {

struct Choice {
    Cost bound;
    Word guess;
    bool scanned = false;  // The bound is still the part-count bound.

    bool operator<(const Choice& other) const {
        return bound != other.bound ? bound < other.bound : guess < other.guess;
    }
};

// The bound without a scan, from the most parts that any guess makes of the table's words.
inline Cost inherited_bound(const Position& at) {
    const int parts = at.table->most_parts();
    if (allows_no_loss(at)) return at.set.size > parts ? kNoTree : 0;
    if (!loss_binds(at)) return 0;
    Cost loss = at.table->weighs_as(at.objective->weights) ? at.weight - at.table->most_kept() : 0;
    if (at.set.size > parts)
        loss = std::max(loss, at.objective->weight({at.set.words + parts, at.set.size - parts}));
    if (loss <= 0) return 0;
    return loss_bound(at, loss - (winning_saves(at) ? at.weight_of(at.set[0]) : 0));
}

// One for each thread.
class Scanner {
public:
    Scanner(const Game& game, const Kernel& kernel, unsigned prunings, Meter& meter)
        : sweep(game, kernel, prunings & kSortedStop, meter), game_(game), prunings_(prunings) {}

    // The least bound over the legal guesses. It may stop at `beta`, and then gives no hint.
    LowerBound bound(const Position& at, Cost beta = kNoTree);

    // Every legal guess in the table that could cost less than `cutoff`, best bound first. Where
    // the loss does not bind, the bounds are 0 and the least loss comes first.
    std::vector<Choice> choices(const Position& at, Cost cutoff, const Lanes* open = nullptr);

    // The legal guesses in the table that split the set: the candidates in order, and the others.
    void count_parts(const Position& at, std::vector<Column>& candidates,
                     std::vector<Column>& others);

    // Of those others, the `count` with the most parts, best first.
    std::vector<Column> most_parts(const Position& at, std::size_t count,
                                   const Lanes* open = nullptr);

    // The most parts that a legal guess makes.
    int most_parts(const Position& at);

    // Calls visit(guess, loss) for each legal guess whose loss is under `limit`, which the visitor
    // may lower. The loss is a count of words if their weights are equal, else at most the real
    // loss.
    template <class Visit>
    void losses(const Position& at, Cost& limit, Visit visit) {
        sweep.prepare(at, at.equal_weights());
        sweep.run(sweep.legal(), 0, at.table->blocks(), limit, visit);
    }

    Sweep sweep;

private:
    struct Least {
        Word guess;
        Cost loss, net_loss;
    };
    Least least_loss(const Position& at, Cost most, Cost room, Cost enough);
    void add_crowding(const Position& at, Cost room, std::vector<Choice>& found);
    void mark_candidates(const Position& at);
    bool is_marked(const Table& table, Word guess) const;

    const Game& game_;
    const unsigned prunings_;
    std::vector<Lanes> candidates_;  // By block, from `first_` up to `last_`.
    int first_ = 0, last_ = 0;
};

}  // namespace treebuild
