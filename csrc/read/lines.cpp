// The answer and the date on each line of a history. Lines from a web page have no fixed columns.
#include <map>
#include <set>

#include "read/file.hpp"

namespace treebuild::reading {
namespace {

struct Parsed {
    std::optional<Date> date;
    TextCells words;
    bool labelled = false;  // It has a date or a number.
};

Parsed parse(const TextCells& cells) {
    const TextCells all = tokens(cells);
    Parsed found;
    for (std::size_t n = 0; n < all.size(); ++n) {
        std::optional<Date> date;
        if (all[n]->kind == TextCell::kDate)
            date = marked_date(all[n]->text);
        else if (n + 2 < all.size() &&
                 (all[n + 2]->size == 4 || (all.size() == 3 && cells.size() == 1)) &&
                 (date = named_date(all[n]->text, all[n + 1]->text, all[n + 2]->text)))
            n += 2;
        if (!found.date) found.date = date;
        found.labelled |= date || all[n]->kind == TextCell::kNumber;
        if (!date && is_word(all[n])) found.words.push_back(all[n]);
    }
    // "March 3" and "March 2026" are no dates, and no answers either.
    for (std::size_t n = 0; n < all.size() && !found.date; ++n) {
        const TextCell *before = all[n ? n - 1 : n], *after = all[std::min(n + 1, all.size() - 1)];
        const bool another = how_many(found.words, is_accepted) > all[n]->accepted;
        if (is_month(all[n]->text) &&
            (is_part_of_date(before->text) || is_part_of_date(after->text)) &&
            (another || all[n]->capitals == 1)) {
            found.words.erase(std::find(found.words.begin(), found.words.end(), all[n]));
            break;
        }
    }
    return found;
}

class Reader {
public:
    Reader(File& file, const Grid& table, Place words, Place dates)
        : file_(file), table_(table), words_(words), dates_(dates) {
        std::map<const TextCell*, std::size_t> uses;
        std::map<Form, std::size_t> forms;
        std::size_t wordy = 0;
        for (const Line& line : table.lines) {
            const Parsed& parsed = parsed_.emplace_back(parse(line.cells));
            dated_ |= parsed.date || (dates && counted_date(file.at(line, *dates)->text));
            if (const Form own = form(line, parsed); own.first > 1 && ++forms[own] > forms[usual_])
                usual_ = own;
            if (parsed.words.size() < 2) continue;
            ++wordy;
            for (const TextCell* word : std::set(parsed.words.begin(), parsed.words.end()))
                ++uses[word];
        }
        for (const auto& [word, count] : uses)
            if (count > 1 && 2 * count > wordy) frequent_.insert(word);
        for (std::size_t n = 0; n < parsed_.size(); ++n) {
            const Line& line = table.lines[n];
            const TextCells left = narrowed(line, own_words(line, parsed_[n]));
            if (line.cells.size() == usual_.first && left.size() == 1) ++cases_[left[0]->capitals];
        }
    }

    std::vector<Entry> entries() {
        for (std::size_t n = 0; n < parsed_.size(); ++n) read(table_.lines[n], parsed_[n]);
        if (skipped_.empty()) return std::move(entries_);
        const auto has_date = [](const Entry& entry) { return entry.date.has_value(); };
        if (entries_.empty() || (dated_ && !how_many(entries_, has_date)))
            throw file_.refusal(skipped_[0], "it has no answer. Put each on a line, with its date");
        const std::size_t more = skipped_.size() - 1;
        file_.note(skipped_[0], "skipped a line with no answer" +
                                    (more ? ", and " + grouped(more) + " more like it" : ""));
        return std::move(entries_);
    }

private:
    using Form = std::pair<std::size_t, bool>;
    static Form form(const Line& line, const Parsed& parsed) {
        return {line.cells.size(), parsed.labelled};
    }

    bool is_in_columns(const Line& line) const {
        return !line.spaced || (table_.lines[0].spaced && line.cells.size() == usual_.first);
    }
    TextCells own_words(const Line& line, const Parsed& whole) const {
        return words_ && is_in_columns(line) ? parse({file_.at(line, *words_)}).words : whole.words;
    }

    // An answer has the game's length, is not on most lines, and on a web page is in capitals.
    TextCells narrowed(const Line& line, TextCells words) const {
        if (words.size() < 2) return words;
        prefer(words, [&](const TextCell* word) { return word->size == file_.length; });
        prefer(words, [&](const TextCell* word) { return !frequent_.count(word); });
        prefer(words,
               [&](const TextCell* word) { return !line.spaced && holds(line.cells, word); });
        prefer(words, [](const TextCell* word) { return word->capitals == 2; });
        prefer(words, is_accepted);
        return words[0]->accepted ? words : first(words, words[0]->size == file_.length);
    }

    std::optional<Date> date_of(const Line& line, const Parsed& whole) const {
        if (!dates_ || !is_in_columns(line)) return whole.date;
        const TextCell* cell = file_.at(line, *dates_);
        if (const auto date = counted_date(cell->text)) return date;
        if (const auto date = date_in({cell})) return date;
        // One without a year tells nothing. Anything else is refused, as no date.
        const auto names_month = [](const TextCell* piece) { return is_month(piece->text); };
        if (!is_given(cell) || (!dated_ && how_many(tokens({cell}), names_month))) return {};
        return Date{cell->text};
    }

