#include "tasks/rank.hpp"

#include "search/family.hpp"
#include "tasks/opening.hpp"

namespace treebuild {
namespace {

// Scores guesses that are forced after an opening. Unlike Search::play, this lets one be wasted.
class Trial {
public:
    Trial(Search& search, const Position& start, const std::vector<Word>& after, Cost least_primary)
        : start_(start),
          least_primary_(least_primary),
          opening_(search, start, after),
          played_(after.size()),
          scope_(search.arena) {
        for (const auto& branch : opening_.branches) {
            const Position at = relaxed(search.game, branch->at);
            const bool tabled = at.set.size >= 8 && at.set.size <= kLargestTabled;
            tables_.push_back(tabled ? search.make_table(at) : nullptr);
        }
        if (const Team& team = search.team; after.empty() && has_promised(team.game, start))
            crowded_ = team.families.crowded(start.set, team.threshold(3 * start.left - 5));
    }

    // The answers that all the guesses are played on, if there is one such set.
    std::optional<Position> only_position(const Game& game) const {
        if (tables_.size() != 1 || !answers_of(game, opening_.branches[0]->at).size) return {};
        return loosened(game, opening_.branches[0]->at, 0);
    }

    // The score, with `cap` guesses for the answers, if it is under `beta`. Else a bound that is
    // not.
    Score score(Search& search, Word guess, Score beta, const Cells* cells, int cap) const {
        const Team& team = search.team;
        if (leaves_a_family(search, guess)) return Score::none();
        const auto value = [&](const Objective& objective, int guesses, Cost cutoff) {
            return this->value(search, guess, objective, guesses, cutoff, cells);
        };
        Cost primary = 0;
        if (counts_wins(start_)) primary = value(team.missed, cap, plus(beta.primary, 1));
        if (counts_worst(start_))
            for (primary = std::max<Cost>(least_primary_, 1);
                 primary < std::min<Cost>(cap, beta.primary); ++primary)
                if (value(team.fit, int(primary), kNoTree) == 0)
                    if (const Cost total = value(team.total, int(primary), kNoTree);
                        total < kNoTree)
                        return {primary, total};
        if (primary == kNoTree) return Score::none();
        if (primary > beta.primary) return {primary, 0};

        const int guesses = counts_worst(start_) ? int(primary) : cap;
        const Cost total =
            value(team.total, guesses, primary < beta.primary ? kNoTree : beta.total);
        return total < kNoTree ? Score{primary, total}
               : guesses < cap ? Score{primary + 1, 0}
                               : Score::none();
    }

    // Whether the guess's score is still that with `cap` guesses.
    bool reaches(Search& search, Word guess, Score best, const Cells* cells, int cap) const {
        const Score beta{best.primary, plus(best.total, 1)};
        // The total alone is far quicker to refute than the misses under a cap.
        if (counts_wins(start_) && start_.policy.is_exact()) {
            search.count_node();
            if (loose_value(search, guess, search.team.total, cap, beta.total, cells) > best.total)
                return false;
        }
        return !(best < score(search, guess, beta, cells, cap));
    }

private:
    // Half of all openers break a promise in this way, which is quick to see in the few words that
    // have large families.
    bool leaves_a_family(Search& search, Word guess) const {
        if (crowded_.empty()) return false;
        const Position all = everyone(search.team, start_).with(set_of(crowded_));
        const Search::Lent split(search, all, guess, Split::kOpenParts);
        return any_of(split->parts,
                      [&](const Part& part) { return family_bound(search, part.at) > 0; });
    }

    Position loosened(const Game& game, const Position& at, std::size_t i) const {
        return relaxed(game, tables_[i] ? at.with(tables_[i].get()) : at);
    }

    // What is left once a guess has followed the opening. The splits own the parts' words.
    struct Rest {
        std::deque<Search::Lent> splits;
        std::vector<Part> parts;  // Largest first.
        Cost settled = 0;         // What the guesses so far cost.
    };

