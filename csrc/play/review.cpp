// Grades a played game, move by move: against the player if there is a tree, and else against the
// exact optimum.
#include "play/review.hpp"

namespace treebuild {
namespace {

// An unknown word is often a slip that tells next to nothing, and to grade it exactly would be to
// find a best opener. So around one, positions of this size get a top-k search.
constexpr std::size_t kLarge = 500;

// A good opener for those who cannot wait for the proven best.
Opener quick_opener(RequestContext& context, const Rules& rules) {
    Engine engine(context, rules);
    Ranking ranking;
    ranking.top = 1, ranking.guesses = engine.words(rules.accepted());
    sort_best_first(engine.search(), engine.start, ranking);
    ranking.guesses = first(ranking.guesses, 30);
    const auto results = engine.rank(engine.start.with(Policy::beam(5)), ranking);
    const ScoredGuess best = least_by(results, [&](const ScoredGuess& r) {
        return std::pair(r.exact ? r.score : Score::none(), engine.text(r.guess));
    });
    if (best.score.is_none())
        return {engine.id(ranking.guesses[0]),
                "its entropy and part count, as a top-k search found no tree"};
    return {engine.id(best.guess),
            "a top-5 search of the " + grouped(results.size()) + " most promising openers"};
}

// What the first move is measured against. The player opens with the tree's word in any mode.
Opener best_opener(OpenGame& game, const Value& request) {
    if (game.tree) return {game.tree->root.guess, "the tree in use"};
    if (request["opener"].given())
        return {game.words.add(request["opener"].text()), request["source"].text()};
    if (!game.cache.quick_opener) game.cache.quick_opener = quick_opener(game.context, game.rules);
    return *game.cache.quick_opener;
}

// The accepted word that is fewest slips away, where two tiles swapped are one; then the likeliest.
Id nearest_to(const Rules& rules, Id typed) {
    const WordTable& words = *rules.words;
    const std::uint32_t* own = words.tiles(typed);
    return least_by(rules.accepted(), [&](Id word) {
        const std::uint32_t* other = words.tiles(word);
        int slips = 0;
        for (int i = 0; i < words.length; ++i) {
            if (own[i] == other[i]) continue;
            ++slips;
            i += i + 1 < words.length && own[i] == other[i + 1] && own[i + 1] == other[i];
        }
        return std::tuple(bool(words.is_slur[word]), slips, -rules.weight_of(word).value_or(-1),
                          -words.familiarity[word]);
    });
}

// Where one position is graded. It counts its own work, and stops when the review must.
struct GradingTask {
    explicit GradingTask(OpenGame& of) : game(context, of) {
        context.resources = of.context.resources;
        context.control.pulse = [&of] { of.context.control.spend(0); };
    }

    RequestContext context;
    OpenGame game;
    std::optional<PositionGrader> grader;
    std::optional<Grade> grade;
};

class Reviewer {
public:
    Reviewer(OpenGame& game, const Value& request)
        : game_(game), rules_(game.rules), rows_(game.words.rows(request["rows"])) {
        if (request["secret"].given()) secret = game.words.add(request["secret"].text());
        for (Id word : game.words.add_all(request["refused"]))
            if (word != secret && !holds(words_of(rows_), word)) refused_.push_back(word);

        if (!secret) rest_of(rules_, rows_, refused_);
        Ids fitting = candidates({});
        for (std::size_t n = 0; n < rows_.size(); ++n) {
            const Rows so_far = first(rows_, n + 1);
            const Row row = rows_[n];
            const bool won = game.words.wins(row),
                       listed = rules_.weight_of(fitting[0]).has_value();
            const Ids before = std::exchange(fitting, candidates(so_far));
            moves.push_back({row,
                             before,
                             fitting.size(),
                             won ? 0 : rules_.besides(fitting, so_far, refused_).size(),
                             how_many(so_far, [&](Row r) { return r.word == row.word; }) > 1,
                             listed && !rules_.weight_of(fitting[0]),
                             {},
                             {}});
            if (!rules_.accepts(row.word)) moves.back().nearest = nearest_to(rules_, row.word);
        }
    }

