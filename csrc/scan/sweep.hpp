// Drives the kernels over a table, to find the guesses whose loss on a set is under a limit.
#pragma once

#include <cstring>

#include "base/stop_control.hpp"
#include "scan/table.hpp"

namespace treebuild {

// One for each thread.
class Sweep {
public:
    Sweep(const Game& game, const Kernel& kernel, bool sorted_stop, Meter& meter)
        : game_(game),
          kernel_(kernel),
          loops_(game.code_bytes() == 1 ? kernel.narrow : kernel.wide),
          sorted_stop_(sorted_stop),
          meter_(meter),
          codes_(game.size),
          seen_(game.code_count()) {}

    // Turns to the set of `at`. When `counting`, each word weighs 1.
    // If `open` is given, only those guesses count as legal.
    void prepare(const Position& at, bool counting, const Lanes* open = nullptr) {
        table_ = at.table;
        set_ = at.set;
        weights_ = at.objective->weights;
        counting_ = counting;
        surveying_ = false;
        classes_.count = 0;
        total_ = counting ? at.set.size : at.weight;
        rows_ = table_->rows(set_, offsets_);
        legal_ = table_->legal(at, legal_lanes_);
        if (!open) return;
        legal_lanes_.resize(table_->blocks());
        for (int block = 0; block < table_->blocks(); ++block)
            legal_lanes_[block] = legal_[block] & open[block];
        legal_ = legal_lanes_.data();
    }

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
    void crowding(int block, int most, std::uint8_t* out) {
        meter_.work += 2 * Work(set_.size);
        loops_.crowding(filled(block), set_.size, rows_.code_count, std::min(most, 255), out);
    }

    // For a visitor: the loss that it has `seen`, without the rounding.
    Cost exact_loss(Word guess, Cost seen) {
        if (large_ || scale_ == 1) return seen;
        table_->codes(guess, set_, codes_.data());
        return exact_loss(codes_.data());
    }

    const Kernel& kernel() const { return kernel_; }
    const Loops& loops() const { return loops_; }

private:
    Cost exact_loss(const Code* codes) {
        const std::uint64_t stamp = ++stamp_;
        std::uint64_t* const seen = seen_.data();
        Cost loss = 0;
        for (int i = 0; i < set_.size; ++i) {
            loss += weight(set_[i]) & -Cost{seen[codes[i]] == stamp};
            seen[codes[i]] = stamp;
        }
        return loss;
    }

    // Sets up the search for losses under `limit`, and returns the block at which it can end.
    int aim(Cost limit, int end) {
        limit = std::min(limit, total_);
        const int size = set_.size;
        // Comparing pairs is quadratic, but it leaves a block early when the limit is tight.
        // Rounding makes the way matter for weights, so there it must not depend on the kernel.
        const bool narrow = game_.code_bytes() == 1;
        const bool count_pays = counting_
                                    ? size >= (narrow ? kernel_.count_from : 40) && 8 * limit > size
                                    : narrow && size >= 64;
        large_ = surveying_ || size > kMaxPairRows || count_pays;
        if (large_ && !classes_.count) classify();
        if (!large_) {
            scale_ = (limit + 254) / 255;
            small_limit_ = unsigned((limit + scale_ - 1) / scale_);
            if (counting_)
                std::fill_n(small_weights_, size, 1);
            else
                for (int i = 0; i < size;
                     ++i)  // Equal weights lie together, and a division is slow.
                    small_weights_[i] =
                        i && weight(set_[i]) == weight(set_[i - 1])
                            ? small_weights_[i - 1]
                            : std::uint8_t(std::min<Cost>(weight(set_[i]) / scale_, 255));
            std::fill(small_weights_ + size, small_weights_ + (size + 3) / 4 * 4, 0);
        }
        least_parts_ = 0, least_kept_ = 0;
        if (table_->is_root() || !sorted_stop_) return end;

        // With k parts, at best the lightest size - k words are lost.
        int parts = size - int(counting_ ? limit - 1 : 0);
        if (!counting_)
            for (Cost loss = 0; parts > 1 && (loss += weight(set_[parts - 1])) < limit;) --parts;
        if (!counting_ && table_->weighs_as(weights_))
            end = std::min(end, table_->end_for_kept(least_kept_ = total_ - limit + 1));
        return std::min(end, table_->end_for(least_parts_ = parts));
    }

