// A position on several boards, and what one guess can make of it.
#pragma once

#include "scan/table.hpp"

namespace treebuild {

constexpr int kMostBoards = 8;

// Boards that have had the same feedback. They share their candidates, and hold different ones.
struct Group {
    Set set;
    int boards = 1;
    Cost weight = 0;
    Key key;

    bool is_known() const { return set.size == boards; }
};

// The boards that are not solved. No two groups share a word.
struct Boards {
    Group groups[kMostBoards];
    int size = 0;
    int spare = 0;  // How many more guesses may solve no board.

    const Group* begin() const { return groups; }
    const Group* end() const { return groups + size; }

    // A word that is sure to be a secret, or kNoWord. It is the best move: it must be typed some
    // time, and typing it now only adds to what is known.
    Word known() const {
        for (const Group& group : *this)
            if (group.is_known()) return group.set[0];
        return kNoWord;
    }

    bool holds(Word word) const {
        const auto has = [&](const Group& g) {
            return std::binary_search(g.set.begin(), g.set.end(), word);
        };
        return std::any_of(begin(), end(), has);
    }

    // The candidates that are no secrets. To guess only candidates wastes no more than that.
    int excess() const {
        int count = 0;
        for (const Group& group : *this) count += group.set.size - group.boards;
        return count;
    }

    // Puts the groups in an order that does not depend on how the game came here.
    void arrange() {
        for (int i = 1; i < size; ++i)
            for (int j = i; j && groups[j].set[0] < groups[j - 1].set[0]; --j)
                std::swap(groups[j], groups[j - 1]);
    }
};

class Outcomes {
public:
    Outcomes(const Game& game, const Table& table, const Cost* weights)
        : game_(game), table_(table), weights_(weights) {}

    // False if the guess tells nothing. `scratch` has a 0 for each code, before and after.
    bool make(const Boards& at, Word guess, std::vector<int>& scratch);

    // Calls visit(next, chance) for each outcome, until that returns false.
    template <class Visit>
    void each(Visit visit) const {
        Boards next;
        next.spare = at_->spare - 1;
        deal(-1, 0, 0, scale_, next, visit);
    }

    double miss = 1;  // The chance that the guess solves no board.

private:
    // The sum, over all choices of `count` words but the `barred` one, of their weights' product.
    double ways(const Group& group, int count, Word barred = kNoWord) const;

    // Deals the boards that are `left` of a group to its parts from `part` on, then the next group.
    template <class Visit>
    bool deal(int group, int part, int left, double chance, Boards& next, Visit& visit) const {
        if (!left && ++group == at_->size) return visit(next, chance);
        if (!left) part = starts_[group], left = at_->groups[group].boards;
        for (; part < starts_[group + 1]; ++part) {
            const Group& words = parts_[part];
            const bool solved = words.set[0] == guess_;
            for (int count = 1; count <= std::min(left, words.set.size); ++count) {
                (next.groups[next.size] = words).boards = count;
                next.size += !solved, next.spare += solved;
                const double share = count == 1 ? double(words.weight) : ways(words, count);
                if (!deal(group, part + 1, left - count, chance * share, next, visit)) return false;
                next.size -= !solved, next.spare -= solved;
            }
        }
        return true;
    }

    const Game& game_;
    const Table& table_;
    const Cost* const weights_;
    const Boards* at_ = nullptr;
    Word guess_ = kNoWord;
    double scale_ = 1;
    std::vector<Code> codes_;
    std::vector<Word> words_;
    std::vector<Group> parts_;
    int starts_[kMostBoards + 1] = {};  // Of each group's parts.
};

}  // namespace treebuild
