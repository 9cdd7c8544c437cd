#include "node.hpp"

#include "cells.hpp"
#include "killers.hpp"

namespace treebuild {

void Node::attempt(Search& search, Choice& choice, const Cells* cells) {
    const Cost best = best_;
    if (choice.bound >= best || best <= floor_) return;
    choice.bound = search.play(at, choice.guess, plus(best, slack_), cells);
    if (choice.bound >= best) return;
    const std::lock_guard<std::mutex> lock(mutex_);
    if (choice.bound < best_) best_ = choice.bound, best_guess_ = choice.guess;
}

void Node::list_choices(Choice hint) {
    if (const int top_k = search_.team.top_k; top_k > 0) {
        for (Word guess : search_.entropy.best(at, top_k, search_.scanner))
            choices.push_back({floor_, guess});
        return;
    }
    choices = search_.scanner.choices(at, plus(best_, slack_));
    for (Choice& choice : choices)
        if (choice.guess == hint.guess) choice.bound = std::max(choice.bound, hint.bound);
    if (at.set.size >= search_.team.threshold(40))
        search_.entropy.reorder(at, choices.data(), std::min<std::size_t>(choices.size(), 64));
}

void Node::try_choices() {
    const Team& team = search_.team;
    const std::uint64_t& work = search_.scanner.work;
    // Use the inherited table, until that has cost about as much as a new one would.
    // Killers spare most of the scans that a table would speed up.
    Killers killers(search_, at);
    const bool learn = at.left == 3 && team.top_k <= 0 && team.uses(kKillers);
    const std::uint64_t until =
        work + (learn ? 4 * table_price(team.game, at)
                      : team.threshold<std::uint64_t>(table_price(team.game, at), 1));
    std::size_t done = 0;
    for (; done < choices.size() && best_ > floor_ && work < until; ++done) {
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
    if (best_ > floor_ && std::any_of(choices.begin() + done, choices.end(), open)) {
        if (!table_ && (table_ = search_.make_table(at))) {
            at.table = table_.get();
            const auto dropped = [&](const Choice& choice) { return !table_->holds(choice.guess); };
            choices.erase(std::remove_if(choices.begin() + done, choices.end(), dropped),
                          choices.end());
        }
        const auto end = std::stable_partition(choices.begin() + done, choices.end(), open);
        std::vector<Word> guesses;
        for (auto choice = choices.begin() + done; choice != end; ++choice)
            guesses.push_back(choice->guess);
        try_guesses(search_, at, guesses, [&](Search& helper, std::size_t i, const Cells* cells) {
            attempt(helper, choices[done + i], cells);
        });
    }
}

// Where the most promising guess breaks the cap, many more may, and that is slow to prove. A
// cut-off just above its total without the cap dismisses most of them sooner. Any cut-off gives
// true bounds, and if no guess gets under it, the next one is higher.
bool Node::found_in_window() {
    const Team& team = search_.team;
    const bool large = at.left >= team.threshold(5, 3) && at.set.size >= team.threshold(20);
    if (!team.uses(kWindows) || team.top_k || !large || best_ < kNoTree || choices.empty())
        return false;
    attempt(search_, choices[0]);
    if (best_ < kNoTree) return false;

    Position uncapped = at;
    uncapped.left = kNoCap;
    const Cost estimate = search_.play(uncapped, choices[0].guess, kNoTree);
    for (Cost divisor : {128, 32, 12, 5}) {
        best_ = plus(estimate, at.weight / divisor + 1);
        try_choices();
        if (best_guess_ != kNoWord) return true;
    }
    best_ = kNoTree;
    return false;
}

Cost Node::minimise(Part& part, Cost beta, bool keep_ties) {
    const Team& team = search_.team;
    const std::uint64_t &work = search_.scanner.work, start = work;
    floor_ = team.top_k == kFirstFit ? kNoTree - 1 : part.known.value;
    slack_ = keep_ties;
    best_ = part.known.exact ? part.known.value : beta;

    // 1. On a small set the hint often meets the bound. If not, its total keeps the list short.
    Choice hint{part.known.value, part.known.hint};
    if (team.top_k <= 0 && at.set.size < 100) attempt(search_, hint);

    // 2. List the guesses that could do better, most promising first.
    if (best_ > floor_ || keep_ties) list_choices(hint);

    // 3. Try them.
    if (!found_in_window()) try_choices();

    // 4. Every guess is now solved, or known to cost at least `best_`.
    if (!part.known.exact) {
        const bool found = best_ < beta;
        part.known = {best_, found ? best_guess_ : part.known.hint, found || beta == kNoTree};
        search_.remember(part, at.left, work - start);
    }
    return best_;
}

}  // namespace treebuild
