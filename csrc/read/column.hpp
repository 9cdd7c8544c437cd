// What a column holds. Most of its cells decide, so that a faulty one is blamed, and not its
// column.
#pragma once

#include <set>

#include "read/file.hpp"

namespace treebuild::reading {

struct GridColumn {
    std::string key, called;  // For FILE:KEY, and for messages.
    std::size_t index = 0, distinct = 0;
    const TextCell* heading = nullptr;
    TextCells cells;  // Without the empty ones.
    bool words = false, numbers = false, dates = false, one_size = false;
    bool flags = false, bits = false;  // Only yes and no; or only 1 and 0.
    bool counting = false;             // 1, 2, 3 and so on.
    bool numbering = false;            // By its heading, or else by counting.
};

inline std::vector<GridColumn> columns_of(const File& file, const Grid& table) {
    std::size_t width = table.header.size();
    for (const Line& line : table.lines) width = std::max(width, line.cells.size());
    std::vector<GridColumn> columns(std::min<std::size_t>(width, 200));
    for (GridColumn& c : columns) {
        c.index = std::size_t(&c - &columns[0]), c.heading = file.at({0, table.header}, c.index);
        c.key = is_given(c.heading) ? c.heading->text : std::to_string(c.index + 1);
        c.called = is_given(c.heading) ? "the column '" + c.key + "'" : "column " + c.key;
        // A word that was added below a table is in none of its columns.
        for (const Line& line : table.lines)
            if (is_given(file.at(line, c.index)) && !(line.is_lone() && width > 1))
                c.cells.push_back(line.cells[c.index]);
        if (c.cells.empty()) continue;
        const auto share = [&](auto test) {
            return 100 * how_many(c.cells, test) / c.cells.size();
        };
        std::size_t count = c.cells[0]->text != "0";
        c.distinct = std::set(c.cells.begin(), c.cells.end()).size();
        c.flags =
            share([](auto* x) { return x->is_flag(); }) == 100 && c.cells.size() + c.index > 1;
        c.bits = share([](auto* x) { return x->text == "0" || x->text == "1"; }) == 100;
        c.words = share(file.past ? is_accepted : is_word) >= 50 && !c.flags;
        c.numbers = share([](auto* x) { return x->kind == TextCell::kNumber; }) >= 50;
        c.dates = share([&](auto* x) {
                      return file.past ? !!date_in({x}) : x->kind == TextCell::kDate;
                  }) >= 50;
        c.one_size =
            share([&](auto* x) { return x->size == c.cells[c.cells.size() / 2]->size; }) > 80;
        c.counting = share([&](auto* x) { return x->whole_number() == double(count++); }) == 100;
        c.numbering = is_given(c.heading) ? c.heading->heading == TextCell::kNumbering : c.counting;
    }
    return columns;
}

// Whether a column or a list of this name says which words count.
inline bool tells_use(const std::string& name) {
    for (const char* part : {"used", "played", "past", "seen", "is_answer", "isanswer", "valid",
                             "allow", "active", "enable", "includ", "exclud", "keep", "remov"})
        if (name.find(part) != name.npos) return true;
    return false;
}

}  // namespace treebuild::reading
