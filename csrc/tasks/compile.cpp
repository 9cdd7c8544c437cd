// From a game to a tree: with given first guesses, or with the best opener.
#include <stdexcept>

#include "tasks/anytime_tree.hpp"

namespace treebuild {
namespace {

constexpr Work kGrace = kWorkPerSecond / 2;  // For each step of tidying up after a stop.
constexpr Work kStale = 4 * kWorkPerSecond;  // For which a better opener may go without a tree.
constexpr Work kBlame = 2 * kWorkPerSecond;  // To narrow down the words that have no tree.
constexpr Work kHuge = 100'000'000;          // Pairs of a guess and an answer.

class Compiler {
public:
    Compiler(Search& search, const Position& start, const CompileOptions& options)
        : search_(search), control_(search.team.control), start_(start), options_(options) {}

    Compiled run() {
        const double deadline = StopControl::now() + options_.limits.seconds;
        if (options_.fit_budget) {
            spare_ = std::make_unique<AnytimeTree>(search_, start_, options_.forced);
            step({options_.fit_budget, options_.limits.seconds}, true,
                 [&] { spare_->fit(search_); });
            if (spare_->hopeless()) result_.outcome = Outcome::no_tree;
            if (spare_->hopeless() || result_.ending != Ending::finished) return std::move(result_);
        }
        step({options_.limits.work, deadline - StopControl::now()}, true, [&] {
            if (!options_.limits.work) control_.halt();
            if (options_.forced.empty()) return search_openers();
            best_ = std::make_unique<AnytimeTree>(search_, start_, options_.forced);
            best_->complete(search_);
        });
        if (result_.ending != Ending::finished) tidy_up();
        result_.bound = bound();
        if (counts_worst(start_))  // One guess can find only one answer.
            result_.bound.primary = std::max<Cost>(
                result_.bound.primary, std::min(answers_of(search_.game, start_).size, 2));
        if (best_ && !best_->score().is_none())
            deliver();
        else if (result_.bound.is_none())
            blame();
        return std::move(result_);
    }

private:
    // The result records a stop if the step is `needed`, and an interrupt in any case.
    bool step(Limits limits, bool needed, const std::function<void()>& task) {
        const Ending ending = control_.run(limits, task);
        if (needed || ending == Ending::interrupted)
            result_.ending = std::max(result_.ending, ending);
        return ending == Ending::finished;
    }

    // Builds the tree of an opener that is at least as good as the one that we hold.
    void adopt(Search& search, Word opener) {
        auto anytime =
            std::make_unique<AnytimeTree>(search, start_, std::vector<Word>{opener}, false);
        anytime->finish(search);
        best_ = std::move(anytime);
        if (start_.policy.is_beam()) best_->raise_bounds(search);
    }

    // Choosing among so many openers takes long, so first hold a tree for any.
    void start_anywhere() {
        const Position answers = relaxed(search_.game, start_);
        Ranking sample;
        for (int i = 0; i < answers.set.size; i += answers.set.size / 64 + 1)
            sample.guesses.push_back(answers.set[i]);
        sort_best_first(search_, start_, sample);
        best_ =
            std::make_unique<AnytimeTree>(search_, start_, std::vector<Word>{sample.guesses[0]});
        best_->fit(search_);
    }

    // Where no opener fits a cap, one search of the start shows that for all. It is far quicker
    // than a search for each, since it learns which small groups of words refute most of them.
    void raise_floor() {
        const Score first = best_->score();
        const bool deep = start_.left >= search_.team.threshold(4);  // Else each is one scan.
        const Position answers = start_.with(answers_of(search_.game, start_));
        if (first.is_none() && deep && !search_.fits(everyone(search_.team, answers)))
            return void(floor_ = Score::none());
        const Cost most = std::min<Cost>(first.primary, start_.left);
        for (Cost& cap = floor_.primary; counts_worst(start_) && cap < most; ++cap)
            if (cap && fits_within(search_, start_, int(cap))) break;
    }

