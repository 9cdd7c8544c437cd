// A game loaded into the search.
#pragma once

#include "play/request_context.hpp"
#include "play/rules.hpp"
#include "tasks/advise.hpp"
#include "tasks/compile.hpp"

namespace treebuild {

// For play, an interrupt leaves no result.
inline void heed(Ending ending) {
    if (ending == Ending::interrupted) throw Stopped{};
}

class Engine {
public:
    // If `repeatable`, it has one thread, and an amount of memory that depends on the game alone.
    // A budget of work then ends a search at the same step on every machine.
    Engine(RequestContext& context, Rules rules, bool repeatable = false);

    Search& search() { return *team.searches[0]; }
    Word word(Id id) const { return words_[id]; }
    std::vector<Word> words(const Ids& ids) const;
    std::vector<Word> set(const Ids& ids) const;  // The same, in order.
    Id id(Word word) const { return ids_[game.listed[word]]; }
    const std::string& text(Word word) const { return rules.words->text(id(word)); }

    // The start without the promise, and without the cap too.
    Position unpromised() const { return start.with(answers_of(game, start)); }
    Position uncapped() const { return unpromised().with_left(kNoCap); }

    // Runs a task that has no limits but its own budgets.
    void run(const std::function<void()>& task) { heed(context.control.run({}, task)); }

    // The exact scores of `ranking`'s guesses, and bounds for the rest, in no order.
    std::vector<ScoredGuess> rank(const Position& at, const Ranking& ranking);

    RequestContext& context;
    const Rules rules;
    const Game game;
    Team team;
    Position start;

private:
    const Ids ids_;            // By listed number.
    std::vector<Word> words_;  // By id.
    std::vector<Word> candidates_;
    const Asked nothing_asked_;
};

}  // namespace treebuild
