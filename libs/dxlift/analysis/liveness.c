/* A backward dataflow analysis, in one sweep over the structured code.
 *
 * Iterating to a fixed point would cost a sweep per level of loops. Instead each outermost loop
 * gets one prepass, which takes every instruction to matter and ignores back edges. What is then
 * live at a header, with what is live after its loop, is a safe estimate for its back edge. */
#include "analysis/liveness.h"

enum {
    /* The phi inputs that a shader may have for each of its tokens, and in any case. */
    PHI_BUDGET_PER_TOKEN = 4,
    PHI_BUDGET_BASE = 4096,
    MAX_PHI_EDGES = 32766, /* More would not fit in one instruction. */
};

#define READS(w, type, extent) (w)->reads[LETTER_ACCESS(HOLDS_##type, READS_##extent)]

struct level {
    struct construct *construct;
    /* Of an if or a switch, what its later arms need. Of a loop, what its back edge does. */
    register_set needed;
    register_set at_break;
    register_set at_continue;
};

struct sweep {
    struct shader *shader;
    struct arena *arena;
    size_t set_size;
    uint32_t first_ssa_register;
    uint32_t tracked_count; /* The registers in which a result can be dead: none in a prepass. */
    struct level *level;    /* The outermost one stands for the function. */
    uint64_t phi_cost;
    bool is_prepass;
    /* For each access of letters.def, what the instruction at hand reads through it: the
     * components before the swizzle, as in a register_set. */
    uint8_t reads[HOLDS_COUNT * READS_COUNT];
    uint8_t live[NOT_SSA + 1]; /* A register_set, and room for reads of other operands. */
};

static void copy_set(const struct sweep *w, register_set to, const uint8_t *from)
{
    memcpy(to, from, w->set_size);
}

static void unite_sets(const struct sweep *w, register_set to, const uint8_t *from)
{
    for (size_t i = 0; i < w->set_size; i += 8) {
        uint64_t a, b;

        memcpy(&a, to + i, 8);
        memcpy(&b, from + i, 8);
        a |= b;
        memcpy(to + i, &a, 8);
    }
}

static inline bool is_tracked(const struct sweep *w, const struct operand *operand)
{
    return operand->ssa_index - w->first_ssa_register < w->tracked_count;
}

/* `read` is one of `reads`. */
static ALWAYS_INLINE void read_operand(struct sweep *w, const struct operand *operand, size_t read)
{
    w->live[operand->ssa_index] |= (uint8_t)(swizzle_mask(operand->swizzle, read & 15)
            | swizzle_mask(operand->swizzle, read >> 4) << 4);
    if (UNLIKELY((operand->type == OPERAND_CONSTANT_BUFFER) & (read > 15)) && !w->is_prepass)
        w->shader->resources[operand->ref].info.flags |= DXLIFT_RESOURCE_READ_AS_BITS;
}

static void read_indices(struct sweep *w, const struct operand *operand)
{
    for (unsigned i = 0; i < 3; i++) {
        const struct operand *index = operand->relative->of[i];

        if (!index)
            continue;
        read_operand(w, index, 0x11);
        if (index->relative)
            read_indices(w, index);
    }
}

/* `state` is that of the results, as live_result() gives it. */
static ALWAYS_INLINE void read_sources(struct sweep *w, const struct inst *inst,
        const struct opcode_info *info, unsigned dst_count, unsigned state)
{
    const struct operand *operand = &inst->operands[dst_count];

    READS(w, FLOAT, PER_RESULT) = state & 15;
    READS(w, INTEGER, PER_RESULT) = (state & 15) * 0x11;
    READS(w, ANY, PER_RESULT) = (uint8_t)state;
    READS(w, FLOAT, VECTOR) = (uint8_t)vector_mask(info);
    for (size_t i = dst_count, count = info->operand_count; i < count; i++, operand++) {
        read_operand(w, operand, w->reads[letter_info(info->operands[i])->access]);
        if (UNLIKELY(operand->relative))
            read_indices(w, operand);
    }
}

/* The components of a destination that are read later, as in a register_set. */
static ALWAYS_INLINE unsigned live_result(const struct sweep *w, const struct operand *dst)
{
    return (is_tracked(w, dst) ? w->live[dst->ssa_index] : 0xffu) & dst->mask * 0x11u;
}

