// Decides which words of a file are the past answers, and on which days: see docs/history.md.
#include <cstdlib>
#include <set>
#include <utility>

#include "play/lexer.hpp"
#include "play/play.hpp"

namespace treebuild {
namespace {

constexpr std::size_t kPreamble = 5;  // Titles and headers are looked for in this many lines.
// From two sources, a word that is back within so many days is one puzzle.
constexpr int kSoonestRepeat = 30;

Tokens those(Tokens tokens, const std::function<bool(const Token&)>& test) {
    tokens.erase(std::remove_if(tokens.begin(), tokens.end(), std::not_fn(test)), tokens.end());
    return tokens;
}

bool is_accepted(const Token& token) { return token.accepted; }

bool in_capitals(const Token& token) {
    const auto small = [](char c) { return c >= 'a' && c <= 'z'; };
    return token.written != token.spelled &&
           std::none_of(token.written.begin(), token.written.end(), small);
}

std::string quoted(const Tokens& tokens, const std::string& between) {
    std::vector<std::string> texts;
    for (const Token& token : tokens) texts.push_back(token.written);
    return join(texts, between);
}

class Reader {
public:
    Reader(Sitting& game, const Value& request)
        : game_(game), request_(request), lexer_(game.rules, request), lines_(lexer_.lines) {
        const Value headings = request["headings"];
        for (const Value& heading : headings.items()) headings_.push_back(heading.text());
    }

    std::vector<Entry> entries() {
        // One date above plain words may be in their title, unless it stands beside a single word.
        const auto dates = std::count_if(lines_.begin(), lines_.end(),
                                         [](const Line& l) { return l.date.has_value(); });
        dated_ = std::any_of(lines_.begin(), lines_.end(), [&](const Line& line) {
            return line.date && (dates > 1 || line.words.size() == 1 || &line == &lines_.back());
        });
        if (!dated_) drop_total();
        for (std::size_t n = 0; n < lines_.size(); ++n) {
            const bool on_top = n < kPreamble && lexer_.entries.empty();
            if ((on_top || dated_) && read_header(n)) continue;
            dated_ ? read_dated(lines_[n]) : read_undated(n, on_top);
        }
        if (!column_ && request_["key"].given())
            throw Refusal{at(0) + "it has no list or column named '" + request_["key"].text() +
                          "'"};
        if (!skipped_.empty())
            game_.desk.note(at(skipped_[0]) + "skipped a line with no date" +
                            (skipped_.size() > 1
                                 ? ", and " + grouped(skipped_.size() - 1) + " more like it"
                                 : ""));
        return lexer_.entries;
    }

    std::string at(std::size_t line) const {
        return request_["name"].text() + (line ? ", line " + std::to_string(line) : "") + ": ";
    }

private:
    // The place among the line's words of the likeliest heading for a column of answers.
    std::optional<std::size_t> heading_in(const Line& line) const {
        for (const std::string& heading : headings_)
            for (std::size_t i = 0; i < line.words.size(); ++i)
                if (line.words[i].spelled == heading) return i;
        return {};
    }

    // Whether a line names the column of answers. In a grid of words, one like "guess" does not.
    bool read_header(std::size_t n) {
        const Line &line = lines_[n], &below = lines_[std::min(n + 1, lines_.size() - 1)];
        const auto heading = heading_in(line);
        const bool named = request_["key"].given();
        if (!heading || line.date || (!named && !line.labels.empty())) return false;
        const Token& word = line.words[*heading];
        // A heading that the next line repeats is a part of each entry.
        if (&below != &line && below.words.size() == line.words.size() && line.words.size() > 1 &&
            below.words[*heading].spelled == word.spelled)
            return false;
        const bool all_words = those(line.words, is_accepted).size() == line.words.size();
        if (line.words.size() == 1 && !named && all_words && !is_lone_header(n)) return false;
        if (line.words.size() > 1 && !named && all_words && !below.date && below.labels.empty() &&
            those(below.words, is_accepted).size() == below.words.size())
            return false;
        // In a title, the heading is only a part of its cell, or stands above no column.
        const bool aligned = !dated_ && below.cells == line.cells && !below.labels.empty() &&
                             !in_cell(below, word.cell).empty();
        if (named || (in_cell(line, word.cell).size() == 1 && (!line.spaced || aligned)))
            column_ = word.cell, width_ = line.cells;
        if (!dated_ && n + 1 < lines_.size()) note_title(line);
        return true;
    }

