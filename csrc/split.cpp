#include "split.hpp"

#include <functional>

namespace treebuild {

void Split::make(const Game& game, const Position& at, Word guess, Listing listing) {
    const int size = at.set.size;
    if (int(codes_.size()) < size) {
        codes_.resize(size);
        words_.resize(size);
        used_.resize(size + 1);
        groups_.resize(game.code_count());
    }
    Code *const codes = codes_.data(), *const used = used_.data();
    Group* const groups = groups_.data();
    at.table->codes(guess, at.set, codes);
    asked_ = *at.asked;
    ask(game, guess, asked_);

    // A counting sort by code, which keeps each part in order.
    std::size_t count = 0;
    for (int i = 0; i < size; ++i) {
        used[count] = codes[i];
        count += groups[codes[i]].size++ == 0;
    }
    count_ = count;
    for (std::size_t i = 0, end = 0; i < count; end += groups[used[i++]].size)
        groups[used[i]].end = int(end);
    for (int i = 0; i < size; ++i) words_[groups[codes[i]].end++] = at.set[i];

    const int left = after_guess(at.left);
    const auto part = [&](Code code) {
        const Set set{&words_[groups[code].end - groups[code].size], groups[code].size};
        return Position{set, game.weight(set), left, &asked_, at.table};
    };
    settled = at.left < 1 ? kNoTree : at.weight;
    wins = false;
    order_.clear();
    for (std::size_t i = 0; i < count; ++i) {
        const Group group = groups[used[i]];
        if (words_[group.end - 1] == guess)
            wins = true;
        else if (group.size <= 2 && listing == kOpenParts)
            settled = plus(settled, part(used[i]).size_bound(game));
        else
            order_.push_back(std::uint32_t(group.size) << 16 | used[i]);
    }
    std::sort(order_.begin(), order_.end(), std::greater<>());
    parts.clear();
    for (std::uint32_t entry : order_) parts.emplace_back(game, part(Code(entry)));
    for (std::size_t i = 0; i < count; ++i) groups[used[i]].size = 0;
}

}  // namespace treebuild
