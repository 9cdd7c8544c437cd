// The requests about several boards: the words left, the next move, and advice.
#include "play/boards_state.hpp"

namespace treebuild {
namespace {

// The guarantee is about the answers. Where some of a group's boards hold other words, the later
// moves do not keep to it.
Guarantee guarantee(const BoardsState& state, const Decision& made) {
    const bool mixed = any_of(state.boards, [&](const Board& board) {
        return board.off_list && state.game.rules.weight_of(board.candidates[0]);
    });
    if (made.sure == true && mixed && state.cap) return {Guarantee::kUnknown};
    const SafeGuess any =
        state.open ? safe_guess_of(state.engine(), made.instead) : SafeGuess{true};
    return guarantee_of(made.sure, any, "opener");
}

// What stands for a decision once every board is solved.
Decision ending(const BoardsState& state) {
    const bool late = state.is_lost();
    return {{{kNoWord, {0, 0}, true, late}}, true, !late, kNoWord};
}

// Without the noise of its sums, so that guesses that tie show it.
double mean(const BoardsState& state, const BoardsChoice& option) {
    return std::round((state.open + option.value.high) * 1e12) / 1e12;
}

bool tells(const BoardsState& state, Id guess) {
    const WordTable& words = state.game.words;
    for (const Board& board : state.boards)
        for (Id word : board.candidates)
            if (word == guess ||
                words.feedback(guess, word) != words.feedback(guess, board.candidates[0]))
                return true;
    return false;
}

// The opener is always played. A later fixed guess is, if all before it were and it tells anything.
std::optional<Id> fixed_guess(const BoardsState& state, const Ids& openers) {
    const std::size_t played = state.played.size();
    if (played >= openers.size() || first(openers, played) != state.played) return {};
    const Id word = openers[played];
    return holds(state.refused, word) || (played && !tells(state, word)) ? std::nullopt
                                                                         : std::optional(word);
}

}  // namespace

Value look_at_boards(OpenGame& game, const Value& request) {
    const BoardsState state(game, request);
    const bool brief = request["brief"].flag();
    if (brief) state.check();
    const auto described = [&](const Board& board) {
        const bool unfit = board.problem && board.candidates.empty() && board.rows.size();
        return record(
            {{"candidates", game.words.texts(brief ? Ids{} : board.candidates)},
             {"weights", brief ? Value() : Value(state.weights(board))},
             {"others", game.words.texts(brief ? Ids{} : state.others(board))},
             {"off_list", board.off_list},
             {"problem", board.problem ? board.problem->message : Value()},
             {"clash", unfit ? clash_of(game.rules, board.rows, state.refused, false) : Value()}});
    };
    return record({{"boards", state.each(described)},
                   {"solved", state.solved()},
                   {"rows", state.rows},
                   {"cap", state.cap},
                   {"won", !state.open},
                   {"lost", state.is_lost()}});
}

Value next_on_boards(OpenGame& game, const Value& request) {
    const BoardsState state(game, request);
    state.check();
    const Ids openers = game.words.add_all(request["opener"]);
    const std::optional<Id> fixed = fixed_guess(state, openers);
    Id guess = state.open ? 0 : state.played.back();
    Decision made = ending(state);
    int worst = state.open + (fixed && state.open && !tells(state, *fixed));
    state.ask([&](Engine& engine, BoardsQuery& query) {
        query.forced = fixed ? engine.word(*fixed) : kNoWord;
        query.brief = request["brief"].flag();
        if (request["plain"].flag() && !fixed)
            return void(guess = engine.id(most_entropy(engine.search(), query)));
        made = decide(engine.search(), query);
        guess = engine.id(made.options[0].guess);
        // A guess that tells anything and misses rules out a word, or else parts a group's boards.
        worst += query.at.excess() + state.open - query.at.size;
    });
    if (request["brief"].flag()) return game.words.text(guess);

    // The search has taken the later guesses to be free.
    BoardsChoice& move = made.options[0];
    if (fixed && state.open && state.played.size() + 1 < openers.size() && !state.is_lost()) {
        made.proven = false, move.risk.reset();
        if (made.sure == true && state.cap) made.sure.reset(), made.instead.reset();
    }
    const Guarantee guaranteed = guarantee(state, made);
    const bool kept = guaranteed.kind == Guarantee::kKept;
    if (kept && state.cap) worst = std::min(worst, state.cap - int(state.played.size()));
    return record({{"guess", game.words.text(guess)},
                   {"left", state.each([](const Board& board) { return board.candidates.size(); })},
                   {"others",
                    state.each([&](const Board& board) { return state.others(board).size(); })},
                   {"solved", state.solved()},
                   {"expected", mean(state, move)},
                   {"estimated", state.open && (!made.proven || !kept)},
                   {"proven", made.proven},
                   {"worst", worst},
                   {"worst_of_all", {}},
                   {"at_risk", {}},
                   {"chance_of_losing", state.cap ? move.risk : 0.0}}) +
           guaranteed.fields(game.words) + record({{"won", !state.open}});
}

Value advise_on_boards(OpenGame& game, const Value& request) {
    const BoardsState state(game, request);
    state.check();
    for (const std::string& remark : remarks_on(game.rules, state.played, {}))
        game.context.note(remark);
    Ids slurs;
    for (const Board& board : state.boards) {
        if (board.off_list)
            game.context.note("too few likely words fit " + state.name(board) +
                              ", so rare ones count too");
        append(slurs, game.words.slurs_among(board.candidates));
    }
    Decision made = ending(state);
    Value::List guesses;
    state.ask([&](Engine& engine, BoardsQuery& query) {
        query.top = request["top"].integer(), query.deadline = game.context.deadline;
        query.effort += Work(std::min(request["time_limit"].real(), 1e6));
        made = decide(engine.search(), query);
        for (const BoardsChoice& each : first(made.options, query.top)) {
            const Id word = engine.id(each.guess);
            const auto could_be = [&](const Board& board) { return holds(board.candidates, word); };
            guesses.push_back(record({{"guess", game.words.text(word)},
                                      {"mean", mean(state, each)},
                                      {"proven", each.is_exact()},
                                      {"is_candidate", any_of(state.boards, could_be)},
                                      {"chance_of_losing", each.risk}}));
        }
        if (engine.game.is_avoided[made.options[0].guess])
            game.context.note("the word to play is offensive, but no other does as well here");
    });
    return record(
        {{"candidates", state.each([&](const Board& b) { return game.words.texts(b.candidates); })},
         {"others", state.each([&](const Board& b) { return state.others(b).size(); })},
         {"solved", state.solved()},
         {"guesses", guesses},
         {"proven", made.proven},
         {"guarantee", guarantee(state, made).fields(game.words)["guarantee"]},
         {"slurs", game.words.texts(slurs)}});
}

}  // namespace treebuild
