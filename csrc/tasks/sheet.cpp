// A few second guesses to learn by heart, and which of them to play after each feedback.
#include "base/text.hpp"
#include "tasks/tasks.hpp"

namespace treebuild {
namespace {

constexpr std::size_t kMostCells = 50'000'000;
constexpr double kMostExhausted = 5e7;   // Costs looked at: some tenths of a second.
constexpr std::size_t kMostShaken = 12;  // The time for shaking grows with their cube.

// A set of words, in which each branch takes the one that costs it least. Its score has the number
// of branches that are left without a tree, and then the total of the others.
struct Selection {
    std::vector<Word> words;
    Score score = Score::none();
};

// What each word costs in each branch. These start as lower bounds, and are raised only as far as
// it takes to tell which word helps most.
class Costs {
public:
    Costs(Search& search, const Position& start, const Opening& opening)
        : least(opening.spent.total), search_(search), start_(start), scope_(search.arena) {
        for (const auto& branch : opening.branches) {
            if (branch->at.set.size > 1)
                branches.push_back(branch->at);
            else
                least = plus(least, size_bound(branch->at));
        }
        settled_ = least;
        if (branches.size() * search.game.size > kMostCells)
            throw Refusal{
                "this game has too many words and too many kinds of feedback to choose words"};
        costs_.resize(branches.size() * search.game.size);
        known_.resize(costs_.size());
        held_.resize(branches.size()), bounds_.assign(search.game.size, Score{});
        for (Position& at : branches)
            if (at.set.size >= 8 && at.set.size <= kLargestTabled &&
                tables_.emplace_back(search.make_table(at)))
                at.table = tables_.back().get();

        // No forced guess does better than free play.
        std::vector<Cost> free(branches.size());
        search.for_each(free.size(),
                        [&](Search& s, std::size_t b) { free[b] = s.total(branches[b]); });
        for (std::size_t b = 0; b < free.size(); ++b) {
            std::vector<Cost> bounds(search.game.size, size_bound(branches[b]));
            add_excess(search, branches[b], bounds);
            for (Word word = 0; word < search.game.size; ++word)
                costs_[cell(word, b)] = std::max(bounds[word], free[b]);
            least = plus(least, free[b]);
        }
    }

    Cost total(Score score) const { return score.primary ? kNoTree : plus(settled_, score.total); }

    // By branch, the least that one of `words` costs.
    std::vector<Cost> lowest(const std::vector<Word>& words) {
        std::vector<Cost> found(branches.size(), kNoTree);
        for (std::size_t b = 0; b < found.size(); ++b) {
            for (Word word : words)
                if (known_[cell(word, b)] == kExact)
                    found[b] = std::min(found[b], costs_[cell(word, b)]);
            for (Word word : words)
                found[b] = std::min(found[b], raise(search_, word, b, found[b], kExact));
        }
        return found;
    }

    bool reaches(Word word, std::size_t b, Cost lowest) {
        return raise(search_, word, b, plus(lowest, 1), kExact) == lowest;
    }

    // `words` and the one, not `barred`, that helps them most. It has no score unless that is under
    // `beta`.
    Selection best_with(std::vector<Word> words, Score beta, const std::vector<Word>& barred = {}) {
        search_.meter.check();
        const std::vector<Cost> held = lowest(words);
        hold(held);
        using Entry = std::pair<Score, std::uint32_t>;  // With a tie rank, which ends in its word.
        Entry best{beta, 0};
        std::vector<Entry> hopeful;
        for (Word word = 0; word < search_.game.size; ++word)
            if (const Score bound = bounds_[word];
                bound < beta && !holds(barred, word) && !holds(words, word))
                hopeful.emplace_back(bound, start_.tie_rank(search_.game, word));
        std::sort(hopeful.begin(), hopeful.end());

        std::mutex mutex;
        search_.for_each(hopeful.size(), [&](Search& search, std::size_t i) {
            Entry own = hopeful[i];
            std::unique_lock<std::mutex> lock(mutex);
            const Entry rival = best;
            lock.unlock();
            for (const Known depth : {kScanned, kExact})
                for (std::size_t b = 0; b < held.size() && own < rival; ++b) {
                    const Word word = Word(own.second);
                    const Cost before = costs_[cell(word, b)];
                    // To fall behind the rival is enough.
                    const Cost room = own.first.primary == rival.first.primary
                                          ? rival.first.total - own.first.total + 1
                                          : kNoTree;
                    if (raise(search, word, b, std::min(held[b], plus(before, room)), depth) >
                        before)
                        own.first = bounds_[word];
                }
            lock.lock();
            best = std::min(best, own);
        });
        if (!(best.first < beta)) return {};
        words.push_back(Word(best.second));
        return {words, best.first};
    }

    std::vector<Position> branches;  // Those with more than one answer, largest first.
    Cost least;

private:
    enum Known : std::uint8_t { kCounted, kScanned, kExact };

