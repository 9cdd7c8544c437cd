// The core's one interface. Here words have their listed numbers, in and out.
//
// One call runs at a time. `interrupt`, `progress` and `take_ranked` may be called from another
// thread meanwhile. A call that has no `Ending` to give throws Stopped when it is interrupted.
#pragma once

#include "tasks/advise.hpp"
#include "tasks/certify.hpp"
#include "tasks/compile.hpp"

namespace treebuild {

class Solver {
public:
    // A position as callers give it. The candidates need not be in order. Any that are not answers
    // are promised words.
    struct Position {
        std::vector<Word> candidates, played;
        int left = kNoCap;
        int within = kNoCap;  // If given, the most weight is won in so many guesses.
        bool worst_first = false;
    };
    struct Compiled : treebuild::Compiled {
        Columns columns;  // In place of `tree`.
    };

    Solver(const Lists& lists, const Settings& settings);

    void interrupt() { team_.watch.interrupt(); }
    void forget_interrupt() { team_.watch.forget_interrupt(); }
    Progress progress();
    void on_pulse(std::function<void()> pulse) { team_.watch.pulse = std::move(pulse); }
    std::uint64_t nodes() const;

    // What strategies are made of. Lists of words come in the order that settles ties.
    std::vector<Word> order() const { return game_.listed; }
    std::vector<Word> legal(const Position& at) const;
    std::vector<int> feedback(Word guess, const std::vector<Word>& words) const;
    std::vector<Spread> spreads(const Position& at, const std::vector<Word>& guesses);

    // Whether `guess` is played if it is the forced guess after those of `at`.
    bool is_forced(const Position& at, Word guess) const;

    // A lower bound on every tree that starts with `forced`, from the memo or one scan a branch.
    Cost bound(const Position& at, const std::vector<Word>& forced);

    // Whether any tree keeps to the cap.
    bool fits(const Position& at);

    Score score(const Position& at, Policy policy);

    // What the best tree plays first. There must be one.
    Word best_guess(const Position& at, Policy policy);

    Compiled compile(const Position& at, Policy policy, Order order);

    // The tree for `at`, extended to `fallback`.
    Columns cover(const Position& at, const Columns& tree, const std::vector<Word>& fallback);

    Advice advise(const Position& at, std::size_t top, const std::vector<Word>& field,
                  Limits limits);

    // The ranking's guesses, most promising first.
    std::vector<Word> sort_by_promise(const Position& at, Ranking ranking);

    // Queues a result for each guess.
    Ending rank(const Position& at, Policy policy, Ranking ranking, Limits limits);
    std::vector<Ranked> take_ranked();

    // Certificates, of a best score and of what `compile` found hopeless.
    Proof prove_score(const Position& at, const std::vector<Word>& forced, Score score);
    Proof prove_no_tree(const Position& at);

private:
    std::vector<Word> numbered(std::vector<Word> words) const;
    std::vector<Word> listed(std::vector<Word> words) const;
    std::vector<Word> as_set(const std::vector<Word>& words) const;
    Held hold(const Position& at, Policy policy = {}) const;
    Search& search() { return *team_.searches[0]; }

    const Game game_;
    Team team_;
    Gauge gauge_;
    std::mutex mutex_;
    std::vector<Ranked> ranked_;
};

}  // namespace treebuild
