// What all the searches of one caller share: its resources, its deadline, and the news for it.
#pragma once

#include <mutex>

#include "base/stop_control.hpp"
#include "base/types.hpp"
#include "protocol/value.hpp"

namespace treebuild {

class RequestContext {
public:
    void note(const std::string& text) { lock(), notes_.push_back(text); }
    void report(const Value& result) { lock(), results_.push_back(result); }
    void show(const Progress& progress, const std::string& word = "") {
        const auto held = lock();
        // A stage keeps its best word until it has another.
        if (!word.empty() || std::string_view(progress.stage) != progress_.stage) word_ = word;
        progress_ = progress;
    }

    // Each gives what has come since it was last called. The news has the latest progress too.
    Value notes() { return lock(), std::exchange(notes_, {}); }
    Value news() {
        const auto held = lock();
        return record({{"stage", progress_.stage},
                       {"done", progress_.done},
                       {"total", progress_.total},
                       {"word", word_},
                       {"score", std::vector<Cost>{progress_.primary, progress_.best}},
                       {"bound", progress_.bound},
                       {"results", std::exchange(results_, {})}});
    }

    Limits limits(Work work = kUnlimited) const { return {work, deadline - StopControl::now()}; }

    // Runs a step that starts no task of its own. False if the deadline ended it.
    bool in_time(const std::function<void()>& step) { return control.within(limits(), step); }

    Value resources;  // See protocol/requests.cpp.
    StopControl control;
    double deadline = Limits{}.seconds;

private:
    // As a temporary, it is held to the end of its statement.
    std::unique_lock<std::mutex> lock() { return std::unique_lock<std::mutex>(mutex_); }

    std::mutex mutex_;
    Progress progress_;
    std::string word_;
    Value::List notes_, results_;
};

}  // namespace treebuild
