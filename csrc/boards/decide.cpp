#include "boards/decide.hpp"

namespace treebuild {
namespace {

// Each level tries more guesses at each position, and is for smaller positions.
struct Level {
    std::size_t width, at_root;
    Work budget;
    double most_games;
};
constexpr Level kLevels[] = {
    {1, 12, 12'000'000, 1e5}, {3, 6, 3'000'000, 1e4}, {kAllGuesses, kAllGuesses, 3'000'000, 300}};
constexpr std::size_t kListed = 24;  // Of the candidates, and of the other guesses.
constexpr int kNear = 2;             // With so few guesses to spare, the cap is near.
constexpr Work kOneBoardBudget = 20'000'000, kSureSteps = 500'000, kSafeBudget = 5'000'000;
constexpr double kMostGamesSure = 3000;

using Options = std::vector<BoardsChoice>;

// How many ways the secrets can fall, about.
double games(const Boards& at) {
    double count = 1;
    for (const Group& group : at)
        for (int n = 0; n < group.boards; ++n) count *= double(group.set.size - n) / (n + 1);
    return count;
}

bool lists(const Options& options, Word guess) {
    return any_of(options, [&](const BoardsChoice& each) { return each.guess == guess; });
}

// Values that differ only by rounding rank alike.
std::pair<bool, long long> rank_of(const BoardsChoice& each) {
    return {!each.searched, std::llround(each.value.high * 1e9)};
}

// `front`, and then the rest of `options`.
Options before(Options front, const Options& options) {
    append(front, those(options, [&](const BoardsChoice& c) { return !lists(front, c.guess); }));
    return front;
}

class Decider {
public:
    Decider(Search& search, const BoardsQuery& query)
        : search_(search),
          asked_(query),
          each_word_{Measure::total, search.team.ones.data()},
          waste_(search, query.odds, Expectimax::kWaste),
          risk_(search, query.odds, Expectimax::kRisk),
          sure_(search, each_word_, Expectimax::kSure),
          at_(waste_.weighed(query.at)),
          effort_(query.effort),
          // A short list of guesses lets the search be exact in a far larger position.
          ease_(std::max(13'000.0 / search.game.size, 1.0)) {}

    Decision decide() {
        find_least_waste();
        if (asked_.capped)
            put_winning_first();
        else
            made_.sure = true;
        if (asked_.top > 1) list_others();
        return made_;
    }

    Word most_entropy();

private:
    bool within(Work budget, const std::function<void()>& step) {
        return search_.team.control.within({budget * effort_, asked_.deadline - StopControl::now()},
                                           step);
    }
    Level eased(Level level) const {
        level.most_games *= ease_, level.budget *= std::min(Work(ease_), Work{8});
        return level;
    }
    BoardsChoice option(Word guess) {
        const double least = waste_.floor(at_, guess);
        return {guess, {least, std::max(least, waste_.estimator.of(at_, guess).waste)}, false, {}};
    }
    void add_best(Options& options, std::size_t count, const Expectimax& goal);
    bool deepen(Expectimax& goal, Options& options, bool open, std::size_t top = 1);
    Safe safe(Word guess = kNoWord);
    Options risks(Options options, bool open, std::size_t top, bool& proven);
    void find_least_waste();
    void put_winning_first();
    std::optional<bool> is_as_safe(Word guess, double risk);
    bool try_all_as_safe(Options& safest, double risk);
    void list_others();

    Search& search_;
    const BoardsQuery& asked_;
    const Objective each_word_;
    Expectimax waste_, risk_, sure_;
    const Boards at_;
    Work effort_;
    const double ease_;
    Decision made_;
};

void Decider::add_best(Options& options, std::size_t count, const Expectimax& goal) {
    std::vector<bool> listed(search_.game.size);
    for (const BoardsChoice& each : options) listed[each.guess] = true;
    for (const auto kind : {&Estimator::candidates, &Estimator::others})
        for (const Estimate& estimate : (waste_.estimator.*kind)(at_, count))
            if (const Word guess = estimate.guess; !listed[guess])
                options.push_back({guess, {goal.floor(at_, guess), estimate.waste}, false, {}});
}

// Searches the best `options` ever more widely, and sorts them. If they are `open`, the last level
// adds all other guesses, and finds the `top` best. Returns whether no guess beats the first.
bool Decider::deepen(Expectimax& goal, Options& options, bool open, std::size_t top) {
    const bool risking = goal.goal == Expectimax::kRisk;
    const auto sort = [&] {
        sort_by(options, [&](const BoardsChoice& each) {
            return std::tuple(risking && !each.searched && each.value.low >= 1, rank_of(each));
        });
    };
    sort();
    bool proven = false;
    for (Level level : kLevels) {
        const bool last = (goal.width = level.width) == kAllGuesses;
        if (last) level = eased(level);
        if (risking) level.at_root *= 4;
        // These may come on top of a search for the least waste.
        if (!last && (risking || !open)) level.budget /= 2;
        if (games(at_) > level.most_games * double(effort_)) break;
        const bool finished = within(level.budget, [&] {
            if (last && open) add_best(options, kAllGuesses, goal);
            std::vector<double> best;  // In order.
            const std::size_t count = std::min(options.size(), std::max(level.at_root, top));
            for (std::size_t n = 0; n < count; ++n) {
                BoardsChoice& each = options[n];
                const double cutoff = last && best.size() >= top ? best[top - 1] - kTie : kEndless;
                if (each.value.low >= cutoff) continue;
                Range found = each.value;
                if (!each.is_exact())
                    found = goal.play(at_, each.guess, cutoff, each.guess == asked_.forced);
                each.value.low = std::max(each.value.low, found.low);
                if (found.high >= cutoff) continue;
                each.value.high = std::min(found.high, each.searched ? each.value.high : kEndless);
                each.searched = true;
                best.insert(std::upper_bound(best.begin(), best.end(), found.high), found.high);
            }
        });
        sort();

        // The best of all guesses is no lower than each one's bound.
        Range best{kEndless, options[0].searched ? options[0].value.high : kEndless + 1};
        std::vector<bool> listed(search_.game.size, !open || (last && finished));
        for (const BoardsChoice& each : options)
            best.low = std::min(best.low, each.value.low), listed[each.guess] = true;
        for (Word guess = 0; guess < search_.game.size && best.is_exact(); ++guess)
            if (!listed[guess]) best.low = std::min(best.low, goal.floor(at_, guess));
        proven = best.is_exact();
        if (!finished || (proven && top == 1)) break;
    }
    options = those(options, [](const BoardsChoice& each) { return each.value.high < kEndless; });
    return proven;
}

// A guess that is sure to win: any, or only this one. The search of an outcome is a part of this
// search, and depends on nothing else, so a guarantee that holds here is found again at each move.
Safe Decider::safe(Word guess) {
    const Boards at = sure_.weighed(at_);
    if (at.spare < 0) return kNoWord;
    if (const Word word = guess == kNoWord ? at.groups[0].set[0] : guess;
        at.excess() + !at.holds(word) <= at.spare)
        return word;
    if (at.spare >= kNear && games(at) > kMostGamesSure) return {};
    for (const std::size_t width : {std::size_t{3}, kAllGuesses}) {
        Range found{0, 1};
        Word word = guess;
        sure_.width = width, sure_.start_afresh(kSureSteps * std::min(Work(ease_), Work{16}));
        search_.team.control.within({}, [&] {
            found =
                guess == kNoWord ? sure_.solve(at, &word) : sure_.play(at, guess, kEndless, true);
        });
        if (found.is_exact()) return found.high ? kNoWord : word;
    }
    return {};
}

// The same guesses and maybe more, with their risks for values, the safest first.
Options Decider::risks(Options options, bool open, std::size_t top, bool& proven) {
    for (BoardsChoice& each : options)
        each.value.low = risk_.floor(at_, each.guess), each.searched = false;
    proven = deepen(risk_, options, open, top);
    return options;
}

void Decider::find_least_waste() {
    Options& options = made_.options;
    if (const Word only = asked_.forced != kNoWord ? asked_.forced : at_.known(); only != kNoWord) {
        options = {option(only)};
        made_.proven = !asked_.brief && deepen(waste_, options, false) && only == at_.known();
        return;
    }
    // With one board, the ordinary search has the answer. Its guess goes last among equals.
    BoardsChoice exact{kNoWord, {}, true, {}};
    const auto solve = [&] { exact.value = waste_.solve(at_, &exact.guess); };
    const bool alone = at_.size == 1 && at_.groups[0].boards == 1 && within(kOneBoardBudget, solve);
    add_best(options, kListed, waste_);
    made_.proven = deepen(waste_, options, !alone) || alone;
    if (alone && !(options[0].is_exact() && options[0].value.high <= exact.value.high + kTie))
        options = before({exact}, options);
}

void Decider::put_winning_first() {
    Options& options = made_.options;
    const Word move = options[0].guess;
    const bool free = asked_.forced == kNoWord && move != at_.known();
    if (asked_.brief && !free) return;

    // 1. Whether the move is sure to win, and if not, whether another is.
    const Safe own = safe(move);
    if (own) made_.sure = own == move;
    if (own == move) return void(options[0].risk = 0);
    made_.instead = move == at_.known() ? own : safe();
    if (at_.spare < 0) return void(options[0].risk = 1);

    // 2. The safest guesses.
    Options safest;
    double risk = 0;
    bool least = true;
    if (free && made_.instead.value_or(kNoWord) != kNoWord) {
        search_.team.control.within({kSafeBudget}, [&] {
            for (const BoardsChoice& each : first(options, kListed))
                if (each.guess != move && safe(each.guess) == each.guess) safest.push_back(each);
        });
        safest = before(safest, {option(*made_.instead)});
        made_.sure = true;
    } else if (at_.spare <= kNear || made_.instead == kNoWord) {
        const Options ranked = risks(options, free, 1, least);
        // Unsearched, they still tell which guesses could win at all.
        risk = ranked[0].searched ? ranked[0].value.high : -1;
        for (const BoardsChoice& each : first(ranked, risk < 0 ? !at_.spare : kListed))
            if (risk < 0 || (each.searched && each.value.high <= risk + kTie))
                safest.push_back(free ? option(each.guess) : options[0]);
    }
    if (safest.empty()) return void(made_.proven &= !(free && own));

    // 3. Of those, the one with the least waste. No guess has less than the move that was proven.
    if (free) {
        deepen(waste_, safest, false);
        const bool unbeaten = made_.proven && safest[0].value.high <= options[0].value.high + kTie;
        made_.proven = least && safest[0].is_exact() && (unbeaten || try_all_as_safe(safest, risk));
    } else {
        made_.proven &= least && safest[0].is_exact();
    }
    for (BoardsChoice& each : safest) each.risk = risk < 0 ? std::nullopt : std::optional(risk);
    options = before(safest, options);
}

// Whether the guess is sure to win, if the safest one is; or else whether it has no more risk.
std::optional<bool> Decider::is_as_safe(Word guess, double risk) {
    if (made_.sure == true) {
        const Safe own = safe(guess);
        return own ? std::optional(own == guess) : std::nullopt;
    }
    risk_.width = kAllGuesses;
    const double cutoff = risk + 2 * kTie;
    return risk_.floor(at_, guess) < cutoff && risk_.play(at_, guess, cutoff).high < cutoff;
}

// The searches for safety stop at one guess, though many may tie with it. This puts first any that
// is as safe and wastes less. Returns whether every guess was settled.
bool Decider::try_all_as_safe(Options& safest, double risk) {
    const Level level = eased(kLevels[std::size(kLevels) - 1]);
    if (games(at_) > level.most_games * double(effort_)) return false;
    waste_.width = kAllGuesses;
    bool settled = true;
    const bool finished = within(level.budget, [&] {
        Options all = made_.options;
        add_best(all, kAllGuesses, waste_);
        for (const BoardsChoice& each : all) {
            const double cutoff = safest[0].value.high - kTie;
            if (each.value.low >= cutoff) continue;
            const Range value = waste_.play(at_, each.guess, cutoff);
            if (value.high >= cutoff) continue;
            const auto admitted = is_as_safe(each.guess, risk);
            settled &= admitted.has_value();
            if (admitted == true) safest = before({{each.guess, value, true, {}}}, safest);
        }
    });
    return finished && settled;
}

// This leaves the move as it is, and may take longer.
void Decider::list_others() {
    const BoardsChoice move = made_.options[0];
    Options others = made_.options;
    effort_ *= 4;
    add_best(others, std::max(kListed, asked_.top), waste_);
    // Only a search that is exact is sure to find nothing better than the move.
    if (made_.proven) deepen(waste_, others, true, asked_.top);
    sort_by(others, [](const BoardsChoice& each) { return std::tuple(!each.risk, rank_of(each)); });
    Options& options = made_.options = first(before({move}, others), asked_.top);

    // Estimates are told relative to the move's, and are no better than what stands above them.
    const double shift = move.value.high - option(move.guess).value.high;
    for (std::size_t n = 1; n < options.size(); ++n)
        if (Range& value = options[n].value; !options[n].searched)
            value.high = std::max({value.high + shift, value.low, options[n - 1].value.high});

    if (!asked_.capped || at_.spare < 0 || (at_.spare > kNear && made_.instead != kNoWord)) return;
    bool proven;
    for (const BoardsChoice& found : risks(options, false, options.size(), proven))
        for (BoardsChoice& each : options)
            if (found.searched && each.guess == found.guess && !each.risk)
                each.risk = found.value.high;
    sort_by(options, [&](const BoardsChoice& each) {
        return each.guess == move.guess ? -1 : std::llround(each.risk.value_or(1) * 1e9);
    });
}

Word Decider::most_entropy() {
    std::pair<double, Word> best{-1, at_.known()};
    for (Word guess = 0; guess < search_.game.size && at_.known() == kNoWord; ++guess) {
        double bits = 0;
        for (const Group& group : at_)
            bits +=
                group.boards * search_.entropy.spread(waste_.estimator.alone(group), guess).entropy;
        // A candidate goes first among equals. It also tells something where weights hide that.
        if (at_.holds(guess)) bits += 1e-6;
        if (bits > best.first + 1e-9) best = {bits, guess};
        search_.meter.check();
    }
    return best.second;
}

}  // namespace

Decision decide(Search& search, const BoardsQuery& query) {
    // The budgets must end each search at the same step, whatever came before.
    search.team.memo.clear(), search.meter.write_off();
    return Decider(search, query).decide();
}

Word most_entropy(Search& search, const BoardsQuery& query) {
    return Decider(search, query).most_entropy();
}

}  // namespace treebuild
