// The player's next move and its guarantee. They depend on the position alone: off the tree, the
// search runs on one thread, against budgets of work.
#include "play/play.hpp"

namespace treebuild {

const Node* child_of(const Node& node, int colours) {
    for (const Node& child : node.children)
        if (child.feedback == colours) return &child;
    return nullptr;
}

StoredTree::StoredTree(WordTable& words, const Rules& played, const Value& tree)
    : same_game(!tree["game"].given()), forced(tree["forced"].integer()) {
    const Rules compiled = same_game ? played : Rules(words, tree["game"]);
    const Ids ids = compiled.accepted();
    root = unflatten(tree["nodes"], {ids.begin(), ids.end()});
    same_mode = compiled.mode == played.mode;
}

const Node* StoredTree::node_after(const Rows& rows) const {
    const Node* node = same_game ? &root : nullptr;
    for (Row row : rows)
        node = node && node->guess == row.word ? child_of(*node, row.colours) : nullptr;
    return node;
}

namespace {

// A plan for more words is not followed. To find it again would hold up every later move.
constexpr std::size_t kLargestFollowed = 600;
constexpr std::size_t kMostPlans = 64;

// Runs a step of the planner on these rules.
template <class Step>
void with_engine(OpenGame& game, const Rules& rules, Step step) {
    Engine engine(game.context, rules, true);
    heed(game.context.control.run({}, [&] { step(engine); }));
}

Plan::Check as_check(const Engine& engine, Safe safe) {
    if (safe.value_or(kNoWord) == kNoWord) return {safe.has_value(), {}};
    return {true, engine.id(*safe)};
}

Word forced_word(const Engine& engine, std::optional<Id> opener) {
    return opener ? engine.word(*opener) : kNoWord;
}

// `rest` without the candidates that were given up, unless it has no others.
Rules promised_only(const Rules& rules, Rules rest) {
    const auto unpromised = [&](Id word) { return !rules.promises(word); };
    if (std::all_of(rest.answers.begin(), rest.answers.end(), unpromised)) return rest;
    for (std::size_t i = rest.answers.size(); i-- > 0;) {
        if (!unpromised(rest.answers[i])) continue;
        const Id word = rest.answers[i];
        rest.answers.erase(rest.answers.begin() + i), rest.weights.erase(rest.weights.begin() + i);
        rest.accept(word);
    }
    return rest;
}

Plan::Check check_promise(OpenGame& game, const Rules& rest, std::optional<Id> opener = {}) {
    Plan::Check found{};
    with_engine(game, rest, [&](Engine& engine) {
        found = as_check(engine,
                         safe_guess(engine.search(), engine.start, forced_word(engine, opener)));
    });
    return found;
}

void relabel(const Engine& engine, Node& node) {
    node.guess = Word(engine.id(node.guess));
    for (Node& child : node.children) relabel(engine, child);
}

void add_solved(const Node& node, Needed& found, int depth) {
    if (node.wins) found.emplace_back(node.guess, depth);
    for (const Node& child : node.children) add_solved(child, found, depth + 1);
}

}  // namespace

Needed solved(const Node& node) {
    Needed found;
    add_solved(node, found, 1);
    return found;
}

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
        if (fewer.answers != rest.answers && !check_promise(game, rest).safe) rest = fewer;
    }
    return rest;
}

static Plan replan(OpenGame& game, const Rows& rows, const Ids& refused, std::optional<Id> opener) {
    const Rules rest = rest_to_plan(game, rows, refused);
    const Ids fallback = rest.fitting(rest.others, rows);
    Plan plan{};
    with_engine(game, rest, [&](Engine& engine) {
        QuickPlan made = quick_plan(engine.search(), engine.start, forced_word(engine, opener),
                                    set_of(engine.set(fallback)), engine.on_progress);
        relabel(engine, made.tree);
        const bool final =
            made.exact && !opener && rest.answers.size() + fallback.size() <= kLargestFollowed;
        // A tree with the least total has the least in each branch, so later plans will match it.
        const bool least =
            made.exact && rest.aim == Aim::mean && game.rules.weight_of(rest.answers[0]);
        plan = {std::make_shared<Node>(std::move(made.tree)), final, made.settled,
                (final && refused.empty()) || least, as_check(engine, made.safe)};
    });
    return plan;
}

