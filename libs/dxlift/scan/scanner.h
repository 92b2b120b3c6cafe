/* The state that the steps of the scan share. */
#ifndef DXLIFT_SCANNER_H
#define DXLIFT_SCANNER_H

#include "base/map.h"
#include "scan/shader.h"

/* Kinds of keys in the scanner's map. An operand's number uses NAME_OPERAND + its type. */
enum {
    NAME_CASE = 1,
    NAME_INSTANCE_RESOURCE,
    NAME_DISPATCH,
    NAME_TABLE_IN_DISPATCH,
    NAME_OPERAND,
};

enum {
    LOW_RESOURCES = 16,
    /* The traits that decide how a helper pixel must run. */
    HELPER_TRAITS = TRAIT_DERIVATIVE | TRAIT_DISCARD | TRAIT_ATOMIC_RESULT,
};

/* The words of a function table's or an interface's declaration. */
struct word_list {
    const uint8_t *words;
    uint32_t count;
};

struct scanner {
    struct shader *shader;
    struct arena *arena;
    struct map names;   /* Values are indices plus 1. */
    uint32_t offset;    /* Of the instruction at hand. */
    uint32_t last_temp; /* The highest register number in use. */
    uint32_t
            fast_temps; /* Those below r<this> are counted in `last_temp`, and have an ssa_index. */
    uint8_t stage;
    uint8_t stream;
    bool in_patch_phase;
    bool has_calls;
    bool has_fall_through;

    const uint8_t *first_code; /* The first instruction that is not a declaration. */
    uint32_t operand_count;    /* Of those instructions. */
    uint32_t declaration_count;
    unsigned traits;          /* Of the whole program. */
    uint32_t last_derivative; /* Its offset. */
    uint32_t construct_count;
    struct word_list *lists;
    uint32_t list_count;
    uint32_t dispatch_cases;
    uint32_t low_resources[DXLIFT_CLASS_SAMPLER + 1][LOW_RESOURCES]; /* Like `names`, but faster. */

    /* The patch constants that this phase declares, and those of the phases before it. */
    uint8_t phase_outputs[IO_REGISTERS];
    uint8_t earlier_outputs[IO_REGISTERS];
};

/* Both report a fault in the instruction at hand and return false. */
#define REJECT(s, ...)                                                                             \
    diag_fail((s)->arena->diag, DXLIFT_ERROR_INVALID_SHADER, (s)->offset, __VA_ARGS__)
#define OVER_LIMIT(s, limit, what)                                                                 \
    diag_fail((s)->arena->diag, DXLIFT_ERROR_LIMIT, (s)->offset, "over the limit of %d %s", limit, \
            what)

/* varyings.c */
INTERNAL bool read_signatures(struct scanner *s, const struct container *container);
INTERNAL bool declare_varying(struct scanner *s, struct inst *inst);
INTERNAL bool declare_index_range(struct scanner *s, struct inst *inst);
INTERNAL bool finish_varyings(struct scanner *s);

/* resources.c */
INTERNAL bool declare_resource(struct scanner *s, const struct inst *inst);
INTERNAL bool declare_shared_memory(struct scanner *s, const struct inst *inst);
/* Sets `ref`, adds `flags`, and returns the resource; NULL on failure. */
INTERNAL struct resource *use_resource(
        struct scanner *s, const struct inst *inst, struct operand *operand, uint32_t flags);
INTERNAL bool finish_resources(struct scanner *s);

/* operands.c */
/* Checks an input or output operand of a declaration or an instruction, and brings it into the
 * form of shader.h. `*file` is NULL for one that has no register, such as vPrim. */
INTERNAL bool classify_io(struct scanner *s, struct operand *operand, struct io_file **file);
/* `letter` is the operand's in opcodes.def. Those before it must have been checked. */
INTERNAL bool check_operand(
        struct scanner *s, const struct inst *inst, struct operand *operand, char letter);

/* fast_operands.c */
/* Decodes and checks the operands that lie from `at` to `end`. */
INTERNAL bool take_operands(
        struct scanner *s, const struct inst *inst, const uint8_t *at, const uint8_t *end);

/* calls.c */
INTERNAL bool begin_function(struct scanner *s, const struct inst *inst);
INTERNAL bool declare_class_linkage(struct scanner *s, const struct inst *inst);
INTERNAL bool resolve_call(struct scanner *s, struct inst *inst);
INTERNAL bool check_call_graph(struct scanner *s);

/* variables.c */
INTERNAL void move_temps_to_variables(struct scanner *s);

/* The steps, in their order: declare.c, structure.c. */
INTERNAL bool scan_declarations(struct scanner *s);
INTERNAL bool scan_structure(struct scanner *s);

#endif
