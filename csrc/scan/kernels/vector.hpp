// A vector of kBytes bytes, for loops.hpp. Included in the same way.

#if defined(__GNUC__) && !defined(TREEBUILD_PLAIN_LOOPS)

template <class T>
struct Native {
    typedef T type __attribute__((vector_size(kBytes)));
};
template <class T>
using Vec = typename Native<T>::type;

template <class T>
TARGET inline Vec<T> lesser(Vec<T> a, Vec<T> b) {
    return a < b ? a : b;
}
template <class T>
TARGET inline Vec<T> greater(Vec<T> a, Vec<T> b) {
    return a > b ? a : b;
}
template <class T>
TARGET inline Vec<T> where_zero(Vec<T> test, Vec<T> value) {
    return test == 0 ? value : Vec<T>{};
}

#else  // Compilers without vector types get plain loops.

template <class T>
struct Vec {
    T lane[kBytes / sizeof(T)];

    template <class F>
    Vec with(const Vec& other, F f) const {
        Vec out;
        for (std::size_t i = 0; i < kBytes / sizeof(T); ++i)
            out.lane[i] = T(f(lane[i], other.lane[i]));
        return out;
    }
    Vec operator+(T b) const {
        return with(*this, [b](T x, T) { return x + b; });
    }
    Vec operator+(Vec b) const { return with(b, std::plus<>()); }
    Vec operator-(Vec b) const { return with(b, std::minus<>()); }
    Vec operator^(Vec b) const { return with(b, std::bit_xor<>()); }
    Vec operator&(Vec b) const { return with(b, std::bit_and<>()); }
    Vec operator|(Vec b) const { return with(b, std::bit_or<>()); }
    T operator[](std::size_t i) const { return lane[i]; }
};

template <class T>
inline Vec<T> lesser(Vec<T> a, Vec<T> b) {
    return a.with(b, [](T x, T y) { return x < y ? x : y; });
}
template <class T>
inline Vec<T> greater(Vec<T> a, Vec<T> b) {
    return a.with(b, [](T x, T y) { return x > y ? x : y; });
}
template <class T>
inline Vec<T> where_zero(Vec<T> test, Vec<T> value) {
    return test.with(value, [](T x, T y) { return x ? 0 : y; });
}

#endif
