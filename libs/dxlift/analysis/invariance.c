#include "analysis/invariance.h"

/* A backward sweep for the instructions that invariant outputs depend on. It may find too many,
 * which costs only speed. */
struct slice {
    const struct shader *shader;
    uint8_t *needed; /* A component mask per register. */
    uint32_t *insts; /* What was found, last first. DXLIFT_NONE follows each function. */
    uint32_t count;
    bool needs_arrays; /* x#, and patch constants. */
};

static bool is_register(const struct operand *operand)
{
    return operand->type == OPERAND_TEMP || (operand->type == OPERAND_OUTPUT && !operand->relative);
}

static void need_operand(struct slice *s, const struct operand *operand, unsigned mask)
{
    if (is_register(operand))
        s->needed[operand->ref] |= (uint8_t)swizzle_mask(operand->swizzle, mask);
    s->needs_arrays |= operand->type == OPERAND_INDEXABLE_TEMP;
    for (unsigned i = 0; operand->relative && i < 3; i++) {
        if (operand->relative->of[i])
            need_operand(s, operand->relative->of[i], 1);
    }
}

static void add_to_slice(struct slice *s, uint32_t index)
{
    const struct inst *inst = &s->shader->program.insts[index];
    const struct opcode_info *info = opcode_info(inst->opcode);

    s->insts[s->count++] = index;
    for (unsigned i = info->dst_count; i < info->operand_count; i++)
        need_operand(s, &inst->operands[i], source_mask(inst, info->operands[i]));
    if (info->class == CLASS_CALL) {
        memset(s->needed, 15, s->shader->register_limit);
        s->needs_arrays = true;
    }
}

static ALWAYS_INLINE bool affects_slice(const struct slice *s, const struct inst *inst)
{
    const struct opcode_info *info = opcode_info(inst->opcode);

    for (unsigned i = 0; i < info->dst_count; i++) {
        const struct operand *dst = &inst->operands[i];

        if (is_register(dst) ? s->needed[dst->ref] & dst->mask
                        : dst->type == OPERAND_INDEXABLE_TEMP
                        ? s->needs_arrays
                        : dst->type == OPERAND_OUTPUT || dst->type == OPERAND_PATCH_CONSTANT)
            return true;
    }
    return info->class == CLASS_CALL || info->class == CLASS_RETURN || info->class == CLASS_BREAK;
}

/* Values go round a loop, so one that matters at all joins the slice whole. */
static void sweep_loop(struct slice *s, uint32_t first, uint32_t last)
{
    bool matters = false;

    for (uint32_t i = first; i < last && !matters; i++)
        matters = affects_slice(s, &s->shader->program.insts[i]);
    for (uint32_t i = last + 1; matters && i-- > first;)
        add_to_slice(s, i);
}

static void sweep_phase(struct slice *s, const struct function *function)
{
    uint32_t count_at_end[MAX_NESTING + 1];
    unsigned depth = 0;

    for (uint32_t i = function->end; i-- > function->first;) {
        const struct inst *inst = &s->shader->program.insts[i];
        unsigned class = opcode_info(inst->opcode)->class;

        if (affects_slice(s, inst)) {
            /* Inside a construct, the earlier value may still get through. */
            if (!depth && opcode_info(inst->opcode)->dst_count
                    && inst->operands[0].type == OPERAND_TEMP)
                s->needed[inst->operands[0].ref] &= (uint8_t)~inst->operands[0].mask;
            add_to_slice(s, i);
        } else if (inst->opcode == OP_ENDLOOP) {
            uint32_t first = s->shader->constructs[inst->construct].first;

            sweep_loop(s, first, i);
            i = first;
        } else if (class == CLASS_END) {
            count_at_end[depth++] = s->count;
            s->insts[s->count++] = i;
        } else if (depth && (class == CLASS_ELSE || class == CLASS_CASE)) {
            s->insts[s->count++] = i;
        } else if (depth && (class == CLASS_IF || class == CLASS_SWITCH)) {
            /* A condition matters if it decides whether part of the slice runs. */
            if (s->count > count_at_end[--depth] + 1)
                add_to_slice(s, i);
            else
                s->count--;
        }
    }
}