    // From the last move back, since the small positions are the quick ones. The player's searches
    // have one thread each, so two positions can be graded at once.
    void grade(const Value& request) {
        std::vector<Ids> known;  // What had been refused at each move.
        for (std::size_t n = 0; n <= rows_.size(); ++n)
            known.push_back(refused_by(first(rows_, n), n ? known.back() : Ids{}));
        const Value given = game_.context.resources;
        const auto threads = given[given["threads"].given() ? "threads" : "cores"].integer();
        const std::size_t count = rows_.size() + !game_.words.wins(rows_.back());
        std::vector<std::unique_ptr<GradingTask>> tasks(count + 1);
        std::size_t done = count;  // The positions from here on.
        std::mutex mutex;
        const auto take = [&](std::size_t at) {
            std::unique_lock<std::mutex> lock(mutex);
            auto task = std::make_unique<GradingTask>(game_);
            lock.unlock();
            measure(*task, at, known[at], request);
            lock.lock();
            game_.cache.plans.merge(task->game.cache.plans);
            for (tasks[at] = std::move(task); done && tasks[done - 1]; tasks[done--].reset()) {
                auto grade = tasks[done - 1]->grade;
                if (!grade) continue;
                PositionGrader* const after = tasks[done] ? &*tasks[done]->grader : nullptr;
                grade->luck = grade->mean - 1 - (after ? after->mean(grade->assurance) : 0);
                if (tasks[done - 1]->grader->mean_is_estimated() ||
                    (after && after->mean_is_estimated()))
                    grade->precision = std::max(grade->precision, Precision::luck_estimated);
                moves[done - 1].grade = grade;
                game_.context.show({"moves", rows_.size() + 1 - done, rows_.size()});
            }
        };
        // The later plans follow from one another, so one thread makes them all.
        Pool(game_.tree && threads > 1 ? 2 : 1).for_each(0, 3, [&](int, std::size_t part) {
            for (std::size_t at = count; at-- > 0;)
                if (std::min<std::size_t>(at, 2) == 2 - part) take(at);
        });
        if (!game_.tree && moves[0].grade->comparison == Comparison::better)
            opener = {rows_[0].word, "your own opener, which beats the one from " + opener.source};
        if (secret)
            path = game_.tree ? players_path(known) : optimal_path(tasks[0]->grader->engine());
    }

    std::optional<Id> secret;
    std::vector<ReviewedMove> moves;
    Opener opener{};
    Ids path;

private:
    // Where no word of the lists fits, the secret is the only one that is known to.
    bool any_fits(const Rows& rows) const {
        return !rules_.fitting(rules_.accepted(), rows, refused_).empty();
    }
    Ids candidates(const Rows& rows) const {
        const Ids answers = rules_.fitting(rules_.answers, rows, refused_);
        if (!answers.empty()) return answers;
        return any_fits(rows) ? rules_.fitting(rules_.others, rows, refused_) : Ids{*secret};
    }

    // Words are refused in their order, but when is not recorded. It is when the player suggests
    // one, or as soon as that makes its suggestion the word that was played.
    Ids refused_by(const Rows& rows, Ids known) {
        const std::size_t n = rows.size();
        if (known.size() == refused_.size() || (n && game_.words.wins(rows.back())) ||
            !any_fits(rows))
            return known;
        while (holds(refused_, players_move(game_, rows, known)) && known != refused_)
            known = first(refused_, known.size() + 1);
        for (std::size_t count = known.size(); n < rows_.size() && count <= refused_.size();
             ++count)
            if (players_move(game_, rows, first(refused_, count)) == rows_[n].word)
                return first(refused_, count);
        return known;
    }

    // The yardstick knows only the lists. A word that they lack joins them to be measured.
    void measure(GradingTask& task, std::size_t n, const Ids& refused, const Value& request) {
        const Rows rows = first(rows_, n);
        const bool playing = game_.tree && any_fits(rows);
        Rules rest = playing ? rest_to_plan(task.game, rows, refused) : rules_.after(rows, refused);
        if (rest.answers.empty()) rest.answers = {*secret}, rest.weights = {1};
        if (n < rows_.size()) rest.accept(rows_[n].word);
        if (!n && secret && !game_.tree) rest.accept(*secret);  // For the optimal path.
        // Of a tree for another mode or other odds, only the first word counts.
        const bool planned = playing && (n || game_.tree_fits() || !refused.empty());
        Yardstick yardstick = playing ? Yardstick::player : Yardstick::optimum;
        for (std::size_t slip = 0; slip <= n && slip < rows_.size() && !playing; ++slip)
            if (moves[slip].nearest && moves[std::max(slip + 1, n) - 1].left >= kLarge)
                yardstick = Yardstick::top_k;
        PositionGrader& grader =
            task.grader.emplace(task.context, std::move(rest), yardstick,
                                planned ? plan_for(task.game, rows, refused) : Plan{});
        if (n == rows_.size()) return;

        const Id word = rows_[n].word;
        const bool can_win = !rules_.fitting({word}, rows).empty();
        if (n || !refused.empty()) {
            const Id best = grader.best_guess();
            if (!n) opener = {best, "the player's plan without the refused words"};
            task.grade = grader.grade(word, best, can_win);
            return;
        }
        opener = best_opener(game_, request);
        auto& graded = game_.cache.openers[word];  // A season has many games that open alike.
        if (!graded) {
            const auto table =
                moves[0].nearest ? std::nullopt : Openers::find(rules_, game_.tables);
            // A table's totals compare only where both words keep to the cap.
            const bool both = table && table->fits(word) && table->fits(opener.word);
            Grade grade = both ? grader.look_up(word, opener.word, *table)
                               : grader.grade(word, opener.word, can_win);
            if (table) grade.standing = table->standing(word);
            if (table && !table->fits(word) && table->fits(opener.word))
                grade.fault = Fault::sure_win, grade.best = opener.word;
            graded = std::make_shared<Grade>(grade);
        }
        task.grade = *graded;
    }

