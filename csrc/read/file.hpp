// A user's file, as tables of cells. docs/games.md has the rule that finds the words in them.
#pragma once

#include <deque>
#include <unordered_map>

#include "base/text.hpp"
#include "protocol/value.hpp"
#include "read/dates.hpp"

namespace treebuild::reading {

constexpr std::size_t kMostPast = 250'000;  // Entries: 684 years of daily answers.

// Equal texts are one cell.
struct TextCell {
    enum Kind { kEmpty, kWord, kPhrase, kNumber, kDate, kSign };
    // What it says as the heading of a column. The last three name the words, the last most surely.
    enum Heading { kNone, kVague, kAside, kNumbering, kWeight, kGuess, kAnswer, kTheWord };

    std::string text, name;  // The name has its ASCII letters in lower case.
    Kind kind = kEmpty;
    std::vector<const TextCell*> pieces;  // Between its spaces and punctuation, if it has any.

    // These come from the caller, whose platform knows Unicode, and from the game.
    std::string spelled;
    int size = 0, capitals = 0;  // Its tiles. No capitals, some or all: 0, 1 or 2.
    bool accepted = false;
    Heading heading = kNone;

    bool is_one_of(const char* names) const;  // These have a space before and after each.
    bool is_letters() const;
    double whole_number() const;  // Its digits up to any decimals, or 0.
    bool is_flag() const {
        return is_false() || is_one_of(" true yes y used past wahr vrai ja oui ");
    }
    bool is_false() const {
        return is_one_of(" false no n unused remaining available falsch faux nein non ");
    }
};
using TextCells = std::vector<const TextCell*>;

inline bool is_word(const TextCell* cell) { return cell->kind == TextCell::kWord; }
inline bool is_given(const TextCell* cell) { return cell->kind != TextCell::kEmpty; }
inline bool is_label(const TextCell* cell) { return cell->kind >= TextCell::kNumber; }
inline bool is_accepted(const TextCell* cell) { return cell->accepted; }
TextCells tokens(const TextCells& cells);  // Their smallest pieces. An accepted word stays whole.
std::string quoted(const TextCells& cells, const std::string& between = " ");

struct Line {
    std::size_t number;  // 0 in data.
    TextCells cells;
    bool spaced = false;  // Only spaces divide its cells.
    bool underlined = false;

    bool is_lone() const { return number && cells.size() == 1; }
};
inline std::size_t width(const Line& line) { return how_many(line.cells, is_given); }

struct Grid {
    std::string path;  // In data: its keys, joined by dots.
    TextCells header;
    std::vector<Line> lines;
    bool plain = false;     // It has no columns: every cell is a word.
    bool keyed = false;     // It was a map, whose keys are now the first column.
    bool computed = false;  // A program makes it, so its words are unknown.
};

struct Entry {
    std::size_t line;
    const TextCell* word;
    std::optional<Date> date;
    const TextCell* weight;
    std::string rest;  // Its line's other cells, which tell a repeated line from a second one.
};

class File {
public:
    explicit File(const Value& file);
    // Takes the caller's spellings, which are in the order of `cells`.
    void spell(const Value& spelling, const std::function<bool(const std::string&)>& accepts);

    const TextCell* cell(std::string text);
    const TextCell* at(const Line& line, std::size_t column) const {
        return column < line.cells.size() ? line.cells[column] : &cells[0];
    }
    Refusal refusal(std::size_t line, const std::string& problem) const {
        return {place(line) + problem};
    }
    Refusal choice(const std::string& problem, const std::vector<std::string>& keys) const;
    Refusal too_long() const {
        return refusal(0, "it has too many entries: the limit is " + grouped(kMostPast));
    }
    void note(std::size_t line, const std::string& said) { notes.push_back(place(line) + said); }

    const std::string name, key;
    const bool past, weighted, has_data;
    const bool naming;  // Its words only name others, so they may have any length.
    const bool mixed;   // Or it may be a dictionary.
    int length = 0;     // Of the game, for past answers.

    std::deque<TextCell> cells;
    Grid text;
    std::vector<Grid> data;
    std::vector<std::string> notes;

private:
    std::string place(std::size_t line) const {
        return name + (line ? ", line " + std::to_string(line) : "") + ": ";
    }

    const bool has_path_;
    std::unordered_map<std::string_view, const TextCell*> known_;
};

// data.cpp. The choice is of a table, and perhaps of one of its columns.
void add_data(File& file, const Value& data, const std::string& path);
std::pair<const Grid*, std::string> choose_table(File& file);

void frame(File& file, Grid& table, bool titled);  // frame.cpp
std::vector<Entry> entries(File& file);            // rule.cpp

// The requests of these names.
Value unspelled(const Value& request);
Value words(const Value& request);

// lines.cpp, for past answers. A column is given where the rule has found it.
using Place = std::optional<std::size_t>;
std::vector<Entry> past_entries(File& file, const Grid& table, Place words, Place dates);
std::optional<Date> date_in(const TextCells& cells);
std::vector<std::string> days_of(const File& file, const std::vector<Entry>& entries);

}  // namespace treebuild::reading
