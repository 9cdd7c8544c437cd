#include "search/killers.hpp"

#include <utility>

#include "search/family.hpp"

namespace treebuild {

// An inseparable group from one of the parts. The smaller it is, the more guesses leave it
// together.
std::vector<Word> Killers::culprit(const std::vector<Part>& parts) const {
    const Position next = at_.with_left(at_.left - 1);
    for (const bool families : {true, false})
        for (const Part& part : parts) {
            std::vector<Word> group(part.at.set.begin(), part.at.set.end());
            if (families ? next.left <= 2 || family_bound(search_, next.with(part.at.set)) < kNoTree
                         : search_.fits(next.with(part.at.set)))
                continue;
            shrink(search_, next.with(part.at.set), group);
            return group;
        }
    return {};
}

// Closes the guesses that have none of these features. Says whether any stay open.
bool Killers::apply(const std::vector<Feature>& live) {
    const int blocks = at_.table->blocks();
    if (open_.empty()) {
        std::vector<Lanes> scratch;
        const Lanes* legal = at_.table->legal(at_, scratch);
        open_.assign(legal, legal + blocks);
        for (int block = 0; block < blocks; ++block)
            if (open_[block]) open_blocks_.push_back(block);
    }
    search_.meter.work += Work(open_blocks_.size());
    const Lanes* holders = at_.table->holders();
    std::size_t count = 0;
    for (int block : open_blocks_) {
        Lanes breaking = 0;
        for (Feature feature : live) breaking |= holders[std::size_t{feature} * blocks + block];
        open_blocks_[count] = block;
        count += (open_[block] &= breaking) != 0;
    }
    open_blocks_.resize(count);
    return count;
}

void Killers::recall() {
    auto& learned = search_.learned;
    if (std::exchange(recalled_, true) || learned.empty()) return;
    std::vector<bool> present(search_.game.size);
    for (Word word : at_.set) present[word] = true;
    const auto is_asked = [&](Feature feature) {
        return std::find(at_.asked->begin(), at_.asked->end(), feature) != at_.asked->end();
    };
    for (Word word : at_.set)
        for (const Inseparable& group : learned[word])
            if (present[group.first] && group.left >= at_.left - 1 &&
                std::all_of(group.words.begin(), group.words.end(),
                            [&](Word w) { return present[w]; }) &&
                std::all_of(group.rules.begin(), group.rules.end(), is_asked) && !apply(group.live))
                return;
}

void Killers::learn(Word guess) {
    const Game& game = search_.game;
    recall();
    // Learning takes many searches, so it waits until failures are plainly common. Where those are
    // deep ones, it gets only a share of the work.
    const Work before = search_.meter.work;
    if (++failures_ < search_.team.threshold(2) || misses_ > 8 || rule_out(guess) ||
        (at_.left > 3 && search_.team.threshold<Work>(100) * learning_ > before - start_))
        return;
    const Search::Lent split(search_);
    split->make(game, at_, guess, Split::kOpenParts);
    Inseparable group{culprit(split->parts), {}, {}, at_.left - 1};
    learning_ += search_.meter.work - before;
    if (group.words.empty()) {
        ++misses_;  // It failed only under the rules that it added itself.
        return;
    }
    const auto live = game.live_features(set_of(group.words));
    // A guess that has a letter in some place also has that letter.
    for (Feature feature = 0; feature < live.size(); ++feature)
        if (const Feature wider = game.implied(feature);
            live[feature] && (wider == feature || !live[wider]))
            group.live.push_back(feature);
    apply(group.live);
    if (at_.policy.decent) return;
    for (Feature feature : *at_.asked)
        if (game.mode == Mode::strict || game.has(at_.set[0], feature))
            group.rules.push_back(feature);
    group.first = group.words[0];
    search_.learned.resize(game.size);
    auto& shelf = search_.learned[group.words.back()];
    constexpr std::size_t kShelf = 64;
    if (shelf.size() == kShelf) shelf.erase(shelf.begin());
    shelf.push_back(std::move(group));
}

}  // namespace treebuild
