// A good tree at once, for a player who is waiting. On one thread it depends on the position alone,
// since every step is held to a budget of work.
#include "tasks/fewest_losses.hpp"
#include "tasks/tasks.hpp"

namespace treebuild {
namespace {

constexpr Work kFitWork = 100'000'000;    // To tell whether the promise can be kept.
constexpr Work kLossesWork = 80'000'000;  // If not, to lose few words.
constexpr Work kExactWork = 50'000'000;   // To find the best tree.
constexpr Work kGuessWork = 25'000'000;   // Or else a good guess, and as much for its parts.
constexpr Work kAllWork = 130'000'000;    // After this, each step gets only a third of its own.

constexpr int kLargestExact = 800;        // More answers seldom get their best tree in time,
constexpr int kLargestConstrained = 400;  // or more than these under a constraint,
constexpr int kLargestSettled = 4000;     // and more words are seldom settled.
constexpr int kLargestRetried = 100;  // Of more words that barely fit, few guesses keep them all.

Position in_time(const Search& search, const Position& at) {
    return everyone(search.team, at.left == kNoCap ? at.with_left(at.within) : at);
}

// For choosing guesses by entropy.
Position avoiding(const Search& search, const Position& at) {
    return relaxed(search.game, at).with(Policy{0, true});
}

Safe safe_within(Search& search, const Position& all, Word forced, Work budget) {
    Safe safe;
    search.team.control.within({budget}, [&] {
        if (Part part(all); forced == kNoWord) {
            safe = search.fits(all) && !search.solve(part, kNoTree) ? part.known.hint : kNoWord;
            return;
        }
        const Search::Lent split(search, all, forced, Split::kOpenParts);
        safe = search.sum(split->parts, split->settled, kNoTree) ? kNoWord : forced;
    });
    return safe;
}

bool is_word(Safe safe) { return safe.value_or(kNoWord) != kNoWord; }

// For one position, with its `share` of each budget. The words that it keeps to the cap join
// `kept`.
class QuickPlanner {
public:
    QuickPlanner(Search& search, double share, std::vector<Word>& kept)
        : search_(search),
          game_(search.game),
          team_(search.team),
          control_(team_.control),
          share_(share),
          kept_(kept),
          start_(control_.spent()) {}

    QuickPlan run(const Position& at) {
        const Position answers = at.with(answers_of(game_, at));
        const bool promised = has_promised(game_, at);
        Word handy = at.set[0];
        if (answers.set.size > 1)
            handy = search_.entropy.best(avoiding(search_, at), 1, search_.scanner).at(0);

        // 1. Whether the answers fit, and then whether every word does.
        const auto safe = [&](const Position& words) {
            const Work most = kFitWork / (words.set.size > kLargestSettled ? 3 : 1);
            return safe_within(search_, in_time(search_, words), kNoWord, allowed(most));
        };
        const Safe for_answers = answers.set.size ? safe(answers) : handy;
        made_.safe = promised && is_word(for_answers) ? safe(at) : for_answers;
        if (at.left != kNoCap && is_word(made_.safe)) return settle(at, *made_.safe), made_;

        // 2. The answers, and as many of the promised words as can be saved.
        if (promised && is_word(for_answers)) return save_most(at, *for_answers), made_;

        // 3. The most wins. To win them all is best, unless some weigh nothing.
        Position wins = answers;
        if (at.left != kNoCap)
            wins = answers.with_left(kNoCap).with(team_.total), wins.within = at.left;
        if (counts_wins(at) && is_word(made_.safe) && at.weight_of(at.set[at.set.size - 1]))
            wins.left = std::exchange(wins.within, kNoCap), handy = *made_.safe;
        settle(wins, handy);
        made_.exact &= at.left == kNoCap;
        return made_;
    }

private:
    Work allowed(Work most) const {
        const auto own = Work(share_ * double(most)), all = Work(share_ * double(kAllWork));
        return std::clamp(all - std::min(all, control_.spent() - start_), own / 3, own);
    }

    void save_most(const Position& at, Word for_answers) {
        const Position answers = at.with(answers_of(game_, at));
        Losses best{game_.stakes[0], kNoWord, {}};
        const bool least = control_.within({allowed(kLossesWork)}, [&] {
            reduce_losses(search_, everyone(team_, at).with(team_.lost), best);
        });
        if (best.guess != kNoWord) {
            const std::vector<Word> saved = saved_of(at.set, best.late);
            settle(at.with(set_of(saved)), best.guess, !least && at.set.size > kLargestRetried);
        } else if (answers.set.size) {
            // With too many words for that, the guess that best splits the crowded ones saves most.
            const std::vector<Word> words = crowded(search_, at);
            const Position ranked = avoiding(search_, at).with(team_.fit).with(set_of(words));
            settle(answers, first_safe(ranked, answers, allowed(kGuessWork)).value_or(for_answers),
                   true);
        }
        made_.exact = false;
    }

