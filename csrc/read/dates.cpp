#include "read/dates.hpp"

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

// These two give 0, which no date has, for anything else.
int day_of(const std::string& text) {
    return number(text, 1, 2, {"", "st", "nd", "rd", "th"}).value_or(0);
}
int year_of(const std::string& text) {
    const auto brief = number(text, 2, 2);
    return brief ? *brief + (*brief < 69 ? 2000 : 1900) : number(text, 4, 4).value_or(0);
}

int days_in(int year, int month) {
    const bool leap = year % 4 == 0 && (year % 100 != 0 || year % 400 == 0);
    return month == 2 ? 28 + leap : 30 + (month + month / 8) % 2;
}

int checked(int year, int month, int day) {
    const bool real = year && month >= 1 && month <= 12 && day >= 1 && day <= days_in(year, month);
    return real ? 10000 * year + 100 * month + day : 0;
}

Date in_any_order(const std::string& written, int day) { return {written, {day, day, day}}; }

Date since_1970(const std::string& written, int days) {
    int year = 1970, month = 1;
    for (; days >= 337 + days_in(year, 2); ++year) days -= 337 + days_in(year, 2);
    for (; days >= days_in(year, month); ++month) days -= days_in(year, month);
    return in_any_order(written, checked(year, month, days + 1));
}

}  // namespace

bool is_month(const std::string& text) { return month_named(text); }

bool is_part_of_date(const std::string& text) {
    const int year = number(text, 4, 4).value_or(0);
    return (day_of(text) && day_of(text) <= 31) || (year >= 2000 && year < 2100);
}

std::optional<Date> named_date(const std::string& a, const std::string& b, const std::string& c) {
    const int month = std::max(month_named(a), month_named(b)), year = year_of(c);
    const int day = day_of(is_month(a) ? b : a);
    if (!month || !day || year < 1900 || year > 2099) return {};
    return in_any_order(a + " " + b + " " + c, checked(year, month, day));
}

std::optional<Date> marked_date(const std::string& text) {
    const std::size_t one = text.find_first_of("-/.");
    const std::size_t two = one == text.npos ? one : text.find(text[one], one + 1);
    if (two == text.npos) return {};
    const std::string a = text.substr(0, one), b = text.substr(one + 1, two - one - 1),
                      c = text.substr(two + 1, text.find_first_of("T ", two) - two - 1);
    if (!number(a, 1, 4) || !number(b, 1, 2) || !number(c, 1, 4)) return named_date(a, b, c);
    const int year_first = checked(year_of(a), day_of(b), day_of(c));
    if (a.size() == 4) return in_any_order(text, year_first);
    return Date{text,
                {checked(year_of(c), day_of(a), day_of(b)),
                 checked(year_of(c), day_of(b), day_of(a)), year_first}};
}

std::optional<Date> counted_date(const std::string& text) {
    const std::string whole = text.substr(0, text.find_first_of(".,"));
    const auto leading = number(whole.substr(0, 8), 5, 8);
    if (!leading) return {};
    Date date;
    if (whole.size() == 5) date = since_1970(text, std::max(*leading - 25569, 0));
    if (whole.size() == 10 || whole.size() == 13) date = since_1970(text, *leading / 864);
    if (whole.size() == 8)
        date = in_any_order(text, checked(*leading / 10000, *leading / 100 % 100, *leading % 100));
    return date.days[0] / 1000000 == 20 ? std::optional(date) : std::nullopt;
}

std::string Date::iso(DateOrder order) const {
    return std::to_string(100000000 + days[order]).substr(1).insert(6, "-").insert(4, "-");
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

}  // namespace treebuild
