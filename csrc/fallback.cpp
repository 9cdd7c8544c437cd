#include "fallback.hpp"

#include <unordered_map>

namespace treebuild {
namespace {

struct Score {
    Cost lost = 0;  // The weight that is found after the cap.
    Cost total = 0;
    Cost paid = 0;  // What the answers' total has risen by.

    void operator+=(const Score& other) {
        lost += other.lost, total += other.total, paid += other.paid;
    }
    bool operator<(const Score& other) const {
        return std::tie(lost, total) < std::tie(other.lost, other.total);
    }
};

struct Pick {
    Score score;
    Word guess;
};

// Chooses guesses for sets that hold no answer. The choice depends on the position alone.
class Cover {
public:
    Cover(Search& search, bool thorough)
        : search_(search), game_(search.game), thorough_(thorough) {}

    Score build(const Position& at, Plan& plan) {
        const Pick best = pick(at);
        const Search::Lent split(search_);
        split->make(game_, at, best.guess, Split::kAllParts);
        plan.guess = best.guess;
        plan.wins = split->wins;
        for (const Part& part : split->parts) {
            Plan& child = plan.children.emplace_back();
            child.feedback = game_.feedback(best.guess, part.at.set[0]);
            build(part.at, child);
        }
        return best.score;
    }

private:
    Pick pick(const Position& at) {
        if (at.set.size <= 2) {
            const Cost first = game_.weights[at.set[0]], second = at.weight - first;
            return {{(at.left < 1) * first + (at.left < 2) * second, first + 2 * second},
                    at.set[0]};
        }
        search_.check_stop();
        Key key = at.key(game_);
        key ^= random_key(~std::uint64_t(std::max(at.left, 0)));
        if (const auto known = picks_.find(key); known != picks_.end()) return known->second;

        Position uncapped = at;
        uncapped.left = kNoCap;
        const Verdict bound = search_.scanner.bound(uncapped);
        Pick best = attempt(at, at.left == 1 ? at.set[0] : bound.hint);
        const bool settled = best.score.lost == 0 && best.score.total == bound.value;
        if (thorough_ && !settled && at.left > 0)
            for (Word guess : alternatives(at, best)) {
                const Pick other = guess == best.guess ? best : attempt(at, guess);
                if (other.score < best.score) best = other;
            }
        if (picks_.size() == kMostPicks) picks_.clear();
        return picks_[key] = best;
    }

    std::vector<Word> alternatives(const Position& at, const Pick& first) {
        if (at.left == 1) return {at.set.begin(), at.set.begin() + std::min(at.set.size, 4)};
        if (at.left == 2) {
            // Only the heaviest word of each part can still be found in time.
            std::vector<Word> least;
            Cost limit =
                first.score.lost / (game_.equal_weights(at.set) ? game_.weights[at.set[0]] : 1);
            search_.scanner.losses(at, limit,
                                   [&](Word guess, Cost loss) { least = {guess}, limit = loss; });
            return least;
        }
        // Large sets have costly subtrees, and their best guesses differ little.
        const int count = at.set.size > 200 ? 1 : first.score.lost ? 24 : 2;
        return search_.entropy.best(at, count, search_.scanner);
    }

    Pick attempt(const Position& at, Word guess) {
        const Search::Lent split(search_);
        split->make(game_, at, guess, Split::kAllParts);
        if (!split->splits()) return {{kNoTree, kNoTree}, guess};
        Score score{split->wins && at.left < 1 ? game_.weights[guess] : 0, at.weight};
        for (const Part& part : split->parts) score += pick(part.at).score;
        return {score, guess};
    }

    static constexpr std::size_t kMostPicks = 1 << 14;
    Search& search_;
    const Game& game_;
    const bool thorough_;
    std::unordered_map<Key, Pick, KeyHash> picks_;
};

class Extender {
public:
    Extender(const Team& team, FallbackEffort effort) : effort_(effort) {
        for (const auto& search : team.searches) covers_.emplace_back(*search, effort.thorough);
    }

