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
        return any_of(*this, [&](const Group& g) {
            return std::binary_search(g.set.begin(), g.set.end(), word);
        });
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
    bool make(const Boards& at, Word guess, std::vector<int>& scratch) {
        at_ = &at, guess_ = guess, miss = scale_ = 1;
        std::size_t size = 0;
        for (const Group& group : at) size += group.set.size;
        if (words_.size() < size) words_.resize(size), codes_.resize(size);
        parts_.clear();
        Word* free = words_.data();
        bool candidate = false;
        for (int n = 0; n < at.size; ++n) {
            const Group& group = at.groups[n];
            const double all = ways(group, group.boards);
            scale_ /= all;
            table_.codes(guess, group.set, codes_.data());
            for (int i = 0; i < group.set.size; ++i) {
                const Word word = group.set[i];
                int& place = scratch[codes_[i]];
                if (!place) parts_.emplace_back(), place = int(parts_.size());
                Group& part = parts_[place - 1];
                ++part.set.size, part.weight += weights_[word], part.key ^= game_.word_key(word);
                if (word != guess) continue;
                candidate = true;
                miss -= double(weights_[word]) * ways(group, group.boards - 1, word) / all;
            }
            // Each part is filled from its end.
            starts_[n + 1] = int(parts_.size());
            for (int part = starts_[n]; part < starts_[n + 1]; ++part)
                parts_[part].set.items = free += parts_[part].set.size;
            for (int i = group.set.size; i-- > 0;)
                words_[--parts_[scratch[codes_[i]] - 1].set.items - words_.data()] = group.set[i];
            for (int i = 0; i < group.set.size; ++i) scratch[codes_[i]] = 0;
        }
        return candidate || int(parts_.size()) > at.size;
    }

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
    double ways(const Group& group, int count, Word barred = kNoWord) const {
        if (count < 2 && barred == kNoWord) return double(group.weight);
        double sums[kMostBoards + 1] = {1};
        for (Word word : group.set)
            for (int n = count; n > 0 && word != barred; --n)
                sums[n] += sums[n - 1] * double(weights_[word]);
        return sums[count];
    }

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
