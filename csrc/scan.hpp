// The part-count bound, for all guesses at once.
//
// A part of weight W whose heaviest word weighs h costs at least 2W - h: see Position::size_bound.
// Summed over the parts, a guess g on a set of weight W costs at least 2W + loss - [g in set] w(g),
// where the loss is the weight of all words but the heaviest of each part.
#pragma once

#include <atomic>

#include "memo.hpp"
#include "table.hpp"

namespace treebuild {

struct Choice {
    Cost bound;
    Word guess;

    bool operator<(const Choice& other) const {
        return bound != other.bound ? bound < other.bound : guess < other.guess;
    }
};

// The bound without a scan, from the most parts that any guess makes of the table's words.
inline Cost inherited_bound(const Game& game, const Position& at) {
    const int parts = at.table->most_parts();
    if (at.set.size <= parts) return 0;
    if (at.left == 2) return kNoTree;
    return at.size_bound(game) + game.weight({at.set.words + parts, at.set.size - parts});
}

// One for each thread.
class Scanner {
public:
    Scanner(const Game& game, const Kernel& kernel, unsigned rules, const std::atomic<bool>& stop);

    // The least bound over the legal guesses. With two guesses left, only a guess that separates
    // every word counts.
    Verdict bound(const Position& at);

    // Every legal guess in the table that could cost less than `cutoff`, best bound first.
    std::vector<Choice> choices(const Position& at, Cost cutoff);

    // The legal guesses in the table that split the set: the candidates in order, and the others.
    void count_parts(const Position& at, std::vector<Column>& candidates,
                     std::vector<Column>& others);

    // Calls visit(guess, loss) for each legal guess whose loss is under `limit`, which the visitor
    // may lower. The loss is a count of words if their weights are equal, else at most the real
    // loss.
    template <class Visit>
    void losses(const Position& at, Cost& limit, Visit visit) {
        prepare(at, game_.equal_weights(at.set));
        sweep(legal_, 0, table_->blocks(), limit, visit);
    }

    const Kernel& kernel() const { return kernel_; }
    const Loops& loops() const { return loops_; }

    // Rows of blocks scanned: a clock that reads the same on every processor.
    std::uint64_t work = 0;

private:
    void prepare(const Position& at, bool counting);
    Cost weight(Word word) const { return counting_ ? 1 : game_.weights[word]; }
    Cost exact_loss(const Code* codes);
    Verdict separate_all(const Position& at);
    int aim(Cost limit, int end);
    Lanes sift(int block, Cost limit);
    Lanes large_block(int block, Lanes lanes, Cost limit);
    int next(const Lanes* lanes, int block, int end, Cost limit);

    template <class Visit>
    void sweep(const Lanes* lanes, int block, int end, Cost& limit, Visit visit) {
        for (Cost aimed = -1; limit > 0; ++block) {
            if (limit != aimed) end = aim(aimed = limit, end);
            if (block >= end || (block = next(lanes, block, end, limit)) == end) return;
            for (Lanes hits = hits_.lanes; hits && limit > 0; hits &= hits - 1) {
                const int lane = lowest_lane(hits);
                const Cost loss = large_ ? large_loss_[lane] : hits_.loss[lane] * scale_;
                if (loss < limit) visit(table_->guess(block * kBlock + lane), loss);
            }
        }
    }

    const Game& game_;
    const Kernel& kernel_;
    const Loops& loops_;
    const unsigned rules_;
    const std::atomic<bool>& stop_;

    // The set being scanned. When `counting_`, each word weighs 1.
    const Table* table_ = nullptr;
    Set set_;
    bool counting_ = true;
    Cost total_ = 0;
    Rows rows_{};
    const Lanes* legal_ = nullptr;

    // Weights are divided by `scale_` and rounded down to fit the kernel's bytes.
    Cost scale_ = 1;
    unsigned small_limit_ = 0;
    std::uint8_t small_weights_[kMaxPairRows] = {};
    bool large_ = false;
    int least_parts_ = 0;  // That a guess needs to lose less than the limit.
    Hits hits_{};
    Cost large_loss_[kBlock] = {};
    std::vector<int> cuts_;   // For `sift`: where each run ends.
    std::vector<Cost> sums_;  // The weight of the first i words.

    std::vector<std::uint32_t> offsets_;
    std::vector<Lanes> legal_lanes_, candidate_lanes_;
    std::vector<Code> codes_, block_codes_;
    std::vector<std::uint64_t> seen_;
    std::uint64_t stamp_ = 0;
};

}  // namespace treebuild
