// Takes the titles, the header and a total off a table, and says whether it has columns at all.
#include <set>

#include "read/file.hpp"

namespace treebuild::reading {
namespace {

constexpr std::size_t kPreamble = 8;  // Titles and headers are looked for in this many lines.

bool is_heading(const TextCell* cell) { return cell->heading != TextCell::kNone; }
bool names_words(const TextCell* cell) { return cell->heading >= TextCell::kGuess; }
bool is_labelled(const Line& line) { return how_many(tokens(line.cells), is_label); }
TextCells words_of(const Line& line) { return those(tokens(line.cells), is_word); }

std::vector<bool> shape(const TextCells& cells) {
    std::vector<bool> labels;
    for (const TextCell* cell : cells)
        if (is_given(cell)) labels.push_back(is_label(cell));
    return labels;
}

// How the words below a line are written. Those of the second half stand for them all.
struct Style {
    Style(const File& file, const std::vector<Line>& lines, std::size_t above) : past(file.past) {
        for (auto n = std::max(above + 1, lines.size() / 2); n < lines.size() && count < 200; ++n)
            for (const TextCell* word :
                 past ? those(words_of(lines[n]), is_accepted) : words_of(lines[n]))
                sizes.insert(word->size), cases.insert(word->capitals), count += word->is_letters();
    }
    bool fits(const TextCell* word) const {
        return past ? word->accepted : sizes.count(word->size);
    }
    bool has(const TextCell* word) const { return fits(word) && cases.count(word->capitals); }

    bool past;
    std::size_t count = 0;
    std::set<int> sizes, cases;
};

class Framer {
public:
    Framer(File& file, std::vector<Line>& lines) : file_(file), lines_(lines) {}

    // How many lines are titles or headers. It throws where there is no telling.
    std::size_t count_titles() const {
        std::size_t count = 0, most = 0;
        for (std::size_t n = 0; n < std::min(kPreamble, lines_.size()); ++n)
            if (const std::size_t score = as_header(n); score > most) most = score, count = n + 1;
        for (std::size_t n = 0; n + 1 < count; ++n)
            if (is_entry(n) && alike(n) && headings(n).empty()) throw unsure(lines_[n]);
        while (!most && count < std::min(kPreamble, lines_.size()) && is_title(count)) ++count;
        for (const Line& title : first(lines_, count))
            if (holds(quoted(title.cells), '\n')) throw unsure(title);
        return count;
    }

    // A list may be laid out in lines too. In a table, the columns differ, or one repeats itself.
    bool has_columns() const {
        std::set<int> sizes;
        std::set<std::size_t> widths;
        std::set<const TextCell*> distinct[2];
        std::size_t wide = 0, labelled = 0, flagged = 0, words = 0, letters = 0;
        for (const Line& line : lines_) {
            if (width(line) < 2 && !(file_.past && is_labelled(line))) continue;
            for (const TextCell* cell : tokens(line.cells))
                sizes.insert(cell->size), words += is_word(cell), letters += cell->is_letters();
            const TextCells cells = those(line.cells, is_given);
            ++wide, labelled += is_labelled(line), flagged += cells.back()->is_flag();
            widths.insert(cells.size()), distinct[0].insert(cells[0]),
                distinct[1].insert(cells.back());
        }
        if (file_.past && (labelled || (sizes.size() > 1 && 2 * wide < lines_.size()))) return true;
        if (2 * wide < lines_.size() && !(file_.past && wide > 2)) return false;
        if (2 * labelled > wide && words) return sizes.size() > 1 || letters == words;
        const bool repeats = 2 * std::min(distinct[0].size(), distinct[1].size()) <= wide &&
                             distinct[0].size() != distinct[1].size();
        const bool differ = (sizes.size() > 1 || (!words && widths.count(2))) &&
                            *widths.begin() <= 4 && !file_.naming;
        return wide > 1 && widths.size() == 1 && (differ || repeats || flagged == wide);
    }

    // A spreadsheet's last row may hold its sums.
    void drop_total() {
        const auto is_wide = [](const Line& line) { return width(line) > 1; };
        const auto last = std::find_if(lines_.rbegin(), lines_.rend(), is_wide);
        if (lines_.rend() - last < 3 || !last->number || date_in(last->cells)) return;
        const auto is_total = [](const TextCell* c) {
            return c->is_one_of(" total totals sum summe ");
        };
        const TextCells names = those(last->cells, is_total);
        if (names.empty()) return;
        double sums[2] = {};  // Of the last row's last number, and of those above it.
        std::size_t column = last->cells.size() - 1;
        while (column && last->cells[column]->kind != TextCell::kNumber) --column;
        for (auto line = last; line != lines_.rend(); ++line)
            sums[line != last] += file_.at(*line, column)->whole_number();
        const auto cased = [&](const TextCell* word) {
            return word->capitals == names[0]->capitals;
        };
        if (how_many(words_of(last[1]), cased) && (sums[0] < sums[1] || !sums[0])) return;
        file_.note(last->number, "skipped the total of the rows above");
        lines_.erase(last.base() - 1);
    }

private:
    const Line& next(std::size_t n) const { return lines_[std::min(n + 1, lines_.size() - 1)]; }

