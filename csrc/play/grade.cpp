// Measures a move against the best one, under the tightest rules that the move can keep.
#include "play/review.hpp"

namespace treebuild {
namespace {

constexpr double kCostly = 0.1, kBlunder = 0.5;  // The least loss for each verdict.
constexpr int kRoughWidth = 3;

// Against a plan, for each guess:
constexpr Work kKeepingWork = 25'000'000;   // whether it keeps the promise or the cap,
constexpr Work kScoreWork = 60'000'000;     // its exact score,
constexpr Work kRoughWork = 25'000'000;     // or else that of a top-k search.
constexpr std::size_t kMostSettled = 4000;  // With more answers, it goes straight to that.

Assurance looser(Assurance assurance) { return Assurance(int(assurance) + 1); }

// The most that play can be held to under these rules.
Assurance most_assured(const Rules& rules) {
    if (!rules.cap) return Assurance::none;
    return rules.promised.empty() ? Assurance::answers : Assurance::promised_words;
}

}  // namespace

Verdict Grade::verdict() const {
    if (loss >= kBlunder || fault == Fault::hopeless) return Verdict::blunder;
    if (loss >= kCostly || fault == Fault::sure_win) return Verdict::costly;
    return loss > 0 || fault != Fault::none ? Verdict::good : Verdict::best;
}

PositionGrader::PositionGrader(RequestContext& context, Rules rules, Yardstick yardstick, Plan plan)
    : rest(std::move(rules)), context_(context), yardstick_(yardstick), plan_(std::move(plan)) {
    mean_is_estimated_ = yardstick == Yardstick::top_k;
    if (!plan_.node) return;
    const Outlook seen = outlook(rest, rest, 0, solved(*plan_.node));
    assured_ = std::max(seen.assurance, most_assured(rest));
    if (seen.weight != rest.weight()) return;
    const bool losing = rest.cap && assured_ == Assurance::none;
    planned_ = {losing                   ? seen.losing
                : rest.aim == Aim::worst ? seen.worst
                                         : seen.missed,
                seen.total};
    mean_is_estimated_ = !plan_.settled;
}

Engine& PositionGrader::engine() {
    if (!engine_)
        engine_ = std::make_unique<Engine>(context_, rest, yardstick_ == Yardstick::player);
    return *engine_;
}

Position PositionGrader::at(Assurance assurance) {
    Engine& own = engine();
    Position position = assurance == Assurance::promised_words ? own.start
                        : assurance == Assurance::answers      ? own.unpromised()
                                                               : own.uncapped();
    if (yardstick_ == Yardstick::top_k) position.policy = Policy::beam(kRoughWidth);
    // Where no win is sure, the player goes for the most wins.
    if (rest.cap && assured_ == Assurance::none)
        position = position.with(own.team.total), position.within = rest.cap;
    return position;
}

// With as much of `assurance` as some tree keeps.
Position PositionGrader::tightest(Assurance assurance) {
    if (yardstick_ == Yardstick::top_k) return at(Assurance::none);
    while (assurance != Assurance::none &&
           !engine().search().fits(everyone(engine().team, at(assurance))))
        assurance = looser(assurance);
    return at(assurance);
}

Id PositionGrader::best_guess() {
    if (yardstick_ == Yardstick::player) return plan_.node->guess;
    Search& search = engine().search();
    Position start = tightest(Assurance::promised_words);
    if (rest.limit() == 1 && start.left == kNoCap)
        start = start.with(engine().team.total), start.within = 1;
    return engine().id(build(search, narrowed(search, start), kNoTree).tree.guess);
}

double PositionGrader::mean(Assurance assurance, std::optional<Id> best) {
    if (planned_) return per_word(planned_->total);
    if (yardstick_ != Yardstick::player)
        return per_word(best_score(engine().search(), tightest(assurance)).total);
    if (!best) best = best_guess();
    const Grade own = compare(*best, *best);
    mean_is_estimated_ = own.precision != Precision::exact;
    return own.mean;
}

std::optional<Score> PositionGrader::score(Id guess, const Position& position, Work work) {
    Ranking one;
    one.guesses = {engine().word(guess)};
    std::optional<Score> found;
    context_.control.within({budget(work)}, [&] { found = engine().rank(position, one)[0].score; });
    return found;
}

Grade PositionGrader::grade(Id guess, Id best, bool can_win) {
    if (rest.limit() == 1) return last_guess(guess, best, can_win);
    if (guess != best || !planned_) return compare(guess, best);
    Grade grade;
    grade.assurance = assured_;
    return weighed(grade, guess, *planned_, best, *planned_);
}

// Only the chance to win counts now. A miss costs one guess.
Grade PositionGrader::last_guess(Id guess, Id best, bool can_win) {
    const Cost own = rest.weight_of(guess).value_or(0), most = rest.weight_of(best).value_or(0);
    Grade grade;
    if (guess != best && (!can_win || own < most))
        grade.fault = can_win ? Fault::fewer_wins : Fault::hopeless;
    const Cost whole = rest.weight();
    grade = weighed(grade, guess, {whole - own, whole - own}, best, {whole - most, whole - most});
    grade.mean = mean(Assurance::none, best) + grade.loss;
    return grade;
}

Grade PositionGrader::compare(Id guess, Id best) {
    Grade grade;
    Assurance& level = grade.assurance;
    const auto keeps = [&](Id word) {
        return safe_guess(engine().search(), at(level), engine().word(word), budget(kKeepingWork));
    };
    // A plan that its own budget did not settle overstates what its guess costs.
    std::optional<Score> played, ideal;
    const auto scored = [&](const Position& position, Work work, bool as_planned) {
        if (!(played = score(guess, position, work))) return false;
        ideal = guess == best                             ? played
                : as_planned && planned_ && plan_.settled ? planned_
                                                          : score(best, position, work);
        return ideal.has_value();
    };

    // 1. Exactly, under the most assurance that the move keeps and that the budget settles.
    bool exact = false, estimated = mean_is_estimated_;
    const bool too_large = yardstick_ == Yardstick::player && rest.answers.size() > kMostSettled;
    level =
        yardstick_ == Yardstick::top_k ? Assurance::none : std::max(most_assured(rest), assured_);
    for (; !too_large; level = looser(level)) {
        const bool whole_promise = level == Assurance::promised_words;
        const Safe safe = level == Assurance::none ? Safe(0) : keeps(guess);
        if (safe == kNoWord) {
            if (guess != best && (planned_ || keeps(best).value_or(kNoWord) != kNoWord))
                grade.fault = whole_promise ? Fault::promise : Fault::sure_win;
            continue;
        }
        // Where the plan's budget did not settle the promise's cost, nor will this one.
        const bool worth_trying = !whole_promise || !planned_ || plan_.settled;
        exact = safe && worth_trying && scored(at(level), kScoreWork, level == assured_);
        if (exact || !whole_promise) break;
        estimated = true;
    }
    if (estimated || !exact) grade.precision = Precision::all_estimated;

    // 2. Or else both guesses get the same narrow search, for the mean alone.
    const Position loose = engine().uncapped().with(engine().team.total);
    for (const auto& [width, work] : {std::pair(kRoughWidth, kRoughWork), {1, kUnlimited}}) {
        Position position = loose.with(Policy::beam(width));
        position.within = kNoCap;
        exact = exact || scored(position, work, false);
    }
    return weighed(grade, guess, *played, best, *ideal);
}

Grade PositionGrader::look_up(Id guess, Id best, const Openers& table) {
    Grade grade;
    grade.assurance = Assurance::answers;
    return weighed(grade, guess, {0, table.total(guess)}, best, {0, table.total(best)});
}

// Every grade is completed here, from the scores of the move and of the best one.
Grade PositionGrader::weighed(Grade grade, Id guess, Score played, Id best, Score ideal) {
    if (grade.fault == Fault::none && played.primary > ideal.primary)
        grade.fault = counts_worst(at(grade.assurance)) ? Fault::longer : Fault::fewer_wins;
    const bool worse = ideal < played || grade.fault != Fault::none;
    grade.comparison = worse            ? Comparison::worse
                       : played < ideal ? Comparison::better
                       : guess == best  ? Comparison::same_word
                                        : Comparison::as_good;
    grade.best = worse ? best : guess;
    grade.loss = worse ? per_word(std::max<Cost>(played.total - ideal.total, 0)) : 0;
    grade.mean = per_word(played.total + (planned_ ? planned_->total - ideal.total : 0));
    grade.missed = rest.total(played.primary);
    return grade;
}

}  // namespace treebuild
