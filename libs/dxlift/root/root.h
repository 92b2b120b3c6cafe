/* What the root signature files share: Direct3D 12's values, and the sizes of the RTS0 records. */
#ifndef DXLIFT_ROOT_H
#define DXLIFT_ROOT_H

#include "base/arena.h"

enum {
    /* Parameters, ranges and static samplers together. It keeps every size within 32 bits. */
    ROOT_MAX_ENTRIES = 1 << 18,

    ROOT_HEADER_SIZE = 24,
    ROOT_PARAMETER_SIZE = 12, /* Its type, its visibility and the offset of its body. */
};

enum root_visibility {
    ROOT_VISIBLE_ALL,
    ROOT_VISIBLE_VERTEX,
    ROOT_VISIBLE_HULL,
    ROOT_VISIBLE_DOMAIN,
    ROOT_VISIBLE_GEOMETRY,
    ROOT_VISIBLE_PIXEL,
    ROOT_VISIBLE_AMPLIFICATION,
    ROOT_VISIBLE_MESH,
    ROOT_VISIBILITY_COUNT
};

/* Of the signature. Bit n denies the stage with visibility n, from vertex to pixel. */
enum root_signature_flag {
    ROOT_FLAG_LOCAL = 0x80,
    ROOT_FLAGS_KNOWN = 0xfff,
};

/* Of ranges; root descriptors have only the DATA flags. */
enum root_descriptor_flag {
    ROOT_DESCRIPTORS_VOLATILE = 0x1,
    ROOT_DATA_VOLATILE = 0x2,
    ROOT_DATA_STATIC_WHILE_SET = 0x4,
    ROOT_DATA_STATIC = 0x8,
    ROOT_DESCRIPTORS_KEEP_BOUNDS_CHECKS = 0x10000,

    ROOT_DATA_FLAGS = ROOT_DATA_VOLATILE | ROOT_DATA_STATIC_WHILE_SET | ROOT_DATA_STATIC,
    ROOT_DESCRIPTORS_FLAGS = ROOT_DESCRIPTORS_VOLATILE | ROOT_DESCRIPTORS_KEEP_BOUNDS_CHECKS,
};

enum root_sampler_flag {
    ROOT_SAMPLER_UINT_BORDER = 0x1,
    ROOT_SAMPLER_UNNORMALIZED = 0x2,
};

static inline bool root_version_exists(uint32_t version)
{
    return version >= DXLIFT_ROOT_VERSION_1_0 && version <= DXLIFT_ROOT_VERSION_1_2;
}

static inline bool root_has_descriptor_flags(uint32_t version)
{
    return version >= DXLIFT_ROOT_VERSION_1_1;
}

static inline bool root_has_sampler_flags(uint32_t version)
{
    return version >= DXLIFT_ROOT_VERSION_1_2;
}

/* A table's body is the count and the offset of its ranges. */
static inline uint32_t root_body_size(uint32_t type, uint32_t version)
{
    if (type == DXLIFT_ROOT_TABLE)
        return 8;
    return type == DXLIFT_ROOT_CONSTANTS || root_has_descriptor_flags(version) ? 12 : 8;
}

static inline uint32_t root_range_size(uint32_t version)
{
    return root_has_descriptor_flags(version) ? 24 : 20;
}

static inline uint32_t root_sampler_size(uint32_t version)
{
    return root_has_sampler_flags(version) ? 56 : 52;
}

/* The one register of root constants or of a root descriptor, as a range. */
static inline struct dxlift_root_range root_range_of_parameter(
        const struct dxlift_root_parameter *parameter)
{
    struct dxlift_root_range range = {DXLIFT_CLASS_CBV, 1, parameter->reg, parameter->space, 0, 0};

    if (parameter->type == DXLIFT_ROOT_SRV)
        range.resource_class = DXLIFT_CLASS_SRV;
    else if (parameter->type == DXLIFT_ROOT_UAV)
        range.resource_class = DXLIFT_CLASS_UAV;
    return range;
}

static inline struct dxlift_root_range root_range_of_sampler(
        const struct dxlift_static_sampler *sampler)
{
    return (struct dxlift_root_range){DXLIFT_CLASS_SAMPLER, 1, sampler->reg, sampler->space, 0, 0};
}

/* The state of one public call. */
struct root_call {
    struct diag diag;
    struct arena arena;
};

/* Fails if the argument `required` is NULL. Finish the call either way. */
static inline bool root_call_start(struct root_call *call, const struct dxlift_options *options,
        const void *required, struct dxlift_error *error)
{
    diag_start(&call->diag, error);
    if (!arena_init(&call->arena, options, 0, &call->diag))
        return false;
    if (!required)
        diag_fail(&call->diag, DXLIFT_ERROR_INVALID_ARGUMENT, 0, "a required pointer is NULL");
    return required != NULL;
}

static inline enum dxlift_result root_call_finish(
        struct root_call *call, struct dxlift_error *error)
{
    arena_release(&call->arena);
    return diag_finish(&call->diag, error);
}

/* A signature under construction: one owned block, and writable views of its zeroed arrays. */
struct root_block {
    struct dxlift_root_signature *signature;
    struct dxlift_root_parameter *parameters;
    struct dxlift_static_sampler *samplers;
    struct dxlift_root_range *ranges;
};

/* Takes the version, the flags and the two counts from `header`. */
INTERNAL bool root_block_create(struct root_block *block,
        const struct dxlift_root_signature *header, uint32_t range_count, struct arena *arena);

INTERNAL bool root_check_entry_count(uint64_t count, struct diag *diag);

/* Checks only what is needed to walk a caller's signature: version, pointers, types and counts. */
INTERNAL bool root_check_structure(
        const struct dxlift_root_signature *signature, struct diag *diag);

/* Of all tables, in a signature whose structure has been checked. */
INTERNAL uint32_t root_range_count(const struct dxlift_root_signature *signature);

/* The last step of validation: it relies on every entry being valid by itself. */
INTERNAL bool root_check_overlaps(
        const struct dxlift_root_signature *signature, struct arena *arena);

/* The rules of Direct3D's serialiser, which leaves the size of the root arguments to the device. */
INTERNAL bool root_check_description(
        const struct dxlift_root_signature *signature, struct arena *arena);

/* All of Direct3D's rules. */
INTERNAL bool root_validate(const struct dxlift_root_signature *signature, struct arena *arena);

#endif
