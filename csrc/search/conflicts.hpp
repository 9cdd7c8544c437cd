// Whether a set fits the cap in normal mode, by learning from each failure.
//
// A *conflict* is a group of words that has no tree with some number of guesses. It is a killer for
// every set that holds it and has one guess more: see killers.hpp. Once conflicts have ruled out
// all the guesses of a set, they do so for their own words too. So their union is a conflict for
// one guess more, and comes with no further search.
#pragma once

#include <bitset>

#include "search/killers.hpp"

namespace treebuild {

// One for each thread. It keeps what it has learned for later sets.
class Conflicts {
public:
    explicit Conflicts(Search& search) : search_(search), blame_(search.game.size, 1) {}

    // A guess after which every word fits, or kNoWord if there is none.
    Word fitting_guess(const Position& at) {
        constexpr std::size_t kMostWords = 1 << 20;
        if (words_ > kMostWords && !calls_) conflicts_.clear(), all_.by_left.clear(), words_ = 0;
        if (int(all_.by_left.size()) <= at.left) all_.by_left.resize(kNoCap);
        std::vector<bool> present(search_.game.size);
        for (Word word : at.set) present[word] = true;
        const auto holds = [&](const Entry& entry) {
            return present[entry.first] &&
                   all_of(entry.whole->words, [&](Word word) { return present[word]; });
        };
        const std::unique_ptr<int, void (*)(int*)> call(&++calls_, [](int* calls) { --*calls; });
        Word guess = kNoWord;
        return refute(at, all_, holds, guess) ? kNoWord : guess;
    }

    // High for the words that keep sets from fitting.
    Cost blame(Word word) const { return blame_[word]; }

private:
    using Features = std::bitset<256>;  // Two features may share a bit, which only hides conflicts.
    struct Conflict {
        std::vector<Word> words;
        std::vector<Feature> live;
    };
    struct Entry {
        Features live;
        Word first;
        std::uint16_t size;  // Of `live`.
        const Conflict* whole;
    };
    // The conflicts within a set, by their guesses, and those that rule out most first.
    struct Known {
        std::vector<std::vector<Entry>> by_left;
        Known* outer;
    };

    // A conflict within the set; or else null, and a guess that fits. `holds` picks the set's
    // conflicts from the `outer` ones.
    template <class Holds>
    const Conflict* refute(const Position& at, Known& outer, Holds holds, Word& fitting) {
        const Game& game = search_.game;
        Work& work = search_.meter.work;

        // 1. What is known often rules out every guess.
        Killers killers(search_, at);
        std::vector<const Conflict*> reasons;
        for (const Entry& entry : outer.by_left[at.left - 1]) {
            if (killers.closed()) break;
            if (holds(entry) && killers.apply(entry.whole->live)) reasons.push_back(entry.whole);
        }
        work += outer.by_left[at.left - 1].size() / 4;
        Known known{std::vector<std::vector<Entry>>(at.left), &outer};
        for (int left = 2; left < at.left - 1 && !killers.closed(); ++left) {
            const auto& list = outer.by_left[left];
            std::copy_if(list.begin(), list.end(), std::back_inserter(known.by_left[left]), holds);
            work += list.size() / 4;
        }

        // 2. The rest are tried, first those whose features divide the blame most evenly.
        for (std::size_t batch = 4; !killers.closed(); batch *= 3) {
            std::vector<double> gain(game.feature_count());
            double whole = 0;
            for (Word word : at.set) {
                whole += double(blame_[word]);
                for (Feature feature : game.features(word)) gain[feature] += double(blame_[word]);
            }
            // A letter's place tells less once the letter itself is known.
            for (Feature f = 0; f < gain.size(); ++f)
                gain[f] *= (1 - gain[f] / whole) * (game.implied(f) == f ? 64 : 32);
            std::vector<Choice> choices;
            for (Word guess : killers.guesses()) {
                double sum = 0;
                for (Feature feature : game.features(guess)) sum += gain[feature];
                choices.push_back({-Cost(sum), guess});
            }
            work += choices.size() + Work(at.set.size);
            const auto end = choices.begin() + std::min(choices.size(), 8 * batch);
            std::partial_sort(choices.begin(), end, choices.end());
            std::size_t tried = 0;
            for (auto choice = choices.begin(); choice != end && tried < batch; ++choice) {
                if (killers.rule_out(fitting = choice->guess)) continue;
                if (!reasons.emplace_back(refute_guess(at, fitting, known))) return nullptr;
                killers.apply(reasons.back()->live), ++tried;
            }
        }

        // 3. The words of those reasons have no tree either.
        std::vector<bool> needed(game.size);
        for (const Conflict* reason : reasons)
            for (Word word : reason->words) needed[word] = true;
        return learn(those(at.set, [&](Word word) { return needed[word]; }), at.left, outer);
    }

    // A conflict in one of the guess's parts, or null if they all fit.
    const Conflict* refute_guess(const Position& at, Word guess, Known& known) {
        const Game& game = search_.game;
        search_.count_node();
        search_.meter.work += 4 * Work(at.set.size);
        const Search::Lent split(search_, at, guess, Split::kOpenParts);

        // 1. A scan settles the last two guesses, and a family is as quick to find.
        const auto plainly_fails = [&](const Position& part) {
            return part.left <= 2 ? !search_.fits(part) : family_bound(search_, part) > 0;
        };
        for (const Part& part : split->parts)
            if (plainly_fails(part.at))
                return learn(shrunk(search_, part.at, plainly_fails), part.at.left, known);
        if (at.left <= 3) return nullptr;

        // 2. The part with most blame is the likeliest to fail.
        std::vector<std::pair<Cost, std::size_t>> order;
        for (const Part& part : split->parts) {
            Cost& blame = order.emplace_back(0, order.size()).first;
            for (Word word : part.at.set) blame -= blame_[word];
        }
        std::sort(order.begin(), order.end());
        Features asked;
        for (Feature feature : game.features(guess)) asked.set(feature % asked.size());
        for (const auto& [blame, i] : order) {
            Part& part = split->parts[i];
            // A group that the guess leaves together is in the part that has its first word.
            const auto holds = [&](const Entry& entry) {
                return (entry.live & asked).none() && part.at.is_candidate(entry.first);
            };
            if (search_.recall(part), part.known.exact && !part.known.value) continue;
            if (const Conflict* found = refute(part.at, known, holds, part.known.hint))
                return found;
            part.known.exact = true;
            search_.remember(part, part.at.left, part.at.set.size);
        }
        return nullptr;
    }

    const Conflict* learn(std::vector<Word> words, int left, Known& known) {
        for (Word word : words) blame_[word] += left > 2;
        words_ += words.size();
        const auto live = breakers(search_.game, set_of(words));
        const Conflict& conflict = conflicts_.emplace_back(Conflict{std::move(words), live});
        Entry entry{{}, conflict.words[0], std::uint16_t(live.size()), &conflict};
        for (Feature feature : live) entry.live.set(feature % entry.live.size());
        const auto earlier = [&](const Entry& other) { return other.size <= entry.size; };
        for (Known* each = &known; each; each = each->outer) {
            auto& list = each->by_left[left];
            list.insert(std::partition_point(list.begin(), list.end(), earlier), entry);
            search_.meter.work += list.size() / 32;
        }
        return &conflict;
    }

    Search& search_;
    std::deque<Conflict> conflicts_;
    Known all_{{}, nullptr};
    std::vector<Cost> blame_;  // By word: 1 more than the larger conflicts that it is in.
    std::size_t words_ = 0;    // In all the conflicts.
    int calls_ = 0;            // That are under way.
};

}  // namespace treebuild
