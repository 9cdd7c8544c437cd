// The scores of many guesses, exact for those that may be among the best.
#pragma once

#include "tasks/score.hpp"

namespace treebuild {

struct ScoredGuess {
    Word guess;
    Score score;  // A lower bound, unless exact.
    bool exact;
    int worst;  // The fewest guesses within which the score is reached, or 0 if that is not known.
};

struct Ranking {
    std::vector<Word> after;      // Forced guesses. Each ranked guess is forced after them.
    std::vector<Word> guesses;    // Most promising first.
    std::size_t top = 0;          // How many must be exact, with their ties; 0 for all.
    std::vector<Score> known;     // The exact scores of guesses that were ranked before.
    Score limit = Score::none();  // No score from here up need be exact.
    bool with_worst = false;
    Cost least_primary = 0;  // No guess has a lower one.
};

// The score from which a ranking needs only bounds. It falls as any thread notes exact scores.
class Cutoff {
public:
    explicit Cutoff(const Ranking& ranking) : ranking_(ranking) {
        for (Score score : ranking.known) note(score);
    }
    void note(Score score);
    Score operator()();

private:
    const Ranking& ranking_;
    std::vector<Score> best_;  // The `top` least scores so far, as a heap.
    std::mutex mutex_;
};

// Calls `report` once for each guess, on any thread.
using Report = std::function<void(Search&, const ScoredGuess&)>;
void rank(Search& search, const Position& start, const Ranking& ranking, const Report& report);

std::vector<Spread> spreads(Search& search, const Position& at, const std::vector<Word>& guesses);

// Puts good guesses first, so that a ranking's cut-off is tight from the start.
void sort_best_first(Search& search, const Position& start, Ranking& ranking);

// The results of a ranking so far. Any thread may add to them.
class Standings {
public:
    Standings(const Team& team, std::size_t field) : team_(team), field_(field) {}

    // Returns the best exact result so far.
    ScoredGuess add(const ScoredGuess& result);

    // The least that any guess of the field can cost.
    Score bound() const;

    // The `top` exact results and their ties, or all of them for 0: by score, avoided guesses last,
    // by worst case where that is known, then by tie rank.
    std::vector<ScoredGuess> leaders(const Position& start, std::size_t top) const;

    // Finds the worst cases of those leaders that have a tree.
    void find_worst(Search& search, const Position& start, std::size_t top);

    ScoredGuess best{kNoWord, Score::none(), true, 0};

private:
    const Team& team_;
    const std::size_t field_;
    std::vector<ScoredGuess> results_;
    std::mutex mutex_;
};

// pairs.cpp: the best two guesses to force, one after the other.

// The `best` seconds for one first guess, exact and in order. No other one scores under `rest`.
using PairReport =
    std::function<void(Word first, const std::vector<ScoredGuess>& best, Score rest)>;

// Pairs each guess of `ranking` with every other word of `seconds`, whose order settles ties. The
// ranking's `top` and `known` are about pairs. Reports once for each first guess, on any thread.
void rank_pairs(Search& search, const Position& start, const Ranking& ranking,
                const std::vector<Word>& seconds, const PairReport& report);

}  // namespace treebuild
