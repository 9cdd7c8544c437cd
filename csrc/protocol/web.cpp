// The WebAssembly binding, for treebuild/web/lib/core.js. A value crosses in postfix order: first
// the items of a list or a map, and then a call that gathers them.
#ifdef __EMSCRIPTEN__
#include "protocol/solver.hpp"

#define IMPORTED(name) __attribute__((import_name(#name))) name
#define EXPORTED(name) __attribute__((export_name(#name))) name

namespace treebuild {

// `number` is the value, or how many bytes or items there are.
void IMPORTED(give)(Value::Kind kind, double number, const char* text);
void IMPORTED(pulse)();

static Solver solver;
static Value::List stack;
static std::string buffer;

static void give_all(const Value& value) {
    for (const Value& item : value.items()) give_all(item);
    const std::size_t size = value.text().size() + value.items().size();
    give(value.kind, value.kind < Value::kText ? value.real() : size, value.text().data());
}

// Where to write the bytes of the next text.
char* EXPORTED(room)(std::size_t size) {
    buffer.resize(size);
    return buffer.data();
}

void EXPORTED(take)(Value::Kind kind, double number) {
    if (kind >= Value::kList) {
        Value::List items(stack.end() - std::size_t(number), stack.end());
        stack.resize(stack.size() - items.size());
        return stack.push_back(Value(std::move(items), kind));
    }
    stack.push_back(kind == Value::kText      ? Value(buffer)
                    : kind == Value::kReal    ? Value(number)
                    : kind == Value::kInteger ? Value(std::int64_t(number))
                                              : when(kind == Value::kFlag, number != 0));
}

// Answers the request that was taken last. `pulse` may ask for news meanwhile.
void EXPORTED(ask)() {
    const Value request = stack.back();
    stack.clear();
    if (!solver.context.control.pulse) solver.context.control.pulse = pulse;
    try {
        give_all(solver.ask(request));
    } catch (const std::exception& error) {
        give_all(record({{"error", std::string("the solver failed: ") + error.what()}}));
    }
}

}  // namespace treebuild
#endif
