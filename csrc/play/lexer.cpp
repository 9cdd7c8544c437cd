#include "play/lexer.hpp"

namespace treebuild {

using Marks = std::initializer_list<std::string_view>;
static const Marks kPunctuation = {",", ";", ":", "|", "(", ")", "*", "#", "\"",
                                   "'", "“", "”", "‘", "’", "•", "–", "—"};

// At spaces, and at `marks`.
static std::vector<std::string> split(std::string text, Marks marks) {
    for (std::string_view mark : marks)
        for (std::size_t at = 0; (at = text.find(mark, at)) != text.npos;)
            text.replace(at, mark.size(), " ");
    std::vector<std::string> pieces;
    for (std::size_t end = 0, at; (at = text.find_first_not_of(' ', end)) != text.npos;)
        end = text.find(' ', at), pieces.push_back(text.substr(at, end - at));
    return pieces;
}

static bool is_digit(char c) { return c >= '0' && c <= '9'; }
static bool is_written(char c) {
    return c & 0x80 || is_digit(c) || ((c | 0x20) >= 'a' && (c | 0x20) <= 'z');
}
static bool is_scalar(const Value& value) { return value.kind < Value::kList; }

static bool is_label(const Token& token) { return !token.accepted && is_digit(token.written[0]); }

Lexer::Lexer(const Rules& rules, const Value& request) : rules_(rules) {
    const Value spelled = request["spelled"], rows = request["rows"];
    for (const Value& pair : spelled.items())
        spellings[pair.items()[0].text()] = pair.items()[1].text();
    read_data(request["data"]);
    for (std::size_t n = 0; n < rows.items().size(); ++n) {
        Line line = read_line(rows.items()[n].items());
        line.number = n + 1;
        if (line.date || !line.words.empty() || !line.labels.empty()) lines.push_back(line);
    }
}

Token Lexer::token(const std::string& written, std::size_t cell) {
    const std::string& spelled = spellings[written];
    const auto word = rules_.words->find(spelled);
    return {written, spelled, cell, word && rules_.accepts(*word)};
}

Line Lexer::read_line(const Value::List& cells) {
    Line line{0, cells.size(), cells.size() == 1, {}, {}, {}};
    Tokens tokens;
    bool comment = false;
    std::size_t chunks = 0;
    for (std::size_t n = 0; n < cells.size(); ++n)
        for (const std::string& chunk : split(cells[n].text(), {"\t", "\xc2\xa0"})) {
            // Some games' words hold punctuation. A puzzle's number, as in #1432, is no comment.
            const std::size_t cell = line.spaced ? chunks++ : n;
            const Token whole = token(chunk, cell);
            comment |=
                chunk[0] == '#' && !is_digit(chunk[1]) && !whole.spelled.empty() && !whole.accepted;
            if (comment) break;
            if (line.spaced) line.cells = chunks;
            if (whole.accepted) tokens.push_back(whole);
            for (std::string piece : split(whole.accepted ? "" : chunk, kPunctuation)) {
                if (piece.size() > 1 && piece.back() == '.') piece.pop_back();
                // Bullets and underlines say nothing.
                const Token found = token(piece, cell);
                if (found.accepted || std::any_of(piece.begin(), piece.end(), is_written))
                    tokens.push_back(found);
            }
        }

    std::vector<std::string> texts;
    for (const Token& each : tokens) texts.push_back(each.written);
    for (std::size_t at = 0, count; at < tokens.size(); at += count) {
        const auto date = date_at(texts, at, count);
        if (date && !(count == 1 && tokens[at].accepted))
            line.date = line.date.value_or(*date);
        else
            count = 1, (is_label(tokens[at]) ? line.labels : line.words).push_back(tokens[at]);
    }
    return line;
}

std::optional<Date> Lexer::date_in(const Value& value) {
    const std::string& text = value.text();
    if (text.size() < 6 || std::none_of(text.begin(), text.end(), is_digit)) return {};
    const Line line = read_line({value});
    return line.words.size() <= 1 ? line.date : std::nullopt;  // That one may be PM.
}

void Lexer::take(const std::optional<Date>& date, const Value& word) {
    const bool number = word.kind == Value::kInteger;
    const std::string text =
        number ? std::to_string(word.integer()) : join(split(word.text(), {}), " ");
    if (!text.empty() && !(date && is_label(token(text))))
        entries.push_back({0, date, token(text)});
}

// From lists of words or records, or a map between dates and words, however wrapped.
void Lexer::read_data(const Value& data) {
    const Value::List& items = data.items();
    const std::size_t step = data.kind == Value::kMap ? 2 : 1;
    std::optional<Date> date;
    for (std::size_t i = step - 1; i < items.size() && !date; i += step) date = date_in(items[i]);
    if (data.kind == Value::kList) {
        for (const Value& item : items)
            if (!date_in(item)) is_scalar(item) ? take(date, item) : read_data(item);
        return;
    }
    for (const char* name : {"word", "solution", "answer"})
        for (std::size_t i = 0; i < items.size(); i += 2) {
            std::string key = items[i].text();
            for (char& letter : key) letter |= 0x20;
            if (key == name && is_scalar(items[i + 1])) return take(date, items[i + 1]);
        }
    const bool flat = std::all_of(items.begin(), items.end(), is_scalar);
    for (std::size_t i = 0; i < items.size(); i += 2) {
        const auto key = date_in(items[i]), value = date_in(items[i + 1]);
        if (flat && !key != !value) take(key ? key : value, items[i + bool(key)]);
        read_data(items[i + 1]);
    }
}

}  // namespace treebuild
