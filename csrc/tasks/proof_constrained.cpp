#include <stdexcept>

#include "search/family.hpp"
#include "tasks/opening.hpp"
#include "tasks/proof_plain.hpp"

namespace treebuild {
namespace {

using Id = Prover::Id;
using Citations = Prover::Citations;

// Makes claims about constrained positions. Here a score's `primary` is the weight missed, and a
// least worst case appears as a tightened cap.
class Certifier {
public:
    Certifier(const Game& game, Proof& proof) : prover(game, proof), game_(game) {}

    // Adds the root that shows `need` of a position after these guesses, if its size does not.
    void root(Search& search, const Position& at, const std::vector<Word>& played, Score need) {
        if (!(base(search, at) < need)) return;
        Id context = 0;
        for (Word guess : played) context = prover.context_after(game_, context, guess);
        prover.add_root(claim(search, at, context, need));
    }

private:
    // Groups that have no tree with one guess fewer. A claim cites each once, for all the guesses
    // that leave it together.
    struct Blockers {
        std::mutex mutex;
        std::vector<std::vector<std::uint8_t>> live;
        Citations claims;
    };

    // What the checker knows from the position's size alone.
    Score base(Search& search, const Position& at) const {
        if (size_bound(everyone(search.team, at)) == kNoTree) return Score::none();
        if (at.measure() == Measure::fit || !answers_of(game_, at).size) return {};
        const Cost total = size_bound(relaxed(game_, at));
        if (total == kNoTree) return Score::none();
        return {counts_wins(at) ? size_bound(relaxed(game_, at.with(search.team.missed))) : 0,
                total};
    }

    // The words of `at`, and the cap, that show soonest that it has no tree; or an empty set.
    Position unfit(Search& search, const Position& at) const {
        const Position all = everyone(search.team, at);
        const Position answers = all.with(answers_of(game_, at)).with_left(at.left);
        if (at.spare && answers.set.size && !search.fits(answers)) return answers;
        return search.fits(all) ? all.with(Set{}) : all;
    }

    // `need` is true of `at`, and more than its base.
    Id claim(Search& search, Position at, Id context, Score need) {
        at = at.with(search.team.root.get());
        const bool bounded =
            !need.is_none() && at.measure() == Measure::total && answers_of(game_, at).size;
        if (bounded && need.primary <= base(search, at).primary) {
            const Position loose = relaxed(game_, at);
            if (search.total(loose, need.total) >= need.total)
                return prover.prove(search, loose, context, need.total);
        }
        if (bounded && need.total <= base(search, at).total) {
            // Only the misses matter. They are best claimed of the answers alone, with no cap.
            const Position late = relaxed(game_, at.with(search.team.missed));
            if (search.total(late, need.primary) >= need.primary)
                at = at.with(late.set).with_left(kNoCap), at.spare = 0;
        }
        if (const Position none = unfit(search, at); none.set.size) {
            const std::vector<Word> words = shrunk(search, none);
            return expand(search, none.with(set_of(words)), context, Score::none());
        }
        return expand(search, at, context, need);
    }

    Id expand(Search& search, const Position& at, Id context, Score need) {
        const Team& team = search.team;
        const Position all = everyone(team, at);
        Prover::Claim stated{Prover::kNone, need.total, all.left};
        if (counts_wins(at) || all.left != at.left)
            stated.within = std::max(counts_wins(at) ? at.within : at.left, 0);
        if (!need.is_none()) stated.missed = need.primary;
        const Prover::Claim found = prover.find(at.key(game_), stated.left, stated.within);
        if (found.id != Prover::kNone &&
            (found.bound == kNoTree ||
             (!need.is_none() && !(Score{found.missed, found.bound} < need))))
            return found.id;

        // The checker's own pass over the guesses settles these.
        const bool answers = at.measure() == Measure::total && answers_of(game_, at).size;
        Position loose = answers ? relaxed(game_, at) : all;
        const bool scanned =
            !answers ? all.left == 2
                     : at.within == 2 && at.left == kNoCap && need.total <= size_bound(loose);
        auto guesses = scanned ? std::vector<Word>{} : open_guesses(search, at, need);

        const Arena::Scope scope(search.arena);
        const bool busy = answers && guesses.size() >= 64 && loose.set.size > 2 &&
                          loose.set.size <= kLargestTabled;
        const auto table = busy ? search.make_table(loose) : nullptr;
        if (table) loose.table = table.get();
        Blockers blockers;
        std::vector<Citations> citations(guesses.size());
        try_guesses(search, loose, guesses, [&](Search& helper, std::size_t i, const Cells* cells) {
            if (blocked(blockers, guesses[i])) return;
            const Word guess = guesses[i];
            if (answers && need.primary == 0 && tells(game_, loose.set, guess) && loose.left > 2 &&
                helper.play(loose, guess, need.total, cells) >= need.total)
                citations[i] = prover.refute(helper, loose, context, guess, need.total, cells);
            else
                citations[i] = refute(helper, at, context, guess, need, blockers);
        });
        guesses.push_back(kNoWord);
        citations.push_back(blockers.claims);
        return prover.record(game_, at, context, stated, guesses, citations);
    }

