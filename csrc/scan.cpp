#include "scan.hpp"

#include <utility>

#include "sort.hpp"

namespace treebuild {

Scanner::Scanner(const Game& game, const Kernel& kernel, unsigned rules,
                 const std::atomic<bool>& stop)
    : game_(game),
      kernel_(kernel),
      loops_(game.code_bytes() == 1 ? kernel.narrow : kernel.wide),
      rules_(rules),
      stop_(stop),
      codes_(game.size),
      seen_(game.code_count()) {}

void Scanner::prepare(const Position& at, bool counting) {
    table_ = at.table;
    set_ = at.set;
    counting_ = counting;
    cuts_.clear();
    total_ = counting ? at.set.size : at.weight;
    rows_ = table_->rows(set_, offsets_);
    legal_ = table_->legal(at, legal_lanes_);
}

Cost Scanner::exact_loss(const Code* codes) {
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
int Scanner::aim(Cost limit, int end) {
    limit = std::min(limit, total_);
    const int size = set_.size;
    // Comparing pairs is quadratic, but it leaves a block early when the limit is tight.
    const bool count_pays =
        counting_ ? size >= kernel_.count_from && 3 * limit > size : size >= 160;
    large_ = size > kMaxPairRows || (game_.code_bytes() == 1 && count_pays);
    if (!large_) {
        scale_ = (limit + 254) / 255;
        small_limit_ = unsigned((limit + scale_ - 1) / scale_);
        if (counting_)
            std::fill_n(small_weights_, size, 1);
        else
            for (int i = 0; i < size; ++i)
                small_weights_[i] = std::uint8_t(std::min<Cost>(weight(set_[i]) / scale_, 255));
        std::fill(small_weights_ + size, small_weights_ + (size + 3) / 4 * 4, 0);
    }
    least_parts_ = 0;
    if (table_->is_root() || !(rules_ & kSortedStop)) return end;

    // With k parts, at best the lightest size - k words are lost.
    int parts = size - int(counting_ ? limit - 1 : 0);
    if (!counting_)
        for (Cost loss = 0; parts > 1 && (loss += weight(set_[parts - 1])) < limit;) --parts;
    return std::min(end, table_->end_for(least_parts_ = parts));
}

// The lanes of a large weighted set whose loss may be under `limit`. The words are cut into a few
// runs of similar weight. If a run adds k parts, at best its k heaviest words are not lost.
Lanes Scanner::sift(int block, Cost limit) {
    if (cuts_.empty()) {
        sums_.assign(1, 0);
        for (Word word : set_) sums_.push_back(sums_.back() + weight(word));
        for (int i = 4, first = 0; i < set_.size && cuts_.size() < 3; i += 4)
            if (2 * weight(set_[i]) < weight(set_[first])) cuts_.push_back(first = i);
        cuts_.push_back(set_.size);
    }
    std::uint16_t before[kBlock] = {}, parts[kBlock];
    std::fill_n(large_loss_, kBlock, total_);
    Rows prefix = rows_;
    prefix.size = 0;
    for (int cut : cuts_) {
        const Cost* sums = &sums_[std::exchange(prefix.size, cut)];
        loops_.count(prefix, block, parts);
        for (int lane = 0; lane < kBlock; ++lane)
            large_loss_[lane] -= sums[parts[lane] - before[lane]] - sums[0];
        std::copy_n(parts, kBlock, before);
    }
    Lanes open = 0;
    for (int lane = 0; lane < kBlock; ++lane) open |= Lanes{large_loss_[lane] < limit} << lane;
    return open;
}

// Puts a block's exact losses in `large_loss_`. Returns the lanes that may be under `limit`.
Lanes Scanner::large_block(int block, Lanes lanes, Cost limit) {
    const int size = set_.size;
    if (counting_) {
        std::uint16_t parts[kBlock];
        loops_.count(rows_, block, parts);
        if (size - *std::max_element(parts, parts + kBlock) >= limit) return 0;
        for (int lane = 0; lane < kBlock; ++lane) large_loss_[lane] = size - parts[lane];
        return lanes;
    }
    if (!(lanes &= sift(block, limit))) return 0;
    block_codes_.resize(std::size_t(size) * kBlock);
    auto* bytes = reinterpret_cast<std::uint8_t*>(block_codes_.data());
    loops_.fill(rows_, block, bytes);
    for (Lanes rest = lanes; rest; rest &= rest - 1) {
        const int lane = lowest_lane(rest);
        if (game_.code_bytes() == 1)
            for (int i = 0; i < size; ++i) codes_[i] = bytes[i * kBlock + lane];
        else
            for (int i = 0; i < size; ++i) codes_[i] = block_codes_[i * kBlock + lane];
        large_loss_[lane] = exact_loss(codes_.data());
        work += std::uint64_t(size) / 8;
    }
    return lanes;
}

// The first block from `block` on with a loss that may be under `limit`, or `end`.
int Scanner::next(const Lanes* lanes, int block, int end, Cost limit) {
    const auto cost = std::uint64_t(set_.size) * (rows_.terms > 1 ? 2 : 1);
    if (!large_) {
        const int found =
            loops_.find(rows_, small_weights_, small_limit_, lanes, block, end, hits_);
        work += cost * (found - block + (found < end));
        return found;
    }
    for (; block < end; ++block) {
        if (!lanes[block] || table_->most_parts(block) < least_parts_) continue;
        if (stop_.load(std::memory_order_relaxed)) throw Stopped{};
        work += game_.code_bytes() == 1 ? cost : 4 * cost;
        if ((hits_.lanes = large_block(block, lanes[block], limit))) break;
    }
    return block;
}

Verdict Scanner::bound(const Position& at) {
    if (!(rules_ & kPartCountBound)) return {at.size_bound(game_), at.set[0], false};
    const bool equal = game_.equal_weights(at.set), last_chance = at.left == 2;
    if (last_chance && at.set.size > game_.code_count()) return {kNoTree, kNoWord, true};
    prepare(at, equal || last_chance);

    // `best` is the least of loss - [candidate] weight. With two guesses left it starts at 1, so
    // that only a loss of 0 is heard of; the first such candidate is also the heaviest.
    Cost best = last_chance ? 1 : total_, best_loss = 0, limit;
    Word hint = kNoWord;
    const auto offer = [&](Word guess, Cost loss, bool candidate) {
        if (!large_ && scale_ > 1) {
            table_->codes(guess, set_, codes_.data());
            loss = exact_loss(codes_.data());
        }
        const Cost value = loss - (candidate ? weight(guess) : 0);
        if (value < best) best = value, best_loss = loss, hint = guess;
    };

    const int own = table_->own_blocks(), end = table_->blocks();
    const int first = table_->column(set_[0]) / kBlock;
    const int last = table_->column(set_[set_.size - 1]) / kBlock + 1;
    const auto sweep_others = [&](int from, int to) {
        sweep(legal_, from, to, limit = best, [&](Word guess, Cost loss) {
            offer(guess, loss, false);
            limit = best;
        });
    };
    const auto sweep_candidates = [&](const Lanes* lanes) {
        const Cost most = last_chance ? 1 : total_;
        limit = std::min(most, best + weight(set_[0]));
        sweep(lanes, first, last, limit, [&](Word guess, Cost loss) {
            offer(guess, loss, lanes != legal_ || at.is_candidate(guess));
            limit = std::min(most, best + weight(set_[0]));
        });
    };
    if (set_.size >= 32) {
        // The sorted guesses set a limit that spares a large set most of its candidates' blocks.
        sweep_others(own, end);
        sweep_candidates(legal_);
        sweep_others(0, first);
        sweep_others(last, own);
    } else {
        // In a small set, a candidate often does so well that no other guess needs a look.
        candidate_lanes_.resize(own);
        std::fill(&candidate_lanes_[first], candidate_lanes_.data() + last, 0);
        for (Word word : set_)
            candidate_lanes_[table_->column(word) / kBlock] |= lane_of(table_->column(word));
        sweep_candidates(candidate_lanes_.data());
        sweep_others(own, end);
        sweep_others(0, own);
    }

    if (hint == kNoWord) return {kNoTree, kNoWord, true};
    if (last_chance) {
        const Cost value = 2 * at.weight - (best < 0 ? game_.weights[hint] : 0);
        return {value, hint, equal && at.weight > 0 && (rules_ & kExactShortcut)};
    }
    if (!equal) return {2 * at.weight + best, hint, false};
    // One repeat is one pair, and the size bound is exact for a pair.
    const bool exact = best_loss <= 1 && at.weight > 0 && (rules_ & kExactShortcut);
    return {(2 * total_ + best) * game_.weights[set_[0]], hint, exact};
}

std::vector<Choice> Scanner::choices(const Position& at, Cost cutoff) {
    const bool bounded = rules_ & kPartCountBound;
    prepare(at, game_.equal_weights(at.set));
    const Cost unit = !bounded ? 0 : counting_ ? game_.weights[set_[0]] : 1;
    // A guess needs loss - [candidate] weight < room. For a count, size - 1 means no split at all.
    const Cost most = counting_ ? total_ - 1 : total_;
    const Cost room = unit ? (cutoff + unit - 1) / unit - 2 * total_ : most;

    std::vector<Choice> found;
    Cost limit = std::min(room + weight(set_[0]), most);
    const int last = table_->column(set_[set_.size - 1]) / kBlock + 1;
    sweep(legal_, 0, last, limit, [&](Word guess, Cost loss) {
        if (at.is_candidate(guess)) loss -= weight(guess);
        if (loss < room) found.push_back({2 * total_ + loss, guess});
    });
    limit = std::min(room, most);
    sweep(legal_, last, table_->blocks(), limit,
          [&](Word guess, Cost loss) { found.push_back({2 * total_ + loss, guess}); });
    if (counting_ && found.size() > 32)
        counting_sort(found, set_.size + 1,
                      [&](const Choice& c) { return int(c.bound - 2 * total_ + 1); });
    else
        std::sort(found.begin(), found.end());
    for (Choice& choice : found) choice.bound *= unit;
    return found;
}

void Scanner::count_parts(const Position& at, std::vector<Column>& candidates,
                          std::vector<Column>& others) {
    prepare(at, true);
    others.reserve(table_->columns());
    Cost limit = total_ - 1;
    // A table's own words come first and in order, and each candidate splits the set.
    sweep(legal_, 0, table_->blocks(), limit, [&](Word guess, Cost loss) {
        const bool candidate =
            int(candidates.size()) < set_.size && guess == set_[int(candidates.size())];
        (candidate ? candidates : others).push_back({guess, std::uint16_t(total_ - loss)});
    });
}

}  // namespace treebuild
