// The rule: the words are the column that FILE:KEY names, or that a known heading names, or the
// only one that holds words. Weights and dates are found in the same way.
#include "read/column.hpp"

namespace treebuild::reading {
namespace {

using Choice = const GridColumn*;
using Choices = std::vector<Choice>;

class Rule {
public:
    Rule(File& file, const Grid& table, const std::string& key)
        : file_(file), table_(table), columns_(columns_of(file, table)) {
        for (const GridColumn& column : columns_) all_.push_back(&column);
        if (key.empty()) return;
        const Choices named = those(all_, [&](Choice c) {
            return c->heading->name == file.cell(key)->name || std::to_string(c->index + 1) == key;
        });
        if (named.empty()) throw file.refusal(0, "it has no list or column named '" + key + "'");
        // What it holds says what it was named for.
        const Choice c = named[0];
        const bool weighs = file.weighted && !c->words && c->heading->heading < TextCell::kGuess;
        (is_filter(c) ? filter_ : weighs ? weights_ : words_) = c;
    }

    std::vector<Entry> entries() {
        if (table_.lines.empty()) return {};
        const bool keyed = filter_ || weights_ || words_;
        if (file_.weighted && !weights_) weights_ = find_weights();
        if (!words_) words_ = find_words();
        const Choice dates = file_.past ? find_dates() : nullptr;
        if (!keyed) refuse_filters(dates);
        const auto lines = those(table_.lines, [&](auto& line) { return !is_off(line, filter_); });
        const auto place = [](Choice c) { return c ? Place(c->index) : Place(); };
        if (file_.past)
            return past_entries(file_, {{}, table_.header, lines}, place(words_), place(dates));

        if (all_.size() > 1u + bool(weights_))
            file_.note(0, "took the words from " + words_->called +
                              (weights_ ? ", and the weights from " + weights_->called : ""));
        std::vector<Entry> found;
        for (const Line& line : lines) found.push_back(entry(line));
        return found;
    }

private:
    std::string key_of(Choice c) const {
        return (table_.path.empty() ? "" : table_.path + ".") + c->key;
    }

    Choice only(const Choices& found, const std::string& what, const std::string& fix) const {
        if (found.empty()) throw file_.refusal(0, "no column holds " + what + ". " + fix);
        if (found.size() == 1) return found[0];
        std::vector<std::string> keys, shown;
        for (const Choice c : first(found, 20))
            keys.push_back(key_of(c)),
                shown.push_back(c->called + " (" + quoted(first(c->cells, 2), ", ") + ")");
        throw file_.choice("the " + what + " could be " + join(shown, " or "), keys);
    }

    Choice find_words() const {
        const Choices free = those(all_, [&](Choice c) { return c != weights_ && !c->flags; });
        const Choices lettered = those(free, [](Choice c) { return c->words; });
        // A game's words may be numbers. Then they are all as long.
        const auto are_digits = [&](Choice c) {
            return !file_.past && !c->words && !c->dates && !c->counting && c->one_size &&
                   c->cells[0]->size > 1 && is_label(c->cells[0]);
        };
        // 1. By its heading. Past answers are not guesses. Between spaces, it may be a mere title.
        const bool spaced = table_.lines[0].spaced;
        Choices found = those(free, [&](Choice c) {
            const bool could = !spaced && (are_digits(c) || !(c->numbers || c->dates));
            return c->heading->heading >= (file_.past ? TextCell::kAnswer : TextCell::kGuess) &&
                   (c->words || could);
        });
        prefer(found,
               [&](Choice c) { return c->heading->heading == TextCell::kTheWord && !file_.past; });
        prefer(found, [](Choice c) { return c->words; });
        if (!found.empty()) return only(found, "words", "");
        // Lines of free text have no columns to speak of, but the game knows its words.
        if (file_.past && (spaced || lettered.empty())) return nullptr;

        // 2. By what it holds. Parts of speech, editors and clues repeat, or differ in length.
        found = lettered.empty() ? those(free, are_digits) : lettered;
        prefer(found, [&](Choice c) { return table_.keyed && !c->index && lettered.empty(); });
        prefer(found, [](Choice c) {
            return c->heading->heading != TextCell::kAside &&
                   !c->heading->is_one_of(" count counts weight weights ");
        });
        std::size_t most = 0;
        for (const Choice c : found) most = std::max(most, c->distinct);
        prefer(found, [&](Choice c) { return 2 * c->distinct > std::min(most, c->cells.size()); });
        if (const auto even = those(found, [](Choice c) { return c->one_size; });
            even.size() == 1 && !file_.mixed)
            prefer(found, [&](Choice c) {
                const auto as_long = [&](const TextCell* cell) {
                    return cell->size == even[0]->cells[0]->size;
                };
                return 2 * how_many(c->cells, as_long) >= c->cells.size();
            });
        prefer(found, [&](Choice c) {
            return file_.past && table_.header.empty() && c->cells[0]->capitals == 2;
        });
        return only(found, "words", "Head one `word`, or save the words alone");
    }

    Choice find_weights() const {
        const bool pair = all_.size() == 2 && table_.header.empty();
        Choices found = those(all_, [&](Choice c) {
            return c->numbers && c != words_ &&
                   (c->heading->heading < TextCell::kAnswer || table_.lines[0].spaced) &&
                   (pair || !c->numbering);
        });
        prefer(found, [](Choice c) { return c->heading->heading == TextCell::kWeight; });
        for (const char* names : {" weight weights ", " count counts "})
            prefer(found, [&](Choice c) { return c->heading->is_one_of(names); });
        // Where the words are numbers too, or no weight is one, the words come first.
        if (pair && found.size() != 1) return all_[all_[0]->one_size || found.empty()];
        prefer(found, [&](Choice c) { return c->cells.size() == table_.lines.size(); });
        return only(found, "weights", "Write `word weight` on each line");
    }

