// The best tree so far for fixed first guesses, and how it gets better.
#pragma once

#include "search/family.hpp"
#include "tasks/tasks.hpp"

namespace treebuild {

constexpr Work kPatience = kWorkPerSecond;   // An exact search this short needs no stand-in tree.
constexpr int kSlowSize = 800;               // An exact search of so many words is seldom so short.
constexpr Work kRound = 4 * kWorkPerSecond;  // No wider beam follows one that took more.

class AnytimeTree {
public:
    AnytimeTree(Search& search, const Position& start, const std::vector<Word>& forced,
                bool shown = true)
        : game_(search.game),
          start_(start),
          opening_(search, start, forced),
          states_(opening_.branches.size()),
          on_progress_(shown ? search.team.on_progress : nullptr),
          cap_(start.left) {}

    // Finds the best tree that the start's policy allows. If that takes long, some whole tree is
    // held early. Only one thread may be at work when this is called.
    void complete(Search& search) {
        const Policy policy = start_.policy;
        const auto try_to_finish = [&](Work budget) {
            if (search.team.control.room() > 5 * budget)
                round(search, [&] { finish(search); }, budget);
        };
        const auto stand_in = [&](int width) {
            // Under a promise, a beam takes about as long as the real search.
            return !has_promised(game_, start_) && !(policy.is_beam() && policy.width <= width) &&
                   round(search, [&] { improve(search, Policy::beam(width), false); });
        };

        // 1. Most searches are over before anyone could want a stand-in.
        const auto slow = [&](const auto& branch) {
            return answers_of(game_, branch->at).size >= search.team.threshold(kSlowSize);
        };
        if (!any_of(opening_.branches, slow)) try_to_finish(kPatience);

        // 2. Any tree that fits will do for now, and a greedy search improves on it. Wider beams go
        // on if the real one is a long way off.
        if (policy.is_exact()) round(search, [&] { fit(search); });
        if (!done()) raise_bounds(search);
        round(search, [&] { settle_primary(search, true); });
        if (stand_in(1)) {
            try_to_finish(search.team.threshold(40 * kPatience));
            if (stand_in(3)) stand_in(10);
        }

        // 3. The real search.
        round(search, [&] { improve(search, policy, true); });
        if (policy.is_beam()) raise_bounds(search);
    }

    // The same result, for first guesses that are known to have a tree, and with no stand-in.
    void finish(Search& search) {
        settle_primary(search, false);
        improve(search, start_.policy, true);
    }

    // Gives each branch some tree, or shows that it has none.
    void fit(Search& search) {
        for_open_branches(search, [&](Search& helper, std::size_t i) {
            if (!states_[i].score.is_none()) return;
            const Position all = everyone(helper.team, opening_.branches[i]->at);
            if (helper.fits(all))
                return offer(i, answers_of(game_, all).size ? any_tree(helper, all) : Node{},
                             false);
            const std::lock_guard<std::mutex> lock(mutex_);
            states_[i].bound = Score::none();
        });
    }

    // Gives each branch its part-count bound, or better if the search has proved better.
    void raise_bounds(Search& search) {
        search.for_each(states_.size(), [&](Search& helper, std::size_t i) {
            const Position& at = opening_.branches[i]->at;
            Score& bound = states_[i].bound;
            if (bound == states_[i].score || bound.is_none() || !answers_of(game_, at).size) return;
            bound.total = std::max(bound.total, helper.bound(relaxed(game_, at)));
            if (counts_wins(at))
                bound.primary = std::max(bound.primary,
                                         helper.bound(relaxed(game_, at.with(helper.team.missed))));
            if (bound.is_none()) bound = Score::none();
        });
        show();
    }

    const Node& tree() const { return opening_.tree; }

    // Of `tree`; none until it is whole.
    Score score() const {
        Score sum = opening_.spent;
        for (const State& state : states_) sum = joined(start_, sum, state.score);
        return sum;
    }

    // `primary` bounds that of every tree with these first guesses, and `total` the best one's.
    Score bound() const {
        Score sum = opening_.spent;
        for (const State& state : states_) sum = joined(start_, sum, state.bound);
        return sum;
    }

    // The smallest branch that is proven to have no tree, or null.
    const Branch* hopeless() const {
        for (std::size_t i = states_.size(); i-- > 0;)
            if (states_[i].bound.is_none()) return opening_.branches[i].get();
        return nullptr;
    }

private:
    struct State {
        Score score = Score::none(), bound;
        bool final = false;  // No search that is still to come could do better.
    };

    bool done() const {
        const auto final = [](const State& state) { return state.final; };
        const auto failed = [](const State& state) { return state.final && state.score.is_none(); };
        return hopeless() || all_of(states_, final) || any_of(states_, failed);
    }

    Position position(std::size_t i) const {
        const Branch& branch = *opening_.branches[i];
        if (cap_ == start_.left) return branch.at;
        return tightened(game_, branch.at, cap_ - int(branch.played.size()));
    }

