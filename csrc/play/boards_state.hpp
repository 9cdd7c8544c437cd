// A game on several boards: what its rows mean, and the words left on each board.
#pragma once

#include "boards/decide.hpp"
#include "play/play.hpp"

namespace treebuild {

struct Board {
    Rows rows;  // Up to the one that solved it.
    std::optional<Id> solved;
    Ids candidates;
    bool off_list = false;  // Too few answers fit, so the candidates are all the words that do.
    std::optional<Refusal> problem;
};

// It reads a request's `boards`, `max_guesses`, `rows` and `refused`.
class BoardsState {
public:
    BoardsState(OpenGame& opened, const Value& request)
        : game(opened), refused(game.words.add_all(request["refused"])) {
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
        cap = int(request["max_guesses"].given() ? request["max_guesses"].integer() : count + 5);
        if (cap && cap < count)
            throw Refusal{plural(count, "board") + " take at least " + plural(count, "guess") +
                          ", but `max_guesses` is " + grouped(cap)};
        boards.resize(open = int(count));
        const Value given = request["rows"];
        for (const Value& row : given.items())
            add_row(game.words.add(row.items().at(0).text()), row.items().at(1).text());
        for (Board& board : boards)
            if (!board.problem) find_candidates(board);
    }

    bool is_lost() const { return cap && int(played.size()) + open > cap; }

    void check() const {
        for (const Board& board : boards)
            if (board.problem) throw *board.problem;
    }

    // A list with an item for each board.
    template <class Item>
    Value each(Item item) const {
        return mapped(boards, [&](const Board& board) { return Value(item(board)); });
    }

    std::vector<Cost> weights(const Board& board) const {
        return mapped(board.candidates, [&](Id w) { return game.rules.weight_of(w).value_or(0); });
    }
    Ids others(const Board& board) const {
        return board.off_list ? Ids{} : game.rules.besides(board.candidates, board.rows, refused);
    }
    Value solved() const {
        return each(
            [&](const Board& b) { return b.solved ? game.words.text(*b.solved) : Value(); });
    }

    Engine& engine() const {
        auto& [without, kept] = game.cache.for_boards;
        if (!kept || without != refused)
            kept = std::make_unique<Engine>(game.context, game.rules.after({}, without = refused),
                                            true);
        return *kept;
    }

    // Lends the engine, and a question about this position, unless every board is solved.
    void ask(const std::function<void(Engine&, BoardsQuery&)>& use) const {
        if (!open) return;
        Engine& lent = engine();
        std::vector<Cost> weights = lent.game.weights;
        const Objective odds{Measure::total, weights.data()};
        BoardsQuery query{{}, odds, cap > 0};
        Boards& at = query.at;
        at.spare = cap - int(played.size()) - open;
        std::vector<Word> sets[kMostBoards];
        for (const Board& board : boards) {
            if (board.solved) continue;
            const std::vector<Word> set = lent.set(board.candidates);
            const auto n = std::find(sets, sets + at.size, set) - sets;
            if (n < at.size)
                ++at.groups[n].boards;
            else
                at.groups[at.size++].set = set_of(sets[n] = set);
        }
        // Where too few words weigh anything, those that do are all but certain. Answers come next,
        // and then the familiar words.
        for (const Group& group : at)
            if (!weights[group.set[group.boards - 1]])
                for (Word word : group.set)
                    weights[word] = weights[word]              ? 1 << 28
                                    : word < lent.game.answers ? 1 << 14
                                                               : lent.game.importance[word];
        lent.run([&] { use(lent, query); });
    }

    OpenGame& game;
    const Ids refused;
    std::vector<Board> boards;
    Ids played;
    Value::List rows;  // As they are shown: a board that was solved earlier has an empty place.
    int cap, open = 0;

    std::string name(const Board& board) const {
        return "board " + grouped(&board - &boards[0] + 1);
    }

private:
    void add_row(Id word, const std::string& colours) {
        const std::string guess =
            "guess " + grouped(played.size() + 1) + ", " + game.words.shown(word);
        std::vector<std::string> places(1);
        for (char mark : colours)
            mark == ',' ? places.push_back("") : places.back().push_back(mark);
        if (!open &&
            !how_many(boards, [](const Board& board) { return board.problem.has_value(); }))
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
            const Row row{word, place.empty() ? 0 : game.words.feedback(place)};
            const auto complain = [&](const std::string& text) {
                if (!board.problem)
                    board.problem = Refusal{name(board) + text +
                                            ". If an earlier row is wrong, undo back to it"};
            };
            shown += "," + (board.solved ? "" : place);
            if (board.solved) {
                // Other solvers fill its place with greens or with greys.
                if (row.colours && !game.words.wins(row))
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

    void find_candidates(Board& board) {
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
                              other.rows.end(),
                              [](Row a, Row b) { return a.colours == b.colours; });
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
};

}  // namespace treebuild