    Ids players_path(const std::vector<Ids>& known) {
        Ids guesses, refused;
        for (Rows rows; guesses.empty() || guesses.back() != *secret;) {
            const std::size_t n = rows.size();
            const auto same = [](Row a, Row b) { return a.word == b.word; };
            if (n < known.size() && std::equal(rows.begin(), rows.end(), rows_.begin(), same))
                refused = known[n];
            Id guess = !any_fits(rows) ? *secret : players_move(game_, rows, refused);
            if (holds(refused_, guess)) guess = players_move(game_, rows, refused = refused_);
            guesses.push_back(guess);
            rows.push_back({guess, game_.words.feedback(guess, *secret)});
        }
        return guesses;
    }

    Ids optimal_path(Engine& engine) {
        const Rules& rules = engine.rules;
        const bool covered = rules.weight_of(*secret) && !rules.never_lose;
        for (const Position& start : {engine.start, engine.uncapped()}) {
            const CompileOptions order{{engine.word(opener.word)},
                                       engine.set(covered ? Ids{} : rules.others),
                                       0,
                                       game_.context.limits()};
            const Compiled made = compile(engine.search(), start, order);
            if (made.ending != Ending::finished) throw Stopped{};
            if (made.outcome != Outcome::found) continue;
            Ids guesses;
            for (const Node* node = &made.tree; node;
                 node = node->child(game_.words.feedback(guesses.back(), *secret)))
                guesses.push_back(engine.id(node->guess));
            return guesses;
        }
        return {};
    }

    OpenGame& game_;
    const Rules& rules_;
    const Rows rows_;
    Ids refused_;
};

}  // namespace

Value opener(OpenGame& game, const Value& request) {
    const Opener found = best_opener(game, request);
    return Value::List{game.words.text(found.word), found.source};
}

Value review(OpenGame& game, const Value& request) {
    const Rules& rules = game.rules;
    const WordTable& words = game.words;
    Reviewer reviewer(game, request);
    const bool finished = game.context.in_time([&] { reviewer.grade(request); });
    if (!finished)
        game.context.note("unfinished: the time ran out before all of the game was graded");

    Value::List moves;
    double loss = 0, luck = 0;
    bool estimated = !finished;
    for (const ReviewedMove& move : reviewer.moves) {
        const bool known = move.grade.has_value();
        const Grade grade = move.grade.value_or(Grade{});
        const auto [verdict, sentence] = coach(rules, move, moves.size() + 1);
        const bool wins = rules.aim == Aim::wins && int(moves.size()) < rules.within;
        loss += grade.loss, luck += grade.luck, estimated |= grade.precision != Precision::exact;
        moves.push_back(
            record({{"guess", words.text(move.row.word)},
                    {"feedback", words.colours(move.row.colours)},
                    {"verdict", verdict},
                    {"sentence", sentence},
                    {"before", move.before.size()},
                    {"left", move.left},
                    {"others", move.others},
                    {"best", when(known, words.text(grade.best))},
                    {"loss", when(known, grade.loss)},
                    {"luck", when(known, grade.luck)},
                    {"risky", grade.fault == Fault::promise || grade.fault == Fault::sure_win},
                    {"estimated", grade.precision != Precision::exact},
                    {"place", grade.standing ? Value(grade.standing->place) : Value()},
                    {"missed", when(known && wins, grade.missed)},
                    {"nearest", move.nearest ? words.text(*move.nearest) : Value()}}));
    }
    const std::optional<Id> secret = reviewer.secret;
    const auto [verdict, sentence] = coach(rules, reviewer.moves, secret);
    const bool won = words.wins(reviewer.moves.back().row);
    return record({{"moves", moves},
                   {"verdict", verdict},
                   {"sentence", sentence},
                   {"secret", secret ? words.text(*secret) : Value()},
                   {"won", won},
                   {"lost", rules.is_late(moves.size() + !won)},
                   {"off_list", secret && !rules.weight_of(*secret)},
                   {"loss", loss},
                   {"luck", luck},
                   {"estimated", estimated},
                   {"optimal_path", words.texts(reviewer.path)},
                   {"opener_source", reviewer.opener.source},
                   {"finished", finished}});
}

}  // namespace treebuild
