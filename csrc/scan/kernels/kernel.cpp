#include "scan/kernels/kernel.hpp"

#include <stdexcept>

#ifdef TREEBUILD_X86
#include <cpuid.h>
#endif

namespace treebuild {

static std::vector<const Kernel*> usable_kernels() {
    std::vector<const Kernel*> kernels;
#ifdef TREEBUILD_X86
    // Not __builtin_cpu_supports: Zig, which builds the wheel, has a stub that always says no.
    unsigned other, c1 = 0, b7 = 0, c7 = 0, saved = 0;
    __get_cpuid(1, &other, &other, &c1, &other);
    __get_cpuid_count(7, 0, &other, &b7, &c7, &other);
    // The registers that the system saves: 0x06 for AVX, and 0xE0 more for AVX-512.
    if (c1 & bit_OSXSAVE) asm volatile("xgetbv" : "=a"(saved) : "c"(0) : "edx");
    const auto has = [](unsigned bits, unsigned wanted) { return (bits & wanted) == wanted; };
    const bool avx512 = has(saved, 0xE6) && has(b7, bit_AVX512F | bit_AVX512BW);
    if (avx512 && has(b7, bit_AVX512VL | bit_BMI) && has(c7, bit_AVX512VBMI | bit_AVX512BITALG))
        kernels.push_back(&kVbmiKernel);
    if (avx512) kernels.push_back(&kAvx512Kernel);
    if (has(saved, 0x06) && has(b7, bit_AVX2)) kernels.push_back(&kAvx2Kernel);
    if (has(c1, bit_SSE4_1)) kernels.push_back(&kPortableKernel);
#else
    kernels.push_back(&kPortableKernel);
#endif
#ifndef __wasm__  // There it would only add to the download.
    kernels.push_back(&kPlainKernel);
#endif
    return kernels;
}

std::vector<std::string> kernel_names() {
    return mapped(usable_kernels(), [](const Kernel* kernel) { return std::string(kernel->name); });
}

const Kernel& kernel_named(const std::string& name) {
    for (const Kernel* kernel : usable_kernels())
        if (name == kernel->name) return *kernel;
    throw std::invalid_argument("this processor has no kernel named " + name);
}

}  // namespace treebuild
