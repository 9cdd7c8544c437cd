// Trees for sets of fallback words alone. This is a heuristic: it keeps as much of their importance
// within the cap as it can find a way to, and then spends few guesses on them. It plays
// an avoided guess only when no other word is left.
#pragma once

#include <unordered_map>

#include "search/search.hpp"
#include "tasks/tree.hpp"

namespace treebuild {

struct Coverage {
    Cost lost = 0;  // The importance that is found after the cap.
    Cost total = 0;
    Cost paid = 0;  // What the answers' total has risen by.

    void operator+=(const Coverage& other) {
        lost += other.lost, total += other.total, paid += other.paid;
    }
    bool operator<(const Coverage& other) const {
        return lost != other.lost ? lost < other.lost : total < other.total;
    }
};

// One for each thread. The tree depends on the position alone, not on what came before.
class FallbackSubtree {
public:
    // If not `thorough`, it takes the first guess that comes to hand. The `promised` words are
    // known to fit the cap, and none of them is lost.
    FallbackSubtree(Search& search, bool thorough, Set promised)
        : search_(search),
          scanner_(search.game, search.scanner.sweep.kernel(), valid_prunings(search.game.counts),
                   search.meter),
          thorough_(thorough),
          promised_(promised) {}

    // Leaves the node's feedback as it is.
    Coverage build(const Position& at, Node& node);

private:
    struct Pick {
        Coverage coverage;
        Node tree;
    };
    struct Shortlist;
    Pick keep_promise(const Position& at);
    Pick pick(const Position& at);
    Pick pick_afresh(const Position& at);
    Pick pick_from_table(const Position& at);
    Pick choose_among(const Position& at, std::size_t guesses);
    Pick choose(const Position& at);
    std::vector<Word> alternatives(const Position& at, const Pick& first);
    Pick attempt(const Position& at, Word guess, Coverage beta);

    Search& search_;
    Scanner scanner_;  // Its hints must not depend on which prunings are on.
    const bool thorough_;
    const Set promised_;
    std::unordered_map<Key, Pick, KeyHash> picks_;
    std::uint64_t origin_ = 0;  // Names the table in use, on which the picks depend.
    std::size_t picked_words_ = 0;
};

}  // namespace treebuild
