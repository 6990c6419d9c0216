/* Hints to the compiler and the processor, and what only some of them can do. They change speed and nothing else, so
 * any compiler may go without. */
#ifndef ROAM_WORLD_HINTS_H
#define ROAM_WORLD_HINTS_H

#include <stdbool.h>
#include <stdint.h>

#if defined(__GNUC__)
#define RM_INLINE inline __attribute__((always_inline))
#define RM_PREFETCH(address) __builtin_prefetch(address)
#elif defined(_MSC_VER) && defined(_M_X64) && !defined(_M_ARM64EC)
#include <xmmintrin.h>
#define RM_INLINE __forceinline
#define RM_PREFETCH(address) _mm_prefetch((const char *)(address), _MM_HINT_T0)
#else
#define RM_INLINE inline
#define RM_PREFETCH(address) ((void)(address))
#endif

enum { RM_CACHE_LINE = 64 };

/* The place of the lowest bit that is set. There must be one. */
static inline unsigned rm_lowest_bit(uint64_t bits) {
#if defined(__GNUC__)
    return (unsigned)__builtin_ctzll(bits);
#else
    unsigned place = 0;
    while (!(bits >> place & 1)) place++;
    return place;
#endif
}

/* A function that is marked RM_AVX2 may be called only if rm_has_avx2. Windows is left out: GCC misaligns the stack
 * for AVX there. */
#if defined(__GNUC__) && defined(__x86_64__) && !defined(_WIN32) && !defined(ROAM_PORTABLE)
#include <cpuid.h>
#define RM_AVX2 __attribute__((target("avx2,fma")))

/* It takes some microseconds in a virtual machine. */
static inline bool rm_has_avx2(void) {
    const unsigned features = bit_AVX | bit_FMA | bit_OSXSAVE, registers = 6; /* XMM and YMM */
    unsigned a, b, c, d, saved;
    if (!__get_cpuid(1, &a, &b, &c, &d) || (c & features) != features) return false;
    __asm__ volatile("xgetbv" : "=a"(saved), "=d"(d) : "c"(0));
    return (saved & registers) == registers && __get_cpuid_count(7, 0, &a, &b, &c, &d) && (b & bit_AVX2);
}
#else
static inline bool rm_has_avx2(void) {
    return false;
}
#endif

#endif
