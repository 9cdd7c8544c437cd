// Grades a played game, move by move.
#include "play/play.hpp"
#include "tasks/build.hpp"

namespace treebuild {
namespace {

// An unknown word is often a slip that tells next to nothing, and to grade it exactly would be to
// find a best opener. So around one, positions of this size get a top-k search.
constexpr std::size_t kLarge = 500;
constexpr int kRoughWidth = 3;

struct Opener {
    Id word;
    std::string source;
};

// A good opener for those who cannot wait for the proven best.
Opener quick_opener(Desk& desk, const Rules& rules) {
    Engine engine(desk, rules);
    Ranking ranking;
    ranking.top = 1, ranking.guesses = engine.words(rules.accepted());
    sort_by_promise(engine.search(), engine.start, ranking);
    ranking.guesses = first(ranking.guesses, 30);
    const auto order = [&](const Ranked& r) {
        return std::pair(r.exact ? r.score : Score::none(), engine.text(r.guess));
    };
    const auto results = engine.rank(engine.start.with(Policy::beam(5)), ranking);
    const Ranked best = *std::min_element(results.begin(), results.end(),
                                          [&](auto& a, auto& b) { return order(a) < order(b); });
    if (best.score.is_none())
        return {engine.id(ranking.guesses[0]),
                "its entropy and part count, as a top-k search found no tree"};
    return {engine.id(best.guess),
            "a top-5 search of the " + grouped(results.size()) + " most promising openers"};
}

// `loss` and `luck` are in guesses, and good luck is positive.
struct Grade {
    Id best;
    double loss, luck;
    bool risky, estimated;
    Cost missed;
    bool beats_best;
};

// A position of the game, with the best that can be done from it.
class Stop {
public:
    Stop(Desk& desk, const Rules& rest, bool rough) : engine(desk, rest), rough_(rough) {}

    Id best_guess() {
        Search& search = engine.search();
        return engine.id(build(search, narrowed(search, tightest(0)), kNoTree).tree.guess);
    }

    // `after` is the position that the guess led to, unless it won.
    Grade grade(Id guess, Id best, Stop* after) {
        // The loss compares two guesses under the same rules: the tightest that the move can keep.
        bool risky = false;
        for (int level = rough_ ? kLoosest : 0;; ++level) {
            const Score played = score(guess, level), ideal = score(best, level);
            if (played.is_none() && level < kLoosest) {
                risky |= !ideal.is_none();
                continue;
            }
            // The luck compares what was expected to remain with what does.
            const double remaining = after ? after->least_mean(level) : 0;
            return {ideal < played || risky ? best : guess,
                    mean(std::max<Cost>(played.total - ideal.total, 0)),
                    mean(played.total) - 1 - remaining,
                    risky,
                    rough_,
                    played.first,
                    played < ideal && !risky};
        }
    }

    Engine engine;

private:
    // The rules as they are, then without the promise to other words, then without the cap.
    static constexpr int kLoosest = 2;
    Position at(int level) const {
        const Position levels[] = {engine.start, engine.unpromised(), engine.uncapped()};
        return levels[level].with(rough_ ? Policy::beam(kRoughWidth) : Policy{});
    }

    // The first of those, from `level` on, that has a tree.
    Position tightest(int level) {
        while (level < kLoosest &&
               (rough_ || !engine.search().fits(everyone(engine.team, at(level)))))
            ++level;
        return at(level);
    }

    double mean(Cost total) const { return double(total) / double(engine.start.weight); }
    double least_mean(int level) {
        return mean(best_score(engine.search(), tightest(level)).total);
    }

    Score score(Id guess, int level) {
        Ranking one;
        one.guesses = {engine.word(guess)};
        return engine.rank(at(level), one)[0].score;
    }

