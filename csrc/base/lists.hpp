// What the standard library does with pairs of iterators, for whole lists.
#pragma once

#include <algorithm>
#include <functional>
#include <numeric>
#include <utility>
#include <vector>

namespace treebuild {

template <class Items, class Item>
bool holds(const Items& items, const Item& item) {
    return std::find(items.begin(), items.end(), item) != items.end();
}

template <class Items, class Test>
bool all_of(const Items& items, Test test) {
    return std::all_of(items.begin(), items.end(), test);
}

template <class Items, class Test>
bool any_of(const Items& items, Test test) {
    return std::any_of(items.begin(), items.end(), test);
}

template <class Items, class Test>
std::size_t how_many(const Items& items, Test test) {
    return std::size_t(std::count_if(items.begin(), items.end(), test));
}

template <class T>
std::vector<T> first(const std::vector<T>& items, std::size_t count) {
    return {items.begin(), items.begin() + std::min(count, items.size())};
}

template <class Items, class Test>
auto those(const Items& items, Test test) {
    std::vector<std::decay_t<decltype(items[0])>> kept(items.begin(), items.end());
    kept.erase(std::remove_if(kept.begin(), kept.end(), std::not_fn(test)), kept.end());
    return kept;
}

template <class Items, class Change>
auto mapped(const Items& items, Change change) {
    std::vector<std::decay_t<decltype(change(items[0]))>> changed;
    for (const auto& item : items) changed.push_back(change(item));
    return changed;
}

template <class T, class Items>
void append(std::vector<T>& items, const Items& more) {
    items.insert(items.end(), more.begin(), more.end());
}

// Leaves those before `from` as they are.
template <class T, class Test>
void drop_if(std::vector<T>& items, Test test, std::size_t from = 0) {
    items.erase(std::remove_if(items.begin() + from, items.end(), test), items.end());
}

// The first of those with the least key.
template <class T, class Key>
T least_by(const std::vector<T>& items, Key key) {
    const auto before = [&](const T& a, const T& b) { return key(a) < key(b); };
    return *std::min_element(items.begin(), items.end(), before);
}

// Stable, least key first.
template <class T, class Key>
void sort_by(std::vector<T>& items, Key key) {
    const auto before = [&](const T& a, const T& b) { return key(a) < key(b); };
    std::stable_sort(items.begin(), items.end(), before);
}

// The same in linear time, for keys that lie in [0, ranks).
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
