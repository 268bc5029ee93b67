/* Compiles the kernel for each instruction set, and lists those that this processor can run. */
#include "kernel_types.h"

#if defined(__clang__)
#define LIFE_SHUFFLE2(a, b, ...) __builtin_shufflevector(a, b, __VA_ARGS__)
#define LIFE_UNROLLED _Pragma("unroll")
#elif defined(__GNUC__)
#define LIFE_SHUFFLE2(a, b, ...) __builtin_shuffle(a, b, (Vector){__VA_ARGS__})
#define LIFE_UNROLLED _Pragma("GCC unroll 32")
#else
#define LIFE_UNROLLED
#endif
#if defined(__SANITIZE_ADDRESS__) || defined(__SANITIZE_THREAD__) /* which would take many minutes to compile */
#undef LIFE_UNROLLED
#define LIFE_UNROLLED
#endif
#define LIFE_SHUFFLE(v, ...) LIFE_SHUFFLE2(v, v, __VA_ARGS__)

#define LANES 1
#define NAMED(name) plain_##name
#define TARGET
#define LIFE_UNROLL /* 64 rows would not fit in registers, and would only be slow to compile */
#include "kernel_body.h"
#undef LIFE_UNROLL
#define LIFE_UNROLL LIFE_UNROLLED

#if defined(__GNUC__) && (defined(__x86_64__) || defined(__aarch64__))
#define LIFE_HAS_BASELINE
#define LANES 2
#define NAMED(name) baseline_##name
#define TARGET
#include "kernel_body.h"
#endif

#if defined(__GNUC__) && defined(__x86_64__)
#define LIFE_HAS_AVX
#include <immintrin.h>

#include "look_up.h"

#define LANES 4
#define NAMED(name) avx2_##name
#define TARGET __attribute__((target("avx2,popcnt")))
#include "kernel_body.h"

#define LANES 8
#define NAMED(name) avx512_##name
#define TARGET __attribute__((target("avx512f,avx512dq,avx512vl,avx512bw,popcnt")))
#include "kernel_body.h"
#endif

#define LIFE_KERNEL(name) \
    (life_kernel){#name, name##_step_quads, name##_step_middle, name##_step_window, name##_evolve_whole, \
                  name##_population}

/* Fills `kernels` (room for 4), fastest first, and returns how many there are. */
static int life_list_kernels(life_kernel *kernels) {
    int count = 0;
#ifdef LIFE_HAS_AVX
    if (__builtin_cpu_supports("avx512dq") && __builtin_cpu_supports("avx512vl") &&
        __builtin_cpu_supports("avx512bw"))
        kernels[count++] = LIFE_KERNEL(avx512);
    if (__builtin_cpu_supports("avx2")) kernels[count++] = LIFE_KERNEL(avx2);
#endif
#ifdef LIFE_HAS_BASELINE
    kernels[count++] = LIFE_KERNEL(baseline);
#endif
    kernels[count++] = LIFE_KERNEL(plain);
    return count;
}
