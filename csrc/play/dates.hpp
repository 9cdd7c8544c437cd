// Dates as people write them. Whether the day or the month comes first is settled for a whole file.
#pragma once

#include <optional>
#include <string>
#include <vector>

namespace treebuild {

struct Date {
    std::string written;
    int year, month, day;
    bool swappable;  // The month may be the day, and the day the month.

    // Like 2025-05-21. Empty if there is no such day.
    std::string iso(bool swapped) const;
};

// From one day to another, both like 2025-05-21.
int days_between(const std::string& from, const std::string& to);

// The date that starts at `tokens[at]`, if one does, and in `count` how many tokens it takes.
std::optional<Date> date_at(const std::vector<std::string>& tokens, std::size_t at,
                            std::size_t& count);

}  // namespace treebuild