static ALWAYS_INLINE void write_result(struct sweep *w, const struct opcode_info *info,
        const struct operand *dst, unsigned written)
{
    w->live[dst->ssa_index] &= (uint8_t) ~(dst->mask * 0x11);
    if (w->level->construct && is_tracked(w, dst)) {
        unsigned others = info->class == CLASS_LOAD ? 0 : written & (written - 1);

        w->level->construct->written[dst->ssa_index] |= (uint8_t)(written | written * !others << 4);
    }
}

static NO_INLINE void sweep_any(struct sweep *w, struct inst *inst, const struct opcode_info *info)
{
    unsigned all = 0;

    for (unsigned i = 0; i < info->dst_count; i++) {
        unsigned state = live_result(w, &inst->operands[i]);

        /* Where a double's result lands depends on the whole mask. */
        if (is_double(info) && state)
            state |= inst->operands[i].mask;
        inst->live[i] = state & 15;
        all |= state;
    }
    inst->read_as_bits = (uint8_t)(all >> 4);
    if (!all && is_pure(info))
        return;
    for (unsigned i = 0; i < info->dst_count; i++)
        write_result(w, info, &inst->operands[i], inst->live[i]);
    for (unsigned i = 0; i < info->dst_count; i++) {
        if (inst->operands[i].relative)
            read_indices(w, &inst->operands[i]);
    }
    read_sources(w, inst, info, info->dst_count, all);
}

/* The same for the usual instruction: one result of 32-bit components, and no other effect. */
static ALWAYS_INLINE void sweep_simple(
        struct sweep *w, struct inst *inst, const struct opcode_info *info)
{
    const struct operand *dst = &inst->operands[0];
    unsigned state = live_result(w, dst);

    inst->live[0] = state & 15;
    inst->read_as_bits = (uint8_t)(state >> 4);
    if (UNLIKELY(!state))
        return;
    write_result(w, info, dst, state & 15);
    if (UNLIKELY(dst->relative))
        read_indices(w, dst);
    read_sources(w, inst, info, 1, state);
}

static bool sweep_range(struct sweep *w, uint32_t first, uint32_t end);

static bool prepass_loop(struct sweep *w, const struct construct *loop, uint32_t last)
{
    uint32_t tracked_count = w->tracked_count;

    w->is_prepass = true;
    w->tracked_count = 0;
    if (!sweep_range(w, loop->first, last + 1))
        return false;
    w->is_prepass = false;
    w->tracked_count = tracked_count;
    copy_set(w, w->live, loop->live_after);
    return true;
}

/* The sweep enters a construct at its end, the instruction at `index`. */
static NO_INLINE bool enter_from_end(struct sweep *w, const struct inst *inst, uint32_t index)
{
    struct construct *construct = &w->shader->constructs[inst->construct];
    bool is_loop = inst->opcode == OP_ENDLOOP;
    struct level *level;

    if (!construct->written) {
        construct->written = arena_zalloc(w->arena, (2 + (size_t)is_loop) * w->set_size);
        if (!construct->written)
            return false;
        construct->live_after = construct->written + w->set_size;
        construct->live_at_header = construct->live_after + w->set_size;
    }
    if (is_loop && !w->level->at_continue && !w->is_prepass && !prepass_loop(w, construct, index))
        return false;
    copy_set(w, construct->live_after, w->live);

    level = ++w->level;
    level->construct = construct;
    level->at_break = inst->opcode == OP_ENDIF ? level[-1].at_break : construct->live_after;
    level->at_continue = is_loop ? level->needed : level[-1].at_continue;
    if (is_loop && w->is_prepass)
        memset(w->live, 0, w->set_size);
    else if (is_loop)
        unite_sets(w, w->live, construct->live_at_header);
    if (construct->has_else)
        memset(level->needed, 0, w->set_size);
    else
        copy_set(w, level->needed, w->live);
    return true;
}

static void charge_merges(struct sweep *w, const struct construct *construct)
{
    uint64_t edges = (uint64_t)construct->exits + construct->repeats + construct->case_count + 1;

    for (size_t reg = w->first_ssa_register; reg < w->set_size; reg++)
        w->phi_cost += construct->written[reg] ? edges : 0;
    if (max_u32(construct->exits, construct->repeats) > MAX_PHI_EDGES)
        w->shader->needs_variables = true;
}

static void leave_at_start(struct sweep *w, const struct inst *inst)
{
    const struct level *level = w->level--;
    struct construct *construct = level->construct;

    if (inst->opcode == OP_LOOP) {
        if (construct->helpers_leave)
            unite_sets(w, w->live, construct->live_after);
        copy_set(w, construct->live_at_header, w->live);
    } else {
        unite_sets(w, w->live, level->needed);
    }
    if (w->is_prepass)
        return;
    charge_merges(w, construct);
    if (w->level->construct)
        unite_sets(w, w->level->construct->written, construct->written);
}