    Score extend(Search& search, Plan& plan, const Position& answers, const Position& extra,
                 int depth) {
        if (answers.set.size == 0) return covers_[search.thread()].build(extra, plan);
        Score best = extend_parts(search, plan, answers, extra, depth);
        const bool may_retie = effort_.retie_from >= 0 && depth >= effort_.retie_from;
        if (!best.lost || !may_retie || answers.set.size > kLargestRetied) return best;

        // Words are being lost, so see whether another guess for the answers saves some.
        const Word first = plan.guess;
        for (const auto& [paid, guess] : rivals(search, answers, extra, best)) {
            if (guess == first || !better({0, 0, paid}, best)) continue;
            Plan other = build_after(search, answers, guess);
            other.feedback = plan.feedback;
            Score score = extend_parts(search, other, answers, extra, depth);
            score.paid += paid;
            if (better(score, best)) best = score, plan = std::move(other);
        }
        return best;
    }

private:
    bool better(const Score& a, const Score& b) const {
        if (effort_.price == 0) return a.lost < b.lost;
        return double(a.paid - b.paid) < effort_.price * double(b.lost - a.lost);
    }

    // Guesses that split the extra words well, each with what it adds to the answers' total.
    std::vector<Choice> rivals(Search& search, const Position& answers, const Position& extra,
                               const Score& score) const {
        std::vector<Choice> rivals;
        if (answers.set.size > 1) {
            Node node(search, answers);
            for (Word guess : best_guesses(search, node, kNoTree, kTiesSeen))
                rivals.push_back({0, guess});
            search.entropy.reorder(extra, rivals.data(), rivals.size());
            rivals.resize(std::min(rivals.size(), kRivals));
        }
        if (effort_.price == 0) return rivals;

        Position whole = answers;
        whole.table = search.team.root.get();
        Part part(search.game, whole);
        const Cost total = search.solve(part, kNoTree);
        const Cost cutoff = total + 1 + score.paid +
                            Cost(std::min(effort_.price * double(score.lost) / 2, double(total)));
        std::vector<Choice> near;
        if (answers.set.size > 1)
            near = search.scanner.choices(whole, cutoff);
        else
            for (Word guess : search.entropy.best(extra, kRivals / 2, search.scanner))
                near.push_back({0, guess});
        for (Choice& choice : near) choice.bound = 0;
        search.entropy.reorder(extra, near.data(), near.size());
        const std::size_t enough = rivals.size() + kRivals;
        for (std::size_t i = 0; i < near.size() && rivals.size() < enough; ++i) {
            const Search::Lent split(search);
            split->make(search.game, whole, near[i].guess, Split::kOpenParts);
            const Cost cost = search.sum(split->parts, split->settled, cutoff);
            if (cost < cutoff) rivals.push_back({cost - total, near[i].guess});
        }
        return rivals;
    }

    Score extend_parts(Search& search, Plan& plan, const Position& answers, const Position& extra,
                       int depth) {
        const Game& game = search.game;
        const Search::Lent own(search), other(search);
        own->make(game, answers, plan.guess, Split::kAllParts);
        other->make(game, extra, plan.guess, Split::kAllParts);
        plan.wins |= other->wins;

        // Pair each part of the extra words with the answers and the child that share its feedback.
        const auto& parts = other->parts;
        std::vector<Position> alongside(parts.size());
        std::vector<std::size_t> child_of(parts.size());
        std::unordered_map<int, const Position*> answers_by_feedback;
        for (const Part& part : own->parts)
            answers_by_feedback[game.feedback(plan.guess, part.at.set[0])] = &part.at;
        for (std::size_t i = 0; i < parts.size(); ++i) {
            const int feedback = game.feedback(plan.guess, parts[i].at.set[0]);
            if (const auto found = answers_by_feedback.find(feedback);
                found != answers_by_feedback.end())
                alongside[i] = *found->second;
            const auto follows = [&](const Plan& child) { return child.feedback == feedback; };
            child_of[i] = std::find_if(plan.children.begin(), plan.children.end(), follows) -
                          plan.children.begin();
            if (child_of[i] == plan.children.size())
                plan.children.emplace_back().feedback = feedback;
        }

        std::vector<Score> scores(parts.size());
        search.for_each(parts.size(), extra.set.size >= 256, [&](Search& helper, std::size_t i) {
            scores[i] =
                extend(helper, plan.children[child_of[i]], alongside[i], parts[i].at, depth + 1);
        });
        Score score{other->wins && extra.left < 1 ? game.weights[plan.guess] : 0, extra.weight};
        for (const Score& part : scores) score += part;
        return score;
    }

    static constexpr int kLargestRetied = 64;
    static constexpr std::size_t kTiesSeen = 2000, kRivals = 12;
    const FallbackEffort effort_;
    std::vector<Cover> covers_;  // By thread.
};

}  // namespace

void extend(Search& search, Plan& plan, const Position& answers, const Position& extra,
            FallbackEffort effort) {
    if (extra.set.size) Extender(search.team, effort).extend(search, plan, answers, extra, 0);
}

}  // namespace treebuild
