// The best next guesses from any position, with all that a player should be told about them.
#include "play/play.hpp"

namespace treebuild {
namespace {

constexpr std::size_t kMostTotalled = 3500;  // With more candidates, scores do not wait for totals.
constexpr std::size_t kMostQuickPromised = 300, kOthersNamed = 12;
constexpr double kPlanSeconds = 5;  // The player's move heeds no deadline, but is found by then.
constexpr char kUnproven[] =
    "it is not the optimum for the answers, as when it gives a little to cover other words";
constexpr Work kSafestBudget = 250'000'000;  // The safest guess is an aside, and must be quick.

// How many candidates hold each tile, most first.
Value letters_of(const Rules& rest) {
    const Words& words = *rest.words;
    std::vector<std::pair<std::string, int>> counts;
    std::unordered_map<std::string, std::size_t> places;
    for (Id word : rest.answers) {
        std::vector<std::string> tiles;
        for (int i = 0; i < words.length; ++i) tiles.push_back(words.tile(words.tiles(word)[i]));
        std::sort(tiles.begin(), tiles.end());
        tiles.erase(std::unique(tiles.begin(), tiles.end()), tiles.end());
        for (const std::string& tile : tiles) {
            if (places.try_emplace(tile, counts.size()).second) counts.emplace_back(tile, 0);
            ++counts[places[tile]].second;
        }
    }
    std::stable_sort(counts.begin(), counts.end(),
                     [](auto& a, auto& b) { return a.second > b.second; });
    Value::List items;
    for (const auto& [tile, count] : counts) items.insert(items.end(), {tile, count});
    return Value(items, Value::kMap);
}

class Adviser {
public:
    // The guesses of `field`, if there are any, have these `scores` by a rule of thumb.
    Adviser(Desk& desk, const Rules& rest, const Ids& field, std::vector<Value> scores)
        : engine_(desk, rest), field_(engine_.words(field)), scores_(std::move(scores)) {}

    void find_best(std::size_t top, const Ids& lead) {
        advice = search(engine_.start, top, field_, kUnlimited,
                        lead.empty() ? kNoWord : engine_.word(lead[0]));
    }

    void look_up(std::size_t top, const Openers& table) {
        Standings standings(engine_.game, engine_.game.size, engine_.gauge);
        for (Id word : engine_.rules.accepted())
            if (!engine_.rules.words->is_slur[word])
                standings.add(
                    {engine_.word(word), {0, table.total(word)}, true, table.worst(word)});
        advice.guesses = first(standings.leaders(engine_.start, top), top);
    }

    void list_without_totals() {
        advice.ending = Ending::limited;
        for (Word guess : field_) advice.guesses.push_back({guess, Score::none(), false, 0});
    }

    // Puts the player's move first. False if it is not as good as the best.
    bool prefer(Id move) {
        auto& listed = advice.guesses;
        const auto own = search(engine_.start, 1, {engine_.word(move)}).guesses;
        if (own.empty() || !(own[0].score == listed[0].score)) return false;
        const auto same = [&](const Ranked& other) { return other.guess == own[0].guess; };
        listed.erase(std::find_if(listed.begin(), listed.end() - 1, same));
        listed.insert(listed.begin(), own[0]);
        return true;
    }

    // Where no win is sure: what each listed guess loses with the safest play, and what loses
    // least.
    void weigh_risks() {
        Position counting = engine_.uncapped().with(engine_.team.total);
        counting.within = engine_.start.left;
        Ranking listed;
        for (const Ranked& each : advice.guesses) listed.guesses.push_back(each.guess);
        if (!engine_.desk.in_time([&] { risks = engine_.rank(counting, listed); })) return;
        const Advice least = search(counting, 1, {}, kSafestBudget);
        if (least.ending != Ending::finished || least.guesses.empty()) return;
        safest = suggestion(risks.emplace_back(least.guesses[0]), 1, {});
    }

