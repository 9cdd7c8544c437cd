// The player's next move and its guarantee. They depend on the position alone: off the tree, the
// search runs on one thread, against budgets of work.
#include "play/play.hpp"

namespace treebuild {

const Node* child_of(const Node& node, int colours) {
    for (const Node& child : node.children)
        if (child.feedback == colours) return &child;
    return nullptr;
}

Stored::Stored(Words& words, const Rules& played, const Value& tree)
    : same_game(!tree["game"].given()),
      proven(tree["proven"].flag()),
      missed_proven(tree["missed_proven"].flag()) {
    const Rules compiled = same_game ? played : Rules(words, tree["game"]);
    const Ids ids = compiled.accepted();
    root = unflatten(tree["nodes"], {ids.begin(), ids.end()});
    same_mode = compiled.mode == played.mode;
}

const Node* Stored::node_after(const Rows& rows) const {
    const Node* node = same_game ? &root : nullptr;
    for (Row row : rows)
        node = node && node->guess == row.word ? child_of(*node, row.colours) : nullptr;
    return node;
}

namespace {

constexpr Work kFitBudget = 200 * kWorkPerSecond;    // To find any plan that keeps the promise.
constexpr Work kHardFitBudget = 4 * kWorkPerSecond;  // Outside normal mode, proofs take far longer.
constexpr Work kBudget = 120'000'000;                // Then to find a better one.
constexpr std::size_t kMostPlans = 64;

// What to plan for, from the whole promise down to the best chance. The last has no cap.
std::vector<Rules> attempts(const Rules& rules, Rules rest, int played) {
    const auto take_chances = [&] {
        rest.within = std::max(rules.limit() - played, 0);
        rest.cap = 0, rest.aim = rest.within ? Aim::wins : Aim::mean;
        rest.lift_promise();
    };
    if (!rules.weight_of(rest.answers[0])) {
        // Only fallback words are left. The familiar ones are the likelier.
        for (std::size_t i = 0; i < rest.answers.size(); ++i)
            rest.weights[i] = 4 + std::min(rules.words->familiarity[rest.answers[i]], 8);
        rest.aim = Aim::mean, rest.within = 0;
        if (!rules.never_lose) take_chances();
    }
    std::vector<Rules> found{rest};
    if (!rest.promised.empty()) rest.lift_promise(), found.push_back(rest);
    if (rest.cap) take_chances(), found.push_back(rest);
    return found;
}

void relabel(const Engine& engine, Node& node) {
    node.guess = Word(engine.id(node.guess));
    for (Node& child : node.children) relabel(engine, child);
}

Plan replan(Sitting& game, const Rows& rows, const Ids& refused, const Ids& forced) {
    const Rules rest = rest_of(game.rules, rows, refused);
    const Ids fallback = rest.fitting(rest.others, rows);
    const Work fit_budget = rest.mode == Mode::normal ? kFitBudget : kHardFitBudget;
    std::optional<bool> impossible;  // For the whole promise, once that has failed.
    for (const Rules& attempt : attempts(game.rules, rest, int(rows.size()))) {
        Engine engine(game.desk, attempt, true);
        const Order order{engine.words(forced), engine.set(fallback), 0, {kBudget}, fit_budget};
        Compiled made = compile(engine.search(), engine.start, order, engine.gauge);
        heed(made.ending);
        if (made.outcome != Outcome::found) {
            impossible = impossible.value_or(made.outcome == Outcome::no_tree);
            continue;
        }
        relabel(engine, made.tree);
        // A broken promise may be within reach again after the next feedback. Where wins are
        // counted up to the game's end, a miss that must be is a loss that must be.
        return {std::make_shared<Node>(std::move(made.tree)),
                made.ending == Ending::finished && !impossible,
                impossible.value_or(false) || (!attempt.cap && made.bound.first > 0)};
    }
    throw Refusal{"the game is too large to plan from here", "no tree"};
}

// Each word that `node` solves, and its guesses from here.
void solved(const Node& node, std::vector<std::pair<Id, int>>& found, int depth = 1) {
    if (node.wins) found.emplace_back(node.guess, depth);
    for (const Node& child : node.children) solved(child, found, depth + 1);
}

// The tree's branch, else that of the plan before if it is worth following, else a new plan.
Plan plan_for(Sitting& game, const Rows& rows, const Ids& refused, const Ids& forced = {}) {
    const Node* stored = refused.empty() ? game.tree->node_after(rows) : nullptr;
    if (stored && (forced.empty() || forced[0] == stored->guess))
        return {{game.tree, stored}, true, game.tree->missed_proven};

    std::string key;
    for (Row row : rows) key += game.words.text(row) + " ";
    for (Id word : refused) key += game.words.text(word) + "- ";
    for (Id word : forced) key += game.words.text(word) + "+ ";
    if (const auto known = game.plans.find(key); known != game.plans.end()) return known->second;

    std::optional<Plan> plan;
    if (rows.size() > 1 && refused.empty()) {
        const Plan earlier = plan_for(game, first(rows, rows.size() - 1), {});
        const Node* branch = child_of(*earlier.node, rows.back().colours);
        if (earlier.final && earlier.node->guess == rows.back().word && branch)
            plan = {{earlier.node, branch}, true, earlier.impossible};
    }
    if (!plan) plan = replan(game, rows, refused, forced);
    if (game.plans.size() == kMostPlans) game.plans.clear();
    return game.plans[key] = *plan;
}

// Before any row, a tree for other odds gives the figures if it solves today's answers in time.
Plan plan_from_start(Sitting& game, Id opener) {
    const Stored& tree = *game.tree;
    if (!tree.same_game && tree.same_mode && opener == tree.root.guess) {
        std::vector<std::pair<Id, int>> needed;
        solved(tree.root, needed);
        std::size_t in_time = 0;
        for (const auto& [word, guesses] : needed)
            in_time += game.rules.weight_of(word) && !game.rules.is_late(guesses);
        if (in_time == game.rules.answers.size()) return {{game.tree, &tree.root}, true, false};
    }
    return plan_for(game, {}, {}, {opener});
}

// Refuses what cannot have been played.
void check(const Rules& rules, const Rows& rows, const Value& request) {
    const Words& words = *rules.words;
    refuse_rows_after_a_win(words, rows);
    for (std::size_t n = 0; n < rows.size() && !request["any_word"].flag(); ++n)
        if (const auto fault = rules.violation(rows[n].word, first(rows, n)))
            throw Refusal{words.text(rows[n].word) + " is illegal in " + rules.mode_name() +
                          " mode: " + fault->text};
    if (rows.empty() || !words.wins(rows.back()) || request["any_win"].flag()) return;
    if (rules.fitting({rows.back().word}, rows).empty())
        throw Refusal{words.text(rows.back().word) +
                          " would not have given the earlier rows' colours. Mend one of them",
                      "no word"};
}

}  // namespace

Value next(Sitting& game, const Value& request) {
    const Rules& rules = game.rules;
    const Rows rows = game.words.rows(request["rows"]);
    const Ids refused = game.words.add_all(request["refused"]);
    const Ids opener = game.words.add_all(request["opener"]);
    check(rules, rows, request);

    // 1. The plan, and the guesses that it takes for each word.
    const bool won = !rows.empty() && game.words.wins(rows.back());
    const Ids left = won ? Ids{rows.back().word} : rest_of(rules, rows, refused).answers;
    Plan plan{};
    std::vector<std::pair<Id, int>> needed;
    if (won) {
        needed = {{left[0], 0}};
    } else {
        plan = rows.empty() && refused.empty()
                   ? plan_from_start(game, opener.empty() ? game.tree->root.guess : opener[0])
                   : plan_for(game, rows, refused);
        solved(*plan.node, needed);
    }

    // 2. Its figures are for the candidates, and its guarantee for the promised words.
    const bool on_list = rules.weight_of(left[0]).has_value();
    const auto weighs = [&](Id word) { return rules.weight_of(word).value_or(0) > 0; };
    const bool weighted = std::any_of(left.begin(), left.end(), weighs);
    Cost weight = 0, total = 0, losing = 0;
    int worst = 0;
    bool broken = false;
    for (const auto& [word, guesses] : needed) {
        const auto own = rules.weight_of(word);
        const bool late = rules.is_late(rows.size() + guesses);
        broken |= late && (own || rules.never_lose);
        if (on_list && !own) continue;
        const Cost share = weighted ? *own : 1;
        weight += share, total += share * guesses, losing += late ? share : 0;
        worst = std::max(worst, guesses);
    }
    const bool hopeless = plan.impossible || rules.is_late(rows.size() + !won);
    const Value state = record({{"guess", game.words.text(won ? left[0] : plan.node->guess)},
                                {"left", left.size()},
                                {"expected", double(total) / double(weight)},
                                {"worst", worst},
                                {"guarantee", !broken    ? "kept"
                                              : hopeless ? "lost"
                                                         : "unknown"},
                                {"won", won}});
    return record({{"state", state},
                   {"chance_of_losing", double(losing) / double(weight)},
                   {"hopeless", hopeless}});
}

}  // namespace treebuild
