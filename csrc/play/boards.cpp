// A game on several boards: what its rows mean, the words left on each board, and the next move.
#include "boards/decide.hpp"
#include "play/play.hpp"

namespace treebuild {
namespace {

struct Board {
    Rows rows;  // Up to the one that solved it.
    std::optional<Id> solved;
    Ids candidates;
    bool off_list = false;  // Too few answers fit, so the candidates are all the words that do.
    std::optional<Refusal> problem;
};

class Round {
public:
    Round(Sitting& sitting, const Value& request);

    void check() const {
        for (const Board& board : boards)
            if (board.problem) throw *board.problem;
    }

    // A list with an item for each board.
    template <class Item>
    Value each(Item item) const {
        Value::List items;
        for (const Board& board : boards) items.push_back(item(board));
        return items;
    }

    Ids others(const Board& board) const {
        return board.off_list ? Ids{} : game.rules.besides(board.candidates, board.rows, refused);
    }
    Value solved() const {
        return each(
            [&](const Board& b) { return b.solved ? game.words.text(*b.solved) : Value(); });
    }

    // Calls use(engine, question), with this position in the question.
    template <class Use>
    void ask(Use use) const;

    Sitting& game;
    const Ids refused;
    std::vector<Board> boards;
    Ids played;
    Value::List rows;  // As they are shown: a board that was solved earlier has an empty place.
    int cap, open = 0;

private:
    void add_row(Id word, const std::string& colours);
    void find_candidates(Board& board);
    std::string name(const Board& board) const {
        return "board " + grouped(&board - &boards[0] + 1);
    }
};

Round::Round(Sitting& sitting, const Value& request)
    : game(sitting), refused(game.words.add_all(request["refused"])) {
    const auto count = request["boards"].integer();
    if (count < 2 || count > kMostBoards) throw Refusal{"a game has from 2 to 8 boards"};
    if (game.rules.mode != Mode::normal)
        throw Refusal{"several boards are played in normal mode only, not in " +
                      game.rules.mode_name() +
                      " mode: one guess cannot keep to every board's hints"};
    if (const std::size_t answers = game.rules.answers.size(); answers < std::size_t(count))
        throw Refusal{plural(count, "board") +
                      " need as many different secrets, but the game has " +
                      plural(answers, "answer")};
    cap = int(request["cap"].given() ? request["cap"].integer() : count + 5);
    if (cap && cap < count)
        throw Refusal{plural(count, "board") + " take at least " + plural(count, "guess") +
                      ", but --max-guesses is " + grouped(cap)};
    boards.resize(open = int(count));
    const Value given = request["rows"];
    for (const Value& row : given.items())
        add_row(game.words.add(row.items().at(0).text()), row.items().at(1).text());
    for (Board& board : boards)
        if (!board.problem) find_candidates(board);
}

void Round::add_row(Id word, const std::string& colours) {
    const std::string guess = "guess " + grouped(played.size() + 1) + ", " + game.words.shown(word);
    std::vector<std::string> places(1);
    for (char mark : colours) mark == ',' ? places.push_back("") : places.back().push_back(mark);
    if (!open && !how_many(boards, [](const Board& board) { return board.problem.has_value(); }))
        boards[0].problem =
            Refusal{"the game is over: " + game.words.shown(played.back()) + " won it"};
    if (places.size() != boards.size())
        throw Refusal{guess + ", needs the colours of " + plural(boards.size(), "board") +
                      ", with commas between them, but has " + grouped(places.size()) +
                      ". A solved board's place stays empty"};
    std::string shown;
    const Board* winner = nullptr;
    for (Board& board : boards) {
        const std::string& place = places[&board - &boards[0]];
        const Row row{word, Words::feedback(place)};
        const auto complain = [&](const std::string& text) {
            if (!board.problem) board.problem = Refusal{name(board) + text};
        };
        shown += "," + (board.solved ? "" : place);
        if (board.solved) {
            if (!place.empty() && !game.words.wins(row))
                complain(" was solved by " + game.words.shown(*board.solved) + ", so " + guess +
                         ", has no colours there");
        } else if (place.empty()) {
            complain(" is not solved, so " + guess + ", needs colours there");
        } else if (board.rows.push_back(row); game.words.wins(row)) {
            if (winner)
                complain(" and " + name(*winner) + " cannot both be " + game.words.shown(word) +
                         ": the secrets differ");
            board.solved = word, winner = &board, --open;
        }
    }
    played.push_back(word);
    rows.push_back(Value::List{game.words.text(word), shown.substr(1)});
}

void Round::find_candidates(Board& board) {
    const Rules& rules = game.rules;
    const auto fail = [&](const std::string& text) {
        board.problem = Refusal{name(board) + ": " + text, "no word"};
    };
    if (board.solved) {
        if (rules.fitting({*board.solved}, board.rows).empty())
            fail(game.words.shown(*board.solved) +
                 " would not have given the earlier rows' colours. Mend one of them");
        return;
    }
    const std::size_t alike = how_many(boards, [&](const Board& other) {
        return std::equal(board.rows.begin(), board.rows.end(), other.rows.begin(),
                          other.rows.end(), [](Row a, Row b) { return a.colours == b.colours; });
    });
    board.candidates = rules.fitting(rules.answers, board.rows, refused);
    if (!(board.off_list = board.candidates.size() < alike)) return;
    board.candidates = rules.fitting(rules.accepted(), board.rows, refused);
    if (board.candidates.empty())
        fail(explain_no_fit(rules, board.rows, refused));
    else if (board.candidates.size() < alike)
        fail(plural(alike, "board") +
             " have had these colours, and their secrets differ, but they leave only " +
             plural(board.candidates.size(), "word") + ". A tile may be wrong");
}

template <class Use>
void Round::ask(Use use) const {
    auto& [without, engine] = game.for_boards;
    if (!engine || without != refused)
        engine = std::make_unique<Engine>(game.desk, game.rules.after({}, without = refused), true);
    std::vector<Cost> weights = engine->game.weights;
    const Objective odds{Measure::total, weights.data()};
    Question question{{}, odds, cap > 0};
    Boards& at = question.at;
    at.spare = cap - int(played.size()) - open;
    std::vector<Word> sets[kMostBoards];
    for (const Board& board : boards) {
        if (board.solved) continue;
        const std::vector<Word> set = engine->set(board.candidates);
        const auto n = std::find(sets, sets + at.size, set) - sets;
        if (n < at.size)
            ++at.groups[n].boards;
        else
            at.groups[at.size++].set = set_of(sets[n] = set);
    }
    // Where too few words weigh anything, those that do are all but certain. Answers come next, and
    // then the familiar words.
    for (const Group& group : at)
        if (!weights[group.set[group.boards - 1]])
            for (Word word : group.set)
                weights[word] = weights[word]                 ? 1 << 28
                                : word < engine->game.answers ? 1 << 14
                                                              : engine->game.importance[word];
    heed(game.desk.watch.run({}, [&] { use(*engine, question); }));
}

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

}  // namespace

Value look_at_boards(Sitting& game, const Value& request) {
    const Round round(game, request);
    if (request["check"].flag()) round.check();
    const auto described = [&](const Board& board) {
        const bool unfit = board.problem && board.candidates.empty() && board.rows.size();
        return record(
            {{"candidates", game.words.texts(board.candidates)},
             {"others", game.words.texts(round.others(board))},
             {"off_list", board.off_list},
             {"problem", board.problem ? board.problem->message : Value()},
             {"clash", unfit ? clash_of(game.rules, board.rows, round.refused, false) : Value()}});
    };
    return record({{"boards", round.each(described)},
                   {"solved", round.solved()},
                   {"rows", round.rows},
                   {"cap", round.cap},
                   {"won", !round.open},
                   {"lost", round.cap && int(round.played.size()) + round.open > round.cap}});
}

Value next_on_boards(Sitting& game, const Value& request) {
    const Round round(game, request);
    round.check();
    const Ids openers = game.words.add_all(request["opener"]);
    const std::size_t played = round.played.size();
    const bool brief = request["brief"].flag();
    Id guess = round.open ? 0 : round.played.back();
    Decision made{{{kNoWord, {0, 0}, true, round.cap && int(played) > round.cap}}, true, true, {}};
    if (made.options[0].risk > 0) made.sure = false, made.instead = kNoWord;
    Value instead;
    int worst = 0;
    if (round.open)
        round.ask([&](Engine& engine, Question& question) {
            // The fixed guesses are played as long as all before them were, and they tell anything.
            const bool fixed = played < openers.size() && first(openers, played) == round.played &&
                               !holds(round.refused, openers[played]);
            const auto tells = [&](const Board& board) {
                return how_many(board.candidates, [&](Id word) {
                    return game.words.feedback(openers[played], word) !=
                           game.words.feedback(openers[played], board.candidates[0]);
                });
            };
            if (fixed && (!played || how_many(round.boards, tells)))
                question.forced = engine.word(openers[played]);
            question.brief = brief;
            worst = round.open + question.at.excess() +
                    (question.forced != kNoWord && !how_many(round.boards, tells));
            if (request["plain"].flag() && question.forced == kNoWord)
                return void(guess = engine.id(most_entropy(engine.search(), question)));
            made = decide(engine.search(), question);
            guess = engine.id(made.options[0].guess);
            // The search has taken the later guesses to be free.
            if (question.forced != kNoWord && played + 1 < openers.size()) {
                made.proven = false;
                if (made.sure == true && question.capped)
                    made.sure.reset(), made.options[0].risk.reset();
            }
            if (made.instead.value_or(kNoWord) != kNoWord && made.sure != true)
                instead = engine.text(*made.instead);
        });
    if (brief) return game.words.text(guess);
    const std::string verdict = guarantee(round, made);
    const Option& move = made.options[0];
    if (verdict == "kept" && round.cap) worst = std::min(worst, round.cap - int(played));
    return record(
        {{"guess", game.words.text(guess)},
         {"left", round.each([](const Board& board) { return board.candidates.size(); })},
         {"others", round.each([&](const Board& board) { return round.others(board).size(); })},
         {"solved", round.solved()},
         {"expected", round.open + move.value.high},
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
            game.desk.note("too few answers fit board " + grouped(&board - &round.boards[0] + 1) +
                           ", so it has all the accepted words that do");
        for (Id word : board.candidates)
            if (game.words.is_slur[word]) slurs.push_back(word);
    }
    Decision made{{}, true, true, {}};
    Value::List guesses;
    if (round.open)
        round.ask([&](Engine& engine, Question& question) {
            question.top = request["top"].integer(), question.deadline = game.desk.deadline;
            question.effort += Work(std::min(request["seconds"].real(), 1e6));
            made = decide(engine.search(), question);
            for (const Option& each : first(made.options, question.top)) {
                const Id word = engine.id(each.guess);
                const auto could_be = [&](const Board& board) {
                    return holds(board.candidates, word);
                };
                guesses.push_back(record({{"guess", game.words.text(word)},
                                          {"mean", round.open + each.value.high},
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
