// The parts that one guess makes of a set.
#pragma once

#include "game/objective.hpp"
#include "scan/table.hpp"
#include "search/sieve.hpp"

namespace treebuild {

class Cells;

// A position, and what is known of its total.
struct Part {
    Position at;
    LowerBound known;
    bool scanned = false;  // `known` is at least the part-count bound.
    bool keyed = false;
    Key key;

    explicit Part(const Position& position) : at(position) {
        known.value = size_bound(at);
        known.hint = at.set[0];
        scanned = known.exact = size_settles(at, at.set.size) || known.value == kNoTree;
    }
};

class Split {
public:
    enum Listing { kOpenParts, kAllParts };

    // The parts stay valid until the next call.
    void make(const Game& game, const Position& at, Word guess, Listing listing);

    // Lists only the parts of `least` or more words. `bound` is at most the guess's cost plus the
    // size bounds of all its parts, and `settled` becomes what these parts leave of that.
    void make_large(const Game& game, const Position& at, const Sieve& sieve, Word guess, int least,
                    Cost bound, Cost beta, const Cells* cells);

    // Largest first, without the winning part. kOpenParts leaves out those that their size settles.
    std::vector<Part> parts;
    Cost settled = 0;  // The total of this guess and of the parts that are left out.
    bool wins = false;

    bool splits() const { return count_ > 1; }

private:
    struct Group {
        int size, end;
    };
    std::size_t count_ = 0;
    std::vector<Code> codes_, used_;
    std::vector<Group> groups_;  // By code.
    std::vector<Word> words_;
    std::vector<std::uint32_t> order_;
    Asked asked_;
    Sieve::Groups large_;
    std::vector<const Table*> tables_;  // By group.
};

}  // namespace treebuild
