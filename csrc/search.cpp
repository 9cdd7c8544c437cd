#include "search.hpp"

#include <cmath>

#include "cells.hpp"
#include "dominance.hpp"
#include "family.hpp"
#include "node.hpp"

namespace treebuild {

Team::Team(const Game& team_game, const Settings& settings)
    : game(team_game),
      rules(settings.rules),
      family_sizes(treebuild::family_sizes(game)),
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
      scanner(game, kernel_named(settings.kernel), team.rules, team.stop),
      entropy(game),
      arena(std::max<std::size_t>(settings.table_bytes, 1)),
      thread_(thread) {}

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
    // A top-k total is no bound on the real one, and with two guesses left the scan asks a
    // different question. Each of these problems has keys of its own.
    part.key = part.at.key(game);
    part.key ^= random_key(~std::uint64_t(2 * (team.top_k - kFirstFit) + (part.at.left == 2)));
    part.keyed = true;
}

void Search::recall(Part& part) const {
    if (part.known.exact || !worth_remembering(team, part)) return;
    set_key(part);
    Verdict verdict;
    if (!team.memo.find(part.key, part.at.left, verdict)) return;
    if (verdict.exact || verdict.value >= part.known.value) part.known = verdict;
    part.scanned = true;
}

void Search::remember(Part& part, int left, std::uint64_t effort) const {
    if (!worth_remembering(team, part)) return;
    set_key(part);
    team.memo.store(part.key, left, part.known, effort);
}

void Search::scan(Part& part) {
    if (!part.keyed) recall(part);
    if (part.scanned) return;
    const auto start = scanner.work;
    part.known = scanner.bound(part.at);
    part.scanned = true;
    remember(part, Memo::kAnyCap, scanner.work - start);
}

Cost Search::solve(Part& part, Cost beta) {
    if (part.known.value < beta) scan(part);
    if (part.known.exact || part.known.value >= beta) return part.known.value;
    return Node(*this, part.at).minimise(part, beta, false);
}

Cost Search::play(const Position& at, Word guess, Cost beta, const Cells* cells) {
    count_node();
    scanner.work += 2 * std::uint64_t(at.set.size);
    const Lent split(*this);
    split->make(game, at, guess, Split::kOpenParts);
    if (!split->splits() && !split->wins) return kNoTree;
    if (cells) cells->lend(split->parts);
    return sum(split->parts, split->settled, beta);
}

Cost Search::sum(std::vector<Part>& parts, Cost settled, Cost beta) {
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
        if (team.uses(kSortedStop) && team.uses(kPartCountBound))
            part.known.value = std::max(part.known.value, inherited_bound(game, part.at));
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
    const auto look_for_family = [&](Part& part, Cost) {
        if (!family_has_no_tree(*this, part.at)) return;
        part.known = {kNoTree, kNoWord, true};
        remember(part, part.at.left, part.at.set.size);
    };
    const bool early = !parts.empty() && game.mode == Mode::normal &&
                       parts[0].at.set.size >= team.threshold(200, 8);
    if (early && refuted_by(look_for_family)) return total;

    // 4. Scans. Large parts are furthest above their size bounds.
    if (refuted_by([&](Part& part, Cost) { scan(part); })) return total;
    if (!early && refuted_by(look_for_family)) return total;

    // 5. A small rise in each of several bounds is far cheaper to prove than a large rise in one.
    if (beta < kNoTree && team.uses(kSharedDeficit)) share_deficit(parts, total, beta);
    if (total >= beta) return total;

    // 6. Solve the parts, each against what the others leave of beta.
    refuted_by([&](Part& part, Cost cutoff) { solve(part, cutoff); });
    return total;
}

// From the smallest part up, asks each but the largest for its share of what is missing. A part
// that cannot give its share comes back solved, and the larger ones are asked for more.
void Search::share_deficit(std::vector<Part>& parts, Cost& total, Cost beta) {
    if (parts.size() < 2 || parts[0].at.set.size < team.threshold(40)) return;
    // Shares follow weight, and lean a little towards large parts, whose bounds are looser.
    const auto promise = [](const Part& part) {
        return part.known.exact ? 0
                                : double(part.at.weight) * std::sqrt(std::sqrt(part.at.set.size));
    };
    double rest = 0;
    for (const Part& part : parts) rest += promise(part);
    for (std::size_t i = parts.size(); i-- > 1 && total < beta;) {
        const double own = promise(parts[i]);
        if (own <= 0) continue;
        const Cost missing = beta - total, before = parts[i].known.value;
        const auto share = Cost(double(missing) * 1.2 * own / std::max(rest, 1.2 * own)) + 1;
        total = plus(total - before, solve(parts[i], before + std::min(share, missing)));
        rest -= own;
    }
}

std::unique_ptr<Table> Search::make_table(const Position& at) {
    if (!team.uses(kNodeTables)) return nullptr;
    const bool prune = team.uses(kDominance) && game.mode == Mode::normal && team.top_k <= 0;
    std::vector<Column> columns, others;
    scanner.count_parts(at, columns, others);
    arrange(game, scanner.kernel(), at.set, prune, others);
    columns.insert(columns.end(), others.begin(), others.end());
    check_stop();
    return Table::node(game, scanner.loops(), at, columns, !prune && at.table->complete(), arena);
}

}  // namespace treebuild