    void for_open_branches(Search& search, const std::function<void(Search&, std::size_t)>& work) {
        StopControl& control = search.team.control;
        show();
        search.for_each(states_.size(), [&](Search& helper, std::size_t i) {
            const State& state = states_[i];
            if (state.final) return;
            helper.meter.check();
            work(helper, i);
            const std::lock_guard<std::mutex> lock(mutex_);
            const bool failed = state.bound.is_none() || (state.final && state.score.is_none());
            if (failed && may_halt_) control.halt();
            // Showing takes a pass over the branches, of which there may be thousands.
            if (control.spent() > shown_ + 64 * states_.size()) shown_ = control.spent(), show();
        });
        show();
    }

    // Takes the tree if it is better than the one that the branch holds, or if it is the `last`.
    void offer(std::size_t i, Node tree, bool last) {
        const Branch& branch = *opening_.branches[i];
        Score score = score_of(game_, branch.at, tree);
        if (counts_worst(start_) && score.total < kNoTree && score.primary)
            score.primary += int(branch.played.size());
        // Under the least cap, only the total tells two trees apart.
        const auto rank = [&](Score s) {
            return cap_ < start_.left ? Score{std::max<Cost>(s.primary, cap_), s.total} : s;
        };
        const std::lock_guard<std::mutex> lock(mutex_);
        if (!last && !(rank(score) < rank(states_[i].score))) return;
        states_[i].score = score;
        branch.plant(std::move(tree));
    }

    // Finds the best `primary` of the score. If `planting`, the tree comes to reach it.
    void settle_primary(Search& search, bool planting) {
        const bool exact = start_.policy.is_exact();
        if (counts_wins(start_) && exact)
            for_open_branches(search, [&](Search& helper, std::size_t i) {
                const Position at = position(i).with(helper.team.missed);
                const Cost missed = solve_any(helper, at).value;
                if (planting && missed < states_[i].score.primary)
                    offer(i, any_tree(helper, at), false);
                const std::lock_guard<std::mutex> lock(mutex_);
                states_[i].bound =
                    missed == kNoTree ? Score::none() : Score{missed, states_[i].bound.total};
            });
        if (!counts_worst(start_)) return;

        // The cap rises until every branch fits it. Large branches go first, and raise it most.
        int cap = std::max(opening_.depth, 1);
        for (std::size_t i = 0; i < states_.size(); ++i) {
            const Branch& branch = *opening_.branches[i];
            if (!answers_of(game_, branch.at).size) continue;
            while (cap < start_.left &&
                   !fits_within(search, branch.at, cap - int(branch.played.size())))
                if (++cap; exact)
                    states_[i].bound.primary = std::max<Cost>(states_[i].bound.primary, cap);
        }
        cap_ = cap;
        if (planting && exact)
            for_open_branches(search, [&](Search& helper, std::size_t i) {
                if (const Position at = position(i);
                    states_[i].score.primary > cap && is_plain(game_, at))
                    offer(i, any_tree(helper, everyone(helper.team, at)), false);
            });
    }

    // Searches each open branch for a better tree. The `last` search settles a branch, and takes an
    // equal tree too, since it is the one that follows the tie rule.
    void improve(Search& search, Policy policy, bool last) {
        for_open_branches(search, [&](Search& helper, std::size_t i) {
            State& state = states_[i];
            const Position at = position(i).with(policy);
            // The tree in hand sets a cut-off, if its total is one that the search could reach.
            const bool rival = counts_wins(at)
                                   ? policy.is_exact() && state.score.primary == state.bound.primary
                                   : state.score.primary <= cap_;
            const Cost limit = rival ? plus(state.score.total, last) : kNoTree;
            const bool doomed =
                policy.is_exact() && family_bound(helper, everyone(helper.team, at)) > 0;
            Built built = doomed ? Built{Outcome::no_tree, {}} : build(helper, at, limit);
            if (built.outcome == Outcome::found) offer(i, std::move(built.tree), last);
            const std::lock_guard<std::mutex> lock(mutex_);
            if (built.outcome == Outcome::found && policy.is_exact())
                state.bound.total = state.score.total;
            if (built.outcome == Outcome::no_tree) state.bound = Score::none();
            state.final = last;
        });
    }

    // Runs a step, which ends at a branch that fails. Says whether it was quick.
    bool round(Search& search, const std::function<void()>& step, Work budget = kUnlimited) {
        StopControl& control = search.team.control;
        const Work before = control.spent();
        may_halt_ = true;
        if (!done()) control.within({budget}, step);
        return control.spent() - before < kRound;
    }

    void show() const {
        if (!on_progress_) return;
        const Score best = score();
        Progress progress{"tree", 0, 0, tree().guess, best.total, bound().total, best.primary};
        for (std::size_t i = 0; i < states_.size(); ++i) {
            const std::size_t size = opening_.branches[i]->at.set.size;
            progress.total += size;
            progress.done += states_[i].final ? size : 0;
        }
        on_progress_(progress);
    }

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
