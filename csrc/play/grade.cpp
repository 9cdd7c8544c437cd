// Measures a move against the best one, under the tightest rules that the move can keep.
#include "play/review.hpp"
#include "tasks/build.hpp"

namespace treebuild {
namespace {

// The rules as they are, then without the promise to other words, then without the cap.
constexpr int kUnpromised = 1, kLoosest = 2;
constexpr int kRoughWidth = 3;

// Against a plan, for each guess:
constexpr Work kKeepingWork = 25'000'000;   // whether it keeps the promise or the cap,
constexpr Work kScoreWork = 60'000'000;     // its exact score,
constexpr Work kRoughWork = 25'000'000;     // or else that of a top-k search.
constexpr std::size_t kMostSettled = 4000;  // With more answers, it goes straight to that.

}  // namespace

PositionGrader::PositionGrader(RequestContext& context, Rules rules, std::optional<Plan> plan,
                               bool rough)
    : rest(std::move(rules)), context_(context), plan_(std::move(plan)), rough_(rough) {
    if (!plan_ || !plan_->node) return;
    Cost weight = 0, total = 0, late = 0, missed = 0, worst = 0;
    for (const auto& [word, guesses] : solved(*plan_->node)) {
        const auto own = rest.weight_of(word);
        if (rest.cap && guesses > rest.cap && rest.promises(word))
            planned_level_ = std::max(planned_level_, own ? kLoosest : kUnpromised);
        if (!own) continue;
        weight += *own, total += *own * guesses, worst = std::max<Cost>(worst, guesses);
        late += rest.is_late(guesses) ? *own : 0;
        missed += rest.within && guesses > rest.within ? *own : 0;
    }
    if (rest.promised.empty()) planned_level_ = std::max(planned_level_, kUnpromised);
    if (!rest.cap) planned_level_ = kLoosest;
    const bool losing = rest.cap && planned_level_ == kLoosest;
    if (weight == rest.weight())
        planned_ = {losing ? late : rest.aim == Aim::worst ? worst : missed, total};
}

Engine& PositionGrader::engine() {
    if (!engine_) engine_ = std::make_unique<Engine>(context_, rest, plan_.has_value());
    return *engine_;
}

Position PositionGrader::at(int level) {
    Engine& own = engine();
    const Position levels[] = {own.start, own.unpromised(), own.uncapped()};
    Position position = levels[level].with(rough_ ? Policy::beam(kRoughWidth) : Policy{});
    // Where no win is sure, the player goes for the most wins.
    if (rest.cap && planned_level_ == kLoosest)
        position = position.with(own.team.total), position.within = rest.cap;
    return position;
}

// The first level, from this one on, that has a tree.
Position PositionGrader::tightest(int level) {
    while (level < kLoosest &&
           (rough_ || !engine().search().fits(everyone(engine().team, at(level)))))
        ++level;
    return at(level);
}

Id PositionGrader::best_guess() {
    if (plan_) return plan_->node->guess;
    Search& search = engine().search();
    Position start = tightest(0);
    if (rest.limit() == 1 && start.left == kNoCap)
        start = start.with(engine().team.total), start.within = 1;
    return engine().id(build(search, narrowed(search, start), kNoTree).tree.guess);
}

double PositionGrader::mean(int level, std::optional<Id> best) {
    if (planned_) return per_word(planned_->total);
    if (!plan_) return per_word(best_score(engine().search(), tightest(level)).total);
    if (!best) best = best_guess();
    const Grade own = compare(*best, *best);
    rough_mean_ = own.estimated;
    return own.mean;
}

std::optional<Score> PositionGrader::score(Id guess, const Position& position, Work budget) {
    Ranking one;
    one.guesses = {engine().word(guess)};
    std::optional<Score> found;
    context_.control.within({plan_ ? budget : kUnlimited},
                            [&] { found = engine().rank(position, one)[0].score; });
    return found;
}

Grade PositionGrader::grade(Id guess, Id best, bool can_win) {
    if (rest.limit() == 1) return last_guess(guess, best, can_win);
    if (guess != best || !planned_) return compare(guess, best);
    return {
        best, mean(0), 0, Fault::none, planned_level_, false, false, rest.total(planned_->primary),
        0};
}

// Only the chance to win counts now. A miss costs one guess.
Grade PositionGrader::last_guess(Id guess, Id best, bool can_win) {
    const Cost own = rest.weight_of(guess).value_or(0), most = rest.weight_of(best).value_or(0);
    const double loss = per_word(std::max<Cost>(most - own, 0));
    const Fault fault = guess == best ? Fault::none
                        : !can_win    ? Fault::hopeless
                        : own < most  ? Fault::fewer_wins
                                      : Fault::none;
    return {fault == Fault::none ? guess : best,
            mean(kLoosest, best) + loss,
            loss,
            fault,
            kLoosest,
            false,
            own > most,
            rest.total(rest.weight() - own),
            0};
}

Grade PositionGrader::compare(Id guess, Id best) {
    Grade grade{};
    grade.estimated = is_rough();
    const auto keeps = [&](Id word) {
        return safe_guess(engine().search(), at(grade.level), engine().word(word),
                          plan_ ? kKeepingWork : kUnlimited);
    };
    // A plan that its own budget did not settle overstates what its guess costs.
    std::optional<Score> played, ideal;
    const auto scored = [&](const Position& position, Work budget, bool as_planned) {
        if (!(played = score(guess, position, budget))) return false;
        ideal = guess == best                              ? played
                : as_planned && planned_ && plan_->settled ? planned_
                                                           : score(best, position, budget);
        return ideal.has_value();
    };

    // 1. Exactly, at the tightest level that the move keeps and that the budget settles.
    const int start = rough_ || !rest.cap ? kLoosest : rest.promised.empty() ? kUnpromised : 0;
    bool exact = false;
    const bool too_large = plan_ && rest.answers.size() > kMostSettled;
    for (grade.level = std::max(start, planned_level_); !too_large; ++grade.level) {
        const Safe safe = grade.level < kLoosest ? keeps(guess) : Safe(0);
        if (safe == kNoWord) {
            if (guess != best && (planned_ || keeps(best).value_or(kNoWord) != kNoWord))
                grade.fault = grade.level ? Fault::sure_win : Fault::promise;
            continue;
        }
        // Where the plan's budget did not settle the promise's cost, nor will this one.
        const bool worth_trying = grade.level || !planned_ || plan_->settled;
        exact = safe && worth_trying &&
                scored(at(grade.level), kScoreWork, grade.level == planned_level_);
        if (exact || grade.level) break;
        grade.estimated = true;
    }
    grade.estimated |= !exact;

    // 2. Or else both guesses get the same narrow search, for the mean alone.
    const Position loose = engine().uncapped().with(engine().team.total);
    for (const auto& [width, budget] : {std::pair(kRoughWidth, kRoughWork), {1, kUnlimited}}) {
        Position position = loose.with(Policy::beam(width));
        position.within = kNoCap;
        exact = exact || scored(position, budget, false);
    }

    return weighed(grade, guess, *played, best, *ideal);
}

Grade PositionGrader::look_up(Id guess, Id best, const Openers& table) {
    Grade grade{};
    grade.level = kUnpromised, grade.standing = table.standing(guess);
    grade.suggested = guess == best;
    return weighed(grade, guess, {0, table.total(guess)}, best, {0, table.total(best)});
}

Grade PositionGrader::weighed(Grade grade, Id guess, Score played, Id best, Score ideal) {
    if (grade.fault == Fault::none && played.primary > ideal.primary)
        grade.fault = counts_worst(at(grade.level)) ? Fault::longer : Fault::fewer_wins;
    const bool worse = ideal < played || grade.fault != Fault::none;
    grade.best = worse ? best : guess;
    grade.loss = worse ? per_word(std::max<Cost>(played.total - ideal.total, 0)) : 0;
    grade.mean = per_word(played.total + (planned_ ? planned_->total - ideal.total : 0));
    grade.beats_best = played < ideal && !worse;
    grade.missed = rest.total(played.primary);
    return grade;
}

}  // namespace treebuild
