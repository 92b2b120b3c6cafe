/* Compiler glue and the few bit and byte helpers that every layer uses. */
#ifndef DXLIFT_BASE_H
#define DXLIFT_BASE_H

#include <assert.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <string.h>

#include "dxlift.h"

#if defined(__GNUC__)
#define MAYBE_UNUSED __attribute__((unused))
#define NO_INLINE __attribute__((noinline))
#define COLD __attribute__((cold, noinline))
#define ALWAYS_INLINE inline __attribute__((always_inline))
#define UNLIKELY(x) __builtin_expect(!!(x), 0)
#define UNROLLED _Pragma("GCC unroll 8")
#define PRINTF_LIKE(format_index, first) __attribute__((format(printf, format_index, first)))
#else
#define MAYBE_UNUSED
#define NO_INLINE
#define COLD
#define ALWAYS_INLINE inline
#define UNLIKELY(x) (x)
#define UNROLLED
#define PRINTF_LIKE(format_index, first)
#endif

/* Marks a function that several files share. Each library is built as one translation unit, where
 * these are static: that keeps them out of a host's namespace and lets the compiler inline across
 * files. Every file also compiles alone, for linters and editors. HOT_INLINE marks the definition
 * of one whose call would cost as much as its work. */
#ifdef DXLIFT_UNITY
#define INTERNAL static MAYBE_UNUSED
#define HOT_INLINE ALWAYS_INLINE
#else
#define INTERNAL
#define HOT_INLINE
#endif

/* States one of dxlift's own invariants, which no input can break. It stays an expression in a
 * release build, so that it still compiles and its variables count as used. */
#ifdef NDEBUG
#define ASSERT(condition) ((void)sizeof(!(condition)))
#else
#define ASSERT(condition) assert(condition)
#endif

/* A fast path does for common cases what slower code beside it does for all. The tests build the
 * library without them too, and compare the two. */
#ifdef DXLIFT_NO_FAST_PATHS
#define FAST_PATHS false
#else
#define FAST_PATHS true
#endif

#define ARRAY_SIZE(array) (sizeof(array) / sizeof((array)[0]))

/* DXBC is little-endian, and the caller's bytes may be unaligned. */
static inline uint32_t read_u32(const uint8_t *bytes)
{
    return bytes[0] | (uint32_t)bytes[1] << 8 | (uint32_t)bytes[2] << 16 | (uint32_t)bytes[3] << 24;
}

static inline void write_u32(uint8_t *bytes, uint32_t value)
{
    bytes[0] = (uint8_t)value;
    bytes[1] = (uint8_t)(value >> 8);
    bytes[2] = (uint8_t)(value >> 16);
    bytes[3] = (uint8_t)(value >> 24);
}

static inline uint32_t bit_field(uint32_t word, unsigned first, unsigned count)
{
    return word >> first & ((1u << count) - 1);
}

static inline uint32_t min_u32(uint32_t a, uint32_t b)
{
    return a < b ? a : b;
}

static inline uint32_t max_u32(uint32_t a, uint32_t b)
{
    return a > b ? a : b;
}

/* The number of bits up to the highest one that is set. */
static inline unsigned bit_length(uint32_t word)
{
#if defined(__GNUC__)
    return word ? 32 - (unsigned)__builtin_clz(word) : 0;
#else
    unsigned length = 0;

    for (; word; word >>= 1)
        length++;
    return length;
#endif
}

/* `word` must not be 0. */
static inline unsigned lowest_bit(uint32_t word)
{
#if defined(__GNUC__)
    return (unsigned)__builtin_ctz(word);
#else
    return bit_length(word & (0 - word)) - 1;
#endif
}

/* The number of components in an xyzw mask. */
static inline unsigned mask_count(unsigned mask)
{
    return (unsigned)(UINT64_C(0x4332322132212110) >> (mask & 15) * 4) & 7;
}

/* The mask of the first `count` components. */
static inline unsigned mask_of(unsigned count)
{
    return (1u << count) - 1;
}

static inline uint32_t float_bits(float value)
{
    uint32_t bits;

    memcpy(&bits, &value, sizeof(bits));
    return bits;
}

static inline float float_from_bits(uint32_t bits)
{
    float value;

    memcpy(&value, &bits, sizeof(value));
    return value;
}

/* Not tolower(), which follows the host's locale. */
static inline char ascii_lower(char c)
{
    return (char)(c >= 'A' && c <= 'Z' ? c - 'A' + 'a' : c);
}

static inline bool equal_without_case(const char *a, const char *b)
{
    for (; *a && (*a == *b || ascii_lower(*a) == ascii_lower(*b)); a++)
        b++;
    return !*a && !*b;
}

#endif
