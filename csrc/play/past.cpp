// Joins the past answers of a file to those from other sources: see docs/reference.md.
#include <set>

#include "play/play.hpp"

namespace treebuild {

// From two sources, a word that is back within so many days is one puzzle.
constexpr int kSoonestRepeat = 30;

static std::string some_of(const std::vector<std::string>& words) {
    return "'" + join(first(words, 5), "', '") + "'" +
           (words.size() > 5 ? " and " + grouped(words.size() - 5) + " more" : "");
}

int days_between(const std::string& from, const std::string& to) {
    // With years that start in March, a leap day is the last of its year.
    const auto ordinal = [](const std::string& day) {
        const auto field = [&](int at) { return day.size() == 10 ? std::atoi(&day[at]) : 0; };
        const int months = 12 * field(0) + field(5) - 3, year = months / 12;
        return 365 * year + year / 4 - year / 100 + year / 400 + (153 * (months % 12) + 2) / 5 +
               field(8);
    };
    return ordinal(to) - ordinal(from);
}

Value past(OpenGame& game, const Value& request) {
    const Value entries = request["entries"];
    const std::string name = request["name"].text() + ": ";
    const auto accepts = [&](const std::string& word) {
        const auto id = game.words.find(word);
        return id && game.rules.accepts(*id);
    };

    // A line that is there twice is one puzzle. Words with no date are taken to be the latest.
    std::set<std::pair<std::string, std::string>> dated;
    std::set<std::string> seen;
    std::vector<std::string> undated, unknown, early;
    const auto add = [&](const std::string& day, const std::string& word) {
        if (!day.empty())
            dated.emplace(day, word);
        else if (seen.insert(word).second)
            undated.push_back(word);
    };
    for (const Value& entry : entries.items()) {
        const std::string &day = entry.items()[0].text(), &word = entry.items()[1].text();
        if (!accepts(word))
            unknown.push_back(word);
        else if (!day.empty() && days_between(request["date"].text(), day) > 1)
            early.push_back(day);  // It may be tomorrow already where the file was made.
        else
            add(day, word);
    }
    if (!unknown.empty() && unknown.size() == entries.items().size())
        throw Refusal{name + "none of its words is accepted in this game: " + some_of(unknown)};
    if (!unknown.empty())
        game.context.note(name + "left out " + plural(unknown.size(), "unknown word") + ": " +
                          some_of(unknown));
    if (!early.empty())
        game.context.note(name + "left out " + plural(early.size(), "answer") +
                          " dated in the future, from " +
                          *std::min_element(early.begin(), early.end()) + " on");

    // Answers that were `held` already join these, unless they are among them. So do those that
    // were `added` after a win, but only on days that the entries lack.
    const auto own = dated;
    std::set<std::string> held;
    std::multimap<std::string, std::string> days_of;
    for (const auto& [day, word] : dated) days_of.emplace(word, day);
    const std::vector<std::string> later = std::exchange(undated, {});
    for (const bool won : {false, true}) {
        const Value pairs = request[won ? "added" : "held"];
        for (const Value& pair : pairs.items()) {
            const std::string &day = pair.items().at(0).text(), &word = pair.items().at(1).text();
            const auto [from, to] = days_of.equal_range(word);
            // A win may have been noted in another time zone, or the next morning.
            const auto same = [&](const auto& entry) {
                const int apart = day.empty() ? 0 : std::abs(days_between(entry.second, day));
                return apart < (won ? 2 : kSoonestRepeat);
            };
            const auto word_on = [&](const auto& list) {
                const auto next = list.lower_bound({day, ""});
                return next != list.end() && next->first == day ? next->second : "";
            };
            if (!accepts(word) || std::any_of(from, to, same) || (won && word_on(own) > ""))
                continue;
            if (const std::string other = word_on(dated);
                other > "" && other != word && (won || word_on(own) > ""))
                game.context.note("both " + other + " and " + word + " are given for " + day);
            add(day, word);
            if (!won && !day.empty()) held.insert(word);
        }
        if (!won)
            for (const auto& [day, word] : dated) days_of.emplace(word, day);
    }
    for (const std::string& word : later)
        if (!held.count(word)) undated.push_back(word);

    Value::List found;
    for (const auto& [day, word] : dated) found.push_back(Value::List{day, word});
    for (const std::string& word : undated) found.push_back(Value::List{Value(), word});
    return found;
}

}  // namespace treebuild
