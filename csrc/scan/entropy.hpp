// How evenly guesses split a set. This orders guesses and drives the top-k search; no bound uses
// it.
#pragma once

#include <cmath>

#include "scan/bound.hpp"

namespace treebuild {

struct Spread {
    double entropy;        // Of the feedback, in bits.
    double expected_left;  // Candidates after the guess; a win leaves none.
    int parts;
};

constexpr double kOne = 4294967296.0;

// The same bits on every machine, which the library's logarithm does not promise.
inline double portable_log2(double x) {
    int exponent;
    double m = std::frexp(x, &exponent);
    if (m < 0.7071067811865476) m *= 2, --exponent;
    // ln m = 2 atanh z, and |z| < 0.18.
    const double z = (m - 1) / (m + 1), square = z * z;
    double sum = 0;
    for (int k = 19; k > 0; k -= 2) sum = sum * square + 1.0 / k;
    return exponent + 2.8853900817779268 * z * sum;
}

// One for each thread.
class Entropy {
public:
    Entropy(const Game& game, Meter& meter)
        : game_(game),
          meter_(meter),
          logs_(2),
          codes_(game.size),
          used_(game.size + 1),
          by_code_(game.code_count()) {}

    Spread spread(const Position& at, Word guess) {
        prepare(at);
        const Cost total = counting_ ? at.set.size : at.weight;
        const double bits = double(term(total) - disorder(at, guess)) / unit_ / double(total);
        double left = at.is_candidate(guess) ? -double(counting_ ? 1 : at.weight_of(guess)) : 0;
        for (const Mass& part : parts_) left += double(part.weight) * part.words;
        return {bits, left / double(total), int(parts_.size())};
    }

    // The `count` legal guesses of highest entropy that split the set. Ties go by tie rank.
    std::vector<Word> best(const Position& at, int count, Scanner& scanner) {
        prepare(at);
        const int size = at.set.size;
        Cost apart = 0;  // The disorder when every word is alone.
        for (Word word : at.set) apart += counting_ ? 0 : term(at.weight_of(word));

        // A word that joins a heavier one adds at least two bits, times its weight. With equal
        // weights, k parts also have at most log2 k bits of entropy.
        const auto at_least = [&](Cost loss) {
            if (!counting_) return apart + Cost(2 * unit_ * double(loss)) - 2 * size;
            return std::max(loss * term(2), size * (logs_[size] - logs_[size - loss] - 32));
        };
        using Rank = std::pair<Cost, std::uint32_t>;
        std::vector<Rank> heap;
        Cost limit = counting_ ? size - 1 : at.weight;
        scanner.losses(at, limit, [&](Word guess, Cost loss) {
            const bool full = int(heap.size()) == count;
            const auto tie = at.tie_rank(game_, guess);
            if (full && Rank{at_least(loss), tie} > heap.front()) return;
            const Rank rank{disorder(at, guess), tie};
            if (parts_.size() < 2 || (full && rank > heap.front())) return;
            heap.push_back(rank);
            std::push_heap(heap.begin(), heap.end());
            if (full) std::pop_heap(heap.begin(), heap.end()), heap.pop_back();
            if (int(heap.size()) < count) return;
            const Cost worst = heap.front().first;
            if (counting_)
                while (at_least(limit - 1) > worst) --limit;
            else
                limit = std::min(limit, Cost(double(worst - apart + 4 * size) / (2 * unit_)) + 2);
        });
        std::sort(heap.begin(), heap.end());
        return mapped(heap, [](const Rank& rank) { return Word(rank.second); });
    }

    // Puts the most promising of `choices` first.
    void reorder(const Position& at, Choice* choices, std::size_t count) {
        prepare(at);
        std::vector<std::pair<double, Choice>> ranked;
        for (std::size_t i = 0; i < count; ++i) {
            const double bits = double(disorder(at, choices[i].guess)) / unit_;
            const double weight = counting_ ? double(at.weight_of(at.set[0])) : 1;
            // A bit of entropy is worth about a quarter of a guess for each word.
            ranked.emplace_back(bits * weight / 4 + double(choices[i].bound), choices[i]);
        }
        std::sort(ranked.begin(), ranked.end());
        for (std::size_t i = 0; i < count; ++i) choices[i] = ranked[i].second;
    }

private:
    struct Mass {
        Cost weight;
        int words;
    };

    void prepare(const Position& at) {
        counting_ = at.equal_weights();
        unit_ = counting_ ? kOne : kOne * 1024 / double(at.weight);
        while (!counting_ && Cost(small_logs_.size()) <= std::min<Cost>(at.weight, 1 << 13))
            small_logs_.push_back(portable_log2(double(small_logs_.size())));
        // Logarithms are summed over prime factors, so that equal entropies compare equal.
        for (int n = int(logs_.size()); counting_ && n <= at.set.size; ++n) {
            int factor = 2;
            while (factor * factor <= n && n % factor) ++factor;
            logs_.push_back(factor * factor > n ? std::llround(portable_log2(n) * kOne)
                                                : logs_[factor] + logs_[n / factor]);
        }
    }

    void gather(const Position& at, Word guess) {
        meter_.work += Work(at.set.size);
        at.table->codes(guess, at.set, codes_.data());
        std::size_t count = 0;
        for (int i = 0; i < at.set.size; ++i) {
            Mass& mass = by_code_[codes_[i]];
            used_[count] = codes_[i];
            count += mass.words++ == 0;
            if (!counting_) mass.weight += at.weight_of(at.set[i]);
        }
        parts_.resize(count);
        for (std::size_t i = 0; i < count; ++i) {
            Mass& mass = by_code_[used_[i]];
            parts_[i] = {counting_ ? mass.words : mass.weight, mass.words};
            mass = {};
        }
    }

    // W log2 W, as an integer so that sums do not depend on their order.
    Cost term(Cost weight) const {
        if (counting_) return weight * logs_[weight];
        if (weight < Cost(small_logs_.size()))
            return Cost(double(weight) * unit_ * small_logs_[weight]);
        return Cost(double(weight) * unit_ * portable_log2(double(weight)));
    }

    // The sum of `term` over the parts. The less it is, the higher the entropy.
    Cost disorder(const Position& at, Word guess) {
        gather(at, guess);
        Cost sum = 0;
        for (const Mass& part : parts_) sum += term(part.weight);
        return sum;
    }

    const Game& game_;
    Meter& meter_;
    bool counting_ = true;
    double unit_ = 0;         // What one bit, times one unit of weight, counts in `term`.
    std::vector<Cost> logs_;  // log2 of each count, times unit_.
    std::vector<double> small_logs_{0};  // log2 of each small weight.
    std::vector<Code> codes_, used_;
    std::vector<Mass> by_code_, parts_;
};

}  // namespace treebuild
