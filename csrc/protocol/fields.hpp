// Holds a request to its declared fields, so that a slip in a front end cannot pass in silence.
#pragma once

#include <string_view>

#include "protocol/value.hpp"

namespace treebuild {

// Spaces divide the `fields`. Each is `name:type`, or `name?:type` if it may be null or left out.
// A type is one of these, the name of a record, or `[type]` for a list.
//
//   flag, whole, number, text, map, any
//   word, words  A text, as WordTable::add and WordTable::add_all take it.
//   pair         A list of a text or null, and a text.
struct RecordType {
    std::string_view name, fields;
};

// `given`, with every declared field, and with null for those that were left out. An unknown or a
// missing field is refused, as is a value of the wrong type.
Value checked(const Value& given, const RecordType& type, const std::vector<RecordType>& records);

}  // namespace treebuild
