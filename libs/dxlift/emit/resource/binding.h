/* Settles the place and the Vulkan form of each resource, from its entry of the host's table. */
#ifndef DXLIFT_BINDING_H
#define DXLIFT_BINDING_H

#include "emit/resource/host.h"
#include "emit/resource/entry.h"
#include "emit/resource/row.h"

enum {
    CONSTANT_PADDING = 256
};

struct bound_resource {
    struct dxlift_resource info;
    /* NULL for an unused resource that none serves, and for immediate constants that stay in the
     * module. */
    const struct dxlift_binding *entry;
    const struct entry_request *pieces; /* See struct chosen_entry. */
    struct bound_resource *counter;
    uint32_t public_index;
    uint32_t set;
    uint32_t binding;
    uint32_t element;    /* That of the first register. */
    uint32_t registers;  /* Those that have a descriptor; may be DXLIFT_UNBOUNDED. */
    uint32_t array_size; /* 0 for a single descriptor; may be DXLIFT_UNBOUNDED. */
    uint32_t vectors;    /* Of a constant buffer: those that can be in range. */
    uint32_t padding;    /* The vectors that its type has after those. */
    uint32_t word_limit; /* Of a constant buffer: reads from here on give 0. 0 means no limit. */
    struct row row;
    uint8_t descriptor;   /* enum dxlift_descriptor_type */
    uint8_t dimension;    /* Of the view, which the host may set apart from the declaration. */
    uint8_t type;         /* Of texels, or of a constant buffer's components. */
    bool has_view_offset; /* It is reached through the offset buffer. */
    bool has_raw_chains;  /* OpRawAccessChainNV loads and stores its words. */
    bool wraps;           /* Its binding number or an element would pass 2^32. */

    /* Set by descriptor.c at the first use. */
    bool is_declared;
    bool is_single; /* The variable is one descriptor. */
    uint8_t access; /* enum spv_access */
    SpvStorageClass storage;
    uint32_t pointee; /* The type of one descriptor. */
    uint32_t variable;
    uint32_t piece_table;
    uint32_t elements; /* The type of a buffer's array, and of a pointer to one of its elements. */
    uint32_t element_type;
};

INTERNAL bool bind_resources(struct emitter *e);

/* `index` is one in the shader's table of resources. */
static inline struct bound_resource *bound_resource(const struct emitter *e, uint32_t index)
{
    return &e->resource.bound[index];
}

static inline bool is_texel_buffer(const struct bound_resource *bound)
{
    return bound->descriptor == DXLIFT_DESCRIPTOR_UNIFORM_TEXEL_BUFFER
            || bound->descriptor == DXLIFT_DESCRIPTOR_STORAGE_TEXEL_BUFFER;
}

static inline bool is_storage_image(const struct bound_resource *bound)
{
    return bound->descriptor == DXLIFT_DESCRIPTOR_STORAGE_IMAGE
            || bound->descriptor == DXLIFT_DESCRIPTOR_STORAGE_TEXEL_BUFFER;
}

static inline enum host_parameter heap_limit_of(const struct bound_resource *bound)
{
    return bound->info.resource_class == DXLIFT_CLASS_SAMPLER ? PARAMETER_SAMPLER_HEAP_LIMIT
                                                              : PARAMETER_HEAP_LIMIT;
}

static inline uint32_t piece_element(const struct entry_request *piece)
{
    return piece->entry->element + (piece->first - piece->entry->first_register);
}

/* The register prefix of a class, such as "cb". */
INTERNAL const char *class_prefix(uint32_t resource_class);

enum {
    RESOURCE_NAME_SIZE = 72
};

/* One of its registers, for a message. */
INTERNAL COLD void name_resource(
        const struct dxlift_resource *info, uint32_t reg, char name[RESOURCE_NAME_SIZE]);

#endif
