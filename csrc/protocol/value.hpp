// The data that callers and the core exchange: what JSON can hold, and bytes. Copies are cheap.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <type_traits>

#include "base/text.hpp"

namespace treebuild {

class Value {
public:
    enum Kind { kNull, kFlag, kInteger, kReal, kText, kBytes, kList, kMap };
    using List = std::vector<Value>;

    Value() = default;
    template <class T, class = std::enable_if_t<std::is_arithmetic_v<T>>>
    Value(T number)
        : kind(std::is_same_v<T, bool> ? kFlag
               : std::is_integral_v<T> ? kInteger
                                       : kReal) {
        if (kind == kReal)
            real_ = double(number);
        else
            integer_ = std::int64_t(number);
    }
    Value(std::string text, Kind as = kText)
        : kind(as), body_(std::make_shared<std::string>(std::move(text))) {}
    Value(const char* text) : Value(std::string(text)) {}
    // A map's items are its keys and values in turn.
    Value(List items, Kind as = kList)
        : kind(as), body_(std::make_shared<List>(std::move(items))) {}
    template <class T>
    Value(const std::vector<T>& items) : Value(List(items.begin(), items.end())) {}
    template <class T>
    Value(const std::optional<T>& maybe) : Value(maybe ? Value(*maybe) : Value()) {}

    // Each of these gives zero or nothing for a value of another kind, and so for null.
    std::int64_t integer() const { return kind == kReal ? std::int64_t(real_) : integer_; }
    double real() const { return kind == kReal ? real_ : double(integer_); }
    bool flag() const { return integer() != 0; }
    const std::string& text() const { return body<std::string>(kind == kText || kind == kBytes); }
    const List& items() const { return body<List>(kind == kList || kind == kMap); }
    bool given() const { return kind != kNull; }

    // A map's value for a key, or else null.
    Value find(const std::string& key) const {
        const Value* found = entry(key);
        return found ? *found : Value();
    }
    // A record's field. A checked request has all that were declared, so no other can be read.
    Value operator[](const std::string& key) const {
        if (const Value* found = entry(key)) return *found;
        throw Refusal{"the core reads a field " + key + " that is not declared", "request"};
    }

    template <class T>
    std::vector<T> numbers() const {
        return mapped(items(), [](const Value& item) { return T(item.integer()); });
    }

    Kind kind = kNull;

private:
    const Value* entry(const std::string& key) const {
        for (std::size_t i = 0; kind == kMap && i < items().size(); i += 2)
            if (items()[i].text() == key) return &items()[i + 1];
        return nullptr;
    }

    template <class T>
    const T& body(bool held) const {
        static const T nothing;
        return held ? *static_cast<const T*>(body_.get()) : nothing;
    }

    union {
        std::int64_t integer_ = 0;
        double real_;
    };
    std::shared_ptr<const void> body_;
};

inline Value record(std::initializer_list<std::pair<const char*, Value>> fields) {
    Value::List items;
    for (const auto& [key, value] : fields) items.insert(items.end(), {key, value});
    return Value(std::move(items), Value::kMap);
}

// The fields of two records, in their order.
inline Value operator+(const Value& first, const Value& second) {
    Value::List items = first.items();
    append(items, second.items());
    return Value(std::move(items), Value::kMap);
}

// Null unless `known`.
inline Value when(bool known, Value value) { return known ? value : Value(); }

}  // namespace treebuild
