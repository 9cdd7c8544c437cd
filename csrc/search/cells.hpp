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
    explicit Cells(const Position& at);

    // Divides each of `coarse` by one more feature.
    Cells(const Team& team, const Cells& coarse, Feature feature);

    Work price() const;
    std::uint64_t most_bytes() const;
    void make_tables(Search& search);

    // Gives each part the table of its cell. The guess must have every feature of these cells.
    void lend(std::vector<Part>& parts) const;

    // The table of the cell that has `word`.
    const Table* table_for(Word word) const;

private:
    struct Cell {
        std::vector<Word> words;
        const Table* table;
        bool divided = false;
    };
    Position position(const Cell& cell) const;

    const Game* game_ = nullptr;
    const Position at_;
    Asked features_, asked_;
    std::vector<Cell> cells_;  // Bit i of the index tells whether the words have feature i.
    std::vector<std::unique_ptr<Table>> tables_;
};

}  // namespace treebuild
