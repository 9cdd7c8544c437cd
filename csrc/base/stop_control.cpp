#include "base/stop_control.hpp"

#include <algorithm>

namespace treebuild {

Ending StopControl::run(Limits limits, const std::function<void()>& task) {
    try {
        return within(limits, task) ? Ending::finished : Ending::limited;
    } catch (const Stopped&) {
        forget_interrupt();
        return Ending::interrupted;
    }
}

bool StopControl::within(Limits limits, const std::function<void()>& step) {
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

void StopControl::spend(Work work) {
    if (pulse) pulse();
    if ((spent_ += work) >= end_.work || stopped_ || now() >= end_.seconds) halt();
}

Work StopControl::room() const {
    const double by_clock = std::max(end_.seconds - now(), 0.0) * kWorkPerSecond;
    const Work by_budget = end_.work - std::min(end_.work, spent());
    return by_clock < double(by_budget) ? Work(by_clock) : by_budget;
}

}  // namespace treebuild
