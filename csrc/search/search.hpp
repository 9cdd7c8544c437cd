// Branch and bound over guesses.
//
// The value of a set is the cost of its best guess plus the values of that guess's parts; for the
// usual objective, that is its total. Each function here that takes `beta` returns the exact value
// if that is under beta. Otherwise it returns a lower bound that is at least beta.
#pragma once

#include "base/pool.hpp"
#include "game/families.hpp"
#include "scan/entropy.hpp"
#include "search/memo.hpp"
#include "search/split.hpp"

namespace treebuild {

class Cells;
class Conflicts;
class Search;
class Symmetries;

struct Settings {
    int threads = 1;
    std::size_t table_bytes = 0;  // For each thread.
    std::size_t memo_bytes = 0;
    std::string kernel;
    unsigned prunings = ~0u;
};

// What the threads share.
struct Team {
    Team(const Game& game, const Settings& settings, StopControl& control);
    ~Team();

    bool uses(Pruning pruning) const { return prunings & pruning; }

    // A measured size or amount of work below which a technique does not pay.
    template <class T>
    T threshold(T measured, T least = 0) const {
        return uses(kThrift) ? measured : least;
    }

    const Game& game;
    const unsigned prunings;
    const Families families;
    const std::unique_ptr<Symmetries> symmetries;  // Null unless it uses them.
    const std::vector<Cost> ones;
    const Objective total, worst, missed, fit;
    const Objective fallback;  // A total, with importance for weight.
    const Objective lost;      // What is missed, with stakes for weight.
    StopControl& control;
    Arena arena;
    const std::unique_ptr<Table> root;
    Memo memo;
    std::vector<std::unique_ptr<Search>> searches;
    Pool pool;
    OnProgress on_progress;
};

// A larger set's table would not fit the caches. Where there is a choice, its cells get tables.
constexpr int kLargestTabled = 1000;

// About what it costs to make a table for `at`, in work.
inline Work table_price(const Game& game, const Position& at) {
    return Work(at.table->blocks()) *
           (4 * game.code_bytes() * game.code_bytes() * at.set.size + 500);
}

// With no cut-off, a search for a total has every guess to try. Near the cap, it is far quicker to
// see first whether any tree fits.
inline bool fit_goes_first(const Team& team, const Position& at) {
    return team.uses(kFitFirst) && at.measure() == Measure::total && at.left <= 4 &&
           at.policy.is_exact();
}

// Words that have no tree with `left` guesses: see killers.hpp.
struct Inseparable {
    std::vector<Word> words;
    std::vector<Feature> live;
    Asked rules;  // The features that must have been asked.
    int left;
    Word first = kNoWord;  // Of the words, to save a look at them.
};

// One thread's search.
class Search {
public:
    Search(Team& team, int thread, const Settings& settings);
    ~Search();

    // The total of a position. Leaves what it learns in `part.known`.
    Cost solve(Part& part, Cost beta);

    // The total of a position if `guess` is played next. It is kNoTree if the guess splits nothing.
    Cost play(const Position& at, Word guess, Cost beta, const Cells* cells = nullptr);

    // A lower bound on that, from its large parts alone. `bound` is the guess's part-count bound.
    Cost glance(const Position& at, const Sieve& sieve, Word guess, Cost bound, Cost beta,
                const Cells* cells);

    // `settled` plus the totals of `parts`, which are largest first. Unless it may go `deep`, it
    // searches no part, and the result is only a lower bound.
    Cost sum(std::vector<Part>& parts, Cost settled, Cost beta, bool deep = true);

    // A lower bound on the real total, from the memo or one scan.
    Cost bound(const Position& at) {
        Part part(at.with(Policy{}));
        scan(part);
        return part.known.value;
    }

    Cost total(const Position& at, Cost beta = kNoTree) {
        Part part(at);
        return solve(part, beta);
    }

    bool fits(const Position& at);

    // Raises `part.known` to what the memo holds, or else to the part-count bound.
    void scan(Part& part, Cost beta = kNoTree);

    // Likewise, from the memo alone.
    void recall(Part& part) const;

    // Puts `part.known` in the memo; see Memo::store.
    void remember(Part& part, int left, Work effort) const;

    // A table for `at` in this thread's arena, or null if there is no room. A `hasty` one
    // keeps the guesses that are dominated.
    std::unique_ptr<Table> make_table(const Position& at, bool hasty = false);

    // Calls body(search, i) for each i below `count`, on any thread that is free.
    template <class Body>
    void for_each(std::size_t count, Body body) {
        team.pool.for_each(thread_, count,
                           [&](int thread, std::size_t i) { body(*team.searches[thread], i); });
    }

    // The same, but on this thread alone unless the work is `worth_sharing`.
    template <class Body>
    void for_each(std::size_t count, bool worth_sharing, Body body) {
        if (worth_sharing) return for_each(count, body);
        for (std::size_t i = 0; i < count; ++i) body(*this, i);
    }

    int thread() const { return thread_; }

    void count_node() {
        meter.check();
        ++nodes;
    }

    // Lends a Split whose buffers are reused.
    class Lent {
    public:
        explicit Lent(Search& search);
        Lent(Search& search, const Position& at, Word guess, Split::Listing listing)
            : Lent(search) {
            split_->make(search.game, at, guess, listing);
        }
        Lent(const Lent&) = delete;
        ~Lent() { --search_.lent_; }
        Split* operator->() const { return split_; }

    private:
        Search& search_;
        Split* split_;
    };

    Team& team;
    const Game& game;
    Meter meter;
    Scanner scanner;
    Entropy entropy;
    Arena arena;
    std::vector<std::vector<Inseparable>> learned;  // By their last word.
    std::unique_ptr<Conflicts> conflicts;
    std::vector<Members> family_scratch;
    std::uint64_t nodes = 0;  // Guesses tried.

private:
    void set_key(Part& part) const;
    void inherit(Part& part) const;
    void share_deficit(std::vector<Part>& parts, Cost& total, Cost beta);

    const int thread_;
    std::deque<Split> splits_;
    std::size_t lent_ = 0;
    [[maybe_unused]] Gap after_;  // The next thread's search may follow.
};

}  // namespace treebuild
