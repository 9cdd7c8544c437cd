#include "search/constrained.hpp"

#include "search/killers.hpp"

namespace treebuild {

// A beam's value without the constraints is no bound on its value with them.
static bool relaxes(const Search& search, const Position& at) {
    return at.policy.is_exact() && search.team.uses(kRelaxation);
}

static LowerBound solve_plain(Search& search, const Position& at, Cost beta) {
    Part part(at);
    search.solve(part, beta);
    return part.known;
}

// A tight cut-off on the total leaves few guesses to try. That is much quicker than to show
// that no guess at all fits.
static bool cut_off_pays(const Search& search, const Position& at) {
    return at.measure() == Measure::total && !counts_wins(at) && relaxes(search, at) &&
           search.team.uses(kWindows);
}

// How far each of the rising cut-offs lies above the total without constraints.
static Cost room_in(const Position& at, int window) {
    Cost room = at.weight / 64 + 1;
    while (window--) room += (room + 1) / 2;
    return room;
}

// False only if `at` has no tree. True says that it has one, unless it has two deadlines.
static bool may_fit(Search& search, const Position& at) {
    const Position all = everyone(search.team, at);
    const Set answers = answers_of(search.game, at);
    return (!at.spare || !answers.size || search.fits(all.with(answers).with_left(at.left))) &&
           search.fits(all);
}

Position reduced(Search& search, const Position& given) {
    const Game& game = search.game;
    const Position at = simplified(game, given);
    const Set answers = answers_of(game, at);
    if (at.measure() != Measure::total || at.within == kNoCap || !answers.size) return at;
    // An answer that weighs nothing may be late even so.
    if (!at.weight_of(answers[answers.size - 1])) return at;
    if (solve_any(search, at.with(search.team.missed), 1).value > 0) return at;
    return simplified(game, tightened(game, at, at.within));
}

LowerBound solve_any(Search& search, const Position& given, Cost beta) {
    const Game& game = search.game;
    if (!answers_of(game, given).size)
        return solve_plain(search, everyone(search.team, given), kNoTree);
    const Position at = reduced(search, given);
    if (is_plain(game, at)) return solve_plain(search, at, beta);

    // A tighter cap may raise what is missed and so lower the total. Nothing carries over here.
    Key key = at.key(game);
    const auto byte = [](int number) { return std::uint64_t(std::max(number, 0) & 255); };
    key ^= random_key(~(problem_id(at) << 24 | byte(at.left) << 16 | byte(at.within) << 8 |
                        byte(at.spare) | std::uint64_t{1} << 56));
    const bool remembers = search.team.uses(kMemo);
    LowerBound known;
    if (remembers && search.team.memo.find(key, 1, known) && (known.exact || known.value >= beta))
        return known;

    const Work start = search.meter.work;
    const Cost proved = known.value;
    const Position loose = relaxed(game, at);
    known = {size_bound(loose), kNoWord, false};
    if (beta < kNoTree && relaxes(search, at)) known.value = search.total(loose, beta);
    if (known.value < beta) known = ConstrainedTurn(search, at).minimise(beta, proved);
    if (remembers) search.team.memo.store(key, 1, known, search.meter.work - start);
    return known;
}

Cost sum_any(Search& search, const std::vector<Position>& parts, Cost settled, Cost beta) {
    const Game& game = search.game;
    std::vector<Part> loose, all, deferred;
    struct Open {
        Position at;
        int place;  // In `loose`, or -1.
        Cost value = 0;
    };
    std::vector<Open> open;
    for (const Position& part : parts) {
        const Position at = simplified(game, part);
        const bool plain = is_plain(game, at), answers = answers_of(game, at).size;
        const bool bounded = plain || (answers && relaxes(search, at));
        if (!plain)
            (beta < kNoTree && answers && cut_off_pays(search, at) ? deferred : all)
                .emplace_back(everyone(search.team, at));
        if (!plain && answers) open.push_back({at, bounded ? int(loose.size()) : -1});
        if (bounded) loose.emplace_back(relaxed(game, at));
    }

    // 1. The answers alone, and whether every word fits. With no cut-off, the second is quicker.
    if (beta == kNoTree && search.sum(all, 0, kNoTree)) return kNoTree;
    Cost total = search.sum(loose, settled, beta);
    if (total >= beta) return total;
    for (const Part& part : deferred)
        if (family_bound(search, part.at)) return kNoTree;
    if (search.sum(all, 0, kNoTree)) return kNoTree;

    // Searches a part against `cutoff`, and what the others leave of beta. True once beta is
    // reached.
    const auto refuted_by = [&](Open& part, Cost cutoff) {
        const Cost others = total - part.value;
        cutoff = std::min(cutoff, beta == kNoTree ? beta : beta - others);
        if (part.value < cutoff) part.value = solve_any(search, part.at, cutoff).value;
        return (total = plus(others, part.value)) >= beta;
    };
    for (Open& part : open) part.value = part.place < 0 ? 0 : loose[part.place].known.value;
    std::reverse(open.begin(), open.end());

    // 2. The first of a part's rise is far cheaper to prove than the last, and cheapest where most
    // of its words are answers. So those go first, and all rise in step.
    if (beta < kNoTree && !open.empty() && cut_off_pays(search, open[0].at) &&
        open[0].at.left >= search.team.threshold(5)) {
        sort_by(open, [](const Open& part) { return -double(part.at.weight) / part.at.set.size; });
        for (int window = 0; window < 5; ++window)
            for (Open& part : open)
                if (refuted_by(part, loose[part.place].known.value + room_in(part.at, window)))
                    return total;
    }

    // 3. Their values.
    for (Open& part : open)
        if (refuted_by(part, kNoTree)) break;
    return total;
}

ConstrainedTurn::ConstrainedTurn(Search& search, const Position& position)
    : Contest(search, position),
      relaxed_(relaxed(search.game, at)),
      relaxing_(relaxes(search, at)) {
    floor_ = size_bound(relaxed_);
    if (counts_misses()) missed_ = solve_any(search, at.with(search.team.missed));
}

Cost ConstrainedTurn::value_of(Search& search, Word guess, Cost beta, const Cells* cells) const {
    const Game& game = search.game;
    const Objective& missed = search.team.missed;
    if (relaxing_ && tells(game, relaxed_.set, guess)) {
        const Position late = relaxed_.with(missed).with_left(at.within);
        if (counts_misses() && search.play(late, guess, missed_.value + 1, cells) > missed_.value)
            return kNoTree;
        if (const Cost least = beta < kNoTree ? search.play(relaxed_, guess, beta, cells) : 0;
            least >= beta)
            return least;
    }

    search.count_node();
    search.meter.work += 2 * Work(at.set.size);
    const Search::Lent split(search, at, guess, Split::kAllParts);
    if (at.left < 1 || (!split->splits() && !split->wins)) return kNoTree;
    const auto sum = [&](const Objective& objective, Cost cutoff) {
        const auto parts =
            mapped(split->parts, [&](const Part& p) { return p.at.with(objective); });
        const Cost cost = guess_cost(relaxed(game, at.with(objective)), guess, split->wins);
        return sum_any(search, parts, cost, cutoff);
    };
    // The trees that miss least are those whose every guess keeps that least within reach.
    if (counts_misses() && sum(missed, missed_.value + 1) > missed_.value) return kNoTree;
    return sum(*at.objective, beta);
}

// Those that tell something about the answers, and could cost less than `cutoff`.
std::vector<Choice> ConstrainedTurn::telling_choices(const Table* table, Cost cutoff) {
    const Position whole = relaxed_.with(table);
    std::vector<Choice> choices;
    if (at.policy.is_beam()) {
        const Position all = everyone(search_.team, at);
        const bool promised = has_promised(search_.game, at);
        auto guesses =
            safe_guesses(search_, whole, promised ? all : all.with_left(kNoCap), at.policy.width);
        if (guesses.empty()) guesses = safe_guesses(search_, all, all, 1);
        for (Word guess : guesses) choices.push_back({0, guess});
    } else if (whole.set.size == 1) {
        choices = {{0, whole.set[0]}};
    } else if (counts_misses() && at.within == 2) {
        choices = search_.scanner.choices(whole.with(search_.team.missed).with_left(2),
                                          missed_.value + 1);
        for (Choice& choice : choices) choice.bound = 0;
    } else {
        choices = search_.scanner.choices(whole, cutoff);
    }
    Alike(search_.team, at).thin(choices);
    return choices;
}

// Those that split only the promised words. They spend a guess and leave the answers as they were.
std::vector<Choice> ConstrainedTurn::other_choices(const Table* table, Cost cutoff) {
    const Cost least = plus(guess_cost(relaxed_, kNoWord, false), floor_);
    std::vector<Choice> choices;
    if (least >= cutoff || at.policy.is_beam() || !has_promised(search_.game, at)) return choices;
    for (const Choice& choice :
         search_.scanner.choices(everyone(search_.team, at).with(table), kNoTree))
        if (!tells(search_.game, relaxed_.set, choice.guess))
            choices.push_back({least, choice.guess});
    Alike(search_.team, at).thin(choices);
    return choices;
}

void ConstrainedTurn::make_table(std::size_t choices) {
    const Team& team = search_.team;
    const int size = relaxed_.set.size;
    if (answers_table_ || !relaxing_ || choices < team.threshold(64u) ||
        size < team.threshold(12, 3) || size > kLargestTabled)
        return;
    if ((answers_table_ = search_.make_table(relaxed_))) relaxed_.table = answers_table_.get();
}

void ConstrainedTurn::try_choices(std::vector<Choice> choices) {
    const Team& team = search_.team;
    const Position all = everyone(team, at);
    if (relaxed_.set.size >= team.threshold(40) && at.measure() == Measure::total)
        search_.entropy.reorder(relaxed_, choices.data(),
                                std::min<std::size_t>(choices.size(), 64));

    // 1. One by one, learning what must be broken up, until there is a cut-off.
    Killers killers(search_, all);
    const bool learn =
        team.uses(kKillers) && all.left >= 3 && all.left != kNoCap && !counts_misses();
    if (learn && choices.size() >= team.threshold(5u)) killers.recall();
    std::size_t done = 0;
    for (; done < choices.size() && undecided(); ++done) {
        if (done >= team.threshold(16u, 1u) && (best_ < kNoTree || !learn)) break;
        if (done == team.threshold(16u)) make_table(choices.size() - done);
        if (killers.rule_out(choices[done].guess)) continue;
        attempt(search_, choices[done]);
        if (learn && choices[done].bound == kNoTree) killers.learn(choices[done].guess);
    }

    // 2. The rest, on every free thread.
    const auto closed = [&](const Choice& c) {
        return c.bound >= best_ || killers.rule_out(c.guess);
    };
    Choice* const rest = choices.data() + done;
    Choice* const end = std::remove_if(rest, choices.data() + choices.size(), closed);
    if (!undecided() || rest == end) return;
    make_table(end - rest);
    attempt_all(relaxed_, rest, end);
}

bool ConstrainedTurn::try_under(Cost cutoff) {
    best_ = cutoff;
    // The constraints seldom bind, so the best guess without them usually meets the floor.
    for (Choice hint : {Choice{floor_, hint_}, Choice{floor_, missed_.hint}})
        if (hint.guess != kNoWord) attempt(search_, hint);
    const int size = at.set.size;
    if (undecided() && relaxing_ && has_promised(search_.game, at) &&
        size >= search_.team.threshold(30, 4) && at.left >= search_.team.threshold(4))
        take_table(everyone(search_.team, at));
    if (undecided()) try_choices(telling_choices(at.table, best_));
    if (undecided()) try_choices(other_choices(at.table, best_));
    return best_guess_ != kNoWord;
}

LowerBound ConstrainedTurn::minimise(Cost beta, Cost proved) {
    if (relaxing_) {
        const LowerBound loose = solve_plain(search_, relaxed_, beta);
        floor_ = loose.value, hint_ = loose.hint;
    }
    if (floor_ >= beta) return {floor_, kNoWord, floor_ == kNoTree};

    if (missed_.value == kNoTree) return missed_;

    // Any cut-off gives true bounds. Rising ones meet the guesses in the order of their totals.
    if (cut_off_pays(search_, at) && at.left >= search_.team.threshold(4)) {
        if (family_bound(search_, everyone(search_.team, at))) return {kNoTree, kNoWord, true};
        for (int window = 0; room_in(at, window) <= at.weight / 2 + 1; ++window) {
            const Cost room = room_in(at, window);
            if (floor_ + room <= proved) continue;
            if (try_under(std::min(floor_ + room, beta))) return {best_, best_guess_, true};
            if (floor_ + room >= beta) return {beta, kNoWord, false};
        }
    }
    if (!may_fit(search_, at)) return {kNoTree, kNoWord, true};
    const bool found = try_under(beta);
    return {best_, best_guess_, found || beta == kNoTree};
}

Word ConstrainedTurn::first_reaching(Cost value, bool avoided) {
    const Game& game = search_.game;
    std::vector<std::uint32_t> ranks;
    const Position answers = at.with(relaxed_.set);
    for (const auto& choices : {telling_choices(search_.team.root.get(), value + 1),
                                other_choices(search_.team.root.get(), value + 1)})
        for (const Choice& choice : choices)
            if (game.is_avoided[choice.guess] == avoided)
                ranks.push_back(answers.tie_rank(game, choice.guess));
    std::sort(ranks.begin(), ranks.end());
    const bool staged = has_promised(game, at) && at.policy.is_exact();
    const Cost floor = staged ? search_.total(relaxed_) : 0;
    std::vector<std::pair<Cost, std::uint32_t>> later;
    for (std::size_t i = 0; i < ranks.size(); ++i) {
        if (i == 16) make_table(ranks.size() - i);
        const Word guess = Word(ranks[i]);
        Cost loose = floor;
        if (staged)
            loose =
                tells(game, relaxed_.set, guess) ? search_.play(relaxed_, guess, value + 1) : value;
        if (loose == floor && value_of(search_, guess, value + 1) == value) return guess;
        if (loose > floor && loose <= value) later.emplace_back(loose, ranks[i]);
    }
    std::sort(later.begin(), later.end());
    for (const auto& [loose, rank] : later)
        if (value_of(search_, Word(rank), value + 1) == value) return Word(rank);
    return kNoWord;
}

}  // namespace treebuild