/* A stage that writes no position feeds the stage that does with any of its outputs. */
static void need_outputs(struct slice *s)
{
    const struct io_file *outputs = &s->shader->outputs;
    bool has_position = false;

    s->needed[REG_DEPTH] = 1;
    if (s->shader->info.stage == DXLIFT_STAGE_PIXEL)
        return;
    for (uint32_t i = 0; i < outputs->count; i++) {
        const struct varying *output = &outputs->varyings[i];

        has_position |= output->system_value == DXLIFT_SV_POSITION;
        if (output->system_value == DXLIFT_SV_POSITION
                || output->system_value == DXLIFT_SV_CLIP_DISTANCE
                || output->system_value == DXLIFT_SV_CULL_DISTANCE)
            s->needed[output->reg] |= output->mask;
    }
    if (!has_position || s->shader->info.stage == DXLIFT_STAGE_HULL)
        memset(s->needed, 15, IO_REGISTERS);
}

/* What a register's component holds, in a forward walk over the slice. */
struct held_product {
    uint32_t product; /* As in struct invariant_op. */
    uint32_t scope;   /* The place in the walk at which the scope that wrote it opened. */
    uint32_t depth;
};

struct pairing {
    struct held_product (*held)[4];   /* Per temp. */
    uint32_t scopes[MAX_NESTING + 1]; /* The open ones. */
    uint32_t depth;
    bool has_products;
    /* Products below this may have been overwritten by a back edge or a call. */
    uint32_t known_from;
};

static uint32_t product_in(const struct pairing *p, const struct operand *src, unsigned component)
{
    const struct held_product *held;

    if (src->type != OPERAND_TEMP || src->modifiers & MODIFIER_ABSOLUTE)
        return 0;
    held = &p->held[src->index[0]][swizzle_component(src->swizzle, component)];
    if (!held->product || held->product < p->known_from || held->depth > p->depth
            || held->scope != p->scopes[held->depth])
        return 0;
    return held->product ^ (src->modifiers & MODIFIER_NEGATE ? PRODUCT_NEGATED : 0);
}

/* `product` is the number that the instruction has if it is a mul. */
static void track_results(struct pairing *p, const struct inst *inst, uint32_t product)
{
    const struct opcode_info *info = opcode_info(inst->opcode);
    bool is_unaltered = (info->class == CLASS_FLOAT_MUL || info->class == CLASS_MOVE)
            && !inst->operands[0].modifiers && !(inst->token & TOKEN_SATURATE)
            && !is_marked_precise(inst);
    uint32_t results[4] = {0};

    for (unsigned i = 0; is_unaltered && i < 4; i++)
        results[i] = info->class == CLASS_MOVE ? product_in(p, &inst->operands[1], i) : product | i;
    for (unsigned i = 0; i < info->dst_count; i++) {
        const struct operand *dst = &inst->operands[i];

        for (unsigned mask = dst->type == OPERAND_TEMP ? dst->mask : 0; mask; mask &= mask - 1)
            p->held[dst->index[0]][lowest_bit(mask)] =
                    (struct held_product){results[lowest_bit(mask)], p->scopes[p->depth], p->depth};
    }
}

static void find_terms(
        const struct pairing *p, const struct inst *add, struct invariance *invariance)
{
    struct invariant_op *op = &invariance->ops[invariance->op_count - 1];

    for (unsigned term = 0; term < 2; term++) {
        for (unsigned i = 0; i < 4; i++) {
            uint32_t product =
                    add->operands[0].mask >> i & 1 ? product_in(p, &add->operands[1 + term], i) : 0;

            op->products[term][i] = product;
            if (product)
                invariance->ops[(product >> PRODUCT_NUMBER_SHIFT) - 1].is_term = true;
        }
    }
}

