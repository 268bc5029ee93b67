/* What differs between compilers and operating systems. */
#ifndef LIFE_PLATFORM_H
#define LIFE_PLATFORM_H

#include <stdint.h>
#include <stdlib.h>
#include <string.h>

#if defined(__GNUC__)
#define LIFE_INLINE static inline __attribute__((always_inline))
#define LIFE_APART static __attribute__((noinline))
#define life_bit_count(word) __builtin_popcountll(word)
/* Without the empty statement, GCC deletes a loop that does nothing but prefetch. */
LIFE_INLINE void life_prefetch(const void *address) {
    __builtin_prefetch(address);
    __asm__ volatile("");
}
/* Also takes the line from other cores, which an atomic write would otherwise wait for. */
LIFE_INLINE void life_prefetch_to_write(const void *address) {
#ifdef __x86_64__ /* where compilers use this instruction only if told which processor it is for */
    __asm__ volatile("prefetchw (%0)" : : "r"(address));
#else
    __builtin_prefetch(address, 1);
    __asm__ volatile("");
#endif
}
#define life_lowest_bit(word) __builtin_ctzll(word)
#define life_highest_bit(word) (63 - __builtin_clzll(word))
#else
#define LIFE_INLINE static inline
#define LIFE_APART static
#define restrict __restrict
#define life_prefetch(address) ((void)(address))
#define life_prefetch_to_write(address) ((void)(address))
static inline int life_lowest_bit(uint64_t word) {
    int bit = 0;
    while (!(word >> bit & 1)) bit++;
    return bit;
}
static inline int life_highest_bit(uint64_t word) {
    int bit = 63;
    while (!(word >> bit & 1)) bit--;
    return bit;
}
static inline int life_bit_count(uint64_t word) {
    int count = 0;
    for (; word; word &= word - 1) count++;
    return count;
}
#endif

/* Zeroed memory that goes back to the system when released, in huge pages where there are any. */
#if defined(__linux__)
#include <sys/mman.h>

static inline void *life_reserve(size_t size) {
    const size_t huge = (size_t)2 << 20, slack = size >= huge ? huge : 0;
    char *start = mmap(NULL, size + slack, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (start == MAP_FAILED) return NULL;
    if (!slack) return start;
    size_t skipped = -(uintptr_t)start % huge;
    if (skipped) munmap(start, skipped);
    munmap(start + skipped + size, slack - skipped);
    madvise(start + skipped, size, MADV_HUGEPAGE);
    return start + skipped;
}
static inline void life_release(void *start, size_t size) { munmap(start, size); }
#else
static inline void *life_reserve(size_t size) { return calloc(size, 1); }
static inline void life_release(void *start, size_t size) { (void)size, free(start); }
#endif

#endif
