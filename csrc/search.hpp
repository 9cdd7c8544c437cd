// Branch and bound over guesses.
//
// The total of a set is its weight plus the totals of the parts of its best guess. Each function
// here that takes `beta` returns the exact total if that is under beta. Otherwise it returns a
// lower bound that is at least beta.
#pragma once

#include <deque>

#include "entropy.hpp"
#include "pool.hpp"
#include "split.hpp"

namespace treebuild {

class Cells;
class Search;

struct Settings {
    int threads = 1;
    std::size_t table_bytes = 0;  // For each thread.
    std::size_t memo_bytes = 0;
    std::string kernel;
    unsigned rules = ~0u;
};

// What the threads share.
struct Team {
    Team(const Game& game, const Settings& settings);
    ~Team();

    bool uses(Rule rule) const { return rules & rule; }

    // A measured size or amount of work below which a technique does not pay.
    template <class T>
    T threshold(T measured, T least = 0) const {
        return uses(kThrift) ? measured : least;
    }

    const Game& game;
    const unsigned rules;
    const std::vector<int> family_sizes;
    int top_k = 0;  // If positive, each node tries only that many guesses. Or kFirstFit.
    std::atomic<bool> stop{false};
    Arena arena;
    const std::unique_ptr<Table> root;
    Memo memo;
    std::vector<std::unique_ptr<Search>> searches;
    Pool pool;
};

// A larger set's table would not fit the caches. Where there is a choice, its cells get tables.
constexpr int kLargestTabled = 1000;

// About what it costs to make a table for `at`, in units of Scanner::work.
inline std::uint64_t table_price(const Game& game, const Position& at) {
    return std::uint64_t(at.table->blocks()) *
           (4 * game.code_bytes() * game.code_bytes() * at.set.size + 500);
}

// One thread's search.
class alignas(64) Search {
public:
    Search(Team& team, int thread, const Settings& settings);

    // The total of a position. Leaves what it learns in `part.known`.
    Cost solve(Part& part, Cost beta);

    // The total of a position if `guess` is played next. It is kNoTree if the guess splits nothing.
    Cost play(const Position& at, Word guess, Cost beta, const Cells* cells = nullptr);

    // `settled` plus the totals of `parts`, which are largest first.
    Cost sum(std::vector<Part>& parts, Cost settled, Cost beta);

    // Raises `part.known` to what the memo holds, or else to the part-count bound.
    void scan(Part& part);

    // Puts `part.known` in the memo; see Memo::store.
    void remember(Part& part, int left, std::uint64_t effort) const;

    // A table for `at` in this thread's arena, or null if there is no room.
    std::unique_ptr<Table> make_table(const Position& at);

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
        check_stop();
        ++nodes;
    }
    void check_stop() const {
        if (team.stop.load(std::memory_order_relaxed)) throw Stopped{};
    }

    // Lends a Split whose buffers are reused.
    class Lent {
    public:
        explicit Lent(Search& search);
        Lent(const Lent&) = delete;
        ~Lent() { --search_.lent_; }
        Split* operator->() const { return split_; }

    private:
        Search& search_;
        Split* split_;
    };

    Team& team;
    const Game& game;
    Scanner scanner;
    Entropy entropy;
    Arena arena;
    std::uint64_t nodes = 0;  // Guesses tried.

private:
    void set_key(Part& part) const;
    void recall(Part& part) const;
    void share_deficit(std::vector<Part>& parts, Cost& total, Cost beta);

    const int thread_;
    std::deque<Split> splits_;
    std::size_t lent_ = 0;
};

}  // namespace treebuild
