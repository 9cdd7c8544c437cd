// The part-count bound, for all guesses at once: see loss_bound in objective.hpp.
#pragma once

#include "game/objective.hpp"
#include "scan/sweep.hpp"

namespace treebuild {

struct Choice {
    Cost bound;
    Word guess;
    bool scanned = false;  // The bound is still the part-count bound.

    bool operator<(const Choice& other) const {
        return bound != other.bound ? bound < other.bound : guess < other.guess;
    }
};

inline std::vector<Word> guesses_of(const std::vector<Choice>& choices) {
    return mapped(choices, [](const Choice& choice) { return choice.guess; });
}

// The bound without a scan, from the most parts that any guess makes of the table's words.
inline Cost inherited_bound(const Position& at) {
    const int parts = at.table->most_parts();
    if (allows_no_loss(at)) return at.set.size > parts ? kNoTree : 0;
    if (!loss_binds(at)) return 0;
    Cost loss = at.table->weighs_as(at.objective->weights) ? at.weight - at.table->most_kept() : 0;
    if (at.set.size > parts)
        loss = std::max(loss, at.objective->weight({at.set.items + parts, at.set.size - parts}));
    if (loss <= 0) return 0;
    return loss_bound(at, loss - (winning_saves(at) ? at.weight_of(at.set[0]) : 0));
}

// One for each thread.
class Scanner {
public:
    Scanner(const Game& game, const Kernel& kernel, unsigned prunings, Meter& meter)
        : sweep(game, kernel, prunings & kSortedStop, meter), game_(game), prunings_(prunings) {}

    // The least bound over the legal guesses. It may stop at `beta`, and then gives no hint.
    LowerBound bound(const Position& at, Cost beta = kNoTree) {
        if (!(prunings_ & kPartCountBound)) return {size_bound(at), at.set[0], false};
        const bool no_loss = allows_no_loss(at), binds = loss_binds(at);
        const bool equal = at.equal_weights() || !binds, shortcut = prunings_ & kExactShortcut;
        if (no_loss && at.set.size > game_.code_count()) return {kNoTree, kNoWord, true};
        sweep.prepare(at, equal || no_loss);
        // Only a net loss under `room` can cost less than beta. Where the scan is not the whole
        // search, stopping there pays if it skips many blocks.
        const Cost unit = equal ? at.weight_of(at.set[0]) : 1, room = loss_room(at, beta);
        const bool cut = binds && !no_loss && room > 0 && room < at.weight &&
                         (scan_settles(at) || at.set.size >= 16 || !(prunings_ & kThrift));
        const auto [guess, loss, net_loss] =
            least_loss(at, no_loss ? 1 : sweep.total(), cut ? (room - 1) / unit + 1 : kNoTree,
                       binds ? -1 : harmless_loss(at));
        if (guess == kNoWord) return {cut ? beta : kNoTree, kNoWord, !cut};
        if (!binds) return {0, guess, shortcut && loss <= harmless_loss(at)};

        const bool exact =
            scan_settles(at) || (equal && loss <= harmless_loss(at) && at.weight > 0);
        // With no loss, the first candidate that was met is the heaviest.
        const Cost value =
            loss_bound(at, net_loss * (no_loss && !equal ? at.weight_of(guess) : unit));
        return {value, guess, exact && shortcut};
    }

