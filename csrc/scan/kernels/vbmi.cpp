// AVX-512 with lookups in 64 bytes and bit counts, which take a quarter off the count of parts.
#define TREEBUILD_VBMI
#include "scan/kernels/avx512.cpp"
