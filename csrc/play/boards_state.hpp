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
    BoardsState(OpenGame& opened, const Value& request);

    bool is_lost() const { return cap && int(played.size()) + open > cap; }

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

    std::vector<Cost> weights(const Board& board) const {
        std::vector<Cost> found;
        for (Id word : board.candidates) found.push_back(game.rules.weight_of(word).value_or(0));
        return found;
    }
    Ids others(const Board& board) const {
        return board.off_list ? Ids{} : game.rules.besides(board.candidates, board.rows, refused);
    }
    Value solved() const {
        return each(
            [&](const Board& b) { return b.solved ? game.words.text(*b.solved) : Value(); });
    }

    Engine& engine() const;
    // Lends the engine, and a question about this position, unless every board is solved.
    void ask(const std::function<void(Engine&, BoardsQuery&)>& use) const;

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
    void add_row(Id word, const std::string& colours);
    void find_candidates(Board& board);
};

}  // namespace treebuild
