/* The state of one translation. Each group of members belongs to the file that is named. */
#ifndef DXLIFT_EMITTER_H
#define DXLIFT_EMITTER_H

#include "scan/shader.h"
#include "spirv/types.h"

/* A scalar or a vector in the module. The busiest code handles all its members at once, as `bits`.
 */
struct value {
    union {
        struct {
            uint32_t id;
            uint8_t type;
            uint8_t width;
            uint8_t zeros; /* How many leading bits are known to be 0 in every component. */
            uint8_t unused;
        };
        uint64_t bits;
    };
};

/* The 32 bits in one component of a register: a literal, or a component of a value. A bool stands
 * for its mask, and a double counts as two components. All zeros is the literal 0. */
struct lane {
    union {
        struct {
            uint32_t id; /* The bits, for TYPE_LITERAL. */
            uint8_t type;
            uint8_t width; /* Of the value, in 32-bit components. */
            uint8_t zeros;
            uint8_t index;
        };
        uint64_t bits;
    };
};

/* The `bits` of a value or a lane that has `number` in one member and 0 in the others. */
#define FIELD(member, number) ((uint64_t)(number) * (struct lane){.member = 1}.bits)

struct cached_value {
    uint64_t key;
    uint32_t kind;
    uint32_t stamp; /* The id, times 256, plus the depth of the scope that made it. */
};

/* Registers in memory: a Private variable that holds a vector, or an array of them. */
struct register_array {
    uint32_t variable;
    uint32_t length; /* 0 for a single vector. */
    uint8_t width;
};

/* A function's own scope, its constructs, and the branches that an emitter adds within those. */
enum {
    MAX_SCOPES = MAX_NESTING + 4
};

enum {
    HOST_PARAMETERS = 3,
    BUILTIN_SLOTS = 36
};

struct bound_resource;
struct port;
struct capture;
struct frame;
struct immediate_layout;

struct emitter {
    const struct shader *shader;
    const struct dxlift_options *options;
    struct arena *arena;
    const struct inst *inst; /* The one at hand, or NULL. */
    uint8_t result_masks[2];
    uint8_t stage;
    bool is_precise;
    bool uses_ssa;

    /* capability.c */
    uint64_t needs;
    uint64_t features;
    uint32_t extensions;

    /* cache.h */
    struct cached_value *cache;
    uint32_t cache_bits;
    uint32_t scope_depth;

    /* regs.c */
    struct lane (*slots)[4];
    uint32_t first_slot;
    uint32_t slot_count;
    uint32_t *register_variables;
    struct register_array *indexable_temps;
    struct register_array output_array;
    struct register_array patch_array;
    struct {
        uint32_t block; /* 0 if there is none, or the variable may have changed since. */
        uint32_t number;
        struct value value;
    } last_store; /* Of a whole register to its variable. */

    /* binding.c */
    struct bound_resource *bound; /* Per resource of the shader, and then the counters. */

    /* host.c */
    struct dxlift_used_binding *used_bindings;
    uint32_t used_binding_count;
    uint32_t push_first; /* In bytes. */
    uint32_t push_end;
    uint32_t push_variable;
    uint32_t offset_variable;
    uint32_t parameters[HOST_PARAMETERS];
    uint32_t specialization_ids[HOST_PARAMETERS];
    uint32_t specializations[HOST_PARAMETERS];
    uint32_t specialization_count;

    /* immediate.c, buffer.c and query.c */
    struct immediate_layout *immediate;
    uint32_t *shared_variables;
    uint32_t sample_positions;

    /* interface.c, port.c, output.c, capture.c and hull.c */
    uint32_t builtins[BUILTIN_SLOTS];
    struct port *input_ports;
    struct port *patch_ports;
    uint32_t *linked_variables;
    uint32_t *output_variables;
    struct capture *captures;
    uint32_t capture_count;
    uint32_t input_vertices; /* 0 where inputs are not arrays. */
    uint32_t patch_location;
    uint32_t free_location;
    uint32_t phase_instance;
    uint8_t input_clip_count;
    uint8_t input_cull_count;

    /* flow.c, discard.c, geometry.c, dot.c and function.c */
    struct frame *frame;
    uint32_t *function_ids;
    uint32_t discarded;
    uint32_t vertex_count;
    uint32_t emit_functions[MAX_STREAMS];
    uint32_t dot_functions[3];
    uint32_t entry_point;

    /* These two come last, since they need no clearing. */
    uint32_t first_stamps[MAX_SCOPES]; /* cache.h: of each open scope. */
    struct spv spv;
};

static inline bool has_switch(const struct emitter *e, enum dxlift_switch bit)
{
    return (e->options->switches & bit) != 0;
}

static inline bool has_feature(const struct emitter *e, enum dxlift_feature bit)
{
    return !(e->options->missing_features & bit);
}

static inline bool has_failed(const struct emitter *e)
{
    return e->arena->diag->result != DXLIFT_OK;
}

#define BAD_OPTION(e, ...)                                                                         \
    diag_fail((e)->arena->diag, DXLIFT_ERROR_INVALID_ARGUMENT, 0, __VA_ARGS__)

#endif
