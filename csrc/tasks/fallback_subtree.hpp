// Trees for sets of fallback words alone. This is a heuristic: it keeps as much of their importance
// within the cap as it can find a way to, and then spends few guesses on them. It plays
// an avoided guess only when no other word is left.
#pragma once

#include <unordered_map>

#include "search/dominance.hpp"
#include "tasks/score.hpp"

namespace treebuild {

struct Coverage {
    Cost lost = 0;  // The importance that is found after the cap.
    Cost total = 0;
    Cost paid = 0;  // What the answers' total has risen by.

    void operator+=(const Coverage& other) {
        lost += other.lost, total += other.total, paid += other.paid;
    }
    bool operator<(const Coverage& other) const {
        return lost != other.lost ? lost < other.lost : total < other.total;
    }
};

// A set of this size makes a shortlist: a table of the guesses that split it best, which its parts
// use too. Where words are lost all the same, a set that is not too large tries every guess.
constexpr int kShortlistFrom = 12, kLargestReduced = 200;

constexpr std::size_t kShortlist = 256;
constexpr Coverage kWorst{kNoTree, kNoTree};
constexpr std::size_t kMostPickedWords = 1 << 17;

// One for each thread. The tree depends on the position alone, not on what came before.
class FallbackSubtree {
public:
    // If not `thorough`, it takes the first guess that comes to hand. The `promised` words are
    // known to fit the cap, and none of them is lost.
    FallbackSubtree(Search& search, bool thorough, Set promised)
        : search_(search),
          scanner_(search.game, search.scanner.sweep.kernel(), valid_prunings(search.game.counts),
                   search.meter),
          thorough_(thorough),
          promised_(promised) {}

    // Leaves the node's feedback as it is.
    Coverage build(const Position& at, Node& node) {
        Pick best = keep_promise(at.with(Policy{0, true}));
        best.tree.feedback = node.feedback;
        node = std::move(best.tree);
        return best.coverage;
    }

private:
    struct Pick {
        Coverage coverage;
        Node tree;
    };

    // A table of the candidates and of `others`, in memory of its own: the thread's arena may have
    // no room, and the tree must not depend on that.
    struct Shortlist {
        Shortlist(const FallbackSubtree& cover, const Position& at, std::vector<Column> columns,
                  const std::vector<Column>& others, bool complete)
            : bytes(Table::node_bytes(cover.search_.game, at.set.size,
                                      at.set.size + int(others.size()))),
              arena(bytes, bytes) {
            for (int i = int(columns.size()); i < at.set.size; ++i)
                columns.push_back({at.set[i], std::uint16_t(at.set.size)});
            append(columns, others);
            table = Table::node(cover.search_.game, cover.scanner_.sweep.loops(), at, columns,
                                complete, arena);
        }
        const std::size_t bytes;
        Arena arena;
        std::unique_ptr<Table> table;
    };

    // Where the heuristic loses a promised word, takes a guess that the exact search vouches for.
    Pick keep_promise(const Position& at) {
        Pick best = pick(at);
        if (!best.coverage.lost) return best;
        const auto owed = those(at.set, [&](Word word) {
            return std::binary_search(promised_.begin(), promised_.end(), word);
        });
        const Position all = at.with(search_.team.fit).with(Policy{}).with(set_of(owed));
        if (solves_all(all, best.tree)) return best;
        std::vector<Word> safe = safe_guesses(search_, at, all, 1);
        if (safe.empty()) safe = safe_guesses(search_, at.with(Policy{}), all, 1);
        const Search::Lent split(search_, at, safe.at(0), Split::kAllParts);
        best = {{0, at.weight}, {safe[0], split->wins, 0, {}}};
        for (const Part& part : split->parts) {
            Pick child = keep_promise(part.at);
            child.tree.feedback = search_.game.feedback(safe[0], part.at.set[0]);
            best.coverage += child.coverage;
            best.tree.children.push_back(std::move(child.tree));
        }
        return best;
    }

    Pick pick(const Position& at) {
        if (at.set.size == 1)
            return {{at.left < 1 ? at.weight : 0, at.weight}, {at.set[0], true, 0, {}}};
        if (at.set.size == 2) {
            Pick first = pick(at.with(Set{at.set.items, 1}));
            Pick second = pick(at.with(Set{at.set.items + 1, 1}).with_left(after_guess(at.left)));
            second.tree.feedback = search_.game.feedback(at.set[0], at.set[1]);
            first.tree.children.push_back(std::move(second.tree));
            return {{first.coverage.lost + second.coverage.lost, at.weight + second.coverage.total},
                    std::move(first.tree)};
        }
        Key key = at.key(search_.game);
        key ^=
            random_key(~std::uint64_t(std::max(at.left, 0)) + (at.table->is_root() ? 0 : origin_));
        if (const auto known = picks_.find(key); known != picks_.end()) return known->second;
        Pick best = at.table->is_root() ? pick_afresh(at) : pick_from_table(at);
        if (!best.coverage.lost && !at.table->is_root()) return best;  // As quick to find again.
        if ((picked_words_ += at.set.size) > kMostPickedWords) picks_.clear(), picked_words_ = 0;
        return picks_[key] = std::move(best);
    }

