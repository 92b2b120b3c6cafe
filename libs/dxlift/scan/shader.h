/* A checked and analysed shader: all that the emitters need, and nothing that options affect.
 *
 * The scan keeps only the instructions that can run, and leaves their operands in one form:
 *   r#, o#, oDepth, oMask, oStencilRef   TEMP or OUTPUT; `ref` is a register number, see below
 *   v#, vicp                             INPUT
 *   o# of a fork or join phase, vpc      PATCH_CONSTANT
 *   x#, g#, t#, u#, s#, cb#              `ref` is an index in the table of its kind
 *   null                                 an empty mask */
#ifndef DXLIFT_SHADER_H
#define DXLIFT_SHADER_H

#include "dxbc/decode.h"

enum {
    MAX_TEMPS = 4096,
    MAX_NESTING = 128,
    MAX_CALL_DEPTH = 64,
    MAX_CASES = 16383, /* Of a switch; SPIR-V's limit. */
    MAX_RESOURCES = 16384,
    MAX_ARRAYS = 4096, /* Of x#, and of g#. */
    MAX_ARRAY_LENGTH = 65536,
    MAX_IMMEDIATE_VECTORS = 65000, /* They must fit in one SPIR-V instruction. */
    MAX_CONSTANT_VECTORS = 4096,
    MAX_DISTANCES = 8, /* Clip and cull together. */
    MAX_STREAMS = 4,
    MAX_TARGETS = 8,
    IO_REGISTERS = 32,
    SMALL_IMMEDIATE_SIZE = 64, /* In bytes: never worth a binding. */
};

/* Register numbers: o0 to o31, the other outputs, then the temps. */
enum {
    REG_DEPTH = IO_REGISTERS,
    REG_COVERAGE,
    REG_STENCIL,
    REG_FIRST_TEMP = 40,
    /* Merges cost time for each register that may be an SSA value, so later ones are variables. */
    REG_SSA_LIMIT = REG_FIRST_TEMP + 96,
};

enum interpolation {
    INTERPOLATION_UNDEFINED,
    INTERPOLATION_CONSTANT,
    INTERPOLATION_LINEAR,
    INTERPOLATION_CENTROID,
    INTERPOLATION_NOPERSPECTIVE,
    INTERPOLATION_NOPERSPECTIVE_CENTROID,
    INTERPOLATION_SAMPLE,
    INTERPOLATION_NOPERSPECTIVE_SAMPLE,
};

enum {
    FIRST_INSIDE_FACTOR = 4
};

/* Adjacent components of an I/O register that cross the stage's boundary as one. */
struct varying {
    const struct dxlift_signature_element *element; /* NULL if the signature lacks it. */
    uint8_t reg;
    uint8_t mask;
    uint8_t stream;
    uint8_t component_type;
    uint8_t system_value;
    uint8_t interpolation;
    /* Its place among the clip distances, the cull distances, or the tessellation factors, where
     * the inside ones start at FIRST_INSIDE_FACTOR. */
    uint8_t position;
};

struct io_file {
    struct varying *varyings;
    uint32_t count;
    uint32_t register_limit;   /* One more than the highest register that has a varying. */
    uint32_t ranged_registers; /* Bit n: register n is in an index range. */
    bool is_indexed;           /* Some instruction computes a register's number. */
    uint8_t clip_count[MAX_STREAMS];
    uint8_t cull_count[MAX_STREAMS];
    uint8_t used[IO_REGISTERS];                /* The components that are declared or accessed. */
    uint8_t listed[MAX_STREAMS][IO_REGISTERS]; /* Those that have a varying. */
};

struct resource {
    struct dxlift_resource info;
    uint32_t extent; /* Of a constant buffer: the vectors that are declared or read. */
    /* Of a range: how many of its registers instructions reach; DXLIFT_UNBOUNDED if one computes
     * its register. */
    uint32_t reach;
    /* Structured: it has an atomic, a query, or an offset that is computed or leaves the structure.
     */
    bool needs_words;
};

struct indexable_temp {
    uint32_t number;
    uint32_t length;
    uint32_t written; /* Components. */
};

struct shared_memory {
    uint32_t number;
    uint32_t length; /* In structures; in words if it is raw. */
    uint32_t stride; /* In words; 0 if it is raw. */
    bool is_read;
    bool needs_words; /* As for a resource. */
};

/* A byte per register below `ssa_register_limit`: a component mask in the low half, and in the high
 * half those of its components that have a second property. */
typedef uint8_t *register_set;

/* An if, a loop or a switch. Its opening and closing instructions hold its index. */
struct construct {
    register_set written;        /* Second property: written by itself, as a scalar. */
    register_set live_after;     /* Second property: may be read as anything but a float. */
    register_set live_at_header; /* The same, for a loop. */
    uint32_t first;              /* The index of the opening instruction. */
    uint32_t exits;              /* Edges to the code after it. */
    uint32_t repeats;            /* Edges to a loop's next iteration. */
    uint32_t case_count;         /* Without `default`. */
    bool has_else;               /* Or a `default`. */
    bool falls_through;          /* A switch in which a case runs on into the next. */
    bool helpers_leave;          /* A loop that might never end for a helper pixel. */
};

