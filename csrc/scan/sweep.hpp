// Drives the kernels over a table, to find the guesses whose loss on a set is under a limit.
#pragma once

#include "base/stop_control.hpp"
#include "scan/table.hpp"

namespace treebuild {

// One for each thread.
class Sweep {
public:
    Sweep(const Game& game, const Kernel& kernel, bool sorted_stop, Meter& meter);

    // Turns to the set of `at`. When `counting`, each word weighs 1.
    // If `open` is given, only those guesses count as legal.
    void prepare(const Position& at, bool counting, const Lanes* open = nullptr);

    Cost weight(Word word) const { return counting_ ? 1 : weights_[word]; }
    Cost total() const { return total_; }
    const Lanes* legal() const { return legal_; }

    // Calls visit(guess, loss) for each guess of `lanes`, in the blocks from `block` to `end`,
    // whose loss is under `limit`, which the visitor may lower. Weights may be rounded down.
    template <class Visit>
    void run(const Lanes* lanes, int block, int end, Cost& limit, Visit visit) {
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

    // Calls visit(guess, parts, loss) for each legal guess. The loss may be too low.
    template <class Visit>
    void survey(Visit visit) {
        surveying_ = !counting_;
        Cost limit = total_;
        run(legal_, 0, table_->blocks(), limit, [&](Word guess, Cost loss) {
            const int lane = table_->column(guess) % kBlock;
            visit(guess, counting_ ? set_.size - int(loss) : tally_.parts[lane], loss);
        });
    }

    // See Loops::crowding.
    void crowding(int block, int most, std::uint8_t* out);

    // For a visitor: the loss that it has `seen`, without the rounding.
    Cost exact_loss(Word guess, Cost seen);

    const Kernel& kernel() const { return kernel_; }
    const Loops& loops() const { return loops_; }

private:
    Cost exact_loss(const Code* codes);
    int aim(Cost limit, int end);
    void classify();
    const std::uint8_t* filled(int block);
    Lanes large_block(int block, Lanes lanes, Cost limit);
    int next(const Lanes* lanes, int block, int end, Cost limit);

    const Game& game_;
    const Kernel& kernel_;
    const Loops& loops_;
    const bool sorted_stop_;
    Meter& meter_;

    // The set being scanned.
    const Table* table_ = nullptr;
    Set set_;
    const Cost* weights_ = nullptr;
    bool counting_ = true;
    Cost total_ = 0;
    CodeRows rows_{};
    const Lanes* legal_ = nullptr;

    // Weights are divided by `scale_` and rounded down to fit the kernel's bytes.
    Cost scale_ = 1;
    unsigned small_limit_ = 0;
    std::uint8_t small_weights_[kMaxPairRows] = {};
    bool large_ = false;
    bool surveying_ = false;
    int least_parts_ = 0;  // That a guess needs to lose less than the limit.
    Cost least_kept_ = 0;  // Likewise.
    Hits hits_{};
    Cost large_loss_[kBlock] = {};

    // For a large set. Its classes' weights are rounded down too.
    Classes classes_{};
    Cost class_scale_ = 1, class_total_ = 0;
    PartCounts tally_{};

    std::vector<std::uint32_t> offsets_, in_order_;
    std::vector<Lanes> legal_lanes_;
    std::vector<Code> codes_, block_codes_;
    std::vector<std::uint64_t> seen_;
    std::uint64_t stamp_ = 0;
};

}  // namespace treebuild
