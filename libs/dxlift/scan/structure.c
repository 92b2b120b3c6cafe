/* The second pass: decodes the code, checks nesting, counts the edges of each construct, and drops
 * what cannot run. */
#include "scan/scanner.h"

struct open_construct {
    struct construct *construct; /* NULL if it cannot be reached. */
    uint8_t class;
    uint16_t traits; /* Of the instructions in it. */
    bool has_else;
};

struct walk {
    struct scanner *s;
    uint32_t function;
    uint32_t last_function; /* Functions after the main one are numbered in their order. */
    uint32_t kept; /* The instruction at hand is decoded after these, and stays if it is counted. */
    uint32_t construct_count;
    unsigned depth;
    unsigned loop_depth;
    uint32_t loop_offset; /* Of the outermost open loop. */
    bool is_reachable;
    bool in_phase;
    struct open_construct open[MAX_NESTING + 1]; /* The first stands for the function. */
};

static unsigned last_kept_opcode(const struct walk *w)
{
    return w->s->shader->program.insts[w->kept - 1].opcode;
}

/* Whether one can run after the instruction at hand; a loop can go back to an earlier one. */
static bool derivative_can_follow(const struct walk *w)
{
    const struct scanner *s = w->s;
    bool in_subroutine = s->shader->functions[w->function].kind == FUNCTION_SUBROUTINE;

    return s->traits & TRAIT_DERIVATIVE
            && (in_subroutine || s->last_derivative > (w->loop_depth ? w->loop_offset : s->offset));
}

static bool enter_construct(struct walk *w, struct inst *inst, unsigned class)
{
    struct shader *shader = w->s->shader;
    struct construct *construct = NULL;

    if (w->depth == MAX_NESTING)
        return OVER_LIMIT(w->s, MAX_NESTING, "levels of nesting");
    if (w->is_reachable) {
        if (w->construct_count == w->s->construct_count)
            return REJECT(w->s, "a construct is never closed");
        inst->construct = w->construct_count++;
        construct = &shader->constructs[inst->construct];
        *construct = (struct construct){.first = w->kept};
        w->kept++;
    }
    w->open[++w->depth] = (struct open_construct){.construct = construct, .class = (uint8_t) class};
    shader->nesting = max_u32(shader->nesting, w->depth);
    if (class == CLASS_LOOP && !w->loop_depth++)
        w->loop_offset = inst->offset;
    if (class == CLASS_SWITCH)
        w->is_reachable = false;
    return true;
}

static bool enter_else(struct walk *w)
{
    struct open_construct *open = &w->open[w->depth];

    if (open->class != CLASS_IF || open->has_else)
        return REJECT(w->s, "it does not belong to an if");
    open->has_else = true;
    if (open->construct) {
        open->construct->exits += w->is_reachable;
        w->is_reachable = true;
        w->kept++;
    }
    return true;
}

static bool check_case(struct walk *w, const struct inst *inst, const struct construct *construct)
{
    const struct operand *label = &inst->operands[0];
    uint32_t *seen;

    if (label->type != OPERAND_IMMEDIATE32)
        return REJECT(w->s, "its value is not a literal");
    if (construct->case_count == MAX_CASES)
        return OVER_LIMIT(w->s, MAX_CASES, "cases in a switch");
    seen = map_place(&w->s->names, NAME_CASE, (uint64_t)construct->first << 32 | label->literal[0]);
    return !(*seen)++ || REJECT(w->s, "the switch already has a case %u", label->literal[0]);
}

/* A case that shares its body with `default` is dropped: it says nothing more, and would make the
 * order that SPIR-V demands for falling through ambiguous. */
static bool enter_case(struct walk *w, const struct inst *inst)
{
    struct open_construct *open = &w->open[w->depth];
    struct construct *construct = open->construct;
    bool is_default = inst->opcode == OP_DEFAULT;

    if (open->class != CLASS_SWITCH)
        return REJECT(w->s, "it is not directly inside a switch");
    if (is_default && open->has_else)
        return REJECT(w->s, "the switch already has one");
    open->has_else |= is_default;
    if (!construct)
        return true;
    if (!is_default && !check_case(w, inst, construct))
        return false;
    if (last_kept_opcode(w) == OP_DEFAULT)
        return true;

    if (w->is_reachable && last_kept_opcode(w) != OP_CASE)
        construct->falls_through = w->s->has_fall_through = true;
    for (; is_default && last_kept_opcode(w) == OP_CASE; w->kept--)
        construct->case_count--;
    w->s->shader->program.insts[w->kept] = *inst;
    construct->case_count += !is_default;
    w->is_reachable = true;
    w->kept++;
    return true;
}

