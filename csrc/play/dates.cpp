#include "play/dates.hpp"

#include <algorithm>

namespace treebuild {
namespace {

const char* const kMonths[] = {"january",   "february", "march",    "april",
                               "may",       "june",     "july",     "august",
                               "september", "october",  "november", "december"};

// From 1 to 12, for a month's name or its usual short form. Otherwise 0.
int month_named(std::string name) {
    for (char& letter : name) letter |= 0x20;
    for (int month = 0; month < 12; ++month)
        if (const std::string whole = kMonths[month]; name == whole || name == whole.substr(0, 3))
            return month + 1;
    return name == "sept" ? 9 : 0;
}

// The number that `text` is, if it has from `least` to `most` digits and then one of `endings`.
std::optional<int> number(const std::string& text, std::size_t least, std::size_t most,
                          std::initializer_list<const char*> endings = {""}) {
    const std::size_t digits = std::min(text.find_first_not_of("0123456789"), text.size());
    if (digits < least || digits > most ||
        !std::count(endings.begin(), endings.end(), text.substr(digits)))
        return {};
    int value = 0;
    for (std::size_t i = 0; i < digits; ++i) value = 10 * value + text[i] - '0';
    return value;
}

// 0, which no date has, unless it has two digits or four.
int year_of(const std::string& text) {
    const auto brief = number(text, 2, 2);
    return brief ? *brief + (*brief < 69 ? 2000 : 1900) : number(text, 4, 4).value_or(0);
}

// 28 April 2025, April 28th 2025 or 28-Apr-25.
std::optional<Date> named(const std::string& written, const std::string* pieces) {
    const bool month_first = month_named(pieces[0]);
    const int month = month_named(pieces[!month_first]), year = year_of(pieces[2]);
    const auto day = number(pieces[month_first], 1, 2, {"", "st", "nd", "rd", "th"});
    if (!month || !day || year < 1900 || year > 2099) return {};
    return Date{written, year, month, *day, false};
}

// Three pieces with one kind of mark between them. A time may follow after a T.
std::optional<Date> marked(const std::string& token) {
    const std::size_t one = token.find_first_of("-/.");
    const std::size_t two = one == token.npos ? one : token.find(token[one], one + 1);
    if (two == token.npos) return {};
    const std::string pieces[] = {token.substr(0, one), token.substr(one + 1, two - one - 1),
                                  token.substr(two + 1, token.find('T', two) - two - 1)};
    const auto a = number(pieces[0], 1, 4), b = number(pieces[1], 1, 2),
               c = number(pieces[2], 1, 4);
    if (!a || !b || !c) return named(token, pieces);
    if (pieces[0].size() == 4) return Date{token, *a, *b, *c, false};
    return Date{token, year_of(pieces[2]), *a, *b, true};
}

}  // namespace

std::string Date::iso(bool swapped) const {
    const int m = swapped && swappable ? day : month, d = swapped && swappable ? month : day;
    const bool leap = year % 4 == 0 && (year % 100 != 0 || year % 400 == 0);
    if (!year || m < 1 || m > 12 || d < 1 || d > (m == 2 ? 28 + leap : 30 + (m + m / 8) % 2))
        return "";
    const auto padded = [](int value, int power) {
        return std::to_string(power + value).substr(1);
    };
    return padded(year, 10000) + "-" + padded(m, 100) + "-" + padded(d, 100);
}

int days_between(const std::string& from, const std::string& to) {
    // With years that start in March, a leap day is the last of its year.
    const auto ordinal = [](const std::string& iso) {
        const auto field = [&](std::size_t at, std::size_t size) {
            return iso.size() == 10 ? number(iso.substr(at, size), size, size).value_or(0) : 0;
        };
        const int months = 12 * field(0, 4) + field(5, 2) - 3, year = months / 12;
        return 365 * year + year / 4 - year / 100 + year / 400 + (153 * (months % 12) + 2) / 5 +
               field(8, 2);
    };
    return ordinal(to) - ordinal(from);
}

std::optional<Date> date_at(const std::vector<std::string>& tokens, std::size_t at,
                            std::size_t& count) {
    count = 1;
    if (const auto date = marked(tokens[at])) return date;
    if (at + 2 >= tokens.size() || tokens[at + 2].size() != 4) return {};
    count = 3;
    return named(tokens[at] + " " + tokens[at + 1] + " " + tokens[at + 2], &tokens[at]);
}

}  // namespace treebuild
