// Tests of a 16-byte vector's lanes that need no intrinsics. Included as loops.hpp is.

template <class T>
inline bool any(Vec<T> value) {
    std::uint64_t half[2];
    std::memcpy(half, &value, kBytes);
    return half[0] | half[1];
}

template <class T>
inline Lanes nonzero_lanes(Vec<T> value) {
    Lanes lanes = 0;
    for (std::size_t i = 0; i < kBytes / sizeof(T); ++i) lanes |= Lanes{value[i] != 0} << i;
    return lanes;
}
