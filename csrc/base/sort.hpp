// Sorting by a small whole number, in linear time.
#pragma once

#include <numeric>
#include <vector>

namespace treebuild {

// Stable, lowest rank first. Ranks lie in [0, ranks).
template <class T, class Rank>
void counting_sort(std::vector<T>& items, int ranks, Rank rank) {
    std::vector<int> start(ranks + 1), ranked(items.size());
    for (std::size_t i = 0; i < items.size(); ++i) ++start[(ranked[i] = rank(items[i])) + 1];
    std::partial_sum(start.begin(), start.end(), start.begin());
    std::vector<T> sorted(items.size());
    for (std::size_t i = 0; i < items.size(); ++i) sorted[start[ranked[i]]++] = items[i];
    items.swap(sorted);
}

}  // namespace treebuild
