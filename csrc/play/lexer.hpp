// Takes apart a file of past answers: rows of cells into lines of tokens, and data into entries.
#pragma once

#include "play/dates.hpp"
#include "play/rules.hpp"

namespace treebuild {

struct Token {
    std::string written, spelled;
    std::size_t cell;
    bool accepted;
};
using Tokens = std::vector<Token>;

struct Line {
    std::size_t number = 0, cells = 0;
    bool spaced = false;  // It came as one cell, so its cells are what stands between spaces.
    std::optional<Date> date;
    Tokens words, labels;  // A label is a number or a time.
};

struct Entry {
    std::size_t line;
    std::optional<Date> date;
    Token word;
};

// How a text is spelled in the game is for the caller to say, whose platform knows Unicode.
class Lexer {
public:
    Lexer(const Rules& rules, const Value& request);

    std::unordered_map<std::string, std::string> spellings;  // It gains each text that it lacks.
    std::vector<Line> lines;                                 // Without blank ones and comments.
    std::vector<Entry> entries;

private:
    Token token(const std::string& written, std::size_t cell = 0);
    Line read_line(const Value::List& cells);
    std::optional<Date> date_in(const Value& value);
    void take(const std::optional<Date>& date, const Value& word);
    void read_data(const Value& data);

    const Rules& rules_;
};

}  // namespace treebuild
