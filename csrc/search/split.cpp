#include "search/split.hpp"

#include "search/cells.hpp"

namespace treebuild {

void Split::make(const Game& game, const Position& at, Word guess, Listing listing) {
    const int size = at.set.size;
    if (int(codes_.size()) < size) {
        codes_.resize(size);
        used_.resize(size + 1);
        groups_.resize(game.code_count());
    }
    if (int(words_.size()) < size) words_.resize(size);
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

    Position next = at.with_left(after_guess(at.left));
    next.within = after_guess(at.within);
    next.asked = &asked_;
    const auto part = [&](Code code) {
        return next.with(Set{&words_[groups[code].end - groups[code].size], groups[code].size});
    };
    settled = 0;
    wins = false;
    order_.clear();
    for (std::size_t i = 0; i < count; ++i) {
        const Group group = groups[used[i]];
        if (words_[group.end - 1] == guess)
            wins = true;
        else if (listing == kOpenParts && size_settles(next, group.size))
            settled = plus(settled, size_bound(part(used[i])));
        else
            order_.push_back(std::uint32_t(group.size) << 16 | used[i]);
    }
    settled = plus(settled, guess_cost(at, guess, wins));
    std::sort(order_.begin(), order_.end(), std::greater<>());
    parts.clear();
    for (std::uint32_t entry : order_) parts.emplace_back(part(Code(entry)));
    for (std::size_t i = 0; i < count; ++i) groups[used[i]].size = 0;
}

void Split::make_large(const Game& game, const Position& at, const Sieve& sieve, Word guess,
                       int least, Cost bound, Cost beta, const Cells* cells) {
    sieve.sift(guess, least, large_);
    const int width = sieve.width();
    Position next = at.with_left(after_guess(at.left));
    parts.clear();
    order_.clear();
    tables_.resize(large_.count);

    // 1. A part loses the words that it has beyond the most parts of its table. Sizes often
    // suffice.
    Cost lost = 0;
    for (int i = 0; i < large_.count; ++i) {
        if (large_.sizes[i] < std::max(least, 3)) continue;
        order_.push_back(std::uint32_t(large_.sizes[i]) << 16 | i);
        const std::uint64_t* const bits = &large_.bits[std::size_t(i) * width];
        int first = 0;
        while (!bits[first]) ++first;
        tables_[i] =
            cells ? cells->table_for(at.set[64 * first + lowest_lane(bits[first])]) : at.table;
        lost += std::max(large_.sizes[i] - tables_[i]->most_parts(), 0);
    }
    settled = bound + (loss_binds(next) ? lost * at.weight_of(at.set[at.set.size - 1]) : 0);
    if (settled >= beta) return;

    // 2. The words of each part.
    if (order_.size() > 1) std::sort(order_.begin(), order_.end(), std::greater<>());
    if (int(words_.size()) < at.set.size + 4) words_.resize(at.set.size + 4);
    asked_ = *at.asked;
    for (Feature feature : game.mode == Mode::normal ? Span<Feature>{} : game.features(guess))
        if (!sieve.is_asked(feature)) asked_.push_back(feature);
    next.asked = &asked_;
    Key shared = problem_key(next);
    shared ^= sieve.rules_key();

    settled = bound;
    Word* words = words_.data();
    for (std::uint32_t entry : order_) {
        const Set set{words, int(entry >> 16)};
        const std::uint64_t* bits = &large_.bits[std::size_t{entry & 0xFFFF} * width];
        // Four at a time, since the end of each loop is a branch that no processor foresees.
        for (int i = 0; i < width; ++i) {
            Word* out = words;
            std::uint64_t rest = bits[i];
            words += count_bits(rest);
            do
                for (int j = 0; j < 4; ++j, rest &= rest - 1)
                    *out++ = Word(64 * i + lowest_lane(rest | lane_of(63)));
            while (rest);
        }
        Key key = shared;
        for (Word* word = words - set.size; word != words; ++word)
            key ^= game.word_key(*word = at.set[*word]);
        Part& part = parts.emplace_back(next.with(tables_[entry & 0xFFFF]).with(set));
        part.key = key ^= part.at.rules_key(game, at.asked->size());
        part.keyed = true;
        settled -= part.known.value;
    }
}

}  // namespace treebuild