enum function_kind {
    FUNCTION_MAIN, /* In a hull shader, the control point phase. */
    FUNCTION_FORK,
    FUNCTION_JOIN,
    FUNCTION_SUBROUTINE,
    FUNCTION_DISPATCH, /* Picks the body for one call site of one interface. */
};

struct dispatch_case {
    uint32_t table;
    uint32_t function;
};

/* A `ret` at the outermost level is not among a function's instructions: it simply ends. */
struct function {
    uint32_t first;
    uint32_t end;
    uint32_t instances; /* Of a fork or join phase. */
    uint32_t case_count;
    const struct dispatch_case *cases;
    uint8_t kind;
    uint8_t height; /* The longest chain of calls that starts here, plus 1; 0 if it never runs. */
    bool returns_early;
};

struct shader {
    struct program program;
    struct dxlift_reflection info; /* Without the parts that analysis/reflect.c adds. */

    struct io_file inputs;
    struct io_file outputs;
    struct io_file patch_constants;

    struct resource *resources;
    struct indexable_temp *indexable_temps;
    struct shared_memory *shared;
    struct construct *constructs;
    struct function *functions; /* The first is the main one. */
    uint32_t resource_count;
    uint32_t indexable_temp_count;
    uint32_t shared_count;
    uint32_t function_count;
    uint32_t immediate_resource; /* Indices in `resources`, or DXLIFT_NONE. */
    uint32_t instances_resource;

    uint32_t register_limit;
    uint32_t first_moved_temp; /* See scan/variables.c; 0 if it moved none. */
    /* The registers from the first to below the second can be SSA values. */
    uint32_t first_ssa_register;
    uint32_t ssa_register_limit;
    uint32_t nesting;

    uint8_t register_index; /* Which index of a resource operand is its register. */
    uint8_t depth_output;   /* enum operand_type */
    bool needs_variables;   /* No register can be an SSA value. */
    bool outputs_need_variables;
    bool allows_refactoring;
    bool has_control_point_phase;

    bool has_derivative_in_flow; /* One lies in a construct or a subroutine, or after an early
                                    return. */
    bool helpers_leave_loops;
    bool writes_uavs;
    bool must_outlive_discard; /* Ending a discarded pixel at once would change a result. */
};

/* Whether the stage runs it, rather than a call. */
static inline bool is_phase(const struct function *function)
{
    return function->kind != FUNCTION_SUBROUTINE && function->kind != FUNCTION_DISPATCH;
}

static inline bool is_tess_factor(unsigned system_value)
{
    return system_value >= DXLIFT_SV_QUAD_EDGE && system_value <= DXLIFT_SV_LINE_DENSITY;
}

static inline bool is_sampled_per_sample(unsigned interpolation)
{
    return interpolation >= INTERPOLATION_SAMPLE;
}

static inline bool is_multisampled(unsigned dimension)
{
    return dimension == DXLIFT_DIMENSION_2D_MS || dimension == DXLIFT_DIMENSION_2D_MS_ARRAY;
}

static inline bool is_cube(unsigned dimension)
{
    return dimension == DXLIFT_DIMENSION_CUBE || dimension == DXLIFT_DIMENSION_CUBE_ARRAY;
}

static inline bool is_raw_or_structured(unsigned dimension)
{
    return dimension >= DXLIFT_DIMENSION_RAW;
}

static inline bool is_buffer(unsigned dimension)
{
    return dimension == DXLIFT_DIMENSION_BUFFER || is_raw_or_structured(dimension);
}

static inline bool returns_floats(const struct dxlift_resource *resource)
{
    return resource->return_type == DXLIFT_RETURN_FLOAT
            || resource->return_type == DXLIFT_RETURN_UNORM
            || resource->return_type == DXLIFT_RETURN_SNORM;
}

static inline struct dxlift_resource counter_of(const struct dxlift_resource *uav)
{
    return (struct dxlift_resource){.resource_class = DXLIFT_CLASS_COUNTER,
            .space = uav->space,
            .first_register = uav->first_register,
            .count = uav->count,
            .dimension = DXLIFT_DIMENSION_RAW,
            .flags = DXLIFT_RESOURCE_USED | DXLIFT_RESOURCE_READ | DXLIFT_RESOURCE_WRITTEN
                    | DXLIFT_RESOURCE_ATOMIC};
}

/* The smallest run of adjacent components that holds all of `mask`, which must not be empty. */
static inline unsigned mask_span(unsigned mask)
{
    return mask_of(bit_length(mask)) & ~mask_of(lowest_bit(mask));
}

/* NULL if the component has none. */
static inline struct varying *find_varying(
        const struct io_file *file, unsigned stream, unsigned reg, unsigned component)
{
    for (uint32_t i = 0; i < file->count; i++) {
        struct varying *varying = &file->varyings[i];

        if (varying->reg == reg && varying->stream == stream && varying->mask >> component & 1)
            return varying;
    }
    return NULL;
}

#endif
