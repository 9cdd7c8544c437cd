// From JSON and the like to tables. A map comes as {pairs: [[key, value], …]}, and a list that a
// program computes as {}.
#include "read/column.hpp"

namespace treebuild::reading {
namespace {

const char* const kNeeded =
    "it needs an array of words, such as [\"crane\", \"slate\"], written out";

bool is_scalar(const Value& value) { return value.kind < Value::kList; }
bool is_map(const Value& value) { return value.kind == Value::kMap; }
bool is_flat_list(const Value& value) {
    return value.kind == Value::kList && how_many(value.items(), is_scalar) == value.items().size();
}

const TextCell* cell_of(File& file, const Value& scalar) {
    return file.cell(scalar.kind != Value::kFlag ? scalar.text()
                     : scalar.flag()             ? "true"
                                                 : "false");
}

struct Map {
    Map(File& file, const Value& map) {
        const Value pairs = map.find("pairs");
        for (const Value& pair : pairs.items())
            keys.push_back(file.cell(pair.items().at(0).text())),
                values.push_back(pair.items().at(1));
    }
    template <class Test>
    bool has_only(Test test) const {
        return !values.empty() && how_many(values, test) == values.size();
    }

    TextCells keys;
    Value::List values;
};

std::string below(const std::string& path, const std::string& key) {
    return path.empty() ? key : path + "." + key;
}

class Builder {
public:
    // Lists with one path are one table. That is so of lists by year, whose keys are left out.
    Builder(File& file, const std::string& path) : file_(file), path_(path) {
        while (index_ < file.data.size() && file.data[index_].path != path) ++index_;
        if (index_ == file.data.size()) file.data.emplace_back().path = path;
        if (index_ > 1000) throw file.refusal(0, "it has too many lists. Save one of them alone");
    }

    Grid& table() { return file_.data[index_]; }

    // A line, from a scalar, a list of them, or a record.
    void add(TextCells cells, const Value& value) {
        if (is_map(value)) {
            if (table().header.empty()) table().header.assign(cells.size(), file_.cell(""));
            add_fields(cells, value, "");
        } else if (is_scalar(value) || is_flat_list(value)) {
            for (const Value& item : is_scalar(value) ? Value::List{value} : value.items())
                cells.push_back(cell_of(file_, item));
        } else {
            return add_data(file_, value, path_);
        }
        if (how_many(cells, is_given)) table().lines.push_back({0, std::move(cells)});
    }

private:
    void add_fields(TextCells& cells, const Value& record, const std::string& prefix) {
        const Map map(file_, record);
        table().computed |= !record.find("pairs").given();
        for (std::size_t n = 0; n < map.keys.size(); ++n) {
            const std::string key = below(prefix, map.keys[n]->text);
            if (is_map(map.values[n])) add_fields(cells, map.values[n], key);
            if (map.values[n].kind == Value::kList)
                add_data(file_, map.values[n], below(path_, key));
            if (!is_scalar(map.values[n])) continue;
            // Each record of [{"2025-05-21": "crane"}, …] has a key of its own.
            if (map.keys.size() == 1 && is_label(map.keys[0]) && cells.empty())
                return void(cells = {map.keys[0], cell_of(file_, map.values[0])});
            TextCells& header = table().header;
            const TextCell* name = file_.cell(key);
            const auto column =
                std::size_t(std::find(header.begin(), header.end(), name) - header.begin());
            if (column == header.size()) header.push_back(name);
            if (column > 1000) throw file_.refusal(0, "its records have too many fields");
            cells.resize(std::max(cells.size(), column + 1), file_.cell(""));
            cells[column] = cell_of(file_, map.values[n]);
        }
    }