    // Makes a tree for all of `at`, which fits after the `known` guess. That is played if it is
    // `fixed`.
    void settle(const Position& at, Word known, bool fixed = false) {
        if (at.left != kNoCap) append(kept_, at.set);
        made_.settled = made_.exact = !fixed && found_best(at, allowed(kExactWork), made_.tree);
        if (made_.exact) return;
        const Word guess = fixed ? known : likely_best(at, known);
        made_.tree = grow(at, guess, allowed(kGuessWork));
    }

    bool found_best(const Position& at, Work budget, Node& tree) {
        const int answers = answers_of(game_, at).size;
        const auto exact = [&] { tree = build(search_, narrowed(search_, at), kNoTree).tree; };
        const int most = is_plain(game_, at) ? kLargestExact : kLargestConstrained;
        return !answers || (answers <= most && control_.within({budget}, exact));
    }

    // The guess of highest entropy on `ranked` after which `at` fits.
    Safe first_safe(const Position& ranked, const Position& at, Work budget) {
        Safe first;
        control_.within({budget}, [&] {
            for (Word guess : safe_guesses(search_, ranked, everyone(team_, at), 1)) first = guess;
        });
        return first;
    }

    // Of ever more guesses that fit, by entropy, the best for the answers in a narrow search.
    Word likely_best(const Position& at, Word known) {
        // That search often finds no tree where the cap is tight, though there is one.
        const Position loose =
            at.with(answers_of(game_, at)).with_left(kNoCap).with(Policy::beam(2));
        ScoredGuess best{known, Score::none(), false, 0};
        control_.within({allowed(kGuessWork)}, [&] {
            std::size_t tried = 0;
            for (std::size_t count : {1, 4, 16, 64}) {
                const auto safe =
                    safe_guesses(search_, avoiding(search_, at), everyone(team_, at), count);
                if (safe.size() <= tried) break;
                if (!tried) best.guess = safe[0];
                const Ranking ranking{{}, {safe.begin() + tried, safe.end()}, 1, {}, best.score};
                tried = safe.size();
                rank(search_, loose, ranking, [&](Search&, const ScoredGuess& result) {
                    if (result.exact && result.score < best.score) best = result;
                });
            }
        });
        return best.guess;
    }

    // The tree after a guess that fits. Each part gets the best one that its share of the budget
    // finds, and the small parts pass on what they do not need.
    Node grow(const Position& at, Word guess, Work budget) {
        const Opening opening(search_, at, {guess});
        const Work end = control_.spent() + budget;
        Work words = at.set.size;
        for (std::size_t i = opening.branches.size(); i-- > 0;) {
            const Position& part = opening.branches[i]->at;
            const Work own = (end - std::min(end, control_.spent())) * part.set.size / words;
            words -= part.set.size;
            Node tree;
            if (!found_best(part, own / 2, tree)) {
                const Safe next = first_safe(avoiding(search_, part), part, own / 4);
                tree = next ? grow(part, *next, own / 4) : any_tree(search_, everyone(team_, part));
            }
            opening.branches[i]->plant(std::move(tree));
        }
        return opening.tree;
    }

    Search& search_;
    const Game& game_;
    Team& team_;
    StopControl& control_;
    const double share_;
    std::vector<Word>& kept_;
    const Work start_;
    QuickPlan made_{};
};

}  // namespace

Safe safe_guess(Search& search, const Position& at, Word forced, Work budget) {
    if (!budget) budget = (forced == kNoWord ? 1 : 2) * kFitWork;
    return safe_within(search, in_time(search, at), forced, budget);
}

QuickPlan quick_plan(Search& search, const Position& start, Word forced, Set fallback) {
    const Game& game = search.game;
    std::vector<Word> kept;
    QuickPlan made;
    if (forced == kNoWord) {
        made = QuickPlanner(search, 1, kept).run(start);
    } else {
        const Safe safe = safe_guess(search, start, forced);
        const Opening opening(search, start, {forced});
        // While the tree may yet be exact, a branch gets most of what it will get when it is
        // played. The rest is a margin, since a search from there takes slightly different steps.
        bool exact = is_word(safe) && !has_promised(game, start);
        for (const auto& branch : opening.branches) {
            const double share =
                exact ? 0.8 : std::max(double(branch->at.set.size) / start.set.size, 0.01);
            QuickPlan own = QuickPlanner(search, share, kept).run(branch->at);
            exact &= own.exact;
            branch->plant(std::move(own.tree));
        }
        made = {opening.tree, safe, exact, exact};
    }

    std::sort(kept.begin(), kept.end());
    const Position answers = relaxed(game, start);
    Position extra = answers.with(search.team.fallback).with(fallback);
    extra.left = in_time(search, start).left;
    // Where only the answers' total counts, a guess may give way to one that ties and saves others.
    const bool tying = !counts_wins(start) && !counts_worst(start) &&
                       std::equal(kept.begin(), kept.end(), answers.set.begin(), answers.set.end());
    extend(search, made.tree, answers, extra, {true, set_of(kept), tying ? 1 : -1});
    return made;
}

}  // namespace treebuild