/* A helper pixel neither ends at `discard` nor gets results from atomics, so it could wait for
 * either forever. It leaves such a loop, unless its neighbours need it to go on. */
static bool helpers_must_leave(const struct walk *w, const struct open_construct *loop)
{
    if (w->s->stage != DXLIFT_STAGE_PIXEL)
        return false;
    if (loop->traits & TRAIT_ATOMIC_RESULT && !(loop->traits & TRAIT_DERIVATIVE))
        return true;
    return loop->traits & TRAIT_DISCARD && (!loop->construct->exits || !derivative_can_follow(w));
}

static bool leave_construct(struct walk *w, struct inst *inst)
{
    struct open_construct *open = &w->open[w->depth];
    struct construct *construct = open->construct;
    unsigned class = inst->opcode == OP_ENDIF ? CLASS_IF
            : inst->opcode == OP_ENDLOOP      ? CLASS_LOOP
                                              : CLASS_SWITCH;

    if (open->class != class)
        return REJECT(w->s, "it does not match the innermost if, loop or switch");
    if (construct) {
        construct->has_else = open->has_else;
        w->s->shader->has_derivative_in_flow |= (open->traits & TRAIT_DERIVATIVE) != 0;
        if (class == CLASS_LOOP) {
            construct->repeats += w->is_reachable;
            construct->helpers_leave = helpers_must_leave(w, open);
            construct->exits += construct->helpers_leave;
            w->s->shader->helpers_leave_loops |= construct->helpers_leave;
        } else {
            construct->exits += (uint32_t)w->is_reachable + !open->has_else;
        }
        w->is_reachable = construct->exits != 0;
        inst->construct = (uint32_t)(construct - w->s->shader->constructs);
        w->kept++;
    }
    w->loop_depth -= class == CLASS_LOOP;
    w->open[--w->depth].traits |= open->traits;
    return true;
}

static void note_early_return(struct walk *w)
{
    struct shader *shader = w->s->shader;

    shader->functions[w->function].returns_early = true;
    shader->has_derivative_in_flow |= derivative_can_follow(w);
}

static bool jump(struct walk *w, const struct opcode_info *info)
{
    bool is_break = info->class == CLASS_BREAK;
    bool is_conditional = info->operand_count != 0;
    const struct open_construct *open = &w->open[w->depth];

    if (info->class != CLASS_RETURN) {
        while (open != w->open && open->class != CLASS_LOOP
                && !(is_break && open->class == CLASS_SWITCH))
            open--;
        if (open == w->open)
            return REJECT(w->s, "it is outside any loop%s", is_break ? " or switch" : "");
    }
    if (!w->is_reachable)
        return true;

    w->is_reachable = is_conditional;
    if (info->class != CLASS_RETURN)
        ++*(is_break ? &open->construct->exits : &open->construct->repeats);
    else if (w->depth || is_conditional)
        note_early_return(w);
    else
        return true;
    w->kept++;
    return true;
}

static bool end_function(struct walk *w)
{
    w->s->shader->functions[w->function].end = w->kept;
    return !w->depth || REJECT(w->s, "an if, a loop or a switch is never closed");
}

static bool next_function(struct walk *w, const struct inst *inst)
{
    if (!end_function(w))
        return false;
    w->function = inst->opcode == OP_HS_CONTROL_POINT_PHASE ? 0 : ++w->last_function;
    w->s->shader->functions[w->function].first = w->kept;
    w->is_reachable = w->in_phase = true;
    if (inst->opcode != OP_LABEL)
        w->s->in_patch_phase = inst->opcode != OP_HS_CONTROL_POINT_PHASE;
    return true;
}

/* Notes the effects of an instruction that can run and is not control flow. */
static bool note_effects(struct walk *w, struct inst *inst, const struct opcode_info *info)
{
    struct shader *shader = w->s->shader;

    w->open[w->depth].traits |= (uint16_t)(info->class == CLASS_CALL ? w->s->traits : info->traits);
    if (info->class == CLASS_DISCARD) {
        shader->info.flags |= DXLIFT_SHADER_DISCARDS;
        shader->must_outlive_discard |=
                derivative_can_follow(w) || shader->info.flags & DXLIFT_SHADER_RASTERIZER_ORDERED;
    } else if (info->class == CLASS_SYNC) {
        if (inst->token & (SYNC_UAV_GROUP | SYNC_UAV_GLOBAL))
            shader->info.flags |= DXLIFT_SHADER_UAV_BARRIER;
    } else if (info->class == CLASS_EMIT) {
        shader->info.streams |= !info->operand_count;
    } else if (info->class == CLASS_CALL) {
        shader->has_derivative_in_flow |= (w->s->traits & TRAIT_DERIVATIVE) != 0;
        return resolve_call(w->s, inst);
    }
    return true;
}

