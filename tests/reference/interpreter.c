/* Declarations and control flow. A jump searches for its target each time, which is slow, but too
 * simple to be wrong in the way that the translator might be. */
#include <stdlib.h>

#include "machine.h"

enum {
    MAX_DEPTH = 64,
    MAX_CALL_DEPTH = 32,
    MAX_INVOCATIONS = 1024,
    MAX_STEPS = 20000, /* Of one invocation. */
};

#define NOWHERE UINT32_MAX

static unsigned opcode_at(const struct machine *m, uint32_t position)
{
    return m->program.insts[position].opcode;
}

static int depth_change(unsigned opcode)
{
    if (opcode == OP_IF || opcode == OP_LOOP || opcode == OP_SWITCH)
        return 1;
    return opcode == OP_ENDIF || opcode == OP_ENDLOOP || opcode == OP_ENDSWITCH ? -1 : 0;
}

/* The next else, case, default or end of the construct that the code after `position` is in. */
static uint32_t next_boundary(const struct machine *m, uint32_t position)
{
    int depth = 0;

    while (++position < m->program.count) {
        unsigned opcode = opcode_at(m, position);

        depth += depth_change(opcode);
        if (depth < 0
                || (!depth && (opcode == OP_ELSE || opcode == OP_CASE || opcode == OP_DEFAULT)))
            return position;
    }
    return NOWHERE;
}

static uint32_t construct_end(const struct machine *m, uint32_t position)
{
    do
        position = next_boundary(m, position);
    while (position != NOWHERE && !depth_change(opcode_at(m, position)));
    return position;
}

/* The start of the innermost construct around `position` that has one of two opcodes. */
static uint32_t enclosing(const struct machine *m, uint32_t position, unsigned one, unsigned other)
{
    int depth = 0;

    while (position--) {
        unsigned opcode = opcode_at(m, position);

        depth -= depth_change(opcode);
        if (depth < 0 && (opcode == one || opcode == other))
            return position;
        if (depth < 0)
            depth = 0;
    }
    return NOWHERE;
}

static uint32_t find_label(const struct machine *m, const struct operand *label)
{
    for (uint32_t i = 0; i < m->program.count; i++) {
        if (opcode_at(m, i) == OP_LABEL
                && m->program.insts[i].operands[0].index[0] == label->index[0])
            return i;
    }
    return NOWHERE;
}

static uint32_t find_case(struct machine *m, uint32_t position)
{
    uint32_t selector = read_scalar(m, &m->program.insts[position].operands[0]);
    uint32_t fallback = construct_end(m, position);

    while (opcode_at(m, position = next_boundary(m, position)) != OP_ENDSWITCH) {
        if (opcode_at(m, position) == OP_DEFAULT)
            fallback = position;
        else if (m->program.insts[position].operands[0].literal[0] == selector)
            return position;
    }
    return fallback;
}

/* `inside` is the opcode that opened the innermost construct, or its `else`; OP_NOP for none. */
static bool is_in_place(const struct machine *m, uint32_t position, unsigned inside)
{
    const struct inst *inst = &m->program.insts[position];

    switch (inst->opcode) {
    case OP_ELSE:
        return inside == OP_IF;
    case OP_ENDIF:
        return inside == OP_IF || inside == OP_ELSE;
    case OP_ENDLOOP:
        return inside == OP_LOOP;
    case OP_CASE:
    case OP_DEFAULT:
    case OP_ENDSWITCH:
        return inside == OP_SWITCH;
    case OP_SWITCH:
        return next_boundary(m, position) == position + 1;
    case OP_BREAK:
    case OP_BREAKC:
        return enclosing(m, position, OP_LOOP, OP_SWITCH) != NOWHERE;
    case OP_CONTINUE:
    case OP_CONTINUEC:
        return enclosing(m, position, OP_LOOP, OP_LOOP) != NOWHERE;
    case OP_LABEL:
        return inside == OP_NOP;
    case OP_CALL:
    case OP_CALLC:
        return find_label(m, &inst->operands[inst->opcode == OP_CALLC]) != NOWHERE;
    default:
        return true;
    }
}

static bool is_well_nested(struct machine *m)
{
    unsigned open[MAX_DEPTH + 2] = {OP_NOP};
    int depth = 0;

    for (uint32_t i = 0; i < m->program.count; i++) {
        unsigned opcode = opcode_at(m, i);

        m->run.instruction = i;
        if (depth > MAX_DEPTH || !is_in_place(m, i, open[depth]))
            return false;
        depth += depth_change(opcode);
        if (depth_change(opcode) > 0 || opcode == OP_ELSE)
            open[depth] = opcode;
    }
    return depth == 0;
}