    // Every legal guess in the table that could cost less than `cutoff`, best bound first. Where
    // the loss does not bind, the bounds are 0 and the least loss comes first.
    std::vector<Choice> choices(const Position& at, Cost cutoff, const Lanes* open = nullptr) {
        const bool counting = at.equal_weights() || !loss_binds(at), saves = winning_saves(at);
        const bool bounded = prunings_ & kPartCountBound && loss_binds(at);
        sweep.prepare(at, counting, open);
        const Cost unit = !bounded ? 0 : counting ? at.weight_of(at.set[0]) : 1;
        // For a count, a loss of size - 1 means no split at all.
        const Cost most = counting ? sweep.total() - 1 : sweep.total();
        const Cost spare = loss_room(at, cutoff);
        const Cost room = !unit ? most : spare > 0 ? (spare + unit - 1) / unit : spare / unit;

        std::vector<Choice> found;  // With net losses, at first.
        Cost limit = std::min(room + sweep.weight(at.set[0]), most);
        mark_candidates(at);
        const int last = last_;
        sweep.run(sweep.legal(), 0, last, limit, [&](Word guess, Cost loss) {
            if (saves && is_marked(*at.table, guess)) loss -= sweep.weight(guess);
            if (loss < room) found.push_back({loss, guess});
        });
        limit = std::min(room, most);
        sweep.run(sweep.legal(), last, at.table->blocks(), limit,
                  [&](Word guess, Cost loss) { found.push_back({loss, guess}); });
        const bool crowded = kWithCounts && prunings_ & kCrowding && unit &&
                             at.measure() == Measure::total &&
                             at.set.size > (prunings_ & kThrift ? 2 : 1) * at.table->most_parts();
        if (crowded) add_crowding(at, room, found);
        if (counting && found.size() > 32)
            counting_sort(found, (1 + crowded) * at.set.size + 1,
                          [](const Choice& c) { return int(c.bound + 1); });
        else
            std::sort(found.begin(), found.end());
        for (Choice& choice : found)
            choice = {unit ? loss_bound(at, choice.bound * unit) : 0, choice.guess,
                      unit > 0 || !loss_binds(at)};
        return found;
    }

    // The legal guesses in the table that split the set: the candidates in order, and the others.
    void count_parts(const Position& at, std::vector<Column>& candidates,
                     std::vector<Column>& others) {
        const Cost unit = game_.code_bytes() == 1 ? kept_unit(at) : 0;
        sweep.prepare(at, !unit);
        const int size = at.set.size;
        others.reserve(at.table->columns());
        for (Word word : at.set)
            candidates.push_back({word, std::uint16_t(size), std::uint16_t(unit ? 4 * size : 0)});
        mark_candidates(at);  // The policy may bar some from the survey.
        const double per_unit = unit ? 1.0 / double(unit) : 0;
        sweep.survey([&](Word guess, int parts, Cost loss) {
            const auto kept =
                unit ? std::min(int(double(at.weight - loss) * per_unit) + 1, 4 * size) : 0;
            const Column column{guess, std::uint16_t(parts), std::uint16_t(kept)};
            if (is_marked(*at.table, guess))
                candidates[std::lower_bound(at.set.begin(), at.set.end(), guess) - at.set.begin()] =
                    column;
            else if (parts > 1)
                others.push_back(column);
        });
    }

    // The same in one list.
    std::vector<Column> useful(const Position& at) {
        std::vector<Column> columns, others;
        count_parts(at, columns, others);
        append(columns, others);
        return columns;
    }

    // Of those others, the `count` with the most parts, best first.
    std::vector<Column> most_parts(const Position& at, std::size_t count,
                                   const Lanes* open = nullptr) {
        sweep.prepare(at, true, open);
        const int size = at.set.size;
        std::vector<Column> best;
        const auto trim = [&] {
            counting_sort(best, size, [&](Column column) { return size - column.parts; });
            best.resize(std::min(best.size(), count));
        };
        Cost limit = size - 1;
        sweep.run(sweep.legal(), 0, at.table->blocks(), limit, [&](Word guess, Cost loss) {
            if (!at.is_candidate(guess)) best.push_back({guess, std::uint16_t(size - loss)});
            if (best.size() == 2 * count) trim(), limit = size - best.back().parts;
        });
        trim();
        return best;
    }

    // The most parts that a legal guess makes.
    int most_parts(const Position& at) {
        sweep.prepare(at, true);
        Cost limit = at.set.size - 2;  // A candidate makes two.
        sweep.run(sweep.legal(), 0, at.table->blocks(), limit,
                  [&](Word, Cost loss) { limit = loss; });
        return at.set.size - int(limit);
    }