    Pick pick_afresh(const Position& at) {
        const bool small = at.set.size < kShortlistFrom || at.left < 3;
        Pick best = small ? choose(at)
                          : choose_among(at, std::min<std::size_t>(kShortlist, 4 * at.set.size));
        if (thorough_ && best.coverage.lost && at.left >= 3 && at.set.size <= kLargestReduced)
            if (Pick other = choose_among(at, kNoWord); other.coverage < best.coverage)
                best = std::move(other);
        return best;
    }

    // A shortlist was made for a larger set. It will do, unless words are lost.
    Pick pick_from_table(const Position& at) {
        Pick best = choose(at);
        if (!thorough_ || !best.coverage.lost || at.left < 2 || at.table->complete()) return best;
        Pick other = pick(at.with(search_.team.root.get()));
        return std::move(other.coverage < best.coverage ? other : best);
    }

    // With a table of the candidates and of so many other guesses.
    Pick choose_among(const Position& at, std::size_t guesses) {
        const Game& game = search_.game;
        std::vector<Column> columns, others;
        const bool all = guesses == kNoWord, normal = game.mode == Mode::normal;
        if (!all) {
            others = scanner_.most_parts(at, guesses);
        } else if (normal) {
            // On so few words most guesses have a twin, which is quicker to find than their parts.
            std::vector<Column> kinds(game.size - at.set.size, {0, std::uint16_t(at.set.size)});
            for (int word = 0, own = 0; word < game.size; ++word)
                if (own < at.set.size && word == at.set[own])
                    ++own;
                else
                    kinds[word - own].guess = Word(word);
            drop_twins(game, game.live_features(at.set), kinds);
            const Shortlist unlike(*this, at, {}, kinds, true);
            scanner_.count_parts(at.with(unlike.table.get()), columns, others);
        } else {
            scanner_.count_parts(at, columns, others);
        }
        const bool prune = normal && valid_prunings(game.counts) & kDominance;
        if (all) arrange(game, scanner_.sweep.kernel(), at.set, prune, others);
        const Shortlist list(*this, at, columns, others, all);
        const std::uint64_t outer = std::exchange(origin_, at.key(game).low + guesses);
        Pick best = choose(at.with(list.table.get()));
        origin_ = outer;
        return best;
    }

    Pick choose(const Position& at) {
        search_.meter.check();
        const LowerBound bound = scanner_.bound(at.with_left(kNoCap));
        // The last guess that counts goes to the most familiar word.
        Pick best = attempt(at, at.left == 1 ? at.set[0] : bound.hint, kWorst);
        const bool settled = best.coverage.lost == 0 && best.coverage.total == bound.value;
        if (!thorough_ || settled || at.left <= 1) return best;
        const Word first = best.tree.guess;
        for (Word guess : alternatives(at, best)) {
            if (guess == first) continue;
            Pick other = attempt(at, guess, best.coverage);
            if (other.coverage < best.coverage) best = std::move(other);
            if (!best.coverage.lost) break;
        }
        return best;
    }

    std::vector<Word> alternatives(const Position& at, const Pick& first) {
        if (at.left == 2) {
            // Only the heaviest word of each part can still be found in time.
            std::vector<Word> least;
            Cost limit = first.coverage.lost / (at.equal_weights() ? at.weight_of(at.set[0]) : 1);
            scanner_.losses(at, limit,
                            [&](Word guess, Cost loss) { least = {guess}, limit = loss; });
            return least;
        }
        // Entropy is slow to find among all the guesses, and a large set's best guesses differ
        // little.
        if (at.table->is_root()) return {};
        if (first.coverage.lost && !at.table->complete()) return {};
        const int count = first.coverage.lost ? (at.set.size > 64 ? (at.left > 4 ? 6 : 12) : 24)
                          : at.set.size > 200 ? 1
                                              : 2;
        return search_.entropy.best(at, count, scanner_);
    }

    // The tree that starts with `guess`, or some coverage that is no better than `beta`.
    Pick attempt(const Position& at, Word guess, Coverage beta) {
        const Search::Lent split(search_, at, guess, Split::kAllParts);
        if (!split->splits()) return {kWorst, {}};
        Pick whole{{split->wins && at.left < 1 ? at.weight_of(guess) : 0, at.weight},
                   {guess, split->wins, 0, {}}};
        const auto least = [](const Position& part) { return size_bound(part.with_left(kNoCap)); };
        for (const Part& part : split->parts) whole.coverage.total += least(part.at);
        whole.tree.children.reserve(split->parts.size());
        for (const Part& part : split->parts) {
            if (!(whole.coverage < beta)) break;
            Pick child = pick(part.at);
            child.tree.feedback = search_.game.feedback(guess, part.at.set[0]);
            whole.coverage += child.coverage;
            whole.coverage.total -= least(part.at);
            whole.tree.children.push_back(std::move(child.tree));
        }
        return whole;
    }

    Search& search_;
    Scanner scanner_;  // Its hints must not depend on which prunings are on.
    const bool thorough_;
    const Set promised_;
    std::unordered_map<Key, Pick, KeyHash> picks_;
    std::uint64_t origin_ = 0;  // Names the table in use, on which the picks depend.
    std::size_t picked_words_ = 0;
};

}  // namespace treebuild
