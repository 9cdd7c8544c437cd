// The steps of a review: grade.cpp measures a move, and coach.cpp puts that into words.
#pragma once

#include "play/play.hpp"

namespace treebuild {

// How a move falls short of the best one, other than by its mean.
enum class Fault {
    none,
    promise,     // It gives up the promise to words that are not answers.
    sure_win,    // It gives up the sure win for the answers.
    fewer_wins,  // No win was sure, and it wins less often.
    longer,      // Its worst case is longer, and that comes first.
    hopeless,    // It is the last guess, and cannot win.
};

// `mean` is the guesses expected with this move. It and `loss` hold under the rules of `level`.
struct Grade {
    Id best;
    double mean, loss;
    Fault fault;
    int level;
    bool estimated, beats_best;
    Value missed;                           // The weight that is late, in the user's units.
    double luck;                            // In guesses. Good luck is positive.
    std::optional<Standing> standing = {};  // Of an opener that was looked up,
    bool suggested = false;                 // and whether it is the yardstick's own.
    bool luck_estimated = false;            // As it is if the loss is, or the mean after the move.
};

// A position of the game. With a `plan`, moves are measured against that, and within budgets of
// work. Without one, they are measured against the exact optimum, unless the search is `rough`.
class PositionGrader {
public:
    PositionGrader(RequestContext& context, Rules rest, std::optional<Plan> plan, bool rough);

    Id best_guess();
    Grade grade(Id guess, Id best, bool can_win);
    Grade look_up(Id guess, Id best, const Openers& table);

    // The guesses expected from here, after a move that was graded at this level. The `best` guess
    // is the plan's, unless it is given.
    double mean(int level, std::optional<Id> best = {});
    bool is_rough() const { return rough_ || (planned_ && !plan_->settled) || rough_mean_; }

    Engine& engine();

    const Rules rest;

private:
    Position at(int level);
    Position tightest(int level);
    Grade compare(Id guess, Id best);
    Grade weighed(Grade grade, Id guess, Score played, Id best, Score ideal);
    Grade last_guess(Id guess, Id best, bool can_win);
    std::optional<Score> score(Id guess, const Position& position, Work budget);
    double per_word(Cost total) const { return double(total) / double(rest.weight()); }

    RequestContext& context_;
    const std::optional<Plan> plan_;
    const bool rough_;
    bool rough_mean_ = false;  // The search for `mean` ran out of its budget.
    std::unique_ptr<Engine> engine_;
    std::optional<Score> planned_;  // The plan's score, if it has one for these words,
    int planned_level_ = 0;         // and the tightest rules that it keeps.
};

struct ReviewedMove {
    Row row;
    std::size_t before, left, others;  // Words that fit.
    bool leaves_list;                  // It ruled out the last answers.
    std::optional<Id> nearest;         // If it is not an accepted word.
    std::optional<Grade> grade;
};

struct Coached {
    Value verdict;
    std::string sentence;
};
std::string coach(const Rules& rules, const Standing& opener);
Coached coach(const Rules& rules, const ReviewedMove& move, std::size_t number);
Coached coach(const Rules& rules, const std::vector<ReviewedMove>& moves, std::optional<Id> secret);

}  // namespace treebuild