    // Of several, such as when it was played and when that was noted, the most varied.
    Choice find_dates() const {
        const Line& top = table_.lines[0];
        const auto is_named = [&](Choice c) {
            return c->heading->is_one_of(" date datum ") && !top.spaced;
        };
        const auto is_counted = [&](Choice c) {
            const bool counts = c->heading->heading == TextCell::kWeight ||
                                (c->numbering && c->heading->name != "day");
            const auto is_day = [](const TextCell* cell) { return !!counted_date(cell->text); };
            return !counts && how_many(c->cells, is_day) == c->cells.size();
        };
        Choices found = those(all_, [&](Choice c) {
            return !c->words && !c->cells.empty() &&
                   (c->dates ? !top.spaced : !date_in(top.cells) && (is_named(c) || is_counted(c)));
        });
        prefer(found, is_named);
        const auto duller = [](Choice a, Choice b) { return a->distinct < b->distinct; };
        return found.empty() ? nullptr : *std::max_element(found.begin(), found.end(), duller);
    }

    bool is_filter(Choice c) const {
        return c->flags ||
               (!file_.weighted &&
                (c->bits || (tells_use(c->heading->name) && !c->cells.empty() && !c->words)));
    }

    bool is_off(const Line& line, Choice c) const {
        const TextCell* cell = c ? file_.at(line, c->index) : nullptr;
        return cell && !line.is_lone() &&
               (!is_given(cell) || cell->is_false() || cell->text == "0");
    }

    // A column of yes and no may say which words are meant, unless its heading or a date says not.
    void refuse_filters(Choice dates) const {
        const bool undated = file_.past && !dates && !date_in(table_.lines[0].cells);
        for (const Choice c : all_) {
            const bool unnamed = !file_.past && !is_given(c->heading) && c->flags;
            const bool meant =
                tells_use(c->heading->name) || unnamed || (undated && (c->flags || !c->numbering));
            if (!meant || !is_filter(c) || c == words_ || c == weights_ || c == dates ||
                !how_many(table_.lines, [&](const Line& line) { return is_off(line, c); }))
                continue;
            std::vector keys = {key_of(c)};
            std::string ways = "'" + keys[0] + "' takes only the others";
            if (words_) ways += ", and '" + keys.emplace_back(key_of(words_)) + "' takes all";
            throw file_.choice(c->called + " says no to some words: " + ways, keys);
        }
    }

    Entry entry(const Line& line) const {
        const bool lone = line.is_lone() && is_word(line.cells[0]);
        Entry found{line.number, file_.at(line, lone ? 0 : words_->index), {}, {}, {}};
        const auto refuse = [&](const std::string& why) {
            throw file_.refusal(line.number, "'" + quoted(line.cells, ", ") + "' has " + why);
        };
        if (!is_given(found.word) || holds(found.word->text, '\n'))
            refuse("no word in " + words_->called + ". Add one, or delete the line");
        if (!weights_) return found;
        if (found.weight = file_.at(line, weights_->index); lone || !is_given(found.weight))
            refuse("no weight. Write `word weight` on each line");
        for (const Choice c : all_) {
            const TextCell* cell = file_.at(line, c->index);
            const bool spare = !is_given(c->heading) &&
                               (!table_.header.empty() || c->cells.size() < table_.lines.size());
            if (c->index == weights_->index + 1 && spare && cell->kind == TextCell::kNumber)
                refuse(
                    "a number too many. For decimal commas, separate the fields with semicolons");
            if (c != words_ && c != weights_ && !c->numbering) found.rest += cell->spelled + "\n";
        }
        return found;
    }

    File& file_;
    const Grid& table_;
    const std::vector<GridColumn> columns_;
    Choices all_;
    Choice words_ = nullptr, weights_ = nullptr, filter_ = nullptr;
};

void add_entries(File& file, const Grid& table, const std::string& key, std::vector<Entry>& found) {
    if (!table.plain || !key.empty())
        for (Entry& entry : Rule(file, table, key).entries()) found.push_back(std::move(entry));
    else
        for (const Line& line : table.lines)
            for (const TextCell* cell :
                 line.spaced || !line.number ? line.cells : tokens(line.cells))
                found.push_back({line.number, cell, {}, {}, {}});
}

}  // namespace

std::vector<Entry> entries(File& file) {
    std::vector<Entry> found;
    if (file.has_data) {
        const auto [table, key] = choose_table(file);
        add_entries(file, *table, key, found);
    }
    // Plain words may follow data.
    frame(file, file.text, !file.has_data);
    add_entries(file, file.text, file.has_data ? "" : file.key, found);
    if (file.past && found.size() > kMostPast) throw file.too_long();
    return found;
}

Value words(const Value& request) {
    File file(request["file"]);
    file.spell(request["spelling"], [](const std::string&) { return false; });
    Value::List columns[4];
    for (const Entry& entry : entries(file)) {
        columns[0].push_back(entry.word->text), columns[1].push_back(entry.line);
        if (entry.weight)
            columns[2].push_back(entry.weight->text), columns[3].push_back(entry.rest);
    }
    return record({{"words", columns[0]},
                   {"lines", columns[1]},
                   {"weights", columns[2]},
                   {"rests", columns[3]},
                   {"notes", file.notes}});
}

}  // namespace treebuild::reading