    std::size_t cell(Word word, std::size_t b) const { return b * bounds_.size() + word; }

    static void move(Score& sum, Cost from, Cost to) {
        sum.primary += (to == kNoTree) - (from == kNoTree);
        sum.total += (to & (kNoTree - 1)) - (from & (kNoTree - 1));
    }

    // Sets that are tried in turn differ in a word or two, and so in few branches.
    void hold(const std::vector<Cost>& held) {
        for (std::size_t b = 0; b < held.size(); ++b) {
            const Cost from = std::exchange(held_[b], held[b]), to = held[b];
            const Cost* const costs = &costs_[cell(0, b)];
            for (std::size_t word = 0; from != to && word < bounds_.size(); ++word)
                move(bounds_[word], std::min(from, costs[word]), std::min(to, costs[word]));
        }
    }

    // A bound on the cost. At the depth kExact, it is the cost itself if it is under `beta`.
    Cost raise(Search& search, Word word, std::size_t b, Cost beta, Known depth) {
        Cost& cost = costs_[cell(word, b)];
        Known& known = known_[cell(word, b)];
        if (cost >= beta || known >= depth) return cost;
        search.count_node();
        const Search::Lent split(search, branches[b], word, Split::kOpenParts);
        const Cost found = search.sum(split->parts, split->settled, beta, depth == kExact);
        if (found < beta) known = depth;
        if (found > cost) move(bounds_[word], std::min(held_[b], cost), std::min(held_[b], found));
        return cost = std::max(cost, found);
    }

    Search& search_;
    const Position& start_;
    const Arena::Scope scope_;
    std::vector<std::unique_ptr<Table>> tables_;
    Cost settled_;
    std::vector<Cost> costs_;
    std::vector<Known> known_;
    std::vector<Cost> held_;     // By branch, what the words that were last held cost.
    std::vector<Score> bounds_;  // By word, a lower bound on the score if it joins those.
};

// Swaps one word at a time for the best of all others, until no swap helps.
Selection swapped(Costs& costs, Selection held, const std::vector<Word>& barred = {}) {
    for (std::size_t tried = 0; tried < held.words.size(); ++tried) {
        std::rotate(held.words.begin(), held.words.begin() + 1, held.words.end());
        const Selection other =
            costs.best_with(first(held.words, held.words.size() - 1), held.score, barred);
        if (other.score < held.score) held = other, tried = 0;
    }
    return held;
}

// Does without each word in turn, and lets the others settle anew, until that does not help.
Selection shaken(Costs& costs, const Selection& held) {
    for (Word barred : held.words) {
        const auto others = those(held.words, [&](Word word) { return word != barred; });
        const Selection without = costs.best_with(others, Score::none(), {barred});
        const Selection other = swapped(costs, swapped(costs, without, {barred}));
        if (other.score < held.score) return shaken(costs, other);
    }
    return held;
}

// Tries `words` with every choice of `more` others, of which all but one are below `end`.
void exhaust(Costs& costs, std::vector<Word> words, Word end, std::size_t more, Selection& best) {
    if (more == 1) {
        const Selection other = costs.best_with(words, best.score);
        if (other.score < best.score) best = other;
        return;
    }
    for (words.push_back(0); words.back() < end; ++words.back())
        exhaust(costs, words, words.back(), more - 1, best);
}

}  // namespace

Sheet make_sheet(Search& search, const Position& start, Word opener, std::size_t count) {
    search.team.on_progress({"words", 0, count});
    const Opening opening(search, start, {opener});
    Costs costs(search, start, opening);
    Sheet sheet{{}, true, {}};

    // Each set starts from the one before, so more words are never worse.
    Selection held;
    const Word size = Word(search.game.size);
    double effort = double(size) * double(costs.branches.size() + 10);  // To try every set.
    do {
        held = costs.best_with(held.words, held.score);
        const std::size_t words = held.words.size();
        if (words > 1) {
            held = swapped(costs, held);
            effort *= std::max(double(size + 2 - words) / double(words - 1), 1.0);
            if ((sheet.proven = effort < kMostExhausted))
                exhaust(costs, {}, size, words, held);
            else if (words <= kMostShaken)
                held = shaken(costs, held);
        }
        sheet.totals.push_back(costs.total(held.score));
        search.team.on_progress({"words", sheet.totals.size(), count});
    } while (sheet.totals.size() < count && sheet.totals.back() > costs.least);
    sheet.proven |= sheet.totals.back() == costs.least;

    const std::vector<Cost> lowest = costs.lowest(held.words);
    for (std::size_t b = 0; b < lowest.size(); ++b)
        sheet.seconds.emplace_back(
            search.game.feedback(opener, costs.branches[b].set[0]),
            those(held.words, [&](Word word) { return costs.reaches(word, b, lowest[b]); }));
    return sheet;
}

}  // namespace treebuild
