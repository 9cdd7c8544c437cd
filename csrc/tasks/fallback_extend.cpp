// Extends a tree to the accepted words that are not answers. This is a heuristic: it keeps as much
// of their weight within the cap as it can find a way to, and then spends few guesses on them.
#include "tasks/fallback_subtree.hpp"
#include "tasks/tasks.hpp"

namespace treebuild {
namespace {

class Extender {
public:
    Extender(const Team& team, FallbackEffort effort) : effort_(effort) {
        for (const auto& search : team.searches)
            covers_.emplace_back(*search, effort.thorough, effort.promised);
    }

    Coverage extend(Search& search, Node& node, const Position& answers, const Position& extra,
                    int depth) {
        if (answers.set.size == 0) return covers_[search.thread()].build(extra, node);
        Coverage best = extend_parts(search, node, answers, extra, depth);
        const bool may_retie = effort_.retie_from >= 0 && depth >= effort_.retie_from;
        if (!best.lost || !may_retie ||
            answers.set.size > (effort_.price ? kLargestTraded : kLargestRetied))
            return best;

        // Words are being lost, so see whether another guess for the answers saves some.
        const Word first = node.guess;
        for (const Choice& rival : rivals(search, answers, extra, best)) {
            const Word guess = rival.guess;
            const Cost paid = rival.bound;
            if (guess == first || search.game.is_avoided[guess] || !better({0, 0, paid}, best))
                continue;
            Node other = build_after(search, answers, guess);
            other.feedback = node.feedback;
            Coverage score =
                extend_parts(search, other, answers, extra, depth, most_lost(paid, best));
            score.paid += paid;
            if (better(score, best)) best = score, node = std::move(other);
        }
        return best;
    }

private:
    bool better(const Coverage& a, const Coverage& b) const {
        if (effort_.price == 0) return a.lost < b.lost;
        return double(a.paid - b.paid) < effort_.price * double(b.lost - a.lost);
    }

    // The most that a guess may lose and still be better, if it has paid this much.
    Cost most_lost(Cost paid, const Coverage& best) const {
        if (effort_.price == 0) return best.lost - 1;
        return best.lost + Cost(std::min(double(best.paid - paid) / effort_.price, 1e15));
    }

    // Guesses that split the extra words well, each with what it adds to the answers' total.
    std::vector<Choice> rivals(Search& search, const Position& answers, const Position& extra,
                               const Coverage& score) const {
        std::vector<Choice> rivals;
        if (answers.set.size > 1) {
            Turn turn(search, answers);
            for (Word guess : best_guesses(search, turn, kNoTree, kTiesSeen))
                rivals.push_back({0, guess});
            search.entropy.reorder(extra, rivals.data(), rivals.size());
            rivals.resize(std::min(rivals.size(), kRivals));
        }
        if (effort_.price == 0) return rivals;

        const Position whole = answers.with(search.team.root.get());
        const Cost total = search.total(whole);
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
            const Search::Lent split(search, whole, near[i].guess, Split::kOpenParts);
            const Cost cost = search.sum(split->parts, split->settled, cutoff);
            if (cost < cutoff) rivals.push_back({cost - total, near[i].guess});
        }
        return rivals;
    }

    Coverage extend_parts(Search& search, Node& node, const Position& answers,
                          const Position& extra, int depth, Cost most_lost = kNoTree) {
        const Game& game = search.game;
        const Search::Lent own(search, answers, node.guess, Split::kAllParts);
        const Search::Lent other(search, extra, node.guess, Split::kAllParts);
        node.wins |= other->wins;

        // Pair each part of the extra words with the answers and the child that share its feedback.
        const auto& parts = other->parts;
        std::vector<Position> alongside(parts.size());
        std::vector<std::size_t> child_of(parts.size());
        std::unordered_map<int, const Position*> answers_by_feedback;
        for (const Part& part : own->parts)
            answers_by_feedback[game.feedback(node.guess, part.at.set[0])] = &part.at;
        for (std::size_t i = 0; i < parts.size(); ++i) {
            const int feedback = game.feedback(node.guess, parts[i].at.set[0]);
            if (const auto found = answers_by_feedback.find(feedback);
                found != answers_by_feedback.end())
                alongside[i] = *found->second;
            const auto follows = [&](const Node& child) { return child.feedback == feedback; };
            child_of[i] = std::find_if(node.children.begin(), node.children.end(), follows) -
                          node.children.begin();
            if (child_of[i] == node.children.size())
                node.children.emplace_back().feedback = feedback;
        }

        std::vector<Coverage> scores(parts.size());
        std::atomic<Cost> lost{0};
        search.for_each(parts.size(), extra.set.size >= 64, [&](Search& helper, std::size_t i) {
            if (lost > most_lost) return;
            scores[i] =
                extend(helper, node.children[child_of[i]], alongside[i], parts[i].at, depth + 1);
            lost += scores[i].lost;
        });
        if (lost > most_lost) return {kNoTree, kNoTree};
        Coverage score{other->wins && extra.left < 1 ? extra.weight_of(node.guess) : 0,
                       extra.weight};
        for (const Coverage& part : scores) score += part;
        return score;
    }

    static constexpr int kLargestRetied = 64, kLargestTraded = 400;
    static constexpr std::size_t kTiesSeen = 256, kRivals = 12;
    const FallbackEffort effort_;
    std::vector<FallbackSubtree> covers_;  // By thread.
};

}  // namespace

void extend(Search& search, Node& node, const Position& answers, const Position& extra,
            FallbackEffort effort) {
    if (extra.set.size) Extender(search.team, effort).extend(search, node, answers, extra, 0);
}

}  // namespace treebuild
