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

// How a move compares with the one that it is measured against.
enum class Comparison { same_word, as_good, better, worse };

// Which figures a budget of work left unsettled, from fewest to most.
enum class Precision { exact, luck_estimated, all_estimated };

enum class Verdict { best, good, costly, blunder };

struct Grade {
    Id best = 0;
    Comparison comparison = Comparison::same_word;
    Fault fault = Fault::none;
    Assurance assurance = Assurance::none;  // The move keeps this, and the figures hold under it.
    Precision precision = Precision::exact;
    double mean = 0;                        // The guesses expected with this move.
    double loss = 0;                        // How many more those are than with the best.
    double luck = 0;                        // How many the colours saved.
    Value missed = {};                      // The weight that is late, in the user's units.
    std::optional<Standing> standing = {};  // Of an opener that was looked up.

    Verdict verdict() const;
};

// What moves are measured against.
enum class Yardstick {
    player,   // Its plan, within budgets of work.
    optimum,  // The exact search.
    top_k,    // A narrow search.
};

// Grades the moves of one position.
class PositionGrader {
public:
    // The `plan` is the player's, if it has one here.
    PositionGrader(RequestContext& context, Rules rest, Yardstick yardstick, Plan plan);

    Id best_guess();
    Grade grade(Id guess, Id best, bool can_win);
    Grade look_up(Id guess, Id best, const Openers& table);

    // The guesses expected from here, by play that keeps as much of `assurance` as it can. The
    // `best` guess is the plan's, unless it is given.
    double mean(Assurance assurance, std::optional<Id> best = {});
    bool mean_is_estimated() const { return mean_is_estimated_; }

    Engine& engine();

    const Rules rest;

private:
    Position at(Assurance assurance);
    Position tightest(Assurance assurance);
    Grade compare(Id guess, Id best);
    Grade weighed(Grade grade, Id guess, Score played, Id best, Score ideal);
    Grade last_guess(Id guess, Id best, bool can_win);
    std::optional<Score> score(Id guess, const Position& position, Work budget);
    double per_word(Cost total) const { return double(total) / double(rest.weight()); }
    Work budget(Work work) const { return yardstick_ == Yardstick::player ? work : kUnlimited; }

    RequestContext& context_;
    const Yardstick yardstick_;
    const Plan plan_;
    std::optional<Score> planned_;  // The plan's score, if it has one for these words,
    Assurance assured_ = Assurance::promised_words;  // and what it keeps.
    bool mean_is_estimated_ = false;
    std::unique_ptr<Engine> engine_;
};

struct ReviewedMove {
    Row row;
    Ids before;                 // The words that fit before it,
    std::size_t left, others;   // and how many do after it.
    bool repeat;                // Its word had been played before.
    bool leaves_list;           // It ruled out the last answers.
    std::optional<Id> nearest;  // If it is not an accepted word.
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