    File& file_;
    const std::string path_;
    std::size_t index_ = 0;
};

// Whether a map's values are records, as in {"crane": {"count": 3}}, and not maps of their own.
bool has_records(File& file, const Map& map) {
    if (!map.has_only(is_map)) return false;
    const Map one(file, map.values[0]), other(file, map.values.back());
    std::set<std::size_t> lengths;
    for (const TextCell* key : one.keys) lengths.insert(key->text.size());
    if (!how_many(one.values, is_scalar) || is_label(one.keys[0])) return false;
    return is_label(map.keys[0]) ||
           (holds(other.keys, one.keys[0]) &&
            (map.keys.size() > one.keys.size() || one.keys.size() == 1 ||
             (map.keys.size() > 1 && lengths.size() > 1 && one.keys.size() < 20)));
}

}  // namespace

void add_data(File& file, const Value& data, const std::string& path) {
    if (!is_map(data)) {
        Builder builder(file, path);
        for (const Value& item : first(data.items(), file.past ? kMostPast + 1 : SIZE_MAX))
            builder.add({}, item);
        return;
    }
    if (!data.find("pairs").given()) return void(Builder(file, path).table().computed = true);
    const Map map(file, data);
    if (map.keys.empty()) return;
    const auto kind = [&](const Value& value) { return cell_of(file, value)->kind; };
    const auto is_figure = [&](const Value& value) {
        return kind(value) == TextCell::kNumber || kind(value) == TextCell::kDate;
    };
    const auto is_dated = [](const TextCell* key) { return key->kind == TextCell::kDate; };
    const auto is_answer = [](const TextCell* key) {
        return key->is_one_of(" word solution answer ");
    };
    const auto has_figures = [&](const Value& list) {
        return is_flat_list(list) && !list.items().empty() && is_figure(list.items()[0]);
    };

    // Columns side by side, as in {"word": […], "count": […]}.
    const std::size_t size = map.values[0].items().size();
    if (map.has_only([&](const Value& v) { return is_flat_list(v) && v.items().size() == size; }) &&
        how_many(map.keys, is_answer) && how_many(map.values, has_figures) + 1 == map.keys.size()) {
        Builder builder(file, path);
        builder.table().header = map.keys;
        for (std::size_t n = 0; n < size; ++n) {
            Value::List line;
            for (const Value& column : map.values) line.push_back(column.items()[n]);
            builder.add({}, line);
        }
        return;
    }
    // One record, or nothing but a count.
    if (file.past && map.keys.size() == 1 && map.keys[0]->is_one_of(" count total ")) return;
    if (map.has_only(is_scalar) && map.keys.size() < 10)
        for (std::size_t n = 0; n < map.keys.size(); ++n)
            if (is_answer(map.keys[n]) && kind(map.values[n]) == TextCell::kWord)
                return Builder(file, path).add({}, data);
    // A line for each key.
    if (map.has_only(is_scalar) || has_records(file, map) ||
        how_many(map.keys, is_dated) == map.keys.size() ||
        (file.past && map.keys.size() > 1 && map.has_only(has_figures))) {
        Builder builder(file, path);
        builder.table().keyed = true;
        for (std::size_t n = 0; n < map.keys.size(); ++n)
            for (const Value& value :
                 has_figures(map.values[n]) ? map.values[n].items() : Value::List{map.values[n]})
                builder.add({map.keys[n]}, value);
        return;
    }
    for (std::size_t n = 0; n < map.keys.size(); ++n)
        if (const TextCell* key = map.keys[n]; !is_scalar(map.values[n])) {
            const bool merged = file.past && file.key.empty() && !is_word(key);
            add_data(file, map.values[n], merged ? path : below(path, key->text));
        }
}

// The table or the column whose path ends in FILE:KEY.
static std::pair<const Grid*, std::string> named_table(const File& file) {
    std::vector<std::string> paths;
    std::vector<std::pair<const Grid*, std::string>> found[2];
    for (const Grid& table : file.data) {
        std::vector<std::string> keys = {""};
        for (const GridColumn& column :
             table.plain ? std::vector<GridColumn>() : columns_of(file, table))
            keys.push_back(column.key);
        for (const std::string& key : keys) {
            const std::string path = key.empty() ? table.path : below(table.path, key);
            if (("." + path + "\n").find("." + file.key + "\n") != path.npos)
                found[path != file.key].emplace_back(&table, key);
            paths.push_back(path);
        }
    }
    const auto& named = found[found[0].empty()];
    if (named.size() == 1) return named[0];
    throw file.refusal(
        0, (named.empty() ? "it has no list named '" : "it has several lists named '") + file.key +
               "'. Its keys are " + join(first(paths, 20)));
}

// Without a key, the only table that holds words. Failing those, the only one that holds anything.
static const Grid* only_table(const File& file) {
    struct Found {
        const Grid* table;
        int size;  // Of its words, if they have one.
    };
    std::vector<Found> found;
    const auto is_small = [](const Grid& table) { return table.keyed && table.lines.size() < 10; };
    const auto is_list = [&](const Found& each) { return file.past || !is_small(*each.table); };
    for (int pass = 0; pass < 2 && !how_many(found, is_list); ++pass) {
        found.clear();
        for (const Grid& table : file.data) {
            const auto columns = columns_of(file, table);
            const auto words = those(columns, [&](const GridColumn& c) {
                return pass ? !file.past || how_many(c.cells, is_word)
                            : c.words && (!file.weighted || columns.size() > 1);
            });
            const bool missed = file.past && table.lines.empty() && tells_use(table.path);
            if (table.computed || missed || !words.empty())
                found.push_back(
                    {&table, !words.empty() && words[0].one_size ? words[0].cells[0]->size : 0});
        }
    }
    // A small map holds settings, unless its keys are dates or like another's words. A list inside
    // records that have a word each is one of their fields.
    const auto outweighs = [&](const Found& a, const Found& b) {
        const Grid &outer = *a.table, &own = *b.table;
        const auto is_named = [](const TextCell* cell) {
            return cell->heading >= TextCell::kAnswer;
        };
        if (!is_small(own) || own.lines[0].cells[0]->kind == TextCell::kDate)
            return how_many(outer.header, is_named) &&
                   own.path.rfind(below(outer.path, ""), 0) == 0;
        return (!outer.keyed || outer.lines.size() > own.lines.size()) && !outer.computed &&
               (own.lines.size() < 2 || !b.size || a.size != b.size);
    };
    std::vector<const Grid*> rivals;
    std::vector<std::string> keys, shown;
    for (const Found& own : found) {
        if (how_many(found, [&](auto& other) { return &other != &own && outweighs(other, own); }))
            continue;
        const std::size_t count = own.table->lines.size();
        rivals.push_back(own.table), keys.push_back(own.table->path);
        shown.push_back(keys.back() + (own.table->computed ? "" : " (" + grouped(count) + ")"));
    }
    if (rivals.size() > 1)
        throw file.choice("it has several lists: " + join(first(shown, 20)), first(keys, 20));
    for (const Grid& table : file.data)
        if (rivals.empty() ? table.lines.empty() : &table == rivals[0]) return &table;
    throw file.refusal(0, file.past ? "there are no past answers in it" : kNeeded);
}

std::pair<const Grid*, std::string> choose_table(File& file) {
    for (Grid& table : file.data) {
        const bool wide = how_many(table.lines, [](auto& line) { return line.cells.size() > 1; });
        if (wide && table.header.empty() && !table.keyed) frame(file, table, true);
        table.plain = !wide && table.header.empty() && !file.weighted;
    }
    const auto found =
        file.key.empty() ? std::pair(only_table(file), std::string()) : named_table(file);
    if (found.first->computed)
        throw file.refusal(
            0, "the program computes or changes " + found.first->path + ", but " + kNeeded);
    return found;
}

}  // namespace treebuild::reading
