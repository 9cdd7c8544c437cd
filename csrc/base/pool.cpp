#include "base/pool.hpp"

#include <algorithm>
#include <cerrno>
#include <system_error>
#include <thread>
#include <utility>

#ifdef _WIN32
#ifndef NOMINMAX
#define NOMINMAX
#endif
#include <process.h>
#include <windows.h>
#else
#include <pthread.h>
#endif

namespace treebuild {

// A thread that is joined when it is destroyed. std::thread cannot set the size of its stack, and
// a deep search overflows the default on some systems: musl's is 128 KB.
class Pool::Thread {
public:
    explicit Thread(std::function<void()> body) : body_(std::move(body)) {
        if (const int error = start()) throw std::system_error(error, std::generic_category());
    }
    Thread(const Thread&) = delete;
    ~Thread() { join(); }

private:
    static constexpr unsigned kStackBytes = 16 << 20;
    const std::function<void()> body_;

#ifdef _WIN32
    static unsigned __stdcall enter(void* self) {
        static_cast<Thread*>(self)->body_();
        return 0;
    }
    int start() {
        handle_ = reinterpret_cast<HANDLE>(_beginthreadex(
            nullptr, kStackBytes, enter, this, STACK_SIZE_PARAM_IS_A_RESERVATION, nullptr));
        return handle_ ? 0 : EAGAIN;
    }
    void join() {
        WaitForSingleObject(handle_, INFINITE);
        CloseHandle(handle_);
    }
    HANDLE handle_;
#else
    static void* enter(void* self) {
        static_cast<Thread*>(self)->body_();
        return nullptr;
    }
    int start() {
        pthread_attr_t attributes;
        if (const int error = pthread_attr_init(&attributes)) return error;
        int error = pthread_attr_setstacksize(&attributes, kStackBytes);
        if (!error) error = pthread_create(&handle_, &attributes, enter, this);
        pthread_attr_destroy(&attributes);
        return error;
    }
    void join() { pthread_join(handle_, nullptr); }
    pthread_t handle_;
#endif
};

Pool::Pool(int threads) : current_(threads) {
    threads_.reserve(threads);  // A thread that could not be stored would be joined too soon.
    try {
        for (int thread = 1; thread < threads; ++thread)
            threads_.push_back(std::make_unique<Thread>([this, thread] {
                std::unique_lock<std::mutex> lock(mutex_);
                while (!closing_) help_or_wait(thread, nullptr, lock);
            }));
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
    threads_.clear();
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