static bool visit(struct walk *w, struct inst *inst, const struct opcode_info *info)
{
    if (!has_code(info))
        return info->class != CLASS_SECTION || next_function(w, inst);
    if (!is_flow(info)) {
        if (!w->is_reachable)
            return true;
        if (!note_effects(w, inst, info))
            return false;
        w->kept++;
        return true;
    }
    switch (info->class) {
    case CLASS_IF:
    case CLASS_LOOP:
    case CLASS_SWITCH:
        return enter_construct(w, inst, info->class);
    case CLASS_ELSE:
        return enter_else(w);
    case CLASS_CASE:
        return enter_case(w, inst);
    case CLASS_END:
        return leave_construct(w, inst);
    default:
        return jump(w, info);
    }
}

/* Returns the instruction's end, or NULL. */
static NO_INLINE const uint8_t *walk_inst(
        struct walk *w, const uint8_t *at, struct operand *operands)
{
    struct scanner *s = w->s;
    const struct program *program = &s->shader->program;
    const struct opcode_info *info = opcode_info(*at);
    struct inst *inst = &program->insts[w->kept];
    const uint8_t *end = skip_inst(at);

    if (info->class == CLASS_DECLARE)
        return end;
    s->offset = (uint32_t)(at - program->container);
    if (has_code(info) && !w->in_phase) {
        REJECT(s, "it is outside any phase of the hull shader");
        return NULL;
    }
    if (has_code(info) && w->is_reachable) {
        at = decode_start(program, at, end, inst, operands, s->arena);
        if (!at || !take_operands(s, inst, at, end))
            return NULL;
    } else if (!decode_inst(program, at, end, inst, operands, s->arena)) {
        return NULL;
    }
    return visit(w, inst, info) ? end : NULL;
}

/* The same for a run of instructions that only compute, where there is little to note. */
static NO_INLINE const uint8_t *walk_straight(
        struct walk *w, const uint8_t *at, struct operand **operands)
{
    struct scanner *s = w->s;
    const struct program *program = &s->shader->program;
    struct inst *inst = &program->insts[w->kept];

    for (; at != program->end && is_straight(opcode_info(*at)); inst++) {
        const struct opcode_info *info = opcode_info(*at);
        const uint8_t *end = at + 4 * (size_t)bit_field(read_u32(at), 24, 7);

        at = decode_start(program, at, end, inst, *operands, s->arena);
        *operands += info->operand_count;
        if (UNLIKELY(info->traits & HELPER_TRAITS))
            w->open[w->depth].traits |= info->traits;
        if (UNLIKELY(!at || !take_operands(s, inst, at, end))) {
            diag_prefix(s->arena->diag, opcode_name(inst->opcode));
            return NULL;
        }
        at = end;
    }
    w->kept = (uint32_t)(inst - program->insts);
    return at;
}

static bool walk_code(struct walk *w, struct operand *operands)
{
    const uint8_t *at = w->s->first_code, *end = w->s->shader->program.end;

    while (at != end) {
        unsigned opcode = *at;
        const struct opcode_info *info = opcode_info(opcode);

        if (FAST_PATHS && is_straight(info) && w->is_reachable && w->in_phase) {
            at = walk_straight(w, at, &operands);
            if (!at)
                return false;
            continue;
        }
        at = walk_inst(w, at, operands);
        if (!at)
            return diag_prefix(w->s->arena->diag, opcode_name(opcode));
        operands += info->class == CLASS_DECLARE ? 0 : info->operand_count;
    }
    return true;
}

bool scan_structure(struct scanner *s)
{
    struct program *program = &s->shader->program;
    struct operand *operands = arena_alloc(s->arena, s->operand_count * sizeof(*operands));
    struct walk w;

    memset(&w, 0, offsetof(struct walk, open) + sizeof(w.open[0]));
    w.s = s;
    w.is_reachable = true;
    w.in_phase = s->stage != DXLIFT_STAGE_HULL;
    s->in_patch_phase = false;
    s->shader->constructs = arena_alloc(s->arena, s->construct_count * sizeof(struct construct));
    program->insts =
            arena_alloc(s->arena, s->shader->info.instruction_count * sizeof(*program->insts));
    if (!operands || !s->shader->constructs || !program->insts || !walk_code(&w, operands))
        return false;
    program->count = w.kept;
    if (!end_function(&w))
        return false;
    if (s->has_calls || s->has_fall_through)
        move_temps_to_variables(s);
    return true;
}