    const bool rough_;
};

struct Played {
    Rules rules;  // With the words that the lists lack.
    Rows rows;
    Id secret;
    bool won;
};

Played read_game(Sitting& game, Ids guesses) {
    const Words& words = game.words;
    if (guesses.empty()) throw Refusal{"give the guesses that were played, ending with the secret"};
    Played played{game.rules, {}, guesses.back(), true};
    const std::size_t found =
        std::find(guesses.begin(), guesses.end(), played.secret) - guesses.begin();
    if (found + 2 < guesses.size())
        throw Refusal{words.text(played.secret) + " is the secret, so the game ended at guess " +
                      grouped(found + 1)};
    played.won = found + 1 < guesses.size() || !game.rules.is_late(guesses.size());

    for (Id guess : first(guesses, found + played.won)) {
        if (const auto fault = game.rules.violation(guess, played.rows))
            throw Refusal{"guess " + grouped(played.rows.size() + 1) + ", " + words.text(guess) +
                          ", is illegal in " + game.rules.mode_name() + " mode: " + fault->text};
        played.rows.push_back({guess, words.feedback(guess, played.secret)});
    }

    std::vector<std::string> unknown;
    std::sort(guesses.begin(), guesses.end(), words.order());
    for (Id word : guesses) {
        if (played.rules.accepts(word)) continue;
        Ids& others = played.rules.others;
        others.insert(std::lower_bound(others.begin(), others.end(), word, words.order()), word);
        if (word == played.secret && game.rules.never_lose) played.rules.promised.push_back(word);
        unknown.push_back(words.text(word));
    }
    if (!unknown.empty())
        game.desk.note("not in the word lists, and taken as accepted: " + join(unknown));
    return played;
}

// The guesses with which `root` finds the secret, or none. `id` gives a node's word.
template <class ToId>
Ids path_to(const Words& words, const Node& root, Id secret, ToId id) {
    Ids path;
    for (const Node* node = &root; node;
         node = child_of(*node, words.feedback(path.back(), secret)))
        if (path.emplace_back(id(node->guess)) == secret) return path;
    return {};
}

Ids optimal_path(Sitting& game, Engine& engine, Id opener, Id secret) {
    if (const Stored* tree = game.tree.get();
        tree && tree->same_game && tree->root.guess == opener) {
        const Ids path = path_to(game.words, tree->root, secret, [](Id word) { return word; });
        if (!path.empty() && !tree->proven)
            game.desk.note(std::string("even the tree's own moves may show a loss: ") + kUnproven);
        if (!path.empty()) return path;
    }
    const Rules& rules = engine.rules;
    const bool covered = rules.weight_of(secret) && !rules.never_lose;
    for (const Position& start : {engine.start, engine.uncapped()}) {
        const Order order{{engine.word(opener)},
                          engine.set(covered ? Ids{} : rules.others),
                          0,
                          game.desk.limits()};
        const Compiled made = compile(engine.search(), start, order, engine.gauge);
        heed(made.ending);
        if (made.ending != Ending::finished) break;
        if (made.outcome == Outcome::found)
            return path_to(game.words, made.tree, secret,
                           [&](Word word) { return engine.id(word); });
    }
    return {};
}

// What the first move is measured against.
Opener yardstick(Sitting& game, const Value& request) {
    if (game.tree && game.tree->same_mode) return {game.tree->root.guess, "the tree in use"};
    if (!request["opener"].given()) return quick_opener(game.desk, game.rules);
    return {game.words.add(request["opener"].text()), request["source"].text()};
}

}  // namespace

Value opener(Sitting& game, const Value& request) {
    const Opener found = yardstick(game, request);
    return Value::List{game.words.text(found.word), found.source};
}

Value review(Sitting& game, const Value& request) {
    const Played played = read_game(game, game.words.add_all(request["words"]));
    const Rows& rows = played.rows;
    std::vector<Rules> rests{played.rules};
    for (std::size_t n = 1; n + played.won <= rows.size(); ++n)
        rests.push_back(played.rules.after(first(rows, n)));
    const auto left = [&](std::size_t n) { return n < rests.size() ? rests[n].answers.size() : 1; };
    const auto stop = [&](std::size_t n) {
        bool rough = false;
        for (std::size_t slip = 0; slip <= n && slip < rows.size(); ++slip)
            rough |= !game.rules.accepts(rows[slip].word) && left(std::max(slip + 1, n)) >= kLarge;
        return std::make_unique<Stop>(game.desk, rests[n], rough);
    };

    // From the last move back, since the small positions are the quick ones.
    std::vector<std::optional<Grade>> grades(rows.size());
    std::unique_ptr<Stop> after;
    Opener best{};
    const bool graded = game.desk.in_time([&] {
        if (!played.won) after = stop(rows.size());
        for (std::size_t n = rows.size(); n-- > 0;) {
            game.desk.show({"moves", rows.size() - 1 - n, rows.size()});
            if (n == 0) best = yardstick(game, request);
            auto here = stop(n);
            grades[n] = here->grade(rows[n].word, n ? here->best_guess() : best.word, after.get());
            after = std::move(here);
        }
    });
    if (graded && grades[0]->beats_best)
        best = {rows[0].word, "your own opener, which beats the one from " + best.source};
    const Ids path = graded ? optimal_path(game, after->engine, best.word, played.secret) : Ids{};
    if (path.empty())
        game.desk.note("unfinished: the time ran out before all of the game was graded");

    Value::List moves;
    double loss = 0, luck = 0;
    for (std::size_t n = 0; n < rows.size(); ++n) {
        const bool known = grades[n].has_value();
        const Grade grade = grades[n].value_or(Grade{});
        loss += grade.loss, luck += grade.luck;
        moves.push_back(record(
            {{"guess", game.words.text(rows[n].word)},
             {"feedback", game.words.colours(rows[n].colours)},
             {"before", left(n)},
             {"left", left(n + 1)},
             {"others", n + 1 < rests.size()
                            ? played.rules.besides(rests[n + 1].answers, first(rows, n + 1)).size()
                            : 0},
             {"best", when(known, game.words.text(grade.best))},
             {"loss", when(known, grade.loss)},
             {"luck", when(known, grade.luck)},
             {"risky", grade.risky},
             {"estimated", grade.estimated},
             {"missed", when(known && rests[n].aim == Aim::wins, rests[n].total(grade.missed))}}));
    }
    return record({{"moves", moves},
                   {"secret", game.words.text(played.secret)},
                   {"won", played.won},
                   {"off_list", !game.rules.weight_of(played.secret)},
                   {"loss", loss},
                   {"luck", luck},
                   {"optimal_path", game.words.texts(path)},
                   {"opener_source", best.source},
                   {"finished", !path.empty()}});
}

}  // namespace treebuild
