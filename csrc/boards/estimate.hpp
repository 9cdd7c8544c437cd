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

class Estimator {
public:
    Estimator(Search& search, const Objective& objective);

    Estimate of(const Boards& at, Word guess);

    // The `count` best, best first. Avoided guesses and look-alikes are left out where there is a
    // choice. With kAllGuesses none is, and all but the first few others have kEndless for an
    // estimate.
    std::vector<Estimate> candidates(const Boards& at, std::size_t count);
    std::vector<Estimate> others(const Boards& at, std::size_t count);

    // The group as a game of its own.
    Position alone(const Group& group) const;

private:
    std::vector<Estimate> best(std::vector<Estimate> all, std::size_t count) const;
    std::vector<Estimate> shortlist(const Boards& at, std::size_t count, bool candidates);
    const std::vector<std::uint8_t>& most_entropy(const Group& group);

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
