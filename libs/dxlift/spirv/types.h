/* Types, constants and variables. Each type and constant is declared once, when it is first used.
 */
#ifndef DXLIFT_TYPES_H
#define DXLIFT_TYPES_H

#include "spirv/builder.h"

enum spv_access {
    ACCESS_NO_READ = 1 << 0,
    ACCESS_NO_WRITE = 1 << 1,
    ACCESS_COHERENT = 1 << 2,
    ACCESS_VOLATILE = 1 << 3,
};

struct spv_image {
    uint8_t type; /* enum type */
    uint8_t dim;  /* SpvDim */
    uint8_t format;
    bool arrayed;
    bool multisampled;
    bool storage;
};

/* Up to four ids as a key of struct map. The low 8 bits of `kind` are left to the caller. */
struct packed_ids {
    uint64_t key;
    uint32_t kind;
};

static inline struct packed_ids pack_ids(const uint32_t ids[4])
{
    return (struct packed_ids){
            ids[0] | (uint64_t)ids[1] << SPV_ID_BITS | (uint64_t)ids[2] << 2 * SPV_ID_BITS,
            ids[2] >> (64 - 2 * SPV_ID_BITS) << 8 | ids[3] << 10};
}

INTERNAL NO_INLINE uint32_t spv_declare_type(struct spv *b, enum type type, unsigned width);

/* A scalar or a vector. */
static inline uint32_t spv_type(struct spv *b, enum type type, unsigned width)
{
    uint32_t id = b->types[type][width - 1];

    return UNLIKELY(!id) ? spv_declare_type(b, type, width) : id;
}

INTERNAL uint32_t spv_void(struct spv *b);
INTERNAL uint32_t spv_pointer(struct spv *b, SpvStorageClass storage, uint32_t pointee);
/* A `length` of 0 gives a runtime array, and a `stride` of 0 one with no layout. */
INTERNAL uint32_t spv_array(struct spv *b, uint32_t element, uint32_t length, unsigned stride);
INTERNAL uint32_t spv_pair(struct spv *b, uint32_t first, uint32_t second);
/* A struct of one member at `offset`, decorated as Block or BufferBlock. */
INTERNAL uint32_t spv_block(
        struct spv *b, uint32_t member, uint32_t offset, SpvDecoration kind, unsigned access);
INTERNAL uint32_t spv_image(struct spv *b, struct spv_image image);
INTERNAL uint32_t spv_sampler(struct spv *b);
INTERNAL uint32_t spv_sampled_image(struct spv *b, uint32_t image);

/* A bool is true for any bits but 0. */
INTERNAL uint32_t spv_constant(struct spv *b, enum type type, uint32_t bits);
INTERNAL uint32_t spv_double(struct spv *b, uint64_t bits);
/* The unused `ids` must be 0. */
INTERNAL uint32_t spv_constant_vector(
        struct spv *b, enum type type, const uint32_t ids[4], unsigned width);
INTERNAL uint32_t spv_null(struct spv *b, uint32_t type);
/* Always a new constant. */
INTERNAL uint32_t spv_constant_array(
        struct spv *b, uint32_t type, const uint32_t *ids, uint32_t count);

static inline uint32_t spv_u32(struct spv *b, uint32_t value)
{
    return spv_constant(b, TYPE_U32, value);
}

/* `initializer` may be 0. The variable joins the entry point's interface where SPIR-V wants it. */
INTERNAL uint32_t spv_variable(
        struct spv *b, SpvStorageClass storage, uint32_t pointee, uint32_t initializer);
INTERNAL void spv_decorate_access(struct spv *b, uint32_t variable, unsigned access);

/* Opens a function and its first block. It has up to two parameters of one type, whose ids go to
 * `parameters`. */
INTERNAL void spv_function(struct spv *b, uint32_t id, uint32_t result_type,
        uint32_t parameter_type, uint32_t *parameters, unsigned count);
/* The same for a function with no result and no parameters. */
INTERNAL void spv_procedure(struct spv *b, uint32_t id);
INTERNAL void spv_call(struct spv *b, uint32_t procedure);
/* Returns first, if a block is still open. */
INTERNAL void spv_function_end(struct spv *b);

#endif
