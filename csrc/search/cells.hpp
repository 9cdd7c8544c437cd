// Tables shared by similar guesses.
//
// Refuting thousands of guesses on a large set is mostly scanning their large parts. All guesses
// that contain, say, an e and an a subdivide the same four cells. A cell is much closer to those
// parts than the whole set is, so in its table, sorted by part count, a scan stops after a few
// blocks. Guesses are grouped feature by feature for as long as the new tables pay.
#pragma once

#include "search/search.hpp"

namespace treebuild {

class Cells {
public:
    explicit Cells(const Position& at)
        : at_(at), asked_(*at.asked), cells_{{{at.set.begin(), at.set.end()}, at.table}} {}

    // Divides each of `coarse` by one more feature.
    Cells(const Team& team, const Cells& coarse, Feature feature)
        : game_(&team.game),
          at_(coarse.at_),
          features_(coarse.features_),
          asked_(coarse.asked_),
          cells_(2 * coarse.cells_.size()) {
        const Game& game = team.game;
        features_.push_back(feature);
        if (game.mode != Mode::normal) asked_.push_back(feature);
        const std::size_t half = coarse.cells_.size();
        for (std::size_t i = 0; i < half; ++i) {
            const Cell& whole = coarse.cells_[i];
            for (Word word : whole.words)
                cells_[i + half * game.has(word, feature)].words.push_back(word);
            for (Cell* cell : {&cells_[i], &cells_[i + half]}) {
                cell->table = whole.table;
                cell->divided = int(cell->words.size()) >= team.threshold<int>(60, 3) &&
                                cell->words.size() < whole.words.size();
            }
        }
    }

    Work price() const {
        Work price = 0;
        for (const Cell& cell : cells_)
            if (cell.divided) price += table_price(*game_, position(cell));
        return price;
    }

    std::uint64_t most_bytes() const {
        std::uint64_t bytes = 0;
        for (const Cell& cell : cells_)
            if (cell.divided)
                bytes += Table::node_bytes(*game_, int(cell.words.size()), cell.table->columns());
        return bytes;
    }

    void make_tables(Search& search) {
        // Under a node's own table, most dominated guesses are gone, and each cell's serves few
        // scans.
        const bool hasty = !at_.table->is_root();
        for (Cell& cell : cells_) {
            auto table = cell.divided ? search.make_table(position(cell), hasty) : nullptr;
            if (!table) continue;
            table->settle(at_.asked->size());  // A guess asks its features in an order of its own.
            cell.table = table.get();
            tables_.push_back(std::move(table));
        }
    }

    // Gives each part the table of its cell. The guess must have every feature of these cells.
    void lend(std::vector<Part>& parts) const {
        for (Part& part : parts) part.at.table = table_for(part.at.set[0]);
    }

    // The table of the cell that has `word`.
    const Table* table_for(Word word) const {
        std::size_t index = 0;
        for (std::size_t i = 0; i < features_.size(); ++i)
            index |= std::size_t{game_->has(word, features_[i])} << i;
        return cells_[index].table;
    }

private:
    struct Cell {
        std::vector<Word> words;
        const Table* table;
        bool divided = false;
    };

    Position position(const Cell& cell) const {
        Position at = at_.with(set_of(cell.words)).with(cell.table);
        at.asked = &asked_;
        return at;
    }

    const Game* game_ = nullptr;
    const Position at_;
    Asked features_, asked_;
    std::vector<Cell> cells_;  // Bit i of the index tells whether the words have feature i.
    std::vector<std::unique_ptr<Table>> tables_;
};

// guesses.cpp
// Calls attempt(search, i, cells) once for each of `guesses`. They go in waves, each `growth`
// times those before it, and in any order within a wave.
// `cells`, which may be null, is for Search::play.
using Attempt = std::function<void(Search&, std::size_t, const Cells*)>;
void try_guesses(Search& search, const Position& at, const std::vector<Word>& guesses,
                 const Attempt& attempt, std::size_t growth = 1000);

}  // namespace treebuild