    // Calls visit(guess, loss) for each legal guess whose loss is under `limit`, which the visitor
    // may lower. The loss is a count of words if their weights are equal, else at most the real
    // loss.
    template <class Visit>
    void losses(const Position& at, Cost& limit, Visit visit) {
        sweep.prepare(at, at.equal_weights());
        sweep.run(sweep.legal(), 0, at.table->blocks(), limit, visit);
    }

    Sweep sweep;

private:
    struct Least {
        Word guess;
        Cost loss, net_loss;
    };

    // Of the guesses that lose less than `most` of the prepared set, and less than `room` net, the
    // first of least net loss. A loss of `enough` or less ends the search.
    Least least_loss(const Position& at, Cost most, Cost room, Cost enough) {
        const Table& table = *at.table;
        const Set set = at.set;
        const Lanes* legal = sweep.legal();
        Least best{kNoWord, 0, std::min(most, room)};
        Cost limit;
        const bool saves = winning_saves(at);
        const Cost bonus = saves ? sweep.weight(set[0]) : 0;
        const auto offer = [&](Word guess, Cost seen, bool candidate) {
            const Cost loss = sweep.exact_loss(guess, seen);
            const Cost net = loss - (candidate && saves ? sweep.weight(guess) : 0);
            if (net < best.net_loss) best = {guess, loss, loss <= enough ? -bonus : net};
        };

        mark_candidates(at);
        const int own = table.own_blocks(), end = table.blocks(), first = first_, last = last_;
        const auto sweep_others = [&](int from, int to) {
            sweep.run(legal, from, to, limit = best.net_loss, [&](Word guess, Cost loss) {
                offer(guess, loss, false);
                limit = best.net_loss;
            });
        };
        const auto sweep_candidates = [&](const Lanes* lanes) {
            limit = std::min(most, best.net_loss + bonus);
            sweep.run(lanes, first, last, limit, [&](Word guess, Cost loss) {
                offer(guess, loss, lanes != legal || is_marked(table, guess));
                limit = std::min(most, best.net_loss + bonus);
            });
        };
        if (set.size >= 32) {
            // The sorted guesses set a limit that spares a large set most of its candidates'
            // blocks.
            sweep_others(own, end);
            sweep_candidates(legal);
            sweep_others(0, first);
            sweep_others(last, own);
        } else {
            // In a small set, a candidate often does so well that no other guess needs a look.
            for (int block = first; block < last; ++block) candidates_[block] &= legal[block];
            sweep_candidates(candidates_.data());
            sweep_others(own, end);
            sweep_others(0, own);
        }
        return best;
    }

    // No guess makes more parts of a part than the most that the table knows of. So each word that
    // a part has beyond that many is lost at the next guess too, and adds to the net loss of this
    // one.
    void add_crowding(const Position& at, Cost room, std::vector<Choice>& found) {
        const Cost lightest = sweep.weight(at.set[at.set.size - 1]);
        std::uint8_t beyond[kBlock];
        int block = -1;
        std::size_t count = 0;
        for (Choice choice : found) {
            const int column = at.table->column(choice.guess);
            if (block != column / kBlock)
                sweep.crowding(block = column / kBlock, at.table->most_parts(), beyond);
            if ((choice.bound += beyond[column % kBlock] * lightest) < room)
                found[count++] = choice;
        }
        found.resize(count);
    }

    void mark_candidates(const Position& at) {
        const Table& table = *at.table;
        first_ = table.column(at.set[0]) / kBlock;
        last_ = table.column(at.set[at.set.size - 1]) / kBlock + 1;
        if (int(candidates_.size()) < last_) candidates_.resize(last_);
        std::fill(&candidates_[first_], candidates_.data() + last_, 0);
        for (Word word : at.set)
            candidates_[table.column(word) / kBlock] |= lane_of(table.column(word));
    }

    bool is_marked(const Table& table, Word guess) const {
        const int column = table.column(guess), block = column / kBlock;
        return block >= first_ && block < last_ && candidates_[block] & lane_of(column);
    }

    const Game& game_;
    const unsigned prunings_;
    std::vector<Lanes> candidates_;  // By block, from `first_` up to `last_`.
    int first_ = 0, last_ = 0;
};

}  // namespace treebuild