    // Plays `guess` in each branch where it is forced. If `loose`, only the answers are split.
    void follow(Search& search, Word guess, const Objective& objective, int cap, bool loose,
                Rest& rest) const {
        const Game& game = search.game;
        if (objective.measure == Measure::total) rest.settled = opening_.spent.total;
        if (objective.measure == Measure::missed) rest.settled = opening_.spent.primary;
        for (std::size_t i = 0; i < tables_.size(); ++i) {
            const Branch& branch = *opening_.branches[i];
            const int left = cap == kNoCap ? cap : cap - int(branch.played.size());
            const Position whole = tightened(game, branch.at, left).with(objective);
            if (loose && !answers_of(game, whole).size) continue;
            const Position at = loose ? loosened(game, whole, i) : whole;
            if (branch.played.size() < played_ || !is_forced(game, branch.at, played_, guess)) {
                rest.parts.emplace_back(at);
                continue;
            }
            const auto& split = rest.splits.emplace_back(
                search, at, guess, loose ? Split::kOpenParts : Split::kAllParts);
            if (!loose && left < 1) rest.settled = kNoTree;
            rest.settled =
                plus(rest.settled,
                     loose ? split->settled : guess_cost(relaxed(game, at), guess, split->wins));
            append(rest.parts, split->parts);
        }
        sort_by(rest.parts, [](const Part& part) { return -part.at.set.size; });
    }

    // The guess's value for the answers alone, with no constraint.
    Cost loose_value(Search& search, Word guess, const Objective& objective, int cap, Cost beta,
                     const Cells* cells) const {
        if (cap != kNoCap && cap < opening_.depth) return kNoTree;
        Rest rest;
        follow(search, guess, objective, cap, true, rest);
        if (cells) cells->lend(rest.parts);
        if (objective.measure == Measure::fit)
            for (Part& part : rest.parts) part.at.policy = {};
        return search.sum(rest.parts, rest.settled, beta);
    }

    Cost value(Search& search, Word guess, const Objective& objective, int cap, Cost beta,
               const Cells* cells) const {
        search.count_node();
        if (cap != kNoCap && cap < opening_.depth) return kNoTree;
        const Position start = tightened(search.game, start_, cap).with(objective);
        const bool exact = start.policy.is_exact();

        // 1. Without constraints, the loose value is the value. With them, it may refute the guess.
        const bool free = objective.measure == Measure::missed
                              ? cap == kNoCap && exact
                              : objective.measure == Measure::fit || is_plain(search.game, start);
        if (free || (beta < kNoTree && exact && search.team.uses(kRelaxation))) {
            const Cost least = loose_value(search, guess, objective, cap, beta, cells);
            if (free || least >= beta) return least;
        }

        // 2. The constrained search.
        Rest rest;
        follow(search, guess, objective, cap, false, rest);
        const auto positions = mapped(rest.parts, [](const Part& part) { return part.at; });
        return sum_any(search, positions, rest.settled, beta);
    }

