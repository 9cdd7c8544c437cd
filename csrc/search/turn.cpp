#include "search/turn.hpp"

#include "search/conflicts.hpp"
#include "search/constraints.hpp"

namespace treebuild {

void Contest::attempt(Search& search, Choice& choice, const Cells* cells) {
    const Cost best = best_;
    if (choice.bound >= best || best <= floor_) return;
    play(search, choice, best, cells);
    if (choice.bound >= best) return;
    const std::lock_guard<std::mutex> lock(mutex_);
    if (choice.bound < best_) best_ = choice.bound, best_guess_ = choice.guess;
}

void Contest::attempt_all(const Position& tabled, Choice* first, Choice* last) {
    std::vector<Word> guesses;
    for (const Choice* choice = first; choice != last; ++choice) guesses.push_back(choice->guess);
    try_guesses(search_, tabled, guesses, [&](Search& helper, std::size_t i, const Cells* cells) {
        attempt(helper, first[i], cells);
    });
}

bool Contest::take_table(const Position& words) {
    if (table_ || !(table_ = search_.make_table(words))) return false;
    at.table = table_.get();
    return true;
}

void Turn::play(Search& search, Choice& choice, Cost best, const Cells* cells) const {
    const Cost beta = plus(best, slack_);
    if (std::exchange(choice.scanned, false) && sieve_ && beta < kNoTree) {
        choice.bound = search.glance(at, *sieve_, choice.guess, choice.bound, beta, cells);
        if (choice.bound >= beta) return;
    }
    choice.bound = search.play(at, choice.guess, beta, cells);
}

void Turn::list_choices(Choice hint) {
    if (at.policy.is_beam()) {
        for (Word guess : search_.entropy.best(at, at.policy.width, search_.scanner))
            choices.push_back({floor_, guess});
        return;
    }
    // A large set with far to go will need a table, in which the list is then quick to make.
    const Team& team = search_.team;
    const int size = at.set.size;
    const bool far = at.measure() == Measure::total && (best_ - floor_) / 12 >= at.weight / size;
    if (far && size >= team.threshold(64, 8) && at.left > 3) take_table(at);
    choices = search_.scanner.choices(at, plus(best_, slack_));
    if (choices.size() > 1) {
        Alike alike(team, at);
        alike.thin(choices);
        if (hint.guess != kNoWord) hint.guess = alike.first(hint.guess);
    }
    for (Choice& choice : choices)
        if (choice.guess == hint.guess && hint.bound > choice.bound) choice = hint;
    if (team.uses(kLargeParts) && at.left > 2 && size >= team.threshold(10) &&
        size <= Sieve::kLargest && choices.size() >= team.threshold(16u))
        sieve_.emplace(team.game, search_.scanner.sweep.kernel(), at);
    if (size >= team.threshold(40))
        search_.entropy.reorder(at, choices.data(), std::min({int(choices.size()), 64, size / 6}));
}

void Turn::fit_by_conflicts() {
    const Team& team = search_.team;
    // A tree also solves each subset. Where no family is to blame a grid usually is, and alone it
    // is far quicker to refute.
    if (at.left >= team.threshold(5) && at.set.size >= team.threshold(100)) {
        const auto grid = largest_grid(team.game, at.set);
        if (int(grid.size()) < at.set.size && !search_.fits(at.with(set_of(grid)))) return;
    }
    if (at.left > team.threshold(4)) take_table(at);
    if ((best_guess_ = search_.conflicts->fitting_guess(at)) != kNoWord) best_ = 0;
}

// Where any tree will do, the first guess that fits ends the search, and each that fails rules out
// others. So the guesses are taken a few at a time, those with most parts first.
void Turn::find_any_fit() {
    const Team& team = search_.team;
    if (at.left > 3) take_table(at);
    Killers killers(search_, at);
    if (team.uses(kKillers)) killers.recall();
    const auto try_all = [&] {
        for (std::size_t i = 0; i < choices.size() && undecided(); ++i) {
            if (killers.rule_out(choices[i].guess)) continue;
            attempt(search_, choices[i]);
            if (undecided() && team.uses(kKillers) && at.left >= 3) killers.learn(choices[i].guess);
        }
    };
    if (at.left == 3) {
        for (const Column& column : search_.scanner.most_parts(at, 8, killers.open()))
            choices.push_back({0, column.guess});
        try_all();
    }
    if (!undecided()) return;
    choices = search_.scanner.choices(at, kNoTree, killers.open());
    Alike(team, at).thin(choices);
    if (at.left > 3)
        search_.entropy.reorder(at, choices.data(), std::min<std::size_t>(choices.size(), 256));
    try_all();
}

void Turn::try_choices() {
    const Team& team = search_.team;
    const Work& work = search_.meter.work;
    // Use the inherited table, until that has cost about as much as a new one would.
    // Killers spare most of the scans that a table would speed up.
    Killers killers(search_, at);
    const bool learn = at.measure() == Measure::total && at.left == 3 && !at.policy.is_beam() &&
                       team.uses(kKillers);
    const Work until = work + (learn ? 4 * table_price(team.game, at)
                                     : team.threshold<Work>(table_price(team.game, at), 1));
    std::size_t done = 0;
    for (; done < choices.size() && undecided() && work < until; ++done) {
        Choice& choice = choices[done];
        if (killers.rule_out(choice.guess)) {
            choice.bound = kNoTree;
            continue;
        }
        attempt(search_, choice);
        if (learn && choice.bound == kNoTree) killers.learn(choice.guess);
    }

    // Go on with a table of this node's own, and with every free thread.
    const auto open = [&](const Choice& choice) {
        return choice.bound < best_ && !killers.rule_out(choice.guess);
    };
    if (!undecided() || std::none_of(choices.begin() + done, choices.end(), open)) return;
    if (take_table(at))
        drop_if(choices, [&](const Choice& c) { return !at.table->holds(c.guess); }, done);
    Choice* const rest = choices.data() + done;
    attempt_all(at, rest, std::stable_partition(rest, choices.data() + choices.size(), open));
}

// Where the most promising guess breaks the cap, many more may, and that is slow to prove. A
// cut-off just above its total without the cap dismisses most of them sooner. Any cut-off gives
// true bounds, and if no guess gets under it, the next one is higher.
bool Turn::found_in_window() {
    const Team& team = search_.team;
    const bool large = at.left >= team.threshold(5, 3) && at.set.size >= team.threshold(20);
    if (!team.uses(kWindows) || !at.policy.is_exact() || at.measure() != Measure::total || !large ||
        best_ < kNoTree || choices.empty())
        return false;
    attempt(search_, choices[0]);
    if (best_ < kNoTree) return false;

    const Cost estimate = search_.play(at.with_left(kNoCap), choices[0].guess, kNoTree);
    for (Cost divisor : {128, 32, 12, 5}) {
        best_ = plus(estimate, at.weight / divisor + 1);
        try_choices();
        if (best_guess_ != kNoWord) return true;
    }
    best_ = kNoTree;
    return false;
}

Cost Turn::minimise(Part& part, Cost beta, bool keep_ties) {
    const Work &work = search_.meter.work, start = work;
    // To find the ties of a large set, it is quickest to try every guess here, with its table.
    floor_ = keep_ties && at.set.size >= search_.team.threshold(40) ? 0 : part.known.value;
    slack_ = keep_ties;
    best_ = part.known.exact ? part.known.value : beta;

    // 1. On a small set the hint often meets the bound. If not, its total keeps the list short.
    Choice hint{part.known.value, part.known.hint};
    if (!at.policy.is_beam() && hint.guess != kNoWord && (at.set.size < 100 || !loss_binds(at)))
        attempt(search_, hint);

    // 2. List the guesses that could do better, most promising first, and 3. try them.
    if (at.measure() == Measure::fit && at.policy.is_exact()) {
        const Team& team = search_.team;
        // One thread learns alone. For answers only, that gains less than the others' help does,
        // except at the start of the game.
        const bool worthwhile = team.searches.size() == 1 || has_promised(team.game, at) ||
                                at.set.size == team.game.answers;
        const bool learning = team.uses(kConflicts) && team.game.mode == Mode::normal &&
                              worthwhile && !at.policy.avoiding && at.left >= team.threshold(4, 3);
        if (undecided()) learning ? fit_by_conflicts() : find_any_fit();
    } else {
        const bool doomed =
            best_ == kNoTree && fit_goes_first(search_.team, at) && !search_.fits(at);
        if (!doomed && (undecided() || keep_ties)) list_choices(hint);
        if (!found_in_window()) try_choices();
    }

    // 4. Every guess is now solved, or known to cost at least `best_`.
    if (!part.known.exact) {
        const bool found = best_ < beta;
        part.known = {best_, found ? best_guess_ : part.known.hint, found || beta == kNoTree};
        search_.remember(part, at.left, work - start);
    }
    return best_;
}

}  // namespace treebuild