static bool declare(struct machine *m, const struct inst *inst)
{
    uint32_t words[3] = {0};

    for (unsigned i = 0; i < 3 && i < inst->words.count; i++)
        words[i] = inst_word(&m->program, inst, i);
    switch (inst->opcode) {
    case OP_DCL_TEMPS:
        m->temp_count = words[0];
        return words[0] <= TEMP_COUNT;
    case OP_DCL_INDEXABLE_TEMP:
        if (words[0] >= ARRAY_COUNT || words[1] > MAX_ARRAY_LENGTH)
            return false;
        m->array_lengths[words[0]] = words[1];
        return true;
    case OP_DCL_THREAD_GROUP:
        m->invocation_count = words[0];
        return words[0] <= MAX_INVOCATIONS && words[1] == 1 && words[2] == 1;
    case OP_CUSTOMDATA:
        m->immediate_buffer = inst;
        return inst->token >> TOKEN_CONTROL_SHIFT == CUSTOM_DATA_IMMEDIATE_BUFFER;
    case OP_DCL_CONSTANT_BUFFER:
        if (inst->operands[0].index[0] >= BUFFER_SLOTS)
            return false;
        m->has_constants[inst->operands[0].index[0]] = true;
        return true;
    case OP_DCL_GLOBAL_FLAGS:
    case OP_DCL_INPUT:
        return true;
    default:
        return declare_buffer(m, inst);
    }
}

/* Returns the position of the first instruction that is no declaration. */
static uint32_t read_declarations(struct machine *m)
{
    uint32_t i = 0;

    for (; i < m->program.count && opcode_info(opcode_at(m, i))->class == CLASS_DECLARE; i++) {
        if (!declare(m, &m->program.insts[i]))
            stop(m, OUTCOME_REFUSED);
    }
    if (!m->invocation_count)
        stop(m, OUTCOME_REFUSED);
    return i;
}

static bool passes_test(struct machine *m, const struct inst *inst)
{
    return (read_scalar(m, &inst->operands[0]) != 0) == ((inst->token & TOKEN_TEST_NONZERO) != 0);
}

/* Returns the position after which execution goes on, or NOWHERE to leave the routine. */
static uint32_t execute(struct machine *m, uint32_t position)
{
    const struct inst *inst = &m->program.insts[position];

    switch (inst->opcode) {
    case OP_IF:
        return passes_test(m, inst) ? position : next_boundary(m, position);
    case OP_ELSE:
        return construct_end(m, position);
    case OP_SWITCH:
        return find_case(m, position);
    case OP_BREAK:
    case OP_BREAKC:
        if (inst->opcode == OP_BREAKC && !passes_test(m, inst))
            return position;
        return construct_end(m, enclosing(m, position, OP_LOOP, OP_SWITCH));
    case OP_CONTINUE:
    case OP_CONTINUEC:
    case OP_ENDLOOP:
        if (inst->opcode == OP_CONTINUEC && !passes_test(m, inst))
            return position;
        return enclosing(m, position, OP_LOOP, OP_LOOP);
    case OP_RETC:
        return passes_test(m, inst) ? NOWHERE : position;
    case OP_RET:
    case OP_LABEL:
        return NOWHERE;
    case OP_ENDIF:
    case OP_LOOP:
    case OP_CASE:
    case OP_DEFAULT:
    case OP_ENDSWITCH:
    case OP_NOP:
        return position;
    default:
        if (!execute_buffer_access(m, inst))
            execute_arithmetic(m, inst);
        return position;
    }
}

static void run_routine(struct machine *m, uint32_t start, unsigned depth, uint32_t last_step)
{
    for (uint32_t i = start; i < m->program.count && m->run.outcome == OUTCOME_FINISHED; i++) {
        const struct inst *inst = &m->program.insts[i];
        bool conditional = inst->opcode == OP_CALLC;

        m->run.instruction = i;
        if (m->run.steps++ == last_step || depth > MAX_CALL_DEPTH) {
            stop(m, OUTCOME_ENDLESS);
        } else if (inst->opcode == OP_CALL || conditional) {
            if (!conditional || passes_test(m, inst))
                run_routine(
                        m, find_label(m, &inst->operands[conditional]) + 1, depth + 1, last_step);
        } else {
            i = execute(m, i);
            if (i == NOWHERE)
                return;
        }
    }
}

/* With races ruled out, running the invocations one after another is as good as any order. */
static void run_group(struct machine *m)
{
    uint32_t start = read_declarations(m);

    for (; m->invocation < m->invocation_count && m->run.outcome == OUTCOME_FINISHED;
            m->invocation++) {
        memset(m->temps, 0, m->temp_count * sizeof(m->temps[0]));
        memset(m->arrays, 0, sizeof(m->arrays));
        run_routine(m, start, 0, m->run.steps + MAX_STEPS);
    }
}

struct run interpret(const void *dxbc, size_t size, struct memory *memory)
{
    struct machine *m = calloc(1, sizeof(*m));
    struct container container;
    struct arena arena;
    struct diag diag;
    struct run run;

    if (!m)
        abort();
    m->memory = memory;
    diag_init(&diag, NULL);
    if (arena_init(&arena, NULL, 16 * size, &diag)
            && container_parse(&container, dxbc, size, NULL, &diag)
            && decode_program(&m->program, &container, &arena)
            && m->program.stage == DXLIFT_STAGE_COMPUTE && is_well_nested(m))
        run_group(m);
    else
        stop(m, OUTCOME_REFUSED);
    run = m->run;
    arena_release(&arena);
    free(m);
    return run;
}
