// The best next guesses from any position, with all that a player should be told about them.
#include <tuple>

#include "play/review.hpp"

namespace treebuild {
namespace {

constexpr std::size_t kMostTotalled = 3500;  // With more candidates, scores do not wait for totals.
constexpr std::size_t kOthersNamed = 12;
constexpr Work kSafestBudget = 250'000'000;  // The safest guess is an aside, and must be quick.

// How many candidates hold each tile, most first.
Value letters_of(const Rules& rest) {
    const WordTable& words = *rest.words;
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
    sort_by(counts, [](const auto& tile) { return -tile.second; });
    Value::List items;
    for (const auto& [tile, count] : counts) items.insert(items.end(), {tile, count});
    return Value(items, Value::kMap);
}

// The last plan's engine, if that was for this position. Its plan was exact, so only exact totals
// are asked of it, so what it remembers makes them quicker and no different.
std::unique_ptr<Engine> engine_for(OpenGame& game, const Rules& rest) {
    auto last = std::move(game.cache.of_last_plan);
    const auto essence = [](const Rules& r) {
        return std::tie(r.answers, r.others, r.weights, r.promised, r.cap, r.within, r.aim);
    };
    if (last && essence(last->rules) == essence(rest)) return last;
    last.reset();
    return std::make_unique<Engine>(game.context, rest);
}

class Adviser {
public:
    // The guesses of `field`, if there are any, have these `scores` by a rule of thumb.
    Adviser(OpenGame& game, const Rules& rest, const Ids& field, std::vector<Value> scores)
        : own_(engine_for(game, rest)),
          engine_(*own_),
          field_(engine_.words(field)),
          scores_(std::move(scores)) {}

    void find_best(std::size_t top, std::optional<Id> lead) {
        advice =
            search(engine_.start, top, field_, kUnlimited, lead ? engine_.word(*lead) : kNoWord);
    }

    void look_up(std::size_t top, const Openers& table) {
        Standings standings(engine_.team, engine_.game.size);
        for (Id word : engine_.rules.accepted())
            if (!engine_.rules.words->is_slur[word] && table.fits(word))
                standings.add({engine_.word(word), table.score(word), true, table.worst(word)});
        advice.guesses = first(standings.leaders(engine_.start, top), top);
    }

    void list_without_totals() {
        advice.ending = Ending::limited;
        for (Word guess : field_) advice.guesses.push_back({guess, Score::none(), false, 0});
    }

    // Puts the player's move first, and keeps to `top` guesses. Returns a better one, if any is.
    std::optional<Id> put_first(Id move, std::size_t top, const std::optional<Openers>& table) {
        auto& listed = advice.guesses;
        ScoredGuess own{engine_.word(move), {}, false, 0};
        const auto same = [&](const ScoredGuess& other) { return other.guess == own.guess; };
        if (const auto at = std::find_if(listed.begin(), listed.end(), same); at != listed.end())
            own = *at;
        else if (table)
            own = {own.guess, table->score(move), true, table->worst(move)};
        else
            for (const ScoredGuess& found : search(engine_.start, 1, {own.guess}).guesses)
                own = found;

        const auto better =
            those(listed, [&](const ScoredGuess& other) { return beats(other, own); });
        // Behind a full list, any number of guesses may be better.
        own_place_ = table ? Value(table->standing(move).place)
                           : when(own.exact && better.size() < top, better.size() + 1);
        drop_if(listed, same);
        listed.insert(listed.begin(), own);
        listed = first(listed, top);
        return better.empty() ? std::nullopt : std::optional(engine_.id(better[0].guess));
    }

    // Where no win is sure: what each listed guess loses with the safest play, and what loses
    // least.
    void weigh_risks() {
        Position counting = engine_.uncapped().with(engine_.team.total);
        counting.within = engine_.start.left;
        Ranking listed;
        for (const ScoredGuess& each : advice.guesses) listed.guesses.push_back(each.guess);
        if (!engine_.context.in_time([&] { risks = engine_.rank(counting, listed); })) return;
        const Advice least = search(counting, 1, {}, kSafestBudget);
        if (least.ending != Ending::finished || least.guesses.empty()) return;
        safest = suggestion(risks.emplace_back(least.guesses[0]), 1, {});
    }

    // Guesses that tie share a place.
    Value::List suggestions() {
        auto& listed = advice.guesses;
        const auto index = [&](const ScoredGuess& each) {
            return std::size_t(std::find(field_.begin(), field_.end(), each.guess) -
                               field_.begin());
        };
        const auto score = [&](const ScoredGuess& each) {
            return field_.empty() ? Value() : scores_[index(each)];
        };
        sort_by(listed, index);
        Value::List found;
        for (const ScoredGuess& each : listed) {
            const auto ahead = [&](const ScoredGuess& other) {
                if (!field_.empty())
                    return &other < &each && score(other).real() != score(each).real();
                return each.exact ? beats(other, each) : &other < &each;
            };
            const Value place =
                own_place_ && found.empty() ? *own_place_ : Value(1 + how_many(listed, ahead));
            found.push_back(suggestion(each, place, score(each)));
        }
        return found;
    }

    bool leads_with_a_slur() const {
        return !advice.guesses.empty() && engine_.game.is_avoided[advice.guesses[0].guess];
    }

    Advice advice;
    std::vector<ScoredGuess> risks;
    Value safest;

private:
    static bool beats(const ScoredGuess& a, const ScoredGuess& b) {
        return a.exact && b.exact && a.score < b.score;
    }

    Advice search(const Position& at, std::size_t top, const std::vector<Word>& field,
                  Work budget = kUnlimited, Word lead = kNoWord) {
        const Limits limits = engine_.context.limits(budget);
        const Advice found = advise(engine_.search(), at, top, field, lead, limits);
        heed(found.ending);
        return found;
    }