    void search_openers() {
        const Position answers = relaxed(search_.game, start_);
        floor_.total = size_bound(answers.with_left(kNoCap));
        if (!spare_ && Work(answers.set.size) * search_.game.size > search_.team.threshold(kHuge))
            start_anywhere();
        floor_.total = search_.bound(answers);
        if (floor_.is_none()) floor_ = Score::none();
        Ranking ranking;
        ranking.top = 1;
        auto& field = ranking.guesses;
        if (start_.policy.is_beam() && is_plain(search_.game, start_) && answers.set.size > 1) {
            field = search_.entropy.best(answers, start_.policy.width, search_.scanner);
        } else if (start_.policy.is_beam()) {
            const Position all = everyone(search_.team, start_);
            field = safe_guesses(search_, answers,
                                 has_promised(search_.game, start_) ? all : all.with_left(kNoCap),
                                 start_.policy.width);
            if (field.empty()) field = safe_guesses(search_, all, all, 1);
            if (field.empty()) return;
        } else {
            field.resize(search_.game.size);
            std::iota(field.begin(), field.end(), Word{0});
            Alike(search_.team, start_).thin(field);
            sort_best_first(search_, start_, ranking);
        }
        standings_.emplace(search_.team, field.size());

        if (best_) spare_ = std::move(best_);
        best_ = std::make_unique<AnytimeTree>(search_, start_, std::vector<Word>{field[0]});
        best_->complete(search_);
        if (start_.policy.is_exact() && search_.team.uses(kAnyOpener)) raise_floor();
        if (floor_.is_none()) return;
        ranking.known = {best_->score()}, ranking.least_primary = floor_.primary;
        standings_->add({field[0], best_->score(), true, 0});
        field.erase(field.begin());

        std::atomic<bool> adopting{false};
        Work due = control_.spent() + search_.team.threshold(kStale);
        rank(search_, start_, ranking, [&](Search& helper, const ScoredGuess& result) {
            const ScoredGuess best = standings_->add(result);
            if (adopting.exchange(true)) return;
            if (control_.spent() >= due && best.score < best_->score()) {
                adopt(helper, best.guess);
                due = control_.spent() + kStale;
            }
            adopting = false;
        });

        if (standings_->best.score.is_none()) return;
        if (standings_->leaders(start_, 1).size() > 1) standings_->find_worst(search_, start_, 1);
        const Word best = standings_->leaders(start_, 1)[0].guess;
        if (best != best_->tree().guess) adopt(search_, best);
    }

    void tidy_up() {
        if (spare_ && (!best_ || spare_->score() < best_->score())) best_.swap(spare_);
        if (!best_) return;
        if (standings_ && standings_->best.score < best_->score())
            step({kGrace}, false, [&] { adopt(search_, standings_->best.guess); });
        if (!best_->score().is_none()) step({kGrace}, false, [&] { best_->raise_bounds(search_); });
    }

    Score bound() const {
        if (!options_.forced.empty()) return best_ ? best_->bound() : Score{};
        const Score least = standings_ && start_.policy.is_exact() ? standings_->bound() : Score{};
        return {std::max(floor_.primary, least.primary), std::max(floor_.total, least.total)};
    }

    void deliver() {
        const Game& game = search_.game;
        const bool finished = result_.ending == Ending::finished;
        const Score searched = best_->score();
        const bool promised = has_promised(game, start_);
        FallbackEffort effort{finished, start_.set};
        Position answers = relaxed(game, start_);
        if (finished && start_.policy.is_exact() && is_plain(game, start_)) {
            effort.retie_from = std::max(int(options_.forced.size()), 1),
            effort.price = options_.price;
            if (counts_worst(start_)) answers.left = int(searched.primary);
        }
        Position extra = answers.with(search_.team.fallback).with(set_of(options_.fallback));
        extra.left = start_.left == kNoCap ? start_.within : start_.left;
        const auto extend_with = [&](FallbackEffort tried) {
            Node tree = result_.tree;
            extend(search_, tree, answers, extra, tried);
            result_.tree = std::move(tree);
        };
        result_.tree = best_->tree();
        search_.team.on_progress({"fallback words"});
        // After two interrupts here, do without; but a promise cannot be kept without.
        if (extra.set.size && !step({}, true, [&] { extend_with(effort); }) &&
            !step({}, true, [&] { extend_with({false, start_.set}); }) && promised)
            return;

        // Nothing is called proven on the search's word alone.
        const Score score = result_.score = score_of(game, start_, result_.tree);
        if (!solves_all(start_, result_.tree) || score < best_->bound() || score < result_.bound)
            throw std::logic_error("the tree breaks the cap or a proven bound");
        result_.outcome = Outcome::found;
        result_.traded = searched < score;
        // While openers remain to be tried, a tree that is best for its own is not proven.
        result_.proven = score == (finished ? best_->bound() : result_.bound);
        result_.best_opener_proven = options_.forced.empty() && score == result_.bound;
    }

    void blame() {
        const Branch* branch = options_.forced.empty() ? nullptr : best_->hopeless();
        const Position at = everyone(search_.team, branch ? branch->at : start_);
        result_.outcome = Outcome::no_tree;
        if (branch) result_.played = branch->played;
        result_.hopeless.assign(at.set.begin(), at.set.end());
        step({kBlame}, false, [&] { shrink(search_, at, result_.hopeless); });
    }

    Search& search_;
    StopControl& control_;
    const Position& start_;
    const CompileOptions& options_;
    Compiled result_;
    std::unique_ptr<AnytimeTree> best_, spare_;
    std::optional<Standings> standings_;
    Score floor_;  // For all openers.
};

}  // namespace

Compiled compile(Search& search, const Position& start, const CompileOptions& options) {
    return Compiler(search, start, options).run();
}

}  // namespace treebuild
