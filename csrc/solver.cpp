#include "solver.hpp"

#include <stdexcept>
#include <utility>

#include "family.hpp"

namespace treebuild {

// Keeps a position's data alive.
class Solver::Held {
public:
    Held(const Solver& solver, const Query& query) : words_(query.words) {
        std::sort(words_.begin(), words_.end());
        for (Word guess : query.played) ask(solver.game_, guess, asked_);
        const Set set{words_.data(), int(words_.size())};
        at = {set, set.size ? solver.game_.weight(set) : 0, query.left, &asked_,
              solver.team_.root.get()};
    }
    Held(const Held&) = delete;

    Position at;

private:
    std::vector<Word> words_;
    Asked asked_;
};

Solver::Solver(int length, std::vector<std::uint32_t> letters, std::vector<Cost> weights, int mode,
               const Settings& settings)
    : game_(length, std::move(letters), std::move(weights), Mode(mode)), team_(game_, settings) {}

template <class Work>
bool Solver::run(int top_k, Work work) {
    const std::unique_lock<std::mutex> turn(running_, std::try_to_lock);
    if (!turn) throw std::logic_error("another call is still running");
    take_built();
    take_ranked();
    team_.top_k = top_k;
    try {
        work(*team_.searches[0]);
        return true;
    } catch (const Stopped&) {
        return false;
    }
}

std::uint64_t Solver::nodes() const {
    std::uint64_t nodes = 0;
    for (const auto& search : team_.searches) nodes += search->nodes;
    return nodes;
}

std::vector<int> Solver::feedback(Word guess, const std::vector<Word>& words) const {
    std::vector<int> tiles;
    for (Word word : words) tiles.push_back(game_.feedback(guess, word));
    return tiles;
}

std::vector<Word> Solver::legal(const Query& query) const {
    const Held held(*this, query);
    std::vector<Word> guesses;
    for (int guess = 0; guess < game_.size; ++guess)
        if (held.at.allows(game_, Word(guess))) guesses.push_back(Word(guess));
    return guesses;
}

Cost Solver::bound(const Query& query) {
    const Held held(*this, query);
    Part part(game_, held.at);
    run(0, [&](Search& search) { search.scan(part); });
    return part.known.value;
}

bool Solver::spreads(const Query& query, const std::vector<Word>& guesses,
                     std::vector<Spread>& out) {
    const Held held(*this, query);
    out.resize(guesses.size());
    return run(0, [&](Search& search) {
        const std::size_t chunk = std::size_t(65536 / held.at.set.size + kBlock);
        search.for_each((guesses.size() + chunk - 1) / chunk, [&](Search& helper, std::size_t c) {
            helper.check_stop();
            for (std::size_t i = c * chunk; i < std::min(guesses.size(), (c + 1) * chunk); ++i)
                out[i] = helper.entropy.spread(held.at, guesses[i]);
        });
    });
}

bool Solver::total(const Query& query, Cost& out) {
    const Held held(*this, query);
    Part part(game_, held.at);
    return run(0, [&](Search& search) { out = search.solve(part, query.limit); });
}

static Cost total_of(const Game& game, const Plan& plan, int depth) {
    Cost total = plan.wins ? depth * game.weights[plan.guess] : 0;
    for (const Plan& child : plan.children) total += total_of(game, child, depth + 1);
    return total;
}

bool Solver::build(const std::vector<Query>& queries, int top_k, bool give_up) {
    std::atomic<bool> hopeless{false};
    const bool finished = run(top_k, [&](Search& search) {
        search.for_each(queries.size(), [&](Search& helper, std::size_t i) {
            helper.check_stop();
            const Held held(*this, queries[i]);
            std::optional<Plan> plan;
            if (!family_has_no_tree(helper, held.at))
                plan = treebuild::build(helper, held.at, queries[i].limit);
            const std::lock_guard<std::mutex> lock(mutex_);
            built_.push_back(plan ? Built{i, total_of(game_, *plan, 1), std::move(*plan)}
                                  : Built{i, kNoTree, {}});
            if (!plan && give_up) hopeless = team_.stop = true;
        });
    });
    return finished || hopeless;
}

std::vector<Built> Solver::take_built() {
    const std::lock_guard<std::mutex> lock(mutex_);
    return std::exchange(built_, {});
}

bool Solver::rank(const std::vector<Query>& queries, Ranking ranking, int top_k) {
    std::deque<Held> held;
    ranking.positions.clear();
    for (const Query& query : queries)
        ranking.positions.push_back(held.emplace_back(*this, query).at);
    return run(top_k, [&](Search& search) {
        treebuild::rank(search, std::move(ranking), [&](const Ranked& result) {
            const std::lock_guard<std::mutex> lock(mutex_);
            ranked_.push_back(result);
        });
    });
}

std::vector<Ranked> Solver::take_ranked() {
    const std::lock_guard<std::mutex> lock(mutex_);
    return std::exchange(ranked_, {});
}

bool Solver::extend(Plan& plan, const Query& answers, const std::vector<Word>& extra,
                    FallbackEffort effort) {
    const Held own(*this, answers), other(*this, {extra, answers.played, answers.left});
    return run(0,
               [&](Search& search) { treebuild::extend(search, plan, own.at, other.at, effort); });
}

bool Solver::prove(const std::vector<Query>& queries, Proof& proof,
                   std::vector<std::uint32_t>& roots) {
    Prover prover(proof);
    roots.resize(queries.size());
    return run(0, [&](Search& search) {
        search.for_each(queries.size(), [&](Search& helper, std::size_t i) {
            const Held held(*this, queries[i]);
            Prover::Id context = 0;
            for (Word guess : queries[i].played)
                context = prover.context_after(game_, context, guess);
            roots[i] = prover.prove(helper, held.at, context, queries[i].limit);
        });
    });
}

}  // namespace treebuild
