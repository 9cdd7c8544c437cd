// Large blocks of memory that cost nothing until they are touched.
#pragma once

#include <cstdint>
#include <cstdlib>
#include <memory>
#include <new>

#ifdef __linux__
#include <sys/mman.h>
#endif

namespace treebuild {

// Keeps its neighbours on different cache lines. `alignas` would need aligned `new`, which macOS
// lacks before 10.13.
struct Gap {
    char bytes[64];
};

// Zeroes are free only where the system maps fresh pages.
#ifdef __wasm__
constexpr bool kZeroesAreFree = false;
#else
constexpr bool kZeroesAreFree = true;
#endif

// If the system refuses `wanted`, settles for less, down to `least`.
class Pages {
public:
    Pages(std::size_t wanted, std::size_t least, bool zeroed) : size_(wanted) {
        const std::size_t align = wanted >= kHuge ? kHuge : 128;
        for (;; size_ /= 2) {
            if (size_ < least) throw std::bad_alloc();
            owner_.reset(zeroed ? std::calloc(size_ + align, 1) : std::malloc(size_ + align));
            if (owner_) break;
        }
        data_ = static_cast<std::uint8_t*>(owner_.get());
        data_ += -reinterpret_cast<std::uintptr_t>(data_) % align;
#ifdef MADV_HUGEPAGE
        if (align == kHuge) madvise(data_, size_, MADV_HUGEPAGE);  // Far fewer page faults.
#endif
    }

    std::uint8_t* data() const { return data_; }
    std::size_t size() const { return size_; }

private:
    static constexpr std::size_t kHuge = 2 << 20;
    struct Free {
        void operator()(void* pointer) const { std::free(pointer); }
    };
    std::unique_ptr<void, Free> owner_;
    std::uint8_t* data_;
    std::size_t size_;
};

// A stack of allocations. A thread's tables nest as its calls do.
class Arena {
public:
    Arena(std::size_t bytes, std::size_t least, bool zeroed = true)
        : pages_(bytes, least, zeroed) {}

    // Gives back, when it ends, all that was taken while it lived.
    class Scope {
    public:
        explicit Scope(Arena& arena) : arena_(arena), used_(arena.used_) {}
        Scope(const Scope&) = delete;
        ~Scope() { arena_.used_ = used_; }

    private:
        Arena& arena_;
        std::size_t used_;
    };

    std::size_t room() const { return pages_.size() - used_; }

    // Null if there is no room.
    std::uint8_t* take(std::size_t bytes) {
        bytes = (bytes + 63) / 64 * 64;
        if (bytes > room()) return nullptr;
        used_ += bytes;
        return pages_.data() + used_ - bytes;
    }

private:
    Pages pages_;
    std::size_t used_ = 0;
};

}  // namespace treebuild