    // The guesses that the part-count bound does not rule out.
    std::vector<Word> open_guesses(Search& search, const Position& at, Score need) const {
        const Set answers = answers_of(game_, at);
        const bool bounded =
            need.primary == 0 && answers.size > 1 &&
            at.weight + size_bound(relaxed(game_, at).with_left(kNoCap)) >= need.total;
        return guesses_of(bounded ? search.scanner.choices(relaxed(game_, at), need.total)
                                  : search.scanner.choices(everyone(search.team, at), kNoTree));
    }

    bool blocked(Blockers& blockers, Word guess) const {
        const std::lock_guard<std::mutex> lock(blockers.mutex);
        return any_of(blockers.live, [&](const auto& live) {
            return !any_of(game_.features(guess), [&](Feature feature) { return live[feature]; });
        });
    }

    Citations refute(Search& search, const Position& at, Id context, Word guess, Score need,
                     Blockers& blockers) {
        search.count_node();
        const Objective& missed = search.team.missed;
        const Search::Lent split(search, at, guess, Split::kAllParts);
        if (!split->splits()) return {};
        const auto& parts = split->parts;

        // What is known of each part, and of the guess with them.
        std::vector<Score> bases, needs;
        const bool late = counts_wins(at) && at.within < 1 && split->wins;
        Score sum{late ? game_.weights[guess] : 0, at.measure() == Measure::total ? at.weight : 0};
        for (const Part& part : parts) {
            if (bases.emplace_back(base(search, part.at)).is_none()) return {};
            sum.primary += bases.back().primary, sum.total += bases.back().total;
        }
        needs = bases;
        const auto cite = [&] {
            Citations citations;
            const Id after = prover.context_after(game_, context, guess);
            for (std::size_t i = 0; i < parts.size(); ++i)
                if (bases[i] < needs[i])
                    citations.push_back(claim(search, parts[i].at, after, needs[i]));
            return citations;
        };
        const auto only = [&](std::size_t i) {
            needs = bases, needs[i] = Score::none();
            return cite();
        };
        if (!(sum < need)) return {};

        // 1. Some part has no tree. If the guess's own rules are not to blame, that blocks others.
        for (std::size_t i = 0; i < parts.size(); ++i) {
            Position none = unfit(search, parts[i].at);
            if (!none.set.size) continue;
            const std::vector<Word> words = shrunk(search, none);
            none = none.with(set_of(words));
            none.asked = at.asked;
            if (search.fits(none)) return only(i);
            const Id id = expand(search, none, context, Score::none());
            const std::lock_guard<std::mutex> lock(blockers.mutex);
            blockers.live.push_back(game_.live_features(none.set));
            blockers.claims.push_back(id);
            return {};
        }

        // 2. The parts miss too much. Or else they miss just enough, and 3. cost too much.
        for (const bool misses : {true, false})
            for (std::size_t i = 0;
                 i < parts.size() &&
                 (misses ? counts_wins(at) && sum.primary <= need.primary : sum < need);
                 ++i) {
                if (misses && !(sum < need)) break;
                Cost &own = misses ? needs[i].primary : needs[i].total,
                     &all = misses ? sum.primary : sum.total;
                const Cost wanted = misses ? need.primary + 1 : need.total;
                const Cost enough = need.is_none() ? kNoTree : own + wanted - all;
                const Cost value =
                    solve_any(search, misses ? parts[i].at.with(missed) : parts[i].at, enough)
                        .value;
                if (value == kNoTree && need.is_none()) return only(i);
                if (need.is_none() || value <= own) continue;
                all += std::min(value, enough) - own;
                own = std::min(value, enough);
            }
        if (sum < need) throw std::logic_error("a claim is false");
        return cite();
    }

    Prover prover;
    const Game& game_;
};

}  // namespace

Proof prove_score(Search& search, const Position& start, const std::vector<Word>& forced,
                  Score score) {
    const Game& game = search.game;
    Proof proof;
    Certifier certifier(game, proof);
    const Opening opening(search, start, forced);
    const auto under = [&](const Branch& branch, Cost cap) {
        const Position at = branch.at.with(search.team.total);
        return counts_worst(start) ? tightened(game, at, int(cap) - int(branch.played.size())) : at;
    };
    search.for_each(opening.branches.size(), [&](Search& helper, std::size_t i) {
        const Branch& branch = *opening.branches[i];
        const Position at = under(branch, score.primary);
        const Score whole{counts_wins(start) ? score.primary : 0, score.total};
        certifier.root(helper, at, branch.played, forced.empty() ? whole : best_score(helper, at));
    });
    // The worst case is least if one branch has no tree with a guess fewer.
    for (std::size_t i = 0; counts_worst(start) && i < opening.branches.size(); ++i) {
        const Branch& branch = *opening.branches[i];
        const Position at = under(branch, score.primary - 1);
        if (!answers_of(game, at).size || fits_within(search, branch.at, at.left)) continue;
        certifier.root(search, at, branch.played, Score::none());
        break;
    }
    return proof;
}

Proof prove_no_tree(Search& search, const Position& at, const std::vector<Word>& played) {
    Proof proof;
    Certifier(search.game, proof).root(search, everyone(search.team, at), played, Score::none());
    return proof;
}

}  // namespace treebuild
