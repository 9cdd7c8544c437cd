// Which guesses look best on several boards. This orders the search, and stands in for it where a
// position is too large. No bound uses it.
#pragma once

#include <unordered_map>

#include "boards/outcomes.hpp"
#include "search/search.hpp"

namespace treebuild {

constexpr std::size_t kAllGuesses = kNoWord;
constexpr double kEndless = 1e9;

struct Estimate {
    double waste;  // An estimate of the guesses that will solve no board, this one included.
    Word guess;
    bool tells;  // Whether it can win, or split some board's words.
};

constexpr int kSteps = 4096;

inline const std::vector<float>& logs() {
    static const std::vector<float> table = [] {
        std::vector<float> made(kSteps + 1);
        for (int n = 1; n <= kSteps; ++n) made[n] = float(portable_log2(n));
        return made;
    }();
    return table;
}

class Estimator {
public:
    Estimator(Search& search, const Objective& objective)
        : search_(search),
          objective_(objective),
          by_code_(search.game.code_count()),
          codes_(search.game.size) {}

    // The waste of boards with n candidates each is about
    //
    //   0.106 sum(log2 n * product over the other boards(0.72 + 0.199 / n))
    //     + 0.828 (product(1.071 - 0.318 / n) - product(0.753 / n)).
    //
    // The first term is each board's own doubt, which the others' words help to clear; the second
    // is the risk of having no word to play for free. The numbers are a least-squares fit to
    // positions from games on the original lists. With weights, 1 / n is the likeliest word's
    // chance. Products of independent boards average board by board, so no outcomes are listed.
    Estimate of(const Boards& at, Word guess) {
        const float* const log2 = logs().data();
        double hits = 0, doubt = 0, help = 1, stuck = 1, known = 1;
        bool tells = false;
        for (const Group& group : at) {
            search_.meter.work += group.set.size + 2;
            search_.team.root->codes(guess, group.set, codes_.data());
            const double scale = 1 / double(group.weight);
            double hit = 0, bits = 0, luck = 0;
            for (int i = 0; i < group.set.size; ++i) {
                const Cost weight = objective_.weights[group.set[i]];
                Mass& mass = by_code_[codes_[i]];
                if (group.set[i] == guess)
                    hit = double(weight) * scale;
                else
                    mass = {mass.weight + weight, std::max(mass.heaviest, weight)};
            }
            for (int i = 0; i < group.set.size; ++i) {
                const Mass mass = std::exchange(by_code_[codes_[i]], {});
                luck += double(mass.heaviest), tells |= codes_[i] != codes_[0];
                if (mass.weight == mass.heaviest) continue;
                const Cost eighths = std::min<Cost>(8 * mass.weight / mass.heaviest, kSteps);
                bits += double(mass.weight) * (log2[eighths] - 3);
            }
            bits *= scale, luck *= scale;
            for (int n = 0; n < group.boards; ++n) {
                const double helps = hit + 0.72 * (1 - hit) + 0.199 * luck;
                doubt = doubt * helps + bits * help, help *= helps;
                stuck *= hit + 1.071 * (1 - hit) - 0.318 * luck;
                known *= hit + 0.753 * luck, hits += hit;
            }
        }
        return {std::max(1 - hits, 0.0) + 0.106 * doubt + 0.828 * (stuck - known), guess,
                tells || hits > 0};
    }

    // The `count` best, best first. Avoided guesses and look-alikes are left out where there is a
    // choice. With kAllGuesses none is, and all but the first few others have kEndless for an
    // estimate.
    std::vector<Estimate> candidates(const Boards& at, std::size_t count) {
        constexpr int kMostWeighed = 200;
        if (at.excess() > kMostWeighed && count != kAllGuesses) {
            std::vector<Estimate> all = shortlist(at, kMostWeighed + count, true);
            for (const Group& group : at)
                if (sums_[group.set[0]] >= 0) all.push_back(of(at, group.set[0]));
            return best(std::move(all), count);
        }
        std::vector<Estimate> all;
        for (const Group& group : at)
            for (Word word : group.set) all.push_back(of(at, word)), search_.meter.check();
        return best(std::move(all), count);
    }

    std::vector<Estimate> others(const Boards& at, std::size_t count) {
        const bool every = count == kAllGuesses;
        std::vector<Estimate> all = best(shortlist(at, every ? 32 : 4 * count + 4, false), count);
        for (Word guess = 0; guess < search_.game.size && every; ++guess)
            if (sums_[guess] >= 0) all.push_back({kEndless, guess, true});
        return all;
    }

