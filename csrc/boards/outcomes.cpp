#include "boards/outcomes.hpp"

namespace treebuild {

double Outcomes::ways(const Group& group, int count, Word barred) const {
    if (count < 2 && barred == kNoWord) return double(group.weight);
    double sums[kMostBoards + 1] = {1};
    for (Word word : group.set)
        for (int n = count; n > 0 && word != barred; --n)
            sums[n] += sums[n - 1] * double(weights_[word]);
    return sums[count];
}

bool Outcomes::make(const Boards& at, Word guess, std::vector<int>& scratch) {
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
            parts_[part].set.words = free += parts_[part].set.size;
        for (int i = group.set.size; i-- > 0;)
            words_[--parts_[scratch[codes_[i]] - 1].set.words - words_.data()] = group.set[i];
        for (int i = 0; i < group.set.size; ++i) scratch[codes_[i]] = 0;
    }
    return candidate || int(parts_.size()) > at.size;
}

}  // namespace treebuild
