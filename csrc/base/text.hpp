// Refusals, and the numbers and lists in messages.
#pragma once

#include <cmath>
#include <string>
#include <string_view>

#include "base/lists.hpp"

namespace treebuild {

// What cannot be done. The kind is "input", "no word", or "request" for a front end's mistake. The
// message names an option by its field in `backticks`, for each front end to spell in its own way.
struct Refusal {
    std::string message;
    const char* kind = "input";
};

// 2,309
inline std::string grouped(std::size_t number) {
    if (number < 1000) return std::to_string(number);
    return grouped(number / 1000) + "," + std::to_string(1000 + number % 1000).substr(1);
}

// 2,309.50
inline std::string decimal(double amount, int places) {
    const auto scale = std::size_t(std::pow(10, places) + 0.5);
    const auto units = std::size_t(std::nearbyint(amount * double(scale)));
    return grouped(units / scale) + "." + std::to_string(scale + units % scale).substr(1);
}

// 2,309 guesses
inline std::string plural(std::size_t count, const std::string& noun) {
    return grouped(count) + " " + noun + (count == 1 ? "" : noun.back() == 's' ? "es" : "s");
}

inline std::vector<std::string_view> split_at_spaces(std::string_view text) {
    std::vector<std::string_view> pieces;
    for (std::size_t start = 0, end; start < text.size(); start = end + 1) {
        end = std::min(text.find(' ', start), text.size());
        pieces.push_back(text.substr(start, end - start));
    }
    return pieces;
}

inline std::string join(const std::vector<std::string>& pieces, const std::string& between = ", ") {
    std::string text;
    for (const std::string& piece : pieces) text += (text.empty() ? "" : between) + piece;
    return text;
}

}  // namespace treebuild