    // Guesses that tie share a place.
    Value::List suggestions() {
        auto& listed = advice.guesses;
        const auto index = [&](const Ranked& each) {
            return std::size_t(std::find(field_.begin(), field_.end(), each.guess) -
                               field_.begin());
        };
        const auto score = [&](const Ranked& each) {
            return field_.empty() ? Value() : scores_[index(each)];
        };
        std::stable_sort(listed.begin(), listed.end(),
                         [&](auto& a, auto& b) { return index(a) < index(b); });
        Value::List found;
        for (const Ranked& each : listed) {
            const auto ties = [&](const Ranked& other) {
                if (!field_.empty()) return score(other).real() == score(each).real();
                return &other == &each || (other.exact && each.exact && other.score == each.score);
            };
            const auto place =
                std::find_if(listed.begin(), listed.end(), ties) - listed.begin() + 1;
            found.push_back(suggestion(each, place, score(each)));
        }
        return found;
    }

    bool leads_with_a_slur() const {
        return !advice.guesses.empty() && engine_.game.is_slur[advice.guesses[0].guess];
    }

    Advice advice;
    std::vector<Ranked> risks;
    Value safest;

private:
    Advice search(const Position& at, std::size_t top, const std::vector<Word>& field,
                  Work budget = kUnlimited, Word lead = kNoWord) {
        const Limits limits = engine_.desk.limits(budget);
        const Advice found = advise(engine_.search(), at, top, field, lead, limits, engine_.gauge);
        heed(found.ending);
        return found;
    }

    Value suggestion(const Ranked& ranked, std::size_t place, const Value& score) const {
        const Rules& rest = engine_.rules;
        const double weight = double(engine_.start.weight);
        const bool known = ranked.exact && !ranked.score.is_none();
        const bool wins = known && rest.aim == Aim::wins;
        // Misses are losses where the cap has been lifted to count them.
        Value losing = when(wins && !rest.cap, double(ranked.score.first) / weight);
        for (const Ranked& risk : risks)
            if (risk.guess == ranked.guess) losing = double(risk.score.first) / weight;
        return record({{"guess", engine_.text(ranked.guess)},
                       {"total", when(known, rest.total(ranked.score.total))},
                       {"mean", when(known, double(ranked.score.total) / weight)},
                       {"worst", when(ranked.worst, ranked.worst)},
                       {"is_candidate", ranked.guess < engine_.game.answers},
                       {"place", place},
                       {"score", score},
                       {"missed", when(wins, rest.total(ranked.score.first))},
                       {"chance_of_losing", losing}});
    }

