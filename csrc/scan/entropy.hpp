// How evenly guesses split a set. This orders guesses and drives the top-k search; no bound uses
// it.
#pragma once

#include "scan/bound.hpp"

namespace treebuild {

struct Spread {
    double entropy;        // Of the feedback, in bits.
    double expected_left;  // Candidates after the guess; a win leaves none.
    int parts;
};

// The same bits on every machine, which the library's logarithm does not promise.
double portable_log2(double x);

// One for each thread.
class Entropy {
public:
    Entropy(const Game& game, Meter& meter);

    Spread spread(const Position& at, Word guess);

    // The `count` legal guesses of highest entropy that split the set. Ties go by tie rank.
    std::vector<Word> best(const Position& at, int count, Scanner& scanner);

    // Puts the most promising of `choices` first.
    void reorder(const Position& at, Choice* choices, std::size_t count);

private:
    struct Mass {
        Cost weight;
        int words;
    };
    void prepare(const Position& at);
    void gather(const Position& at, Word guess);
    Cost term(Cost weight) const;
    Cost disorder(const Position& at, Word guess);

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