    // For a heading that could itself be a past answer.
    bool is_lone_header(std::size_t n) const {
        const Token& word = lines_[n].words[0];
        if (dated_) return false;
        if (n + 1 == lines_.size() || column_ || headed_) return !game_.rules.weight_of(id(word));
        Tokens rest;
        for (std::size_t i = n + 1; i < lines_.size(); ++i)
            rest.insert(rest.end(), lines_[i].words.begin(), lines_[i].words.end());
        const auto before = [](const Token& a, const Token& b) { return a.spelled < b.spelled; };
        const auto is_plain = [](const Token& token) { return token.written == token.spelled; };
        const bool stands_out =
            (!is_plain(word) && those(rest, is_plain).size() == rest.size()) ||
            (!in_capitals(word) && those(rest, in_capitals).size() == rest.size());
        if (rest.size() > 2 && std::is_sorted(rest.begin(), rest.end(), before))
            return stands_out || before(rest[0], word);
        if (stands_out || n || request_["csv"].flag() || !game_.rules.weight_of(id(word)))
            return true;
        game_.desk.note(at(lines_[n].number) + "took '" + word.written +
                        "' as a word. If it is a title, put # before it");
        return false;
    }

    Id id(const Token& word) const { return *game_.words.find(word.spelled); }

    void note_title(const Line& line) {
        headed_ = true;
        game_.desk.note(at(line.number) + "skipped '" + quoted(line.words, " ") +
                        "' as a title or header");
    }

    // A lone word is one that was added below a table.
    static bool is_lone(const Line& line) {
        return !line.date && line.labels.empty() && line.words.size() == 1;
    }

    static Tokens in_cell(const Line& line, std::size_t cell) {
        return those(line.words, [&](const Token& token) { return token.cell == cell; });
    }

    void read_dated(const Line& line) {
        if (!line.date) {
            if (is_lone(line) && line.words[0].accepted)
                return lexer_.entries.push_back({line.number, {}, line.words[0]});
            return skipped_.push_back(line.number);
        }
        const Tokens all = column_ && line.cells == width_ ? in_cell(line, *column_) : line.words;
        const Tokens accepted = those(all, is_accepted);
        Tokens words = accepted.empty() ? all : accepted;
        // Web pages set the answer in capitals.
        if (const Tokens capitals = those(words, in_capitals); !capitals.empty()) words = capitals;
        if (words.size() > 1 && !accepted.empty())
            throw Refusal{at(line.number) + quoted(words, " or ") +
                          " could be the answer. Keep one, or head its column `word`"};
        lexer_.entries.push_back({line.number, line.date, words.empty() ? Token{} : words[0]});
    }

    void read_undated(std::size_t n, bool on_top) {
        const Line& line = lines_[n];
        Tokens words = line.words;
        if (column_ && !(is_lone(line) && line.cells == 1)) {
            if ((words = in_cell(line, *column_)).empty())
                throw Refusal{at(line.number) + "no word in column " + grouped(*column_ + 1) +
                              ". Add one or delete the line"};
        } else if (!line.spaced && !line.labels.empty() && !words.empty()) {
            words = in_cell(line, words[0].cell);  // Beside numbers, the first column of words.
        }
        // A title has more than accepted words, and stands above lines of one word.
        const std::size_t accepted = those(words, is_accepted).size();
        if (on_top && n + 1 < lines_.size() && words.size() != 1 &&
            (!accepted || (accepted < words.size() &&
                           lines_[std::min(n + 2, lines_.size() - 1)].words.size() == 1))) {
            if (!words.empty()) note_title(line);
            return;
        }
        for (const Token& word : words.empty() ? first(line.labels, 1) : words)
            lexer_.entries.push_back({line.number, {}, word});
    }

    // A spreadsheet's last row may be called "total", and hold a column's sum.
    void drop_total() {
        std::map<std::size_t, double> sums;
        for (auto line = lines_.begin(); line != lines_.end(); ++line) {
            const std::string name = line->words.size() == 1 ? line->words[0].spelled : "";
            for (const Token& label : line->labels) {
                const double value = std::atoi(label.written.substr(0, 9).c_str());
                if ((name == "total" || name == "sum") && line - lines_.begin() > 1 &&
                    value == sums[label.cell] && std::all_of(line + 1, lines_.end(), is_lone)) {
                    game_.desk.note(at(line->number) + "skipped the total of the rows above");
                    return void(lines_.erase(line));
                }
                sums[label.cell] += value;
            }
        }
    }