Plan plan_for(OpenGame& game, const Rows& rows, const Ids& refused, std::optional<Id> opener) {
    const Node* stored = game.tree && refused.empty() ? game.tree->node_after(rows) : nullptr;
    if (stored && opener.value_or(stored->guess) == stored->guess)
        return {{game.tree, stored}, true, true, true, {}};

    std::string key;
    for (Row row : rows) key += game.words.text(row) + " ";
    for (Id word : refused) key += game.words.text(word) + "- ";
    if (opener) key += game.words.text(*opener) + "+ ";
    if (const auto known = game.plans.find(key); known != game.plans.end()) return known->second;

    std::optional<Plan> plan;
    const Rows before = first(rows, rows.size() - 1);
    if (rows.size() > 1 && refused.empty() &&
        game.rules.fitting(game.rules.accepted(), before).size() <= kLargestFollowed) {
        const Plan earlier = plan_for(game, before, {});
        const Node* branch = child_of(*earlier.node, rows.back().colours);
        if (earlier.final && earlier.node->guess == rows.back().word && branch)
            plan = {{earlier.node, branch}, true, true, true, {}};
    }
    if (!plan) plan = replan(game, rows, refused, opener);
    if (game.plans.size() >= kMostPlans) game.plans.clear();
    return game.plans[key] = *plan;
}

namespace {

// Whether the stored tree, which may be for other odds, keeps this game's promise.
bool tree_keeps_promise(const OpenGame& game) {
    const Rules& rules = game.rules;
    std::size_t kept = 0;
    for (const auto& [word, guesses] : solved(game.tree->root))
        kept += rules.promises(word) && !rules.is_late(guesses);
    return game.tree->same_mode && kept == rules.answers.size() + rules.promised.size();
}

// The guarantee of a plan that breaks the promise, and a word that would keep it. With an own
// `opener`, the plan's check is of that.
Value unkept(OpenGame& game, const Rows& rows, const Ids& refused, std::optional<Plan::Check> check,
             bool opener, const char* why) {
    const bool doubtful = opener && !check->settled;
    if (game.rules.is_late(rows.size() + 1))
        check = {true, {}};
    else if (rows.empty() && refused.empty() && tree_keeps_promise(game))
        check = {true, game.tree->root.guess};
    else if (!check || opener)
        check = check_promise(game, promised_only(game.rules, rest_of(game.rules, rows, refused)));
    const char* guarantee = !check->settled ? "unknown"
                            : !check->safe  ? "lost"
                            : doubtful      ? "unknown"
                                            : "waived";
    return record({{"guarantee", guarantee},
                   {"instead", check->safe ? game.words.text(*check->safe) : Value()},
                   {"why", when(check->safe.has_value(), why)}});
}

}  // namespace

Id players_move(OpenGame& game, const Rows& rows, const Ids& refused) {
    if (rows.empty() && refused.empty()) return game.tree->root.guess;
    return plan_for(game, rows, refused).node->guess;
}

Value keeps(OpenGame& game, const Value& request) {
    const Id opener = game.words.add(request["opener"].text());
    const Value kept = record({{"guarantee", "kept"}, {"instead", {}}, {"why", {}}});
    if (opener == game.tree->root.guess && tree_keeps_promise(game)) return kept;
    // Only the plan tells whether the objective passes up answers that weigh nothing.
    if (const Rules& rules = game.rules;
        !rules.cap && std::count(rules.weights.begin(), rules.weights.end(), 0)) {
        const Value move = next(game, request);
        return record(
            {{"guarantee", move["guarantee"]}, {"instead", move["instead"]}, {"why", move["why"]}});
    }
    const Plan::Check check = check_promise(game, game.rules, opener);
    return check.safe ? kept : unkept(game, {}, {}, check, true, "opener");
}

