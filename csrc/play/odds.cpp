// Turns a game's weights into today's odds, given its past answers: see docs/search.md.
#include "play/play.hpp"

namespace treebuild {
namespace {

constexpr std::size_t kRecent = 90;  // The answers that the shares are counted from.
constexpr double kPrior = 5;         // What is assumed before them counts for this many.
constexpr double kRepeats = 0.1;     // The share that is assumed to repeat.
constexpr std::size_t kAges = 4;     // Used words fall into groups, by when they were first used.
constexpr int kFewMissing = 6;       // So many days may lack an answer without a note.
constexpr double kScale = 100;       // The mean weight of an answer.

enum Kind { kClassic, kOther, kUsed };

struct Cohort {
    Ids words;
    Cost weight = 0;
    double share = 0;
};

// Makes up for its rounding errors, so that the weights do not depend on the order of the words.
double careful_sum(const std::vector<double>& values) {
    double sum = 0, lost = 0;
    for (double value : values) {
        lost += std::max(sum, value) - (sum + value) + std::min(sum, value);
        sum += value;
    }
    return sum + lost;
}

const std::string& day_of(const Value& entry) { return entry.items()[0].text(); }
const std::string& word_of(const Value& entry) { return entry.items()[1].text(); }

// The day that was given, or else the secret's if that is the latest answer, or else today. A list
// may have today's answer already, so the latest before today counts too.
std::string day_of_game(const Value& request) {
    if (request["day"].given()) return request["day"].text();
    const Value past = request["past"];
    const std::string today = request["date"].text(), secret = request["secret"].text();
    const auto dated = those(past.items(), [](const Value& entry) { return day_of(entry) > ""; });
    const auto older = those(dated, [&](const Value& entry) { return day_of(entry) < today; });
    for (const Value& entry : dated)
        if (word_of(entry) == secret && day_of(entry) == today) return today;
    for (const Value::List& list : {dated, older})
        for (const Value& entry : list)
            if (word_of(entry) == secret && day_of(entry) == day_of(list.back()))
                return day_of(entry);
    return today;
}

// Only answers from before a game's day are past. Those with no date are taken to be, but for the
// secret of a game that is over: if that is the last of them, or if its day was given.
Value::List known_before(RequestContext& context, const Value& request, const std::string& day) {
    const Value all = request["past"];
    const auto is_secret = [&](const Value& entry) {
        return day_of(entry).empty() && word_of(entry) == request["secret"].text() &&
               (request["day"].given() || &entry == &all.items().back());
    };
    Value::List past;
    for (const Value& entry : all.items())
        if (day_of(entry) < day && !is_secret(entry)) past.push_back(entry);
    if (request["day"].given() && !past.empty() && day_of(past.back()).empty())
        context.note(std::string("past answers with no date count as earlier than the game") +
                     (request["secret"].given() ? ", but for its secret" : ""));
    return past;
}

// The days from the first that has an answer up to the game's, less those that have one.
int missing_days(const Value::List& past, const std::string& day) {
    int missing = days_between(day_of(past[0]), day);
    for (std::size_t n = 0; n < past.size(); ++n)
        missing -= !n || day_of(past[n]).empty() || day_of(past[n]) != day_of(past[n - 1]);
    return missing;
}

}  // namespace

Value today(OpenGame& game, const Value& request) {
    const Rules& rules = game.listed;
    // Without a list of classic words, every word is one.
    const bool daily = request["classic"].given();
    const Ids classics = game.words.add_all(request["classic"]);
    const Ids dropped = game.words.add_all(request["dropped"]);
    std::vector<Kind> kind(game.words.familiarity.size(), daily ? kOther : kClassic);
    for (Id word : classics) kind[word] = kClassic;
    Cost classic_weight = 0;
    for (Id word : rules.answers)
        classic_weight += kind[word] == kClassic ? *rules.weight_of(word) : 0;

    // 1. Each kind of word gets its share of the recent answers.
    const std::string day = day_of_game(request);
    const Value::List past = known_before(game.context, request, day);
    const std::size_t count = past.size();
    if (!count) return game.play_by(rules), Value();
    // A few dated wins say nothing of the order of a long list that has no dates.
    const auto undated = how_many(past, [](const Value& entry) { return day_of(entry).empty(); });
    const bool ordered = undated < count && undated <= std::max(count - undated, kRecent / 2);
    const std::string last = ordered ? day_of(past[count - undated - 1]) : "";
    Cohort groups[3];
    Ids repeats;
    for (std::size_t n = 0; n < count; ++n) {
        const Id word = *game.words.find(word_of(past[n]));
        groups[kind[word]].share += !last.empty() && n + kRecent >= count;
        (kind[word] == kUsed ? repeats : groups[kUsed].words).push_back(word);
        kind[word] = kUsed;
    }
    for (Id word : rules.answers)
        if (Cohort& group = groups[kind[word]]; kind[word] != kUsed)
            group.words.push_back(word), group.weight += *rules.weight_of(word);
    const Ids& used = groups[kUsed].words;
    const double usual = double(classic_weight) / double(rules.weight());
    groups[kUsed].share += used.empty() ? 0 : kPrior * kRepeats;
    for (const auto& [each, assumed] : {std::pair(kClassic, usual), std::pair(kOther, 1 - usual)})
        groups[each].share =
            groups[each].weight ? groups[each].share + kPrior * (1 - kRepeats) * assumed : 0;
    const double whole =
        careful_sum({groups[kUsed].share, groups[kClassic].share, groups[kOther].share});

    // 2. Unused words divide theirs by their weights.
    std::vector<double> odds(kind.size()), likely;
    for (const Cohort& group : {groups[kClassic], groups[kOther]})
        for (Id word : group.words) {
            const auto weight = double(*rules.weight_of(word));
            if (weight)
                likely.push_back(odds[word] = group.share / whole * weight / double(group.weight));
        }

    // 3. Used words divide theirs by how long ago they came. However few they are, they stay
    // unlikely.
    const double most = likely.empty() ? 1 : careful_sum(likely) / double(likely.size()) / 2;
    const std::size_t ages = last.empty() ? 1 : std::min(kAges, used.size());
    std::vector<std::size_t> age(kind.size());
    double sizes[kAges] = {}, repeated[kAges] = {};
    for (std::size_t n = 0; n < used.size(); ++n)
        ++sizes[age[used[n]] = last.empty() ? 0 : n * kAges / used.size()];
    for (Id word : repeats) ++repeated[age[word]];
    for (Id word : used) {
        const double part = (repeated[age[word]] + 1) / double(repeats.size() + ages);
        odds[word] = std::min(groups[kUsed].share / whole * part / sizes[age[word]], most);
    }

    // 4. Whole weights. Past answers join the answers, unless that would change the promise.
    Ids answers;
    for (const Cohort& group : groups)
        for (Id word : group.words)
            if (!holds(dropped, word) && !holds(rules.given_up, word)) answers.push_back(word);
    std::sort(answers.begin(), answers.end(), game.words.order());
    std::vector<Cost> weights;
    Cost sums[3] = {};
    for (Id word : answers) {
        const double scaled = std::nearbyint(odds[word] * kScale * double(answers.size()));
        sums[kind[word]] += weights.emplace_back(std::max<Cost>(Cost(scaled), odds[word] > 0));
    }

    const auto percent = [&](Kind each) {
        const double share = double(sums[each]) / double(sums[0] + sums[1] + sums[2]);
        return grouped(std::size_t(std::nearbyint(share * 100))) + "% for ";
    };
    std::vector<std::string> learned;
    for (const auto& [each, name] :
         {std::pair(kClassic, daily ? "unused classic word" : "unused word"),
          std::pair(kOther, "other word")})
        if (!groups[each].words.empty())
            learned.push_back(percent(each) + plural(groups[each].words.size(), name));
    learned.push_back(percent(kUsed) + "a repeat");
    game.context.note("from " + plural(count, "past answer") +
                      (last.empty() ? " with no dates" : " up to " + last) + ", today's odds are " +
                      join(learned));
    if (const int missing = ordered ? missing_days(past, day) : 0; missing > kFewMissing)
        game.context.note("the past answers are out of date: " + plural(missing, "day") +
                          " are missing. Add their answers, or they count as unused");
    game.play_by(rules.with_odds(answers, weights));
    return record({{"answers", game.words.texts(answers)},
                   {"weights", weights},
                   {"used", game.words.texts(used)},
                   {"history", record({{"answers", count}, {"last", when(!last.empty(), last)}})}});
}

}  // namespace treebuild
