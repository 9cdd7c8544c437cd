// A game as players meet it: which words fit, what is legal, and what is left after some rows.
#pragma once

#include "play/word_table.hpp"

namespace treebuild {

enum class Aim { mean, worst, wins };

struct Rules {
    // `game` is as in a tree file, with its lists as Words::add_all takes them.
    Rules(WordTable& known, const Value& game);

    WordTable* words;
    Ids answers, others;        // Both sorted. Together they are the accepted words.
    std::vector<Cost> weights;  // One for each answer, in units of 10^exponent.
    int exponent;
    Mode mode;
    int cap;  // 0 if there is none.
    Aim aim;
    int within;  // 0 unless the aim is wins.
    bool never_lose;
    Ids given_up;
    Ids promised;  // With never_lose, the others but those. They must keep to the cap too.

    // The guesses after which the game is lost, or 0. Wins may have lifted the cap.
    int limit() const { return cap ? cap : within; }
    bool is_late(std::size_t guesses) const { return limit() && guesses > std::size_t(limit()); }
    void lift_promise() { never_lose = false, promised.clear(); }

    Rules with_odds(Ids new_answers, std::vector<Cost> new_weights) const;
    bool has_odds_of(const Rules& other) const {
        return answers == other.answers && weights == other.weights && exponent == other.exponent;
    }

    Ids accepted() const;
    void accept(Id word);  // As a guess, if it is not one yet.
    bool promises(Id word) const {
        return weight_of(word) || (never_lose && !is_among(given_up, word));
    }
    bool accepts(Id word) const { return weight_of(word) || is_among(others, word); }
    std::optional<Cost> weight_of(Id word) const;  // Nothing for a word that is no answer.
    Cost weight() const;
    Value total(Cost units) const;  // In the units of the user's own weights.

    // Those of `list` that would have given all these colours, and that were not refused.
    Ids fitting(Ids list, const Rows& rows, const Ids& refused = {}) const;

    // Why a guess is illegal, if it is: it ignores what an earlier row showed.
    std::optional<std::string> violation(Id guess, const Rows& rows) const;

    // The accepted words that fit besides the `candidates` that `after` gives: most familiar first,
    // and slurs last.
    Ids besides(const Ids& candidates, const Rows& rows, const Ids& refused = {}) const;

    // The rest of the game, as a game of its own. Its answers are the answers that fit, or else all
    // words that do, and there may be none. Its accepted words are the legal ones. Its cap is what
    // is left of this one, and is lifted if nothing is.
    Rules after(const Rows& rows, const Ids& refused = {}) const;

    std::string mode_name() const;

private:
    Ids without(const Ids& sorted, const Ids& gone) const;
    void find_promised() { promised = never_lose ? without(others, given_up) : Ids{}; }
    bool is_among(const Ids& sorted, Id word) const {
        return std::binary_search(sorted.begin(), sorted.end(), word, words->order());
    }
};

}  // namespace treebuild
