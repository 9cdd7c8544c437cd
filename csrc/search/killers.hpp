// Groups of words that the next guess must break up.
//
// If a group has no tree with one guess fewer, any guess that leaves the group in one part fails,
// since rules only tighten. A guess leaves a group together exactly when it has none of the group's
// live features, which takes no partition to see. What is learned at one position holds at every
// other that has the group and the same rules or tighter ones.
#pragma once

#include "search/family.hpp"

namespace treebuild {

// Features of which a guess must have one, to split `group`.
inline std::vector<Feature> breakers(const Game& game, Set group) {
    const auto live = game.live_features(group);
    std::vector<Feature> found;
    // A guess that has a letter in some place also has that letter.
    for (Feature feature = 0; feature < live.size(); ++feature)
        if (const Feature wider = game.implied(feature);
            live[feature] && (wider == feature || !live[wider]))
            found.push_back(feature);
    return found;
}

class Killers {
public:
    Killers(Search& search, const Position& at)
        : search_(search), at_(at), start_(search.meter.work) {}

    // Takes up the groups that this thread has learned elsewhere, unless it has done so.
    void recall() {
        auto& learned = search_.learned;
        if (std::exchange(recalled_, true) || learned.empty()) return;
        std::vector<bool> present(search_.game.size);
        for (Word word : at_.set) present[word] = true;
        const auto is_asked = [&](Feature feature) { return holds(*at_.asked, feature); };
        for (Word word : at_.set)
            for (const Inseparable& group : learned[word])
                if (present[group.first] && group.left >= at_.left - 1 &&
                    all_of(group.words, [&](Word w) { return present[w]; }) &&
                    all_of(group.rules, is_asked) && apply(group.live) && closed())
                    return;
    }

    // Looks for the group that made `guess` fail.
    void learn(Word guess) {
        const Game& game = search_.game;
        recall();
        // Learning takes many searches, so it waits until failures are plainly common. Where those
        // are deep ones, it gets only a share of the work.
        const Work before = search_.meter.work;
        if (++failures_ < search_.team.threshold(2) || misses_ > 8 || rule_out(guess) ||
            (at_.left > 3 && search_.team.threshold<Work>(100) * learning_ > before - start_))
            return;
        const Search::Lent split(search_, at_, guess, Split::kOpenParts);
        Inseparable group{culprit(split->parts), {}, {}, at_.left - 1};
        learning_ += search_.meter.work - before;
        if (group.words.empty()) {
            ++misses_;  // It failed only under the rules that it added itself.
            return;
        }
        group.live = breakers(game, set_of(group.words));
        apply(group.live);
        if (at_.policy.avoiding) return;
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

    // Rules out the guesses that have none of these features. Says whether any of them was open.
    bool apply(const std::vector<Feature>& live) {
        start();
        search_.meter.work += Work(open_blocks_.size());
        const std::size_t blocks = open_.size();
        const Lanes* holders = at_.table->holders();
        // While many blocks are open, whole rows are quicker than their blocks one by one.
        const bool dense = 3 * open_blocks_.size() > blocks;
        if (dense) breaking_.assign(blocks, 0);
        for (std::size_t i = 0; dense && i < live.size(); ++i)
            for (std::size_t block = 0; block < blocks; ++block)
                breaking_[block] |= holders[live[i] * blocks + block];
        std::size_t count = 0;
        Lanes ruled_out = 0;
        for (int block : open_blocks_) {
            Lanes breaking = dense ? breaking_[block] : 0;
            if (!dense)
                for (Feature feature : live) breaking |= holders[feature * blocks + block];
            ruled_out |= open_[block] & ~breaking;
            open_blocks_[count] = block;
            count += (open_[block] &= breaking) != 0;
        }
        open_blocks_.resize(count);
        return ruled_out;
    }

    bool closed() const { return !open_.empty() && open_blocks_.empty(); }

    // That are open.
    std::vector<Word> guesses() {
        start();
        std::vector<Word> found;
        for (int block : open_blocks_)
            for (Lanes rest = open_[block]; rest; rest &= rest - 1)
                found.push_back(at_.table->guess(block * kBlock + lowest_lane(rest)));
        return found;
    }

    bool rule_out(Word guess) const {
        if (open_.empty() || !at_.table->holds(guess)) return false;
        const int column = at_.table->column(guess);
        return !(open_[column / kBlock] & lane_of(column));
    }

    // The guesses of the position's table that are not ruled out, by block; or null for all.
    const Lanes* open() const { return open_.empty() ? nullptr : open_.data(); }

private:
    // An inseparable group from one of the parts. The smaller it is, the more guesses leave it
    // together.
    std::vector<Word> culprit(const std::vector<Part>& parts) const {
        const Position next = at_.with_left(at_.left - 1);
        // In normal mode, to narrow a group down by deep searches costs more than the lesson saves.
        const bool quick = search_.game.mode == Mode::normal;

        const Test has_family = [&](const Position& some) {
            return some.left > 2 && family_bound(search_, some) == kNoTree;
        };
        const Test fails = [&](const Position& some) {
            return (!quick || some.left <= 3) && !search_.fits(some);
        };
        for (const Test* test : {&has_family, &fails})
            for (const Part& part : parts)
                if ((*test)(next.with(part.at.set)))
                    return shrunk(search_, next.with(part.at.set), quick ? *test : fails);
        return {};
    }

    void start() {
        if (!open_.empty()) return;
        std::vector<Lanes> scratch;
        const Lanes* legal = at_.table->legal(at_, scratch);
        open_.assign(legal, legal + at_.table->blocks());
        for (int block = 0; block < at_.table->blocks(); ++block)
            if (open_[block]) open_blocks_.push_back(block);
    }

    Search& search_;
    const Position at_;
    const Work start_;
    std::vector<Lanes> open_, breaking_;
    std::vector<int> open_blocks_;
    Work learning_ = 0;
    int failures_ = 0, misses_ = 0;
    bool recalled_ = false;
};

}  // namespace treebuild
