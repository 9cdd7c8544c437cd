// Threads that share loops. Loops nest, and an idle thread joins the outermost one with work left.
#pragma once

#include <atomic>
#include <condition_variable>
#include <exception>
#include <functional>
#include <memory>
#include <mutex>
#include <vector>

namespace treebuild {

class Pool {
public:
    // The caller is thread 0.
    explicit Pool(int threads);
    ~Pool();

    // Calls body(thread, i) for each i below `count`, starting them in order. Rethrows the first
    // exception once every call has ended.
    using Body = std::function<void(int thread, std::size_t i)>;
    void for_each(int thread, std::size_t count, const Body& body);

private:
    class Thread;
    struct Loop {
        const Body& body;
        const std::size_t count;
        const Loop* const outer;
        std::atomic<std::size_t> next{0};
        int helpers = 0;
        std::exception_ptr error = nullptr;
    };

    void run(int thread, Loop& loop);
    void help_or_wait(int thread, const Loop* within, std::unique_lock<std::mutex>& lock);
    void announce();
    void close();

    std::mutex mutex_;
    std::condition_variable changed_;
    std::atomic<unsigned> changes_{0};
    std::vector<Loop*> open_;
    std::vector<const Loop*> current_;  // By thread.
    std::vector<std::unique_ptr<Thread>> threads_;
    bool closing_ = false;
};

}  // namespace treebuild
