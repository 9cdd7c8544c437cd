// Holds a request to its declared fields, so that a slip in a front end cannot pass in silence.
#pragma once

#include "protocol/value.hpp"

namespace treebuild {

// Spaces divide the `fields`. Each is `name:type`, or `name?:type` if it may be null or left out.
// A type is one of these, the name of a record, or `[type]` for a list.
//
//   flag, whole, number, text, map
//   word, words  A text, as WordTable::add and WordTable::add_all take it.
//   pair         A list of a text or null, and a text.
struct RecordType {
    std::string_view name, fields;
};

inline bool has_type(const Value& value, std::string_view type) {
    const Value::List& items = value.items();
    if (type[0] == '[') {
        const std::string_view inner = type.substr(1, type.size() - 2);
        const auto fits = [&](const Value& item) { return has_type(item, inner); };
        return value.kind == Value::kList && all_of(items, fits);
    }
    if (value.kind == Value::kFlag) return type == "flag";
    if (value.kind == Value::kInteger) return type == "whole" || type == "number";
    if (value.kind == Value::kReal) return type == "number";
    if (value.kind == Value::kText) return type == "text" || type == "word" || type == "words";
    if (value.kind == Value::kMap) return type == "map";
    return type == "pair" && items.size() == 2 && has_type(items[1], "text") &&
           (!items[0].given() || has_type(items[0], "text"));
}

// `given`, with every declared field, and with null for those that were left out. An unknown or a
// missing field is refused, as is a value of the wrong type.
inline Value checked(const Value& given, const RecordType& type,
                     const std::vector<RecordType>& records) {
    const auto refusal = [&](const std::string& problem) {
        return Refusal{"'" + std::string(type.name) + "' " + problem, "request"};
    };
    Value::List found;
    std::vector<std::string> names;
    std::string missing;
    for (const std::string_view field : split_at_spaces(type.fields)) {
        const std::size_t colon = field.find(':');
        const bool optional = field[colon - 1] == '?';
        const std::string& name = names.emplace_back(field.substr(0, colon - optional));
        const std::string_view wanted = field.substr(colon + 1);
        const auto nested = std::find_if(records.begin(), records.end(),
                                         [&](RecordType each) { return each.name == wanted; });
        Value value = given.find(name);
        if (!value.given())
            missing += optional ? "" : " " + name;
        else if (nested != records.end() && value.kind == Value::kMap)
            value = checked(value, *nested, records);
        else if (!has_type(value, wanted))
            throw refusal("needs the type " + std::string(wanted) + " for its field " + name);
        found.insert(found.end(), {name, value});
    }
    for (std::size_t i = 0; i < given.items().size(); i += 2)
        if (const std::string& name = given.items()[i].text(); !holds(names, name))
            throw refusal("has no field " + name + ". Its fields are " + join(names));
    if (!missing.empty()) throw refusal("lacks the fields" + missing);
    return Value(std::move(found), Value::kMap);
}

}  // namespace treebuild
