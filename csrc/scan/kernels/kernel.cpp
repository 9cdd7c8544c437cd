#include "scan/kernels/kernel.hpp"

#include <stdexcept>

namespace treebuild {

static std::vector<const Kernel*> usable_kernels() {
    std::vector<const Kernel*> kernels;
#ifdef TREEBUILD_X86
    if (__builtin_cpu_supports("avx512vbmi") && __builtin_cpu_supports("avx512bitalg") &&
        __builtin_cpu_supports("avx512vl") && __builtin_cpu_supports("bmi"))
        kernels.push_back(&kVbmiKernel);
    if (__builtin_cpu_supports("avx512bw")) kernels.push_back(&kAvx512Kernel);
    if (__builtin_cpu_supports("avx2")) kernels.push_back(&kAvx2Kernel);
    if (__builtin_cpu_supports("sse4.1")) kernels.push_back(&kPortableKernel);
#else
    kernels.push_back(&kPortableKernel);
#endif
#ifndef __wasm__  // There it would only add to the download.
    kernels.push_back(&kPlainKernel);
#endif
    return kernels;
}

std::vector<std::string> kernel_names() {
    std::vector<std::string> names;
    for (const Kernel* kernel : usable_kernels()) names.emplace_back(kernel->name);
    return names;
}

const Kernel& kernel_named(const std::string& name) {
    for (const Kernel* kernel : usable_kernels())
        if (name == kernel->name) return *kernel;
    throw std::invalid_argument("this processor has no kernel named " + name);
}

}  // namespace treebuild