Value next(OpenGame& game, const Value& request) {
    const Rules& rules = game.rules;
    const Rows rows = game.words.rows(request["rows"]);
    const Ids refused = game.words.add_all(request["refused"]);
    const Ids openers = game.words.add_all(request["opener"]);
    check(game, request);

    // 1. The plan, and the guesses that it takes for each word.
    const bool won = !rows.empty() && game.words.wins(rows.back());
    const bool starting = rows.empty() && refused.empty();
    const Ids left = won ? Ids{rows.back().word} : rest_of(rules, rows, refused).answers;
    const std::size_t others = won ? 0 : rules.besides(left, rows, refused).size();
    const Id opener = openers.empty() ? game.tree->root.guess : openers[0];
    Plan plan{{}, true, true, won, Plan::Check{true, {}}};
    // A tree for other odds still vouches for its opener, which a plan under a promise seldom can.
    const bool vouched = starting && opener == game.tree->root.guess && tree_keeps_promise(game);
    if (!won && !(vouched && rules.never_lose && !game.tree->same_game))
        plan = plan_for(game, rows, refused, starting ? std::optional(opener) : std::nullopt);
    if (vouched && !plan.exact) plan = {{game.tree, &game.tree->root}, false, true, false, {}};
    const Needed needed = won ? Needed{{left[0], 0}} : solved(*plan.node);

    // 2. Its figures are for the candidates, and its guarantee for the promised words.
    const bool on_list = rules.weight_of(left[0]).has_value();
    const auto weighs = [&](Id word) { return rules.weight_of(word).value_or(0) > 0; };
    const bool weighted = std::any_of(left.begin(), left.end(), weighs);
    Cost weight = 0, total = 0, losing = 0;
    int worst = 0, worst_of_all = 0, at_risk = 0;
    bool broken = false, costly = false;
    for (const auto& [word, guesses] : needed) {
        const auto own = rules.weight_of(word);
        const bool late = rules.is_late(rows.size() + guesses);
        at_risk += late, broken |= late && rules.promises(word), costly |= late && weighs(word);
        worst_of_all = std::max(worst_of_all, guesses);
        if (on_list && !own) continue;
        const Cost share = weighted ? *own : 1;
        weight += share, total += share * guesses, losing += late ? share : 0;
        worst = std::max(worst, guesses);
    }
    // The plans that take this one's place will keep to the cap, but not to its worst case.
    if (!plan.final && !won) {
        worst = std::max(worst, rules.cap - int(rows.size()));
        worst_of_all = std::max(worst_of_all, worst);
    }

    // 3. Whether a broken promise had to be.
    const bool own_opener = starting && plan.check;
    const char* why = own_opener && !plan.check->safe                  ? "opener"
                      : rules.aim == Aim::wins && !costly              ? "objective"
                      : !plan.check && rows.size() < game.tree->forced ? "forced"
                                                                       : "search";
    const Value verdict =
        broken ? unkept(game, rows, refused, plan.check, own_opener, why) : Value();
    return record({{"guess", game.words.text(won ? left[0] : plan.node->guess)},
                   {"left", left.size()},
                   {"others", others},
                   {"expected", double(total) / double(weight)},
                   {"estimated", !plan.exact},
                   {"worst", worst},
                   {"worst_of_all", when(needed.size() == left.size() + others, worst_of_all)},
                   {"at_risk", at_risk},
                   {"chance_of_losing", double(losing) / double(weight)},
                   {"guarantee", broken ? verdict["guarantee"] : "kept"},
                   {"instead", verdict["instead"]},
                   {"why", verdict["why"]},
                   {"won", won}});
}

}  // namespace treebuild
