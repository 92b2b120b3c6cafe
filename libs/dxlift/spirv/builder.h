/* Writes SPIR-V words into the sections of a module.
 *
 * A failure is reported through the arena and sticks. Calls after it are harmless and return ids
 * that mean nothing, so callers need no checks. */
#ifndef DXLIFT_BUILDER_H
#define DXLIFT_BUILDER_H

#include <spirv/unified1/GLSL.std.450.h>
#include <spirv/unified1/spirv.h>

#include "base/map.h"

/* SPIR-V's universal limits. */
enum {
    SPV_ID_BITS = 22,
    SPV_MAX_ID = (1 << SPV_ID_BITS) - 1,
    SPV_MAX_WORDS = 0xffff, /* Of one instruction. */
};

enum {
    SPV_VERSION_1_0 = 0x10000,
    SPV_VERSION_1_3 = 0x10300,
    SPV_VERSION_1_4 = 0x10400,
    SPV_VERSION_1_5 = 0x10500,
    SPV_VERSION_1_6 = 0x10600,
};

enum {
    SPV_SHORT_WORDS = 20, /* The longest instruction that needs no spv_reserve_long(). */
    SPV_MAX_CAPABILITIES = 96,
};

enum type {
    TYPE_LITERAL, /* Bits that have no type until something reads them. */
    TYPE_F32,
    TYPE_U32,
    TYPE_I32,
    TYPE_BOOL,
    TYPE_F64,
    TYPE_F16,
    TYPE_U16,
    TYPE_I16,
    TYPE_COUNT
};

static inline bool is_narrow(enum type type)
{
    return (1 << TYPE_F16 | 1 << TYPE_U16 | 1 << TYPE_I16) >> type & 1;
}

static inline bool is_float(enum type type)
{
    return (1 << TYPE_F16 | 1 << TYPE_F32 | 1 << TYPE_F64) >> type & 1;
}

static inline uint32_t type_bits(enum type type)
{
    return is_narrow(type) ? 16 : type == TYPE_F64 ? 64 : 32;
}

enum spv_section_name {
    SECTION_EXTENSIONS,
    SECTION_INTERFACE, /* The ids that end OpEntryPoint. */
    SECTION_MODES,
    SECTION_NAMES,
    SECTION_DECORATIONS,
    SECTION_GLOBALS,
    SECTION_CODE,
    SECTION_COUNT
};

/* Chunks never move, so words can be patched through a pointer. */
struct spv_chunk {
    struct spv_chunk *next;
    size_t count; /* Not kept up to date in a section's last chunk. */
    uint32_t words[];
};

/* Up to `limit`, there is room for a short instruction. So one is written first and checked after,
 * which keeps the common path free of calls. */
struct spv_section {
    uint32_t *at;
    uint32_t *limit;
    struct spv_chunk *first;
    struct spv_chunk *last;
    size_t closed; /* The words in all chunks but the last. */
};

struct spv {
    struct spv_section sections[SECTION_COUNT];
    uint32_t last_id;
    uint32_t block; /* The label of the open block; 0 after a terminator. */
    uint32_t version;
    uint32_t glsl; /* The id of the GLSL.std.450 import, once it is used. */
    uint32_t variable_count;
    uint32_t capability_count;
    uint32_t void_type;
    uint32_t types[TYPE_COUNT][4];
    struct map known; /* Other types, and constants. */
    struct arena *arena;
    uint32_t capabilities[SPV_MAX_CAPABILITIES];
    uint32_t sink[SPV_SHORT_WORDS]; /* Takes the words when memory has run out. */
};

/* `token_count` is the size of the source, from which the sections' sizes are guessed. If this
 * fails, the builder must not be used. */
INTERNAL bool spv_init(struct spv *b, struct arena *arena, uint32_t version, uint32_t token_count);

/* Only while nothing has failed. */
static inline size_t spv_section_size(const struct spv_section *section)
{
    return section->closed + (size_t)(section->at - section->last->words);
}

/* Any number of words; NULL on failure. */
INTERNAL NO_INLINE uint32_t *spv_reserve_long(
        struct spv *b, enum spv_section_name name, size_t count);
/* Returns `id`, so that its caller has nothing to save. */
INTERNAL COLD uint32_t spv_next_chunk(struct spv *b, enum spv_section_name name, uint32_t id);

/* Where up to SPV_SHORT_WORDS can be written, for spv_keep() to take the first `count` of them. */
static ALWAYS_INLINE uint32_t *spv_room(const struct spv *b, enum spv_section_name name)
{
    return b->sections[name].at;
}