    Sitting& game_;
    const Value request_;
    Lexer lexer_;
    std::vector<Line>& lines_;
    std::vector<std::string> headings_;
    bool dated_ = false, headed_ = false;
    std::optional<std::size_t> column_;
    std::size_t width_ = 0;
    std::vector<std::size_t> skipped_;
};

// Whether the day comes before the month. Daily puzzles are close together.
bool day_comes_first(const std::vector<Entry>& entries, const Reader& reader) {
    std::vector<const Entry*> dated;
    for (const Entry& entry : entries)
        if (entry.date) dated.push_back(&entry);
    std::size_t read[2] = {};
    int span[2] = {};
    bool differ = false;
    for (const bool swapped : {false, true}) {
        std::set<std::string> days;
        for (std::size_t& n = read[swapped];
             n < dated.size() && !dated[n]->date->iso(swapped).empty(); ++n) {
            days.insert(dated[n]->date->iso(swapped));
            differ |= dated[n]->date->swappable && dated[n]->date->day != dated[n]->date->month;
        }
        if (!days.empty()) span[swapped] = days_between(*days.begin(), *days.rbegin());
    }
    const auto refuse = [&](const Entry& entry, const char* problem) {
        return Refusal{reader.at(entry.line) + entry.date->written + problem +
                       ". Write it as 2025-05-21"};
    };
    if (const std::size_t most = std::max(read[0], read[1]); most < dated.size())
        throw refuse(*dated[most], " is no date, or not like the others");
    if (read[0] != read[1]) return read[1] > read[0];
    if (differ && span[0] == span[1])
        throw refuse(*dated[0], " could have the day or the month first");
    return span[1] < span[0];
}

}  // namespace

Value unspelled(Sitting& game, const Value& request) {
    const Lexer lexer(game.rules, request);
    Value::List texts;
    for (const auto& [written, spelled] : lexer.spellings) texts.push_back(written);
    return texts;
}

Value past(Sitting& game, const Value& request) {
    Reader reader(game, request);
    const std::vector<Entry> entries = reader.entries();
    const Value data = request["data"];
    if (entries.empty() && (data.kind == Value::kMap || !data.items().empty()))
        throw Refusal{reader.at(0) + "there are no past answers in it"};
    const bool swapped = day_comes_first(entries, reader);

    // A line that is there twice is one puzzle. Words with no date are taken to be the latest.
    std::set<std::pair<std::string, std::string>> dated;
    std::set<std::string> seen;
    std::vector<std::string> undated, unknown;
    const auto add = [&](const std::string& day, const std::string& word) {
        if (!day.empty())
            dated.emplace(day, word);
        else if (seen.insert(word).second)
            undated.push_back(word);
    };
    for (const auto& [line, date, word] : entries)
        word.accepted ? add(date ? date->iso(swapped) : "", word.spelled)
                      : unknown.push_back("'" + word.written + "'");
    if (!unknown.empty()) {
        const std::string some =
            join(first(unknown, 5)) +
            (unknown.size() > 5 ? " and " + grouped(unknown.size() - 5) + " more" : "");
        if (unknown.size() == entries.size())
            throw Refusal{reader.at(0) + "none of its words is accepted in this game: " + some};
        game.desk.note(reader.at(0) + "left out " + plural(unknown.size(), "unknown word") + ": " +
                       some);
    }
    // Answers from other sources join these, unless they are among them. One that was added after a
    // win keeps its date only in a list that has dates, where no day has two answers.
    std::set<std::string> held;
    std::multimap<std::string, std::string> days_of;
    for (const auto& [day, word] : dated) days_of.emplace(word, day);
    for (const bool won : {false, true}) {
        const Value pairs = request[won ? "added" : "held"];
        const std::vector<std::string> later =
            won ? std::vector<std::string>{} : std::exchange(undated, {});
        for (const Value& pair : pairs.items()) {
            const std::string &day = pair.items().at(0).text(), &word = pair.items().at(1).text();
            const auto id = game.words.find(word);
            const auto [from, to] = days_of.equal_range(word);
            const auto same = [&](const auto& entry) {
                return day.empty() || std::abs(days_between(entry.second, day)) < kSoonestRepeat;
            };
            const auto next = dated.lower_bound({day, ""});
            const bool taken =
                won && (seen.count(word) || (next != dated.end() && next->first == day));
            if (!id || !game.rules.accepts(*id) || taken || std::any_of(from, to, same)) continue;
            add(won && dated.empty() ? "" : day, word);
            if (won && !dated.empty()) days_of.emplace(word, day);
            if (!won && !day.empty()) held.insert(word);
        }
        for (const std::string& word : later)
            if (!held.count(word)) undated.push_back(word);
    }

    Value::List found;
    for (const auto& [day, word] : dated) found.push_back(Value::List{day, word});
    for (const std::string& word : undated) found.push_back(Value::List{Value(), word});
    return found;
}

}  // namespace treebuild