    // Cuts the set into classes, each of which counts with its lightest word's weight. They are as
    // narrow as their number allows.
    void classify() {
        const int size = set_.size;
        const int most =
            game_.code_bytes() == 1 ? kMaxClasses : 4;  // Wide codes are slow to tally.
        int& count = classes_.count;
        for (const int bits : {62, 4, 3, 2, 1}) {
            count = 0;
            int end = 0;
            while (end < size && count < most) {
                const Cost top = weight(set_[end]), least = top - (top >> bits);
                const auto within = [&](Word word) { return weight(word) >= least; };
                end = int(std::partition_point(set_.begin() + end, set_.end(), within) -
                          set_.begin());
                classes_.ends[count++] = end;
            }
            if (end == size) break;
        }
        classes_.ends[count - 1] = size;

        class_scale_ = weight(set_[classes_.ends[0] - 1]) / 0x10000 + 1;
        class_total_ = 0;
        for (int i = 0, first = 0; i < count; first = classes_.ends[i++]) {
            classes_.weights[i] = std::uint16_t(weight(set_[classes_.ends[i] - 1]) / class_scale_);
            class_total_ += Cost{classes_.weights[i]} * (classes_.ends[i] - first);
        }
        classes_.weights[count] = 0;
    }

    // One block's codes, word after word.
    const std::uint8_t* filled(int block) {
        block_codes_.resize(std::size_t(set_.size + 1) * kBlock);
        auto* bytes = reinterpret_cast<std::uint8_t*>(block_codes_.data());
        bytes += -reinterpret_cast<std::uintptr_t>(bytes) % kBlock;
        loops_.fill(rows_, block, bytes);
        return bytes;
    }

    // Returns the lanes whose loss may be under `limit`, and puts their losses in `large_loss_`.
    // These are exact, except in a survey.
    Lanes large_block(int block, Lanes lanes, Cost limit) {
        const int size = set_.size;
        const bool summed = rows_.terms > 1;
        const auto sum_rows = [&] {
            while (int(in_order_.size()) < size)
                in_order_.push_back(std::uint32_t(in_order_.size()) * kBlock * game_.code_bytes());
            return CodeRows{filled(block), 0, in_order_.data(), size, 1, rows_.code_count};
        };
        const CodeRows rows = summed ? sum_rows() : rows_;

        // What is not lost is kept: the heaviest word of each part.
        const Cost least = class_total_ - (limit + class_scale_ - 1) / class_scale_ + 1;
        lanes = loops_.count(rows, classes_, block, lanes, std::uint32_t(std::max<Cost>(least, 0)),
                             tally_);
        const bool rounded = class_total_ * class_scale_ < total_;
        const std::uint8_t* const bytes = rows.data + block * rows.block_bytes;
        for (Lanes rest = lanes; rest; rest &= rest - 1) {
            const int lane = lowest_lane(rest);
            large_loss_[lane] = (class_total_ - tally_.kept[lane]) * class_scale_;
            if (!rounded || surveying_) continue;
            if (game_.code_bytes() == 1)
                for (int i = 0; i < size; ++i) codes_[i] = bytes[rows.offsets[i] + lane];
            else
                for (int i = 0; i < size; ++i)
                    std::memcpy(&codes_[i], bytes + rows.offsets[i] + 2 * lane, 2);
            large_loss_[lane] = exact_loss(codes_.data());
            meter_.work += std::uint64_t(size) / 8;
        }
        return lanes;
    }

    // Goes on from `block`, at most to the first one with a loss that may be under `limit`.
    int next(const Lanes* lanes, int block, int end, Cost limit) {
        const int first = block;
        hits_.lanes = 0;
        if (!large_)
            block = loops_.find(rows_, small_weights_, small_limit_, lanes, block, end, hits_);
        for (; large_ && block < end; ++block) {
            if (!lanes[block] || table_->most_parts(block) < least_parts_) continue;
            if (least_kept_ && table_->most_kept(block) < least_kept_) continue;
            if ((hits_.lanes = large_block(block, lanes[block], limit))) break;
            if (set_.size > kMaxPairRows && (block - first + 1) * set_.size > 1 << 15)
                break;  // To heed a stop.
        }
        // Kernels differ in which loop they take, so the charge must not depend on that.
        const int wide = set_.size >= 40 && game_.code_bytes() > 1 ? 4 : 1;
        meter_.work +=
            Work(set_.size) * (rows_.terms > 1 ? 2 : 1) * wide * (block - first + (block < end));
        if (set_.size > kMaxPairRows) meter_.check();
        return block;
    }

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