    Value suggestion(const ScoredGuess& ranked, const Value& place, const Value& score) const {
        const Rules& rest = engine_.rules;
        const double weight = double(engine_.start.weight);
        const bool known = ranked.exact && !ranked.score.is_none();
        const bool wins = known && rest.aim == Aim::wins;
        // Misses are losses where the cap has been lifted to count them.
        Value losing = when(wins && !rest.cap, double(ranked.score.primary) / weight);
        for (const ScoredGuess& risk : risks)
            if (risk.guess == ranked.guess) losing = double(risk.score.primary) / weight;
        return record({{"guess", engine_.text(ranked.guess)},
                       {"total", when(known, rest.total(ranked.score.total))},
                       {"mean", when(known, double(ranked.score.total) / weight)},
                       {"worst", when(ranked.worst, ranked.worst)},
                       {"is_candidate", ranked.guess < engine_.game.answers},
                       {"place", place},
                       {"score", score},
                       {"missed", when(wins, rest.total(ranked.score.primary))},
                       {"chance_of_losing", losing}});
    }

    const std::unique_ptr<Engine> own_;
    Engine& engine_;
    const std::vector<Word> field_;
    const std::vector<Value> scores_;
    std::optional<Value> own_place_;  // Of the player's move, if that is first. Null if unknown.
};

// Why the player passes up a guess that is quicker on average.
const char* reason(const Advice& advice, bool opening, bool stored, bool off_list) {
    return opening    ? "it is the chosen opener"
           : off_list ? "it takes familiar words to be the likelier"
           : stored   ? "it was worked out ahead, and may give a little to be safer on rare words"
           : !advice.within_cap   ? "it goes for the best chance to win"
           : !advice.promise_kept ? "it loses to fewer rare words"
                                  : "its own search is cut short, to answer quickly";
}

}  // namespace

Value advise(OpenGame& game, const Value& request) {
    RequestContext& context = game.context;
    const Rows rows = game.words.rows(request["rows"]);
    const Ids refused = game.words.add_all(request["refused"]);
    const Ids field = game.words.add_all(request["field"]);
    for (const auto& remark : remarks_on(game.rules, words_of(rows), rows)) context.note(remark);
    const Rules rest = rest_of(game.rules, rows, refused);
    const bool off_list = !game.rules.weight_of(rest.answers[0]);
    if (off_list) context.note("no likely word fits, so this is for the rare ones that do");

    const bool won = !rows.empty() && game.words.wins(rows.back());
    Advice advice;
    Value::List guesses;
    Value safest;
    const std::size_t top = request["top"].integer();
    const bool opening = rows.empty() && refused.empty();
    const Ids openers = game.words.add_all(request["opener"]);
    // The player's move heeds no deadline, and is the best so far until there is a better one.
    std::optional<Id> move;
    if (request["playing"].flag() && field.empty() && !won)
        move = opening && !openers.empty() ? openers[0] : players_move(game, rows, refused);
    const Node* stored = game.tree_node(rows, refused);
    const auto who_plays = [&] { return "the suggestion is " + game.words.shown(*move); };
    const auto table =
        opening && field.empty() ? Openers::find(game.rules, game.tables) : std::nullopt;
    if (table) {
        Adviser adviser(game, rest, {}, {});
        adviser.look_up(top, *table);
        context.note("these figures were looked up in a table of all openers");
        if (move && adviser.put_first(*move, top, table))
            context.note(table->fits(*move)
                             ? who_plays() + ", which ranks " +
                                   grouped(table->standing(*move).place)
                             : "i" + coach(game.rules, table->standing(*move)).substr(1));
        guesses = adviser.suggestions();
    } else if (!won) {
        // 1. The totals.
        Adviser adviser(game, rest, field, request["scores"].items());
        if (!field.empty() && rest.answers.size() > kMostTotalled &&
            !request["time_limit"].given()) {
            adviser.list_without_totals();
            context.note(
                "exact totals for so many words take long. To wait for them, give `time_limit`");
        } else if (adviser.find_best(top, move); adviser.advice.ending != Ending::finished) {
            context.note("unfinished: the totals shown hold, but better guesses may be missing");
        }
        advice = adviser.advice;

        // 2. The player's move goes first.
        if (const auto better = move ? adviser.put_first(*move, top, {}) : std::nullopt)
            context.note(who_plays() + ", and not " + game.words.shown(*better) + ": " +
                         reason(advice, opening, stored, off_list));

        // 3. What can no longer be promised.
        if (!advice.within_cap && rest.aim != Aim::wins) adviser.weigh_risks();
        advice.within_cap &= !game.rules.is_late(rows.size() + 1);
        if (!advice.promise_kept)
            context.note(
                "no guess can give a sure win against rare words, so these leave them out");
        if (adviser.leads_with_a_slur())
            context.note("the word to play is offensive, but no other does as well here");
        if (!advice.within_cap)
            context.note("no guess can give a sure win within " +
                         plural(game.rules.limit(), "guess") +
                         ", so these are the best if you may take longer" +
                         (adviser.risks.empty()
                              ? ""
                              : ". `objective='wins'` lists them by their chance of losing"));
        guesses = adviser.suggestions(), safest = adviser.safest;
    }

    const Ids others = game.rules.besides(rest.answers, rows, refused);
    const Ids named = first(game.words.without_slurs(others), kOthersNamed);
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
         {"slurs", game.words.texts(won ? Ids{} : game.words.slurs_among(rest.answers))},
         {"safest", safest},
         {"never_lose", !won && rest.never_lose && advice.promise_kept && advice.within_cap}});
}

}  // namespace treebuild