    Engine engine_;
    const std::vector<Word> field_;
    const std::vector<Value> scores_;
};

void remark_on_rows(Sitting& game, const Rows& rows) {
    for (std::size_t n = 0; n < rows.size(); ++n) {
        const std::string& word = game.words.text(rows[n].word);
        if (!game.rules.accepts(rows[n].word))
            game.desk.note(word + " is not in the word lists, and is taken as played");
        if (const auto fault = game.rules.violation(rows[n].word, first(rows, n)))
            game.desk.note(word + " was illegal in " + game.rules.mode_name() +
                           " mode: " + fault->text);
    }
}

}  // namespace

Value advise(Sitting& game, const Value& request) {
    Desk& desk = game.desk;
    const Rows rows = game.words.rows(request["rows"]);
    const Ids refused = game.words.add_all(request["refused"]);
    const Ids field = game.words.add_all(request["field"]);
    remark_on_rows(game, rows);
    const Rules rest = rest_of(game.rules, rows, refused);
    const bool off_list = !game.rules.weight_of(rest.answers[0]);
    if (off_list) desk.note("no answer fits, so this is for all the accepted words that do");

    const bool won = !rows.empty() && game.words.wins(rows.back());
    Advice advice;
    Value::List guesses;
    Value safest;
    const bool opening = rows.empty() && refused.empty() && field.empty();
    const auto table = opening ? Openers::find(game.rules, game.tables) : std::nullopt;
    if (table) {
        Adviser adviser(desk, rest, {}, {});
        adviser.look_up(request["top"].integer(), *table);
        guesses = adviser.suggestions(), advice.promise_kept = false;
        desk.note(std::string("these totals were looked up in a table of all openers") +
                  (rest.never_lose ? ", and leave the promise to rare words aside" : ""));
        if (game.tree) {
            const Standing own = table->standing(game.tree->root.guess);
            desk.note("the tree plays " + game.words.text(own.word) + ", which is in place " +
                      grouped(own.place));
        }
    } else if (!won) {
        // 1. The totals. Where they take long, the player's move is the best so far.
        const Node* stored = game.tree && refused.empty() ? game.tree->node_after(rows) : nullptr;
        const bool playing =
            field.empty() && (stored || (request["playing"].flag() && !rows.empty()));
        const bool slow =
            rest.promised.size() > kMostQuickPromised && desk.limits().seconds > kPlanSeconds;
        const Ids lead =
            playing && (stored || slow) ? Ids{players_move(game, rows, refused)} : Ids{};
        Adviser adviser(desk, rest, field, request["scores"].items());
        if (!field.empty() && rest.answers.size() > kMostTotalled && !request["seconds"].given()) {
            adviser.list_without_totals();
            desk.note(
                "exact totals for so many words take long. To wait for them, give --time-limit");
        } else if (adviser.find_best(request["top"].integer(), lead);
                   adviser.advice.ending != Ending::finished) {
            desk.note("unfinished: the totals shown hold, but better guesses may be missing");
        }
        advice = adviser.advice;

        // 2. Of equally good guesses, the player's goes first.
        if (playing && advice.ending == Ending::finished && !advice.guesses.empty() &&
            (stored || advice.tied || !advice.promise_kept)) {
            const Id move = players_move(game, rows, refused);
            if (!adviser.prefer(move) && (stored || !advice.promise_kept))
                desk.note((stored ? "the tree plays " : "treeplay plays ") + game.words.text(move) +
                          " here: " + (stored ? kUnproven : "it loses fewer of the other words"));
        }

        // 3. What can no longer be promised.
        if (!advice.within_cap && rest.aim != Aim::wins) adviser.weigh_risks();
        advice.within_cap &= !game.rules.is_late(rows.size() + 1);
        if (!advice.promise_kept)
            desk.note(
                "no guess can still solve every accepted word in time, so these are for the "
                "answers");
        if (adviser.leads_with_a_slur())
            desk.note("the word to play is offensive, but no other does as well here");
        if (!advice.within_cap)
            desk.note("no guess can guarantee a win within " + plural(game.rules.limit(), "guess") +
                      " any more, so these are the best without the cap" +
                      (adviser.risks.empty()
                           ? ""
                           : ". --objective wins lists them by their chance of losing"));
        guesses = adviser.suggestions(), safest = adviser.safest;
    }

    Ids slurs;
    for (Id word : rest.answers)
        if (game.words.is_slur[word] && !won) slurs.push_back(word);
    const Ids others = game.rules.besides(rest.answers, rows, refused);
    Ids named;
    for (Id word : others)
        if (!game.words.is_slur[word] && named.size() < kOthersNamed) named.push_back(word);
    return record(
        {{"candidates", game.words.texts(rest.answers)},
         {"others", others.size()},
         {"likeliest_others", game.words.texts(named)},
         {"guesses", guesses},
         {"letters", won ? record({}) : letters_of(rest)},
         {"off_list", off_list},
         {"within_cap", advice.within_cap},
         {"finished", advice.ending == Ending::finished},
         {"looked_up", table.has_value()},
         {"slurs", game.words.texts(slurs)},
         {"safest", safest},
         {"never_lose", !won && rest.never_lose && advice.promise_kept && advice.within_cap}});
}

}  // namespace treebuild