    const Position& start_;
    const Cost least_primary_;
    const Opening opening_;
    const std::size_t played_;
    const Arena::Scope scope_;
    std::vector<std::unique_ptr<Table>> tables_;  // By branch, for its answers; or null.
    std::vector<Word> crowded_;
};

}  // namespace

void Cutoff::note(Score score) {
    if (!ranking_.top) return;
    const std::lock_guard<std::mutex> lock(mutex_);
    best_.push_back(score);
    std::push_heap(best_.begin(), best_.end());
    if (best_.size() > ranking_.top) std::pop_heap(best_.begin(), best_.end()), best_.pop_back();
}

Score Cutoff::operator()() {
    const std::lock_guard<std::mutex> lock(mutex_);
    if (!ranking_.top || best_.size() < ranking_.top) return ranking_.limit;
    return std::min(Score{best_[0].primary, plus(best_[0].total, 1)}, ranking_.limit);
}

void rank(Search& search, const Position& start, const Ranking& ranking, const Report& report) {
    if (ranking.guesses.empty()) return;
    const Trial trial(search, start, ranking.after, ranking.least_primary);
    Cutoff cutoff(ranking);
    // One guess is scored for all that are like it.
    Alike alike(search.team, start, ranking.after);
    std::vector<Word> guesses = ranking.guesses;
    alike.thin(guesses);
    const Attempt attempt = [&](Search& helper, std::size_t i, const Cells* cells) {
        const Word guess = guesses[i];
        const Score beta = cutoff(), score = trial.score(helper, guess, beta, cells, start.left);
        // The worst case is the tightest cap that leaves the score as it is.
        int worst = 0;
        if (ranking.with_worst && score < beta)
            for (worst = counts_worst(start) ? int(score.primary) : 1;
                 worst < start.left && !trial.reaches(helper, guess, score, cells, worst);)
                ++worst;
        const auto tell = [&](Word each) {
            if (score < beta) cutoff.note(score);
            report(helper, {each, score, score < beta || score.is_none(), worst});
        };
        if (!alike.any()) return tell(guess);
        for (Word each : ranking.guesses)
            if (alike.first(each) == guess) tell(each);
    };
    if (const auto at = trial.only_position(search.game))
        try_guesses(search, *at, guesses, attempt, has_promised(search.game, start) ? 32 : 1000);
    else
        search.for_each(guesses.size(), [&](Search& s, std::size_t i) { attempt(s, i, nullptr); });
}

std::vector<Spread> spreads(Search& search, const Position& at, const std::vector<Word>& guesses) {
    std::vector<Spread> found(guesses.size());
    const std::size_t chunk = std::size_t(65536 / at.set.size + kBlock);
    search.for_each((guesses.size() + chunk - 1) / chunk, [&](Search& helper, std::size_t c) {
        helper.meter.check();
        for (std::size_t i = c * chunk; i < std::min(guesses.size(), (c + 1) * chunk); ++i)
            found[i] = helper.entropy.spread(at, guesses[i]);
    });
    return found;
}

void sort_best_first(Search& search, const Position& start, Ranking& ranking) {
    const Opening opening(search, start, ranking.after);
    auto& guesses = ranking.guesses;
    std::vector<double> promise(search.game.size);
    std::vector<Position> largest;
    for (std::size_t b = 0; b < std::min<std::size_t>(opening.branches.size(), 12); ++b)
        if (const Position at = relaxed(search.game, opening.branches[b]->at); at.set.size)
            largest.push_back(at);
    const auto order = [&](Word guess) { return std::pair(-promise[guess], guess); };

    // Entropy takes far longer than parts, so in a large field only the leaders get it.
    constexpr std::size_t kLeaders = 1000;
    const bool narrowed = guesses.size() > 2 * kLeaders;
    for (std::size_t b = 0; narrowed && b < largest.size(); ++b)
        for (Column column : search.scanner.useful(largest[b].with(search.team.fit)))
            promise[column.guess] += largest[b].set.size * portable_log2(column.parts);
    if (narrowed) sort_by(guesses, order);
    const std::vector<Word> leaders = narrowed ? first(guesses, kLeaders) : guesses;
    for (const Position& at : largest) {
        const auto found = spreads(search, at, leaders);
        for (std::size_t i = 0; i < leaders.size(); ++i) {
            const double parts = narrowed ? 0 : portable_log2(found[i].parts);
            promise[leaders[i]] += at.set.size * (found[i].entropy + parts);
        }
    }
    sort_by(guesses, order);
}

ScoredGuess Standings::add(const ScoredGuess& result) {
    const std::lock_guard<std::mutex> lock(mutex_);
    results_.push_back(result);
    if (result.exact && result.score < best.score) best = result;
    team_.on_progress(
        {"guesses", results_.size(), field_, best.guess, best.score.total, 0, best.score.primary});
    return best;
}

Score Standings::bound() const {
    Score least = results_.size() < field_ ? Score{} : Score::none();
    for (const ScoredGuess& result : results_) least = std::min(least, result.score);
    return least;
}

std::vector<ScoredGuess> Standings::leaders(const Position& start, std::size_t top) const {
    auto exact = those(results_, [](const ScoredGuess& result) { return result.exact; });
    sort_by(exact, [&](const ScoredGuess& r) {
        return std::make_tuple(r.score, bool(team_.game.is_avoided[r.guess]),
                               r.worst ? r.worst : kNoCap, start.tie_rank(team_.game, r.guess));
    });
    while (top && exact.size() > top && exact[top - 1].score < exact.back().score) exact.pop_back();
    return exact;
}

void Standings::find_worst(Search& search, const Position& start, std::size_t top) {
    Ranking again;
    again.with_worst = true;
    for (const ScoredGuess& leader : leaders(start, top))
        if (!leader.score.is_none()) again.guesses.push_back(leader.guess);
    std::vector<ScoredGuess*> by_guess(search.game.size);
    for (ScoredGuess& result : results_) by_guess[result.guess] = &result;
    rank(search, start, again,
         [&](Search&, const ScoredGuess& result) { by_guess[result.guess]->worst = result.worst; });
}

}  // namespace treebuild