static void pair_inst(
        struct pairing *p, const struct inst *inst, uint32_t index, struct invariance *invariance)
{
    unsigned class = opcode_info(inst->opcode)->class;
    uint32_t next_product = (invariance->op_count + 1) << PRODUCT_NUMBER_SHIFT;

    if (class == CLASS_FLOAT_MUL || class == CLASS_FLOAT_ADD) {
        invariance->ops[invariance->op_count++].is_term = false;
        invariance->numbers[index] = invariance->op_count;
    }
    if (class == CLASS_FLOAT_ADD)
        find_terms(p, inst, invariance);
    /* Until the first product, every register is as it started. */
    p->has_products |= class == CLASS_FLOAT_MUL;
    if (p->has_products)
        track_results(p, inst, next_product);

    if (class == CLASS_LOOP || class == CLASS_CALL)
        p->known_from = next_product;
    if (class == CLASS_IF || class == CLASS_LOOP || class == CLASS_SWITCH)
        p->scopes[++p->depth] = index + 1;
    else if (class == CLASS_ELSE || class == CLASS_CASE)
        p->scopes[p->depth] = index + 1;
    else if (class == CLASS_END)
        p->depth--;
}

static void slice_function(struct slice *s, const struct function *function)
{
    if (!is_phase(function)) {
        for (uint32_t i = function->end; i-- > function->first;)
            s->insts[s->count++] = i;
    } else {
        memset(s->needed, 0, s->shader->register_limit);
        s->needs_arrays = false;
        need_outputs(s);
        sweep_phase(s, function);
    }
    s->insts[s->count++] = DXLIFT_NONE;
}

static bool has_add_after_mul(const struct program *program)
{
    const struct inst *inst = program->insts, *end = inst + program->count;

    while (inst != end && inst->opcode != OP_MUL)
        inst++;
    while (inst != end && inst->opcode != OP_ADD)
        inst++;
    return inst != end;
}

/* The same within the slice, which lists the later instruction first. */
static bool slice_has_add_after_mul(const struct slice *s)
{
    bool has_add = false;

    for (uint32_t i = 0; i < s->count; i++) {
        unsigned opcode =
                s->insts[i] == DXLIFT_NONE ? OP_NOP : s->shader->program.insts[s->insts[i]].opcode;

        if (has_add && opcode == OP_MUL)
            return true;
        has_add |= opcode == OP_ADD;
    }
    return false;
}

bool find_invariance(
        const struct shader *shader, struct arena *arena, struct invariance *invariance)
{
    const struct program *program = &shader->program;
    struct slice s = {.shader = shader};
    struct pairing p;

    if (shader->info.stage == DXLIFT_STAGE_COMPUTE
            || (shader->info.stage == DXLIFT_STAGE_PIXEL && !shader->depth_output)
            || !has_add_after_mul(program))
        return false;
    s.needed = arena_alloc(arena, shader->register_limit);
    s.insts = arena_alloc(
            arena, ((size_t)program->count + shader->function_count) * sizeof(*s.insts));
    if (!s.needed || !s.insts)
        return false;
    for (uint32_t i = 0; i < shader->function_count; i++)
        slice_function(&s, &shader->functions[i]);
    if (!slice_has_add_after_mul(&s))
        return false;

    invariance->numbers = arena_zalloc(arena, program->count * sizeof(*invariance->numbers));
    invariance->ops = arena_alloc(arena, s.count * sizeof(*invariance->ops));
    invariance->op_count = 0;
    p.held = arena_zalloc(arena, (shader->register_limit - REG_FIRST_TEMP) * sizeof(*p.held));
    p.scopes[0] = p.depth = p.known_from = 0;
    p.has_products = false;
    if (!invariance->numbers || !invariance->ops || !p.held)
        return false;
    while (s.count--) {
        uint32_t index = s.insts[s.count];

        if (index == DXLIFT_NONE)
            p.known_from = (invariance->op_count + 1) << PRODUCT_NUMBER_SHIFT;
        else
            pair_inst(&p, &program->insts[index], index, invariance);
    }
    return true;
}
