// What the Python binding calls. One call runs at a time; `stop` and the `take_` functions may be
// called from another thread meanwhile.
#pragma once

#include "fallback.hpp"
#include "prove.hpp"
#include "rank.hpp"

namespace treebuild {

// A position, in a form that owns its data. The words need not be in order.
struct Query {
    std::vector<Word> words, played;
    int left = kNoCap;
    Cost limit = kNoTree;  // For `build`, what the total must be under; for `prove`, what to prove.
};

struct Built {
    std::size_t index;
    Cost total;  // kNoTree if nothing is under the limit.
    Plan plan;
};

class Solver {
public:
    Solver(int length, std::vector<std::uint32_t> letters, std::vector<Cost> weights, int mode,
           const Settings& settings);

    // While set, calls end early. Those that return a bool then return false.
    void stop(bool stopped) { team_.stop = stopped; }
    std::uint64_t nodes() const;

    std::vector<int> feedback(Word guess, const std::vector<Word>& words) const;
    std::vector<Word> legal(const Query& query) const;

    // A lower bound on the total, from the memo or one scan.
    Cost bound(const Query& query);

    bool spreads(const Query& query, const std::vector<Word>& guesses, std::vector<Spread>& out);
    bool total(const Query& query, Cost& out);

    // Queues the best tree for each query. With `give_up`, ends at the first that has none.
    bool build(const std::vector<Query>& queries, int top_k, bool give_up);
    std::vector<Built> take_built();

    // Queues a result for each guess. Ignores the ranking's own positions.
    bool rank(const std::vector<Query>& queries, Ranking ranking, int top_k);
    std::vector<Ranked> take_ranked();

    bool extend(Plan& plan, const Query& answers, const std::vector<Word>& extra,
                FallbackEffort effort);

    // `roots` gets the claim that proves each query's limit.
    bool prove(const std::vector<Query>& queries, Proof& proof, std::vector<std::uint32_t>& roots);

private:
    class Held;
    template <class Work>
    bool run(int top_k, Work work);

    const Game game_;
    Team team_;
    std::mutex running_, mutex_;
    std::vector<Built> built_;
    std::vector<Ranked> ranked_;
};

}  // namespace treebuild
