// The requests about several boards: the words left, the next move, and advice.
#include <cmath>

#include "play/round.hpp"

namespace treebuild {
namespace {

// The guarantee is about the answers. Where some of a group's boards hold other words, the later
// moves do not keep to it.
const char* guarantee(const Round& round, const Decision& made) {
    const bool mixed = how_many(round.boards, [&](const Board& board) {
        return board.off_list && round.game.rules.weight_of(board.candidates[0]);
    });
    return made.sure == true           ? (mixed && round.cap ? "unknown" : "kept")
           : made.instead == kNoWord   ? "lost"
           : made.instead && made.sure ? "waived"
                                       : "unknown";
}

// What stands for a decision once every board is solved.
Decision ending(const Round& round) {
    const bool late = round.is_lost();
    return {{{kNoWord, {0, 0}, true, late}}, true, !late, kNoWord};
}

// Without the noise of its sums, so that guesses that tie show it.
double mean(const Round& round, const Option& option) {
    return std::round((round.open + option.value.high) * 1e12) / 1e12;
}

bool tells(const Round& round, Id guess) {
    const Words& words = round.game.words;
    for (const Board& board : round.boards)
        for (Id word : board.candidates)
            if (word == guess ||
                words.feedback(guess, word) != words.feedback(guess, board.candidates[0]))
                return true;
    return false;
}

// The opener is always played. A later fixed guess is, if all before it were and it tells anything.
std::optional<Id> fixed_guess(const Round& round, const Ids& openers) {
    const std::size_t played = round.played.size();
    if (played >= openers.size() || first(openers, played) != round.played) return {};
    const Id word = openers[played];
    return holds(round.refused, word) || (played && !tells(round, word)) ? std::nullopt
                                                                         : std::optional(word);
}

}  // namespace

Value look_at_boards(Sitting& game, const Value& request) {
    const Round round(game, request);
    const bool brief = request["brief"].flag();
    if (brief) round.check();
    const auto described = [&](const Board& board) {
        const bool unfit = board.problem && board.candidates.empty() && board.rows.size();
        return record(
            {{"candidates", game.words.texts(brief ? Ids{} : board.candidates)},
             {"others", game.words.texts(brief ? Ids{} : round.others(board))},
             {"off_list", board.off_list},
             {"problem", board.problem ? board.problem->message : Value()},
             {"clash", unfit ? clash_of(game.rules, board.rows, round.refused, false) : Value()}});
    };
    return record({{"boards", round.each(described)},
                   {"solved", round.solved()},
                   {"rows", round.rows},
                   {"cap", round.cap},
                   {"won", !round.open},
                   {"lost", round.is_lost()}});
}

Value next_on_boards(Sitting& game, const Value& request) {
    const Round round(game, request);
    round.check();
    const Ids openers = game.words.add_all(request["opener"]);
    const std::optional<Id> fixed = fixed_guess(round, openers);
    Id guess = round.open ? 0 : round.played.back();
    Decision made = ending(round);
    Value instead;
    int worst = round.open + (fixed && round.open && !tells(round, *fixed));
    round.ask([&](Engine& engine, Question& question) {
        question.forced = fixed ? engine.word(*fixed) : kNoWord;
        question.brief = request["brief"].flag();
        if (request["plain"].flag() && !fixed)
            return void(guess = engine.id(most_entropy(engine.search(), question)));
        made = decide(engine.search(), question);
        guess = engine.id(made.options[0].guess);
        // A guess that tells anything and misses rules out a word, or else parts a group's boards.
        worst += question.at.excess() + round.open - question.at.size;
        if (made.instead.value_or(kNoWord) != kNoWord && made.sure != true)
            instead = engine.text(*made.instead);
    });
    if (request["brief"].flag()) return game.words.text(guess);

    // The search has taken the later guesses to be free.
    Option& move = made.options[0];
    if (fixed && round.open && round.played.size() + 1 < openers.size() && !round.is_lost()) {
        made.proven = false, move.risk.reset();
        if (made.sure == true && round.cap) made.sure.reset();
    }
    const std::string verdict = guarantee(round, made);
    if (verdict == "kept" && round.cap)
        worst = std::min(worst, round.cap - int(round.played.size()));
    return record(
        {{"guess", game.words.text(guess)},
         {"left", round.each([](const Board& board) { return board.candidates.size(); })},
         {"others", round.each([&](const Board& board) { return round.others(board).size(); })},
         {"solved", round.solved()},
         {"expected", mean(round, move)},
         {"estimated", round.open && (!made.proven || verdict != "kept")},
         {"proven", made.proven},
         {"worst", worst},
         {"worst_of_all", {}},
         {"at_risk", {}},
         {"chance_of_losing", round.cap ? move.risk : 0.0},
         {"guarantee", verdict},
         {"instead", instead},
         {"why", when(instead.given(), "opener")},
         {"won", !round.open}});
}

Value advise_on_boards(Sitting& game, const Value& request) {
    const Round round(game, request);
    round.check();
    for (Id word : round.played)
        if (!game.rules.accepts(word))
            game.desk.note(game.words.text(word) +
                           " is not in the word lists, and is taken as played");
    Ids slurs;
    for (const Board& board : round.boards) {
        if (board.off_list)
            game.desk.note("too few answers fit " + round.name(board) +
                           ", so it has all the accepted words that do");
        for (Id word : board.candidates)
            if (game.words.is_slur[word]) slurs.push_back(word);
    }
    Decision made = ending(round);
    Value::List guesses;
    round.ask([&](Engine& engine, Question& question) {
        question.top = request["top"].integer(), question.deadline = game.desk.deadline;
        question.effort += Work(std::min(request["seconds"].real(), 1e6));
        made = decide(engine.search(), question);
        for (const Option& each : first(made.options, question.top)) {
            const Id word = engine.id(each.guess);
            const auto could_be = [&](const Board& board) { return holds(board.candidates, word); };
            guesses.push_back(record({{"guess", game.words.text(word)},
                                      {"mean", mean(round, each)},
                                      {"proven", each.is_exact()},
                                      {"is_candidate", how_many(round.boards, could_be) > 0},
                                      {"chance_of_losing", each.risk}}));
        }
        if (engine.game.is_slur[made.options[0].guess])
            game.desk.note("the word to play is offensive, but no other does as well here");
    });
    return record(
        {{"candidates", round.each([&](const Board& b) { return game.words.texts(b.candidates); })},
         {"others", round.each([&](const Board& b) { return round.others(b).size(); })},
         {"solved", round.solved()},
         {"guesses", guesses},
         {"proven", made.proven},
         {"guarantee", guarantee(round, made)},
         {"slurs", game.words.texts(slurs)}});
}

}  // namespace treebuild
