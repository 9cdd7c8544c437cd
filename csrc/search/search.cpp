#include "search/search.hpp"

#include "search/conflicts.hpp"
#include "search/dominance.hpp"
#include "search/turn.hpp"

namespace treebuild {

constexpr int kFruitful = 28;  // A smaller part is seldom much above its size bound.

Team::Team(const Game& team_game, const Settings& settings, StopControl& team_control)
    : game(team_game),
      prunings(settings.prunings & valid_prunings(game.counts)),
      families(game),
      symmetries(kWithCounts && uses(kSymmetry) ? std::make_unique<Symmetries>(game) : nullptr),
      ones(game.size, 1),
      total{Measure::total, game.weights.data()},
      worst{Measure::total, game.weights.data(), true},
      missed{Measure::missed, game.weights.data()},
      fit{Measure::fit, ones.data()},
      fallback{Measure::total, game.importance.data()},
      lost{Measure::missed, game.stakes.data(), false, true},
      control(team_control),
      arena(Table::root_bytes(game), Table::root_bytes(game)),
      root(Table::root(game, arena)),
      memo(settings.memo_bytes),
      pool(settings.threads) {
    for (int thread = 0; thread < settings.threads; ++thread)
        searches.push_back(std::make_unique<Search>(*this, thread, settings));
}

Team::~Team() = default;

Search::Search(Team& search_team, int thread, const Settings& settings)
    : team(search_team),
      game(team.game),
      meter(team.control),
      scanner(game, kernel_named(settings.kernel), team.prunings, meter),
      entropy(game, meter),
      arena(std::max<std::size_t>(settings.table_bytes, 1), 1, false),
      conflicts(std::make_unique<Conflicts>(*this)),
      thread_(thread) {}

Search::~Search() = default;

Search::Lent::Lent(Search& search) : search_(search) {
    if (search.lent_ == search.splits_.size()) search.splits_.emplace_back();
    split_ = &search.splits_[search.lent_++];
}

// Smaller sets are scanned sooner than they are looked up.
static bool worth_remembering(const Team& team, const Part& part) {
    return team.uses(kMemo) && part.at.set.size >= team.threshold(4);
}

void Search::set_key(Part& part) const {
    if (part.keyed) return;
    part.key = part.at.key(game);
    part.key ^= problem_key(part.at);
    part.keyed = true;
}

void Search::inherit(Part& part) const {
    if (team.uses(kSortedStop) && team.uses(kPartCountBound))
        part.known.value = std::max(part.known.value, inherited_bound(part.at));
}

void Search::recall(Part& part) const {
    if (part.known.exact || !worth_remembering(team, part)) return;
    set_key(part);
    LowerBound bound;
    if (!team.memo.find(part.key, part.at.left, bound)) return;
    if (bound.exact || bound.value >= part.known.value) part.known = bound;
    part.scanned |= bound.exact || bound.hint != kNoWord;
}

void Search::remember(Part& part, int left, Work effort) const {
    if (!worth_remembering(team, part)) return;
    set_key(part);
    team.memo.store(part.key, left, part.known, effort);
}

void Search::scan(Part& part, Cost beta) {
    if (!part.keyed) recall(part);
    if (part.scanned || part.known.value >= beta) return;
    const auto start = meter.work;
    const Cost before = part.known.value;
    part.known = scanner.bound(part.at, beta);
    part.scanned = part.known.exact || part.known.hint != kNoWord;
    if (!part.known.exact)
        part.known.value = std::max(part.known.value, peel_bound(*this, part.at));
    part.known.exact |= part.known.value == kNoTree;
    remember(part, scan_ignores_cap(part.at) ? Memo::kAnyCap : part.at.left, meter.work - start);
    part.known.value = std::max(part.known.value, before);
}

Cost Search::solve(Part& part, Cost beta) {
    if (part.known.value < beta) scan(part, beta);
    if (part.known.exact || part.known.value >= beta) return part.known.value;
    return Turn(*this, part.at).minimise(part, beta, false);
}

bool Search::fits(const Position& at) {
    std::vector<Part> whole{Part(at.with(team.fit))};
    return sum(whole, 0, kNoTree) == 0;
}

Cost Search::play(const Position& at, Word guess, Cost beta, const Cells* cells) {
    count_node();
    meter.work += 2 * Work(at.set.size);
    const Lent split(*this, at, guess, Split::kOpenParts);
    if (!split->splits() && !split->wins) return kNoTree;
    if (cells) cells->lend(split->parts);
    return sum(split->parts, split->settled, beta);
}

Cost Search::glance(const Position& at, const Sieve& sieve, Word guess, Cost bound, Cost beta,
                    const Cells* cells) {
    count_node();
    meter.work += Work(at.set.size / 2 + 16);
    const Lent split(*this);
    // The largest part is often the same as another guess's, and enough by itself.
    if (beta - bound < at.weight / 3) {
        split->make_large(game, at, sieve, guess, 0, bound, beta, cells);
        if (split->settled >= beta) return split->settled;
        for (Part& part : split->parts) {
            inherit(part);
            if (split->settled + part.known.value < beta) recall(part);
            if (const Cost total = plus(split->settled, part.known.value); total >= beta)
                return total;
        }
    }
    const int size = at.set.size;
    const int least = std::max({std::min(size / 20, kFruitful), size / 100, team.threshold(4, 2)});
    split->make_large(game, at, sieve, guess, least, bound, beta, cells);
    return sum(split->parts, split->settled, beta, false);
}

Cost Search::sum(std::vector<Part>& parts, Cost settled, Cost beta, bool deep) {
    if (!team.uses(kStagedCutoff)) beta = kNoTree;
    Cost total = settled;
    // Runs one stage on each open part. True once the bounds reach beta.
    const auto refuted_by = [&](auto stage) {
        for (Part& part : parts) {
            if (part.known.exact) continue;
            const Cost others = total - part.known.value;
            stage(part, beta == kNoTree ? kNoTree : beta - others);
            total = plus(others, part.known.value);
            if (total >= beta) return true;
        }
        return false;
    };

    // 1. Size bounds and inherited part counts are free.
    for (Part& part : parts) {
        inherit(part);
        total = plus(total, part.known.value);
    }
    if (total >= beta) return total;

    // 2. Other guesses have made many of the same parts.
    for (Part& part : parts)
        if (!part.known.exact && worth_remembering(team, part)) {
            set_key(part);
            team.memo.prefetch(part.key);
        }
    if (refuted_by([&](Part& part, Cost) { recall(part); })) return total;

    // 3. One part without a tree ends it. Look for one now if the scans would take long.
    const auto look_for_family = [&](Part& part, Cost cutoff) {
        part.known.value = std::max(part.known.value, family_bound(*this, part.at, cutoff));
        if (part.known.value < kNoTree) return;
        part.known = {kNoTree, kNoWord, true};
        remember(part, part.at.left, part.at.set.size);
    };
    const bool early =
        !parts.empty() &&
        (parts[0].at.measure() == Measure::fit ||
         (game.mode == Mode::normal && parts[0].at.set.size >= team.threshold(200, 8)));
    if (early && refuted_by(look_for_family)) return total;

    // 4. Scans. Large parts are furthest above their size bounds, but those with far more words
    // than any guess has parts have inherited most of that, and are slow to scan.
    const auto scan_for_bound = [&](Part& part, Cost cutoff) {
        if (loss_binds(part.at) || allows_no_loss(part.at)) scan(part, cutoff);
    };
    const auto scan_if_fruitful = [&](Part& part, Cost cutoff) {
        const int size = part.at.set.size;
        if (size >= kFruitful && size <= 2 * part.at.table->most_parts())
            scan_for_bound(part, cutoff);
    };
    if (beta < kNoTree && refuted_by(scan_if_fruitful)) return total;
    if (refuted_by(scan_for_bound)) return total;
    if ((!early && refuted_by(look_for_family)) || !deep) return total;

    // 5. In hard and strict mode, many guesses have a part that does not fit.
    const auto check_fit = [&](Part& part, Cost) {
        if (!fits(part.at)) part.known = {kNoTree, kNoWord, true};
    };
    if (beta == kNoTree && game.mode != Mode::normal && !parts.empty() &&
        fit_goes_first(team, parts[0].at) && refuted_by(check_fit))
        return total;

    // 6. A small rise in each of several bounds is far cheaper to prove than a large rise in one.
    if (beta < kNoTree && team.uses(kSharedDeficit)) share_deficit(parts, total, beta);
    if (total >= beta) return total;

    // 7. Solve the parts, each against what the others leave of beta. If any tree will do, the
    // small ones go first, since their failures are the cheap ones to prove.
    if (!parts.empty() && parts[0].at.measure() == Measure::fit)
        for (std::size_t i = parts.size(); i-- > 0;)
            if (solve(parts[i], kNoTree)) return kNoTree;
    refuted_by([&](Part& part, Cost cutoff) { solve(part, cutoff); });
    return total;
}

// From the smallest part up, asks each but the largest for its share of what is missing. A part
// that cannot give its share comes back solved, and the larger ones are asked for more.
void Search::share_deficit(std::vector<Part>& parts, Cost& total, Cost beta) {
    if (parts.size() < 2 || parts[0].at.set.size < team.threshold(40)) return;
    // To show any misses takes a pass over all the guesses, so the fewer parts are asked the
    // better.
    if (parts[0].at.measure() == Measure::missed && team.uses(kThrift)) return;
    // Shares follow weight. In normal mode they lean a little towards large parts, whose bounds are
    // looser. Elsewhere small parts are loose too, and have few legal guesses, so they are asked
    // most.
    const bool normal = game.mode == Mode::normal;
    const auto promise = [&](const Part& part) {
        const double root = std::sqrt(part.at.set.size);
        return part.known.exact ? 0
                                : double(part.at.weight) * (normal ? std::sqrt(root) : 1 / root);
    };
    const double lean = normal ? 1.2 : 2;
    double rest = 0;
    for (const Part& part : parts) rest += promise(part);
    for (std::size_t i = parts.size(); i-- > 1 && total < beta;) {
        const double own = promise(parts[i]);
        if (own <= 0) continue;
        const Cost missing = beta - total, before = parts[i].known.value;
        const auto share = Cost(double(missing) * lean * own / std::max(rest, lean * own)) + 1;
        total = plus(total - before, solve(parts[i], before + std::min(share, missing)));
        rest -= own;
    }
}

std::unique_ptr<Table> Search::make_table(const Position& at, bool hasty) {
    if (!team.uses(kNodeTables)) return nullptr;
    // Few guesses are dominated in hard mode, so there it pays only on a short list.
    const bool pays = !hasty && (game.mode == Mode::normal || at.table->columns() <= 1000);
    const bool prune = team.uses(kDominance) && game.mode != Mode::strict && !at.policy.is_beam() &&
                       (pays || !team.uses(kThrift));
    std::vector<Column> columns, others;
    scanner.count_parts(at, columns, others);
    arrange(game, scanner.sweep.kernel(), at.set, prune, others);
    append(columns, others);
    meter.check();
    return Table::node(game, scanner.sweep.loops(), at, columns, !prune && at.table->complete(),
                       arena);
}

}  // namespace treebuild
