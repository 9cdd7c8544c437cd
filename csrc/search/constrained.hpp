// Branch and bound for any position, constrained or not: see constraints.hpp.
//
// Nearly every guess is refuted by the plain search, on the answers alone or by finding that some
// words do not fit. Only the few that pass both are searched under the constraints.
#pragma once

#include "search/cells.hpp"
#include "search/constraints.hpp"

namespace treebuild {

// As Search::solve and Search::sum. Where no answer is left, the value is 0 or kNoTree.
Verdict solve_any(Search& search, const Position& at, Cost beta = kNoTree);
Cost sum_any(Search& search, const std::vector<Position>& parts, Cost settled, Cost beta);

// Like `simplified`. Also, if nothing need be missed, `within` becomes the answers' cap.
Position reduced(Search& search, const Position& at);

// The search over the guesses of one position, which must have an answer.
class ConstrainedTurn {
public:
    ConstrainedTurn(Search& search, const Position& at);

    Verdict minimise(Cost beta);

    // The guess of lowest tie rank that reaches `value`, among slurs or the others; or kNoWord.
    // With promised words, guesses that are better without them go first.
    Word first_reaching(Cost value, bool slurs);

private:
    std::vector<Choice> telling_choices(const Table* table, Cost cutoff);
    std::vector<Choice> other_choices(const Table* table, Cost cutoff);
    void make_table(std::size_t choices);
    Cost play(Search& search, Word guess, Cost beta, const Cells* cells = nullptr) const;
    void attempt(Search& search, Choice& choice, const Cells* cells = nullptr);
    bool try_under(Cost cutoff);
    void try_choices(std::vector<Choice> choices);
    bool counts_misses() const { return at_.measure() == Measure::total && at_.within != kNoCap; }

    Search& search_;
    Position at_;
    Position relaxed_;  // Both get tables of their own, once they are busy.
    const bool relaxing_;
    const Arena::Scope scope_;
    std::unique_ptr<Table> table_, answers_table_;
    Verdict missed_;  // The least, if misses count.
    Cost floor_ = 0;
    std::atomic<Cost> best_{0};
    Word hint_ = kNoWord, best_guess_ = kNoWord;
    std::mutex mutex_;
};

}  // namespace treebuild