    // A heading that the next line has too is a part of each entry, as in "Answer: crane".
    TextCells headings(std::size_t n) const {
        const TextCells below = n + 1 < lines_.size() ? words_of(next(n)) : TextCells();
        return those(words_of(lines_[n]),
                     [&](auto* w) { return is_heading(w) && !holds(below, w); });
    }

    std::size_t alike(std::size_t n) const {
        const Style style(file_, lines_, n);
        return how_many(words_of(lines_[n]), [&](const TextCell* word) { return style.has(word); });
    }

    // Whether it has numbers or dates where other lines have, or starts as the next does.
    bool is_entry(std::size_t n) const {
        const TextCells& own = lines_[n].cells;
        const auto is_like = [&](const TextCells& other) {
            return (how_many(own, is_label) && shape(own) == shape(other)) ||
                   shape(tokens(own)) == shape(tokens(other));
        };
        const bool prefixed = width(lines_[n]) > 1 && own[0] == next(n).cells[0];
        return (is_labelled(lines_[n]) || prefixed) &&
               (is_like(next(n).cells) || is_like(lines_.back().cells));
    }

    // The more known headings, the likelier. Among words that are all alike, "guess" is none.
    std::size_t as_header(std::size_t n) const {
        const Line& line = lines_[n];
        if (width(line) < 2 || line.spaced != next(n).spaced ||
            (line.spaced && line.cells.size() != next(n).cells.size()))
            return 0;
        const auto is_key = [&](const TextCell* cell) {
            return cell->name == file_.cell(file_.key)->name;
        };
        if (how_many(those(line.cells, is_word), is_key)) return SIZE_MAX;
        const TextCells named =
            those(headings(n), [&](const TextCell* cell) { return holds(line.cells, cell); });
        if (how_many(line.cells, is_label) || date_in(line.cells) ||
            named.size() + how_many(named, names_words) < 2)
            return 0;
        if (&line == &lines_.back())
            return named.size() == width(line) &&
                   (!n || (!line.spaced && width(lines_[n - 1]) < 2));
        const Style style(file_, lines_, n);
        const auto is_sure = [&](const TextCell* c) {
            return !style.has(c) || c->heading == TextCell::kTheWord;
        };
        const bool in_grid = style.sizes.size() == 1 && alike(n) == width(line);
        const bool sure =
            is_labelled(next(n)) || (!in_grid && (named.size() > 1 || is_sure(named[0])));
        return sure ? named.size() : 0;
    }

    // A title has a known heading, or mostly words that are written unlike the list's.
    bool is_title(std::size_t n) const {
        const Line& line = lines_[n];
        const TextCells words = words_of(line);
        const Style style(file_, lines_, n);
        if (&line == &lines_.back()) return !n && width(line) == 1 && line.cells[0]->name == "word";
        if (words.empty()) return style.count && !file_.weighted;
        const std::size_t like = alike(n);
        const bool labelled = is_labelled(line);
        const bool named = how_many(headings(n), [&](const TextCell* word) {
            const bool of_words = names_words(word) || word->heading == TextCell::kVague;
            return style.fits(word) ? labelled ? !style.has(word) : of_words || words.size() > 1
                                    : true;
        });
        const bool in_table = is_labelled(next(n)) || is_labelled(lines_.back());
        const bool fits = how_many(words, [&](auto* w) { return style.fits(w); }) == words.size();
        const bool headed = n && width(lines_[n - 1]) == 1 && names_words(lines_[n - 1].cells[0]);
        if (is_entry(n) || (headed && (fits || !named))) return false;
        if (named && (like < words.size() || (in_table && !labelled))) return true;
        if (named && !labelled && (words.size() == 1 || width(lines_.back()) == 1))
            return words.size() > 1 ? throw unsure(line) : is_out_of_order(n, words[0]);
        if ((labelled && like && (in_table || words.size() == 1)) ||
            (file_.weighted && style.has(words[0])))
            return false;

        const bool capital = words[0]->capitals == 1 && !style.cases.count(1) && style.count > 1;
        if (line.underlined && !like) return true;
        if (width(line) == 1 && tokens(line.cells).size() == 1 && !(capital && in_table)) {
            const bool long_ =
                !file_.mixed && style.count && words[0]->size > *style.sizes.rbegin();
            if (line.cells[0]->text.back() == ':' ||
                (long_ && !style.cases.count(words[0]->capitals)))
                return true;
        } else if (file_.naming ? capital
                                : 2 * like < words.size() && (!fits || labelled || in_table)) {
            return true;
        } else if (in_table && !(file_.past && fits)) {
            throw unsure(line);
        }
        // A phone gives the first word a capital, and so does whoever writes a title.
        if (capital && fits && !file_.mixed && !next(n).cells[0]->capitals &&
            (!file_.past || is_month(words[0]->text)))
            throw unsure(line);
        return false;
    }

