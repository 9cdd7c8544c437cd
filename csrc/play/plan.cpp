// The player's next move and its guarantee. They depend on the position alone: off the tree, the
// search runs on one thread, against budgets of work.
#include <set>

#include "play/play.hpp"

namespace treebuild {
namespace {

// A plan for more words is not followed. To find it again would hold up every later move.
constexpr std::size_t kLargestFollowed = 600;
constexpr std::size_t kMostPlanned = 400'000;  // Words, in all plans that are kept: about 25 MB.

Word forced_word(const Engine& engine, std::optional<Id> opener) {
    return opener ? engine.word(*opener) : kNoWord;
}

// `rest` without the candidates that were given up, unless it has no others.
Rules promised_only(const Rules& rules, Rules rest) {
    const auto unpromised = [&](Id word) { return !rules.promises(word); };
    if (all_of(rest.answers, unpromised)) return rest;
    for (std::size_t i = rest.answers.size(); i-- > 0;) {
        if (!unpromised(rest.answers[i])) continue;
        const Id word = rest.answers[i];
        rest.answers.erase(rest.answers.begin() + i), rest.weights.erase(rest.weights.begin() + i);
        rest.accept(word);
    }
    return rest;
}

SafeGuess find_safe_guess(OpenGame& game, const Rules& rest, std::optional<Id> opener = {}) {
    Engine engine(game.context, rest, true);
    Safe found;
    engine.run(
        [&] { found = safe_guess(engine.search(), engine.start, forced_word(engine, opener)); });
    return safe_guess_of(engine, found);
}

void relabel(const Engine& engine, Node& node) {
    node.guess = Word(engine.id(node.guess));
    for (Node& child : node.children) relabel(engine, child);
}

// Whether the likeliest answer tells all the others, and the `fallback` words, apart. No guess does
// better then, and it wins every tie.
bool settles_at_once(const Rules& rest, const Ids& fallback) {
    const auto heaviest = std::max_element(rest.weights.begin(), rest.weights.end());
    const Id guess = rest.answers[heaviest - rest.weights.begin()];
    std::set<int> seen;
    for (const Ids* words : {&rest.answers, &fallback})
        for (Id word : *words)
            if (rest.words->is_slur[word] || !seen.insert(rest.words->feedback(guess, word)).second)
                return false;
    return *heaviest > 0;
}

Plan replan(OpenGame& game, const Rows& rows, const Ids& refused, std::optional<Id> opener) {
    Rules rest = rest_to_plan(game, rows, refused);
    // An engine for all the guesses takes far longer to make than such a plan does.
    const Ids fitting = rest.fitting(rest.others, rows);
    const bool easy = !opener && settles_at_once(rest, fitting);
    if (easy) rest.others = fitting;
    game.cache.of_last_plan.reset();
    auto own = std::make_unique<Engine>(game.context, rest, true);
    Engine& engine = *own;
    const std::vector<Word> fallback = engine.set(fitting);
    QuickPlan made;
    engine.run([&] {
        made = quick_plan(engine.search(), engine.start, forced_word(engine, opener),
                          set_of(fallback));
    });
    relabel(engine, made.tree);
    // Where there may be more cores, advice is quicker on an engine of its own.
    if (!game.context.resources["cores"].given() && made.exact && !easy)
        game.cache.of_last_plan = std::move(own);
    game.cache.planned += rest.answers.size() + fallback.size();
    const bool final =
        made.exact && !opener && rest.answers.size() + fallback.size() <= kLargestFollowed;
    // A tree with the least total has the least in each branch, so later plans will match it.
    const bool least = made.exact && rest.aim == Aim::mean && game.rules.weight_of(rest.answers[0]);
    return {std::make_shared<Node>(std::move(made.tree)), final, made.settled,
            (final && refused.empty()) || least, safe_guess_of(engine, made.safe)};
}

// Whether the stored tree, which may be for other odds, keeps this game's promise.
bool tree_keeps_promise(const OpenGame& game) {
    const Rules& rules = game.rules;
    std::size_t kept = 0;
    for (const auto& [word, guesses] : solved(game.followed().root))
        kept += rules.promises(word) && !rules.is_late(guesses);
    return game.tree->same_mode && kept == rules.answers.size() + rules.promised.size();
}

// For a move that breaks the promise, or may. `own` is what its plan's search found, if it had one.
// That search was of the move alone if the move is the player's own `opener`.
Guarantee unkept(OpenGame& game, const Rows& rows, const Ids& refused, std::optional<SafeGuess> own,
                 bool opener, const char* why) {
    const auto any = [&]() -> SafeGuess {
        if (game.rules.is_late(rows.size() + 1)) return {true};
        if (rows.empty() && refused.empty() && tree_keeps_promise(game))
            return {true, game.followed().root.guess};
        if (own && !opener) return *own;
        return find_safe_guess(game, promised_only(game.rules, rest_of(game.rules, rows, refused)));
    };
    return guarantee_of(opener && !own->settled ? std::nullopt : std::optional(false), any(), why);
}

Value next_move(OpenGame& game, const Rules& rest, const Rows& rows, const Ids& refused,
                Id opener) {
    // 1. The plan.
    const Rules& rules = game.rules;
    const StoredTree& tree = game.followed();
    const Ids& left = rest.answers;
    const bool won = !rows.empty() && game.words.wins(rows.back());
    const bool starting = rows.empty() && !holds(refused, opener);
    Plan plan{{}, true, true, won, SafeGuess{true}};
    // A tree for other odds still vouches for its opener, which a plan under a promise seldom can.
    const bool vouched =
        rows.empty() && refused.empty() && opener == tree.root.guess && tree_keeps_promise(game);
    if (!won && !(vouched && rules.never_lose && !game.tree_fits()))
        plan = plan_for(game, rows, refused, starting ? std::optional(opener) : std::nullopt);
    if (vouched && !plan.exact) plan = {{game.tree, &tree.root}, false, true, false, {}};

    // 2. Its figures. Later plans will keep to the cap, but not to this one's worst case.
    const Needed needed = won ? Needed{{left[0], 0}} : solved(*plan.node);
    const Outlook seen = outlook(rules, rest, rows.size(), needed);
    const int later = plan.final ? 0 : rules.cap - int(rows.size());
    const std::size_t others = won ? 0 : rules.besides(left, rows, refused).size();
    const bool covers_all = needed.size() == left.size() + others;

    // 3. Whether a broken promise had to be.
    const auto weighs = [&](Id word) { return rules.weight_of(word).value_or(0) > 0; };
    const bool costly = seen.losing && how_many(left, weighs), own_opener = starting && plan.safe;
    const char* why = own_opener && !plan.safe->word            ? "opener"
                      : rules.aim == Aim::wins && !costly       ? "objective"
                      : !plan.safe && rows.size() < tree.forced ? "forced"
                                                                : "search";
    const Guarantee guarantee = seen.assurance == Assurance::promised_words
                                    ? Guarantee{}
                                    : unkept(game, rows, refused, plan.safe, own_opener, why);
    return record({{"guess", game.words.text(won ? left[0] : plan.node->guess)},
                   {"left", left.size()},
                   {"others", others},
                   {"expected", double(seen.total) / double(seen.weight)},
                   {"estimated", !plan.exact},
                   {"worst", std::max(seen.worst, later)},
                   {"worst_of_all", when(covers_all, std::max(seen.worst_of_all, later))},
                   {"at_risk", seen.at_risk},
                   {"chance_of_losing", double(seen.losing) / double(seen.weight)}}) +
           guarantee.fields(game.words) + record({{"won", won}});
}

}  // namespace

Rules rest_to_plan(OpenGame& game, const Rows& rows, const Ids& refused) {
    const Rules& rules = game.rules;
    Rules rest = rest_of(rules, rows, refused);
    if (!rules.weight_of(rest.answers[0])) {
        // Only fallback words are left. The familiar ones are the likelier.
        for (std::size_t i = 0; i < rest.answers.size(); ++i)
            rest.weights[i] = 4 + std::min(rules.words->familiarity[rest.answers[i]], 8);
        if (rest.cap || !rest.within) rest.aim = Aim::mean, rest.within = 0;
        // Those that were given up count as long as they cost no other word.
        const Rules fewer = promised_only(rules, rest);
        if (fewer.answers != rest.answers && !find_safe_guess(game, rest).word) rest = fewer;
    }
    return rest;
}

Plan plan_for(OpenGame& game, const Rows& rows, const Ids& refused, std::optional<Id> opener) {
    // The tree's first word stands in for one that was refused.
    if (rows.empty() && !opener && !holds(refused, game.followed().root.guess))
        opener = game.followed().root.guess;
    const Node* stored = game.tree_node(rows, refused);
    if (stored && opener.value_or(stored->guess) == stored->guess)
        return {{game.tree, stored}, true, true, true, {}};

    std::string key;
    for (Row row : rows) key += game.words.text(row) + " ";
    for (Id word : refused) key += game.words.text(word) + "- ";
    if (opener) key += game.words.text(*opener) + "+ ";
    if (const auto known = game.cache.plans.find(key); known != game.cache.plans.end())
        return known->second;

    std::optional<Plan> plan;
    const Rows before = first(rows, rows.size() - 1);
    if (rows.size() > 1 && refused.empty() &&
        game.rules.fitting(game.rules.accepted(), before).size() <= kLargestFollowed) {
        const Plan earlier = plan_for(game, before, {});
        const Node* branch = earlier.node->child(rows.back().colours);
        if (earlier.final && earlier.node->guess == rows.back().word && branch)
            plan = {{earlier.node, branch}, true, true, true, {}};
    }
    if (!plan) plan = replan(game, rows, refused, opener);
    if (++game.cache.planned > kMostPlanned) game.cache.plans.clear(), game.cache.planned = 0;
    return game.cache.plans[key] = *plan;
}

Id players_move(OpenGame& game, const Rows& rows, const Ids& refused) {
    if (rows.empty() && !holds(refused, game.followed().root.guess))
        return game.followed().root.guess;
    return plan_for(game, rows, refused).node->guess;
}

Value next(OpenGame& game, const Value& request) {
    const Ids openers = game.words.add_all(request["opener"]);
    const Rules rest = checked_rest(game, request, request["any_word"].flag());
    return next_move(game, rest, game.words.rows(request["rows"]),
                     game.words.add_all(request["refused"]),
                     openers.empty() ? game.followed().root.guess : openers[0]);
}

Value opening_guarantee(OpenGame& game, const Value& request) {
    const Rules& rules = game.rules;
    const Id opener = game.words.add(request["opener"].text());
    Guarantee guarantee;
    if (opener != game.followed().root.guess || !tree_keeps_promise(game)) {
        // Only the plan tells whether the objective passes up answers that weigh nothing.
        if (!rules.cap && holds(rules.weights, 0))
            return next_move(game, rest_of(rules, {}), {}, {}, opener);
        if (const SafeGuess own = find_safe_guess(game, rules, opener); !own.word)
            guarantee = unkept(game, {}, {}, own, true, "opener");
    }
    // Each later move is planned afresh, so a plan could say no less than the cap.
    return guarantee.fields(game.words) +
           record({{"worst", when(rules.cap && guarantee.kind == Guarantee::kKept, rules.cap)}});
}

}  // namespace treebuild
