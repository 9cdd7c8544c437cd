// The parts that one guess makes of a set.
#pragma once

#include "memo.hpp"
#include "table.hpp"

namespace treebuild {

// A position, and what is known of its total.
struct Part {
    Position at;
    Verdict known;
    bool scanned = false;  // `known` is at least the part-count bound.
    bool keyed = false;
    Key key;

    Part(const Game& game, const Position& position) : at(position) {
        known.value = at.size_bound(game);
        known.hint = at.set[0];
        scanned = known.exact = at.set.size <= 2 || known.value == kNoTree;
    }
};

class Split {
public:
    enum Listing { kOpenParts, kAllParts };

    // The parts stay valid until the next call.
    void make(const Game& game, const Position& at, Word guess, Listing listing);

    // Largest first, without the winning part. kOpenParts leaves out those of one or two words.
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
};

}  // namespace treebuild