    // For a heading that is written like the words. Their order may tell, or the file's name.
    bool is_out_of_order(std::size_t n, const TextCell* heading) const {
        std::vector<std::string> rest;
        for (std::size_t i = n + 1; i < lines_.size(); ++i)
            for (const TextCell* other : tokens(lines_[i].cells)) rest.push_back(other->spelled);
        const std::string &word = heading->spelled, name = "    " + file_.name;
        const std::string ending = name.substr(name.size() - 4);

        if (rest.size() > 2 && std::is_sorted(rest.begin(), rest.end())) return rest[0] < word;
        if (ending == ".csv" || ending == ".CSV" || holds(rest, word)) return true;
        const bool usual = heading->is_one_of(" word words ");  // The others have been answers.
        if (!file_.past && !(n && usual)) throw unsure(lines_[n]);
        return usual;
    }

    Refusal unsure(const Line& line) const {
        return file_.refusal(line.number, "'" + quoted(line.cells) +
                                              "' could be a header or a part of the list. If it is "
                                              "a header, delete it or put # before it. If not, "
                                              "move it further down");
    }

    File& file_;
    std::vector<Line>& lines_;
};

// Splits the lines that have no cells yet, and drops those that only draw a rule.
void split_lines(const File& file, std::vector<Line>& lines) {
    const auto is_rule = [](const TextCell* cell) {
        return cell->text.find_first_not_of("-=_*~|:+•–—") == cell->text.npos;
    };
    const bool lettered =
        2 * how_many(lines,
                     [](const Line& line) {
                         return how_many(tokens(line.cells),
                                         [](const TextCell* cell) { return cell->is_letters(); });
                     }) >
        lines.size() - 1;
    for (Line& line : lines) {
        if (!line.spaced) continue;
        // If spaces divide the cells, one that has a space stood in quotes.
        const auto is_phrase = [](const TextCell* cell) { return cell->kind == TextCell::kPhrase; };
        if (file.past || line.cells.size() == 1 || !how_many(line.cells, is_phrase))
            line.cells = tokens(line.cells);
        if (file.past)
            line.cells = those(line.cells, [](auto* c) { return c->kind != TextCell::kSign; });
        if (lettered && how_many(line.cells, is_rule) == line.cells.size()) line.cells.clear();
        if (line.cells.empty() && &line != &lines[0]) (&line)[-1].underlined = true;
    }
    lines = those(std::move(lines), width);
}

}  // namespace

void frame(File& file, Grid& table, bool titled) {
    std::vector<Line>& lines = table.lines;
    split_lines(file, lines);
    Framer framer(file, lines);
    const std::vector<Line> titles = first(lines, titled ? framer.count_titles() : 0);
    lines.erase(lines.begin(), lines.begin() + std::ptrdiff_t(titles.size()));
    table.plain = !file.weighted && !framer.has_columns();

    // The last title is the header, if it has a cell above each column.
    if (const Line* last = titles.empty() ? nullptr : &titles.back(); last && width(*last) > 1) {
        const bool all_known = how_many(last->cells, is_heading) == width(*last);
        if (lines.empty() || (last->spaced == lines[0].spaced &&
                              (!last->spaced || (last->cells.size() == lines[0].cells.size() &&
                                                 (!table.plain || all_known)))))
            table.header = last->cells, table.plain = false;
    }
    for (const Line& title : titles)
        if (!lines.empty() && !(file.past && title.cells == table.header))
            file.note(title.number, "skipped '" + quoted(title.cells) + "' as a title or header" +
                                        (width(title) == 1 && table.plain && is_word(title.cells[0])
                                             ? ". To keep it as a word, move it below another word"
                                             : ""));
    // Files that were joined repeat their header.
    lines = those(std::move(lines), [&](const Line& line) { return line.cells != table.header; });
    if (!table.plain) framer.drop_total();
}

}  // namespace treebuild::reading