    // The group as a game of its own.
    Position alone(const Group& group) const {
        return {group.set,       group.weight,           kNoCap, {}, &objective_,
                &nothing_asked_, search_.team.root.get()};
    }

private:
    std::vector<Estimate> best(std::vector<Estimate> all, std::size_t count) const {
        const auto& is_avoided = search_.game.is_avoided;
        drop_if(all, [](Estimate estimate) { return !estimate.tells; });
        std::sort(all.begin(), all.end(), [&](Estimate a, Estimate b) {
            return std::tuple(is_avoided[a.guess], a.waste, a.guess) <
                   std::tuple(is_avoided[b.guess], b.waste, b.guess);
        });
        if (count == kAllGuesses) return all;
        while (all.size() > 1 && is_avoided[all.back().guess]) all.pop_back();
        const auto alike = [](Estimate a, Estimate b) { return a.waste == b.waste; };
        if (all.size() > count) all.erase(std::unique(all.begin(), all.end(), alike), all.end());
        return first(all, count);
    }

    // The `count` candidates, or other guesses, with the highest sums of that over the boards. The
    // rest of their kind are those whose `sums_` are not negative.
    std::vector<Estimate> shortlist(const Boards& at, std::size_t count, bool candidates) {
        const int size = search_.game.size;
        sums_.assign(blocks_for(size) * kBlock, candidates ? -0x4000 : 0);
        std::int16_t* const sums = sums_.data();
        for (const Group& group : at) {
            const std::uint8_t* const own = most_entropy(group).data();
            const auto boards = std::int16_t(group.boards);
            for (int guess = 0; guess < size; ++guess) sums[guess] += boards * own[guess];
            for (Word word : group.set) sums[word] += candidates ? 0x4000 : -0x4000;
            search_.meter.work += size / 100;
        }

        // A heap of the highest sums. Most blocks have none that could join it.
        std::vector<std::pair<int, Word>> heap;
        int least = -1;
        for (int start = 0; start < size; start += kBlock) {
            std::int16_t most = -1;
            for (int lane = 0; lane < kBlock; ++lane) most = std::max(most, sums[start + lane]);
            for (int guess = start; most > least && guess < std::min(start + kBlock, size);
                 ++guess) {
                if (sums[guess] <= least) continue;
                heap.emplace_back(-sums[guess], Word(guess));
                std::push_heap(heap.begin(), heap.end());
                if (heap.size() > count) std::pop_heap(heap.begin(), heap.end()), heap.pop_back();
                if (heap.size() == count) least = -heap[0].first;
            }
        }
        std::vector<Estimate> all;
        for (const auto& [sum, guess] : heap) all.push_back(of(at, guess)), sums[guess] = -1;
        return all;
    }

    // For each guess, in sixteenths of a bit: the logarithm of its parts, or of the weight that
    // their heaviest words have. The kernels count that for all guesses far sooner than the entropy
    // itself.
    const std::vector<std::uint8_t>& most_entropy(const Group& group) {
        constexpr std::size_t kMostBytes = 64 << 20;
        if (const auto known = entropies_.find(group.key); known != entropies_.end())
            return known->second;
        if (entropies_.size() * search_.game.size > kMostBytes) entropies_.clear();
        std::vector<std::uint8_t> found(search_.game.size);
        const Position at = alone(group);
        const Cost whole = at.equal_weights() ? at.set.size : at.weight;
        const float* const log2 = logs().data();
        const float scale = float(kSteps) / float(whole);
        Cost limit = whole;
        search_.scanner.losses(at, limit, [&](Word guess, Cost loss) {
            found[guess] = std::uint8_t(16 * log2[int(float(whole - loss) * scale)]);
        });
        search_.meter.work += search_.game.size / 4;
        return entropies_[group.key] = std::move(found);
    }

    Search& search_;
    const Objective& objective_;
    const Asked nothing_asked_;
    std::unordered_map<Key, std::vector<std::uint8_t>, KeyHash> entropies_;
    struct Mass {
        Cost weight, heaviest;
    };
    std::vector<Mass> by_code_;
    std::vector<Code> codes_;
    std::vector<std::int16_t> sums_;
};

}  // namespace treebuild
