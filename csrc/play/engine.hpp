// A game loaded into the search, and what all the searches of one caller share.
#pragma once

#include "play/rules.hpp"
#include "tasks/advise.hpp"
#include "tasks/compile.hpp"

namespace treebuild {

class RequestContext {
public:
    void note(const std::string& text) { post(notes_, text); }
    void report(const Value& result) { post(results_, result); }
    void show(const Progress& progress, const std::string& word = "");

    // Each gives what has come since it was last called. The news has the latest progress too.
    Value notes();
    Value news();

    Limits limits(Work work = kUnlimited) const { return {work, deadline - StopControl::now()}; }

    // Runs a step that starts no task of its own. False if the deadline ended it.
    bool in_time(const std::function<void()>& step) { return control.within(limits(), step); }

    Value resources;  // See protocol/requests.cpp.
    StopControl control;
    double deadline = Limits{}.seconds;

private:
    void post(Value::List& queue, const Value& item);

    std::mutex mutex_;
    Progress progress_;
    std::string word_;
    Value::List notes_, results_;
};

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
