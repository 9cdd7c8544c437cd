// Ends work early: at a deadline, after an amount of work, or when the caller interrupts it.
//
// The threads that search do the checking, so no other thread is needed. Work is counted in rows of
// blocks scanned, which is the same on every processor: on one thread, a budget always ends a
// search at the same step.
#pragma once

#include <algorithm>
#include <atomic>
#include <chrono>
#include <functional>
#include <limits>

#include "base/memory.hpp"

namespace treebuild {

using Work = std::uint64_t;

constexpr Work kUnlimited = Work{1} << 62;
constexpr Work kWorkPerSecond = 100'000'000;  // Roughly, on one core.

struct Limits {
    Work work = kUnlimited;
    double seconds = std::numeric_limits<double>::infinity();
};

enum class Ending { finished, limited, interrupted };

// Thrown through the search when it must end, so that no unfinished work is recorded.
struct Stopped {};

class StopControl {
public:
    // Runs `task`. Only one thread may be at work when this is called, and likewise `within`.
    Ending run(Limits limits, const std::function<void()>& task) {
        try {
            return within(limits, task) ? Ending::finished : Ending::limited;
        } catch (const Stopped&) {
            forget_interrupt();
            return Ending::interrupted;
        }
    }

    // Inside `run`: runs a step under tighter limits. False if these, or `halt`, ended it.
    bool within(Limits limits, const std::function<void()>& step) {
        const Limits outer = end_;
        const auto leave = [&] {
            end_ = outer;
            stopped_ = false;
            if (interrupted_) stopped_ = true;
        };
        end_ = {std::min(outer.work, spent_ + limits.work),
                std::min(outer.seconds, now() + limits.seconds)};
        try {
            spend(0);
            step();
            leave();
            return true;
        } catch (const Stopped&) {
            leave();
        } catch (...) {
            leave();
            throw;
        }
        spend(0);  // The outer limits may be the ones that ran out.
        return false;
    }

    // Ends the innermost step, on every thread.
    [[noreturn]] void halt() {
        stopped_ = true;
        throw Stopped{};
    }

    // From any thread: ends the current `run`, or else the next.
    void interrupt() { interrupted_ = true, stopped_ = true; }
    void forget_interrupt() { interrupted_ = false, stopped_ = false; }

    void spend(Work work) {
        if (pulse) pulse();
        if ((spent_ += work) >= end_.work || stopped_ || now() >= end_.seconds) halt();
    }

    bool stopped() const { return stopped_.load(std::memory_order_relaxed); }
    Work spent() const { return spent_; }

    // About how much more work the limits leave.
    Work room() const {
        const double by_clock = std::max(end_.seconds - now(), 0.0) * kWorkPerSecond;
        const Work by_budget = end_.work - std::min(end_.work, spent());
        return by_clock < double(by_budget) ? Work(by_clock) : by_budget;
    }

    // If set, it is called about every millisecond, by the threads that search.
    std::function<void()> pulse;

    static double now() {
        return std::chrono::duration<double>(std::chrono::steady_clock::now().time_since_epoch())
            .count();
    }

private:
    std::atomic<bool> stopped_{false}, interrupted_{false};
    Limits end_;  // As readings of `spent_` and of the clock.
    [[maybe_unused]] Gap before_;
    std::atomic<Work> spent_{0};
    [[maybe_unused]] Gap after_;
};

// One thread's count of its work.
class Meter {
public:
    explicit Meter(StopControl& control) : control_(control) {}

    // Throws Stopped if the work must end.
    void check() {
        if (work - reported_ < kBetweenReports && !control_.stopped()) return;
        const Work fresh = work - reported_;
        reported_ = work;
        control_.spend(fresh);
    }

    // The work so far counts against no later budget.
    void write_off() { reported_ = work; }

    Work work = 0;

private:
    static constexpr Work kBetweenReports = 1 << 16;
    StopControl& control_;
    Work reported_ = 0;
};

}  // namespace treebuild
