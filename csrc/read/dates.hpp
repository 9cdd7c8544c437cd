// Dates as people and programs write them.
#pragma once

#include <optional>
#include <string>
#include <vector>

namespace treebuild {

// Of the three numbers in 01/02/03. It is settled for a whole file.
enum DateOrder { kMonthFirst, kDayFirst, kYearFirst };

struct Date {
    std::string written;
    int days[3] = {};  // In each order, as a number like 20250521. 0 if there is no such day.

    std::string iso(DateOrder order) const;  // Like 2025-05-21.
};

// From one day to another, both like 2025-05-21.
int days_between(const std::string& from, const std::string& to);

// 2025-05-21, 21/05/25 or 21-May-2025, perhaps with a time after it.
std::optional<Date> marked_date(const std::string& text);
// 21 May 2025 or May 21st 2025.
std::optional<Date> named_date(const std::string& a, const std::string& b, const std::string& c);
// 20250521, a spreadsheet's 45798, or the seconds or milliseconds since 1970, in UTC.
std::optional<Date> counted_date(const std::string& text);

bool is_month(const std::string& text);
bool is_part_of_date(const std::string& text);  // A day of the month, or a year.

}  // namespace treebuild
