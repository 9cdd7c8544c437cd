#include "pool.hpp"

#include <algorithm>

namespace treebuild {

Pool::Pool(int threads) : current_(threads) {
    try {
        for (int thread = 1; thread < threads; ++thread)
            threads_.emplace_back([this, thread] {
                std::unique_lock<std::mutex> lock(mutex_);
                while (!closing_) help_or_wait(thread, nullptr, lock);
            });
    } catch (...) {
        close();
        throw;
    }
}

Pool::~Pool() { close(); }

void Pool::close() {
    {
        const std::lock_guard<std::mutex> lock(mutex_);
        closing_ = true;
        announce();
    }
    for (auto& thread : threads_) thread.join();
}

void Pool::announce() {
    ++changes_;
    changed_.notify_all();
}

void Pool::for_each(int thread, std::size_t count, const Body& body) {
    if (threads_.empty() || count < 2) {
        for (std::size_t i = 0; i < count; ++i) body(thread, i);
        return;
    }
    Loop loop{body, count, current_[thread]};
    std::unique_lock<std::mutex> lock(mutex_);
    open_.push_back(&loop);
    announce();
    lock.unlock();
    run(thread, loop);
    lock.lock();
    open_.erase(std::find(open_.begin(), open_.end(), &loop));
    // Help only inside this loop: other work could keep its caller waiting for long.
    while (loop.helpers) help_or_wait(thread, &loop, lock);
    if (loop.error) std::rethrow_exception(loop.error);
}

void Pool::run(int thread, Loop& loop) {
    const Loop* before = current_[thread];
    current_[thread] = &loop;
    try {
        for (std::size_t i; (i = loop.next++) < loop.count;) loop.body(thread, i);
    } catch (...) {
        loop.next = loop.count;
        const std::lock_guard<std::mutex> lock(mutex_);
        if (!loop.error) loop.error = std::current_exception();
    }
    current_[thread] = before;
}

void Pool::help_or_wait(int thread, const Loop* within, std::unique_lock<std::mutex>& lock) {
    for (Loop* loop : open_) {
        const Loop* outer = loop;
        while (outer && outer != within) outer = outer->outer;
        if (outer != within || loop->next >= loop->count) continue;
        ++loop->helpers;
        lock.unlock();
        run(thread, *loop);
        lock.lock();
        if (--loop->helpers == 0) announce();
        return;
    }
    // Most waits are shorter than a sleep and a wake-up.
    const unsigned seen = changes_;
    lock.unlock();
    for (int spin = 0; spin < 200 && changes_ == seen; ++spin) std::this_thread::yield();
    lock.lock();
    changed_.wait(lock, [&] { return changes_ != seen; });
}

}  // namespace treebuild