    void read(const Line& line, const Parsed& whole) {
        const TextCells all = own_words(line, whole), left = narrowed(line, all);
        const auto refuse = [&](const std::string& why) { throw file_.refusal(line.number, why); };
        const bool regular = !line.spaced || form(line, whole) == usual_;

        // 1. Plain words may have been added. A month's name among other lines is a heading.
        const auto as_first = [&](const TextCell* word) {
            return word->accepted && word->capitals == whole.words[0]->capitals;
        };
        const bool lone = width(line) == 1 && whole.words.size() == 1;
        if (!whole.labelled &&
            (regular ? lone && all.empty() && line.number
                     : lone || how_many(whole.words, as_first) == line.cells.size())) {
            if (is_month(whole.words[0]->text) && whole.words[0]->capitals == 1 && !cases_[1])
                return skipped_.push_back(line.number);
            for (const TextCell* word : whole.words)
                entries_.push_back({line.number, word, {}, {}, {}});
            return;
        }
        // 2. A line of another form is skipped if nothing in it is written as the answers are.
        const auto is_alike = [&](const TextCell* word) {
            return word->accepted &&
                   cases_[word->capitals] == *std::max_element(cases_, cases_ + 3);
        };
        const std::optional<Date> date = date_of(line, whole);
        const bool plain = whole.labelled && all.size() == 1 && all[0]->size == file_.length;
        if (left.empty() && words_ && regular && !dated_)
            refuse("no word in column " + grouped(*words_ + 1) + ". Add one or delete the line");
        if (left.empty() || !(regular || plain || how_many(all, is_alike)))
            return skipped_.push_back(line.number);

        // 3. Any other must have one answer, and a date if the others have.
        if (left.size() > 1)
            refuse(quoted(left, " or ") +
                   " could be the answer. Keep one, or head its column `word`");
        const bool ours = quoted(table_.header, ",") == "date,answer";  // As the page saves them.
        if (left[0]->accepted && (dated_ ? !date && !ours : !regular && !whole.labelled))
            refuse(left[0]->text + " is on a line unlike the others" +
                   (dated_ ? ", with no date" : "") +
                   ". If it is a past answer, put it alone on a line. If not, delete it");
        entries_.push_back({line.number, left[0], date, {}, {}});
    }

    File& file_;
    const Grid& table_;
    const Place words_, dates_;
    std::vector<Parsed> parsed_;  // For each line.
    bool dated_ = false;
    Form usual_;
    std::size_t cases_[3] = {};  // How many answers have no capitals, some and all.
    std::set<const TextCell*> frequent_;
    std::vector<Entry> entries_;
    std::vector<std::size_t> skipped_;
};

}  // namespace

std::optional<Date> date_in(const TextCells& cells) { return parse(cells).date; }

std::vector<Entry> past_entries(File& file, const Grid& table, Place words, Place dates) {
    return Reader(file, table, words, dates).entries();
}

// Daily puzzles are close together, so the order that spans the least time is the file's.
std::vector<std::string> days_of(const File& file, const std::vector<Entry>& entries) {
    const auto dated = those(entries, [](const Entry& entry) { return entry.date.has_value(); });
    const auto refusal = [&](const Entry& entry, const std::string& problem) {
        return file.refusal(entry.line, entry.date->written + problem + ". Write it as 2025-05-21");
    };
    std::vector<std::pair<int, DateOrder>> spans;
    std::size_t furthest = 0;
    for (const DateOrder order : {kMonthFirst, kDayFirst, kYearFirst}) {
        const auto is_bad = [&](const Entry& entry) { return !entry.date->days[order]; };
        const auto bad =
            std::size_t(std::find_if(dated.begin(), dated.end(), is_bad) - dated.begin());
        furthest = std::max(furthest, bad);
        if (bad < dated.size() || dated.empty()) continue;
        const auto [low, high] = std::minmax_element(
            dated.begin(), dated.end(),
            [&](auto& a, auto& b) { return a.date->days[order] < b.date->days[order]; });
        spans.emplace_back(days_between(low->date->iso(order), high->date->iso(order)), order);
    }
    if (furthest < dated.size())
        throw refusal(dated[furthest], " is no date, or not like the others");
    std::sort(spans.begin(), spans.end());
    // A short year is seldom first, unless hyphens follow it.
    for (std::size_t n = 1; n < spans.size() && spans[n].first == spans[0].first; ++n)
        for (const Entry& entry : dated)
            if (entry.date->days[spans[n].second] != entry.date->days[spans[0].second] &&
                (spans[n].second != kYearFirst || entry.date->written[2] == '-'))
                throw refusal(entry, spans[n].second == kYearFirst
                                         ? " could have the year first or last"
                                         : " could have the day or the month first");
    std::vector<std::string> days;
    for (const Entry& entry : entries)
        days.push_back(entry.date ? entry.date->iso(spans[0].second) : "");
    return days;
}

}  // namespace treebuild::reading