static NO_INLINE void sweep_flow(
        struct sweep *w, const struct inst *inst, const struct opcode_info *info)
{
    const struct level *level = w->level;
    const uint8_t *target = info->class == CLASS_BREAK ? level->at_break : level->at_continue;

    switch (info->class) {
    case CLASS_ELSE:
        copy_set(w, level->needed, w->live);
        copy_set(w, w->live, level->construct->live_after);
        break;
    case CLASS_CASE:
        unite_sets(w, level->needed, w->live);
        break;
    case CLASS_BREAK:
    case CLASS_CONTINUE:
    case CLASS_RETURN:
        /* A function that returns early has its outputs in variables. */
        if (!info->operand_count)
            memset(w->live, 0, w->set_size);
        if (info->class != CLASS_RETURN)
            unite_sets(w, w->live, target);
        break;
    default:
        leave_at_start(w, inst);
        break;
    }
    read_sources(w, inst, info, 0, 0);
}

static bool sweep_range(struct sweep *w, uint32_t first, uint32_t end)
{
    struct inst *insts = w->shader->program.insts;

    for (uint32_t i = end; i-- > first;) {
        struct inst *inst = &insts[i];
        const struct opcode_info *info = opcode_info(inst->opcode);

        if (FAST_PATHS && info->traits & TRAIT_SIMPLE)
            sweep_simple(w, inst, info);
        else if (!is_flow(info))
            sweep_any(w, inst, info);
        else if (info->class != CLASS_END)
            sweep_flow(w, inst, info);
        else if (!enter_from_end(w, inst, i))
            return false;
    }
    return true;
}

static void read_outputs(struct sweep *w)
{
    const struct io_file *outputs = &w->shader->outputs;

    /* Whole registers, since a host's swizzle can pick any component of a render target. */
    for (uint32_t i = 0; i < outputs->count; i++) {
        const struct varying *output = &outputs->varyings[i];

        w->live[output->reg] |= 15;
        if (output->component_type != DXLIFT_COMPONENT_FLOAT)
            w->live[output->reg] |= (uint8_t)(output->mask << 4);
    }
    w->live[REG_DEPTH] = 0x01;
    w->live[REG_COVERAGE] = w->live[REG_STENCIL] = 0x11;
}

static bool sweep_functions(struct shader *shader, struct arena *arena)
{
    size_t level_count = shader->nesting + 1u;
    register_set sets = arena_alloc(arena, level_count * shader->ssa_register_limit);
    struct sweep w = {.shader = shader,
            .arena = arena,
            .set_size = shader->ssa_register_limit,
            .first_ssa_register = shader->first_ssa_register,
            .tracked_count = shader->ssa_register_limit - shader->first_ssa_register,
            .level = arena_alloc(arena, level_count * sizeof(*w.level))};

    if (!w.level || !sets)
        return false;
    READS(&w, FLOAT, SCALAR) = 0x01;
    READS(&w, INTEGER, SCALAR) = 0x11;
    READS(&w, INTEGER, VECTOR) = READS(&w, DOUBLE, VECTOR) = 0xff;
    for (size_t i = 0; i < level_count; i++)
        w.level[i] = (struct level){.needed = sets + i * w.set_size};

    for (uint32_t i = 0; i < shader->function_count; i++) {
        const struct function *function = &shader->functions[i];

        memset(w.live, 0, w.set_size);
        if (function->kind == FUNCTION_MAIN)
            read_outputs(&w);
        if (function->height && !sweep_range(&w, function->first, function->end))
            return false;
    }
    /* Phis cost edges times registers, which is quadratic in the size of a program. */
    if (w.phi_cost > PHI_BUDGET_BASE + PHI_BUDGET_PER_TOKEN * (uint64_t)shader->program.token_count)
        shader->needs_variables = true;
    return true;
}

bool find_liveness(struct shader *shader, struct arena *arena)
{
    if (!shader->needs_variables && !sweep_functions(shader, arena))
        return false;
    for (uint32_t i = 0; shader->needs_variables && i < shader->resource_count; i++) {
        struct dxlift_resource *info = &shader->resources[i].info;

        if (info->resource_class == DXLIFT_CLASS_CBV && info->flags & DXLIFT_RESOURCE_USED)
            info->flags |= DXLIFT_RESOURCE_READ_AS_BITS;
    }
    return true;
}
