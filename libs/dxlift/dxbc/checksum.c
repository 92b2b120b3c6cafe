#include "dxbc/checksum.h"

enum {
    HASHED_OFFSET = 20,
    MD5_BLOCK_SIZE = 64,
};

static inline uint32_t rotate_left(uint32_t word, unsigned count)
{
    return word << count | word >> (32 - count);
}

/* Each step waits for `b` alone, so the terms without it are summed first. The barrier stops a
 * compiler from reassociating them back onto the critical path. */
static inline uint32_t settled(uint32_t sum)
{
#if defined(__GNUC__)
    __asm__("" : "+r"(sum));
#endif
    return sum;
}

static inline uint32_t md5_f(uint32_t sum, uint32_t b, uint32_t c, uint32_t d, unsigned shift)
{
    return b + rotate_left(settled(sum) + (d ^ (b & (c ^ d))), shift);
}

static inline uint32_t md5_g(uint32_t sum, uint32_t b, uint32_t c, uint32_t d, unsigned shift)
{
    return b + rotate_left(settled(sum + (c & ~d)) + (b & d), shift);
}

static inline uint32_t md5_h(uint32_t sum, uint32_t b, uint32_t c, uint32_t d, unsigned shift)
{
    return b + rotate_left(settled(sum) + (b ^ settled(c ^ d)), shift);
}

static inline uint32_t md5_i(uint32_t sum, uint32_t b, uint32_t c, uint32_t d, unsigned shift)
{
    return b + rotate_left(settled(sum) + (c ^ (b | ~d)), shift);
}

static ALWAYS_INLINE void md5_block(uint32_t state[4], const uint8_t *block)
{
    uint32_t a = state[0], b = state[1], c = state[2], d = state[3];

    a = md5_f(a + read_u32(block + 0) + 0xd76aa478u, b, c, d, 7);
    d = md5_f(d + read_u32(block + 4) + 0xe8c7b756u, a, b, c, 12);
    c = md5_f(c + read_u32(block + 8) + 0x242070dbu, d, a, b, 17);
    b = md5_f(b + read_u32(block + 12) + 0xc1bdceeeu, c, d, a, 22);
    a = md5_f(a + read_u32(block + 16) + 0xf57c0fafu, b, c, d, 7);
    d = md5_f(d + read_u32(block + 20) + 0x4787c62au, a, b, c, 12);
    c = md5_f(c + read_u32(block + 24) + 0xa8304613u, d, a, b, 17);
    b = md5_f(b + read_u32(block + 28) + 0xfd469501u, c, d, a, 22);
    a = md5_f(a + read_u32(block + 32) + 0x698098d8u, b, c, d, 7);
    d = md5_f(d + read_u32(block + 36) + 0x8b44f7afu, a, b, c, 12);
    c = md5_f(c + read_u32(block + 40) + 0xffff5bb1u, d, a, b, 17);
    b = md5_f(b + read_u32(block + 44) + 0x895cd7beu, c, d, a, 22);
    a = md5_f(a + read_u32(block + 48) + 0x6b901122u, b, c, d, 7);
    d = md5_f(d + read_u32(block + 52) + 0xfd987193u, a, b, c, 12);
    c = md5_f(c + read_u32(block + 56) + 0xa679438eu, d, a, b, 17);
    b = md5_f(b + read_u32(block + 60) + 0x49b40821u, c, d, a, 22);

    a = md5_g(a + read_u32(block + 4) + 0xf61e2562u, b, c, d, 5);
    d = md5_g(d + read_u32(block + 24) + 0xc040b340u, a, b, c, 9);
    c = md5_g(c + read_u32(block + 44) + 0x265e5a51u, d, a, b, 14);
    b = md5_g(b + read_u32(block + 0) + 0xe9b6c7aau, c, d, a, 20);
    a = md5_g(a + read_u32(block + 20) + 0xd62f105du, b, c, d, 5);
    d = md5_g(d + read_u32(block + 40) + 0x02441453u, a, b, c, 9);
    c = md5_g(c + read_u32(block + 60) + 0xd8a1e681u, d, a, b, 14);
    b = md5_g(b + read_u32(block + 16) + 0xe7d3fbc8u, c, d, a, 20);
    a = md5_g(a + read_u32(block + 36) + 0x21e1cde6u, b, c, d, 5);
    d = md5_g(d + read_u32(block + 56) + 0xc33707d6u, a, b, c, 9);
    c = md5_g(c + read_u32(block + 12) + 0xf4d50d87u, d, a, b, 14);
    b = md5_g(b + read_u32(block + 32) + 0x455a14edu, c, d, a, 20);
    a = md5_g(a + read_u32(block + 52) + 0xa9e3e905u, b, c, d, 5);
    d = md5_g(d + read_u32(block + 8) + 0xfcefa3f8u, a, b, c, 9);
    c = md5_g(c + read_u32(block + 28) + 0x676f02d9u, d, a, b, 14);
    b = md5_g(b + read_u32(block + 48) + 0x8d2a4c8au, c, d, a, 20);

    a = md5_h(a + read_u32(block + 20) + 0xfffa3942u, b, c, d, 4);
    d = md5_h(d + read_u32(block + 32) + 0x8771f681u, a, b, c, 11);
    c = md5_h(c + read_u32(block + 44) + 0x6d9d6122u, d, a, b, 16);
    b = md5_h(b + read_u32(block + 56) + 0xfde5380cu, c, d, a, 23);
    a = md5_h(a + read_u32(block + 4) + 0xa4beea44u, b, c, d, 4);
    d = md5_h(d + read_u32(block + 16) + 0x4bdecfa9u, a, b, c, 11);
    c = md5_h(c + read_u32(block + 28) + 0xf6bb4b60u, d, a, b, 16);
    b = md5_h(b + read_u32(block + 40) + 0xbebfbc70u, c, d, a, 23);
    a = md5_h(a + read_u32(block + 52) + 0x289b7ec6u, b, c, d, 4);
    d = md5_h(d + read_u32(block + 0) + 0xeaa127fau, a, b, c, 11);
    c = md5_h(c + read_u32(block + 12) + 0xd4ef3085u, d, a, b, 16);
    b = md5_h(b + read_u32(block + 24) + 0x04881d05u, c, d, a, 23);
    a = md5_h(a + read_u32(block + 36) + 0xd9d4d039u, b, c, d, 4);
    d = md5_h(d + read_u32(block + 48) + 0xe6db99e5u, a, b, c, 11);
    c = md5_h(c + read_u32(block + 60) + 0x1fa27cf8u, d, a, b, 16);
    b = md5_h(b + read_u32(block + 8) + 0xc4ac5665u, c, d, a, 23);

    a = md5_i(a + read_u32(block + 0) + 0xf4292244u, b, c, d, 6);
    d = md5_i(d + read_u32(block + 28) + 0x432aff97u, a, b, c, 10);
    c = md5_i(c + read_u32(block + 56) + 0xab9423a7u, d, a, b, 15);
    b = md5_i(b + read_u32(block + 20) + 0xfc93a039u, c, d, a, 21);
    a = md5_i(a + read_u32(block + 48) + 0x655b59c3u, b, c, d, 6);
    d = md5_i(d + read_u32(block + 12) + 0x8f0ccc92u, a, b, c, 10);
    c = md5_i(c + read_u32(block + 40) + 0xffeff47du, d, a, b, 15);
    b = md5_i(b + read_u32(block + 4) + 0x85845dd1u, c, d, a, 21);
    a = md5_i(a + read_u32(block + 32) + 0x6fa87e4fu, b, c, d, 6);
    d = md5_i(d + read_u32(block + 60) + 0xfe2ce6e0u, a, b, c, 10);
    c = md5_i(c + read_u32(block + 24) + 0xa3014314u, d, a, b, 15);
    b = md5_i(b + read_u32(block + 52) + 0x4e0811a1u, c, d, a, 21);
    a = md5_i(a + read_u32(block + 16) + 0xf7537e82u, b, c, d, 6);
    d = md5_i(d + read_u32(block + 44) + 0xbd3af235u, a, b, c, 10);
    c = md5_i(c + read_u32(block + 8) + 0x2ad7d2bbu, d, a, b, 15);
    b = md5_i(b + read_u32(block + 36) + 0xeb86d391u, c, d, a, 21);

    state[0] += a;
    state[1] += b;
    state[2] += c;
    state[3] += d;
}

