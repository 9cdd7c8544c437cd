#include "killers.hpp"

namespace treebuild {

bool Killers::inseparable(const std::vector<Word>& words) const {
    const Set set{words.data(), int(words.size())};
    Part part(search_.game, {set, search_.game.weight(set), 2, at_.asked, at_.table});
    search_.scan(part);
    return part.known.value == kNoTree;
}

void Killers::learn(Word guess) {
    // Learning takes a dozen scans, so it waits until failures are plainly common.
    if (++failures_ < search_.team.threshold(2) || misses_ > 8 || all_ == ~std::uint64_t{0}) return;
    const Search::Lent split(search_);
    split->make(search_.game, at_, guess, Split::kOpenParts);
    for (const Part& part : split->parts) {
        std::vector<Word> group(part.at.set.begin(), part.at.set.end()), smaller;
        if (!inseparable(group)) continue;

        // The smaller the group, the more guesses leave it together.
        for (std::size_t i = group.size(); i-- > 0;) {
            smaller = group;
            smaller.erase(smaller.begin() + i);
            if (inseparable(smaller)) group.swap(smaller);
        }
        const auto live = search_.game.live_features({group.data(), int(group.size())});
        breaks_.resize(live.size());
        for (std::size_t f = 0; f < live.size(); ++f) breaks_[f] |= live[f] ? all_ + 1 : 0;
        all_ += all_ + 1;
        return;
    }
    ++misses_;  // It failed only under the rules that it added itself.
}

}  // namespace treebuild
