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

/* What instructions do that matters to a discarded pixel. */
enum trait {
    TRAIT_DERIVATIVE = 1 << 0,
    TRAIT_DISCARD = 1 << 1,
    TRAIT_ATOMIC_RESULT = 1 << 2,
};

/* The words of a function table's or an interface's declaration. */
struct word_list {
    const uint8_t *words;
    uint32_t count;
};

struct scanner {
    struct shader *shader;
    struct arena *arena;
    struct map names; /* Values are indices plus 1. */
    uint32_t offset;  /* Of the instruction at hand. */
    uint8_t stage;
    uint8_t stream;
    bool in_patch_phase;
    bool has_calls;

    unsigned traits;          /* Of the whole program. */
    uint32_t last_derivative; /* Its offset. */
    uint32_t construct_count;
    struct word_list *lists;
    uint32_t list_count;
    uint32_t dispatch_cases;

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

static inline unsigned inst_traits(const struct opcode_info *info)
{
    /* Sampling needs derivatives in just the forms that only a pixel shader may use. */
    if (info->stages == STAGES_PS && info->class != CLASS_DECLARE && info->class != CLASS_EVALUATE)
        return info->class == CLASS_DISCARD ? TRAIT_DISCARD : TRAIT_DERIVATIVE;
    if (info->class == CLASS_COUNTER || (info->class == CLASS_ATOMIC && info->dst_count == 2))
        return TRAIT_ATOMIC_RESULT;
    return 0;
}

#define LETTER(c) (1u << ((c)&31))

/* Whether a letter of opcodes.def stands for a source that is a value, rather than a name. */
static inline bool is_value_letter(char letter)
{
    const uint32_t values = LETTER('f') | LETTER('u') | LETTER('m') | LETTER('v') | LETTER('a')
            | LETTER('d') | LETTER('g') | LETTER('s') | LETTER('c') | LETTER('w') | LETTER('n');

    return letter >= 'a' && values & LETTER(letter);
}

/* Whether it stands for a destination that is a register, rather than memory. */
static inline bool is_register_letter(char letter)
{
    return letter < 'a' && (LETTER('F') | LETTER('U') | LETTER('D') | LETTER('T')) & LETTER(letter);
}

/* The components of a source, before its swizzle, that an instruction may read when it computes
 * the components in `computed`. `letter` is the operand's in opcodes.def. */
static inline unsigned source_mask(const struct inst *inst, char letter, unsigned computed)
{
    switch (letter) {
    case 'f':
    case 'u':
    case 'm':
    case 'n':
        return computed;
    case 'g':
    case 's':
    case 'c':
        return 1;
    default:
        return inst->opcode >= OP_DP2 && inst->opcode <= OP_DP4
                ? mask_of(2u + inst->opcode - OP_DP2)
                : 15;
    }
}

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
INTERNAL bool check_operands(struct scanner *s, struct inst *inst, const struct opcode_info *info);

/* calls.c */
INTERNAL bool begin_function(struct scanner *s, struct inst *inst);
INTERNAL bool declare_class_linkage(struct scanner *s, const struct inst *inst);
INTERNAL bool resolve_call(struct scanner *s, struct inst *inst);
INTERNAL bool check_call_graph(struct scanner *s);

/* The steps, in their order: declare.c, structure.c, live.c. */
INTERNAL bool scan_declarations(struct scanner *s);
INTERNAL bool scan_structure(struct scanner *s);
INTERNAL bool scan_liveness(struct shader *shader, struct arena *arena);

#endif
