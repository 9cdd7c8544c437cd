// Branch and bound for any position, constrained or not: see constraints.hpp.
//
// Nearly every guess is refuted by the plain search, on the answers alone or by finding that some
// words do not fit. Only the few that pass both are searched under the constraints.
#pragma once

#include "search/constraints.hpp"
#include "search/turn.hpp"

namespace treebuild {

// As Search::solve and Search::sum. Where no answer is left, the value is 0 or kNoTree.
LowerBound solve_any(Search& search, const Position& at, Cost beta = kNoTree);
Cost sum_any(Search& search, const std::vector<Position>& parts, Cost settled, Cost beta);

// Like `simplified`. Also, if nothing need be missed, `within` becomes the answers' cap.
Position reduced(Search& search, const Position& at);

// The search over the guesses of one position, which must have an answer.
class ConstrainedTurn final : public Contest {
public:
    ConstrainedTurn(Search& search, const Position& position);

    // `proved` is a lower bound from an earlier search.
    LowerBound minimise(Cost beta, Cost proved = 0);

    // The guess of lowest tie rank that reaches `value`, among avoided guesses or the others; or
    // kNoWord. With promised words, guesses that are better without them go first.
    Word first_reaching(Cost value, bool avoided);

private:
    std::vector<Choice> telling_choices(const Table* table, Cost cutoff);
    std::vector<Choice> other_choices(const Table* table, Cost cutoff);
    void make_table(std::size_t choices);
    Cost value_of(Search& search, Word guess, Cost beta, const Cells* cells = nullptr) const;
    void play(Search& search, Choice& choice, Cost best, const Cells* cells) const override {
        choice.bound = value_of(search, choice.guess, best, cells);
    }
    bool try_under(Cost cutoff);
    void try_choices(std::vector<Choice> choices);
    bool counts_misses() const { return at.measure() == Measure::total && counts_wins(at); }

    Position relaxed_;  // It gets a table of its own too, once it is busy.
    const bool relaxing_;
    std::unique_ptr<Table> answers_table_;
    LowerBound missed_;  // The least, if misses count.
    Word hint_ = kNoWord;
};

}  // namespace treebuild