/* Returns `id`. */
static ALWAYS_INLINE uint32_t spv_keep(
        struct spv *b, enum spv_section_name name, size_t count, uint32_t id)
{
    struct spv_section *section = &b->sections[name];

    section->at += count;
    return UNLIKELY(section->at > section->limit) ? spv_next_chunk(b, name, id) : id;
}

static inline uint32_t spv_id(struct spv *b)
{
    return ++b->last_id;
}

static inline uint32_t spv_head(SpvOp op, size_t word_count)
{
    return (uint32_t)word_count << SpvWordCountShift | op;
}

static ALWAYS_INLINE void spv_write(
        struct spv *b, enum spv_section_name name, SpvOp op, const uint32_t *operands, size_t count)
{
    uint32_t *words = spv_room(b, name);

    ASSERT(1 + count <= SPV_SHORT_WORDS);
    words[0] = spv_head(op, 1 + count);
    UNROLLED
    for (size_t i = 0; i < count; i++)
        words[1 + i] = operands[i];
    spv_keep(b, name, 1 + count, 0);
}

/* The same as a call, where size matters more than speed. */
INTERNAL NO_INLINE void spv_append(struct spv *b, enum spv_section_name name, SpvOp op,
        const uint32_t *operands, size_t count);

/* Writes an instruction that has a type and a result, and returns the result. It has the first
 * `count` of `room` operands: copying them all needs no loop. */
static ALWAYS_INLINE uint32_t spv_define_some(struct spv *b, enum spv_section_name name, SpvOp op,
        uint32_t type, const uint32_t *operands, size_t room, size_t count)
{
    uint32_t *words = spv_room(b, name);
    uint32_t id = spv_id(b);

    ASSERT(count <= room && 3 + room <= SPV_SHORT_WORDS);
    words[0] = spv_head(op, 3 + count);
    words[1] = type;
    words[2] = id;
    UNROLLED
    for (size_t i = 0; i < room; i++)
        words[3 + i] = operands[i];
    return spv_keep(b, name, 3 + count, id);
}

static ALWAYS_INLINE uint32_t spv_define(struct spv *b, enum spv_section_name name, SpvOp op,
        uint32_t type, const uint32_t *operands, size_t count)
{
    return spv_define_some(b, name, op, type, operands, count, count);
}

/* A list of operands as a pointer and a count. C leaves the order of arguments open, so at most
 * one argument of a call may emit anything, and looking up a type or a constant can. */
#define WORDS(...) (const uint32_t[]){__VA_ARGS__}, ARRAY_SIZE(((const uint32_t[]){__VA_ARGS__}))

#define SPV_OP(b, op, type, ...) spv_define(b, SECTION_CODE, op, type, WORDS(__VA_ARGS__))
#define SPV_DO(b, op, ...) spv_append(b, SECTION_CODE, op, WORDS(__VA_ARGS__))
#define SPV_DECORATE(b, ...) spv_append(b, SECTION_DECORATIONS, SpvOpDecorate, WORDS(__VA_ARGS__))
#define SPV_MODE(b, ...) spv_append(b, SECTION_MODES, SpvOpExecutionMode, WORDS(__VA_ARGS__))

static inline uint32_t spv_glsl(struct spv *b)
{
    if (!b->glsl)
        b->glsl = spv_id(b);
    return b->glsl;
}

/* Strings are padded with NULs to whole words. */
INTERNAL size_t spv_string_size(const char *text);
INTERNAL uint32_t *spv_put_string(uint32_t *words, const char *text);

/* The caller adds each only once. */
INTERNAL void spv_capability(struct spv *b, SpvCapability capability);
INTERNAL void spv_extension(struct spv *b, const char *name);

INTERNAL void spv_name(struct spv *b, uint32_t id, const char *name);

INTERNAL void spv_label(struct spv *b, uint32_t label);
INTERNAL void spv_branch(struct spv *b, uint32_t label);
INTERNAL void spv_branch_if(struct spv *b, uint32_t condition, uint32_t yes, uint32_t no);
/* A loop header's phi, whose value on the back edge is to be written to `*back_value` later. */
INTERNAL uint32_t spv_open_phi(struct spv *b, uint32_t type, uint32_t entry_value,
        uint32_t entry_block, uint32_t back_block, uint32_t **back_value);
/* OpReturn, OpKill or OpUnreachable. */
INTERNAL void spv_terminate(struct spv *b, SpvOp op);

#endif
