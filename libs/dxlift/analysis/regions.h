/* A program's constructs and functions as a tree, with the registers that each one writes. */
#ifndef DXLIFT_REGIONS_H
#define DXLIFT_REGIONS_H

#include "scan/shader.h"

struct region {
    struct region *parent; /* NULL for a function. */
    struct region *break_to;
    struct region *continue_to;
    /* A component mask for each tracked register, with the writes of inner regions and callees. */
    uint8_t *written;
    uint32_t index; /* In `regions.all`. */
    uint32_t depth;
    uint32_t last;       /* Of a construct: the index of its closing instruction. */
    uint32_t call_sites; /* Of a function: the calls and the dispatch cases that name it. */
};

/* Each x# counts as one register here, numbered after the temps. */
struct regions {
    const struct shader *shader;
    struct region *all; /* The constructs, then the functions. */
    uint32_t construct_count;
    uint32_t count;
    uint32_t main_end; /* Instructions of the main function from here on are left out. */
    uint32_t register_count;
    /* A multiple of 8. Each merge costs time for every tracked register, so in a program with very
     * many of both, nothing is known of the registers from this one on. */
    uint32_t tracked_count;
};

/* `main_end` must lie outside any construct. */
INTERNAL bool find_regions(struct regions *regions, const struct shader *shader, uint32_t main_end,
        struct arena *arena);

/* Of an instruction that opens or closes a construct. */
static inline struct region *construct_region(
        const struct regions *regions, const struct inst *inst)
{
    return &regions->all[inst->construct];
}

static inline struct region *function_region(const struct regions *regions, uint32_t function)
{
    return &regions->all[regions->construct_count + function];
}

static inline uint32_t function_end(const struct regions *regions, uint32_t function)
{
    return function ? regions->shader->functions[function].end : regions->main_end;
}

static inline bool opens_construct(const struct opcode_info *info)
{
    return info->class == CLASS_IF || info->class == CLASS_LOOP || info->class == CLASS_SWITCH;
}

/* `else`, a case, or the end of a construct. */
static inline bool starts_block(const struct opcode_info *info)
{
    return info->class == CLASS_ELSE || info->class == CLASS_CASE || info->class == CLASS_END;
}

/* For an instruction that starts a block: whether the block before it ends in a jump. */
static inline bool follows_jump(const struct inst *inst)
{
    unsigned before = inst[-1].opcode;

    return before == OP_BREAK || before == OP_CONTINUE || before == OP_RET;
}

/* The number of the r# or x# that an operand names, or else DXLIFT_NONE. */
static inline uint32_t temp_number(const struct shader *shader, const struct operand *operand)
{
    if (operand->type == OPERAND_TEMP)
        return operand->ref;
    return operand->type == OPERAND_INDEXABLE_TEMP ? shader->register_limit + operand->ref
                                                   : DXLIFT_NONE;
}

/* `size` is a multiple of 8. Returns whether `to` grew. */
static inline bool add_set(uint8_t *to, const uint8_t *from, size_t size)
{
    uint64_t growth = 0;

    for (size_t i = 0; i < size; i += 8) {
        uint64_t a, b;

        memcpy(&a, to + i, 8);
        memcpy(&b, from + i, 8);
        growth |= b & ~a;
        a |= b;
        memcpy(to + i, &a, 8);
    }
    return growth != 0;
}

#endif