/* The state stays in registers from one block to the next. */
static NO_INLINE void md5_blocks(uint32_t state[4], const uint8_t *data, size_t count)
{
    uint32_t local[4] = {state[0], state[1], state[2], state[3]};

    for (; count; count--, data += MD5_BLOCK_SIZE)
        md5_block(local, data);
    for (size_t i = 0; i < 4; i++)
        state[i] = local[i];
}

/* Hashes all but the last block, which is the only one in which the variants differ. Leaves that
 * block in `last`, less its first and last words. */
static void hash_body(const uint8_t *data, size_t size, uint32_t state[4], uint8_t *last)
{
    size_t rest = size % MD5_BLOCK_SIZE;

    state[0] = 0x67452301;
    state[1] = 0xefcdab89;
    state[2] = 0x98badcfe;
    state[3] = 0x10325476;
    md5_blocks(state, data, size / MD5_BLOCK_SIZE);
    data += size - rest;

    memset(last, 0, MD5_BLOCK_SIZE);
    if (rest < MD5_BLOCK_SIZE - 8) {
        memcpy(last + 4, data, rest);
        last[4 + rest] = 0x80;
        return;
    }
    memcpy(last, data, rest);
    last[rest] = 0x80;
    md5_blocks(state, last, 1);
    memset(last, 0, MD5_BLOCK_SIZE);
}

static void hash_last(const uint32_t body[4], uint8_t *last, uint32_t size,
        enum checksum_variant variant, uint8_t *checksum)
{
    uint32_t state[4] = {body[0], body[1], body[2], body[3]};

    write_u32(last, variant == CHECKSUM_DEBUG ? size << 4 | 15 : size << 3);
    write_u32(last + 60, variant == CHECKSUM_DEBUG ? size << 2 | 0x10000000 : size << 1 | 1);
    md5_blocks(state, last, 1);
    for (size_t i = 0; i < 4; i++)
        write_u32(checksum + 4 * i, state[i]);
}

bool checksum_matches(const uint8_t *container, size_t size)
{
    uint8_t last[MD5_BLOCK_SIZE], checksum[16];
    uint32_t body[4];

    size -= HASHED_OFFSET;
    hash_body(container + HASHED_OFFSET, size, body, last);
    hash_last(body, last, (uint32_t)size, CHECKSUM_RETAIL, checksum);
    if (memcmp(checksum, container + CHECKSUM_OFFSET, sizeof(checksum)) == 0)
        return true;
    hash_last(body, last, (uint32_t)size, CHECKSUM_DEBUG, checksum);
    return memcmp(checksum, container + CHECKSUM_OFFSET, sizeof(checksum)) == 0;
}

void checksum_store(uint8_t *container, size_t size, enum checksum_variant variant)
{
    uint8_t last[MD5_BLOCK_SIZE];
    uint32_t body[4];

    size -= HASHED_OFFSET;
    hash_body(container + HASHED_OFFSET, size, body, last);
    hash_last(body, last, (uint32_t)size, variant, container + CHECKSUM_OFFSET);
}
